"""The plain commands, with which heroes say what their own cards do to the Horde."""

from __future__ import annotations

import re
from collections.abc import Callable

from msgspec.structs import replace

from engine import (
    abilities,
    actions,
    casting,
    changes,
    damage,
    dice,
    entering,
    flow,
    life,
    oracle,
    select,
    targets,
    triggers,
    which,
    zones,
)
from engine.abilities import Asked, Filter, If
from engine.cards import Card
from engine.effects import permanents, tokens
from engine.errors import Illegal, Invalid
from engine.events import Rolled
from engine.play import Play
from engine.rules import MAX_NUMBER
from engine.state import HORDE, UNSEEN, Frame, Thing


def within(number: int, what: str, least: int = 1) -> int:
    if not least <= number <= MAX_NUMBER:
        raise Invalid(f"{what} must be from {least} to {MAX_NUMBER:,}.")
    return number


def _their_card(hero: int, *words: str) -> Thing:
    return Thing(UNSEEN, hero=hero, words=frozenset(words), noun="the source of that damage")


def _on_battlefield(play: Play, action: actions.Remove | actions.Hit | actions.ModifyCards) -> list[Thing]:
    try:
        things = which.in_zone(play, action.which, "battlefield", action.hero, lambda text: replace(action, which=text))
    except Illegal as refusal:
        if not play.game.paused or not select.in_zone(play, "stack"):
            raise
        raise Illegal(f"{refusal} A revealed spell is not there yet: counter it, or Step until it resolves.") from None
    if "targeted" in play.survey.events and not action.which.lower().startswith(("all ", "each ", "every ")):
        _maybe_targeted(play, things, action)
    return things


def _maybe_targeted(play: Play, things: list[Thing], action: actions.Action) -> None:
    """Only the heroes know whether their card targeted, so the triggers on that ask first."""
    game = play.game
    earlier = len(game.triggered)
    triggers.targeted(play, things, action.hero)
    asked = []
    for item in game.triggered[earlier:]:
        assert item.trigger
        moot = isinstance(action, actions.Remove) and all(
            getattr(e, "what", None) == abilities.SELF for e in item.trigger.effects
        )
        if not moot:
            question = Asked(f"Was that a spell or ability with a target? {item.text}", 1)
            asked.append(replace(item, trigger=replace(item.trigger, effects=(If(question, item.trigger.effects),))))
    game.triggered = (*game.triggered[:earlier], *asked)


def damage_horde(play: Play, action: actions.DamageHorde) -> None:
    game = play.game
    amount = within(action.amount, "Damage")
    if action.source == "attack" and not game.turn and not game.rules.early_attacks:
        raise Illegal(
            "The heroes can't attack until the Horde has had a turn. For a spell or ability, use the source “spell”."
        )
    if action.source == "drain":
        life.gain(play, [action.hero], life.lose(play, [HORDE], amount))
    else:  # The heroes have already applied their own cards to the amount.
        damage.deal(play, [damage.Hit(_their_card(action.hero), amount, targets.player(HORDE))], told=True)


def change_life(play: Play, action: actions.ChangeLife) -> None:
    found = re.fullmatch(r"([+=-]?)(\d{1,12})", re.sub(r"\s", "", action.change).replace("−", "-").replace("–", "-"))
    if not found or not (found[1] or action.who == "poison"):
        raise Invalid("Give the change with its sign: “-3” to lose, “+5” to gain, or “=40” to set.")
    sign, amount = found[1] or "+", within(int(found[2]), "The number", least=int(found[1] != "="))
    player = HORDE if action.who == "horde" else action.hero
    if action.who == "poison":
        life.poison(play, {"+": amount, "-": -amount, "=": amount - play.game.poison}[sign])
    elif sign == "=":
        life.set_to(play, player, amount, told=player != HORDE)
    elif sign == "+":
        life.gain(play, [player], amount)
    else:
        life.lose(play, [player], amount)


def remove(play: Play, action: actions.Remove) -> None:
    things = _on_battlefield(play, action)
    if action.how == "destroy":
        zones.destroy(play, things, regeneration=not action.no_regeneration)
    elif action.how == "exile":
        zones.move(play, things, "exile", "exiled")
    else:
        zones.move(play, things, "hand", "bounced")


def hit(play: Play, action: actions.Hit) -> None:
    amount = within(action.amount, "Damage")
    things = [thing for thing in _on_battlefield(play, action) if thing.words & {"creature", "planeswalker"}]
    if not things:
        raise Illegal("Only creatures and planeswalkers can be dealt damage.")
    damage.deal(play, [damage.Hit(_their_card(action.hero), amount, thing) for thing in things], told=True)


def modify(play: Play, action: actions.ModifyCards) -> None:
    changes.modify(play, _on_battlefield(play, action), action)


def on_stack(play: Play, text: str, hero: int, again: Callable[[str], actions.Action]) -> list[Thing]:
    if not select.in_zone(play, "stack"):
        raise Illegal("No spell or trigger is waiting to resolve.")
    play.aims = flow.aims(play.game)
    return which.in_zone(play, text, "stack", hero, again)


def counter(play: Play, action: actions.Counter) -> None:
    for thing in on_stack(play, action.spell, action.hero, lambda text: replace(action, spell=text)):
        if "with can't be countered" in thing.words:
            raise Illegal(f"{select.name(play, thing)} can't be countered.")
        casting.counter(play, thing)


