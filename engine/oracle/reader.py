"""Reads a whole card: each paragraph of each face, and then whatever depends on several abilities at once."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import SELF, Ability, ByHand, Idle
from engine.model.cards import Card
from engine.oracle import auras, text
from engine.oracle.activations import with_reports_told_apart
from engine.oracle.drafts.nodes import ATTACHED, DEVOURED, EXILED, Unread
from engine.oracle.drafts.shorthand import having
from engine.oracle.drafts.trees import contains, find, occurs, rewrite, rewrite_parts
from engine.oracle.drafts.vocabulary import COLOR_WORDS, is_creature
from engine.oracle.heroes.abilities import refitted
from engine.oracle.heroes.costs import ADDITIONAL_COST, with_costs_for_a_hero
from engine.oracle.layouts import both_halves, read_levels, saga
from engine.oracle.paragraphs import CHOOSES_COLOR, ReadingContext, read_paragraph, read_spell
from engine.oracle.phrases.basics.keywords import keyword
from engine.oracle.pronouns.consequences import names_their_cards
from engine.oracle.spell_costs import keeping_what_paid, what_pays, with_colors_spent

N = TypeVar("N", bound=a.Node)

MAX_TEXT = 2_000  # characters; the longest real card has under half as many
_UNPLAYED_LAYOUTS = {"planar", "scheme", "vanguard", "emblem", "augment"}
_WORKS_IN: dict[a.Zone, str] = {
    "graveyard": r"~ (is in|from) (your|a) graveyard|~ is put into \w+ graveyard from|you discard ~|^Dredge",
    "exile": r"~ (is exiled|is in exile|from exile)",
    "command": r"~ is in the command zone",
    "hand": r"~ (is in|from) your hand",
}
_RULES_OF_COMBAT = ("can attack despite defender", "can't attack", "can't block", "can't be blocked")
_X = re.compile(r" X\b")
_UNUSED_BACKS = {"adventure", "modal_dfc", "prepare", "meld"}


@lru_cache(maxsize=4096)
def read(card: Card, *, hero: bool = False) -> Card:
    """Returns the card with its abilities, read for the Horde or for a hero. What is not understood is ByHand."""
    back = card.back
    if card.layout == "flip" and not back and not card.ruling:  # It has nothing to flip to.
        return replace(card, abilities=(ByHand(text=text.tidy(card.text) or card.type_line),), for_hero=hero)
    if back and not hero and card.layout in _UNUSED_BACKS and "transform" not in card.text.lower():
        back = replace(back, abilities=tuple(Idle(text=each) for each in text.paragraphs(back)))
    elif (
        back
        and card.layout == "split"
        and (both := both_halves(*((h, _read_face(h, hero)) for h in (card, back)), hero=hero))
    ):
        return replace(card, abilities=both, back=replace(back, abilities=()), for_hero=hero)
    elif back and not hero and card.layout == "split":
        back = replace(back, abilities=(ByHand(text=f"{back.name}: {text.tidy(back.text)}"),))
    elif back and card.layout == "flip":
        back = replace(back, abilities=_read_face(back, hero), for_hero=hero)
    elif back:
        back = read(back, hero=hero)
    return replace(card, abilities=_read_face(card, hero), back=back, for_hero=hero)


def renamed(card: Card, name: str) -> Card:
    """The card under another name, by which its text then calls it."""
    if card.given_abilities or card.plain:
        return replace(card, name=name)
    words, ruling = (text.with_name(each, card, name) for each in (card.text, card.ruling))
    return read(replace(card, name=name, text=words, ruling=ruling), hero=card.for_hero)


def _read_face(card: Card, hero: bool) -> tuple[Ability, ...]:
    """The abilities of one face. The instructions of an instant or sorcery are read together as one Spell."""
    whole = "\n".join(text.paragraphs(card))
    unplayed = card.layout in _UNPLAYED_LAYOUTS or "battle" in card.words or (hero and "Room" in card.words)
    if (unplayed and not card.ruling) or len(whole) > MAX_TEXT:
        return (ByHand(text=whole or card.type_line),)
    paragraphs, levels = read_levels(card, hero=hero)
    if cleave := next((each for each in paragraphs if each.startswith("Cleave {")), None):
        paragraphs = _with_cleave(paragraphs, cleave, hero=hero)
    is_spell = bool(card.words & {"instant", "sorcery"})
    context = ReadingContext(hero, x="X" in card.cost, spell=is_spell, equipment="Equipment" in card.words)
    if "Saga" in card.words and not card.ruling:
        try:
            return _with_card_name(
                _cross_checked(saga([text.plain(each, card) for each in paragraphs], context), card, hero), card.name
            )
        except Unread:
            return (ByHand(text=whole or card.type_line),)
    if choice := next((each for each in paragraphs if text.plain(each, card) == CHOOSES_COLOR), None):
        tied = [choice, *(each for each in paragraphs if "the chosen color" in each)]
        paragraphs = ["\n".join(tied), *(each for each in paragraphs if each not in tied)]
    abilities: list[Ability] = []
    instructions: list[str] = []
    for each in paragraphs:
        try:
            read = read_paragraph(text.plain(each, card), context)
        except Unread:
            read = _keywords_apart(each, context)
        if (
            is_spell
            and not _is_keyword(each)
            and (not all(map(_fits_a_spell, read)) or (hero and _is_required_cost(each)))
        ):
            instructions.append(each)
        else:
            abilities += _with_printed_text(read, text.plain(each, card), each)
    if instructions:
        paid = None if hero else what_pays(abilities, " ".join(instructions))
        abilities = keeping_what_paid(
            [*_read_instructions(instructions, card, context._replace(paid=paid)), *abilities]
        )
    return _with_card_name(_cross_checked((*_with_backup(abilities), *levels), card, hero), card.name)


def _with_cleave(paragraphs: list[str], cleave: str, *, hero: bool) -> list[str]:
    """The Horde pays no alternative cost (A9). A hero chooses between the two wordings as between modes."""
    if not hero:
        return [re.sub(r"[][]", "", each) for each in paragraphs]
    words = " ".join(each for each in paragraphs if each != cleave)
    whole, cut = re.sub(r"[][]", "", words), text.tidy(re.sub(r" ?\[[^]]*]", "", words))
    return paragraphs if "X" in cleave or "•" in words else [f"Choose one —\n• {whole}\n• {cut}"]


def _keywords_apart(paragraph: str, context: ReadingContext) -> tuple[Ability, ...]:
    """Leaves an unread paragraph by hand. Of a line of keywords, it leaves only those that are unknown."""
    parts = [] if re.search('[.:"—]', paragraph) else re.split(r"[,;] (?!from |and )", paragraph)
    known: dict[str, tuple[Ability, ...]] = {}
    for part in filter(keyword.read, parts):
        with suppress(Unread):
            known[part] = read_paragraph(part, context)
    rest = ", ".join(part for part in parts if part not in known) if known else paragraph
    return (*(ability for read in known.values() for ability in read), ByHand(text=rest))


def _with_backup(abilities: list[Ability]) -> list[Ability]:
    """Reads backup, which needs the other abilities, because it grants those that are printed after it."""
    done = []
    for place, each in enumerate(abilities):
        lent = tuple(later for later in abilities[place + 1 :] if not later.text.startswith("Backup"))
        if (
            isinstance(each, ByHand)
            and (backup := re.fullmatch(r"Backup (\d)", each.text))
            and not contains(lent, ByHand)
        ):
            another = a.Compare(a.Count(a.Filter(among=a.IT, other=True)), ">=", 1)
            counters = a.Counters(a.Target(having("creature")), "+1/+1", int(backup[1]))
            lend = a.If(another, (a.Modify(a.IT, a.Change(gains=lent)),))
            each = a.Triggered((a.On("entered", SELF),), (counters, lend), text=each.text)
        done.append(each)
    return done


def _is_keyword(paragraph: str) -> bool:
    """Whether the paragraph looks like a keyword. Even an unknown one is not among a spell's instructions."""
    return bool(re.fullmatch(r"(?!Overload)[A-Z][a-z]+( \d+| (\{[\w/]+\})+( and/or \S+)?|—.*)?", paragraph))


