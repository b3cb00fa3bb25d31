// One visit: installs the site, starts the worker, and then hands over to the page that the server has too.

import { byId, remembered } from "../../page/dom.js";
import { ask, insist, useCarrier } from "../../page/link.js";
import { Backend, giveUpHeadStart } from "./backend.js";
import { dropCurtain, raiseCurtain, showProgress } from "./curtain.js";
import { noteFailure } from "./failures.js";
import { installed, installTheRest, installToPlay, takeUpdate, whole } from "./installing.js";
import { ROOT, readyUpdate, use } from "./offline.js";
import { _, language } from "./words.js";

const STORE = `titusen ${ROOT.pathname}`;
const RESCUED = `${STORE} rescued games`;

const address = new URLSearchParams(location.search);
const demo = address.has("demo");
let backend;
let unstored = "";
let shown = false; // the board, so that a tap or a throw may have been lost

function showUnstored(trouble) {
  const kept = trouble && keepRescued(trouble.games);
  if (trouble && !unstored) noteFailure(`saving: ${trouble.reason}`);
  if (!trouble) keepRescued("");
  const cause =
    trouble?.reason === "QuotaExceededError"
      ? _("The phone's storage is full, so games cannot be saved. Free some space.")
      : _("The browser will not save games ({reason}).", { reason: trouble?.reason });
  const then = kept
    ? _("A copy of this game is kept, and you can play on.")
    : _("Make a backup before you close the page.");
  unstored = trouble ? `${cause} ${then}` : "";
  byId("unstored").textContent = unstored;
}

// This storage has a limit of its own, so it often has room when the other is full.
function keepRescued(games) {
  try {
    localStorage.setItem(RESCUED, games);
    return true;
  } catch {
    return false;
  }
}

function end(text, label) {
  backend.end(text);
  dropCurtain(text, label);
  document.dispatchEvent(new Event("titusen-ended"));
}

const giveWay = () => end(_("Titusen is open in another tab, and the game goes on there."), _("Play here instead"));

async function onNews(news) {
  if (news.displaced) giveWay();
  else if (!news.stopped) showUnstored(news.unstored);
  else {
    noteFailure(`stopped: ${news.stopped}`);
    if (giveUpHeadStart() && !shown) return location.reload();
    end(_("Titusen has stopped: {reason}. What you saw on the sheet is saved.", { reason: news.stopped.slice(-200) }));
    // A version that cannot run must not keep the next one out.
    await installTheRest();
    if (installed.update) await use(installed.update);
  }
}

// The tab that was opened last has the game. The store refuses the others' saves, also if they sleep through this.
function takeOverFromOtherTabs() {
  const tabs = new BroadcastChannel(STORE);
  const began = performance.timeOrigin;
  tabs.onmessage = ({ data }) => data > began && giveWay();
  tabs.postMessage(began);
}

function offerToScripts() {
  let last = Promise.resolve();
  const play = async (move) => {
    const { revision } = await ask("/game");
    let game;
    try {
      game = await insist("/move", { id: crypto.randomUUID(), revision, move });
    } catch (error) {
      if (error.status === 409) return play(move); // the camera came between, and a script names no revision
      throw error;
    }
    if (unstored) throw new Error(unstored);
    return game;
  };
  window.titusen = {
    game: () => ask("/game"),
    move(move) {
      const played = last.then(() => play(move));
      last = played.catch(() => {});
      return played;
    },
  };
}

export async function open() {
  await installToPlay((here, all) =>
    showProgress(
      _("Fetching Titusen, only this once: {percent}%", { percent: Math.floor((100 * here) / all) }),
      here / all,
    ),
  );
  showProgress(_("Starting…"));
  const own = { store: STORE, players: address.get("players"), rescued: remembered(RESCUED) };
  backend = new Backend({ language: language(), ...(demo ? { demo } : own) }, onNews);
  useCarrier(backend);
  if (!demo) takeOverFromOtherTabs();
  const [update] = await Promise.all([installed.list && readyUpdate(), backend.ready]);
  if (update && !demo && !(await ask("/in-progress"))) await takeUpdate(update);
  installed.update = update;
  const { joinPage } = await import("./joining.js");
  await joinPage({ demo, camera: address.get("camera") === "1" });
  raiseCurtain();
  shown = true;
  // A phone loads the page again when it likes, and that must not bring back the address's players.
  if (!demo) history.replaceState(history.state, "", location.pathname);
  navigator.storage?.persist?.().catch(() => {});
  installTheRest();
  whole.then(offerToScripts);
}
