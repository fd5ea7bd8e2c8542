// The list of taught buttons.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boxOf, clickScreen, dragOnScreen, eventually, newUser, press, shows } from "./harness.js";

/**
 * A run on a screen that shows the buttons "a", "b" and "c", none of which it taps.
 * @param {import("node:test").TestContext} t
 */
async function withButtons(t) {
  const user = await newUser(t, "won");
  const at = `${Math.round(540 * user.next[0])},${Math.round(1080 * user.next[1])}`;
  for (const name of ["a", "b", "c"]) user.llk("teach", name, "--at", at, "--dead-end");
  const { page } = await user.play();
  const row = (/** @type {number} */ index) => page.locator("#buttons li").nth(index);
  const list = () => user.llk("teach", "--list");
  const isStored = (/** @type {string} */ names) =>
    eventually(
      () =>
        list()
          .match(/^[^:]+/gm)
          ?.join(" ") === names,
    );
  return { user, page, row, list, isStored };
}

test("a button that is renamed while it is adjusted keeps both changes", async (t) => {
  const { page, row, list, isStored } = await withButtons(t);
  await press(page, "Adjust");
  await shows(page, "#headline", "Drag the box");
  await dragOnScreen(page, [0.1, 0.3], [0.9, 0.6]);
  await row(0).getByLabel("Name").fill("z");
  await press(page, "Save");
  await shows(page, "#notice", "Saved.");
  await isStored("b c z");
  assert.match(list(), /^z: .* from 5\d,32\d,48\d,64\d /m);
  assert.equal(await row(0).getByLabel("Name").inputValue(), "z", "its row has not moved");
});

test("a name that is typed is kept when Adjust or Remove is clicked next", async (t) => {
  const { page, row, isStored } = await withButtons(t);
  await row(0).getByLabel("Name").fill("x");
  await press(page, "Adjust");
  await shows(page, "#headline", "Drag the box");
  await isStored("b c x");
  await row(1).getByLabel("Name").fill("y");
  await row(1).getByRole("button", { name: "Remove" }).click();
  await isStored("c x");
  await press(page, "Undo");
  await isStored("c x y");
});

test("a double click on Remove removes one button, which can be brought back", async (t) => {
  const { page, row, list, isStored } = await withButtons(t);
  const before = list();
  await row(0).getByRole("button", { name: "Remove" }).dblclick({ delay: 150 });
  await shows(page, "#buttons .removed", "Removed.");
  await isStored("b c");
  await press(page, "Undo");
  await isStored("a b c");
  assert.equal(list(), before);
});

test("after a refused name or budget, the row shows what is stored", async (t) => {
  const { page, row, list } = await withButtons(t);
  await row(0).getByLabel("Name").fill("b");
  await row(0).getByLabel("Dead ends only").uncheck();
  await shows(page, "#notice", "Another button is called “b”");
  await eventually(() => list().includes("a: between boards"));
  assert.equal(await row(0).getByLabel("Name").inputValue(), "a");
  assert.ok(!(await row(0).getByLabel("Dead ends only").isChecked()));

  await row(1).getByLabel("Most taps").fill("2.5");
  await page.keyboard.press("Enter");
  await shows(page, "#notice", "is a whole number");
  assert.equal(await row(1).getByLabel("Most taps").inputValue(), "");
});

test("a box that is too small or too plain is refused with its cause", async (t) => {
  const { page } = await withButtons(t);
  await press(page, "Adjust");
  await shows(page, "#headline", "Drag the box");
  await dragOnScreen(page, [0.3, 0.2], [0.5, 0.2065]);
  await press(page, "Save");
  await shows(page, "#notice", /at least \d+ pixels each way/);
  await dragOnScreen(page, [0.02, 0.75], [0.1, 0.8]);
  await press(page, "Save");
  await shows(page, "#notice", "too plain");
  assert.ok((await boxOf(page, "#box .frame")).width > 0, "the box stays open");
});

test("a button that `llk teach --remove` removes during the run stays removed", async (t) => {
  const { user, page, row, isStored } = await withButtons(t);
  // The page hears nothing of it before the edit.
  await new Promise((held) => page.route("**/state", held));
  user.llk("teach", "--remove", "a");
  await row(0).getByLabel("Dead ends only").click();
  await shows(page, "#notice", "has been removed");
  await isStored("b c");
  await page.unrouteAll();
  await page.reload();
  user.llk("teach", "--remove", "c");
  await eventually(async () => (await page.locator("#buttons li").count()) === 1);
});

test("a spent budget is named, outlasts a new name, and can be raised", async (t) => {
  const user = await newUser(t, "short-levels");
  const { page } = await user.play();
  await shows(page, "#headline", "Click what continues");
  await page.getByLabel("for dead ends").check();
  await clickScreen(page, user.next);
  await page.getByLabel("Most taps").fill("1");
  await shows(page, "#won", "2");
  await page.getByLabel("Dead ends only").uncheck();
  await shows(page, "#headline", "A button has used up its taps");
  await shows(page, "#won", "3");

  const markup = "<img src=x> & <b>";
  await page.getByLabel("Name").fill(markup);
  await page.keyboard.press("Enter");
  await shows(page, "#detail", `"${markup}" shows, but its budget is spent`);
  await shows(page, "#won", "3");
  await page.getByLabel("Most taps").fill("2");
  await page.keyboard.press("Enter");
  await shows(page, "#log", `tapped the button "${markup}"`);
});
