"""Keyword abilities. A keyword that the engine does not play itself is read as the rules text that it stands for."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model import english
from engine.model.abilities import (
    SELF,
    Amount,
    AsEnters,
    Counters,
    Filter,
    Idle,
    Keyword,
    May,
    Move,
    On,
    Shuffle,
    Some,
    Triggered,
)
from engine.oracle.drafts.nodes import Abilities, AbilityText, abilities_by_side, by_side, stand_in
from engine.oracle.parser.symbols import Symbol, word
from engine.oracle.phrases.basics.nouns import Noun
from engine.oracle.phrases.basics.qualifiers import keyword_word

# Played by the engine, or obeyed by the heroes when they block or target.
_PLAIN = (
    "flying|first strike|double strike|deathtouch|defender|haste|hexproof|indestructible|lifelink|menace|reach|shroud"
    "|trample|vigilance|fear|intimidate|shadow|horsemanship|skulk|infect|wither|flanking"
    "|trample over planeswalkers|changeling|split second"
)
# Ways to pay for a card, to cast it at another time, or to use it from somewhere else.
_IDLE = (
    "convoke|delve|improvise|assist|undaunted|retrace|jump-start|bargain|partner|fuse|aftermath"
    "|friends forever|choose a background|doctor's companion|mayhem|ascend"
)
_IDLE_WITH_COST = (
    "cycling|basic landcycling|morph|disguise|madness|emerge|foretell|plot|buyback|entwine|escalate|surge"
    "|spectacle|prowl|miracle|escape|disturb|transmute|transfigure|mayhem|freerunning|harmonize|recover|web-slinging"
    "|artifact landcycling|fortify|more than meets the eye|splice onto arcane|specialize"
)
# With a cost of mana alone, these are read in `hero_keywords`.
_USED_BY_HEROES = "megamorph|blitz|dash|ninjutsu|bestow|embalm|warp|encore|scavenge|mutate|sneak|reconfigure"
_IDLE_WITH_NUMBER = "dredge|saddle|teamwork"
_ASKED_FOR = ("convoke", "disturb", "madness", "foretell", "awaken", "freerunning")  # "a spell that has convoke"
FLASH = Idle("flash", text="flash")


def table(text: str) -> dict[str, str]:
    """Reads a table with a keyword and its rules text on each line. An indented line continues the one above.

    "¶" separates two abilities, and "#" stands for the keyword's number or cost.
    """
    rows = (row.partition(": ") for row in text.strip().replace("\n    ", " ").split("\n"))
    return {name: meaning.replace(" ¶ ", "\n") for name, _, meaning in rows}


MEANINGS = table("""
undying: When ~ dies, if it had no +1/+1 counters on it, return it to the battlefield with a +1/+1 counter on it.
persist: When ~ dies, if it had no -1/-1 counters on it, return it to the battlefield with a -1/-1 counter on it.
exalted: Whenever a creature you control attacks alone, that creature gets +1/+1 until end of turn.
battle cry: Whenever ~ attacks, each other attacking creature gets +1/+0 until end of turn.
melee: Whenever ~ attacks, it gets +1/+1 until end of turn for each opponent you attacked.
prowess: Whenever you cast a noncreature spell, ~ gets +1/+1 until end of turn.
evolve: Whenever another creature you control enters, if that creature's power is greater than ~'s power or that
    creature's toughness is greater than ~'s toughness, put a +1/+1 counter on ~.
training: Whenever ~ attacks while there is another attacking creature with power greater than ~'s power, put a
    +1/+1 counter on ~.
mentor: Whenever ~ attacks, put a +1/+1 counter on target attacking creature with power less than ~'s power.
riot: As ~ enters, you may put a +1/+1 counter on it. If you don't, it gains haste.
living weapon: When ~ enters, create a 0/0 black Phyrexian Germ creature token, then attach ~ to it.
for mirrodin!: When ~ enters, create a 2/2 red Rebel creature token, then attach ~ to it.
job select: When ~ enters, create a 1/1 colorless Hero creature token, then attach ~ to it.
storm: When you cast ~, copy it for each spell cast before it this turn.
ingest: Whenever ~ deals combat damage to a player, that player exiles the top card of their library.
extort: Whenever you cast a spell, you may pay {W/B}. If you do, each opponent loses 1 life and you gain life equal to
    the life lost this way.
