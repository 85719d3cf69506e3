"""The keywords that only some creatures can block."""

BLOCKED_ONLY_BY = {  # A blocker needs one of these words.
    "flying": ("with flying", "with reach"),
    "shadow": ("with shadow",),
    "horsemanship": ("with horsemanship",),
    "fear": ("black", "artifact"),
}
LIMITS_ON_BLOCKING = ("with can't block ", "with can block only ")  # how a blocker's own limits begin


def evades(keyword: str, blocker: frozenset[str]) -> bool:
    """Whether an attacker's keyword keeps a creature with these words from blocking it."""
    return keyword in BLOCKED_ONLY_BY and blocker.isdisjoint(BLOCKED_ONLY_BY[keyword])


def barred_by_own_shadow(blocker: frozenset[str], attacker: frozenset[str]) -> bool:
    """Shadow works both ways: a creature that has it can block only another that has it."""
    return "with shadow" in blocker and "with shadow" not in attacker
