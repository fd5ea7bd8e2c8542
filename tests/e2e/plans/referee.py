"""The rules of both games, written plainly and apart from llk."""

from collections.abc import Iterator
from dataclasses import dataclass

# Rows without a border: 0 is empty, -1 an obstacle, and 1 and up a kind of tile.
Board = list[list[int]]
Cell = tuple[int, int]
Move = list[Cell]

DIRECTIONS = ((0, 1), (0, -1), (1, 0), (-1, 0))


class IllegalMoveError(Exception):
    pass


def cells(board: Board) -> Iterator[Cell]:
    return ((row, col) for row in range(len(board)) for col in range(len(board[0])))


def tiles_left(board: Board) -> int:
    return sum(value > 0 for row in board for value in row)


def is_on(board: Board, cell: Cell) -> bool:
    return 0 <= cell[0] < len(board) and 0 <= cell[1] < len(board[0])


def value_at(board: Board, cell: Cell) -> int:
    return board[cell[0]][cell[1]] if is_on(board, cell) else 0


def ray(board: Board, cell: Cell, direction: Cell, rim: int = 0) -> Iterator[tuple[Cell, int]]:
    """The cells beyond `cell` with their values, up to and with the first that is not empty."""
    rows, cols, (down, across) = len(board), len(board[0]), direction
    row, col, value = cell[0] + down, cell[1] + across, 0
    while value == 0 and -rim <= row < rows + rim and -rim <= col < cols + rim:
        value = board[row][col] if 0 <= row < rows and 0 <= col < cols else 0
        yield (row, col), value
        row, col = row + down, col + across


def crossed(board: Board, cell: Cell) -> list[Cell]:
    """The tiles that a tap on `cell` removes in Color Tiles."""
    if value_at(board, cell) != 0:
        return []
    nearest = [end for direction in DIRECTIONS for end, value in ray(board, cell, direction) if value > 0]
    kinds = [value_at(board, tile) for tile in nearest]
    return [tile for tile in nearest if kinds.count(value_at(board, tile)) > 1]


@dataclass(frozen=True)
class Rules:
    matching: str = "link"
    gravity: str = "none"
    edge_paths: bool = True

    def partners(self, board: Board, start: Cell) -> list[Cell]:
        """Every tile like `start` that a path with at most two corners reaches."""
        kind = value_at(board, start)

        def reached(corner: Cell, directions: tuple[Cell, ...], corners_left: int) -> Iterator[Cell]:
            for down, across in directions:
                for cell, value in ray(board, corner, (down, across), rim=int(self.edge_paths)):
                    if value == kind:
                        yield cell
                    elif value == 0 and corners_left > 0:
                        yield from reached(cell, DIRECTIONS[:2] if down else DIRECTIONS[2:], corners_left - 1)

        return [cell for cell in dict.fromkeys(reached(start, DIRECTIONS, 2)) if cell != start] if kind > 0 else []

    def settle(self, board: Board) -> None:
        """Lets the tiles slide. Obstacles stay, and stop them."""
        for run in self._runs(len(board), len(board[0])):
            free = 0
            for place, (row, col) in enumerate(run):
                if board[row][col] < 0:
                    free = place + 1
                elif board[row][col] > 0:
                    kind, board[row][col] = board[row][col], 0
                    board[run[free][0]][run[free][1]] = kind
                    free += 1

    def _runs(self, rows: int, cols: int) -> Iterator[list[Cell]]:
        """The lines along which tiles slide, each from the end that they slide to."""
        if self.gravity in ("up", "down", "in-vertical", "out-vertical"):
            lines = [[(row, col) for row in range(rows)] for col in range(cols)]
        else:
            lines = [[(row, col) for col in range(cols)] for row in range(rows)]
        for line in lines:
            first, second = line[: len(line) // 2], line[len(line) // 2 :]
            match self.gravity.split("-")[0]:
                case "up" | "left":
                    yield line
                case "down" | "right":
                    yield line[::-1]
                case "in":
                    yield from (first[::-1], second)
                case "out":
                    yield from (first, second[::-1])

    def play(self, board: Board, move: Move) -> None:
        match self.matching, move:
            case "cross", [cell] if is_on(board, cell):
                gone = crossed(board, cell)
            case "link", [first, second] if second in self.partners(board, first):
                gone = move
            case _:
                gone = []
        if not gone:
            raise IllegalMoveError(move)
        for row, col in gone:
            board[row][col] = 0
        self.settle(board)

    def first_move(self, board: Board) -> Move | None:
        """What a greedy bot plays: the first move in reading order that leaves no kind odd."""
        for cell in cells(board):
            if self.matching == "cross":
                if len(crossed(board, cell)) in (2, 4):
                    return [cell]
            elif partners := self.partners(board, cell):
                return [cell, partners[0]]
        return None
