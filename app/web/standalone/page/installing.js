// Gets the site on to the phone: first what a game by hand needs, then the camera's parts, and then any update.

import { sleep } from "../../page/dom.js";
import { noteFailure } from "./failures.js";
import { lacksOffline } from "./needs.js";
import { fetchFiles, fetchUpdate, inUse, isWhole, newest, takeControl, use } from "./offline.js";
import { _ } from "./words.js";

const AGAIN_MS = 10000;
const RELOADED = "reloaded for the service worker";

// `refused` says why it cannot be kept for use offline, and `stuck` that the rest cannot be fetched just now.
export const installed = { list: null, share: 0, whole: false, stuck: false, refused: "", update: null };
const listeners = [];
let becameWhole;
export const whole = new Promise((done) => {
  becameWhole = done;
});

function change(news) {
  Object.assign(installed, news);
  if (installed.whole) becameWhole();
  for (const listener of listeners) listener();
}

export const whenInstallingChanges = (listener) => listeners.push(listener);

const isRefusal = (error) => ["QuotaExceededError", "SecurityError", "NotSupportedError"].includes(error?.name);

function refuse(error) {
  noteFailure(`storing the site: ${error}`);
  const full = _("The phone has no room for Titusen, so it works only with the internet. Free some space.");
  const barred = _("This browser will not store Titusen, so it works only with the internet. Is it a private window?");
  change({ refused: error.name === "QuotaExceededError" ? full : barred });
}

// Throws if the first load cannot be finished.
export async function installToPlay(progress) {
  const lacks = lacksOffline();
  if (lacks.length)
    return change({ refused: _("Without {what}, Titusen works only with the internet.", { what: lacks.join(", ") }) });
  try {
    let list = await inUse();
    if (list && !navigator.serviceWorker.controller) await reloadFromStore();
    if (!list) {
      list = await newest();
      await fetchFiles(list, (file) => !file.later, progress);
      await use(list);
    }
    const control = navigator.serviceWorker.controller || (await takeControl().catch(() => false));
    if (control) change({ list, whole: await isWhole(list) });
    else refuse(new Error("no service worker"));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    refuse(error);
  }
}

// A forced reload goes past the service worker, and has the host's version in place of the one that is in use.
async function reloadFromStore() {
  if (Date.now() - Number(sessionStorage.getItem(RELOADED)) < AGAIN_MS) return;
  sessionStorage.setItem(RELOADED, Date.now());
  await takeControl().catch(() => {});
  location.reload();
  await new Promise(() => {});
}

export async function installTheRest() {
  while (installed.list && !installed.refused) {
    try {
      await fetchFiles(
        installed.list,
        () => true,
        (here, all) => change({ share: here / all, stuck: false }),
      );
      change({ whole: true, stuck: false });
    } catch (error) {
      if (isRefusal(error)) return refuse(error);
      if (!installed.stuck) noteFailure(`fetching the camera's parts: ${error}`);
      change({ stuck: true });
    }
    try {
      change({ update: await fetchUpdate() });
    } catch (error) {
      if (error.name !== "TypeError") noteFailure(`fetching an update: ${error}`); // which is only that it is offline
    }
    if (installed.whole) return;
    await Promise.race([sleep(AGAIN_MS), new Promise((done) => addEventListener("online", done, { once: true }))]);
  }
}

export async function takeUpdate(update) {
  await use(update);
  location.reload();
  await new Promise(() => {});
}

// Why a picture cannot be read yet, if it cannot.
export function cameraIsAwaited() {
  if (installed.whole || installed.refused) return "";
  if (installed.stuck)
    return _("The camera's parts are not on the phone yet. Connect it to the internet for a minute.");
  return _("Fetching the camera's parts: {percent}%", { percent: Math.floor(100 * installed.share) });
}
