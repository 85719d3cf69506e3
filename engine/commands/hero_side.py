"""Carries out what the heroes do with their real cards: casting them, using their abilities and removing them."""

from __future__ import annotations

from msgspec.structs import replace

from engine import actions
from engine.commands import against_horde, matching
from engine.commands.limits import within
from engine.core import groups
from engine.core.board import frame_of
from engine.core.characteristics import printed
from engine.core.context import Acting, Context
from engine.errors import Illegal, Invalid
from engine.events import LeftByHand, Resolved
from engine.model import abilities as a
from engine.model import ids
from engine.model.cards import Card
from engine.model.language import fold_words
from engine.model.picks import Named, Picks
from engine.model.players import HORDE, TEAM, Player
from engine.queries import layers, select
from engine.resolution import casting, counters, entering, pending_reports, reports, triggers, zones
from engine.resolution.listeners import Cause
from engine.state.objects import GameObject, Mark
from engine.state.questions import Question
from engine.state.turn import Tally

MOST_DECLARED = 100
MOST_CARDS = 1500  # different ones in a game
MOST_NAME = 80


def _check_room(ctx: Context) -> None:
    """Refuses another card if the heroes' side, or the game, holds too many."""
    if sum(permanent.controller != HORDE for permanent in ctx.game.zones.battlefield) >= MOST_DECLARED:
        raise Illegal(f"The heroes' side holds at most {MOST_DECLARED} cards.")
    if len(ctx.game.cards) - ctx.game.deck.size >= MOST_CARDS:
        raise Illegal(f"One game holds at most {MOST_CARDS:,} different cards of the heroes'.")


def _targets(tree: tuple[a.Node, ...]) -> list[a.Filter]:
    """What each target in these abilities must fit."""
    return [node.filter for node in a.walk(tree) if isinstance(node, a.Target | a.Enchant)]


def _takes(action: actions.Cast, tree: tuple[a.Node, ...]) -> bool:
    """Whether these abilities have a use for the target or the X that the hero gave."""
    return bool(action.target and _targets(tree)) or (action.x is not None and a.Value("x") in a.walk(tree))


def _find_named_targets(ctx: Context, action: actions.Cast | actions.Activate, tree: tuple[a.Node, ...]) -> None:
    """Finds the targets that the hero typed, in the zones that the card looks in."""
    ctx.game.asking.named_targets = ()
    match action.target:
        case []:
            return
        case [Named(name)] if fold_words(name) in map(fold_words, ("horde", "face", "library")):
            ctx.game.asking.named_targets = (HORDE,)
            return
    wanted = _targets(tree)
    if not wanted and any(isinstance(node, a.ByHand | a.ByHandStep) for node in a.walk(tree)):
        return  # Its target is in the text left by hand.
    if not wanted:
        raise Illegal("The bot finds no target on that card. Cast it without one.")
    places = list(dict.fromkeys(what.zone for what in wanted if what.zone != "library"))

    def again(picks: Picks) -> actions.Action:
        return replace(action, target=picks)

    for zone in places:
        try:
            if zone == "stack":
                found = against_horde.on_stack(ctx, action.target, action.hero, again)
            else:
                found = matching.in_zone(ctx, action.target, zone, action.hero, again)
        except Illegal:
            if zone == places[-1]:
                raise
        else:
            ctx.game.asking.named_targets = tuple(found)
            return


def _x(ctx: Context, action: actions.Cast | actions.Activate, tree: tuple[a.Node, ...], name: str) -> int:
    """The X that the hero gave. They are asked for it if they gave none and the abilities need one."""
    if action.x is not None:
        return within(action.x, "X", least=0)
    return ctx.ask(Question(f"What is X for {name}?", 1)) if a.Value("x") in a.walk(tree) else 0


