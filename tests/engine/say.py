"""Actions as a player would type them. Each gives a function that reads the text against a game."""

from msgspec.structs import replace

import engine.game
from engine import actions as do
from engine import typed


def apply(game, action):
    """The engine's `apply`, for an action that may still have to be read."""
    return engine.game.apply(game, action(game) if callable(action) else action)


HEROES = ("Ann", "Bob", "Cat", "Dan")


def _no_card(name):
    return None


def _picks(text, game):
    return typed.read_picks(text, game) if text else ()


def remove(how, which, no_regeneration=False, hero=1):
    return lambda game: do.Remove(how, typed.read_picks(which, game), no_regeneration, hero=hero)


def hit(which, amount, hero=1):
    return lambda game: do.Hit(typed.read_picks(which, game), amount, hero=hero)


def counter(which, hero=1):
    return lambda game: do.Counter(typed.read_picks(which, game), hero=hero)


def modify(which, change, until="turn", hero=1):
    return lambda game: do.ModifyCards(typed.read_picks(which, game), typed.read_changes(change), until, hero=hero)


def move(which, zone, to, hero=1):
    return lambda game: do.MoveCards(typed.read_picks(which, game), zone, to, hero=hero)


def block(blocks, number=None, cards=(), hero=1):
    return lambda game: replace(typed.read_block(blocks, game, HEROES, dict(cards).get, number), hero=hero)


def life(change, who="heroes", hero=1):
    return lambda game: replace(typed.read_life(change, who), hero=hero)


def make(verb, count=1, what="", hero=1):
    return lambda game: replace(typed.read_make(verb, count, what, _no_card), hero=hero)


def cast(card, target="", x=None, choices=(), hero=1):
    return lambda game: do.Cast(card, _picks(target, game), x, choices, hero=hero)


def activate(serial, ability, target="", x=None, hero=1):
    return lambda game: do.Activate(serial, ability, _picks(target, game), x, hero=hero)


def attack(attackers, amount=0, cards=(), hero=1):
    return lambda game: replace(typed.read_attack(attackers, amount, HEROES, dict(cards).get), hero=hero)


def lost(text, hero=1):
    return lambda game: replace(typed.read_lost(text, game, HEROES[: game.heroes], hero), hero=hero)


def declare(text, hero=1):
    return do.Together(tuple(typed.read_declarations(text)), hero=hero)
