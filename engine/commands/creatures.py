"""Finds the heroes' creatures that an attack or a block names, and puts those that were not declared on the board."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine.actions import Action, Creatures
from engine.commands import hero_warnings, matching
from engine.commands.limits import check_room
from engine.core import groups
from engine.core.context import Context
from engine.errors import Ambiguous, Illegal, Invalid
from engine.model.cards import Card
from engine.model.ids import Ids
from engine.model.picks import Chosen
from engine.model.players import HORDE, Player
from engine.queries import layers, picking, select
from engine.resolution import entering
from engine.resolution.effects import awaited
from engine.resolution.heroes import missed
from engine.state.objects import GameObject, Mark

Again = Callable[[Creatures], Action]  # makes the action anew with other creatures, for an option of a menu


def declared(ctx: Context, given: Creatures, hero: Player) -> list[GameObject]:
    """The declared creatures that fit, the likeliest first. `hero` is whose they are if the player did not say."""
    board = layers.board(ctx)
    pool = [
        obj
        for obj in board.objects
        if obj.controller != HORDE
        and ("creature" in obj.words or obj.permanent in board.partly_known)
        and (Mark.UNDECLARED not in obj.words or obj.words.isdisjoint(("plain", "token")))
        and given.owner in (None, obj.controller)
    ]
    if given.pick:
        found = matching.fitting(ctx, given.pick, pool)
    else:
        found = [
            obj for obj in pool if given.card and obj.controller == (given.owner or hero) and _is_like(obj, given.card)
        ]
    return sorted(found, key=lambda obj: (obj.controller != hero, "tapped" in obj.words))


def _is_like(obj: GameObject, size: Card) -> bool:
    """Whether a size means this creature. It never means a named card, since its hero would have used the name."""
    same_size = (str(obj.power), str(obj.toughness)) == (size.power, size.toughness)
    keywords = {f"with {keyword}" for keyword in size.text.split(", ") if keyword}
    return (
        same_size and not obj.words.isdisjoint(("plain", "token")) and obj.words >= keywords | (size.words - {"plain"})
    )


def take(ctx: Context, found: list[GameObject], count: int, given: Creatures, again: Again) -> list[GameObject]:
    """`count` of the creatures found. If it matters which, the player is asked."""
    kinds: dict[object, list[GameObject]] = {}
    likeliest = [obj for obj in found if _standing(obj) == _standing(found[0])]
    for obj in likeliest if select.total(likeliest) >= count else ():
        kinds.setdefault((select.name(ctx, obj), obj.power, obj.toughness), []).append(obj)
    if len(kinds) > 1 and select.total(likeliest) > count and not isinstance(given.pick, Chosen):
        options: list[tuple[str, Action]] = []
        for kind in kinds.values():
            first = matching.first([*kind, *(obj for obj in likeliest if obj not in kind)], count)
            options.append((picking.label(ctx, kind[0]), again(replace(given, pick=Chosen(groups.serials(first))))))
        raise Ambiguous(f'Which do you mean by "{given.said}"?', options)
    return matching.first(found, count)


def _standing(obj: GameObject) -> tuple[Player, bool]:
    return obj.controller, "tapped" in obj.words


def bring(ctx: Context, given: Creatures, count: int, hero: Player) -> Ids:
    """Puts creatures that were not declared on a hero's side. They were there all along, so they do not enter."""
    card = given.card
    if card is None or "creature" not in card.words:
        if isinstance(given.pick, Chosen):
            raise Illegal("That creature is no longer on the heroes' side.")
        theirs = [obj for obj in layers.board(ctx).objects if obj.controller != HORDE and "Vehicle" in obj.words]
        if parked := given.pick and matching.fitting(ctx, given.pick, theirs):
            raise Illegal(f"{select.name(ctx, parked[0])} is not a creature now. Use its crew ability first.")
        raise Invalid(
            f'"{given.said}" is no creature that I know. Give its size instead, such as “2/2” or “1/4 deathtouch”.'
        )
    check_room(ctx)
    with layers.same_counts(ctx):
        new = entering.found_in_play(ctx, card, count, given.owner or hero)
    (obj,) = select.on_battlefield(ctx, new)
    if card.plain:
        missed.catch_up(ctx, obj)
        (obj,) = select.on_battlefield(ctx, new)
        layers.learn_sizes(ctx, [obj])  # What is in force must be known, and not guessed, to be counted in.
        _keep_size(ctx, select.on_battlefield(ctx, new)[0], card)
        hero_warnings.about_a_size(ctx, select.on_battlefield(ctx, new)[0])
    elif cards := awaited.claim(ctx, card, obj.controller, otherwise="found"):
        groups.update(ctx.game, [obj], card=awaited.index_of(ctx, cards, card))
        groups.edit(ctx.game, new, partial(awaited.with_changes, cards=cards))
        awaited.now_known(ctx, cards, select.on_battlefield(ctx, new))
    elif obj.toughness == 0 and obj.permanent not in layers.board(ctx).partly_known:
        raise Invalid(f"{card.name}'s size varies. Give it as numbers, such as “2/2”.")
    else:
        missed.catch_up(ctx, obj)
    missed.settle(ctx, new)
    if not card.plain:
        ctx.remark(f"{card.name} was undeclared until now. If it lacks any counters or boosts, undo and give its size.")
    return new


def _keep_size(ctx: Context, obj: GameObject, card: Card) -> None:
    """A size that a player gives is the creature's real one, with all that is in force already counted."""
    power = int(card.power) - (obj.power or 0) if card.power else 0
    toughness = int(card.toughness) - (obj.toughness or 0) if card.toughness else 0
    groups.resize(ctx.game, groups.serials([obj]), power, toughness)
