"""The controls of the "which did you lose?" stop: a menu for each hero, and one form for them all."""

from collections.abc import Sequence

from bot.errors import Refused
from bot.handlers.components.forms import FormContent, opens_form
from bot.interaction.controls import FORM_FIELDS, Press, menu_field
from bot.render.views import picks
from bot.render.views.buttons import share_title
from bot.session import Session, game_control
from engine.actions import SayWhich, Taken
from engine.model.orders import SimpleTask
from engine.model.picks import Chosen
from engine.model.players import TEAM
from engine.view.shapes import OpenShare


def _is_short(share: OpenShare, picked: list[tuple[str, int]]) -> bool:
    """Whether a hero picked fewer than they must, though they have more."""
    task = share.order.task
    if picked[0][0] in (picks.NONE, picks.ROLL) or not (isinstance(task, SimpleTask) and task.verb == "sacrifice"):
        return False
    if task.cards.noun.startswith("up to"):
        return False
    return sum(count for _, count in picked) < min(share.ordered, sum(each.count for each in share.candidates))


def _taken(session: Session, hero: str, values: Sequence[str]) -> Taken:
    """What the options picked in one hero's menu come to."""
    share = next((share for share in session.table.board.shares if share.hero == int(hero)), None)
    if share is None:
        raise session.table.moved_on()
    picked = [(what, int(count)) for what, _, count in (value.partition(":") for value in values)]
    if len(picked) > 1 and any(what in (picks.NONE, picks.ROLL) for what, _ in picked):
        raise Refused("None and a roll go with no other pick.")
    groups = {str(each.ids[0][0]): each.ids for each in share.candidates}
    if any(what.isdecimal() and what not in groups for what, _ in picked):
        raise session.table.moved_on()
    if _is_short(share, picked):
        raise Refused(f"This order takes {share.ordered:,}. Pick them all at once.")
    return Taken(
        session.table.party.check(session.seat) if share.hero == TEAM else share.hero,
        tuple(Chosen(groups[what], count) for what, count in picked if what in groups),
        sum(count for what, count in picked if what in (picks.OTHERS, picks.ROLL)),
        roll=picked[0][0] == picks.ROLL,
    )


@game_control("which", "stop")
async def _pick(session: Session, press: Press) -> None:
    await session.act(SayWhich((_taken(session, press.args[0], press.lists[""]),)))


@opens_form("which", "stop")
def _ask_for_all(session: Session, press: Press) -> FormContent:
    table = session.table
    shares = sorted(table.board.shares, key=lambda share: not share.awaited)[:FORM_FIELDS]
    if not shares:
        raise table.moved_on()
    fields = [
        menu_field(str(share.hero), share_title(table, share), picks.share_options(table, share), many=True)
        for share in sorted(shares, key=lambda share: share.hero)
    ]
    return "Which was it?", fields


@game_control("do-which", "stop")
async def _answer_for_all(session: Session, press: Press) -> None:
    """A hero whose menu is left empty lost undeclared cards, as ordered, unless the form had no room for everyone."""
    taken = tuple(_taken(session, hero, values) for hero, values in press.lists.items() if values)
    await session.act(SayWhich(taken, last=sum(share.awaited for share in session.table.board.shares) <= FORM_FIELDS))
