"""What is settled as a hero announces a spell or an ability: its X, the spells that it could target, and its life."""

from __future__ import annotations

from engine import actions
from engine.commands import named_targets
from engine.commands.limits import within
from engine.core.context import Context
from engine.errors import Illegal
from engine.model import abilities as a
from engine.queries import amounts
from engine.resolution import casting
from engine.resolution.effects import modes
from engine.state.objects import Targeted
from engine.state.questions import Question
from engine.state.stack import Frame


def value_of_x(
    ctx: Context, action: actions.Cast | actions.Activate, tree: tuple[a.Node, ...], named: tuple[Targeted, ...]
) -> int:
    """The X that the hero gave, or that their targets settle. Otherwise they are asked, if the abilities need one."""
    if action.x is not None:
        return within(action.x, "X", least=0)
    if not a.needs_x(tree):
        return 0
    least, settled = named_targets.least_x(ctx, named, tree)
    return least if settled else ctx.ask(Question(f"What is X for {ctx.acting.name}?", max(least, 1)))


def answer_with_x(ctx: Context, action: actions.Cast, effects: tuple[a.Effect, ...]) -> None:
    """An X that the hero gave answers the question for a spell's "where X is", if it has no other X."""
    match [node.amount for node in a.walk(effects) if isinstance(node, a.SetX)]:
        case [a.Asked(question)] if action.x is not None and "{X}" not in action.card.cost:
            ctx.answer_ahead(question, action.x)


def settle_waiting_spells(ctx: Context, tree: tuple[a.Node, ...]) -> None:
    """The Horde's waiting spells get their X and their half now, if these abilities could take one as a target."""
    wanted = named_targets.wanted_by(tree)
    if not any(what.zone == "stack" for what in wanted) and not any(
        isinstance(node, a.CopyTargetSpell) for node in a.walk(tree)
    ):
        return
    items = list(ctx.game.stack.items)
    for place, item in enumerate(items):
        if not (item.needs_no_stop or item.countered or item.stage == "resolving"):
            with ctx.credited_to(ctx.game.cards[item.card].name):
                items[place] = modes.with_halves(ctx, casting.with_x(ctx, item))
    ctx.game.stack.items = tuple(items)


def check_life(ctx: Context, frame: Frame, cost: tuple[a.Effect, ...]) -> None:
    """Refuses a cost of more life than the heroes have (119.4)."""
    with ctx.peeking():
        owed = sum(amounts.value(ctx, frame, each.amount) for each in cost if isinstance(each, a.Life))
    if owed > max(ctx.game.team.life, 0):
        raise Illegal("The heroes have too little life to pay for that.")
