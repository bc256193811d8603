// Finding and making elements. Text only ever becomes text nodes.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function partOfKind(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}.`);
  return found;
}

/** @param {string} id */
export const part = (id) => partOfKind(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} press
 */
export function button(label, press) {
  const made = element("button", "", label);
  made.type = "button";
  made.addEventListener("click", press);
  return made;
}

/**
 * Replaces some buttons, and leaves the keyboard on the one of the same name.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function redraw(parent, children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.textContent : undefined;
  parent.replaceChildren(...children);
  [...parent.querySelectorAll("button")].find(({ textContent }) => textContent === focused)?.focus();
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function field(form, name) {
  const found = form.elements.namedItem(name);
  if (found instanceof HTMLInputElement || found instanceof HTMLSelectElement) return found;
  throw new Error(`The form has no ${name}.`);
}

/** @param {string} text */
export const capitalised = (text) => text.replace(/^./u, (first) => first.toUpperCase());

/**
 * Has a screen reader say something that is not in the scrollback.
 * @param {string} text
 */
export function announce(text) {
  part("announcer").textContent = text;
}
