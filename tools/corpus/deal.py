"""Which cells of a board hold what."""

from .paint import Dice
from .stage import Cell

EMPTY = 0
# Something of no kind: a tile without a twin, a cell that a cover hides, and copies of a stone or of a tile's back.
UNPAIRED, HIDDEN, STONE = -1, -2, -3

Board = dict[Cell, int]


def layout(dice: Dice, rows: int, cols: int) -> list[Cell]:
    """The cells that hold something: all, a figure, or what play has left."""
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    sort = dice.weighted(
        {
            "full": 7,
            "begun": 4,
            "holes": 3,
            "figure": 3,
            "fallen": 2,
            "sparse": 2,
            "last": 1.5,
            "rows": 0.4,
            "remnant": 0.5,
        }
    )
    if sort == "figure":
        kept = {(row, col): dice.chance(0.65) for row in range(rows) for col in range(cols)}
        figure = [(row, col) for row, col in cells if kept[min(row, rows - 1 - row), min(col, cols - 1 - col)]]
        return figure if len(figure) >= 8 else cells
    if sort == "remnant":
        top, left, width = dice.randrange(rows - 1), dice.randrange(cols - 3), dice.randint(2, 4)
        return [(top + row, left + col) for row in range(2) for col in range(width)]
    if sort == "rows":
        return [(row, col) for row, col in cells if row % 2 == 0]
    dice.shuffle(cells)
    if sort == "fallen":
        heights = [dice.randint(rows // 3, rows) for _ in range(cols)]
        return [(row, col) for row, col in cells if rows - row <= heights[col]]
    if sort == "begun":
        cells.sort(key=lambda cell: dice.uniform(0, 3) - min(*cell, rows - 1 - cell[0], cols - 1 - cell[1]))
    least, most = {"begun": (0.5, 0.97), "holes": (0.5, 0.97), "sparse": (0.15, 0.5), "last": (0, 0)}.get(sort, (1, 1))
    return cells[: max(dice.choice([6, 8, 10]), round(dice.uniform(least, most) * len(cells)))]


def link_deal(dice: Dice, cells: list[Cell], kinds: int) -> Board:
    """Pairs of kinds from 1 up, now and then with stones, backs, tiles without a twin or odd counts."""
    cells = dice.sample(cells, len(cells))
    special = (
        dice.weighted({"none": 16, "stones": 2.5, "backs": 0.8, "flowers": 1.2, "odd": 0.3})
        if len(cells) >= 24
        else "none"
    )
    board: Board = {}
    if special == "stones":
        if dice.chance(0.3):
            cells.sort(key=lambda cell: -min(cell))
        board = {cells.pop(): STONE for _ in range(dice.randint(1, len(cells) // 4))}
    if special == "flowers":
        board = {cells.pop(): UNPAIRED for _ in range(min(dice.choice([2, 4, 8, 8]), len(cells) // 3))}
    pairs = len(cells) // 2
    if dice.chance(0.25):
        values = [pair // (1 + (pairs > 7)) % kinds + 1 for pair in range(pairs)]
    elif dice.chance(0.4):
        values = [pair % kinds + 1 for pair in range(pairs)]
    else:
        values = [pair + 1 if pair < min(3, kinds) else dice.randint(1, kinds) for pair in range(pairs)]
    board |= zip(dice.sample(cells, 2 * pairs), 2 * values, strict=False)
    if special == "odd":
        board |= {cell: dice.choice(values) for cell in dice.sample(list(board), dice.randint(2, len(board) // 3))}
    if special == "backs":
        board |= dict.fromkeys(dice.sample(list(board), dice.randint(2, len(board) // 6)), STONE)
    return board


def without_lone_tiles(board: Board) -> Board:
    """The board as a picture can show it: a tile whose twins are all out of sight has none."""
    values = list(board.values())
    return {cell: UNPAIRED if value > 0 and values.count(value) == 1 else value for cell, value in board.items()}
