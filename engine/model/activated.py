"""Which of its activated abilities and optional sacrifices are worth their cost to the Horde (A9, G11)."""

from functools import lru_cache

from msgspec import structs

from engine.model import abilities as a
from engine.model import harm

_GAINS_NOTHING = ("reveal ", "shuffle your library", "search ")  # as orders to a hero
_FOR_BLOCKING = ("reach", "vigilance", "can block")
_IN_COMBAT = frozenset({"attacking", "blocking", "blocked"})


def regenerates(ability: a.Ability) -> a.Ref | a.Target | a.All | None:
    """What the ability regenerates, if that is all that it does and it costs only mana. The Horde always uses it."""
    match ability:
        case a.Activated("mana", (a.Regenerate(a.Ref() | a.Target() | a.All() as what),)):
            return what
    return None


@lru_cache(maxsize=4096)
def is_worth_using(ability: a.Activated, on_a_creature: bool) -> bool:
    """Whether it does the Horde some good on its own turn, and more than it costs."""
    if _needs_a_combat(ability.effects):
        return False
    if ability.cost == "loyalty":
        return bool(ability.effects)
    if any(isinstance(cost, a.Life | a.Mill) for cost in ability.pay):
        return False  # Its life is its library.
    if any(isinstance(each, a.Damage) and (each.source, each.to) == (a.IT, a.SELF) for each in ability.effects):
        return False  # A target that it picks at random hits back.
    mills_itself = any(isinstance(each, a.Mill) and each.who == "you" for each in ability.effects)
    if mills_itself or _costs_a_creature(ability, on_a_creature) or _loses_a_permanent(ability):
        return is_worth_a_permanent(ability)
    return not all(is_no_gain(each, ability.zone) for each in ability.effects)


def _needs_a_combat(effects: tuple[a.Effect, ...]) -> bool:
    """Whether it is of use only while a creature is in combat. The Horde activates before and after that."""
    match effects:
        case (a.If(condition, then, ()),):
            return _holds_only_in_combat(condition) or _needs_a_combat(then)
    aims = [[part for part in structs.astuple(each) if isinstance(part, a.Target | a.All)] for each in effects]
    needed = (what for some in aims for what in some if isinstance(what, a.Target) and not what.is_optional)
    if any(_is_in_combat(what.filter) and not what.players for what in needed):
        return True
    in_vain = [bool(some) and all(_is_in_combat(what.filter) for what in some) for some in aims]
    return any(in_vain) and all(vain or a.IT in a.walk(each) for vain, each in zip(in_vain, effects, strict=True))


def _holds_only_in_combat(condition: a.Condition) -> bool:
    match condition:
        case a.Compare(a.Count(kind), ">=", int(least)):
            return least > 0 and _is_in_combat(kind)
        case a.Is(filter=kind):
            return _is_in_combat(kind)
        case a.Joined(op, conditions):
            return (any if op == "and" else all)(map(_holds_only_in_combat, conditions))
    return False


def _is_in_combat(kind: a.Filter) -> bool:
    return all(_IN_COMBAT & (kind.has | each.has) or each.in_combat_with for each in kind.either or (kind,))


def waits_for_combat(ability: a.Activated, on_a_creature: bool) -> bool:
    """Whether it may take a creature out of the attack, or needs there to have been one."""
    return _costs_a_creature(ability, on_a_creature) or a.Value("creatures attacked") in a.walk_own(ability.effects)


def wastes_a_creature(option: tuple[a.Effect, ...], later: tuple[a.Effect, ...]) -> bool:
    """Whether a "may" sacrifices a creature for no more than mana, or a boost that ends with the turn."""
    match option, later:
        case (a.Sacrifice(a.Some(kind)),), (a.If(a.Fact("did"), then, ()), *_):
            return any("creature" in each.has for each in (kind, *kind.either)) and all(
                is_no_gain(each, "battlefield")
                or _makes_only_mana(each)
                or (isinstance(each, a.Modify) and each.what == a.SELF and each.until in ("turn", "combat"))
                for each in then
            )
    return False


def _makes_only_mana(node: a.Node) -> bool:
    """Whether it creates a token such as a Treasure, of which a Horde with all the mana it needs has no use."""
    if not (isinstance(node, a.Create) and isinstance(token := node.token, a.Token)):
        return False
    return token.power is None and bool(token.abilities) and all(isinstance(each, a.Idle) for each in token.abilities)


def is_for_blocking(gain: a.Ability) -> bool:
    """Whether an ability serves only a creature that blocks, which none of the Horde's does in its own turn."""
    return isinstance(gain, a.Keyword) and gain.name.startswith(_FOR_BLOCKING)


def gives_up_its_source(ability: a.Activated) -> bool:
    """Whether its source leaves as a part of the cost."""
    return any(isinstance(cost, a.Sacrifice | a.Move) and cost.what == a.SELF for cost in ability.pay)


