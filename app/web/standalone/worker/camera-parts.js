// What only the camera needs. It is loaded with the first picture, so a game by hand never waits for it.

import decode from "../../parts/jpeg-decoder.js";
import JpegEncoder from "../../parts/jpeg-encoder.js";
import { startNetworks } from "./networks.js";
import { startOpenCv } from "./opencv.js";
import { fetchPack, heapOf, unpack } from "./python.js";

// One for all pictures. Each makes 6 MB of tables, and to throw those away would swell the browser's heap by 100 MB.
const encoder = new JpegEncoder();

// A canvas packs and opens a JPEG only with a promise, which Python cannot wait for.
const jpegOn = (heap) => ({
  encode: (rgba, width, height, quality) =>
    encoder.encode({ data: heap(rgba, 4 * width * height), width, height }, quality),
  decode(address, length) {
    try {
      return decode(heap(address, length), { useTArray: true });
    } catch {
      return false;
    }
  },
});

function copyAsBgr(rgba, bgr) {
  const from = new Uint32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
  for (let pixel = 0, at = 0; pixel < from.length; pixel++, at += 3) {
    const colour = from[pixel];
    bgr[at] = colour >> 16;
    bgr[at + 1] = colour >> 8;
    bgr[at + 2] = colour;
  }
}

export async function startCameraParts(python) {
  const heap = heapOf(python);
  const [opencv, networks, reader] = await Promise.all([startOpenCv(heap), startNetworks(heap), fetchPack("reader")]);
  unpack(python, reader);
  const forPython = ({ width, height, rgba }) => ({
    width,
    height,
    fill: (address) => copyAsBgr(rgba, heap(address, 3 * width * height)),
  });
  return { opencv, networks, jpeg: jpegOn(heap), forPython, memory: () => opencv.memory() + networks.memory() };
}
