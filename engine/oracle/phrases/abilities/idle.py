"""Abilities that the engine does not need to run: those that do nothing for the Horde, and rules for the heroes."""

from __future__ import annotations

import re

from engine.model.abilities import SELF, Activated, Filter, Idle, Life, On, RuleEffect, StandingRule, Static, Triggered
from engine.oracle.drafts.nodes import Abilities, Affected, abilities_by_side
from engine.oracle.drafts.shorthand import having
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.abilities.rule_effects import prohibition, rule_effect
from engine.oracle.phrases.abilities.statics import ability_sentence
from engine.oracle.phrases.basics.modifications import gaining

costs = Symbol[bool]("costs")
costs(
    "<any words> [and (pay|paying|sacrifice|sacrificing|discard|discarding|exile|exiling|tap|return) <any words>]", True
)

# Mana, costs and timing mean nothing to the Horde (A9), and a hero sees to their own.

idle_ability = Symbol[bool]("idle ability")
idle_ability("~ costs <mana> (less|more) to cast [<any words>]", True)
idle_ability("~'s equip abilities cost <any words>", True)
idle_ability("(if|during|as long as|for each) <any words>, ~ costs <mana> less to cast [<any words>]", True)
idle_ability("<any words> you cast [<any words>] costs <mana> less to cast [<any words>]", True)
idle_ability("<any words> you cast (has|have) (convoke|delve|improvise|flash|affinity for <any words>)", True)
idle_ability("(this effect|this ability) (reduces only|can't reduce|costs) <any words>", True)
idle_ability("[if <any words>,] you may <costs> rather than pay (~'s mana cost|the mana cost for <any words>)", True)
idle_ability("[if <any words>,] you may cast ~ without paying its mana cost", True)
idle_ability("you may cast <any words> as though (it|they) had flash [if you pay <mana> more to cast it]", True)
idle_ability("you may cast ~ from (your graveyard|exile) [<any words>|by <costs>|, but not from anywhere else]", True)
idle_ability("you may cast ~ (for|by paying) <any words>", True)
idle_ability(
    "[once during each of your turns,|during your turn,] you may (cast|play lands and cast) [a] <noun> from your "
    "graveyard [<any words>]",
    True,
)
idle_ability("you may activate equip abilities <any words>", True)
idle_ability(
    "<any words> abilities [of <any words>] you activate [<any words>] cost <mana> less to activate [<any words>]", True
)
idle_ability("~ (crews|saddles|saddles Mounts and crews) <any words>", True)
idle_ability("~ has flash as long as <any words>", True)
idle_ability(
    "[each] <noun> you cast have (emerge|casualty <number>|(prowl|blitz|evoke|freerunning) <mana>)",
    True,
)
idle_ability("the (emerge|blitz|foretell) cost is <any words>", True)
idle_ability("your maximum hand size is <any words>", True)
idle_ability("[each] <any words> you own that (isn't|aren't) on the battlefield have (madness|flash)", True)
idle_ability("the madness cost is <any words>", True)
idle_ability("you may reveal ~ from your opening hand. <rest of text>", True)
idle_ability("you may play <plural description> from your graveyard", True)
idle_ability("you may cast ~ as though it had flash if <any words>", True)
idle_ability(
    "whenever <any words> for mana, (its controller|that player) adds <any words>",
    lambda *parts: parts[0].startswith("enchanted") or None,
)
idle_ability("<noun> cost <mana> less to cast", lambda noun, _: noun.object_word == "spell" or None)
idle_ability("you may activate abilities of <plural description> as though (they|those creatures) had haste", True)
rule_effect("as (it|~) enters, choose (a color other than <color>|two colors)", (Idle(),))
rule_effect(
    "lands you control are every basic land type in addition to their other types", abilities_by_side(None, (Idle(),))
)
rule_effect("as it enters, choose a color", (Idle(),))
idle_ability("you may activate loyalty abilities of planeswalkers you control on any player's turn <any words>", True)
idle_ability("spend only <any words>", True)
idle_ability("you may spend <any words>", True)
idle_ability("you have no maximum hand size", True)
idle_ability("you may play (an|<digits>) additional land on each of your turns", True)
idle_ability("you may play lands from (your graveyard|the top of your library)", True)
idle_ability("you may look at the top card of your library any time", True)
idle_ability("you may choose not to untap ~ during your untap step", True)
idle_ability("a deck can have (any number of|up to <digits>) cards named ~", True)
idle_ability("~ can be your commander", True)
idle_ability("if ~ is in your opening hand, you may begin the game with (it|him|her) on the battlefield", True)
idle_ability("you don't lose unspent <any words> as steps and phases end", True)
idle_ability("if you would lose unspent mana, that mana becomes (<color>|colorless) instead", True)
idle_ability("if you tap a permanent for mana, it produces <any words> instead", True)
idle_ability("as an additional cost to cast ~, you may <any words>", True)
idle_ability("as an additional cost to cast ~, <any words> or pay <mana>", True)
idle_ability("as an additional cost to cast ~, pay <mana> or <any words>", True)
idle_ability("you may cast <noun> without paying their mana costs", True)
idle_ability("you have no maximum hand size for the rest of the game", True)
idle_ability(
    "each <any words> card in your (hand|graveyard) [without foretell] has "
    "(cycling|foretell|encore|scavenge|escape|retrace|jump-start|miracle) [<any words>]",
    True,
)
idle_ability("(its|the) (foretell|scavenge|escape|encore|miracle|flashback|unearth) cost is <any words>", True)
rule_effect("<idle ability>", (Idle(),))

