"""Everything that is kept in the database: games, decks, and each server's defaults and record."""
