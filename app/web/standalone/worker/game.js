// The worker that has the game. It answers the page's requests one at a time, each once its work is stored.

import { Disk, Displaced } from "./disk.js";
import { dropHeadStart } from "./head-start.js";
import { HOME, startPython } from "./python.js";

const TICK_MS = 200;
const SAVE_AGAIN_MS = 5000;

let python;
let backend;
let disk = null;
let queue = Promise.resolve();
let waiting = []; // requests for news
let camera = null;
let cameraStarted = null;
let stored = { at: 0, failing: false }; // seconds, as Python dates a game
let triedAt = 0;
let ticking = false;

const complain = (failure) => postMessage({ failure });

// After a failure here nothing more is answered, since it could not be stored.
function inTurn(job) {
  queue = queue.then(job).catch(async (error) => {
    if (!(error instanceof Displaced)) await dropHeadStart(); // in case that was the cause
    postMessage(error instanceof Displaced ? { displaced: true } : { stopped: String(error?.message ?? error) });
    return new Promise(() => {});
  });
}

async function start({ store, version, ...wishes }) {
  disk = store && new Disk(store);
  [python] = await Promise.all([startPython(version, complain), disk?.read()]);
  self.python = python; // for a developer's console, and for the tests
  disk?.fill(python.FS);
  stored.at = Date.now() / 1000;
  const { Backend } = python.pyimport("app.web.standalone.backend");
  backend = Backend(JSON.stringify(wishes), (order) => postMessage({ order }));
  stored.failing = Boolean(wishes.rescued);
  await save();
  setInterval(tick, TICK_MS);
  postMessage({ ready: true });
}

async function startCamera() {
  camera = await (await import("./camera-parts.js")).startCameraParts(python);
  python.pyimport("browser").camera = camera;
}

async function save() {
  const again = stored.failing && Date.now() - triedAt > SAVE_AGAIN_MS;
  if (!(backend.has_worked() || again) || !disk) return;
  triedAt = Date.now();
  try {
    await disk.save(python.FS, HOME);
    if (stored.failing) postMessage({ unstored: null });
    stored = { at: triedAt / 1000, failing: false };
  } catch (error) {
    if (error instanceof Displaced) throw error;
    if (error?.name === "QuotaExceededError") await dropHeadStart(); // the room is better spent on games
    stored.failing = true;
    postMessage({ unstored: { reason: error?.name ?? String(error), games: backend.unstored(stored.at) } });
  }
}

function answer({ id, method, path, query, body, picture }) {
  const given = backend.answer(method, path, query, body, picture && camera.forPython(picture));
  const [status, type, fileName, bytes] = given.toJs();
  given.destroy();
  return { reply: { id, status, type, fileName, bytes, spare: picture?.rgba } };
}

const waits = ({ method, path, query }) => backend.waits(method, path, query);

async function finish(replies = []) {
  await save();
  const due = waiting.filter((request) => !waits(request));
  waiting = waiting.filter((request) => !due.includes(request));
  for (const { reply } of [...replies, ...due.map(answer)])
    postMessage({ reply }, reply.spare ? [reply.spare.buffer] : []);
}

function tick() {
  if (ticking) return;
  ticking = true;
  inTurn(() => {
    ticking = false;
    backend.tick();
    return finish();
  });
}

async function take(request) {
  // Taps are answered meanwhile.
  if (request.picture) {
    try {
      cameraStarted ??= startCamera();
      await cameraStarted;
    } catch (error) {
      cameraStarted = null;
      complain(`camera's parts: ${error}`);
      return postMessage({ reply: { id: request.id, unread: String(error?.message ?? error) } });
    }
  }
  inTurn(() => (waits(request) ? waiting.push(request) : finish([answer(request)])));
}

function measure(id) {
  postMessage({ reply: { id, memory: python._module.HEAPU8.length + (camera?.memory() ?? 0) } });
}

self.onmessage = ({ data }) => {
  if (data.start) inTurn(() => start(data.start));
  else if (data.table) inTurn(() => backend.take_table(data.table.name, data.table.packed));
  else if (data.measure) inTurn(() => measure(data.id));
  else take(data);
};
