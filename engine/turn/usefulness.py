"""Whether an activated ability would do the Horde some good as the board stands (A9).

Good is counted in points of damage, so that it can be set against the attack of a creature that taps for it.
"""

from __future__ import annotations

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import abilities as a
from engine.model import activated, harm, ids
from engine.model.players import HORDE
from engine.model.rules import MAX_AMOUNT
from engine.queries import amounts, prospects, select, targets
from engine.resolution import costs
from engine.state.objects import GameObject
from engine.state.stack import Frame
from engine.turn import attack

_LASTING = MAX_AMOUNT  # What outlasts the turn is worth any one attack.
_HIGHEST_X = 6
_IN_THIS_TURN = ("turn", "combat")


def does_good(ctx: Context, frame: Frame, ability: a.Activated, *, after_combat: bool) -> bool:
    """Whether it gains at least the attack that it gives up, and kills none of the Horde's own."""
    with ctx.peeking():
        weighing = _Weighing(ctx, replace(frame, x=_HIGHEST_X), ability, after_combat)
        if weighing.dies_of_its_cost and not activated.is_worth_a_permanent(ability):
            return False
        good = weighing.good_of_all(ability.effects)
        return not weighing.backfires and good >= max(1, weighing.attack_given_up)


def _toughness_paid(cost: a.Effect) -> int:
    """How much toughness a part of a cost takes from its source."""
    match cost:
        case a.Counters(a.SELF, kind, int(count), remove) if (kind, remove) in (("+1/+1", True), ("-1/-1", False)):
            return count
    return 0


def _is_dead(obj: GameObject, damage: int = 0, shrunk: int = 0) -> bool:
    """Whether a creature would die with so much more damage on it, and so much less toughness."""
    if obj.toughness is None or not obj.permanent:
        return False
    return obj.toughness - shrunk <= (0 if "with indestructible" in obj.words else obj.permanent.damage + damage)


def _power(objects: list[GameObject]) -> int:
    return max((obj.power or 0 for obj in objects), default=0)


