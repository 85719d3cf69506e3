"""Reads one paragraph of rules text as abilities."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import SELF, Ability, Filter, Ref
from engine.oracle.activations import ACTIVATED, open_to_the_heroes, read_activated
from engine.oracle.drafts.nodes import (
    EXILED,
    Abilities,
    AbilityText,
    BySide,
    DraftAbility,
    EffectText,
    Pronoun,
    Unread,
    X,
)
from engine.oracle.drafts.trees import contains, find, occurs, swap
from engine.oracle.drafts.vocabulary import COLOR_WORDS
from engine.oracle.finishing import finish_effects, finish_static, finish_triggered
from engine.oracle.heroes.abilities import from_the_graveyard
from engine.oracle.heroes.costs import ADDITIONAL_COST, additional_cost
from engine.oracle.heroes.own_cards import is_own_sentence, puts_into_play
from engine.oracle.heroes.own_rules import is_own_rule
from engine.oracle.heroes.paragraphs import with_the_heros_help
from engine.oracle.heroes.questions import as_questions
from engine.oracle.heroes.rewordings import reworded
from engine.oracle.options import with_color
from engine.oracle.phrases.abilities.idle import last_resort, permission
from engine.oracle.phrases.abilities.player_status import AT_MAX_SPEED
from engine.oracle.phrases.abilities.statics import ability_opening, ability_sentence
from engine.oracle.phrases.basics.keywords import keyword_line
from engine.oracle.pronouns.mentions import Mention
from engine.oracle.pronouns.settler import Settler
from engine.oracle.sequences import (
    one_reading,
    read_effects,
    read_or_ask,
    split_sentences,
    without_full_stop,
)
from engine.oracle.text import MAX_SPEED_LABEL, spelt_out

_SIEGE = re.compile(r"As ~ enters, choose ([A-Z]\w+) or ([A-Z]\w+)\.")
CHOOSES_COLOR = "As ~ enters, choose a color."
_ONCE = re.compile(r' ?(This ability triggers|Do this) only once each turn\.(?!")')
_TWO_TRIGGERS = re.compile(r"((?:When|At)[^,]+) and ((?:when|at the)[^,]+)(, .+)", re.DOTALL)
_WHEN_CYCLED = re.compile(r"When you cycle ~, (.+)", re.DOTALL)
_WHILE_BURIED = re.compile(r"As long as ~ is in your graveyard(?: and you control (an? [A-Z]\w+))?, (.+)")
_FROM_COMMAND_ZONE = re.compile(r"(\{\w+\})+: Put ~ onto the battlefield from the command zone\.")
_RIDER = re.compile(  # on a permission, which matters only if that is used
    r"(If you do|(If|When) you cast [^,]* this way|If a spell cast this way [^,]*), [^.]*(\"[^\"]*\"|\.)"
    r"|If you cast it any time a sorcery couldn't have been cast, [^.]*\."
    r"|(Those spells cost|This effect reduces only|Mana of any type can be spent) [^.]*\."
)
_LEADS_TO_CASTING = re.compile(
    r".*, if ~ is suspended, remove a time counter from it\."
    r"|(?:When|At)[^,]*, (?:(?:if [^,]*, )?you may cast ~|if ~ is in your graveyard[^,]*, you may cast it) "
    r"from your graveyard(?: this turn)?\."
)
_SOLVED = "Solved — "
_UNLOCKS = "whenever you fully unlock a Room"
_UNSEEN_EVENT = re.compile(  # what a hero does, or what happens to their cards, out of the bot's sight
    r"When(?:ever)? (you (?:activate|clash|commit|complete|cycle|discover|exert|exile|expend|explore|flip|forage"
    r"|foretell|get|give|investigate|mill|pay|play|proliferate|reveal|roll|scry|search|shuffle|spend|surveil|tap|turn"
    r"|win)\b(?:(?! or )[^,])*|you scry or surveil"
    r"|[^,]* cards? (?:leaves? your graveyard|(?:is|are) put into your graveyard[^,]*)), (.+)"
)


class ReadingContext(NamedTuple):
    """What is known about a card while one of its paragraphs is read."""

    hero: bool = False
    x: bool = False  # The cost has an X.
    depth: int = 0  # how many quotations the paragraph is inside
    spell: bool = (
        False  # It is an instant or sorcery, whose "you may cast" is an instruction and no standing permission.
    )
    equipment: bool = False  # It can be attached only to a creature of its own side.
    paid: Mention | None = None  # what the Horde gives up to cast it


def read_spell(text: str, context: ReadingContext) -> a.Spell:
    """Reads the instructions of an instant or sorcery."""
    settler = new_settler(context)
    settler.is_a_spell, settler.mentions = True, [context.paid] if context.paid else []
    effects = read_effects(text, settler)
    if not context.hero and any(isinstance(node, a.Modify) and node.what == a.SELF for node in a.walk_own(effects)):
        raise Unread  # As it resolves is too late for a spell to gain "can't be countered".
    if occurs(a.PAID, effects) and any(each.filter.zone == "graveyard" for each in find(effects, a.Target)):
        raise Unread  # Targets are chosen after the cost is paid, so it could take the very card that paid.
    return a.Spell(effects)


def new_settler(context: ReadingContext) -> Settler:
    """A settler for one ability, in which nothing has been named yet."""
    inner = context._replace(depth=context.depth + 1, x=False, spell=False, equipment=False, paid=None)
    return Settler(hero=context.hero, x=X if context.x else None, finish=lambda drafts: finish_all(drafts, inner))


def _once_a_turn(ability: Ability, subject: str) -> Ability:
    """Limits a trigger to once each turn, or for "do this" the "may" that it opens with."""
    if not isinstance(ability, a.Triggered):
        return ability
    if subject == "Do this" and ability.effects and isinstance(may := ability.effects[0], a.May):
        return replace(ability, effects=(replace(may, once_a_turn=True), *ability.effects[1:]))
    return replace(ability, once_a_turn=True)


@lru_cache(maxsize=4096)
def read_paragraph(text: str, context: ReadingContext) -> tuple[Ability, ...]:
    """Reads a line of keywords, or an activated, triggered or static ability. Raises Unread if any is unclear."""
    try:
        return _read_as_printed(text, context)
    except Unread:
        if (both := _TWO_TRIGGERS.fullmatch(text)) and not _ONCE.search(text):
            with suppress(Unread):
                parts = (f"{each[0].upper()}{each[1:]}{both[3]}" for each in both.groups()[:2])
                return tuple(replace(each, text=text) for part in parts for each in read_paragraph(part, context))
        for plainer in with_the_heros_help(text) if context.hero else ():
            with suppress(Unread):
                return tuple(replace(each, text=text) for each in read_paragraph(plainer, context))
        raise


def _read_as_printed(text: str, context: ReadingContext) -> tuple[Ability, ...]:
    if context.depth > 6:
        raise Unread(text)
    if context.hero and (returns := _FROM_COMMAND_ZONE.fullmatch(text)):
        return (a.Activated("mana", (a.PutIntoPlay(zone="command"),), zone="command", text=returns[0]),)
    if line := keyword_line.read(text) or keyword_line.read(text.removesuffix(".")):
        return tuple(replace(each, text=each.text or text) for each in finish_all(line[0], context))
    if activated := ACTIVATED.fullmatch(text):
        shared = open_to_the_heroes(activated[1], activated[2], new_settler(context))
        usable = shared or (read_activated(activated[1], activated[2], new_settler(context)),)
        return tuple(replace(each, text=text) for each in usable)
    if context.hero and text.startswith(ADDITIONAL_COST):
        return (additional_cost(text, new_settler(context)),)
    if context.hero and (buried := _WHILE_BURIED.fullmatch(text)):
        return from_the_graveyard(read_paragraph(buried[2], context), buried[1], text)
    if context.hero and _LEADS_TO_CASTING.fullmatch(text):
        return (a.Idle(text=text),)  # The card is in its hero's exile or graveyard, and is named when it is cast.
    if context.hero and (cycled := _WHEN_CYCLED.fullmatch(text)):
        cost = (
            "{X}, " if re.search(r"\bX\b", text) and "where X" not in text else ""
        )  # It is the X of the cycling cost.
        used = read_activated(f"{cost}Discard ~", cycled[1], new_settler(context))
        if isinstance(used, a.Activated) and used.effects:
            used = replace(used, effects=(*used.effects, a.Draw("you")))
        return (replace(used, text=text),)
    if text.startswith(_SOLVED):
        gains = read_paragraph(text.removeprefix(_SOLVED), context)
        return (a.Static(SELF, a.Change(gains=gains), a.Is(SELF, Filter(frozenset({"solved"}))), text=text),)
    if text.startswith(MAX_SPEED_LABEL) and not context.hero:
        gains = read_paragraph(text.removeprefix(MAX_SPEED_LABEL), context)
        if any(getattr(gain, "zone", "battlefield") != "battlefield" for gain in gains):
            raise Unread(text)  # Only a permanent can gain an ability.
        return (a.Static(SELF, a.Change(gains=gains), AT_MAX_SPEED, text=text),)
    if parts := spelt_out(text):
        return tuple(replace(each, text=text) for part in parts for each in read_paragraph(part, context))
    first, _, modes = text.partition("\n")
    if modes.count("•") == 2 and (siege := _SIEGE.fullmatch(first)):
        named = zip(siege.groups(), modes[2:].split("\n• "), strict=False)
        return (_chosen_on_entering({f"{name} — {mode}": [mode] for name, mode in named}, text, context),)
    if modes and first == CHOOSES_COLOR:
        by_color = {color.title(): with_color(modes, color).split("\n") for color in COLOR_WORDS}
        return (_chosen_on_entering(by_color, text, context),)
    first, once = _ONCE.sub("", first), _ONCE.search(first)
    openings = read_or_ask(ability_opening, first, hero=context.hero)
    if context.hero and openings and all(map(_is_the_hordes_alone, openings)):
        openings = next(filter(None, map(ability_opening.read, as_questions(reworded(first)))), [])
        openings = [each for each in openings if not _is_the_hordes_alone(each)]
    if context.hero and _UNLOCKS in first:  # The Horde never unlocks a Room, but a hero can report it.
        openings = ability_opening.read(reworded(first))
    if context.hero and contains(tuple(each.on for each in openings if isinstance(each, a.Triggered)), BySide):
        openings = [] if _UNSEEN_EVENT.fullmatch(first) else openings
    if context.hero and first.startswith("Whenever ") and is_own_rule(first):
        return (a.Idle(text=text),)
    if context.hero and not openings and (report := _UNSEEN_EVENT.fullmatch(first)):
        openings = read_or_ask(ability_opening, f'When the hero reports "{report[1]}", {report[2]}', hero=True)
    if (
        context.hero
        and not modes
        and _is_own_trigger(first)
        and (not openings or any(on.label == "never" for on in find(tuple(openings), a.On)))
    ):
        return (a.Idle(text=text),)
    failure, found = None, []
    for start in openings:
        if once and not isinstance(start, a.Triggered):
            raise Unread(text)  # Only a trigger can be limited to once each turn.
        (body,) = find(start.effects, EffectText)
        draft = replace(start, effects=(EffectText(f"{body.words}\n{modes}".strip()),))
        try:
            finished = _finish(draft, context)
            found.append(tuple(_once_a_turn(each, once[1]) for each in finished) if once else finished)
        except Unread as error:
            failure = error
    found = [each for each in found if not contains(each, a.ByHandStep)] or found[-1:]
    if len(set(found)) == 1:
        return tuple(replace(ability, text=text) for ability in found[0])
    if failure or found or modes:
        raise failure or Unread(text)
    whole = ability_sentence.read(without_full_stop(text))
    if context.hero and not whole and len(split_sentences(text)) == 1 and not _is_own_permission(text):
        whole = read_or_ask(ability_sentence, without_full_stop(text), hero=True)
    if context.hero and not whole and _is_own_permission(text):
        return (a.Idle(text=text),)
    if not context.hero and not whole and ("~" in text or not context.spell) and _is_unused_permission(text):
        return (a.Idle(text=text),)
    drafts = whole[0] if len(whole) == 1 else sum((_sentence(each, context) for each in split_sentences(text)), ())
    read = sorted(finish_all(_with_earlier_subject(drafts), context), key=lambda each: not _removes_abilities(each))
    return tuple(ability if ability.text else replace(ability, text=text) for ability in read)


def _is_the_hordes_alone(opening: a.Triggered | a.AsEnters) -> bool:
    """Whether it waits for an event that the bot cannot watch for on a hero's card."""
    return any(on.hero is None for on in find(getattr(opening, "on", ()), BySide))


