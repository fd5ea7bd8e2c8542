"""The parts of `dumpsys` that tell which display and which window are in use."""

from rig.glass import Glass
from rig.quirks import Quirk
from rig.touch import Touchscreen

GAME, LAUNCHER = "org.example.game", "org.example.launcher"
PANEL_IDS = (4619827259835644672, 4619827259835644673)


class Dumpsys:
    def __init__(self, glass: Glass, touchscreen: Touchscreen, sdk: int) -> None:
        self._glass, self._touchscreen, self._sdk = glass, touchscreen, sdk
        has_two_panels = glass.quirks & {Quirk.KEEP_ALIVE, Quirk.TWO_DISPLAYS, Quirk.FOLDED}
        self._panels = PANEL_IDS if has_two_panels else PANEL_IDS[:1]

    def dump(self, args: list[str]) -> str:
        match args:
            case ["SurfaceFlinger", "--display-id"]:
                return "".join(f"Display {id} (HWC display {n}): port={n}\n" for n, id in enumerate(self._panels))
            case ["display"] if self._sdk >= 29:
                return self._viewports()
            case ["window", "displays"]:
                return self._displays()
            case ["window", *options]:
                return self._displays() + self._windows(everything="-a" in options)
            case ["activity", "processes"]:
                return f"  mHomeProcess: ProcessRecord{{1 900:{LAUNCHER}/u0a4}}\n"
            case ["package", package] if package == GAME:
                return f'    1 {GAME}/.Main filter 2\n      Category: "android.intent.category.LAUNCHER"\n'
            case ["telephony.registry"]:
                return f"  mCallState={2 if self._glass.other_app() == 'dialer' else 0}\n"
        return ""

    def _viewports(self) -> str:
        states = (("false", 1), ("true", 0)) if Quirk.FOLDED in self._glass.quirks else (("true", 0), ("true", 2))
        viewports = (
            f"DisplayViewport{{type=INTERNAL, valid=true, isActive={states[port][0]}, displayId={states[port][1]}, "
            f"uniqueId='local:{id}', physicalPort={port}}}"
            for port, id in enumerate(self._panels)
        )
        return f"  mViewports=[{', '.join(viewports)}]\n"

    def _displays(self) -> str:
        """Holds the focus from Android 10."""
        width, height = (round(side / self._touchscreen.pixels_per_unit) for side in self._glass.size())
        panel = f"{height}x{width}" if Quirk.SIDEWAYS in self._glass.quirks else f"{width}x{height}"
        sizes = f"    init={panel} 320dpi cur={width}x{height} app={width}x{height}\n"
        text = "WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)\n"
        if self._touchscreen.game_display != 0:
            text += f"  Display: mDisplayId=0\n{sizes}"
            text += f"  mCurrentFocus=null\n  mFocusedApp=ActivityRecord{{3 u0 {LAUNCHER}/.Main t1}}\n"
        text += f"  Display: mDisplayId={self._touchscreen.game_display}\n{sizes}"
        return text + self._focus() + self._rotation() if self._sdk >= 29 else text

    def _windows(self, everything: bool) -> str:
        """Android 6 prints the rotation only with -a."""
        text = "WINDOW MANAGER WINDOWS (dumpsys window windows)\n"
        if self._sdk < 29:
            text += self._focus() + (self._rotation() if everything or self._sdk >= 24 else "")
        return text

    def _focus(self) -> str:
        if app := self._glass.other_app():
            activity = f"org.example.{app}/org.example.{app}.Main"
        else:
            activity = f"{GAME}/com.example.ads.Advert" if self._glass.shows_advert() else f"{GAME}/{GAME}.Main"
        return f"  mCurrentFocus=Window{{1 u0 {activity}}}\n  mFocusedApp=ActivityRecord{{2 u0 {activity} t7}}\n"

    def _rotation(self) -> str:
        return f"  mRotation={1 if Quirk.SIDEWAYS in self._glass.quirks else 0}\n"
