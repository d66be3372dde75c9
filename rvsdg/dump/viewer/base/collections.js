// Small helpers for lists and maps.

/**
 * For what must be there.
 * @template T
 * @param {T | null | undefined} value
 */
export function present(value) {
  if (value === null || value === undefined)
    throw new Error('the page is damaged: a part of it is missing');
  return value;
}

/**
 * Adds to the list that a map holds for a key.
 * @template K, V
 * @param {Map<K, V[]>} map
 * @param {K} key
 * @param {V} value
 */
export function addTo(map, key, value) {
  const list = map.get(key);
  if (list)
    list.push(value);
  else
    map.set(key, [value]);
}

/** @type {(numbers: number[], floor?: number) => number} */
export const largest = (numbers, floor = 0) => numbers.reduce((a, b) => Math.max(a, b), floor);

/** @type {(numbers: number[], ceiling?: number) => number} */
export const smallest = (numbers, ceiling = Infinity) =>
    numbers.reduce((a, b) => Math.min(a, b), ceiling);

/** @type {(number: number, least: number, greatest: number) => number} */
export const clamped = (number, least, greatest) => Math.max(least, Math.min(number, greatest));

/** @param {number[]} numbers */
export const sumOf = numbers => numbers.reduce((a, b) => a + b, 0);
