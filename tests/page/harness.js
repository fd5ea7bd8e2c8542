// Runs `llk demo --watch` in a scratch folder, and opens its page in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @import {BrowserContextOptions, Page} from "playwright-core" */

export const LLK = process.env.LLK ?? join(import.meta.dirname, "../../target/debug/llk");

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
after(() => browser.close());

/**
 * The test fails if the page throws, or loads anything from elsewhere.
 * @param {import("node:test").TestContext} test
 * @param {string[]} flags
 * @param {BrowserContextOptions} [options]
 */
export async function watchDemo(test, flags, options) {
  const page = await browser.newPage({ locale: "en-GB", ...options });
  page.setDefaultTimeout(120_000);
  const folder = mkdtempSync(join(tmpdir(), "llk-page-"));
  const llk = spawn(LLK, ["demo", "--watch", ...flags], {
    cwd: folder,
    env: { HOME: folder },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exit = once(llk, "exit").then(([status]) => status);
  /** @type {string[]} */
  const faults = [];
  test.after(async () => {
    await page.close();
    llk.kill("SIGKILL");
    await exit;
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });

  const [line] = await once(createInterface(llk.stderr), "line");
  const address = line.match(/http:\S+/)?.[0] ?? assert.fail(`no address in: ${line}`);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  await page.goto(address);
  return { page, llk, exit, folder };
}

/**
 * Waits until the element holds the text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export function shows(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/**
 * Where on the page a point of the phone's screen is, given in shares of its width and height.
 * @param {Page} page
 * @param {number} across
 * @param {number} down
 * @returns {Promise<[number, number]>}
 */
export async function onScreen(page, across, down) {
  const box = (await page.locator("#picture").boundingBox()) ?? assert.fail("no screen is shown");
  return [box.x + across * box.width, box.y + down * box.height];
}

/**
 * @param {Page} page
 * @param {[number, number]} from
 * @param {[number, number]} to
 */
export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}
