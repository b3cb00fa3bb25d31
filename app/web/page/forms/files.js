// A file that a tap has made: to save, look at, print or share.

import { Dialog } from "../dialogs.js";
import { byId, el, put } from "../dom.js";
import { _ } from "../words.js";

const KEPT_MS = 60000;
const MOST_PIXELS = 16_000_000; // that a canvas may have on an iPhone

async function imageOf(bytes) {
  const image = el("img.printout", { alt: _("Score sheet") });
  image.src = URL.createObjectURL(new Blob([bytes], { type: "image/svg+xml" }));
  await image.decode();
  return image;
}

// Few apps take an SVG.
async function asPng(image, name) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = el("canvas", { width: Math.floor(width * scale), height: Math.floor(height * scale) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new File([bytesOf(canvas.toDataURL().split(",")[1])], name.replace(/svg$/, "png"), { type: "image/png" });
}

const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

function save(file) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

export async function handOver({ name, data, use }) {
  if (!name.endsWith(".svg")) return save(new File([bytesOf(data)], name, { type: "application/octet-stream" }));
  const image = await imageOf(bytesOf(data));
  if (use === "open") return new Dialog(_("Score sheet"), { large: true }).show(image);
  if (use === "print") {
    put(byId("printout"), image);
    return print();
  }
  const files = [await asPng(image, name)];
  if (use !== "share" || !navigator.canShare?.({ files })) return save(files[0]);
  await navigator.share({ files }).catch((error) => error.name === "AbortError" || save(files[0]));
}
