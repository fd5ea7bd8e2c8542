"""Android's shell tools, with their output formats and rough costs."""

import struct
import threading
from collections.abc import Callable
from typing import NamedTuple

from rig.background import sleep_until
from rig.dumpsys import GAME, LAUNCHER, PANEL_IDS, Dumpsys
from rig.glass import WALLPAPER, Glass
from rig.monkey import Monkey
from rig.picture import BLACK, Picture
from rig.quirks import ONSET_TAP, Quirk
from rig.touch import Touchscreen

RAW_SECONDS, PNG_SECONDS = 0.10, 0.35
DISPLAY_WARNING = b"[Warning] Multiple displays were found, but no display id was specified!\n"
DENIED = b"java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission\n"
FIRST_SETTINGS = {"accelerometer_rotation": "0", "user_rotation": "0"}


class Release(NamedTuple):
    sdk: int
    input_seconds: float


RELEASES = {6: Release(23, 0.35), 9: Release(28, 0.25), 13: Release(33, 0.03)}


class Output(NamedTuple):
    stdout: bytes = b""
    stderr: bytes = b""
    status: int = 0


# Takes the arguments, and the time at which the shell started the tool.
Tool = Callable[[list[str], float], Output]


class Android:
    def __init__(self, glass: Glass, release: Release, lost_share: float) -> None:
        self.glass, self.release, self.quirks = glass, release, glass.quirks
        self.touchscreen = Touchscreen(glass, lost_share)
        self.captures = 0
        self._settings = dict(FIRST_SETTINGS)
        self.monkey = Monkey(self.touchscreen, self._settings)
        dumpsys = Dumpsys(glass, self.touchscreen, release.sdk)
        self.tools: dict[str, Tool] = {
            "am": self._am,
            "cmd": self._cmd,
            "dumpsys": lambda args, _: Output(dumpsys.dump(args).encode()),
            "getprop": self._getprop,
            "input": self._input,
            "monkey": self._monkey,
            "pidof": self._pidof,
            "screencap": self._screencap,
            "settings": self._change_settings,
        }

    def is_as_found(self) -> bool:
        return self.monkey.port is None and self._settings == FIRST_SETTINGS

    def _screencap(self, args: list[str], start: float) -> Output:
        self.captures += 1
        picture, is_first_panel = self.glass.capture(), str(PANEL_IDS[1]) not in args
        if Quirk.KEEP_ALIVE in self.quirks and is_first_panel:
            picture = Picture.plain(picture.width, picture.height, WALLPAPER)
        if Quirk.SECURE in self.quirks or (Quirk.FOLDED in self.quirks and is_first_panel):
            picture = Picture.plain(picture.width, picture.height, BLACK)
        if "-p" in args:
            data, seconds = picture.png(), PNG_SECONDS
        else:
            colour_space = struct.pack("<I", 1) if self.release.sdk >= 27 else b""
            data = struct.pack("<3I", picture.width, picture.height, 1) + colour_space + picture.rgba
            seconds = RAW_SECONDS
        sleep_until(start + seconds)
        return Output(data, DISPLAY_WARNING if Quirk.TWO_DISPLAYS in self.quirks and "-d" not in args else b"")

    def _input(self, args: list[str], start: float) -> Output:
        sleep_until(start + self.release.input_seconds)
        if Quirk.NO_INJECT in self.quirks:
            # Up to Android 9 the exception goes to logcat.
            return Output(stderr=DENIED, status=255) if self.release.sdk >= 29 else Output(b"", b"Killed\n", 137)
        if Quirk.TAPS_HANG in self.quirks and len(self.touchscreen.tap_times) >= ONSET_TAP:
            threading.Event().wait()
        display = 0
        if args[:1] == ["-d"] and self.release.sdk >= 30:
            display, args = int(args[1]), args[2:]
        match args:
            case ["tap", x, y]:
                self.touchscreen.tap(float(x), float(y), display=display)
            case ["swipe", x, y, _, _, millis]:
                self.touchscreen.tap(float(x), float(y), int(millis) / 1000, display)
            case ["keyevent", "4"]:
                self.glass.press_back()
            case ["keyevent", _]:
                pass
            case _:
                return Output(f"Unknown command: {' '.join(args[:1])}\n".encode())
        return Output()

    def _cmd(self, args: list[str], start: float) -> Output:
        match args:
            case ["input", *rest] if self.release.sdk >= 31:
                return self._input(rest, start)
            case ["package", "resolve-activity", *_, last] if self.release.sdk >= 24:
                package = {"android.intent.category.HOME": LAUNCHER, GAME: GAME}.get(last)
                return Output(f"priority=0\n{package}/.Main\n".encode() if package else b"No activity found\n")
        return Output(stderr=b"No shell command implementation.\n", status=255)

    def _am(self, args: list[str], _start: float) -> Output:
        match args:
            case ["start", *_, "-n", activity] if activity in (f"{GAME}/.Main", f"{GAME}/{GAME}.Main"):
                self.glass.start_game()
                return Output(f"Starting: Intent {{ cmp={GAME}/.Main }}\n".encode())
        return Output(stderr=b"Error: Activity not started, unable to resolve Intent\n", status=1)

    def _pidof(self, args: list[str], _start: float) -> Output:
        return Output(b"4242\n") if args == [GAME] and self.glass.other_app() != "launcher" else Output(status=1)

    def _getprop(self, args: list[str], _start: float) -> Output:
        properties = {"ro.build.version.sdk": str(self.release.sdk), "ro.serialno": "RIG0001"}
        return Output(f"{properties.get(args[0], '')}\n".encode())

    def _change_settings(self, args: list[str], _start: float) -> Output:
        match args:
            case ["get", "secure", "android_id"]:
                return Output(b"5ee0d1c0ffee0001\n")
            case ["get", "system", name]:
                return Output(f"{self._settings.get(name, 'null')}\n".encode())
            case ["put", "system", name, value]:
                self._settings[name] = value
                return Output()
        return Output(stderr=b"Invalid command\n", status=1)

    def _monkey(self, args: list[str], start: float) -> Output:
        if self.monkey.run(int(args[args.index("--port") + 1]), start):
            return Output()
        return Output(b"Error binding to network socket.\n", status=251)
