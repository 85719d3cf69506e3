"""Running the bot: the command line, the Discord client, the data folder and the demo."""
