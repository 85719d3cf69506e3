"""Runs many resolutions of one ability as one where that gives the same result, and one by one where not.

Running them as one is called folding. It is why ten thousand like triggers take no longer than one.
"""

from __future__ import annotations

from copy import copy
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from msgspec import structs

from engine.core import groups
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import abilities as a
from engine.model import ids
from engine.model.players import HORDE
from engine.oracle.phrases.basics.conditions import IS_IT_TRUE
from engine.queries import layers, select
from engine.resolution import interruptions
from engine.state.objects import UNSEEN
from engine.state.stack import Frame, StackItem

ONE_BY_ONE = 600  # A10: of resolutions that cannot run as one, any more are left to the table

_MOVING = (a.Create, a.Destroy, a.Sacrifice, a.Move, a.Discard, a.Draw, a.Mill, a.Life, a.Damage, a.Tap, a.Designate)
_SIZING = (a.Modify, a.Counters, a.Damage)
_CAN_RUN_OUT = (a.Sacrifice, a.Move, a.Destroy, a.Discard)  # A later resolution may find nothing left to act on.
_PLAIN = (  # Any other node makes an ability resolve one by one.
    *_MOVING, *_SIZING, a.If, a.SetUpEffect, a.Instruct, a.ByHandStep, a.Regenerate, a.WrittenAbility, a.On, a.Token,
    a.Change, a.Ref, a.All, a.Both, a.Filter, a.Limit, a.Count, a.Stat, a.Value, a.Devotion, a.Math, a.Compare, a.Is,
    a.Fact, a.Not, a.Joined,
)  # fmt: skip
_EVENTS: dict[type, tuple[a.TriggerEvent, ...]] = {
    a.Create: ("entered",),
    a.Mill: ("milled", "buried"),
    a.Discard: ("discarded", "buried"),
    a.Counters: ("got counters",),
    a.Sacrifice: ("sacrificed",),
}
_WHOS = frozenset(get_args(a.Who))


class Uses(NamedTuple):
    """Which details of its event, or of its own earlier effects, an ability reads."""

    that: bool
    only_controller: bool  # all that it reads of `that` is who controls it
    other: bool
    player: bool
    amount: bool
    this_way: bool
    did: bool
    mills: bool  # it could mill the Horde, as life loss and damage do
    weighs: bool  # it counts something, asks about something or offers a choice


@lru_cache(maxsize=4096)
def players_named(tree: a.Node | tuple[a.Node, ...]) -> frozenset[str]:
    """Every way in which the rules text names a player, such as "that player"."""
    nodes = [node for node in a.walk(tree) if not isinstance(node, a.WrittenAbility)]
    fields = [field for node in nodes for field in structs.astuple(node)]
    fields += [getattr(node.ability, "who", None) for node in nodes if isinstance(node, a.SetUpEffect)]
    if any(getattr(node, "others", False) or getattr(node, "at_that_player", False) for node in nodes):
        fields.append("that player")
    return frozenset(field for field in fields if isinstance(field, str) and field in _WHOS)


@lru_cache(maxsize=4096)
def uses(tree: a.Node | tuple[a.Node, ...]) -> Uses:
    """What a trigger, or a run of effects, reads."""
    if isinstance(tree, a.Triggered):
        tree = (*tree.effects, tree.condition) if tree.condition else tree.effects
    nodes, who = list(a.walk(tree)), players_named(tree)
    values = {node.name for node in nodes if isinstance(node, a.Value)}
    itself = a.THAT in nodes or a.Ref("attached") in nodes or "blockers" in values
    itself = itself or bool(who & {"defending player", "what it attacks", "its owner"})
    return Uses(
        that=itself or "its controller" in who,
        only_controller="its controller" in who and not itself,
        other=a.OTHER in nodes or "other's controller" in who,
        player="that player" in who or a.Fact("their turn") in nodes,
        amount="that many" in values or "spells cast before" in values,
        this_way="this way" in values or any(isinstance(n, a.Instruct) and "that many" in n.text for n in nodes),
        did=a.Fact("did") in nodes,
        weighs=any(isinstance(node, a.Count | a.Asked | a.Stat | a.If | a.May) for node in nodes),
        mills=any(isinstance(node, a.Mill | a.Life | a.Damage) for node in nodes),
    )


