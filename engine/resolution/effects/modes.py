"""Chooses and carries out the modes of a spell or ability."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from msgspec.structs import replace

from engine.core import dice, groups
from engine.core.context import Context
from engine.events import Rolled
from engine.model import abilities as a
from engine.model.cards import COLORS, Card
from engine.model.players import HORDE
from engine.queries import picking, select, targets
from engine.resolution import casting, folding, targeting
from engine.resolution.effects import choices
from engine.resolution.effects.registry import does
from engine.state.objects import UNSEEN, GameObject, Targeted
from engine.state.stack import Frame, StackItem


def _pick(ctx: Context, frame: Frame, effect: a.Modal) -> list[a.Mode]:
    """Chooses modes, at random for the Horde and from a menu for a hero."""
    modes = [mode for mode in effect.modes if not (effect.once and choices.has_note(ctx, frame, mode.note))]
    modes = _on_offer(ctx, frame, modes)
    if frame.you == HORDE or effect.at_random:
        best = ctx.game.rules.choices == "best"
        count = effect.most if best else effect.least + dice.below(ctx.game, effect.most - effect.least + 1)
        chosen = list(dice.shuffled(ctx.game, modes)[:count])
        if chosen:
            ctx.emit(Rolled("mode", tuple((mode.text, 1) for mode in chosen)))
        return chosen
    chosen = []
    fitting = [[mode for mode in modes if _takes(ctx, frame, mode, each)] for each in ctx.game.asking.named_targets]
    if effect.most == 1:
        most = max((sum(mode in some for some in fitting) for mode in modes), default=0)
        modes = [mode for mode in modes if sum(mode in some for some in fitting) == most]
    else:  # A target that only one mode can take settles that mode.
        chosen = [mode for mode in modes if [mode] in fitting][: effect.most]
        modes = [mode for mode in modes if mode not in chosen]
    while modes and len(chosen) < effect.most:
        done = ["No more"] if len(chosen) >= effect.least else []
        likely = len(modes) if done and _costs_life(modes[0]) else 0
        place = ctx.choose("Which mode?", [*(mode.text for mode in modes), *done], likely)
        if place == len(modes):
            break
        chosen.append(modes.pop(place))
    return chosen


def _costs_life(mode: a.Mode) -> bool:
    return any(isinstance(each, a.Life) and (each.who, each.how) == ("you", "lose") for each in mode.effects)


def _on_offer(ctx: Context, frame: Frame, modes: Sequence[a.Mode]) -> list[a.Mode]:
    """The modes that can have a target. A hero's first is the likely one, so one that changes nothing comes last."""
    able = [mode for mode in modes if not targeting.lacks_a_target(ctx, replace(frame, effects=mode.effects))]
    if frame.you == HORDE:
        return [mode for mode in able if not _only_untaps_in_vain(ctx, frame, mode)] or able
    if all(item.controller != HORDE for item in ctx.game.stack.items):
        able = [mode for mode in able if not _only_counters(mode)] or able
    if able and all(mode.text.lower() in COLORS.values() for mode in able):
        return _hordes_colors_first(ctx, able)
    return sorted(able or modes, key=lambda mode: _only_goads(mode) or _only_taps_in_vain(ctx, mode))


def _only_untaps_in_vain(ctx: Context, frame: Frame, mode: a.Mode) -> bool:
    """Whether a Horde that takes its best would untap a target, and has no other tapped permanent that fits."""
    match mode.effects:
        case (a.Tap(a.Target(kind), "untap"),) if ctx.game.rules.choices == "best":
            with ctx.peeking():
                fitting = select.fitting(ctx, frame, replace(kind, other=True), guessing=True)
            return not any(obj.controller == HORDE and "tapped" in obj.words for obj in fitting)
    return False


def _hordes_colors_first(ctx: Context, colors: Sequence[a.Mode]) -> list[a.Mode]:
    """A hero mostly chooses a colour to guard against it, or to harm it."""
    known = (*select.in_zone(ctx, "battlefield"), *select.in_zone(ctx, "stack"))
    hordes = [obj for obj in known if obj.controller == HORDE]
    return sorted(colors, key=lambda mode: -select.total(obj for obj in hordes if mode.text.lower() in obj.words))


def _only_counters(mode: a.Mode) -> bool:
    """Whether all that the mode does is to counter a spell or an ability."""
    steps = (node for node in a.walk_own(mode.effects) if isinstance(node, a.Effect))
    return {type(step) for step in steps} - {a.Choose, a.Unless} == {a.CounterSpell}


def _only_goads(mode: a.Mode) -> bool:
    """The Horde's creatures attack each turn anyway (A3)."""
    return mode.text.lower().startswith("goad ") and len(mode.effects) == 1


def _takes(ctx: Context, frame: Frame, mode: a.Mode, target: Targeted) -> bool:
    """Whether a card or a player that the hero named as a target could be this mode's."""
    wanted = [node for node in a.walk_own(mode.effects) if isinstance(node, a.Target)]
    if not isinstance(target, GameObject):
        who, kinds = folding.players_named(mode.effects), {each.players for each in wanted} - {""}
        return "target player" in who or "any" in kinds or (target == HORDE and bool("target opponent" in who or kinds))
    filters = (each.filter for each in wanted if each.filter.zone == target.zone)
    with ctx.peeking() as peek:
        return any(select.fits(ctx, copy(frame), what, target) for what in filters) or peek.unsure


