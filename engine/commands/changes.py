"""Reads and makes the changes of “modify”: "-2/-2", "2 +1/+1 counters", "tap", "flying", "front 2"."""

from __future__ import annotations

import re
from collections.abc import Callable

from engine import oracle
from engine.actions import ModifyCards
from engine.core import groups
from engine.core.context import Context
from engine.errors import Invalid
from engine.events import Changed
from engine.model.abilities import Change, Keyword, Until
from engine.model.language import NUMBER_WORDS
from engine.queries import select
from engine.resolution import counters
from engine.resolution.effects import permanents
from engine.state.objects import GameObject

MOST_PARTS = 12
Step = Callable[[list[GameObject]], object]
_N = r"\d{1,7}"
_COUNTERS = re.compile(
    rf"(?:(?P<off>remove|lose)|put|add)? ?(?:(?P<n>[+-]?{_N})x? |(?P<word>an?|{'|'.join(NUMBER_WORDS)}) )?"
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


def modify(ctx: Context, objects: list[GameObject], action: ModifyCards) -> None:
    text = " ".join(action.change.lower().replace("’", "'").replace("−", "-").replace("–", "-").split())
    text = re.sub(r" ?/ ?", "/", text).removesuffix(".").removesuffix(" until end of turn")
    parts = [part.strip() for part in re.split(r"[,;]| and (?!from)|(?<=/[+-]\d) (?!counter)", text) if part.strip()]
    if not 0 < len(parts) <= MOST_PARTS or len(text) > 300:
        raise Invalid("Give a change such as “-2/-2”, “+1/+1 counter”, “flying”, “tap” or “front 2”.")
    for step in [_read(ctx, re.sub(r"^(?:gets?|gains?|has|have) ", "", part), action) for part in parts]:
        step(select.live(ctx, objects))


def _read(ctx: Context, text: str, action: ModifyCards) -> Step:
    until: Until = action.until
    if text in _TAPS:
        return lambda objects: permanents.tap_objects(ctx, objects, _TAPS[text])
    if front := re.fullmatch(r"(?:(?:move )?to )?(?:front ?|@)(\d{1,3})", text):
        return lambda objects: _to_front(ctx, objects, int(front[1]))
    if found := _COUNTERS.fullmatch(text):
        count = int(found["n"] or NUMBER_WORDS.get(found["word"], 1))
        do = counters.remove if found["off"] or count < 0 else counters.put
        return lambda objects: do(ctx, objects, found["kind"], abs(count))
    if text in _BINDS:
        change = Change(gains=(Keyword(_BINDS[text]),))
        if until == "turn" and not ctx.game.turn.is_hordes and _BINDS[text] != "can't be regenerated":
            until = "next turn"  # It would mean nothing if it ended before the Horde's turn.
    else:
        change = _change(ctx, text)

    def step(objects: list[GameObject]) -> None:
        for obj in objects:
            permanents.apply_change(ctx, obj, change, until, action.hero)
        if _BINDS.get(text) == "can't attack":
            permanents.tap_objects(ctx, [t for t in objects if "attacking" in t.words], "remove from combat")

    return step


def _change(ctx: Context, text: str) -> Change:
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
    ctx.game.granted = tuple(dict.fromkeys((*ctx.game.granted, *gains)))
    return Change(gains=gains)


def _to_front(ctx: Context, objects: list[GameObject], front: int) -> None:
    if not ctx.game.fronts.active or not 0 < front <= ctx.game.heroes:
        raise Invalid(f"There is no Front {front}.")
    groups.update(ctx.game, objects, front=front, defender=None, walker=0)
    for obj in objects:
        ctx.emit(Changed(select.name(ctx, obj), obj.count, "becomes", f"part of Front {front}"))
