"""Reads blocks as players type them: "3 zombies by 3/3; grave titan by 2/2 + 1/4 deathtouch; B dies"."""

from __future__ import annotations

import re
from functools import partial
from typing import Literal

from msgspec.structs import replace

from engine import oracle
from engine.actions import Action, Block
from engine.commands import matching
from engine.core import groups
from engine.core.characteristics import ALL_COLORS, printed
from engine.core.context import Context
from engine.errors import Illegal, Invalid
from engine.model import ids
from engine.model.abilities import SELF, Ability, DamageRule, Keyword
from engine.model.cards import Card
from engine.model.language import NUMBER_WORDS, fold_words
from engine.model.players import HORDE, Player
from engine.queries import layers, select
from engine.resolution import blockers, entering
from engine.state.combat import Blocker, Blocking
from engine.state.objects import GameObject
from engine.turn import combat

MOST_TEXT = 4000
MOST_BLOCKS = 100
MOST_BLOCKERS = 30
Outcome = Literal["", "dies", "survives"]
_BY = re.compile(r" (?:(?:is |are )?blocked )?(?:by|with) (?!power|toughness|mana value)", re.I)
_OUTCOME = re.compile(r"[ ,:]+(?:and )?(?:(dies?|dead|killed)|survives?|lives?)$", re.I)
_SIZE = re.compile(r"(-?\d{1,7}) ?/ ?(\d{1,7})(?:'?s\b)?,?(?: with\b)?(.*)")
_WORDS = "|".join(NUMBER_WORDS)
_MANY = re.compile(rf"(?:(\d{{1,7}}) ?[x×]? |[x×](\d{{1,7}}) |an? |my )(.+)|({_WORDS}) (\d+/.+)", re.I)
_NEXT_BLOCK = re.compile(r"[;\n]|(?<=/\d),(?=[^,;\n/]+ by )")
_FIGHTING = (
    "first strike",
    "double strike",
    "deathtouch",
    "lifelink",
    "infect",
    "wither",
    "indestructible",
    "flanking",
)
_SHORT = {
    "fs": "first strike",
    "ds": "double strike",
    "dt": "deathtouch",
    "ll": "lifelink",
    "firststrike": "first strike",
}


def _lines(text: str) -> list[str]:
    if len(text) > MOST_TEXT:
        raise Invalid(f"That is too long: at most {MOST_TEXT:,} characters.")
    return [" ".join(line.split()) for line in _NEXT_BLOCK.split(text) if line.strip()]


def _parts(line: str) -> tuple[str, Outcome, list[tuple[int, str]]]:
    """The attackers, what the heroes say becomes of them, and each blocker with how many of it."""
    if by := _BY.search(line):
        found = []
        for said in re.split(r"\+| and (?=\d|an? \d)|,(?= ?\d+ ?/)", line[by.end() :]):
            found.append(_counted(said.strip()))
        return line[: by.start()], "", found
    if outcome := _OUTCOME.search(line):
        return line[: outcome.start()], "dies" if outcome[1] else "survives", []
    return line, "", []


def _counted(said: str) -> tuple[int, str]:
    many = _MANY.fullmatch(said)
    if many and many[4]:
        return NUMBER_WORDS[many[4].lower()], many[5]
    return (int(many[1] or many[2] or 1), many[3]) if many and not many[3].startswith("/") else (1, said)


def blocker_names(blocks: str) -> list[str]:
    said = (name for line in _lines(blocks)[:MOST_BLOCKS] for _, name in _parts(line)[2])
    return list(dict.fromkeys(name for name in said if name and not _SIZE.fullmatch(name)))


def declare(ctx: Context, action: Block) -> None:
    game = ctx.game
    if game.phase != "attack":
        raise Illegal("Nothing is attacking now. Blocks come after the Horde's attack is declared.")
    lines = _lines(action.blocks)
    if not lines or len(lines) > MOST_BLOCKS:
        raise Invalid(f"Give from 1 to {MOST_BLOCKS} blocks, such as “3 zombies by 3/3”.")
    if action.replace is not None and all(block.number != action.replace for block in game.combat.blocks):
        raise Illegal(f"There is no block {action.replace}.")
    game.combat.blocks = tuple(block for block in game.combat.blocks if block.number != action.replace)
    for place, line in enumerate(lines):
        if line.lower() in ("clear", "none"):
            game.combat.blocks = game.combat.blocks if action.replace else ()
            continue
        text, outcome, said = _parts(line)
        team = _blockers(ctx, said, action) or (Blocker(),)
        taken = ids.join(*(block.ids for block in game.combat.blocks))
        pool = [
            groups.some_of(t, free) for t in combat.attackers(ctx) if (free := ids.without(groups.serials([t]), taken))
        ]
        again = partial(_again, action, lines, place, line[len(text) :])
        number = (action.replace if place == 0 else None) or 1 + max(
            [action.replace or 0, *(b.number for b in game.combat.blocks)]
        )
        by_name: dict[str, list[GameObject]] = {}
        for obj in matching.find(ctx, text, pool, action.hero, again, "attacking unblocked"):
            by_name.setdefault(select.name(ctx, obj), []).append(obj)
            _remark(ctx, obj, team)
        game.combat.blocks += tuple(
            Blocking(number, groups.serials(objects), name, team, outcome, action.hero)
            for name, objects in by_name.items()
        )
    if len(game.combat.blocks) > MOST_BLOCKS:
        raise Illegal(f"At most {MOST_BLOCKS} different blocks fit in one combat.")
    game.combat.blocks = tuple(sorted(game.combat.blocks, key=lambda block: block.number))
    combat.ask_toughness(ctx)


