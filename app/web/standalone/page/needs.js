// What Titusen needs of a browser.

import { _ } from "./words.js";

const START = [0, 97, 115, 109, 1, 0, 0, 0]; // of every WebAssembly module
const WITH_EXCEPTIONS = [1, 4, 1, 96, 0, 0, 13, 3, 1, 0, 0]; // a function's type, and a tag of that type
const WITH_SIMD = [1, 5, 1, 96, 0, 1, 123]; // the type of a function that gives a vector

const runs = (sections) => Boolean(window.WebAssembly?.validate(new Uint8Array([...START, ...sections])));
const missing = (needs) => Object.keys(needs).filter((name) => !needs[name]);

export const lacksToPlay = () =>
  missing({
    WebAssembly: window.WebAssembly,
    "WebAssembly exceptions": !window.WebAssembly || runs(WITH_EXCEPTIONS),
    "Web Workers": window.Worker,
    DecompressionStream: window.DecompressionStream,
    BroadcastChannel: window.BroadcastChannel,
    dialog: window.HTMLDialogElement,
  });

export const lacksToRead = () => missing({ "WebAssembly SIMD": runs(WITH_SIMD) });

export const lacksOffline = () =>
  missing(
    window.isSecureContext
      ? { "Service Workers": navigator.serviceWorker, "Cache Storage": window.caches }
      : { HTTPS: false },
  );

export const tooOld = (lacks) =>
  _("This browser lacks {what}, which Titusen needs. Update it, or try another browser.", { what: lacks.join(", ") });
