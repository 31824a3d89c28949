// The forward references, the findings of `check`, and the initializers that throw on the way.

import { aside, byId, data, element, fill } from "./dom.js";
import { excerpt } from "./source.js";

/** @import { Problem, Step } from "./types" */

/**
 * @param {(step: Step) => boolean} isWanted
 * @returns {{step: Step, href: string}[]}
 */
function stepsWhere(isWanted) {
  const ofFindings = new Set(data.problems.map((problem) => problem.timeline));
  return data.timelines.flatMap((timeline, number) => {
    return ofFindings.has(number)
      ? []
      : timeline.steps.flatMap((step, index) => {
          return isWanted(step) ? [{ step, href: `#timeline/${number + 1}/${index + 1}` }] : [];
        });
  });
}

/**
 * @param {Step} step
 * @returns {HTMLElement[]}
 */
function faultsIn(step) {
  const notes = (step.notes ?? []).filter((note) => note.tone === "problem");
  return notes.map((note) => element("p", {}, note.text));
}

/**
 * @param {Problem} problem
 * @returns {HTMLElement}
 */
function problemCard({ kind, message, details, timeline, file, line }) {
  const isPlaced = typeof file === "number" && typeof line === "number";
  const lines = isPlaced && excerpt({ file, line, reach: 3, look: "faulty" }, () => []);
  const [read] = !isPlaced
    ? []
    : stepsWhere((step) => {
        const isHere = step.line === line && data.methods[step.method ?? -1]?.file === file;
        return isHere && faultsIn(step).length > 0;
      });
  const href = timeline === undefined ? read?.href : `#timeline/${timeline + 1}/1`;
  return element(
    "article",
    {},
    element("h3", {}, element("span", { class: "problem" }, `${kind}: `), message),
    isPlaced && aside(`${data.files[file].name}:${line}`),
    lines && element("div", { class: "code short" }, ...lines),
    ...(read ? faultsIn(read.step) : []),
    ...details.map(aside),
    href && element("p", {}, element("a", { href }, "Step through it")),
  );
}

/** @returns {void} */
export function setUpProblems() {
  const failures = stepsWhere((step) => step.action === "fail" && !step.doubt);
  const cards = [
    ...data.problems.map(problemCard),
    ...failures.map(({ step, href }) =>
      element(
        "article",
        {},
        element("h3", {}, element("span", { class: "problem" }, "on the way: "), step.heading),
        ...faultsIn(step),
        element("p", {}, element("a", { href }, "Go to that step")),
      ),
    ),
  ];
  const none = aside(
    "No forward reference, no finding of clinit check, and no failed initializer.",
  );
  fill(byId("problems-view"), [
    element("h2", {}, "Things that go wrong"),
    ...cards,
    cards.length === 0 && none,
  ]);
  if (cards.length > 0) byId("to-problems").append(` (${cards.length})`);
}
