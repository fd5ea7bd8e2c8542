// Following and steering a run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { clickScreen, eventually, newUser, openPage, press, shows } from "./harness.js";

const ASKS = "Click what continues";

test("one click teaches the way through every level, the log agrees, and the recording replays", async (t) => {
  const user = await newUser(t, "short-levels");
  const { page, exit } = await user.play(["--boards", "3", "--record", "run"]);
  await shows(page, "#headline", ASKS);
  await clickScreen(page, user.next);
  await shows(page, "#headline", "The run has ended");
  await shows(page, "#won", "3");
  assert.equal(await exit, 0);
  assert.ok(await page.locator("#stop").isDisabled());
  assert.ok(await page.locator("#log li", { hasText: '"button-1"' }).first().locator("img").isVisible());

  const logged = [...user.llk("log").matchAll(/^ {2}\d\d:\d\d:\d\d {2}(.*?)( {2}\[.*)?$/gm)].map((line) => line[1]);
  const shown = (await page.locator("#log p").allTextContents()).reverse();
  assert.equal(shown.join("\n").toLowerCase(), logged.join("\n").toLowerCase());
  assert.match(user.llk("replay", "run"), /decides as recorded/);
});

test("“only this once” taps, stores nothing, and is kept through a pause", async (t) => {
  const user = await newUser(t, "short-levels");
  const { page } = await user.play();
  await shows(page, "#headline", ASKS);
  await page.getByLabel("taps only this once").check();
  await press(page, "Pause");
  await shows(page, "#headline", "Paused");
  assert.ok(await page.getByLabel("taps only this once").isChecked());
  await press(page, "Resume");
  await shows(page, "#headline", ASKS);
  await clickScreen(page, user.next);
  await shows(page, "#won", "2");
  await shows(page, "#headline", ASKS);
  assert.ok(await page.getByLabel("taps only this once").isChecked());
  assert.equal(user.config(), "");
});

test("a click on a screen that has since changed taps nothing, in any mode", async (t) => {
  const user = await newUser(t, "won");
  const { page, address } = await user.play();
  await shows(page, "#headline", ASKS);
  const seen = await page.locator("#picture").getAttribute("href");
  // This page hears no more, as on a slow line, while another shows that llk has seen the change.
  const isHeld = new Promise((held) => page.route("**/state", held));
  await isHeld;
  const other = await openPage(t, address);
  await user.phone("advert");
  await other.locator(`#picture[href]:not([href="${seen}"])`).waitFor();
  for (const mode of ["once", "teach"]) {
    await page.locator(`[value="${mode}"]`).check();
    await clickScreen(page, user.next);
    await shows(page, "#notice", "The screen has changed");
  }
  assert.equal(await user.phone("taps"), 0);
});

test("a pause does not count towards the pace, and Stop ends the run", async (t) => {
  const user = await newUser(t, "long-levels");
  const { page, exit } = await user.play();
  const figure = async (/** @type {string} */ id) => Number(await page.locator(id).textContent());
  await eventually(async () => (await figure("#left")) <= 100);
  await press(page, "Pause");
  await shows(page, "#headline", "Paused");
  await sleep(15_000);
  const [pace, left] = [await figure("#pace"), await figure("#left")];
  await press(page, "Resume");
  await eventually(async () => (await figure("#left")) <= left - 10);
  assert.ok((await figure("#pace")) > 0.6 * pace, `${await figure("#pace")} after ${pace}`);
  await page.locator('#reading .path:not([d=""])').waitFor({ state: "attached" });
  await press(page, "Stop");
  await shows(page, "#detail", "told to stop");
  assert.equal(await exit, 130);
});

test("a pause lasts while the page is open, and the run ends once it is closed", async (t) => {
  const user = await newUser(t, "long-levels");
  const { page, exit } = await user.play(["--idle-seconds", "5"]);
  await shows(page, "#headline", "Playing board 1");
  await press(page, "Pause");
  await sleep(8000);
  await shows(page, "#headline", "Paused");
  const taps = await user.phone("taps");
  await page.close();
  assert.notEqual(await Promise.race([exit, sleep(60_000, "paused", { ref: false })]), "paused");
  assert.equal(await user.phone("taps"), taps);
});

test("the address opens without its last slash", async (t) => {
  const { address } = await (await newUser(t, "won")).play();
  await shows(await openPage(t, address.slice(0, -1)), "#headline", ASKS);
});

test("the page says in either language when the phone or llk is gone", async (t) => {
  const user = await newUser(t, "won");
  const { page, kill } = await user.play([], { locale: "zh-CN" });
  await shows(page, "#headline", "请点击能继续的按钮");
  await user.phone("unplug");
  await shows(page, "#headline", "手机没有响应");
  await press(page, "English");
  await shows(page, "#log", "no board is showing");
  await shows(page, "#headline", ASKS);
  await kill();
  await shows(page, "#headline", "The link to llk is lost");
  await press(page, "中文");
  await shows(page, "#headline", "与 llk 的连接已断开");
});
