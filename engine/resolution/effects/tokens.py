"""Effects that make tokens."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine import oracle
from engine.core import groups
from engine.core.characteristics import PermanentFacts, fits_words, work_out
from engine.core.context import Context
from engine.events import Changed, LeftByHand
from engine.model import abilities as a
from engine.model import ids
from engine.model.cards import BARE_LAND, CARD_TYPES, HEROES_OWN, PLAIN_ARTIFACTS, TAKEN_CREATURE, Card, token_card
from engine.model.orders import TokensTask
from engine.model.players import HORDE, TEAM, Player
from engine.queries import amounts, layers, players, rule_effects, select, stand_ins
from engine.resolution import copies, entering, triggers
from engine.resolution.effects.registry import does
from engine.resolution.heroes import orders, unseen_events, which
from engine.state.objects import UNSEEN, AppliedChange, GameObject, Permanent
from engine.state.questions import Known, Question
from engine.state.stack import Frame
from engine.state.zones import ExileLink

_DECLARED_FOR_HEROES = frozenset({"creature", "Role", "Vehicle"})  # They keep their other tokens themselves.
_OWN_ARTIFACTS = a.Count(a.Filter(frozenset({"artifact"}), controller="you"))
MOST_ADOPTED = 8  # More would be too many questions.
MOST_ADDED = 20  # copies of one rule that adds tokens


def _sized_card(ctx: Context, frame: Frame, token: a.Token) -> Card:
    """The card for a token, with a size such as X/X worked out."""
    sizes = {
        size: amounts.signed(ctx, frame, size)
        for size in dict.fromkeys((token.power, token.toughness))
        if size is not None
    }
    power, toughness = (None if size is None else sizes[size] for size in (token.power, token.toughness))
    return token_card(token, power, toughness)


def _token_index(ctx: Context, card: Card) -> int:
    """The index of a token's card. It is the deck's own if that is the same, so both share a tile and a picture."""
    for index, known in enumerate(ctx.game.cards):
        if known.name == card.name and known.token and _likeness(known) == _likeness(card):
            return index
    return ctx.game.index_of(card)


def _likeness(card: Card) -> object:
    """Everything that two tokens must have in common to count as the same."""
    abilities = {replace(ability, text="") for ability in card.abilities if not isinstance(ability, a.Idle)}
    return card.words, card.for_hero, card.power, card.toughness, card.cost, abilities, card.by_hand


def doubled(ctx: Context, total: int, times: int = 1, player: Player = HORDE) -> int:
    """How many tokens a player really gets, of `total` made over so many resolutions."""
    each = max(total // times, 1)
    return rule_effects.scaled(ctx, rule_effects.on_player(ctx, "more tokens", player), each) * total // each


def make(ctx: Context, card: Card, count: int, like: Permanent, exceptions: a.Change | None = None) -> list[GameObject]:
    """Makes tokens of a card, each in the state of `like`, as far as there is room for them (A10)."""
    count = entering.room_for(ctx, count)
    if not count:
        return []
    like = replace(like, card=_token_index(ctx, entering.as_played_by(card, like.controller)))
    if exceptions and exceptions != a.Change():
        like = replace(like, changes=(AppliedChange(exceptions, "forever", copy=like.card), *like.changes))
    return entering.enter(ctx, [entering.Arrival(like, count, made=True)], ctx.game.snapshot())


def adopt(ctx: Context, obj: GameObject, like: Permanent, *, copy: bool = False) -> list[GameObject]:
    """Gives the Horde tokens in place of the heroes' cards that it takes or copies, and asks for their sizes."""
    if "land" in obj.words:
        return []
    like = like if copy else replace(like, designations=like.designations | {HEROES_OWN})
    lead = f"The Horde gets {obj.noun}, at random." if obj.at_random else f"The Horde gets {obj.noun}."
    count = obj.count * obj.times or ctx.ask(Question(f"{lead} How many undeclared creatures is that?", 1))
    if count > MOST_ADOPTED or (obj.words & CARD_TYPES and "creature" not in obj.words):
        ctx.emit(LeftByHand(f"{lead} Add any creature to its side as a token of that size."))
        return []
    made = []
    for number in range(1, count + 1):
        whose = f"number {number}'s" if count > 1 else "its"
        toughness = obj.toughness or ctx.ask(Question(f"{lead} What is {whose} toughness? (0 if no creature)", 2))
        if toughness:
            power = ctx.ask(Question(f"And {whose} power?", toughness)) if obj.power is None else obj.power
            rest = (a.ByHand(text="It has the types and abilities of the heroes' card."),)
            card = Card(
                TAKEN_CREATURE,
                "Creature",
                power=str(power),
                toughness=str(toughness),
                token=True,
                abilities=rest,
                given_abilities=True,
            )
            made += make(ctx, card, 1, like)
    return made


