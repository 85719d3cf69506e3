"""Casts the heroes' real cards, and uses the abilities of those in play."""

from __future__ import annotations

import re

from msgspec.structs import replace

from engine import actions
from engine.commands import hero_side, named_targets
from engine.commands.limits import check_room, within
from engine.core import groups
from engine.core.board import frame_of
from engine.core.characteristics import printed
from engine.core.context import Acting, Context
from engine.errors import Illegal
from engine.model import abilities as a
from engine.model.cards import Card
from engine.queries import amounts, layers, rule_effects, select
from engine.resolution import casting, costs, hero_spells, reports, targeting
from engine.resolution.effects import awaited, modes, unseen_cards
from engine.resolution.effects.choices import has_note, note_for_the_turn
from engine.state.objects import GameObject, Mark, Targeted
from engine.state.questions import Question
from engine.state.stack import Frame, StackItem
from engine.state.turn import Tally

_LIFE_PAID = "If life was paid for it, take that off the heroes' life."
_OTHER_WAYS_TO_PAY = {  # what the bot says of a way to cast a card that it does not play
    re.compile(r"/P}|\bpay(ing)? \w+ life", re.IGNORECASE): _LIFE_PAID,
    re.compile(
        r"^Emerge|offering$|\bsacrific(e|ing) (?!this )(\w+ ){1,2}creature", re.IGNORECASE
    ): "If a creature was sacrificed to cast it, say that it died.",
    re.compile(r"^Escalate—"): "Pay its escalate cost for each mode after the first.",
}
_RECAST = re.compile(r"(Flashback|Jump-start|Retrace|Escape|Harmonize|Mayhem|Aftermath)\b", re.IGNORECASE)


def _takes(action: actions.Cast, tree: tuple[a.Node, ...]) -> bool:
    """Whether these abilities have a use for the target or the X that the hero gave."""
    return bool(action.target and named_targets.wanted_by(tree)) or (action.x is not None and a.needs_x(tree))


def _x(
    ctx: Context, action: actions.Cast | actions.Activate, tree: tuple[a.Node, ...], named: tuple[Targeted, ...]
) -> int:
    """The X that the hero gave, or that their targets settle. Otherwise they are asked, if the abilities need one."""
    if action.x is not None:
        return within(action.x, "X", least=0)
    if not a.needs_x(tree):
        return 0
    least, settled = named_targets.least_x(ctx, named, tree)
    return least if settled else ctx.ask(Question(f"What is X for {ctx.acting.name}?", max(least, 1)))


def cast(ctx: Context, action: actions.Cast) -> None:
    """Casts a hero's card, or uses one of its abilities.

    If the card is already on their battlefield, a menu offers its abilities. If they gave a target or an X that only
    an activated ability needs, the card is cast first if need be, and then that ability is used.
    """
    card = action.card
    ctx.acting = Acting(card.name)
    now = tuple(ability for ability in card.abilities if not isinstance(ability, a.Activated))
    if not action.only_ability and not _in_play(ctx, action) and _used_from_elsewhere(ctx, action):
        return
    meant = "permanent" in card.words and _takes(action, card.abilities) and not _takes(action, now)
    if not _in_play(ctx, action):
        if not action.only_ability:
            _cast(ctx, replace(action, target=(), x=None) if meant else action, now)
            ctx.game.asking.later = (*([replace(action, only_ability=True)] if meant else []), *ctx.game.asking.later)
        return
    obj = min(reversed(_in_play(ctx, action)), key=lambda each: "tapped" in each.words)
    choices = [ability for ability in usable(ctx, obj) if not meant or _takes(action, (ability,))]
    another = [] if choices and (meant or obj.words & {"legendary", "planeswalker"}) else ["Cast another"]
    place = ctx.choose(f"What does {card.name} do?", [*(ability.text for ability in choices), *another])
    if place < len(choices):
        _use(ctx, action, obj, choices[place])
    else:
        _cast(ctx, action, now)