class _Weighing:
    """Goes through one ability's effects. What it cannot foresee is taken to do good."""

    def __init__(self, ctx: Context, frame: Frame, ability: a.Activated, after_combat: bool) -> None:
        self.ctx, self.frame, self.ability, self.after_combat = ctx, frame, ability, after_combat
        self.backfires = False
        self.found_nothing = False  # An earlier effect had nothing to act on, so there is no "it".
        self.has_moved_cards = False  # Then what is counted now may not hold for a later effect.
        self.source = groups.serials([frame.source])
        self.taps_source = ability.cost == "tap" or a.Tap(a.SELF) in a.walk_own((ability.pay, ability.effects))
        self.dies_of_its_cost = _is_dead(frame.source, shrunk=sum(map(_toughness_paid, ability.pay)))
        stays_home = (self.taps_source or self.dies_of_its_cost) and not after_combat
        able = groups.serials(attack.able(ctx)) if stays_home else ()
        self.attack_given_up = 0 if select.without(frame.source, able) else _power([frame.source])

    def good_of_all(self, effects: tuple[a.Effect, ...]) -> int:
        good = 0
        for effect in effects:
            good += self._good(effect)
            self.has_moved_cards |= isinstance(effect, a.Mill | a.Draw | a.Discard | a.Create | a.Counters)
        return good

    def _good(self, effect: a.Effect) -> int:
        match effect:
            case a.If(condition, then, otherwise):
                if self.found_nothing and condition == a.Fact("did"):
                    return self.good_of_all(otherwise)
                holds = self._foreseen(condition)
                return self.good_of_all(then + otherwise if holds is None else then if holds else otherwise)
            case a.May(effects, "you") if effect.helpful:
                return self.good_of_all(effects)
            case a.Modal(modes):
                return max(self.good_of_all(mode.effects) for mode in modes)
        what = effect.to if isinstance(effect, a.Damage) else getattr(effect, "what", None)
        if self.found_nothing and a.IT in a.walk(effect):
            return 0
        if activated.is_no_gain(effect, self.ability.zone):
            self.backfires |= isinstance(effect, a.Modify | a.Damage) and self._kills_own(effect, what)
            return 0
        self.found_nothing = isinstance(what, a.Some | a.All | a.Target) and self._has_nothing(what)
        if self.found_nothing and not getattr(effect, "who", None):
            return 0
        self.backfires |= self._kills_own(effect, what)
        return self._gain(effect)

    def _gain(self, effect: a.Effect) -> int:
        ctx = self.ctx
        match effect:
            case a.Modify() if effect.until in _IN_THIS_TURN:
                return self._gain_for_the_turn(effect)
            case a.Tap(how="tap"):
                return self._help_to(self._attackers())
            case a.Tap(a.Ref("self") | a.Target() | a.All() as what, "untap"):
                return 0 if self.after_combat else self._help_to([o for o in self._own(what) if "tapped" in o.words])
            case a.SetUpEffect(a.DamageRule(), "turn" | "combat"):
                return self._help_to(self._attackers())
            case a.Attach(what=a.SELF, helpful=True) if self.frame.source.permanent:
                if select.named(ctx, self.frame, a.Ref("attached")):
                    return 0
                return _LASTING if self._has_a_bearer(effect.to) else 0
            case a.Counters(a.Target(kind), counter, remove=True) if kind.controller != "you" and harm.harms(effect):
                return _LASTING if self._heroes_have_counters(kind, counter) else 0
            case a.Life(how="gain") if ctx.game.rules.life_gain == "nothing":
                return _LASTING if "gained life" in ctx.watched.events else 0
            case a.Life(how="lose") | a.Damage(to=None | a.Target(players="any" | "opponent")):
                size = self._foreseen(effect.amount)
                each = effect.who in ("opponents", "everyone", "other players") and not ctx.game.rules.one_opponent
                return _LASTING if size is None else size * (ctx.game.heroes if each else 1)
            case a.Damage(amount=size) | a.Life(amount=size) | a.Draw(count=size) | a.Create(count=size):
                return 0 if self._foreseen(size) == 0 else _LASTING
        return _LASTING

    def _has_a_bearer(self, what: a.Objects) -> bool:
        """Whether an Equipment could go on a creature that fights."""
        if not isinstance(what, a.Target) or "Equipment" not in self.frame.source.words:
            return True
        return self.ctx.game.rules.defenders_block or not all(map(prospects.of_a_bearer, self._own(what)))

    def _heroes_have_counters(self, kind: a.Filter, counter: str) -> bool:
        """Whether a declared permanent that fits has such a counter, or any if no kind is given."""
        fitting = select.fitting(self.ctx, self.frame, kind, guessing=True)
        theirs = (obj.permanent for obj in fitting if obj.controller != HORDE and obj.permanent)
        return any(groups.counters_on(permanent, counter) for permanent in theirs)

    def _gain_for_the_turn(self, effect: a.Modify) -> int:
        """A change that ends with the turn is good only if it may kill a hero's creature, or helps the attack."""
        what, change = effect.what, effect.change
        if isinstance(what, a.Target | a.All) and what.filter.zone != "battlefield":
            return _LASTING
        if self._is_against_the_heroes(effect):
            if harm.negative(change.toughness) or change.base_toughness is not None or change.switch:
                return 0 if harm.negative(change.toughness) and self._foreseen(change.toughness) == 0 else _LASTING
            return 0 if activated.only_governs_attacking(change) else self._help_to(self._attackers())
        if self.after_combat:
            return 0
        if what == a.IT and any(isinstance(each, a.AnimateLand) for each in self.ability.effects):
            return _LASTING if (size := self._foreseen(change.base_power or 0)) is None else size
        if not (isinstance(what, a.Target | a.All) or what == a.SELF):
            return self._help_to(self._attackers())
        own = self._own(what)
        if any(self._foreseen(size) is None for size in _sizes(change)):
            return _LASTING if activated.animates_its_source(effect) else self._help_to(self._attackers(own))
        attacked = groups.serials(self._attackers(own))
        with costs.trying(self.ctx, self.frame, own, change):
            gains = [
                self._boost(old, new, change, joins=bool(select.without(new, attacked)))
                for old in own
                for new in self._attackers([old])
            ]
        if isinstance(what, a.All):
            return sum(gain * count for gain, count in gains)
        return max((gain for gain, _ in gains), default=0)

    def _boost(self, old: GameObject, new: GameObject, change: a.Change, *, joins: bool) -> tuple[int, int]:
        """What a change adds to each attacker of a group, and how many they are."""
        power = (new.power or 0) - (0 if joins else old.power or 0)
        learns = any(
            not isinstance(gain, a.Keyword) or f"with {gain.name}" not in old.words or gain.name[-1].isdigit()
            for gain in change.gains
            if not activated.is_for_blocking(gain)
        )
        if power >= 0 and (learns or change.add_words - old.words):
            power = max(power, self._help_to([new]))
        elif power == 0 and (new.toughness or 0) > (old.toughness or 0):
            power = self._help_to([new])
        return power, new.count

    def _kills_own(self, effect: a.Effect, what: a.Objects | None) -> bool:
        """Whether it is sure to kill one of the Horde's permanents, or to keep one out of the attack."""
        if not (isinstance(what, a.All) and what.filter.zone == "battlefield") and what != a.SELF:
            return False
        own = self._own(what)
        match effect:
            case a.Damage():
                damage = self._foreseen(effect.amount)
                return any(_is_dead(obj, MAX_AMOUNT if damage is None else damage) for obj in own)
            case a.Modify(change=change):
                if any(self._foreseen(size) is None for size in _sizes(change)):
                    return bool(own) and harm.negative(change.toughness)
                attackers = select.total(self._attackers(own))
                with costs.trying(self.ctx, self.frame, own, change):
                    fewer = select.total(self._attackers(own)) < attackers
                    return fewer or any(map(_is_dead, select.live(self.ctx, own)))
            case a.Counters(kind="-1/-1", remove=False):
                return any(
                    obj.toughness is not None and obj.toughness <= (self._foreseen(effect.count) or 1) for obj in own
                )
            case a.Tap(a.All(), "tap"):
                return bool(self._attackers(own))
            case a.Destroy(a.All()) | a.Move(a.All()):
                return bool(own)
        return False

    def _is_against_the_heroes(self, effect: a.Modify) -> bool:
        """Whether it harms, and is meant for their side."""
        what = effect.what
        if isinstance(what, a.Target | a.All):
            return what.filter.controller != "you" and (bool(harm.harms(effect)) or what.filter.controller is not None)
        return what == a.IT and bool(harm.harms(effect)) and a.AnimateLand not in map(type, self.ability.effects)

    def _has_nothing(self, what: a.Some | a.All | a.Target) -> bool:
        """Whether nothing fits, on either side."""
        kind, ctx = what.filter, self.ctx
        if not self._is_foreseeable(kind) or a.Value("x") in a.walk(kind):
            return False
        if getattr(what, "players", "") or (kind.zone == "battlefield" and amounts.is_lands(kind)):
            return False
        with ctx.peeking() as peek:
            there = select.sides(ctx, self.frame, kind)[1] or select.fitting(ctx, self.frame, kind, guessing=True)
        return not there and not peek.unsure

    def _own(self, what: a.Objects) -> list[GameObject]:
        """The Horde's permanents that could be meant, once the cost is paid."""
        ctx, frame = self.ctx, self.frame
        if isinstance(what, a.Target | a.All):
            found = select.fitting(ctx, frame, what.filter, guessing=True)
            found = [obj for obj in found if isinstance(what, a.All) or targets.can_target(ctx, frame, obj)]
        else:
            found = select.named(ctx, frame, a.SELF)
        gone = self.source if activated.gives_up_its_source(self.ability) else ()
        own = (obj for obj in found if obj.controller == HORDE and obj.zone == "battlefield")
        return [kept for obj in own if (kept := select.without(obj, gone))]

    def _attackers(self, among: list[GameObject] | None = None) -> list[GameObject]:
        """The creatures that are still to attack this turn, once the cost is paid."""
        if self.after_combat:
            return []
        home = self.source if self.taps_source or activated.gives_up_its_source(self.ability) else ()
        able = [kept for obj in attack.able(self.ctx) if (kept := select.without(obj, home))]
        if among is None:
            return able
        return select.on_battlefield(self.ctx, ids.common(groups.serials(able), groups.serials(among)))

    @staticmethod
    def _help_to(attackers: list[GameObject]) -> int:
        """Help that adds no power, such as flying, is worth the attack of the best creature that it may serve."""
        return max(1, _power(attackers)) if attackers else 0

    def _is_foreseeable(self, tree: object) -> bool:
        """Whether it rests on nothing that the ability itself is still to do."""
        if self.has_moved_cards:
            return False
        for node in a.walk(tree):
            match node:
                case a.Ref(name) if name not in ("self", "attached", "exiled"):
                    return False
                case a.Value("this way" | "that many" | "horde's this way" | "flips won") | a.Fact("did" | "coin"):
                    return False
                case a.Value("x") if not a.needs_x(self.ability):
                    return False
                case a.Filter(controller=who) if who not in (None, "you", "opponents"):
                    return False
        return True

    def _foreseen(self, what: a.Amount | a.Condition) -> int | None:
        """An amount, or 1 for a condition that holds. It is None if the bot cannot know yet."""
        if isinstance(what, int):
            return what
        if not self._is_foreseeable(what) or any(each != a.Tap(a.SELF) for each in self.ability.pay):
            return None
        with self.ctx.peeking() as peek:
            if isinstance(what, a.Compare | a.Is | a.Fact | a.Not | a.Joined):
                found = int(amounts.holds(self.ctx, self.frame, what))
            else:
                found = amounts.signed(self.ctx, self.frame, what)
        return None if peek.unsure else found


def _sizes(change: a.Change) -> tuple[a.Amount, ...]:
    return change.power, change.toughness, change.base_power or 0, change.base_toughness or 0
