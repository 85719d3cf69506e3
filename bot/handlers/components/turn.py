"""The controls of an ordinary round: the main button, answers, damage and life, reports, rolls, and undo."""

from discord import ButtonStyle, SelectOption

from bot.errors import Refused
from bot.handlers import history
from bot.handlers.components.forms import (
    FormContent,
    hero_field,
    hero_of,
    number,
    opens_form,
    opens_form_with_menu,
    turned_page,
)
from bot.interaction.boundary import Interaction, reply, rewrite, server_of
from bot.interaction.controls import (
    MAX_OPTIONS,
    Press,
    address,
    button,
    choice_field,
    handles,
    menu,
    menu_field,
    option,
    text_field,
    view,
)
from bot.render.views.buttons import answer_options, main_label_hash
from bot.render.views.stops import open_orders
from bot.render.views.story.headlines import question_text
from bot.session import Session, game_control
from bot.text import escape, number_of, one_line
from engine.actions import DamageHorde, Next, Report, Roll
from engine.typed import read_life


@game_control("next", "stop")
async def _next(session: Session, press: Press) -> None:
    label_hash, how = press.args
    if label_hash != main_label_hash(session.table):
        raise session.table.moved_on()
    await session.next(Next(step=how == "step"), anyway=how == "anyway")


@game_control("answer", "stop")
async def _answer(session: Session, press: Press) -> None:
    if not await turned_page(session, press, "answer", answer_options(session.table)):
        await session.next(Next(int(press.args[0] if press.args else press.picked)))


@opens_form("answer", "stop")
def _ask_answer(session: Session, press: Press) -> FormContent:
    return ("Your answer", [text_field("answer", "Number", hint=question_text(session.table), limit=12)])


@game_control("do-answer", "stop")
async def _do_answer(session: Session, press: Press) -> None:
    await session.next(Next(number(press.values["answer"])))


@game_control("choice", "stop")
async def _choice(session: Session, press: Press) -> None:
    """Applies the option picked from a menu that asked what was meant, or that offered to go on by hand."""
    offer = press.args[0]
    actions = (await server_of(session.interaction).offered_choices(offer, session.table.game))[
        int(press.values.get("", 0))
    ]
    await session.act(*actions, hero=actions[-1].hero, once=f"offer {offer}")


@opens_form("damage", "turn")
def _ask_damage(session: Session, press: Press) -> FormContent:
    game = session.table.game
    may_attack = game.phase == "heroes" and (game.turn.number or game.rules.early_attacks)
    sources = {"attack": "An attack", "spell": "A spell or ability", "drain": "A drain: we gain as much"}
    return "Damage to the Horde", [
        text_field("amount", "How much?", limit=12),
        choice_field("source", "From", sources, "attack" if may_attack else "spell"),
        *hero_field(session),
    ]


@game_control("do-damage", "turn")
async def _damage(session: Session, press: Press) -> None:
    damage = DamageHorde(number(press.values["amount"]), press.choice("source", ("attack", "spell", "drain")))
    await session.act(damage, hero=hero_of(press))


@opens_form("life", "turn")
def _ask_life(session: Session, press: Press) -> FormContent:
    whose = {"heroes": "The heroes' life", "horde": "The Horde's life", "poison": "Poison"}
    return f"Life: {session.table.game.team.life:,}", [
        text_field("change", "Change", hint="-3, +5 or =40", limit=12),
        choice_field("who", "Of", whose, "heroes"),
        *hero_field(session),
    ]


@game_control("do-life", "turn")
async def _life(session: Session, press: Press) -> None:
    change = press.values["change"]
    await session.act(
        lambda _: read_life(change, press.choice("who", ("heroes", "horde", "poison"))), hero=hero_of(press)
    )


@game_control("report", "turn")
@game_control("do-report", "turn")
async def _report(session: Session, press: Press) -> None:
    watch = session.table.watches.get(press.args[0] if press.args else press.values["event"])
    if watch is None:
        raise session.table.moved_on()
    await session.act(Report(watch.key, number(press.values.get("count", ""), 1)), hero=hero_of(press))


def _watched(session: Session) -> list[SelectOption]:
    return [option(watch.label, key, ", ".join(watch.sources)) for key, watch in session.table.watches.items()]


@opens_form_with_menu("report", "turn", _watched)
def _ask_report(session: Session, options: list[SelectOption]) -> FormContent:
    return "Report", [
        menu_field("event", "What happened?", options),
        text_field("count", "How many?", default="1"),
        *hero_field(session),
    ]


@opens_form("roll", "turn")
def _ask_roll(session: Session, press: Press) -> FormContent:
    rolls = [order for order in open_orders(session.table, session.table.entry, whole=True) if order.picks]
    mine = min(rolls, key=lambda order: order.hero != session.seat, default=None)
    return "Roll at random", [
        text_field("among", "Number your cards. How many are there?", limit=12),
        text_field("picks", "How many to pick?", default=str(mine.picks * mine.times if mine else 1), limit=12),
    ]


@game_control("do-roll", "turn")
async def _roll(session: Session, press: Press) -> None:
    among = number(press.values["among"])
    await session.act(Roll(among, min(among, number(press.values["picks"]))))


@handles("undo")
async def _undo(interaction: Interaction, press: Press) -> None:
    await history.undo(interaction, int(press.args[1]), stamp=press.args[0])


@game_control("redo", "moment")
async def _redo(session: Session, press: Press) -> None:
    await history.redo(session, int(press.args[0]))


@game_control("history", "game", changes=False)
async def _history(session: Session, press: Press) -> None:
    """Offers the last actions; a pick shows what undoing so far would take back."""
    stamp = session.table.stamp
    lines = [entry.headline for entry in await session.interaction.client.store.log(session.table, MAX_OPTIONS + 1)][
        :0:-1
    ]
    if not lines:
        raise Refused("There is nothing to undo.")
    options = [option(line, steps, number_of(steps, "step")) for steps, line in enumerate(lines, 1)]
    picker = menu("Undo back to before…", address("history", stamp), options)
    if not press.lists:
        await reply(session.interaction, "How far back?", view=view(picker), private=True)
        return
    lost = lines[: int(press.picked)]
    confirm = button(f"Undo {number_of(len(lost), 'step')}", address("undo", stamp, len(lost)), ButtonStyle.danger)
    text = "\n".join(["This takes back:", *(f"• {one_line(escape(line), 70)}" for line in lost)])
    await rewrite(session.interaction, content=text, view=view(picker, [confirm]))
