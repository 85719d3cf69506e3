"""Runs slow work on decks in one background thread, so that no game waits for it."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from bot.errors import Refused
from bot.interaction.boundary import Interaction

T = TypeVar("T")
MAX_JOBS = 3  # under way for one user

_reader = ThreadPoolExecutor(1, "decks")
_jobs: list[int] = []  # whose they are


@contextmanager
def job_slot(interaction: Interaction) -> Iterator[None]:
    """Counts a job against its user's limit, so that one user cannot fill the queue."""
    if _jobs.count(interaction.user.id) >= MAX_JOBS:
        raise Refused("Your other decks are still being read. Try again when they are done.")
    _jobs.append(interaction.user.id)
    try:
        yield
    finally:
        _jobs.remove(interaction.user.id)


async def in_worker(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_reader, work)
