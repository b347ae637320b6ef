"""Where jobs run: here, on processes of this machine, or on a Dask cluster."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from azul_records.batch.memory import tune_memory
from azul_records.core.errors import AzulError, UsageError, positive
from azul_records.core.words import printable

J = TypeVar("J")
T = TypeVar("T")
_PATIENCE = 30  # seconds that a cluster may be without workers


def job_total(jobs: int | None) -> int:
    """Returns the number of workers, where None means every core. Raises UsageError for less than one."""
    if jobs is not None:
        return positive("jobs", jobs)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Runs each job in this process, when its result is asked for."""

    window = 1  # how many jobs to keep under way

    def submit(self, function: Callable[..., T], *arguments: object) -> Callable[[], T]:
        """Start a job. Calling the answer waits for its result."""
        return partial(function, *arguments)

    def in_order(self, function: Callable[[J], T], jobs: Iterable[J]) -> Iterator[T]:
        pending: deque[Callable[[], T]] = deque()
        for job in jobs:
            pending.append(self.submit(function, job))
            if len(pending) >= self.window:
                yield pending.popleft()()
        while pending:
            yield pending.popleft()()

    def close(self) -> None:
        pass


class Threads(Workers):
    """For compiled code, which releases the interpreter's lock."""

    def __init__(self, count: int):
        self._pool = ThreadPoolExecutor(count)

    def submit(self, function: Callable[..., T], *arguments: object) -> Callable[[], T]:
        return self._pool.submit(function, *arguments).result

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class Processes(Workers):
    """loky's pool, which does not run the user's script again, and can send a function that a notebook defines."""

    def __init__(self, count: int):
        from multiprocessing import resource_tracker

        from loky import ProcessPoolExecutor

        if sys.platform != "win32":
            resource_tracker.ensure_running()  # now, since starting it lets Ctrl-C through again
        self.window = 2 * count
        self._pool = ProcessPoolExecutor(count, initializer=_set_up_worker, initargs=(os.getpid(),))
        self._unfinished: set[object] = set()

    def submit(self, function: Callable[..., T], *arguments: object) -> Callable[[], T]:
        with _reporting_a_dead_worker(), _holding_back_ctrl_c():
            future: Future[T] = self._pool.submit(function, *arguments)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return _reporting_a_dead_worker()(future.result)

    def close(self) -> None:
        self._pool.shutdown(kill_workers=bool(self._unfinished))


@contextmanager
def _reporting_a_dead_worker() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise AzulError("A worker process died, perhaps for lack of memory. Try fewer --jobs.") from None


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """A worker that starts meanwhile inherits that, and so prints no traceback before it is set up."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _set_up_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    tune_memory()
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot close its pool."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)


class Cluster(Workers):
    def __init__(self, address: str):
        try:
            import distributed
        except ImportError:
            raise UsageError('--scheduler needs Dask: install azul-records with the extra "cluster".') from None
        try:
            self._client = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise AzulError(f"No Dask scheduler answers at {printable(address)}: {error}") from None
        self.window = max(4, 2 * sum(self._client.nthreads().values()))

    def submit(self, function: Callable[..., T], *arguments: object) -> Callable[[], T]:
        job = partial(function, *arguments)  # as one object, so that Dask does not search the arguments
        return partial(self._wait, self._client.submit(_outcome, job, pure=False).result)

    def _wait(self, result_within: Callable[[float], T | AzulError]) -> T:
        staffed = time.monotonic()
        try:
            while time.monotonic() - staffed < _PATIENCE:
                with suppress(TimeoutError):
                    result = result_within(2)
                    break
                staffed = time.monotonic() if self._client.nthreads() else staffed
            else:
                raise TimeoutError(f"it has had no worker for {_PATIENCE} seconds")
        except Exception as error:
            raise AzulError(f"The cluster failed: {type(error).__name__}: {error}") from None
        if isinstance(result, AzulError):
            raise result
        return result

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=5)


def _outcome(job: Callable[[], T]) -> T | AzulError:
    try:
        return job()
    except AzulError as error:
        return error


def start_workers(jobs: int | None, scheduler: str | None, job_count: int | None = None) -> Workers:
    """Returns the workers that these settings ask for. `job_count` is the number of jobs, where that is known."""
    count = min(job_total(jobs), job_count or sys.maxsize)
    if scheduler:
        return Cluster(scheduler)
    if count == 1:
        return Workers()
    from multiprocessing import current_process

    return Workers() if current_process().daemon else Processes(count)  # another pool's worker may have no children
