// Whether the camera is well aimed, for as long as this is on the screen, with the picture if it is this phone's own.

import { box, byId, el, sleep } from "../dom.js";
import { ask } from "../link.js";

const EVERY_MS = 400;

export function aimingCheck() {
  const verdict = el("h3", { role: "status" });
  const [picture, marks] = [el("video", { playsinline: true, autoplay: true }), el("canvas")];
  const preview = box("preview", picture, marks);
  picture.muted = true;
  preview.hidden = true;

  async function keepUp() {
    for (await sleep(0); verdict.isConnected; await sleep(EVERY_MS)) {
      const [stream, marked] = [byId("video").srcObject, byId("marks")];
      preview.hidden = !stream?.active;
      if (picture.srcObject !== stream) picture.srcObject = stream;
      Object.assign(marks, { width: marked.width, height: marked.height });
      if (marked.width) marks.getContext("2d").drawImage(marked, 0, 0);
      const { text, tone } = await ask("/aim").catch((error) => ({ text: error.message, tone: "loss" }));
      if (verdict.textContent !== text) verdict.textContent = text;
      verdict.style.color = `var(--${tone})`;
    }
  }

  keepUp();
  return box("stack.aim", preview, verdict);
}