@lru_cache(maxsize=4096)
def _foldable(effects: tuple[a.Effect, ...], random: bool, fixed_aim: bool) -> bool:
    """Whether no resolution chooses, rolls, or reads what an earlier one changed."""
    nodes, who = list(a.walk_own(effects)), players_named(effects)
    if (random and "target player" in who) or (not fixed_aim and who.intersection(a.CHOSEN_PLAYERS)):
        return False
    sacrificed = [node.what for node in nodes if isinstance(node, a.Sacrifice)]
    if any(_chooses(node, random) for node in nodes if node not in sacrificed):
        return False
    reads = {_reads(node) for node in nodes}
    changes = [node for node in nodes if not _only_hurts_others(node)]
    return not (
        "life" in reads
        or _feeds_itself(nodes)
        or any(map(_is_about_one_source, nodes))
        or {a.Discard, a.Draw} <= set(map(type, nodes))
        or ("zones" in reads and any(isinstance(node, _MOVING) for node in changes))
        or ("sizes" in reads and any(isinstance(node, _SIZING) for node in changes))
        or (sacrificed and "sizes" in reads)
        or (a.Fact("did") in nodes and any(isinstance(node, _CAN_RUN_OUT) for node in nodes))
    )


def _feeds_itself(nodes: list[a.Node]) -> bool:
    """Whether one effect acts on all of a kind, while another brings or takes permanents that could be of that kind."""
    on_all = [
        node
        for node in nodes
        if isinstance(node, _MOVING + _SIZING) and any(isinstance(part, a.All) for part in a.walk_own(node))
    ]
    moves = [node for node in nodes if isinstance(node, a.Create | a.Move | a.Destroy | a.Sacrifice)]
    return any(first is not second for first in on_all for second in moves)


def _is_about_one_source(node: a.Node) -> bool:
    """Whether it needs to know which of several like sources is resolving: what it exiled, is attached to or fights."""
    linked = isinstance(node, a.Move) and (node.linked or node.until_source_leaves or bool(node.attached_to))
    linked = linked or (isinstance(node, a.Filter) and node.in_combat_with is not None)
    return linked or node in (a.Ref("exiled"), a.Ref("devoured"), a.Ref("attached"), a.Ref("paired"))


def _chooses(node: a.Node, random: bool) -> bool:
    """Whether the node makes a choice or a roll, and so could go differently each time."""
    if isinstance(node, a.Damage) and node.each:
        return True
    if node == a.SetPlayerStatus("experience"):
        return False
    if isinstance(node, a.May):
        return random or node.who != "you" or not node.effects or not node.helpful or node.once_a_turn
    return not isinstance(node, _PLAIN) or node in (a.Fact("coin"), a.Value("this way"), a.Value("flips won"))


def _reads(node: a.Node) -> Literal["life", "zones", "sizes"] | None:
    """Which part of the game the node reads, if it is one that an earlier resolution could have changed."""
    if isinstance(node, a.Value) and node.name not in ("x", "that many", "players", "blockers"):
        return "life" if node.name.startswith(("life", "poison")) else "zones"
    if isinstance(node, a.Filter) and any(word.endswith("counter") for word in node.has | node.lacks):
        return "sizes"
    if isinstance(node, a.Count | a.Devotion):
        return "zones"
    return "sizes" if isinstance(node, a.Stat | a.Limit | a.Is) else None


def _only_hurts_others(node: a.Node) -> bool:
    """Whether the node only takes life from the other side."""
    hurts = (isinstance(node, a.Life) and node.how == "lose") or (isinstance(node, a.Damage) and node.to is None)
    return hurts and getattr(node, "who", "") in ("opponents", "defending player", "target opponent", "an opponent")


def like_orders(frame: Frame, following: StackItem) -> int:
    """How many resolutions of the next trigger can join this one, since both only give each hero the same order."""
    other = following.trigger
    if not other or following.countered or not frame.you == other.you == HORDE:
        return 0
    alike = (frame.source.card, frame.effects) == (other.source.card, other.effects)
    return other.times if alike and _only_orders_each_hero(frame.effects) else 0


