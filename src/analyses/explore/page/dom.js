// The page's data, and the one way in which text gets into the page: as text.

/** @import { Data } from "./types" */
/** @typedef {Node | string | null | false | undefined} Child */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent ?? "");

/**
 * Replaces what an element holds.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) {
    if (child) parent.append(child);
  }
  return parent;
}

/**
 * @param {string} tag
 * @param {Record<string, string | false>} attributes
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) made.setAttribute(name, value);
  }
  return fill(made, children);
}

/**
 * What colour alone tells the eye.
 * @param {string} text
 * @returns {HTMLElement}
 */
export function spoken(text) {
  return element("span", { class: "spoken" }, text);
}

/**
 * @param {string} text
 * @returns {HTMLElement}
 */
export function aside(text) {
  return element("p", { class: "quiet" }, text);
}

/**
 * Scrolls only `box`, and only if the element is out of sight.
 * @param {HTMLElement} box
 * @param {string} selector
 * @returns {void}
 */
export function reveal(box, selector) {
  const target = box.querySelector(selector)?.getBoundingClientRect();
  const frame = box.getBoundingClientRect();
  if (target && (target.top < frame.top || target.bottom + target.height > frame.bottom)) {
    box.scrollTop += target.top - frame.top - frame.height / 3;
  }
}

/**
 * A number in a link counts from 1.
 * @param {string | undefined} text
 * @param {number} length
 * @returns {number}
 */
export function indexIn(text, length) {
  return Math.max(0, Math.min(length, Math.trunc(Number(text)) || 1) - 1);
}
