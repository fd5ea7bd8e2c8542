"""Fits the reader's weights on the decisions that it makes on the fitting part of the corpus."""

import json
import subprocess
from pathlib import Path

import numpy as np

from . import network
from .draw import draw
from .network import Rows

ROOT = Path(__file__).resolve().parents[2]
WEIGHTS = ROOT / "src/vision/weights"
# Pictures: those of the fitting part, the drills that are drawn from the same art, and those of the simulator.
FITTING, DRILLS, SIMULATED = 16_000, 12_000, 3000
# For each score: the widths of its hidden layers and the number of its answers, the steps of fitting, and how many
# networks are averaged, which steadies a score that has few examples.
SCORES = {
    "glance": ([48, 24, 2], 30_000, 1),
    "twins": ([40, 16, 2], 30_000, 2),
    "join": ([24, 12, 2], 12_000, 3),
    "content": ([80, 40, 5], 40_000, 1),
    "verdict": ([24, 8, 3], 10_000, 4),
    "confidence": ([24, 12, 2], 12_000, 2),
}
# A score's signs depend on the scores before it, so each round runs the reader with the weights of the one before.
# A search takes long, so only a share of the pictures is searched; the verdict needs the wrong lattices that it tries.
ROUNDS = [(["glance", "twins"], 0.1), (["join", "content"], 0.15), (["verdict", "confidence"], 0.6)]
# One picture in so many is kept out of the fit, to show how well it holds.
KEPT_OUT = 16


def example(name: str) -> list[str]:
    """The command for one of `examples/`, which is built anew whenever the weights have changed."""
    return [
        "cargo",
        "run",
        "--quiet",
        "--release",
        "--manifest-path",
        str(ROOT / "Cargo.toml"),
        "--example",
        name,
        "--",
    ]


def fit_all(cache: Path, count: int) -> None:
    draw(cache, "drills", count * DRILLS // FITTING)
    subprocess.run([*example("simulated"), cache / "simulated", str(count * SIMULATED // FITTING)], check=True)
    for scores, searched in ROUNDS:
        dump(cache, scores, searched, count)
        for score in scores:
            fit_score(score, cache / "signs")


def dump(cache: Path, scores: list[str], searched: float, count: int) -> None:
    (cache / "signs").mkdir(exist_ok=True)
    sizes = {"fit": count, "drills": count * DRILLS // FITTING, "simulated": count * SIMULATED // FITTING}
    truths = [f"{folder}/{number:05}.json" for folder, size in sizes.items() for number in range(size)]
    subprocess.run([*example("signs"), "signs", ",".join(scores), str(searched), *truths], check=True, cwd=cache)


def load(score: str, folder: Path) -> tuple[list[str], Rows, Rows]:
    """The names of the signs, the rows to fit on, and those that are kept out."""
    keys = (folder / f"{score}.keys").read_text().splitlines()
    table = np.nan_to_num(np.fromfile(folder / f"{score}.rows", np.float32).reshape(-1, 3 + len(keys)), copy=False)
    is_kept_out = table[:, 0] % KEPT_OUT == KEPT_OUT - 1
    seen, kept_out = (
        Rows(part[:, 3:], part[:, 2].astype(np.int64), part[:, 1]) for part in (table[~is_kept_out], table[is_kept_out])
    )
    return keys, seen, kept_out


def fit_score(score: str, folder: Path) -> None:
    keys, seen, kept_out = load(score, folder)
    widths, steps, members = SCORES[score]
    fitted = network.averaged([network.fit(seen, widths, steps, seed) for seed in range(members)])
    usual = np.median(seen.signs[seen.answers == widths[-1] - 1][:20_000], axis=0)
    (WEIGHTS / f"{score}.json").write_text(json.dumps(fitted.as_json(keys, usual), separators=(",", ":")) + "\n")
    print(
        f"{score}: {len(keys)} signs, {len(seen.answers)} rows; of those kept out {marks(fitted, kept_out)}", flush=True
    )


def marks(fitted: network.Network, rows: Rows) -> str:
    chances = fitted.chances(rows.signs)
    loss = np.average(-np.log(chances[np.arange(len(chances)), rows.answers] + 1e-9), weights=rows.counts)
    wrong = np.average(chances.argmax(axis=1) != rows.answers, weights=rows.counts)
    return f"{wrong:.3%} wrong, log loss {loss:.5f}"
