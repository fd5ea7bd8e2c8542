"""Chooses the drawings that one game puts on its tiles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps

from .art import Art, Picture
from .paint import BLACK, WHITE, Dice, fitted, hsv, mix, polygon, put, shaded, star, washed

THEMES = {
    "emoji": 24,
    "icons": 12,
    "mahjong": 20,
    "suits": 7,
    "variants": 5,
    "glyphs": 5,
    "gems": 7,
    "hues": 4,
    "photos": 9,
    "ink": 3,
    "colours": 6,
}
# These fill their tiles.
FILLING = ("photos", "colours")
# Without a face of their own, these would run into each other.
LOOSE = ("mahjong", "suits")
# These are drawn for a pale face.
INKED = (*LOOSE, "glyphs", "ink")
# The tiles of a mahjong set before its flowers and seasons.
SUITED = 34
BLANK = Image.new("RGBA", (8, 8))


@dataclass
class Sprites:
    theme: str
    drawings: list[Picture]


def choose(dice: Dice, art: Art, theme: str, count: int) -> Sprites:
    """Up to `count` drawings that a player can tell apart."""
    if theme == "mahjong":
        faces, start = dice.choice(art.mahjong), dice.randrange(SUITED)
        suited = faces[start:SUITED] + faces[:start] if dice.chance(0.5) else dice.sample(faces[:SUITED], SUITED)
        return Sprites(theme, distinct([BLANK] * dice.chance(0.6) + suited + faces[SUITED:], count, 28))
    if theme in ("suits", "variants"):
        return Sprites(theme, distinct((suits if theme == "suits" else variants)(dice, art), count, 24))
    return Sprites(theme, distinct(candidates(dice, art, theme), count))


def candidates(dice: Dice, art: Art, theme: str) -> Iterator[Picture]:
    ink, is_one_ink = dice.dark(), dice.chance(0.5)
    pool = {"emoji": art.emoji, "glyphs": art.glyphs}.get(theme, art.icons)
    shapes = [
        star(dice.randint(3, 8), dice.choice([1, 1, 0.8, 0.55]), dice.random()) for _ in range(dice.randint(1, 6))
    ]
    bases, first_hue = dice.sample(art.emoji, dice.randint(2, 8)), dice.random()
    place, is_run = dice.randrange(len(pool)), dice.chance(0.4)
    for _ in range(90):
        place = (place + 1) % len(pool) if is_run else dice.randrange(len(pool))
        saturation, value = dice.choice([(0.85, 0.97), (0.85, 0.97), (0.85, 0.6), (0.4, 0.95)])
        colour = hsv(first_hue + dice.randrange(10) / 10, saturation, value)
        if theme == "gems":
            yield shaded(polygon(64, dice.choice(shapes), colour, mix(colour, BLACK, 0.5)), WHITE, 0.3 * is_one_ink)
        elif theme == "colours":
            yield Image.new("RGBA", (8, 8), dice.weighted({colour: 9, hsv(0, 0, dice.uniform(0.25, 0.7)): 1}))
        elif theme == "hues":
            yield recoloured(dice.choice(bases), colour)
        elif theme == "photos":
            yield photo(dice, art)
        elif theme == "glyphs":
            yield washed(pool[place], ink if is_one_ink else mix(colour, BLACK, 0.35), 1)
        elif theme == "ink":
            yield washed(dice.choice(art.emoji), ink, 1)
        else:
            yield pool[place]


def suits(dice: Dice, art: Art) -> Iterator[Picture]:
    """Sets like those of mahjong: a small sign over a large one that they share, or a number of pips."""
    for _ in range(12):
        inks = [dice.choice([dice.dark(), mix(dice.vivid(), BLACK, 0.3)]) for _ in range(2)]
        shared, pip = washed(dice.choice(art.glyphs), inks[0], 1), recoloured(dice.choice(art.emoji), inks[1])
        first, has_pips, side = dice.choice([60, dice.randrange(100)]), dice.chance(0.4), dice.uniform(14, 24)
        places = dice.sample([(x, y) for x in (12, 36, 60) for y in (14, 48, 82)], 9)
        for rank in range(dice.randint(3, 9)):
            face = Image.new("RGBA", (72, 96))
            if has_pips:
                for place in places[: rank + 1]:
                    put(face, fitted(pip, side, 1.3 * side), *place)
            else:
                put(face, fitted(shared, 56, 50), 36, 68)
                put(face, washed(fitted(art.glyphs[first + rank], 2.4 * side, 36), inks[1], 1), 36, 22)
            yield face


def variants(dice: Dice, art: Art) -> Iterator[Picture]:
    """One drawing several times, with another detail near its middle."""
    for _ in range(30):
        base, side = fitted(dice.choice(art.emoji), 72, 72), dice.uniform(18, 34)
        x, y = (length * dice.uniform(0.38, 0.62) for length in base.size)
        yield base
        for _ in range(dice.randint(1, 4)):
            variant = base.copy()
            put(variant, fitted(dice.choice(dice.choice([art.emoji, art.glyphs])), side, side), x, y)
            yield variant


def recoloured(sprite: Picture, colour: tuple[int, int, int]) -> Picture:
    result = ImageOps.colorize(sprite.convert("L"), "black", "white", f"rgb{colour}", midpoint=150)
    result.putalpha(sprite.getchannel("A"))
    return result


def photo(dice: Dice, art: Art) -> Picture:
    """A picture without a margin, as of a hero's head."""
    source, side = dice.choice(art.wallpapers), dice.randint(120, 400)
    left, top = dice.randint(0, source.width - side), dice.randint(0, source.height - side)
    picture = source.resize((64, 64), Image.Resampling.BILINEAR, (left, top, left + side, top + side), 2).convert(
        "RGBA"
    )
    if dice.chance(0.7) or np.asarray(picture.convert("L")).std() < 25:
        side = dice.randint(50, 110)
        put(picture, fitted(dice.choice(art.emoji), side, side), dice.uniform(22, 42), dice.uniform(22, 42))
    return picture


def distinct(drawings: Iterable[Picture], count: int, side: int = 14) -> list[Picture]:
    """The first `count` drawings whose middles still plainly differ when they are `side` pixels large."""
    least_pixels, least_change = 5, 40
    chosen: list[Picture] = []
    middles = np.empty((0, side - 4, side - 4, 3), np.int16)
    for drawing in drawings:
        sample = Image.new("RGB", (side, side), (225, 225, 225))
        put(sample, fitted(drawing, side, side, Image.Resampling.BOX), side / 2, side / 2)
        middle = np.asarray(sample, np.int16)[None, 2:-2, 2:-2]
        if ((np.abs(middles - middle) > least_change).any(axis=3).sum(axis=(1, 2)) >= least_pixels).all():
            chosen.append(drawing)
            middles = np.concatenate([middles, middle])
        if len(chosen) == count:
            break
    return chosen
