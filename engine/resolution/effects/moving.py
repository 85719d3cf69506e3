"""Effects that move cards between zones: destroying, sacrificing, exiling, bouncing and reanimating."""

from __future__ import annotations

from collections import Counter
from copy import copy
from functools import partial

from msgspec.structs import replace

from engine.core import groups, timestamps
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import abilities as a
from engine.model import english
from engine.model.cards import BARE_LAND, CARD_TYPES
from engine.model.orders import ChangeTask, DestroyTask, Duration, GiveTask, MoveTask, TheirCards, WrittenTask
from engine.model.players import HORDE, TEAM, Player
from engine.queries import amounts, players, prospects, rule_effects, select, stand_ins, untargeted
from engine.resolution import casting, copies, entering, folding, listeners, replacements, targeting, triggers, zones
from engine.resolution.effects import awaited, lasting, new_cards, permanents, tokens, unseen_cards
from engine.resolution.effects.registry import does
from engine.resolution.heroes import orders
from engine.state.objects import UNSEEN, AppliedChange, Awaited, GameObject, Mark, Permanent, UnseenChange
from engine.state.questions import Question
from engine.state.stack import Frame
from engine.state.zones import ExileLink

_YOUR_HAND = a.All(a.Filter(controller="you", zone="hand"))
_LEAVING: tuple[a.TriggerEvent, ...] = ("died", "left", "buried")


@does(a.Destroy)
def destroy(ctx: Context, frame: Frame, effect: a.Destroy) -> None:
    objects = _without_lands(frame, targeting.objects(ctx, frame, effect.what))

    task = partial(DestroyTask, no_regeneration=effect.no_regeneration)
    known = orders.split(ctx, frame, objects, task, "died", counted=True)
    _lose_undeclared_host(ctx, frame, objects, sure=False)
    _see_source_last(frame, known)
    orders.became(frame, zones.destroy(ctx, known, regeneration=not effect.no_regeneration))
    counts_them = frame.it and folding.uses(frame.effects).this_way
    if a.Target in map(type, a.walk(effect.what)) and not (counts_them or _about_the_dead(frame.effects)):
        frame.it += tuple(select.live(ctx, known))  # A target that survived is still one of "them".


def _about_the_dead(effects: tuple[a.Effect, ...]) -> bool:
    """Whether the effects after a destruction pick among what died, or go straight on to move its card."""
    moves_it = any(isinstance(node, a.Move) and node.what == a.IT for node in a.walk(effects[:1]))
    return moves_it or any(isinstance(node, a.Filter) and node.among for node in a.walk(effects))


def _without_lands(frame: Frame, objects: list[GameObject]) -> list[GameObject]:
    """Land destruction does nothing to the Horde (A9)."""
    return [
        obj
        for obj in objects
        if obj.controller != HORDE or "land" not in obj.words or "creature" in obj.words or obj == frame.source
    ]


def found_by_each(
    ctx: Context, frame: Frame, what: a.Objects, who: tuple[Player, ...], harmful: bool
) -> list[GameObject]:
    """The objects that an effect acts on when each of these players finds their own."""
    if not isinstance(what, a.Some | a.All):
        return targeting.objects(ctx, frame, what, harmful)
    plain = replace(what, filter=replace(what.filter, controller=None))
    if isinstance(plain, a.Some):
        return [obj for player in who for obj in untargeted.some(ctx, frame, plain, player)]
    owners = {*who, *ctx.game.seats} if TEAM in who else set(who)
    objects = [obj for obj in select.fitting(ctx, frame, plain.filter) if obj.controller in owners]
    heroes = players.team(ctx.game, who)
    return objects + [stand_ins.make(ctx, frame, plain.filter, 0, hero) for hero in heroes]


@does(a.Sacrifice)
def sacrifice(ctx: Context, frame: Frame, effect: a.Sacrifice) -> None:
    who = players.named(ctx, frame, effect.who)
    objects = [obj for obj in found_by_each(ctx, frame, effect.what, who, True) if obj.zone == "battlefield"]
    if any(obj.controller == HORDE for obj in objects) and replacements.refuses(ctx, "sacrifice", frame.you):
        objects = [obj for obj in objects if obj.controller != HORDE]
    if isinstance(effect.what, a.All) and amounts.takes_in_lands(effect.what.filter) and HORDE in who:
        _sacrifice_spare_lands(ctx, frame, effect.what)
    if isinstance(effect.what, a.Some) and amounts.is_lands(effect.what.filter) and HORDE in who:
        theirs = [obj for obj in objects if obj.controller != HORDE]
        orders.split(ctx, frame, theirs, orders.to("sacrifice"), "sacrificed")
        _sacrifice_spare_lands(ctx, frame, effect.what)
        frame.did = True  # It always has another land.
        return
    known = orders.split(ctx, frame, _without_lands(frame, objects), orders.to("sacrifice"), "sacrificed", counted=True)
    _lose_undeclared_host(ctx, frame, objects)
    _see_source_last(frame, known)
    orders.became(frame, zones.move(ctx, known, "graveyard", "sacrificed"))
    if effect.linked and known:
        ctx.game.zones.exile_links += (ExileLink(groups.serial(frame.source), tuple(known)),)
        groups.designate(ctx.game, [frame.source], f"linked to exile as {groups.serial(frame.source)}")