decayed: ~ can't block. ¶ Whenever ~ attacks, sacrifice it at end of combat.
exploit: When ~ enters, you may exploit a creature.
dethrone: Whenever ~ attacks while defending player's life total is greater than or equal to your life total, put a
    +1/+1 counter on ~.
cascade: When you cast ~, reveal cards from the top of your library until you reveal a nonland card with mana value less
    than ~'s mana value. You may cast that card. Put the rest on the bottom of your library.
provoke: Whenever ~ attacks, you may untap target creature defending player controls. It blocks ~ this turn if able.
myriad: Whenever ~ attacks, for each other opponent, you may create a token that's a copy of ~ and that's tapped and
    attacking that player and exile that token at end of combat.
sunburst: If ~ is a creature, ~ enters with a +1/+1 counter on it for each color of mana spent to cast it. ¶ If ~ isn't
    a creature, ~ enters with a charge counter on it for each color of mana spent to cast it.
increment: Whenever you cast a spell, if the amount of mana spent to cast that spell is greater than ~'s power or the
    amount of mana spent to cast that spell is greater than ~'s toughness, put a +1/+1 counter on ~.
living metal: During your turn, ~ is an artifact creature in addition to its other types.
ravenous: ~ enters with X +1/+1 counters on it. ¶ When ~ enters, if X is 5 or more, draw a card.
""")
_MEANINGS_OF_N = table("""
annihilator: Whenever ~ attacks, defending player sacrifices # permanents.
afflict: Whenever ~ becomes blocked, defending player loses # life.
bloodthirst: If an opponent was dealt damage this turn, ~ enters with # +1/+1 counters on it.
modular: ~ enters with # +1/+1 counters on it. ¶ When ~ dies, you may put X +1/+1 counters on target artifact creature,
    where X is the number of +1/+1 counters on ~.
graft: ~ enters with # +1/+1 counters on it. ¶ Whenever another creature your team controls enters, if ~ has a +1/+1
    counter on it, you may remove a +1/+1 counter from ~. If you do, put a +1/+1 counter on that creature.
fabricate: When ~ enters, you may put # +1/+1 counters on it. If you don't, create # 1/1 colorless Servo artifact
    creature tokens.
afterlife: When ~ dies, create # 1/1 white and black Spirit creature tokens with flying.
renown: Whenever ~ deals combat damage to a player, if ~ isn't renowned, put # +1/+1 counters on it and it is marked
    renowned.
vanishing: ~ enters with # time counters on it. ¶ At the beginning of your upkeep, if ~ has a time counter on it, remove
    a time counter from it. ¶ When the last time counter is removed from ~, sacrifice it.
fading: ~ enters with # fade counters on it. ¶ At the beginning of your upkeep, if ~ has no fade counters on it,
    sacrifice it. ¶ At the beginning of your upkeep, remove a fade counter from ~.
frenzy: Whenever ~ attacks and isn't blocked, it gets +#/+0 until end of turn.
bushido: Whenever ~ blocks or becomes blocked, it gets +#/+# until end of turn.
rampage: Whenever ~ becomes blocked, it gets +#/+# until end of turn for each creature blocking it beyond the first.
poisonous: Whenever ~ deals combat damage to a player, that player gets # poison counters.
mobilize: Whenever ~ attacks, create # tapped and attacking 1/1 red Warrior creature tokens. Sacrifice each one at the
    beginning of the next end step.
soulshift: When ~ dies, you may return target Spirit card with mana value # or less from your graveyard to your hand.
amplify: ~ enters with # +1/+1 counters on it for each card in your hand that shares a creature type with ~.
devour: As ~ enters, you may sacrifice any number of other creatures. Put # +1/+1 counters on ~ for each creature
    sacrificed this way.
""")
_UPKEEPS = table("""
echo: At the beginning of your upkeep, if ~ isn't echoed, it is marked echoed, then sacrifice it unless you pay #.
cumulative upkeep: At the beginning of your upkeep, put an age counter on ~, then sacrifice it unless you pay # for each
    age counter on ~.
