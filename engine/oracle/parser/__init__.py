"""A parser that finds every reading of a short text. It knows nothing about the meaning of any phrase.

A `Symbol` is a kind of phrase, such as an effect or an amount, and `Symbol[T]` yields values of the type T. Calling a
symbol adds a phrase to it. A phrase is a pattern, which says what words it matches, and a builder, which makes their
meaning. For example:

    effect("{tap|untap} <permanents> [again]", lambda how, what: (Tap(what, how),))

This matches "Untap target creature", and calls the builder with "untap" and with the value that the symbol named
"permanents" yields for "target creature". A pattern is made of these parts:

    tap        A plain word matches whatever its case or number, so "draws" also matches "draw".
    <name>     A phrase of the symbol with that name. Its value is passed to the builder.
    <name+>    The same, but its value is followed by a second argument: its words as the card has them.
    (a|b)      Either a or b. The builder is not told which.
    [a|b]      Either a or b, or nothing.
    {a|b}      Either a or b, passed to the builder as the pattern spells it. In {a|b|} it may also be nothing.

The builder gets its arguments in the order of the pattern, with None for each one in a part that was left out. It
rejects a reading by returning None. A builder that is not callable is the value itself, and a phrase without a builder
yields its one argument. `@symbol.phrase(pattern)` adds a longer builder that is written as a function.

A pattern may begin with its own symbol, as in "<keywords>, <keyword>", but not with another symbol that in turn begins
with it.
"""
