// The link to llk, and the shapes of what it sends. src/watch/view.rs and action.rs are the other end.

/**
 * @typedef {[number, number]} Pair
 * @typedef {[number, number, number, number]} Box Left, top, right and bottom in the phone's pixels.
 * @typedef {{left: number, top: number, right: number, bottom: number, rows: number, cols: number}} Lattice
 * @typedef {{lattice: Lattice, board: number[][], doubtful: Pair[], legs: [Pair, Pair][]}} Reading
 * @typedef {{id: number, size: Pair, url: string}} Still
 * @typedef {{seconds: number, event: Record<string, any>, text: string}} Note An event, and its English words.
 * @typedef {{name: string, deadEnd: boolean, budget: number | null, url: string}} Button
 * @typedef {{phase: string, cause: string | null, detail: string | null}} Activity
 * @typedef {{still: Still, region: Box}} Origin The screen that a button was cut from.
 *
 * @typedef {object} State
 * @property {number} revision
 * @property {Activity} activity
 * @property {number} seconds
 * @property {number} won
 * @property {{number: number, tiles: number, left: number, pace: number} | null} board
 * @property {Note[]} lessons
 * @property {Note[]} log Oldest first.
 * @property {Reading | null} reading
 * @property {Still | null} still Null if the page has it already.
 * @property {number} buttonsRevision
 * @property {Button[] | null} buttons Null if the page has them already.
 */

/** llk has refused an action. `code` names the reason, and the message gives it in English. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} answer */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** llk answers within a few seconds even when nothing changes, so a longer silence is a lost link. */
const PATIENCE_MS = 15000;

/**
 * Waits for the state to differ from what the page has.
 * @param {{revision: number, buttons: number, still: number, wantsStill: boolean}} has
 * @returns {Promise<State>}
 */
export function nextState(has) {
  return post("state", has);
}

/**
 * @param {string} action
 * @param {object} [fields]
 */
export function act(action, fields) {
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
  if (!response.ok) throw new Refusal(answer);
  return answer;
}
