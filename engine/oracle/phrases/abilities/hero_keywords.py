"""Keywords that the Horde never uses, but that put something into play or change a creature when a hero does."""

from __future__ import annotations

import re

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    THAT,
    Activated,
    All,
    Amount,
    AsEnters,
    Asked,
    Attach,
    CastCards,
    Change,
    Compare,
    Count,
    Counters,
    Create,
    Designate,
    Discard,
    Filter,
    Idle,
    If,
    Instruct,
    Is,
    Joined,
    Keyword,
    Math,
    May,
    Modify,
    Move,
    On,
    PutIntoPlay,
    Reveal,
    RuleEffect,
    SetUpEffect,
    Some,
    Static,
    Target,
    Triggered,
    Unattach,
    Value,
)
from engine.oracle.drafts.nodes import ATTACHED, REST, Abilities, AbilityText, Effects, abilities_by_side, stand_in
from engine.oracle.drafts.shorthand import TAPS_UNSEEN, having
from engine.oracle.phrases.abilities.statics import ability_sentence
from engine.oracle.phrases.basics.conditions import ESCAPED, asked
from engine.oracle.phrases.basics.keywords import keyword, keyword_line, plain_keyword, table

# "#" stands for the keyword's cost.
_WITH_COST = table("""
evoke: When ~ enters, if it was cast as itself and the hero says "~ was evoked", sacrifice it.
dash: When ~ enters, if it was cast as itself and the hero says "~ was dashed", it gains haste. Return it to its owner's
    hand at the beginning of the next end step.
blitz: When ~ enters, if it was cast as itself and the hero says "~ was blitzed", it gains haste and "When ~ dies, draw
    a card." Sacrifice it at the beginning of the next end step.
warp: When ~ enters, if it was cast as itself and the hero says "~ was warped", exile it at the beginning of the next
    end step.
offspring: When ~ enters, if it was cast as itself and the hero says "the offspring cost was paid", create a token
    that's a copy of it, except it's 1/1.
squad: When ~ enters, if it was cast as itself, create a token that's a copy of it for each time its squad cost was
    paid.
replicate: When you cast ~, copy it for each time its replicate cost was paid.
scavenge: #, Exile ~ from your graveyard: Put X +1/+1 counters on target creature, where X is ~'s power.
encore: #, Exile ~ from your graveyard: Create a token that's a copy of ~. It gains haste. It attacks this turn if able.
    Sacrifice it at the beginning of the next end step.
megamorph: When ~ is turned face up, put a +1/+1 counter on it.
outlast: #, {T}: Put a +1/+1 counter on ~.
""")
# Extra costs that the Horde pays as it does a kicker, once at most.
_AS_KICKER = table("""
offspring: When ~ enters, if it was kicked, create a token that's a copy of it, except it's 1/1.
squad: When ~ enters, if it was kicked, create a token that's a copy of it.
replicate: When you cast ~, if it was kicked, copy it.
""")
_HORDES_ENCORE = (
    "#, Exile ~ from your graveyard: For each opponent, create a token that's a copy of ~ that attacks that opponent "
    "this turn if able. They gain haste. Sacrifice them at the beginning of the next end step."
)
_NO_CREATURE = Change(drop_words=frozenset({"creature", "creature types"}))
_ONLY_COUNTERS = re.compile(r"\w+ \S+ counters? on it")
_ZOMBIE_COPIES = {
    "embalm": Change(add_words=frozenset({"white", "Zombie"}), drop_words=frozenset({"colors"})),
    "eternalize": Change(0, 0, 4, 4, add_words=frozenset({"black", "Zombie"}), drop_words=frozenset({"colors"})),
}


def _for_a_hero(text: str, words: str) -> Abilities:
    """A keyword that is idle for the Horde, and stands for `words` on a hero's card."""
    return abilities_by_side((Idle(text=text),), (stand_in(AbilityText(words, text=text)),))


@keyword_line.phrase("{evoke|dash|blitz|warp|megamorph|scavenge|encore} <mana>")
@keyword.phrase("{outlast} <mana>")
def _with_cost(name: str, cost: str) -> Abilities:
    text, words = f"{name.title()} {cost}", _WITH_COST[name].replace("#", cost)
    if name == "encore":
        horde = stand_in(AbilityText(_HORDES_ENCORE.replace("#", cost), text=text))
        return abilities_by_side((horde,), (stand_in(AbilityText(words, text=text)),))
    for_both = name in ("scavenge", "outlast")
    return (stand_in(AbilityText(words, text=text)),) if for_both else _for_a_hero(text, words)


@keyword_line.phrase("{offspring|squad|replicate} <mana>")
def _extra_cost(name: str, cost: str) -> Abilities:
    """The Horde pays such a cost as it does a kicker, once at most. A hero is asked."""
    text = f"{name.title()} {cost}"
    horde = (Keyword("kicker", text=text), stand_in(AbilityText(_AS_KICKER[name], text=text)))
    return abilities_by_side(horde, (stand_in(AbilityText(_WITH_COST[name], text=text)),))


