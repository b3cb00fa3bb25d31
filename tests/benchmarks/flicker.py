"""How readings of real dice at rest vary from frame to frame: python -m tests.benchmarks.flicker

The simulator's noise rates come from this and from the photos.
"""

import json
import statistics
from collections import Counter

from tests.support import DICE
from vision import Reader, open_source


def main():
    reader, count, steps = Reader(), Counter(), []
    for video in json.loads((DICE / "check" / "videos.json").read_text("utf-8")):
        before = ()
        for frame in open_source(str(DICE / "check" / video["file"])).frames():
            truth = next((t["values"] for t in video["throws"] if t["from_s"] <= frame.time < t["until_s"]), None)
            dice = reader.read(frame.image, closer=False).dice if truth else ()
            if truth:
                right = (Counter(die.value for die in dice) & Counter(truth)).total()
                count.update(frames=1, dice=len(truth), misread=min(len(dice), len(truth)) - right)
                count.update(missed=max(len(truth) - len(dice), 0), false=max(len(dice) - len(truth), 0))
                steps += [
                    min(abs(die.box.centre - old.box.centre) for old in before) / die.box.size for die in dice if before
                ]
            before = dice
    print(dict(count), f"mean step of a box: {statistics.mean(steps):.3f} die sizes")


if __name__ == "__main__":
    main()
