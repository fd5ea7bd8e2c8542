// The page in a real browser, used as a person would. The demo's "Next" button is in the middle of its screen.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { LLK, drag, onScreen, shows, watchDemo } from "./harness.js";

const DIALOGS = ["--dialogs", "--grid", "4x6"];

test("one click teaches the way through every level, and the recording replays", async (t) => {
  const { page, exit, folder } = await watchDemo(t, [...DIALOGS, "--boards", "3", "--record", "run"]);
  await shows(page, "#headline", "Click what continues");
  await shows(page, "#won", "1");
  await page.mouse.click(...(await onScreen(page, 0.5, 0.5)));
  await shows(page, "#headline", "The run has ended");
  await shows(page, "#won", "3");
  await shows(page, "#log", "Tapped “button-1”");
  assert.equal(await exit, 0);
  assert.ok(await page.locator("#stop").isDisabled());
  assert.deepEqual(readdirSync(folder), ["run"], "the demo stores no button and no memory");
  assert.match(execFileSync(LLK, ["replay", "run"], { cwd: folder, stdio: "pipe" }).toString(), /decides as recorded/);
});

test("a button is tapped once, or kept, changed, adjusted and removed", async (t) => {
  const { page } = await watchDemo(t, [...DIALOGS, "--boards", "9"]);
  await shows(page, "#headline", "Click what continues");
  await page.getByLabel("taps only this once").check();
  await page.mouse.click(...(await onScreen(page, 0.5, 0.5)));
  await shows(page, "#won", "2");
  await shows(page, "#headline", "Click what continues");
  assert.equal(await page.locator("#buttons li").count(), 0);

  await page.getByLabel("for dead ends").check();
  await page.mouse.click(...(await onScreen(page, 0.5, 0.5)));
  await shows(page, "#won", "3");
  await shows(page, "#headline", "Click what continues");
  assert.ok(await page.getByLabel("Dead ends only").isChecked());

  const before = await page.locator("#buttons img").getAttribute("src");
  await page.getByRole("button", { name: "Adjust" }).click();
  const corner = (await page.locator(".handle").first().boundingBox()) ?? assert.fail("the box has no handle");
  await drag(page, [corner.x + 7, corner.y + 7], [corner.x - 3, corner.y - 3]);
  await page.getByRole("button", { name: "Save" }).click();
  await page.locator(`#buttons img:not([src="${before}"])`).waitFor();

  const markup = "<img src=x> & <b>";
  await page.getByLabel("Name").fill(markup);
  await page.getByLabel("Most taps").fill("1");
  await page.getByLabel("Dead ends only").uncheck();
  await shows(page, "#log", `Tapped “${markup}”`);
  await shows(page, "#won", "4");
  await shows(page, "#headline", "Click what continues");
  await page.getByRole("button", { name: "Remove" }).click();
  await page.locator("#buttons li").waitFor({ state: "detached" });
});

test("a run is paused, its board marked, resumed and stopped", async (t) => {
  const { page, exit } = await watchDemo(t, ["--grid", "12x10", "--boards", "50"]);
  await page.locator("#reading text").first().waitFor();
  await page.getByRole("button", { name: "Pause" }).click();
  await shows(page, "#headline", "Paused");
  await page.getByRole("button", { name: "Mark the board" }).click();
  await drag(page, await onScreen(page, 0.3, 0.01), await onScreen(page, 0.6, 0.05));
  await shows(page, "#notice", "No board was read");
  await drag(page, await onScreen(page, 0.01, 0.13), await onScreen(page, 0.99, 0.87));
  await shows(page, "#notice", "12×10 cells");
  await page.getByRole("button", { name: "Save" }).click();
  await shows(page, "#notice", "Saved.");
  await page.getByRole("button", { name: "Resume" }).click();
  await shows(page, "#headline", "Playing board");
  await page.locator('#reading .path:not([d=""])').waitFor({ state: "attached" });
  await page.getByRole("button", { name: "Stop" }).click();
  await shows(page, "#why", "It was told to stop");
  assert.equal(await exit, 130);
});

test("the page fits a phone, speaks Chinese, and says when the link is lost", async (t) => {
  const { page, llk } = await watchDemo(t, DIALOGS, { locale: "zh-CN", viewport: { width: 360, height: 740 } });
  await shows(page, "#headline", "请点击能继续的按钮");
  await shows(page, "#log", "第 1 盘完成");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.getByRole("button", { name: "English" }).click();
  await shows(page, "#log", "Cleared board 1");
  llk.kill("SIGKILL");
  await shows(page, "#headline", "The link to llk is lost");
});
