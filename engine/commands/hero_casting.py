"""Casts the card that a hero names, or finds that they mean one of its abilities."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from engine import actions
from engine.commands import announcing, hero_abilities, hero_side, hero_warnings, named_targets
from engine.commands.limits import check_room, within
from engine.core import groups
from engine.core.context import Acting, Context
from engine.core.watched import watched_by
from engine.errors import Illegal
from engine.events import LeftByHand
from engine.model import abilities as a
from engine.model.cards import Card
from engine.model.players import Player
from engine.oracle.heroes import ways_to_cast
from engine.queries import players, rule_effects, select
from engine.resolution import casting, folding, targeting
from engine.resolution.effects import awaited, modes, unseen_cards
from engine.resolution.heroes import commanders, face_down, granted_casts, hero_spells, reportable, unseen_events
from engine.resolution.listeners import Listener
from engine.state.objects import GameObject, Mark
from engine.state.stack import Frame, Origin, StackItem


def _takes(action: actions.Cast, tree: tuple[a.Node, ...]) -> bool:
    """Whether these abilities have a use for the target or the X that the hero gave."""
    return bool(action.target and named_targets.wanted_by(tree)) or (action.x is not None and a.needs_x(tree))


def cast(ctx: Context, action: actions.Cast) -> None:
    """Casts a hero's card, or uses one of its abilities.

    If the card is already on their battlefield, a menu offers its abilities, and any text that was not read. If they
    gave a target or an X that only an activated ability needs, the card is cast first if need be, and then that
    ability is used.
    """
    card = action.card
    ctx.acting = Acting(card.name)
    _mark_what_entered(ctx, card)
    now = tuple(ability for ability in card.abilities if not isinstance(ability, a.Activated))
    if not action.only_ability and _cast_from_exile(ctx, action, now):
        return
    if not action.only_ability and not _in_play(ctx, action) and _used_from_elsewhere(ctx, action):
        return
    meant = "permanent" in card.words and _takes(action, card.abilities) and not _takes(action, now)
    if not _in_play(ctx, action):
        if not action.only_ability:
            _cast(ctx, replace(action, target=(), x=None) if meant else action, now)
            ctx.game.asking.later = (*([replace(action, only_ability=True)] if meant else []), *ctx.game.asking.later)
        return
    obj = min(reversed(_in_play(ctx, action)), key=lambda each: "tapped" in each.words)
    choices = [ability for ability in hero_abilities.usable(ctx, obj) if not meant or _takes(action, (ability,))]
    unread = [] if meant else [ability.text for ability in card.abilities if isinstance(ability, a.ByHand)]
    texts = [*(ability.text for ability in choices), *unread]
    another = [] if texts and (meant or obj.words & {"legendary", "planeswalker"}) else ["Cast another"]
    place = ctx.choose(f"What does {card.name} do?", [*texts, *another])
    if place < len(choices):
        hero_abilities.use(ctx, action, obj, choices[place])
    elif place < len(texts):
        ctx.emit(LeftByHand(texts[place]))
    else:
        _cast(ctx, action, now)


def _mark_what_entered(ctx: Context, card: Card) -> None:
    """Marks the permanents that entered this turn, if this is the game's first card to ask which did."""
    if Mark.NEW not in ctx.watched.words and Mark.NEW in watched_by((card,), ()).words:
        groups.mark(ctx.game, select.on_battlefield(ctx, ctx.game.turn.entered), Mark.NEW)


def _cast_from_exile(ctx: Context, action: actions.Cast, now: tuple[a.Ability, ...]) -> bool:
    """Casts the known card of this name that the hero may cast from exile, if there is one and they mean it."""
    for each in (each for each in unseen_events.listening(ctx, "reported") if each.frame.you == action.hero):
        cards = (obj for obj in reportable.to_cast(ctx, each) or () if select.name(ctx, obj) == action.card.name)
        obj, ways = next(cards, None), (f"Exile, by {select.name(ctx, each.frame.source)}", "Somewhere else")
        if obj and ctx.choose("Where is it cast from?", ways) == 0:
            named = named_targets.find(ctx, action, now)
            then_exile = any(isinstance(step, a.CastCards) and step.then_exile for step in each.ability.effects)
            x = None if action.x is None else within(action.x, "X", least=0)
            one = groups.cut(obj, 1)[0]
            granted_casts.cast_for_hero(ctx, each.frame, [one], then_exile=then_exile, typed_x=x, named=named)
            return True
    return False


