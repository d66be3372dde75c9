// Fits words and numbers for the reader.

const ROUGH_NUMBERS =
    new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 2});

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
    `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/**
 * Shows the characters that have no shape, or that an SVG file cannot hold, as the text dump does.
 * @param {string} text
 */
export const printable = text => text.replace(
    /[\x00-\x1f\x7f-\x9f\ufffe\uffff]/g, c => encodeURIComponent(c).replace(/%/g, '\\'));

/** @type {(text: string, limit: number) => string} */
export function shortened(text, limit) {
  const characters = [...text];
  return characters.length > limit ? characters.slice(0, limit - 1).join('') + '…' : text;
}

/**
 * Two digits are all that an estimate is good for: 0.03, 32, 1.2M.
 * @param {number} estimate
 */
export const roughly = estimate =>
    estimate > 0 && estimate < 0.001 ? '<0.001' : ROUGH_NUMBERS.format(estimate);
