// The self-check: tries each thing that Titusen needs, and fits what it finds on one screen. No saved game is touched.

import { byId, el, sleep } from "../../page/dom.js";
import { ask, packFrame, prepareForFrames, useCarrier } from "../../page/link.js";
import { Backend } from "./backend.js";
import { failures } from "./failures.js";
import { installed, installTheRest, installToPlay } from "./installing.js";
import { lacksToPlay, lacksToRead, tooOld } from "./needs.js";
import { ROOT } from "./offline.js";
import { LEAST_RATE } from "./pace.js";
import { _, language } from "./words.js";

const STORE = `titusen ${ROOT.pathname} check`;
const SIDE = 1280; // pixels
const FILM_S = 3.4; // of the demo, by when its first throw lies still
const FILM_RATE = 10;
const UNUSUAL = 3; // frames
const FIRST_THROW = "1-2-4-4-4-6";
const FRAME_MS = 66;
const CAMERA_MS = 4000;
const ASKING_MS = 30000; // for the player to allow the camera

const video = byId("video");
const canvas = el("canvas");
const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;
const since = (began) => Math.round(performance.now() - began);
const event = (name) =>
  new Promise((done, fail) => {
    video.addEventListener(name, done, { once: true });
    video.onerror = () => fail(new Error(_("This browser cannot play the film.")));
  });
let failed = 0;
let backend;
let trouble = "";

// `test` gives what it found, or throws.
async function row(name, test) {
  const found = el("td", {}, "…");
  byId("report").append(el("tr", {}, el("th", {}, name), found));
  try {
    found.textContent = await test((text) => {
      found.textContent = text;
    });
    return true;
  } catch (error) {
    found.textContent = `✗ ${error.name === "Error" ? "" : `${error.name}: `}${error.message}`;
    found.className = "failed";
    failed++;
    return false;
  }
}

function demand(holds, text) {
  if (!holds) throw new Error(text);
  return text;
}

async function offline(say) {
  const show = (share) => say(`${Math.floor(100 * share)}%`);
  await installToPlay((here, all) => show(here / all));
  demand(!installed.refused, installed.refused);
  installTheRest();
  for (; !(installed.whole || installed.stuck || installed.refused); await sleep(200)) show(installed.share);
  demand(installed.whole, installed.refused || _("The camera's parts could not be fetched."));
  const home = matchMedia("(display-mode: standalone)").matches ? _("on the home screen") : _("in a browser tab");
  return `${_("version {version}", { version: installed.list.version })}, ${home}`;
}

async function start() {
  demand(!lacksToPlay().length, tooOld(lacksToPlay()));
  try {
    indexedDB.deleteDatabase(STORE);
  } catch {
    // Saving fails too, and says why.
  }
  const began = performance.now();
  await new Promise((done, fail) => {
    backend = new Backend({ store: STORE, demo: true, language: language() }, ({ stopped, unstored }) => {
      trouble = stopped ?? unstored?.reason ?? "";
      if (!stopped) return;
      backend.end(stopped);
      fail(new Error(stopped.slice(-200)));
    });
    backend.ready.then(done);
  });
  useCarrier(backend);
  return `${since(began)} ms`;
}

async function saving() {
  let began;
  for (const move of ["turn 1000", "undo"]) {
    const { revision } = await ask("/game");
    began = performance.now();
    await ask("/move", { body: JSON.stringify({ id: move, revision, move }) });
  }
  const ms = since(began);
  demand(!trouble, trouble);
  const { usage, quota } = (await navigator.storage?.estimate?.()) ?? {};
  const kept = (await navigator.storage?.persist?.()) ? _("kept for good") : _("may be cleared");
  return [`${ms} ms`, quota && `${megabytes(usage)} / ${megabytes(quota)}`, kept].filter(Boolean).join(", ");
}

async function timed(time) {
  const began = performance.now();
  const status = await ask("/frame", { body: await packFrame(canvas, video, SIDE), query: { time } });
  return { ms: performance.now() - began, dice: status.dice.map((die) => die.label).sort() };
}