@lru_cache(maxsize=4096)
def _only_orders_each_hero(effects: tuple[a.Effect, ...]) -> bool:
    """Whether the effects make each opponent sacrifice or discard, in words that rest on no source or event."""
    plain = all(isinstance(node, a.Sacrifice | a.Discard | a.Some | a.Filter) for node in a.walk(effects))
    return plain and players_named(effects) == {"opponents"}


def put_off(ctx: Context, frame: Frame) -> list[Frame]:
    """Cuts a trigger down to the resolutions that run now. The rest, next one first, wait for what those set off."""
    if frame.times == 1:
        return []
    with ctx.credited_to(select.name(ctx, frame.source)):
        later = unfold(ctx, frame, on_stack=True)
    due = interruptions.until_a_death(ctx, frame)
    if due < frame.times and frame.source.count > 1 and (others := _split_off_first(frame)):
        later.insert(0, others)
    if (left := frame.times - due) > 0:
        later.insert(0, structs.replace(frame, times=left))
        frame.times -= left
    return later


def unfold(ctx: Context, frame: Frame, *, on_stack: bool = False) -> list[Frame]:
    """Cuts `frame` down to the resolutions that may run as one, and returns frames for the rest, next one first."""
    later: list[Frame] = []
    while frame.times > 1 and not (frame.folded or opens_with_a_count(frame) or taps_all_at_once(ctx, frame)):
        if not (rest := _fold_or_split(ctx, frame, on_stack)):
            break
        later.insert(0, rest)
    return later


def _fold_or_split(ctx: Context, frame: Frame, on_stack: bool) -> Frame | None:
    """Marks `frame` as folded if it can be. Otherwise cuts its first part from it, and returns the rest."""
    rules = ctx.game.rules
    heroes = frame.you != HORDE
    alike = _foldable(frame.effects, not heroes and rules.choices == "random", heroes or frame.aim > 0)
    alike = alike and not (_watched_singly(ctx, frame) or _measures_unseen(frame) or _brings_a_watcher(ctx, frame))
    if alike and not (on_stack and interruptions.after_each(ctx, frame)):
        frame.folded = True
        return None
    if frame.times > ONE_BY_ONE:
        left = frame.times - ONE_BY_ONE
        ctx.emit(LeftByHand(f"The bot plays {ONE_BY_ONE} of its resolutions, and not the other {left:,}: {frame.text}"))
        frame.times = ONE_BY_ONE
    return _split_off_first(frame)


def _measures_unseen(frame: Frame) -> bool:
    """Whether each resolution reads a number off a different undeclared card, which the table must give."""
    several = not frame.about_all and any(obj.card == UNSEEN and obj.count > 1 for obj in frame.that)
    return several and any(isinstance(node, a.Stat) and node.of == a.THAT for node in a.walk_own(frame.effects))


def _brings_a_watcher(ctx: Context, frame: Frame) -> bool:
    """Whether each resolution brings a permanent that minds what enters. It must not see those that came before it."""
    known = {a.SELF: (frame.source,), a.THAT: frame.that}
    brought = interruptions.brought_by(frame.effects)
    cards = (obj.card for what in brought if isinstance(what, a.Ref) for obj in known.get(what, ()))
    trees = [ctx.game.cards[card].abilities for card in cards if card != UNSEEN]
    return any(map(minds_entering, trees + [what.abilities for what in brought if isinstance(what, a.Token)]))


@lru_cache(maxsize=4096)
def minds_entering(abilities: tuple[a.Ability, ...]) -> bool:
    """Whether any of the abilities triggers on a permanent's entering, or changes how it enters."""
    return any(
        on.event == "entered" if isinstance(on, a.On) else on.kind == "enters with"
        for on in a.walk(abilities)
        if isinstance(on, a.On | a.RuleEffect)
    )


