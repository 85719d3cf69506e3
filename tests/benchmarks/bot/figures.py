"""Collecting times, and printing them."""

from collections import defaultdict
from math import ceil


def percentile(times, share):
    return sorted(times)[ceil(len(times) * share) - 1]


class Times(defaultdict):
    """Seconds, by what was timed."""

    def __init__(self):
        super().__init__(list)

    def report(self, title, total=True):
        """The slowest first, in milliseconds."""
        rows = sorted(self.items(), key=lambda row: -percentile(row[1], 0.5))
        if total:
            rows.insert(0, ("all", [time for times in self.values() for time in times]))
        print(f"\n\n{title:44}{'n':>6}{'p50':>9}{'p99':>9}{'max':>9}")
        for name, times in rows:
            figures = "".join(f"{percentile(times, share) * 1000:9.1f}" for share in (0.5, 0.99, 1))
            print(f"{name:44}{len(times):6}{figures}")
