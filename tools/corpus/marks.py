"""What lies on tiles without changing their kind: selections, badges, ice, pointers, link lines and banners."""

import math
from itertools import cycle, pairwise

from PIL import Image, ImageDraw, ImageFilter

from .art import Art, Picture
from .deal import HIDDEN, Board
from .paint import BLACK, WHITE, Dice, Point, faded, fitted, plate, polygon, put, star, washed, whole, write
from .stage import Cell, Stage
from .tiles import Style

ARROW = [(0, 0), (0, 0.84), (0.2, 0.66), (0.36, 0.96), (0.48, 0.9), (0.34, 0.6), (0.6, 0.6)]


def selected(dice: Dice, art: Art, style: Style, kind: int) -> Picture:
    colour = dice.vivid()
    sort = dice.weighted({"paper": 3, "wash": 3, "frame": 4, "zoom": 1, "dim": 1})
    if style.sprites.theme == "colours":
        sort = "frame"
    face = style.face(art, kind, dice.choice([colour, dice.colour()]) if sort == "paper" else None)
    if sort == "wash":
        face = washed(face, dice.choice([colour, WHITE]), dice.uniform(0.15, 0.6))
    if sort == "dim":
        face = dice.choice([washed(face, BLACK, dice.uniform(0.2, 0.5)), faded(face, dice.uniform(0.5, 0.8))])
    if sort == "frame" or dice.chance(0.25):
        face.alpha_composite(plate(style.size, style.rounding, None, colour, dice.uniform(0.03, 0.11) * face.width))
    if sort == "zoom":
        zoom = dice.choice([dice.uniform(0.82, 0.92), dice.uniform(1.06, 1.2)])
        face = fitted(face, zoom * face.width, zoom * face.height)
    return face


def badge(dice: Dice, art: Art, style: Style) -> Picture:
    """A layer as large as a face: a small thing in a corner, a bomb on a dimmed tile, or ice."""
    (width, height), layer = style.size, Image.new("RGBA", style.size)
    sort = dice.weighted({"corner": 6, "bomb": 1, "ice": 2 * (style.sprites.theme != "colours")})
    if sort == "ice":
        layer = faded(plate(style.size, style.rounding, (170, 220, 250), WHITE, 2), dice.uniform(0.25, 0.6))
        cracks = [(dice.random() * width, dice.random() * height) for _ in range(dice.choice([2, 5]))]
        ImageDraw.Draw(layer).line(cracks, (*WHITE, 200))
        if dice.chance(0.6):
            return layer
    if sort == "bomb" and style.sprites.theme != "colours":
        layer = faded(washed(style.shape, BLACK, 1), dice.uniform(0.1, 0.45))
    side = round(min(style.size) * (dice.uniform(0.45, 0.6) if sort == "bomb" else dice.uniform(0.26, 0.46)))
    disc = plate((side, side), 0.5, dice.vivid(), dice.colour(), side * dice.uniform(0, 0.3))
    thing = dice.choice(
        [disc, polygon(side, star(5, 0.6), dice.vivid(), dice.dark()), fitted(dice.choice(art.emoji), side, side)]
    )
    away = dice.uniform(0.23, 0.34)
    put(layer, thing, width * (0.5 + dice.choice([-away, away])), height * (0.5 + dice.choice([-away, away])))
    return layer


