"""What the phrases build and the later stages work on.

A draft is a tree of the nodes in `engine.model.abilities` that may still contain stand-ins, such as a Pronoun where a
Ref belongs. No stand-in is left in a card that has been read.
"""
