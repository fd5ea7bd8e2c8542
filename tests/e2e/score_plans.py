#!/usr/bin/env python3
"""Scores `llk solve` on seeded text boards, beside a greedy bot. The referee replays every plan.

The exit status is 1 if a plan is illegal, a claim is false, or fewer deals are cleared than --require says.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from plans.deals import FAMILIES
from plans.referee import Board, IllegalMoveError, Rules, tiles_left

# By family, the deals of seed 0 for which a full clear has been found and replayed.
CLEARABLE = Path(__file__).parent / "plans/clearable.json"
OUTCOMES = ("cleared", "impossible", "gave-up", "wrong", "greedy")


class FalseClaimError(Exception):
    pass


def greedy_clears(board: Board, rules: Rules) -> bool:
    board = [row[:] for row in board]
    while move := rules.first_move(board):
        rules.play(board, move)
    return tiles_left(board) == 0


def solve(llk: Path, board: Board, rules: Rules, budget_ms: int) -> bytes:
    """In an empty folder and with no home, so that llk finds no config."""
    flags = ["--rules", rules.matching, "--gravity", rules.gravity, "--edge-paths", "yes" if rules.edge_paths else "no"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "board.txt").write_text("".join(" ".join(map(str, row)) + "\n" for row in board))
        command = [str(llk), "solve", "board.txt", "--json", "--budget-ms", str(budget_ms), *flags]
        return subprocess.run(command, cwd=folder, env={"HOME": folder}, capture_output=True, timeout=60).stdout


def checked_outcome(output: bytes, board: Board, rules: Rules, is_clearable: bool) -> str:
    answer, board = json.loads(output), [row[:] for row in board]
    for move in answer["moves"]:
        rules.play(board, [(row, col) for row, col in move["taps"]])
    left, outcome = tiles_left(board), str(answer["outcome"])
    if answer["remaining"] != left or (outcome == "cleared") != (left == 0):
        raise FalseClaimError(f"the plan leaves {left} tiles")
    if is_clearable and outcome == "impossible":
        raise FalseClaimError("the deal can be cleared")
    return outcome


def score(name: str, args: argparse.Namespace) -> Counter[str]:
    family, times = FAMILIES[name], []
    known = json.loads(CLEARABLE.read_text()).get(name, []) if args.seed == 0 else []
    counts: Counter[str] = Counter()
    for number in range(args.deals):
        board = family.deal(random.Random(f"{name}/{args.seed}/{number}"))
        is_easy = greedy_clears(board, family.rules)
        counts["greedy"] += is_easy
        start = time.monotonic()
        output = solve(args.llk, board, family.rules, args.budget_ms)
        times.append(1000 * (time.monotonic() - start))
        try:
            counts[checked_outcome(output, board, family.rules, is_easy or family.is_planted or number in known)] += 1
        except (ValueError, KeyError, IllegalMoveError, FalseClaimError) as error:
            counts["wrong"] += 1
            print(f"{name}, deal {number}: {error!r}")
    print_row(name, *(counts[outcome] for outcome in OUTCOMES), f"{statistics.median(times):.1f}", f"{max(times):.0f}")
    return counts


def print_row(name: str, *columns: object) -> None:
    print(f"{name:26}", *(f"{column!s:>10}" for column in columns), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("llk", type=lambda name: Path(shutil.which(name) or name).resolve())
    parser.add_argument("--family", action="append", choices=FAMILIES)
    parser.add_argument("--deals", type=int, default=40, help="of each family")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--budget-ms", type=int, default=1000)
    parser.add_argument("--require", type=int, default=0, metavar="CLEARED")
    args = parser.parse_args()
    print_row("family", *OUTCOMES, "median ms", "most ms")
    total = sum((score(name, args) for name in args.family or FAMILIES), Counter[str]())
    print_row("all", *(total[outcome] for outcome in OUTCOMES))
    return 1 if total["wrong"] > 0 or total["cleared"] < args.require else 0


if __name__ == "__main__":
    sys.exit(main())
