#!/usr/bin/env python3
"""Has `llk play` meet each quirk of a phone in a real game, and fails unless every case ends as it should.

A win must be announced by the game, with exit status 0, no stray tap, and the device left as it was found.
Where no win is possible, llk must stop soon and name the cause. Cases run one at a time: keep the machine idle.
"""

import argparse
import shutil
import signal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rig.kshisen import Level
from rig.phone import Setup, Verdict, switched_on
from rig.quirks import ONSET_TAP, Quirk

MOST_TAPS_IN_VAIN = 15
SMALL = Level(size="6x14")


class Stop(NamedTuple):
    status: int
    # Found in llk's last lines.
    word: str


@dataclass(frozen=True)
class Case:
    setup: Setup
    flags: tuple[str, ...] = ()
    stop: Stop | None = None


def having(*quirks: Quirk, level: Level = SMALL, android: int = 13) -> Setup:
    return Setup(level=level, android=android, quirks=frozenset(quirks))


CASES = {
    "plain": Case(having()),
    "window": Case(Setup(level=SMALL, desktop=True), ("--window", "Shisen")),
    "monkey": Case(having(android=9), ("--input", "monkey")),
    "lost-taps": Case(Setup(level=SMALL, lost_share=0.05)),
    "unplugged": Case(Setup(level=SMALL, unplug_after=3)),
    # Any quirk that is not listed again below is simply won, on the board that the overlays are placed for.
    **{str(quirk): Case(having(quirk, level=Level())) for quirk in Quirk},
    "folded": Case(having(Quirk.FOLDED)),
    "keep-alive": Case(having(Quirk.KEEP_ALIVE)),
    "size-override": Case(having(Quirk.SIZE_OVERRIDE)),
    "sideways": Case(having(Quirk.SIDEWAYS, android=6)),
    "advert-stays": Case(having(Quirk.ADVERT_STAYS), ("--for", "3m")),
    "crashes": Case(having(Quirk.CRASHES), ("--for", "3m")),
    "secure": Case(having(Quirk.SECURE), stop=Stop(1, "flag_secure")),
    "no-inject": Case(having(Quirk.NO_INJECT, android=9), stop=Stop(1, "security settings")),
    "taps-hang": Case(having(Quirk.TAPS_HANG), stop=Stop(1, "taps time out")),
    "frames-freeze": Case(having(Quirk.FRAMES_FREEZE), stop=Stop(1, "frozen")),
    "touch-lock": Case(having(Quirk.TOUCH_LOCK), stop=Stop(3, "dark")),
}


def flaws_of_a_win(verdict: Verdict) -> dict[str, bool]:
    return {
        "no win": not verdict.won,
        f"exit status {verdict.exit}": verdict.exit != 0,
        f"{verdict.taps_after_win} taps after the win": verdict.taps_after_win > 0,
        f"{verdict.strays} stray taps": verdict.strays > 0,
    }


def flaws_of_a_stop(verdict: Verdict, stop: Stop, log: str) -> dict[str, bool]:
    return {
        f"exit status {verdict.exit}": verdict.exit != stop.status,
        f"no word of {stop.word!r}": stop.word not in " ".join(log.lower().splitlines()[-5:]),
        f"stopped only after {verdict.taps} taps": verdict.taps > ONSET_TAP + MOST_TAPS_IN_VAIN,
    }


def passes(llk: Path, name: str, folder: Path) -> bool:
    case, log_path = CASES[name], folder / "log.txt"
    command = [str(llk), "play", "--boards", "1", "--lang", "en", "--record", "recording", *case.flags]
    with switched_on(case.setup) as phone, log_path.open("wb") as output:
        verdict = phone.play(command, folder, output)
        (folder / "last.png").write_bytes(phone.android.glass.capture().png())
    log = log_path.read_text()
    checks = flaws_of_a_stop(verdict, case.stop, log) if case.stop else flaws_of_a_win(verdict)
    checks["the device was changed"] = not verdict.device_left_clean
    flaws = [flaw for flaw, is_found in checks.items() if is_found]
    seconds = f"{verdict.seconds:5.1f} s" if verdict.seconds else ""
    print(f"{name:18} {verdict.taps:4} taps {seconds:7}  {', '.join(flaws) or 'ok'}", flush=True)
    if flaws:
        print(log, flush=True)
    return not flaws


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="cases: " + " ".join(CASES))
    parser.add_argument("llk", type=lambda name: Path(shutil.which(name) or name).resolve())
    parser.add_argument("cases", nargs="*", help="default: all")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave each log, recording and last screen here")
    args = parser.parse_intermixed_args()
    if unknown := set(args.cases) - set(CASES):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    names, failed = args.cases or list(CASES), []
    with tempfile.TemporaryDirectory() as scratch:
        for name in names:
            folder = (args.keep or Path(scratch)) / name
            folder.mkdir(parents=True, exist_ok=True)
            if not passes(args.llk, name, folder):
                failed.append(name)
    print(f"{len(names) - len(failed)} of {len(names)} as they should be", *failed, sep="\n  failed: ")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
