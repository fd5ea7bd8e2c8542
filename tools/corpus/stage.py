"""What lies behind and round a grid: wallpaper, a panel, and the bars, hearts and buttons of a game."""

from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFilter, ImageStat

from .art import Art, Picture
from .paint import (
    BLACK,
    WHITE,
    Colour,
    Dice,
    Point,
    Size,
    contrasting,
    faded,
    fitted,
    mix,
    plate,
    put,
    washed,
    whole,
    write,
)

Cell = tuple[int, int]
Box = tuple[float, float, float, float]


@dataclass
class Stage:
    """A picture with room for a grid."""

    picture: Picture
    rows: int
    cols: int
    corner: Point
    pitch: Point

    def centre(self, cell: Cell) -> Point:
        return self.corner[0] + (cell[1] + 0.5) * self.pitch[0], self.corner[1] + (cell[0] + 0.5) * self.pitch[1]

    def box(self, margin: float = 0) -> Box:
        (left, top), (width, height) = self.corner, self.pitch
        return left - margin, top - margin, left + self.cols * width + margin, top + self.rows * height + margin

    def cells(self) -> list[Cell]:
        return [(row, col) for row in range(self.rows) for col in range(self.cols)]

    def ground(self) -> Colour:
        red, green, blue = ImageStat.Stat(self.picture.resize((8, 8), Image.Resampling.NEAREST, self.box())).median
        return red, green, blue


def build(dice: Dice, art: Art, rows: int, cols: int, is_calm: bool = False) -> Stage:
    """`is_calm`: what will lie on the grid could not be made out on a busy picture."""
    width = dice.scale(22, max(28, min(110, 750 / max(rows, cols))))
    width = round(width) if dice.chance(0.4) else width
    height = width * dice.weighted({1.0: 6, dice.uniform(1.1, 1.45): 3, dice.uniform(0.85, 1.1): 1})
    margins = [dice.weighted({dice.uniform(0, 0.3): 1, dice.uniform(0.3, 3.2): 4}) * width for _ in range(4)]
    size = whole(margins[0] + cols * width + margins[2] + 1, margins[1] + rows * height + margins[3] + 1)
    stage = Stage(wallpaper(dice, art, size, is_calm), rows, cols, (margins[0], margins[1]), (width, height))
    if dice.chance(0.35):
        fill, edge = (*dice.colour(), dice.choice([255, 255, dice.randint(60, 200)])), dice.colour()
        box, radius = stage.box(dice.uniform(0.05, 0.6) * width), dice.randint(0, 12)
        ImageDraw.Draw(stage.picture, "RGBA").rounded_rectangle(box, radius, fill, edge, dice.randint(0, 5))
    left, top, right, bottom = stage.box(dice.uniform(0.1, 0.5) * width)
    bands = [(0, 0, size[0], top), (0, top, left, bottom), (right, top, size[0], bottom)]
    if margins[3] > height and dice.chance(0.15 * dice.favour("boosters")):
        add_boosters(dice, art, stage, dice.randrange(min(2, int(margins[3] / height))))
    else:
        bands.append((0, bottom, *size))
    for band in bands:
        if min(band[2] - band[0], band[3] - band[1]) > 14 and dice.chance(0.7):
            furnish(dice, art, stage.picture, band, width)
    return stage


