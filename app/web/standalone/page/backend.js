// The page's side of the worker. It is a carrier for link.js, in place of the network.

import { remembered } from "../../page/dom.js";
import { ask } from "../../page/link.js";
import { noteFailure } from "./failures.js";
import { cameraIsAwaited, installed } from "./installing.js";
import { lacksToRead, tooOld } from "./needs.js";
import { _ } from "./words.js";

const worker = (name) => new Worker(new URL(`../worker/${name}.js`, import.meta.url), { type: "module" });
const refusal = (error) =>
  new Response(JSON.stringify({ error }), { status: 503, headers: { "Content-Type": "application/json" } });

const SLOW_STARTS = "titusen starts slowly in version";
const headStart = () => (remembered(SLOW_STARTS) === installed.list?.version ? undefined : installed.list?.version);

// WebKit has been seen to crash in a start from the copy of Python's memory. Gives whether the next start will differ.
export function giveUpHeadStart() {
  const used = headStart();
  if (used) remembered(SLOW_STARTS, used);
  return used !== headStart();
}

export class Backend {
  #worker = worker("game");
  #tableWorker = null;
  #asked = new Map();
  #count = 0;
  #spare = null; // the last picture's memory, which the worker hands back
  #prepared = null;
  #ended = ""; // why nothing is answered any more

  // `listener` is told when the game is `displaced` by another tab, has `stopped`, or is `unstored`.
  constructor(wishes, listener) {
    this.ready = new Promise((done) => {
      this.#worker.onmessage = ({ data }) => {
        if (data.reply) this.#asked.get(data.reply.id)(data.reply);
        else if (data.ready) done();
        else if (data.order) this.#orderTable(data.order);
        else if (data.failure) noteFailure(data.failure);
        else listener(data);
      };
    });
    this.#worker.onerror = (event) => listener({ stopped: event.message || _("a part of it could not be loaded") });
    this.#worker.postMessage({ start: { ...wishes, version: headStart() } });
  }

  end(why) {
    this.#ended ||= why;
    this.#worker.terminate();
    this.#tableWorker?.terminate();
    for (const answer of this.#asked.values()) answer({});
  }

  async prepare() {
    const [width, height] = [640, 360];
    this.#prepared ??= await ask("/prepare", { body: { width, height, rgba: new Uint8Array(4 * width * height) } });
  }

  pack(canvas) {
    const { width, height, data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return { width, height, rgba: data };
  }

  // Without a graphics card, Chromium keeps up to a gigabyte of the frames that were drawn on a canvas. This way keeps
  // none. It gives nothing for a frame that must be turned or shrunk, or where the browser cannot do it.
  async packFrame(video, side) {
    const [width, height] = [video.videoWidth, video.videoHeight];
    let frame;
    try {
      frame = new VideoFrame(video);
      let converts = false;
      const asRgb = {
        get format() {
          converts = true;
          return "RGBX";
        },
      };
      const size = frame.allocationSize(asRgb);
      const asShown =
        frame.visibleRect.width === width && size === 4 * width * height && !frame.rotation && !frame.flip;
      if (!converts || !asShown || Math.max(width, height) > side) return null;
      const rgba = this.#spare?.length === size ? this.#spare : new Uint8Array(size);
      this.#spare = null;
      await frame.copyTo(rgba, asRgb);
      return { width, height, rgba };
    } catch {
      return null;
    } finally {
      frame?.close();
    }
  }

  async fetch(path, query, { method = "GET", body } = {}) {
    const request = { method, path, query: JSON.stringify(Object.fromEntries(new URLSearchParams(query))) };
    if (body?.rgba) {
      const problem = lacksToRead().length ? tooOld(lacksToRead()) : cameraIsAwaited();
      if (problem) return refusal(problem);
      request.picture = body;
    } else if (body) request.body = new Uint8Array(await new Response(body).arrayBuffer());
    const { status, type, fileName, bytes, unread, spare } = await this.#ask(
      request,
      body?.rgba ? [body.rgba.buffer] : [],
    );
    if (spare) {
      this.#spare?.buffer.transfer?.(0); // which frees it at once
      this.#spare = spare;
    }
    if (unread) return refusal(_("The camera's parts could not be started: {reason}", { reason: unread }));
    if (!status) return refusal(this.#ended);
    const saved = fileName && { "Content-Disposition": `attachment; filename*=UTF-8''${encodeURIComponent(fileName)}` };
    return new Response(bytes, { status, headers: { "Content-Type": type, ...saved } });
  }

  // The bytes that Python, OpenCV and the networks have taken.
  memory = async () => (await this.#ask({ measure: true })).memory;

  async #ask(request, handedOver = []) {
    if (this.#ended) return {};
    const id = ++this.#count;
    const answered = new Promise((done) => this.#asked.set(id, done));
    this.#worker.postMessage({ id, ...request }, handedOver);
    return answered.finally(() => this.#asked.delete(id));
  }

  #orderTable(order) {
    this.#tableWorker?.terminate();
    const builder = worker("win-table");
    builder.onmessage = ({ data }) => {
      builder.terminate();
      if (data.failure) noteFailure(data.failure);
      else this.#worker.postMessage({ table: data });
    };
    builder.postMessage({ order, version: headStart() });
    this.#tableWorker = builder;
  }
}
