"""State-based actions, and the end of the game (A6, G2, V3)."""

from __future__ import annotations

from msgspec.structs import replace

from engine import blockers, entering, ids, layers, life, select, stacks, zones
from engine.play import Play
from engine.state import HORDE, TEAM, UNSEEN, Exiled, Game, Permanent, Thing


def due(play: Play) -> bool:
    game = play.game
    return bool(not layers.board(play).checked or game.blocks or game.life <= 0 or game.poison)


def settle(play: Play) -> None:
    """Repeats until nothing more happens."""
    while True:
        blockers.bury(play)  # first, so that a card that dies with them sees them die
        board = layers.board(play)
        if board.checked:
            break
        _learn(play, board)
        board.checked = not (_bury(play) or _tidy(play))
    game = play.game
    if game.life <= 0 and life.can_lose(play, TEAM):
        life.end(play, "horde", "life")
    elif game.poison >= game.rules.poison_limit(game.heroes) and life.can_lose(play, TEAM):
        life.end(play, "horde", "poison")


def horde_spent(play: Play) -> None:
    """The heroes win once nothing of the Horde's is left to resolve."""
    game = play.game
    if game.library or (game.hand and game.rules.hand_counts) or game.work or game.triggered:
        return
    if all(item.countered for item in game.stack) and not any(
        thing.hero == HORDE and thing.power is not None for thing in layers.board(play).things
    ):
        drawn = game.hand and game.step in ("main", "flip")  # V4's run, about to be played
        if not drawn and life.can_lose(play, HORDE):
            life.end(play, "heroes", "horde spent")


def _learn(play: Play, board: layers.Board) -> None:
    """Asks what a static ability needs to know of the heroes' side."""
    for question in board.wanted:
        if question.text not in dict(play.game.known):
            play.game.known += ((question.text, play.ask(question)),)
            play.note("asked", HORDE, 1)


def ask_again(play: Play) -> None:
    """Before each attack, since the heroes' side has changed."""
    last = dict(play.game.known)
    wanted = {question.text: question for question in layers.board(play).wanted}
    fresh = ((text, play.ask(replace(question, default=last.get(text, 0)))) for text, question in wanted.items())
    if last and not play.noted("asked", [HORDE]):
        play.game.known = tuple(fresh)


def _bury(play: Play) -> bool:
    board = layers.board(play)
    dead: list[Thing] = []
    wounded: list[Thing] = []
    for permanent, traits in board.rows.items():
        if traits.toughness is not None:
            if traits.toughness <= 0 and not _size_by_hand(play, permanent):
                dead.append(board.thing(permanent))
            elif (0 < traits.toughness <= permanent.damage or "deathtouched" in permanent.marks) and (
                "indestructible" not in traits.keywords
            ):
                wounded.append(board.thing(permanent))
        elif ("planeswalker" in traits.words and not stacks.counters_on(permanent, "loyalty")) or (
            "Aura" in traits.words and permanent.attached > 0 and not _there(play.game, permanent.attached)
        ):
            dead.append(board.thing(permanent))
    if not dead and not wounded:
        return False
    dying = dead + zones.doomed(play, wounded)
    zones.move(play, sorted(dying, key=stacks.serial), "graveyard", "died")
    return True


def _size_by_hand(play: Play, permanent: Permanent) -> bool:
    """A creature whose size rests on text left by hand is not killed for it."""
    card = play.face(permanent)
    unread = card.by_hand and (card.toughness == "0" or "*" in (card.toughness or "*"))
    return bool(unread) and not permanent.mods and not permanent.counters


def _there(game: Game, serial: int) -> bool:
    return any(ids.holds(permanent.ids, serial) for permanent in game.battlefield)


def _tidy(play: Play) -> bool:
    """Ends what rested on a permanent that has left, and cancels opposite counters."""
    game = play.game
    hosts = {f"host {permanent.attached}" for permanent in game.battlefield if permanent.attached > 0}
    tidied = tuple(
        _tidied(game, p, hosts) if p.counters or p.mods or p.marks or p.attached > 0 else p for p in game.battlefield
    )
    changed = tidied != game.battlefield
    if changed:
        game.battlefield = tidied
    for link in game.exiled:
        if not _there(game, link.by):
            game.exiled = tuple(other for other in game.exiled if other is not link)
            changed = _give_back(play, link) or changed
    if game.lingering:
        game.lingering = tuple(
            held
            for held in game.lingering
            if held.until != "source leaves" or _there(game, stacks.serial(held.frame.source))
        )
    return changed


def _tidied(game: Game, permanent: Permanent, hosts: set[str]) -> Permanent:
    if both := min(stacks.counters_on(permanent, "+1/+1"), stacks.counters_on(permanent, "-1/-1")):
        permanent = stacks.with_counters(stacks.with_counters(permanent, "+1/+1", -both), "-1/-1", -both)
    if any(mod.until == "source leaves" for mod in permanent.mods):
        permanent = replace(
            permanent, mods=tuple(m for m in permanent.mods if m.until != "source leaves" or _there(game, m.by))
        )
    if stale := {mark for mark in permanent.marks if mark.startswith("host ")} - hosts:
        permanent = replace(permanent, marks=permanent.marks - stale - {"enchanted", "equipped"})
    if permanent.attached > 0 and not _there(game, permanent.attached):
        permanent = replace(permanent, attached=0)
    return permanent


def _give_back(play: Play, link: Exiled) -> bool:
    if not link.returns:
        if play.game.triggered or play.game.stack:  # A leaves trigger may still want them.
            play.game.exiled += (link,)
        return False
    for thing in link.things:
        if thing.card == UNSEEN:
            play.order(thing.hero, f"return {thing.noun}")
    things = select.known(select.live(play, link.things))
    zones.move(play, [t for t in things if t.zone == "battlefield" and t.hero == HORDE], "exile", "left")  # borrowed
    entering.give(play, [thing for thing in things if "stolen" in thing.words], HORDE)
    entering.from_zones(play, things, entering.blank(0))
    return True
