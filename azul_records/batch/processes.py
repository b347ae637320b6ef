"""One worker process: forked where that is safe, and else a fresh Python that does not run the user's script again."""

from __future__ import annotations

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from typing import Any, Protocol

Job = tuple[Callable[..., Any] | None, tuple[Any, ...]]  # without a function, the resident is meant
Reply = tuple[bool, Any]  # whether the job failed, and its result or its exception
# It ignores Ctrl-C from the first, since the parent decides what that ends.
_BOOT = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from azul_records.batch.processes import serve_standard_streams; serve_standard_streams()"
)


class Resident(Protocol):
    """A function with state of its own. Each process gets it once, and closes it at the end."""

    def __call__(self, job: Any, /) -> Any: ...

    def close(self) -> None: ...


class Worker(Protocol):
    def ask(self, job: Job) -> Reply:
        """Raises EOFError or OSError where the process has died."""

    def terminate(self) -> None: ...

    def end(self, seconds: float) -> None:
        """Wait so long for a terminated process, and then kill it."""


def can_fork() -> bool:
    """Returns whether no other thread runs, since a child would inherit its locks and never see them released."""
    multiprocessing = sys.modules.get("multiprocessing")
    if sys.platform != "linux" or (multiprocessing and multiprocessing.current_process().daemon):
        return False
    try:
        return len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


class Forked:
    def __init__(self, resident: Resident | None):
        import multiprocessing

        context = multiprocessing.get_context("fork")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve_pipe, args=(theirs, resident), daemon=True)
        self._process.start()
        theirs.close()

    def ask(self, job: Job) -> Reply:
        self._pipe.send(job)
        return self._pipe.recv()  # type: ignore[no-any-return]

    def terminate(self) -> None:
        self._process.terminate()

    def end(self, seconds: float) -> None:
        self._process.join(seconds)
        self._process.kill()
        self._process.join()


class Fresh:
    """Jobs travel by cloudpickle, so that a function from a script or a notebook can too."""

    def __init__(self, resident: Resident | None):
        import cloudpickle

        self._unsent = cloudpickle.dumps(resident)
        command = [sys.executable, "-P", "-c", _BOOT, *map(str, sys.path)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, job: Job) -> Reply:
        import cloudpickle

        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(self._unsent + cloudpickle.dumps(job))
            self._unsent = b""
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)  # type: ignore[no-any-return]
        except (pickle.UnpicklingError, ValueError) as error:  # it died in mid-reply, or was ended from here
            raise EOFError from error

    def terminate(self) -> None:
        self._process.terminate()

    def end(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        self._process.kill()
        self._process.wait()
        for stream in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                stream.close()


def _serve(receive: Callable[[], Job], send: Callable[[Reply], None], resident: Resident | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # unwinds, so that outside players are stopped too
    with suppress(EOFError, OSError), closing(resident) if resident else nullcontext():
        while True:
            function, arguments = receive()
            function = resident if function is None else function
            assert function is not None
            try:
                reply = False, function(*arguments)
            except Exception as error:
                reply = True, error
            send(reply)


def _serve_pipe(pipe: Any, resident: Resident | None) -> None:
    import multiprocessing

    def follow_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=follow_parent, daemon=True).start()
    _serve(pipe.recv, pipe.send, resident)


def serve_standard_streams() -> None:
    """The work of a fresh process. What its jobs print goes to standard error."""
    requests = open(os.dup(0), "rb")  # noqa: SIM115
    replies = open(os.dup(1), "wb")  # noqa: SIM115
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2 if sys.stderr else nothing, 1)
    jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(requests))
        except (EOFError, OSError, pickle.UnpicklingError):  # the parent is gone
            pass
        finally:
            os.kill(os.getpid(), signal.SIGTERM)

    def send(reply: Reply) -> None:
        pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
        replies.flush()

    try:
        resident = pickle.load(requests)
    except EOFError:
        return
    threading.Thread(target=listen, daemon=True).start()
    with suppress(SystemExit):
        _serve(jobs.get, send, resident)
    os._exit(1)  # the listener holds its stream's lock, which an orderly exit would wait for
