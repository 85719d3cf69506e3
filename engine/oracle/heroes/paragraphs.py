"""Rewrites a paragraph of a hero's that the grammar cannot read, so that the hero supplies what the bot does not see.

They report an event that only they know of, or say whether one that the bot did see is the right one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from engine.oracle.heroes.questions import WORKS_ELSEWHERE
from engine.oracle.text import MAX_SPEED_LABEL

_TRIGGER = re.compile(r"(When|Whenever) ((?:(?! and when| and at )[^,])+), (.+)", re.DOTALL)
_INTERVENING_IF = re.compile(r'((?:When|Whenever|At) [^,]+), if ((?:(?!\bwould\b)[^,"])+), (.+)', re.DOTALL)
_UNSEEN_ACTIONS = (
    r"(?:is turned face up|explores?|connives?|crews a Vehicle|saddles a Mount(?: or crews a Vehicle)?"
    r"|enlists a creature|becomes (?:crewed|saddled)(?: for the first time each turn)?)"
)
_OF_THE_SOURCE = re.compile(f"~ {_UNSEEN_ACTIONS}")
_UNSEEN = re.compile(
    rf"(?:~ or another|an?|another|one or more) [\w -]+ you control {_UNSEEN_ACTIONS}"
    r"|a permanent is turned face up|your commander is put into the command zone from anywhere"
    r"|the Ring tempts you|you choose a creature as your Ring-bearer"
    r"|you (?:activate|clash|collect evidence|foretell|get one or more \{E\}|manifest dread|plot|roll|solve|tap|turn"
    r"|waterbend|win a coin flip)\b(?:(?! or (?:cast|attack|sacrifice|an? |another ))[^,])*"
    r"|you play a (?:card|land) from exile|you scry or surveil|a permanent you control enters from exile"
    r"|one or more [\w ]*cards are put into exile from your (?:hand|library|graveyard)(?: and/or your \w+)?"
)
_WAY_OF_LEAVING = r"(?:leaves? the battlefield without dying|dies or is put into exile)"
# An event in the text, and a wider one that the bot sees exactly once each time that it happens.
_WIDER_EVENTS = (
    (r"you cast (?!~)(?:(?! or (?:activate|copy|play|cycle|an? )| and | this turn| this way).)+", "you cast a spell"),
    (r"you attack (?:a player |a player or planeswalker )?with (?!an? |another )(?:(?! this turn).)+", "you attack"),
    (r"one or more (?!.* by )[\w -]+ you control (?:with [\w/+ ]+ )?attack(?: a player)?", "you attack"),
    (rf"((?:an?|another|one or more) [\w -]+ you control) {_WAY_OF_LEAVING}", r"\1 leaves the battlefield"),
    (r"~ attacks (?:a player|an opponent|while|with)\b(?:(?! or (?:blocks|becomes)| and isn't).)*", "~ attacks"),
    (r"~ dies during combat", "~ dies"),
    (r"~ enters (?:untapped|from your hand)", "~ enters"),
)
_LOOKS_BACK = re.compile(r"\b(its?|they|them|their|th(at|ose) (?!are|is|has|was)\w+|the \w+ed card)\b")
_SAME_MEANING = (
    (r"^Whenever you attack with (an?|another) ([\w -]*creature|[A-Z]\w+),", r"Whenever \1 \2 you control attacks,"),
    (r"^Whenever you attack with your commander,", "Whenever your commander attacks,"),
    (r"^Whenever you play a land from exile or cast a spell from exile,", "Whenever you play a card from exile,"),
    (r"^Whenever (you cast [\w ]+ spell) from exile,", r"Whenever \1 that was in exile,"),
)


def with_the_heros_help(text: str) -> Iterator[str]:
    """The paragraph in each other wording that comes to the same on a hero's card."""
    for pattern, plainer in _SAME_MEANING:
        if (changed := re.sub(pattern, plainer, text)) != text:
            yield changed
    if "the hero " in text or WORKS_ELSEWHERE.search(text):
        return
    if text.startswith(MAX_SPEED_LABEL):
        yield from _only_if("you have max speed", text.removeprefix(MAX_SPEED_LABEL))
    if (found := _INTERVENING_IF.fullmatch(text)) and stands_alone(found[3]):
        yield f'{found[1]}, if the hero says "{found[2]}", {found[3]}'
    if trigger := _TRIGGER.fullmatch(text):
        yield from _reported_or_asked(*trigger.groups())


def _reported_or_asked(when: str, event: str, effects: str) -> Iterator[str]:
    if _OF_THE_SOURCE.fullmatch(event):
        yield f'{when} the hero reports of ~ "{event}", {effects}'
    if _UNSEEN.fullmatch(event) and stands_alone(effects):
        yield f'{when} the hero reports "{event}", {effects}'
    for pattern, wider in _WIDER_EVENTS:
        is_of_several = wider == "you attack" or event.startswith("one or more")
        if (found := re.fullmatch(pattern, event)) and (not is_of_several or stands_alone(effects)):
            yield f'{when} {found.expand(wider)}, if the hero says "{event}", {effects}'


def stands_alone(effects: str) -> bool:
    """Whether the effects name something of their own before any word that could point back to the trigger."""
    back = _LOOKS_BACK.search(effects)
    named = re.search(r"~|\btarget\b|\b[Cc]reate\b|\byour library\b", effects)
    return not back or bool(named and named.start() < back.start() and not back[0].startswith("th"))


def _only_if(words: str, ability: str) -> Iterator[str]:
    """An ability that its permanent has only while the hero says that the words are true."""
    if trigger := re.fullmatch(r"((?:When|Whenever|At) [^,]+), (.+)", ability, re.DOTALL):
        yield f'{trigger[1]}, if the hero says "{words}", {trigger[2]}'
    elif ". " not in ability and " would " not in ability:  # Nobody is asked while an event is being replaced.
        yield f'As long as the hero says "{words}", {ability[0].lower()}{ability[1:]}'