def _used_from_elsewhere(ctx: Context, action: actions.Cast) -> bool:
    """Offers the abilities that work from a hand or graveyard, and uses the one chosen. False if the card is cast.

    One that has a target and no modes is offered only if the hero named a target.
    """
    card = action.card
    choices = [
        ability
        for ability in card.abilities
        if isinstance(ability, a.Activated)
        and ability.zone != "battlefield"
        and (
            bool(action.target) == bool(named_targets.wanted_by((ability,)))
            or isinstance(ability.effects[0], a.Modal)
            or ability.zone == "command"
        )
    ]
    place = ctx.choose(f"What does {card.name} do?", ["Cast it", *(each.text for each in choices)]) if choices else 0
    if not place:
        return False
    check_room(ctx)
    ability = choices[place - 1]
    source = replace(select.card_object(ctx.game, ctx.game.index_of(card), 1, ability.zone, action.hero), zone="gone")
    named = named_targets.find(ctx, action, (ability,))
    frame = Frame(ability.resolution, source, ability.text, x=_x(ctx, action, (ability,), named), own_doing=True)
    named_targets.check(ctx, frame, named, (ability,))
    ctx.game.asking.named_targets = named
    ctx.game.stack.resolving += (frame, *unseen_cards.of_a_cost(ctx, frame, ability))
    return True


def _in_play(ctx: Context, action: actions.Cast) -> list[GameObject]:
    """The hero's own permanents that are this card."""
    objects = select.in_zone(ctx, "battlefield")
    mine = (obj for obj in objects if obj.controller == obj.owner == action.hero)
    return [groups.cut(obj, 1)[0] for obj in mine if ctx.game.cards[obj.card] == action.card]


def _cast(ctx: Context, action: actions.Cast, now: tuple[a.Ability, ...]) -> None:
    """Puts the card on the stack, unless an effect put it into play. `now` leaves out its activated abilities."""
    game, card = ctx.game, action.card
    check_room(ctx)
    _settle_waiting_spells(ctx, now)
    item = StackItem(
        game.stack.new_key(), game.index_of(card), controller=action.hero, origin="hand", stage="cast", held=False
    )
    if cards := awaited.claim(ctx, card, action.hero, otherwise="cast"):
        game.asking.named_targets = named_targets.find(ctx, action, now)
        awaited.enter(ctx, cards, card, action.hero)
        return
    _check_may_cast(ctx, casting.spell_of(ctx, item))
    named = named_targets.find(ctx, action, now, casting.spell_of(ctx, item))
    overloaded = (
        bool(casting.spell_ability(card, True))
        and not action.target
        and ctx.choose("How is it cast?", ("With a target", "Overloaded")) == 1
    )
    item = replace(item, origin="graveyard") if _is_from_the_graveyard(ctx, card) else item
    item = replace(item, origin="command") if _is_from_the_command_zone(ctx, card) else item
    kicks = _kicks(ctx, card, named)
    item = replace(item, overloaded=overloaded, kicked=bool(kicks), kicks=kicks, x=_x(ctx, action, now, named))
    item = modes.with_halves(ctx, item, named)
    frame = Frame((), casting.spell_of(ctx, item), x=item.x)
    named_targets.check(ctx, frame, named, now)
    for way, reminder in _OTHER_WAYS_TO_PAY.items():
        if any(map(way.search, (card.cost, *(each.text for each in card.abilities if isinstance(each, a.Idle))))):
            ctx.remark(reminder)
    if "permanent" in card.words:
        hero_side.drop_placeholder(ctx, card, action.hero)
    if ctx.game.rules.unstoppable and _forbids_attacks(card):
        ctx.remark("Under these rules the Horde ignores a static ability that would keep its creatures from attacking.")
    elif _beats_the_horde(card):
        ctx.remark("A mindless Horde has little or no answer to this card. Many groups leave it out.")
    ability = casting.spell_ability(card, overloaded) or a.Spell(())
    _check_life(ctx, frame, ability.effects[: ability.cost_steps] if isinstance(ability, a.Spell) else ())
    hero_spells.cast(ctx, replace(item, targets=named or targeting.in_advance(ctx, frame, ability.effects)))
    game.stack.resolving += tuple(unseen_cards.of_casting(ctx, frame, card))


