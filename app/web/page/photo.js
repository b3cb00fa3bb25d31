// One photo of a throw. Its reading is shown, and counts only when the player takes it.

import { closeDialogs, Dialog, fixableDice } from "./dialogs.js";
import { box, button, byId, die, el, text, withDice } from "./dom.js";
import { ask, insist, packPicture } from "./link.js";
import { markDice } from "./pictures.js";
import { _ } from "./words.js";

const SIDE = 2048; // pixels
const LARGEST_FILE = 4_000_000; // bytes, as on the server
const READING_MS = 30000;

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

async function review(file) {
  closeDialogs();
  const canvas = el("canvas");
  const retake = button(_("Take it again"), takePhoto);
  const dialog = new Dialog(_("Is this right?"), text("", _("Reading the dice…")));
  let seen;
  const offer = async (dice) => show(dice, await ask("/photo/uses", { body: JSON.stringify({ dice }) }));
  const use = async (dice, place, revision) => {
    try {
      await insist("/photo/use", { photo: seen.photo, dice, use: place, revision });
    } catch (error) {
      if (error.status === 409) await offer(dice);
      throw error;
    }
  };
  const show = (dice, { revision, uses, problem }) =>
    dialog.show(
      box("card", canvas, seen.fixable ? fixableDice(dice, offer) : box("dice", dice.map(die))),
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
  const read = await dialog.attempt(async () => {
    seen = await ask("/photo", { body: await shrunk(file, canvas), patience: READING_MS });
    markDice(canvas, seen.boxes);
    show(seen.dice, seen);
  });
  if (!read) dialog.show(retake);
}

byId("photo").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) review(file);
});