def _is_required_cost(paragraph: str) -> bool:
    """Whether the paragraph is an additional cost that must be paid, which the rest of the spell may speak of."""
    choice = r"\bmay\b" if _X.search(paragraph) else r"\b(or|may)\b"  # The spell needs the X that is paid.
    return paragraph.startswith("As an additional cost") and not re.search(choice, paragraph)


def _fits_a_spell(ability: Ability) -> bool:
    """Whether an instant or sorcery can have this ability apart from its instructions."""
    if isinstance(ability, a.Triggered):
        return ability.zone == "graveyard" or all(on.what == SELF for on in ability.on)
    if isinstance(ability, a.Activated):
        return ability.zone != "battlefield"
    if isinstance(ability, a.RuleEffect):
        return ability.kind in ("can't kick", "can't be cast now") or ability.label == "resolves"
    return isinstance(ability, a.Keyword | Idle)


def _with_printed_text(abilities: tuple[Ability, ...], plain: str, printed: str) -> list[Ability]:
    """Gives the abilities the paragraph as printed for their text, in place of the form that the grammar read."""
    return [replace(each, text=printed) if each.text == plain else each for each in abilities]


def _read_instructions(paragraphs: list[str], card: Card, context: ReadingContext) -> list[Ability]:
    """Reads what an instant or sorcery does, and what it does when overloaded."""
    overloads = [each for each in paragraphs if each.startswith("Overload ")]
    paragraphs = [each for each in paragraphs if each not in overloads]
    printed = "\n".join(paragraphs)
    words = " ".join(text.plain(each, card) for each in paragraphs)
    cost = ""
    if words.startswith(ADDITIONAL_COST):
        context = context._replace(x=context.x or (context.hero and bool(_X.search(words.partition(".")[0]))))
        cost, _, rest = words.removeprefix(ADDITIONAL_COST).partition(". ")
        words = f"{cost}. {rest}" if context.hero else words
    parts = [words]
    if (modal := next((each for each in paragraphs[:-1] if "\n•" in each), None)) and text.plain(modal, card) in words:
        before, modes, after = words.partition(text.plain(modal, card))  # What follows is no part of the last mode.
        parts = [before + modes, after.strip()]
    try:
        effects = sum((read_spell(part, context).effects for part in parts), ())
        read: list[Ability] = [a.Spell(effects, _cost_steps(cost, effects, context), text=printed)]
        if overloads and context.hero:
            read.append(
                a.Overload(read_spell(re.sub(r"\b[Tt]arget\b", "each", words), context).effects, text=overloads[0])
            )
    except Unread:
        return [ByHand(text="\n".join(paragraphs + overloads))]
    if all(isinstance(effect, a.ByHandStep) for effect in getattr(read[0], "effects", ())):
        return [ByHand(text=printed)]
    return read if context.hero else read + [Idle(text=each) for each in overloads]


