"""What the board picture shows, as plain data, and how it is read off a game."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct, structs

from bot.render.pictures.paint import legible
from bot.render.views.cards import telling_keywords
from bot.render.views.pacing import coming
from bot.storage.table import BoardView
from engine.model.cards import Card
from engine.state.game_state import GameState
from engine.view.shapes import HeroCard, Tile, Waiting

PictureOf = Callable[[Card], Path | None]

# What changes how the heroes block comes first, since a small tile has room for little.
_FIRST = (
    "can't be blocked", "flying", "menace", "fear", "intimidate", "shadow", "deathtouch", "infect", "double strike",
    "first strike", "trample", "indestructible",
)  # fmt: skip


class TileContent(Struct, frozen=True):
    """What one tile shows: a group of like permanents, a waiting spell, or a hero's card."""

    name: str
    kind: Literal["horde", "spell", "hero"] = "horde"
    mark: str = ""  # its letter, or a spell's place in the order
    count: int = 1
    size: tuple[int, ...] = ()  # power and toughness, or loyalty
    partly_known: bool = False
    notes: tuple[str, ...] = ()
    types: str = ""  # shown if a line is left over
    colors: tuple[str, ...] = ()
    state: Literal["", "tapped", "attacking"] = ""
    blocked: int = 0
    lord: bool = False
    picture: Path | None = None

    @property
    def power(self) -> int:
        """Of all the Horde's creatures on the tile together."""
        return max(0, self.size[0]) * self.count if self.kind == "horde" and self.size else 0


class Lane(Struct, frozen=True):
    """A row of tiles with a title, such as one hero's Front."""

    title: str
    contents: tuple[TileContent, ...]
    seat: int = 0  # of a Front
    turn: Literal["", "active", "next"] = ""

    @property
    def attackers(self) -> list[TileContent]:
        return [content for content in self.contents if content.state == "attacking"]


class Scene(Struct, frozen=True):
    """Everything that the board picture shows."""

    title: str
    subtitle: str
    life: int
    library: int
    lanes: tuple[Lane, ...]
    poison: int = 0
    poison_limit: int = 10
    hand: int = 0
    graveyard: int = 0
    lords: tuple[str, ...] = ()  # in the command zone
    coming: tuple[str, ...] = ()  # such as the next lord's depth
    level: str = ""  # of a campaign
    phased_out: str = ""
    mill_cap: str = ""

    def without_spells(self) -> "Scene":
        """The board alone. A lane that held only waiting spells goes too, unless it is a Front."""
        lanes = []
        for lane in self.lanes:
            rest = tuple(content for content in lane.contents if content.kind != "spell")
            if rest or lane.seat or not lane.contents:
                lanes.append(structs.replace(lane, contents=rest))
        return structs.replace(self, lanes=tuple(lanes))


def scene(game: GameState, board: BoardView, hero_names: Sequence[str], picture_of: PictureOf) -> Scene:
    """Reads off a game what its picture is to show. `picture_of` gives the file of a card's art, if there is one."""
    tiles, waiting = board.tiles, board.waiting
    picture_of = cache(picture_of)
    hero_names = [legible(name, f"Seat {seat}") for seat, name in enumerate(hero_names, 1)]
    stack = [(spell, _spell(spell, place, hero_names, picture_of)) for place, spell in enumerate(waiting, 1)]
    spells = [(spell.front if spell.aimed else None, content) for spell, content in stack if not spell.hero]
    horde = [
        (None if tile.power is None else tile.front, _permanent(tile, game, hero_names, picture_of)) for tile in tiles
    ]
    horde.sort(key=lambda pair: (pair[1].state != "attacking", not pair[1].lord, -pair[1].power))
    lanes = _fronts(game, hero_names, spells + horde) if game.rules.fronts else _no_fronts(spells + horde)
    theirs = [content for spell, content in stack if spell.hero]
    theirs += [_declared(card, hero_names, picture_of) for card in sorted(board.hero_cards, key=_place)]
    if theirs:
        lanes.append(Lane("Heroes", tuple(theirs)))
    return Scene(
        *_titles(game),
        life=game.team.life,
        library=len(game.zones.library),
        lanes=tuple(lanes),
        poison=game.team.poison,
        poison_limit=game.rules.poison_limit(game.heroes),
        hand=len(game.zones.hand),
        graveyard=len(game.zones.graveyard),
        lords=tuple(game.names(game.zones.command)),
        coming=tuple(coming.ahead(board)),
        mill_cap=coming.mill_cap(game),
        level=coming.level(board),
        phased_out=legible(away, "Some cards") if (away := coming.phased_out(game)) else "",
    )


