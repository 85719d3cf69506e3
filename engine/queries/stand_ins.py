"""Makes stand-ins: objects that take the place of the heroes' cards that the bot cannot see.

A stand-in carries the words by which an order or a question names those cards.
"""

from __future__ import annotations

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import english, ids
from engine.model.abilities import (
    ANY_NUMBER,
    Filter,
    Keyword,
)
from engine.model.cards import CARD_TYPES, PLAIN_ARTIFACTS
from engine.model.ids import Ids
from engine.model.players import HORDE, TEAM, Player
from engine.oracle.drafts.vocabulary import CREATURE_TYPES
from engine.queries import layers, select
from engine.state.objects import UNSEEN, GameObject
from engine.state.stack import Frame

AND_CREATURES = "creatures among them"  # a word of a stand-in for permanents that may or may not be creatures
OWN_SIDE = "you control"  # a word of a stand-in for all that fit of the permanents of the hero whose card it is


def named_again(obj: GameObject) -> GameObject:
    """A stand-in as it is called the second time: "those creatures", for "two creatures"."""
    if not obj.one:
        return obj
    kind = Filter(obj.words & CARD_TYPES, zone="hand" if "card" in obj.words else "battlefield")
    noun = f"that {english.noun(kind)}" if obj.count == 1 else f"those {english.noun(kind, many=True)}"
    return replace(obj, noun=noun, one="" if obj.count == 1 else f"of {noun}", at_random=False, candidates=())


def all_fitting(ctx: Context, frame: Frame, what: Filter) -> list[GameObject]:
    """Stand-ins for all of the heroes' own cards that fit, one for each hero concerned or one for the team."""
    if select.all_known(ctx, what):
        return []
    return [make(ctx, frame, what, 0, hero) for hero in select.sides(ctx, frame, what)[1]]


def make(ctx: Context, frame: Frame, what: Filter, count: int, hero: Player, *, at_random: bool = False) -> GameObject:
    """A stand-in for `count` of a hero's cards that fit, or for all of them if `count` is 0."""
    plain = select.spelt_out(ctx, frame, what)
    after = " from among them" if what.among else english.place(what)
    if what.shares not in ("", "controller") and what.shares_with:
        like = next(iter(select.last_seen(ctx, frame, what.shares_with)), None)
        after = f" sharing a {what.shares} with {select.name(ctx, like) if like else 'it'}{after}"
    one, many = english.noun(plain) + after, english.noun(plain, many=True, every=not count) + after
    other = "other " if what.other and _leaves_out_one_of_theirs(ctx, frame, what, hero) else ""
    noun = english.counted(count, other + one, other + many) if count else f"all {other}{many}"
    any_number = count == ANY_NUMBER and frame.you != HORDE
    if count == ANY_NUMBER:
        noun, count = (f"any number of {many}", 1) if frame.you != HORDE else (f"all {many}", 0)
        at_random = False
    among = select.bound(ctx, frame, what.among) if what.among else []
    zone = next((obj.zone for obj in among if obj.card == UNSEEN and obj.zone != "gone"), what.zone)
    words = plain.has | {"permanent" if zone == "battlefield" else "card"}
    if plain.either:  # "A red creature or an artifact creature" is a creature.
        words |= CARD_TYPES.intersection(*(option.has for option in plain.either))
    if zone == "battlefield" and (_takes_in_creatures(plain) or (count and _is_any_artifact(plain))):
        words |= {AND_CREATURES if plain.has.isdisjoint(CREATURE_TYPES) else "creature"}  # H5
    if not count and frame.you == hero and what.controller and zone == "battlefield" and not what.among:
        words |= {OWN_SIDE}
    obj = GameObject(UNSEEN, count, zone, hero, words=words, times=frame.times, noun=noun, at_random=at_random)
    return replace(
        obj, one=other + one, any_number=any_number, candidates=candidates(ctx, frame, what, hero) if count else ()
    )


def _leaves_out_one_of_theirs(ctx: Context, frame: Frame, what: Filter, hero: Player) -> bool:
    """Whether what the filter's "other" leaves out may be a card of this hero's."""
    if what.shares or (frame.you != HORDE and hero in (TEAM, frame.you)):
        return True
    named = select.named(ctx, frame, what.shares_with) if what.shares_with and frame.you == HORDE else []
    return any(obj.controller != HORDE and obj.zone == what.zone for obj in named)


def _takes_in_creatures(what: Filter) -> bool:
    """Whether a description is wider than "creatures" and includes them, as "nonland permanents" does."""
    if what.has & CARD_TYPES or what.has & PLAIN_ARTIFACTS or "creature" in what.lacks:
        return False
    return not what.either or any("creature" in option.has or not option.has & CARD_TYPES for option in what.either)


def _is_any_artifact(what: Filter) -> bool:
    """Whether a description fits an artifact creature as well as other artifacts."""
    return what.has & (CARD_TYPES | PLAIN_ARTIFACTS) == {"artifact"} and "creature" not in what.lacks


def candidates(ctx: Context, frame: Frame, what: Filter, hero: Player) -> Ids:
    """The declared permanents of a hero's, or of the TEAM's, that could fit."""
    if what.zone != "battlefield":
        return ()
    theirs = [
        obj for obj in select.in_zone(ctx, "battlefield") if obj.controller != HORDE and hero in (TEAM, obj.controller)
    ]
    if not theirs:
        return ()
    fitting = select.fitting(ctx, frame, replace(what, controller=None), guessing=True)
    return ids.common(groups.serials(fitting), groups.serials(theirs))


def all_have(ctx: Context, stand_in: GameObject, keywords: tuple[str, ...]) -> bool:
    """Whether the bot knows that any undeclared permanent that this could be has one of these keywords."""
    sure = (each for each in ctx.game.unseen_changes if not (each.source or each.any_of))
    given = [(each.hero, Filter(each.has, each.lacks), each.applied.change) for each in sure]
    given += [
        (permanent.controller, static.what, static.change)
        for permanent, now in layers.board(ctx).rows.items()
        for static in now.statics
        if isinstance(static.what, Filter) and static.what.controller == "you" and layers.is_plain(static)
    ]
    covered = {
        hero
        for hero, what, change in given
        if what.has <= stand_in.words and not (what.lacks or what.either)
        if any(isinstance(gain, Keyword) and gain.name in keywords for gain in change.gains)
    }
    heroes = ctx.game.seats if stand_in.controller == TEAM else (stand_in.controller,)
    return stand_in.zone == "battlefield" and (TEAM in covered or covered.issuperset(heroes))


def their_card(hero: Player) -> GameObject:
    """A stand-in for the unnamed card with which a hero does something by a plain command."""
    return GameObject(UNSEEN, controller=hero, noun="the source of that damage")


def each(obj: GameObject) -> GameObject:
    """The stand-in reworded for an effect on each one: "each creature" in place of "all creatures"."""
    if obj.one and obj.count != 1 and (not obj.count or obj.one.startswith("of ")):
        return replace(obj, noun=f"each {obj.one}")
    return obj
