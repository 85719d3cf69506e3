"""The plain commands, with which heroes say what their own cards do to the Horde."""

from __future__ import annotations

from msgspec.structs import replace

from engine import actions
from engine.commands import declare_attack, matching
from engine.commands.limits import check_may_attack, within
from engine.core import dice
from engine.core.context import Context
from engine.errors import Illegal
from engine.events import Rolled
from engine.model.abilities import Filter
from engine.model.picks import Named, Picks
from engine.model.players import HORDE, Player
from engine.queries import rule_effects, select, stand_ins
from engine.resolution import casting, damage, entering, life, targeting, triggers, zones
from engine.resolution.heroes import reports
from engine.state.objects import GameObject
from engine.state.questions import Question
from engine.turn import defenders, foresight, hero_combat


def on_battlefield(ctx: Context, action: actions.Remove | actions.Hit | actions.ModifyCards) -> list[GameObject]:
    """The permanents that the action picks, once what triggers on their being targeted has resolved."""

    def again(picks: Picks) -> actions.Action:
        return replace(action, which=picks)

    try:
        objects = matching.in_zone(ctx, action.which, "battlefield", action.hero, again)
    except Illegal as refusal:
        if not ctx.game.stack.paused or not select.in_zone(ctx, "stack"):
            raise
        raise Illegal(f"{refusal} A revealed spell is not there yet: counter it, or Step until it resolves.") from None
    if isinstance(action.which[0], Named) and action.which[0].every:  # "All" has no targets.
        return objects
    for obj in objects:
        for cost in targeting.ward_costs(ctx, obj) if obj.controller == HORDE else ():
            ctx.remark(f"{select.name(ctx, obj)} has ward {cost}. If that targeted it, pay the cost or undo.")
    return _once_targeted(ctx, objects, action.hero) if targeting.is_watched(ctx) else objects


def _once_targeted(ctx: Context, objects: list[GameObject], hero: Player) -> list[GameObject]:
    """Resolves any "becomes the target" triggers, if the hero says that their card has a target."""
    before, earlier = ctx.game.snapshot(), len(ctx.game.stack.triggered)
    triggers.targeted(ctx, objects, hero)
    texts = dict.fromkeys(item.trigger.text for item in ctx.game.stack.triggered[earlier:] if item.trigger)
    if not texts:
        return objects
    if ctx.ask(Question(f"Was that a spell or ability with a target? {' '.join(texts)}", 1, kind="yes/no")):
        source = replace(stand_ins.their_card(hero), noun="That spell or ability")
        return targeting.after_triggers(ctx, source, objects, earlier)
    ctx.game = before
    return objects


def damage_horde(ctx: Context, action: actions.DamageHorde) -> None:
    amount = within(action.amount, "Damage")
    if action.source == "attack":
        check_may_attack(ctx)
        if ctx.game.rules.defenders_block and ctx.game.phase == "heroes" and defenders.able(ctx):
            declare_attack.declare(ctx, actions.Attack((), amount, hero=action.hero))
            return
        reports.note_unnamed_attackers(ctx, some_named=False)
        hero_combat.strike_unnamed(ctx, action.hero, amount)
    elif action.source == "drain":
        life.gain(ctx, [action.hero], life.lose(ctx, [HORDE], amount))
    else:  # The heroes have already applied their own cards to the amount.
        damage.deal(ctx, [damage.Assignment(_noncombat_source(ctx, action.hero), amount, HORDE)], told=True)


def _noncombat_source(ctx: Context, hero: Player) -> GameObject:
    """The unnamed card that deals a plain command's damage. It is asked whether that is a spell, if a card cares."""
    source = stand_ins.their_card(hero)
    spell = replace(source, words=frozenset({"spell"}))
    matters = any(
        rule_effects.covers(ctx, frame, rule.source, spell)
        for rule, frame in rule_effects.on_damage(ctx)
        if frame.you == HORDE and isinstance(rule.source, Filter) and rule.source.zone == "stack"
    )
    return spell if matters and ctx.ask(Question("Does a spell deal this damage?", 1, kind="yes/no")) else source


