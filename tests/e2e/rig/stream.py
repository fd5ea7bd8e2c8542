"""One open service of the adb protocol, as fast as the modelled link."""

import queue
import threading
import time
from collections.abc import Callable, Iterator

from rig.background import sleep_until


class Stream:
    def __init__(self, send: Callable[[bytes, bytes], None], max_payload: int, bytes_per_second: float) -> None:
        """`send` takes a message's command and its data."""
        self._send, self._max_payload, self._bytes_per_second = send, max_payload, bytes_per_second
        self._incoming: queue.Queue[bytes | None] = queue.Queue()
        self._acknowledged, self._writing = threading.Semaphore(0), threading.Lock()
        self._is_closed = False

    def __iter__(self) -> Iterator[bytes]:
        """What the host writes, until the stream is closed."""
        while (data := self._incoming.get()) is not None:
            yield data

    def write(self, data: bytes) -> None:
        with self._writing:
            for at in range(0, len(data), self._max_payload):
                if self._is_closed:
                    raise BrokenPipeError
                part = data[at : at + self._max_payload]
                due = time.monotonic() + len(part) / self._bytes_per_second
                self._send(b"WRTE", part)
                self._acknowledged.acquire()
                sleep_until(due)

    def close(self) -> None:
        if not self._is_closed:
            self.hear(b"CLSE")
            self._send(b"CLSE", b"")

    def hear(self, command: bytes, data: bytes = b"") -> None:
        """Takes a message from the host."""
        if command == b"WRTE":
            self._incoming.put(data)
            self._send(b"OKAY", b"")
            return
        if command == b"CLSE":
            self._is_closed = True
            self._incoming.put(None)
        self._acknowledged.release()
