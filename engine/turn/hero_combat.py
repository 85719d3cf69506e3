"""The heroes' attack. Its damage mills the Horde (A4), but for what `defenders` block."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import Filter, Keyword, Static
from engine.model.ids import Ids
from engine.model.players import HORDE, Player
from engine.queries import combatants, layers, select, stand_ins
from engine.resolution import damage, listeners, triggers
from engine.resolution.effects import status
from engine.resolution.heroes import reports
from engine.resolution.listeners import Cause
from engine.state.objects import GameObject, Mark
from engine.state.questions import Question
from engine.state.turn import Tally
from engine.turn import attack_parts, combat, combat_damage, defenders, hero_combat_start, mistimed_boosts


def attack(ctx: Context, attackers: Ids) -> None:
    """Begins an attack. It waits for whatever triggers as its combat begins (H9)."""
    game = ctx.game
    game.combat.adds_to_last = None
    if not game.turn.first_newcomer and hero_combat_start.opens_extra_combat(ctx, attackers):
        attack_parts.forget_last_combat(ctx)
        hero_combat_start.begin_extra(ctx)
    else:
        attack_parts.resume_changes(ctx)
        hero_combat_start.begin_late(ctx)
    if game.stack.triggered:
        game.combat.setting_out, game.combat.first_token = attackers, game.zones.next_serial
        game.turn.step = "heroes declare"
    else:
        _declare(ctx, attackers)


def declare_with_tokens(ctx: Context) -> None:
    """Declares the attack that waited, with those of the new tokens that must attack or that their hero sends."""
    waited = ctx.game.combat
    attackers = select.on_battlefield(ctx, waited.setting_out)
    for obj in select.on_battlefield(ctx, ((waited.first_token, ctx.game.zones.next_serial),)):
        if obj.controller != HORDE and _is_ready(obj) and (sent := _how_many_join(ctx, obj)):
            attackers.append(groups.cut(obj, sent)[0])
    waited.setting_out, waited.first_token = (), 0
    _declare(ctx, groups.serials(attackers))


def ready(ctx: Context, obj: GameObject) -> GameObject:
    """Those of an untapped group that can attack, as far as the bot knows. There may be none."""
    own, first_new = groups.serials([obj]), ctx.game.turn.first_summoned
    if combatants.cannot_attack(obj):
        return groups.some_of(obj, ())
    return (
        groups.some_of(obj, ids.common(own, ((0, first_new),))) if first_new and "with haste" not in obj.words else obj
    )


def bound_to_attack(ctx: Context) -> list[GameObject]:
    """The heroes' creatures that must attack and can, and have not yet this turn."""
    if all(p.controller == HORDE for p in ctx.game.zones.battlefield):
        return []
    theirs = (obj for obj in select.in_zone(ctx, "battlefield") if obj.controller != HORDE)
    bound = (obj for obj in theirs if {"creature", "with must attack"} <= obj.words)
    fresh = (ready(ctx, obj) for obj in bound if obj.words.isdisjoint(("tapped", Mark.ATTACKED)))
    return [obj for obj in fresh if obj.count]


def send_last_tokens(ctx: Context) -> bool:
    """Attacks with the tokens that must, if their combat began only as the turn ended. Returns whether any do.

    The heroes had no chance to send those. They are reminded of any other creature that had to attack. Damage
    that they gave as a number is taken to include all of these.
    """
    game = ctx.game
    first, game.combat.first_token = game.combat.first_token, 0
    bound = bound_to_attack(ctx) if game.turn.number or game.rules.early_attacks else []
    tokens = ids.common(groups.serials(bound), ((first, game.zones.next_serial),)) if first else ()
    new = dict.fromkeys(select.name(ctx, obj) for obj in select.on_battlefield(ctx, tokens)) if tokens else {}
    if bound and game.turn.total(Tally.UNNAMED_ATTACKS, game.seats):
        for name in new:
            ctx.remark(f"The new {name} had to attack. If the damage that you gave leaves it out, undo and add it.")
        return False
    if tokens:
        for name in new:
            ctx.remark(f"Each new {name} has to attack, and does so before the turn ends.")
        game.combat.ends_turn, game.combat.adds_to_last = True, False
        _declare(ctx, tokens)
        return True
    for name in dict.fromkeys(select.name(ctx, obj) for obj in bound):
        ctx.remark(f"{name} must attack if it can, and was in no attack. If its damage is missing, undo and send it.")
    return False


