"""What the phrases build and the later stages work on.

A draft is a tree of the nodes in `engine.model.abilities` that may still contain placeholders, such as a Pronoun where
a Ref belongs. No placeholder is left in a card that has been read.
"""
