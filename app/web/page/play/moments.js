// Marks what has just happened: briefly on the screen, and aloud if this phone is the caller.

import { calling, say, whenSilenced } from "../device/voice.js";
import { dialogInFront } from "../dialogs.js";
import { byId, put, withDice } from "../dom.js";
import { state } from "../link.js";

const SHOWN_MS = 2000;
const MS_A_LETTER = 40;
const MOST_CALLS = 8; // more at once is a phone catching up, and only the last of them matters

let heard = null;
let timer = 0;

function flash(message, tone) {
  const banner = byId("moment");
  const end = () => (dialogInFront()?.node.matches(".large") ? wait() : put(banner)); // nobody has seen it yet
  const wait = () => {
    timer = setTimeout(end, SHOWN_MS + MS_A_LETTER * message.length);
  };
  put(banner, withDice(message));
  banner.style.background = `var(--${tone})`;
  clearTimeout(timer);
  wait();
}

export function refuse(why) {
  if (dialogInFront()) dialogInFront().problem.textContent = why;
  else flash(why, "loss");
}

// Does what a tap asks, or says why not.
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    refuse(error.message);
  }
}

export function markEvents() {
  const { events, revision, game } = state.view;
  const fresh = heard?.run === state.run ? events.filter((event) => event.serial > heard.serial) : [];
  if (heard?.revision !== revision) put(byId("moment"));
  heard = { run: state.run, serial: events.at(-1)?.serial ?? 0, revision };
  const news = fresh.length > MOST_CALLS ? fresh.slice(-1) : fresh;
  const shown = news.filter(({ banner }) => !["", game?.bust?.text, game?.headline].includes(banner)); // those have their place
  if (shown.length) flash(shown.map((event) => event.banner).join(" "), shown[0].tone);
  if (calling() && news.length) say(news.map((event) => event.speech).join(" "));
}

whenSilenced(refuse);
