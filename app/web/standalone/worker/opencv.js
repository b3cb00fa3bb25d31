// Calls OpenCV.js for the stand-in of cv2, copying arrays from Python's heap and back.

import createOpenCv from "../../parts/opencv.js";
import { fetchPart } from "./python.js";

export async function startOpenCv(heap) {
  const compiled = await WebAssembly.compile(await (await fetchPart("opencv.wasm")).arrayBuffer());
  const cv = {};
  await new Promise((done, fail) => {
    cv.onRuntimeInitialized = () => done(); // not with `cv`, whose own `then` never ends
    cv.instantiateWasm = (imports, receive) => {
      WebAssembly.instantiate(compiled, imports).then(receive).catch(fail);
      return {};
    };
    createOpenCv(cv);
  });
  let made = []; // nothing frees these but `delete`
  let written = [];

  const own = (thing) => made[made.push(thing) - 1];

  function free() {
    for (const thing of made) thing.delete();
    made = [];
    written = [];
  }

  function argument(value) {
    if (value?.outlines) return written[written.push(own(new cv.MatVector())) - 1];
    if (value?.mats) {
      const all = own(new cv.MatVector());
      for (const each of value.mats) all.push_back(argument(each));
      return all;
    }
    if (!value?.mat && !value?.out) return value;
    const mat = own(value.mat ? new cv.Mat(...value.mat.slice(1)) : new cv.Mat());
    if (value.mat) {
      const { data } = mat;
      data.set(heap(value.mat[0], data.length));
    }
    if (value.out) written.push(mat);
    return mat;
  }

  const matsIn = (thing) =>
    thing instanceof cv.MatVector ? Array.from({ length: thing.size() }, (_each, at) => own(thing.get(at))) : [thing];

  return {
    // Gives what the function returns, and the shape of each array that it wrote. Those wait for `collect`.
    call(name, json) {
      free();
      let returned;
      try {
        returned = cv[name](...JSON.parse(json).map(argument));
      } catch (error) {
        throw error instanceof Error ? error : new Error(`${name}: ${cv.exceptionFromPtr(error).msg}`);
      }
      written = written.flatMap(matsIn);
      return JSON.stringify([returned ?? null, written.map((mat) => [mat.rows, mat.cols, mat.type()])]);
    },
    collect(json) {
      for (const [place, address] of JSON.parse(json).entries()) {
        const { data } = written[place];
        heap(address, data.length).set(data);
      }
      free();
    },
    memory: () => cv.HEAPU8.length,
  };
}
