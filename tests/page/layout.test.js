// The page on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boxOf, newUser, shows } from "./harness.js";

for (const [width, locale] of /** @type {const} */ ([
  [320, "en-GB"],
  [390, "zh-CN"],
])) {
  test(`at ${width} px the screen holds still, the figures hold together, and a thumb has room`, async (t) => {
    const user = await newUser(t, "short-levels");
    const { page } = await user.play(["--min-gap-ms", "200"], { locale, viewport: { width, height: 740 } });
    await page.locator('body[data-tone="good"]').waitFor();
    const whilePlaying = await boxOf(page, "#picture");
    await page.locator("#click-modes").waitFor();
    assert.deepEqual(await boxOf(page, "#picture"), whilePlaying);

    const [pause, stop] = [await boxOf(page, "#pause"), await boxOf(page, "#stop")];
    assert.ok(stop.x - (pause.x + pause.width) >= 24 && Math.min(pause.height, stop.height) >= 44);
    assert.ok(stop.x + stop.width <= width);

    const afterANight = await page.evaluate(() => {
      const figures = [...document.querySelectorAll("dd")];
      figures.forEach((figure, index) => (figure.textContent = ["1024", "480", "12.5", "13:58:58"][index]));
      const heights = new Set(figures.map((figure) => figure.offsetHeight));
      return { heights: heights.size, width: document.documentElement.scrollWidth };
    });
    assert.deepEqual(afterANight, { heights: 1, width });
  });
}

test("the numbers of Color Tiles can be read at 320 px", async (t) => {
  const user = await newUser(t, "color-tiles");
  const { page } = await user.play(["--rules", "cross"], { viewport: { width: 320, height: 740 } });
  await shows(page, "#reading text", /\d/);
  const size = await page.evaluate(() => {
    const number = /** @type {SVGTextElement} */ (document.querySelector("#reading text"));
    return Number(number.getAttribute("font-size")) * (number.getScreenCTM()?.a ?? 0);
  });
  assert.ok(size >= 8.9, `${size} px`);
});