def _costs_a_creature(ability: a.Activated, on_a_creature: bool) -> bool:
    return any(
        on_a_creature and ability.zone == "battlefield" if cost.what == a.SELF else _may_be_a_creature(cost.what)
        for cost in ability.pay
        if isinstance(cost, a.Sacrifice | a.Move | a.Tap) and cost != a.Tap(a.SELF)
    ) or any(isinstance(cost, a.Counters) and cost.what != a.SELF and cost.kind == "-1/-1" for cost in ability.pay)


def _loses_a_permanent(ability: a.Activated) -> bool:
    """Whether its effects take one of the Horde's own permanents off the board, now or later, or give one away."""
    nodes = list(a.walk(ability.effects))
    aims_at_own = any(
        isinstance(node, a.Modify | a.Choose)
        and isinstance(node.what, a.Target)
        and not harm.harms(node)
        and (node.what.filter.controller == "you" or isinstance(node, a.Modify))
        for node in nodes
    )

    def is_own(what: a.Objects) -> bool:
        if isinstance(what, a.Both):
            return any(map(is_own, what.parts))
        if isinstance(what, a.Target | a.Some):
            return what.filter.controller == "you" and _may_be_a_creature(what)
        return (what == a.SELF and ability.zone == "battlefield") or (what == a.IT and aims_at_own)

    return any(
        is_own(node.what)
        for node in nodes
        if isinstance(node, a.Destroy | a.Sacrifice)
        or (isinstance(node, a.Move) and node.to != "battlefield")
        or (isinstance(node, a.GainControl) and node.who != "you")
    )


def is_worth_a_permanent(ability: a.Activated) -> bool:
    """Whether some step is worth a creature. Bringing back what it has just exiled is not, unless it transforms."""
    nodes = list(a.walk_own(ability.effects))
    flickers = any(isinstance(node, a.Move) and node.to == "exile" for node in nodes)
    return any(
        node.transformed if flickers and isinstance(node, a.Move) and node.what == a.IT else _is_worth_a_creature(node)
        for node in nodes
    )


def _may_be_a_creature(what: a.Objects) -> bool:
    if not isinstance(what, a.Some | a.All | a.Target):
        return True
    return what.filter.zone == "battlefield" and what.filter.has.isdisjoint(
        ("land", "Food", "Treasure", "Clue", "Blood")
    )


def only_governs_attacking(change: a.Change) -> bool:
    """Whether all that it does is force or forbid an attack, which the heroes do not make in the Horde's turn."""
    return change.only_gains and all(
        isinstance(gain, a.Keyword) and gain.name.startswith(("must attack", "can't attack")) for gain in change.gains
    )


def animates_its_source(effect: a.Effect) -> bool:
    """Whether it makes its source a creature, which is a gain however small that is."""
    return isinstance(effect, a.Modify) and effect.what == a.SELF and "creature" in effect.change.add_words


def is_no_gain(effect: a.Effect, zone: a.Zone) -> bool:
    """Whether the effect by itself does the Horde no good, whatever is on the board."""
    match effect:
        case a.If():
            return all(is_no_gain(each, zone) for each in effect.then + effect.otherwise)
        case a.May(who="you"):
            return all(is_no_gain(each, zone) for each in effect.effects)
        case a.Reveal() | a.Shuffle() | a.Choose() | a.ChoosePlayer() | a.Name() | a.SetX() | a.Announce():
            return True
        case a.Move(a.Ref("rest"), "library") | a.Damage(to=a.SELF, who=None):
            return True
        case a.Instruct() if effect.text.startswith(_GAINS_NOTHING):
            return True
        case a.Instruct(who="you") | a.Regenerate() | a.CounterSpell() | a.PhaseOut(a.SELF) | a.Scry():
            return True
        case a.Life(who="you", how="lose") | a.Mill(who="you") | a.Discard(who="you") | a.Sacrifice(who="you"):
            return True
        case a.Damage(to=None, who="you"):
            return True
        case a.Modify(a.SELF) if isinstance(effect.change.power, int) and effect.change.power > 0:
            return False
        case a.Modify(change=change, until="turn" | "combat") if change.gains and change.only_gains:
            if all(map(is_for_blocking, change.gains)):
                return True
    if animates_its_source(effect):
        return False
    return zone == "battlefield" and getattr(effect, "what", None) == a.SELF and bool(harm.harms(effect))


def _is_worth_a_creature(node: a.Node) -> bool:
    """Whether it brings a permanent, takes one of the heroes', or costs them life or cards."""
    match node:
        case a.Destroy(a.Target(kind) | a.All(kind)):
            return kind.controller != "you"
        case a.Create():
            return not _makes_only_mana(node)
        case a.Move(to="battlefield") | a.Destroy() | a.GainControl(who="you") | a.Damage():
            return True
        case a.Move(what=a.Target() | a.All() as what):
            return what.filter.zone == "battlefield" and what.filter.controller != "you"
        case a.Modify(a.Target(kind) | a.All(kind), change):
            return kind.controller != "you" and harm.negative(change.toughness)
        case a.Counters(a.Target(kind) | a.All(kind), "-1/-1", remove=False):
            return kind.controller != "you"
        case a.Sacrifice() | a.Discard() | a.Life(how="lose" | "poison"):
            return node.who != "you"
    return False