def _settle_waiting_spells(ctx: Context, tree: tuple[a.Node, ...]) -> None:
    """The Horde's waiting spells get their X and their half now, if these abilities could take one as a target."""
    wanted = named_targets.wanted_by(tree)
    if not any(what.zone == "stack" for what in wanted) and not any(
        isinstance(node, a.CopyTargetSpell) for node in a.walk(tree)
    ):
        return
    items = list(ctx.game.stack.items)
    for place, item in enumerate(items):
        if not (item.needs_no_stop or item.countered or item.stage == "resolving"):
            with ctx.credited_to(ctx.game.cards[item.card].name):
                items[place] = modes.with_halves(ctx, casting.with_x(ctx, item))
    ctx.game.stack.items = tuple(items)


def _is_from_the_graveyard(ctx: Context, card: Card) -> bool:
    """Its hero is asked if the card has its own way to be cast from there, and some trigger waits for such a spell."""
    if Mark.FROM_GRAVEYARD not in ctx.watched.words or not any(_RECAST.match(each.text) for each in card.abilities):
        return False
    wanted = (each.on.what for each in reports.listening(ctx, "cast"))
    watched = any(isinstance(what, a.Filter) and Mark.FROM_GRAVEYARD in what.has for what in wanted)
    return watched and ctx.choose("Where is it cast from?", ("The hand", "The graveyard")) == 1


def _is_from_the_command_zone(ctx: Context, card: Card) -> bool:
    """Its hero is asked if the card could be a commander, and minds whether it was cast from their hand."""
    conditions = (node for node in a.walk(card.abilities) if isinstance(node, a.Is) and node.what == a.SELF)
    minds = {"legendary", "creature"} <= card.words and any(Mark.FROM_HAND in each.filter.has for each in conditions)
    return minds and ctx.choose("Where is it cast from?", ("The hand", "The command zone")) == 1


def _kicks(ctx: Context, card: Card, named: tuple[Targeted, ...]) -> int:
    """How often the spell is kicked. Its hero is asked only what its text needs to know."""
    nodes = list(a.walk(card.abilities))
    if a.Value("kicks") in nodes:
        one_more_each = a.Math("+", 1, a.Value("kicks"))
        by_targets = any(isinstance(node, a.Target) and node.count == one_more_each for node in nodes)
        typed = sum(each.count if isinstance(each, GameObject) else 1 for each in named)
        return ctx.ask(Question(f"How many times is {card.name} kicked?", max(typed - 1, 0) if by_targets else 0))
    kicker = any(isinstance(node, a.Filter) and "kicked" in node.has | node.lacks for node in nodes)
    return ctx.choose("Is it kicked?", ("Not kicked", "Kicked")) if kicker else 0


def _check_may_cast(ctx: Context, spell: GameObject) -> None:
    """Refuses a spell that a rule in force forbids."""
    if "land" in spell.words:
        return
    name, hero = select.name(ctx, spell), spell.controller
    for rule, frame in rule_effects.on_player(ctx, "can't cast", hero):
        if rule_effects.covers(ctx, frame, rule.what, spell):
            raise Illegal(f"{name} can't be cast, because of {select.name(ctx, frame.source)}: {rule.text}")
    for rule, frame in rule_effects.on_player(ctx, "spell limit", hero):
        if ctx.game.turn.total(Tally.SPELLS_CAST, [hero]) >= amounts.value(ctx, frame, rule.amount):
            raise Illegal(f"{name} can't be cast this turn, because of {select.name(ctx, frame.source)}: {rule.text}")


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


def usable(ctx: Context, obj: GameObject) -> list[a.Activated]:
    """The activated abilities of a permanent that a hero can ask the bot to carry out."""
    characteristics = layers.characteristics_of(ctx, obj)
    return [
        ability
        for ability in (characteristics.abilities if characteristics else ())
        if isinstance(ability, a.Activated)
        and ability.zone == "battlefield"
        and (ability.effects or ability.cost == "loyalty")
    ]


