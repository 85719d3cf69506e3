"""Declares the heroes' blocks."""

from __future__ import annotations

from msgspec.structs import replace

from engine.actions import Block, NamedBlocker, SizedBlocker
from engine.commands import matching
from engine.core import groups
from engine.core.characteristics import printed
from engine.core.context import Context
from engine.errors import Illegal, Invalid
from engine.model import ids
from engine.model.abilities import SELF, Ability, DamageRule, Keyword
from engine.model.cards import Card
from engine.model.language import fold_words
from engine.model.picks import Picks
from engine.model.players import HORDE, Player
from engine.model.rules import MAX_BLOCKS
from engine.queries import layers, select
from engine.resolution import entering
from engine.state.combat import Blocker, Blocking
from engine.state.objects import GameObject
from engine.turn import combat


def declare(ctx: Context, action: Block) -> None:
    """Adds the action's blocks to the combat, after taking back any that it replaces."""
    if ctx.game.phase != "attack":
        raise Illegal("Nothing is attacking now. Blocks come after the Horde's attack is declared.")
    state = ctx.game.combat
    if action.replace is not None and all(block.number != action.replace for block in state.blocks):
        raise Illegal(f"There is no block {action.replace}.")
    state.blocks = () if action.clear else tuple(block for block in state.blocks if block.number != action.replace)
    for place in range(len(action.lines)):
        next_number = 1 + max([action.replace or 0, *(block.number for block in state.blocks)])
        state.blocks += _blocks(ctx, action, place, action.replace if action.replace and not place else next_number)
    if len(state.blocks) > MAX_BLOCKS:
        raise Illegal(f"At most {MAX_BLOCKS} different blocks fit in one combat.")
    state.blocks = tuple(sorted(state.blocks, key=lambda block: block.number))
    combat.ask_toughness(ctx)


def _blocks(ctx: Context, action: Block, place: int, number: int) -> tuple[Blocking, ...]:
    """What one line of the action declares: a block for each name among its attackers."""
    line = action.lines[place]

    def again(attackers: Picks) -> Block:
        lines = (*action.lines[:place], replace(line, attackers=attackers), *action.lines[place + 1 :])
        return replace(action, lines=lines)

    given = [one for each in line.blockers for one in [_blocker(ctx, each, action.hero)] * each.count]
    team = tuple(given or [Blocker()])
    taken = ids.join(*(block.ids for block in ctx.game.combat.blocks))
    pool = [
        groups.some_of(obj, free)
        for obj in combat.attackers(ctx)
        if (free := ids.without(groups.serials([obj]), taken))
    ]
    by_name: dict[str, list[GameObject]] = {}
    for obj in matching.find(ctx, line.attackers, pool, action.hero, again, "attacking unblocked"):
        by_name.setdefault(select.name(ctx, obj), []).append(obj)
        _warn_of_evasion(ctx, obj, team)
    return tuple(
        Blocking(number, groups.serials(objects), name, team, line.fate, action.hero)
        for name, objects in by_name.items()
    )


def _blocker(ctx: Context, given: SizedBlocker | NamedBlocker, hero: Player) -> Blocker:
    """The Blocker for a size or a name. A name is looked for first among the heroes' permanents."""
    if isinstance(given, SizedBlocker):
        return Blocker(given.power, given.toughness, given.keywords)
    for obj in select.in_zone(ctx, "battlefield"):
        is_their_creature = obj.controller != HORDE and obj.power is not None
        if is_their_creature and fold_words(select.name(ctx, obj)) == fold_words(given.name):
            return _from_permanent(ctx, obj)
    if given.card is None or "creature" not in given.card.words:
        raise Invalid(
            f'"{given.name}" is no creature that I know. Give its size instead, such as “2/2” or “1/4 deathtouch”.'
        )
    return _undeclared(ctx, given.card, hero)


def _undeclared(ctx: Context, card: Card, hero: Player) -> Blocker:
    """The Blocker for a card that was not declared, with the size that it would have on this battlefield."""
    if not f"{card.power}{card.toughness}".isdecimal() or card.toughness == "0":
        raise Invalid(f"{card.name}'s size varies. Give it as numbers, such as “2/2”.")
    trial = Context(ctx.game, forecast=True)
    bare = replace(card, abilities=tuple(a for a in printed(card).abilities if isinstance(a, Keyword) or _shields(a)))
    serial = ids.one(trial.game.zones.next_serial)
    trial.game.zones.battlefield += (
        entering.template(trial.game.index_of(bare), ids=serial, count=1, controller=hero),
    )
    if any(not isinstance(ability, Keyword) for ability in card.abilities):
        ctx.remark(f"{card.name} blocks with its printed size and keywords. Its other abilities are yours to apply.")
    return _from_permanent(trial, select.on_battlefield(trial, serial)[0])


def _shields(ability: Ability) -> bool:
    """Whether the ability prevents all combat damage to its own creature."""
    return replace(ability, text="") in (DamageRule(to=SELF, combat=True, times=0), DamageRule(to=SELF, times=0))


def _from_permanent(ctx: Context, obj: GameObject) -> Blocker:
    characteristics = layers.characteristics_of(ctx, obj)
    assert characteristics and obj.permanent
    words = frozenset(word for word in obj.words if not word.startswith("with ")) | {"named"}
    shielded = any(map(_shields, printed(ctx.game.cards[obj.card]).rule_effects))
    keywords = (*characteristics.keywords, *(["protection from everything"] if shielded else []))
    return Blocker(max(obj.power or 0, 0), obj.toughness, keywords, select.name(ctx, obj), words, obj.permanent.damage)


def _warn_of_evasion(ctx: Context, attacker: GameObject, team: tuple[Blocker, ...]) -> None:
    """Points out a block that seems to break evasion. The bot can't see the heroes' cards, so it allows it."""
    characteristics = layers.characteristics_of(ctx, attacker)
    assert characteristics
    for keyword in dict.fromkeys(characteristics.keywords):
        if keyword == "menace":
            doubtful = len(team) < 2
        elif keyword in ("flying", "shadow", "horsemanship"):
            doubtful = any(
                not {keyword, "reach" if keyword == "flying" else keyword} & set(blocker.keywords) for blocker in team
            )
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