# The Horde is not drafted, and has no opening hand.
before_the_game = Symbol[bool]("before the game")
before_the_game("(draft ~ face up|reveal ~ as you draft it <rest of text>|reveal ~ as you draft it)", True)
before_the_game("(as you draft|during the draft|immediately after the draft|instead of drafting) <rest of text>", True)
before_the_game("before you shuffle your deck to start the game, you may <rest of text>", True)
before_the_game("(any time you could mulligan|you may begin the game with ~ in your graveyard) <rest of text>", True)
ability_sentence("<before the game>", abilities_by_side((Idle(),), None))
rule_effect("cast ~ only (during|before|after) <any words>", abilities_by_side(None, (Idle(),)))
rule_effect("~ can't block unless you control more <any words>", (Idle(),))

# Rules for the heroes to obey.
standing_rule = Symbol[bool]("standing rule")
standing_rule("your opponents can't (block|search|play|cast|activate) <any words>", True)
standing_rule("(players|each player|each opponent) can't (search|play lands|untap more) <any words>", True)
standing_rule("each opponent's maximum hand size is <any words>", True)
standing_rule("players have no maximum hand size", True)
standing_rule("(players|your opponents) play with their hands revealed", True)
standing_rule("each opponent can cast spells only any time they could cast a sorcery", True)
standing_rule("any player may cast <any words> as though they had flash", True)
standing_rule("no more than <digits> creatures can block each combat", True)
standing_rule("spells your opponents cast that target <any words> cost <any words> to cast", True)
standing_rule("spells and abilities can't be countered", True)
standing_rule("creatures can't block unless their controller pays <any words>", True)
standing_rule("each opponent must attack <any words>", True)
standing_rule("each opponent who (cast a spell|attacked with a creature) this turn can't <any words>", True)
standing_rule("spells and abilities your opponents control can't cause their controller to search their library", True)
rule_effect(
    "<standing rule+>",
    lambda _, words: (
        None
        if _is_prohibition(words) or re.search(" (as long as|during your turn$)", words)
        else abilities_by_side((StandingRule(),), _for_a_hero(words))
    ),
)


def _is_prohibition(words: str) -> bool:
    """Whether the words are a prohibition that the engine plays, and so not a standing rule."""
    return bool(prohibition.read(words))


def _for_a_hero(words: str) -> Abilities | None:
    """On a hero's card the rule is idle if it forbids something that the Horde never does anyway.

    A tax in mana is nothing to the Horde, but its life is its library.
    """
    if words.endswith("can't cast spells or activate abilities of artifacts, creatures, or enchantments"):
        kinds = Filter(either=tuple(map(having, ("artifact", "creature", "enchantment"))), controller="opponents")
        return (RuleEffect("can't cast", Filter(zone="stack"), "opponents"), Static(kinds, gaining("can't activate")))
    if tax := re.search(r"that target (.*) cost an additional (\d+) life", words):
        targeted = On("targeted", SELF, "opponents", Filter(frozenset({"spell"}), zone="stack"))
        return (Triggered((targeted,), (Life("opponents", "lose", int(tax[2])),)),) if tax[1] == "~" else None
    return (Idle(),) if re.search(r"\b(block|sorcery|target|hands revealed|hand size|flash|lands?)\b", words) else None


# What is tried for a Horde card when a sentence has no other reading.

permission = Symbol[bool]("permission")  # to cast cards in a way that the Horde never does, or to pay less
_WHEN = "[(once each turn|[once] during each of your turns|during your turn|as long as <condition>),]"
_PLAY = "(cast|play|play (a land|lands) (and|or) cast)"
_ZONE = "(the top of your library|your graveyard|among cards in [your] graveyard <any words>)"
permission(f"{_WHEN} you may {_PLAY} <any words> from {_ZONE} [by <costs>|if <any words>]", True)
permission(f"{_WHEN} you may cast <any words> (as though (it|they) had flash|by <costs>)", True)
permission(
    f"{_WHEN} you may cast <any words> from your hand [or the top of your library] without paying <any words>",
    True,
)
permission(f"{_WHEN} you may pay <mana> (rather than pay <any words>|to cast ~)", True)
permission("as an additional cost to cast <any words>, you may <costs>", True)
permission("during each opponent's (turn|end step), you may cast <any words> as though they had flash", True)

