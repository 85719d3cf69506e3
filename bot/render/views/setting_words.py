"""The rules' settings in words: what each one comes to, for this many heroes and this deck."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from bot.text import listed, number_of
from decks import rulesets, tuning
from engine.model.rules import Rules
from engine.state.game_state import GameState

# What each value means, for the settings that have only a few.
_MEANINGS: dict[str, dict[object, str]] = {
    "early_attacks": {
        True: "The heroes may attack during set-up",
        False: "The heroes cannot attack until the Horde has had a turn",
    },
    "order": {
        "by type": "The Horde casts its cards by type",
        "as drawn": "The Horde casts its cards in the order drawn",
        "together": "The Horde casts its cards all together",
    },
    "fronts": {True: "Each hero has a Battle Front", False: "There are no Battle Fronts"},
    "haste": {True: "All Horde creatures have haste", False: "Horde creatures have haste only if a card gives it"},
    "hand_counts": {
        True: "A card in hand keeps the Horde alive",
        False: "A card in hand does not keep the Horde alive",
    },
    "hand": {
        True: "The Horde has a hand",
        False: "The Horde has no hand: it casts what it draws, a bounced card tops its library, and a discard mills",
    },
    "board_counts": {
        True: "To win, the heroes must clear all its permanents",
        False: "Of its permanents, only creatures keep the Horde alive",
    },
    "milled_legends": {
        True: "A legendary creature that damage would mill enters instead, phased out until the Horde's turn",
        False: "Legends are milled like any card",
    },
    "defenders_block": {True: "Its creatures with defender block", False: "The Horde never blocks"},
    "one_opponent": {
        True: "Its “each opponent” counts the heroes once",
        False: "Its “each opponent” counts every hero",
    },
    "unstoppable": {
        True: "No static ability stops its attack, or has its creatures enter tapped",
        False: "Static abilities can stop its attack",
    },
    "instant_wins": {True: "A card can win the game outright", False: "No card wins the game outright"},
    "activate_late": {
        True: "It uses activated abilities after combat, and not in the turn that a permanent came",
        False: "It uses activated abilities as soon as it can",
    },
    "life_gain": {
        "top": "Life that the Horde gains puts the top of its graveyard on top of its library",
        "bottom": "Life that the Horde gains puts the bottom of its graveyard under its library",
        "nothing": "Life that the Horde gains does nothing",
    },
    "choices": {"best": "The Horde chooses what is best for it", "random": "The Horde chooses at random"},
    "pays": {
        "always": "The Horde always pays a tax or regenerates",
        "roll": "A roll decides whether the Horde pays a tax or regenerates",
    },
    "walkers": {
        "first": "The Horde attacks planeswalkers first",
        "random": "The Horde attacks planeswalkers at random",
    },
    "split": {
        "even": "Damage is split evenly among blockers",
        "random": "Damage is split at random among blockers",
    },
    "flashback": {
        True: "The Horde uses flashback and unearth, once a card",
        False: "The Horde does not use flashback or unearth",
    },
    "activations": {
        True: "Each Horde permanent uses one activated ability a turn",
        False: "The Horde activates only regeneration",
    },
    "ready": {True: "End turn and Take wait for every player", False: "One player's End turn or Take is enough"},
    "narrate": {True: "Each stop is also spoken", False: "Stops are not spoken"},
}


# Settings that most rulesets leave alone. With its usual value, such a one is as in any game of Magic, or does nothing.
_EXTRAS = (
    *("hand", "board_counts", "milled_legends", "defenders_block"),
    *("one_opponent", "unstoppable", "instant_wins", "activate_late", "ready", "narrate"),
)
_FOR_ITS_CREATURES = re.compile(r"Creatures you control ((?:(?!\byou).)*)")  # Players would read "you" as them.


class Rule(NamedTuple):
    """A sentence, without its full stop, and the settings that together make it so."""

    settings: tuple[str, ...]
    text: str
    in_force: bool = True  # If not, it says only that something does not happen.


class Match(NamedTuple):
    """What the settings are applied to. In a campaign, the cards and lords are those of the present level."""

    heroes: int
    cards: int
    lords: int = 0
    levels: int = 1


def match_of(game: GameState) -> Match:
    return Match(game.heroes, game.deck.copies, len(game.deck.lords), game.pacing.level + len(game.pacing.levels))


def setting_text(value: object) -> str:
    """A setting's value as one would type it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value)) or "none"
    return f"{value:g}" if isinstance(value, float) else str(value)


