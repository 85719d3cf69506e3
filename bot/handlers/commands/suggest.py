"""Autocomplete. Suggestions come from this channel's game and this server alone, and never from a library's order."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from bot.handlers.card_lookup import hero_finders
from bot.handlers.choosing import MENU
from bot.handlers.house_rules import DIFFICULTY
from bot.handlers.showing import TOPICS
from bot.interaction.boundary import (
    MAX_CHOICES,
    Interaction,
    Suggestions,
    autocompleter,
    guild_and_channel,
    hero_decks_of,
    server_of,
)
from bot.interaction.suggestions import Suggestion, without_remarks
from bot.render.views import picks
from bot.render.views.board_text import front_name, tile_name, waiting_name
from bot.session import table_here
from bot.storage import deck_store
from bot.storage.table import Table
from decks import rulesets
from decks.heroes.finder import Finder
from engine.model.language import fold
from engine.model.players import TEAM
from engine.view.shapes import HeroCard, Tile, Waiting

Choice = TypeVar("Choice", bound=str | Suggestion)

GROUPS = ("all creatures", "attackers", "all tokens", "all enchantments", "all artifacts", "all cards")
CHANGES = (
    *("-1/-1", "-2/-2", "+1/+1 counter", "-1/-1 counter", "tap", "untap"),
    *("can't attack", "out of combat", "no damage", "no abilities", "transform"),
)
SETTINGS = (DIFFICULTY, *rulesets.settings())
EVENTS = ("died", "entered", "sacrificed", "drawn", "cast", "discarded")


def _matching(typed: str, choices: Iterable[Choice]) -> list[Choice]:
    """The choices that have what was typed in their value or their remark."""
    return [each for each in choices if fold(typed) in fold(each if isinstance(each, str) else each.label)]


def _as_typed(typed: str, choices: Iterable[str]) -> Suggestions:
    """Puts what was typed before the choices. Enter takes the top choice, which must not replace free text."""
    return [typed.strip(), *choices]


def _tiles(table: Table, tiles: Iterable[Tile]) -> Iterator[Suggestion]:
    for tile in tiles:
        where = f" · {front_name(tile.front, table)}" if tile.front else ""
        yield Suggestion(tile.letter, tile_name(tile) + where)


def _board(table: Table) -> list[Suggestion]:
    """Lists each name on the board, the groups, and then the single tiles of names that several tiles share."""
    tiles = table.board.tiles
    names = [tile.card.name for tile in tiles]
    shared = (tile for tile in tiles if names.count(tile.card.name) > 1)
    return [*map(Suggestion, (*names, *GROUPS)), *_tiles(table, shared)]


def _stack(table: Table) -> list[Suggestion]:
    return [Suggestion(f"#{waiting.key}", waiting_name(waiting, table)) for waiting in table.board.waiting]


async def _catalogue(interaction: Interaction, typed: str) -> list[str]:
    return await asyncio.to_thread(Finder(interaction.client.catalogue).suggest, typed, MAX_CHOICES)


async def _decks(interaction: Interaction) -> list[Suggestion]:
    titles = await deck_store.titles(interaction.client.database, guild_and_channel(interaction)[0])
    return [Suggestion(name, "" if title == name else title) for name, title in titles.items()]


@autocompleter
async def decks(interaction: Interaction, typed: str) -> Suggestions:
    return _matching(typed, await _decks(interaction))


@autocompleter
async def hordes(interaction: Interaction, typed: str) -> Suggestions:
    """Suggests the decks, and the menu: first if nothing is typed, and otherwise after any deck that matches."""
    menu, found = Suggestion(MENU, "Compare them all"), _matching(typed, await _decks(interaction))
    return [*found, *_matching(typed, [menu])] if typed.strip() else [menu, *found]


@autocompleter
async def own_decks(interaction: Interaction, typed: str) -> Suggestions:
    return _matching(typed, await deck_store.own_names(interaction.client.database, guild_and_channel(interaction)[0]))


@autocompleter
async def hero_decks(interaction: Interaction, typed: str) -> Suggestions:
    """Suggests the user's saved decks, and last the typed name, for a new one."""
    return [*_matching(typed, await hero_decks_of(interaction).names()), typed.strip()]


@autocompleter
async def ruleset_names(interaction: Interaction, typed: str) -> Suggestions:
    return _matching(typed, rulesets.names())