def _sentence(text: str, context: ReadingContext) -> Abilities:
    """The draft of one sentence of a static ability."""
    words = without_full_stop(text)
    is_instruction = context.spell and not re.search(r"~|^It also", words)
    exact = context.hero or is_instruction or ability_sentence.read(words)
    return one_reading(ability_sentence if exact else last_resort, words)


def _is_unused_permission(text: str) -> bool:
    """Whether the paragraph lets the Horde cast cards in a way that it never does, and says what would follow."""
    first, *rest = split_sentences(text) or [""]
    return bool(rest) and all(map(_RIDER.fullmatch, rest)) and bool(permission.read(without_full_stop(first)))


def _is_own_permission(text: str) -> bool:
    """Whether the paragraph only lets a hero play or look at their own cards in some unusual way."""
    sentences = split_sentences(text)
    opens = sentences and (
        is_own_rule(sentences[0]) or re.search(r"\b[Yy]ou may (cast|play|plot|look|spend)\b", sentences[0])
    )
    return bool(opens) and all(
        is_own_sentence(each, pronouns_are_own=place > 0) for place, each in enumerate(sentences)
    )


def _is_own_trigger(text: str) -> bool:
    """Whether it triggers on a hero's own doing and then acts only on their own cards, so the bot has no part in it."""
    trigger = re.fullmatch(r"When(?:ever)? ((?:you|~)\b[^,]*), (.+)", text)
    if not trigger or re.search("opponent|player", trigger[1]):
        return False
    if "draw " in trigger[2].lower():  # The bot counts the draws of named cards.
        return False
    sentences = enumerate(split_sentences(trigger[2]))
    return all(
        is_own_sentence(each, pronouns_are_own=place > 0) and not puts_into_play(each) for place, each in sentences
    )


