// What llk is doing and has done, in words and figures.

import { fill, find, html, write } from "./dom.js";
import { say, sayOr } from "./words.js";

/** @import {Activity, Note, State} from "./link.js" */

/** @type {Record<string, string>} */
const TONES = { playing: "good", waiting: "warn", paused: "warn", reconnecting: "bad", lost: "bad" };

/**
 * @param {Activity} activity
 * @param {number} board
 */
export function showActivity({ phase, cause, detail }, board) {
  const [headline, why] = ["", ".why"].map((part) => sayOr(`${phase}.${cause}${part}`, say(phase + part, { board })));
  document.body.dataset.tone = TONES[phase] ?? "";
  document.title = `${headline} · llk`;
  write("#badge", say(`${phase}.badge`));
  write("#headline", headline);
  write("#why", why);
  write("#detail", detail ?? "");
}

/** @param {State} state */
export function showProgress({ won, board, seconds, lessons, log }) {
  write("#won", won);
  write("#left", board?.left ?? "–");
  write("#pace", board?.pace.toFixed(1) ?? "–");
  write("#time", clock(seconds));
  const bar = find("#progress", HTMLProgressElement);
  bar.value = board?.tiles ? 1 - board.left / board.tiles : 0;
  bar.ariaLabel = say("progress");
  fill(
    "#lessons",
    lessons.map((note) => html("li", describe(note))),
  );
  fill("#log", log.map((note) => html("li", html("time", clock(note.seconds)), describe(note))).reverse());
}

/**
 * The most specific phrase that the page has for an event, or else llk's own words.
 * @param {Note} note
 */
function describe({ event, text }) {
  const path = [event.event, event.rule ?? event.what ?? event.cause ?? event.outcome ?? event.cleared, event.value];
  const values = { ...event, ...event.grid, seconds: event.seconds?.toFixed(1), text };
  return [1, 2, 3].reduce((words, length) => sayOr(`note.${path.slice(0, length).join(".")}`, words, values), text);
}

/** @param {number} seconds */
function clock(seconds) {
  const [minutes, rest] = [Math.floor(seconds / 60), Math.floor(seconds % 60)];
  return `${minutes}:${String(rest).padStart(2, "0")}`;
}
