// The lines that Up and Down go through.

const MOST_LINES = 200;

/** @type {string[]} */
let lines = [];
/** How far back the box is showing. At 0 it has the draft. */
let depth = 0;

export const all = () => lines;
export const isRecalling = () => depth > 0;

/** @param {string[]} earlier */
export function restore(earlier) {
  lines = earlier;
  depth = 0;
}

/** @param {string} line */
export function add(line) {
  if (line === lines.at(-1)) return;
  lines = [...lines, line].slice(-MOST_LINES);
  if (depth > 0) depth += 1;
}

export function stopRecalling() {
  depth = 0;
}

/**
 * @param {number} steps
 * @returns {string | undefined} Nothing, once it is back at the draft.
 */
export function goBack(steps) {
  depth = Math.max(0, Math.min(lines.length, depth + steps));
  return lines[lines.length - depth];
}
