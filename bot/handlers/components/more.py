"""The More panel: what a game needs only now and then, so that it too takes no slash command."""

from typing import Literal, get_args

from discord import ButtonStyle
from msgspec import structs

from bot.handlers import card_lookup, seats
from bot.handlers.components.forms import Blank, asks, number
from bot.handlers.showing import TOPICS
from bot.interaction.boundary import reply
from bot.interaction.controls import Press, address, button, choice_field, menu, menu_field, option, text_field, view
from bot.session import Visit, speaker, tap
from engine.actions import Chore, End, Hit, ModifyCards, MoveCards, Place, Remove, Walker

_FORMS = {
    "walker": "Planeswalker",
    "wipe": "Wipe",
    "make": "Make the Horde…",
    "move": "Move cards",
    "damage": "Damage",
}
_ENDS: dict[Literal["concede", "win", "lose", "decked"], str] = {
    "concede": "Concede",
    "win": "We win by an effect",
    "lose": "We lose by an effect",
    "decked": "A hero is decked",
}


@tap("more", "game", changes=False)
async def _more(at: Visit, press: Press) -> None:
    table, stamp = at.table, at.table.stamp
    looks = menu("Show…", address("look"), [option(title, topic) for topic, title in TOPICS.items()])
    forms = [button(label, address(f"ask-{name}", stamp)) for name, label in _FORMS.items() if not table.game.result]
    if table.watches and forms:
        forms.append(button("Report", address("ask-report", stamp)))
    others = [button("Undo several", address("history", stamp))]
    if not table.game.result:
        others.append(button("Pause or end", address("ending", stamp)))
    if not table.party.seat_of(at.interaction.user.id) and not all(seat.user for seat in table.party.seats):
        others.append(button("Take a seat", address("sit", stamp), ButtonStyle.primary))
    await reply(at.interaction, view=view(forms[:3], forms[3:], others, looks), private=True)


@tap("sit", "game")
async def _sit(at: Visit, press: Press) -> None:
    await seats.take(at, None, at.interaction.user)


@asks("cast", "turn")
def _ask_cast(at: Visit, press: Press) -> Blank:
    return "Cast your card", [
        text_field("card", "Its name", hint="Wrath of God"),
        text_field("target", "Its target, if it has one", hint="zombie, or a tile's letter", required=False),
        text_field("x", "X, if it has one", required=False, limit=12),
    ]


@tap("do-cast", "turn")
async def _cast(at: Visit, press: Press) -> None:
    values = press.values
    await card_lookup.cast(at, values["card"], values["target"], number(values["x"]) if values["x"] else None)


@asks("walker", "turn")
def _ask_walker(at: Visit, press: Press) -> Blank:
    return "Your planeswalker", [text_field("name", "Its name", limit=80), text_field("loyalty", "Loyalty", limit=12)]


@tap("do-walker", "turn")
async def _walker(at: Visit, press: Press) -> None:
    await at.act(Walker(press.values["name"], number(press.values["loyalty"])))


@asks("wipe", "turn")
def _ask_wipe(at: Visit, press: Press) -> Blank:
    ways = {"destroy": "Destroy", "exile": "Exile", "bounce": "Bounce", "hit": "Damage", "shrink": "-N/-N this turn"}
    return "Many cards at once", [
        text_field("which", "Which?", default="all creatures"),
        choice_field("how", "How?", ways, "destroy"),
        text_field("amount", "How much, for damage or -N/-N", required=False, limit=12),
    ]


@tap("do-wipe", "turn")
async def _wipe(at: Visit, press: Press) -> None:
    which = press.values["which"]
    if press.values["how"] == "hit":
        await at.act(Hit(which, number(press.values["amount"])))
    elif press.values["how"] == "shrink":
        await at.act(ModifyCards(which, "-{0}/-{0}".format(abs(number(press.values["amount"])))))
    else:
        await at.act(Remove(press.choice("how", ("destroy", "exile", "bounce")), which))


@asks("make", "turn")
def _ask_make(at: Visit, press: Press) -> Blank:
    return "Make the Horde…", [
        menu_field("action", "Do what?", (option(chore, chore) for chore in get_args(Chore))),
        text_field("count", "How many?", default="1", limit=12),
        text_field("what", "What, if that matters", hint="creature, attack, 3/3 green Beast", required=False),
    ]


@tap("do-make", "turn")
async def _make(at: Visit, press: Press) -> None:
    chore, count = press.choice("action", get_args(Chore)), number(press.values["count"])
    await at.act(await card_lookup.make(at.interaction, chore, count, press.values["what"]))


@asks("move", "turn")
def _ask_move(at: Visit, press: Press) -> Blank:
    return "Move Horde cards", [
        text_field("which", "Which?", hint="death baron, all cards, top 3"),
        menu_field("zone", "From", (option(zone, zone) for zone in get_args(Place))),
        menu_field("to", "To", (option(zone, zone) for zone in get_args(Place))),
    ]


@tap("do-move", "turn")
async def _move(at: Visit, press: Press) -> None:
    zone, to = (press.choice(field, get_args(Place)) for field in ("zone", "to"))
    await at.act(MoveCards(press.values["which"], zone, to))


async def ask_how_to_end(at: Visit) -> None:
    stamp = at.table.stamp
    pause = button("Pause", address("ask-note", stamp), ButtonStyle.primary)
    ends = [button(label, address("end", stamp, how)) for how, label in _ENDS.items()]
    await reply(at.interaction, "Pause the game, or end it?", view=view([pause, ends[0]], ends[1:]), private=True)


@tap("ending", "game", changes=False)
async def _ending(at: Visit, press: Press) -> None:
    await ask_how_to_end(at)


@tap("end", "turn")
async def _end(at: Visit, press: Press) -> None:
    await at.act(End(next(how for how in _ENDS if how == press.args[0])))


@asks("note", "turn")
def _ask_note(at: Visit, press: Press) -> Blank:
    party = at.table.party
    whose = [option(name, seat, default=seat == at.seat) for seat, name in enumerate(party.names, 1)]
    label, hint = "A note for next time", "6 lands, Sol Ring, 4 cards in hand"
    return "Pause", [
        text_field("note", label, hint=hint, long=True, required=False, limit=seats.NOTE_LENGTH),
        menu_field("seat", "For", whose),
    ]


@tap("do-note", "turn")
async def _note(at: Visit, press: Press) -> None:
    await seats.pause(at, press.values["note"], int(press.values["seat"]))


@tap("resume", "turn")
async def _resume(at: Visit, press: Press) -> None:
    if not at.table.party.paused:
        raise at.table.moved_on()
    resumed = structs.replace(at.table.party, paused=False)
    await at.regroup(resumed, f"{speaker(at.interaction)} resumed the game.", whole=True)