def change_life(ctx: Context, action: actions.ChangeLife) -> None:
    amount = within(action.amount, "The number", least=0 if action.how == "set" else 1)
    player = HORDE if action.who == "horde" else action.hero
    if action.who == "poison":
        life.poison(ctx, {"gain": amount, "lose": -amount, "set": amount - ctx.game.team.poison}[action.how])
    elif action.how == "set":
        life.set_to(ctx, player, amount, told=player != HORDE)
    elif action.how == "gain":
        life.gain(ctx, [player], amount)
    else:
        life.lose(ctx, [player], amount)


def remove(ctx: Context, action: actions.Remove) -> None:
    objects = on_battlefield(ctx, action)
    if action.how == "destroy":
        zones.destroy(ctx, objects, regeneration=not action.no_regeneration)
    elif action.how == "exile":
        zones.move(ctx, objects, "exile", "exiled")
    else:
        zones.move(ctx, objects, "hand", "bounced")


def hit(ctx: Context, action: actions.Hit) -> None:
    amount = within(action.amount, "Damage")
    picked = on_battlefield(ctx, action)
    objects = [obj for obj in picked if obj.words & {"creature", "planeswalker"}]
    if picked and not objects:
        raise Illegal("Only creatures and planeswalkers can be dealt damage.")
    source = _noncombat_source(ctx, action.hero)
    damage.deal(ctx, [damage.Assignment(source, amount, obj) for obj in objects], told=True)


def on_stack(ctx: Context, picks: Picks, hero: Player, again: matching.Again) -> list[GameObject]:
    """The waiting spells or triggers that the picks mean."""
    if not select.in_zone(ctx, "stack"):
        raise Illegal("No spell or trigger is waiting to resolve.")
    ctx.totals.fronts = foresight.spell_fronts(ctx.game)
    return matching.in_zone(ctx, picks, "stack", hero, again)


def counter(ctx: Context, action: actions.Counter) -> None:
    for obj in on_stack(ctx, action.which, action.hero, lambda picks: replace(action, which=picks)):
        if not casting.can_be_countered(ctx, obj):
            raise Illegal(f"{select.name(ctx, obj)} can't be countered.")
        casting.counter(ctx, obj)


def move(ctx: Context, action: actions.MoveCards) -> None:
    def again(picks: Picks) -> actions.Action:
        return replace(action, which=picks)

    if action.zone == action.to != "library":
        raise Illegal("It is there already.")
    if action.zone == "heroes":
        theirs = [
            replace(obj, controller=HORDE) for obj in select.in_zone(ctx, "battlefield") if obj.controller != HORDE
        ]
        found = matching.find(ctx, action.which, theirs, action.hero, again, "on the heroes' side")
        objects = select.live(ctx, found)
    else:
        objects = matching.in_zone(ctx, action.which, action.zone, action.hero, again)
    on_board = action.zone in ("battlefield", "heroes")
    if action.to not in ("battlefield", "heroes"):
        zones.move(ctx, objects, action.to, zones.how_moved(action.to, on_board))
    elif on_board:
        entering.give(ctx, objects, action.hero if action.to == "heroes" else HORDE)
    elif any("permanent" not in obj.words for obj in objects):
        raise Illegal("Only a permanent can be on the battlefield.")
    else:
        entering.from_zones(
            ctx, objects, entering.template(0), action.hero if action.to == "heroes" else HORDE, told=True
        )


def roll(ctx: Context, action: actions.Roll) -> None:
    """Picks different numbers at random, for an order that the heroes must carry out at random."""
    among = within(action.among, "The number of cards")
    picked: list[int] = []
    while len(picked) < min(among, within(action.picks, "The number to pick"), 50):
        number = dice.die(ctx.game, among)
        if number not in picked:
            picked.append(number)
    ctx.emit(Rolled(f"{len(picked)} of {among}", tuple((str(number), 1) for number in sorted(picked))))


def fog(ctx: Context, action: actions.Fog) -> None:
    if not ctx.game.turn.is_hordes:
        raise Illegal("The Horde is not attacking this turn.")
    ctx.game.combat.fog = not ctx.game.combat.fog
