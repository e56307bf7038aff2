// Shows a picture, with the buttons that hand it to the share sheet or save it.

import { action } from "../shared/actions.js";
import { saveFile } from "../shared/api.js";
import { h } from "../shared/dom.js";

const MAX_NAME_LENGTH = 60;

/**
 * Returns a picture with its buttons. The file is made first, because a browser opens its share
 * sheet only straight after a tap.
 * @param {HTMLCanvasElement} canvas
 * @param {string} name The file's, less its ending.
 * @param {string} description What the picture shows, for those who cannot see it.
 */
export async function pictureWithButtons(canvas, name, description) {
  canvas.setAttribute("aria-label", description);
  /** @type {Blob | null} */
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob) return [canvas, h("p.fault", "This browser could not make a file of the picture.")];
  const stem = [...name.replace(/[\p{Cf}\\/:*?"<>|]/gu, "")].slice(0, MAX_NAME_LENGTH).join("");
  const file = new File([blob], `${stem.trim()}.png`, { type: blob.type });
  const save = () => saveFile(file, file.name);
  /** @param {Error} error Closing the share sheet rejects too, and is no fault. */
  const saveInstead = (error) => error.name === "AbortError" || save();
  const share = () => navigator.share({ files: [file] }).catch(saveInstead);
  const canShare = Boolean(navigator.canShare?.({ files: [file] }));
  return [
    canvas,
    h(
      "div.row",
      canShare && action("Send", share, "button.primary"),
      action("Download", save, canShare ? "button" : "button.primary"),
    ),
  ];
}
