"""The `horde` command. Each verb imports what it needs when it runs, so that the others start fast."""

import typer

from bot.cli import cards, deck, host

app = typer.Typer(
    help="A Discord bot that plays the Horde in Horde Magic.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Those can show local variables, and so the token.
)
app.add_typer(host.app)
app.add_typer(cards.app, name="cards")
app.add_typer(deck.app, name="deck")