def _tokens_task(card: Card, count: int, tapped: bool) -> TokensTask:
    size = "" if card.power is None else f"{card.power}/{card.toughness}"
    is_usual = card.name in PLAIN_ARTIFACTS and not size and "\n" not in card.text
    return TokensTask(card.name, count, size, card.colors, "" if is_usual else card.text, tapped)


def _expect_artifacts(ctx: Context, hero: Player, new: int) -> None:
    """Adds ordered tokens to the number that is offered when a size counts the hero's artifacts.

    The hero is still asked, since they may have spent them.
    """
    needs = layers.board(ctx).needs
    if not needs:
        return
    asked = amounts.questions_for(ctx, GameObject(UNSEEN, controller=hero), _OWN_ARTIFACTS)
    if question := next((need.question for need in needs if need.question.text in asked), None):
        likely = Known(question.text, ctx.last_answer(question) + new, question.declared, counted=question.counted)
        ctx.game.asking.keep(likely)


class _Batch(NamedTuple):
    """Like tokens that are about to be made."""

    card: Card
    number: int
    exceptions: a.Change | None = None

    @property
    def words(self) -> frozenset[str]:
        """Their types and colours, with those that a copy has by its "except"."""
        changes = (AppliedChange(self.exceptions, "forever"),) if self.exceptions else ()
        return work_out(PermanentFacts(self.card, changes=changes), (), ()).words if changes else self.card.words


def _replaced(
    ctx: Context, frame: Frame, effect: a.Create, batches: list[_Batch], ordered: list[GameObject], player: Player
) -> list[_Batch]:
    """The tokens that a player gets in place of these, or beside these and the `ordered` copies."""

    def covered(rule: a.RuleEffect, words: frozenset[str]) -> bool:
        return not isinstance(rule.what, a.Filter) or fits_words(rule.what, words)

    for rule, own in rule_effects.on_player(ctx, "extra token", player):
        if not rule.label and any(covered(rule, words) for words in effect.along_with):
            continue  # It has added its one token to this event.
        for _ in range(min(own.source.count, MOST_ADDED)):
            made = sum(each.number for each in batches if covered(rule, each.words))
            made += select.total([each for each in ordered if covered(rule, each.words)])
            if rule.token and made:
                batches = [*batches, _Batch(_sized_card(ctx, own, rule.token), made if rule.label else frame.times)]
    for rule, own in rule_effects.on_player(ctx, "other tokens", player):
        if rule.token:
            other = _sized_card(ctx, own, rule.token)
            batches = [_Batch(other, each.number) if covered(rule, each.words) else each for each in batches]
    return batches


def _is_a_heros_legend(obj: GameObject) -> bool:
    """The legend rule would take it or its copy, so a hero is offered it last."""
    return obj.controller != HORDE and obj.zone == "battlefield" and "legendary" in obj.words


