"""What each group of arrivals truly was, by a game's truth."""

from dataclasses import dataclass

from vision.track.tracker import Sight

MOVED, THROWN, HANDED_OVER = range(3)
STIRRING = ("rake", "set_down", "toss", "tower", "spin")  # events that leave dice with new faces between turns
SHAKE = 12  # pixels that a hand-held camera may be off its aim
LATE_S = 4.0  # a thrown die may be hidden for this long before it is first seen


@dataclass(frozen=True)
class Labelled:
    sight: Sight
    kind: int
    faces: list[int]  # the true one of each die that was thrown, and 0 for the others

    @property
    def members(self) -> list[bool]:
        return [face > 0 for face in self.faces]


def labelled(sights: list, truth: dict) -> list[Labelled]:
    reach = 0.5 * truth["options"]["die_pixels"] + SHAKE * ("shaky" in truth["options"]["habits"])
    unseen = [[(value, complex(x, y)) for value, x, y in toss["dice"]] for toss in truth["tosses"]]
    times = [event["time"] for event in truth["events"]]
    found = []
    for sight in (sight for sight in sights if isinstance(sight, Sight) and sight.group):
        faces = [0] * len(sight.group.ways)
        for toss, dice in zip(truth["tosses"], unseen, strict=True):
            until = min([toss["rest"] + LATE_S, *(time + 0.5 for time in times if time > toss["rest"])])
            for index, (arrival, way) in enumerate(zip(sight.scene.arrivals, sight.group.ways, strict=True)):
                at = arrival.die.box.centre
                nearest = min(dice, key=lambda die: abs(die[1] - at), default=None)
                if nearest and abs(nearest[1] - at) < reach and toss["release"] < way.stopped < until:
                    dice.remove(nearest)
                    faces[index] = nearest[0]
        found.append(Labelled(sight, THROWN if any(faces) else _not_thrown(sight, truth), faces))
    return found


def _not_thrown(sight: Sight, truth: dict) -> int:
    """Dice that are carried to a tower, one by one, are only moved."""
    ways = [way for way in sight.group.ways if not way.cues["uncovered"]]
    last = [event["kind"] for event in truth["events"] if event["time"] < ways[0].stopped][-1:]
    stirred = last and last[0] in STIRRING
    return HANDED_OVER if stirred and (len(ways) > 1 or last == ["spin"] or not ways[0].twin) else MOVED