@keyword_line.phrase("{embalm|eternalize} <mana>")
def _zombie_copy(name: str, cost: str, *, discard: bool = False) -> Abilities:
    text = f"{name.title()}—{cost}, Discard a card." if discard else f"{name.title()} {cost}"
    copy = Activated("other", (Create(SELF, change=_ZOMBIE_COPIES[name]),), zone="graveyard", text=text)
    discards = (Discard("you"),) if discard else ()
    return abilities_by_side((replace(copy, pay=(*discards, Move(SELF, "exile"))),), (replace(copy, pay=discards),))


keyword_line("{eternalize} — <mana>, discard a card [.]", lambda name, cost: _zombie_copy(name, cost, discard=True))


@keyword.phrase("unearth <mana>")
def _unearth(cost: str) -> Abilities:
    back = Activated("other", (PutIntoPlay(unearth=True),), zone="graveyard", text=f"Unearth {cost}")
    return (*plain_keyword("unearth"), *abilities_by_side((), (back,)))


@keyword_line.phrase("crew <digits> [. activate only once each turn]")
def _crew(power: int) -> Abilities:
    words = "{0}: ~ becomes an artifact creature in addition to its other types until end of turn."
    text = f"Crew {power}"
    return (*_for_a_hero(text, words), *abilities_by_side((), (replace(TAPS_UNSEEN, text=text),)))


@keyword_line.phrase("equip — <rest of text>")
def _equip(cost: str) -> Abilities:
    return _for_a_hero(f"Equip—{cost}", f"{cost.removesuffix('.')}: Attach ~ to target creature you control.")


@keyword_line.phrase("casualty <digits>")
def _casualty(power: int) -> Abilities:
    words = f"When you cast ~, you may sacrifice a creature with power {power} or greater. If you do, copy ~."
    return _for_a_hero(f"Casualty {power}", words)


@ability_sentence.phrase("~ escapes with <counters> on it")
def _escapes(put: tuple[str, Amount]) -> Abilities:
    rule = RuleEffect("enters with", SELF, amount=put[1], label=put[0], condition=ESCAPED)
    return abilities_by_side((Idle(),), (rule,))


keyword_line("conspire", _for_a_hero("Conspire", 'When you cast ~, if the hero says "they conspired", copy it.'))
_CAST_AGAIN = Triggered((On("upkeep", who="you"),), (May((CastCards(THAT),), text="cast it again"),))
_REBOUND = RuleEffect("exile instead", SELF, label="resolves", then=(SetUpEffect(_CAST_AGAIN, "forever", once=True),))
keyword_line("rebound", abilities_by_side((_REBOUND,), (Idle(),)))  # A hero names the card when they cast it again.
keyword_line("paradigm", abilities_by_side(None, (Idle(),)))  # Likewise for each copy.
keyword_line("demonstrate", abilities_by_side((Idle(text="Demonstrate"),), None))
ability_sentence(
    "~ escapes with <any words>",
    lambda words: None if _ONLY_COUNTERS.fullmatch(words) else abilities_by_side((Idle(),), None),
)


@keyword_line.phrase("{ninjutsu|commander ninjutsu} <mana>")
def _ninjutsu(name: str, cost: str) -> Abilities:
    """The Horde never blocks, so a hero uses it before they attack, and the swap is made as they do."""
    text, yours = f"{name.capitalize()} {cost}", having("creature", controller="you")
    back = Move(Some(having("creature", "attacking", controller="you")), "hand")
    swap = Triggered(
        (On("attacked", yours, grouped=True),), (back, PutIntoPlay(True, attacking=True, zone="hand")), text=text
    )
    notice = Instruct("you", "attack after this: the Ninja joins your next attack this turn", is_notice=True)
    used = Activated("mana", (notice, SetUpEffect(swap, once=True)), zone="hand", text=text)
    return abilities_by_side((Idle(text=text),), (used,))


@keyword_line.phrase("bestow <mana>")
def _bestow(cost: str) -> Abilities:
    text, creature, aura = f"Bestow {cost}", frozenset({"creature"}), frozenset({"Aura"})
    enchants = (
        Modify(SELF, Change(add_words=aura, drop_words=creature), "forever"),
        Attach(Target(having("creature"))),
    )
    paid = replace(asked("~ was cast for its bestow cost"), default=Compare(Value("targets typed"), ">=", 1))
    bestowed = Joined("and", (Is(SELF, having("cast")), paid))
    wakes = Modify(SELF, Change(add_words=creature, drop_words=aura), "forever")
    hero = (
        Keyword("bestow", text=text),
        AsEnters((If(bestowed, enchants),), text=text),
        Triggered((On("left", ATTACHED),), (wakes,), Is(SELF, having("Aura")), text=text),
    )
    return abilities_by_side((Idle(text=text),), hero)


keyword_line("(umbra|totem) armor", plain_keyword("umbra armor"))
_GRAVESTORM = "When you cast ~, copy it for each permanent that died this turn."
keyword_line("gravestorm", abilities_by_side(None, (stand_in(AbilityText(_GRAVESTORM, text="Gravestorm")),)))