def _is_ready(token: GameObject) -> bool:
    held = "tapped" in token.words or combatants.cannot_attack(token)
    return {"creature", "with haste"} <= token.words and not held


def _how_many_join(ctx: Context, tokens: GameObject) -> int:
    if "with must attack" in tokens.words:
        return tokens.count
    name = f"the hero in seat {tokens.controller}'s new {select.name(ctx, tokens)}"
    if tokens.count == 1:
        return ctx.ask(Question(f"Does {name} attack too?", 1, kind="yes/no"))
    return min(tokens.count, ctx.ask(Question(f"How many of {name} tokens attack too?", tokens.count)))


def _declare(ctx: Context, attackers: Ids) -> None:
    """Taps the attackers, and sets off what triggers on their attack."""
    game = ctx.game
    layers.learn_sizes(ctx, select.on_battlefield(ctx, attackers))
    objects = select.on_battlefield(ctx, attackers)
    spent = attack_parts.saw_an_earlier_part(ctx, attackers)
    mistimed_boosts.weigh_earlier_parts(ctx, attackers)
    mistimed_boosts.warn_of_early_boosts(ctx, attackers)
    tapping = [obj for obj in objects if obj.words.isdisjoint(("with vigilance", "tapped"))]
    groups.edit(game, attackers, lambda p: replace(p, attacking=True, marks=p.marks | {Mark.ATTACKED}))
    groups.update(game, tapping, tapped=True)
    _note_changed_sizes(ctx, objects)
    combat.declare_for_good(ctx)
    game.turn.step = "heroes first strike"  # All are named now, so a trigger counts them before any token joins them.
    joining = [hero for hero in game.seats if not game.turn.total(Tally.IN_THIS_COMBAT, [hero])]
    for obj in objects:
        game.turn.count(Tally.CREATURES_ATTACKED, obj.controller, obj.count)
        game.turn.count(Tally.IN_THIS_COMBAT, obj.controller, obj.count)
    causes = [Cause(obj, obj.count, players=(HORDE,)) for obj in select.on_battlefield(ctx, attackers)]
    alone = select.total(objects) == 1 and not game.combat.undeclared_damage
    waited = game.lasting
    triggers.fire(ctx, "attacked", causes, sparing=spent)
    attack_parts.keep_boosts(ctx, waited)
    for listener in (each for each in spent if each.on.each_player):
        theirs = (cause for cause in causes if cause.obj and cause.obj.controller in joining)
        triggers.set_off(ctx, listener, [hit for cause in theirs for hit in listeners.matches(ctx, listener, cause)])
    attack_parts.note_triggered(ctx)
    triggers.fire(ctx, "attacked alone", causes if alone else [], sparing=spent)
    triggers.fire(ctx, "tapped", triggers.about(tapping))
    triggers.fire(ctx, "unblocked", [] if game.rules.defenders_block else causes)
    if game.combat.undeclared_damage:
        reports.note_unnamed_attackers(ctx, some_named=bool(objects))


def _note_changed_sizes(ctx: Context, before: list[GameObject]) -> None:
    """Tells the table if a size that they gave has changed, since they may have counted that in (H6).

    Attacking can change it, and so can a trigger at the beginning of combat that has waited for the attack (H9).
    """
    for given in (obj for obj in before if {Mark.UNDECLARED, "plain"} <= obj.words):
        card = ctx.game.cards[given.card]
        for now in select.on_battlefield(ctx, groups.serials([given])):
            if (str(now.power), str(now.toughness)) != (card.power, card.toughness):
                ctx.remark(
                    f"The {card.power}/{card.toughness} is {now.power}/{now.toughness} once it attacks. "
                    "If you had counted that in, undo and give its size from before combat."
                )


def end(ctx: Context) -> None:
    """The end of one attack. Abilities that trigger at every end of combat wait until the heroes can send no more."""
    mistimed_boosts.note_early_boosts(ctx)
    if "end of combat" in ctx.watched.events:
        for listener in listeners.waiting_for(ctx, "end of combat"):
            if listener.lasting and listener.lasting.once:
                hero_combat_start.set_off(ctx, listener)


