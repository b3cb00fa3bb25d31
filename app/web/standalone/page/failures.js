// The latest things that went wrong, for the self-check. They stay on the phone.

import { remembered } from "../../page/dom.js";

const MOST = 4;
const LONGEST = 200; // letters

export const failures = () => (remembered("titusen failures") ?? "").split("\n").filter(Boolean);

export function noteFailure(text) {
  console.warn(text);
  const line = String(text).replace(/\s+/g, " ").slice(0, LONGEST);
  remembered("titusen failures", [...failures().filter((old) => old !== line), line].slice(-MOST).join("\n"));
}
