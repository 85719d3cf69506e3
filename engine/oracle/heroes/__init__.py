"""What the grammar does only for a hero's card, since the bot cannot see their hand, library, lands or mana."""
