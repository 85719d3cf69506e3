"""Numbers that the engine works out, such as "the number of Zombies you control" or "its power"."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from engine.model.abilities import (
    COMMANDER_CASTS,
    SELF,
    All,
    Amount,
    Asked,
    Count,
    Devotion,
    Die,
    Filter,
    Math,
    Ref,
    Stat,
    StatName,
    Target,
    Value,
    Who,
)
from engine.oracle.drafts.nodes import (
    DEVOURED,
    DIFFERENCE,
    RESULT,
    THAT_MUCH,
    THEM,
    THEY,
    Pronoun,
    ThisWay,
    X,
    as_pronoun,
    by_side,
    stand_in,
    those,
)
from engine.oracle.drafts.shorthand import having, plus, times
from engine.oracle.parser.symbols import Symbol

COLORS_SPENT = Asked("How many colours of mana were spent?", 3)

rounded = Symbol[Literal["/up", "/down"]]("rounded")
rounded("rounded up", "/up")
rounded("rounded down", "/down")

this_way = Symbol[str]("this way")
this_way(
    "{destroyed|sacrificed|exiled|discarded|revealed|milled|returned|drawn|tapped|countered|created|manifested"
    "|removed} this way"
)
this_way("that died this way", "destroyed")
this_way("put into (a|your|their) graveyard this way", "buried")
this_way("dealt damage this way", "damaged")
this_way("put into exile this way", "exiled")
this_way("<arrival> this way")
arrival = Symbol[str]("arrival")
arrival("(put into|returned to) (your|its owner's|their owners') hand", "put into a hand")
arrival("(put onto|returned to) the battlefield", "put into play")

# What can follow "for each" or "the number of".
countable = Symbol[Amount]("countable")


@countable.phrase("<description+>")
def _counted(filter: Filter, words: str) -> Count | None:
    """Other phrases count blockers, what was "destroyed this way", and what entered and may have left again."""
    this_way = (among := as_pronoun(filter.among)) and among.verb
    return (
        None
        if this_way
        or (filter.in_combat_with and filter.has == {"creature", "blocking"})
        or "single graveyard" in words
        or ("new" in filter.has and " control that " not in words)
        else Count(filter)
    )


# What the bot can count only for the Horde. A hero is asked, and offered what the bot can see.
hordes_countable = Symbol[Amount]("Horde's countable")
countable("<Horde's countable+>", lambda known, words: by_side(known, Asked(f"How many: {words}?", known)))

_REMOVED = stand_in(ThisWay("removed"))
countable("<noun> <this way>", lambda noun, verb: stand_in(ThisWay(verb, noun.filter)))
countable(
    "<noun> you (put into|returned to) your hand this way",
    lambda noun: by_side(stand_in(ThisWay("put into a hand", noun.filter)), None),
)
countable("spell and ability countered this way", stand_in(ThisWay("countered")))
countable(  # A hero's only opponent is the Horde.
    "opponent who controlled a <noun> <this way>",
    lambda noun, verb: by_side(
        None, Math("min", 1, stand_in(ThisWay(verb, replace(noun.filter, controller="opponents"))))
    ),
)
countable("<bare noun> (it|~) devoured", lambda noun: by_side(Count(replace(noun.filter, among=DEVOURED)), None))
countable(
    "<noun+> you controlled that (was|were) <this way+>",
    lambda noun, name, verb, done: by_side(
        None,
        Asked(
            f"How many of the hero's {name} were {done}?",
            stand_in(ThisWay(verb, replace(noun.filter, controller="you"))),
        ),
    ),
)
countable(
    "(<counter>|counter) removed this way",
    lambda _: by_side(_REMOVED, Asked("How many counters were removed in all?", _REMOVED)),
)
countable("<counter> on <ref>", lambda kind, ref: Stat("counters", ref, counter=kind))
countable(
    "(<counter>|counter) (<ref> had on it|that was on <ref>)",
    lambda kind, ref: Stat("counters", ref, counter=kind or ""),
)
countable(
    "<description> beyond the first",
    lambda filter: None if filter.in_combat_with or filter.among else Math("max", 0, Math("-", Count(filter), 1)),
)
countable(
    "<noun> in your (hand and [in] [your] graveyard|graveyard and [in] [your] hand)",
    lambda cards: (
        None
        if cards.placed
        else plus(*(Count(replace(cards.filter, controller="you", zone=zone)) for zone in ("hand", "graveyard")))
    ),
)
countable(  # The Horde's lords are no commanders.
    "time you've cast (your|a) commander from the command zone this game",
    by_side(0, COMMANDER_CASTS),
)
countable("counter (on|among) <plural description>", lambda filter: Stat("counters", All(filter)))
countable("counter on <ref>", lambda ref: Stat("counters", ref))
countable("kind of counter on <ref>", lambda ref: Stat("kinds of counter", ref))
countable("<counter> (on|among) <plural description>", lambda kind, filter: Stat("counters", All(filter), counter=kind))
countable("(opponent [you have]|of your opponents)", Value("players", "opponents"))
countable("player [in the game]", Value("players", "everyone"))
countable("creature blocking (it|~|that creature)", Value("blockers"))
countable("creature blocking it beyond the first", Math("max", 0, Math("-", Value("blockers"), 1)))
countable("poison counter <controller> have", lambda who: Value("poison", who))
countable("creature that died this turn", Value("creatures died", "everyone"))
countable("creature that died under your control this turn", Value("creatures died"))
countable("(creature that attacked|creature you attacked with) this turn", Value("creatures attacked"))
countable("spell cast this turn", Value("spells cast", "everyone"))
countable("spell your opponents have cast this turn", Value("spells cast", "opponents"))
countable("card your opponents have drawn this turn", Value("cards drawn", "opponents"))
countable("1 damage dealt to you this turn", Value("damage taken"))
countable(
    "<digits> life <controller> [have] {gained|lost} this turn",
    lambda n, who, how: life_this_turn(how, who) if n == 1 else Math("/down", life_this_turn(how, who), n),
)
countable("(spell you've cast|spell you cast) this turn", Value("spells cast"))
countable("spell cast before it this turn", Value("spells cast before", "everyone"))
countable("other spell cast this turn", Math("-", Value("spells cast", "everyone"), 1))
countable("other spell you've cast this turn", Math("max", 0, Math("-", Value("spells cast"), 1)))
countable("spell (they've|that player has) cast this turn", Value("spells cast", THEY))
countable("card (they've|that player has) drawn this turn", Value("cards drawn", THEY))
countable("card you've drawn this turn", Value("cards drawn"))
countable("1 life (you|they) (gained|lost)", THAT_MUCH)
countable("1 life lost this way", stand_in(ThisWay("lost")))
countable("1 damage (prevented this way|dealt to (it|you|them))", THAT_MUCH)
countable("<colors> mana symbol in the mana costs of permanents you control", Devotion)
countable("card type among <description>", lambda filter: Count(filter, "card types"))
countable("permanent type among <description>", lambda filter: Count(filter, "permanent types"))
countable("creature type among <description>", lambda filter: Count(filter, "creature types"))
countable("(different|) mana value among <description>", lambda filter: Count(filter, "mana values"))
countable("color among <description>", lambda filter: Count(filter, "colors"))
countable(
    "of that spell's colors",
    by_side(Count(Filter(among=stand_in(Pronoun(noun=frozenset(), spell=True))), "colors"), None),
)
countable("different power among <description>", lambda filter: Count(filter, "powers"))
countable("(differently named <description>|<description> with different names)", lambda filter: Count(filter, "names"))
countable(
    "basic land type among lands you control", by_side(Math("min", 5, Die()), Asked("How many basic land types?", 3))
)
countable(
    "color of mana spent to cast (it|~)",
    by_side(Value("colors spent"), COLORS_SPENT),
)
countable(  # The Horde pays in mana alone.
    "creature that convoked (it|~)", by_side(0, Asked("How many creatures convoked it?", 1))
)
countable("time (it|~|he|she) was kicked", Value("kicks"))
countable("card looked at while scrying this way", by_side(Value("that many"), None))
countable("flip you won", Value("flips won"))
countable("opponent you attacked [this combat]", Value("players attacked"))
hordes_countable("(player|opponent) being attacked", Value("players attacked"))
countable("coin that comes up heads", by_side(None, X))
countable("the hero counts <quote>", lambda words: by_side(None, Asked(f'How many, "for each {words}"?', 1)))
countable(
    "time its {squad|replicate} cost was paid",
    lambda cost: by_side(None, Asked(f"How many times was the {cost} cost paid?", 1)),
)
countable("<countable> and (each|for each) <countable>", plus)


# What can follow "for every".
Symbol[Amount]("share of")("<digits> <countable>", lambda n, whole: Math("/down", whole, n))


def life_this_turn(how: str, who: Who = "you") -> Value:
    """The life that a player has "gained" or "lost" this turn."""
    return Value("life gained" if how == "gained" else "life lost", who)


colors = Symbol[tuple[str, ...]]("colors")
colors("<color>", lambda color: (color,))
colors("<color> and <color>", lambda *both: both)
colors("<color>, <color>, and <color>", lambda *three: three)

quantity = Symbol[Amount]("quantity")
quantity("<number>")
hordes_quantity = Symbol[Amount]("Horde's quantity")
quantity("<Horde's quantity+>", lambda known, words: by_side(known, Asked(f"What is {words}?", known)))
quantity("the [total] number of <countable>")
quantity("<possessive> <stat>", lambda ref, stat: Stat(stat, ref))
quantity("the <stat> of <ref>", lambda stat, ref: Stat(stat, ref))
quantity("the total <stat> of [the|all] <plural description>", lambda stat, filter: Stat(stat, All(filter)))
quantity(
    "the <stat> of target creature you control",
    lambda stat: by_side(None, Stat(stat, Target(having("creature", controller="you")))),
)
quantity("the total <stat> of <ref>", lambda stat, ref: Stat(stat, ref))
quantity(
    "the total <stat> of the creatures {sacrificed|destroyed} this way", lambda stat, verb: Stat(stat, those(verb))
)
quantity(
    "the greatest <stat> among creatures {sacrificed|destroyed} this way",
    lambda stat, verb: Stat(stat, those(verb), "greatest"),
)
quantity("their total <stat>", lambda stat: Stat(stat, THEM))
quantity("the (greatest|highest) <stat> among <description>", lambda stat, filter: Stat(stat, All(filter), "greatest"))
quantity(
    "the greatest power (and/or|or) toughness among <description>",
    lambda filter: Math("max", Stat("power", All(filter), "greatest"), Stat("toughness", All(filter), "greatest")),
)
quantity("the (least|lowest) <stat> among <description>", lambda stat, filter: Stat(stat, All(filter), "least"))
quantity(
    "the (greatest|highest) <stat> among (them|those cards|those creatures)", lambda stat: Stat(stat, THEM, "greatest")
)
hordes_quantity("your Ring-bearer's <stat>", lambda stat: Stat(stat, All(having("ring-bearer", controller="you"))))
quantity("the lowest life total among [all] players", Math("min", Value("life", "horde"), Value("life", "heroes")))
quantity("the highest life total among [all] players", Math("max", Value("life", "horde"), Value("life", "heroes")))
quantity(
    "(the highest life total among your opponents|the life total of an opponent with the most life)",
    Value("life", "opponents"),
)
quantity("the total [amount of] life {gained|lost} by <player> this turn", life_this_turn)
quantity("your devotion to <colors>", Devotion)
quantity("<whose> life total", lambda who: Value("life", who))
quantity(
    "the [total] [amount of] life <player> [have] {gained|lost} this turn", lambda who, how: life_this_turn(how, who)
)
quantity("the [total] [amount of] life you've {gained|lost} this turn", life_this_turn)
quantity("the [total] [amount of] life lost this way", stand_in(ThisWay("lost")))
quantity("the [amount of] damage dealt this way", stand_in(ThisWay("damaged")))
quantity("the amount of damage dealt to (it|~) this turn", Stat("damage", SELF))
quantity(
    "(that damage|that number|that amount|the damage|the [amount of] damage dealt|the damage prevented this way|"
    "the amount of damage (it|~|those creatures) dealt to that player|the amount of life you gained)",
    THAT_MUCH,
)
quantity(
    "the greatest number of cards a player discarded this way",
    Math("max", Value("horde's this way"), Asked("What is the most that one hero discarded?", 4)),
)
quantity("the greatest number of cards an opponent has drawn this turn", Value("cards drawn", "opponents", of_one=True))
quantity("the hero counts <quote>", lambda words: by_side(None, Asked(f"What is {words}?", 1)))
quantity("(the chosen number|the total amount of mana paid this way)", by_side(None, X))
quantity("<whose> starting life total", lambda who: Value("starting life", who))
quantity("the number of turns (you have|the Horde has) begun", by_side(Value("turn"), None))
hordes_quantity("the number of turns you've taken this game", Value("turn"))
quantity("that excess damage", THAT_MUCH)
quantity("the difference", DIFFERENCE)
quantity("the result", RESULT)
quantity("<possessive> total power and toughness", lambda ref: plus(Stat("power", ref), Stat("toughness", ref)))
quantity("twice <quantity>", lambda n: times(2, n))
quantity("<digits> times <quantity>", times)
quantity("half <quantity>, <rounded>", lambda n, op: Math(op, n, 2))

amount = Symbol[Amount]("amount")
amount("<quantity>")
amount("<quantity> or <quantity>, whichever is greater", lambda a, b: Math("max", a, b))
amount("<quantity> plus <quantity>", plus)
amount("<quantity> minus <quantity>", lambda a, b: Math("max", 0, Math("-", a, b)))

# A number that stands before its noun: "draw two cards", "that much life".
how_much = Symbol[Amount]("how much")
how_much("<count>")
how_much("(that many|that much|that amount of)", THAT_MUCH)
how_much("twice (that many|that much)", times(2, THAT_MUCH))
how_much("twice <number>", lambda n: times(2, n))
how_much("<digits> times <number>", times)
how_much("<number> plus <digits>", plus)
how_much("(that many|that much) plus <digits>", lambda n: plus(THAT_MUCH, n))
how_much("(that many|that much|{X}) minus <digits>", lambda x, n: Math("max", 0, Math("-", X if x else THAT_MUCH, n)))


@quantity.phrase("the difference between <possessive> power and toughness")
def _difference(ref: Ref) -> Amount:
    return _gap(Stat("power", ref), Stat("toughness", ref))


@quantity.phrase("the difference between <quantity> and <quantity>")
def _gap(first: Amount, second: Amount) -> Amount:
    return Math("max", Math("-", first, second), Math("-", second, first))


@hordes_quantity.phrase("the greatest <stat> among <plural description> and <plural description>")
def _greatest_in_two_zones(stat: StatName, in_play: Filter, buried: Filter) -> Amount | None:
    if (in_play.controller, in_play.zone, buried.controller, buried.zone) != ("you", "battlefield", "you", "graveyard"):
        return None
    return Math("max", Stat(stat, All(in_play), "greatest"), Stat(stat, All(buried), "greatest"))
