"""Effects that make tokens."""

from __future__ import annotations

from copy import copy

from msgspec.structs import replace

from engine import abilities as a
from engine import amounts, english, entering, laws, orders, players, reports, select
from engine.cards import CARD_TYPES, Card
from engine.effects.registry import does
from engine.events import LeftByHand
from engine.play import Play
from engine.state import HORDE, UNSEEN, Frame, Mod, Permanent, Question, Thing

MOST_ADOPTED = 8  # More would be too many questions.


def token_card(play: Play, frame: Frame, token: a.Token) -> Card:
    size = amounts.settle(play, frame, a.Change(base_power=token.power, base_toughness=token.toughness))
    power, toughness = (None if n is None else str(n) for n in (size.base_power, size.base_toughness))
    text = "\n".join(dict.fromkeys(ability.text for ability in token.abilities if ability.text))
    return Card(
        token.name,
        token.type_line,
        "",
        0,
        token.colors,
        power,
        toughness,
        text=text,
        token=True,
        abilities=token.abilities,
    )


def intern_token(play: Play, card: Card) -> int:
    """The deck's own token card if it is the same, so that both share a tile and a picture."""
    for index, known in enumerate(play.game.cards):
        if known.name == card.name and known.token and _likeness(known) == _likeness(card):
            return index
    return play.intern(card)


def _likeness(card: Card) -> object:
    abilities = {replace(ability, text="") for ability in card.abilities if not isinstance(ability, a.Idle)}
    return card.words, card.power, card.toughness, card.cost, abilities, card.by_hand


def doubled(play: Play, total: int, times: int = 1) -> int:
    """How many tokens the Horde really gets, of `total` made over so many resolutions."""
    each = max(total // times, 1)
    return laws.scaled(play, laws.on_player(play, "more tokens", HORDE), each) * total // each


def make(play: Play, card: Card, count: int, like: Permanent) -> list[Thing]:
    count = entering.room_for(play, count)
    if not count:
        return []
    arrival = entering.Arrival(replace(like, card=intern_token(play, card)), count, made=True)
    return entering.enter(play, [arrival], copy(play.game))


def adopt(play: Play, thing: Thing, like: Permanent) -> list[Thing]:
    """The Horde gets some of the heroes' cards, or copies. It knows only what they say of each one's size."""
    if "land" in thing.words:
        return []
    lead = f"The Horde gets {thing.noun}{', at random' * thing.at_random}."
    count = thing.count * thing.times or play.ask(Question(f"{lead} How many creatures is that?", 1))
    if count > MOST_ADOPTED or (thing.words & CARD_TYPES and "creature" not in thing.words):
        play.emit(LeftByHand(f"{lead} Add any creature to its side as a token of that size."))
        return []
    made = []
    for number in range(1, count + 1):
        whose = f"number {number}'s" if count > 1 else "its"
        toughness = thing.toughness or play.ask(Question(f"{lead} What is {whose} toughness? (0 if no creature)", 2))
        if toughness:
            power = play.ask(Question(f"And {whose} power?", toughness)) if thing.power is None else thing.power
            rest = (a.ByHand(text="It has the types and abilities of the heroes' card."),)
            card = Card(
                "Hero's creature", "Creature", "", 0, (), str(power), str(toughness), token=True, abilities=rest
            )
            made += make(play, card, 1, like)
    return made


def _described(card: Card, count: int, tapped: bool) -> str:
    size = f"{card.power}/{card.toughness} " if card.power is not None else ""
    words = english.counted(count, f"{'tapped ' * tapped}{size}{' and '.join(card.colors)} {card.name} token".strip())
    return " ".join(words.split()) + (f" with {card.text.replace(chr(10), '; ')}" if card.text else "")


@does(a.Create)
def create(play: Play, frame: Frame, effect: a.Create) -> None:
    game = play.game
    who = players.named(play, frame, effect.who, harmful=False)
    count = amounts.value(play, frame, effect.count)
    source = frame.source.permanent
    attacking = effect.attacking and game.step == "attack"
    like = entering.blank(
        0,
        tapped=effect.tapped,
        attacking=attacking,
        front=source.front if attacking and source else 0,
        defender=source.defender if attacking and source else 0,
        mods=(Mod(amounts.settle(play, frame, effect.change), "forever"),) if effect.change else (),
    )
    made: list[Thing] = []
    if isinstance(effect.token, a.Token):
        cards = [(token_card(play, frame, effect.token), count * frame.times)]
    else:
        what = effect.token
        models = (
            select.last_seen(play, frame, what)
            if isinstance(what, a.Ref)
            else select.objects(play, frame, what, frame.you != HORDE)
        )
        cards = [
            (
                replace(play.face(t.permanent) if t.permanent else game.cards[t.card], token=True),
                count * t.count * t.times,
            )
            for t in select.known(models)
        ]
        for thing in (model for model in models if model.card == UNSEEN):
            for player in who:
                if player == HORDE:
                    made += adopt(play, replace(thing, noun=f"a copy of {thing.noun}"), like)
                else:
                    orders.order(play, thing, "create a token copy of {}", times=count * thing.times)
    for card, total in cards:
        for player in who if total else ():
            if player == HORDE:
                made += make(play, card, doubled(play, total, frame.times), like)
            else:
                play.order(player, f"create {_described(card, total, effect.tapped)}")
                reports.entered(play, card, total, player)
                made.append(Thing(UNSEEN, total, hero=player, words=card.words, noun=f"the new {card.name} tokens"))
    frame.it, frame.did, frame.this_way = tuple(made), bool(made), select.total(made)