def _sacrifice_spare_lands(ctx: Context, frame: Frame, what: a.Some | a.All) -> None:
    """The Horde's lands are not on the board, but a card that waits for that sees them go to the graveyard.

    All of them are as many as a die says (A9).
    """
    if "sacrificed" not in ctx.watched.events and not _minds_a_land_leaving(ctx):
        return
    if isinstance(what, a.All) or what.count == a.ANY_NUMBER:
        count = amounts.value(ctx, frame, a.Die())
    elif what.all_but:
        count = max(0, amounts.value(ctx, frame, a.Die()) - amounts.value(ctx, frame, what.count))
    else:
        count = amounts.value(ctx, frame, what.count) * frame.times
    if count:
        land = select.card_object(ctx.game, ctx.game.index_of(BARE_LAND), count, "graveyard")
        land = replace(land, zone="gone", words=land.words | what.filter.has | {"permanent"})
        triggers.fire(ctx, "sacrificed", triggers.about([land]))
        for event in _LEAVING:
            triggers.fire(ctx, event, triggers.about([land], "" if event == "died" else "died"))


def _minds_a_land_leaving(ctx: Context) -> bool:
    """Whether a trigger waits for a land, or for any permanent or card, to leave or to reach a graveyard."""
    kinds = (each.on.what for event in _LEAVING for each in listeners.waiting_for(ctx, event))
    return any(isinstance(what, a.Filter) and what.has & CARD_TYPES <= {"land"} for what in kinds)


def _lose_undeclared_host(ctx: Context, frame: Frame, leaving: list[GameObject], *, sure: bool = True) -> None:
    """Lets an Aura or Equipment come loose when it orders away the undeclared permanent that it is on."""
    nouns = {obj.noun for obj in leaving if obj.card == UNSEEN}
    attached = [obj for obj in select.live(ctx, [frame.source]) if Mark.ON_UNDECLARED in obj.words] if nouns else []
    hosts = [obj for obj in select.bound(ctx, frame, a.Ref("attached")) if obj.noun in nouns] if attached else []
    text = f"{ctx.acting.name} would destroy the permanent that it is attached to. Is that destroyed?"
    if not hosts or not (sure or ctx.ask(Question(text, 1, kind="yes/no"))):
        return
    if "Aura" in frame.source.words and "with bestow" not in frame.source.words:
        groups.mark(ctx.game, attached, Mark.HOST_LEFT)
    else:
        groups.attach(ctx.game, attached, 0)


def _see_source_last(frame: Frame, leaving: list[GameObject]) -> None:
    """If the ability's source is about to leave, its later effects go by what it is now, not by what it first was."""
    source = frame.source
    for obj in leaving:
        if obj.permanent and source.permanent and obj.permanent.ids == source.permanent.ids:
            frame.source = replace(obj, controller=source.controller, times=source.times)


def _move_task(effect: a.Move) -> orders.TaskFor:
    return lambda cards: MoveTask(
        cards, effect.to, effect.place, effect.depth, effect.tapped, effect.counters, effect.until_source_leaves
    )


def _manifest(cards: TheirCards) -> WrittenTask:
    what = "a 2/2 creature" if cards.count == 1 else "2/2 creatures"
    return WrittenTask(f"put {cards.noun} onto the battlefield face down, as {what}")


def _for_hero(hero: Player, tapped: bool, cards: TheirCards) -> WrittenTask:
    how = f"{'tapped ' if tapped else ''}under the control of the hero in seat {hero}"
    return WrittenTask(f"put {cards.noun} onto the battlefield {how}")


def _asks_what_it_was(effects: tuple[a.Effect, ...]) -> bool:
    """Whether the next effect tests what was to be moved, which it can do even for a token that has ceased to exist."""
    return any(isinstance(each, a.If) and getattr(each.condition, "what", None) == a.IT for each in effects[:1])


