// The connection to Titusen.

import { byId, remembered, sleep } from "./dom.js";
import { _ } from "./words.js";

const REPLY_MS = 6000;
const NEWS_MS = 14000; // the server answers within 10 s, with or without news
const TRIES = 5;
const PICKS = ["PickDie", "PickKeep", "AskAdvice"];

const randomName = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
export const phone = remembered("phone") ?? remembered("phone", randomName());
export let state = null;
let key = new URLSearchParams(location.search).get("key");
let onState = () => {};
let sending = Promise.resolve();
let renewing = Promise.resolve();
const afterOwnPick = new Map();

// `status` is 0 if no reply came.
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const address = (path, query = {}) => `${path}?${new URLSearchParams({ key, phone, ...query })}`;

export async function ask(path, { query, body, method = body ? "POST" : "GET", patience = REPLY_MS } = {}) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  let reply;
  let answer;
  try {
    reply = await fetch(address(path, query), { method, body, signal: stop.signal });
    const json = reply.headers.get("Content-Type")?.includes("json");
    answer = json ? await reply.json() : { error: await reply.text() };
  } catch {
    throw new Refusal(0, _("No contact with Titusen. Trying again…"));
  } finally {
    clearTimeout(timer);
  }
  if (!reply.ok) throw new Refusal(reply.status, answer.error);
  return answer;
}

// For what the server does only once, however often it arrives.
export async function insist(path, fields) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask(path, { body: JSON.stringify(fields) });
    } catch (error) {
      if (error.status !== 0) throw error;
      if (tries === TRIES) throw new Refusal(0, _("No contact with Titusen. That tap may not have counted."));
      await sleep(1000);
    }
  }
}

// Taps go in order. One that was made before this phone's own pick was drawn still counts.
function tap(path, fields, madeFor) {
  const sent = sending.then(async () => {
    let revision = madeFor;
    while (afterOwnPick.has(revision)) revision = afterOwnPick.get(revision);
    const answer = await insist(path, { id: randomName(), revision, ...fields });
    if (PICKS.includes(fields.command) && answer.revision === revision + 1) afterOwnPick.set(revision, answer.revision);
    take(answer);
  });
  sending = sent.catch(() => {});
  return sent;
}

export const send = (command, fields = {}, revision = state.revision) =>
  tap("/command", { command, ...fields }, revision);
export const play = (move, revision = state.revision) => tap("/move", { move }, revision);

function take(news) {
  if (state?.run === news.run && news.view.serial < state.view.serial) return;
  state = news;
  onState();
}

export function showTrouble(message) {
  byId("trouble").textContent = message;
}

export function newCode() {
  const asked = ask("/code", { method: "POST" }).then((code) => {
    key = code.key;
    history.replaceState(null, "", `/?${new URLSearchParams({ key })}`);
    return code;
  });
  renewing = asked.catch(() => {});
  return asked;
}

export async function follow(listener) {
  onState = listener;
  let after = "";
  for (;;) {
    const keyThen = key;
    try {
      take(await ask("/game", { query: { after }, patience: NEWS_MS }));
      after = state.stamp;
      showTrouble("");
    } catch (error) {
      if (!(error instanceof Refusal)) reportError(error);
      await renewing;
      if (error.status === 403 && key === keyThen) return location.reload(); // to the page that says what to do
      after = "";
      showTrouble(key === keyThen ? error.message : "");
      await sleep(1000);
    }
  }
}
