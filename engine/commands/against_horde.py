"""The plain commands, with which heroes say what their own cards do to the Horde."""

from __future__ import annotations

import re
from collections.abc import Callable

from msgspec.structs import replace

from engine import actions, oracle
from engine.commands import changes, matching
from engine.core import dice, rolls
from engine.core.context import Context
from engine.errors import Illegal, Invalid
from engine.events import Rolled
from engine.model import abilities
from engine.model.abilities import Filter, StopUnless
from engine.model.cards import Card
from engine.model.language import fold_words
from engine.model.players import HORDE, Player
from engine.model.rules import MAX_NUMBER
from engine.queries import select, targets
from engine.resolution import casting, damage, entering, life, triggers, zones
from engine.resolution.effects import permanents, tokens
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.stack import Frame
from engine.state.turn import Pending
from engine.turn import flow


def within(number: int, what: str, least: int = 1) -> int:
    if not least <= number <= MAX_NUMBER:
        raise Invalid(f"{what} must be from {least} to {MAX_NUMBER:,}.")
    return number


def _their_card(hero: Player, *words: str) -> GameObject:
    return GameObject(UNSEEN, controller=hero, words=frozenset(words), noun="the source of that damage")


def _on_battlefield(ctx: Context, action: actions.Remove | actions.Hit | actions.ModifyCards) -> list[GameObject]:
    try:
        objects = matching.in_zone(
            ctx, action.which, "battlefield", action.hero, lambda text: replace(action, which=text)
        )
    except Illegal as refusal:
        if not ctx.game.stack.paused or not select.in_zone(ctx, "stack"):
            raise
        raise Illegal(f"{refusal} A revealed spell is not there yet: counter it, or Step until it resolves.") from None
    if "targeted" in ctx.watched.events and not action.which.lower().startswith(("all ", "each ", "every ")):
        _maybe_targeted(ctx, objects, action)
    return objects


def _maybe_targeted(ctx: Context, objects: list[GameObject], action: actions.Action) -> None:
    """Only the heroes know whether their card targeted, so the triggers on that ask first."""
    game = ctx.game
    earlier = len(game.stack.triggered)
    triggers.targeted(ctx, objects, action.hero)
    asked = []
    for item in game.stack.triggered[earlier:]:
        assert item.trigger
        moot = isinstance(action, actions.Remove) and all(
            getattr(e, "what", None) == abilities.SELF for e in item.trigger.effects
        )
        if not moot:
            first = StopUnless(f"Was that a spell or ability with a target? {item.trigger.text}")
            asked.append(replace(item, trigger=replace(item.trigger, effects=(first, *item.trigger.effects))))
    game.stack.triggered = (*game.stack.triggered[:earlier], *asked)


def damage_horde(ctx: Context, action: actions.DamageHorde) -> None:
    game = ctx.game
    amount = within(action.amount, "Damage")
    if action.source == "attack" and not game.turn.number and not game.rules.early_attacks:
        raise Illegal(
            "The heroes can't attack until the Horde has had a turn. For a spell or ability, use the source “spell”."
        )
    if action.source == "drain":
        life.gain(ctx, [action.hero], life.lose(ctx, [HORDE], amount))
    else:  # The heroes have already applied their own cards to the amount.
        damage.deal(ctx, [damage.Assignment(_their_card(action.hero), amount, HORDE)], told=True)


def change_life(ctx: Context, action: actions.ChangeLife) -> None:
    found = re.fullmatch(r"([+=-]?)(\d{1,12})", re.sub(r"\s", "", action.change).replace("−", "-").replace("–", "-"))
    if not found or not (found[1] or action.who == "poison"):
        raise Invalid("Give the change with its sign: “-3” to lose, “+5” to gain, or “=40” to set.")
    sign, amount = found[1] or "+", within(int(found[2]), "The number", least=int(found[1] != "="))
    player = HORDE if action.who == "horde" else action.hero
    if action.who == "poison":
        life.poison(ctx, {"+": amount, "-": -amount, "=": amount - ctx.game.team.poison}[sign])
    elif sign == "=":
        life.set_to(ctx, player, amount, told=player != HORDE)
    elif sign == "+":
        life.gain(ctx, [player], amount)
    else:
        life.lose(ctx, [player], amount)