@autocompleter
async def which(interaction: Interaction, typed: str) -> Suggestions:
    """Completes the last name, after any others and a count."""
    board = _board(await table_here(interaction))
    done = re.sub(r"(^|,) *(\d+ +)?([^,]*)$", lambda found: found[0].removesuffix(found[3]), typed, count=1)
    last = [Suggestion(f"{done}{value}", remark) for value, remark in _matching(typed[len(done) :], board)]
    return _matching(typed, board) or last or [typed]


@autocompleter
async def targets(interaction: Interaction, typed: str) -> Suggestions:
    table = await table_here(interaction)
    waiting = (Suggestion(each.card.name) for each in table.board.waiting)
    players = (Suggestion("horde"), Suggestion("me"))
    declared = (Suggestion(card.card.name) for card in table.board.hero_cards)
    return _matching(typed, [*waiting, *players, *_board(table), *declared]) or [typed]


@autocompleter
async def movable(interaction: Interaction, typed: str) -> Suggestions:
    """Suggests the cards of the chosen zone. For the library it lists the whole deck alphabetically."""
    table = await table_here(interaction)
    game, zone = table.game, interaction.namespace.zone
    zones = {
        "hand": game.zones.hand,
        "graveyard": game.zones.graveyard,
        "exile": game.zones.exile,
        "command": game.zones.command,
    }
    names: list[str | Suggestion]
    if zone == "library":
        names = ["top", *sorted(card.name for card in game.cards[: game.deck.size])]
    elif zone == "heroes":
        names = [card.card.name for card in table.board.hero_cards if card.stolen]
    elif zone in zones:
        names = ["all cards", *game.names(zones[zone][::-1])]
    else:
        names = [*_board(table), *(name for cards in zones.values() if not zone for name in game.names(cards))]
    return _matching(typed, names) or [typed]


@autocompleter
async def spells(interaction: Interaction, typed: str) -> Suggestions:
    return _matching(typed, _stack(await table_here(interaction)))


@autocompleter
async def blocks(interaction: Interaction, typed: str) -> Suggestions:
    """Completes the last attacker or, after "by" or "+", the last blocker's name."""
    table = await table_here(interaction)
    cut = max(typed.lower().rfind(mark) + len(mark) if mark in typed.lower() else 0 for mark in (";", " by ", " + "))
    done, last = typed[:cut], typed[cut:]
    if done and not done.endswith(";"):
        own = _matching(last, (card.card.name for card in picks.able_creatures(table, 1)))
        names = own + ([] if last.strip()[:1].isdigit() or not last.strip() else await _catalogue(interaction, last))
        return _as_typed(typed, [done + name for name in names])
    done += last[: len(last) - len(last.lstrip(" 0123456789"))]
    free = [tile.card.name for tile in table.board.tiles if tile.attacking and tile.blocked < tile.count]
    if not done and table.board.forecast.blocks:
        free.append("clear")
    found = _matching(typed[len(done) :], free)
    return [done + name for name in found] or [typed]


@autocompleter
async def changes(interaction: Interaction, typed: str) -> Suggestions:
    return _as_typed(typed, [change for change in CHANGES if typed.lower() in change])


@autocompleter
async def tokens(interaction: Interaction, typed: str) -> Suggestions:
    game = (await table_here(interaction)).game
    kinds = {"skip": ["attack", "turn"], "sacrifice": ["creature", "permanent", "enchantment", "artifact"]}
    names = kinds.get(interaction.namespace.action) or sorted(card.name for card in game.cards if card.token)
    return _matching(typed, names) or [typed]


@autocompleter
async def cards(interaction: Interaction, typed: str) -> Suggestions:
    """Completes the last name, after any others and a count: with the hero's own cards, and then the most played."""
    table, hero = await interaction.client.store.table(guild_and_channel(interaction)[1]), interaction.namespace.hero
    finders = await hero_finders(interaction, table, hero if isinstance(hero, int) else None) if table else {}
    finder = Finder(
        interaction.client.catalogue,
        [card for each in finders.values() for card in each.in_play if not card.token],
        [card for each in finders.values() for card in each.deck],
    )
    last = re.sub(r"^ *(\d{1,2}x? +)?", "", typed.rpartition(";")[2])
    if re.match(r"\d+ ?/", last):  # A size is no name.
        return [typed]
    names = await asyncio.to_thread(finder.suggest, last, MAX_CHOICES, await server_of(interaction).recent_cards())
    done = typed.removesuffix(last)
    if done and not last:  # Enter takes the top choice, which must not add a card.
        return _as_typed(typed, [done + name for name in names])
    if names and len(done + names[0]) > 100:  # Discord cannot offer it, and a later choice must not take its place.
        return [typed]
    return [done + name for name in names] or [typed]


