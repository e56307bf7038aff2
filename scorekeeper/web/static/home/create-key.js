// A server may ask for a key before it makes a game or a league.

import { keyKeeper, request } from "../shared/api.js";
import { isRefusal } from "../shared/faults.js";
import { field, textInput } from "../shared/forms.js";
import { recall, remember } from "../shared/storage.js";

/** Builds a field that stays hidden until the server asks for its key. */
export function createKeyField() {
  const secret = textInput("create_key", recall("create-key", ""), { type: "password" });
  const element = field("This server's key", secret, "Whoever runs the server has it.");
  element.hidden = true;
  const keyFor = keyKeeper();

  /**
   * Calls `create` with the key. If the server wants another, the field asks for it.
   * @template Made
   * @param {(key: string) => Promise<Made>} create
   */
  async function use(create) {
    const key = secret.value.trim();
    try {
      const made = await create(key);
      remember("create-key", key);
      return made;
    } catch (error) {
      if (!isRefusal(error) || error.status !== 401) throw error;
      element.hidden = false;
      const detail = key ? "That is not the key." : "This server needs its key for that.";
      throw Object.assign(error, { errors: [{ pointer: "#/create_key", detail }] });
    }
  }

  /**
   * Creates something with the key. Sending the same thing again is a retry.
   * @param {string} path
   * @param {{body?: object, raw?: File, patience?: number}} options
   */
  function post(path, options) {
    const key = keyFor([options.body, options.raw?.name, options.raw?.lastModified]);
    return use((token) => request("POST", path, { ...options, token, key }));
  }

  return { element, use, post };
}
