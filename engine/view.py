"""What the table can see of a game. Forecasts play a copy of it forward."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from engine import amounts, blockers, blocks, flow, hero_side, ids, laws, layers, players, reports, select, stacks
from engine.abilities import Ability, ByHand, DamageLaw, Filter, Law, Ref, Standing, Static
from engine.play import Play
from engine.sights import BlockerFate, BlockFate, Forecast, HeroCard, Notice, Tile, Waiting, Watch
from engine.state import HORDE, TEAM, UNSEEN, Blocking, Frame, Game

_HEROES_LAWS = ("can't cast", "spell limit", "draw limit", "spell tax", "more life", "more tokens", "can't lose")


def _host(play: Play, serial: int) -> str | None:
    return (
        next((select.name(play, thing) for thing in select.on_battlefield(play, ids.one(serial))), None)
        if serial > 0
        else None
    )


def tiles(game: Game) -> list[Tile]:
    play = Play(game)
    board = layers.board(play)
    blocked = ids.join(*(block.ids for block in game.blocks))
    found = []
    for p, traits in board.rows.items():
        if p.hero == HORDE:
            hasty = traits.power is not None and (game.rules.haste or "unearthed" in p.marks)
            found.append(
                Tile(
                    letter=p.letter,
                    card=play.face(p),
                    count=p.count,
                    power=traits.power,
                    toughness=traits.toughness,
                    keywords=_shown(traits.keywords, hasty),
                    front=p.front or None,
                    tapped=p.tapped,
                    attacking=p.attacking,
                    defender=p.defender or None,
                    walker=_host(play, p.walker),
                    blocked=ids.size(ids.common(p.ids, blocked)) if blocked else 0,
                    damage=p.damage,
                    counters=p.counters,
                    lord=p.card in game.lords,
                    attached=_host(play, p.attached),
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


def hero_cards(game: Game) -> list[HeroCard]:
    play = Play(game)
    return [
        HeroCard(
            key=f"#{stacks.serial(thing)}",
            card=play.face(p),
            hero=p.hero,
            count=p.count,
            loyalty=stacks.counters_on(p, "loyalty") if "planeswalker" in thing.words else None,
            counters=tuple(counter for counter in p.counters if counter[0] != "loyalty"),
            attached=_host(play, p.attached),
            stolen="stolen" in p.marks,
            abilities=tuple(ability.text for ability in hero_side.usable(play, thing)),
        )
        for thing in layers.board(play).things
        if (p := thing.permanent) and p.hero != HORDE
    ]


def waiting(game: Game) -> list[Waiting]:
    fronts = flow.aims(game)
    return [
        Waiting(f"#{item.key}", game.cards[item.card], item.trigger.times, item.trigger.aim or None, item.text)
        if item.trigger
        else Waiting(f"#{item.key}", game.cards[item.card], item.count, fronts.get(item.key) or None, None)
        for item in game.stack
        if not item.countered
    ]


def forecast(game: Game) -> Forecast:
    if game.step != "attack" or game.result:
        return Forecast(life_after=game.life)
    play = Play(game, dry=True)
    play.game.step, play.game.paused, play.game.stack, play.game.work = "blockers", False, (), ()
    flow.foresee(play, lambda now: now.step == "second main" and not now.stack and not now.triggered)
    after = play.game
    before = Play(game)
    texts = {
        n: "; ".join(blocks.typed(before, b) for b in game.blocks if b.number == n)
        for n in {b.number for b in game.blocks}
    }
    fates: Counter[BlockFate] = Counter()
    for block in after.blocks:
        standing = select.total(select.on_battlefield(play, block.ids))
        for dies, count in ((True, ids.size(block.ids) - standing), (False, standing)):
            if count:
                fates[_fate(game, block, dies, texts[block.number])] += count
    return Forecast(
        incoming=play.incoming,
        poison=after.poison - game.poison,
        life_after=after.life,
        horde_gains=play.horde_gained,
        walkers=tuple(play.walker_damage.items()),
        blocks=tuple(replace(fate, count=count) for fate, count in fates.items()),
    )


def _fate(game: Game, block: Blocking, dies: bool, text: str) -> BlockFate:
    declared = next(each for each in game.blocks if ids.common(each.ids, block.ids))
    fates = tuple(
        BlockerFate(blockers.label(was), now.dealt, now.dead if now.dead or now.toughness is not None else None)
        for was, now in zip(declared.blockers, block.blockers, strict=True)
    )
    return BlockFate(
        block.number, block.name, 0, dies, block.regenerated and not dies, block.through, fates, block.rolled, text
    )


def _binds_heroes(play: Play, frame: Frame, ability: Ability) -> bool:
    """Whether the heroes must apply it to cards that the bot cannot see."""
    if isinstance(ability, Standing):
        return True
    if not isinstance(ability, Static | Law | DamageLaw):
        return False
    if ability.condition and not amounts.holds(play, frame, ability.condition) and not play.unsure:
        return False
    if isinstance(ability, DamageLaw):
        source, to = ability.source, ability.to
        from_theirs = source is None or (isinstance(source, Filter) and bool(select.sides(play, frame, source)[1]))
        return from_theirs and (ability.who is not None or not isinstance(to, Ref))
    if isinstance(ability.what, Ref):
        return any(thing.card == UNSEEN for thing in select.bound(play, frame, ability.what))
    if isinstance(ability, Law) and (ability.what is None or ability.kind in _HEROES_LAWS):
        return players.includes(play, frame, ability.who, TEAM) or ability.kind == "player hexproof"
    return ability.what is not None and bool(select.sides(play, frame, ability.what)[1])


def notices(game: Game) -> list[Notice]:
    play = Play(game)
    board = layers.board(play)
    found: Counter[tuple[str, str, str, int]] = Counter()
    with play.quietly():
        for permanent, traits in board.rows.items():
            name = play.face(permanent).name
            unread = [ability.text for ability in traits.abilities if isinstance(ability, ByHand)]
            for text in unread:
                found["by hand", name, text, permanent.hero] += permanent.count
            standing = (
                a.text
                for a in traits.abilities
                if permanent.hero == HORDE and _binds_heroes(play, board.frame(permanent), a)
            )
            for text in dict.fromkeys(standing):
                found["standing", name, text, permanent.hero] += permanent.count
        for _, frame in laws.on_player(play, "top revealed", HORDE)[:1] if game.library else ():
            top = game.cards[game.library[0]].name
            found["standing", select.name(play, frame.source), f"The top card of its library is {top}.", frame.you] = 1
        for held in game.lingering:
            if isinstance(held.ability, Standing | Law | DamageLaw):
                card = game.cards[held.frame.source.card]
                found["standing", card.name, held.ability.text or card.ruling or card.text, held.frame.you] += 1
    return [
        Notice("by hand" if kind == "by hand" else "standing", name, text, count, hero)
        for (kind, name, text, hero), count in found.items()
    ]


def watches(game: Game) -> list[Watch]:
    play = Play(game)
    sources: dict[tuple[str, str], list[str]] = {}
    for watcher in reports.watchers(play):
        sources.setdefault((watcher.key, watcher.label), []).append(select.name(play, watcher.listener.frame.source))
    return [Watch(key, label, tuple(dict.fromkeys(names))) for (key, label), names in sources.items()]