""")


def plain_keyword(name: str) -> tuple[Keyword]:
    """A keyword that comes with no other abilities."""
    return (Keyword(name, text=name),)


def _meaning(name: str, words: str) -> Abilities:
    """A keyword together with the rules text that it stands for."""
    return (*plain_keyword(name), stand_in(AbilityText(words, text=name)))


def _idle(words: str) -> Abilities:
    return (Idle(next((name for name in _ASKED_FOR if words.lower().startswith(name)), ""), text=words),)


def _numbered(name: str, n: Amount) -> Abilities:
    return _meaning(f"{name} {n}", _MEANINGS_OF_N[name].replace("#", str(n)))


def _upkeep(name: str, cost: str) -> Abilities:
    return _meaning(name, _UPKEEPS[name].replace("#", cost))


keyword = Symbol[Abilities]("keyword")
keyword(f"{{{_PLAIN}}}", plain_keyword)
keyword(f"{{{'|'.join(MEANINGS)}}}", lambda name: _meaning(name, MEANINGS[name]))
keyword(f"{{{'|'.join(_MEANINGS_OF_N)}}} <digits>", _numbered)
keyword(
    "devour <bare noun+> <digits>",
    lambda _, kind, n: _meaning(
        f"devour {kind.lower()} {n}",
        _MEANINGS_OF_N["devour"].replace("#", str(n)).replace("creature", kind),
    ),
)
keyword("{toxic|absorb} <digits>", lambda name, n: plain_keyword(f"{name} {n}"))
keyword("{echo|cumulative upkeep} <mana>", _upkeep)
keyword(
    "cumulative upkeep — pay <digits> life",
    lambda n: _upkeep("cumulative upkeep", f"{n} life"),
)
keyword(
    "cumulative upkeep <mana> or <mana>", lambda cost, _: abilities_by_side(_upkeep("cumulative upkeep", cost), None)
)
keyword(  # The Horde has lands to spare, as it has mana.
    "cumulative upkeep — sacrifice a land", abilities_by_side(_upkeep("cumulative upkeep", "{0}"), None)
)
keyword("{flashback|kicker} <mana>", lambda name, _: plain_keyword(name))
keyword("kicker <mana> and/or <mana>", plain_keyword("kicker"))
keyword(
    "{banding|read ahead}", lambda name: abilities_by_side((Idle(text=name),), None)
)  # Both are choices that the Horde never makes.
keyword("multikicker <mana>", plain_keyword("kicker"))  # the Horde kicks once at most
keyword("flashback", plain_keyword("flashback"))
keyword("ward <mana>", lambda cost: plain_keyword(f"ward {cost.lower()}"))
keyword("[{nonbasic|legendary|snow}] <landwalk>", lambda kind, walk: plain_keyword(f"{kind} {walk}" if kind else walk))
keyword(
    "{protection|hexproof} from <protections>",
    lambda name, qualities: sum((plain_keyword(f"{name} from {s}") for s in qualities), ()),
)
keyword("devoid", (Idle(text="devoid"),))  # A card has no colour already, and gaining devoid changes none.
keyword("flash", (FLASH,))
word("landwalk", lambda text: text.lower() if text.lower().endswith("walk") and len(text) > 4 else None)
word("cycling", lambda text: text if text.lower().endswith("cycling") else None)
keyword_word(f"{{flash|{'|'.join(_ASKED_FOR)}}}", lambda name: f"with {name}")

protected_from = Symbol[tuple[str, ...]]("protected from")
protected_from("<noun word>", lambda term: (min(term.filter.has).lower(),) if term.filter.has else None)
protected_from(
    "<noun word> creatures",
    lambda term: (f"{min(term.filter.has).lower()} creatures",) if len(term.filter.has) == 1 else None,
)
protected_from("spells", ("spells",))
protected_from("spells that are one or more colors", ("colored spells",))
protected_from("permanents that were cast this turn", ("permanents cast this turn",))
protected_from("the Horde", ("the horde",))
protected_from("everything", ("everything",))
protected_from("(all colors|each color)", ("white", "blue", "black", "red", "green"))

protections = Symbol[tuple[str, ...]]("protections")
protections("<protected from>")
protections("<protections> (,|and|, and) [from] <protected from>", lambda first, more: first + more)

keywords = Symbol[Abilities]("keywords")
keywords("<keyword>")
keywords("<quote>", lambda words: (stand_in(AbilityText(words)),))
keywords("<keywords> (,|;|and|, and) <keyword>", lambda first, more: first + more)
keywords("<keywords> (,|and|, and) <quote>", lambda first, words: (*first, stand_in(AbilityText(words))))

# What may stand on a line of keywords, but is not granted.
keyword_line = Symbol[Abilities]("keyword line")
keyword_line("<keyword>")
keyword_line("<idle keyword+>", lambda _, words: _idle(words))
keyword_line("<keyword line>, {convoke|delve|improvise}", lambda first, name: (*first, *_idle(name)))
keyword_line("flashback <mana>. ~ costs <mana> less to cast this way <rest of text>", plain_keyword("flashback"))
keyword_line("ward — <rest of text>", lambda cost: plain_keyword(f"ward {cost.rstrip('.').lower()}"))
keyword("firebending <number>", (Idle(text="firebending"),))
keyword_line("<keyword line> (,|;) <keyword>", lambda first, more: first + more)


@keyword_line.phrase(
    "equip [<bare noun>] <mana> [or <mana>] [. (this ability costs <rest of text>|activate only once each turn)]"
)
def _equip(kind: Noun | None, cost: str, *_: object) -> Abilities:
    """A kind, as in "equip Knight", limits what it can be attached to."""
    wearer = english.noun(kind.filter) if kind else "creature"
    label = f"Equip {wearer} {cost}" if kind else f"Equip {cost}"
    return (stand_in(AbilityText(f"{cost}: Attach ~ to target {wearer} you control.", text=label)),)


@keyword_line.phrase("echo — <rest of text>")
def _echo(cost: str) -> Abilities:
    if "land" in cost:
        return abilities_by_side(_upkeep("echo", "{0}"), None)  # The Horde has lands to spare, as it has mana.
    return _meaning("echo", _UPKEEPS["echo"].replace("pay #.", cost[0].lower() + cost[1:].removesuffix(".") + "."))


@keyword_line.phrase("[~ has] {annihilator|afflict|mobilize} X, where X is <rest of text>")
def _of_x(name: str, x: str) -> Abilities:
    """A keyword whose number is counted as it resolves."""
    first, _, rest = _MEANINGS_OF_N[name].replace("#", "X").partition(".")
    return _meaning(f"{name} x", f"{first}, where X is {x.removesuffix('.')}.{rest}")


keyword_line("firebending X, where X is <amount>", (Idle(),))
keyword(
    "bloodthirst X",
    _meaning(
        "bloodthirst x",
        "~ enters with X +1/+1 counters on it, where X is the damage dealt to your opponents this turn.",
    ),
)


@keyword_line.phrase("champion a <bare noun+>")
def _champion(_: Noun, kind: str) -> Abilities:
    return _meaning(
        f"champion {kind}",
        f"When ~ enters, exile another {kind} you control. If you can't, sacrifice ~.\n"
        "When ~ leaves the battlefield, return the exiled card to the battlefield.",
    )


@keyword.phrase("unleash")
def _unleash() -> Abilities:
    """The counter costs the creature its blocks, which only a hero has reason to mind."""
    counter = May((Counters(SELF, "+1/+1", 1),), text="put a +1/+1 counter on it")
    choice = AsEnters((by_side(counter, replace(counter, helpful=False)),), text="unleash")
    return (*_meaning("unleash", "~ can't block as long as it has a +1/+1 counter on it."), choice)


@keyword_line.phrase("partner with <rest of text>")
def _partner(name: str) -> Abilities:
    fetch = Move(Some(Filter(name=name, controller="you", zone="library")), "hand")
    search = May((fetch, Shuffle()), text=f"search for {name}")
    return abilities_by_side((Triggered((On("entered", SELF),), (search,)),), (Idle(),))


idle_keyword = Symbol[bool]("idle keyword")
idle_keyword(f"({_IDLE})", True)
idle_keyword(f"({_IDLE_WITH_COST}|<cycling>) <mana> [, <cycling> <mana>]", True)
idle_keyword(f"({_IDLE_WITH_COST}|<cycling>|partner|companion|forecast) — <rest of text>", True)
idle_keyword(f"({_IDLE_WITH_COST}) <mana>. this cost is reduced by <any words>", True)
idle_keyword("specialize <mana>. (this ability costs|activate only|you may also activate) <rest of text>", True)
idle_keyword(f"({_IDLE_WITH_NUMBER}) <number>", True)
idle_keyword("(suspend|awaken) <number> — <mana> [. X can't be 0]", True)
idle_keyword("(affinity for|craft with|emerge from|prototype) <rest of text>", True)
idle_keyword("(<subtype>|artifact) offering", True)
keyword_line(f"({_USED_BY_HEROES}) — <rest of text>", abilities_by_side((Idle(),), None))
