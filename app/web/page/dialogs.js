// What lies over the board. The browser's Back closes the one in front.

import { box, button, el, put } from "./dom.js";
import { _ } from "./words.js";

const open = [];
let entries = 0; // in the browser's history, above the page's own
let goingBack = false;
let address = location.href;
let made = 0;

export const dialogInFront = () => open.at(-1);

// One entry for each, since a browser passes over an entry that was added without a tap.
function matchHistory() {
  if (goingBack) return;
  address = location.href;
  for (; entries < open.length; entries++) history.pushState({ dialogs: entries + 1 }, "");
  goingBack = entries > open.length;
  if (goingBack) history.go(open.length - entries);
}

addEventListener("popstate", ({ state }) => {
  const asked = goingBack;
  const now = state?.dialogs ?? 0;
  goingBack = false;
  entries = Math.min(now, entries);
  history.replaceState({ dialogs: entries }, "", address); // which may have got a new key meanwhile
  while (!asked && open.length > entries) dialogInFront().leave();
  matchHistory();
});
history.replaceState({ dialogs: 0 }, "");

export const keepAddress = () => {
  address = location.href;
};

export class Dialog {
  // A `large` one fills a phone's screen. `onLeft` is called when the player has backed out of it.
  constructor(title, { large = false, onLeft = () => {} } = {}) {
    this.id = `dialog-${++made}`;
    this.onLeft = onLeft;
    this.title = el("h2", { id: this.id }, title);
    this.body = el("div.stack.body", { tabindex: 0 });
    this.problem = el("p.loss", { role: "alert" });
    this.foot = box("row.foot");
    this.back = large && button(_("Back"), () => this.leave(), "fit");
    // By Esc, or Android's Back. "close" may come after the next tap, and "cancel" does not always come.
    const dismissed = () => open.includes(this) && this.leave();
    const attributes = {
      tabindex: -1,
      "aria-labelledby": this.id,
      oncancel: dismissed,
      onclose: dismissed,
      onclick: ({ target }) => target === this.node && !large && this.leave(),
    };
    const frame = box("frame", box("row.top", this.back, this.title), this.body, this.problem, this.foot);
    this.node = el(large ? "dialog.large" : "dialog", attributes, frame);
    document.body.append(this.node);
    this.node.showModal();
    this.node.focus();
    open.push(this);
    matchHistory();
  }

  show(...content) {
    put(this.body, content);
  }

  close() {
    if (!open.includes(this)) return;
    open.splice(open.indexOf(this), 1);
    this.node.close();
    this.node.remove();
    queueMicrotask(matchHistory); // another may be about to take its place
  }

  leave() {
    this.close();
    this.onLeft();
  }

  // For one that is no form, and so brings no button of its own to close it.
  withCancel(label = _("Cancel")) {
    put(
      this.foot,
      button(label, () => this.leave(), "quiet"),
    );
    return this;
  }

  // Says why, if it is refused. A second tap meanwhile does nothing.
  async attempt(action) {
    if (this.busy) return false;
    this.busy = true;
    try {
      this.problem.textContent = "";
      await action();
      return true;
    } catch (error) {
      this.problem.textContent = error.message;
      return false;
    } finally {
      this.busy = false;
    }
  }

  async finish(action) {
    if (await this.attempt(action)) this.close();
  }
}

export function leaveDialogs() {
  while (open.length) dialogInFront().leave();
}
