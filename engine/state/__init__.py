"""A game in progress, as plain data that can be copied and saved at any moment."""
