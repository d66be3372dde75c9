// The lengths that the layout and the picture share, in pixels.

/** Of the monospace fonts in graph.css. */
export const TITLE_CHARACTER = 7.25;
export const DETAIL_CHARACTER = 6.05;

export const PORT_HEIGHT = 16;
export const PORT_GAP = 14;
/** Where the sign of a gamma or theta stands, and where its title starts. */
export const SIGN_X = 16;
export const TITLE_X = 30;

/**
 * In whole pixels, and even, so that a wire that should be straight is.
 * @type {(text: string, characterWidth: number, padding: number) => number}
 */
export const widthOf = (text, characterWidth, padding) =>
    2 * Math.ceil((text.length * characterWidth + padding) / 2);
