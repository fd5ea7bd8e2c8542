"""Draws a part of the corpus into a folder: a picture and its truth for each number."""

import json
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops

from . import art, boards, screens
from .boards import Scene
from .deal import EMPTY
from .paint import Dice, Method, whole

# One picture in so many is no board, and one board in so many is Color Tiles.
SCREEN_EVERY, COLOR_TILES_EVERY = 5, 12
DRILLS = [
    ("burst", "figure", "holes"),
    ("burst", "sparse", "plain"),
    ("burst", "plain", "figure"),
    ("mahjong", "raised", "begun"),
    ("mahjong", "line", "selected"),
    ("lines", "raised", "figure", "holes"),
    ("photos", "selected", "pointer"),
    ("scene", "holes", "pointer"),
    ("aliased", "emoji"),
    ("aliased", "icons", "photos", "pointer"),
    ("aliased", "burst", "figure", "plain"),
    ("aliased", "burst", "sparse", "plain"),
    ("line", "holes", "emoji", "icons"),
    ("line", "figure", "emoji", "photos"),
    ("hues", "gems", "pointer", "badges"),
    ("stones", "blank", "full"),
    ("stones", "blank", "slots"),
    ("stones", "blank", "holes"),
    ("stones", "boosters"),
    ("colours", "holes", "lines"),
    ("last", "remnant", "boosters"),
    ("flowers", "odd", "badges"),
    ("dimmed", "selected"),
    ("color tiles",),
    ("color tiles", "aliased"),
]
# Pixels. A phone's cells are larger, even as a chat app passes them on.
SMALLEST_CELL = 17


def draw(cache: Path, part: str, count: int) -> None:
    """Draws those of the first `count` pictures that are missing. The number decides the picture."""
    folder = cache / part
    folder.mkdir(parents=True, exist_ok=True)
    own_art = art.load("check" if part == "check" else "fit", cache)
    for number in range(count):
        truth_file = folder / f"{number:05}.json"
        if not truth_file.exists():
            dice = Dice(f"{part} {number}")
            scene = (drill if part == "drills" else any_scene)(dice, own_art, number)
            truth_file.write_text(json.dumps(save(dice, scene, truth_file)))


def any_scene(dice: Dice, own_art: art.Art, number: int) -> Scene:
    if number % SCREEN_EVERY == 0:
        return screens.other_screen(dice, own_art)
    return (boards.color_tiles if number % COLOR_TILES_EVERY == 1 else boards.link_board)(dice, own_art)


def drill(dice: Dice, own_art: art.Art, number: int) -> Scene:
    """A case that is too rare among the others to be learnt. Every third one is no board."""
    if number % 3 == 0:
        return screens.other_screen(dice, own_art)
    dice.favoured = DRILLS[number // 3 % len(DRILLS)]
    return (boards.color_tiles if "color tiles" in dice.favoured else boards.link_board)(dice, own_art)


def save(dice: Dice, scene: Scene, truth_file: Path) -> dict[str, object]:
    """Writes the picture, perhaps scaled and compressed, and returns its truth."""
    stage, picture, traits = scene.stage, scene.stage.picture, scene.traits
    left, top, right, bottom = stage.box()
    is_aliased = "aliased" in dice.favoured
    if dice.chance(0.45) or is_aliased:
        scale = max(dice.uniform(0.55, 0.9 if is_aliased else 1.2), SMALLEST_CELL / min(stage.pitch))
        size = whole(picture.width * scale, picture.height * scale)
        across, down = size[0] / picture.width, size[1] / picture.height
        left, top, right, bottom = left * across, top * down, right * across, bottom * down
        method: Method = dice.weighted(
            {Image.Resampling.BILINEAR: 4, Image.Resampling.BICUBIC: 4, Image.Resampling.NEAREST: 1}
        )
        if is_aliased:
            # As a game shrinks its sprites: without smoothing them first, so that each copy comes out otherwise.
            method = dice.choice([Image.Resampling.BILINEAR, Image.Resampling.BILINEAR, Image.Resampling.NEAREST])
            picture = picture.transform(size, Image.Transform.AFFINE, (1 / across, 0, 0, 0, 1 / down, 0), method)
        else:
            picture = picture.resize(size, method)
        traits.append("scaled")
    if "dimmed" in dice.favoured:
        picture = Image.blend(picture, Image.new("RGB", picture.size), dice.uniform(0.2, 0.55))
    if dice.chance(0.06):
        grain = np.random.default_rng(dice.getrandbits(32)).integers(
            0, dice.randint(4, 11), (picture.height, picture.width, 3), np.uint8
        )
        picture = ImageChops.subtract(picture, Image.fromarray(grain))
        traits.append("grain")
    file = truth_file.with_suffix(".jpg" if dice.chance(0.35) else ".bmp")
    picture.save(file, quality=dice.randint(50, 92))
    traits += ["jpeg"] * (file.suffix == ".jpg")
    grid = {"left": left, "top": top, "right": right, "bottom": bottom, "rows": stage.rows, "cols": stage.cols}
    board = [[scene.board.get((row, col), EMPTY) for col in range(stage.cols)] for row in range(stage.rows)]
    return {
        "picture": file.name,
        "rules": scene.rules,
        "traits": traits,
        "grid": grid,
        "board": board if scene.board else [],
        "marked": sorted(scene.marked),
    }
