"""Sets of serial numbers as sorted runs, so that a group of 100,000 costs no more than one creature."""

from itertools import chain

Ids = tuple[tuple[int, int], ...]  # serial numbers, oldest first, as half-open runs


def size(ids: Ids) -> int:
    return ids[0][1] - ids[0][0] if len(ids) == 1 else sum(end - start for start, end in ids)


def one(serial: int) -> Ids:
    return ((serial, serial + 1),)


def holds(ids: Ids, serial: int) -> bool:
    """Whether the serial number is in the set."""
    return any(start <= serial < end for start, end in ids)


def oldest(ids: Ids, count: int) -> Ids:
    """The `count` lowest serial numbers, which belong to the permanents that entered first."""
    taken = []
    for start, end in ids:
        if count <= 0:
            break
        taken.append((start, min(end, start + count)))
        count -= end - start
    return tuple(taken)


def common(a: Ids, b: Ids) -> Ids:
    """The serial numbers that are in both sets."""
    if a == b:
        return a
    if not a or not b or a[-1][1] <= b[0][0] or b[-1][1] <= a[0][0]:
        return ()
    both, first = [], 0
    for start, end in a:
        for place in range(first, len(b)):
            other_start, other_end = b[place]
            if other_start >= end:
                break
            if other_end <= start:
                first = place + 1
            else:
                both.append((start if start > other_start else other_start, end if end < other_end else other_end))
    return tuple(both)


def without(a: Ids, b: Ids) -> Ids:
    """The serial numbers of `a` that are not in `b`."""
    if not a or not b:
        return a
    if a == b:
        return ()
    edges = [0, *(edge for run in b for edge in run), max(a[-1][1], b[-1][1])]
    return common(a, tuple(zip(edges[::2], edges[1::2], strict=True)))


def join(*sets: Ids) -> Ids:
    """The serial numbers that are in any of the sets."""
    runs: list[tuple[int, int]] = []
    for start, end in sorted(chain(*sets)):
        if runs and start <= runs[-1][1]:
            runs[-1] = (runs[-1][0], max(end, runs[-1][1]))
        else:
            runs.append((start, end))
    return tuple(runs)


def between(ids: Ids, start: int, stop: int) -> Ids:
    """Those from place `start` up to place `stop`, counting from the oldest."""
    return without(oldest(ids, stop), oldest(ids, start))


def place(ids: Ids, serial: int) -> int:
    """How many of them are older than `serial`."""
    return sum(min(end, serial) - start for start, end in ids if start < serial)
