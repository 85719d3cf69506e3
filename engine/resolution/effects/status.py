"""Effects on what outlasts its card: day and night, the monarchy, dungeons, energy, experience, speed and the Ring.

Each is kept as a lasting RuleEffect, which the board shows, beside any triggers that it brings.
"""

from __future__ import annotations

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import abilities as a
from engine.model import dungeons
from engine.model.cards import Card
from engine.model.players import HORDE, Player
from engine.queries import amounts, players, rule_effects, select, untargeted
from engine.resolution import counters, triggers
from engine.resolution.effects import permanents
from engine.resolution.effects.registry import does
from engine.state.objects import GameObject, Permanent
from engine.state.stack import Frame, LastingEffect, StackItem

BEARER = "ring-bearer"
_DAY_AND_NIGHT: tuple[a.StatusName, ...] = ("day", "night")
_MONARCH_TEXT = "The monarch draws a card at their end step, and loses the crown to whoever deals them combat damage."
_TITLES = {  # What these rules do is credited to them, and not to the card that first brought them.
    "monarch": Card("The monarchy", "Card"),
    "initiative": Card("The initiative", "Card"),
}
_COUNTED = {
    "energy": "energy",
    "experience": "experience counters",
    "speed": "speed",
    "ring": "temptations of the Ring",
    "dungeons": "completed dungeons",
}
_INITIATIVE_TEXT = (
    "Whoever has the initiative ventures into Undercity in their upkeep, and loses it to whoever deals them "
    "combat damage."
)


# Earlier saves keep day and night as two triggers with this text. They no longer fire.
_SAVED_DAY_AND_NIGHT = a.Triggered(
    (), (), text="Day turns to night if nobody cast a spell in their own turn, and back if somebody cast two."
)
_MONARCH_IS_HIT = a.On(
    "hit player", a.Filter(frozenset({"creature"}), controller="opponents"), "you", combat=True, grouped=True
)
_MONARCH_RULES = (
    a.Triggered((a.On("end step", who="you"),), (a.Draw("you"),), text=_MONARCH_TEXT),
    a.Triggered((_MONARCH_IS_HIT,), (a.SetPlayerStatus("monarch", who="its controller"),), text=_MONARCH_TEXT),
)


_INITIATIVE_RULES = (
    a.Triggered((a.On("upkeep", who="you"),), (a.Venture(undercity=True),), text=_INITIATIVE_TEXT),
    a.Triggered(
        (replace(_MONARCH_IS_HIT, each_player=True),),
        (a.SetPlayerStatus("initiative", who="its controller"), a.Venture(undercity=True, who="its controller")),
        text=_INITIATIVE_TEXT,
    ),
)
_SPED_UP = a.ThisTurn(a.On("acted", who="you", label="sped up"), "")
_MAY_SPEED_UP = (a.Fact("your turn"), a.Compare(a.PlayerStatus("speed"), "<", a.MAX_SPEED), a.Compare(_SPED_UP, "<", 1))
_SPEED_RULES = (
    a.Triggered(
        (a.On("lost life", who="opponents", grouped=True),),
        (a.SetPlayerStatus("speed"), a.Announce("sped up")),
        a.Joined("and", _MAY_SPEED_UP),
        text="Speed goes up by 1 when an opponent loses life, once in each of its player's turns, up to 4.",
    ),
)
BUILT_IN_RULES = (
    _SAVED_DAY_AND_NIGHT,
    _SAVED_DAY_AND_NIGHT,
    *_MONARCH_RULES,
    *_INITIATIVE_RULES,
    *dungeons.ROOMS,
    dungeons.HEROES_UNDERCITY,
    *_SPEED_RULES,
)  # abilities that are on no card


def _store(ctx: Context, frame: Frame, player: Player, rule: a.RuleEffect, rules: tuple[a.Triggered, ...] = ()) -> None:
    """Puts a status in place of the last of its kind. Only a counted one can be had by several players."""

    def stale(lasting: LastingEffect) -> bool:
        old = lasting.ability
        if not (isinstance(old, a.RuleEffect) and old.kind == "status"):
            return old in rules and (rule.label not in _COUNTED or lasting.frame.you == player)
        if rule.label in _COUNTED:
            return old.label == rule.label and lasting.frame.you == player
        return old.label in (_DAY_AND_NIGHT if rule.label in _DAY_AND_NIGHT else (rule.label,))

    source = frame.source
    if rule.label in _TITLES:
        source = GameObject(ctx.game.index_of(_TITLES[rule.label]), zone="gone")
    own = Frame((), replace(source, controller=player, count=1, times=1))
    kept: tuple[a.Ability, ...] = (rule, *rules) if rule.amount else ()
    new = (LastingEffect(ability, own, "forever") for ability in kept)
    ctx.game.lasting = (*(lasting for lasting in ctx.game.lasting if not stale(lasting)), *new)
    ctx.game.granted = tuple(dict.fromkeys((*ctx.game.granted, *rules)))  # so that their events are watched
    ctx.remark(rule.text)


def _has(ctx: Context, frame: Frame, name: a.StatusName, player: Player) -> int:
    """How much of a status the player has."""
    return amounts.value(ctx, replace(frame, players=(player,)), a.PlayerStatus(name, "that player"))


