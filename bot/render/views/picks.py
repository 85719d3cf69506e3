"""The options with which heroes pick their own creatures: to attack, to block, or as what an order took.

An option's value is "serial:count" for so many of the group that has this serial number.
"""

from collections.abc import Callable, Iterator
from functools import partial

from discord import SelectOption

from bot.interaction.controls import MAX_OPTIONS, option
from bot.render.views.board_text import hero_card_details, hero_card_name
from bot.storage.table import Table
from engine.model import ids
from engine.model.evasion import evades
from engine.model.players import TEAM, Player
from engine.view.shapes import HeroCard, OpenShare, Tile

MOST_COUNTS = 4  # A larger group is offered as 1, 2, 3, as many as are wanted, or all of it.
MOST_OTHERS = 8
ALL, NONE, OTHERS, ROLL, SIZE = "all", "none", "others", "roll", "size"  # in place of a serial number


def counts(most: int, wanted: int = 0) -> list[int]:
    return sorted({*range(1, min(most, MOST_COUNTS - 1) + 1), min(wanted, most), most} - {0})


def able_creatures(table: Table, first: int) -> list[HeroCard]:
    """The untapped creatures that are in no block, from the hero `first` onwards round the table."""
    able = (c for c in table.board.hero_cards if c.power is not None and not c.tapped and c.blocking < c.count)
    return sorted(able, key=lambda card: ((card.hero - first) % table.game.heroes, -(card.power or 0)))


def _creature_options(
    table: Table, cards: list[HeroCard], doubt: Callable[[HeroCard], str], wanted: int = 0
) -> Iterator[SelectOption]:
    """Those with a `doubt` come last, and show it. They stay on offer, since the bot cannot see every card."""
    for card in sorted(cards, key=lambda card: bool(doubt(card))):
        details = " · ".join(filter(None, [table.party.name(card.hero), doubt(card), hero_card_details(card)]))
        for count in reversed(counts(card.count - card.blocking, wanted)):
            yield option(hero_card_name(card, count), f"{card.serial}:{count}", details)


def _ready(table: Table, card: HeroCard) -> int:
    """How many of the group can attack, as far as the bot knows."""
    if _cannot_attack(card.keywords):
        return 0
    first_new = table.game.turn.first_summoned
    return (
        ids.size(ids.common(card.ids, ((0, first_new),))) if first_new and "haste" not in card.keywords else card.count
    )


def _why_not_attack(table: Table, card: HeroCard) -> str:
    if _cannot_attack(card.keywords):
        return "unable to attack"
    sick = card.count - _ready(table, card)
    return "summoning sick" if sick == card.count else f"{sick:,} of {card.count:,} summoning sick" if sick else ""


def _deals_damage(card: HeroCard) -> bool:
    size = card.toughness if "damage by toughness" in card.keywords else card.power
    return card.partly_known or (size or 0) > 0


def all_attackers(table: Table, hero: Player) -> dict[int, int]:
    """The creatures of a hero's, or of the TEAM's, that can attack and deal damage: how many for each serial number."""
    theirs = (card for card in able_creatures(table, 1) if hero in (TEAM, card.hero) and _deals_damage(card))
    return {card.serial: ready for card in theirs if (ready := _ready(table, card))}


def attacker_options(table: Table, first: int) -> Iterator[SelectOption]:
    """The whole team, each hero's whole side, and then each creature. The values of the first two are "all:hero"."""
    able = able_creatures(table, first)
    sides = {card.hero: all_attackers(table, card.hero) for card in able}
    wholes = [(f"All of {table.party.name(hero)}'s", hero, cards) for hero, cards in sides.items()]
    if sum(map(bool, sides.values())) > 1:
        wholes.insert(0, ("Everyone's", TEAM, all_attackers(table, TEAM)))
    for label, hero, cards in wholes:
        if len(cards) > 1:
            yield option(label, f"{ALL}:{hero}", f"The {sum(cards.values()):,} that can attack and deal damage")
    yield from _creature_options(table, able, partial(_why_not_attack, table))


def _why_not_block(attacker: Tile, card: HeroCard) -> str:
    words = card.card.words | {f"with {keyword}" for keyword in card.keywords}
    evaded = next((keyword for keyword in attacker.keywords if evades(keyword, words)), "")
    return evaded and f"can't block {evaded}"


def evades_all(table: Table, attacker: Tile) -> bool:
    """Whether none of the heroes' free creatures seems able to block it."""
    return all(_why_not_block(attacker, card) for card in able_creatures(table, 1))


def blocker_options(table: Table, first: int, attacker: Tile) -> Iterator[SelectOption]:
    doubt = partial(_why_not_block, attacker)
    return _creature_options(table, able_creatures(table, first), doubt, attacker.count - attacker.blocked)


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


def _cannot_attack(keywords: tuple[str, ...]) -> bool:
    return "can't attack" in keywords or ("defender" in keywords and "can attack despite defender" not in keywords)
