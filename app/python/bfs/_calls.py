"""Long calls get a thread of their own, so that the caller's can see Ctrl-C and show progress."""

import concurrent.futures
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from bfs._core import Job

Progress = Callable[[int, int], object] | bool
"""A function of the work done and the total, or True for a line on standard error."""

Result = TypeVar("Result")

_MOST_STEPS_AT_ONCE = 30_000_000  # of about 10 ns at worst
_SECONDS_BETWEEN_REPORTS = 0.2
_SECONDS_TO_STOP = 0.4


def _show(done: int, total: int) -> None:
    text = f"{100 * done // total}%" if total else str(done)
    print(f"\rbfs: {text}", end="", file=sys.stderr, flush=True)


def call(work: Callable[[Job], Result], steps: float, progress: Progress = False) -> Result:
    """`steps` is a bound on the work. If that is low, a thread would cost more than it gives."""
    job = Job()
    if steps <= _MOST_STEPS_AT_ONCE and not progress:
        return work(job)
    report = _show if progress is True else progress or (lambda _done, _total: None)
    outcome: concurrent.futures.Future[Result] = concurrent.futures.Future()

    def run() -> None:
        try:
            outcome.set_result(work(job))
        except BaseException as error:
            outcome.set_exception(error)

    try:
        threading.Thread(target=run, name="bfs", daemon=True).start()
    except RuntimeError:  # no thread can start while the interpreter exits
        run()
    try:
        while not concurrent.futures.wait([outcome], _SECONDS_BETWEEN_REPORTS).done:
            report(job.done, job.total)
        result = outcome.result()
        report(job.done, job.total)
        return result
    except BaseException:
        # A piece of work that cannot stop by then ends unobserved.
        job.cancel()
        concurrent.futures.wait([outcome], _SECONDS_TO_STOP)
        raise
    finally:
        if progress is True:
            print(file=sys.stderr)
