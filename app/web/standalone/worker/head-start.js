// A copy of Python's memory with Titusen imported. Later starts begin from it, which saves most of their work.
// It leans on Pyodide's internals, which is one reason why that is pinned.

const root = new URL("../..", import.meta.url);
const NAME = `titusen ${root.pathname} head start`;
const key = (version, part) => new URL(`stored/${version}-${part}`, root);

const layouts = new WeakMap();
const layoutOf = (module) => layouts.get(module);

// The copy points into numpy's libraries. So they are linked before Python runs, and then always land in the same places.
export function link(module, libraries) {
  for (const path of libraries) module.loadDynamicLibrary(path, { global: false, nodelete: true }, {});
  layouts.set(module, `${module.wasmTable.length} ${module._malloc(1)}`);
}

// It is only ever a saving, so a failure is as if there were none.
const quietly = async (work) => {
  try {
    return await work();
  } catch {
    return undefined;
  }
};

export const dropHeadStart = () => quietly(() => caches.delete(NAME));

// `preface` is Pyodide's snapshot less the memory. `pour` fills that in piece by piece, so it is never held twice.
export const findHeadStart = (version) =>
  quietly(async () => {
    const found = (part) => caches.match(key(version, part), { cacheName: NAME });
    const [{ layout, size, preface }, memory] = [await (await found("about")).json(), await found("memory")];
    async function pour(module) {
      if (layoutOf(module) !== layout) throw new Error("it has another layout");
      module._emscripten_resize_heap(size);
      const reader = memory.body.getReader();
      let at = 0;
      for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        module.HEAPU8.set(piece.value, at);
        at += piece.value.length;
      }
      if (at !== size) throw new Error("it is cut short");
    }
    return { preface: new Uint8Array(preface), pour };
  });

export const keepHeadStart = (version, python) =>
  quietly(async () => {
    const [snapshot, module] = [python.makeMemorySnapshot(), python._module];
    const [from, size] = [snapshot.length - module.HEAPU8.length, module._sbrk(0)];
    const about = { layout: layoutOf(module), size, preface: [...snapshot.subarray(0, from)] };
    await dropHeadStart();
    const cache = await caches.open(NAME);
    await cache.put(key(version, "memory"), new Response(snapshot.subarray(from, from + size)));
    await cache.put(key(version, "about"), new Response(JSON.stringify(about)));
  });