def in_general(setting: str, value: object) -> str:
    """Says what one setting's value means, whatever the game."""
    if isinstance(value, str | bool) and (meaning := _MEANINGS.get(setting, {}).get(value)):
        return meaning
    described = (each.description.partition(";")[0] for each in rulesets.settings() if each.name == setting)
    return f"{next(described, setting.capitalize())}: {setting_text(value)}"


def in_words(rules: Rules, match: Match) -> list[Rule]:
    """Every setting of the rules, as it works out in this match."""
    heroes = match.heroes
    worked_out = [
        _life(rules, heroes),
        Rule(("size", "size_per_hero", "size_percent"), _library(rules, heroes, match.cards)),
        Rule(("setup",), f"The heroes take {number_of(rules.setup, 'turn')} before the Horde's first"),
        *_flips(rules, heroes),
        _speed_up(rules),
        _run_cap(rules),
        _surge(rules),
        _lords(rules, match),
        _mill_cap(rules),
        _last_stand(rules),
        _rest(rules, match),
        Rule(("poison", "poison_per_hero"), f"The heroes lose at {rules.poison_limit(heroes):,} poison"),
    ]
    told = {name for rule in worked_out for name in rule.settings}
    usual = Rules()
    for name in (each.name for each in rulesets.settings() if each.name not in told):
        value = getattr(rules, name)
        in_force = value != getattr(usual, name) or name not in _EXTRAS
        worked_out.append(Rule((name,), in_general(name, value), in_force))
    return worked_out


def changes(old: Rules, new: Rules, match: Match) -> list[Rule]:
    """Those of the `new` rules in which a setting differs from the `old`."""
    changed = {name for name, _, _ in rulesets.differences(old, new)}
    return [rule for rule in in_words(new, match) if changed.intersection(rule.settings)]


def abilities(texts: Iterable[str]) -> list[str]:
    """A sentence for each ability that the Horde has all game."""
    return list(map(_ability, texts))


def _ability(text: str) -> str:
    if text == tuning.LAST_CHARGE:
        return "Once its library is empty it gets one last turn, and then scatters."
    anthem = _FOR_ITS_CREATURES.fullmatch(text)
    return f"Its creatures {anthem[1]}" if anthem else f'It has "{text}"'


def flipped(rules: Rules) -> str:
    """What the Horde's turns are measured in: "card", "run" or "wave"."""
    return rules.flip.removesuffix("s")


def _life(rules: Rules, heroes: int) -> Rule:
    text = f"Starting life is {rules.starting_life(heroes):,}"
    if rules.life_by_heroes:
        return Rule(("life_by_heroes", "life", "life_per_hero"), f"{text}, for {number_of(heroes, 'hero')}")
    if rules.life_per_hero:
        text += f": {f'{rules.life:,}, and ' if rules.life else ''}{rules.life_per_hero:,} for each hero"
    return Rule(("life", "life_per_hero", "life_by_heroes"), text)


def _library(rules: Rules, heroes: int, deck: int) -> str:
    size = rules.library_size(heroes, deck)
    if size == deck:
        return f"The library starts as the whole deck, {number_of(deck, 'card')}"
    text = f"The library starts with {size:,} of the deck's {deck:,} cards"
    if rules.size:
        return text
    if rules.size_per_hero:
        return f"{text}: {rules.size_per_hero:,} for each hero"
    return f"{text}: {rules.library_size(heroes, 100)}% for {number_of(heroes, 'hero')}"