@does(a.Move)
def move(ctx: Context, frame: Frame, effect: a.Move) -> list[Frame]:
    what = effect.what
    if effect.until_source_leaves and lasting.is_over_already(ctx, frame, what):
        return []
    source_zone = what.filter.zone if isinstance(what, a.All | a.Target | a.Some) else "battlefield"
    harmful = effect.to == "exile" or (source_zone in ("battlefield", "stack") and effect.to != "battlefield")
    waste = prospects.of_a_flicker(ctx, effect, frame.effects) if frame.you == HORDE else None
    harmful = (harmful and not (waste or _blinks(frame))) or _takes_from_the_horde(ctx, frame, effect)
    if effect.conjured is not None:
        objects = new_cards.conjure(ctx, frame, what, effect.conjured, effect.to)
    elif effect.who:
        objects = found_by_each(ctx, frame, what, players.named(ctx, frame, effect.who, harmful), harmful)
    else:
        idle = None if harmful or not _blinks(frame) else _is_token
        objects = targeting.objects(ctx, frame, what, harmful, idle, waste)
    if isinstance(what, a.Both):  # Two of its parts may have picked the same card.
        objects = select.live(ctx, objects)
    if isinstance(what, a.All) and empties_a_graveyard(effect):
        lasting.end_in_graveyards(ctx, frame, what.filter, {obj.controller for obj in objects if obj.card == UNSEEN})
    buried = [obj for obj in objects if obj.zone == "graveyard" and effect.to != "graveyard"]
    sure = isinstance(what, a.Target) and not what.up_to
    steps = unseen_cards.follow_up(ctx, frame, "left graveyard", buried, sure=sure)
    if effect.to == "graveyard":
        dug = [unseen_cards.unmilled(obj) for obj in objects if obj.zone == "library"]
        steps += unseen_cards.follow_up(ctx, frame, "milled", dug, sure=False)
    (_onto_battlefield if effect.to == "battlefield" else _elsewhere)(ctx, frame, effect, objects)
    return steps


def _is_token(obj: GameObject) -> bool:
    """A token that is blinked does not come back, so a hero is offered it last."""
    return "token" in obj.words


def _takes_from_the_horde(ctx: Context, frame: Frame, effect: a.Move) -> bool:
    """Whether a card that a hero gets is likely the Horde's. It is not if the Horde's graveyard has none that fits."""
    if not effect.yours or frame.you == HORDE:
        return False
    if not (isinstance(effect.what, a.Target) and effect.what.filter.zone == "graveyard"):
        return True
    with ctx.peeking() as peek:
        there = select.fitting(ctx, copy(frame), effect.what.filter, guessing=True)
    return peek.unsure or any(obj.controller == HORDE for obj in there)


def _elsewhere(ctx: Context, frame: Frame, effect: a.Move, objects: list[GameObject]) -> None:
    """Moves the objects to a zone other than the battlefield."""
    what = effect.what
    leaves = any(obj.zone == "battlefield" for obj in objects)
    known = orders.split(ctx, frame, objects, _move_task(effect), "left" if leaves else None, counted=True)
    _lose_undeclared_host(ctx, frame, objects)
    drop_from_rest(frame, objects)
    spells = [obj for obj in known if obj.zone == "stack"]
    moves_itself = effect.conjured is None and a.SELF in (what.parts if isinstance(what, a.Both) else (what,))
    if frame.source.zone == "stack" and moves_itself:
        _move_resolving_spell(ctx, frame, effect)
    for spell in spells:
        casting.counter(ctx, spell, effect.to, surely=True, where=effect.place, depth=effect.depth)
    known = [obj for obj in known if obj.zone != "stack"]
    how = zones.how_moved(effect.to, leaves)
    if effect.to == "graveyard" and known and all(obj.zone == "library" for obj in known):
        how = "milled"
    _see_source_last(frame, [obj for obj in known if obj.zone == "battlefield"])
    moved = zones.move(ctx, known, effect.to, how, where=effect.place, depth=effect.depth)
    for kind, _ in effect.counters[:1]:
        moved = [select.with_counter(obj, kind) if obj.zone == "exile" else obj for obj in moved]
        zones.put_exile_counters(ctx.game, moved, kind)
    orders.became(frame, moved)
    if isinstance(what, a.Ref) and not objects and _asks_what_it_was(frame.effects):
        frame.it = tuple(obj for obj in select.last_seen(ctx, frame, what) if "token" in obj.words)
    own_land = isinstance(what, a.Some) and amounts.is_lands(what.filter) and what.filter.zone == "battlefield"
    frame.did |= own_land and frame.you == HORDE  # It always has another.
    frame.did |= what == _YOUR_HAND  # An empty hand can be exiled.
    if (effect.linked or effect.until_source_leaves) and frame.it:
        # A lord in the command zone is no "exiled card" (G14), but an "until" still brings it back (CR 610.3).
        away = [obj for obj in frame.it if obj.zone != "command" or effect.until_source_leaves]
        exiled = tuple(_in_exile(ctx, frame, obj) for obj in away if not _has_ceased(obj))
        ctx.game.zones.exile_links += (ExileLink(groups.serial(frame.source), exiled, effect.until_source_leaves),)
        if effect.linked:  # Its abilities now rest on these cards, so it can't share a group with its like.
            groups.designate(ctx.game, [frame.source], f"linked to exile as {groups.serial(frame.source)}")


