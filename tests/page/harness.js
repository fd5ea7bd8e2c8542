// Runs `llk play --watch` in a scratch folder against the phone of `rig/`, and opens its page in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/**
 * @import {TestContext} from "node:test"
 * @import {BrowserContextOptions, Page} from "playwright-core"
 * @typedef {[number, number]} Pair
 */

const LLK = process.env.LLK ?? join(import.meta.dirname, "../../target/debug/llk");
const RIG = join(dirname(LLK), "examples/page-rig");
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
/** The tests that need the text models are skipped without them. */
export const MODELS = process.env.LLK_MODELS;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
after(() => browser.close());

/**
 * @param {TestContext} test
 * @param {"phone" | "states"} part
 */
export async function startRig(test, part) {
  const rig = spawn(RIG, [part], { stdio: ["pipe", "pipe", "inherit"] });
  test.after(() => rig.kill("SIGKILL"));
  const lines = createInterface(rig.stdout)[Symbol.asyncIterator]();
  const hear = async () => JSON.parse((await lines.next()).value);
  const tell = (/** @type {string} */ command) => (rig.stdin.write(`${command}\n`), hear());
  return { facts: await hear(), tell };
}

/**
 * A hub of models, which has none until it is opened.
 * @param {TestContext} test
 */
async function startHub(test) {
  const hub = { address: "", isOpen: false, requests: 0 };
  const server = createServer((request, response) => {
    hub.requests += 1;
    if (hub.isOpen && MODELS) response.end(readFileSync(join(MODELS, basename(request.url ?? ""))));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close());
  hub.address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
  return hub;
}

/**
 * The test fails if the page throws, or loads anything from elsewhere.
 * @param {TestContext} test
 * @param {string} address
 * @param {BrowserContextOptions} [options]
 */
export async function openPage(test, address, options) {
  const page = await browser.newPage({ locale: "en-GB", ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/**
 * A user with an empty home and no models, whose phone shows a screen that `rig/phone.rs` names.
 * @param {TestContext} test
 * @param {string} screen
 */
export async function newUser(test, screen) {
  const [{ facts, tell }, hub] = [await startRig(test, "phone"), await startHub(test)];
  await tell(screen);
  const folder = mkdtempSync(join(tmpdir(), "llk-page-"));
  const env = {
    HOME: folder,
    ADB_SERVER_SOCKET: `tcp:${facts.adb}`,
    LLK_EMULATOR_PORTS: "none",
    LLK_MODELS_HUB: hub.address,
  };
  /** @type {(() => Promise<unknown>)[]} */
  const endings = [];
  test.after(async () => {
    for (const end of endings) await end();
    rmSync(folder, { recursive: true });
  });

  /**
   * @param {string[]} [flags]
   * @param {BrowserContextOptions} [options]
   */
  async function play(flags = [], options) {
    const llk = spawn(LLK, ["play", "--watch", ...flags], { cwd: folder, env, stdio: ["ignore", "ignore", "pipe"] });
    const exit = once(llk, "exit").then(([status]) => status);
    const kill = () => (llk.kill("SIGKILL"), exit);
    endings.push(kill);
    /** @type {string} */
    const address = await new Promise((found, fail) => {
      createInterface(llk.stderr).on("line", (line) => line.startsWith("Watch at ") && found(line.split(" ")[2]));
      exit.then((status) => fail(new Error(`llk ended with ${status}`)));
    });
    const page = await openPage(test, address, options);
    await page.locator("#picture[href]").waitFor();
    return { page, address, exit, kill };
  }

  /** @type {[Pair, Pair]} */
  const [[left, top], [right, bottom]] = facts.next;
  const config = join(folder, "llk.toml");
  return {
    play,
    hub,
    phone: tell,
    /** The middle of the dialog's "Next" button, and the corners of a long level, in shares of the screen. */
    next: /** @type {Pair} */ ([(left + right) / 2, (top + bottom) / 2]),
    longBoard: /** @type {[Pair, Pair]} */ (facts.longBoard),
    config: () => (existsSync(config) ? readFileSync(config, "utf8") : ""),
    llk: (/** @type {string[]} */ ...args) =>
      execFileSync(LLK, args, { cwd: folder, env, stdio: "pipe", encoding: "utf8" }),
  };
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
 * Waits until the check passes.
 * @param {() => unknown} check
 */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await check())) {
    assert.ok(Date.now() < deadline, `never true: ${check}`);
    await sleep(100);
  }
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export async function boxOf(page, selector) {
  return (await page.locator(selector).first().boundingBox()) ?? assert.fail(`${selector} is not shown`);
}

/**
 * Where on the page a point of the phone's screen is.
 * @param {Page} page
 * @param {Pair} shares Of the screen's width and height.
 * @returns {Promise<Pair>}
 */
export async function onScreen(page, [across, down]) {
  const box = await boxOf(page, "#picture");
  return [box.x + across * box.width, box.y + down * box.height];
}

/**
 * @param {Page} page
 * @param {Pair} shares
 */
export async function clickScreen(page, shares) {
  await page.mouse.click(...(await onScreen(page, shares)));
}

/**
 * @param {Page} page
 * @param {Pair} from
 * @param {Pair} to
 */
export async function dragOnScreen(page, from, to) {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  await page.mouse.up();
}