def cast(ctx: Context, action: actions.Cast) -> None:
    """Casts a hero's card, or uses one of its abilities.

    If the card is already on their battlefield, a menu offers its abilities. If they gave a target or an X that only
    an activated ability needs, the card is cast first if need be, and then that ability is used.
    """
    card = action.card
    ctx.acting = Acting(card.name)
    now = tuple(ability for ability in card.abilities if not isinstance(ability, a.Activated))
    meant = "permanent" in card.words and _takes(action, card.abilities) and not _takes(action, now)
    if not _in_play(ctx, action):
        _cast(ctx, replace(action, target=(), x=None) if meant else action, now)
        if not meant:
            return
    obj = _in_play(ctx, action)[-1]
    choices = [ability for ability in usable(ctx, obj) if not meant or _takes(action, (ability,))]
    another = [] if choices and (meant or obj.words & {"legendary", "planeswalker"}) else ["Cast another"]
    place = ctx.choose(f"What does {card.name} do?", [*(ability.text for ability in choices), *another])
    if place < len(choices):
        _use(ctx, action, obj, choices[place])
    else:
        _cast(ctx, action, now)


def _in_play(ctx: Context, action: actions.Cast) -> list[GameObject]:
    """The hero's own permanents that are this card."""
    objects = select.in_zone(ctx, "battlefield")
    mine = (obj for obj in objects if obj.controller == action.hero and Mark.STOLEN not in obj.words)
    return [groups.cut(obj, 1)[0] for obj in mine if ctx.game.cards[obj.card] == action.card]


def _cast(ctx: Context, action: actions.Cast, now: tuple[a.Ability, ...]) -> None:
    """Casts the card, which resolves at once. `now` is its abilities without the activated ones."""
    game, card = ctx.game, action.card
    _check_room(ctx)
    _find_named_targets(ctx, action, now)
    overload = (
        bool(casting.spell_ability(card, True))
        and not action.target
        and ctx.choose("How is it cast?", ("With a target", "Overloaded")) == 1
    )
    kicked = any(isinstance(node, a.Filter) and "kicked" in node.has | node.lacks for node in a.walk(card.abilities))
    marks = {Mark.KICKED} if kicked and ctx.choose("Is it kicked?", ("Not kicked", "Kicked")) else set()
    x = _x(ctx, action, now, card.name)
    index = game.index_of(card)
    spell = select.card_object(game, index, 1, "stack", action.hero)
    spell = replace(spell, words=spell.words | marks | {Mark.CAST, Mark.FROM_HAND}, x=x)
    if "land" not in card.words:
        before = game.turn.count(Tally.SPELLS_CAST, action.hero, 1)
        triggers.fire(ctx, "cast", [Cause(spell, players=(action.hero,), before=before)])
    for ability in card.abilities:
        extra_cost = isinstance(ability, a.Idle) and "additional cost" in ability.text
        if extra_cost or (isinstance(ability, a.ByHand) and "permanent" not in card.words):
            ctx.emit(LeftByHand(ability.text))
    if "permanent" in card.words:
        _drop_placeholder(ctx, card, action.hero)
        like = entering.template(
            index, controller=action.hero, x=x, marks=frozenset({*marks, Mark.CAST, Mark.FROM_HAND})
        )
        entering.enter(ctx, [entering.Arrival(like, 1)], game.snapshot())
        if _beats_the_horde(card):
            ctx.remark("A mindless Horde has little or no answer to this card. Many groups leave it out.")
        return
    ctx.emit(Resolved(card.name, None))
    casting.begin_resolving(ctx, replace(spell, zone="gone"), casting.spell_ability(card, overload))


def _beats_the_horde(card: Card) -> bool:
    """Whether the card stops the heroes from losing, or all creatures from attacking."""
    characteristics = printed(card)
    if any(isinstance(rule, a.RuleEffect) and rule.kind == "can't lose" for rule in characteristics.rule_effects):
        return True
    return any(
        isinstance(static.what, a.Filter)
        and static.what.has <= {"creature"}
        and any(isinstance(gain, a.Keyword) and gain.name == "can't attack" for gain in static.change.gains)
        for static in characteristics.statics
    )


def _declared(ctx: Context, serial: int) -> GameObject:
    """The permanent on the heroes' side that has this serial number."""
    found = [obj for obj in select.on_battlefield(ctx, ids.one(serial)) if obj.controller != HORDE]
    if not found:
        raise Illegal("That card is no longer on the heroes' side.")
    return found[0]