def _cost_steps(cost: str, effects: tuple[a.Effect, ...], context: ReadingContext) -> int:
    """How many of a spell's first effects are a hero's additional cost, if it is read apart from the rest."""
    paid: tuple[a.Effect, ...] = ()
    if cost and context.hero:
        with suppress(Unread):
            paid = read_spell(f"{cost}.", context).effects
    return len(paid) if effects[: len(paid)] == paid else 0


def _rule_of_combat(effect: a.Node) -> a.SetUpEffect | None:
    """What carries "creatures can't block this turn" and its like on to those that come later (CR 611.2c)."""
    match effect:
        case a.Modify(a.All(what), change, "turn" | "next turn" as until):
            keywords = [each for each in change.gains if isinstance(each, a.Keyword)]
            rules = tuple(each for each in keywords if each.name.startswith(_RULES_OF_COMBAT))
            detains = any(each.name == "can't activate" for each in keywords)
            stands_alone = what == a.Filter(what.has, what.lacks, what.either, what.limits, what.controller)
            spares_it = a.Filter(what.has, controller="its controller", other=True, shares_with=a.IT)
            if rules and not detains and what == spares_it:
                return a.SetUpEffect(a.Static(what, a.Change(gains=rules)), until)
            if what.controller in a.CHOSEN_PLAYERS:
                what = replace(what, controller="that player")
            if rules and not detains and stands_alone and what.controller in (None, "you", "opponents", "that player"):
                return a.SetUpEffect(a.Static(what, a.Change(gains=rules)), until)
    return None


