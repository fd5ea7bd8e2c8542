#!/usr/bin/env python3
"""The usual bot, to time llk beside: a typed-in grid, identical pixels, the first pair found, one adb call a tap.

    phone.py -- ./baseline.py

It is told what llk has to find out: where the grid is, whether tiles fall, and how long the game ignores taps.
"""

import argparse
import struct
import subprocess
import sys
import time
from dataclasses import dataclass

from plans.referee import Board, Cell, Rules, tiles_left


@dataclass(frozen=True)
class Grid:
    rows: int
    cols: int
    left: int
    top: int
    right: int
    bottom: int

    def pitch(self) -> tuple[int, int]:
        return (self.right - self.left) // self.cols, (self.bottom - self.top) // self.rows

    def centre(self, cell: Cell) -> tuple[int, int]:
        (row, col), (across, down) = cell, self.pitch()
        return self.left + col * across + across // 2, self.top + row * down + down // 2


def read_board(grid: Grid) -> Board:
    dump = subprocess.run(["adb", "exec-out", "screencap"], capture_output=True, check=True).stdout
    width, height = struct.unpack_from("<2I", dump)
    rgba, (half_width, half_height) = dump[-4 * width * height :], (side // 3 for side in grid.pitch())
    kinds: dict[bytes, int] = {}

    def kind(cell: Cell) -> int:
        x, y = grid.centre(cell)
        starts = (4 * (line * width + x - half_width) for line in range(y - half_height, y + half_height))
        return kinds.setdefault(b"".join(rgba[start : start + 8 * half_width] for start in starts), len(kinds) + 1)

    return [[kind((row, col)) for col in range(grid.cols)] for row in range(grid.rows)]


def tap(x: int, y: int) -> float:
    """Returns how long it took."""
    start = time.monotonic()
    subprocess.run(["adb", "shell", "input", "tap", str(x), str(y)], check=True)
    return time.monotonic() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--grid", default="8x18")
    parser.add_argument("--bounds", default="172,104,1108,648", help="default: those of the rig's default board")
    parser.add_argument("--gravity", default="none")
    parser.add_argument("--pause", type=float, default=0.15, help="seconds from a pair to the next tap's arrival")
    args = parser.parse_args()
    grid = Grid(*map(int, args.grid.split("x") + args.bounds.split(",")))
    board, rules = read_board(grid), Rules(gravity=args.gravity)
    while move := rules.first_move(board):
        costs = [tap(*grid.centre(cell)) for cell in move]
        rules.play(board, move)
        # Most of a call passes before its tap arrives.
        time.sleep(max(0, args.pause - 0.7 * costs[-1]))
    return 3 if tiles_left(board) else 0


if __name__ == "__main__":
    sys.exit(main())
