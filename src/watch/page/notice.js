// How the person's last action went.

import { find } from "./dom.js";
import { Refusal } from "./link.js";
import { sayOr } from "./words.js";

const SHOWN_MS = 8000;
const notice = find("#notice", HTMLElement);
let timer = 0;

/**
 * @param {string} text
 * @param {"good" | "bad"} [tone]
 */
export function notify(text, tone = "good") {
  notice.textContent = text;
  notice.dataset.tone = tone;
  clearTimeout(timer);
  timer = window.setTimeout(() => notice.replaceChildren(), SHOWN_MS);
}

/**
 * Runs an action, and tells the person if it fails.
 * @param {() => Promise<unknown>} action
 */
export async function attempt(action) {
  try {
    notify("");
    await action();
  } catch (error) {
    const { code, message } = error instanceof Refusal ? error : { code: "unreachable", message: String(error) };
    notify(sayOr(`refused.${code}`, message, { message }), "bad");
  }
}