def _with_rules_of_combat(node: a.Node) -> a.Node:
    node = rewrite_parts(node, _with_rules_of_combat)
    for name in ("effects", "then", "otherwise"):
        effects = getattr(node, name, ())
        if isinstance(effects, tuple) and (rules := tuple(filter(None, map(_rule_of_combat, effects)))):
            early = [rule for rule in rules if a.IT in a.walk(rule)]  # The effect itself gives "it" a new meaning.
            steps = (
                step for each in effects for step in (_rule_of_combat(each), each) if step is each or step in early
            )
            node = replace(node, **{name: (*steps, *(rule for rule in rules if rule not in early))})
    return node


def _cross_checked(abilities: tuple[Ability, ...], card: Card, hero: bool) -> tuple[Ability, ...]:
    """Settles what depends on several abilities at once.

    It links exiled cards to the ability that exiles them, and picks an Aura's side. An ability is left by hand if it
    needs something that no other supplies, such as a chosen creature type.
    """
    if hero and any(isinstance(each, Idle) and each.text.startswith("Hideaway") for each in abilities):
        abilities = rewrite(abilities, _hidden_away)
    if occurs(EXILED, abilities):
        abilities = rewrite(abilities, _link)
        if not any(move.linked for move in find(abilities, a.Move)):
            abilities = tuple(ByHand(text=each.text) if occurs(EXILED, each) else each for each in abilities)
        if not hero and any(move.linked and names_their_cards(move) for move in find(abilities, a.Move)):
            abilities = tuple(ByHand(text=each.text) if _picks_an_exiled_spell(each) else each for each in abilities)
    if occurs(DEVOURED, abilities):
        abilities = tuple(
            rewrite(each, _link_meal) if each.text.lower().startswith("devour") else each for each in abilities
        )
        if not any(meal.linked for meal in find(abilities, a.Sacrifice)):
            abilities = tuple(ByHand(text=each.text) if occurs(DEVOURED, each) else each for each in abilities)
    if not contains(abilities, a.ChooseType):
        abilities = tuple(ByHand(text=each.text) if _needs_a_type(each) else each for each in abilities)
    if not hero:
        abilities = tuple(with_colors_spent(each, card) for each in with_reports_told_apart(abilities))
        abilities = tuple(ByHand(text=each.text) if _payment_is_open(each, card) else each for each in abilities)
    if hero:
        abilities = refitted(with_costs_for_a_hero(abilities))
    elif contains(abilities, ByHand):
        abilities = tuple(_with_zones(each, card) if isinstance(each, ByHand) else each for each in abilities)
    if card.words & {"Aura", "Equipment"} and "creature" not in card.words:
        abilities = rewrite(abilities, _other_than_its_host)
    if any(map(_rule_of_combat, find(abilities, a.Modify))):
        abilities = rewrite(abilities, _with_rules_of_combat)
    abilities = auras.with_aura_side(abilities, hero=hero)
    if any(isinstance(each, ByHand) and each.text.startswith("Enchant ") for each in abilities):
        # The bot will not know what the Aura is attached to.
        abilities = tuple(ByHand(text=each.text) if occurs(ATTACHED, each) else each for each in abilities)
    static = tuple(each for each in abilities if isinstance(each, a.Static | a.AsEnters))
    own = [node.change for node in find(static, a.Static, a.Modify) if node.what == SELF]
    for stat, size in (("power", card.power), ("toughness", card.toughness)):
        defined = any(getattr(change, f"base_{stat}") is not None for change in own)
        if size and not re.fullmatch(r"-?\d+", size) and not defined and not contains(abilities, ByHand):
            abilities += (ByHand(text=f"Its {stat} is {size}."),)
    return abilities


