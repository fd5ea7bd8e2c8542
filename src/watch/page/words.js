// The page's language. Every word comes from llk's catalogue in src/words/, in both languages at once.

/** @import {Wording} from "./link.js" */

/** @type {Record<string, Wording>} */
const LABELS = await (await fetch("words")).json();

/**
 * The choice is kept in the address, since each run has a port, and so a storage, of its own.
 * @type {keyof Wording}
 */
let language = (location.hash.slice(1) || navigator.language).startsWith("zh") ? "zh" : "en";

/** @param {string} key */
export function label(key) {
  return LABELS[key];
}

/** @param {Wording} wording */
export function say(wording) {
  return wording[language];
}

/**
 * For a phrase that the terminal shows in the middle of a line. A name, such as llk's or an app's, keeps its case.
 * @param {Wording} wording
 */
export function sentence(wording) {
  return say(wording).replace(/^(?!llk)[a-z](?=[a-z]*[ :,])/, (first) => first.toUpperCase());
}

/**
 * Fills each element under `root` that names a label.
 * @param {ParentNode} root
 */
export function translate(root) {
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  for (const target of ["say", "aria-label", "placeholder"]) {
    for (const element of root.querySelectorAll(`[data-${target}]`)) {
      const text = say(label(element.getAttribute(`data-${target}`) ?? ""));
      if (target === "say") element.textContent = text;
      else element.setAttribute(target, text);
    }
  }
}

export function switchLanguage() {
  language = language === "zh" ? "en" : "zh";
  history.replaceState(null, "", `#${language}`);
  translate(document);
}
