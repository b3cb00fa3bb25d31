// Keeps the screen on. Some browsers allow that only after a tap, and all take it back when the page is hidden.

import { byId } from "../dom.js";
import { _ } from "../words.js";

let lock = null;
let refused = false;

export function drawAwake() {
  const tap = _("Tap the screen once, so that it stays on.");
  const cannot = _("This browser lets the screen go dark. Turn automatic locking off in the phone's settings.");
  byId("awake").textContent = !navigator.wakeLock || refused === "after a tap" ? cannot : refused ? tap : "";
}

async function keepAwake(event) {
  if (document.hidden || lock?.released === false) return;
  lock = await navigator.wakeLock?.request("screen").catch(() => null);
  refused = !lock && (event?.type === "click" ? "after a tap" : true);
  drawAwake();
}

document.addEventListener("click", keepAwake);
document.addEventListener("visibilitychange", keepAwake);
document.body.addEventListener("click", () => {}); // without one, Safari gives no click for a tap on bare page
keepAwake();
