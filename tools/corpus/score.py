"""Scores `llk solve` on a part of the corpus."""

import json
import math
import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from .deal import EMPTY

Json = dict[str, Any]

NO_BOARD = 4
# Faults from which a plan could make a move that the game refuses, or leave tiles unawares.
UNSAFE = ("wrong lattice", "missed", "merged")
# Cells. A lattice that lies further off is wrong.
TOLERANCE = 0.25
SURE = 0.9


def solve(llk: Path, picture: Path, rules: str) -> Json | None:
    """What llk reads, with no config in reach. `None` if it sees no board."""
    with tempfile.TemporaryDirectory() as empty:
        command = [str(llk), "solve", str(picture), "--json", "--rules", rules, "--budget-ms", "1"]
        environment = {**os.environ, "HOME": empty, "XDG_CONFIG_HOME": empty}
        run = subprocess.run(command, cwd=empty, env=environment, capture_output=True, timeout=60, check=False)
    answer: Json | None = None if run.returncode == NO_BOARD else json.loads(run.stdout)
    return answer


def offset(truth: Json, grid: Json) -> tuple[int, int] | None:
    """The rows and columns by which the true lattice is ahead of `grid`, if the two have the same cells."""
    true = truth["grid"]

    def ahead(line: int, start: str, end: str, count: str) -> float:
        centre = true[start] + (line + 0.5) * (true[end] - true[start]) / true[count]
        return float((centre - grid[start]) * grid[count] / (grid[end] - grid[start]) - 0.5 - line)

    filled = [(row, col) for row, values in enumerate(truth["board"]) for col, value in enumerate(values) if value]
    places = [(ahead(row, "top", "bottom", "rows"), ahead(col, "left", "right", "cols")) for row, col in filled]
    down, right = (math.floor(part + 0.5) for part in places[0])
    return (down, right) if all(max(abs(y - down), abs(x - right)) <= TOLERANCE for y, x in places) else None


def faults(truth: Json, answer: Json) -> dict[tuple[int, int], str]:
    """What is wrong, by the answer's cells. Whatever is of no kind may be read as anything but empty or a real kind."""
    labels = {(row, col): label for row, line in enumerate(answer["board"]) for col, label in enumerate(line)}
    ahead = offset(truth, answer["grid"])
    if ahead is None:
        return dict.fromkeys(labels, "wrong lattice")
    values = {
        (row + ahead[0], col + ahead[1]): value
        for row, line in enumerate(truth["board"])
        for col, value in enumerate(line)
    }
    pairs = {
        cell: (max(values.get(cell, EMPTY), -1), labels.get(cell, EMPTY)) for cell in values.keys() | labels.keys()
    }
    label_of: dict[int, int] = {}
    value_of: dict[int, int] = {}
    for (value, label), _ in Counter(pairs.values()).most_common():
        if value != EMPTY and label > EMPTY:
            label_of.setdefault(value, label)
            value_of.setdefault(label, value)

    def fault(value: int, label: int) -> str | None:
        if value == EMPTY or label == EMPTY:
            return None if value == label else "invented" if label else "missed"
        if label < EMPTY:
            return "unknown" if value > EMPTY else None
        return "merged" if value_of[label] != value else "split" if value > EMPTY and label_of[value] != label else None

    return {cell: found for cell, pair in pairs.items() if (found := fault(*pair))}


class Tally:
    def __init__(self) -> None:
        self.totals: Counter[str] = Counter()
        self.by_trait: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, truth: Json, answer: Json | None) -> str:
        """Counts one picture, and returns what was wrong with it."""
        if not truth["board"]:
            counts, wrong = Counter(screens=1, refused=int(answer is None)), "taken for a board" if answer else ""
        elif answer is None:
            counts, wrong = Counter(boards=1), "refused"
        else:
            found = faults(truth, answer)
            sure = [
                (row, col)
                for row, line in enumerate(answer["confidence"])
                for col, own in enumerate(line)
                if own > SURE
            ]
            counts = Counter(boards=1, exact=int(not found), sure_cells=len(sure))
            counts["sure_cells_wrong"] = sum(cell in found for cell in sure)
            counts["unsafe"] = int(any(fault in UNSAFE for fault in found.values()))
            counts["unsafe_without_doubt"] = int(counts["unsafe"] and not answer["doubtful"])
            wrong = ", ".join(f"{count} {fault}" for fault, count in Counter(found.values()).items())
        for tally in (self.totals, *(self.by_trait[trait] for trait in set(truth["traits"]))):
            tally.update(counts)
        return wrong

    def report(self) -> str:
        """A line for each trait, and the totals as JSON."""
        lines = [
            f"{trait:14} {own['exact'] + own['refused']:5} of {own['boards'] + own['screens']:5} right,"
            f" {own['unsafe']:3} unsafe"
            for trait, own in sorted(self.by_trait.items())
        ]
        names = (
            "boards",
            "exact",
            "unsafe",
            "unsafe_without_doubt",
            "screens",
            "refused",
            "sure_cells",
            "sure_cells_wrong",
        )
        return "\n".join([*lines, json.dumps({name: self.totals[name] for name in names})])


def score(llk: Path, folder: Path, count: int) -> None:
    tally = Tally()
    for number in range(count):
        truth = json.loads((folder / f"{number:05}.json").read_text())
        if wrong := tally.add(truth, solve(llk, folder / truth["picture"], truth["rules"])):
            print(f"{truth['picture']}  {wrong}  ({' '.join(truth['traits'])})", flush=True)
    print(tally.report())
