"""Reads a sequence of sentences as effects."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache, partial
from typing import Literal, TypeVar, get_args

from msgspec.structs import astuple, replace

from engine.model import abilities as a
from engine.model.abilities import Ref
from engine.model.cards import BASIC_LANDS
from engine.oracle.drafts.nodes import (
    DID,
    Amendment,
    BySide,
    Effects,
    Instead,
    OwnSentence,
    Pronoun,
    StaleX,
    Unread,
    WhereX,
    X,
    stand_in,
)
from engine.oracle.drafts.trees import contains, find, occurs, rewrite, swap
from engine.oracle.heroes.own_cards import is_own_sentence, own_sentence
from engine.oracle.heroes.paragraphs import stands_alone
from engine.oracle.heroes.questions import as_questions
from engine.oracle.heroes.rewordings import rearranged, reworded
from engine.oracle.joining import add_sentence, as_draft
from engine.oracle.options import for_each_option, optional_choice, with_type_chosen_first
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.amounts import how_much
from engine.oracle.phrases.effects.sentences import FREE_X, sentence
from engine.oracle.pronouns.settler import Settler
from engine.oracle.text import DIE_RESULT, with_x_last

T = TypeVar("T")
Way = Literal[  # of reading a sentence of a hero's, in the order that they are tried
    "exact",  # prefers the grammar's reading
    "own",  # first looks for a sentence about the hero's own cards
    "asks last number",  # also asks for a number in the last sentence that the grammar reads but may not settle
    "asks number",  # likewise in every sentence
    "no own pronouns",  # takes no pronoun for the hero's own cards
    "asks condition",  # asks for a condition on what went before
    "asks X",  # asks for an X that was settled elsewhere, as by monstrosity
    "asks that many",  # likewise, for the amount of an event that only the hero saw
]

_SENTENCE = re.compile(r'(?:"[^"]*[^".]"|[^".])*(?:"[^"]*\."|\.|$)')
_EVERY_SENTENCE = 99  # more than any card has
_PAYS_ANY_ENERGY = re.compile(r"you may pay (one or more|any amount of) \{E\}", re.IGNORECASE)
_DIE_TABLE = re.compile(r"((?:[^\n]*\. )?)[Rr]oll a d(4|6|8|10|12|20)\.(\n\d.*)", re.DOTALL)
_FLIPS = (a.Fact("coin"), a.Value("flips won"))  # Each is flipped anew wherever it stands.
_CHOOSES = re.compile(r"\b(choose|vote|separate)", re.IGNORECASE)  # Later sentences depend on such a choice.
_IF_ABOUT_EARLIER = re.compile(
    r"(?:Then if|If|When(?! you (?:play|cast) )(?=[^,]* this way)) "  # A card may be played much later.
    r'((?:it|that \w+|the \w+ card)\b[^,"]*|[^,"]* this way), ((?:(?!instead).)+)'
)
_WOULD_THIS_TURN = re.compile(r"[Ii]f ([^,]* would [^,]*) this turn(.*)")
_REPEATED = re.compile(r"(.*\.) (?:Then r|R)epeat this process (?:once|(\w+) more times)\.")
_IF_YOU_DONT = re.compile(r"If you don't, (.+)")
_SHARED_OTHERWISE = re.compile(r"If .*If .*Otherwise")  # It may answer both conditions.
_TIES_CLAUSES = re.compile(  # With such a word, one clause may not be read apart from the others.
    r"\b(if|when|whenever|unless|each|at the|player|opponent|controller|owner|they|their|X|instead)\b|\"", re.IGNORECASE
)
_CHANGES_ANOTHER = re.compile(
    r"\b(instead|rather than|can't be (regenerated|prevented)|otherwise|X can't|this ability|only)\b", re.IGNORECASE
)


def one_reading(symbol: Symbol[T], text: str) -> T:
    """The only reading of the text. Raises Unread if it has none, or several."""
    readings = symbol.read(text)
    if len(readings) != 1:
        raise Unread(text, readings)
    return readings[0]


def split_sentences(text: str) -> list[str]:
    """The sentences of the text. A full stop in the middle of a quotation does not end one."""
    sentences = _SENTENCE.findall(text)
    return [each.strip() for each in sentences if each.strip()] if "".join(sentences) == text else [text]


def without_full_stop(text: str) -> str:
    """The sentence as patterns spell it: with no full stop, and with a comma outside the quotation that it ends."""
    return re.sub(r'(?<=\S),"', '",', text.removesuffix(".")).replace("hey're ", "hey are ")


@lru_cache(maxsize=4096)
def read_sentence(text: str, hero: bool = False) -> Effects:
    """The draft of one sentence. Raises Unread unless it has exactly one reading."""
    readings = read_or_ask(sentence, without_full_stop(text), hero=hero)
    if len(readings) != 1:
        raise Unread(without_full_stop(text), readings)
    return readings[0]


def read_or_ask(symbol: Symbol[T], text: str, *, hero: bool) -> list[T]:
    """Every reading of the text. If a hero's has none, a condition or a number in it may become a question."""
    read = partial(_readings, symbol, hero=hero)
    readings = read(text)
    if not readings and " where X is" in text:  # An instruction to another player would not say what X is.
        readings = [
            each for each in read(with_x_last(text)) if hero or all(i.who == "you" for i in find(each, a.Instruct))
        ]
    if not readings and symbol is sentence and (rule := _WOULD_THIS_TURN.fullmatch(text)):
        readings = read(f"Until end of turn, if {rule[1]}{rule[2]}")
    if readings or not hero:
        return readings
    text = reworded(text)
    return next(filter(None, map(read, (text, *as_questions(text)))), [])


