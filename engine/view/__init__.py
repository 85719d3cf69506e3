"""What the table can see of a game. Forecasts play a copy of it forward."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from engine.commands import declare_blockers, hero_side
from engine.core import groups
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import Ability, ByHand, DamageRule, Filter, Ref, RuleEffect, StandingRule, Static
from engine.model.players import HORDE, TEAM, Player
from engine.queries import amounts, layers, players, rule_effects, select
from engine.resolution import blockers, reports
from engine.state.combat import Blocking
from engine.state.game_state import GameState
from engine.state.objects import UNSEEN, Mark
from engine.state.stack import Frame
from engine.turn import flow
from engine.view.shapes import BlockerFate, BlockFate, Forecast, HeroCard, Notice, Tile, Waiting, Watch

_HEROES_LAWS = ("can't cast", "spell limit", "draw limit", "spell tax", "more life", "more tokens", "can't lose")


def _host(ctx: Context, serial: int) -> str | None:
    return (
        next((select.name(ctx, obj) for obj in select.on_battlefield(ctx, ids.one(serial))), None) if serial else None
    )


def tiles(game: GameState) -> list[Tile]:
    ctx = Context(game)
    board = layers.board(ctx)
    blocked = ids.join(*(block.ids for block in game.combat.blocks))
    found = []
    for p, characteristics in board.rows.items():
        if p.controller == HORDE:
            hasty = characteristics.power is not None and (game.rules.haste or Mark.UNEARTHED in p.marks)
            found.append(
                Tile(
                    letter=p.letter,
                    card=ctx.game.face(p),
                    count=p.count,
                    power=characteristics.power,
                    toughness=characteristics.toughness,
                    keywords=_shown(characteristics.keywords, hasty),
                    front=p.front or None,
                    tapped=p.tapped,
                    attacking=p.attacking,
                    defender=p.defender,
                    walker=_host(ctx, p.walker),
                    blocked=ids.size(ids.common(p.ids, blocked)) if blocked else 0,
                    damage=p.damage,
                    counters=p.counters,
                    lord=p.card in game.deck.lords,
                    attached=_host(ctx, p.attached),
                    partly_known=p in board.partly_known,
                )
            )
    return found


@lru_cache(maxsize=1024)
def _shown(keywords: tuple[str, ...], hasty: bool) -> tuple[str, ...]:
    """Each keyword once, with numbered ones summed, and without those that mean nothing on the battlefield."""
    numbered: Counter[str] = Counter()
    plain = {"haste"} if hasty else set()
    for keyword in keywords:
        name, _, number = keyword.rpartition(" ")
        if number.isdecimal() and " " not in name:
            numbered[name] += int(number)
        else:
            plain.add(keyword)
    plain -= {"flashback", "unearth", "kicker", "can't be countered", "must attack", "can't block"}
    return tuple(sorted(plain | {f"{name} {total}" for name, total in numbered.items()}))


def hero_cards(game: GameState) -> list[HeroCard]:
    ctx = Context(game)
    return [
        HeroCard(
            key=f"#{groups.serial(obj)}",
            card=ctx.game.face(p),
            hero=p.controller,
            count=p.count,
            loyalty=groups.counters_on(p, "loyalty") if "planeswalker" in obj.words else None,
            counters=tuple(counter for counter in p.counters if counter[0] != "loyalty"),
            attached=_host(ctx, p.attached),
            stolen=Mark.STOLEN in p.marks,
            abilities=tuple(ability.text for ability in hero_side.usable(ctx, obj)),
        )
        for obj in layers.board(ctx).objects
        if (p := obj.permanent) and p.controller != HORDE
    ]


def waiting(game: GameState) -> list[Waiting]:
    fronts = flow.aims(game)
    return [
        Waiting(f"#{item.key}", game.cards[item.card], item.trigger.times, item.trigger.aim or None, item.trigger.text)
        if item.trigger
        else Waiting(f"#{item.key}", game.cards[item.card], item.count, fronts.get(item.key) or None, None)
        for item in game.stack.items
        if not item.countered
    ]


def forecast(game: GameState) -> Forecast:
    if game.turn.step != "attack" or game.result:
        return Forecast(life_after=game.team.life)
    ctx = Context(game, forecast=True)
    ctx.game.turn.step, ctx.game.stack.paused, ctx.game.stack.items, ctx.game.stack.resolving = (
        "blockers",
        False,
        (),
        (),
    )
    flow.foresee(ctx, lambda now: now.turn.step == "second main" and not now.stack.items and not now.stack.triggered)
    after = ctx.game
    before = Context(game)
    texts = {
        n: "; ".join(declare_blockers.typed(before, b) for b in game.combat.blocks if b.number == n)
        for n in {b.number for b in game.combat.blocks}
    }
    fates: Counter[BlockFate] = Counter()
    for block in after.combat.blocks:
        standing = select.total(select.on_battlefield(ctx, block.ids))
        for dies, count in ((True, ids.size(block.ids) - standing), (False, standing)):
            if count:
                fates[_fate(game, block, dies, texts[block.number])] += count
    return Forecast(
        incoming=ctx.totals.incoming,
        poison=after.team.poison - game.team.poison,
        life_after=after.team.life,
        horde_gains=ctx.totals.horde_gained,
        walkers=tuple(ctx.totals.walker_damage.items()),
        blocks=tuple(replace(fate, count=count) for fate, count in fates.items()),
    )


def _fate(game: GameState, block: Blocking, dies: bool, text: str) -> BlockFate:
    declared = next(each for each in game.combat.blocks if ids.common(each.ids, block.ids))
    fates = tuple(
        BlockerFate(blockers.label(was), now.dealt, now.dead if now.dead or now.toughness is not None else None)
        for was, now in zip(declared.blockers, block.blockers, strict=True)
    )
    return BlockFate(
        block.number, block.name, 0, dies, block.regenerated and not dies, block.through, fates, block.rolled, text
    )


def _binds_heroes(ctx: Context, frame: Frame, ability: Ability) -> bool:
    """Whether the heroes must apply it to cards that the bot cannot see."""
    if isinstance(ability, StandingRule):
        return True
    if not isinstance(ability, Static | RuleEffect | DamageRule):
        return False
    if ability.condition and not amounts.holds(ctx, frame, ability.condition) and not (ctx.peek and ctx.peek.unsure):
        return False
    if isinstance(ability, DamageRule):
        source, to = ability.source, ability.to
        from_theirs = source is None or (isinstance(source, Filter) and bool(select.sides(ctx, frame, source)[1]))
        return from_theirs and (ability.who is not None or not isinstance(to, Ref))
    if isinstance(ability.what, Ref):
        return any(obj.card == UNSEEN for obj in select.bound(ctx, frame, ability.what))
    if isinstance(ability, RuleEffect) and (ability.what is None or ability.kind in _HEROES_LAWS):
        return players.includes(ctx, frame, ability.who, TEAM) or ability.kind == "player hexproof"
    return ability.what is not None and bool(select.sides(ctx, frame, ability.what)[1])


def notices(game: GameState) -> list[Notice]:
    ctx = Context(game)
    board = layers.board(ctx)
    found: Counter[tuple[str, str, str, Player]] = Counter()
    with ctx.peeking():
        for permanent, characteristics in board.rows.items():
            name = ctx.game.face(permanent).name
            unread = [ability.text for ability in characteristics.abilities if isinstance(ability, ByHand)]
            for text in unread:
                found["by hand", name, text, permanent.controller] += permanent.count
            standing = (
                a.text
                for a in characteristics.abilities
                if permanent.controller == HORDE and _binds_heroes(ctx, board.frame(permanent), a)
            )
            for text in dict.fromkeys(standing):
                found["standing", name, text, permanent.controller] += permanent.count
        for _, frame in rule_effects.on_player(ctx, "top revealed", HORDE)[:1] if game.zones.library else ():
            top = game.cards[game.zones.library[0]].name
            found["standing", select.name(ctx, frame.source), f"The top card of its library is {top}.", frame.you] = 1
        for held in game.lasting:
            if isinstance(held.ability, StandingRule | RuleEffect | DamageRule):
                card = game.cards[held.frame.source.card]
                found["standing", card.name, held.ability.text or card.ruling or card.text, held.frame.you] += 1
    return [
        Notice("by hand" if kind == "by hand" else "standing", name, text, count, hero)
        for (kind, name, text, hero), count in found.items()
    ]


def watches(game: GameState) -> list[Watch]:
    ctx = Context(game)
    sources: dict[tuple[str, str], list[str]] = {}
    for watcher in reports.watchers(ctx):
        sources.setdefault((watcher.key, watcher.label), []).append(select.name(ctx, watcher.listener.frame.source))
    return [Watch(key, label, tuple(dict.fromkeys(names))) for (key, label), names in sources.items()]
