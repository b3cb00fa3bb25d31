// Covers the board while Titusen loads, and when it cannot go on.

import { button, byId, el, put } from "../../page/dom.js";
import { ROOT } from "./offline.js";
import { _ } from "./words.js";

const curtain = byId("curtain");
let final = false;

export function showProgress(text, share) {
  byId("curtain-text").textContent = text;
  Object.assign(byId("curtain-progress"), { hidden: share === undefined, value: share ?? 0 });
}

export function raiseCurtain() {
  if (!final) curtain.remove();
}

export function dropCurtain(text, label = _("Try again")) {
  if (final) return;
  final = true;
  document.body.append(curtain);
  byId("curtain-text").textContent = text;
  byId("curtain-progress").hidden = true;
  const check = el("a", { href: new URL("check.html", ROOT) }, _("Self-check"));
  put(
    byId("curtain-buttons"),
    button(label, () => location.reload(), "main"),
    check,
  );
  // As a modal it lies over any dialog that is open.
  curtain.close?.();
  curtain.showModal?.();
  curtain.addEventListener("close", () => curtain.open || curtain.showModal());
}
