"""Turns what the table says into the answer to the open question."""

from __future__ import annotations

from msgspec.structs import replace

from engine import actions
from engine.commands import matching
from engine.commands.limits import within
from engine.core import groups
from engine.core.context import Context
from engine.errors import Illegal, Invalid
from engine.model import ids
from engine.model.picks import Chosen, Named, Pick, Picks
from engine.model.players import HORDE, TEAM
from engine.queries import select
from engine.state.game_state import GameState
from engine.state.objects import GameObject
from engine.state.questions import Given, Question, Share, WhichAnswer

Answering = actions.Next | actions.SayWhich


def as_answer(game: GameState, action: actions.Action) -> Answering | None:
    """The action as an answer, if it is one. To say that a card in question has left play is to pick it."""
    question = game.asking.question
    if not question:
        return None
    if isinstance(action, Answering):
        return action
    if isinstance(action, actions.LeftPlay):
        for share in question.shares:
            if share.order.removes and ids.holds(share.candidates, action.serial):
                owner = next(p.controller for p in game.zones.battlefield if ids.holds(p.ids, action.serial))
                return actions.SayWhich((actions.Taken(owner, (Chosen(ids.one(action.serial)),)),), hero=action.hero)
    return None


def record(ctx: Context, action: Answering) -> bool:
    """Notes the answer, and returns whether the question is now settled."""
    asking = ctx.game.asking
    question = asking.question
    assert question
    answer: int | WhichAnswer
    if isinstance(action, actions.SayWhich):
        for place in range(len(action.taken)):
            given = _given(ctx, question, action, place)
            asking.given = (*(each for each in asking.given if each.hero != given.hero), given)
        if not action.last and awaited(ctx.game):
            return False
        answer = WhichAnswer(asking.given)
    elif question.kind == "which":
        answer = WhichAnswer(asking.given, None if action.answer is None else _number(question, action.answer))
    else:
        answer = question.default if action.answer is None else _number(question, action.answer)
    asking.answers, asking.given = (*asking.answers, answer), ()
    return True


def awaited(game: GameState) -> list[Share]:
    """The shares of the open question that the bot still waits for."""
    answered = {given.hero for given in game.asking.given}
    shares = game.asking.question.shares if game.asking.question else ()
    return [
        share for share in shares if share.needed and not (share.hero in answered or (answered and share.hero == TEAM))
    ]


def _number(question: Question, answer: int) -> int:
    if question.kind == "yes/no" and answer not in (0, 1):
        raise Invalid("Answer 1 for yes or 0 for no.")
    if question.options and not 1 <= answer <= len(question.options):
        raise Invalid(f"Answer with a number from 1 to {len(question.options)}.")
    return within(answer, "The answer", least=0)


def _given(ctx: Context, question: Question, action: actions.SayWhich, place: int) -> Given:
    taken = action.taken[place]
    if question.kind != "which":
        raise Illegal("This question is not about which cards. Answer it with a number.")
    share = next((share for share in question.shares if share.hero in (TEAM, taken.hero)), None)
    if share is None:
        if taken.picks or taken.others:
            raise Illegal(f"This order takes nothing from the hero in seat {taken.hero}.")
        return Given(taken.hero)
    others = within(taken.others, "The number of other cards", least=0)
    if taken.roll:
        if not share.rolled:
            raise Illegal("There is nothing for the bot to roll for.")
        return Given(share.hero, others=others, roll=True)

    def again(picks: Picks) -> actions.Action:
        return replace(action, taken=(*action.taken[:place], replace(taken, picks=picks), *action.taken[place + 1 :]))

    board = [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller != HORDE]
    theirs = [obj for obj in board if share.hero in (TEAM, obj.controller)]
    undeclared = [pick for pick in taken.picks if _is_undeclared(ctx, pick, board)]
    declared = tuple(pick for pick in taken.picks if pick not in undeclared)
    pool = [
        groups.some_of(obj, some) for obj in theirs if (some := ids.common(groups.serials([obj]), share.candidates))
    ]
    picked = matching.find(
        ctx, declared, pool, taken.hero, again, f"that this order can take from the hero in seat {taken.hero}"
    )
    for pick in undeclared:
        assert isinstance(pick, Named)
        ctx.remark(f'"{pick.name}" is not declared, so it counts as another card.')
        others += pick.count or 1
    if share.ordered and select.total(picked) + others > share.ordered:
        raise Illegal(f"This order takes only {share.ordered} from the hero in seat {taken.hero}.")
    if (named := select.total(picked) + others) and named < share.ordered and select.total(pool) > select.total(picked):
        ctx.remark(f"The hero in seat {taken.hero} named {named} of the {share.ordered} ordered. No more are counted.")
    return Given(picked[0].controller if picked and share.hero == TEAM else taken.hero, groups.serials(picked), others)


def _is_undeclared(ctx: Context, pick: Pick, board: list[GameObject]) -> bool:
    return isinstance(pick, Named) and not matching.fitting(ctx, pick, board)
