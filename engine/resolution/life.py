"""Life, poison and drawing. The Horde's life is its library (A4, A11)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from engine.core import dice, groups, rolls
from engine.core.context import Context
from engine.events import Ended, LifeChanged, Moved, Why
from engine.model.players import HORDE, TEAM, Player
from engine.model.rules import MAX_AMOUNT
from engine.queries import rule_effects, select
from engine.resolution import counters, effects, entering, folding, phasing, replacements, triggers, zones
from engine.resolution.heroes import unseen_events
from engine.resolution.listeners import Cause
from engine.state.objects import UNSEEN, GameObject
from engine.state.turn import Tally


def _record(
    ctx: Context, event: Literal["lost life", "gained life"], who: Sequence[Player], amount: int, times: int
) -> None:
    """Adds a gain or loss of life to the turn's tally, and sets off what triggers on it."""
    for player in who:
        ctx.game.turn.count(Tally.LIFE_LOST if event == "lost life" else Tally.LIFE_GAINED, player, amount * times)
    triggers.fire(ctx, event, [Cause(None, times, amount, (player,)) for player in who])


def lose(ctx: Context, who: Sequence[Player], amount: int, times: int = 1, *, combat: bool = False) -> int:
    """Each player loses `amount`, so many times. Returns what was lost in all."""
    if amount <= 0 or not who:
        return 0
    game, each = ctx.game, amount * times
    if heroes := sum(player != HORDE for player in who):
        game.team.life = max(game.team.life - each * heroes, -MAX_AMOUNT)
        ctx.emit(LifeChanged("heroes", -each * heroes, combat))
    if HORDE in who:
        ctx.emit(LifeChanged("horde", -each, combat))
        game.history.credit(ctx.doer, damage=each)
        _mill_for_life(ctx, each)
    _record(ctx, "lost life", who, amount, times)
    return each * len(who)


def gain(ctx: Context, who: Sequence[Player], amount: int, times: int = 1) -> int:
    """Each player gains `amount`, so many times. Returns what was gained in all."""
    game, gained = ctx.game, 0
    for player in who if amount > 0 else ():
        each = rule_effects.scaled(ctx, rule_effects.on_player(ctx, "more life", player), amount)
        if not each or (player != HORDE and _team_cannot_gain(ctx)):
            ctx.remark(f"{'The Horde' if player == HORDE else 'The heroes'} can't gain life.")
            continue
        if instead := rule_effects.on_player(ctx, "life instead", player):
            rule, frame = instead[0]
            source = groups.cut(frame.source, 1)[0]
            own = replace(frame, effects=rule.then, source=source, players=(player,), that_many=amount, times=times)
            effects.run_now(ctx, own)
            continue
        idle = player == HORDE and game.rules.life_gain == "nothing"
        ctx.emit(LifeChanged("horde" if player == HORDE else "heroes", each * times, idle=idle))
        if player != HORDE:
            game.team.life = min(game.team.life + each * times, MAX_AMOUNT)
        elif game.rules.life_gain != "nothing":
            ctx.totals.horde_gained += each * times
            unmill(ctx, each * times, game.rules.life_gain)
        _record(ctx, "gained life", [player], each, times)
        gained += each * times
    return gained


def _team_cannot_gain(ctx: Context) -> bool:
    """If one hero can't gain life, none of them can (810.9g)."""
    return any(not rule.times for rule, _ in rule_effects.on_player(ctx, "more life", TEAM))


def set_to(ctx: Context, player: Player, total: int, *, told: bool = False) -> None:
    """Sets a life total. One that is `told` by the heroes is a correction, which no card notices."""
    now = len(ctx.game.zones.library) if player == HORDE else ctx.game.team.life
    if told:
        ctx.game.team.life = total
        ctx.emit(LifeChanged("heroes", total - now))
    else:
        (gain if total > now else lose)(ctx, [player], abs(total - now))


def poison(ctx: Context, count: int, by: Player | None = None) -> None:
    """Gives the heroes poison counters. A negative count takes them away. With no `by`, the heroes told the number."""
    if by is not None:
        count = counters.increased(ctx, None, "poison", count, by)
    if change := max(count, -ctx.game.team.poison):
        ctx.game.team.poison = min(ctx.game.team.poison + change, MAX_AMOUNT)
        ctx.emit(LifeChanged("poison", change))


def give_poison(ctx: Context, who: Sequence[Player], count: int, by: Player) -> None:
    """Each player gets so many poison counters. The table is told that those of the Horde are not kept."""
    poison(ctx, count * sum(player != HORDE for player in who), by)
    if count and HORDE in who:
        ctx.remark("The bot keeps no poison counters for the Horde. Apply by hand any card that counts them.")


def _mill_for_life(ctx: Context, count: int) -> None:
    """The milling that damage and loss of life cause, which the rules may cap, and which legends may escape."""
    game, rules = ctx.game, ctx.game.rules
    if rules.mill_cap:
        room = max(0, rules.mill_cap - game.turn.count(Tally.MILLED_BY_DAMAGE, HORDE, count))
        if min(count, len(game.zones.library)) > room:
            ctx.remark(f"Damage mills at most {rules.mill_cap:,} cards a turn.")
        count = min(count, room)
    cards = select.cards(game, "library", game.zones.library[:count])
    legends = [obj for obj in cards if {"legendary", "creature"} <= obj.words] if rules.milled_legends else []
    zones.move(ctx, [obj for obj in cards if obj not in legends] if legends else cards, "graveyard", "milled")
    if legends:
        phasing.phase_out(ctx, select.live(ctx, entering.from_zones(ctx, legends, entering.template(0), told=True)))


