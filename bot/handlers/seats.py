"""Seats the players at the start, and lets them take, swap and leave seats, and pause the game."""

import re
from collections.abc import Mapping

import discord
from discord import ButtonStyle
from msgspec import structs

from bot.errors import Refused
from bot.interaction.boundary import Interaction, reply
from bot.interaction.controls import Press, address, button, view
from bot.session import Session, game_control, user_name
from bot.storage.table import Party, Seat
from bot.text import escape, listed, one_line
from engine.actions import SwapHeroes
from engine.model.rules import MAX_HEROES

NOTE_LENGTH = 500
NOTES_LENGTH = 1500  # of one seat's notes together
_MENTION = re.compile(r"<@!?(\d{1,20})>")
Person = discord.Member | discord.User


def seat_for(person: Person) -> Seat:
    return Seat(one_line(person.display_name, 32), person.id, taken=True)


def in_voice(interaction: Interaction) -> list[Seat]:
    """The people in the caller's voice channel, the caller first."""
    me = interaction.user
    channel = me.voice.channel if isinstance(me, discord.Member) and me.voice else None
    others = [member for member in channel.members if not member.bot and member != me] if channel else []
    return [seat_for(person) for person in (me, *others)]


async def first_seats(interaction: Interaction, heroes: int | None, players: str) -> tuple[Seat, ...]:
    """Works out the seats from the options of `/horde start`. There are none if the heroes have still to join."""
    if heroes is not None and not 1 <= heroes <= MAX_HEROES:
        raise Refused(f"A game has 1 to {MAX_HEROES} heroes.")
    if players.strip():
        seats = await _named(interaction, players)
        if heroes is not None and len(seats) > heroes:
            raise Refused(f"players names {len(seats)} heroes, but heroes is {heroes}.")
    elif heroes is None:
        return ()
    elif len(seats := in_voice(interaction)) != heroes:
        seats = seats[:1]
    return (*seats, *[Seat()] * ((heroes or 0) - len(seats)))


async def _named(interaction: Interaction, players: str) -> list[Seat]:
    """Reads players given as mentions, or as names between commas or spaces. An unknown name labels a free seat."""
    marked = _MENTION.sub(r",\g<0>,", players)
    parts = marked.split(",") if "," in players else marked.replace(",", " ").split()
    words = [part.strip() for part in parts if part.strip()]
    if not 1 <= len(words) <= MAX_HEROES:
        raise Refused(f"players must name 1 to {MAX_HEROES} heroes: @Ann @Bob, or Ann, Bob.")
    known = {seat.name.casefold(): seat for seat in reversed(in_voice(interaction))}
    return [
        seat_for(await _member(interaction, int(found[1])))
        if (found := _MENTION.fullmatch(word))
        else known.get(word.removeprefix("@").casefold(), Seat(one_line(word, 32)))
        for word in words
    ]


async def _member(interaction: Interaction, user: int) -> Person:
    if user == interaction.user.id:
        return interaction.user
    if guild := interaction.guild:
        try:
            return _human(guild.get_member(user) or await guild.fetch_member(user))
        except (discord.NotFound, discord.Forbidden):
            pass
    raise Refused("One of those players is not a member of this server.")


def _human(person: Person) -> Person:
    if person.bot:
        raise Refused("A bot cannot be a hero.")
    return person


def _with(party: Party, changed: dict[int, Seat]) -> Party:
    """Returns the party with some seats replaced, by number."""
    return structs.replace(party, seats=tuple(changed.get(n, seat) for n, seat in enumerate(party.seats, 1)))


async def take(session: Session, number: int | None, person: Person, *, displace: int = 0) -> None:
    """Seats `person`. With no number, they get a free seat, or else the seat of the user who asked.

    If another player would lose the seat it asks first, unless that player is the user `displace`.
    """
    party, me = session.table.party, session.interaction.user
    free = [n for n, seat in enumerate(party.seats, 1) if not seat.user]
    if number is None and person == me and (mine := party.seat_of(me.id)):
        raise Refused(f"You have seat {mine}. Give a number to take another, or choose swap, leave or remove.")
    if number is None:
        named = [n for n in free if party.seats[n - 1].name.casefold() == person.display_name.casefold()]
        number = next(iter(named or free), party.seat_of(me.id))
    if number is None:
        raise Refused("No seat is free. Give the number of the seat to take over.")
    old = party.seats[party.check(number) - 1]
    if old.user == person.id:
        raise Refused(f"Seat {number} is {old.name}'s already.")
    if old.user and not party.seat_of(me.id) and not session.interaction.permissions.manage_channels:
        raise Refused(f"Seat {number} is {old.name}'s. Take a free one, or ask a hero to hand it over.")
    if old.user not in (0, me.id, displace):
        await _ask_to_displace(session, number, _human(person))
        return
    order = max((each.order + 1 for each in party.seats if each.user == person.id), default=0)
    seat = structs.replace(seat_for(_human(person)), note=old.note, noted_on=old.noted_on, order=order)
    if old.deck_owner == person.id:
        seat = structs.replace(seat, deck=old.deck, deck_owner=old.deck_owner)
    what = f"took seat {number}" if person == me else f"gave seat {number} to {seat.name}"
    if old.user not in (0, me.id):
        what += f", in place of {old.name}"
    await session.update_party(_with(party, {number: seat}), f"{user_name(session.interaction)} {what}.")


