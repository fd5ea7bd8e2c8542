// The phone's screen, with what llk reads drawn over it. Coordinates are the phone's pixels.

import { find, svg } from "./dom.js";

/** @import {Pair, Reading, Still} from "./link.js" */

export const screen = find("#screen", SVGSVGElement);
const picture = find("#picture", SVGImageElement);
const overlay = find("#reading", SVGGElement);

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

/** @param {Reading} reading */
function draw({ lattice, board, doubtful, legs }) {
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
  const size = 0.27 * Math.min(width, height);
  const kinds = cells
    .filter(({ kind }) => kind > 0)
    .map(({ kind, row, col }) => {
      const label = svg("text", { x: left + (col + 0.06) * width, y: top + row * height + size, "font-size": size });
      label.textContent = String(kind);
      return label;
    });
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
    ...kinds,
    path("casing", link),
    path("path", link),
  ];
}
