// What has happened in this run, the latest first: the same entries as `llk log` shows.

import { copyOf, find } from "./dom.js";
import { sentence } from "./words.js";

/** @import {Entry, History} from "./link.js" */

const list = find("#log", HTMLElement);

/** @type {Map<number, {entry: Entry, row: HTMLElement}>} */
const shown = new Map();

/** @param {History} history */
export function showHistory({ oldest, changed }) {
  for (const entry of changed) {
    const row = shown.get(entry.id)?.row ?? list.insertBefore(copyOf("#log-row"), list.firstChild);
    shown.set(entry.id, { entry, row });
    fillRow(row, entry);
  }
  for (const [id, { row }] of shown) {
    if (id >= oldest) break;
    row.remove();
    shown.delete(id);
  }
}

export function translateHistory() {
  for (const { entry, row } of shown.values()) fillRow(row, entry);
}

/**
 * @param {HTMLElement} row
 * @param {Entry} entry
 */
function fillRow(row, { time, tone, text, picture }) {
  row.dataset.tone = tone;
  find("time", HTMLTimeElement, row).textContent = new Date(time).toLocaleTimeString("en-GB");
  find("p", HTMLElement, row).textContent = sentence(text);
  const image = find("img", HTMLImageElement, row);
  image.hidden = !picture;
  if (picture) image.src = picture;
}
