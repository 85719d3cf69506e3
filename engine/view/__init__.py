"""What the table can see of a game. The bot builds its replies from this and from the events."""

from engine.view.forecasts import forecast, waiting
from engine.view.permanents import hero_cards, tiles
from engine.view.reminders import notices, watches

__all__ = ["forecast", "hero_cards", "notices", "tiles", "waiting", "watches"]
