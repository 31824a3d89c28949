// Shows lines of source and of bytecode.

import { data, element, spoken } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Note } from "./types" */

/** @typedef {"" | "current" | "faulty"} Look */

/** @type {Map<number, string[]>} */
const linesOfFiles = new Map();

/**
 * Each line keeps its end, so that joining them gives the text back.
 * @param {number} file
 * @returns {string[]}
 */
export function linesOf(file) {
  const lines = linesOfFiles.get(file) ?? data.files[file].text.split(/(?<=\n|\r(?!\n))/);
  linesOfFiles.set(file, lines);
  return lines;
}

/**
 * @param {number} number
 * @param {Look} look
 * @param {Child[]} parts
 * @returns {HTMLElement}
 */
export function numberedLine(number, look, ...parts) {
  return element(
    "div",
    { class: `line ${look}`, "aria-current": look !== "" && "step" },
    element("span", {}, String(number)),
    element("span", {}, ...parts),
    look !== "" && spoken("(here)"),
  );
}

/**
 * The lines around one, each followed by its remarks.
 * @param {{file: number, line: number, reach: number, look: Look}} where
 * @param {(line: number) => Note[]} remarksOn
 * @returns {HTMLElement[]}
 */
export function excerpt({ file, line, reach, look }, remarksOn) {
  const first = Math.max(1, line - reach);
  return linesOf(file)
    .slice(first - 1, line + reach)
    .flatMap((text, index) => {
      const number = first + index;
      const remarks = remarksOn(number).map((note) => {
        return element("div", { class: `remark ${note.tone}` }, `↳ ${note.text}`);
      });
      const row = numberedLine(number, number === line ? look : "", text.trimEnd());
      row.classList.toggle("focus", number === line);
      return [row, ...remarks];
    });
}
