"""Which cards the Horde can't cast, and where they wait (A9)."""

from __future__ import annotations

from itertools import groupby

from engine.core import rolls
from engine.core.characteristics import printed
from engine.core.context import Context
from engine.model.abilities import SELF, Enchant, RuleEffect, RuleKind
from engine.model.cards import Card
from engine.model.players import HORDE
from engine.queries import amounts, rule_effects, select
from engine.resolution import entering, zones
from engine.state.stack import Frame, Origin, StackItem


def castable(ctx: Context, batch: list[tuple[int, Origin]]) -> list[tuple[int, Origin]]:
    """The cards that the Horde can cast under bans, taxes and limits. The rest are put away until next turn."""
    game = ctx.game
    bans, taxes = rule_effects.on_player(ctx, "can't cast", HORDE), rule_effects.on_player(ctx, "spell tax", HORDE)
    limits = rule_effects.on_player(ctx, "spell limit", HORDE)
    cards = {card for card, _ in batch}
    waiting = {card for card in cards if _lacks_a_host(ctx, card, cards) or forbids_itself(ctx, card)}
    if not (bans or taxes or waiting or limits):
        return batch
    room = [rule_effects.spells_left(ctx, rule, frame, HORDE) for rule, frame in limits]
    allowed, kept = [], []
    for (card, origin), run in groupby(batch):
        count = paid = len(list(run))
        spell = select.card_object(game, card, count, "stack")
        if "land" not in spell.words:
            if card in waiting or any(rule_effects.covers(ctx, frame, rule.what, spell) for rule, frame in bans):
                paid = 0
            for rule, frame in taxes:
                if rule_effects.covers(ctx, frame, rule.what, spell):
                    for _ in range(frame.source.count):
                        paid = rolls.pays(ctx, f"{select.name(ctx, frame.source)}'s tax", paid)
            binding = [n for n, (rule, frame) in enumerate(limits) if rule_effects.covers(ctx, frame, rule.what, spell)]
            paid = max(0, min([paid, *(room[n] for n in binding)]))
            room = [left - paid if n in binding else left for n, left in enumerate(room)]
        allowed += [(card, origin)] * paid
        kept += [(card, origin)] * (count - paid)
    _keep(ctx, kept)
    return allowed


def _keep(ctx: Context, kept: list[tuple[int, Origin]]) -> None:
    """Puts cards away until next turn."""
    game = ctx.game
    for (card, origin), run in groupby(kept):
        zones.put(game, [card] * len(list(run)), origin if origin in ("graveyard", "command") else "hand")
    if cards := [card for card, _ in kept]:
        game.turn.uncastable += tuple(cards)
        names = ", ".join(f"{count} {name}" for name, count in game.counted_names(cards))
        ctx.remark(f"It can't cast, and keeps: {names}.")


def has_a_condition(card: Card) -> bool:
    """Whether it says "Cast this spell only if", which the spells before it in a batch can make true."""
    return any(isinstance(rule, RuleEffect) and rule.kind == "can't be cast now" for rule in printed(card).rule_effects)


def take_back(ctx: Context, barred: list[StackItem]) -> None:
    """Takes spells whose condition fails off the stack. Like an Aura, they wait no longer than the library lasts."""
    game = ctx.game
    game.stack.items = tuple(item for item in game.stack.items if item not in barred)
    for item in barred:
        if game.zones.library or item.origin in ("graveyard", "command"):
            _keep(ctx, [(item.card, item.origin)] * item.count)
        else:
            zones.put(game, [item.card] * item.count, "graveyard")
            ctx.remark(f"It can't cast {game.cards[item.card].name}, and with no library left gives it up.")


def forbids_itself(ctx: Context, card: int, kind: RuleKind = "can't cast") -> bool:
    """Whether the card says that it can't be cast, or kicked, now."""
    return any(
        amounts.holds(ctx, Frame((), select.card_object(ctx.game, card, 1, "stack")), rule.condition)
        for rule in printed(ctx.game.cards[card]).rule_effects
        if isinstance(rule, RuleEffect) and (rule.kind, rule.what) == (kind, SELF) and rule.condition
    )


def _lacks_a_host(ctx: Context, card: int, batch: set[int]) -> bool:
    """Whether it is an Aura for one of the Horde's own permanents, and must wait for one (A9).

    It waits no longer than the library lasts, since a card in hand can keep the Horde alive.
    """
    game = ctx.game
    aura = next((each for each in game.cards[card].abilities if isinstance(each, Enchant)), None)
    what = (entering.own_hosts(ctx, aura) or aura.filter) if aura and not aura.player else None
    if not what or what.controller != "you" or amounts.is_lands(what) or not game.zones.library:
        return False
    frame = Frame((), select.card_object(game, card, 1, "stack"))
    coming = batch - {card} if game.rules.order == "together" else set()
    return not select.fitting(ctx, frame, what, guessing=True) and not any(
        select.fits(ctx, frame, what, select.card_object(game, each, 1, "battlefield")) for each in coming
    )
