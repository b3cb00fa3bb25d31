// Whether the phone keeps up with its camera. A browser tells no temperature, but a hot phone slows itself down.

import { _ } from "./words.js";

export const LEAST_RATE = 6.5; // as in the frame gate, a little under the 7 pictures a second that following needs
const SLOW_RUN = 8; // frames on end. A closer look at a die makes a single one slow on any phone
const WARMING_UP = 20; // frames, while the browser is still compiling
const SAID_MS = 60000;
const KEPT_UP_MS = 120000; // a phone that managed for this long has slowed down since

export class Pace {
  #frames = 0;
  #run = 0;
  #began = null;
  #firstSlow = null;
  #lastSlow = -Infinity;

  // Takes how long a frame took, and gives a warning or nothing.
  note(ms, now = performance.now()) {
    this.#began ??= now;
    this.#run = ++this.#frames > WARMING_UP && ms > 1000 / LEAST_RATE ? this.#run + 1 : 0;
    if (this.#run >= SLOW_RUN) {
      this.#firstSlow ??= now;
      this.#lastSlow = now;
    }
    if (now - this.#lastSlow > SAID_MS) return "";
    return this.#firstSlow - this.#began > KEPT_UP_MS
      ? _("The phone has slowed down, and may be hot. Let it cool, and take a photo of each throw meanwhile.")
      : _("This phone is too slow to follow the game. Take a photo of each throw instead.");
  }
}
