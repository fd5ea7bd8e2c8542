// Every kind of wait and ending, in both languages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openPage, shows, startRig } from "./harness.js";

/** @import {Page} from "playwright-core" */

/**
 * Checks that what the page says is whole, and all in one language. Gives it in English.
 * @param {Page} page
 */
async function saidInBothLanguages(page) {
  const read = () => page.locator("#headline, #detail, #why, #log li:first-child p").allTextContents();
  const english = await read();
  await page.locator("#language").click();
  const chinese = await read();
  await page.locator("#language").click();
  assert.ok(await page.locator("#headline").evaluate((line) => line.scrollHeight <= line.clientHeight));
  for (const text of english) assert.match(text, /^[^{}\p{Script=Han}]*[a-z]{3}[^{}\p{Script=Han}]*$/u);
  for (const text of chinese) {
    const withoutCommands = text.replace(/`.*?`|--[a-z-]+|llk/g, "");
    assert.match(withoutCommands, /\p{Script=Han}/u);
    assert.doesNotMatch(withoutCommands, /[a-z]{2}|[{}]/i);
  }
  return english.join(" ");
}

const NARROW = { viewport: { width: 320, height: 740 } };

test("each wait is explained, and a click is asked for only where llk has no way on", async (t) => {
  const { facts, tell } = await startRig(t, "states");
  const page = await openPage(t, facts.address, NARROW);
  const said = new Set();
  for (let number = 0; number < facts.waits; number += 1) {
    const wait = await tell(`wait ${number}`);
    await eventually(async () => (await page.locator("#log li").count()) === number + 1);
    said.add(await saidInBothLanguages(page));
    assert.equal(await page.locator("#click-modes").isVisible(), wait.needs_person);
    if (!wait.needs_person)
      assert.doesNotMatch(await page.locator("#headline, #why").allTextContents().then(String), /click/i);
  }
  assert.equal(said.size, facts.waits - 1, "only another window in front reads the same either way");
  await shows(page, "#log", "<b>X</b>");
});

test("each ending is explained", async (t) => {
  const { facts, tell } = await startRig(t, "states");
  const page = await openPage(t, facts.address, NARROW);
  const said = new Set();
  for (let number = 0; number < facts.endings; number += 1) {
    await tell(`ending ${number}`);
    await page.reload();
    await shows(page, "#headline", "The run has ended");
    said.add(await saidInBothLanguages(page));
  }
  assert.equal(said.size, facts.endings);
});
