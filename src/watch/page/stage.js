// The phone's screen, with what llk reads drawn over it. Coordinates are the phone's pixels.

import { find, svg } from "./dom.js";

/** @import {Control, Pair, Reading, Still} from "./link.js" */

export const screen = find("#screen", SVGSVGElement);
const picture = find("#picture", SVGImageElement);
const overlay = find("#reading", SVGGElement);
const frames = find("#frames", SVGGElement);

/** In pixels of the page. */
const SMALLEST_NUMBER = 9;

/** @type {Still | null} */
let shown = null;

export function shownStill() {
  return shown;
}

/** @param {Still} still */
export function showStill(still) {
  shown = still;
  const [width, height] = still.size;
  screen.setAttribute("viewBox", `0 0 ${width} ${height}`);
  picture.setAttribute("width", String(width));
  picture.setAttribute("height", String(height));
  picture.setAttribute("href", still.url);
}

/**
 * The pixel under the pointer, which may lie beside the picture.
 * @param {MouseEvent} event
 * @returns {Pair}
 */
export function pixelAt(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(screen.getScreenCTM()?.inverse());
  return [Math.floor(x), Math.floor(y)];
}

/** @param {Reading | null} reading */
export function showReading(reading) {
  overlay.replaceChildren(...(reading ? draw(reading) : []));
}

/** @param {Control[]} controls */
export function showControls(controls) {
  const frame = (/** @type {Control} */ { box: [x, y, right, bottom], verdict }) =>
    svg("rect", { class: verdict, x, y, width: right - x, height: bottom - y });
  frames.replaceChildren(...controls.map(frame));
}

/**
 * Each tile's kind in its corner, large enough to be read. Cells that such a number would not fit get none.
 * @param {Reading} reading
 */
function drawKinds({ lattice: { left, top, right, bottom, rows, cols }, board }) {
  const [width, height] = [(right - left) / cols, (bottom - top) / rows];
  const side = Math.min(width, height);
  const size = Math.max(0.27 * side, SMALLEST_NUMBER / (screen.getScreenCTM()?.a ?? 1));
  if (size > side) return [];
  return board.flatMap((line, row) =>
    line.flatMap((kind, col) => {
      const [x, y] = [left + (col + 0.06) * width, top + row * height + 0.9 * size];
      const number = svg("text", { x, y, "font-size": size });
      number.textContent = String(kind);
      return kind > 0 ? [number] : [];
    }),
  );
}

/** @param {Reading} reading */
function draw(reading) {
  const { lattice, board, doubtful, legs } = reading;
  const { left, top, right, bottom, rows, cols } = lattice;
  const [width, height] = [(right - left) / cols, (bottom - top) / rows];
  /** @type {(row: number, col: number) => string} */
  const point = (row, col) => `${left + col * width} ${top + row * height}`;
  /** @type {(name: string, parts: string[]) => SVGElement} */
  const path = (name, parts) => svg("path", { class: name, d: parts.join("") });

  const across = Array.from({ length: rows + 1 }, (_, row) => `M${point(row, 0)}H${right}`);
  const down = Array.from({ length: cols + 1 }, (_, col) => `M${point(0, col)}V${bottom}`);
  const cells = board.flatMap((line, row) => line.map((kind, col) => ({ kind, row, col })));
  const walls = cells.filter(({ kind }) => kind < 0);
  const link = legs.map((ends) => "M" + ends.map(([row, col]) => point(row + 0.5, col + 0.5)).join("L"));
  return [
    path("lattice", [...across, ...down]),
    path(
      "wall",
      walls.map(({ row, col }) => `M${point(row, col)}l${width} ${height}m${-width} 0l${width} ${-height}`),
    ),
    path(
      "doubt",
      doubtful.map(([row, col]) => `M${point(row, col)}h${width}v${height}h${-width}z`),
    ),
    ...drawKinds(reading),
    path("casing", link),
    path("path", link),
  ];
}