def mill(ctx: Context, count: int) -> list[GameObject]:
    return zones.move(ctx, select.cards(ctx.game, "library", ctx.game.zones.library[:count]), "graveyard", "milled")


def cards_to_mill(ctx: Context, player: Player, count: int) -> int:
    """How many an effect that says "mill" takes. Cards can increase that, but not the milling that life loss causes."""
    return rule_effects.scaled(ctx, rule_effects.on_player(ctx, "more mill", player), count)


def unmill(ctx: Context, count: int, end: Literal["top", "bottom"]) -> None:
    """Returns cards from graveyard to library one at a time: top to top (V12), or bottom to bottom (G8)."""
    game = ctx.game
    count = min(count, len(game.zones.graveyard))
    if not count:
        return
    if end == "top":
        game.zones.graveyard, cards = game.zones.graveyard[:-count], game.zones.graveyard[-count:]
    else:
        cards, game.zones.graveyard = game.zones.graveyard[:count], game.zones.graveyard[count:]
    zones.put(game, cards, "library", end)
    ctx.emit(Moved(game.counted_names(cards), "unmilled", "library"))
    if "left graveyard" in ctx.watched.events:
        triggers.fire(ctx, "left graveyard", triggers.about(select.cards(game, "library", cards)))


def dig(ctx: Context, lands: int) -> int:
    """How many cards from the top hold so many lands. A roll settles whether each nonland counts as one (V10, G19)."""
    seen = found = rolled = odd = 0
    for card in ctx.game.zones.library:
        if found >= lands:
            break
        seen += 1
        if "land" in ctx.game.cards[card].words:
            found += 1
        else:
            hit = dice.odds(ctx.game, 1)
            found, rolled, odd = found + hit, rolled + 1, odd + hit
    rolls.show_odds(ctx, "lands", odd, rolled, "a land", "no land")
    return seen


def _within_draw_limit(ctx: Context, player: Player, count: int) -> int:
    """How many of so many cards the player may still draw this turn."""
    most = rule_effects.limit(ctx, "draw limit", player)
    return count if most is None else min(count, max(0, most - ctx.game.turn.total(Tally.CARDS_DRAWN, [player])))


def draw(ctx: Context, count: int, *, shown: bool = True) -> list[GameObject]:
    """The Horde draws. It never loses for an empty library (A6)."""
    game = ctx.game
    count = _within_draw_limit(ctx, HORDE, count)
    cards, game.zones.library = game.zones.library[:count], game.zones.library[count:]
    if not cards:
        return []
    game.zones.hand += cards
    if shown:
        ctx.emit(Moved(game.counted_names(cards), "drawn", "hand"))
    drawn = select.cards(game, "hand", cards)
    before = game.turn.count(Tally.CARDS_DRAWN, HORDE, len(cards))
    if "drawn" in ctx.watched.events:
        causes = []
        for cause in triggers.about(drawn):
            causes.append(replace(cause, before=before))
            before += cause.times
        triggers.fire(ctx, "drawn", causes)
    return drawn


def draw_by_effect(ctx: Context, count: int) -> int:
    """The Horde draws for an effect, and not for its turn, so cards can replace that. Returns how many it drew."""
    if "draw instead" not in ctx.watched.rules:
        return select.total(draw(ctx, count))
    drawn = 0
    for _ in range(min(count, folding.ONE_BY_ONE)):
        if not replacements.of_a_draw(ctx):
            drawn += select.total(draw(ctx, 1))
    return drawn


def heroes_draw(ctx: Context, who: Sequence[Player], count: int) -> None:
    """Counts the heroes' draws, and sets off what triggers on them. They draw the cards themselves, at the table."""
    if count and "drawn" not in ctx.watched.events:
        for hero in who:  # A card that comes later in the turn may ask which draw is their second.
            ctx.game.turn.count(Tally.CARDS_DRAWN, hero, count)
    elif count:
        words = frozenset({"card"})
        counts = {hero: _within_draw_limit(ctx, hero, count) for hero in who}
        drawn = [GameObject(UNSEEN, n, "hand", hero, noun="that card", words=words) for hero, n in counts.items() if n]
        unseen_events.fire_unseen(ctx, "drawn", drawn)


def end(ctx: Context, winner: Literal["heroes", "horde"], why: Why) -> None:
    """Ends the game, unless it is over already."""
    game = ctx.game
    if not game.result:
        game.result, game.why = winner, why
        game.history.turns += ((game.team.life, len(game.zones.library)),)
        ctx.emit(Ended(winner, why))


def decked(ctx: Context, hero: Player) -> None:
    """Ends the game because a hero must draw from an empty library."""
    if rule_effects.on_player(ctx, "wins on empty draw", hero):
        end(ctx, "heroes", "effect")
    else:
        end(ctx, "horde", "decked")


def can_lose(ctx: Context, player: Player) -> bool:
    return not rule_effects.on_player(ctx, "can't lose", player)
