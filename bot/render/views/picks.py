"""The options with which heroes pick their own creatures: to attack, to block, or as what an order took.

An option's value is "serial:count" for so many of the group that has this serial number.
"""

from collections.abc import Iterator

from discord import SelectOption

from bot.interaction.controls import MAX_OPTIONS, option
from bot.render.views.board_text import hero_card_details, hero_card_name
from bot.storage.table import Table
from engine.model.players import TEAM
from engine.view.shapes import HeroCard, OpenShare

MOST_COUNTS = 4  # A larger group is offered as 1, 2, 3 or all of it.
MOST_OTHERS = 8
NONE, OTHERS, ROLL, SIZE = "none", "others", "roll", "size"  # in place of a serial number


def counts(most: int) -> list[int]:
    return sorted({*range(1, min(most, MOST_COUNTS - 1) + 1), most} - {0})


def able_creatures(table: Table, first: int) -> list[HeroCard]:
    """The untapped creatures that are in no block, from the hero `first` onwards round the table."""
    able = (c for c in table.board.hero_cards if c.power is not None and not c.tapped and c.blocking < c.count)
    return sorted(able, key=lambda card: ((card.hero - first) % table.game.heroes, -(card.power or 0)))


def creature_options(table: Table, first: int, most: int | None = None) -> Iterator[SelectOption]:
    """`most` is how many of one group it makes sense to pick."""
    for card in able_creatures(table, first):
        free = card.count - card.blocking
        details = " · ".join(filter(None, [table.party.name(card.hero), hero_card_details(card)]))
        for count in reversed(counts(min(free, most or free))):
            yield option(hero_card_name(card, count), f"{card.serial}:{count}", details)


def size_options(table: Table, first: int, most: int) -> Iterator[SelectOption]:
    """The sizes that the heroes last blocked with. Their values are "size:place:count"."""
    sizes = sorted(enumerate(table.board.last_sizes), key=lambda entry: (entry[1].hero - first) % table.game.heroes)
    for place, size in sizes:
        for count in counts(min(most, MOST_COUNTS - 1)):
            label = size.card.name if count == 1 else f"{count}× {size.card.name}"
            yield option(label, f"{SIZE}:{place}:{count}", f"{table.party.name(size.hero)} · as last time")


def share_options(table: Table, share: OpenShare) -> list[SelectOption]:
    """What one hero can answer to a "which" question."""
    kind = "creature" if getattr(getattr(share.order.task, "cards", None), "creatures", False) else "card"
    rest = [
        option(f"Another {kind}" if count == 1 else f"{count} other {kind}s", f"{OTHERS}:{count}", "Not declared")
        for count in (counts(share.ordered) if share.ordered else range(1, MOST_OTHERS + 1))
    ]
    rest.append(option("None", f"{NONE}:0"))
    if share.rolled:
        rolls = [option("Roll among the declared ones", f"{ROLL}:0")]
        rolls += [option(f"Roll, with {n} undeclared too", f"{ROLL}:{n}") for n in range(1, MOST_OTHERS + 1)]
        rest = rolls + rest
    declared = [
        option(
            each.label if count == 1 else f"{count}× {each.label}",
            f"{each.ids[0][0]}:{count}",
            table.party.name(each.hero) if share.hero == TEAM else "",
        )
        for each in share.candidates
        for count in counts(min(each.count, share.ordered or each.count))
    ][: MAX_OPTIONS - len(rest)]
    return rest + declared if share.rolled else declared + rest
