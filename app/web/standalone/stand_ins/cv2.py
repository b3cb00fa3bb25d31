"""OpenCV, on OpenCV.js. What that lacks, and what is quicker without copying there and back, is done in numpy."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

import browser
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pair = Sequence[float]

BORDER_CONSTANT, BORDER_REPLICATE, BORDER_TRANSPARENT = 0, 1, 5
CHAIN_APPROX_SIMPLE, RETR_EXTERNAL, FILLED = 2, 0, -1
CMP_EQ, DIST_L2, MORPH_OPEN = 0, 2, 2
COLOR_RGBA2BGR, COLOR_BGR2GRAY = 3, 6
IMWRITE_JPEG_QUALITY = 1
INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA, WARP_INVERSE_MAP = 0, 1, 2, 3, 16
NORM_INF, NORM_L1 = 1, 2
OPTFLOW_USE_INITIAL_FLOW = 4
ROTATE_90_CLOCKWISE, ROTATE_180, ROTATE_90_COUNTERCLOCKWISE = 0, 1, 2
TM_CCOEFF_NORMED = 5

_DEPTHS = [np.dtype(name) for name in ("uint8", "int8", "uint16", "int16", "int32", "float32", "float64")]
_OUT, _OUTLINES = {"out": True}, {"outlines": True}
_RANSAC_PAIRS = 64  # with half of the points astray, all of them are spoilt once in a hundred million times


class _Changed:
    """An argument that OpenCV both reads and writes."""

    def __init__(self, array: Array) -> None:
        self.array = array


def _call(name: str, *arguments: object) -> list[Any]:
    """What the function returns, and then each array that it wrote."""
    held: list[Array] = []

    def described(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        array = np.ascontiguousarray(value.array if isinstance(value, _Changed) else value)
        held.append(array)
        rows, columns, channels = (*array.shape, 1, 1)[:3]
        kind = _DEPTHS.index(array.dtype) + 8 * (channels - 1)
        return {"mat": [browser.address_of(array), rows, columns, kind], "out": isinstance(value, _Changed)}

    opencv = browser.camera.opencv
    returned, shapes = json.loads(opencv.call(name, json.dumps(arguments, default=described)))
    written = [
        np.empty((rows, columns) if kind < 8 else (rows, columns, kind // 8 + 1), _DEPTHS[kind % 8])
        for rows, columns, kind in shapes
    ]
    if written:
        opencv.collect(json.dumps([browser.address_of(array) for array in written]))
    return [returned, *written]


def _array(name: str, *arguments: object) -> Array:
    result: Array = _call(name, *arguments)[1]
    return result


def _size(size: Pair) -> dict[str, float]:
    return {"width": size[0], "height": size[1]}


def _scalar(value: Sequence[float]) -> list[float]:
    return [*value, 0, 0, 0, 0][:4]


def setNumThreads(count: int) -> None:
    """There is only one."""


def setLogLevel(level: int) -> None:
    """Nobody reads the log."""


def resize(src: Array, dsize: Pair, interpolation: int = INTER_LINEAR) -> Array:
    return _array("resize", src, _OUT, _size(dsize), 0, 0, interpolation)


def rotate(src: Array, rotateCode: int) -> Array:
    return np.ascontiguousarray(np.rot90(src, -1 - rotateCode))


def warpAffine(
    src: Array,
    M: Array,
    dsize: Pair,
    dst: Array | None = None,
    flags: int = INTER_LINEAR,
    borderMode: int = BORDER_CONSTANT,
) -> Array:
    out = _OUT if dst is None else _Changed(dst)
    return _into(dst, _array("warpAffine", src, out, M, _size(dsize), flags, borderMode, _scalar(())))


def copyMakeBorder(
    src: Array, top: int, bottom: int, left: int, right: int, borderType: int, value: Sequence[float] = ()
) -> Array:
    return _array("copyMakeBorder", src, _OUT, top, bottom, left, right, borderType, _scalar(value))


def cvtColor(src: Array, code: int) -> Array:
    return _array("cvtColor", src, _OUT, code)


def split(m: Array) -> tuple[Array, ...]:
    return tuple(np.ascontiguousarray(m[..., channel]) for channel in range(m.shape[2]))


def LUT(src: Array, lut: Array) -> Array:
    return _array("LUT", src, lut, _OUT)


def transform(src: Array, m: Array) -> Array:
    return _array("transform", src, _OUT, m)


def absdiff(src1: Array, src2: Array) -> Array:
    difference: Array = np.maximum(src1, src2) - np.minimum(src1, src2)
    return difference


max, min = np.maximum, np.minimum


def compare(src1: Array, src2: Array, cmpop: int) -> Array:
    return _array("compare", src1, src2, _OUT, cmpop)


def addWeighted(src1: Array, alpha: float, src2: Array, beta: float, gamma: float) -> Array:
    return _array("addWeighted", src1, alpha, src2, beta, gamma, _OUT)


def copyTo(src: Array, mask: Array, dst: Array) -> Array:
    pixel = f"V{src.nbytes // mask.size}"  # numpy is slow to spread a mask over the channels
    np.putmask(dst.view(pixel), mask, src.view(pixel))
    return dst


def mean(src: Array) -> tuple[float, ...]:
    return tuple(_call("mean", src)[0]) if src.size else (0.0,) * 4


def norm(src1: Array, src2: Array, normType: int) -> float:
    difference = absdiff(src1, src2)
    return float({NORM_INF: difference.max, NORM_L1: difference.sum}[normType]())  # type: ignore[operator]


def blur(src: Array, ksize: Pair) -> Array:
    return _array("blur", src, _OUT, _size(ksize))


def boxFilter(src: Array, ddepth: int, ksize: Pair, normalize: bool = True) -> Array:
    return _array("boxFilter", src, _OUT, ddepth, _size(ksize), {"x": -1, "y": -1}, normalize)


def medianBlur(src: Array, ksize: int) -> Array:
    return _array("medianBlur", src, _OUT, ksize)


def matchTemplate(image: Array, templ: Array, method: int) -> Array:
    return _array("matchTemplate", image, templ, _OUT, method)


def GaussianBlur(src: Array, ksize: Pair, sigmaX: float) -> Array:
    return _array("GaussianBlur", src, _OUT, _size(ksize), sigmaX)


def dilate(src: Array, kernel: Array) -> Array:
    return _array("dilate", src, _OUT, kernel)


def morphologyEx(src: Array, op: int, kernel: Array) -> Array:
    return _array("morphologyEx", src, _OUT, op, kernel)


def distanceTransform(src: Array, distanceType: int, maskSize: int) -> Array:
    return _array("distanceTransform", src, _OUT, distanceType, maskSize)


def connectedComponents(image: Array) -> tuple[Any, ...]:
    return tuple(_call("connectedComponents", image, _OUT))


def floodFill(image: Array, mask: None, seedPoint: Pair, newVal: Sequence[float], flags: int = 4) -> None:
    """For a picture with one channel. It fills in place, and gives nothing back."""
    x, y = map(int, seedPoint)
    labels = _array("connectedComponents", (image == image[y, x]).view(np.uint8), _OUT, flags, 4)
    image[labels == labels[y, x]] = newVal[0]


def findContours(image: Array, mode: int, method: int) -> tuple[tuple[Array, ...], Array]:
    _returned, *outlines, hierarchy = _call("findContours", image, _OUTLINES, _OUT, mode, method)
    return tuple(outlines), hierarchy


def drawContours(
    image: Array, contours: Sequence[Array], contourIdx: int, color: Sequence[float], thickness: int = 1
) -> Array:
    if not len(contours):
        return image
    drawn = _array("drawContours", _Changed(image), {"mats": contours}, contourIdx, _scalar(color), thickness)
    return _into(image, drawn)


def contourArea(contour: Array) -> float:
    return float(_call("contourArea", contour)[0])


def boundingRect(array: Array) -> tuple[int, ...]:
    box = _call("boundingRect", array if array.dtype == np.uint8 else array.reshape(-1, 1, 2))[0]
    return box["x"], box["y"], box["width"], box["height"]


def goodFeaturesToTrack(image: Array, maxCorners: int, qualityLevel: float, minDistance: float) -> Array | None:
    corners = _array("goodFeaturesToTrack", image, _OUT, maxCorners, qualityLevel, minDistance)
    return corners if corners.size else None


def calcOpticalFlowPyrLK(
    prevImg: Array, nextImg: Array, prevPts: Array, nextPts: Array, winSize: Pair, maxLevel: int, flags: int
) -> tuple[Array, ...]:
    until = {"type": 3, "maxCount": 30, "epsilon": 0.01}  # OpenCV's default
    arguments = prevImg, nextImg, prevPts, _Changed(nextPts), _OUT, _OUT, _size(winSize), maxLevel, until, flags
    return tuple(_call("calcOpticalFlowPyrLK", *arguments)[1:])


def estimateAffinePartial2D(from_: Array, to: Array, ransacReprojThreshold: float) -> tuple[Array | None, Array]:
    """The turn, scale and shift that most points agree on, and which ones do. As x + yj, it is a straight line."""
    before, after = (points.reshape(-1, 2).astype(float) @ np.array([1, 1j]) for points in (from_, to))
    pairs = np.array([(one, other) for one in range(len(before)) for other in range(one)], int).reshape(-1, 2)
    one, other = pairs[before[pairs[:, 0]] != before[pairs[:, 1]]].T
    if not len(one):
        return None, np.zeros((len(before), 1), np.uint8)
    tried = np.linspace(0, len(one) - 1, _RANSAC_PAIRS).astype(int)
    one, other = one[tried, None], other[tried, None]
    turns = (after[one] - after[other]) / (before[one] - before[other])
    agree = np.abs(after[one] + turns * (before - before[one]) - after) <= ransacReprojThreshold
    best = agree[agree.sum(axis=1).argmax()]
    spread = before[best] - before[best].mean()
    turn = np.vdot(spread, after[best]) / np.vdot(spread, spread)
    shift = after[best].mean() - turn * before[best].mean()
    pose = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    return pose, best.astype(np.uint8)[:, None]


def imencode(ext: str, img: Array, params: Sequence[int]) -> tuple[bool, Array]:
    """Only JPEG, with its quality as the one parameter."""
    rgba = np.empty((*img.shape[:2], 4), np.uint8)
    rgba[..., :3] = img[..., ::-1]
    packed = browser.camera.jpeg.encode(browser.address_of(rgba), *img.shape[1::-1], params[1])
    return True, np.frombuffer(packed.to_bytes(), np.uint8)


def _into(target: Array | None, result: Array) -> Array:
    if target is None:
        return result
    target[...] = result
    return target
