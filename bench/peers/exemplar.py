"""The paper's exemplar simulation in NumPy, with one row for each learner.

Prints trials per CPU second, counting the 166 trials of a learner.
"""

import time

import numpy as np

LEARNERS = 1000  # at a time, which keeps the arrays in the cache
ROUNDS = 20
TRAINING = np.concatenate([np.arange(140.0, 151, 2), np.arange(230.0, 331, 20)])
TRANSFER = np.concatenate([np.arange(160.0, 221, 10), [120, 130, 340, 350], TRAINING])
IS_HIGH = np.repeat([False, True], 6)
OFFSET = TRAINING[:, None] - TRAINING
TEACHER = np.where(IS_HIGH[:, None] == IS_HIGH, 0.025, 0)


def train(random: np.random.Generator) -> np.ndarray:
    """Return each learner's widths after ten blocks, by Equations 1 and 3."""
    widths = np.full((LEARNERS, TRAINING.size), 20.0)
    for _ in range(10):
        orders = random.permuted(np.broadcast_to(np.arange(12)[:, None], (12, LEARNERS)), axis=0)
        for shown in orders:
            narrowness = np.reciprocal(widths)
            square = np.square(OFFSET[shown] * narrowness)
            activation = narrowness * np.exp(square * -0.5) * (2 * np.pi) ** -0.5
            widths += (TEACHER[shown] - activation) * activation * (square - 1) * narrowness * 150000
    return widths


def p_high(widths: np.ndarray, length: float) -> float:
    activation = np.exp(np.square((length - TRAINING) / widths) * -0.5) / widths
    return float(np.mean(activation[:, IS_HIGH].sum(axis=1) / activation.sum(axis=1)))


def main() -> None:
    random = np.random.default_rng(1)
    began = time.process_time()
    for _ in range(ROUNDS):
        widths = train(random)
        choices = {length: p_high(widths, length) for length in TRANSFER}
    seconds = time.process_time() - began
    assert abs(choices[190] - 0.69) < 0.002, "not the paper's result"
    print(ROUNDS * LEARNERS * 166 / seconds)


main()
