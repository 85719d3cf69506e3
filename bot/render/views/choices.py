"""Private replies that end in a choice: which of several things was meant, and what to do about a failed card."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.interaction.boundary import Interaction, reply
from bot.interaction.controls import MAX_OPTIONS, address, button, long_option, menu, view
from bot.render.views.deck_menus import card_option
from bot.storage.table import Table
from bot.text import clip, escape
from engine.actions import Action, PlayByHand
from engine.errors import Ambiguous, CardFault
from engine.model.cards import Card

MAX_CHOICES = 5 * MAX_OPTIONS


async def ask_which(interaction: Interaction, table: Table, ambiguity: Ambiguous, offer: int) -> None:
    """Replies with menus of what the user may have meant. `offer` is where their actions are stored."""
    options = [
        long_option(table.party.with_names(label), n) for n, (label, _) in enumerate(ambiguity.options[:MAX_CHOICES])
    ]
    menus = [
        menu("More…" if start else "Choose…", address("choice", table.stamp, offer, start), options[start:])
        for start in range(0, len(options), MAX_OPTIONS)
    ]
    text = clip(escape(table.party.with_names(str(ambiguity))), 1800)
    if len(ambiguity.options) > MAX_CHOICES:
        text += f"\nThese are the first {MAX_CHOICES}. For another, name it more exactly."
    await reply(interaction, text, view=view(*menus), private=True)


async def ask_which_card(interaction: Interaction, table: Table, name: str, cards: Sequence[Card], offer: int) -> None:
    """Replies with a menu of the cards that a name may mean. `offer` is where the rest of the request is stored."""
    options = [card_option(card, place) for place, card in enumerate(cards)]
    picker = menu("Choose…", address("which-card", table.stamp, offer), options)
    await reply(interaction, f"Which card is “{escape(clip(name, 100))}”?", view=view(picker), private=True)


def by_hand_first(fault: CardFault, actions: Sequence[Action]) -> list[Action]:
    """Returns the actions that retry after a card's fault, with that card played by hand.

    If they were such a retry already, only the switch to playing by hand is left.
    """
    by_hand = PlayByHand(fault.card, hero=actions[0].hero)
    return [by_hand] if by_hand in actions else [by_hand, *actions]


async def offer_by_hand(interaction: Interaction, table: Table, fault: CardFault, offer: int) -> None:
    """Tells the user that a card failed, with a button to go on and play that card by hand."""
    await reply(
        interaction,
        f"The bot failed while playing **{escape(clip(fault.card, 200))}**, so nothing was changed. "
        "You can go on, with that card's text left to the table for the rest of this game.",
        view=view([button("Go on, by hand", address("choice", table.stamp, offer), ButtonStyle.primary)]),
        private=True,
    )
