"""Reads an activated ability: its cost, its limits and its effects."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import SELF, Ability
from engine.model.language import NUMBER_WORDS
from engine.oracle.drafts.nodes import (
    EXILED,
    Effects,
    Unread,
    X,
)
from engine.oracle.drafts.trees import occurs, rewrite
from engine.oracle.heroes.abilities import used_from_elsewhere
from engine.oracle.heroes.costs import is_own_cost
from engine.oracle.phrases.abilities.player_status import energy
from engine.oracle.phrases.basics.conditions import condition
from engine.oracle.pronouns.settler import Settler
from engine.oracle.sequences import (
    one_reading,
    read_effects,
    read_sentence,
)

_COST = (
    r"[-+]?[\dX]+(?=:)|\{|(?:Once|Sacrifice|Discard|Exile|Pay|Remove|Tap|Untap|Return|Put|Reveal|Mill|Exert|Unattach"
    r"|Collect|Forage|Blight|Waterbend)\b"
)
ACTIVATED = re.compile(rf'((?:{_COST})[^":.]*): (.+)', re.DOTALL)
_TIMING = re.compile(
    r"Activate (this ability )?only (as a sorcery|as an instant|once each turn|during your upkeep"
    r"|during your turn(, before attackers are declared)?)( and only once each turn)?\."
    r"|Activate no more than .*|Spend this mana only .*|This ability costs .*"
)
_OPEN_TO_OTHERS = re.compile(r"(Any (player|opponent)|Only [^.]*) may activate this ability[^.]*\.")
_ONLY_IF = re.compile(r"Activate only if (.+?)( and only (as a sorcery|once each turn))?\.")
_ANY_LIMIT = re.compile(r"(Activate only|You can't activate this ability) [^.]*\.")
_LIMITS = re.compile(r"Activate only ([^.]*)\.")
_OFTEN_UNTOLD = re.compile(r"\b(attacking|blocking|blocked|cast)\b")  # A boost is named before its attack.
_BETWEEN_COSTS = re.compile(rf", (?={_COST})")
_SEEN_IN_A_MANA_COST = re.compile(
    r"life|Sacrifice |1 counter|Blight |Exile .* you control|Remove [\w ]+ counters? from ~"
)
_SOME_COUNTERS = re.compile(r"(?<=Remove )(any number of|one or more)")
_FROM_AMONG = re.compile(r"Remove (\w+) (\S+ )?counters from among ([\w ]+) you control")
_MANA = re.compile(r"(?:Waterbend )?(\{[\dWUBRGCSXPT/]+\}( or )?)+")
_ELSEWHERE = re.compile(r"~ from your (graveyard|hand)|Discard ~")
_ONLY_MANA = re.compile(r"(Choose a color\. )?Add [^.]*\.( (Spend|You can't spend) this mana [^.]*\.)?")
_ANY_GRAVEYARD = re.compile(r"(?<=from )a (single )?graveyard")
_REMOVED = re.compile(r", where X is the number of (\S+ )?counters removed this way")
Cost = Literal["mana", "tap", "loyalty", "other"]


def open_to_the_heroes(cost: str, text: str, settler: Settler) -> tuple[Ability, ...]:
    """A Horde card's ability that the heroes may use too, which they report. It is empty for any other ability.

    They pay for it by themselves, so it must cost only mana, and leave them nothing to choose.
    """
    who_may = _OPEN_TO_OTHERS.search(text)
    if not who_may or settler.hero:
        return ()
    effects = read_effects(_OPEN_TO_OTHERS.sub("", text).strip(), settler)
    is_plain = all(getattr(each, "what", None) == SELF and not getattr(each, "who", None) for each in effects)
    if _kind(cost) != "mana" or not is_plain or "X" in cost or re.search(r"\byour?\b", text[: who_may.start()]):
        raise Unread(text)
    if not who_may[0].startswith(("Any", "Only your opponents")):
        raise Unread(text)
    used = a.Triggered((a.On("reported", who="opponents", label=f"paid {cost} for ~"),), effects)
    return (a.Activated("mana", effects), used) if who_may[2] == "player" else (used,)


def with_reports_told_apart(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    """Where the heroes may use two abilities of one cost, each report says what its ability does."""
    shared = [each for each in abilities if isinstance(each, a.Triggered) and _OPEN_TO_OTHERS.search(each.text)]
    twins = [each for each in shared if any(other != each and other.on == each.on for other in shared)]
    return tuple(
        _with_its_deed(each) if isinstance(each, a.Triggered) and each in twins else each for each in abilities
    )


def _with_its_deed(used: a.Triggered) -> a.Triggered:
    deed = used.text.partition(": ")[2].partition(". ")[0].removeprefix("This creature ")
    return replace(used, on=tuple(replace(on, label=f"{on.label} ({deed})") for on in used.on))


def read_activated(cost: str, text: str, settler: Settler) -> Ability:
    """One of the Horde's that cannot be read is kept without effects, since only some rules let it use any (A9)."""
    text = _OPEN_TO_OTHERS.sub("", text) if "Any player" in text else text
    kind, loyalty = _kind(cost), int(cost) if re.fullmatch(r"[-+]?\d{1,3}", cost) else 0
    elsewhere = _ELSEWHERE.search(f"{cost} {text}")
    zone: a.Zone = "battlefield" if not elsewhere else "graveyard" if elsewhere[1] == "graveyard" else "hand"
    costs_nothing_seen = not settler.hero or not _SEEN_IN_A_MANA_COST.search(cost)
    if (zone == "hand" and not settler.hero) or (
        _ONLY_MANA.fullmatch(text) and costs_nothing_seen and kind != "loyalty"
    ):
        return a.Idle()
    if _ONLY_MANA.fullmatch(text):  # The hero works out the mana, so the bot needs only the number of counters.
        cost = _SOME_COUNTERS.sub("X", cost)
    try:
        settler.x = X if "X" in cost else None
        pay = _payment(cost, kind, settler, elsewhere=bool(elsewhere))
        if "~" in cost:
            settler.mention(SELF)
        if settler.hero and (removed := _all_removed(pay)) and _REMOVED.search(text):
            settler.x, pay, text = X, (a.SetX(removed), *pay), _REMOVED.sub("", text)
        effects = _limited_effects(text, settler)
        if "Exile" in cost and occurs(EXILED, effects):
            raise Unread(text)
    except Unread:
        if settler.hero or (kind == "mana" and "egenerate ~" in text):
            raise
        return a.Activated(kind, (), loyalty, zone=zone)
    limits = _limits(text, settler) if settler.hero else ()
    if elsewhere and settler.hero:
        return used_from_elsewhere(a.Activated(kind, effects, 0, pay, limits=limits), in_graveyard=zone == "graveyard")
    return a.Activated(kind, effects, loyalty, pay, zone, limits)


