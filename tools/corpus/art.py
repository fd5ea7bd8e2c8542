"""Art that others made, as Debian installs it. No sprite or wallpaper is in both parts of the corpus."""

import io
import pickle
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

Picture = Image.Image

SHARE = Path("/usr/share")
PARTS = ("fit", "check")
SPRITE_SIDE = 96
MAHJONG = {"fit": ("default", "classic", "egypt", "alphabet"), "check": ("traditional",)}
GNOME_MAHJONG = {"fit": "smooth.png", "check": "postmodern.svg"}
ICONS = {"fit": ("oxygen/base/128x128", "Tango/32x32"), "check": ("gnome/256x256",)}
BACKGROUNDS = {"fit": ("default", "egyptian", "wood_light"), "check": ("chinese_landscape", "summerfield")}
PHOTOS = {"fit": "mate/*/*.jpg", "check": "*.jpg"}
LATIN_FONTS = {"fit": "dejavu/DejaVuSans-Bold.ttf", "check": "dejavu/DejaVuSerif-Bold.ttf"}
CHINESE_FONT = SHARE / "fonts/truetype/wqy/wqy-microhei.ttc"
SUITS = (("CHARACTER", 9), ("BAMBOO", 9), ("ROD", 9), ("WIND", 4), ("DRAGON", 3), ("FLOWER", 4), ("SEASON", 4))


@dataclass
class Art:
    """In each list of sprites, neighbours are the likeliest to look alike."""

    mahjong: list[list[Picture]]
    emoji: list[Picture]
    icons: list[Picture]
    glyphs: list[Picture]
    wallpapers: list[Picture]
    font: Path


def load(part: str, cache: Path) -> Art:
    """The art of one part, which is slow to render and so kept in `cache`."""
    kept = cache / f"{part}.art"
    if not kept.exists():
        font = SHARE / "fonts/truetype" / LATIN_FONTS[part]
        tiles = [mahjong(name) for name in MAHJONG[part]] + [gnome_mahjong(GNOME_MAHJONG[part])]
        kept.write_bytes(pickle.dumps(Art(tiles, emoji(part), icons(part), glyphs(part, font), wallpapers(part), font)))
    art: Art = pickle.loads(kept.read_bytes())
    return art


def render(svg: Path, *options: str) -> Picture:
    png = subprocess.run(["rsvg-convert", *options, svg], check=True, capture_output=True).stdout
    return Image.open(io.BytesIO(png)).convert("RGBA")


def mahjong(name: str) -> list[Picture]:
    svg = SHARE / f"kmahjongglib/tilesets/{name}.svgz"
    names = (f"{suit}_{rank + 1}" for suit, ranks in SUITS for rank in range(ranks))
    return [trimmed(render(svg, f"--export-id={name}", "--zoom=1.3")) for name in names]


def gnome_mahjong(name: str) -> list[Picture]:
    """The drawings on a strip of whole tiles, lifted off their faces."""
    file = SHARE / "gnome-mahjongg/themes" / name
    strip = render(file, "--zoom=1.5") if file.suffix == ".svg" else Image.open(file).convert("RGBA")
    drawings = []
    for left in range(0, 42 * 96, 96):
        face = np.array(strip.crop((left + 20, 6, left + 90, 112)))
        ink = np.abs(face[..., :3] - np.median(face[..., :3], axis=(0, 1))).max(axis=2)
        face[..., 3] = np.clip(6 * (ink - 25), 0, 255)
        drawings.append(Image.fromarray(face))
    # As in KDE's sets, the flowers and seasons come last.
    drawings.insert(33, drawings.pop(37))
    return drawings


def lettered(text: str, font: ImageFont.FreeTypeFont) -> Picture:
    sprite = Image.new("RGBA", (160, 160))
    ImageDraw.Draw(sprite).text((80, 80), text, "black", font, anchor="mm", embedded_color=True)
    return trimmed(sprite)


def trimmed(sprite: Picture) -> Picture:
    sprite = sprite.crop(sprite.getchannel("A").getbbox())
    sprite.thumbnail((SPRITE_SIDE, SPRITE_SIDE))
    return sprite


def is_solid(sprite: Picture) -> bool:
    """Whether there is enough of a sprite for a game to put on a tile."""
    return bool(np.asarray(sprite.getchannel("A")).sum() > 0.2 * 255 * max(sprite.size) ** 2)


def emoji(part: str) -> list[Picture]:
    font = ImageFont.truetype(str(SHARE / "fonts/truetype/noto/NotoColorEmoji.ttf"), 109)
    codes = [*range(0x1F330, 0x1F4FD), *range(0x1F600, 0x1F645), *range(0x1F680, 0x1F6C6), *range(0x1F950, 0x1F9B0)]
    # Runs of related emoji stay together, so that each part has look-alikes.
    own = (code for code in codes if (code // 24 % 3 == 0) == (part == "check"))
    return list(filter(is_solid, (lettered(chr(code), font) for code in own)))


def icons(part: str) -> list[Picture]:
    files = (file for theme in ICONS[part] for file in sorted((SHARE / "icons" / theme).glob("*/*.png")))
    return list(
        filter(is_solid, (trimmed(Image.open(file).convert("RGBA")) for file in files if not file.is_symlink()))
    )


def glyphs(part: str, latin_font: Path) -> list[Picture]:
    latin, chinese = (ImageFont.truetype(str(file), SPRITE_SIDE) for file in (latin_font, CHINESE_FONT))
    first = 0x6728 if part == "fit" else 0x6C34
    signs = [*"ABCDEFGHJKLMNPQRSTUVWXYZ", *map(str, range(1, 37)), *"一二三四五六七八九十大太犬天夫日目白百"]
    return [lettered(sign, latin) for sign in signs] + [lettered(chr(first + step), chinese) for step in range(120)]


def wallpapers(part: str) -> list[Picture]:
    size = (900, 700)
    files = [SHARE / f"kmahjongglib/backgrounds/{name}.svgz" for name in BACKGROUNDS[part]]
    pictures = [render(file, f"--width={size[0]}", f"--height={size[1]}") for file in files]
    for file in sorted((SHARE / "backgrounds").glob(PHOTOS[part])):
        photo = Image.open(file)
        photo.thumbnail(size)
        pictures.append(photo)
    return [picture.convert("RGB") for picture in pictures]