def _flips(rules: Rules, heroes: int) -> list[Rule]:
    steady, names = structs.replace(rules, surge=0, speed_up=0), ("flip", "flips", "flips_per_hero")
    pattern = [steady.flips_on(turn, heroes) for turn in range(1, max(1, len(rules.waves)) + 1)]
    if rules.flip == "waves":
        amount = f"{listed(map(str, pattern))} waves, turn by turn and over again"
        text = f"The Horde casts {amount if len(set(pattern)) > 1 else number_of(pattern[0], 'wave') + ' a turn'}"
        return [Rule((*names, "waves"), f"{text}. A wave ends at an uncommon or rarer card")]
    text = f"Each turn the Horde casts {number_of(pattern[0], 'card')}"
    if rules.flip == "runs":
        text = "Each turn the Horde draws until it has a card that is no token"
        text += f", {pattern[0]} times" if pattern[0] > 1 else ""
    return [Rule(names, text), Rule(("waves",), "The Horde casts no waves, so a pattern of them does nothing", False)]


def _speed_up(rules: Rules) -> Rule:
    if not rules.speed_up:
        return Rule(("speed_up",), "The Horde never speeds up", False)
    return Rule(("speed_up",), f"The Horde speeds up by one {flipped(rules)} {_every(rules.speed_up)}")


def _every(turns: int) -> str:
    return "every turn" if turns == 1 else f"every {turns} turns"


def _run_cap(rules: Rules) -> Rule:
    names = ("run_cap", "run_cap_turns")
    if rules.flip != "runs":
        return Rule(names, "The Horde draws no runs, so a cap on them does nothing", False)
    if not (rules.run_cap and rules.run_cap_turns):
        return Rule(names, "A run can have any number of tokens", False)
    turns = number_of(rules.run_cap_turns, "turn")
    return Rule(names, f"For the Horde's first {turns}, a run has at most {number_of(rules.run_cap, 'token')}")


def _surge(rules: Rules) -> Rule:
    names, more = ("surge", "surge_cards"), number_of(rules.surge_cards, f"extra {flipped(rules)}")
    if not rules.surge:
        return Rule(names, "The Horde never surges", False)
    return Rule(names, f"The Horde surges {_every(rules.surge)}, with {more}")


def _lords(rules: Rules, match: Match) -> Rule:
    if not (rules.lords_at and match.lords):
        return Rule(("lords_at",), "No lord comes as the library shrinks" if match.lords else "It has no lords", False)
    size = rules.library_size(match.heroes, match.cards)
    depths = dict.fromkeys(f"{size * percent // 100:,}" for percent in sorted(rules.lords_at, reverse=True))
    level = " in this level" if match.levels > 1 else ""
    return Rule(("lords_at",), f"A lord comes{level} when the library falls to {listed(depths)} cards")


def _mill_cap(rules: Rules) -> Rule:
    if not rules.mill_cap:
        return Rule(("mill_cap",), "Damage can mill any number of cards", False)
    return Rule(("mill_cap",), f"Damage mills at most {number_of(rules.mill_cap, 'card')} a turn")


def _last_stand(rules: Rules) -> Rule:
    if not rules.last_stand:
        return Rule(("last_stand",), "The Horde makes no last stand", False)
    back = "creature returns" if rules.last_stand == 1 else f"{rules.last_stand} creatures return"
    return Rule(("last_stand",), f"Last stand: when its library runs out, its costliest {back}")


def _rest(rules: Rules, match: Match) -> Rule:
    life = f" and {rules.rest_life * match.heroes:,} life" if rules.rest_life else ""
    text = f"Between a campaign's levels the heroes keep their boards, and get {number_of(rules.rest, 'turn')}{life}"
    return Rule(("rest", "rest_life"), text, match.levels > 1)
