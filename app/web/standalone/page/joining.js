// Starts the page that the server has too, and gives it what only the stand-alone one has.

import { offerCamera, remarkOnFrames, startFilming, stopFilming, useFilm } from "../../page/camera.js";
import { byId, remembered, sleep } from "../../page/dom.js";
import "../../page/forms/abilities.js";
import { offerAbility } from "../../page/forms/forms.js";
import { ask, showTrouble, state, watchState } from "../../page/link.js";
import { openAbout, showInstalling } from "./about.js";
import { cameraIsAwaited } from "./installing.js";
import { ROOT } from "./offline.js";
import { Pace } from "./pace.js";
import { _ } from "./words.js";

const AIM_MS = 500;

async function showDemo() {
  for (; cameraIsAwaited(); await sleep(AIM_MS)) showTrouble(cameraIsAwaited());
  showTrouble("");
  const film = await (await fetch(new URL("parts/demo.mp4", ROOT))).blob();
  useFilm(URL.createObjectURL(film), () => ask("/film/end", { method: "POST" }));
  startFilming(true);
}

// Until the dice have been read well once, or the game has moved on, the line under the picture says what to change.
function guideAiming() {
  let [advice, askedAt, aimed, began] = ["", 0, false, null];
  byId("lens").addEventListener("change", () => {
    [aimed, began] = [false, null]; // another lens
  });
  return () => {
    const stands = JSON.stringify([state.turns, state.throw, state.turn_points]);
    began ??= stands;
    if (aimed || stands !== began) return "";
    if (performance.now() - askedAt > AIM_MS) {
      askedAt = performance.now();
      const take = ({ text, tone }) => {
        [advice, aimed] = [text, tone === "gain"];
      };
      ask("/aim").then(take, () => {});
    }
    return advice;
  };
}

// At the start of a game, until the player has said yes or no.
function offerCameraAtFirst() {
  let offered = false;
  function look() {
    const due = state.seat !== null && !state.turns.flat().length && !state.throw.length;
    if (remembered("filming") || due === offered) return;
    offered = due;
    offerCamera(due ? _("Prop the phone up so that it looks down on the table, and it reads the dice.") : "");
  }
  watchState(look);
  look();
}

export async function joinPage({ demo, camera }) {
  const never = () => undefined;
  offerAbility("phones", null, never);
  offerAbility(
    "demo",
    () => location.assign(new URL(demo ? "." : "?demo", ROOT)),
    () => demo,
  );
  offerAbility("about", openAbout);
  await Promise.all([new Promise(watchState), import("../../page/main.js")]);
  if (demo) return void showDemo();
  showInstalling();
  const [pace, aiming] = [new Pace(), guideAiming()];
  remarkOnFrames((ms) => {
    const warning = pace.note(ms);
    return { text: warning || aiming(), photo: Boolean(warning) };
  });
  document.addEventListener("titusen-ended", () => stopFilming(true));
  if (camera || remembered("filming") === "yes") startFilming(true);
  else offerCameraAtFirst();
}
