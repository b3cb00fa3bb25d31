"""A game as the frame gate would give it, at a twentieth of the cost of filming and reading it.

Only a thumbnail is drawn, and the real background model looks at that. The readings are made up from where the dice
truly are, by a reader whose faults are drawn anew for each game.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from tests.table_sim.optics import sensor
from tests.table_sim.optics.render import CORNERS, exposures, table_top
from tests.table_sim.play.game import Game
from tests.table_sim.play.hand import RADII, SLEEVE
from tests.table_sim.play.space import Array, Picture, at_height, unit, vec
from tests.table_sim.play.stage import Moment, matrix, upward
from tests.table_sim.play.world import COLOURS, CUP_HEIGHT, CUP_RADIUS, DIE
from vision.reading import Box, Die, Doubt, Reading
from vision.track.background import FEWEST_PIXELS, Background, thumbnail
from vision.track.frame_gate import LINGER_S, Glance

PROPS = vec(0.3, 0.17, 0.1), vec(0.85, 0.87, 0.9)  # the colours of the cup and the mug
ON_A_FACE = np.array([[0, 0, 0.5], [0.3, 0.3, 0.5], [-0.3, 0.3, 0.5], [0.3, -0.3, 0.5], [-0.3, -0.3, 0.5]]) * DIE
FINE = 4  # bits, of the fraction of a pixel that OpenCV draws to


class Lie(NamedTuple):
    """How a die looks for as long as it lies as it does."""

    corners: Array  # in pixels
    up: Array
    in_view: bool
    cut_off: bool
    misreading: Array | None  # of one that is hard to read, which stays so


class FixedBackground(Background):
    """For a camera that is known to stand still. The search for its pose is a third of a sketch's cost."""

    def _find_pose(self, small, time) -> None:
        return None


