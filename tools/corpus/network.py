"""Fits a small network that gives the chance of each answer, as `src/vision/score.rs` runs it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Answers = NDArray[np.int64]

BATCH = 256
LEARNING_RATE, WEIGHT_DECAY = 4e-3, 0.3
# Each sign is shaken by this share of its spread, since real games are not quite like the corpus.
NOISE = 0.15


@dataclass
class Rows:
    """Each row stands for as many decisions as `counts` says."""

    signs: Floats
    answers: Answers
    counts: Floats


@dataclass
class Network:
    """Signs are kept within `low` and `high`, and counted in `spread`s from their `mean`."""

    low: Floats
    high: Floats
    mean: Floats
    spread: Floats
    weights: list[Floats]
    biases: list[Floats]

    def standardised(self, signs: Floats) -> Floats:
        return (np.clip(signs, self.low, self.high) - self.mean) / self.spread

    def layers(self, inputs: Floats) -> list[Floats]:
        """The inputs, each hidden layer, and the chances."""
        values = [inputs]
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            values.append(np.maximum(values[-1] @ weights + biases, 0))
        scores = values[-1] @ self.weights[-1] + self.biases[-1]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return [*values, odds / odds.sum(axis=1, keepdims=True)]

    def chances(self, signs: Floats) -> Floats:
        return self.layers(self.standardised(signs))[-1]

    def gradients(self, inputs: Floats, answers: Answers, importance: Floats) -> list[Floats]:
        """Of the log loss, for the weights and then for the biases."""
        *values, error = self.layers(inputs)
        error[np.arange(len(answers)), answers] -= 1
        error *= importance[:, None] / len(answers)
        for_weights: list[Floats] = []
        for_biases: list[Floats] = []
        for depth in reversed(range(len(values))):
            for_weights.insert(0, values[depth].T @ error)
            for_biases.insert(0, error.sum(axis=0))
            if depth:
                error = error @ self.weights[depth].T * (values[depth] > 0)
        return for_weights + for_biases

    def as_json(self, keys: list[str], usual: Floats) -> dict[str, object]:
        def short(values: Floats) -> list[float]:
            return [float(f"{value:.4g}") for value in values]

        columns = zip(keys, short(self.low), short(self.high), short(self.mean), short(usual), strict=False)
        weights = [self.weights[0] / self.spread[:, None], *self.weights[1:]]
        return {
            "signs": [
                {"key": key, "range": [low, high], "mean": mean, "usual": own} for key, low, high, mean, own in columns
            ],
            "layers": [
                {"weights": [short(row) for row in rows], "biases": short(biases)}
                for rows, biases in zip(weights, self.biases, strict=False)
            ],
        }


def averaged(members: list[Network]) -> Network:
    """One network whose scores are the mean of the members'. They must have been fitted on the same rows."""
    first, *middle, last = zip(*(member.weights for member in members), strict=False)
    *hidden, offsets = zip(*(member.biases for member in members), strict=False)

    def side_by_side(blocks: tuple[Floats, ...]) -> Floats:
        return np.block([[block * (row == col) for col, block in enumerate(blocks)] for row in range(len(blocks))])

    weights = [np.hstack(first), *map(side_by_side, middle), np.vstack(last) / len(members)]
    return replace(members[0], weights=weights, biases=[*map(np.concatenate, hidden), np.mean(offsets, axis=0)])


def fit(rows: Rows, widths: list[int], steps: int, seed: int) -> Network:
    """`widths` are those of the hidden layers and the number of answers. The method is AdamW."""
    dice, signs, answers = np.random.default_rng(seed), rows.signs, rows.answers
    sample = signs[:: 1 + len(signs) // 50_000]
    low, high = np.quantile(sample, [0.0005, 0.9995], axis=0).astype(np.float32)
    sample = np.clip(sample, low, high)
    shapes = list(zip([signs.shape[1], *widths], widths, strict=False))
    weights = [dice.standard_normal(shape, np.float32) * shape[0] ** -0.5 for shape in shapes]
    biases = [np.zeros(width, np.float32) for width in widths]
    network = Network(low, high, sample.mean(axis=0), sample.std(axis=0) + np.float32(1e-3), weights, biases)

    inputs = network.standardised(signs)
    noise = NOISE * dice.standard_normal((16 * BATCH, signs.shape[1]), np.float32)
    parameters = weights + biases
    momenta, energies = ([np.zeros_like(values) for values in parameters] for _ in range(2))
    rounds = 8
    for step in range(steps // rounds * rounds):
        if step % (steps // rounds) == 0:
            batches, importance = hard_cases(network, replace(rows, signs=inputs), steps // rounds, dice)
        batch, start = batches[step % len(batches)], dice.integers(len(noise) - BATCH)
        gradients = network.gradients(inputs[batch] + noise[start : start + BATCH], answers[batch], importance[batch])
        rate = LEARNING_RATE * min(1, (step + 1) / 200) * (1 - step / steps)
        for values, gradient, momentum, energy in zip(parameters, gradients, momenta, energies, strict=False):
            momentum += 0.1 * (gradient - momentum)
            energy += 0.01 * (gradient * gradient - energy)
            values -= rate * (momentum / (np.sqrt(energy) + 1e-7) + WEIGHT_DECAY * values)
    return network


def hard_cases(network: Network, rows: Rows, count: int, dice: np.random.Generator) -> tuple[Answers, Floats]:
    """Batches that favour what the network gets wrong, and the weight for each row that undoes the favour."""
    wrong = 1 - network.layers(rows.signs)[-1][np.arange(len(rows.answers)), rows.answers].astype(np.float64)
    favour = 0.02 + np.sqrt(np.maximum(wrong, 0))
    odds = favour * rows.counts
    importance = np.average(favour, weights=rows.counts) / favour
    return dice.choice(len(odds), (count, BATCH), p=odds / odds.sum()), importance.astype(np.float32)
