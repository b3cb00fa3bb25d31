// Runs the networks for the stand-in of onnxruntime.
//
// Python cannot wait for a promise in every browser, so this calls onnxruntime-web's own synchronous functions. They are
// internal, which is why its version is pinned.

import createRuntime from "../../parts/onnxruntime.js";
import { part } from "./python.js";

const KINDS = { float32: [1, 4], uint8: [2, 1] }; // ONNX's number for each, and its bytes
const ALL_OPTIMISATIONS = 99;
const ERRORS_ONLY = 3;
const ON_THE_CPU = 1;

export async function startNetworks(heap) {
  const ort = await createRuntime({ numThreads: 1, locateFile: () => part("onnxruntime.wasm") });
  const word = (address) => ort.getValue(address, "*") >>> 0;

  function words(values) {
    const address = ort.stackAlloc(4 * values.length);
    for (const [place, value] of values.entries()) ort.setValue(address + 4 * place, value, "i32");
    return address;
  }

  function text(name) {
    const size = ort.lengthBytesUTF8(name) + 1;
    const address = ort.stackAlloc(size);
    ort.stringToUTF8(name, address, size);
    return address;
  }

  function onStack(work) {
    const top = ort.stackSave();
    try {
      return work();
    } finally {
      ort.stackRestore(top);
    }
  }

  function check(worked) {
    if (worked) return worked;
    const error = words([0, 0]);
    ort._OrtGetLastError(error, error + 4);
    throw new Error(ort.UTF8ToString(word(error + 4)));
  }

  function withCopy(address, length, work) {
    const copy = ort._malloc(length);
    try {
      ort.HEAPU8.set(heap(address, length), copy);
      return onStack(() => work(copy));
    } finally {
      ort._free(copy);
    }
  }

  function namesIn(session) {
    const found = words([0, 0]);
    check(ort._OrtGetInputOutputCount(session, found, found + 4) === 0);
    const [inputs, outputs] = [word(found), word(found + 4)];
    const names = Array.from({ length: inputs + outputs }, (_each, place) => {
      check(ort._OrtGetInputOutputMetadata(session, place, found, found + 4) === 0);
      const name = ort.UTF8ToString(word(found));
      for (const address of [word(found), word(found + 4)]) if (address) ort._OrtFree(address);
      return name;
    });
    return { inputs: names.slice(0, inputs), outputs: names.slice(inputs) };
  }

  function opened(tensor) {
    const found = words([0, 0, 0, 0]);
    check(ort._OrtGetTensorData(tensor, found, found + 4, found + 8, found + 12) === 0);
    const shape = Array.from({ length: word(found + 12) }, (_each, place) => word(word(found + 8) + 4 * place));
    ort._OrtFree(word(found + 8));
    return { tensor, shape, address: word(found + 4) };
  }

  const count = (shape) => shape.reduce((product, side) => product * side, 1);

  function open(weights, length) {
    const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0);
    const session = withCopy(weights, length, (copy) => check(ort._OrtCreateSession(copy, length, options)));
    ort._OrtReleaseSessionOptions(options);
    let results = [];
    return {
      ...onStack(() => namesIn(session)),
      // Gives the shape of each output. They wait for `collect`.
      run(json) {
        const [input, kind, shape, address, names] = JSON.parse(json);
        const [type, size] = [KINDS[kind][0], KINDS[kind][1] * count(shape)];
        results = withCopy(address, size, (copy) => {
          const tensor = check(ort._OrtCreateTensor(type, copy, size, words(shape), shape.length, ON_THE_CPU));
          const [wanted, outputs] = [words(names.map(text)), words(names.map(() => 0))];
          const failed = ort._OrtRun(
            session,
            words([text(input)]),
            words([tensor]),
            1,
            wanted,
            names.length,
            outputs,
            0,
          );
          ort._OrtReleaseTensor(tensor);
          check(!failed);
          return names.map((_name, place) => opened(word(outputs + 4 * place)));
        });
        return JSON.stringify(results.map((result) => result.shape));
      },
      collect(...addresses) {
        for (const [place, { tensor, shape, address }] of results.entries()) {
          const size = 4 * count(shape);
          heap(addresses[place], size).set(ort.HEAPU8.subarray(address, address + size));
          ort._OrtReleaseTensor(tensor);
        }
      },
    };
  }

  onStack(() => check(ort._OrtInit(1, ERRORS_ONLY) === 0));
  return { open, memory: () => ort.HEAPU8.length };
}