class Sketcher:
    def __init__(self, game: Game) -> None:
        self.game, self.camera, self.rng = game, game.camera, np.random.default_rng([game.options.seed, 3])
        rng = self.rng
        self._table = thumbnail(table_top(self.camera, game.options))
        self._scale = self.camera.size[0] / self._table.shape[1]
        self._light, self._shadow = unit(vec(*rng.normal(0, 0.35, 2), 1)), rng.uniform(0.55, 0.95)
        self._body, self._pip = (np.array(colour) for colour in COLOURS[game.options.colour])
        # The reader's faults
        self._blinded = np.exp(rng.uniform(-1.8, 0))  # the blur, in dice, at which it finds half of them
        self._needs = rng.uniform(0.35, 0.75)  # the share of a face that it must see
        self._hard = rng.choice([0.003, 0.01, 0.04])  # the share of lying dice that it is unsure of
        self._marks = [rng.uniform(0.1, 0.9, 2) * self.camera.size for _ in range(rng.choice([0] * 6 + [1, 2]))]
        self._fooled = rng.choice([0, 0.005, 0.03])  # the share of frames in which a knuckle passes for a die
        self._lie = lru_cache(64)(self._lie_of)

    def glances(self) -> Iterator[tuple[float, Glance | None, bool]]:
        """For each frame: its time, its glance if it was read, and that the camera is not too slow."""
        options, background, stirred = self.game.options, None, 0.0
        frames = list(exposures(self.game.stage.moments, options.rate))
        things = [self._capsules(moments[-1]) for moments in frames]
        drawn = (self._draw(moments[-1], capsules) for moments, capsules in zip(frames, things, strict=True))
        sways = sensor.sways(options, self.camera.size)
        kind = Background if "shaky" in options.habits or self.rng.random() < 0.2 else FixedBackground
        for index, small in enumerate(sensor.expose(drawn, self._table.shape[1::-1], options, noise=0.4)):
            time, sway, moments = index / options.rate, next(sways), frames[index]
            still = not len(things[index][0]) and np.allclose(moments[-1].dice, frames[index - 1][-1].dice, atol=1e-4)
            if background and still and time - stirred > LINGER_S and "shaky" not in options.habits:
                yield time, None, False
                continue
            background = background or kind(small, self._scale, time)
            foreground = background.see(small, time)
            stirred = time if foreground.moving >= FEWEST_PIXELS else stirred
            found = self._read(moments, things[index], sway)
            dice = [(die, colour) for die, colour in found if die.flaw is not Doubt.POSSIBLE_DIE]
            passed_over = tuple(die.box for die, _ in found if die.flaw is Doubt.POSSIBLE_DIE)
            reading = Reading(tuple(die for die, _ in dice), passed_over)
            yield (
                time,
                Glance(time, reading, tuple(colour for _, colour in dice), foreground, blind=1 / options.rate),
                False,
            )

    def _capsules(self, moment: Moment) -> tuple[Array, Array, Array]:
        """The ends, radii and colours of all that hands and props are made of."""
        ends, radii, colours = [np.zeros((0, 2, 3))], [np.zeros(0)], [np.zeros((0, 3))]
        for hand, pose in zip(self.game.hands, moment.hands, strict=True):
            if np.abs(pose[:3] - hand.home).max() > 1e-6:
                ends, radii = [*ends, hand.capsules(pose)], [*radii, RADII * hand.size]
                shades = 0.8 + 0.2 * np.sin(np.arange(len(RADII)) * 2.4)[:, None]
                colours.append(np.array([hand.skin] * (len(RADII) - SLEEVE) + [hand.sleeve] * SLEEVE) * shades)
        for prop, colour in zip(moment.props, PROPS, strict=True):
            if prop[1] < 2:
                axis = matrix(prop)[:, 2] * CUP_HEIGHT / 3
                ends, radii = [*ends, [[prop[:3] - axis, prop[:3] + axis]]], [*radii, [CUP_RADIUS]]
                colours.append([colour])
        return np.concatenate(ends), np.concatenate(radii), np.concatenate(colours)

    def _draw(self, moment: Moment, capsules: tuple[Array, Array, Array]) -> Picture:
        ends, radii, colours = capsules
        dice = moment.dice[np.abs(moment.dice[:, :2]).max(axis=1) < 1]
        ends = np.concatenate([ends, np.repeat(dice[:, None, :3], 2, axis=1)])
        radii = np.concatenate([radii, np.full(len(dice), 0.6 * DIE)])
        pips = np.array([0.04 * (self._lie(pose.tobytes()).up.argmax() + 1) for pose in dice]).reshape(-1, 1)
        colours = np.concatenate([colours * 255, self._body + (self._pip - self._body) * pips])
        light = np.full(self._table.shape, 255, np.uint8)
        fallen = ends - ends[..., 2:] * self._light / self._light[2]
        self._lines(light, fallen, radii, np.full_like(colours, 255 * self._shadow))
        picture = cv2.multiply(self._table, cv2.blur(light, (5, 5)), scale=1 / 255)
        order = np.argsort(self.camera.scale(ends).mean(axis=1))
        self._lines(picture, ends[order], radii[order], colours[order])
        return cv2.blur(picture, (2, 2))

    def _lines(self, picture: Picture, ends: Array, radii: Array, colours: Array) -> None:
        points = (self.camera.pixels(ends) / self._scale * 2**FINE).astype(int).tolist()
        widths = (2 * radii * self.camera.scale(ends).min(axis=1, initial=1e9) / self._scale).round().clip(1, 200)
        for (start, end), width, colour in zip(points, widths.astype(int).tolist(), colours.tolist(), strict=True):
            cv2.line(picture, start, end, colour, width, cv2.LINE_8, FINE)

    def _in_sight(self, dice: Array, capsules: tuple[Array, Array, Array]) -> Array:
        """The share of each die's top that nothing is in front of."""
        ends = np.concatenate([capsules[0], np.repeat(dice[:, None, :3], 2, axis=1)])
        radii = np.concatenate([capsules[1], np.full(len(dice), 0.5 * DIE)])
        points = (dice[:, None, :3] + ON_A_FACE).reshape(-1, 3)
        flat, nearness, at = self.camera.pixels(ends), self.camera.scale(ends), self.camera.pixels(points)[:, None]
        along = flat[:, 1] - flat[:, 0]
        share = (((at - flat[:, 0]) * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-9)).clip(0, 1)
        near = nearness[:, 0] + share * (nearness[:, 1] - nearness[:, 0])
        over = np.linalg.norm(at - flat[:, 0] - share[..., None] * along, axis=2) < radii * near
        hidden = over & (near > self.camera.scale(points)[:, None])
        return 1 - hidden.any(axis=1).reshape(len(dice), -1).mean(axis=1)

    def _read(
        self, moments: list[Moment], capsules: tuple[Array, Array, Array], sway: Array
    ) -> list[tuple[Die, tuple[int, ...]]]:
        rng, found, dice = self.rng, [], moments[-1].dice
        blurs = np.abs((dice - moments[0].dice) * vec(*[1 / DIE] * 3, *[1] * 4)).max(axis=1) / self._blinded
        for pose, blur, seen in zip(dice, blurs.tolist(), self._in_sight(dice, capsules).tolist(), strict=True):
            if seen < self._needs - 0.2 or rng.random() > 1 / (1 + blur**2) * min(1, 0.5 + 2.5 * (seen - self._needs)):
                continue
            if (lie := self._lie(pose.tobytes())).in_view:
                corners = lie.corners @ sway[:, :2].T + sway[:, 2]
                least, most = corners.min(axis=0), corners.max(axis=0)
                size = (most - least) * 0.92
                centre = (least + most) / 2 + rng.normal(0, 0.012 + 0.12 * (1 - seen), 2) * size
                box = Box(*(centre - size / 2).tolist(), *size.tolist())
                colour = self._body * rng.uniform(0.7, 0.85) + rng.normal(0, 2 + 30 * (1 - seen), 3)
                levels = tuple(min(max(round(level), 0), 255) for level in colour.tolist())
                found.append((self._die(lie, box, seen, blur), levels))
        places = [mark for mark in self._marks if rng.random() < 0.6]
        if len(capsules[0]) and rng.random() < self._fooled:
            places.append(self.camera.pixels(capsules[0][rng.integers(len(capsules[0])), 0]))
        for place in places:
            size = DIE * float(self.camera.scale(np.zeros(3))) * (0.8 + place[0] % 0.7)
            box = Box(0, 0, size, size).around(complex(*(sway[:, :2] @ place + sway[:, 2])))
            flaw = Doubt.POSSIBLE_DIE if rng.random() < 0.8 else None
            found.append((Die(box, tuple((rng.dirichlet(np.ones(6)) * 0.6).tolist()), flaw), (90, 110, 140)))
        return found

    def _lie_of(self, written: bytes) -> Lie:
        pose = np.frombuffer(written)
        own = np.random.default_rng(np.abs(at_height(pose, 0) * 500).astype(int))
        corners, misreading = self.camera.pixels(CORNERS @ matrix(pose).T + pose[:3]), None
        if own.random() < self._hard:
            misreading = own.normal(0, 0.9, 6)
        middle = corners.mean(axis=0)
        inside = min(*middle, *(self.camera.size - middle)) / float(self.camera.scale(pose[:3]))  # metres
        return Lie(corners, upward(pose), inside > 0, inside < 0.45 * DIE, misreading)

    def _die(self, lie: Lie, box: Box, seen: float, blur: float) -> Die:
        rng, tilted, hard, cut_off = self.rng, lie.up.max() < 0.93, lie.misreading is not None, lie.cut_off
        clarity = 9 * min(seen + 0.1, 1) ** 2 / (1 + 4 * blur**2) * (0.25 if hard else 1)
        odds = np.exp(clarity * lie.up + (lie.misreading if hard else rng.normal(0, 0.9, 6)))
        presence = min(1, 0.55 + 0.1 * clarity + 0.2 * hard + rng.normal(0, 0.04))
        flaw = Doubt.COCKED if tilted and rng.random() < 0.6 else None
        flaw = Doubt.HIDDEN if cut_off or seen < rng.uniform(0.5, 0.9) else flaw
        flaw = Doubt.POSSIBLE_DIE if presence < 0.6 else flaw
        return Die(box, tuple((odds / odds.sum() * presence * 0.998).tolist()), flaw)