def _titles(game: GameState) -> tuple[str, str]:
    turn = (
        f"Turn {game.turn.number}"
        if game.turn.number
        else f"Set-up {game.turn.hero_number} of {game.turn.hero_number + game.setup_left}"
    )
    if game.result:
        return "The heroes win" if game.result == "heroes" else "The Horde wins", turn
    if game.phase == "attack":
        return "The Horde attacks", turn
    return "The Horde's turn" if game.turn.is_hordes else "The heroes' turn", turn


def _fronts(game: GameState, hero_names: Sequence[str], contents: list[tuple[int | None, TileContent]]) -> list[Lane]:
    turns: dict[int, Literal["active", "next"]] = {game.fronts.active % game.heroes + 1: "next"}
    turns[game.fronts.active] = "active"
    lanes = [
        Lane(name, tuple(content for front, content in contents if front == seat), seat, turns.get(seat, ""))
        for seat, name in enumerate(hero_names, 1)
    ]
    shared = tuple(content for front, content in contents if not front)
    return [*lanes, Lane("All Fronts", shared)] if shared else lanes


def _no_fronts(contents: list[tuple[int | None, TileContent]]) -> list[Lane]:
    spells = tuple(content for _, content in contents if content.kind == "spell")
    creatures = tuple(content for _, content in contents if content.kind == "horde" and content.size)
    others = tuple(content for _, content in contents if content.kind == "horde" and not content.size)
    lanes = [Lane("Waiting", spells), Lane("Creatures", creatures), Lane("In play", others)]
    return [lane for lane in lanes if lane.contents or lane.title == "Creatures"]


def _permanent(tile: Tile, game: GameState, hero_names: Sequence[str], picture_of: PictureOf) -> TileContent:
    size = () if tile.power is None or tile.toughness is None else (tile.power, tile.toughness)
    keywords = telling_keywords(tile.keywords, game.rules)
    keywords.sort(key=lambda word: _FIRST.index(word) if word in _FIRST else len(_FIRST))
    defender = hero_names[tile.defender - 1] if tile.defender and tile.defender != tile.front else None
    target = tile.walker or defender
    notes = [f"→ {target}"] if tile.attacking and target else []
    if game.rules.defenders_block and "defender" in keywords and not tile.tapped and "can't block" not in keywords:
        notes.append("blocks")
    notes += keywords + ([f"{tile.damage:,} damage"] if tile.damage else []) + _extras(tile)
    return TileContent(
        tile.card.name,
        mark=tile.letter,
        count=tile.count,
        size=size,
        partly_known=tile.partly_known,
        notes=tuple(notes) if notes or size else (_kind(tile.card),),
        types=_subtypes(tile.card),
        colors=tile.card.colors,
        state="attacking" if tile.attacking else "tapped" if tile.tapped else "",
        blocked=tile.blocked,
        lord=tile.lord,
        picture=picture_of(tile.card),
    )


def _spell(spell: Waiting, place: int, hero_names: Sequence[str], picture_of: PictureOf) -> TileContent:
    card = spell.card
    printed = f"{card.power}/{card.toughness} " if card.power and "creature" in card.words else ""
    return TileContent(
        card.name,
        "spell",
        str(place),
        spell.count,
        notes=(*_owner(spell.hero, hero_names), printed + _kind(card) if spell.trigger is None else "trigger"),
        types=_subtypes(card),
        colors=card.colors,
        picture=picture_of(card),
    )


def _place(card: HeroCard) -> tuple[bool, int]:
    """Creatures and planeswalkers come first, hero by hero, since a small picture leaves out the last tiles."""
    return card.power is None and card.loyalty is None, card.hero


def _owner(hero: int, hero_names: Sequence[str]) -> list[str]:
    return [hero_names[hero - 1]] if 0 < hero <= len(hero_names) else []


def _declared(held: HeroCard, hero_names: Sequence[str], picture_of: PictureOf) -> TileContent:
    return TileContent(
        held.card.name,
        "hero",
        count=held.count,
        size=tuple(
            n for n in ((held.power, held.toughness) if held.loyalty is None else (held.loyalty,)) if n is not None
        ),
        partly_known=held.partly_known,
        state="tapped" if held.tapped else "",
        notes=(*_owner(held.hero, hero_names), *(["stolen"] if held.stolen else []), *_extras(held)),
        colors=held.card.colors,
        picture=picture_of(held.card),
    )


def _extras(thing: Tile | HeroCard) -> list[str]:
    host = [f"on {thing.attached}"] if thing.attached else []
    return host + [f"{kind} ×{number:,}" for kind, number in thing.counters if kind != "loyalty"]


def _subtypes(card: Card) -> str:
    subtypes = card.type_line.partition("—")[2].strip()
    return ("token" if subtypes == card.name else f"{subtypes} token".strip()) if card.token else subtypes


def _kind(card: Card) -> str:
    """Its main type: "creature" for a Legendary Artifact Creature."""
    return "".join(card.type_line.partition("—")[0].lower().split()[-1:])
