"""The taps of a round: the main button, answers, damage and life, reports, rolls, and undo."""

from discord import ButtonStyle, SelectOption

from bot.errors import Refused
from bot.handlers.components.forms import Blank, asks, asks_among, number, turned_page
from bot.interaction.boundary import reply, rewrite, server_of
from bot.interaction.controls import (
    MAX_OPTIONS,
    Press,
    address,
    button,
    choice_field,
    menu,
    menu_field,
    option,
    text_field,
    view,
)
from bot.render.views.buttons import answer_options, promise
from bot.render.views.headlines import question_text
from bot.session import Choices, Visit, speaker, tap
from bot.text import escape, number_of, one_line
from engine.actions import ChangeLife, DamageHorde, Next, Report, Roll


@tap("next", "stop")
async def _next(at: Visit, press: Press) -> None:
    promised, how = press.args
    if promised != promise(at.table):
        raise at.table.moved_on()
    await at.next(Next(step=how == "step"), anyway=how == "anyway")


@tap("answer", "stop")
async def _answer(at: Visit, press: Press) -> None:
    if not await turned_page(at, press, "answer", answer_options(at.table)):
        await at.next(Next(int(press.args[0] if press.args else press.picked)))


@asks("answer", "stop")
def _ask_answer(at: Visit, press: Press) -> Blank:
    return ("Your answer", [text_field("answer", "Number", hint=question_text(at.table), limit=12)])


@tap("do-answer", "stop")
async def _do_answer(at: Visit, press: Press) -> None:
    await at.next(Next(number(press.values["answer"])))


@tap("choice", "stop")
async def _choice(at: Visit, press: Press) -> None:
    """A pick from a menu of doubt."""
    offer = press.args[0]
    actions = (await server_of(at.interaction).offered(offer, Choices))[int(press.values.get("", 0))]
    await at.act(*actions, hero=actions[-1].hero, once=f"offer {offer}")


@asks("damage", "turn")
def _ask_damage(at: Visit, press: Press) -> Blank:
    game = at.table.game
    may_attack = game.phase == "heroes" and (game.turn.number or game.rules.early_attacks)
    sources = {"attack": "An attack", "spell": "A spell or ability", "drain": "A drain: we gain as much"}
    return "Damage to the Horde", [
        text_field("amount", "How much?", limit=12),
        choice_field("source", "From", sources, "attack" if may_attack else "spell"),
    ]


@tap("do-damage", "turn")
async def _damage(at: Visit, press: Press) -> None:
    await at.act(DamageHorde(number(press.values["amount"]), press.choice("source", ("attack", "spell", "drain"))))


@asks("life", "turn")
def _ask_life(at: Visit, press: Press) -> Blank:
    whose = {"heroes": "The heroes' life", "horde": "The Horde's life", "poison": "Poison"}
    return f"Life: {at.table.game.team.life:,}", [
        text_field("change", "Change", hint="-3, +5 or =40", limit=12),
        choice_field("who", "Of", whose, "heroes"),
    ]


@tap("do-life", "turn")
async def _life(at: Visit, press: Press) -> None:
    await at.act(ChangeLife(press.values["change"], press.choice("who", ("heroes", "horde", "poison"))))


@tap("report", "turn")
@tap("do-report", "turn")
async def _report(at: Visit, press: Press) -> None:
    watch = at.table.watches.get(press.args[0] if press.args else press.values["event"])
    if watch is None:
        raise at.table.moved_on()
    await at.act(Report(watch.key, number(press.values.get("count", ""), 1)))


def _watched(at: Visit) -> list[SelectOption]:
    return [option(watch.label, key, ", ".join(watch.sources)) for key, watch in at.table.watches.items()]


@asks_among("report", "turn", _watched)
def _ask_report(options: list[SelectOption]) -> Blank:
    return "Report", [menu_field("event", "What happened?", options), text_field("count", "How many?", default="1")]


@asks("roll", "turn")
def _ask_roll(at: Visit, press: Press) -> Blank:
    rolls = [todo for todo in (*at.table.game.orders, *at.table.entry.orders) if todo.picks]
    mine = min(rolls, key=lambda todo: todo.hero != at.seat, default=None)
    return "Roll at random", [
        text_field("among", "Number your cards. How many are there?", limit=12),
        text_field("picks", "How many to pick?", default=str(mine.picks * mine.times if mine else 1), limit=12),
    ]


@tap("do-roll", "turn")
async def _roll(at: Visit, press: Press) -> None:
    among = number(press.values["among"])
    await at.act(Roll(among, min(among, number(press.values["picks"]))))


@tap("undo", "moment")
async def _undo(at: Visit, press: Press) -> None:
    await at.undo(int(press.args[0]))


@tap("redo", "moment")
async def _redo(at: Visit, press: Press) -> None:
    await at.travel(int(press.args[0]), f"{speaker(at.interaction)} put back what was undone.")


@tap("history", "game", changes=False)
async def _history(at: Visit, press: Press) -> None:
    """Offers the last actions; a pick shows what undoing so far would take back."""
    stamp = at.table.stamp
    lines = [entry.headline for entry in await at.interaction.client.store.log(at.table, MAX_OPTIONS + 1)][:0:-1]
    if not lines:
        raise Refused("There is nothing to undo.")
    options = [option(line, steps, number_of(steps, "step")) for steps, line in enumerate(lines, 1)]
    picker = menu("Undo back to before…", address("history", stamp), options)
    if not press.lists:
        await reply(at.interaction, "How far back?", view=view(picker), private=True)
        return
    lost = lines[: int(press.picked)]
    confirm = button(f"Undo {number_of(len(lost), 'step')}", address("undo", stamp, len(lost)), ButtonStyle.danger)
    text = "\n".join(["This takes back:", *(f"• {one_line(escape(line), 70)}" for line in lost)])
    await rewrite(at.interaction, content=text, view=view(picker, [confirm]))
