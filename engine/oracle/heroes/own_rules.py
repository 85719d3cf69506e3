"""Recognises a rule on a hero's card that changes only mana, or what their own cards cost and when they are played."""

from __future__ import annotations

import re

# These say only how a card is paid for or where it is played from. The bot learns of it when it is named.
_WAYS_TO_PLAY = (
    r"(?:affinity for \w+|convoke|cycling|delve|dredge \d|escape|flash|flashback|foretell|harmonize|improvise"
    r"|jump-start|madness|mayhem|miracle|plot|retrace|spectacle|web-slinging)"
)
_MANA = r"(?:\{[\w/]+\})+"
# A description, which cannot be a whole clause with an effect of its own.
_WORDS = r"(?:(?!\b(?:gets?|gains?|ha(?:s|ve)|can't|then|deals?|creates?|when(?:ever)?|opponents?)\b)[^\".:])*"
_WHILE = r"(?:(?:during your turn|once each turn|as long as [^,]*), )?"
_RULES = (
    rf"(?={_WORDS}(?:\byour?\b|~))(?!{_WORDS}, (?:and )?(?:it|~) ){_WORDS} costs? {_MANA} less( to \w+)?"
    rf"(?: for each {_WORDS}| if {_WORDS}|, where x is {_WORDS})?",
    r"this effect (?:can't reduce|reduces only) [\w' ]+",
    rf"{_WORDS}\bspells? {_WORDS}\byou cast\b{_WORDS} ha(?:s|ve) {_WAYS_TO_PLAY}",
    rf"the first {_WORDS}\byou cast\b{_WORDS} has cascade",  # They name whatever it finds.
    rf"the next {_WORDS} you cast{_WORDS} can be cast (?:as though it had flash|without paying its mana cost)",
    rf"(?:{_WORDS}\bcards? in your (?:hand|graveyard)\b{_WORDS}|the top card of your library) (?:ha(?:s|ve)|gains?) "
    rf"{_WAYS_TO_PLAY}(?: {_MANA})?",
    rf"(?:the|its|their) {_WAYS_TO_PLAY} cost is equal to (?:its|their|that card's) mana cost(?: (?:plus|minus) .*)?",
    rf"equipment you control have equip (?:\w+ )?{_MANA}|vehicles you control have crew \d",
    rf"you may pay {_MANA} (?:rather than pay {_WORDS}|to cast ~)",
    r"you may activate (?:\w+ )?loyalty abilities [\w~' ]*any time you could cast an instant",
    rf"~ has flash as long as {_WORDS}|you can't cast ~ (?:during|from|if) {_WORDS}",
    r"you (?:can|can't|may) spend (?:this )?mana [\w~' ]+|(?:this|that) mana can't be spent to [\w ]+",
    r"spend (?:this mana only|only) [\w' ]+|mana of any type can be spent to [\w~' ]+",
    r"(?:you|players) don't lose (?:this|unspent) [\w ]*mana as steps (?:and phases )?end",
    rf"if you tap {_WORDS} for mana, it produces [\w{{}} ]+",
    rf"whenever {_WORDS} for mana, (?:that player |its controller )?adds? (?:{_MANA}|[\w ]*\bmana of [\w ]+)",
    r"each land is an? (?:plains|island|swamp|mountain|forest) in addition to its other land types",
    r"at the beginning of your next (?:first |precombat )?main phase, add (?:(?! and | then ).)*",
    r"lands you control enter untapped|each player may play an additional land on each of their turns",
    rf"activated abilities of creatures cost {_MANA} less to activate",
    r"each creature you control [\w ]*\bstations permanents using its toughness rather than its power",
    r"you have no maximum hand size(?: for the rest of the game)?",
)
_OWN_RULE = re.compile(f"{_WHILE}(?:{'|'.join(_RULES)})")


def is_own_rule(sentence: str) -> bool:
    """A hero sees to their own costs and timing, and the Horde has all the mana that it needs (A9)."""
    return bool(_OWN_RULE.fullmatch(" ".join(sentence.lower().removesuffix(".").split())))
