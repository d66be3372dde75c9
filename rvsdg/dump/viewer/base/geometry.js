// Rectangles.

/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */

/** @type {(a: Rectangle, b: Rectangle) => boolean} */
export const overlap = (a, b) =>
    a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

/** @type {(outer: Rectangle, inner: Rectangle) => boolean} */
export const encloses = (outer, inner) => outer.x <= inner.x && outer.y <= inner.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height;

/** @type {(rectangle: Rectangle, margin: number) => Rectangle} */
export const widened = ({x, y, width, height}, margin) =>
    ({x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin});

/** @param {Rectangle} rectangle */
export const outlineOf = ({x, y, width, height}) => `M${x} ${y}h${width}v${height}h${- width}z`;
