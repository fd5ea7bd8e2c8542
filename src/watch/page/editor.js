// Marking the board, or adjusting a button, on a screen that is held still.

import { closeBox, openBox } from "./box.js";
import { find } from "./dom.js";
import { act } from "./link.js";
import { attempt, notify } from "./notice.js";
import { showControls, showReading, showStill, shownStill } from "./stage.js";
import { label } from "./words.js";

/** @import {Activity, Box, Origin, Reading, Wording} from "./link.js" */

const saveButton = find("#save", HTMLButtonElement);
const sizeFields = ["#rows", "#cols"].map((selector) => find(selector, HTMLInputElement));

/** @typedef {{activity: Activity, hasSize: boolean, save: (() => Promise<unknown>) | null}} Task */

/** @type {Task | null} */
let task = null;
/** Says when a task begins or ends. */
export const changes = new EventTarget();

/** What the person is asked to do, while a task is open. */
export function editing() {
  return task?.activity ?? null;
}

/** @param {Task | null} next */
function begin(next) {
  task = next;
  find("#editor", HTMLElement).hidden = !next;
  find("#grid-size", HTMLElement).hidden = !next?.hasSize;
  saveButton.disabled = !next?.save;
  showReading(null);
  showControls([]);
  changes.dispatchEvent(new Event("change"));
  if (next) scrollTo({ top: 0 });
}

export function closeEditor() {
  closeBox();
  begin(null);
}

export async function markBoard() {
  const still = shownStill();
  if (!still) return;
  const activity = { phase: "editing", headline: label("page-marking"), why: label("page-marking-why") };
  /** @type {Task} */
  const marking = { activity, hasSize: true, save: null };
  /** @type {Box | null} */
  let bounds = null;
  let readings = 0;
  const read = async () => {
    const [rows, cols] = sizeFields.map((field) => field.value);
    const mine = ++readings;
    saveButton.disabled = true;
    showReading(null);
    /** @type {{grid: number, reading: Reading, notice: Wording}} */
    const { grid, reading, notice } = await act("read-board", { still: still.id, bounds, rows, cols });
    if (task !== marking || mine !== readings) return;
    marking.save = () => act("save-grid", { grid });
    saveButton.disabled = false;
    showReading(reading);
    notify(notice);
  };
  for (const field of sizeFields) {
    field.value = "";
    field.onchange = () => bounds && attempt(read);
  }
  begin(marking);
  openBox(null, (box) => {
    bounds = box;
    attempt(read);
  });
  await act("hold-still", { still: still.id });
}

/** @param {number} button */
export async function adjustButton(button) {
  /** @type {Origin} */
  let { still, region } = await act("show-button", { button });
  const activity = { phase: "editing", headline: label("page-adjusting"), why: label("page-adjusting-why") };
  begin({ activity, hasSize: false, save: () => act("recut-button", { button, still: still.id, region }) });
  showStill(still);
  openBox(region, (box) => (region = box));
}

saveButton.onclick = () =>
  attempt(async () => {
    await task?.save?.();
    closeEditor();
    notify(label("page-saved"));
  });
find("#cancel", HTMLButtonElement).onclick = closeEditor;
addEventListener("keydown", ({ key }) => key === "Escape" && task && closeEditor());
