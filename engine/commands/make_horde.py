"""Carries out `/horde make`: what a hero's card makes the Horde do."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from engine import actions, oracle
from engine.commands.limits import within
from engine.core import dice, rolls
from engine.core.context import Context
from engine.errors import Invalid
from engine.model import abilities
from engine.model.abilities import Filter
from engine.model.cards import Card, token_card
from engine.model.language import fold_words
from engine.model.players import HORDE
from engine.queries import picking, select, stand_ins
from engine.resolution import entering, life, replacements, zones
from engine.resolution.effects import permanents, tokens
from engine.state.stack import Frame
from engine.state.turn import Pending
from engine.turn import combat


def make(ctx: Context, action: actions.Make) -> None:
    count = within(action.count, "The count")
    match action.what:
        case "draw":
            life.draw_by_effect(ctx, count)
        case "mill":
            life.mill(ctx, life.cards_to_mill(ctx, HORDE, count))
        case "unmill":
            life.unmill(ctx, count, "top")
        case "dig":
            life.mill(ctx, life.dig(ctx, count))
        case "pay":
            paid = rolls.pays(ctx, "tax", count)
            if paid == count:
                ctx.remark("The Horde pays.")
            else:
                ctx.remark(f"The Horde pays {paid} of {count}." if paid else "The Horde does not pay.")
        case "choose":
            rolls.die(ctx, f"one of {count}", count)


def give_up(ctx: Context, action: actions.MakeGiveUp) -> None:
    """Makes the Horde sacrifice or discard cards of some kind, at random."""
    count, sacrifices = within(action.count, "The count"), action.how == "sacrifice"
    kind = oracle.read_filter(action.kind) if action.kind else Filter(frozenset(["creature" if sacrifices else "card"]))
    if kind is None:
        raise Invalid(
            f'"{action.kind}" is no kind of card that I know. Try “creature”, “enchantment” or “nontoken creature”.'
        )
    if replacements.refuses(ctx, action.how, action.hero):
        return
    if not sacrifices and not ctx.game.rules.hand:
        life.mill(ctx, count)
        return
    kind = replace(kind, controller="horde", zone="battlefield" if sacrifices else "hand")
    pool = select.fitting(ctx, Frame((), stand_ins.their_card(action.hero)), kind)
    if not pool:
        ctx.remark(f"The Horde has nothing of that kind to {action.how}.")
    chosen = picking.at_random(ctx, pool, count)
    if sacrifices:
        zones.move(ctx, chosen, "graveyard", "sacrificed")
    else:
        replacements.discard(ctx, chosen, action.hero)


def make_token(ctx: Context, action: actions.MakeToken) -> None:
    count = within(action.count, "The count")
    card = next(_tokens_meant(ctx.game.cards, action), None)
    if card is None or "permanent" not in card.words:
        raise Invalid("Say which token: a name such as “Zombie”, or a description such as “3/3 green Beast”.")
    tokens.make(ctx, replace(card, token=True), tokens.doubled(ctx, count), entering.template(0))


def _tokens_meant(cards: tuple[Card, ...], action: actions.MakeToken) -> Iterator[Card]:
    """The cards that could be meant, likeliest first: the game's cards, the tokens they make, then the action's own."""
    name = fold_words(action.name)
    namesakes = [card for card in cards if fold_words(card.name) == name.removesuffix(" token")]
    yield from (card for card in namesakes if card.token)
    yield from (card for card in namesakes if not card.token)
    for node in (node for card in cards for node in abilities.walk(card.abilities)):
        match node:
            case abilities.Token(power=int(power), toughness=int(toughness)) if fold_words(node.name) == name:
                yield token_card(node, power, toughness)
    if action.card:
        yield action.card
    if not action.name:
        yield from (card for card in cards if card.token)


def shuffle(ctx: Context, action: actions.MakeShuffle) -> None:
    if action.graveyard:
        zones.move(ctx, select.in_zone(ctx, "graveyard"), "library", where="bottom")
    ctx.game.zones.library = dice.shuffled(ctx.game, ctx.game.zones.library)
    ctx.remark("The Horde shuffles its library.")


def skip(ctx: Context, action: actions.MakeSkip) -> None:
    count = within(action.count, "The count")
    if action.what == "attack" and ctx.game.turn.step == "attack":
        permanents.tap_objects(ctx, combat.attackers(ctx), "remove from combat")
    else:
        ctx.game.turn.schedule(Pending.SKIP_TURN if action.what == "turn" else Pending.SKIP_COMBAT, HORDE, count)
        ctx.remark(f"The Horde will skip its next {action.what}.")
