"""Threads and processes that must not outlive a run."""

import contextlib
import os
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable


def in_background(work: Callable[[], object]) -> threading.Thread:
    def run() -> None:
        with contextlib.suppress(OSError):  # The other end has gone.
            work()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread


def serve(listener: socket.socket, handle: Callable[[socket.socket], None]) -> None:
    """Hands each connection to `handle` on a thread of its own."""

    def start(link: socket.socket) -> None:
        in_background(lambda: handle(link))

    def accept() -> None:
        while True:
            start(listener.accept()[0])

    listener.listen()
    in_background(accept)


def end(process: subprocess.Popen[bytes]) -> None:
    """Ends a process that leads a session of its own, with its children."""
    for request in (signal.SIGTERM, signal.SIGKILL):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, request)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(5)


def sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.monotonic()))
