// The list of taught buttons. A field shows what is stored, except while the person is changing it.

import { copyOf, find } from "./dom.js";
import { adjustButton } from "./editor.js";
import { act } from "./link.js";
import { attempt } from "./notice.js";
import { translate } from "./words.js";

/** @import {Button, Buttons} from "./link.js" */

const list = find("#buttons", HTMLElement);

/** @type {Buttons} */
let stored = { revision: 0, list: [] };
/** @type {Map<number, HTMLElement>} */
const rows = new Map();
/**
 * The fields with a change that llk has not answered yet, and the event that made it.
 * @type {WeakMap<HTMLInputElement, Event>}
 */
const changing = new WeakMap();

export function buttonsRevision() {
  return stored.revision;
}

/** @param {Buttons} buttons */
export function showButtons(buttons) {
  if (buttons.revision >= stored.revision) stored = buttons;
  for (const [id, row] of rows) {
    if (stored.list.some((button) => button.id === id)) continue;
    row.remove();
    rows.delete(id);
  }
  for (const button of stored.list) fillRow(rows.get(button.id) ?? addRow(button.id), button);
}

/** @param {number} id */
function addRow(id) {
  const row = copyOf("#button-row");
  for (const field of row.querySelectorAll("input")) {
    field.oninput = (event) => changing.set(field, event);
    field.onchange = (event) => attempt(() => store(id, field, event));
  }
  /** @type {(name: string, action: () => Promise<unknown>) => void} */
  const onClick = (name, action) => {
    // The second click of a double click is not meant for whatever the first has brought up.
    find(`[name="${name}"]`, HTMLButtonElement, row).onclick = (event) => event.detail <= 1 && attempt(action);
  };
  onClick("adjust", () => adjustButton(id));
  onClick("remove", () => act("remove-button", { button: id }).then(showButtons));
  onClick("restore", () => act("restore-button", { button: id }).then(showButtons));
  translate(row);
  rows.set(id, row);
  list.append(row);
  return row;
}

/**
 * @param {number} id
 * @param {HTMLInputElement} field
 * @param {Event} event
 */
async function store(id, field, event) {
  changing.set(field, event);
  let answer = stored;
  try {
    const change = { [field.name]: field.type === "checkbox" ? field.checked : field.value };
    answer = await act("change-button", { button: id, change });
  } finally {
    if (changing.get(field) === event) changing.delete(field);
    showButtons(answer);
  }
}

/**
 * A removed button keeps its row, so that nothing moves under the pointer and the removal can be undone.
 * @param {HTMLElement} row
 * @param {Button} button
 */
function fillRow(row, button) {
  row.classList.toggle("removed", button.isRemoved);
  find("img", HTMLImageElement, row).src = button.url;
  for (const field of row.querySelectorAll("input")) {
    field.disabled = button.isRemoved;
    if (changing.has(field)) continue;
    if (field.name === "deadEnd") field.checked = button.deadEnd;
    else field.value = field.name === "name" ? button.name : String(button.budget ?? "");
  }
}