// The slower half of the frames have dice that move. The very slowest went to compiling, or to a closer look.
async function film(say) {
  demand(!lacksToRead().length, tooOld(lacksToRead()));
  video.src = URL.createObjectURL(await (await fetch(new URL("parts/demo.mp4", ROOT))).blob());
  await event("loadedmetadata");
  await video.play().then(
    () => video.pause(),
    () => {},
  ); // iOS shows no frame of a film that has not played
  await prepareForFrames();
  await ask("/camera", { method: "POST" });
  const frames = [];
  for (let time = 0.01; time < FILM_S; time += 1 / FILM_RATE) {
    say(`${Math.floor((100 * time) / FILM_S)}%`);
    video.currentTime = time;
    await event("seeked");
    frames.push(await timed(time));
  }
  const read = frames.at(-1).dice.join("-");
  demand(read === FIRST_THROW, _("read {read}, not {right}", { read: read || "–", right: FIRST_THROW }));
  const busy = frames
    .map((frame) => frame.ms)
    .sort((one, other) => other - one)
    .slice(UNUSUAL, UNUSUAL + frames.length / 2);
  const rate = (1000 * busy.length) / busy.reduce((sum, ms) => sum + ms);
  const found = _("right, at {rate} frames a second ({least} needed)", {
    rate: rate.toFixed(1),
    least: Math.ceil(LEAST_RATE),
  });
  return demand(rate >= LEAST_RATE, found);
}

async function camera() {
  demand(navigator.mediaDevices?.getUserMedia, _("This browser gives pages no camera."));
  const wanted = { facingMode: { ideal: "environment" }, width: { ideal: 1280 }, height: { ideal: 720 } };
  const stream = await Promise.race([navigator.mediaDevices.getUserMedia({ video: wanted }), sleep(ASKING_MS)]);
  demand(stream, _("The camera was not allowed in time."));
  try {
    video.srcObject = stream;
    await video.play();
    await ask("/camera", { method: "POST" });
    let count = 0;
    const began = performance.now();
    for (; since(began) < CAMERA_MS; count++) await Promise.all([timed(FILM_S + since(began) / 1000), sleep(FRAME_MS)]);
    const rate = (1000 * count) / since(began);
    const lenses = (await navigator.mediaDevices.enumerateDevices()).filter(
      (each) => each.kind === "videoinput",
    ).length;
    const size = `${video.videoWidth}×${video.videoHeight}`;
    return demand(
      rate >= LEAST_RATE,
      _("{size}, {rate} frames a second, lenses: {lenses}", { size, rate: rate.toFixed(1), lenses }),
    );
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

async function memory() {
  const used = _("{size} set aside for Python and the reader", { size: megabytes(await backend.memory()) });
  return navigator.deviceMemory
    ? `${used}; ${_("the phone has {size} GB or more", { size: navigator.deviceMemory })}`
    : used;
}

async function awake() {
  demand(navigator.wakeLock, _("Turn automatic locking off while you play."));
  const lock = await navigator.wakeLock.request("screen").catch(() => null);
  await lock?.release();
  return lock ? _("yes") : _("only after a tap");
}

function voices() {
  const own = window.speechSynthesis?.getVoices().filter((voice) => voice.localService) ?? [];
  const spoken = ["en", "nb", "no"].filter((code) => own.some((voice) => voice.lang.startsWith(code)));
  return spoken.join(", ") || _("none, so the game cannot be called aloud");
}

const earlier = failures();
document.documentElement.lang = language();
byId("heading").textContent = _("Self-check");
byId("back").textContent = _("Back to the game");
byId("verdict").textContent = _("Checking. It takes up to a minute.");
window.speechSynthesis?.getVoices(); // which are fetched when they are first asked for

async function checkAll() {
  await row(
    _("Browser"),
    () => `${navigator.userAgent.replace("Mozilla/5.0 ", "")}; ${navigator.hardwareConcurrency} CPU`,
  );
  await row(_("Offline"), offline);
  if (await row(_("Start"), start)) {
    await row(_("Saving"), saving);
    await row(_("Reading"), film);
    await row(_("Camera"), camera);
    await row(_("Memory"), memory);
    backend.end("done");
  }
  video.remove();
  await row(_("Stays awake"), awake);
  await row(_("Voices"), voices);
  const all = [...new Set([...earlier, ...failures()])];
  await row(_("Latest errors"), () => all.join("\n") || _("none"));
  byId("verdict").textContent = failed
    ? _("Checks that failed: {count}. A screenshot of this tells why.", { count: failed })
    : _("Everything works.");
  byId("verdict").className = failed ? "failed" : "passed";
}

checkAll();
