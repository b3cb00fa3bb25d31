// This phone as the camera.

import { button, byId, draw, el, remembered, sleep } from "./dom.js";
import { ask, packFrame, prepareForFrames, showTrouble } from "./link.js";
import { takePhoto } from "./photo.js";
import { markDice } from "./pictures.js";
import { _ } from "./words.js";

const FRAME_MS = 66;
const NEW_PICTURE_MS = 35; // how much longer to wait for one: a picture that is sent twice looks like a freeze
const SIDE = 1280; // pixels
const MARKS_SIDE = 640;
const RETRY_MS = 3000;
const SAID_MS = 5000;
const SIDES = ["environment", "user"];

const video = byId("video");
const marks = byId("marks");
const picture = document.createElement("canvas");
let running = null; // stands for the present run, so that an earlier one knows to stop
let stream = null;
let alone = false; // the page is only a camera
let said = { text: "", until: 0 };
let claimed = false;
let lenses = [];
let film = null;
let remarkOn = () => null;
let remark = {};
let newPicture = false;
let clock = { seconds: 0, steady: performance.now(), wall: Date.now() };

export const filming = () => running !== null;

// Plays the film at `address` in place of the camera.
export function useFilm(address, ended) {
  film = { address, ended };
}

// After each frame, `given` gets the milliseconds that it took. It may give a `text` to show, and `photo` to offer one.
export function remarkOnFrames(given) {
  remarkOn = given;
}

// The steady clock may stand still while the phone sleeps, and the other may be set back.
function now() {
  const [steady, wall] = [performance.now(), Date.now()];
  const [passed, slept] = [steady - clock.steady, wall - clock.wall > steady - clock.steady + 500];
  clock = { seconds: clock.seconds + (slept ? wall - clock.wall : passed) / 1000, steady, wall };
  return clock.seconds;
}

function say(text, ms = 0) {
  if (ms) said = { text, until: performance.now() + ms };
  byId("line").textContent = performance.now() < said.until ? said.text : text;
}

function release() {
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = null;
  marks.width = 0;
}

const chosenLens = () => remembered("lens") || SIDES[0];

// Phones name their lenses in no common way, so they are listed only where there are more than a back and a front one.
function lensChoice() {
  const named = lenses.length > SIDES.length ? lenses : [];
  const options = [
    [SIDES[0], _("Back camera")],
    [SIDES[1], _("Front camera")],
    ...named.map((lens) => [lens.deviceId, lens.label]),
  ];
  const onchange = ({ target }) => {
    remembered("lens", target.value);
    claimed = false; // which tells Titusen that the earlier pictures are of another view
    release();
  };
  return el(
    "select",
    { id: "lens-choice", "aria-label": _("Lens"), onchange },
    options.map(([value, label]) => el("option", { value, selected: value === chosenLens() }, label)),
  );
}

export function drawLens() {
  const seen = Boolean(stream || film);
  byId("preview").hidden = !seen;
  byId("lens").classList.toggle("dark", !seen);
  byId("lens").classList.toggle("remarked", filming() && Boolean(remark.text));
  document.body.classList.toggle("slow", filming() && remark.photo === true);
  document.body.classList.toggle("filming", filming() && !film);
  draw("lens-buttons", [seen, filming(), lenses.length, remark.photo], () => [
    !seen &&
      button(filming() ? _("Try again") : _("Use this phone as the camera"), () => startFilming(true), "", {
        id: "film",
      }),
    !film && (!stream || remark.photo === true) && button(_("Take a photo"), takePhoto, "", { id: "button" }),
    filming() && lenses.length > 1 && lensChoice(),
    !alone && !film && button(filming() ? _("Stop being the camera") : _("Close"), () => stopFilming(), "quiet"),
  ]);
}

