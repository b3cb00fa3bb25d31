// This phone as the camera.

import { button, byId, draw, remembered, sleep } from "./dom.js";
import { ask, packPicture, showTrouble } from "./link.js";
import { takePhoto } from "./photo.js";
import { markDice } from "./pictures.js";
import { _ } from "./words.js";

const FRAME_MS = 66;
const SIDE = 1280; // pixels
const RETRY_MS = 3000;
const SAID_MS = 5000;

const video = byId("video");
const marks = byId("marks");
const picture = document.createElement("canvas");
let running = null; // stands for the present run, so that an earlier one knows to stop
let stream = null;
let alone = false; // the page is only a camera
let said = { text: "", until: 0 };

export const filming = () => running !== null;

function say(text, ms = 0) {
  if (ms) said = { text, until: performance.now() + ms };
  byId("line").textContent = performance.now() < said.until ? said.text : text;
}

function release() {
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = null;
  marks.width = 0;
}

export function drawLens() {
  byId("preview").hidden = !stream;
  byId("lens").classList.toggle("dark", !stream);
  draw("lens-buttons", [Boolean(stream), filming()], () => [
    !stream &&
      button(filming() ? _("Try again") : _("Use this phone as the camera"), () => startFilming(true), "", {
        id: "film",
      }),
    !stream && button(_("Take a photo"), takePhoto, "", { id: "button" }),
    !alone && button(filming() ? _("Stop being the camera") : _("Close"), stopFilming, "quiet"),
  ]);
}

async function open(run) {
  release();
  const wanted = { facingMode: { ideal: "environment" }, width: { ideal: 1280 }, height: { ideal: 720 } };
  const opened = await navigator.mediaDevices.getUserMedia({ video: wanted });
  release();
  stream = opened;
  if (run !== running) return release();
  video.srcObject = stream;
  video.play().catch(() => {});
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
  remembered("filming", "yes");
  byId("lens").hidden = false;
  byId("lens").scrollIntoView({ block: "nearest" });
  said.until = 0;
  say(_("Starting the camera…"));
  let claimed = !asked;
  while (run === running) {
    const began = performance.now();
    let pause = FRAME_MS;
    try {
      if (document.hidden) pause = 300;
      else {
        if (!stream?.active) await open(run).finally(drawLens);
        if (!claimed && stream) await ask("/camera", { method: "POST" });
        claimed = true;
        if (stream && video.videoWidth) await sendFrame();
      }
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
async function sendFrame() {
  const body = packPicture(picture, video, video.videoWidth, video.videoHeight, SIDE);
  const status = await ask("/frame", { body, query: alone ? {} : { only_mine: 1 } });
  if (!stream) return;
  marks.width = picture.width;
  marks.height = picture.height;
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
  say(status.line || _("No dice in view."));
}

function giveUp(why, quietly = false) {
  running = null;
  release();
  said.until = 0;
  say(why);
  byId("lens").hidden = quietly && !alone;
  drawLens();
}

export function stopFilming() {
  const held = filming();
  remembered("filming", "no");
  giveUp("", true);
  if (held) ask("/camera", { method: "DELETE" }).catch(() => {});
}

// After sleep the stream often looks alive, and gives no more pictures.
document.addEventListener("visibilitychange", () => document.hidden || release());
