// What the browser keeps. It may refuse, or be full, and then play goes on without it.

/** @typedef {"tab" | "browser"} Scope */

const area = (/** @type {Scope} */ scope) => (scope === "tab" ? sessionStorage : localStorage);
/** Two games may be served from folders of one site. */
const fullKey = (/** @type {string} */ key) => `earshot ${new URL(".", location.href).pathname} ${key}`;

/**
 * @template Value
 * @param {Scope} scope
 * @param {string} key
 * @param {Value} otherwise
 * @returns {Value}
 */
export function load(scope, key, otherwise) {
  try {
    return JSON.parse(area(scope).getItem(fullKey(key)) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {Scope} scope
 * @param {string} key
 * @param {unknown} value `null` removes it.
 */
export function save(scope, key, value) {
  try {
    if (value === null) area(scope).removeItem(fullKey(key));
    else area(scope).setItem(fullKey(key), JSON.stringify(value));
  } catch {
    // Nothing else can be done, and what is on the page is still there.
  }
}

/** One that no other tab or line will have. */
export const randomId = () => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
