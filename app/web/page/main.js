import { drawBoard } from "./board.js";
import { beOnlyACamera, drawLens, startFilming } from "./camera.js";
import { byId, remembered, sleep } from "./dom.js";
import { ask, follow, phone, showTrouble, state } from "./link.js";
import { openMenu } from "./menu.js";
import { markEvents } from "./moments.js";
import { drawSheet } from "./sheet.js";
import { _, useWords } from "./words.js";

let begun = false;
let wakeLock = null;

async function loadWords() {
  for (;;) {
    try {
      const answer = await ask("/words");
      useWords(answer.words, answer.language);
      return answer;
    } catch (error) {
      showTrouble(error.message);
      await sleep(1000);
    }
  }
}

function drawAll() {
  byId("menu").hidden = false;
  byId("menu").setAttribute("aria-label", _("Menu"));
  drawBoard();
  drawSheet();
  drawLens();
}

function onNews() {
  if (state.view.language !== document.documentElement.lang) loadWords().then(drawAll);
  drawAll();
  markEvents();
  // Where Titusen is waiting for a phone, the first to come is the camera.
  const wanted = state.view.camera.source === "phone" && ["", phone].includes(state.camera_phone);
  if (!begun && wanted && remembered("filming") !== "no") startFilming(false);
  begun = true;
}

// Some browsers give the lock only after a tap, and all take it back when the page is hidden.
async function keepAwake() {
  if (document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

document.addEventListener("click", keepAwake);
document.addEventListener("visibilitychange", keepAwake);
byId("menu").addEventListener("click", openMenu);
keepAwake();
loadWords().then(({ remote }) => {
  showTrouble("");
  return remote ? follow(onNews) : beOnlyACamera();
});
