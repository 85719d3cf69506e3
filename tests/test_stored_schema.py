"""A snapshot of every stored field, so that no stored format changes by accident.

If this fails, first make sure that what released versions stored still opens (docs/architecture.md says how). Then
renew the snapshot with `python -m tests.test_stored_schema`.
"""

from pathlib import Path

from msgspec import NODEFAULT, inspect

from bot.handlers.commands.deck_mine import HeroList
from bot.handlers.commands.deck_saving import Draft
from bot.handlers.hero_cards import CastRequest
from bot.handlers.starting import PendingStart
from bot.render.views.pacing.horde_menu import Choosing
from bot.storage import table
from decks.deck import Deck
from engine import saves
from engine.actions import Action
from engine.model.abilities import Node
from engine.saves import pointers
from engine.saves.codec import SAVED_AS_THEY_ARE
from engine.state.game_state import GameState

SNAPSHOT = Path(__file__).with_name("stored_schema.txt")
ROOTS = (
    *(saves.Envelope, GameState, Action, pointers.PrintedCard, pointers.GivenAbility, pointers.WorkLeft),
    *(*SAVED_AS_THEY_ARE, table.Party, table.LogEntry, table.TableMeta, PendingStart, CastRequest, Deck),
    *(Draft, HeroList, Choosing),
)


def schema():
    structs = {}

    def name(kind):
        match kind:
            case inspect.StructType(cls) if issubclass(cls, Node) and cls not in SAVED_AS_THEY_ARE:
                return "(read again)"
            case inspect.StructType(cls):
                if cls.__name__ not in structs:
                    structs[cls.__name__] = kind, []
                    structs[cls.__name__][1].extend(map(line, kind.fields))
                return cls.__name__
            case inspect.UnionType(types):
                return " | ".join(sorted(set(map(name, types))))
            case inspect.LiteralType(values):
                return " | ".join(sorted(map(repr, values)))
            case inspect.EnumType(cls):
                return " | ".join(sorted(repr(member.value) for member in cls))
            case inspect.TupleType(item_types):
                return f"[{', '.join(map(name, item_types))}]"
            case inspect.CollectionType():
                return f"[{name(kind.item_type)}, ...]"
            case inspect.Metadata():
                return name(kind.type)
        return type(kind).__name__.removesuffix("Type").lower()

    def line(field):
        default = "" if field.default is NODEFAULT else f" = {field.default!r}"
        return f"    {field.encode_name}: {name(field.type)}{default}\n"

    for root in inspect.multi_type_info(ROOTS):
        name(root)
    return dict(sorted(structs.items()))


def as_text(structs):
    return "".join(f"{name}\n{''.join(lines)}" for name, (_, lines) in structs.items())


def test_the_stored_fields_are_those_of_the_snapshot():
    same = as_text(schema()) == SNAPSHOT.read_text()  # pytest would take minutes to show how they differ.
    assert same, "Run `python -m tests.test_stored_schema`, and read its change with `git diff`."


def test_every_stored_record_refuses_unknown_fields():
    assert [name for name, (kind, _) in schema().items() if not kind.forbid_unknown_fields] == []


if __name__ == "__main__":
    SNAPSHOT.write_text(as_text(schema()))