def _kind(cost: str) -> Cost:
    parts = cost.split(", ")
    if re.fullmatch(r"[-+]?\d{1,3}|-X", cost):
        return "loyalty"
    return "other" if not all(map(_MANA.fullmatch, parts)) else "tap" if "{T}" in parts else "mana"


def _payment(cost: str, kind: Cost, settler: Settler, *, elsewhere: bool) -> Effects:
    """The effects of paying the cost: all of the Horde's, and as much of a hero's as the bot keeps track of."""
    if cost == "-X" and settler.hero:
        return (a.Counters(SELF, "loyalty", X, remove=True),)
    if not settler.hero and any("X" in part and not _MANA.fullmatch(part) for part in cost.split(", ")):
        raise Unread(cost)
    if kind != "other":
        return ()
    parts = [part for part in _BETWEEN_COSTS.split(cost) if not _MANA.fullmatch(part)]
    if settler.hero:
        parts = [part for part in parts if not (elsewhere if "~" in part else is_own_cost(part))]
    pay = settler.whole(tuple(each for part in parts for each in _paying(part, settler)))
    if not settler.hero:
        pay = rewrite(pay, _the_weakest)
    if "{T}" in cost and not settler.hero:
        pay = rewrite(pay, _tapping_others)
    leaves = any(isinstance(each, a.Sacrifice | a.Move) and each.what == SELF for each in pay)
    return (a.Tap(SELF), *pay) if "{T}" in cost and not (leaves and settler.hero) else pay


def _all_removed(pay: Effects) -> a.Stat | None:
    """How many counters a cost takes, if it takes all of them."""
    return next((each.count for each in pay if isinstance(each, a.Counters) and isinstance(each.count, a.Stat)), None)


def _paying(part: str, settler: Settler) -> Effects:
    """The draft of one part of a cost."""
    match energy.read(part.removeprefix("Pay ")):
        case [int() as amount]:
            return (a.SetPlayerStatus("energy", -amount),)
    if settler.hero and (among := _FROM_AMONG.fullmatch(part)) and among[1] in NUMBER_WORDS:
        counter = f"a {among[2] or ''}counter"
        one = read_sentence(f"Remove {counter} from a {among[3]} you control with {counter} on it", hero=True)
        return one * NUMBER_WORDS[among[1]]
    if settler.hero and part == "{Q}":
        return (a.Tap(SELF, how="untap"),)
    if settler.hero and _ANY_GRAVEYARD.search(part):
        hordes = read_sentence(_ANY_GRAVEYARD.sub("an opponent's graveyard", part), hero=True)
        return (a.Modal((a.Mode("Pay from the Horde's graveyard", hordes), a.Mode("Pay from a hero's graveyard", ()))),)
    return read_sentence(part, settler.hero)


def _the_weakest(cost: a.Node) -> a.Node | None:
    """The Horde gives up the creatures that it can best spare."""
    if not (isinstance(cost, a.Sacrifice | a.Move | a.Tap) and isinstance(cost.what, a.Some)):
        return None
    if cost.what.filter.zone == "battlefield" and isinstance(cost.what.count, int) and not cost.what.up_to:
        return replace(cost, what=replace(cost.what, least="power"))
    return None


def _tapping_others(cost: a.Node) -> a.Node | None:
    """A permanent that taps for {T} can't also be one of those that the rest of the cost taps."""
    if isinstance(cost, a.Tap) and isinstance(cost.what, a.Some):
        return replace(cost, what=replace(cost.what, filter=replace(cost.what.filter, other=True)))
    return None


def _limits(text: str, settler: Settler) -> tuple[a.Condition, ...]:
    """Those parts of an "activate only" that can be read. One in an ability that the text grants is not its own."""
    found = _LIMITS.search(text.rpartition('"')[2])
    limits: list[a.Condition] = []
    for part in found[1].split(" and only ") if found else ():
        if part.startswith(("as a sorcery", "during your ")):
            limits.append(a.Fact("your turn"))
        elif part.startswith("if ") and not _OFTEN_UNTOLD.search(part):
            with suppress(Unread):
                settler.mention(SELF)
                limits.append(settler.condition(one_reading(condition, part.removeprefix("if "))))
    return tuple(limits)


def _limited_effects(text: str, settler: Settler) -> Effects:
    """The effects, under any "activate only if". A hero sees to such limits, as to the mana."""
    text = _ANY_LIMIT.sub("", text) if settler.hero else text
    only_if = _ONLY_IF.search(text)
    allowed = only_if and settler.condition(one_reading(condition, only_if[1]))
    effects = read_effects(_ONLY_IF.sub("", _TIMING.sub("", text)).strip(), settler)
    return (a.If(allowed, effects),) if allowed else effects
