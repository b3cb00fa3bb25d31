// The second half of a double tap must not land on whatever the first half uncovered.

const NEAR = 48; // pixels

let last = null; // the last tap: when and where it ended, and the group of keys that it was on
let down = null;
let dropping = false;

const soon = () => Number(getComputedStyle(document.documentElement).getPropertyValue("--double-tap-ms"));
const isNear = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) < NEAR;
// Keys that are meant to be tapped twice in quick succession name their group in `data-repeats`.
const groupOf = ({ target }) => target.closest?.("[data-repeats]")?.dataset.repeats;

function onDown(event) {
  const again = last && event.timeStamp - last.event.timeStamp < soon() && isNear(event, last.event);
  dropping = Boolean(again && !(last.group && last.group === groupOf(event)));
  down = { event, group: groupOf(event), acts: Boolean(event.target.closest?.("button, dialog")) };
}

function onUp(event) {
  if (!dropping && down?.acts && !event.target.matches?.("input")) last = { event, group: down.group };
}

function swallow(event) {
  if (!dropping || (event.type === "click" && !event.detail)) return; // that one is from the keyboard
  if (event.cancelable) event.preventDefault();
  event.stopImmediatePropagation();
}

let lastKey = null;

export function isSecondPress(event, repeats) {
  const again = lastKey?.key === event.key && !repeats && event.timeStamp - lastKey.timeStamp < soon();
  if (!again) lastKey = event;
  return again;
}

addEventListener("pointerdown", onDown, true);
addEventListener("pointerup", onUp, true);
for (const type of ["touchend", "mousedown", "click"])
  addEventListener(type, swallow, { capture: true, passive: false });
