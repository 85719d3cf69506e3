"""Finds the targets that a hero typed with a card, and refuses those that it can't have."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from engine import actions
from engine.commands import against_horde, matching
from engine.core.context import Context
from engine.errors import Illegal, Invalid
from engine.model import abilities as a
from engine.model import harm
from engine.model.language import fold_words
from engine.model.picks import Named, Pick, Picks
from engine.model.players import HORDE, Player
from engine.queries import amounts, players, select, targets
from engine.resolution import targeting
from engine.resolution.effects import hero_cards
from engine.state.objects import GameObject, Targeted
from engine.state.stack import Frame

_THE_HORDE = tuple(map(fold_words, ("horde", "face", "library")))
_SEAT = re.compile(r"(?:seat|hero) (\d)", re.IGNORECASE)


def wanted_by(tree: tuple[a.Node, ...]) -> list[a.Filter]:
    """What each target in these abilities must fit. What a clone copies is typed like one."""
    originals = [node.what for node in tree if isinstance(node, a.EntersAsCopy)]
    return [*originals, *(node.filter for node in a.walk(tree) if isinstance(node, a.Target | a.Enchant))]


def find(
    ctx: Context, action: actions.Cast | actions.Activate, tree: tuple[a.Node, ...], spell: GameObject | None = None
) -> tuple[Targeted, ...]:
    """The targets that the hero typed: players, and then cards. A permanent `spell` may be its own trigger's target."""
    named = [(pick, _player(ctx, pick, action.hero)) for pick in action.target]
    players = tuple(player for _, player in named if player is not None)
    cards = tuple(pick for pick, player in named if player is None)
    _check_players(players, tree)

    def again(picks: Picks) -> actions.Action:
        return replace(action, target=(*(pick for pick, player in named if player is not None), *picks))

    try:
        return (*players, *(_find_named_cards(ctx, cards, action.hero, tree, again) if cards else ()))
    except Illegal:
        if not (spell and _may_target_itself(spell, tree)):
            raise
        return (*players, *matching.find(ctx, cards, [*select.in_zone(ctx, "battlefield"), spell], action.hero, again))


def _may_target_itself(spell: GameObject, tree: tuple[a.Node, ...]) -> bool:
    """Whether the spell will be on the battlefield by the time that a target there is chosen."""
    enters_first = "permanent" in spell.words and "Aura" not in spell.words
    return enters_first and any(what.zone == "battlefield" and not what.other for what in wanted_by(tree))


def _player(ctx: Context, pick: Pick, hero: Player) -> Player | None:
    """The player that a pick means, if it means one: "Horde", "me" or "seat 2"."""
    name = pick.name if isinstance(pick, Named) else ""
    if seat := _SEAT.fullmatch(name):
        if int(seat[1]) not in ctx.game.seats:
            raise Invalid(f"The seats are numbered from 1 to {ctx.game.heroes}.")
        return Player(int(seat[1]))
    return hero if name.lower() in ("me", "myself") else HORDE if fold_words(name) in _THE_HORDE else None


def _check_players(players: tuple[Player, ...], tree: tuple[a.Node, ...]) -> None:
    """Refuses a hero as the target of a card that can't have one, which would otherwise fall on the Horde."""
    if any(player != HORDE for player in players) and not hero_cards.may_target_a_hero(tree):
        raise Illegal("That card can't target a hero.")


def _find_named_cards(
    ctx: Context, picks: Picks, hero: Player, tree: tuple[a.Node, ...], again: matching.Again
) -> list[GameObject]:
    """Looks for the picks in the zones that the card's targets are in."""
    wanted = wanted_by(tree)
    if not wanted and any(isinstance(node, a.ByHand | a.ByHandStep) for node in a.walk(tree)):
        return []  # Its target is in the text left by hand.
    if not wanted and any(isinstance(node, a.CopyTargetSpell) for node in a.walk(tree)):
        with suppress(Illegal):
            return matching.find(ctx, picks, hero_cards.spells_to_copy(ctx), hero, again)
        return []  # It is picked from a menu.
    if not wanted:
        raise Illegal("The bot finds no target on that card. Cast it without one.")
    wanted.sort(key=lambda what: what.zone != "battlefield" and what.controller == "you")  # No such card is known.
    places = list(dict.fromkeys(what.zone for what in wanted if what.zone != "library"))
    may_be_unseen = any(map(_may_be_unseen, wanted))

    def in_one_zone(some: Picks, again: matching.Again) -> list[GameObject]:
        for zone in places:
            try:
                if zone == "stack":
                    return against_horde.on_stack(ctx, some, hero, again)
                own = _own_first(ctx, some, hero, tree, again) if zone == "battlefield" else []
                return own or matching.in_zone(ctx, some, zone, hero, again)
            except Illegal:
                if zone == places[-1]:
                    raise
        return []

    try:
        return in_one_zone(picks, again)
    except Illegal:
        if len(places) == 1 and not may_be_unseen:
            raise
    found: list[GameObject] = []
    for place, pick in enumerate(picks):  # They may be in different zones.
        try:
            found += in_one_zone((pick,), partial(_with_one_changed, again, picks, place))
        except Illegal:
            if not may_be_unseen:
                raise
    return found