def usable(ctx: Context, obj: GameObject) -> list[a.Activated]:
    """The activated abilities of a permanent that a hero can ask the bot to carry out."""
    characteristics = layers.characteristics_of(ctx, obj)
    return [
        ability
        for ability in (characteristics.abilities if characteristics else ())
        if isinstance(ability, a.Activated) and (ability.effects or ability.cost == "loyalty")
    ]


def activate(ctx: Context, action: actions.Activate) -> None:
    obj = _declared(ctx, action.serial)
    choices = usable(ctx, obj)
    if not 0 <= action.ability < len(choices):
        raise Illegal("That card has no such ability.")
    _use(ctx, action, obj, choices[action.ability])


def _use(ctx: Context, action: actions.Cast | actions.Activate, obj: GameObject, ability: a.Activated) -> None:
    """Pays an ability's loyalty cost, and starts to resolve it."""
    ctx.acting = Acting(select.name(ctx, obj))
    _find_named_targets(ctx, action, (ability,))
    x = _x(ctx, action, (ability,), ctx.acting.name)
    if ability.loyalty < 0:
        assert obj.permanent
        if groups.counters_on(obj.permanent, "loyalty") < -ability.loyalty:
            raise Illegal(f"{ctx.acting.name} has too little loyalty for that.")
        counters.remove(ctx, [obj], "loyalty", -ability.loyalty)
    else:
        counters.put(ctx, [obj], "loyalty", ability.loyalty)

    ctx.game.stack.resolving += (replace(frame_of(obj), effects=ability.resolution, text=ability.text, x=x),)


def _walkers(ctx: Context, name: str, hero: Player) -> list[GameObject]:
    """The hero's planeswalkers that have this name, or else this name before the comma."""
    mine = [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller == hero and "planeswalker" in obj.words]
    typed = fold_words(name)
    exact = [obj for obj in mine if fold_words(select.name(ctx, obj)) == typed]
    return exact or [obj for obj in mine if fold_words(select.name(ctx, obj).split(",")[0]) == typed]


def _drop_placeholder(ctx: Context, card: Card, hero: Player) -> None:
    """Removes a planeswalker that was declared by name alone, when its real card is cast."""
    bare = [obj for obj in _walkers(ctx, card.name, hero) if not ctx.game.cards[obj.card].abilities]
    zones.take(ctx, bare)


def walker(ctx: Context, action: actions.Walker) -> None:
    name, loyalty = " ".join(action.name.split()), within(action.loyalty, "Loyalty", least=0)
    if not 0 < len(name) <= MOST_NAME:
        raise Invalid(f"A planeswalker's name has from 1 to {MOST_NAME} characters.")
    found = _walkers(ctx, name, action.hero)
    if found:
        assert found[0].permanent
        change = loyalty - groups.counters_on(found[0].permanent, "loyalty")
        groups.edit(ctx.game, ids.one(groups.serial(found[0])), lambda p: groups.with_counters(p, "loyalty", change))
    elif not loyalty:
        raise Illegal(f"That hero has declared no planeswalker called {name}.")
    else:
        _check_room(ctx)
        card = ctx.game.index_of(Card(name, "Planeswalker"))
        like = entering.template(card, controller=action.hero, counters=(("loyalty", loyalty),))
        entering.enter(ctx, [entering.Arrival(like, 1)], None)


def left_play(ctx: Context, action: actions.LeftPlay) -> None:
    obj = _declared(ctx, action.serial)
    ordered = any(order.removes and order.hero in (TEAM, obj.controller) for order in ctx.game.orders)
    counted = (
        ordered and obj.power is not None and pending_reports.noticing(ctx, "died", obj.words)
    )  # The order's question counts it.
    if (action.died and not counted) or Mark.STOLEN in obj.words:
        zones.move(ctx, [obj], "graveyard", "died" if obj.power is not None else "moved")
    else:
        zones.move(ctx, [obj], "exile", "left")


def report(ctx: Context, action: actions.Report) -> None:
    reports.report(ctx, action.event, within(action.count, "The count"), action.hero)