def _removes_abilities(ability: Ability) -> bool:
    """Whether it says "loses all other abilities", which must come before what the same paragraph grants."""
    return isinstance(ability, a.Static) and ability.change.loses_all


def _with_earlier_subject(drafts: Abilities) -> Abilities:
    """Settles "it" in a later static ability of the paragraph as the subject of the one before."""
    done, subject = [], None
    for draft in drafts:
        what = getattr(draft, "what", None)
        if subject and isinstance(what, Pronoun):
            draft = swap(draft, what, subject) if isinstance(subject, Ref) else replace(draft, what=subject)
        elif isinstance(what, Ref | Filter):
            subject = what
        done.append(draft)
    return tuple(done)


def _chosen_on_entering(options: dict[str, list[str]], text: str, context: ReadingContext) -> Ability:
    """An ability by which one option is chosen as the permanent enters. It then keeps that option's abilities."""
    modes = []
    for name, paragraphs in options.items():
        gains = tuple(ability for each in paragraphs for ability in read_paragraph(each, context))
        modes.append(a.Mode(name, (a.Modify(SELF, a.Change(gains=gains), "forever"),)))
    return a.AsEnters((a.Modal(tuple(modes)),), text=text)


def finish_all(drafts: Abilities, context: ReadingContext) -> Abilities:
    """Turns drafts into finished abilities, by reading the text left in them and settling their pronouns."""
    return tuple(ability for each in drafts for ability in _finish(each, context))


