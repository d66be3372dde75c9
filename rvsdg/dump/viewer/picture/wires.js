// The SVG paths of wires.

import {clamped} from 'base/collections.js';
import {overlap} from 'base/geometry.js';

/**
 * @typedef {import('base/geometry.js').Rectangle} Rectangle
 * @typedef {import('layout/layering.js').InputPort} InputPort
 * @typedef {import('layout/wiring.js').Wire} Wire
 */

/** @typedef {{wire: Wire, x: number, y: number}} PlacedWire `x` and `y` are those of its box. */

const TURN_RADIUS = 6;

/** @type {(placed: PlacedWire, area: Rectangle) => boolean} */
export function mayCross({wire, x, y}, area) {
  let [left, right] = [wire.x, wire.x];
  for (const turn of wire.turns) {
    left = Math.min(left, turn.x);
    right = Math.max(right, turn.x);
  }
  return overlap(
      area, {x: x + left, y: y + wire.top, width: right - left, height: wire.bottom - wire.top});
}

/**
 * The wire with round corners. What lies outside the area is pressed onto its edge, since a browser
 * takes long over the dashes of a line that is a hundred screens long.
 * @type {(placed: PlacedWire, area: Rectangle) => string}
 */
function pathOf({wire, x: dx, y: dy}, area) {
  /** @param {number} x */
  const xOf = x => clamped(x + dx, area.x, area.x + area.width);
  /** @param {number} y */
  const yOf = y => clamped(y + dy, area.y, area.y + area.height);
  let x = xOf(wire.x);
  let path = `M${x} ${yOf(wire.top)}`;
  for (const turn of wire.turns) {
    const [nextX, y] = [xOf(turn.x), yOf(turn.y)];
    const bend = Math.sign(nextX - x) * Math.min(TURN_RADIUS, Math.abs(nextX - x) / 2);
    if (bend !== 0)
      path += `V${y - TURN_RADIUS}Q${x} ${y} ${x + bend} ${y}` +
          `H${nextX - bend}Q${nextX} ${y} ${nextX} ${y + TURN_RADIUS}`;
    x = nextX;
  }
  return `${path}V${yOf(wire.bottom)}`;
}

/**
 * Wires of one value are one path, or they would look thicker where they run together. Of wires
 * that look the same in the area, such as those from many arms to one output, only the first is
 * kept.
 * @type {(wires: PlacedWire[], area: Rectangle) => {port: InputPort, d: string}[]}
 */
export function bundled(wires, area) {
  /** @type {Map<string, {port: InputPort, d: string}>} */
  const bundles = new Map();
  const seen = new Set();
  for (const each of wires) {
    const [{port}, path] = [each.wire, pathOf(each, area)];
    if (seen.has(path)) continue;
    seen.add(path);
    const key = `${port.value} ${port.kind}`;
    bundles.set(key, {port, d: (bundles.get(key)?.d ?? '') + path});
  }
  return [...bundles.values()];
}