def move(play: Play, action: actions.MoveCards) -> None:
    def again(text: str) -> actions.Action:
        return replace(action, which=text)

    if action.zone == action.to != "library":
        raise Illegal("It is there already.")
    if action.zone == "heroes":
        stolen = [replace(t, hero=HORDE) for t in select.in_zone(play, "battlefield") if "stolen" in t.words]
        things = select.live(
            play, which.find(play, action.which, stolen, action.hero, again, "that the heroes have taken")
        )
    else:
        things = which.in_zone(play, action.which, action.zone, action.hero, again)
    on_board = action.zone in ("battlefield", "heroes")
    if action.to not in ("battlefield", "heroes"):
        zones.move(play, things, action.to, zones.how_moved(action.to, on_board))
    elif on_board:
        entering.give(play, things, action.hero if action.to == "heroes" else HORDE)
    elif any("permanent" not in thing.words for thing in things):
        raise Illegal("Only a permanent can be on the battlefield.")
    else:
        theirs = action.to == "heroes"
        like = entering.blank(0, hero=action.hero * theirs, marks=frozenset(["stolen"] * theirs))
        entering.from_zones(play, things, like, told=True)


def _kind(what: str, usual: str) -> Filter:
    kind = oracle.read_filter(what) if what.strip() else Filter(frozenset([usual]))
    if kind is None:
        raise Invalid(f'"{what}" is no kind of card that I know. Try “creature”, “enchantment” or “nontoken creature”.')
    return kind


def _token(play: Play, action: actions.Make) -> Card:
    frame = Frame((), _their_card(action.hero))
    cards = play.game.cards
    known = [card for card in cards if which.plain(card.name) == which.plain(action.what).removesuffix(" token")]
    made = [
        tokens.token_card(play, frame, n)
        for card in cards
        for n in abilities.walk(card.abilities)
        if isinstance(n, abilities.Token)
        and which.plain(n.name) == which.plain(action.what)
        and isinstance(n.power, int)
    ]
    described = oracle.read_token(action.what) if action.what else None
    options = [*sorted(known, key=lambda card: not card.token), *made]
    options += [tokens.token_card(play, frame, described)] if described else []
    options += [action.card] if action.card else []
    options += [card for card in cards if card.token] if not action.what else []
    if not options or "permanent" not in options[0].words:
        raise Invalid("Say which token: a name such as “Zombie”, or a description such as “3/3 green Beast”.")
    return replace(options[0], token=True)


def make(play: Play, action: actions.Make) -> None:
    game, count = play.game, within(action.count, "The count")
    match action.action:
        case "sacrifice" | "discard":
            _give_up(play, action)
        case "draw":
            life.draw(play, count)
        case "mill":
            life.mill_by_effect(play, count)
        case "unmill":
            life.unmill(play, count, "top")
        case "dig":
            life.mill(play, life.dig(play, count))
        case "pay":
            paid = play.pays("tax", count)
            play.remark(
                "The Horde pays."
                if paid == count
                else f"The Horde pays {paid} of {count}."
                if paid
                else "The Horde does not pay."
            )
        case "choose":
            play.roll(f"one of {count}", count)
        case "token":
            tokens.make(play, _token(play, action), tokens.doubled(play, count), entering.blank(0))
        case "shuffle":
            if "grave" in action.what.lower():
                zones.move(play, select.in_zone(play, "graveyard"), "library", where="bottom")
            game.library = dice.shuffled(game, game.library)
            play.remark("The Horde shuffles its library.")
        case "skip":
            _skip(play, action.what.strip().lower(), count)


def _give_up(play: Play, action: actions.Make) -> None:
    sacrifices = action.action == "sacrifice"
    kind = replace(
        _kind(action.what, "creature" if sacrifices else "card"),
        controller="horde",
        zone="battlefield" if sacrifices else "hand",
    )
    pool = select.fitting(play, Frame((), _their_card(action.hero)), kind)
    if not pool:
        play.remark(f"The Horde has nothing of that kind to {action.action}.")
    zones.move(
        play, targets.at_random(play, pool, action.count), "graveyard", "sacrificed" if sacrifices else "discarded"
    )


def _skip(play: Play, what: str, count: int) -> None:
    step = play.game.step
    if what == "turn":
        play.promise("skip turn horde", count)
        play.remark("The Horde will skip its next turn.")
    elif what not in ("", "attack", "combat"):
        raise Invalid("The Horde can skip its “attack” or its “turn”.")
    elif step == "attack":
        permanents.tap_things(
            play, [t for t in select.in_zone(play, "battlefield") if "attacking" in t.words], "remove from combat"
        )
    else:
        play.promise("skip combat horde", count)
        play.remark("The Horde will skip its next attack.")


def roll(play: Play, action: actions.Roll) -> None:
    among = within(action.among, "The number of cards")
    picked: list[int] = []
    while len(picked) < min(among, within(action.picks, "The number to pick"), 50):
        number = dice.die(play.game, among)
        picked += [number] * (number not in picked)
    play.emit(Rolled(f"{len(picked)} of {among}", tuple((str(number), 1) for number in sorted(picked))))


def fog(play: Play, action: actions.Fog) -> None:
    if not play.game.hordes_turn:
        raise Illegal("The Horde is not attacking this turn.")
    play.game.fog = not play.game.fog
