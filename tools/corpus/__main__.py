"""Draws boards from the art that Debian ships, scores llk on them, and fits the reader's weights."""

import argparse
from pathlib import Path

from . import draw, fit, score

SIZES = {"fit": fit.FITTING, "check": 2500}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m tools.corpus", description=__doc__)
    parser.add_argument("--cache", type=Path, default=fit.ROOT / "target/corpus", help="where the pictures are kept")
    parser.add_argument("--count", type=int, help="use only the first so many pictures")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("draw", help="draw one part").add_argument("part", choices=SIZES)
    commands.add_parser("score", help="score a build of llk on the checking part").add_argument("llk", type=Path)
    commands.add_parser("fit", help="write src/vision/weights anew from the fitting part")
    args = parser.parse_args()

    part = args.part if args.command == "draw" else "fit" if args.command == "fit" else "check"
    cache, count = args.cache.resolve(), args.count or SIZES[part]
    draw.draw(cache, part, count)
    if args.command == "score":
        score.score(args.llk.resolve(), cache / part, count)
    elif args.command == "fit":
        fit.fit_all(cache, count)


main()
