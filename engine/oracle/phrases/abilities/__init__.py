"""The phrases that make an ability: triggers, static abilities, replacement effects and rules of the game."""
