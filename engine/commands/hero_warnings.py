"""What the table should know about a hero's spell or ability, which is played all the same."""

from __future__ import annotations

import re
from copy import copy

from engine.core import groups
from engine.core.characteristics import fits_words, printed
from engine.core.context import Context
from engine.model import abilities as a
from engine.model.cards import Card
from engine.model.players import Player
from engine.queries import amounts, layers, plain_creatures, rule_effects, select
from engine.resolution.effects.choices import has_note, note_for_the_turn
from engine.state.objects import GameObject
from engine.state.stack import Frame

_LIFE_PAID = "If life was paid for it, take that off the heroes' life."
_TOKEN_RULES: tuple[a.RuleKind, ...] = ("more tokens", "extra token", "other tokens")
_ONLY_ONCE = re.compile(r"^(Exhaust|Power-up) — |\bonly once(\.| and )")
_ONCE_A_TURN = re.compile(r"^Boast — |only once each turn")
_OTHER_WAYS_TO_PAY = {  # what the bot says of a way to cast a card that it does not play
    re.compile(r"/P}|\bpay(ing)? (\w+|half your) life", re.IGNORECASE): _LIFE_PAID,
    re.compile(
        r"^Emerge|offering$|\bsacrific(e|ing) (?!this )(\w+ ){1,3}creature", re.IGNORECASE
    ): "If a creature was sacrificed to cast it, say that it died.",
    re.compile(r"^Bargain"): "If a declared permanent was sacrificed to bargain, say that it died.",
    re.compile(r"^Web-slinging|—Return (\w+ ){1,2}creature"): "If a creature was returned to cast it, bounce it.",
    re.compile(r"^Escalate—"): "Pay its escalate cost for each mode after the first.",
}


def about_card(ctx: Context, card: Card) -> None:
    """Remarks on costs that the bot does not pay, and on a card that a Horde ignores or cannot beat."""
    for way, reminder in _OTHER_WAYS_TO_PAY.items():
        if any(map(way.search, (card.cost, *(each.text for each in card.abilities if isinstance(each, a.Idle))))):
            ctx.remark(reminder)
    if ctx.game.rules.unstoppable and _forbids_attacks(card):
        ctx.remark("Under these rules the Horde ignores a static ability that would keep its creatures from attacking.")
    elif _beats_the_horde(card):
        ctx.remark("A mindless Horde has little or no answer to this card. Many groups leave it out.")


def about_ability(ctx: Context, frame: Frame, ability: a.Activated) -> None:
    """Remarks on a cost in life, and on an ability that seems spent or barred. A card that is unseen may allow that."""
    name = ctx.acting.name
    if "{T}" in ability.text.partition(":")[0] and "tapped" in frame.source.words:
        ctx.remark(f"{name} was already tapped. Check that it can use this ability.")
    if "with can't activate" in frame.source.words:
        ctx.remark(f"{name}'s activated abilities can't be activated. Check that it can use this one.")
    if any(_plainly_fails(ctx, frame, limit) for limit in ability.limits):
        ctx.remark(f"{name}'s “activate only” does not seem to be met. Check that it can use this ability.")
    if _ONLY_ONCE.search(ability.text):
        if has_note(ctx, frame, spent := f"spent: {ability.text[:80]}"):
            ctx.remark(f"{name} has already used this ability. Check that it can again.")
        groups.designate(ctx.game, select.live(ctx, [frame.source]), spent)
    elif ability.cost == "loyalty" or _ONCE_A_TURN.search(ability.text):
        which = "a loyalty ability" if ability.cost == "loyalty" else "this ability"
        note = "used: loyalty" if ability.cost == "loyalty" else f"used: {ability.text[:80]}"
        if has_note(ctx, frame, note):
            ctx.remark(f"{name} has already used {which} this turn. Check that it can again.")
        note_for_the_turn(ctx, frame, note)
    if "/P}" in ability.text.partition(":")[0]:
        ctx.remark(_LIFE_PAID)


def about_plain_tokens(ctx: Context, card: Card, hero: Player) -> None:
    """Tokens that a hero declares are the ones on the table, so no card makes more or others of them."""
    for rule, frame in (each for kind in _TOKEN_RULES for each in rule_effects.on_player(ctx, kind, hero)):
        if not isinstance(rule.what, a.Filter) or fits_words(rule.what, card.words):
            name = select.name(ctx, frame.source)
            ctx.remark(f"{name} is not applied to tokens that are declared. Give them as they end up.")


def about_a_size(ctx: Context, obj: GameObject) -> None:
    """A size does not say whether its creature has counters, so it gets no keywords that go by those (H2)."""
    for permanent, now in layers.board(ctx).rows.items():
        for static in now.statics if permanent.controller == obj.controller else ():
            wanted = static.what.has if isinstance(static.what, a.Filter) else frozenset()
            lacking = any(f"with {getattr(gain, 'name', '')}" not in obj.words for gain in static.change.gains)
            if lacking and (wanted - obj.words) & plain_creatures.OF_COUNTERS:
                name = ctx.game.face(permanent).name
                ctx.remark(f"If {name} gives that creature a keyword, undo and add it, as in “4/4 trample”.")


def _plainly_fails(ctx: Context, frame: Frame, limit: a.Condition) -> bool:
    """Whether the condition is false whatever the heroes have not declared. Nothing is asked."""
    with ctx.peeking() as peek:
        return not amounts.holds(ctx, copy(frame), limit) and not peek.unsure


def _forbids_attacks(card: Card) -> bool:
    """Whether a static ability of the card could keep one of the Horde's creatures from attacking."""
    characteristics = printed(card)
    kinds = {rule.kind for rule in characteristics.rule_effects if isinstance(rule, a.RuleEffect)}
    return not kinds.isdisjoint(("can't be attacked", "attack limit")) or any(
        isinstance(gain, a.Keyword) and gain.name == "can't attack"
        for static in characteristics.statics
        if static.what != a.SELF and getattr(static.what, "controller", None) != "you"
        for gain in static.change.gains
    )


def _beats_the_horde(card: Card) -> bool:
    """Whether the card stops the heroes from losing, or all creatures from attacking."""
    characteristics = printed(card)
    if any(isinstance(rule, a.RuleEffect) and rule.kind == "can't lose" for rule in characteristics.rule_effects):
        return True
    if any(
        isinstance(rule, a.RuleEffect)
        and rule.kind == "can't be attacked"
        and isinstance(rule.what, a.Filter)
        and rule.what.has <= {"creature"}
        and not rule.what.name
        for rule in characteristics.rule_effects
    ):
        return True
    return any(
        isinstance(static.what, a.Filter)
        and static.what.has <= {"creature"}
        and any(isinstance(gain, a.Keyword) and gain.name == "can't attack" for gain in static.change.gains)
        for static in characteristics.statics
    )
