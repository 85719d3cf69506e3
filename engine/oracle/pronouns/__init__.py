"""Turns a draft into a tree that the engine can run, by working out what "it", "that player" and X stand for.

`antecedents` remembers what an ability has named so far, as `mentions`, and looks words up in that. `this_way` counts
what its effects did. `settler` takes it through the ability's effects in order, with the help of `consequences` and
`adjustments`.
"""
