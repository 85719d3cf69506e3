"""What the heroes must keep in mind: text that binds their cards, and events that they must report."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from engine.commands import answers
from engine.core import groups
from engine.core.context import Context
from engine.model.abilities import (
    Ability,
    Activated,
    ByHand,
    DamageRule,
    Filter,
    Instruct,
    Keyword,
    Ref,
    RuleEffect,
    StandingRule,
    Static,
    Triggered,
    Zone,
)
from engine.model.cards import Card
from engine.model.own_business import is_own_business
from engine.model.players import HORDE, TEAM, Player
from engine.queries import amounts, layers, picking, players, rule_effects, select
from engine.resolution.heroes import reportable
from engine.resolution.listeners import Listener
from engine.state.game_state import GameState
from engine.state.objects import UNSEEN, GameObject
from engine.state.stack import Frame
from engine.view.shapes import Candidate, Notice, OpenShare, Watch

_HEROES_RULES = ("can't cast", "spell limit", "draw limit", "spell tax", "more life", "more tokens", "can't lose")


def notices(game: GameState) -> list[Notice]:
    """The text in force that the table must apply itself, because it is unread or binds unseen cards."""
    ctx = Context(game)
    board = layers.board(ctx)
    found: Counter[tuple[Literal["standing", "by hand"], str, str, Player]] = Counter()
    with ctx.peeking():
        for permanent, characteristics in board.rows.items():
            name = ctx.game.face(permanent).name
            unread = [ability.text for ability in characteristics.abilities if isinstance(ability, ByHand)]
            for text in unread:
                found["by hand", name, text, permanent.controller] += permanent.count
            standing = (
                a.text
                for a in characteristics.abilities
                if permanent.controller == HORDE and _binds_heroes(ctx, board.frame(permanent), a)
            )
            for text in dict.fromkeys(standing):
                found["standing", name, text, permanent.controller] += permanent.count
        for zone in ("graveyard", "exile", "command", "hand"):
            for index, count in Counter(getattr(game.zones, zone)).items():
                card = game.cards[index]
                for text in _works_in(card, zone):
                    found["by hand", card.name, text, HORDE] += count
        for cards, buried in layers.in_graveyard(ctx):
            found["standing", select.name(ctx, cards), buried.text, HORDE] = cards.count
        for permanent in game.zones.phased_out:
            text = "Phased out, until its controller's next untap step."
            found["standing", game.face(permanent).name, text, permanent.controller] += permanent.count
        for _, frame in rule_effects.on_player(ctx, "top revealed", HORDE)[:1] if game.zones.library else ():
            top = game.cards[game.zones.library[0]].name
            found["standing", select.name(ctx, frame.source), f"The top card of its library is {top}.", frame.you] = 1
        for lasting in game.lasting:
            if isinstance(lasting.ability, ByHand):
                name = game.cards[lasting.frame.source.card].name
                found["by hand", name, lasting.ability.text, lasting.frame.you] += 1
            elif isinstance(lasting.ability, StandingRule | RuleEffect | DamageRule | Static):
                card = game.cards[lasting.frame.source.card]
                found["standing", card.name, lasting.ability.text or card.ruling or card.text, lasting.frame.you] += 1
    return [Notice(kind, name, text, count, hero) for (kind, name, text, hero), count in found.items()]


@lru_cache(maxsize=4096)
def _works_in(card: Card, zone: Zone) -> tuple[str, ...]:
    """The card's unread text that works in that zone."""
    return tuple(each.text for each in card.abilities if isinstance(each, ByHand) and zone in each.zones)


def working_in_graveyard(game: GameState) -> set[str]:
    """The names of the game's cards that the Horde may still use once they are in its graveyard."""
    usable = {"flashback", "unearth"} if game.rules.flashback else set()
    return {
        card.name
        for card in game.cards
        for ability in card.abilities
        if (isinstance(ability, Triggered | Static | RuleEffect) and ability.zone == "graveyard")
        or (isinstance(ability, Activated) and ability.zone == "graveyard" and game.rules.activations)
        or (isinstance(ability, ByHand) and "graveyard" in ability.zones)
        or (isinstance(ability, Keyword) and ability.name in usable)
    }


def _binds_heroes(ctx: Context, frame: Frame, ability: Ability) -> bool:
    """Whether the heroes must apply it to cards that the bot cannot see."""
    if isinstance(ability, StandingRule):
        return True
    if not isinstance(ability, Static | RuleEffect | DamageRule):
        return False
    with ctx.peeking() as peek:
        if ability.condition and not amounts.holds(ctx, frame, ability.condition) and not peek.unsure:
            return False
    if isinstance(ability, DamageRule):
        source, to = ability.source, ability.to
        from_theirs = source is None or (isinstance(source, Filter) and bool(select.sides(ctx, frame, source)[1]))
        return from_theirs and (ability.who is not None or not isinstance(to, Ref))
    if isinstance(ability.what, Ref):
        return any(obj.card == UNSEEN for obj in select.bound(ctx, frame, ability.what))
    if isinstance(ability, RuleEffect) and (ability.what is None or ability.kind in _HEROES_RULES):
        return players.includes(ctx, frame, ability.who, TEAM) or ability.kind == "player hexproof"
    return ability.what is not None and bool(select.sides(ctx, frame, ability.what)[1])


def watches(game: GameState) -> list[Watch]:
    """The events on their side that the heroes must report, each with the cards that wait for it."""
    ctx = Context(game)
    sources: dict[tuple[str, str], list[str]] = {}
    for watcher in (each for each in reportable.all_waiting(ctx) if not _only_instructs_its_hero(each.listener)):
        sources.setdefault((watcher.key, watcher.label), []).append(select.name(ctx, watcher.listener.frame.source))
    return [Watch(key, label, tuple(dict.fromkeys(names))) for (key, label), names in sources.items()]


def _only_instructs_its_hero(listener: Listener) -> bool:
    """Whether a report would come to nothing, as for a trigger that only adds mana (H11)."""
    effects = listener.ability.resolution
    own = (isinstance(each, Instruct) and is_own_business(each, follows_own=False) for each in effects)
    return listener.frame.you != HORDE and bool(effects) and all(own)


def open_shares(game: GameState) -> list[OpenShare]:
    """Each hero's part in the open question, if it is about which cards an order takes."""
    question = game.asking.question
    if not question or not question.shares:
        return []
    ctx, awaited = Context(game), answers.awaited(game)

    def candidate(obj: GameObject) -> Candidate:
        label = picking.label(ctx, replace(obj, controller=HORDE))  # without its owner
        return Candidate(groups.serials([obj]), label, obj.count, obj.controller)

    return [
        OpenShare(
            share.hero,
            share.order,
            share.ordered,
            tuple(map(candidate, select.on_battlefield(ctx, share.candidates))),
            share.rolled,
            share in awaited,
        )
        for share in question.shares
    ]
