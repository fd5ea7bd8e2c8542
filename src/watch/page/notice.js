// How the person's last action went.

import { find } from "./dom.js";
import { Refusal } from "./link.js";
import { label, sentence } from "./words.js";

/** @import {Wording} from "./link.js" */

const SHOWN_MS = { good: 6000, bad: 15000 };
const notice = find("#notice", HTMLElement);
let timer = 0;

/**
 * @param {Wording} wording
 * @param {"good" | "bad"} [tone]
 */
export function notify(wording, tone = "good") {
  notice.textContent = sentence(wording);
  notice.dataset.tone = tone;
  clearTimeout(timer);
  timer = window.setTimeout(clearNotice, SHOWN_MS[tone]);
}

export function clearNotice() {
  notice.replaceChildren();
}

/**
 * Runs an action, and tells the person if it fails.
 * @param {() => Promise<unknown>} action
 */
export async function attempt(action) {
  try {
    clearNotice();
    await action();
  } catch (error) {
    notify(error instanceof Refusal ? error.reason : label("page-unreachable"), "bad");
  }
}
