class DeckError(Exception):
    """A deck, setting or card file that cannot be used. The message is fit for users."""
