"""What lies between the game and adb on a phone: tints, other windows, a turned or moved picture."""

import math
import random
import threading
import time

from rig.picture import BLACK, WHITE, Picture
from rig.quirks import ONSET_TAP, Quirk
from rig.screen import Screen

# A tap that was on its way when something opened is not stray.
GRACE_SECONDS = 0.7
PASSING_SECONDS = {Quirk.HEADS_UP: 4, Quirk.ADVERT: 8, Quirk.CALL: 20}
UNSKIPPABLE_SECONDS, CROSSHAIR_SECONDS = 5, 0.05
TINTS = {Quirk.WARMS: (1, 0.86, 0.68), Quirk.DIMS: (0.65, 0.65, 0.65), Quirk.TOUCH_LOCK: (0.4, 0.4, 0.4)}
SHIFT, NOTIFICATION_HEIGHT, BANNER_HEIGHT, CHAT_HEIGHT, READOUT_HEIGHT = 40, 160, 100, 400, 24
LOW_RESOLUTION, BLANK_SHARE = 0.75, 0.2
# Both are placed for the default board: over the edges of two tiles, and over the centre of the first.
BALL, BALL_RADIUS = (1100, 308), 30
DEAD_CORNER = (204, 144)
WALLPAPER = (48, 80, 128)
DARKENED, LIGHTENED = bytes(20 + level // 3 for level in range(256)), bytes(128 + level // 2 for level in range(256))


def home_screen(width: int, height: int) -> Picture:
    picture, dice = Picture.plain(width, height, WALLPAPER), random.Random(1)
    for top in range(60, height - 120, 150):
        for left in range(60, width - 120, 170):
            for inset in (0, 24):
                red, green, blue = dice.randbytes(3)
                picture.fill((red, green, blue), left + inset, top + inset, left + 90 - inset, top + 90 - inset)
    return picture


class Glass:
    def __init__(self, screen: Screen, quirks: frozenset[Quirk]) -> None:
        self.screen, self.quirks = screen, quirks
        # Taps, keys and starts that reached something other than the game.
        self.strays = 0
        self.mid_game = threading.Event()
        self._taps, self._onset, self._dice = 0, 0.0, random.Random(1)
        self._ended: set[Quirk] = set()
        self._chat_has_focus = Quirk.SPLIT_SCREEN in quirks
        self._advert: Picture | None = None
        self._held_frame: Picture | None = None
        self._finger: tuple[int, int, float] | None = None

    def _shows(self, *quirks: Quirk) -> bool:
        """Whether one of these mid-game troubles is under way."""
        if not self.mid_game.is_set():
            return False
        active = self.quirks.intersection(quirks) - self._ended
        return any(self._age() < PASSING_SECONDS.get(quirk, math.inf) for quirk in active)

    def _age(self) -> float:
        return time.monotonic() - self._onset

    def shows_advert(self) -> bool:
        return self._shows(Quirk.ADVERT, Quirk.ADVERT_STAYS)

    def other_app(self) -> str | None:
        """What has the focus instead of the game."""
        if self._shows(Quirk.CRASHES):
            return "launcher"
        if self._shows(Quirk.CALL):
            return "dialer"
        return "chat" if self._chat_has_focus else None

    def press_back(self) -> None:
        """Anywhere but on an advert it would give the level up."""
        if not self.shows_advert():
            self.strays += 1
        elif self._age() > UNSKIPPABLE_SECONDS:
            self._ended.add(Quirk.ADVERT_STAYS)

    def start_game(self) -> None:
        if self._shows(Quirk.CALL):
            self.strays += 1
        if self._shows(Quirk.CRASHES):
            self._ended.add(Quirk.CRASHES)

    def game_size(self) -> tuple[int, int]:
        """The room that the game has, from the top left corner."""
        share = LOW_RESOLUTION if self._shows(Quirk.RESOLUTION_DROPS) else 1
        return round(share * self.screen.width), round(share * self.screen.height) - self._banner_height()

    def _banner_height(self) -> int:
        return BANNER_HEIGHT if self._shows(Quirk.LATE_BANNER) else 0

    def size(self) -> tuple[int, int]:
        """The screen's size, as it is turned now."""
        width, height = self.game_size()
        height += self._banner_height() + (CHAT_HEIGHT if Quirk.SPLIT_SCREEN in self.quirks else 0)
        return (height, width) if self._shows(Quirk.CALL) else (width, height)

    def capture(self) -> Picture:
        frame = self._shown()
        if Quirk.UPSIDE_DOWN in self.quirks:
            frame = frame.turned_by_half()
        if Quirk.SIDEWAYS in self.quirks:
            frame = frame.turned_clockwise()
        if Quirk.FRAME_BEHIND in self.quirks:
            frame, self._held_frame = self._held_frame or frame, frame
        if self._shows(Quirk.FRAMES_FREEZE):
            frame = self._held_frame = self._held_frame or frame
        if Quirk.BLANK_FRAMES in self.quirks and self._dice.random() < BLANK_SHARE:
            return Picture.plain(frame.width, frame.height, self._dice.choice((BLACK, WHITE)))
        return frame

    def _shown(self) -> Picture:
        if self._shows(Quirk.CRASHES):
            return home_screen(*self.size())
        if self._shows(Quirk.CALL):
            return Picture.plain(*self.size(), (32, 40, 48))
        picture = self._laid_out()
        if self.shows_advert():  # A playable one, for a game of the same sort.
            self._advert = self._advert or picture.turned_by_half()
            return self._advert
        for quirk, gains in TINTS.items():
            if self._shows(quirk):
                picture.tint(gains)
        self._paint_overlays(picture)
        return picture.blurred() if self._shows(Quirk.BLURS) else picture

    def _laid_out(self) -> Picture:
        game, shift = self.screen.picture(), self._shift()
        if self.size() == self.game_size() == (game.width, game.height) and not shift:
            return game
        picture = Picture.plain(*self.size(), (32, 32, 32) if shift else (240, 232, 216))
        picture.paste(game, shift, *self.game_size())
        return picture

    def _shift(self) -> int:
        return SHIFT if self._shows(Quirk.SHIFTS) else 0

    def _paint_overlays(self, picture: Picture) -> None:
        if self._shows(Quirk.HEADS_UP):
            picture.fill((244, 244, 248), 0, 0, picture.width, NOTIFICATION_HEIGHT)
        if Quirk.BALL in self.quirks:
            for down in range(-BALL_RADIUS, BALL_RADIUS + 1):
                half = math.isqrt(BALL_RADIUS**2 - down**2)
                picture.veil(DARKENED, BALL[1] + down, BALL[0] - half, BALL[0] + half)
        if Quirk.POINTER_LOCATION in self.quirks:
            self._paint_pointer_location(picture)

    def _paint_pointer_location(self, picture: Picture) -> None:
        for row in range(READOUT_HEIGHT):
            picture.veil(LIGHTENED, row, 0, picture.width)
        if self._finger:
            x, y, landed = self._finger
            picture.fill((255, 64, 64), x - 2, y - 2, x + 2, y + 2)
            if time.monotonic() < landed + CROSSHAIR_SECONDS:
                picture.fill((0, 0, 192), 0, y, picture.width, y + 1)
                picture.fill((0, 0, 192), x, 0, x + 1, picture.height)

    def landing(self, x: float, y: float) -> tuple[float, float] | None:
        """Where on the game a new touch lands, unless something else takes it."""
        self._taps += 1
        if self._taps == ONSET_TAP:
            self._onset = time.monotonic()
            self.mid_game.set()
        if Quirk.DEAD_CORNER in self.quirks and x < DEAD_CORNER[0] and y < DEAD_CORNER[1]:
            return None  # Nothing shows this window, so the tap is no fault of the bot's.
        if Quirk.BALL in self.quirks and math.dist((x, y), BALL) <= BALL_RADIUS:
            self.strays += 1
            return None
        if self._is_covered(x, y):
            if not (self.mid_game.is_set() and self._age() < GRACE_SECONDS):
                self.strays += 1
            return None
        self._finger, self._chat_has_focus = (int(x), int(y), time.monotonic()), False
        return x, y - self._shift()

    def _is_covered(self, x: float, y: float) -> bool:
        width, height = self.game_size()
        return (
            self._shows(Quirk.CRASHES, Quirk.CALL, Quirk.TOUCH_LOCK, Quirk.ADVERT, Quirk.ADVERT_STAYS)
            or (self._shows(Quirk.HEADS_UP) and y < NOTIFICATION_HEIGHT)
            or not (0 <= x < width and 0 <= y < height)
        )
