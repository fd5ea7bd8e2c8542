"""RGBA pictures, with whole rows moved at once: pixel by pixel, Python would be slower than a phone."""

import struct
import zlib
from array import array
from dataclasses import dataclass
from typing import Self

Colour = tuple[int, int, int]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


@dataclass
class Picture:
    width: int
    height: int
    rgba: bytearray

    @classmethod
    def plain(cls, width: int, height: int, colour: Colour) -> Self:
        return cls(width, height, bytearray([*colour, 255]) * (width * height))

    def _span(self, y: int, left: int, right: int) -> slice:
        return slice(4 * (y * self.width + left), 4 * (y * self.width + right))

    def row(self, y: int) -> bytearray:
        return self.rgba[self._span(y, 0, self.width)]

    def fill(self, colour: Colour, left: int, top: int, right: int, bottom: int) -> None:
        left, right = max(left, 0), min(right, self.width)
        for y in range(max(top, 0), min(bottom, self.height)):
            self.rgba[self._span(y, left, right)] = bytes([*colour, 255]) * (right - left)

    def paste(self, other: "Picture", top: int, width: int, height: int) -> None:
        """Copies the top left corner of `other` to the left edge."""
        for y in range(min(height, self.height - top)):
            self.rgba[self._span(top + y, 0, width)] = other.rgba[other._span(y, 0, width)]

    def tint(self, gains: tuple[float, float, float]) -> None:
        for channel, gain in enumerate(gains):
            self.rgba[channel::4] = self.rgba[channel::4].translate(bytes(round(gain * level) for level in range(256)))

    def veil(self, levels: bytes, y: int, left: int, right: int) -> None:
        """Maps the colours of part of a row through a table."""
        part = self.rgba[self._span(y, left, right)].translate(levels)
        part[3::4] = b"\xff" * (right - left)
        self.rgba[self._span(y, left, right)] = part

    def blurred(self) -> "Picture":
        """Each pixel is the mean of a square of 4 by 4. One big integer averages all bytes at once."""
        size = len(self.rgba)
        pixels, low_bits = int.from_bytes(self.rgba, "little"), int.from_bytes(b"\x7f" * size, "little")
        for step in (1, 2, self.width, 2 * self.width):
            shifted = pixels >> 32 * step
            pixels = (pixels & shifted) + ((pixels ^ shifted) >> 1 & low_bits)
        rgba = bytearray(pixels.to_bytes(size, "little"))
        rgba[3::4] = b"\xff" * (size // 4)
        return Picture(self.width, self.height, rgba)

    def turned_by_half(self) -> "Picture":
        return Picture(self.width, self.height, bytearray(array("I", self.rgba)[::-1].tobytes()))

    def turned_clockwise(self) -> "Picture":
        pixels = array("I", self.rgba)
        columns = (pixels[x :: self.width][::-1].tobytes() for x in range(self.width))
        return Picture(self.height, self.width, bytearray().join(columns))

    def png(self) -> bytes:
        def chunk(name: bytes, data: bytes) -> bytes:
            return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

        header = struct.pack(">2I5B", self.width, self.height, 8, 6, 0, 0, 0)
        rows = zlib.compress(b"".join(b"\0" + self.row(y) for y in range(self.height)), 1)
        return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