@autocompleter
async def any_card(interaction: Interaction, typed: str) -> Suggestions:
    table = await interaction.client.store.table(guild_and_channel(interaction)[1])
    if table:
        await interaction.client.engine.foresee(table)
    board = table.board if table else None
    seen: list[Waiting | Tile | HeroCard] = [*board.waiting, *board.tiles, *board.hero_cards] if board else []
    return [*_matching(typed, (thing.card.name for thing in seen)), *await _catalogue(interaction, typed)]


@autocompleter
async def walkers(interaction: Interaction, typed: str) -> Suggestions:
    declared = [card for card in (await table_here(interaction)).board.hero_cards if card.loyalty is not None]
    known = _matching(typed, (Suggestion(card.card.name, f"{card.loyalty:,} loyalty") for card in declared))
    return [*known, *(await _catalogue(interaction, typed) if typed else ())]


@autocompleter
async def events(interaction: Interaction, typed: str) -> Suggestions:
    watches = (await table_here(interaction)).board.watches
    watched = [Suggestion(watch.key, f"{watch.label}: {', '.join(watch.sources)}") for watch in watches]
    return _matching(typed, watched or map(Suggestion, EVENTS))


@autocompleter
async def steps(interaction: Interaction, typed: str) -> Suggestions:
    """Suggests numbers of steps to undo. Discord takes only digits for a number, so the labels have no remark."""
    entries = await interaction.client.store.log(await table_here(interaction, forecasts=False))
    return [Suggestion(n) for n in range(1, len(entries)) if str(n).startswith(typed.strip())]


@autocompleter
async def actions(interaction: Interaction, typed: str) -> Suggestions:
    """Suggests the actions that can be undone, newest first, each by the number of steps that it takes."""
    entries = await interaction.client.store.log(await table_here(interaction, forecasts=False))
    return _matching(typed, (Suggestion(str(n), entry.headline) for n, entry in enumerate(entries[:0:-1], 1)))


@autocompleter
async def topics(interaction: Interaction, typed: str) -> Suggestions:
    return _matching(typed, (Suggestion(topic, title) for topic, title in TOPICS.items()))


@autocompleter
async def settings(interaction: Interaction, typed: str) -> Suggestions:
    return _matching(typed, (Suggestion(name, description) for name, description, _ in SETTINGS))


@autocompleter
async def values(interaction: Interaction, typed: str) -> Suggestions:
    setting = without_remarks(interaction.namespace.setting or "")
    choices = next((s.choices for s in SETTINGS if s.name == setting), ())
    if interaction.namespace.default:
        choices = (*choices, "reset")
    return _matching(typed, choices) or [typed]


def _after_last(typed: str, marks: str) -> tuple[str, str]:
    """What has been typed up to the last of these marks and any count after it, and the rest."""
    found = re.fullmatch(rf"(.*[{marks}] *)?(\d+ +)?(.*)", typed, re.DOTALL)
    assert found
    return (found[1] or "") + (found[2] or ""), found[3]


@autocompleter
async def attackers(interaction: Interaction, typed: str) -> Suggestions:
    """Completes the last name with the heroes' untapped creatures."""
    table = await table_here(interaction)
    done, last = _after_last(typed, ";")
    names = [card.card.name for card in picks.able_creatures(table, table.party.seat_of(interaction.user.id) or 1)]
    return [done + name for name in _matching(last, names) if name not in done] or [typed]


@autocompleter
async def lost(interaction: Interaction, typed: str) -> Suggestions:
    """Completes the last entry with what each hero can answer."""
    table = await table_here(interaction)
    done, last = _after_last(typed, ";")
    names = {card.serial: card.card.name for card in table.board.hero_cards}
    entries = [
        f"{table.party.with_typed_names(f'the hero in seat {hero}')}: {answer}"
        for share in table.board.shares
        for hero in (table.game.seats if share.hero == TEAM else [share.hero])
        for answer in (
            *(names.get(each.ids[0][0], each.label) for each in share.candidates if each.hero == hero),
            "other",
            "none",
        )
    ]
    return [done + entry for entry in _matching(last, entries) if entry.partition(":")[0] + ":" not in done] or [typed]
