// The link to llk, and the shapes of what it sends. src/watch/view.rs and action.rs are the other end.

/**
 * @typedef {[number, number]} Pair
 * @typedef {[number, number, number, number]} Box Left, top, right and bottom in the phone's pixels.
 * @typedef {{en: string, zh: string}} Wording
 * @typedef {{left: number, top: number, right: number, bottom: number, rows: number, cols: number}} Lattice
 * @typedef {{lattice: Lattice, board: number[][], doubtful: Pair[], legs: [Pair, Pair][]}} Reading
 * @typedef {{id: number, size: Pair, url: string}} Still
 * @typedef {{still: Still, region: Box}} Origin The screen that a button was cut from.
 * @typedef {{id: number, name: string, deadEnd: boolean, budget: number | null, url: string, isRemoved: boolean}} Button
 * @typedef {{revision: number, list: Button[]}} Buttons
 * @typedef {{label: string, box: Box, verdict: "chosen" | "in-reserve" | "held-back", text: Wording}} Control
 * @typedef {{controls: Control[], isShowing: boolean}} Menu What was last read on a screen without a board.
 * @typedef {{id: number, time: string, tone: string, text: Wording, picture: string | null}} Entry
 * @typedef {{revision: number, oldest: number, changed: Entry[]}} History
 * @typedef {{stage: "open" | "fetching" | "failed" | "done", text: Wording, share?: number}} Offer
 *
 * @typedef {object} Activity
 * @property {string} phase
 * @property {Wording} headline
 * @property {Wording} why
 * @property {Wording | null} [detail]
 * @property {string | null} [cause] Of a wait or an ending, as `--json` names it.
 * @property {boolean} [takesClicks]
 *
 * @typedef {object} State
 * @property {number} revision
 * @property {Activity} activity
 * @property {boolean} isPaused
 * @property {number} seconds
 * @property {number} won
 * @property {{tiles: number, left: number, pace: number} | null} board
 * @property {Wording[]} lessons
 * @property {History} history
 * @property {Reading | null} reading
 * @property {Menu | null} menu
 * @property {Offer | null} models
 * @property {boolean} hasGrid
 * @property {Still | null} still Null if the page has it already.
 * @property {Buttons | null} buttons Null if the page has them already.
 */

/** llk has refused an action. */
export class Refusal extends Error {
  /** @param {Wording} reason */
  constructor(reason) {
    super(reason.en);
    this.reason = reason;
  }
}

/** llk answers within a few seconds even when nothing changes, so a longer silence is a lost link. */
const PATIENCE_MS = 15000;

/** @type {Promise<unknown>} */
let lastAction = Promise.resolve();

/**
 * Waits for the state to differ from what the page has.
 * @param {{revision: number, buttons: number, history: number, still: number, wantsStill: boolean}} has
 * @returns {Promise<State>}
 */
export function nextState(has) {
  return post("state", has);
}

/**
 * Actions reach llk in the order in which the person made them.
 * @param {string} action
 * @param {object} [fields]
 */
export function act(action, fields) {
  const answer = lastAction.then(() => actAtOnce(action, fields));
  lastAction = answer.catch(() => {});
  return answer;
}

/**
 * For an action that must not wait behind a slow one.
 * @param {string} action
 * @param {object} [fields]
 */
export function actAtOnce(action, fields) {
  return post("act", { action, ...fields });
}

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
async function post(path, body) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.refusal);
  return answer;
}
