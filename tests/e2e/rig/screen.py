"""A virtual X screen: pixels out, touches in."""

import ctypes
import mmap
import os
import re
import struct
import subprocess
import threading
from pathlib import Path

from rig.picture import Picture

XWD_HEADER = struct.Struct(">25I")
XWD_COLOUR_BYTES = 12


class Screen:
    def __init__(self, folder: Path, width: int, height: int) -> None:
        self.width, self.height = width, height
        answer, question = os.pipe()
        options = f"-displayfd {question} -screen 0 {width}x{height}x24 -nolisten tcp -nocursor -noreset".split()
        self.process = subprocess.Popen(
            ["Xvfb", *options, "-fbdir", folder], pass_fds=[question], stderr=subprocess.DEVNULL, start_new_session=True
        )
        os.close(question)
        with os.fdopen(answer) as number:
            self.display = ":" + number.readline().strip()
        with (folder / "Xvfb_screen0").open("rb") as file:
            self._memory = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        header = XWD_HEADER.unpack_from(self._memory)
        header_bytes, colours = header[0], header[19]
        self._first_pixel = header_bytes + XWD_COLOUR_BYTES * colours
        # A process for each touch would cost more than the `input` that is modelled.
        self._x11, self._xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x11.XOpenDisplay.restype = ctypes.c_void_p
        self._connection = ctypes.c_void_p(self._x11.XOpenDisplay(self.display.encode()))
        self._in_use = threading.Lock()

    def picture(self) -> Picture:
        pixels = self.width * self.height
        rgba = bytearray(self._memory[self._first_pixel : self._first_pixel + 4 * pixels])
        rgba[0::4], rgba[2::4] = rgba[2::4], rgba[0::4]
        rgba[3::4] = b"\xff" * pixels
        return Picture(self.width, self.height, rgba)

    def touch(self, action: str, x: float, y: float) -> None:
        """`action` is down, up or move."""
        at_once = ctypes.c_ulong(0)
        with self._in_use:
            self._xtest.XTestFakeMotionEvent(self._connection, -1, int(x), int(y), at_once)
            if action != "move":
                self._xtest.XTestFakeButtonEvent(self._connection, 1, action == "down", at_once)
            self._x11.XSync(self._connection, 0)

    def run(self, *words: object) -> str:
        env = {**os.environ, "DISPLAY": self.display, "LANG": "C.UTF-8"}
        return subprocess.run([str(word) for word in words], env=env, capture_output=True, text=True).stdout

    def window(self, title: str) -> str | None:
        """The id of a visible window whose title matches this pattern."""
        for window, name in re.findall(r'(0x\w+) "(.*?)":', self.run("xwininfo", "-root", "-children")):
            if re.search(title, name) and "IsViewable" in self.run("xwininfo", "-id", window):
                return str(window)
        return None