def pointer(dice: Dice, art: Art, stage: Stage, cell: Cell) -> None:
    """A mouse pointer, a hand, or the floating ball of a phone."""
    (x, y), side = stage.centre(cell), min(stage.pitch)
    sort = dice.choice(["arrow", "arrow", "ball", "ball", "hand"])
    if sort == "arrow":
        length = round(side * dice.uniform(0.35, 0.65))
        x, y = (at + length / 2 + dice.uniform(-0.25, 0.15) * side for at in (x, y))
        put(stage.picture, polygon(length, ARROW, *dice.choice([(WHITE, BLACK), (BLACK, WHITE)])), x, y)
        return
    right, down = dice.choice([(1, 0), (-1, 0), (0, 1), (0, -1), (0.8, 0.8), (-0.8, 0.8)])
    away, length = dice.uniform(0.36, 0.5), round(side * dice.uniform(0.6, 0.95))
    ball = faded(plate((length, length), 0.5, dice.choice([dice.dark(), dice.vivid()])), dice.choice([1, 0.6, 0.5]))
    put(ball, faded(plate((length // 2, length // 2), 0.5, WHITE), dice.random()), length / 2, length / 2)
    thing = ball if sort == "ball" else fitted(dice.choice(art.emoji), 0.8 * length, 0.8 * length)
    put(stage.picture, thing, x + right * away * stage.pitch[0], y + down * away * stage.pitch[1])


def free_way(stage: Stage, board: Board, start: Cell, end: Cell) -> list[Cell] | None:
    """The ends and corners of the shortest link between two cells."""

    def cells(corners: list[Cell]) -> list[Cell]:
        legs = [(min(a, b), max(a, b)) for a, b in pairwise(corners)]
        return [(row, col) for a, b in legs for row in range(a[0], b[0] + 1) for col in range(a[1], b[1] + 1)]

    ways = [[start, (row, start[1]), (row, end[1]), end] for row in range(-1, stage.rows + 1)]
    ways += [[start, (start[0], col), (end[0], col), end] for col in range(-1, stage.cols + 1)]
    free = (way for way in ways if all(cell in (start, end) or cell not in board for cell in cells(way)))
    return min(free, key=lambda way: len(cells(way)), default=None)


def can_be_linked(stage: Stage, board: Board, cell: Cell) -> bool:
    return any(free_way(stage, board, cell, twin) for twin in board if twin != cell and board[twin] == board[cell])


def link_line(dice: Dice, stage: Stage, board: Board, start: Cell, end: Cell) -> bool:
    """Joins two twins, if a way is free."""
    way = free_way(stage, board, start, end)
    if way is None:
        return False
    points, width = [stage.centre(corner) for corner in way], dice.scale(0.04, 0.22) * min(stage.pitch)
    pen, colour = ImageDraw.Draw(stage.picture), dice.choice([dice.vivid(), dice.colour()])
    if dice.chance(0.25):
        for _ in range(3):
            pen.line(
                lightning(dice, points, 0.15 * min(stage.pitch)), dice.choice([colour, WHITE]), max(1, round(width / 3))
            )
        return True
    pen.line(points, colour, max(1, round(width)), "curve")
    if dice.chance(0.3):
        pen.line(points, WHITE, max(1, round(width / 3)))
    return True


def lightning(dice: Dice, corners: list[Point], sway: float) -> list[Point]:
    """A jagged way that repeats itself, as a game's sprite of it does."""
    jags = [(dice.uniform(-sway, sway), dice.uniform(-sway, sway)) for _ in range(dice.choice([4, 4, 50]))]
    points = []
    for (left, top), (right, bottom) in pairwise(corners):
        steps = round(math.hypot(right - left, bottom - top) / sway * 0.6)
        for step, (x, y) in zip(range(steps), cycle(jags)):
            points.append((left + (right - left) * step / steps + x, top + (bottom - top) * step / steps + y))
    return points


def burst(dice: Dice, style: Style, kind: int) -> Picture:
    """What stands for a moment where a matched tile was: a flash, or the ghost of its drawing."""
    side = round(min(style.pitch) * dice.uniform(0.7, 1.15))
    if style.shows_blanks() and not style.fills and dice.chance(0.35):
        drawing = fitted(style.sprites.drawings[kind], side, side)
        ghost = drawing.convert("L").filter(ImageFilter.CONTOUR).convert("RGBA")
        ghost.putalpha(drawing.getchannel("A"))
        return ghost
    colours = [WHITE, style.paper, dice.pale(), dice.vivid()]
    flash = polygon(side, star(dice.randint(5, 12), dice.uniform(0.4, 1), dice.random()), dice.choice(colours), None)
    for _ in range(dice.randint(0, 24)):
        spark = plate(whole(side / 6, side / 6), 0.5, dice.choice(colours))
        put(flash, spark, dice.triangular(0, side), dice.triangular(0, side))
    put(flash, plate(whole(side / 2, side / 2), 0.5, dice.choice(colours)), side / 2, side / 2)
    return flash.filter(ImageFilter.BoxBlur(dice.uniform(0, 0.06) * side))


def banner(dice: Dice, art: Art, stage: Stage, board: Board) -> None:
    """Hides a few whole cells under a plate with a word on it, or one under a chat head."""
    rows, cols = dice.choice([(1, 1), (1, dice.randint(2, stage.cols * 2 // 3)), (2, dice.randint(2, stage.cols // 2))])
    top, left = dice.randint(0, stage.rows - rows), dice.randint(0, stage.cols - cols)
    x, y = stage.centre((top, left))
    x, y = x + (cols - 1) * stage.pitch[0] / 2, y + (rows - 1) * stage.pitch[1] / 2
    size = whole((cols + dice.uniform(0, 0.4)) * stage.pitch[0], (rows + dice.uniform(-0.15, 0.3)) * stage.pitch[1])
    put(stage.picture, plate(size, 0.5 if cols == 1 else 0.2, dice.colour(), dice.colour(), 2), x, y)
    if cols == 1:
        put(stage.picture, fitted(dice.choice(art.emoji), 0.8 * size[0], 0.8 * size[1]), x, y)
    else:
        write(stage.picture, dice.word()[: cols + 1], (x, y), 0.7 * stage.pitch[0], dice.vivid(), art.font)
    board |= {(top + row, left + col): HIDDEN for row in range(rows) for col in range(cols)}
