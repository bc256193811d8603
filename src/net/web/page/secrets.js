// Which typed lines may hold a password. Such a line is not kept as a draft, and is sent only if its writer insists.

const PASSWORD = /^\s*[@+/]?pas+w[ord]{1,3}(\s|$)/i;
const LOGIN = /^\s*((connect|create)(\s|$)|(con+e?c?t?|con+cet|crate|craete)\s+\S+\s+\S)/i;
/** A name and one word that is long enough to be a password, or a name in quotes. */
const WHOLE_LOGIN = /^\s*\S+\s+(?!(an?|the|my|some)\s)(\S+\s+\S{8,}\s*$|"[^"]+"\s+\S)/;
/** More than a name and a long passphrase, or two. Past this it is somebody's writing, which must not be lost. */
const MOST_WORDS = 14;

/** @param {string} text */
export const beginsLikeLogin = (text) => PASSWORD.test(text) || LOGIN.test(text);

/** @param {string} text */
export const mayHoldPassword = (text) => beginsLikeLogin(text) && text.trim().split(/\s+/).length <= MOST_WORDS;

/** @param {string} text */
export const isAboutPassword = (text) => PASSWORD.test(text) && mayHoldPassword(text);

/** @param {string} text */
export const isLogin = (text) => LOGIN.test(text) && WHOLE_LOGIN.test(text) && mayHoldPassword(text);
