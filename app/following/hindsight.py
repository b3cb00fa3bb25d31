"""What a later scene shows about an earlier one, whatever the game is."""

from __future__ import annotations

from dataclasses import replace

from app.following.search.throw_candidates import read_dice
from vision.evidence import Arrival, Scene
from vision.reading import Die

QUICKEST_S = 2.2  # from the rest of one throw to that of the next
PARTS_S = 1.3  # dice that show within this time of each other may be one throw
MAY_BE_THROWN = -1.5  # the log odds from which a scene may be a part of one
IN_COMPANY = 2.5  # and what it adds to them that another part looks thrown


def better_look(scene: Scene, later: Scene) -> Scene | None:
    """The scene as the later one shows it to have been, if that says anything new."""
    if _lay_in_a_hand(scene, later):
        return replace(scene, arrivals=())
    moved = later.arrivals if max(later.thrown, later.handed_over) < MAY_BE_THROWN else ()
    seen = {**later.lying, **{arrival.twin: arrival.die for arrival in moved if arrival.twin}}
    arrivals = tuple(
        _showing(arrival, die)
        if arrival.die.doubt and (die := seen.get(arrival.identity)) and not die.doubt
        else arrival
        for arrival in scene.arrivals
    )
    return replace(scene, arrivals=arrivals) if arrivals != scene.arrivals else None


def joined(scene: Scene, later: Scene) -> Scene | None:
    """The two as one, if the later is the rest of the same throw: dice that rolled on, or were under the hand."""
    parts = sorted((scene, later), key=lambda part: part.thrown)
    stayed = all(each.identity in later.lying or each.identity in later.covered for each in read_dice(scene))
    if not (scene.arrivals and later.arrivals and stayed) or later.time - scene.time > PARTS_S:
        return None
    if parts[0].thrown < MAY_BE_THROWN or parts[1].thrown < max(parts[1].handed_over, 0):
        return None
    lesser = (replace(each, thrown=min(each.thrown, parts[0].thrown + IN_COMPANY)) for each in parts[0].arrivals)
    arrivals = {each.identity: each for each in (*lesser, *parts[1].arrivals)}
    lying = {identity: die for identity, die in later.lying.items() if identity not in arrivals}
    covered = tuple(identity for identity in later.covered if identity not in arrivals)
    whole = replace(parts[1], time=later.time, waited=later.waited, lying=lying, covered=covered)
    return replace(whole, arrivals=tuple(arrivals.values()), handed_over=max(part.handed_over for part in parts))


def _lay_in_a_hand(scene: Scene, later: Scene) -> bool:
    """Whether its dice were all in the air again before anybody could have looked at them and gathered them."""
    dice, seconds = read_dice(scene), later.time - later.waited - scene.time + scene.waited
    gone = not any(arrival.identity in later.lying for arrival in dice)
    if scene.thrown < 0:  # little is lost if they were only moved
        seconds = min(seconds, later.time - scene.time)
    return gone and later.thrown > 0 and 1 < len(dice) <= len(later.arrivals) and seconds < QUICKEST_S


def _showing(arrival: Arrival, die: Die) -> Arrival:
    if arrival.is_uncovered:
        return replace(arrival, die=die)
    twin = arrival.twin if die.value == arrival.die.value else None  # it was paired by the face that was misread
    return replace(arrival, die=die, thrown=max(arrival.thrown, 0.0), twin=twin)
