// Which typed lines may hold a password. Such a line is never kept, shown again or sent.

const PASSWORD = /^\s*[@+/]?pas+w[ord]{1,3}(\s|$)/i;
const LOGIN = /^\s*((connect|create)(\s|$)|(con+e?c?t?|con+cet|crate|craete)\s+\S+\s+\S)/i;
/** More than a name and a long passphrase, or two. Past this it is somebody's writing, which must not be lost. */
const MOST_WORDS = 14;

/** @param {string} text */
export const beginsLikeLogin = (text) => PASSWORD.test(text) || LOGIN.test(text);

/** @param {string} text */
export const mayHoldPassword = (text) => beginsLikeLogin(text) && text.trim().split(/\s+/).length <= MOST_WORDS;

/** @param {string} text */
export const isAboutPassword = (text) => PASSWORD.test(text) && mayHoldPassword(text);
