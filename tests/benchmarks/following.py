"""Simulated games at the level of readings: python -m tests.benchmarks.following [GAMES [FIRST_SEED]]"""

import sys
from collections import Counter

from tests.following.simulator import MEASURED, play_game


def main(games=200, first=0):
    outcomes = {seed: play_game(seed) for seed in range(first, first + games)}
    turns = sum(outcome.turns for outcome in outcomes.values())
    questions = sum((outcome.questions for outcome in outcomes.values()), Counter())
    needless = sum(outcome.needless for outcome in outcomes.values())
    wrong = [seed for seed, outcome in outcomes.items() if not outcome.right]
    print(MEASURED)
    print(f"right sheets: {games - len(wrong)} of {games}; wrong seeds: {wrong}")
    print(f"turns: {turns}; questions that wait: {questions.total()} {dict(questions)}")
    print(f"questions about clear dice: {needless}, or {20 * needless / turns:.2f} in 20 turns")
    print(f"assumptions changed with a tap: {sum(outcome.assumptions_changed for outcome in outcomes.values())}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