@does(a.SetPlayerStatus)
def set_player_status(ctx: Context, frame: Frame, effect: a.SetPlayerStatus) -> None:
    name = effect.name
    for player in players.named(ctx, frame, effect.who, harmful=False)[:1]:
        who = "The Horde" if player == HORDE else f"The hero in seat {player}" if player > 0 else "A hero"
        had = _has(ctx, frame, name, player)
        if name in _DAY_AND_NIGHT:
            _set_day_or_night(ctx, frame, name)
        elif name == "monarch":
            rule = a.RuleEffect("status", who="you", amount=1, label=name, text=f"{who} is the monarch.")
            _store(ctx, frame, player, rule, _MONARCH_RULES)
            if not had:
                triggers.fire_for_players(ctx, "crowned", (player,))
        elif name == "initiative":
            rule = a.RuleEffect("status", who="you", amount=1, label=name, text=f"{who} has the initiative.")
            _store(ctx, frame, player, rule, _INITIATIVE_RULES)
        else:
            change = amounts.signed(ctx, frame, effect.amount)
            if change > 0 and name in ("energy", "experience"):
                change = counters.increased(ctx, None, name, change, frame.you)
            total = had + change * frame.times
            frame.did = total >= 0
            if frame.did and total != had:
                text = f"{who}'s {_COUNTED[name]}: {total:,}."
                rule = a.RuleEffect("status", who="you", amount=total, label=name, text=text)
                _store(ctx, frame, player, rule, _SPEED_RULES if name == "speed" else ())
            if name == "energy" and total > had and player == frame.you:
                triggers.acted(ctx, replace(frame, times=1), "gets energy", total - had)


def start_engines(ctx: Context) -> bool:
    """Gives a speed of 1 to a player whose permanent says so, if they have none (702.179a). Returns whether it did."""
    for _, frame in rule_effects.of_kind(ctx, "starts engines"):
        if not _has(ctx, frame, "speed", frame.you):
            set_player_status(ctx, replace(frame, times=1), a.SetPlayerStatus("speed"))
            return True
    return False


def day_or_night(ctx: Context) -> tuple[str, Frame] | None:
    """Which of the two it is, if either, with the frame that keeps it so."""
    rules = ((each.ability, each.frame) for each in ctx.game.lasting if isinstance(each.ability, a.RuleEffect))
    return next(((rule.label, own) for rule, own in rules if rule.label in _DAY_AND_NIGHT), None)


def check_day_and_night(ctx: Context) -> None:
    """In the untap step, day ends if last turn's side cast no spell, and night if one of them cast two (730.2)."""
    if found := day_or_night(ctx):
        time, frame = found
        spells = a.Value("most spells last turn", "horde" if ctx.game.turn.last_was_hordes else "heroes")
        is_day = amounts.holds(ctx, frame, a.Compare(spells, ">=", 1 if time == "day" else 2))
        _set_day_or_night(ctx, frame, "day" if is_day else "night")


def _set_day_or_night(ctx: Context, frame: Frame, time: a.StatusName) -> None:
    """Makes it day or night, and transforms the daybound or nightbound permanents that show the wrong face."""
    was, _ = day_or_night(ctx) or (None, None)
    if was != time:
        _store(ctx, frame, frame.you, a.RuleEffect("status", amount=1, label=time, text=f"It is {time}."))
    bound = "with daybound" if time == "night" else "with nightbound"
    permanents.turn_over(
        ctx,
        [
            obj
            for obj in select.in_zone(ctx, "battlefield")
            if bound in obj.words and "with can't transform" not in obj.words
        ],
    )
    if was not in (None, time):
        triggers.fire_for_players(ctx, "day or night", (HORDE,))


def _without_ring(permanent: Permanent) -> Permanent:
    return replace(
        permanent, changes=tuple(applied for applied in permanent.changes if BEARER not in applied.change.add_words)
    )


@does(a.Tempt)
def tempt(ctx: Context, frame: Frame, effect: a.Tempt) -> None:
    """The Ring tempts the Horde, which picks a new Ring-bearer at random."""
    set_player_status(ctx, frame, a.SetPlayerStatus("ring"))
    ctx.game.zones.battlefield = tuple(map(_without_ring, ctx.game.zones.battlefield))
    gains = effect.ring.gains[: _has(ctx, frame, "ring", HORDE)]
    ring = a.Change(gains=gains, add_words=frozenset({BEARER, "legendary"}))
    for bearer in untargeted.some(ctx, frame, a.Some(a.Filter(frozenset({"creature"}))), HORDE)[:1]:
        permanents.apply_change(ctx, groups.cut(bearer, 1)[0], ring, "forever")
    triggers.fire_for_players(ctx, "tempted", (HORDE,))


@does(a.Venture)
def venture(ctx: Context, frame: Frame, effect: a.Venture) -> list[Frame]:
    """The Horde enters its next room, whose ability triggers. A hero keeps their own marker."""
    who = players.named(ctx, frame, effect.who, harmful=False)[:1]
    if who != (HORDE,):
        asks = dungeons.HEROES_UNDERCITY
        return [
            Frame(asks.effects, replace(frame.source, controller=hero, count=1, times=1), text=asks.text)
            for hero in who
        ]
    own = Frame((), replace(frame.source, controller=HORDE, count=1, times=1), aim=frame.aim or ctx.game.fronts.active)
    place = _has(ctx, own, "room", HORDE) or (len(dungeons.LOST_MINE) if effect.undercity else 0)
    room = dungeons.ROOMS[place]
    text = f"The Horde has ventured into {room.text.partition(':')[0].rstrip('!')}."
    now = 0 if dungeons.is_last(room) else place + 1
    _store(ctx, own, HORDE, a.RuleEffect("status", who="you", amount=now, label="room", text=text))
    if not now:
        set_player_status(ctx, own, a.SetPlayerStatus("dungeons"))
    trigger = replace(own, effects=room.effects, text=room.text)
    ctx.game.stack.triggered += (StackItem(ctx.game.stack.new_key(), frame.source.card, trigger=trigger),)
    if not now:
        triggers.acted(ctx, own, "completes a dungeon")
    return []
