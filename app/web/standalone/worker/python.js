// Starts Python, with Titusen and its libraries.

import createPyodide from "../../parts/pyodide.asm.js";
import { loadPyodide } from "../../parts/pyodide.js";
import { dropHeadStart, findHeadStart, keepHeadStart, link } from "./head-start.js";

export const HOME = "/titusen";
const LIBRARY = "/library";
const TAR_BLOCK = 512;

export const part = (name) => new URL(`../../parts/${name}`, import.meta.url).href;

export async function fetchPart(name) {
  const reply = await fetch(part(name));
  if (!reply.ok) throw new Error(`${name}: ${reply.status} ${reply.statusText}`);
  return reply;
}

// A pack is a gzipped tar file. The browser opens it many times faster than Python would.
export async function fetchPack(name) {
  const opened = (await fetchPart(`${name}.pack`)).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(opened).arrayBuffer());
}

// Gives the paths.
export function unpack({ FS }, tar) {
  const paths = [];
  const letters = new TextDecoder();
  const field = (at, length) => letters.decode(tar.subarray(at, at + length)).split("\0")[0];
  for (let at = 0; tar[at]; ) {
    const path = [LIBRARY, field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    const size = Number.parseInt(field(at + 124, 12), 8);
    at += TAR_BLOCK;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, tar.subarray(at, at + size), { canOwn: true });
    paths.push(path);
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  return paths;
}

// Python writes a line at a time. Of a traceback, the last place and the error are enough.
function tracebacksTo(complain) {
  let place = "";
  return (line) => {
    console.debug(line);
    if (line.startsWith("  File ")) place = ` (${line.slice(7).replaceAll('"', "")})`;
    else if (/^\S/.test(line) && !line.startsWith("Traceback")) complain?.(line + place);
  };
}

async function launch(headStart, complain) {
  const packs = Promise.all([fetchPack("libraries"), fetchPack("titusen")]);
  async function createPyodideModule(settings) {
    const files = await packs;
    settings.onRuntimeInitialized = function () {
      const paths = files.flatMap((pack) => unpack(this, pack));
      link(
        this,
        paths.filter((path) => path.endsWith(".so")),
      );
    };
    const module = await createPyodide(settings);
    await headStart?.pour(module);
    return module;
  }
  const python = await loadPyodide({
    indexURL: part(""),
    createPyodideModule,
    env: { TITUSEN_HOME: HOME, PYTHONPATH: LIBRARY },
    stderr: tracebacksTo(complain),
    ...(headStart ? { _loadSnapshot: headStart.preface } : { _makeSnapshot: true }),
  });
  python.FS.mkdirTree(HOME);
  python.runPython("import random, app.web.standalone.backend; random.seed()"); // or the same player is always drawn
  return python;
}

// With the `version` of a site that is stored, it uses that one's head start, or makes it.
export async function startPython(version, complain) {
  const headStart = version && (await findHeadStart(version));
  try {
    if (headStart) return await launch(headStart, complain);
  } catch (error) {
    complain?.(`head start: ${error}`);
    await dropHeadStart();
  }
  const python = await launch(null, complain);
  if (version) await keepHeadStart(version, python);
  return python;
}

// A view is taken anew each time, since the heap moves when it grows.
export const heapOf = (python) => (address, length) => python._module.HEAPU8.subarray(address, address + length);
