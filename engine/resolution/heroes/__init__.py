"""What is resolved only for the heroes, whose cards the bot sees in part: their spells, orders and reports."""