@does(a.Create)
def create(ctx: Context, frame: Frame, effect: a.Create) -> None:
    game = ctx.game
    who = players.named(ctx, frame, effect.who, harmful=False)
    if effect.who == "its controller" and len(who) > 1 and a.Value("this way") in a.walk(effect.count):
        _create_by_controller(ctx, frame, effect, who)
        return
    count = amounts.value(ctx, frame, effect.count)
    source = frame.source.permanent
    attacking = effect.attacking and game.turn.step in ("attack", "heroes first strike")
    if effect.attacking and count and not (attacking or frame.you == HORDE or game.turn.is_hordes):
        ctx.remark("A token that enters attacking is in no attack that the bot works out. Add its damage to the Horde.")
    like = entering.template(
        0,
        tapped=effect.tapped,
        attacking=attacking,
        front=source.front if attacking and source else 0,
        defender=source.defender if attacking and source else None,
    )
    hero = frame.players[0] if len(frame.players) == 1 else TEAM
    if attacking and effect.at_that_player and frame.you == HORDE:
        like = _sent_at(ctx, like, hero)
    made: list[GameObject] = []
    ordered: list[GameObject] = []
    noted = len(game.stack.triggered)
    change = effect.change and amounts.with_numbers(ctx, frame, effect.change)
    if isinstance(effect.token, a.Token):
        batches = [_Batch(_sized_card(ctx, frame, effect.token), count * frame.times, change)]
    else:
        stays_legendary = not (change and "legendary" in change.drop_words)
        models = copies.originals(ctx, frame, effect.token, _is_a_heros_legend if stays_legendary else None)
        batches = []
        for model in select.known(models):
            face, exceptions = copies.original(ctx, frame, model, change)
            batches.append(_Batch(replace(face, token=True), count * model.count * model.times, exceptions))
        for obj in (model for model in models if model.card == UNSEEN):
            copy = replace(obj, words=_words_of_a_copy(obj, change))
            ordered.append(replace(copy, count=obj.count * count * obj.times))
            for player in who:
                if player == HORDE:
                    changed_like = replace(like, changes=(AppliedChange(change, "forever"),) if change else ())
                    made += adopt(ctx, replace(obj, noun=f"a copy of {obj.noun}"), changed_like, copy=True)
                else:
                    times = doubled(ctx, count * obj.times, obj.times, player)
                    made += _order_copies(ctx, obj, copy.words, times, player)
                    if attacking:
                        text = f"A copy of {obj.noun} enters attacking. Its damage is not counted: deal it by hand."
                        ctx.emit(LeftByHand(text, source=select.name(ctx, frame.source)))
    copied = [] if isinstance(effect.token, a.Token) else [b.card for b in batches if "aura" not in b.card.words]
    batches = [each for each in batches if each.number]
    for player in who:
        for card, total, changed in _replaced(ctx, frame, effect, batches, ordered, player):
            total = doubled(ctx, total, frame.times, player)
            by_a_hero = frame.you != HORDE and player != TEAM
            if player == HORDE or (by_a_hero and (card.words & _DECLARED_FOR_HEROES or card in copied)):
                on_the_attack = (player == HORDE) == game.turn.is_hordes
                attacks = attacking and on_the_attack and (player == HORDE or "creature" in card.words)
                theirs = replace(like, controller=player, owner=player, attacking=attacks)
                aims = players.named(ctx, frame, "opponents") if effect.at_each_opponent else ()
                for each in [_sent_at(ctx, theirs, aim) for aim in aims] or [theirs]:
                    made += make(ctx, card, total // max(len(aims), 1), each, changed)
            else:
                ctx.order(player, _tokens_task(card, total, effect.tapped))
                if "artifact" in card.words and player != TEAM:
                    _expect_artifacts(ctx, player, total)
                unseen_events.tokens_entered(ctx, card, total, player)
                made.append(
                    GameObject(UNSEEN, total, controller=player, words=card.words, noun=f"the new {card.name} tokens")
                )
    triggers.entered_together(ctx, noted, effect.along_with)
    frame.it, frame.did, frame.this_way = tuple(made), bool(made), select.total(made)
    if made and source and _recalls_tokens(game.face(source)):
        game.zones.exile_links += (ExileLink(groups.serial(frame.source), frame.it, returns=False),)


def _sent_at(ctx: Context, like: Permanent, hero: Player) -> Permanent:
    """A token of the Horde's that attacks this hero, from their Front. One that is sent at the team is as it was."""
    if hero not in ctx.game.seats:
        return like
    return replace(like, defender=hero, front=hero if ctx.game.fronts.active else 0)


def _words_of_a_copy(model: GameObject, exceptions: a.Change | None) -> frozenset[str]:
    """What is known of a token copy of an undeclared permanent, with the types that it has by its "except"."""
    words = model.words | {"token", "created"} | (set() if model.words & CARD_TYPES else {stand_ins.AND_CREATURES})
    if not exceptions:
        return words
    words -= exceptions.drop_words
    if "card types" in exceptions.drop_words:
        words -= CARD_TYPES
    if "card types" in exceptions.drop_words or "creature" in exceptions.add_words:
        words -= {stand_ins.AND_CREATURES}
    return words | exceptions.add_words


def _order_copies(ctx: Context, model: GameObject, words: frozenset[str], times: int, hero: Player) -> list[GameObject]:
    """Has a hero copy their undeclared permanents, and sets off what triggers on the copies entering."""
    orders.order(ctx, model, orders.to("copy"), times=times)
    for rule, own in rule_effects.on_player(ctx, "other tokens", hero):
        text = f"If this replaces the copy, make its token and declare it: {rule.text}"
        ctx.emit(LeftByHand(text, source=select.name(ctx, own.source)))
    number = model.count * times
    noun = "the new token copy" if number == 1 else "the new token copies"
    made = GameObject(UNSEEN, number, controller=hero, words=words, noun=noun)
    if not number:
        return [made]
    kinds = which.by_kind(ctx, made, "entered")
    unseen_events.fire_unseen(ctx, "entered", kinds)
    return kinds


def _create_by_controller(ctx: Context, frame: Frame, effect: a.Create, who: tuple[Player, ...]) -> None:
    """After "for each creature exiled this way, its controller", each player counts only their own."""
    made: list[GameObject] = []
    for player in who:
        theirs = tuple(obj for obj in frame.it if obj.controller == player)
        own = replace(frame, it=theirs, this_way=select.total(theirs))
        if theirs:
            create(ctx, own, effect)
            made += own.it
    frame.it, frame.did, frame.this_way = tuple(made), bool(made), select.total(made)


@lru_cache(maxsize=4096)
def _recalls_tokens(card: Card) -> bool:
    return a.RecallTokens() in a.walk(card.abilities)


@does(a.RecallTokens)
def recall_tokens(ctx: Context, frame: Frame, effect: a.RecallTokens) -> None:
    zones, source = ctx.game.zones, groups.serial(frame.source)
    made = [obj for link in zones.exile_links if link.by == source for obj in link.objects]
    zones.exile_links = tuple(link for link in zones.exile_links if link.by != source)
    noun = f"all tokens created with {select.name(ctx, frame.source)}"
    theirs = {obj.controller: replace(obj, count=0, noun=noun) for obj in made if obj.card == UNSEEN}
    orders.bind(frame, [*select.live(ctx, select.known(made)), *theirs.values()])


_EARTHBENT = "Haste\nWhen this creature dies or is exiled, the earthbent land returns tapped."
_LAND = Card("Land", "Land Creature", power="0", toughness="0", text=_EARTHBENT)


@does(a.AnimateLand)
def animate_land(ctx: Context, frame: Frame, effect: a.AnimateLand) -> None:
    """No card stands for the land, so it leaves none behind."""
    game = ctx.game
    card = oracle.read(BARE_LAND if effect.bare else _LAND, hero=frame.you != HORDE)
    lands: ids.Ids = ()
    for _ in range(entering.room_for(ctx, effect.bare or 1)):
        land = entering.found_in_play(ctx, card, 1, frame.you)
        front = entering.deal_to_fronts(game, 1)[0][0] if frame.you == HORDE else 0
        groups.update(game, select.on_battlefield(ctx, land), front=front, marks=frozenset())
        ctx.emit(Changed("A land", 1, "becomes", "a creature"))
        lands = ids.join(lands, land)
    game.zones.made_tokens = ids.join(game.zones.made_tokens, lands)
    orders.bind(frame, select.on_battlefield(ctx, lands))


@does(a.ReturnLand)
def return_land(ctx: Context, frame: Frame, effect: a.ReturnLand) -> None:
    """It is on the board just long enough for other cards to see it enter."""
    like = entering.template(ctx.game.index_of(oracle.read(BARE_LAND)), tapped=True)
    entered = entering.enter(ctx, [entering.Arrival(like, 1)], None)
    ctx.game.zones.made_tokens = ids.join(ctx.game.zones.made_tokens, groups.serials(entered))
