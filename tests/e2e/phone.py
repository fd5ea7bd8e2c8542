#!/usr/bin/env python3
"""Runs a command against KShisen behind the real adb, and prints the game's verdict as JSON.

    phone.py --quirk advert -- llk play --boards 1

The game is the only device of an adb server of its own, and the command gets an empty home folder.
The exit status is 0 only if the game itself announced a win.
"""

import argparse
import dataclasses
import json
import signal
import sys
from pathlib import Path

from rig.android import RELEASES
from rig.kshisen import LOCKS_MS, SIZES, Level
from rig.phone import Setup, switched_on
from rig.quirks import BY_NAME, Quirk


def arguments() -> argparse.Namespace:
    quirks = "quirks:\n" + "".join(f"  {quirk!s:18}{quirk.value}\n" for quirk in Quirk)
    parser = argparse.ArgumentParser(description=__doc__, epilog=quirks, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--android", type=int, choices=RELEASES, default=Setup.android, help="sets the formats and the cost of `input`")
    add("--quirk", action="append", default=[], choices=BY_NAME, metavar="QUIRK", help="listed below; may be repeated")
    add("--drop-taps", type=float, default=0, metavar="SHARE", help="lose this share of the taps silently")
    add("--unplug", type=float, metavar="SECONDS", help="drop the link for 3 s, this long after the start")
    add("--desktop", action="store_true", help="give the command the screen's DISPLAY, for --window")
    add("--size", choices=SIZES, default=Level.size, help="rows x columns")
    add("--gravity", action="store_true")
    add("--flowers", action="store_true", help="any flower matches any flower, and likewise the seasons")
    add("--lock", type=int, choices=LOCKS_MS, default=Level.lock_ms, help="ms without input after a match")
    add("--tiles", default=Level.tiles, help="default, classic, traditional, jade, egypt or alphabet")
    add("--background", default=Level.background, help="egyptian, default, chinese_landscape, summerfield, wood_light")
    add("--wins", type=int, default=Setup.wins, help="boards to win in a row, past the game's dialogs")
    add("--timeout", type=float, default=Setup.timeout, metavar="SECONDS")
    add("--shot", type=Path, metavar="FILE", help="save the last screen as a PNG")
    add("command", nargs="+")
    return parser.parse_args()


def main() -> int:
    args = arguments()
    setup = Setup(
        level=Level(args.size, args.gravity, args.flowers, args.lock, args.tiles, args.background),
        android=args.android,
        quirks=frozenset(BY_NAME[name] for name in args.quirk),
        lost_share=args.drop_taps,
        unplug_after=args.unplug,
        desktop=args.desktop,
        wins=args.wins,
        timeout=args.timeout,
    )
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with switched_on(setup) as phone:
        verdict = phone.play(args.command)
        if args.shot:
            args.shot.write_bytes(phone.android.glass.capture().png())
    print(json.dumps(dataclasses.asdict(verdict)))
    return 0 if verdict.won else 1


if __name__ == "__main__":
    sys.exit(main())