def end_changes(ctx: Context) -> None:
    """Ends the changes that last until end of combat. They come back for a later part of the same attack."""
    ending = [(p.ids, each) for p in ctx.game.zones.battlefield for each in p.changes if each.until == "combat"]
    ctx.game.combat.set_aside += tuple(ending)
    groups.edit(
        ctx.game,
        ids.join(*(serials for serials, _ in ending)),
        lambda p: replace(p, changes=tuple(each for each in p.changes if each.until != "combat")),
    )


def _attackers(ctx: Context) -> list[GameObject]:
    return [obj for obj in layers.board(ctx).objects if obj.controller != HORDE and "attacking" in obj.words]


def strike(ctx: Context, first: bool) -> None:
    """One combat damage step."""
    layers.learn_sizes(ctx, _attackers(ctx))
    striking = [obj for obj in _attackers(ctx) if combat_damage.strikes(obj, first)]
    free = (obj for obj in striking if Mark.BLOCKED not in obj.words)
    hits = [damage.Assignment(obj, combat_damage.damage_assigned(obj), HORDE, obj.count) for obj in free]
    hits += defenders.assign(ctx, first)
    if not first:
        mistimed_boosts.warn_of_late_boosts(ctx, _attackers(ctx))
    for hit in damage.deal(ctx, hits, combat=True):
        if hit.to == HORDE:
            ctx.game.history.credit(hit.source.controller, damage=hit.amount * hit.times)
    if first:
        blocking = (obj for obj in layers.board(ctx).objects if Mark.BLOCKING in obj.words)
        groups.mark(
            ctx.game, [*striking, *(obj for obj in blocking if combat_damage.strikes(obj, first))], Mark.STRUCK_FIRST
        )
    elif undeclared := ctx.game.combat.undeclared_damage:
        ctx.game.combat.undeclared_damage = None
        hero, amount = undeclared
        ctx.doer = hero
        strike_unnamed(ctx, hero, amount)
    attack_parts.drop_repeats(ctx, "first strike" if first else "combat damage")
    if ctx.game.stack.triggered:
        mistimed_boosts.weigh_those_at_home(ctx, first)


def strike_unnamed(ctx: Context, hero: Player, amount: int) -> None:
    """Deals combat damage that was given as a number. Some creature dealt it, which takes the crown or initiative."""
    source = stand_ins.their_card(hero)
    ctx.game.turn.count(Tally.UNNAMED_ATTACKS, hero, 1)
    if _may_have_lifelink(ctx, hero):
        ctx.remark("No life was gained for unnamed attackers with lifelink. Add it, or undo and name them.")
    before = ctx.game.turn.total(Tally.DAMAGE_TAKEN, [HORDE])
    damage.deal(ctx, [damage.Assignment(source, amount, HORDE)], combat=True, told=True)
    dealt = ctx.game.turn.total(Tally.DAMAGE_TAKEN, [HORDE]) - before  # It may have been redirected.
    cause = Cause(replace(source, words=frozenset({"creature"})), 1, dealt, (HORDE,), combat=True)
    for listener in listeners.waiting_for(ctx, "hit player") if dealt else ():
        if listener.ability in status.BUILT_IN_RULES and not ctx.game.stack.has_triggered(listener.ability.text):
            triggers.set_off(ctx, listener, list(listeners.matches(ctx, listener, cause)))


def _may_have_lifelink(ctx: Context, hero: Player) -> bool:
    """Whether a hero has a card that gives lifelink, or a creature with it that may have attacked unnamed."""
    gained = (gain for each in ctx.game.unseen_changes if each.hero == hero for gain in each.applied.change.gains)
    if any(isinstance(gain, Keyword) and gain.name == "lifelink" for gain in gained):
        return True
    for obj in (obj for obj in layers.board(ctx).objects if obj.controller == hero):
        if {"creature", "with lifelink"} <= obj.words and obj.words.isdisjoint(("tapped", Mark.ATTACKED)):
            return True
        own = layers.characteristics_of(ctx, obj)
        statics = (each for each in (own.abilities if own else ()) if isinstance(each, Static))
        gains = (gain for each in statics if isinstance(each.what, Filter) for gain in each.change.gains)
        if any(isinstance(gain, Keyword) and gain.name == "lifelink" for gain in gains):
            return True
    return False