def _readings(symbol: Symbol[T], text: str, *, hero: bool = True) -> list[T]:
    """Of a sentence, only the readings that have a meaning on that side's cards count."""
    return [each for each in symbol.read(text) if symbol is not sentence or _is_for(each, hero=hero)]


def _is_for(draft: object, *, hero: bool) -> bool:
    """Whether the draft has a meaning on that side's cards."""
    if isinstance(draft, BySide):
        meaning = draft.hero if hero else draft.horde
        return meaning is not None and _is_for(meaning, hero=hero)
    parts = astuple(draft) if isinstance(draft, a.Node) else draft if isinstance(draft, tuple) else ()
    return all(_is_for(part, hero=hero) for part in parts)


def read_effects(text: str, settler: Settler) -> Effects:
    """Reads some sentences, and any modes under them, as finished effects.

    On a hero's card, a sentence about their own cards needs no exact reading. As few of the last sentences as possible
    are left by hand if the whole still cannot be read.
    """
    if not settler.hero:
        return _settle_with_x(settler, _draft(text, hero=False))
    text = rearranged(text, has_x=settler.x is not None)
    count = len(split_sentences(text))
    needless = {
        "asks last number": count == 1,
        "asks condition": _SHARED_OTHERWISE.search(text),
        "asks X": settler.x is not None or "where X" in text or not re.search(r"\bX\b", text),
        "asks that many": not re.search(r"\bthat (many|much)\b", text),
    }
    attempts = [(0, way) for way in get_args(Way) if not needless.get(way)]
    attempts += [(by_hand, way) for by_hand in range(1, count) for way in ("exact", "own")]
    partly: Effects | None = None
    for by_hand, way in attempts:
        if partly and by_hand:
            break
        trial = settler.branch()
        trial.asks_that_many = way == "asks that many"
        with suppress(Unread):
            read = _settle_with_x(trial, _draft(text, hero=True, by_hand=by_hand, way=way))
            settler.from_graveyard = trial.from_graveyard
            if by_hand or not contains(read, a.ByHandStep):
                return read
            if way not in ("asks X", "asks that many"):  # What is left by hand may settle the number only later.
                partly = partly or read
    return partly or _settle(settler, _draft(text, hero=True, by_hand=_EVERY_SENTENCE))


def _hero_sentence(words: str, way: Way, *, is_last: bool) -> Effects:
    """The draft of a sentence of a hero's."""
    if way == "asks condition" and (asking := _with_asked_condition(words) or _with_own_clauses(words, way)):
        return asking
    own = is_own_sentence(words, pronouns_are_own=way != "no own pronouns")
    if (way == "asks number" or (way == "asks last number" and is_last)) and not own:
        questions = (each for each in as_questions(without_full_stop(words)) if "the hero counts" in each)
        if len(readings := next(filter(None, (_readings(sentence, each) for each in questions)), [])) == 1:
            return readings[0]
    draws = "draw " in words.lower()  # A draw is read exactly if a question allows it, since cards count draws.
    exact = read_or_ask if draws else _readings
    if own and (way != "exact" or len(exact(sentence, without_full_stop(words), hero=True)) != 1):
        if _CHANGES_ANOTHER.search(words) and way == "exact":
            raise Unread(words, [])
        plain = sentence.read(without_full_stop(words))
        if len(plain) == 1 and all(isinstance(each, a.Draw) and isinstance(each.count, int) for each in plain[0]):
            return plain[0]
        return (stand_in(own_sentence(words)),)
    try:
        return read_sentence(words, True)
    except Unread:
        if both := _with_own_clauses(words, way):
            return both
        raise


