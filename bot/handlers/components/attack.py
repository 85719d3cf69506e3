"""The Attack form, in which the whole team picks its attackers."""

from collections import Counter

from bot.errors import Refused
from bot.handlers import card_lookup
from bot.handlers.components.forms import FormContent, hero_field, hero_of, number, opens_form
from bot.interaction.controls import FORM_FIELDS, MAX_OPTIONS, Press, menu_field, text_field
from bot.render.views import picks
from bot.session import Session, game_control
from bot.storage.table import Table
from engine.actions import Action, Attack, Creatures, DamageHorde
from engine.model.picks import Chosen
from engine.model.players import Player
from engine.state.game_state import GameState
from engine.typed import read_attack

MENUS = 3


def picked_creatures(table: Table, value: str) -> Creatures:
    """What an option for some of a group of creatures, or one of `picks.size_options`, stands for."""
    what, *numbers = value.split(":")
    if what == picks.SIZE and int(numbers[0]) < len(table.board.last_sizes):
        size = table.board.last_sizes[int(numbers[0])]
        return Creatures(None, size.card, int(numbers[1]), size.hero, size.card.name)
    card = next((card for card in table.board.hero_cards if str(card.serial) == what), None)
    if card is None:
        raise table.moved_on()
    return Creatures(Chosen(card.ids), None, int(numbers[0]), card.hero, card.card.name)


def _attackers(table: Table, values: list[str]) -> tuple[Creatures, ...]:
    """A creature that is picked twice, such as by itself and with its whole side, attacks once."""
    picked = [value.partition(":")[::2] for value in values]
    sides = (picks.all_attackers(table, Player(int(hero))) for what, hero in picked if what == picks.ALL)
    whole = {str(serial): count for side in sides for serial, count in side.items()}
    rest = Counter[str]()
    for what, count in picked:
        if what != picks.ALL and what not in whole:
            rest[what] += int(count)
    sizes = {str(card.serial): card.count for card in table.board.hero_cards}
    counts = whole | {what: min(count, sizes.get(what, count)) for what, count in rest.items()}
    return tuple(picked_creatures(table, f"{what}:{count}") for what, count in counts.items())


@opens_form("attack", "turn")
def _ask_attack(session: Session, press: Press) -> FormContent:
    options = list(picks.attacker_options(session.table, session.seat))
    starts = range(0, min(len(options), MENUS * MAX_OPTIONS), MAX_OPTIONS)
    fields = [
        *(menu_field(f"picked{n}", "More attackers" if n else "Who attacks?", options[n:], many=True) for n in starts),
        text_field("typed", "Other attackers", hint="3 soldiers; Bob's 4/4 lifelink", required=False, limit=1000),
        text_field("amount", "Damage from any others", required=False, limit=12),
    ]
    return "Attack the Horde", [*fields, *hero_field(session)][:FORM_FIELDS]


@game_control("do-attack", "turn")
async def _attack(session: Session, press: Press) -> None:
    table, typed, amount = session.table, press.values["typed"], number(press.values["amount"], 0)
    values = [value for field, picked in press.lists.items() if field.startswith("picked") for value in picked]
    attackers = _attackers(table, values)
    if not (attackers or typed or amount):
        raise Refused("Pick the attackers, or give their damage.")

    finder = card_lookup.creature_finder(session)

    def read(game: GameState) -> Action:
        more = read_attack(typed, amount, table.party.names, finder).attackers if typed else ()
        return Attack(attackers + more, amount) if attackers or more else DamageHorde(amount)

    await session.act(read, hero=hero_of(press))
