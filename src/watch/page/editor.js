// Marking the board, or adjusting a button, on a screen that is held still.

import { closeBox, openBox } from "./box.js";
import { find } from "./dom.js";
import { act } from "./link.js";
import { attempt, notify } from "./notice.js";
import { showReading, showStill, shownStill } from "./stage.js";
import { say } from "./words.js";

/** @import {Box, Origin, Reading} from "./link.js" */

const saveButton = find("#save", HTMLButtonElement);
const sizeFields = ["#rows", "#cols"].map((selector) => find(selector, HTMLInputElement));

/** @typedef {{job: "board" | "button", save: (() => Promise<unknown>) | null}} Task */

/** @type {Task | null} */
let task = null;
/** Says when a task begins or ends. */
export const changes = new EventTarget();

export function currentJob() {
  return task?.job ?? null;
}

/** @param {Task | null} next */
function begin(next) {
  task = next;
  find("#editor", HTMLElement).hidden = !next;
  find("#grid-size", HTMLElement).hidden = next?.job !== "board";
  saveButton.disabled = !next?.save;
  showReading(null);
  changes.dispatchEvent(new Event("change"));
  if (next) scrollTo({ top: 0 });
}

export function closeEditor() {
  closeBox();
  begin(null);
}

export function markBoard() {
  const still = shownStill();
  if (!still) return;
  /** @type {Task} */
  const marking = { job: "board", save: null };
  /** @type {Box | null} */
  let bounds = null;
  let readings = 0;
  const read = async () => {
    const [rows, cols] = sizeFields.map((field) => field.valueAsNumber);
    const mine = ++readings;
    saveButton.disabled = true;
    showReading(null);
    /** @type {Reading} */
    const reading = await act("read-board", { still: still.id, bounds, size: rows && cols ? [rows, cols] : null });
    if (task !== marking || mine !== readings) return;
    marking.save = () => act("save-board");
    saveButton.disabled = false;
    showReading(reading);
    notify(say("boardRead", { ...reading.lattice, tiles: reading.board.flat().filter((kind) => kind > 0).length }));
  };
  for (const field of sizeFields) {
    field.value = "";
    field.placeholder = say("auto");
    field.onchange = () => bounds && field.reportValidity() && attempt(read);
  }
  begin(marking);
  openBox(null, (box) => {
    bounds = box;
    attempt(read);
  });
}

/** @param {string} name */
export async function adjustButton(name) {
  /** @type {Origin} */
  let { still, region } = await act("show-button", { name });
  begin({ job: "button", save: () => act("recut-button", { name, still: still.id, region }) });
  showStill(still);
  openBox(region, (box) => (region = box));
}

saveButton.onclick = () =>
  attempt(async () => {
    await task?.save?.();
    closeEditor();
    notify(say("saved"));
  });
find("#cancel", HTMLButtonElement).onclick = closeEditor;
addEventListener("keydown", ({ key }) => key === "Escape" && task && closeEditor());