def _with_own_clauses(words: str, way: Way) -> Effects | None:
    """Reads a sentence of which only the first or last clauses are about the hero's own cards."""
    condition, rest = re.findall(r"(?s)^((?:Then if|If|When you do|Otherwise|At the beginning)[^,]*, )?(.*)", words)[0]
    rest = without_full_stop(rest)
    if _TIES_CLAUSES.search(rest):
        return None
    joints = list(re.finditer(r", then |,? and ", rest))
    starts = [joint.end() for joint in reversed(joints) if "may" not in rest[: joint.start()]]
    ends = [joint.start() for joint in joints if "may" not in rest[: joint.start()]]
    for start, end in (*((each, len(rest)) for each in (*starts, 0)), *((0, each) for each in ends)):
        own = rest[start:end]
        if is_own_sentence(own, pronouns_are_own=way != "no own pronouns" and not start) and "draw " not in own.lower():
            marked = f'{condition}{rest[:start]}the hero does "{own}"{rest[end:]}'
            if len(readings := read_or_ask(sentence, marked, hero=True)) == 1:
                return readings[0]
    return None


def _with_asked_condition(words: str) -> Effects | None:
    """Reads a sentence whose condition looks back at what the bot may not have seen, and asks the hero instead."""
    found = _IF_ABOUT_EARLIER.fullmatch(without_full_stop(words))
    if not found or is_own_sentence(found[2], pronouns_are_own=True) or not stands_alone(found[2]):
        return None
    readings = _readings(sentence, f'If the hero says "{found[1]}", {found[2]}')
    return readings[0] if len(readings) == 1 else None


def _draft(text: str, *, hero: bool, by_hand: int = 0, way: Way = "exact") -> Effects:
    """The effects with their pronouns not yet settled. The last `by_hand` sentences are left to the hero."""
    if table := _DIE_TABLE.fullmatch(text):
        return _draft_table(table, hero=hero, way=way)
    if not by_hand and (repeated := _REPEATED.fullmatch(text)):
        return _draft_repeated(repeated, hero=hero, way=way)
    if way == "asks X":
        return _with_x_asked(_draft(text, hero=hero))
    head, *bullets = text.split("\n•")
    head = with_type_chosen_first(head)
    if not bullets and not by_hand and (options := for_each_option(text)):
        return (a.Modal(tuple(a.Mode(name, _draft(words, hero=False)) for name, words in options.items())),)
    if not hero and not bullets and (later := optional_choice(text)):
        return (*_draft(later[0], hero=False), a.If(DID, _draft(later[1], hero=False)))
    if hero and _PAYS_ANY_ENERGY.search(head):
        head = re.sub(r"\bthat (many|much)\b", "X", head).replace(", where X is the amount of {E} paid this way", "")
    if hero:  # A hero casts cards by hand, but the bot can still do what comes before that.
        head = re.sub(r'(^|\. )(?!If|When)([^."]*), then you may (?=cast|play)', r"\1\2. Then you may ", head)
    sentences = split_sentences(re.sub(r"(?<=process X times)\.", ":", head))
    parts: list[Effects] = []
    left: list[str] = []  # the sentences left to the hero
    for place, words in enumerate(sentences):
        try:
            if place >= len(sentences) - by_hand or any(map(_CHOOSES.search, left)):
                raise Unread(words, [])
            new = _hero_sentence(words, way, is_last=place == len(sentences) - 1) if hero else read_sentence(words)
            if " instead" in words and contains(new, OwnSentence) and not contains(tuple(parts[-1:]), OwnSentence):
                raise Unread(words, [])  # It replaces something that the bot would do.
            if hero and parts and (declined := _IF_YOU_DONT.fullmatch(without_full_stop(words))):
                parts[-1] = _with_words_for_no(parts[-1], declined[1])
            add_sentence(parts, _with_its_context(parts, new))
        except Unread:
            if not hero or bullets or _CHANGES_ANOTHER.search(words):
                raise
            parts.append((a.ByHandStep(words),))
            left.append(words)
    effects = sum(parts, ())
    if bool(bullets) != any(not modal.modes for modal in find(effects, a.Modal)):
        raise Unread(text)
    modes = tuple(a.Mode(bullet.strip(), _draft(bullet.strip(), hero=hero, way=way)) for bullet in bullets)
    return rewrite(effects, lambda e: replace(e, modes=modes) if isinstance(e, a.Modal) and not e.modes else None)


