"""The base classes of everything that is saved. Loading refuses a field that it does not know."""

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    """A value that never changes. `msgspec.structs.replace` makes a changed copy."""


class Part(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A part of a game that the engine changes in place. Its fields hold only values that never change."""
