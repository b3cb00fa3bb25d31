// The page's one way to Titusen: to a server, or to whatever carrier it is given.

import { byId, el, remembered, sleep } from "./dom.js";
import { drawn, jpeg } from "./pictures.js";
import { _ } from "./words.js";

const REPLY_MS = 6000;
const NEWS_MS = 14000; // the server answers within 10 s, with or without news
const FILE_MS = 60000;
const TRIES = 5;
const PICKS = ["PickDie", "PickKeep", "AskAdvice"];

const randomName = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
export const phone = remembered("phone") ?? remembered("phone", randomName());
export const sender = { phone }; // goes in the query of every request
export let state = null;
let key = new URLSearchParams(location.search).get("key");
let onState = () => {};
let sending = Promise.resolve();
let renewing = Promise.resolve();
const afterOwnPick = new Map();
const watchers = [];

// `status` is 0 if no reply came.
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

// `fetch` gives a Response, and `pack` turns what is on a canvas into a body that `fetch` takes.
let carrier = {
  async fetch(path, query, { method, body, patience }) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), patience);
    try {
      const reply = await fetch(`${path}?${new URLSearchParams({ key, ...query })}`, {
        method,
        body,
        signal: stop.signal,
      });
      return new Response(await reply.arrayBuffer(), reply);
    } finally {
      clearTimeout(timer);
    }
  },
  pack: jpeg,
};

export function useCarrier(given) {
  carrier = given;
}

async function request(path, { query, body, method = body ? "POST" : "GET", patience = REPLY_MS }) {
  let reply;
  try {
    reply = await carrier.fetch(path, { ...sender, ...query }, { method, body, patience });
  } catch {
    throw new Refusal(0, _("No contact with Titusen. Trying again…"));
  }
  if (reply.ok) return reply;
  const json = reply.headers.get("Content-Type")?.includes("json");
  throw new Refusal(reply.status, json ? (await reply.json()).error : await reply.text());
}

// `body` is a string, bytes, a file or what `packPicture` gives.
export const ask = async (path, options = {}) => (await request(path, options)).json();

// Draws `source` on the canvas, at most `side` pixels long, and gives it as a body for `ask`.
export const packPicture = (canvas, source, width, height, side) =>
  carrier.pack(drawn(canvas, source, width, height, side));

// The same for a video's present frame, which a carrier may have a quicker way to.
export const packFrame = async (canvas, video, side) =>
  (await carrier.packFrame?.(video, side)) ?? packPicture(canvas, video, video.videoWidth, video.videoHeight, side);

// A carrier that reads the frames itself must load its reader first, or the first throw would be missed.
export const prepareForFrames = async () => carrier.prepare?.();

export async function fetchFile(path, query = {}) {
  const reply = await request(path, { query, patience: FILE_MS });
  const name = reply.headers.get("Content-Disposition")?.split("UTF-8''")[1] ?? "";
  const bytes = await reply.blob();
  return new File([bytes], decodeURIComponent(name), { type: bytes.type.split(";")[0] });
}

export async function download(path, query = {}) {
  const file = await fetchFile(path, query);
  const href = URL.createObjectURL(file);
  el("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_MS);
}

// An image that fills itself in, or takes itself away if the picture is gone.
export function pictureOf(query, attributes = {}) {
  const image = el("img", { alt: "", ...attributes });
  const show = (file) => {
    image.src = URL.createObjectURL(file);
    return image.decode().finally(() => URL.revokeObjectURL(image.src));
  };
  fetchFile("/picture", query)
    .then(show)
    .catch(() => image.remove());
  return image;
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
export function tap(path, fields, madeFor) {
  const sent = sending.then(async () => {
    let revision = madeFor;
    while (afterOwnPick.has(revision)) revision = afterOwnPick.get(revision);
    const answer = await insist(path, { id: randomName(), revision, ...fields });
    if (PICKS.includes(fields.command) && answer.revision === revision + 1) afterOwnPick.set(revision, answer.revision);
    take(answer);
    return answer;
  });
  sending = sent.catch(() => {});
  return sent;
}

export const send = (command, fields = {}, revision = state.revision) =>
  tap("/command", { command, ...fields }, revision);
export const play = (move, revision = state.revision) => tap("/move", { move }, revision);
export const lookAgain = async () => take(await ask("/game"));

function take(news) {
  if (state?.run === news.run && news.view.serial < state.view.serial) return;
  // It was asked for before the language was changed.
  if (sender.language && news.view.language !== sender.language) return void lookAgain().catch(() => {});
  state = news;
  onState();
  for (const watcher of watchers) watcher();
}

// Called after each new state has been drawn.
export const watchState = (watcher) => watchers.push(watcher);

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
