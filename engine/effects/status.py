"""Effects on what outlasts its card: day and night, the monarchy, energy, experience and the Ring.

Each is kept as a lingering Law, which the board shows, beside any triggers that it brings.
"""

from __future__ import annotations

from msgspec.structs import replace

from engine import abilities as a
from engine import amounts, players, select, stacks, targets, triggers
from engine.effects import permanents
from engine.effects.registry import does
from engine.play import Play
from engine.state import HORDE, Frame, Lingering, Permanent

BEARER = "ring-bearer"
_SKY: tuple[a.StatusName, ...] = ("day", "night")
_SUN = "Day turns to night if nobody cast a spell in their own turn, and back if somebody cast two."
_CROWN = "The monarch draws a card at their end step, and loses the crown to whoever deals them combat damage."
_COUNTED = {"energy": "energy", "experience": "experience counters", "ring": "temptations of the Ring"}


def _dusk_and_dawn(now: a.Who, last: a.Who) -> a.Triggered:
    spells = a.Value("most spells last turn", last)
    night = a.Joined("and", (a.Compare(a.Status("day"), "=", 1), a.Compare(spells, "=", 0)))
    day = a.Joined("and", (a.Compare(a.Status("night"), "=", 1), a.Compare(spells, ">=", 2)))
    turn = a.If(night, (a.SetStatus("night"),), (a.SetStatus("day"),))
    return a.Triggered((a.On("upkeep", who=now),), (turn,), a.Joined("or", (night, day)), text=_SUN)


_SKY_RULES = (_dusk_and_dawn("horde", "heroes"), _dusk_and_dawn("heroes", "horde"))
_USURPED = a.On(
    "hit player", a.Filter(frozenset({"creature"}), controller="opponents"), "you", combat=True, grouped=True
)
_CROWN_RULES = (
    a.Triggered((a.On("end step", who="you"),), (a.Draw("you"),), text=_CROWN),
    a.Triggered((_USURPED,), (a.SetStatus("monarch", who="its controller"),), text=_CROWN),
)


def _keep(play: Play, frame: Frame, player: int, law: a.Law, rules: tuple[a.Triggered, ...] = ()) -> None:
    """Puts the law in place of the last of its kind. Only a counted one can be had by several players."""

    def stale(held: Lingering) -> bool:
        old = held.ability
        if not (isinstance(old, a.Law) and old.kind == "status"):
            return old in rules
        if law.label in _COUNTED:
            return old.label == law.label and held.frame.you == player
        return old.label in (_SKY if law.label in _SKY else (law.label,))

    own = Frame((), replace(frame.source, hero=player, count=1, times=1))
    kept: tuple[a.Ability, ...] = (law, *rules) if law.amount else ()
    new = (Lingering(ability, own, "forever") for ability in kept)
    play.game.lingering = (*(held for held in play.game.lingering if not stale(held)), *new)
    play.game.granted = tuple(dict.fromkeys((*play.game.granted, *rules)))  # so that their events are watched
    play.forget_survey()
    play.remark(law.text)


def _has(play: Play, frame: Frame, name: a.StatusName, player: int) -> int:
    return amounts.value(play, replace(frame, players=(player,)), a.Status(name, "that player"))


@does(a.SetStatus)
def set_status(play: Play, frame: Frame, effect: a.SetStatus) -> None:
    name = effect.name
    for player in players.named(play, frame, effect.who, harmful=False)[:1]:
        who = "The Horde" if player == HORDE else f"The hero in seat {player}" if player > 0 else "A hero"
        had = _has(play, frame, name, player)
        if name in _SKY:
            _turn_sky(play, frame, name, changed=not had and any(_has(play, frame, sky, player) for sky in _SKY))
        elif name == "monarch":
            law = a.Law("status", who="you", amount=1, label=name, text=f"{who} is the monarch.")
            _keep(play, frame, player, law, _CROWN_RULES)
            if not had:
                triggers.step(play, "crowned", (player,))
        else:
            total = had + amounts.signed(play, frame, effect.amount) * frame.times
            frame.did = total >= 0
            if frame.did:
                text = f"{who}'s {_COUNTED[name]}: {total:,}."
                _keep(play, frame, player, a.Law("status", who="you", amount=total, label=name, text=text))


def _turn_sky(play: Play, frame: Frame, sky: str, *, changed: bool) -> None:
    _keep(play, frame, frame.you, a.Law("status", amount=1, label=sky, text=f"It is {sky}."), _SKY_RULES)
    bound = "with daybound" if sky == "night" else "with nightbound"
    permanents.turn_over(play, [t for t in select.in_zone(play, "battlefield") if bound in t.words])
    if changed:
        triggers.step(play, "day or night", (HORDE,))


def _without_ring(permanent: Permanent) -> Permanent:
    return replace(permanent, mods=tuple(mod for mod in permanent.mods if BEARER not in mod.change.add_words))


@does(a.Tempt)
def tempt(play: Play, frame: Frame, effect: a.Tempt) -> None:
    set_status(play, frame, a.SetStatus("ring"))
    play.game.battlefield = tuple(map(_without_ring, play.game.battlefield))
    gains = effect.ring.gains[: _has(play, frame, "ring", HORDE)]
    ring = a.Change(gains=gains, add_words=frozenset({BEARER, "legendary"}))
    for bearer in targets.some(play, frame, a.Some(a.Filter(frozenset({"creature"}))), HORDE)[:1]:
        permanents.apply_change(play, stacks.cut(bearer, 1)[0], ring, "forever", HORDE)
    triggers.step(play, "tempted", (HORDE,))
