"""The way of an injected touch to the game, on which it may be scaled, delayed or lost."""

import queue
import random
import time

from rig.background import in_background, sleep_until
from rig.glass import Glass
from rig.quirks import Quirk

LATE_SECONDS, SHORTEST_PRESS_SECONDS, SHORTEST_GAP_SECONDS = 0.4, 0.04, 0.1


class Touchscreen:
    def __init__(self, glass: Glass, lost_share: float) -> None:
        self._glass, self._lost_share, self._dice = glass, lost_share, random.Random(1)
        self.pixels_per_unit = 1.5 if Quirk.SIZE_OVERRIDE in glass.quirks else 1
        self.game_display = 2 if Quirk.KEEP_ALIVE in glass.quirks else 0
        self.tap_times: list[float] = []
        self._last_counted = 0.0
        self._landing: tuple[float, float] | None = None
        self._late: queue.Queue[tuple[float, str, float, float]] = queue.Queue()
        in_background(self._deliver_late)

    def tap(self, x: float, y: float, seconds: float = 0, display: int = 0) -> None:
        self.down(x, y, display)
        time.sleep(seconds)
        self.up()

    def down(self, x: float, y: float, display: int = 0) -> None:
        self.tap_times.append(time.monotonic())
        self._landing = None
        if display != self.game_display:
            self._glass.strays += 1
        elif not self._is_lost():
            self._last_counted = self.tap_times[-1]
            self._landing = self._glass.landing(x * self.pixels_per_unit, y * self.pixels_per_unit)
        if Quirk.NEEDS_HOLD not in self._glass.quirks:
            self._deliver("down")

    def up(self) -> None:
        if Quirk.NEEDS_HOLD in self._glass.quirks:
            if time.monotonic() < self.tap_times[-1] + SHORTEST_PRESS_SECONDS:
                return
            self._deliver("down")
        self._deliver("up")

    def _is_lost(self) -> bool:
        quirks = self._glass.quirks
        is_too_soon = Quirk.NEEDS_GAP in quirks and self.tap_times[-1] < self._last_counted + SHORTEST_GAP_SECONDS
        return self._dice.random() < self._lost_share or Quirk.NO_INJECT in quirks or is_too_soon

    def _deliver(self, action: str) -> None:
        if self._landing is None:
            return
        if Quirk.LATE_TAPS in self._glass.quirks:
            self._late.put((time.monotonic() + LATE_SECONDS, action, *self._landing))
        else:
            self._glass.screen.touch(action, *self._landing)

    def _deliver_late(self) -> None:
        while True:
            due, action, x, y = self._late.get()
            sleep_until(due)
            self._glass.screen.touch(action, x, y)
