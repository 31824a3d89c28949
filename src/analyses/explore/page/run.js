// A real run, as a flame chart and as a tree.

import { aside, byId, data, element, fill } from "./dom.js";

/** @import { Initialization } from "./types" */

const ROW_HEIGHT = 24;
/** A narrower bar, in percent, is left to a closer look. */
const NARROWEST_FLAME = 0.3;

const initializations = data.run?.initializations ?? [];
/** @type {Map<number | null, number[]>} */
const childrenOf = new Map();

/**
 * @param {number} nanoseconds
 * @returns {string}
 */
function duration(nanoseconds) {
  return `${(nanoseconds / 1e6).toFixed(2)} ms`;
}

/**
 * @param {number[]} indices
 * @returns {number}
 */
function totalOf(indices) {
  return indices.reduce((sum, index) => sum + initializations[index].total_ns, 0);
}

/**
 * @param {Initialization} each
 * @returns {string}
 */
function facts(each) {
  const parts = [
    `${duration(each.total_ns)}, own ${duration(each.own_ns)}`,
    each.at ? `${each.trigger}, at ${each.at}` : each.trigger,
    each.failed && "failed",
    each.unfinished && "still in progress when the program ended",
  ];
  const remedies = `\nbuild-time — ${each.build_time}\n--optimize-init — ${each.optimize_init}`;
  return parts.filter(Boolean).join(" · ") + (each.build_time ? remedies : "");
}

/**
 * The bars stand in the order of time, without the gaps in which no class is initialized.
 * @param {number[]} roots
 * @returns {HTMLElement}
 */
function flameChart(roots) {
  const chart = element("div", { class: "flames" });
  const scale = 100 / Math.max(1, totalOf(roots));
  const pending = [{ indices: roots, left: 0, depth: 0 }];
  let rows = 1;
  for (const { indices, left, depth } of pending) {
    let offset = left;
    for (const index of indices) {
      const each = initializations[index];
      const width = each.total_ns * scale;
      if (width >= NARROWEST_FLAME) {
        const bar = element("button", {
          type: "button",
          class: each.is_input ? "flame own" : "flame",
        });
        bar.textContent = each.class.slice(each.class.lastIndexOf(".") + 1);
        bar.title = bar.ariaLabel = `${each.class}, ${duration(each.total_ns)}`;
        bar.style.cssText = `left: ${offset}%; width: ${width}%; top: ${depth * ROW_HEIGHT}px`;
        bar.addEventListener("click", () => zoomTo(index));
        chart.append(bar);
        pending.push({ indices: childrenOf.get(index) ?? [], left: offset, depth: depth + 1 });
        rows = Math.max(rows, depth + 1);
      }
      offset += width;
    }
  }
  chart.style.height = `${rows * ROW_HEIGHT}px`;
  return chart;
}

/**
 * For each thread, its name and what `show` makes of its outermost initializations.
 * @param {(roots: number[]) => HTMLElement} show
 * @returns {HTMLElement[]}
 */
function byThread(show) {
  const threads = Map.groupBy(childrenOf.get(null) ?? [], (index) => initializations[index].thread);
  return [...threads].flatMap(([name, roots]) => {
    return [element("h3", {}, `Thread ${name}: ${duration(totalOf(roots))}`), show(roots)];
  });
}

/** @returns {void} */
function showAllFlames() {
  fill(byId("flame-detail"), [
    "A bar lies under the class that triggered it. Select one to look closer.",
  ]);
  fill(byId("flames"), byThread(flameChart));
}

/**
 * @param {number} index
 * @returns {void}
 */
function zoomTo(index) {
  const each = initializations[index];
  fill(byId("flame-detail"), [element("b", {}, each.class), ` ${facts(each)}`]);
  const back = element("button", { type: "button" }, "Show all");
  back.addEventListener("click", () => {
    showAllFlames();
    byId("flames").querySelector("button")?.focus();
  });
  fill(byId("flames"), [flameChart([index]), back]);
  back.focus();
}

/**
 * A branch is built when it is first opened.
 * @param {number[]} indices
 * @returns {HTMLElement}
 */
function branches(indices) {
  return fill(
    element("ul", {}),
    indices.map((index) => {
      const each = initializations[index];
      const name = element(
        each.is_input ? "b" : "span",
        { class: each.failed && "failed" },
        each.class,
      );
      const label = [name, element("span", { class: "quiet" }, ` ${facts(each)}`)];
      const children = childrenOf.get(index);
      if (!children) return element("li", {}, element("div", { class: "leaf" }, ...label));
      const details = element("details", {}, element("summary", {}, ...label));
      details.addEventListener("toggle", () => details.append(branches(children)), { once: true });
      return element("li", {}, details);
    }),
  );
}

/** @returns {void} */
export function setUpRun() {
  if (!data.run) {
    fill(byId("run-view"), [
      aside("With --run, clinit explore runs the program and shows it here."),
    ]);
    return;
  }
  initializations.forEach(({ parent }, index) => {
    const siblings = childrenOf.get(parent) ?? [];
    siblings.push(index);
    childrenOf.set(parent, siblings);
  });
  const own = initializations.filter((each) => each.is_input).length;
  byId("run-summary").textContent =
    `Classes initialized: ${own} of the input, ${initializations.length - own} of libraries. The JDK's are left out.`;
  const code = data.run.exit_code;
  if (code !== 0) {
    const cause = code === null ? "by a signal" : `with exit code ${code}`;
    byId("run-summary").append(
      element("span", { class: "problem" }, ` The program ended ${cause}.`),
    );
  }
  showAllFlames();
  fill(byId("tree"), byThread(branches));
}
