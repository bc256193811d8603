// How one module hears of what happens in another.

/** @template Value */
export class Signal {
  /** @type {((value: Value) => void)[]} */
  #listeners = [];

  /** @param {(value: Value) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Value} value */
  emit(value) {
    for (const listener of this.#listeners) listener(value);
  }
}