def empties_a_graveyard(node: a.Node) -> bool:
    """Whether it takes all the cards of some kind out of a graveyard."""
    what = node.what if isinstance(node, a.Move) else None
    return isinstance(what, a.All) and what.filter.zone == "graveyard" and not what.filter.among


def _has_ceased(obj: GameObject) -> bool:
    """Whether it was a token that an effect made. Such a token never becomes a card in exile (A5)."""
    return obj.zone == "gone" and "token" in obj.words


def _in_exile(ctx: Context, frame: Frame, obj: GameObject) -> GameObject:
    """An object as its ExileLink remembers it: a card at its printed size, a stand-in named after its exiler."""
    if obj.card != UNSEEN:
        card = select.card_object(ctx.game, obj.card, obj.count, "exile")
        return replace(obj, power=card.power, toughness=card.toughness)
    noun, asking = _own_noun(ctx, frame), ctx.game.asking
    asking.known = tuple(known for known in asking.known if noun not in known.text)  # They were about other cards.
    return replace(obj, zone="exile", noun=noun, candidates=(), one="", at_random=False)


def _own_noun(ctx: Context, frame: Frame) -> str:
    """What to call the unseen cards that the source exiled, so that no answer about a like card's is used for them."""
    serial, name = groups.serial(frame.source), ctx.acting.name
    taken = {obj.noun for link in ctx.game.zones.exile_links if link.by != serial for obj in link.objects}
    nouns = (f"what {name}{f' no. {place}' if place > 1 else ''} exiled" for place in range(1, len(taken) + 2))
    return next(noun for noun in nouns if noun not in taken)


def _blinks(frame: Frame) -> bool:
    """Whether a later effect of the ability brings "it" back to the battlefield."""
    return any(isinstance(node, a.Move) and node.to == "battlefield" and node.what == a.IT for node in frame.effects)


def _move_resolving_spell(ctx: Context, frame: Frame, effect: a.Move) -> None:
    """Moves a spell that says to move itself, so that it does not go to the graveyard afterwards."""
    stack = ctx.game.stack
    item = stack.items[0] if stack.items else None
    if item and item.key == frame.source.key and item.held and not item.copy:
        if effect.to == "hand":
            ctx.game.turn.uncastable += (frame.source.card,)
        stack.items = (replace(item, held=False), *stack.items[1:])
        zones.move(ctx, [frame.source], effect.to, where=effect.place, depth=effect.depth)


def drop_from_rest(frame: Frame, objects: list[GameObject]) -> None:
    """Takes cards that have moved out of what the ability calls "the rest"."""
    gone = Counter[int]()
    theirs = any(obj.card == UNSEEN for obj in objects)
    for obj in select.known(objects) if frame.rest else ():
        if obj.zone == "library":
            gone[obj.card] += obj.count
    rest = []
    for obj in frame.rest:
        if obj.card == UNSEEN and theirs:
            obj = replace(obj, noun="the rest of the revealed cards")
        taken = min(obj.count, gone[obj.card])
        gone[obj.card] -= taken
        rest += [replace(obj, count=obj.count - taken)] if obj.count > taken else []
    frame.rest = tuple(rest)


