// A box on the screen that is drawn, moved, and resized by its corners.

import { find, svg } from "./dom.js";
import { pixelAt, screen, shownStill } from "./stage.js";

/** @import {Box, Pair} from "./link.js" */

const layer = find("#box", SVGGElement);
/** In pixels of the page. */
const HANDLE_RADIUS = 7;
/** A smaller drag is a slip, and leaves the box as it was. In pixels of the phone. */
const SMALLEST_SIDE = 4;

/** @type {{box: Box | null, changed: (box: Box) => void} | null} */
let open = null;

/**
 * @param {Box | null} box
 * @param {(box: Box) => void} changed Called after each drag.
 */
export function openBox(box, changed) {
  open = { box, changed };
  draw(box);
}

export function closeBox() {
  open = null;
  draw(null);
}

/** @param {Box | null} box */
function draw(box) {
  if (!box) return layer.replaceChildren();
  const [left, top, right, bottom] = box;
  const r = HANDLE_RADIUS / (screen.getScreenCTM()?.a ?? 1);
  layer.replaceChildren(
    svg("rect", { class: "frame", x: left, y: top, width: right - left, height: bottom - top }),
    ...[left, right].flatMap((cx) => [top, bottom].map((cy) => svg("circle", { class: "handle", cx, cy, r }))),
  );
}

/**
 * The box for each position of the pointer, in a drag that began on `target` at `start`.
 * @param {Box | null} box
 * @param {EventTarget | null} target
 * @param {Pair} start
 * @returns {(at: Pair) => Box}
 */
function dragOf(box, target, start) {
  /** @type {(a: Pair) => (b: Pair) => Box} */
  const spanFrom = (a) => (b) => [
    Math.min(a[0], b[0]),
    Math.min(a[1], b[1]),
    Math.max(a[0], b[0]),
    Math.max(a[1], b[1]),
  ];
  if (!box) return spanFrom(start);
  const [left, top, right, bottom] = box;
  if (target instanceof SVGCircleElement) {
    return spanFrom([left + right - target.cx.baseVal.value, top + bottom - target.cy.baseVal.value]);
  }
  if (target instanceof SVGRectElement) {
    return ([x, y]) => [left + x - start[0], top + y - start[1], right + x - start[0], bottom + y - start[1]];
  }
  return spanFrom(start);
}

screen.addEventListener("pointerdown", (press) => {
  const [editing, still] = [open, shownStill()];
  if (!editing || !still) return;
  const drag = dragOf(editing.box, press.target, pixelAt(press));
  /** @param {PointerEvent} event */
  const boxAt = (event) =>
    /** @type {Box} */ (drag(pixelAt(event)).map((edge, index) => Math.min(Math.max(edge, 0), still.size[index % 2])));
  screen.setPointerCapture(press.pointerId);
  screen.onpointermove = (event) => draw(open && boxAt(event));
  screen.onpointerup = screen.onpointercancel = (event) => {
    screen.onpointermove = screen.onpointerup = screen.onpointercancel = null;
    const box = boxAt(event);
    if (open && event.type === "pointerup" && Math.min(box[2] - box[0], box[3] - box[1]) >= SMALLEST_SIDE) {
      open.box = box;
      open.changed(box);
    }
    draw(open?.box ?? null);
  };
});
