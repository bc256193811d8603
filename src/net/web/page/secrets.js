// Which typed lines may hold a password. Such a line is never kept, shown again or sent.

const PASSWORD = /^\s*[@+/]?pas+w[ord]{1,3}(\s|$)/i;
const LOGIN = /^\s*((connect|create)(\s|$)|(con+e?c?t?|con+cet|crate|craete)\s+\S+\s+\S)/i;

/** @param {string} text */
export const isAboutPassword = (text) => PASSWORD.test(text);

/** @param {string} text */
export const mayHoldPassword = (text) => PASSWORD.test(text) || LOGIN.test(text);