def _finish(ability: DraftAbility, context: ReadingContext) -> Abilities:
    settler = new_settler(context)
    match ability:
        case AbilityText():
            inner = context._replace(
                depth=context.depth + 1,
            )
            read = tuple(each for line in _unnested(ability.words).split("\n") for each in read_paragraph(line, inner))
            exiles = any(move.to == "exile" for move in find(read, a.Move))
            if occurs(EXILED, read) and not (exiles or ability.text):
                raise Unread  # It means the cards exiled by the card that grants this ability.
            return tuple(replace(each, text=ability.text or each.text) for each in read)
        case BySide():
            return finish_all(ability.side(hero=context.hero), context)
        case a.Triggered():
            return (finish_triggered(ability, settler, equipment=context.equipment),)
        case a.AsEnters():
            settler.mention(SELF)
            settler.entering = True
            return (a.AsEnters(finish_effects(ability.effects, settler)),)
        case a.EntersAsCopy():
            return (settler.fill(ability),)
        case a.RuleEffect(label="resolves") if not context.spell:
            raise Unread  # A permanent spell goes to no graveyard as it resolves.
        case a.Static() | a.RuleEffect() | a.DamageRule():
            return finish_static(ability, settler)
    return (ability,)


def _unnested(quotation: str) -> str:
    """A quotation as text of its own, in which a quotation inside it has double marks."""
    return re.sub(r"\b(with|has|have|and) '((?:(?!' and ').)*\.)'$", r'\1 "\2"', quotation)
