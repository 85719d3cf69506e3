"""The tools that every rule works with: the action in progress, dice, characteristics and groups of permanents."""