def _draft_table(table: re.Match[str], *, hero: bool, way: Way) -> Effects:
    """Rolls a die, and does what the row for its result says. No row may have an X of its own."""
    before, sides, rows = table.groups()
    if "X" in table[0]:
        raise Unread(table[0])
    cases = []
    for row in rows.strip().split("\n"):
        if not (result := DIE_RESULT.match(row)):
            raise Unread(row)
        least, most = int(result[1]), int(sides if result[3] else result[2] or result[1])
        within = a.Joined("and", (a.Compare(X, ">=", least), a.Compare(X, "<=", most)))
        cases.append(a.If(within, _draft(row[result.end() :], hero=hero, way=way)))
    return (*(_draft(before.strip(), hero=hero, way=way) if before else ()), a.SetX(a.Die(int(sides))), *cases)


def _draft_repeated(repeated: re.Match[str], *, hero: bool, way: Way) -> Effects:
    """Does all that the earlier sentences say, and then again. It may have no target, which would be picked anew."""
    process = _draft(repeated[1], hero=hero, way=way)
    if contains(process, a.Target | a.ByHandStep | WhereX):
        raise Unread(repeated[0])
    return (*process, a.Repeat(one_reading(how_much, repeated[2]) if repeated[2] else 1, process))


def _with_words_for_no(effects: Effects, words: str) -> Effects:
    """Gives the last "may" the words for what happens if the hero declines it."""
    mays = list(find(effects, a.May))
    return swap(effects, mays[-1], replace(mays[-1], if_not=words)) if mays else effects


def _with_x_asked(effects: Effects) -> Effects:
    """Asks for X just before it is needed, and so inside an "if" when nothing else uses it."""
    first, *later = [place for place, each in enumerate(effects) if occurs(X, each)] or [0]
    match effects[first:]:
        case (a.If() as case, *rest) if not later and not occurs(X, (case.condition, case.otherwise)):
            return (*effects[:first], replace(case, then=_with_x_asked(case.then)), *rest)
    return (*effects[:first], stand_in(WhereX(a.Asked("What is X for ~?", 1))), *effects[first:])


def _with_its_context(parts: list[Effects], new: Effects) -> Effects:
    """Joins a hero's own sentences into one if any puts a card into play, since they are then told to do it all."""
    if len(new) == 1 and isinstance(later := as_draft(new[0]), OwnSentence):
        while parts and len(parts[-1]) == 1 and isinstance(earlier := as_draft(parts[-1][0]), OwnSentence):
            if not (later.puts_into_play or earlier.puts_into_play):
                break
            parts.pop()
            later = OwnSentence(f"{earlier.words} {later.words}", earlier.looks_back, puts_into_play=True)
        return (stand_in(later),)
    return new


def _settle_with_x(settler: Settler, effects: Effects) -> Effects:
    """If X may change while it is in use, it is worked out at the start. It must not rest on what is picked later."""
    pronouns = list(find(tuple(find(effects, WhereX)), Pronoun))
    is_of_the_cost = {each.verb for each in pronouns} == {"sacrificed"} and not contains(effects, a.Sacrifice)
    if not pronouns and _seeks_x_again(effects, hero=settler.hero):
        settler.fixes_x = True
        return _settle(settler, effects)
    try:
        if contains(effects, WhereX):
            _settle(settler.branch(), effects)
    except Unread as failure:
        start = next(n for n, each in enumerate(effects) if contains(each, WhereX))
        later = rewrite(effects[start:], lambda node: node.horde if isinstance(node, BySide) else None)
        picks_later = contains(effects[start:] if settler.hero else later, a.Target | a.Some | a.All | a.Top)
        settler.fixes_x = is_of_the_cost or (isinstance(failure, StaleX) and not (pronouns and picks_later))
    return _settle(settler, effects)


def _seeks_x_again(effects: Effects, *, hero: bool) -> bool:
    """Whether more than one effect uses an X that a hero is asked for, or that is the Horde's die (A9)."""
    defined = tuple(find(effects, WhereX))
    counted = [each.filter for each in find(defined, a.Count)]
    if hero:  # "Their graveyard" needs the player whom an effect goes on to name.
        sought = bool(counted) and all(each.controller in (None, "you", "target player") for each in counted)
    else:
        lands = (each for each in counted if each.has & {"land", *BASIC_LANDS} and each.zone == "battlefield")
        sought = contains(defined, a.Die) or any(each.controller == "you" for each in lands)
    uses = [each for each in effects if occurs(X, each)]
    return sought and (len(uses) > 1 or any(occurs(X, each.effects) for each in find(effects, a.Repeat)))