def _payment_is_open(ability: Ability, card: Card) -> bool:
    """Whether it asks what was paid for a spell, and the card's own cost and colours do not settle that."""
    if isinstance(ability, Idle | a.Activated):
        return False
    if re.search(r"times? \w+( \w+)? was kicked", ability.text) and "} and/or {" in card.text:
        return True
    if occurs(a.Value("colors spent"), ability):
        others = isinstance(ability, a.Triggered) and any(on.what != SELF for on in ability.on)
        return others or bool(re.search("icker|lashback", card.text)) or getattr(ability, "what", SELF) != SELF
    if "spent to cast" not in ability.text:
        return False
    if "that much" in ability.text:
        return True
    ons = ability.on if isinstance(ability, a.Triggered) else ()
    if any(on.what != SELF for on in ons):
        return not all("you" in (on.who, getattr(on.what, "controller", None)) for on in ons)
    asked = {word for each in find(ability, a.Is) for word in each.filter.has} & set(COLOR_WORDS)
    return "X" in card.cost or "icker" in card.text or not asked <= set(card.colors)


def _with_zones(unread: ByHand, card: Card) -> ByHand:
    """Notes where unread text works, so that it is shown when the card is there."""
    words = text.plain(unread.text, card)
    return replace(unread, zones=tuple(zone for zone, pattern in _WORKS_IN.items() if re.search(pattern, words)))


def _other_than_its_host(node: a.Node) -> a.Node | None:
    """An Aura is no creature, so its "other creatures" are those that it does not enchant."""
    if isinstance(node, a.Change):
        return replace(rewrite_parts(replace(node, gains=()), _other_than_its_host), gains=node.gains)
    if isinstance(node, a.Filter) and node.other and not node.shares_with and node.zone == "battlefield":
        return replace(node, shares_with=ATTACHED) if is_creature(node) else None
    return None


def _needs_a_type(ability: Ability) -> bool:
    return any("chosen type" in each.has | each.lacks for each in find(ability, a.Filter))


def _hidden_away(node: a.Node) -> a.Node | None:
    """The card that a hero's hideaway has exiled is their own, and they name it when they play it.

    They are asked whether they do only if something follows from that.
    """
    match node:
        case a.Triggered(effects=(a.May() as may, a.If(a.Fact("did")), *_)) if _hidden_away(may):
            return replace(node, effects=(replace(may, effects=()), *node.effects[1:]))
    if isinstance(node, a.May) and node.effects == (a.CastCards(EXILED),):
        return a.Instruct("you", f"you may {node.text}")
    return None


def _link(node: a.Node) -> a.Move | None:
    """Makes an exile remember its cards, for another ability that speaks of "the exiled card"."""
    return replace(node, linked=True) if isinstance(node, a.Move) and node.to == "exile" else None


def _picks_an_exiled_spell(ability: Ability) -> bool:
    """The Horde can pick only among cards that the bot knows."""
    picks = (cast.what for cast in find(ability, a.CastCards) if isinstance(cast.what, a.Some))
    return any(some.filter.among == EXILED and "land" in some.filter.lacks for some in picks)


def _link_meal(node: a.Node) -> a.Sacrifice | None:
    return replace(node, linked=True) if isinstance(node, a.Sacrifice) else None


def _with_card_name(abilities: tuple[Ability, ...], name: str) -> tuple[Ability, ...]:
    """Replaces "~" in the words that players will read: by the name, or by "this creature" in a granted ability."""

    def worded(node: N, own: str) -> N:
        inner = "this creature" if isinstance(node, a.Change) else "this token" if isinstance(node, a.Token) else own
        node = rewrite_parts(node, lambda part: worded(part, inner))
        for field in ("text", "question", "name", "label", "said", "if_not"):
            if "~" in getattr(node, field, ""):
                node = replace(node, **{field: getattr(node, field).replace("~", own)})
        return node

    return tuple(worded(ability, name) for ability in abilities)
