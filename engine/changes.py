"""Reads and makes the changes of “modify”: "-2/-2", "2 +1/+1 counters", "tap", "flying", "front 2"."""

from __future__ import annotations

import re
from collections.abc import Callable

from engine import counters, english, oracle, select, stacks
from engine.abilities import Change, Keyword, Until
from engine.actions import ModifyCards
from engine.effects import permanents
from engine.errors import Invalid
from engine.events import Changed
from engine.play import Play
from engine.state import Thing

MOST_PARTS = 12
Step = Callable[[list[Thing]], object]
_N = r"\d{1,7}"
_COUNTERS = re.compile(
    rf"(?:(?P<off>remove|lose)|put|add)? ?(?:(?P<n>[+-]?{_N})x? |(?P<word>an?|{'|'.join(english.NUMBERS[1:])}) )?"
    rf"(?P<kind>[+-]{_N}/[+-]{_N}|[a-z]+(?: strike)?) counters?"
)
_TAPS = {
    **dict.fromkeys(("tap", "tapped"), "tap"),
    **dict.fromkeys(("untap", "untapped"), "untap"),
    **dict.fromkeys(("out of combat", "remove from combat"), "remove from combat"),
    **dict.fromkeys(("freeze", "frozen"), "freeze"),
}
_BINDS = {
    **dict.fromkeys(("can't attack", "cant attack", "cannot attack", "can't attack or block"), "can't attack"),
    **dict.fromkeys(("no damage", "deals no damage"), "no damage"),
    **dict.fromkeys(("doesn't untap", "doesnt untap"), "doesn't untap"),
    **dict.fromkeys(("can't be regenerated", "no regeneration"), "can't be regenerated"),
}


def modify(play: Play, things: list[Thing], action: ModifyCards) -> None:
    text = " ".join(action.change.lower().replace("’", "'").replace("−", "-").replace("–", "-").split())
    text = re.sub(r" ?/ ?", "/", text).removesuffix(".").removesuffix(" until end of turn")
    parts = [part.strip() for part in re.split(r"[,;]| and (?!from)|(?<=/[+-]\d) (?!counter)", text) if part.strip()]
    if not 0 < len(parts) <= MOST_PARTS or len(text) > 300:
        raise Invalid("Give a change such as “-2/-2”, “+1/+1 counter”, “flying”, “tap” or “front 2”.")
    for step in [_read(play, re.sub(r"^(?:gets?|gains?|has|have) ", "", part), action) for part in parts]:
        step(select.live(play, things))


def _read(play: Play, text: str, action: ModifyCards) -> Step:
    until: Until = action.until
    if text in _TAPS:
        return lambda things: permanents.tap_things(play, things, _TAPS[text])
    if front := re.fullmatch(r"(?:(?:move )?to )?(?:front ?|@)(\d{1,3})", text):
        return lambda things: _to_front(play, things, int(front[1]))
    if found := _COUNTERS.fullmatch(text):
        count = int(found["n"] or (english.NUMBERS.index(found["word"]) if found["word"] in english.NUMBERS else 1))
        do = counters.remove if found["off"] or count < 0 else counters.put
        return lambda things: do(play, things, found["kind"], abs(count))
    if text in _BINDS:
        change = Change(gains=(Keyword(_BINDS[text]),))
        if until == "turn" and not play.game.hordes_turn and _BINDS[text] != "can't be regenerated":
            until = "next turn"  # It would mean nothing if it ended before the Horde's turn.
    else:
        change = _change(play, text)

    def step(things: list[Thing]) -> None:
        for thing in things:
            permanents.apply_change(play, thing, change, until, action.hero if until == "next turn" else 0)
        if _BINDS.get(text) == "can't attack":
            permanents.tap_things(play, [t for t in things if "attacking" in t.words], "remove from combat")

    return step


def _change(play: Play, text: str) -> Change:
    if text != "0/0" and (pump := re.fullmatch(rf"([+-]{_N}|0)/([+-]{_N}|0)", text)):
        return Change(int(pump[1]), int(pump[2]))
    if size := re.fullmatch(rf"(?:base |becomes? (?:an? )?|=)?({_N})/({_N})", text):
        return Change(base_power=int(size[1]), base_toughness=int(size[2]))
    if text in ("no abilities", "loses all abilities", "lose all abilities", "loses abilities"):
        return Change(loses_all=True)
    lost = re.fullmatch(r"(?:no |loses? |-)(.+)", text)
    gains = oracle.read_keywords(lost[1] if lost else text)
    if not gains:
        raise Invalid(
            f'"{text}" is no change that I know. Try “-2/-2”, “+1/+1 counter”, a keyword, “no flying”, “tap”, '
            "“can't attack”, “out of combat”, “no damage”, “no abilities” or “front 2”."
        )
    if lost:
        return Change(loses=tuple(gain.name for gain in gains if isinstance(gain, Keyword)))
    play.game.granted = tuple(dict.fromkeys((*play.game.granted, *gains)))
    play.forget_survey()
    return Change(gains=gains)


def _to_front(play: Play, things: list[Thing], front: int) -> None:
    if not play.game.active_front or not 0 < front <= play.game.heroes:
        raise Invalid(f"There is no Front {front}.")
    stacks.update(play.game, things, front=front, defender=0, walker=0)
    for thing in things:
        play.emit(Changed(select.name(play, thing), thing.count, "becomes", f"part of Front {front}"))
