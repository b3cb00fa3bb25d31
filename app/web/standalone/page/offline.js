// Keeps the site on the phone. Each file is stored under its hash, and a list says which files make a version. The list
// that is in use changes in one step, and only to a version that is there whole.

import { sleep } from "../../page/dom.js";

export const ROOT = new URL("../..", import.meta.url);
const FORMAT = 1;
const AT_ONCE = 4; // downloads
const STALLED_MS = 30000;
const CONTROL_MS = 10000;
const TYPES = {
  css: "text/css",
  html: "text/html",
  js: "text/javascript",
  json: "application/json",
  mp4: "video/mp4",
  png: "image/png",
  wasm: "application/wasm",
};

const store = () => caches.open(`titusen ${ROOT.pathname}`);
const key = (name) => new URL(`stored/${name}`, ROOT).href;
const listed = async (name) => (await (await store()).match(key(name)))?.json();
const putList = async (name, list) => (await store()).put(key(name), new Response(JSON.stringify(list)));
const sum = (files) => files.reduce((bytes, [_path, file]) => bytes + file.size, 0);

export const inUse = () => listed("in-use");

// A download that says nothing for long is given up, so that it can be tried again.
async function download(path, fresh, arrived = () => {}) {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), STALLED_MS);
  try {
    const reply = await fetch(new URL(`${path}?fresh=${fresh}`, ROOT), { cache: "no-store", signal: stop.signal });
    if (!reply.ok) throw new Error(`${path}: ${reply.status} ${reply.statusText}`);
    const [reader, pieces] = [reply.body.getReader(), []];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), STALLED_MS);
      pieces.push(piece.value);
      arrived(piece.value.length);
    }
    return await new Blob(pieces).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

export async function newest() {
  const list = JSON.parse(new TextDecoder().decode(await download("version.json", Date.now())));
  if (list.format !== FORMAT) throw new Error(`version.json has format ${list.format}`);
  return list;
}

async function lacking(files) {
  const there = new Set((await (await store()).keys()).map((request) => request.url));
  return files.filter(([_path, file]) => !there.has(key(file.sha256)));
}

export const isWhole = async (list) => (await lacking(Object.entries(list.files))).length === 0;

// What is there already is not fetched again. `progress` gets the bytes that are here, and how many there are in all.
export async function fetchFiles(list, wanted, progress = () => {}) {
  const files = Object.entries(list.files).filter(([_path, file]) => wanted(file));
  const left = await lacking(files);
  let here = sum(files) - sum(left);
  const arrived = (bytes) => {
    here += bytes;
    progress(here, sum(files));
  };
  async function fetchNext() {
    for (let next = left.shift(); next; next = left.shift()) {
      const [path, { sha256 }] = next;
      const bytes = await download(path, sha256.slice(0, 8), arrived);
      const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))];
      if (hash.map((byte) => byte.toString(16).padStart(2, "0")).join("") !== sha256)
        throw new Error(`${path} is not the file that version ${list.version} names`);
      const headers = { "Content-Type": TYPES[path.split(".").at(-1)] ?? "application/octet-stream" };
      await (await store()).put(key(sha256), new Response(bytes, { headers }));
    }
  }
  const failed = (await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchNext))).find((each) => each.reason);
  if (failed) throw failed.reason;
}

export async function use(list) {
  await putList("in-use", list);
  await tidy();
}

// Gives the newer version, once all of it is here.
export async function fetchUpdate() {
  const list = await newest();
  await putList("next", list);
  await tidy();
  await fetchFiles(list, () => true);
  return readyUpdate();
}

export async function readyUpdate() {
  const [now, next] = await Promise.all([inUse(), listed("next")]);
  return now && next && next.version !== now.version && (await isWhole(next)) ? next : null;
}

async function tidy() {
  const lists = await Promise.all([inUse(), listed("next")]);
  const hashes = lists.flatMap((list) => Object.values(list?.files ?? {}).map((file) => file.sha256));
  const [needed, cache] = [new Set(["in-use", "next", ...hashes].map(key)), await store()];
  for (const { url } of await cache.keys()) if (!needed.has(url)) await cache.delete(url);
}

// Gives whether the page's requests now go through the service worker.
export async function takeControl() {
  const workers = navigator.serviceWorker;
  const taken = new Promise((done) => workers.addEventListener("controllerchange", done));
  const { active } = await workers.register(new URL("service-worker.js", ROOT));
  if (!workers.controller && active?.state !== "activated") await Promise.race([taken, sleep(CONTROL_MS)]);
  return Boolean(workers.controller);
}
