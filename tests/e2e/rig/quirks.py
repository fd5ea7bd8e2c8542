"""What phones and emulators do to a bot."""

from enum import Enum

# Troubles that come in the middle of a game begin with this tap.
ONSET_TAP = 30


class Quirk(Enum):
    """Each value is the description that --help shows."""

    TWO_DISPLAYS = "a foldable's warning comes ahead of each frame"
    FOLDED = "the game is on a foldable's second panel, and the first is dark"
    KEEP_ALIVE = "the game is on a second display, as in MuMu 12"
    SIZE_OVERRIDE = "touches are counted in a smaller size than frames"
    SIDEWAYS = "frames keep the panel's orientation, as up to Android 7.0"
    UPSIDE_DOWN = "frames arrive turned by half, and nothing says so"
    SECURE = "frames are black"
    FRAME_BEHIND = "each capture gives the picture of the one before"
    BLANK_FRAMES = "one frame in five is all black or all white"
    SLOW_LINK = "6 MB/s, as over Wi-Fi"
    LISTED_TWICE = "adb lists the device under two serials"
    STALE_ENTRY = "adb also lists an offline device"
    NO_INJECT = "taps are refused"
    LATE_TAPS = "every tap reaches the game 0.4 s after `input` returns"
    NEEDS_HOLD = "a press shorter than 40 ms is ignored"
    NEEDS_GAP = "a tap within 100 ms of the last one that counted is ignored"
    BALL = "a floating ball covers part of two tiles and takes taps"
    DEAD_CORNER = "an unseen window takes the taps on most of the first tile"
    POINTER_LOCATION = "the developer option of that name is on"
    SPLIT_SCREEN = "a chat shares the screen, and has the focus until the game is touched"
    WARMS = "mid-game, a lasting warm tint"
    DIMS = "mid-game, lasting dimness"
    BLURS = "mid-game, frames lose their detail for good"
    SHIFTS = "mid-game, the game moves down by 40 px for good"
    LATE_BANNER = "mid-game, a banner takes the bottom 100 px, and the game lays itself out anew"
    RESOLUTION_DROPS = "mid-game, the resolution falls by a quarter, and the game lays itself out anew"
    HEADS_UP = "mid-game, a notification covers the top for 4 s without taking the focus"
    ADVERT = "mid-game, an advert of the game's own package shows another board for 8 s"
    ADVERT_STAYS = "like `advert`, but it stays until the Back key, which it ignores for 5 s"
    CALL = "mid-game, a call turns the screen upright and takes it for 20 s"
    CRASHES = "mid-game, the game dies and the home screen shows, until `am start`"
    TOUCH_LOCK = "mid-game, a game booster's guard darkens the screen and takes every tap"
    TAPS_HANG = "mid-game, `input` stops answering for good"
    FRAMES_FREEZE = "mid-game, captures repeat one picture for good, while the game goes on"
    SERVER_KILLED = "mid-game, another tool ends the adb server"
    PC_SLEEPS = "mid-game, the computer sleeps for 50 s with its clock running, and the link drops"

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")


BY_NAME = {str(quirk): quirk for quirk in Quirk}
