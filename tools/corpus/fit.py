"""Fits the reader's weights on the decisions that it makes on the fitting part of the corpus."""

import json
import subprocess
from pathlib import Path

import numpy as np

from . import network
from .draw import draw

ROOT = Path(__file__).resolve().parents[2]
WEIGHTS = ROOT / "src/vision/weights"
# Pictures: those of the fitting part, the drills that are drawn from the same art, and those of the simulator.
FITTING, DRILLS, SIMULATED = 5000, 3500, 900
# For each score: the widths of its hidden layers and the number of its answers, the steps of fitting, and how many
# networks are averaged, which steadies a score that has few examples.
SCORES = {
    "glance": ([32, 16, 2], 12_000, 1),
    "twins": ([32, 16, 2], 16_000, 2),
    "join": ([16, 8, 2], 5_000, 3),
    "content": ([48, 24, 5], 24_000, 2),
    "verdict": ([24, 3], 1_600, 4),
}
# A score's signs depend on the scores before it, so each is fitted on a fresh run. Known lattices come first, since
# a search needs the scores to find any.
ROUNDS = [
    *((["known"], score) for score in SCORES),
    (["known", "searched"], "content"),
    (["known", "searched"], "verdict"),
]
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
    for modes, score in ROUNDS:
        for mode in modes:
            dump(example("signs"), cache, mode, score, count)
        fit_score(score, [cache / mode for mode in modes])


def dump(command: list[str], cache: Path, mode: str, scores: str, count: int) -> None:
    """A search takes long, and most of what it adds is wrong lattices, so it skips most boards."""
    (cache / mode).mkdir(exist_ok=True)
    sizes = {"fit": count, "drills": count * DRILLS // FITTING, "simulated": count * SIMULATED // FITTING}
    truths = [f"{folder}/{number:05}.json" for folder, size in sizes.items() for number in range(size)]
    if mode == "searched":
        truths = [
            name for at, name in enumerate(truths) if at % 7 < 2 or not json.loads((cache / name).read_text())["board"]
        ]
    subprocess.run([*command, mode, cache / mode, scores, *truths], check=True, cwd=cache)


def fit_score(score: str, folders: list[Path]) -> None:
    keys = (folders[0] / f"{score}.keys").read_text().splitlines()
    rows = np.concatenate([np.fromfile(folder / f"{score}.rows", np.float32) for folder in folders]).reshape(
        -1, 2 + len(keys)
    )
    is_kept_out = rows[:, 0] % KEPT_OUT == KEPT_OUT - 1
    signs, answers = np.nan_to_num(rows[:, 2:], copy=False), rows[:, 1].astype(np.int64)
    widths, steps, members = SCORES[score]
    seen = signs[~is_kept_out], answers[~is_kept_out]
    fitted = network.averaged([network.fit(*seen, widths, steps, seed) for seed in range(members)])

    usual = np.median(signs[answers == widths[-1] - 1][:20_000], axis=0)
    (WEIGHTS / f"{score}.json").write_text(json.dumps(fitted.as_json(keys, usual), separators=(",", ":")) + "\n")
    chances, truth = fitted.chances(signs[is_kept_out]), answers[is_kept_out]
    loss = -np.log(chances[np.arange(len(truth)), truth] + 1e-9).mean()
    wrong = (chances.argmax(axis=1) != truth).mean()
    print(
        f"{score}: {len(keys)} signs, {len(rows)} rows; of those kept out {wrong:.3%} wrong, log loss {loss:.4f}",
        flush=True,
    )