@ability_sentence.phrase("[if <any words>,] rather than pay ~'s mana cost, you may have <clause+>")
def _alternative_cost(_: str | None, effects: Effects, words: str) -> Abilities:
    offer = May(effects, helpful=False, text=f"have {words}, in place of paying mana")
    return abilities_by_side(None, (Triggered((On("cast", SELF),), (offer,)),))


@ability_sentence.phrase("the first <any words> you cast each turn has casualty <digits>")
def _first_has_casualty(spell: str, power: int) -> Abilities:
    text = (
        f"Whenever you cast your first {spell} each turn, you may sacrifice a creature with power {power} or greater. "
        "If you do, copy that spell."
    )
    return abilities_by_side((Idle(),), (stand_in(AbilityText(text)),))


@keyword_line.phrase("hideaway <digits> [, hideaway <digits>]")
def _hideaway(*counts: int | None) -> Abilities:
    words = "When ~ enters, look at the top # cards of your library. Exile one of them."
    words += " Put the rest on the bottom of your library."
    each = (AbilityText(words.replace("#", str(count)), text=f"Hideaway {count}") for count in counts if count)
    return abilities_by_side(tuple(map(stand_in, each)), (Idle(),))


@keyword_line.phrase("ripple <digits>")
def _ripple(count: int) -> Abilities:
    alike = All(Filter(shares="name", shares_with=SELF, among=REST))
    cast = (Reveal(count), May((CastCards(alike),), text="cast those of its name"), Move(REST, "library", "bottom"))
    return abilities_by_side((Triggered((On("cast", SELF),), cast),), None)


# These put a creature into combat or turn a card into something else, which is not played for a hero.
keyword_line(
    "{mutate|sneak|cleave} <mana>",
    lambda name, cost: abilities_by_side((Idle(text=f"{name.capitalize()} {cost}"),), None),
)


@keyword_line.phrase("evoke — <rest of text>")
def _evoke(cost: str) -> Abilities:
    words = _WITH_COST["evoke"] if "from your hand" in cost else None
    return abilities_by_side((Idle(),), (words and (stand_in(AbilityText(words, text=f"Evoke—{cost}")),)) or None)


@keyword_line.phrase("reinforce <number+> — <mana>")
def _reinforce(_: Amount, count: str, cost: str) -> Abilities:
    words = f"{cost}, Discard ~: Put {count} +1/+1 counters on target creature."
    return _for_a_hero(f"Reinforce {count}—{cost}", words)


@keyword_line.phrase("impending <digits> — <mana>")
def _impending(count: int, cost: str) -> Abilities:
    text = f"Impending {count}—{cost}"
    paid = Joined("and", (Is(SELF, having("cast")), asked("~ was cast for its impending cost")))
    waits = Is(SELF, having("impending", "with time counter"))
    hero = (
        AsEnters((If(paid, (Designate(SELF, "impending"), Counters(SELF, "time", count))),), text=text),
        Static(SELF, _NO_CREATURE, waits, text=text),
        Triggered((On("end step", who="you"),), (Counters(SELF, "time", remove=True),), waits, text=text),
    )
    return abilities_by_side((Idle(text=text),), hero)


_GIFTS = {
    "card": "draws a card",
    "tapped Fish": "creates a tapped 1/1 blue Fish creature token",
    "Food": "creates a Food token",
    "Treasure": "creates a Treasure token",
    "Octopus": "creates an 8/8 blue Octopus creature token",
    "extra turn": "takes an extra turn after this one",
}


@keyword_line.phrase("gift a <rest of text>")
def _gift(gift: str) -> Abilities:
    words = f'When you cast ~, if the hero says "the gift was promised", each opponent {_GIFTS.get(gift)}.'
    return abilities_by_side(
        (Idle(),), (stand_in(AbilityText(words, text=f"Gift: {gift}")),) if gift in _GIFTS else None
    )


_ENLISTED = Modify(SELF, Change(Asked("What is the power of the creature that ~ enlists, if any?")))
_ENLISTS = (Triggered((On("attacked", SELF),), (_ENLISTED,), text="enlist"), replace(TAPS_UNSEEN, text="enlist"))
keyword("enlist", abilities_by_side((Idle(text="enlist"),), _ENLISTS))

_PAID_WITH_LIFE = Asked("How many of ~'s Phyrexian mana symbols were paid with life?")
_LESS_LOYAL = Counters(SELF, "loyalty", Math("*", 2, _PAID_WITH_LIFE), remove=True)
_COMPLEATED = Triggered((On("entered", SELF),), (_LESS_LOYAL,), Is(SELF, having("cast")))
keyword_line("compleated", abilities_by_side((Idle(),), (_COMPLEATED,)))


@keyword_line.phrase("reconfigure <mana>")
def _reconfigure(cost: str) -> Abilities:
    text = f"Reconfigure {cost}"
    hero = (
        Activated("mana", (Attach(Target(having("creature", controller="you", other=True))),), text=text),
        Activated("mana", (Unattach(),), text=f"{text}: unattach it"),
        Static(
            SELF, _NO_CREATURE, Compare(Count(Filter(among=SELF, attached_to=having("creature"))), ">=", 1), text=text
        ),
    )
    return abilities_by_side((Idle(text=text),), hero)
