"""Who "you", "opponents" and "target player" are, for the Horde's cards and for the heroes'."""

from __future__ import annotations

from engine import dice, laws
from engine.abilities import Who
from engine.play import Play
from engine.state import HORDE, TEAM, Frame, Game


def heroes(game: Game) -> tuple[int, ...]:
    return tuple(range(1, game.heroes + 1))


def team(game: Game, who: tuple[int, ...]) -> tuple[int, ...]:
    """The heroes among these players, as the team if it is all of them."""
    some = tuple(player for player in who if player != HORDE)
    return (TEAM,) if len(some) == game.heroes > 1 else some


def named(play: Play, frame: Frame, who: Who, harmful: bool = True) -> tuple[int, ...]:
    """The players meant. A target is chosen here, and becomes "that player"."""
    game, you = play.game, frame.you
    match who:
        case "you":
            return (you,)
        case "horde":
            return (HORDE,)
        case "heroes":
            return heroes(game)
        case "opponents":
            return heroes(game) if you == HORDE else (HORDE,)
        case "everyone" | "other players":
            return tuple(player for player in (HORDE, *heroes(game)) if who == "everyone" or player != you)
        case "target player" | "target opponent":
            if frame.target_player is None:
                frame.target_player = next(iter(_target(play, frame, who, harmful)), None)
            frame.players = () if frame.target_player is None else (frame.target_player,)
            return frame.players
        case "defending player" | "what it attacks":
            return (defender(play, frame),)
        case "that player" if frame.players:
            return frame.players
        case "that player" if frame.source.permanent and frame.source.permanent.attached < 0:
            return (-frame.source.permanent.attached,)
    things = frame.other if who == "other's controller" else frame.it or frame.that
    if things:
        return tuple(dict.fromkeys(thing.hero for thing in things))
    return (HORDE,) if you != HORDE and who != "its controller" else ()


def includes(play: Play, frame: Frame, who: Who | None, player: int) -> bool:
    if who is None or who == "everyone":
        return True
    if who == "opponents":
        return (player == HORDE) != (frame.you == HORDE)
    meant = named(play, frame, who)
    return player in meant or (player != HORDE and (TEAM in meant or (player == TEAM and any(meant))))


def aimed(play: Play, frame: Frame) -> int:
    """The hero that a Horde ability is aimed at: its Front (G5), or any (V7)."""
    if 0 < frame.aim <= play.game.heroes:
        return frame.aim
    return TEAM if play.quiet else dice.die(play.game, play.game.heroes)


def targeted(play: Play, frame: Frame) -> tuple[int, ...]:
    """The hero that it targets: the one aimed at, or the next without hexproof, if there is one."""
    first, seats = max(aimed(play, frame), 1), play.game.heroes
    clockwise = ((first - 1 + step) % seats + 1 for step in range(seats))
    return next(((seat,) for seat in clockwise if not laws.on_player(play, "player hexproof", seat)), ())


def defender(play: Play, frame: Frame) -> int:
    if frame.you != HORDE:
        return HORDE
    for thing in (*frame.that, frame.source):
        if thing.permanent and thing.hero == HORDE and (seat := thing.permanent.defender or thing.permanent.front):
            return min(seat, play.game.heroes)
    return aimed(play, frame)


def goes_to_heroes(play: Play, harmful: bool) -> bool:
    """The side of a Horde target that could be on either (A7)."""
    if play.game.rules.choices == "best":
        return harmful
    return bool(play.odds("side", 1, "the heroes", "the Horde"))


def _target(play: Play, frame: Frame, who: Who, harmful: bool) -> tuple[int, ...]:
    if frame.you == HORDE:
        return targeted(play, frame) if who == "target opponent" or goes_to_heroes(play, harmful) else (HORDE,)
    others = tuple(thing for thing in play.game.aimed if thing.noun != "horde")
    named_it, play.game.aimed = others != play.game.aimed, others
    if not (harmful or named_it or who == "target opponent"):
        return (frame.you,)
    if laws.on_player(play, "player hexproof", HORDE):
        play.remark("The Horde has hexproof.")
        return ()
    return (HORDE,)