def activate(ctx: Context, action: actions.Activate) -> None:
    obj = hero_side.declared(ctx, action.serial)
    choices = usable(ctx, obj)
    if not 0 <= action.ability < len(choices):
        raise Illegal("That card has no such ability.")
    _use(ctx, action, obj, choices[action.ability])


def _use(ctx: Context, action: actions.Cast | actions.Activate, obj: GameObject, ability: a.Activated) -> None:
    """Pays what the bot can of an ability's cost, and starts to resolve it."""
    ctx.acting = Acting(select.name(ctx, obj))
    tree = (ability, *_set_off_by(ability, ctx.game.cards[obj.card]))
    _settle_waiting_spells(ctx, tree)
    named = named_targets.find(ctx, action, tree)
    frame = replace(frame_of(obj), x=_x(ctx, action, (ability,), named), own_doing=True, announced=bool(named))
    named_targets.check(ctx, frame, named, tree)
    _note_second_use(ctx, frame, ability)
    if "/P}" in ability.text.partition(":")[0]:
        ctx.remark(_LIFE_PAID)
    _pay(ctx, frame, ability)
    frame, stack = replace(frame, effects=ability.resolution, text=ability.text), ctx.game.stack
    if targeting.is_watched(ctx) and not stack.resolving:
        stack.items = (
            StackItem(stack.new_key(), obj.card, targets=named, trigger=replace(frame, announced=False)),
            *stack.items,
        )
    elif targeting.announce(ctx, obj, named):
        ctx.game.asking.named_targets = named
        stack.resolving += (frame,)
    stack.resolving += tuple(unseen_cards.of_a_cost(ctx, frame, ability))


def _note_second_use(ctx: Context, frame: Frame, ability: a.Activated) -> None:
    """Remarks on an ability that seems to be spent. It is not refused, since a card that is unseen may allow it."""
    name = ctx.acting.name
    if "{T}" in ability.text.partition(":")[0] and "tapped" in frame.source.words:
        ctx.remark(f"{name} was already tapped. Check that it can use this ability.")
    if ability.cost == "loyalty" or "only once each turn" in ability.text:
        which = "a loyalty ability" if ability.cost == "loyalty" else "this ability"
        note = "used: loyalty" if ability.cost == "loyalty" else f"used: {ability.text[:80]}"
        if has_note(ctx, frame, note):
            ctx.remark(f"{name} has already used {which} this turn. Check that it can again.")
        note_for_the_turn(ctx, frame, note)


def _set_off_by(ability: a.Activated, card: Card) -> list[a.Triggered]:
    """The card's triggers on what the ability makes it, such as monstrous. Their targets can be typed with it."""
    made = {a.On("marked", a.SELF, label=node.word) for node in a.walk(ability) if isinstance(node, a.Designate)}
    return [each for each in card.abilities if isinstance(each, a.Triggered) and made.intersection(each.on)]


def _pay(ctx: Context, frame: Frame, ability: a.Activated) -> None:
    """Pays an ability's loyalty or tapping, and refuses it if there are too few counters or too little life."""
    obj = frame.source
    assert obj.permanent
    needed = [("loyalty", -ability.loyalty)]
    for effect in ability.pay:
        if isinstance(effect, a.Counters) and effect.remove and effect.what == a.SELF:
            needed.append((effect.kind, amounts.value(ctx, frame, effect.count)))
    _check_life(ctx, frame, ability.pay)
    for kind, count in needed:
        if groups.counters_on(obj.permanent, kind) < count:
            lack = "too little loyalty" if kind == "loyalty" else f"too few {kind} counters"
            raise Illegal(f"{ctx.acting.name} has {lack} for that.")
    costs.pay_loyalty_or_tap(ctx, obj, ability)


def _check_life(ctx: Context, frame: Frame, cost: tuple[a.Effect, ...]) -> None:
    """Refuses a cost of more life than the heroes have (119.4)."""
    with ctx.peeking():
        owed = sum(amounts.value(ctx, frame, each.amount) for each in cost if isinstance(each, a.Life))
    if owed > max(ctx.game.team.life, 0):
        raise Illegal("The heroes have too little life to pay for that.")
