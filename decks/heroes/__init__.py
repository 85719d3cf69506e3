"""The heroes' own decks, and finding the card that a hero means by a name."""
