// One photo of a throw. Its reading is shown, and counts only when the player takes it.

import { Dialog, dialogInFront, leaveDialogs } from "./dialogs.js";
import { box, button, byId, diceToTap, die, el, range, sleep, text, withDice } from "./dom.js";
import { keyButton } from "./forms/keypad.js";
import { ask, insist, packPicture } from "./link.js";
import { markDice } from "./pictures.js";
import { _ } from "./words.js";

const SIDE = 2048; // pixels
const LARGEST_FILE = 4_000_000; // bytes, as on the server
const READING_MS = 30000;
const RETRY_MS = 1000;
const FACES = 6;

export const takePhoto = () => byId("photo").click();

// What the browser cannot open is sent as it is: Titusen reads more formats, and can say what is wrong.
async function shrunk(file, canvas) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    return packPicture(canvas, image, image.naturalWidth, image.naturalHeight, SIDE);
  } catch {
    if (file.size > LARGEST_FILE) throw new Error(_("That file cannot be read as a photo."));
    canvas.hidden = true;
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

// A place after the last die adds one.
function fixDie(dice, place, change) {
  const dialog = new Dialog(_("What does the die show?")).withCancel();
  const accept = (...faces) =>
    dialog.finish(() => change([...dice.slice(0, place), ...faces, ...dice.slice(place + 1)]));
  const faces = range(FACES).map((face) => keyButton(String(face + 1), () => accept(face + 1), dialog.id, true));
  dialog.show(box("pad", faces), place < dice.length && dice.length > 1 && button(_("Not a die"), () => accept()));
}

// For as long as it says that it is trying again, it is.
async function read(file, canvas, dialog) {
  while (dialog === dialogInFront()) {
    try {
      return await ask("/photo", { body: await shrunk(file, canvas), patience: READING_MS });
    } catch (error) {
      if (error.status !== 0) throw error;
      dialog.problem.textContent = error.message;
      await sleep(RETRY_MS);
    }
  }
}

async function review(file) {
  leaveDialogs();
  const canvas = el("canvas");
  const retake = button(_("Take it again"), takePhoto);
  const dialog = new Dialog(_("Is this right?")).withCancel();
  dialog.show(text("", _("Reading the dice…")));
  let seen;
  const offer = async (dice) => show(dice, await insist("/photo/uses", { dice }));
  const use = async (dice, place, revision) => {
    try {
      await insist("/photo/use", { photo: seen.photo, dice, use: place, revision });
    } catch (error) {
      if (error.status === 409) await offer(dice);
      throw error;
    }
  };
  const fixable = (dice, faces) =>
    diceToTap(dice, (place) => fixDie(dice, place, offer), {
      scoring: range(dice.length).filter((place) => faces.includes(dice[place])),
      mayAdd: dice.length < FACES,
    });
  const show = (dice, { revision, uses, problem, scoring }) =>
    dialog.show(
      box("card", canvas, seen.fixable ? fixable(dice, scoring) : box("dice", dice.map(die))),
      text("open", seen.warning),
      text("loss", problem),
      uses.map((label, place) =>
        button(
          withDice(label),
          () => dialog.finish(() => use(dice, place, revision)),
          uses.length > 1 ? "use" : "use.main",
        ),
      ),
      retake,
    );
  const wasRead = await dialog.attempt(async () => {
    seen = await read(file, canvas, dialog);
    if (!seen) return;
    dialog.problem.textContent = "";
    markDice(canvas, seen.boxes, 0, seen.scoring);
    show(seen.dice, seen);
  });
  if (!wasRead) dialog.show(retake);
}

byId("photo").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) review(file);
});