def _settle(settler: Settler, effects: Effects) -> Effects:
    """Settles the pronouns of a draft, and then judges each "may" in it."""
    read = settler.whole(effects)
    if contains(read, Amendment | Instead) or sum(node in _FLIPS for node in a.walk(read)) > 1:
        raise Unread
    read = _watch_deaths_first(read)
    return _weigh_costs(_mark_doubtful_mays(read) if settler.hero else read)


def _watch_deaths_first(effects: Effects) -> Effects:
    """Moves "whenever a creature dies this turn" ahead of the damage or shrinking that comes just before it.

    What those kill dies once the ability has resolved, but the heroes are asked about their undeclared cards at once.
    """
    match effects:
        case (
            *earlier,
            a.Modify() | a.Counters() | a.Damage() as deadly,
            a.SetUpEffect(a.Triggered(on=(a.On("died", a.Filter()),))) as watch,
        ) if not occurs(a.IT, watch):
            return (*earlier, watch, deadly)
    return effects


def _mark_doubtful_mays(effects: Effects) -> Effects:
    """Marks as not helpful each "may" that a hero might turn down, because a helpful one is taken without asking."""
    has_a_no = occurs(a.Not(DID), effects)

    animating = {each.while_counter for each in find(effects, a.Modify) if "creature" in each.change.add_words}

    def doubtful(effect: a.Effect) -> bool:
        if isinstance(effect, a.Tap):
            return effect.how == "freeze"
        if isinstance(effect, a.Counters):
            return effect.remove or not (effect.kind.startswith(("+", "-", "quest")) or effect.kind in animating)
        if isinstance(effect, a.Damage):
            return effect.to == a.SELF
        if isinstance(effect, a.Modify):  # A new base size may be smaller than the old one.
            change = effect.change
            return (change.base_power, change.base_toughness) != (None, None) and "creature" not in change.add_words
        return isinstance(effect, a.CastCards | a.Attach | a.MatchCounters | a.MoveCounters) or (
            isinstance(effect, a.Move) and isinstance(effect.what, Ref)
        )

    def marked(may: a.Node) -> a.May | None:
        if isinstance(may, a.May) and may.who == "you" and (has_a_no or any(map(doubtful, may.effects))):
            return replace(may, helpful=False)
        return None

    return rewrite(effects, marked)


def _weigh_costs(effects: Effects) -> Effects:
    """Looks at each "may" that is a cost. It is not helpful if it buys nothing, and is paid in full or not at all."""

    def weigh(may: a.Node) -> a.May | None:
        if not isinstance(may, a.May) or len(may.effects) != 1:
            return None
        (cost,) = may.effects
        if buys_nothing := effects[-2:] == (may, a.If(DID, ())):
            may = replace(may, helpful=False)
        some = getattr(cost, "what", None)
        own = isinstance(cost, a.Sacrifice | a.Discard) and cost.who in (
            may.who,
            "that player" if may.who != "you" else "",
        )
        if own and (may == effects[-1] or getattr(some, "up_to", False)):
            return replace(may, helpful=False)  # nothing comes of it, or it would take everything
        parts = some.parts if isinstance(some, a.Both) else (some,)
        needed = [each for each in parts if isinstance(each, a.Some) and not each.up_to]
        is_several = (len(needed) > 1 and occurs(DID, effects)) or any(each.count != 1 for each in needed)
        if is_several and may.who == "you" and may != effects[-1]:
            if len(needed) == 1 and needed[0].count == a.Value("x") and occurs(FREE_X, effects):
                return replace(may, any_amount=True)
            checks = tuple(a.Compare(_count_own(each), ">=", each.count) for each in needed)
            enough = checks[0] if len(checks) == 1 else a.Joined("and", checks)
            nothing = a.Choose(replace(needed[0], count=0))  # half of a cost cannot be paid
            return replace(may, effects=(a.If(enough, may.effects, (nothing,)),))
        return may if buys_nothing else None

    return _with_x_named(rewrite(effects, weigh))


def _with_x_named(effects: Effects) -> Effects:
    """The question for an X that a hero pays in cards says what it is for, and offers what the bot can see.

    They likely tap all that they can, but give up only one.
    """
    for may in find(effects, a.May):
        if may.any_amount and (some := next(find(may.effects, a.Some), None)):
            able = _count_own(some)
            likely = able if isinstance(may.effects[0], a.Tap) else a.Math("min", able, 1)
            return swap(effects, FREE_X, a.Asked(f"What is X, to {may.text}?", likely))
    return effects


def _count_own(some: a.Some) -> a.Count:
    return a.Count(
        some.filter if some.filter.owner else replace(some.filter, controller=some.filter.controller or "you")
    )
