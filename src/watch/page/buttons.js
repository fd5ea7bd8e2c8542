// The list of taught buttons.

import { find } from "./dom.js";
import { adjustButton } from "./editor.js";
import { act } from "./link.js";
import { attempt } from "./notice.js";
import { say, translate } from "./words.js";

/** @import {Button} from "./link.js" */

const list = find("#buttons", HTMLElement);

/**
 * Rows stay in place, since a change arrives while the person is already in the next field.
 * @param {Button[]} buttons
 */
export function showButtons(buttons) {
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
  if (document.activeElement !== name) name.value = button.name;
  if (document.activeElement !== budget) budget.value = String(button.budget ?? "");
  deadEnd.checked = button.deadEnd;

  const change = async () => {
    const fields = {
      newName: name.value,
      deadEnd: deadEnd.checked,
      budget: budget.value ? Number(budget.value) : null,
    };
    const saved = await act("change-button", { name: button.name, ...fields });
    button.name = saved.name;
  };
  for (const field of [name, deadEnd, budget]) field.onchange = () => field.reportValidity() && attempt(change);
  find('[name="adjust"]', HTMLButtonElement, row).onclick = () => attempt(() => adjustButton(button.name));
  find('[name="remove"]', HTMLButtonElement, row).onclick = () =>
    attempt(() => act("remove-button", { name: button.name }));
}
