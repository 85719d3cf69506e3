"""Abilities that the engine has no need to run: those idle for the Horde, and rules for the heroes to obey."""

from __future__ import annotations

import re

from engine.model.abilities import Idle, StandingRule
from engine.oracle.drafts.nodes import Abilities, abilities_by_side
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.abilities.rule_effects import ban, law

# Mana, costs and timing mean nothing to the Horde (A9), and a hero sees to their own.

idle = Symbol[bool]("idle")
idle("~ costs <mana> (less|more) to cast [<clause>]", True)
idle("~'s equip abilities cost <clause>", True)
idle("<clause>, ~ costs <mana> less to cast [<clause>]", True)
idle("<clause> you cast [<clause>] costs <mana> less to cast [<clause>]", True)
idle("<clause> you cast (has|have) (convoke|delve|improvise|flash|affinity for <clause>)", True)
idle("(this effect|this ability) (reduces only|can't reduce|costs) <clause>", True)
idle("[if <clause>,] you may <clause> rather than pay (~'s mana cost|the mana cost for <clause>)", True)
idle("[if <clause>,] you may cast ~ without paying its mana cost", True)
idle("you may cast <clause> as though (it|they) had flash [if you pay <mana> more to cast it]", True)
idle("you may cast ~ from (your graveyard|exile) [<clause>]", True)
idle("you may cast ~ (for|by paying) <clause>", True)
idle(
    "[once during each of your turns,|during your turn,] you may (cast|play lands and cast) [a] <noun> from your "
    "graveyard [<clause>]",
    True,
)
idle("you may activate equip abilities <clause>", True)
idle("<clause> abilities [of <clause>] you activate [<clause>] cost <mana> less to activate [<clause>]", True)
idle("~ escapes with <clause>", True)
idle("~ (crews|saddles) <clause>", True)
idle("~ has flash as long as <clause>", True)
idle(
    "[each] <noun> you cast have (emerge|conspire|casualty <number>|(prowl|blitz|evoke|freerunning) <mana>)",
    True,
)
idle("the (emerge|blitz|foretell) cost is <clause>", True)
idle("your maximum hand size is <clause>", True)
idle("[each] <clause> you own that (isn't|aren't) on the battlefield have (madness|flash)", True)
idle("the madness cost is <clause>", True)
idle("you may reveal ~ from your opening hand. <rest>", True)
idle("you may play <plurals> from your graveyard", True)
idle("you may cast ~ as though it had flash if <clause>", True)
idle(
    "whenever <clause> for mana, (its controller|that player) adds <clause>",
    lambda *parts: parts[0].startswith("enchanted") or None,
)
idle("spend only <clause>", True)
idle("you may spend <clause>", True)
idle("you have no maximum hand size", True)
idle("you may play (an|<digits>) additional land on each of your turns", True)
idle("you may play lands from (your graveyard|the top of your library)", True)
idle("you may look at the top card of your library any time", True)
idle("you may choose not to untap ~ during your untap step", True)
idle("a deck can have (any number of|up to <digits>) cards named ~", True)
idle("~ can be your commander", True)
idle("if ~ is in your opening hand, you may begin the game with it on the battlefield", True)
idle("the <quote> doesn't apply [to <plurals>]", True)
idle("(you don't lose unspent|if you would lose unspent|if you tap a permanent for mana) <clause>", True)
idle("as an additional cost to cast ~, you may <clause>", True)
idle("as an additional cost to cast ~, <clause> or pay <mana>", True)
law("as an additional cost to cast ~, <clause> or (discard|pay <life>) [<clause>]", abilities_by_side(None, (Idle(),)))
idle("as an additional cost to cast ~, pay <mana> or <clause>", True)
idle("you may cast <noun> without paying their mana costs", True)
idle("you have no maximum hand size for the rest of the game", True)
idle(
    "each <clause> card in your (hand|graveyard) [without foretell] has "
    "(cycling|foretell|encore|scavenge|escape|retrace|jump-start|miracle) [<clause>]",
    True,
)
idle("(its|the) (foretell|scavenge|escape|encore|miracle|flashback|unearth) cost is <clause>", True)
_DOES_MORE = re.compile(r" to cast and (can't|have|has|gain)| you control (have|gets?) .* and .* less to ")
law("<idle+>", lambda _, words: None if _DOES_MORE.search(words) else (Idle(),))
law("cast ~ only (during|before|after) <clause>", abilities_by_side(None, (Idle(),)))
law("~ can't block unless you control more <clause>", (Idle(),))

# Rules for the heroes to obey.
standing = Symbol[bool]("standing")
standing("your opponents can't (block|search|play|cast|activate) <clause>", True)
standing("(players|each player|each opponent) can't (search|play lands|untap more) <clause>", True)
standing("each opponent's maximum hand size is <clause>", True)
standing("players have no maximum hand size", True)
standing("(players|your opponents) play with their hands revealed", True)
standing("each opponent can cast spells only any time they could cast a sorcery", True)
standing("any player may cast <clause> as though they had flash", True)
standing("no more than <digits> creatures can block each combat", True)
standing("<noun> [you control] can't be countered", lambda noun: noun.holder == "spell" or None)
standing("spells your opponents cast that target <clause> cost <clause> to cast", True)
standing("spells and abilities can't be countered", True)
standing("creatures can't block unless their controller pays <clause>", True)
standing("each opponent must attack <clause>", True)
standing("each opponent who (cast a spell|attacked with a creature) this turn can't <clause>", True)
standing("spells and abilities your opponents control can't cause their controller to search their library", True)
law(
    "<standing+>",
    lambda _, words: (
        None
        if _bans_spells(words) or re.search(" (as long as|during your turn$)", words)
        else abilities_by_side((StandingRule(),), _for_a_hero(words))
    ),
)


def _bans_spells(words: str) -> bool:
    return bool(ban.read(words))


def _for_a_hero(words: str) -> Abilities | None:
    """The Horde does none of these things anyway."""
    return (
        (Idle(),)
        if re.search(r"\b(block|search|sorcery|countered|target|hands revealed|hand size|flash|lands?)\b", words)
        else None
    )
