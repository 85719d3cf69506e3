"""Who "you", "opponents" and "target player" are, for the Horde's cards and for the heroes'."""

from __future__ import annotations

from engine.core import dice, rolls
from engine.core.context import Context
from engine.model.abilities import Enchant, Target, Who, walk_own
from engine.model.cards import HEROES_OWN, HORDES_OWN
from engine.model.players import FIRST_HERO, HORDE, TEAM, Player
from engine.queries import rule_effects
from engine.state.game_state import GameState
from engine.state.objects import GameObject
from engine.state.stack import Frame


def team(game: GameState, who: tuple[Player, ...]) -> tuple[Player, ...]:
    """The heroes among these players, as the team if it is all of them."""
    some = tuple(player for player in who if player != HORDE)
    return (TEAM,) if len(some) == game.heroes > 1 else some


def owner(obj: GameObject) -> Player:
    """Who owns it, even if it is a card that the other side has taken or cast."""
    return TEAM if HEROES_OWN in obj.words else HORDE if HORDES_OWN in obj.words else obj.owner


def named(ctx: Context, frame: Frame, who: Who, harmful: bool = True) -> tuple[Player, ...]:
    """The players meant. A target is chosen here, and becomes "that player"."""
    game, you = ctx.game, frame.you
    match who:
        case "you":
            return (you,)
        case "horde":
            return (HORDE,)
        case "heroes":
            return game.seats
        case "opponents":
            return (HORDE,) if you != HORDE else (TEAM,) if game.rules.one_opponent and game.heroes > 1 else game.seats
        case "everyone" | "other players":
            return tuple(player for player in (HORDE, *game.seats) if who == "everyone" or player != you)
        case "target player" if you != HORDE and (several := _all_named(ctx, frame)):
            frame.players = several
            return several
        case "target player" | "target opponent":
            if frame.target_player is None:
                frame.target_player = next(iter(_target(ctx, frame, who, harmful)), None)
            frame.players = () if frame.target_player is None else (frame.target_player,)
            return frame.players
        case "an opponent":
            if you == HORDE and frame.opponent is None:
                frame.opponent = max(aimed(ctx, frame), FIRST_HERO)
            frame.players = (frame.opponent or HORDE,)
            return frame.players
        case "defending player" | "what it attacks":
            return (defender(ctx, frame),)
        case "that player" if frame.players:
            return frame.players
        case "that player" if frame.source.permanent and frame.source.permanent.cursed:
            return (frame.source.permanent.cursed,)
    objects = frame.other if who == "other's controller" else frame.it or (() if frame.missed else frame.that)
    if objects:
        return tuple(dict.fromkeys(owner(obj) if who == "its owner" else obj.controller for obj in objects))
    is_heros = you != HORDE or (who == "that player" and _was_put_on_the_horde(game, frame.source))
    return (HORDE,) if is_heros and who not in ("its controller", "its owner") else ()


def _was_put_on_the_horde(game: GameState, source: GameObject) -> bool:
    """Whether it is a hero's card that chose no hero as its player. It keeps the Horde, whoever controls it."""
    abilities = game.cards[source.card].abilities if source.permanent and source.owner != HORDE else ()
    return any(isinstance(each, Enchant) and each.player for each in abilities)


def includes(ctx: Context, frame: Frame, who: Who | None, player: Player) -> bool:
    """Whether `who`, as this ability means it, takes in the player. It is true if there is no `who`."""
    if who is None or who == "everyone":
        return True
    if who == "opponents":
        return (player == HORDE) != (frame.you == HORDE)
    if who == "you" and TEAM not in (player, you := frame.source.controller):
        return player == you
    meant = named(ctx, frame, who)
    return player in meant or (player != HORDE and (TEAM in meant or (player == TEAM and any(meant))))


def aimed(ctx: Context, frame: Frame) -> Player:
    """The hero that a Horde ability is aimed at: its Front (G5), or any (V7)."""
    if 0 < frame.aim <= ctx.game.heroes:
        return Player(frame.aim)
    return TEAM if ctx.peek else dice.choice(ctx.game, ctx.game.seats)