def _with_one_changed(again: matching.Again, picks: Picks, place: int, exact: Picks) -> actions.Action:
    return again((*picks[:place], *exact, *picks[place + 1 :]))


def _may_be_unseen(what: a.Filter) -> bool:
    """Whether the target can be a hero's land, or in their graveyard. Then a name that is not found is no mistake."""
    return (what.zone == "graveyard" or amounts.is_lands(what)) and what.controller in (None, "you")


def _own_first(
    ctx: Context, picks: Picks, hero: Player, tree: tuple[a.Node, ...], again: matching.Again
) -> list[GameObject]:
    """A name that fits both sides means the heroes' own permanent, if the card helps or needs only those."""
    aimed = [node for node in a.walk(tree) if isinstance(getattr(node, "what", None), a.Target)]
    wanted = wanted_by(tree)
    only_helps = aimed and len(aimed) == len(wanted) and all(harm.harms(node) is False for node in aimed)
    if only_helps or all(what.controller == "you" for what in wanted):
        theirs = [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller != HORDE]
        with suppress(Illegal):
            return matching.find(ctx, picks, theirs, hero, again)
    return []


def check(ctx: Context, frame: Frame, named: tuple[Targeted, ...], tree: tuple[a.Node, ...]) -> None:
    """Refuses a target that has hexproof, shroud or protection, or that is nothing that the card could target."""
    curses = "Aura" in frame.source.words and any(isinstance(node, a.Enchant) and node.player for node in tree)
    if (HORDE in named or (curses and not named)) and players.has_hexproof(ctx, HORDE):
        raise Illegal("The Horde can't be targeted: it has hexproof.")
    only_copied = any(isinstance(node, a.EntersAsCopy) for node in tree)
    for obj in (target for target in named if isinstance(target, GameObject) and wanted_by(tree)):
        if not only_copied and not targets.can_target(ctx, frame, obj):
            raise Illegal(f"{select.name(ctx, obj)} can't be targeted by that: it has hexproof, shroud or protection.")
        kinds = (a.Filter(what.has - {"chosen type"}, what.lacks - {"chosen type"}) for what in wanted_by(tree))
        with ctx.peeking() as peek:
            if not any(select.fits(ctx, frame, kind, obj) for kind in kinds) and not peek.unsure:
                raise Illegal(f"That card can't target {select.name(ctx, obj)}.")


def check_opponent(ctx: Context, frame: Frame, effects: tuple[a.Effect, ...]) -> None:
    """Refuses a spell or an ability that must target an opponent, if the Horde has hexproof."""
    if targeting.lacks_an_opponent(ctx, replace(frame, effects=effects)):
        raise Illegal("That needs an opponent as its target, and the Horde has hexproof.")


def least_x(ctx: Context, named: tuple[Targeted, ...], tree: tuple[a.Node, ...]) -> tuple[int, bool]:
    """The least X that allows these targets, as in "with mana value X", and whether no other X does."""
    wanted = [node for node in a.walk(tree) if isinstance(node, a.Target)]
    objects = [each for each in named if isinstance(each, GameObject)]
    if len(wanted) != 1 or not named:
        return 0, False
    (target,) = wanted
    if target.count == a.Value("x"):
        aimed_at = len(named) - len(objects) if target.players else 0
        return select.total(objects) + aimed_at, not target.up_to and len(objects) + aimed_at == len(named)
    for limit in target.filter.limits if objects else ():
        if limit.amount == a.Value("x") and limit.op in ("=", "<="):
            numbers = [select.stat(ctx, obj, limit.stat) for obj in objects]
            return max(number or 0 for number in numbers), limit.op == "=" and None not in numbers
    return 0, False
