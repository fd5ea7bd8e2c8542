"""Seeded deals. A planted one is built around a hidden full clear; a random one is a shuffle and may be impossible."""

import random
from dataclasses import dataclass

from plans.referee import Board, Move, Rules, cells, value_at

PLAIN = Rules()


@dataclass(frozen=True)
class Family:
    rows: int
    cols: int
    kinds: int
    copies: int = 4
    rules: Rules = PLAIN
    obstacles: int = 0
    is_planted: bool = False

    def deal(self, dice: random.Random) -> Board:
        values = self._each_kind(self.copies) + [-1] * self.obstacles
        values += [0] * (self.rows * self.cols - len(values))
        while True:
            dice.shuffle(values)
            board = [values[row * self.cols : (row + 1) * self.cols] for row in range(self.rows)]
            if not self.is_planted or self._plant(board, dice):
                return board

    def _each_kind(self, times: int) -> list[int]:
        return [kind for kind in range(1, self.kinds + 1) for _ in range(times)]

    def _plant(self, board: Board, dice: random.Random) -> bool:
        """Plays a game in which any two tiles match, and gives each pair that it takes one kind."""
        # Each tile is named after the cell in which it starts.
        names = [row[:] for row in board]
        for name, (row, col) in enumerate(cells(board), 1):
            if board[row][col] > 0:
                names[row][col] = name
        kinds = self._each_kind(self.copies // 2)
        dice.shuffle(kinds)
        for kind in kinds:
            pair = self._any_pair([[min(name, 1) for name in row] for row in names], dice)
            if pair is None:
                return False
            for row, col in pair:
                first_row, first_col = divmod(names[row][col] - 1, self.cols)
                board[first_row][first_col], names[row][col] = kind, 0
            self.rules.settle(names)
        return True

    def _any_pair(self, board: Board, dice: random.Random) -> Move | None:
        tiles = [cell for cell in cells(board) if value_at(board, cell) > 0]
        dice.shuffle(tiles)
        for tile in tiles:
            if partners := self.rules.partners(board, tile):
                return [tile, dice.choice(partners)]
        return None


FAMILIES = {
    "planted-9x16-in": Family(9, 16, 36, rules=Rules(gravity="in-horizontal"), is_planted=True),
    "planted-9x16-out": Family(9, 16, 36, rules=Rules(gravity="out-vertical"), is_planted=True),
    "planted-11x19-walled": Family(11, 19, 44, rules=Rules(edge_paths=False), obstacles=9, is_planted=True),
    "planted-10x12-rocks-left": Family(10, 12, 28, rules=Rules(gravity="left"), obstacles=8, is_planted=True),
    "random-8x18": Family(8, 18, 36),
    "random-8x18-down": Family(8, 18, 36, rules=Rules(gravity="down")),
    "random-14x8-down": Family(14, 8, 28, rules=Rules(gravity="down")),
    "random-9x16": Family(9, 16, 36),
    "random-9x16-down": Family(9, 16, 36, rules=Rules(gravity="down")),
    "random-16x30": Family(16, 30, 40, copies=12),
    "random-color-tiles": Family(15, 23, 10, copies=20, rules=Rules(matching="cross")),
}
