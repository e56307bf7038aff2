// A server may ask for a key before it makes a game or a league.

import { keyKeeper, request } from "../shared/api.js";
import { field, textInput } from "../shared/forms.js";
import { recall, remember } from "../shared/storage.js";

/** A field that stays hidden until the server asks. Its `post` creates something with the key. */
export function createKeyField() {
  const secret = textInput("create_key", recall("create-key", ""), { type: "password" });
  const element = field("This server's key", secret, "Whoever runs the server has it.");
  const keyFor = keyKeeper();
  async function post(path, options) {
    const token = secret.value.trim();
    const key = keyFor([options.body, options.raw?.name, options.raw?.lastModified]);
    try {
      const made = await request("POST", path, { ...options, token, key });
      remember("create-key", token);
      return made;
    } catch (error) {
      if (error.status !== 401) throw error;
      element.hidden = false;
      const detail = token ? "That is not the key." : "This server needs its key for that.";
      throw Object.assign(error, { errors: [{ pointer: "#/create_key", detail }] });
    }
  }
  return Object.assign(element, { hidden: true, post });
}
