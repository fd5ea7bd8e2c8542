// What llk is doing, has read and has learnt, in words and figures.

import { fill, find, html, write } from "./dom.js";
import { label, say, sentence } from "./words.js";

/** @import {Activity, Control, State} from "./link.js" */

/** @type {Record<string, {badge: string, tone?: string}>} */
const PHASES = {
  looking: { badge: "page-badge-looking" },
  playing: { badge: "page-badge-playing", tone: "good" },
  waiting: { badge: "page-badge-waiting" },
  asking: { badge: "page-badge-asking", tone: "warn" },
  paused: { badge: "page-badge-paused", tone: "warn" },
  reconnecting: { badge: "page-badge-reconnecting", tone: "bad" },
  lost: { badge: "page-badge-lost", tone: "bad" },
  editing: { badge: "page-badge-editing" },
  ended: { badge: "page-badge-ended" },
};

/** @param {Activity} activity */
export function showActivity({ phase, headline, why, detail }) {
  document.body.dataset.tone = PHASES[phase].tone ?? "";
  document.title = `${say(headline)} · llk`;
  write("#badge", say(label(PHASES[phase].badge)));
  write("#headline", say(headline));
  write("#why", say(why));
  write("#detail", detail ? sentence(detail) : "");
}

/** @param {State} state */
export function showProgress({ won, board, seconds, lessons, menu }) {
  write("#won", won);
  write("#left", board?.left ?? "–");
  write("#pace", board?.pace.toFixed(1) ?? "–");
  write("#time", clock(seconds));
  find("#progress", HTMLProgressElement).value = board?.tiles ? 1 - board.left / board.tiles : 0;
  fill(
    "#lessons",
    lessons.map((lesson) => html("li", sentence(lesson))),
  );
  find("#menu", HTMLElement).hidden = !menu;
  fill("#controls", menu?.controls.map(describe) ?? []);
}

/** @param {Control} control */
function describe({ label, verdict, text }) {
  const item = html("li", html("b", label), " ", say(text));
  item.className = verdict;
  return item;
}

/** @param {number} seconds */
function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}
