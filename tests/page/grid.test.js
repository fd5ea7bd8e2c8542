// Marking the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dragOnScreen, eventually, newUser, openPage, press, shows } from "./harness.js";

/**
 * A run that is paused early in a level of 12x10 tiles.
 * @param {import("node:test").TestContext} t
 */
async function pausedInLevel(t) {
  const user = await newUser(t, "long-levels");
  const run = await user.play(["--boards", "1", "--min-gap-ms", "120"]);
  await eventually(async () => (await user.phone("taps")) >= 4);
  await press(run.page, "Pause");
  await shows(run.page, "#headline", "Paused");
  await press(run.page, "Mark the board");
  return { user, ...run };
}

test("a box round no board, and rows or columns that will not do, are refused in plain words", async (t) => {
  const { user, page } = await pausedInLevel(t);
  await dragOnScreen(page, [0.3, 0.9], [0.6, 0.95]);
  await shows(page, "#notice", /No board was read in that box: \w+/);
  await dragOnScreen(page, ...user.longBoard);
  await shows(page, "#notice", "12×10 cells");
  for (const [field, typed, answer] of [
    ["Rows", "2.5", "whole numbers from 1 to 60"],
    ["Rows", "12", "both the rows and the columns"],
  ]) {
    await page.getByLabel(field).fill(typed);
    await page.keyboard.press("Enter");
    await shows(page, "#notice", answer);
    assert.ok(await page.locator("#save").isDisabled());
  }
  await page.getByLabel("Columns").fill("１０");
  await page.keyboard.press("Enter");
  await shows(page, "#notice", "12×10 cells");
});

test("each of two pages saves the grid that it has marked", async (t) => {
  const { user, page, address } = await pausedInLevel(t);
  const [[left, top], [right, bottom]] = user.longBoard;
  await dragOnScreen(page, ...user.longBoard);
  await shows(page, "#notice", "12×10 cells");
  const other = await openPage(t, address);
  await shows(other, "#headline", "Paused");
  await press(other, "Mark the board");
  await other.getByLabel("Rows").fill("13");
  await other.getByLabel("Columns").fill("10");
  await dragOnScreen(other, [left, top], [right, top + (bottom - top) * (13 / 12)]);
  await shows(other, "#notice", "13×10 cells");
  await press(page, "Save");
  await shows(page, "#notice", "Saved.");
  assert.match(user.config(), /rows = 12/);
});

test("a grid that is saved in mid-level leaves it one level, and can be forgotten", async (t) => {
  const { user, page, exit } = await pausedInLevel(t);
  assert.ok(await page.locator("#forget-grid").isHidden());
  await dragOnScreen(page, ...user.longBoard);
  await press(page, "Save");
  await shows(page, "#notice", "Saved.");
  assert.match(user.config(), /rows = 12/);
  await press(page, "Forget the grid");
  await page.locator("#forget-grid").waitFor({ state: "hidden" });
  assert.match(user.config(), /rows = "auto"/);
  await press(page, "Resume");
  assert.equal(await exit, 0);
  const { won, lost, unknown } = JSON.parse(user.llk("log", "--json")).run.totals;
  assert.deepEqual({ won, lost, unknown }, { won: 1, lost: 0, unknown: 0 });
});
