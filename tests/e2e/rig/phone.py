"""Puts the game, the phone and the adb server together, runs a command against them, and judges its play."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from rig.adbd import Adbd
from rig.android import RELEASES, Android
from rig.background import end, in_background
from rig.glass import Glass
from rig.kshisen import ART, KShisen, Level
from rig.quirks import Quirk
from rig.screen import Screen
from rig.server import Server

PACKAGES = Path(__file__).with_name("packages.txt")
PROGRAMS = ("adb", "Xvfb", "xdotool", "xwininfo", "dbus-run-session", "mksh", "toybox")
SCREEN_SIZE, DESKTOP_MARGIN = (1280, 720), 60
UNPLUGGED_SECONDS, SLEEP_SECONDS = 3, 50
# How long the command may take to end after the win, and the game to announce a win after the command has ended.
ENDING_SECONDS, ANNOUNCING_SECONDS = 30, 5


@dataclass(frozen=True)
class Setup:
    level: Level = field(default_factory=Level)
    android: int = 13
    quirks: frozenset[Quirk] = frozenset()
    lost_share: float = 0
    unplug_after: float | None = None
    desktop: bool = False
    wins: int = 1
    timeout: float = 240


@dataclass(frozen=True)
class Verdict:
    won: bool
    # From the command's start to the winning tap.
    seconds: float | None
    taps: int
    taps_after_win: int
    strays: int
    captures: int
    # None if the command had not ended.
    exit: int | None
    device_left_clean: bool


@dataclass(frozen=True)
class Phone:
    setup: Setup
    game: KShisen
    android: Android
    adbd: Adbd
    server: Server

    def play(self, command: list[str], folder: Path | None = None, log: IO[bytes] | None = None) -> Verdict:
        env = self.server.env
        if self.setup.desktop:
            env = env | {"DISPLAY": self.android.glass.screen.display, "WAYLAND_DISPLAY": ""}
        bot = subprocess.Popen(command, env=env, cwd=folder, stdout=log, stderr=log, start_new_session=True)
        try:
            in_background(self._unplug)
            in_background(lambda: self._disturb(bot))
            return self._judge(bot)
        finally:
            end(bot)

    def _unplug(self) -> None:
        if self.setup.unplug_after is not None:
            time.sleep(self.setup.unplug_after)
            self.adbd.unplug(UNPLUGGED_SECONDS)
            time.sleep(UNPLUGGED_SECONDS + 0.1)
            self.server.announce(self.adbd.port)

    def _disturb(self, bot: subprocess.Popen[bytes]) -> None:
        """Brings about the mid-game troubles that lie beyond the glass."""
        quirks, glass = self.setup.quirks, self.android.glass
        glass.mid_game.wait()
        if quirks & {Quirk.LATE_BANNER, Quirk.RESOLUTION_DROPS}:
            self.game.resize(*glass.game_size())
        if Quirk.PC_SLEEPS in quirks:
            os.killpg(bot.pid, signal.SIGSTOP)
            time.sleep(SLEEP_SECONDS)
            self.adbd.unplug(0)
            os.killpg(bot.pid, signal.SIGCONT)
        if Quirk.SERVER_KILLED in quirks:
            self.server.stop()
        while quirks & {Quirk.PC_SLEEPS, Quirk.SERVER_KILLED} and bot.poll() is None:
            self.server.announce(self.adbd.port)  # A user's server finds an emulator by itself.
            time.sleep(2)

    def _judge(self, bot: subprocess.Popen[bytes]) -> Verdict:
        start = time.monotonic()
        deadline = start + self.setup.timeout
        while not (won := self.game.wins() >= self.setup.wins) and time.monotonic() < deadline:
            time.sleep(0.1)
            if bot.poll() is not None:
                deadline = min(deadline, time.monotonic() + ANNOUNCING_SECONDS)
        taps = list(self.android.touchscreen.tap_times)
        seconds = round((taps[-1] if taps else time.monotonic()) - start, 2) if won else None
        with contextlib.suppress(subprocess.TimeoutExpired):
            bot.wait(ENDING_SECONDS if won else 0)
        return Verdict(
            won=won,
            seconds=seconds,
            taps=len(taps),
            taps_after_win=len(self.android.touchscreen.tap_times) - len(taps),
            strays=self.android.glass.strays,
            captures=self.android.captures,
            exit=bot.poll(),
            device_left_clean=self.android.is_as_found(),
        )


@contextlib.contextmanager
def switched_on(setup: Setup) -> Iterator[Phone]:
    if not (all(shutil.which(program) for program in PROGRAMS) and ART.is_dir()):
        raise SystemExit(f"The rig needs the Debian packages that {PACKAGES} lists.")
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        screen = Screen(folder, *SCREEN_SIZE)
        stack.callback(end, screen.process)
        game = KShisen(setup.level, screen, folder)
        stack.callback(end, game.process)
        android = Android(Glass(screen, setup.quirks), RELEASES[setup.android], setup.lost_share)
        adbd = Adbd(android, folder)
        (folder / "home").mkdir()
        server = Server(folder / "home")
        stack.callback(server.stop)
        server.adb("start-server")
        server.announce(adbd.port)
        server.adb("wait-for-device")
        if Quirk.LISTED_TWICE in setup.quirks:
            server.adb("connect", f"127.0.0.1:{adbd.port}")
        if Quirk.STALE_ENTRY in setup.quirks:
            silent = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            server.announce(silent.getsockname()[1])
        game.show(DESKTOP_MARGIN if setup.desktop else 0)
        yield Phone(setup, game, android, adbd, server)
