"""How one game draws its tiles, stones and empty slots."""

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from .art import Art, Picture
from .paint import (
    BLACK,
    WHITE,
    Colour,
    Dice,
    Method,
    Point,
    faded,
    fitted,
    gap,
    mix,
    plate,
    put,
    shaded,
    washed,
    whole,
    write,
)
from .sprites import FILLING, INKED, LOOSE, Sprites


class Style:
    def __init__(self, dice: Dice, sprites: Sprites, pitch: Point, ground: Colour) -> None:
        """`ground` is the usual colour behind the board."""
        self.sprites, self.pitch, self.ground = sprites, pitch, ground
        self.fills = sprites.theme in FILLING
        frames = {"flat": 3, "outlined": 4, "raised": 3, "bevelled": 2, "glass": 1, "none": 4.5}
        if self.fills or sprites.theme in LOOSE:
            frames |= {"none": 0, "glass": 0}
        self.frame = dice.weighted(frames)
        seam = dice.weighted({0.0: 3.5, dice.uniform(0.02, 0.12): 6, dice.uniform(0.12, 0.3): 1}) * min(pitch)
        self.size = whole(pitch[0] - seam + 0.49, pitch[1] - seam + 0.49)
        self.rounding = dice.weighted({0.0: 4, dice.uniform(0.04, 0.25): 6, 0.5: 0.6 * (sprites.theme not in LOOSE)})
        self.paper = dice.pale() if sprites.theme in INKED or dice.chance(0.7) else dice.colour()
        self.edge = dice.choice([dice.colour(), mix(self.paper, BLACK, dice.scale(0.05, 0.7))])
        self.seam = mix(self.paper, self.edge, dice.scale(0.1, 1))
        self.line = dice.choice([1, 1, max(1, dice.uniform(0.02, 0.08) * min(pitch))])
        self.depth = (dice.choice([-1, 0, 1]) * dice.uniform(0.04, 0.14), dice.uniform(0.04, 0.14))
        self.shade = dice.choice([0, 0, dice.uniform(0.05, 0.3)])
        self.gloss = self.fills and dice.chance(0.3)
        self.opacity = dice.uniform(0.25, 0.8)
        self.has_shadow = dice.chance(0.2)
        is_large = self.frame == "none" or sprites.theme in LOOSE
        self.zoom = dice.uniform(0.7, 1) if is_large else dice.uniform(0.55, 0.98)
        self.is_stretched = sprites.theme in LOOSE and dice.chance(0.4)
        self.method: Method = dice.weighted({Image.Resampling.BICUBIC: 6, Image.Resampling.NEAREST: 1})
        is_inverted = sprites.theme in INKED and self.frame in ("none", "glass") and sum(ground) < 400
        self.ink = dice.pale() if is_inverted else None
        own_papers = dice.weighted({0: 17, 0.3: 1, 1: 2}) * (sprites.theme not in LOOSE)
        self.papers = [
            mix(dice.vivid(), WHITE, 0.4) if dice.chance(own_papers) else self.paper for _ in sprites.drawings
        ]
        self.label_of = [dice.word()[:4] for _ in sprites.drawings] if dice.chance(0.04) else None
        self.canvas = (self.size[0] + 2 * round(pitch[0] / 4), self.size[1] + 2 * round(pitch[1] / 4))
        self.shape = plate(self.size, self.rounding, WHITE)
        self.trim = self.draw_trim()
        self.base = self.draw_base()

    def shows_blanks(self) -> bool:
        return self.frame not in ("none", "glass")

    def stands_out(self) -> bool:
        """Whether a blank tile can be told from the background."""
        return gap(self.paper, self.ground) > 25 or (self.frame == "outlined" and gap(self.paper, self.edge) > 40)

    def draw_trim(self) -> Picture:
        """What lies over the face: a border, a bevel or gloss."""
        trim = Image.new("RGBA", self.size)
        if self.frame == "outlined":
            trim = plate(self.size, self.rounding, None, self.edge, self.line)
        if self.frame == "raised":
            trim = plate(self.size, self.rounding, None, self.seam, 0.7)
        pen, (width, height), line = ImageDraw.Draw(trim), self.size, round(2 * self.line)
        if self.frame == "bevelled":
            pen.line([(0, height), (0, 0), (width, 0)], (*WHITE, 150), 2 * line)
            pen.line([(0, height - 1), (width - 1, height - 1), (width - 1, 0)], (*BLACK, 100), 2 * line)
        if self.gloss:
            pen.rounded_rectangle((0.1 * width, 0.08 * height, 0.9 * width, 0.35 * height), 3, (*WHITE, 90))
        return self.clipped(trim)

    def draw_base(self) -> Picture:
        """What lies under the face: its sides and its shadow."""
        base = Image.new("RGBA", self.canvas)
        (x, y), (right, down) = self.middle(), (part * min(self.pitch) for part in self.depth)
        if self.has_shadow and self.shows_blanks():
            put(base, faded(washed(self.shape, BLACK, 1), 0.5), x + right, y + down)
            base = base.filter(ImageFilter.BoxBlur(1.5))
        if self.frame == "raised":
            put(base, washed(self.shape, self.edge, 1), x + right, y + down)
            put(base, washed(self.shape, mix(self.paper, self.edge, 0.4), 1), x + right / 2, y + down / 2)
        return base

    def middle(self) -> Point:
        return self.canvas[0] / 2, self.canvas[1] / 2

    def clipped(self, face: Picture) -> Picture:
        face.putalpha(ImageChops.multiply(face.getchannel("A"), self.shape.getchannel("A")))
        return face

    def mounted(self, face: Picture) -> Picture:
        tile = self.base.copy()
        put(tile, face, *self.middle())
        return tile

    def face(self, art: Art, kind: int, paper: Colour | None = None) -> Picture:
        """The top of a tile. `paper` replaces the colour behind its drawing."""
        drawing, (width, height) = self.sprites.drawings[kind], self.size
        if self.fills:
            face = self.clipped(drawing.resize(self.size, Image.Resampling.BICUBIC))
            face = washed(face, paper, 0.3) if paper else face
            return Image.alpha_composite(shaded(face, BLACK, self.shade), self.trim)
        opacity = 1 if paper else {"none": 0, "glass": self.opacity}.get(self.frame, 1)
        face = faded(shaded(washed(self.shape, paper or self.papers[kind], 1), BLACK, self.shade), opacity)
        face.alpha_composite(self.trim)
        room = (width * self.zoom, height * self.zoom * (0.8 if self.label_of else 1))
        drawing = drawing.resize(whole(*room)) if self.is_stretched else fitted(drawing, *room, self.method)
        put(
            face,
            washed(drawing, self.ink, 1) if self.ink else drawing,
            width / 2,
            height * (0.42 if self.label_of else 0.5),
        )
        if self.label_of:
            write(face, self.label_of[kind], (width / 2, height * 0.85), height * 0.17, (90, 90, 90), art.font)
        return face

    def stone(self, dice: Dice, art: Art) -> Picture:
        """An obstacle, or the back of a tile."""
        colour = dice.choice([mix(WHITE, BLACK, dice.uniform(0.4, 0.7)), (140, 95, 50), mix(dice.vivid(), BLACK, 0.35)])
        while min(gap(colour, other) for other in (self.ground, self.paper)) < 45:
            colour = mix(dice.vivid(), BLACK, 0.35)
        face, (width, height) = Image.new("RGBA", self.size, colour), self.size
        pen, dark, line = ImageDraw.Draw(face), mix(colour, BLACK, dice.uniform(0.2, 0.6)), max(1, width // 20)
        texture = dice.weighted({"blank": 2, "bricks": 1, "crate": 1, "cracks": 1, "emblem": 1, "inset": 1})
        if texture == "bricks":
            for row in range(4):
                pen.line((0, height * row / 4, width, height * row / 4), dark, line)
                for x in (width * (0.25 + row % 2 / 4), width * (0.75 + row % 2 / 4)):
                    pen.line((x, height * row / 4, x, height * (row + 1) / 4), dark, line)
        elif texture == "crate":
            pen.line([(0, 0), (width, height), (width, 0), (0, height), (0, 0)], dark, 2 * line)
        elif texture == "cracks":
            pen.line([(dice.random() * width, dice.random() * height) for _ in range(5)], dark, line)
        elif texture == "emblem":
            put(
                face,
                washed(fitted(dice.choice(art.icons), 0.6 * width, 0.6 * height), dark, 0.8),
                width / 2,
                height / 2,
            )
        elif texture == "inset":
            pen.rectangle((0.2 * width, 0.2 * height, 0.8 * width, 0.8 * height), None, dark, line)
        return Image.alpha_composite(self.clipped(shaded(face, BLACK, dice.choice([0, 0.3]))), self.trim)

    def slot(self, dice: Dice) -> Picture:
        """What some games draw in a cell without a tile: a faint plate or its outline."""
        shade = dice.choice([BLACK, WHITE])
        if dice.chance(0.6):
            return faded(washed(self.shape, shade, 1), dice.uniform(0.04, 0.25))
        return faded(plate(self.size, self.rounding, None, shade, self.line), dice.uniform(0.1, 0.6))
