"""What each group of arrivals truly was, by a film's truth."""

MOVED, ROLLED, HANDED_OVER, SLAMMED = range(4)
SHAKE = 12  # pixels that a hand-held camera may be off its aim
LATE_S = 4.0  # a thrown die may be hidden for this long before it is first seen


def labelled(sights: list, truth: dict) -> list[tuple]:
    """For each sight with arrivals: the sight, its kind, its true throw if any, and which of its dice are of that."""
    reach = 0.5 * truth["options"]["die_pixels"] + SHAKE * truth["options"]["shaky"]
    unseen = [[complex(*place) for place in throw["pixels"]] for throw in truth["throws"]]
    ends = [event["time"] for event in truth["events"] if event["kind"] != "knocked"] + [truth["seconds"]]
    found, thrown = [], SLAMMED if truth["options"]["throw"] == "slam" else ROLLED
    for sight in (sight for sight in sights if getattr(sight, "group", None)):
        stopped = [way.stopped for way in sight.group.ways]
        members, its_throw = [False] * len(stopped), None
        for throw, places in zip(truth["throws"], unseen, strict=True):
            touched = next((end for end in ends if end > throw["rest"]), truth["seconds"]) + 0.5
            for index, arrival in enumerate(sight.scene.arrivals):
                near = [place for place in places if abs(place - arrival.die.box.centre) < reach]
                if near and throw["release"] < stopped[index] < min(throw["rest"] + LATE_S, touched):
                    places.remove(min(near, key=lambda place: abs(place - arrival.die.box.centre)))
                    members[index], its_throw = True, throw
        stray = its_throw.get("stray", {}) if its_throw else {}
        if stray.get("cocked") and min(stopped) < stray["release"] and sum(members) < len(its_throw["values"]):
            members = [True] * len(members)  # the truth has only the place of the die that was thrown again
        found.append((sight, thrown if its_throw else _not_thrown(min(stopped), truth), its_throw, members))
    return found


def _not_thrown(time: float, truth: dict) -> int:
    last = [event for event in truth["events"] if event["time"] < time and event["kind"] != "mug"]
    return HANDED_OVER if last and last[-1]["kind"] in ("rake", "set_down") else MOVED
