"""Small tests and rewritings of single effects, which the settler applies as it goes."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import IT, SELF, THAT, Filter, Ref, Target
from engine.oracle.drafts.nodes import IT_WORD, AbilityText, Effects, InsteadIf
from engine.oracle.drafts.shorthand import having
from engine.oracle.drafts.trees import contains, find, rewrite, rewrite_parts


def from_the_same_source(instead: InsteadIf) -> Effects:
    """In "~ deals 1 damage. If ..., it deals 3 damage instead", "it" is this card, whatever else has been named."""
    if not any(isinstance(each, a.Damage) and each.source == SELF for each in instead.otherwise):
        return instead.then
    return tuple(
        replace(each, source=SELF) if isinstance(each, a.Damage) and each.source == IT_WORD else each
        for each in instead.then
    )


def names_any_printed_card(e: a.Effect) -> bool:
    """Whether it is "a copy of a Liliana chosen at random", which is picked among all of Magic's cards."""
    some = e.token if isinstance(e, a.Create) else None
    if not (isinstance(some, a.Some) and some.at_random):
        return False
    return some.filter.zone == "battlefield" and not (some.filter.controller or some.filter.among)


def animates_own_land(e: a.Effect, what: a.Objects | None) -> bool:
    """Whether it makes creatures of lands that the Horde is taken to have, but that are not on the board."""
    if not (isinstance(e, a.Modify) and "creature" in e.change.add_words and isinstance(what, Target | a.Some | a.All)):
        return False
    return "land" in what.filter.has and what.filter.controller in (None, "you")


def binds_to_source(e: a.Effect) -> bool:
    """Whether it grants words of its own, or "blocks it", which the grammar takes to be about the source."""
    return contains(e, AbilityText) or any("~" in keyword.name for keyword in find(e, a.Keyword))


def own_lands(what: a.Objects | None) -> int:
    """How many lands are targeted, if any of the Horde's own would do. Otherwise 0."""
    match what:
        case Target(Filter(controller=None | "you") as kind, int() as count) if count != a.ANY_NUMBER:
            return count if replace(kind, controller=None, lacks=kind.lacks - {"creature"}) == having("land") else 0
    return 0


def without_names(effects: Effects, used: set[int]) -> Effects:
    """The effects without each Name that nothing refers to, however deep inside them it is."""

    def pruned(node: a.Node) -> a.Node | None:
        fields = {name: part for name in node.__struct_fields__ if isinstance(part := getattr(node, name), tuple)}
        kept = {name: tuple(each for each in part if not _is_unused(each, used)) for name, part in fields.items()}
        return node if isinstance(node, a.Change | a.Token) else rewrite_parts(replace(node, **kept), pruned)

    return rewrite(tuple(each for each in effects if not _is_unused(each, used)), pruned)


def _is_unused(part: object, used: set[int]) -> bool:
    return isinstance(part, a.Name) and part.number not in used


def is_plain_anthem(static: a.Static) -> bool:
    """Whether an emblem's ability changes its hero's permanents by their words alone, and by fixed amounts."""
    what = static.what
    plain = isinstance(what, Filter) and what == Filter(what.has, what.lacks, what.either, controller="you")
    sizes = (
        static.change.power,
        static.change.toughness,
        static.change.base_power or 0,
        static.change.base_toughness or 0,
    )
    return plain and not static.condition and all(isinstance(size, int) for size in sizes)


def other_than_it(node: a.Node) -> a.Node | None:
    """In "each attacker gets +1/+0 for each other attacker", makes each one leave itself out of the count."""
    if isinstance(node, a.Count) and node.filter.other and not node.filter.shares_with:
        return replace(node, filter=replace(node.filter, shares_with=IT))
    return node if isinstance(node, a.WrittenAbility) else None


def other_than_that(node: a.Node) -> a.Node | None:
    """In "whenever a creature attacks, it gets +1/+0 for each other attacker", leaves that one out of the count."""
    if isinstance(node, a.Count) and node.filter.other and not node.filter.shares_with:
        return replace(node, filter=replace(node.filter, shares_with=THAT))
    return node if isinstance(node, a.WrittenAbility) else None


def only_marks_it(effect: a.Effect) -> bool:
    """Whether the effect only gives "it" a name or counters."""
    return isinstance(effect, a.Name) or (isinstance(effect, a.Counters) and effect.what == IT)


def with_rider(move: a.Effect, rider: a.Effect) -> a.Move | None:
    """Joins "it's a Zombie" to the move that puts a card onto the battlefield, so that it enters as one."""
    if not (isinstance(move, a.Move) and move.to == "battlefield" and not move.change and isinstance(rider, a.Modify)):
        return None
    parts = move.what.parts if isinstance(move.what, a.Both) else (move.what,)
    own = move.yours or all(
        part == SELF or getattr(getattr(part, "filter", None), "controller", None) == "you" for part in parts
    )
    plain = not contains(replace(rider.change, gains=()), Ref) and (rider.change.add_words or rider.change.base_power)
    return (
        replace(move, change=rider.change) if own and plain and (rider.what, rider.until) == (IT, "forever") else None
    )
