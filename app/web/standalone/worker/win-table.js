// A worker that works out one win table, beside the one that has the game.

import { startPython } from "./python.js";

self.onmessage = async ({ data: { order, version } }) => {
  try {
    const python = await startPython(version);
    const path = python.pyimport("app.web.standalone.one_thread").build_ordered(order);
    postMessage({ name: path.split("/").at(-1), packed: python.FS.readFile(path) });
  } catch (error) {
    postMessage({ failure: `win table: ${error}` });
  }
};
