"""Calls every function of the stand-in for cv2 as Titusen does. It runs natively, and in the browser."""

import cv2
import numpy as np


def results():
    """By name, each as a list of arrays."""
    y, x = np.mgrid[:48, :64]
    blocks = ((x // 9) * 53 + (y // 7) * 101) % 200
    picture = np.dstack([blocks, (blocks + 3 * x) % 256, (blocks + 5 * y) % 256]).astype(np.uint8)
    other, grey = np.roll(picture, (1, 2), (0, 1)), cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    mask = ((np.hypot(x - 20, y - 20) < 12) & (np.hypot(x - 20, y - 20) > 4) | (x > 50) & (y < 9)).astype(np.uint8)
    pose, square = np.array([[0.99, 0.05, 1.5], [-0.05, 0.99, -2.0]]), np.ones((3, 3), np.uint8)
    corners = cv2.goodFeaturesToTrack(grey, 20, 0.005, 10)
    astray = cv2.transform(corners, pose)
    astray[::4] += 5
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    cv2.floodFill(filled := mask.copy(), None, (0, 0), (2,), flags=8)
    flow = {"winSize": (13, 13), "maxLevel": 2, "flags": cv2.OPTFLOW_USE_INITIAL_FLOW}
    methods = (cv2.INTER_LINEAR, cv2.INTER_AREA, cv2.INTER_CUBIC)
    sizes = ((32, 24), (41, 29), (90, 70))
    found = {
        "resize": [cv2.resize(picture, size, interpolation=method) for size in sizes for method in methods]
        + [cv2.resize(picture[3:41, 5:45], (20, 19)), cv2.resize(grey, (32, 24))],
        "rotate": [
            cv2.rotate(picture, turn)
            for turn in (cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE)
        ],
        "warpAffine": [
            cv2.warpAffine(mask, np.round(pose), (64, 48), flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE),
            cv2.warpAffine(picture, np.round(pose), (64, 48), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP),
            cv2.warpAffine(picture, np.round(pose), (64, 48), dst=other.copy(), borderMode=cv2.BORDER_TRANSPARENT)[
                2:-4, 4:-2
            ],
        ],
        "copyMakeBorder": [
            cv2.copyMakeBorder(picture, 1, 2, 3, 4, cv2.BORDER_CONSTANT, value=(114, 9, 0)),
            cv2.copyMakeBorder(mask[2:-2, 2:-2], 2, 2, 2, 2, cv2.BORDER_REPLICATE),
            cv2.copyMakeBorder(mask, 0, 0, 0, 0, cv2.BORDER_CONSTANT),
        ],
        "cvtColor": [grey, cv2.cvtColor(np.dstack([picture, grey]), cv2.COLOR_RGBA2BGR)],
        "split": cv2.split(picture),
        "LUT": [cv2.LUT(picture, np.arange(256, dtype=np.uint8)[::-1])],
        "transform": [cv2.transform(picture, np.diag([0.5, 1.0, 1.5])), astray],
        "absdiff": [cv2.absdiff(picture, other)],
        "max": [cv2.max(picture, other)],
        "min": [cv2.min(picture, other)],
        "compare": [cv2.compare(mask, np.ones_like(mask), cv2.CMP_EQ)],
        "addWeighted": [cv2.addWeighted(picture, 0.8, other, 0.2, 0)],
        "copyTo": [cv2.copyTo(picture, mask, other.copy()), cv2.copyTo(grey, mask, mask.copy())],
        "mean": [cv2.mean(picture[5:20, 7:30]), cv2.mean(picture[:0])],
        "norm": [cv2.norm(picture, other, kind) for kind in (cv2.NORM_INF, cv2.NORM_L1)],
        "blur": [cv2.blur(picture, (2, 2))],
        "boxFilter": [cv2.boxFilter(mask, -1, (5, 5), normalize=False)],
        "medianBlur": [cv2.medianBlur(grey, 11)],
        "matchTemplate": [
            cv2.matchTemplate(levels := grey.astype(np.float32), levels[3:14, 4:15], cv2.TM_CCOEFF_NORMED)
        ],
        "GaussianBlur": [cv2.GaussianBlur(grey, (3, 3), 0)],
        "dilate": [cv2.dilate(mask, np.ones((9, 9), np.uint8))],
        "morphologyEx": [cv2.morphologyEx(mask, cv2.MORPH_OPEN, square)],
        "distanceTransform": [cv2.distanceTransform(mask, cv2.DIST_L2, 3)],
        "connectedComponents": cv2.connectedComponents(mask),
        "floodFill": [filled],
        "findContours": [outline.reshape(-1, 2) for outline in outlines],
        "drawContours": [cv2.drawContours(np.zeros_like(mask), some, -1, (1,), cv2.FILLED) for some in (outlines, [])],
        "contourArea": [cv2.contourArea(outline) for outline in outlines],
        "boundingRect": [cv2.boundingRect(mask), cv2.boundingRect(np.array([(1.5, 2.5), (9.2, 7.7)], np.float32))],
        "goodFeaturesToTrack": [corners.reshape(-1, 2), cv2.goodFeaturesToTrack(0 * grey, 20, 0.005, 10) is None],
        "calcOpticalFlowPyrLK": [
            each.ravel()
            for each in cv2.calcOpticalFlowPyrLK(
                grey, cv2.cvtColor(other, cv2.COLOR_BGR2GRAY), corners, corners.copy(), **flow
            )[:2]
        ],
        "estimateAffinePartial2D": [
            each.ravel() for each in cv2.estimateAffinePartial2D(corners, astray, ransacReprojThreshold=0.5)
        ],
    }
    return {name: [np.asarray(each).tolist() for each in arrays] for name, arrays in found.items()}
