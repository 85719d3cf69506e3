"""What each slash command, button, menu and form does."""
