"""Life, poison and drawing. The Horde's life is its library (A4, A11)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from engine import dice, laws, select, triggers, zones
from engine.events import Ended, LifeChanged, Moved, Why
from engine.play import Play
from engine.rules import MAX_AMOUNT
from engine.state import HORDE, UNSEEN, Thing


def _watched(
    play: Play, event: Literal["lost life", "gained life"], who: Sequence[int], amount: int, times: int
) -> None:
    for player in who:
        play.note("life lost" if event == "lost life" else "life gained", player, amount * times)
    triggers.fire(play, event, [triggers.Cause(None, times, amount, (player,)) for player in who])


def lose(play: Play, who: Sequence[int], amount: int, times: int = 1, *, combat: bool = False) -> int:
    """Each player loses `amount`, so many times. Returns what was lost in all."""
    if amount <= 0 or not who:
        return 0
    game, each = play.game, amount * times
    if heroes := sum(player != HORDE for player in who):
        game.life = max(game.life - each * heroes, -MAX_AMOUNT)
        play.emit(LifeChanged("heroes", -each * heroes, combat))
    if HORDE in who:
        play.emit(LifeChanged("horde", -each, combat))
        mill(play, each)
    _watched(play, "lost life", who, amount, times)
    return each * len(who)


def gain(play: Play, who: Sequence[int], amount: int, times: int = 1) -> int:
    game, gained = play.game, 0
    for player in who if amount > 0 else ():
        each = laws.scaled(play, laws.on_player(play, "more life", player), amount)
        if not each:
            play.remark(f"{'The Horde' if player == HORDE else 'The heroes'} can't gain life.")
            continue
        play.emit(LifeChanged("horde" if player == HORDE else "heroes", each * times))
        if player != HORDE:
            game.life = min(game.life + each * times, MAX_AMOUNT)
        elif game.rules.life_gain != "nothing":
            play.horde_gained += each * times
            unmill(play, each * times, game.rules.life_gain)
        _watched(play, "gained life", [player], each, times)
        gained += each * times
    return gained


def set_to(play: Play, player: int, total: int, *, told: bool = False) -> None:
    """A total `told` by the heroes is a correction, which no card notices."""
    now = len(play.game.library) if player == HORDE else play.game.life
    if told:
        play.game.life = total
        play.emit(LifeChanged("heroes", total - now))
    else:
        (gain if total > now else lose)(play, [player], abs(total - now))


def poison(play: Play, count: int) -> None:
    if change := max(count, -play.game.poison):
        play.game.poison = min(play.game.poison + change, MAX_AMOUNT)
        play.emit(LifeChanged("poison", change))


def mill(play: Play, count: int) -> list[Thing]:
    return zones.move(play, select.cards(play.game, "library", play.game.library[:count]), "graveyard", "milled")


def mill_by_effect(play: Play, count: int, times: int = 1) -> list[Thing]:
    return mill(play, laws.scaled(play, laws.on_player(play, "more mill", HORDE), count) * times)


def unmill(play: Play, count: int, end: Literal["top", "bottom"]) -> None:
    """One card at a time: from the top to the top (V12), or from the bottom to the bottom (G8)."""
    game = play.game
    count = min(count, len(game.graveyard))
    if not count:
        return
    if end == "top":
        game.graveyard, cards = game.graveyard[:-count], game.graveyard[-count:]
    else:
        cards, game.graveyard = game.graveyard[:count], game.graveyard[count:]
    zones.put(game, cards, "library", end)
    play.emit(Moved(play.tally(cards), "unmilled", "library"))


def dig(play: Play, lands: int) -> int:
    """How many cards from the top hold so many lands, by a roll after each card that is no real one (V10, G19)."""
    seen = found = rolls = odd = 0
    for card in play.game.library:
        if found >= lands:
            break
        seen += 1
        if "land" in play.game.cards[card].words:
            found += 1
        else:
            hit = dice.odds(play.game, 1)
            found, rolls, odd = found + hit, rolls + 1, odd + hit
    play.show_odds("lands", odd, rolls, "a land", "no land")
    return seen


def draw(play: Play, count: int, *, shown: bool = True) -> list[Thing]:
    """The Horde draws. It never loses for an empty library (A6)."""
    game = play.game
    if (most := laws.limit(play, "draw limit", HORDE)) is not None:
        count = min(count, max(0, most - play.noted("cards drawn", [HORDE])))
    cards, game.library = game.library[:count], game.library[count:]
    if not cards:
        return []
    game.hand += cards
    if shown:
        play.emit(Moved(play.tally(cards), "drawn", "hand"))
    drawn = select.cards(game, "hand", cards)
    before = play.note("cards drawn", HORDE, len(cards))
    if "drawn" in play.survey.events:
        causes = []
        for cause in triggers.about(drawn):
            causes.append(cause._replace(before=before))
            before += cause.times
        triggers.fire(play, "drawn", causes)
    return drawn


def heroes_draw(play: Play, who: Sequence[int], count: int) -> None:
    """Counts draws that the heroes make at the table."""
    if count and "drawn" in play.survey.events:
        words = frozenset({"card"})
        triggers.unseen(
            play, "drawn", [Thing(UNSEEN, count, "hand", hero, noun="that card", words=words) for hero in who]
        )


def end(play: Play, winner: Literal["heroes", "horde"], why: Why) -> None:
    game = play.game
    if not play.dry and not game.result:
        game.result, game.why = winner, why
        game.history += ((game.life, len(game.library)),)
        play.emit(Ended(winner, why))


def decked(play: Play, hero: int) -> None:
    """A hero must draw from an empty library."""
    if laws.on_player(play, "wins on empty draw", hero):
        end(play, "heroes", "effect")
    else:
        end(play, "horde", "decked")


def can_lose(play: Play, player: int) -> bool:
    return not laws.on_player(play, "can't lose", player)