def _used_from_elsewhere(ctx: Context, action: actions.Cast) -> bool:
    """Offers the abilities that work from a hand or graveyard, and uses the one chosen. False if the card is cast.

    One that has a target and no modes is offered only if the hero named a target. Plain cycling is offered only if
    some card would notice.
    """
    card = action.card
    choices = [
        ability
        for ability in card.abilities
        if isinstance(ability, a.Activated)
        and ability.zone != "battlefield"
        and (
            (ability.zone != "hand" or ability.effects not in (a.CYCLING, a.TYPECYCLING))
            or unseen_cards.notices_cycling(ctx, card, action.hero, draws=ability.effects == a.CYCLING)
        )
        and (
            bool(action.target) == bool(named_targets.wanted_by((ability,)))
            or (action.target and named_targets.wanted_by(hero_abilities.set_off_by(ability, card)))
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
    tree = (ability, *hero_abilities.set_off_by(ability, card))
    named = named_targets.find(ctx, action, tree)
    frame = Frame(
        ability.resolution,
        source,
        ability.text,
        x=announcing.value_of_x(ctx, action, (ability,), named),
        own_doing=True,
    )
    named_targets.check(ctx, frame, named, tree)
    named_targets.check_opponent(ctx, frame, ability.effects)
    ctx.game.asking.named_targets = named
    ctx.game.stack.resolving += (frame, *unseen_cards.of_a_cost(ctx, frame, ability))
    return True


def _in_play(ctx: Context, action: actions.Cast) -> list[GameObject]:
    """The hero's own permanents that are this card."""
    objects = select.in_zone(ctx, "battlefield")
    mine = (obj for obj in objects if obj.controller == obj.owner == action.hero)
    return [groups.cut(obj, 1)[0] for obj in mine if ctx.game.cards[obj.card] == action.card]


def _cast(ctx: Context, action: actions.Cast, now: tuple[a.Ability, ...]) -> None:
    """Puts the card on the stack, unless it is in play already, unnamed. `now` leaves out its activated abilities."""
    game, card = ctx.game, action.card
    check_room(ctx)
    announcing.settle_waiting_spells(ctx, now)
    item = StackItem(
        game.stack.new_key(), game.index_of(card), controller=action.hero, origin="hand", stage="cast", held=False
    )
    if face_down.turn_up(ctx, card, action.hero):
        game.asking.named_targets = named_targets.find(ctx, action, now)
        return
    if cards := awaited.claim(ctx, card, action.hero, otherwise="cast"):
        game.asking.named_targets = named_targets.find(ctx, action, now)
        hero_spells.keep_targets_for(ctx, awaited.enter(ctx, cards, card, action.hero))
        return
    _check_may_cast(ctx, casting.spell_of(ctx, item))
    commanders.identify_for_spell(ctx, card, action.hero)
    named = named_targets.find(ctx, action, now, casting.spell_of(ctx, item))
    overloaded = (
        bool(casting.spell_ability(card, True))
        and not action.target
        and ctx.choose("How is it cast?", ("With a target", "Overloaded")) == 1
    )
    item = replace(item, origin="graveyard") if _is_from_the_graveyard(ctx, casting.spell_of(ctx, item)) else item
    item = replace(item, origin=_origin(ctx, card, action.hero)) if item.origin == "hand" else item
    kicks = granted_casts.times_kicked(ctx, card, named)
    item = replace(
        item, overloaded=overloaded, kicked=bool(kicks), kicks=kicks, x=announcing.value_of_x(ctx, action, now, named)
    )
    item = modes.with_halves(ctx, item, named)
    frame = Frame((), casting.spell_of(ctx, item), x=item.x)
    named_targets.check(ctx, frame, named, now)
    hero_warnings.about_card(ctx, card)
    if "permanent" in card.words:
        hero_side.drop_placeholder(ctx, card, action.hero)
    ability = casting.spell_ability(card, overloaded) or a.Spell(())
    named_targets.check_opponent(ctx, frame, ability.effects)
    announcing.answer_with_x(ctx, action, ability.effects)
    announcing.check_life(ctx, frame, ability.effects[: ability.cost_steps] if isinstance(ability, a.Spell) else ())
    named = named or targeting.in_advance(ctx, frame, ability.effects)
    hero_spells.cast(ctx, replace(item, targets=named, declined=frame.declined))
    game.stack.resolving += tuple(unseen_cards.of_casting(ctx, frame, card))


def _is_from_the_graveyard(ctx: Context, spell: GameObject) -> bool:
    """Its hero is asked once, if the card itself minds, or if a trigger does and no report would do as well.

    So they are if a trigger could notice what it costs to cast it from there.
    """
    card = ctx.game.cards[spell.card]
    cost_is_noticed = unseen_cards.is_noticed(ctx, Frame((), spell), ways_to_cast.cost_from_the_graveyard(card))
    if Mark.FROM_GRAVEYARD not in ctx.watched.words and not cost_is_noticed:
        return False
    if ways_to_cast.comes_only_from_the_graveyard(card):
        return True
    has_a_way = ways_to_cast.can_come_from_the_graveyard(card)
    minds = _minds_being(card, Mark.FROM_GRAVEYARD) or any(
        has_a_way or each.on.nth or folding.uses(each.ability).that
        for each in _waiting_for_it_from_a_graveyard(ctx, spell)
    )
    if not (minds or cost_is_noticed):
        return False
    if ctx.choose("Where is it cast from?", ("The hand", "The graveyard")):
        return True
    for asked in (node for node in a.walk(card.abilities) if isinstance(node, a.Asked)):
        if asked.default == a.Is(a.SELF, a.Filter(frozenset({Mark.CAST_FROM_GRAVEYARD}))):  # whether it escaped
            ctx.answer_ahead(asked.question, 0)
    return False


def _waiting_for_it_from_a_graveyard(ctx: Context, spell: GameObject) -> Iterator[Listener]:
    """The triggers that the spell would set off only if it were cast from there."""
    spell = replace(spell, words=spell.words | {Mark.FROM_GRAVEYARD})
    for each in unseen_events.listening(ctx, "cast"):
        what = each.on.what
        if not (isinstance(what, a.Filter) and Mark.FROM_GRAVEYARD in what.has):
            continue
        if players.includes(ctx, each.frame, each.on.who, spell.controller) and select.fits(
            ctx, each.frame, what, spell
        ):
            yield each


def _minds_being(card: Card, mark: Mark) -> bool:
    return any(isinstance(n, a.Is) and n.what == a.SELF and mark in n.filter.has for n in a.walk(card.abilities))


def _origin(ctx: Context, card: Card, hero: Player) -> Origin:
    """Its hero is asked if the card minds whether it was cast from their hand, and it could well be from elsewhere."""
    if not _minds_being(card, Mark.FROM_HAND):
        return "hand"
    places: dict[str, Origin] = {"The hand": "hand"}
    if {"legendary", "creature"} <= card.words:
        places["The command zone"] = "command"
    if _may_cast_from_elsewhere(ctx, hero):
        places |= {"Exile": "exile", "Somewhere else": "library"}
    return list(places.values())[ctx.choose("Where is it cast from?", places)] if len(places) > 1 else "hand"


def _may_cast_from_elsewhere(ctx: Context, hero: Player) -> bool:
    """Whether a permanent of the hero's, or a spell that they cast this turn, lets them cast cards from elsewhere."""
    cast = (past.obj for past in ctx.game.turn.past if past.event == "cast" and past.obj)
    theirs = (obj for obj in (*select.in_zone(ctx, "battlefield"), *cast) if obj.controller == hero)
    return any(ways_to_cast.lets_others_come_from_elsewhere(ctx.game.cards[obj.card]) for obj in select.known(theirs))


def _check_may_cast(ctx: Context, spell: GameObject) -> None:
    """Refuses a spell that a rule in force forbids."""
    if "land" in spell.words:
        return
    name, hero = select.name(ctx, spell), spell.controller
    for rule, frame in rule_effects.on_player(ctx, "can't cast", hero):
        if rule_effects.covers(ctx, frame, rule.what, spell):
            raise Illegal(f"{name} can't be cast, because of {select.name(ctx, frame.source)}: {rule.text}")
    for rule, frame in rule_effects.on_player(ctx, "spell limit", hero):
        if rule_effects.covers(ctx, frame, rule.what, spell) and rule_effects.spells_left(ctx, rule, frame, hero) <= 0:
            raise Illegal(f"{name} can't be cast this turn, because of {select.name(ctx, frame.source)}: {rule.text}")