def add_boosters(dice: Dice, art: Art, stage: Stage, rows_between: int) -> None:
    """Puts a few like buttons below the grid, about where its next cells would lie."""
    side, count = min(stage.pitch) * dice.uniform(0.55, 0.9), min(stage.cols, dice.randint(2, 4))
    button = plate(whole(side, side), dice.choice([0.1, 0.25, 0.5]), dice.colour(), dice.colour(), 1.5)
    first = dice.choice([(stage.cols - count) // 2, (stage.cols - count) / 2])
    step, ink = dice.choice([1, dice.uniform(0.9, 1.3)]), dice.choice([None, WHITE])
    left, y = stage.centre((stage.rows + rows_between, 0))
    y += dice.uniform(0, 0.2) * stage.pitch[1]
    for place, icon in enumerate(dice.sample(art.icons, count)):
        x, sign = left + (first + place * step) * stage.pitch[0], fitted(icon, 0.6 * side, 0.6 * side)
        put(stage.picture, button, x, y)
        put(stage.picture, washed(sign, ink, 1) if ink else sign, x, y)


def wallpaper(dice: Dice, art: Art, size: Size, is_calm: bool) -> Picture:
    busy = 0 if is_calm else 1
    sort = dice.weighted(
        {"plain": 8, "gradient": 3, "soft": 2, "photo": 5 * busy, "planks": 1, "pattern": 1, "scene": 3 * busy}
    )
    colour = dice.colour()
    picture = Image.new("RGB", size, colour)
    if sort == "gradient":
        ramp = dice.choice([Image.linear_gradient, Image.radial_gradient])("L").resize(size, Image.Resampling.BILINEAR)
        picture.paste(mix(colour, dice.colour(), 0.6), mask=ramp)
    elif sort in ("soft", "photo", "scene"):
        source, share = dice.choice(art.wallpapers), dice.uniform(0.5, 1)
        left, top = (dice.uniform(0, 1 - share) * side for side in source.size)
        box = (left, top, left + share * source.width - 1, top + share * source.height - 1)
        if sort != "photo":
            source = source.reduce(10).filter(ImageFilter.BoxBlur(2))
            box = (0, 0, *source.size)
        part = source.resize(size, Image.Resampling.BILINEAR, box)
        # No game lays its tiles on a picture that is all fine detail.
        detail = ImageStat.Stat(
            part.resize((100, 100), Image.Resampling.NEAREST).convert("L").filter(ImageFilter.FIND_EDGES)
        ).median[0]
        picture = Image.blend(part, picture, max(min(0.8, detail / 12), dice.choice([0, dice.uniform(0, 0.7)])))
        for _ in range(dice.randint(1, 5) if sort == "scene" else 0):
            side = dice.uniform(0.2, 0.6) * min(size)
            x, y = (dice.triangular(0, length) for length in size)
            put(picture, fitted(dice.choice(art.emoji), side, side), x, y)
    elif sort == "planks":
        pen, step, is_upright = ImageDraw.Draw(picture), dice.randint(25, 130), dice.chance(0.5)
        for at in range(0, max(size), step):
            box = (at, -9, at + step, size[1] + 9) if is_upright else (-9, at, size[0] + 9, at + step)
            pen.rectangle(box, mix(colour, BLACK, dice.uniform(0, 0.15)), mix(colour, BLACK, 0.4), 1 + step % 2)
    elif sort == "pattern":
        step = dice.randint(24, 120)
        motif = faded(fitted(dice.choice(art.emoji), step * 0.6, step * 0.6), dice.uniform(0.05, 0.25))
        for x in range(0, size[0], step):
            for y in range(0, size[1], step):
                put(picture, motif, x, y)
    return picture


def furnish(dice: Dice, art: Art, picture: Picture, band: Box, cell: float) -> None:
    """Fills a band beside the grid with things that repeat, some of them as far apart as the cells are."""
    left, top, right, bottom = band
    is_row = right - left > bottom - top
    (start, end), (near, far) = ((left, right), (top, bottom)) if is_row else ((top, bottom), (left, right))
    if dice.chance(0.3):
        ImageDraw.Draw(picture).rectangle(band, dice.colour())
    side = min(far - near, cell * dice.uniform(0.5, 1.4))
    across, along = dice.uniform(near + side / 2, far - side / 2), start + dice.uniform(0.5, 2) * side
    colour, edge, rounding = dice.colour(), dice.colour(), dice.choice([0, 0.2, 0.5])
    if is_row and dice.chance(0.25):
        line, ink = "  ".join(dice.word() for _ in range(dice.randint(3, 9))), dice.choice([BLACK, WHITE])
        write(picture, line, (dice.uniform(start, end), across), side * dice.uniform(0.25, 0.55), ink, art.font)
        return
    while along < end:
        sort = dice.choice(["hearts", "buttons", "words", "bar", "labels"])
        heart, step = dice.choice(art.emoji), dice.choice([side * dice.uniform(1, 1.8), max(side, cell)])
        step *= {"words": 2, "labels": 2.4, "bar": dice.uniform(3, 9)}.get(sort, 1) if is_row or sort == "bar" else 1
        for _ in range(1 if sort == "bar" else dice.randint(1, 5)):
            x, y = (along + step / 2, across) if is_row else (across, along + step / 2)
            if sort == "bar":
                size = whole(0.95 * step, side * dice.uniform(0.25, 0.8))
                put(picture, plate(size if is_row else (size[1], size[0]), rounding, dice.vivid(), edge, 2), x, y)
            if sort in ("buttons", "labels"):
                width = 0.9 * step if is_row and sort == "labels" else side
                put(picture, plate(whole(width, side * 0.9), rounding, colour, edge, 1.5), x, y)
            if sort in ("hearts", "buttons"):
                put(
                    picture, fitted(heart if sort == "hearts" else dice.choice(art.icons), 0.7 * side, 0.7 * side), x, y
                )
            if sort in ("words", "labels"):
                ink = contrasting(dice, colour) if sort == "labels" else dice.choice([BLACK, WHITE])
                write(picture, dice.word()[: 8 if is_row else 2], (x, y), 0.45 * side, ink, art.font)
            along += step
        along += dice.uniform(0.5, 4) * side