def remove(ctx: Context, action: actions.Remove) -> None:
    objects = _on_battlefield(ctx, action)
    if action.how == "destroy":
        zones.destroy(ctx, objects, regeneration=not action.no_regeneration)
    elif action.how == "exile":
        zones.move(ctx, objects, "exile", "exiled")
    else:
        zones.move(ctx, objects, "hand", "bounced")


def hit(ctx: Context, action: actions.Hit) -> None:
    amount = within(action.amount, "Damage")
    objects = [obj for obj in _on_battlefield(ctx, action) if obj.words & {"creature", "planeswalker"}]
    if not objects:
        raise Illegal("Only creatures and planeswalkers can be dealt damage.")
    damage.deal(ctx, [damage.Assignment(_their_card(action.hero), amount, obj) for obj in objects], told=True)


def modify(ctx: Context, action: actions.ModifyCards) -> None:
    changes.modify(ctx, _on_battlefield(ctx, action), action)


def on_stack(ctx: Context, text: str, hero: Player, again: Callable[[str], actions.Action]) -> list[GameObject]:
    if not select.in_zone(ctx, "stack"):
        raise Illegal("No spell or trigger is waiting to resolve.")
    ctx.totals.fronts = flow.aims(ctx.game)
    return matching.in_zone(ctx, text, "stack", hero, again)


def counter(ctx: Context, action: actions.Counter) -> None:
    for obj in on_stack(ctx, action.spell, action.hero, lambda text: replace(action, spell=text)):
        if "with can't be countered" in obj.words:
            raise Illegal(f"{select.name(ctx, obj)} can't be countered.")
        casting.counter(ctx, obj)


def move(ctx: Context, action: actions.MoveCards) -> None:
    def again(text: str) -> actions.Action:
        return replace(action, which=text)

    if action.zone == action.to != "library":
        raise Illegal("It is there already.")
    if action.zone == "heroes":
        stolen = [replace(t, controller=HORDE) for t in select.in_zone(ctx, "battlefield") if Mark.STOLEN in t.words]
        objects = select.live(
            ctx, matching.find(ctx, action.which, stolen, action.hero, again, "that the heroes have taken")
        )
    else:
        objects = matching.in_zone(ctx, action.which, action.zone, action.hero, again)
    on_board = action.zone in ("battlefield", "heroes")
    if action.to not in ("battlefield", "heroes"):
        zones.move(ctx, objects, action.to, zones.how_moved(action.to, on_board))
    elif on_board:
        entering.give(ctx, objects, action.hero if action.to == "heroes" else HORDE)
    elif any("permanent" not in obj.words for obj in objects):
        raise Illegal("Only a permanent can be on the battlefield.")
    else:
        theirs = action.to == "heroes"
        like = (
            entering.blank(0, controller=action.hero, marks=frozenset({Mark.STOLEN})) if theirs else entering.blank(0)
        )
        entering.from_zones(ctx, objects, like, told=True)


def _kind(what: str, usual: str) -> Filter:
    kind = oracle.read_filter(what) if what.strip() else Filter(frozenset([usual]))
    if kind is None:
        raise Invalid(f'"{what}" is no kind of card that I know. Try “creature”, “enchantment” or “nontoken creature”.')
    return kind