def _only_taps_in_vain(ctx: Context, mode: a.Mode) -> bool:
    """Whether all that the mode does is to tap a target, while all of the Horde's permanents are tapped."""
    match mode.effects:
        case (a.Tap(a.Target(), "tap"),):
            return all(each.tapped for each in ctx.game.zones.battlefield if each.controller == HORDE)
    return False


def of_a_copy(ctx: Context, card: int, key: int) -> tuple[str, ...]:
    """The modes that a copy of a spell has. If the spell still waits under this `key`, it must choose them now."""
    game = ctx.game
    item = next((each for each in game.stack.items if each.key == key and each.stage != "resolving"), None)
    if not item:
        return dict(game.turn.modes).get(card, ())
    item = _with_modes(ctx, item, item.targets)
    game.stack.items = tuple(item if each.key == key else each for each in game.stack.items)
    return item.modes


def with_halves(ctx: Context, item: StackItem, named: tuple[Targeted, ...] = ()) -> StackItem:
    """A split card's spell with its halves chosen, since they give it its mana value, colours and types."""
    return _with_modes(ctx, item, named) if ctx.game.cards[item.card].layout == "split" else item


def _with_modes(ctx: Context, item: StackItem, named: tuple[Targeted, ...]) -> StackItem:
    """The spell with its modes chosen. The targets that a hero named may leave only one."""
    if item.modes or not (effect := _chosen_as_cast(ctx.game.cards[item.card])):
        return item
    asking = ctx.game.asking
    before, asking.named_targets = asking.named_targets, named
    chosen = _pick(ctx, Frame((), casting.spell_of(ctx, item), x=item.x), effect)
    asking.named_targets = before
    return replace(item, modes=tuple(mode.note for mode in chosen))


def _chosen_as_cast(card: Card) -> a.Modal | None:
    """A spell's list of modes, or its halves. Any other choice, such as of a colour, is made as it resolves."""
    spell = casting.spell_ability(card, overloaded=False)
    if not spell or not (card.back or "\n•" in card.text or "\n+" in card.text):
        return None
    return next((effect for effect in spell.effects if isinstance(effect, a.Modal)), None)


@does(a.Modal)
def modal(ctx: Context, frame: Frame, effect: a.Modal) -> list[Frame] | None:
    """Carries out the chosen modes, in printed order."""
    chosen = [mode for mode in effect.modes if mode.note in frame.source.words and not frame.source.permanent]
    if not chosen and frame.times > 1 and not frame.folded:
        return _by_count(ctx, frame, effect)
    chosen = chosen or _pick(ctx, frame, effect)
    if frame.source.card != UNSEEN and effect == _chosen_as_cast(ctx.game.cards[frame.source.card]):
        ctx.game.turn.modes += ((frame.source.card, tuple(mode.note for mode in chosen)),)
    for mode in chosen if effect.once else ():
        if effect.once == "turn":
            choices.note_for_the_turn(ctx, frame, mode.note)
        else:
            groups.designate(ctx.game, select.live(ctx, [frame.source]), mode.note)
    parts = [mode.effects for mode in effect.modes if mode in chosen]
    if sum("target player" in folding.players_named(part) for part in parts) > 1:  # Each has a target of its own.
        return [replace(frame, effects=part) for part in parts]
    frame.do_next(sum(parts, ()))
    return None


def _by_count(ctx: Context, frame: Frame, effect: a.Modal) -> list[Frame]:
    """Asks how many of a hero's like triggers take each mode. The last mode gets those that are left."""
    shares, left = [], frame.times
    offered = _on_offer(ctx, frame, effect.modes) or effect.modes
    named = ctx.game.asking.named_targets
    typed = {mode: sum(picking.size(each) for each in named if _takes(ctx, frame, mode, each)) for mode in offered}
    modes = sorted(offered, key=lambda mode: not typed[mode])
    is_settled = not frame.source.permanent and sum(map(bool, typed.values())) == 1  # A spell has all its targets.
    for mode in modes:
        if mode is modes[-1]:
            taken = left
        elif is_settled and typed[mode] and _aims_at_one_card(mode):
            taken = min(left, typed[mode])
        else:
            likely = _hordes_targets(ctx, frame, mode)
            taken = choices.how_often(ctx, f'is the mode "{mode.text.rstrip(".")}"', left, likely)
        shares.append((mode.effects, taken, frame.did))
        left -= taken
    return choices.shared_out(frame, shares)


def _hordes_targets(ctx: Context, frame: Frame, mode: a.Mode) -> int | None:
    """How many of the Horde's cards a mode could take away or counter, one each time. None for any other mode."""
    what = next((node for node in a.walk_own(mode.effects) if isinstance(node, a.Target)), None)
    if not what or not (_aims_at_one_card(mode) or _only_counters(mode)):
        return None
    with ctx.peeking():
        if not select.sides(ctx, copy(frame), what.filter)[0]:
            return None
        fitting = select.fitting(ctx, copy(frame), what.filter, guessing=True)
    return select.total(obj for obj in fitting if obj.controller == HORDE and targets.can_target(ctx, frame, obj))


def _aims_at_one_card(mode: a.Mode) -> bool:
    """Whether it takes one card away. The same card can't usefully be the target of such a mode twice."""
    match mode.effects:
        case (a.Move(a.Target(count=1)) | a.Destroy(a.Target(count=1)),):
            return True
    return False