def _onto_battlefield(ctx: Context, frame: Frame, effect: a.Move, objects: list[GameObject]) -> None:
    taken = effect.yours and frame.you == HORDE
    if effect.unearth and rule_effects.of_kind(ctx, "no graveyard abilities"):
        objects = []
    task: orders.TaskFor = GiveTask if taken else _manifest if effect.face_down else _move_task(effect)
    teammates = ctx.game.heroes > 1 and any(obj.card == UNSEEN and obj.controller != frame.you for obj in objects)
    if effect.yours and teammates and not (taken or effect.face_down):
        task = partial(_for_hero, frame.you, effect.tapped)
    counted = effect.face_down or (frame.you != HORDE and folding.uses(frame.effects).this_way)
    objects = list(map(_maybe_a_creature, objects))
    known = orders.split(ctx, frame, objects, task, None if taken else "entered", counted=counted)
    drop_from_rest(frame, objects)
    attacking = effect.attacking and (frame.you == HORDE) == ctx.game.turn.is_hordes
    if attacking and frame.you != HORDE:
        attacking = ctx.game.turn.is_in_combat  # The bot works out no attack that was only reported.
        if len(known) < len(objects):
            ctx.remark(
                "It enters attacking, so no attack trigger sees it. Declare it, and give its damage as a number."
            )
        elif known and not attacking:
            ctx.remark("It enters attacking. Add its damage to the Horde.")
    front = frame.source.permanent.front if frame.source.permanent and (effect.own_front or attacking) else 0
    change = effect.change and amounts.with_numbers(ctx, frame, effect.change)
    like = entering.template(
        0,
        tapped=effect.tapped,
        attacking=attacking,
        counters=tuple(sorted(effect.counters)),
        front=front,
        changes=(
            *([copies.face_down(ctx, frame.you)] if effect.face_down else []),
            *([AppliedChange(change, "forever", since=timestamps.now(ctx.game, change))] if change else []),
        ),
        marks=frozenset(
            [*([Mark.UNEARTHED] if effect.unearth else []), *([Mark.TRANSFORMED] if effect.transformed else [])]
        ),
    )
    if effect.attached_to:
        known, like = _for_a_host(ctx, frame, effect.attached_to, known, like)
    entered = entering.from_zones(ctx, known, like, frame.you if effect.yours else None)
    if taken:
        frame.it = ()
        unseen = (
            replace(obj, power=2, toughness=2) if effect.face_down else obj for obj in objects if obj.card == UNSEEN
        )
        entered += [new for obj in unseen for new in tokens.adopt(ctx, obj, like)]
    elif frame.you != HORDE and not effect.face_down:
        for obj in (obj for obj in frame.it if obj.card == UNSEEN):
            hero = frame.you if effect.yours else obj.controller
            count = 0 if obj.any_number else obj.count * obj.times
            changes = tuple(UnseenChange(hero, frozenset(), frozenset(), each) for each in like.changes)
            for each in like.changes:
                words = english.sentence(each.change, obj.count != 1)
                task = partial(ChangeTask, change=words, duration=Duration("forever", False))
                orders.order(ctx, stand_ins.named_again(obj), task)
            types = obj.words & CARD_TYPES
            cards = Awaited(hero, ctx.acting.name, count, types, like.tapped, like.counters, changes)
            cards = replace(cards, from_graveyard=obj.zone == "graveyard", together=groups.serials(entered))
            awaited.expect(ctx, awaited.as_noticed(ctx, awaited.as_described(ctx, frame, cards, effect.what), obj))
    frame.it = tuple(replace(obj, zone="battlefield") for obj in frame.it if obj.card == UNSEEN)
    orders.became(frame, entered)


def _maybe_a_creature(obj: GameObject) -> GameObject:
    """Marks an unseen "permanent card", so that what waits for a creature to enter has its hero asked."""
    is_open = obj.card == UNSEEN and obj.words >= {"permanent", "card"} and obj.words.isdisjoint(CARD_TYPES)
    return replace(obj, words=obj.words | {stand_ins.AND_CREATURES}) if is_open else obj


def _for_a_host(
    ctx: Context, frame: Frame, ref: a.Ref, cards: list[GameObject], like: Permanent
) -> tuple[list[GameObject], Permanent]:
    """Those of the cards that can enter if they are to be attached to that permanent, and how they enter."""
    host = next((obj for obj in select.named(ctx, frame, ref) if obj.zone == "battlefield"), None)
    if host and host.card == UNSEEN:
        names = ", ".join(select.name(ctx, obj) for obj in cards)
        if names:
            ctx.emit(LeftByHand(f"Put {names} onto the battlefield attached to {host.noun}."))
        return [], like

    def can_enter(card: GameObject) -> bool:
        needs = (each for each in ctx.game.cards[card.card].abilities if isinstance(each, a.Enchant))
        return all(host and not each.player and select.fits(ctx, frame, each.filter, host) for each in needs)

    able = list(filter(can_enter, cards))
    for card in able if host else ():
        assert host
        like = replace(like, attached=permanents.make_a_host(ctx, host, aura="Aura" in card.words))
    return able, like