_UNUSED_KEYWORD = (
    "(<idle keyword>|conspire|demonstrate|miracle|ninjutsu|evoke|blitz|dash|escape|warp|casualty <number>) [<mana>]"
)
moot_rule = Symbol[bool]("moot rule")
moot_rule("<permission>", True)
moot_rule("you may look at <any words> [, and <permission>]", True)
discount = Symbol[str]("discount")  # on what
discount("<any words> costs <mana> less [to (cast|activate) [<any words> [and in <any words>]]]", lambda what, *_: what)
_YOURS = re.compile(r"\byour?\b|^(~|it\b)", re.IGNORECASE)
moot_rule("<discount>", lambda what: bool(_YOURS.search(what)) or None)
moot_rule("during your turn, <moot rule>", True)
moot_rule("as ~ is turned face up, <any words>", True)
moot_rule("you can spend mana of any type <any words>", True)
moot_rule("you can't untap more than <digits> lands during your untap step", True)
moot_rule(f"[each] <noun> [you cast [from (your hand|exile)]] (has|gains) {_UNUSED_KEYWORD} [as you cast them]", True)
moot_rule(f"the first <any words> you cast each turn has {_UNUSED_KEYWORD}", True)
moot_rule("<plural description> have (crew <digits>|equip [<bare noun>] <mana>)", True)
moot_rule("~ (can block|can't block (unless|if|as long as)) <any words>", True)
moot_rule("[tapped] creatures you control can block <any words>", True)
moot_rule("as an additional cost to cast ~, waterbend <mana>", True)
moot_rule("~ can't attack unless you sacrifice <count> <bare noun>", lambda _, cost: "land" in cost.filter.has or None)
moot_rule("you can't get poison counters", True)  # The Horde never gets any (A11).
moot_rule("you may play any number of lands on each of your turns", True)
moot_rule("each <description> (crews|stations) <any words>", lambda what, _: what.controller == "you" or None)
moot_rule("foretelling cards from your hand costs <any words>", True)
moot_rule("if (a basic land you control is tapped|you tap a basic land) for mana, it produces <any words>", True)
moot_rule("mana of any type can be spent to activate <any words>", True)
moot_rule("this ability doesn't affect its color identity", True)
moot_rule("(while voting,|) you (may vote an additional time|get an additional vote)", True)

heroes_rule = Symbol[bool]("heroes' rule")
heroes_rule(
    "[activated|loyalty] abilities (your opponents activate|of <bare noun> your opponents control) [<any words>] cost "
    "<mana> more to activate [unless they are mana abilities]",
    True,
)
heroes_rule("<discount>", lambda what: None if _YOURS.search(what) else True)
heroes_rule("<word> costs your opponents pay cost <mana> more", True)
heroes_rule("players (can't cycle cards|don't lose unspent mana as steps and phases end)", True)
heroes_rule("(players can't cast spells during combat|players may spend mana as though <any words>)", True)
heroes_rule("activated abilities cost <mana> more to activate [unless they are mana abilities]", True)
heroes_rule("if a land is tapped for [two or more] mana, it produces <any words>", True)
heroes_rule("each player may play an additional land (on|during) each of their turns", True)
heroes_rule("permanents your opponents control can't be turned face up [during your turn]", True)
heroes_rule("<bare noun> your opponents cast [<any words>] cost <mana> more to cast [for each <any words>]", True)
heroes_rule("<heroes' rule> and <heroes' rule>", True)
heroes_rule("during your turn, <heroes' rule>", True)
heroes_rule("creatures with <landwalk> can be blocked as though they didn't have <landwalk>", True)
heroes_rule("tapped creatures can block [as though they were untapped]", True)
heroes_rule(
    "creatures can't attack planeswalkers you control unless their controller pays <mana> for each <any words>", True
)
heroes_rule(
    "while [an opponent is] choosing targets as part of casting a spell [they control] or activating an ability "
    "[they control], (that player|your opponents) must choose <any words>",
    True,
)
heroes_rule("each opponent who <any words> can't (cast|play) <any words>", True)
heroes_rule("each opponent can't venture <any words>", True)
heroes_rule("whenever a player taps a <description> for mana, that player adds <any words>", True)

last_resort = Symbol[Abilities]("last resort")
last_resort("<moot rule>", (Idle(),))
last_resort("<heroes' rule>", (StandingRule(),))
# Like any activated ability that is not read, these are idle, or are handed to the table under `activations`.
last_resort("[as long as <any words>,] (~|it) has all activated abilities of <any words>", (Activated("other", ()),))


@last_resort.phrase("<affected> {can't be blocked by|can't be blocked except by|must be blocked by} <any words>")
def _for_the_blockers(affected: tuple[Affected, ...], rule: str, words: str) -> Abilities | None:
    """A rule for blocking is shown on the creature in its own words, for the heroes to obey."""
    if re.search(r"\b(as long as|unless|if(?! able$))\b", words):
        return None
    return tuple(Static(what, gaining(f"{rule} {words.lower()}")) for what in affected)