async function open(run) {
  release();
  if (!navigator.mediaDevices?.getUserMedia) throw new DOMException("", "NotSupportedError");
  const lens = chosenLens();
  const which = SIDES.includes(lens) ? { facingMode: { ideal: lens } } : { deviceId: { exact: lens } };
  let opened;
  try {
    opened = await navigator.mediaDevices.getUserMedia({
      video: { ...which, width: { ideal: 1280 }, height: { ideal: 720 } },
    });
  } catch (error) {
    if (!which.deviceId || !["OverconstrainedError", "NotFoundError"].includes(error.name)) throw error;
    remembered("lens", ""); // a browser may give its lenses new ids
    return open(run);
  }
  release();
  stream = opened;
  if (run !== running) return release();
  video.srcObject = stream;
  lenses = (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
}

function notePictures() {
  video.requestVideoFrameCallback?.(() => {
    newPicture = true;
    notePictures();
  });
}

// A film waits for a phone that is slow, so that none of it is missed.
async function playFilm() {
  if (!video.src) video.src = film.address;
  if (video.error) throw new DOMException("", "EncodingError");
  if (!claimed) await ask("/camera", { method: "POST" });
  claimed = true;
  if (video.ended) {
    running = null;
    return film.ended();
  }
  if (video.readyState >= video.HAVE_CURRENT_DATA) {
    const hold = setTimeout(() => video.pause(), FRAME_MS);
    await sendFrame(video.currentTime).finally(() => clearTimeout(hold));
  }
  if (video.paused && !video.ended) video.play().catch(() => {});
}

async function useCamera(run) {
  if (!stream?.active) await open(run).finally(drawLens);
  if (!claimed && stream) await ask("/camera", { method: "POST" });
  claimed = true;
  if (!stream) return;
  if (video.paused) video.play().catch(() => {}); // as after a call
  if (stream.getVideoTracks()[0].muted) {
    marks.width = 0;
    return say(_("The camera is paused, perhaps by a call. It goes on by itself."));
  }
  for (const until = performance.now() + NEW_PICTURE_MS; !newPicture && performance.now() < until; ) await sleep(5);
  newPicture = !video.requestVideoFrameCallback;
  if (stream && video.videoWidth) await sendFrame(now());
}

export function beOnlyACamera() {
  alone = true;
  document.body.classList.add("lens-only");
  startFilming(false);
}

// With `asked`, this phone takes the camera over. Otherwise it gives way to another.
export async function startFilming(asked) {
  const run = {};
  running = run;
  if (!film) remembered("filming", "yes");
  byId("lens").hidden = false;
  byId("lens").scrollIntoView({ block: "nearest" });
  said.until = 0;
  say(_("Starting the camera…"));
  claimed = !asked;
  remark = {};
  drawLens();
  while (run === running) {
    const began = performance.now();
    let pause = FRAME_MS;
    try {
      if (document.hidden) pause = 300;
      else await prepareForFrames().then(() => run === running && (film ? playFilm() : useCamera(run)));
    } catch (error) {
      if (run !== running) return;
      if (error.status === 403) return location.reload();
      if (error.status === 409) return giveUp(error.message);
      if (error.name === "NotAllowedError")
        return giveUp(
          _("The browser does not allow the camera. Allow it for this page, or take a photo of each throw."),
          !asked,
        );
      if (error.name === "NotFoundError") return giveUp(_("The browser finds no camera here."), !asked);
      if (error.name === "EncodingError") return giveUp(_("This browser cannot play the film."));
      if (error.name === "NotSupportedError")
        return giveUp(_("This browser gives pages no camera. Take a photo of each throw."), !asked);
      marks.width = 0; // an old reading must not stay
      say(
        error.status === undefined
          ? _("The camera does not start. Another app may be using it. Trying again…")
          : error.message,
      );
      pause = error.status === undefined ? RETRY_MS : 500;
    }
    await sleep(pause - (pause === FRAME_MS ? performance.now() - began : 0));
  }
}

// One at a time, so that nothing queues up.
async function sendFrame(time) {
  const began = performance.now();
  const body = await packFrame(picture, video, SIDE);
  const status = await ask("/frame", { body, query: alone ? {} : { only_mine: 1, time } });
  if (!stream && !film) return;
  clearMarks();
  if (alone) {
    byId("title").textContent = status.title || "Titusen";
    showTrouble("");
  }
  if (status.frozen) {
    say(_("The picture froze, so the camera was started again."), SAID_MS);
    release();
    return sleep(500);
  }
  markDice(marks, status.dice, status.rotation);
  remark = remarkOn(performance.now() - began) ?? {};
  const dice = status.dice.map((die) => Number.parseInt(die.label, 10)).sort();
  say(remark.text || (alone ? status.line : dice.join("-")) || _("No dice in view."));
  drawLens();
}

function clearMarks() {
  const scale = MARKS_SIDE / Math.max(video.videoWidth, video.videoHeight, 1);
  const [width, height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
  if (marks.width !== width || marks.height !== height) Object.assign(marks, { width, height });
  marks.getContext("2d").clearRect(0, 0, width, height);
}

function giveUp(why, quietly = false) {
  running = null;
  release();
  said.until = 0;
  say(why);
  byId("lens").hidden = quietly && !alone;
  drawLens();
}

// With no `text`, the offer is taken away.
export const offerCamera = (text) => giveUp(text, !text);

// With `forNow`, it films again at the next start.
export function stopFilming(forNow = false) {
  const held = filming();
  if (!forNow) remembered("filming", "no");
  giveUp("", true);
  if (held) ask("/camera", { method: "DELETE" }).catch(() => {});
}

// After sleep the stream often looks alive, and gives no more pictures.
document.addEventListener("visibilitychange", () => (document.hidden ? video.pause() : release()));
notePictures();
