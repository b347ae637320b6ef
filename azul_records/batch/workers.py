"""Where jobs run: here, on processes of this machine, or on a Dask cluster."""

from __future__ import annotations

import os
import queue
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from azul_records.batch.processes import Forked, Fresh, Resident, Worker, can_fork
from azul_records.core.errors import AzulError, UsageError, positive
from azul_records.core.words import printable

T = TypeVar("T")
_PATIENCE = 30  # seconds that a cluster may be without workers


def job_total(jobs: int | None) -> int:
    """None means every core."""
    if jobs is not None:
        return positive("jobs", jobs)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Runs each job in this process, when its result is asked for."""

    window = 1  # how many jobs to keep under way

    def submit(self, function: Callable[..., T], *arguments: Any) -> Callable[[], T]:
        """Start a job. Calling the answer waits for its result."""
        return partial(function, *arguments)

    def in_order(self, function: Callable[[Any], T], jobs: Iterable[Any]) -> Iterator[T]:
        pending: deque[Callable[[], T]] = deque()
        for job in jobs:
            pending.append(self.submit(function, job))
            if len(pending) >= self.window:
                yield pending.popleft()()
        while pending:
            yield pending.popleft()()

    def close(self) -> None:
        pass


class Processes(Workers):
    """A pipe to each process.

    The standard pools can hang when a worker dies while sending, and cannot be stopped at once.
    """

    def __init__(self, count: int, resident: Resident | None = None):
        from concurrent.futures import ThreadPoolExecutor

        if sys.stdout:
            sys.stdout.flush()  # or a forked child would print it again
        start: Callable[[Resident | None], Worker] = Forked if can_fork() else Fresh
        self.window = 2 * count
        self._resident = resident
        self._workers = [start(resident) for _ in range(count)]
        self._threads = ThreadPoolExecutor(count)
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def submit(self, function: Callable[..., T], *arguments: Any) -> Callable[[], T]:
        return self._threads.submit(self._call, function, arguments).result

    def _call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        worker = self._idle.get()
        try:
            failed, result = worker.ask((None if function is self._resident else function, arguments))
        except (EOFError, OSError):
            for each in self._workers:  # so that nobody waits for a long job of another worker's
                each.terminate()
            raise AzulError("A worker process died, perhaps for lack of memory. Try fewer --jobs.") from None
        finally:
            self._idle.put(worker)
        if failed:
            raise result
        return result

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.terminate()
        deadline = time.monotonic() + 1
        for worker in self._workers:
            worker.end(max(0, deadline - time.monotonic()))
        self._threads.shutdown()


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

    def submit(self, function: Callable[..., T], *arguments: Any) -> Callable[[], T]:
        job = partial(function, *arguments)  # as one object, so that Dask does not search the arguments
        return partial(self._wait, self._client.submit(_outcome, job, pure=False))

    def _wait(self, future: Any) -> Any:
        staffed = time.monotonic()
        try:
            while time.monotonic() - staffed < _PATIENCE:
                with suppress(TimeoutError):
                    failed, result = future.result(timeout=2)
                    break
                staffed = time.monotonic() if self._client.nthreads() else staffed
            else:
                raise TimeoutError(f"it has had no worker for {_PATIENCE} seconds")
        except Exception as error:
            raise AzulError(f"The cluster failed: {type(error).__name__}: {error}") from None
        if failed:
            raise result
        return result

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=5)


def _outcome(job: Callable[[], Any]) -> tuple[bool, Any]:
    try:
        return False, job()
    except AzulError as error:
        return True, error


def start_workers(
    jobs: int | None, scheduler: str | None, job_count: int | None = None, resident: Resident | None = None
) -> Workers:
    """`job_count` is the number of jobs, where that is known."""
    count = min(job_total(jobs), job_count or sys.maxsize)
    if scheduler:
        return Cluster(scheduler)
    return Processes(count, resident) if count > 1 else Workers()
