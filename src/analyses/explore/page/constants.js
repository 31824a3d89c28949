// The sources with their expressions, and how the selected one is folded.

import { aside, byId, control, data, element, fill, indexIn, reveal } from "./dom.js";
import { linesOf, numberedLine } from "./source.js";

/** @import { Child } from "./dom.js" */
/** @import { Folding, Replacement } from "./types" */

/** Of a longer folding, only the last ones are shown. */
const MOST_OPERATIONS = 60;

let shownFile = -1;

/**
 * For each line, and each column in it, the innermost expression there.
 * @param {number} file
 * @returns {(number | undefined)[][]}
 */
function ownersIn(file) {
  const lines = linesOf(file);
  const owners = lines.map((text) => Array(text.trimEnd().length).fill(undefined));
  data.foldings.forEach(({ file: own, start, end }, index) => {
    for (let line = start[0]; own === file && line <= end[0]; line++) {
      const from = line === start[0] ? start[1] : lines[line - 1].search(/\S/);
      owners[line - 1].fill(index, from, line === end[0] ? end[1] : undefined);
    }
  });
  return owners;
}

/**
 * @param {number} file
 * @returns {void}
 */
function showExpressions(file) {
  const linked = new Set();
  const rows = ownersIn(file).map((owners, line) => {
    const parts = [];
    for (let start = 0, end = 0; start < owners.length; start = end) {
      const owner = owners[start];
      while (end < owners.length && owners[end] === owner) end++;
      const text = linesOf(file)[line].slice(start, end);
      parts.push(
        owner === undefined
          ? text
          : element(
              "a",
              {
                class: data.foldings[owner].obstacle ? "expression variable" : "expression",
                href: `#constants/${file + 1}/${owner + 1}`,
                // An expression in several pieces is one stop for the keyboard.
                tabindex: linked.has(owner) && "-1",
              },
              text,
            ),
      );
      linked.add(owner);
    }
    return numberedLine(line + 1, "", fill(element("span", {}), parts));
  });
  fill(byId("expressions"), rows);
}

/**
 * @param {Folding} folding
 * @returns {string}
 */
function textOf({ file, start, end }) {
  const lines = linesOf(file).slice(start[0] - 1, end[0]);
  const rest = lines[lines.length - 1].length - end[1];
  const text = lines.join("");
  return text.slice(start[1], text.length - rest);
}

/**
 * The expression after these replacements, with the last one marked.
 * @param {string} text
 * @param {Replacement[]} done
 * @returns {HTMLElement}
 */
function replaced(text, done) {
  /** @type {Child[]} */
  const parts = [];
  let end = text.length;
  for (const each of done.toReversed()) {
    // One that lies within a later one is gone.
    if (each.end > end) continue;
    const isLast = each === done.at(-1);
    parts.push(text.slice(each.end, end), isLast ? element("mark", {}, each.text) : each.text);
    end = each.start;
  }
  return fill(element("code", {}), [text.slice(0, end), ...parts.reverse()]);
}

/**
 * @param {Folding} folding
 * @returns {Child[]}
 */
function copiesOf(folding) {
  const items = folding.copies.map(({ file, at: [line, column], into }) => {
    const target = data.foldings.findLastIndex(({ file: own, start }) => {
      return own === file && start[0] === line && start[1] <= column;
    });
    const href = `#constants/${file + 1}${target < 0 ? "" : `/${target + 1}`}`;
    return element(
      "li",
      {},
      element("a", { href }, `${data.files[file].name}:${line}`),
      `, ${into}`,
    );
  });
  if (items.length === 0) return [aside("Its value is copied nowhere in these sources.")];
  return [element("h3", {}, "Its value is copied to"), fill(element("ul", {}), items)];
}

/**
 * @param {Folding} folding
 * @returns {Child[]}
 */
function describeFolding(folding) {
  const { replacements, obstacle, variable } = folding;
  const text = textOf(folding);
  const skipped = Math.max(0, replacements.length - MOST_OPERATIONS);
  const steps = replacements.slice(skipped).map(({ reason }, index) => {
    const code = replaced(text, replacements.slice(0, skipped + index + 1));
    return element("li", {}, code, element("div", { class: "quiet" }, reason));
  });
  const first = element(
    "li",
    {},
    replaced(text, []),
    skipped > 0 && aside(`After ${skipped} operations:`),
  );
  const subject = variable ?? "This";
  const verdict = obstacle
    ? element("p", { class: "unknown" }, `${subject} is no constant: ${obstacle}.`)
    : element("p", { class: "initialized" }, `${subject} is a constant: the compiler computes it.`);
  const copies = folding.isField && !obstacle ? copiesOf(folding) : [];
  return [verdict, element("ol", {}, first, ...steps), ...copies];
}

/**
 * @param {string[]} path The numbers of a file and of an expression.
 * @returns {void}
 */
export function showConstants([fileNumber, foldingNumber]) {
  if (data.files.length === 0) {
    fill(byId("constants-view"), [aside("Only sources show how constants are folded.")]);
    return;
  }
  const file = fileNumber ? indexIn(fileNumber, data.files.length) : (data.foldings[0]?.file ?? 0);
  const box = byId("expressions");
  if (file !== shownFile) showExpressions(file);
  shownFile = file;
  control("files").value = String(file + 1);
  const chosen = foldingNumber
    ? indexIn(foldingNumber, data.foldings.length)
    : data.foldings.findIndex((folding) => folding.file === file);
  for (const link of box.querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#constants/${file + 1}/${chosen + 1}` ? "true" : null;
  }
  reveal(box, "a[aria-current]");
  const folding = data.foldings[chosen];
  fill(
    byId("folding"),
    folding ? describeFolding(folding) : [aside("This file has nothing to fold.")],
  );
}

/** @returns {void} */
export function setUpConstants() {
  const options = data.files.map((file, index) => new Option(file.name, String(index + 1)));
  fill(byId("files"), options).addEventListener("change", () => {
    location.hash = `constants/${control("files").value}`;
  });
}
