"""Android's `monkey --port`, with its habit of turning auto-rotate on as it exits."""

import threading
import time
from collections.abc import Callable

from rig.background import sleep_until
from rig.touch import Touchscreen

# Guesses: no figures are published.
START_SECONDS, EVENT_SECONDS = 0.8, 0.003


class Monkey:
    def __init__(self, touchscreen: Touchscreen, settings: dict[str, str]) -> None:
        self._touchscreen, self._settings = touchscreen, settings
        self.port: int | None = None
        self._has_quit = threading.Event()

    def run(self, port: int, start: float) -> bool:
        """Returns when it is told to quit, for a hang-up does not end it. False if one runs already."""
        sleep_until(start + START_SECONDS)
        if self.port is not None:
            return False
        self._has_quit.clear()
        self.port = port
        return self._has_quit.wait()

    def obey(self, line: str, reply: Callable[[bytes], None]) -> bool:
        """Answers first and acts afterwards, as monkey does. False ends the connection."""
        match line.split():
            case ["tap", x, y]:
                reply(b"OK\n")
                time.sleep(2 * EVENT_SECONDS)
                self._touchscreen.tap(int(x), int(y))
            case ["touch", "down", x, y]:
                reply(b"OK\n")
                time.sleep(EVENT_SECONDS)
                self._touchscreen.down(int(x), int(y))
            case ["touch", "up", _, _]:
                reply(b"OK\n")
                time.sleep(EVENT_SECONDS)
                self._touchscreen.up()
            case ["sleep", millis]:
                reply(b"OK\n")
                time.sleep(int(millis) / 1000)
            case ["quit"]:
                self._settings["accelerometer_rotation"] = "1"
                self.port = None
                self._has_quit.set()
                reply(b"OK\n")
        return self.port is not None
