"""Spreading cells over processes or a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from blotto.tables.cells import Outcome, failed
from exactlp.extras import require
from proofs.errors import InputError
from proofs.problems.blotto import Game

Task = Callable[[list[Game]], list[Outcome]]
# Starting workers takes about this many seconds, so small cells are first tried without them.
_HEAD_START = 0.25
_SMALL_ARMIES = 60


def run(
    task: Task, work: list[list[Game]], jobs: int | None, scheduler: str | None
) -> Iterator[list[Outcome]]:
    """The outcomes of all the work, in any order."""
    left, began = dict(enumerate(work)), None
    for number, games in enumerate(work if scheduler is None else ()):
        small = games[0].a + games[0].b <= _SMALL_ARMIES and games[0].objective == "sum"
        if (
            jobs != 1
            and len(left) > 1
            and (not small or (began and time.monotonic() > began + _HEAD_START))
        ):
            break
        yield task(left.pop(number))
        began = began or time.monotonic()
    if left:
        yield from _parallel(task, left, jobs or -1, scheduler)


def _numbered(task: Task, number: int, games: list[Game]) -> tuple[int, list[Outcome]]:
    return number, task(games)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _parallel(
    task: Task, left: dict[int, list[Game]], jobs: int, scheduler: str | None
) -> Iterator[list[Outcome]]:
    from joblib import Parallel, delayed, parallel_config

    with ExitStack() as stack:
        if scheduler is None:
            stack.enter_context(
                parallel_config("loky", initializer=_follow, initargs=(os.getpid(),))
            )
        else:
            try:
                client = require("distributed", "dask").Client(scheduler, timeout=10)
            except (OSError, ValueError) as error:
                raise InputError(f"cannot use the Dask scheduler {scheduler}: {error}") from None
            stack.enter_context(client)
            stack.enter_context(parallel_config("dask"))
        # A worker that dies takes its whole batch down. Then cells go singly until one is to blame.
        singly = False
        while left:
            batch = [next(iter(left.items()))] if singly else list(left.items())
            try:
                calls = (delayed(_numbered)(task, *item) for item in batch)
                for number, outcomes in Parallel(jobs, return_as="generator_unordered")(calls):
                    del left[number]
                    yield outcomes
            except Exception as error:
                if singly:
                    yield failed(left.pop(batch[0][0]), f"its worker died ({type(error).__name__})")
                singly = not singly