async def _ask_to_displace(session: Session, number: int, person: Person) -> None:
    """Says whose seat it is, and offers to take it all the same or, to a user who wants it themselves, to swap."""
    party, stamp, me = session.table.party, session.table.stamp, session.interaction.user
    holder = party.seats[number - 1]
    label = "Take it over" if person == me else f"Give it to {seat_for(person).name}"
    buttons = [button(label, address("displace", stamp, number, holder.user, person.id), ButtonStyle.danger)]
    if person == me and party.seat_of(me.id):
        buttons.insert(0, button("Swap seats", address("swap", stamp, number, holder.user), ButtonStyle.primary))
    text = f"Seat {number} is {holder.name}'s, who would lose it. Nothing has changed yet."
    await reply(session.interaction, escape(text), view=view(buttons), private=True)


def _held_seat(session: Session, press: Press) -> tuple[int, int]:
    """The seat that a button is about and its holder. Refuses if it has changed hands since."""
    number, holder = int(press.args[0]), int(press.args[1])
    if number not in session.table.party.seats_of(holder):
        raise session.table.moved_on()
    return number, holder


@game_control("displace", "turn")
async def _displace(session: Session, press: Press) -> None:
    number, holder = _held_seat(session, press)
    await take(session, number, await _member(session.interaction, int(press.args[2])), displace=holder)


@game_control("swap", "turn")
async def _swap(session: Session, press: Press) -> None:
    await swap(session, _held_seat(session, press)[0])


def _own_seat(session: Session) -> int:
    if mine := session.table.party.seat_of(session.interaction.user.id):
        return mine
    raise Refused("You have no seat in this game.")


async def swap(session: Session, number: int | None) -> None:
    """Swaps the user with another seat's player. Each takes their cards, note and deck along; the Fronts stay."""
    party, mine = session.table.party, _own_seat(session)
    if number is None or party.check(number) == mine:
        raise Refused("Give the number of the other seat.")
    if session.table.game.result:  # It is for the rematch, and no cards are left to move.
        line = f"{user_name(session.interaction)} swapped seats with {party.name(number)}."
        await session.update_party(party.swapped(mine, number), line)
    else:
        await session.act(SwapHeroes(party.check(mine), party.check(number)))


async def leave(session: Session, number: int | None) -> None:
    """Frees the user's seat, or the one of theirs that is `number`. The hero stays, for the others to play."""
    party, mine = session.table.party, _own_seat(session)
    mine = mine if number is None else party.check(number)
    old = party.seats[mine - 1]
    if old.user != session.interaction.user.id:
        raise Refused(f"Seat {mine} is not yours, so you cannot leave it.")
    left = _with(party, {mine: Seat(taken=True, note=old.note, noted_on=old.noted_on)})
    if not any(seat.user for seat in left.seats):
        raise Refused("You are the last player. Hand your seat over, or pause or concede with /horde end.")
    await session.update_party(left, f"{user_name(session.interaction)} left seat {mine}.")


def run_by(party: Party, user: int, own: int) -> list[int]:
    """The seats for which a user may be playing: `own`, any others that they hold, and the free ones."""
    return [number for number, seat in enumerate(party.seats, 1) if seat.user in (0, user) or number == own]


def check_may_give_deck(party: Party, number: int, user: int) -> None:
    """Refuses a seat that another user holds, since they pick its deck."""
    seat = party.seats[party.check(number) - 1]
    if seat.user not in (0, user):
        raise Refused(f"Seat {number} is {seat.name}'s, who picks its deck.")


async def give_decks(session: Session, decks: Mapping[int, str]) -> None:
    """Has seats play the user's saved decks, in this game and its rematches. An empty name takes a choice back."""
    party, me = session.table.party, session.interaction.user.id
    changed = {}
    for number, deck in decks.items():
        check_may_give_deck(party, number, me)
        changed[number] = structs.replace(party.seats[number - 1], deck=deck, deck_owner=me if deck else 0)
    picks = listed(f"{deck or 'no deck'} for seat {number}" for number, deck in decks.items())
    await session.update_party(_with(party, changed), f"{user_name(session.interaction)} picked {picks}.")


async def pause(session: Session, note: str, number: int) -> None:
    """Pauses the game, if it is not paused, and keeps any note for the seat `number`.

    The note is added to the seat's others of this turn. It takes the place of those from an earlier turn.
    """
    table, party, who = session.table, session.table.party, user_name(session.interaction)
    if table.game.result:
        raise Refused("This game is over.")
    if len(note) > NOTE_LENGTH:
        raise Refused(f"A note can have {NOTE_LENGTH} characters; that one has {len(note):,}.")
    seat, note = party.seats[party.check(number) - 1], one_line(note, 2 * NOTE_LENGTH)
    if party.paused and not note:
        raise Refused("The game is paused already.")
    replaced = []
    if note:
        if seat.note and table.note_is_current(seat):
            note = f"{seat.note} · {note}"
        elif seat.note:
            replaced.append(f"The note for {party.name(number)} from an earlier turn was: {seat.note}")
        if len(note) > NOTES_LENGTH:
            raise Refused(f"A seat's notes can have {NOTES_LENGTH:,} characters in all. Undo takes the last one back.")
        seat = structs.replace(seat, note=note, noted_on=table.turns_begun)
    line = f"{who} left a note." if party.paused else f"{who} paused the game."
    paused = Party(_with(party, {number: seat}).seats, paused=True)
    await session.update_party(paused, line, *replaced, whole=not party.paused)