def has_hexproof(ctx: Context, player: Player) -> bool:
    return bool(rule_effects.on_player(ctx, "player hexproof", player))


def targeted(ctx: Context, frame: Frame) -> tuple[Player, ...]:
    """The hero that a Horde ability targets: the one aimed at, or the next without hexproof, if there is one."""
    first, seats = max(aimed(ctx, frame), FIRST_HERO) - 1, ctx.game.seats
    clockwise = seats[first:] + seats[:first]
    return next(((seat,) for seat in clockwise if not has_hexproof(ctx, seat)), ())


def defender(ctx: Context, frame: Frame) -> Player:
    """The defending player, for an ability of an attacker or about one."""
    if frame.you != HORDE:
        return HORDE
    for obj in (*frame.that, frame.source):
        if obj.permanent and obj.controller == HORDE and (seat := obj.permanent.defender or obj.permanent.front):
            return Player(min(seat, ctx.game.heroes))
    return aimed(ctx, frame)


def goes_to_heroes(ctx: Context, harmful: bool) -> bool:
    """Whether a target of the Horde's that could be on either side is on the heroes' (A7)."""
    if ctx.game.rules.choices == "best":
        return harmful
    return bool(rolls.odds(ctx, "side", 1, "the heroes", "the Horde"))


def aim_life_gain(ctx: Context, frame: Frame) -> None:
    """Life for any number of target players goes to every hero, unless the card's hero typed some players (H14)."""
    typed = any(not isinstance(each, GameObject) for each in ctx.game.asking.named_targets)
    if frame.you != HORDE and frame.target_player is None and not typed and _takes_any_number(frame):
        frame.target_players = frame.target_players or ctx.game.seats


def _takes_any_number(frame: Frame) -> bool:
    return "any number of target players" in frame.text.lower()


def _all_named(ctx: Context, frame: Frame) -> tuple[Player, ...]:
    """Takes the players that a hero typed for an ability with any number of them as its targets, if several."""
    if frame.target_players or not _takes_any_number(frame):
        return frame.target_players
    legal = ctx.game.seats if has_hexproof(ctx, HORDE) else (HORDE, *ctx.game.seats)
    asking = ctx.game.asking
    if len(typed := tuple(player for player in legal if player in asking.named_targets)) > 1:
        frame.target_players = typed
        asking.named_targets = tuple(each for each in asking.named_targets if each not in typed)
    return frame.target_players


def _target(ctx: Context, frame: Frame, who: Who, harmful: bool) -> tuple[Player, ...]:
    """Chooses the target player. The result is empty if there is no legal one."""
    if frame.you == HORDE:
        return targeted(ctx, frame) if who == "target opponent" or goes_to_heroes(ctx, harmful) else (HORDE,)
    asking = ctx.game.asking
    legal = (HORDE,) if who == "target opponent" else (HORDE, *ctx.game.seats)
    to_hit = sum(each == HORDE or isinstance(each, GameObject) for each in asking.named_targets)
    hits_later = any(isinstance(node, Target) and node.players for node in walk_own(frame.effects))
    if not harmful and hits_later and to_hit < 2:
        legal = tuple(player for player in legal if player != HORDE)  # It was named for the damage that follows.
    target = next((player for each in asking.named_targets for player in legal if each == player), None)
    if target is None:
        its_dead = any(isinstance(each, GameObject) and each.zone == "graveyard" for each in asking.named_targets)
        target = HORDE if harmful or its_dead or who == "target opponent" else frame.you
    else:
        place = asking.named_targets.index(target)
        asking.named_targets = asking.named_targets[:place] + asking.named_targets[place + 1 :]
    if target != HORDE:
        return (target,)
    if has_hexproof(ctx, HORDE):
        ctx.remark("The Horde has hexproof.")
        return ()
    return (HORDE,)


def in_a_question(heroes: tuple[Player, ...]) -> str:
    """How a question names these heroes."""
    return "the heroes" if len(heroes) != 1 or heroes[0] == TEAM else f"the hero in seat {heroes[0]}"
