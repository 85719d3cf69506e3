"""The tools that every rule works with: the action in progress, dice, groups of permanents and rules English."""