def _again(action: Block, lines: list[str], place: int, rest: str, text: str) -> Action:
    return replace(action, blocks="; ".join([*lines[:place], text + rest, *lines[place + 1 :]]))


def _blockers(ctx: Context, said: list[tuple[int, str]], action: Block) -> tuple[Blocker, ...]:
    if sum(count for count, _ in said) > MOST_BLOCKERS or any(not count for count, _ in said):
        raise Invalid(f"A creature can have from 1 to {MOST_BLOCKERS} blockers.")
    return tuple(blocker for count, text in said for blocker in [_blocker(ctx, text, action)] * count)


def _blocker(ctx: Context, text: str, action: Block) -> Blocker:
    if size := _SIZE.fullmatch(text):
        if not int(size[2]):
            raise Invalid("A blocker needs a toughness of at least 1.")
        return Blocker(max(int(size[1]), 0), int(size[2]), _keywords(size[3]))
    for obj in select.in_zone(ctx, "battlefield"):
        if obj.controller != HORDE and obj.power is not None and fold_words(select.name(ctx, obj)) == fold_words(text):
            return _named(ctx, obj)
    card = dict(action.cards).get(text)
    if card is None or "creature" not in card.words:
        raise Invalid(f'"{text}" is no creature that I know. Give its size instead, such as “2/2” or “1/4 deathtouch”.')
    return _undeclared(ctx, card, action.hero)


def _undeclared(ctx: Context, card: Card, hero: Player) -> Blocker:
    """A named card, as it would be on this battlefield."""
    if not f"{card.power}{card.toughness}".isdecimal() or card.toughness == "0":
        raise Invalid(f"{card.name}'s size varies. Give it as numbers, such as “2/2”.")
    trial = Context(ctx.game, forecast=True)
    bare = replace(card, abilities=tuple(a for a in printed(card).abilities if isinstance(a, Keyword) or _shields(a)))
    serial = ids.one(trial.game.zones.next_serial)
    trial.game.zones.battlefield += (entering.blank(trial.game.index_of(bare), ids=serial, count=1, controller=hero),)
    if any(not isinstance(ability, Keyword) for ability in card.abilities):
        ctx.remark(f"{card.name} blocks with its printed size and keywords. Its other abilities are yours to apply.")
    return _named(trial, select.on_battlefield(trial, serial)[0])


def _shields(ability: Ability) -> bool:
    """Whether it prevents all combat damage to its own creature."""
    return replace(ability, text="") in (DamageRule(to=SELF, combat=True, times=0), DamageRule(to=SELF, times=0))


def _named(ctx: Context, obj: GameObject) -> Blocker:
    characteristics = layers.characteristics_of(ctx, obj)
    assert characteristics and obj.permanent
    words = frozenset(word for word in obj.words if not word.startswith("with ")) | {"named"}
    shielded = any(map(_shields, printed(ctx.game.cards[obj.card]).rule_effects))
    keywords = (*characteristics.keywords, *["protection from everything"] * shielded)
    return Blocker(
        max(obj.power or 0, 0),
        obj.toughness,
        keywords,
        select.name(ctx, obj),
        words,
        obj.permanent.damage,
    )


def _keywords(text: str) -> tuple[str, ...]:
    text = " ".join(_SHORT.get(word, word) for word in re.sub(r"[,-]|\band\b", " ", text.lower()).split())
    found = []
    while text:
        words = text.split()
        for size in range(min(len(words), 4), 0, -1):
            phrase = " ".join(words[:size])
            read = (Keyword(phrase),) if phrase in _FIGHTING else oracle.read_keywords(phrase)
            if read or (
                size == 1 and (phrase == "with" or oracle.read_filter(phrase) or phrase in ALL_COLORS)
            ):  # "white Soldier token"
                found += [ability.name for ability in read or () if isinstance(ability, Keyword)]
                text = " ".join(words[size:])
                break
        else:
            raise Invalid(f'"{words[0]}" is no keyword that I know. Blockers look like “2/2” or “1/4 deathtouch”.')
    return tuple(found)


def _remark(ctx: Context, attacker: GameObject, team: tuple[Blocker, ...]) -> None:
    """Points out a block that seems to break evasion. The bot can't see the heroes' cards, so it allows it."""
    characteristics = layers.characteristics_of(ctx, attacker)
    assert characteristics
    for keyword in dict.fromkeys(characteristics.keywords):
        if keyword == "menace":
            doubtful = len(team) < 2
        elif keyword in ("flying", "shadow", "horsemanship"):
            doubtful = any(not {keyword, "reach" * (keyword == "flying")} & set(blocker.keywords) for blocker in team)
        elif keyword == "fear":
            doubtful = any(not blocker.words & {"black", "artifact"} for blocker in team)
        else:
            doubtful = (
                keyword in ("intimidate", "skulk")
                or keyword.endswith("walk")
                or keyword.startswith(("can't be blocked", "protection"))
            )
        if doubtful:
            has = "" if keyword.startswith("can't") else "has "
            ctx.remark(f"{select.name(ctx, attacker)} {has}{keyword}. Check that this block is legal.")


def typed(ctx: Context, block: Blocking) -> str:
    """A block as one would type it."""
    which_ones = ", ".join(
        f"{t.count} {t.permanent.letter}" for t in select.on_battlefield(ctx, block.ids) if t.permanent
    )
    if block.blockers[0].power is None:
        toughness = block.blockers[0].toughness
        return (
            f"{which_ones} by 0/{toughness}"
            if toughness and block.outcome != "dies"
            else f"{which_ones} {block.outcome}".strip()
        )
    return f"{which_ones} by {' + '.join(map(blockers.label, block.blockers))}"