def _token(ctx: Context, action: actions.Make) -> Card:
    frame = Frame((), _their_card(action.hero))
    cards = ctx.game.cards
    known = [card for card in cards if fold_words(card.name) == fold_words(action.what).removesuffix(" token")]
    made = [
        tokens.token_card(ctx, frame, n)
        for card in cards
        for n in abilities.walk(card.abilities)
        if isinstance(n, abilities.Token) and fold_words(n.name) == fold_words(action.what) and isinstance(n.power, int)
    ]
    described = oracle.read_token(action.what) if action.what else None
    options = [*sorted(known, key=lambda card: not card.token), *made]
    options += (
        [oracle.read(replace(tokens.token_card(ctx, frame, described), given_abilities=False))] if described else []
    )
    options += [action.card] if action.card else []
    options += [card for card in cards if card.token] if not action.what else []
    if not options or "permanent" not in options[0].words:
        raise Invalid("Say which token: a name such as “Zombie”, or a description such as “3/3 green Beast”.")
    return replace(options[0], token=True)


def make(ctx: Context, action: actions.Make) -> None:
    game, count = ctx.game, within(action.count, "The count")
    match action.action:
        case "sacrifice" | "discard":
            _give_up(ctx, action)
        case "draw":
            life.draw(ctx, count)
        case "mill":
            life.mill_by_effect(ctx, count)
        case "unmill":
            life.unmill(ctx, count, "top")
        case "dig":
            life.mill(ctx, life.dig(ctx, count))
        case "pay":
            paid = rolls.pays(ctx, "tax", count)
            ctx.remark(
                "The Horde pays."
                if paid == count
                else f"The Horde pays {paid} of {count}."
                if paid
                else "The Horde does not pay."
            )
        case "choose":
            rolls.die(ctx, f"one of {count}", count)
        case "token":
            tokens.make(ctx, _token(ctx, action), tokens.doubled(ctx, count), entering.blank(0))
        case "shuffle":
            if "grave" in action.what.lower():
                zones.move(ctx, select.in_zone(ctx, "graveyard"), "library", where="bottom")
            game.zones.library = dice.shuffled(game, game.zones.library)
            ctx.remark("The Horde shuffles its library.")
        case "skip":
            _skip(ctx, action.what.strip().lower(), count)


def _give_up(ctx: Context, action: actions.Make) -> None:
    sacrifices = action.action == "sacrifice"
    kind = replace(
        _kind(action.what, "creature" if sacrifices else "card"),
        controller="horde",
        zone="battlefield" if sacrifices else "hand",
    )
    pool = select.fitting(ctx, Frame((), _their_card(action.hero)), kind)
    if not pool:
        ctx.remark(f"The Horde has nothing of that kind to {action.action}.")
    zones.move(
        ctx, targets.at_random(ctx, pool, action.count), "graveyard", "sacrificed" if sacrifices else "discarded"
    )


def _skip(ctx: Context, what: str, count: int) -> None:
    step = ctx.game.turn.step
    if what == "turn":
        ctx.game.turn.schedule(Pending.SKIP_TURN, HORDE, count)
        ctx.remark("The Horde will skip its next turn.")
    elif what not in ("", "attack", "combat"):
        raise Invalid("The Horde can skip its “attack” or its “turn”.")
    elif step == "attack":
        permanents.tap_objects(
            ctx, [t for t in select.in_zone(ctx, "battlefield") if "attacking" in t.words], "remove from combat"
        )
    else:
        ctx.game.turn.schedule(Pending.SKIP_COMBAT, HORDE, count)
        ctx.remark("The Horde will skip its next attack.")


def roll(ctx: Context, action: actions.Roll) -> None:
    among = within(action.among, "The number of cards")
    picked: list[int] = []
    while len(picked) < min(among, within(action.picks, "The number to pick"), 50):
        number = dice.die(ctx.game, among)
        picked += [number] * (number not in picked)
    ctx.emit(Rolled(f"{len(picked)} of {among}", tuple((str(number), 1) for number in sorted(picked))))


def fog(ctx: Context, action: actions.Fog) -> None:
    if not ctx.game.turn.is_hordes:
        raise Illegal("The Horde is not attacking this turn.")
    ctx.game.combat.fog = not ctx.game.combat.fog
