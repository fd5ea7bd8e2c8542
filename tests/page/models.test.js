// The offer of the text models, and what is read with them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MODELS, newUser, press, shows } from "./harness.js";

test("the download is offered until it is answered, and nothing is fetched unasked", async (t) => {
  const user = await newUser(t, "won");
  const first = await user.play();
  await shows(first.page, "#models", user.hub.address);
  await press(first.page, "No, thanks");
  await first.page.locator("#models").waitFor({ state: "hidden" });
  await first.kill();
  const { page } = await user.play();
  await shows(page, "#headline", "Click what continues");
  assert.ok(await page.locator("#models").isHidden());
  assert.equal(user.hub.requests, 0);
});

test("a download that fails says why, and can be tried again", async (t) => {
  const user = await newUser(t, "won");
  const { page } = await user.play([], { locale: "zh-CN" });
  await press(page, "下载");
  await shows(page, "#models", "服务器上没有这个文件");
  await page.getByRole("button", { name: "下载" }).waitFor();
  assert.equal(user.hub.requests, 1);
});

test("downloaded models are used at once, and the controls that were read are shown", { skip: !MODELS }, async (t) => {
  const user = await newUser(t, "short-levels");
  const { page, exit } = await user.play(["--boards", "2"]);
  await shows(page, "#headline", "Click what continues");
  user.hub.isOpen = true;
  await press(page, "Download");
  await shows(page, "#models", "llk can read");
  await shows(page, "#controls .chosen", "Next");
  await shows(page, "#controls .held-back", "Buy");
  await shows(page, "#log", 'tapped the button "Next');
  assert.equal(await exit, 0);
  assert.ok(JSON.parse(user.llk("models", "--json")).ready);
});