def opens_with_a_count(frame: Frame) -> bool:
    """Whether a hero can make the next choice for all of these resolutions at once, by saying how often."""
    if frame.you == HORDE or frame.source.count > 1 or not frame.effects:
        return False
    reads = uses(frame.effects)
    if reads.that and not reads.only_controller:
        return False
    match frame.effects[0]:
        case a.ChoosePlayer("its controller") | a.ChoosePlayer(freely=True):
            return True
        case a.May(who=who, once_a_turn=False):
            return who == "you" or (who == "that player" and len(frame.players) == 1 and HORDE not in frame.players)
        case a.Modal(modes, least=1, most=1, at_random=False, once=""):
            return len(modes) <= frame.times
        case a.If() as branch:
            return bool(claim_of(branch))
    return False


def taps_all_at_once(ctx: Context, frame: Frame) -> bool:
    """Whether each of a hero's like triggers only taps or untaps a target, so that one menu can take all the targets.

    Taking the same permanent twice is then like taking one fewer, unless a card would notice or it is stunned.
    """
    match frame.effects:
        case (a.Tap(a.Target(count=1, apart=False), "tap" | "untap"),) if frame.you != HORDE:
            if ctx.game.asking.named_targets:  # Each is for one trigger, and the others still need theirs.
                return False
            reads = uses(frame.effects)
            noticed = not ctx.watched.events.isdisjoint(("targeted", "tapped", "untapped"))
            stunned = any(groups.counters_on(each, "stun") for each in ctx.game.zones.battlefield)
            return frame.source.count == 1 and not (reads.that or reads.other or reads.player or noticed or stunned)
    return False


def claim_of(branch: a.If) -> str:
    """The card's own words for a condition that the bot has not read, and leaves to the hero. Otherwise nothing."""
    question = branch.condition.question if isinstance(branch.condition, a.Asked) else ""
    return question.removeprefix(IS_IT_TRUE).removesuffix("?") if question.startswith(IS_IT_TRUE) else ""


def _watched_singly(ctx: Context, frame: Frame) -> bool:
    """Whether a permanent would see one large event differently from many small ones.

    "One or more" does, and so does a trigger that waits for a certain number of counters.
    """
    events = _events_of(frame.effects) & ctx.watched.events
    return any(
        on.grouped or event == "sacrificed" or (event == "got counters" and ability.checked_once)
        for event in events
        for _, ability, on in layers.board(ctx).listeners(event)
    )


@lru_cache(maxsize=4096)
def _events_of(effects: tuple[a.Effect, ...]) -> frozenset[a.TriggerEvent]:
    """The events that the effects may cause among their controller's own cards."""
    own = (node for node in a.walk_own(effects) if getattr(node, "who", None) in (None, "you"))
    return frozenset(event for node in own for event in _EVENTS.get(type(node), ()))


def without_first(frame: Frame, count: int) -> list[Frame]:
    """What is left of a trigger when `count` of its resolutions are countered."""
    left = [copy(frame)] if frame.times > count else []
    while left and count:
        if left[0].times == 1:
            left, count = left[1:], count - 1
        elif rest := _split_off_first(left[0]):
            left.insert(1, rest)
    return left


def _split_off_first(frame: Frame) -> Frame | None:
    """Cuts `frame` down to its first source, or first subject, or first resolution, and returns the rest."""
    rest = copy(frame)
    source, that = frame.source, frame.that[0] if len(frame.that) == 1 and not frame.about_all else None
    if source.count > 1:
        frame.times = max(1, frame.times // source.count)
        frame.source, rest.source = groups.cut(source, 1)
        for piece in (frame, rest):
            if that and frame.pairing == "same":
                piece.that = (piece.source,)
            elif that and that.permanent and frame.pairing == "others" and piece.source.count == 1:
                itself = ids.one(groups.serial(piece.source))
                piece.that = (groups.some_of(that, ids.without(that.permanent.ids, itself)),)
    elif that and that.count > 1:
        frame.times = max(1, frame.times // that.count)
        if that.noun.startswith("each of "):  # Each resolution now has an order of its own.
            that = structs.replace(that, noun=that.noun.replace("each", "a different one", 1))
        first, others = groups.cut(that, 1)
        frame.that, rest.that = (first,), (others,)
    else:
        frame.times = 1
    rest.times -= frame.times
    return rest if rest.times > 0 else None
