// The list of taught buttons.

import { find } from "./dom.js";
import { adjustButton } from "./editor.js";
import { act } from "./link.js";
import { attempt } from "./notice.js";
import { say, translate } from "./words.js";

/** @import {Button} from "./link.js" */

const list = find("#buttons", HTMLElement);

/**
 * Changes that the list does not show yet. Each waits for the one before, which may have renamed the button.
 * @type {WeakMap<Element, {wanted: {name: string, deadEnd: boolean, budget: number | null}, saved: Promise<string>}>}
 */
const edits = new WeakMap();

/**
 * Rows stay in place, since a change arrives while the person is already in the next field.
 * @param {Button[]} buttons
 */
export function showButtons(buttons) {
  if (list.children.length !== buttons.length) for (const row of list.children) edits.delete(row);
  while (list.children.length > buttons.length) list.lastElementChild?.remove();
  while (list.children.length < buttons.length) {
    list.append(find("#button-row", HTMLTemplateElement).content.cloneNode(true));
  }
  buttons.forEach((button, index) => fillRow(list.children[index], button));
  translate(list);
}

/**
 * @param {Element} row
 * @param {Button} button
 */
function fillRow(row, button) {
  const [name, deadEnd, budget] = ["name", "dead-end", "budget"].map((field) =>
    find(`[name="${field}"]`, HTMLInputElement, row),
  );
  find("img", HTMLImageElement, row).src = button.url;
  name.ariaLabel = say("name");
  const { name: shownName, deadEnd: isDeadEnd, budget: most } = edits.get(row)?.wanted ?? button;
  if (document.activeElement !== name) name.value = shownName;
  if (document.activeElement !== budget) budget.value = String(most ?? "");
  deadEnd.checked = isDeadEnd;
  if (shownName === button.name && isDeadEnd === button.deadEnd && (most ?? null) === (button.budget ?? null)) {
    edits.delete(row);
  }

  const change = () => {
    const wanted = { name: name.value, deadEnd: deadEnd.checked, budget: budget.value ? Number(budget.value) : null };
    const save = async (/** @type {string} */ savedName) => {
      const { name: newName, ...fields } = wanted;
      wanted.name = (await act("change-button", { name: savedName, newName, ...fields })).name;
      return wanted.name;
    };
    const saved = (edits.get(row)?.saved ?? Promise.resolve(button.name)).then(save);
    edits.set(row, { wanted, saved });
    saved.catch(() => edits.delete(row));
    return saved.then(() => {});
  };
  for (const field of [name, deadEnd, budget]) field.onchange = () => field.reportValidity() && attempt(change);
  find('[name="adjust"]', HTMLButtonElement, row).onclick = () => attempt(() => adjustButton(button.name));
  find('[name="remove"]', HTMLButtonElement, row).onclick = () =>
    attempt(() => act("remove-button", { name: button.name }));
}
