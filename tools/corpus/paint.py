"""Colours, shapes and text."""

import colorsys
import math
import random
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal, TypeVar

from PIL import Image, ImageDraw, ImageFont

from .art import CHINESE_FONT, Picture

Colour = tuple[int, int, int]
Point = tuple[float, float]
Size = tuple[int, int]
# A member of `Image.Resampling`, as the types of Pillow give it.
Method = Literal[0, 1, 2, 3, 4, 5]
T = TypeVar("T")

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
# Shapes are drawn so many times larger and then reduced, which smooths their edges.
OVERSAMPLING = 3


class Dice(random.Random):
    # Choices that are made far more often than their weights say.
    favoured: tuple[object, ...] = ()

    def favour(self, choice: object) -> float:
        return 30 if choice in self.favoured else 1

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), [weight * self.favour(choice) for choice, weight in weights.items()])[0]

    def scale(self, least: float, most: float) -> float:
        """As likely to be doubled as halved."""
        return math.exp(self.uniform(math.log(least), math.log(most)))

    def vivid(self) -> Colour:
        return hsv(self.random(), self.uniform(0.55, 1), self.uniform(0.7, 1))

    def pale(self) -> Colour:
        return self.choice([WHITE, hsv(self.random(), self.uniform(0, 0.3), self.uniform(0.85, 1))])

    def dark(self) -> Colour:
        return hsv(self.random(), self.random(), self.uniform(0, 0.35))

    def colour(self) -> Colour:
        muted = hsv(self.random(), self.uniform(0, 0.7), self.uniform(0.3, 0.9))
        return self.choice([self.vivid(), self.pale(), self.dark(), muted])

    def word(self) -> str:
        if self.chance(0.3):
            return "".join(chr(0x5143 + self.randrange(30) * 7) for _ in range(self.randint(2, 5)))
        words = "Level Score Time Play Hint Shuffle Pause Menu Next Combo Great! Settings Shop Free Best Left Start"
        return self.choice([*words.split(), "01:20", "00:00", "x3", *map(str, self.sample(range(2000), 6))])


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, saturation, value))
    return red, green, blue


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=False))
    return red, green, blue


def gap(a: Colour, b: Colour) -> int:
    return max(abs(ours - theirs) for ours, theirs in zip(a, b, strict=False))


def contrasting(dice: Dice, ground: Colour) -> Colour:
    return mix(dice.vivid(), BLACK if sum(ground) > 380 else WHITE, dice.uniform(0.55, 1))


def whole(width: float, height: float) -> Size:
    return max(1, round(width)), max(1, round(height))


def plate(size: Size, rounding: float, fill: Colour | None, edge: Colour | None = None, width: float = 0) -> Picture:
    """A rectangle whose corners take `rounding` of its shorter side."""
    large = Image.new("RGBA", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING))
    box, radius = (0, 0, large.width - 1, large.height - 1), int(rounding * min(large.size))
    ImageDraw.Draw(large).rounded_rectangle(box, radius, fill, edge, round(width * OVERSAMPLING))
    return large.reduce(OVERSAMPLING)


def polygon(side: int, corners: Sequence[Point], fill: Colour, edge: Colour | None) -> Picture:
    """The `corners` run from 0 to 1."""
    large = Image.new("RGBA", (side * OVERSAMPLING,) * 2)
    points = [(x * large.width, y * large.height) for x, y in corners]
    pen = ImageDraw.Draw(large)
    pen.polygon(points, fill)
    if edge:
        pen.line([*points, points[0]], edge, max(OVERSAMPLING, side // 9))
    return large.reduce(OVERSAMPLING)


def star(points: int, waist: float, turn: float = 0) -> list[Point]:
    """A `waist` of 1 gives a regular polygon."""
    angles = (turn + math.pi * step / points for step in range(2 * points))
    radii = [0.48, 0.48 * waist * math.cos(math.pi / points)] * points
    return [
        (0.5 + radius * math.sin(angle), 0.5 - radius * math.cos(angle))
        for radius, angle in zip(radii, angles, strict=False)
    ]


def fitted(sprite: Picture, width: float, height: float, method: Method = Image.Resampling.BICUBIC) -> Picture:
    scale = min(width / sprite.width, height / sprite.height)
    return sprite.resize(whole(sprite.width * scale, sprite.height * scale), method)


def faded(sprite: Picture, opacity: float) -> Picture:
    sprite = sprite.copy()
    sprite.putalpha(sprite.getchannel("A").point([round(level * opacity) for level in range(256)]))
    return sprite


def washed(sprite: Picture, colour: Colour, share: float) -> Picture:
    result = Image.blend(sprite, Image.new("RGBA", sprite.size, colour), share)
    result.putalpha(sprite.getchannel("A"))
    return result


def shaded(sprite: Picture, colour: Colour, share: float) -> Picture:
    """Washed more and more from the top to the bottom."""
    return Image.composite(washed(sprite, colour, share), sprite, Image.linear_gradient("L").resize(sprite.size))


def put(canvas: Picture, sprite: Picture, x: float, y: float) -> None:
    """Lays `sprite` on `canvas` with its middle at (x, y)."""
    left, top = round(x - sprite.width / 2), round(y - sprite.height / 2)
    if canvas.mode == "RGBA":
        canvas.alpha_composite(sprite, (max(left, 0), max(top, 0)), (max(-left, 0), max(-top, 0)))
    else:
        canvas.paste(sprite, (left, top), sprite)


@lru_cache(maxsize=200)
def font_of(file: Path, height: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(file), height, layout_engine=ImageFont.Layout["BASIC"])


def write(canvas: Picture, text: str, at: Point, height: float, ink: Colour, latin_font: Path) -> None:
    font = font_of(latin_font if text.isascii() else CHINESE_FONT, max(6, round(height)))
    ImageDraw.Draw(canvas).text(at, text, ink, font, anchor="mm")
