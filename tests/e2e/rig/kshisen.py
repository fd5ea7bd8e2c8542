"""KDE's Shisen-Sho on the virtual screen. It announces a win itself, so llk's word is never taken for one."""

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from rig.screen import Screen

# In the order of the game's own settings.
SIZES = ("6x14", "9x16", "8x18", "12x24", "14x26", "16x30")
LOCKS_MS = (1000, 750, 500, 250, 125)
ART = Path("/usr/share/kmahjongglib")
TITLE, WON_TITLE = "^Shisen-Sho$", "High Scores|End of Game"
START_SECONDS = 90


@dataclass(frozen=True)
class Level:
    size: str = "8x18"
    gravity: bool = False
    flowers: bool = False
    lock_ms: int = 125
    tiles: str = "default"
    background: str = "egyptian"

    def config(self) -> str:
        lines = (
            "[General]",
            f"Tileset_file={ART}/tilesets/{self.tiles}.desktop",
            f"Background_file={ART}/backgrounds/{self.background}.desktop",
            "[Game]",
            "Solvable=true",
            "Sounds=false",
            f"Gravity={str(self.gravity).lower()}",
            f"ChineseStyle={str(self.flowers).lower()}",
            f"Size={SIZES.index(self.size)}",
            f"Speed={LOCKS_MS.index(self.lock_ms)}",
        )
        return "\n".join(lines) + "\n"


class KShisen:
    def __init__(self, level: Level, screen: Screen, home: Path) -> None:
        self._screen, self._wins, self._shows_a_win = screen, 0, False
        (home / ".config").mkdir()
        (home / ".config/kshisenrc").write_text(level.config())
        env = {
            "PATH": os.environ["PATH"] + ":/usr/games",
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "DISPLAY": screen.display,
            "LANG": "C.UTF-8",
        }
        quiet = subprocess.DEVNULL
        self.process = subprocess.Popen(
            ["dbus-run-session", "kshisen"], env=env, cwd=home, stdout=quiet, stderr=quiet, start_new_session=True
        )

    def show(self, margin: int) -> None:
        """Spreads the window over the screen, and waits until the board has been drawn at that size."""
        screen, deadline = self._screen, time.monotonic() + START_SECONDS
        while not (window := screen.window(TITLE)):
            if time.monotonic() > deadline:
                raise TimeoutError("KShisen opened no window")
            time.sleep(0.2)
        screen.run("xdotool", "windowmove", window, margin, margin)
        self.resize(screen.width - 2 * margin, screen.height - 2 * margin)
        screen.touch("move", screen.width - margin - 1, screen.height // 2)
        rows: list[bytearray] = []
        while len(rows) < 5 or any(row != rows[-1] for row in rows[-5:]) or len(set(rows[-1])) <= 3:
            if time.monotonic() > deadline:
                raise TimeoutError("KShisen drew no board")
            time.sleep(0.3)
            rows.append(screen.picture().row(screen.height // 2))

    def resize(self, width: int, height: int) -> None:
        self._screen.run("xdotool", "windowsize", self._screen.window(TITLE), width, height)

    def wins(self) -> int:
        """Counts the dialogs that announce one, so it must be asked while each shows."""
        showed, self._shows_a_win = self._shows_a_win, self._screen.window(WON_TITLE) is not None
        if self._shows_a_win and not showed:
            self._wins += 1
        return self._wins
