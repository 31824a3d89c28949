// The parts of the timeline that show the state after a step.

import { aside, byId, control, data, element, fill, spoken } from "./dom.js";
import { holdsAt } from "./replay.js";

/** @import { ClassState, State, Static } from "./replay.js" */
/** @import { Step, Timeline } from "./types" */

const MOST_CLASSES = 30;
const MOST_STATICS = 200;
const MOST_HOLDS = 12;

/**
 * @param {Timeline} timeline
 * @param {Step} step
 * @returns {HTMLElement}
 */
function holdList(timeline, step) {
  const holds = holdsAt(timeline, step);
  if (holds.length === 0) return aside("None.");
  const hidden = Math.max(0, holds.length - MOST_HOLDS);
  const items = holds.slice(hidden).map(({ name, trigger }) => {
    return element(
      "li",
      {},
      element("b", {}, name),
      element("span", { class: "quiet" }, ` — ${trigger}`),
    );
  });
  return element("ol", { start: String(hidden + 1) }, ...items);
}

/**
 * @param {Timeline} timeline
 * @param {Step} step
 * @param {State} state
 * @returns {void}
 */
export function showHolds(timeline, step, state) {
  const threads = [...state.threads].flatMap(([number, last]) => [
    element("h3", {}, `Thread ${number}`),
    holdList(timeline, last),
    last.action === "wait" && element("p", { class: "problem" }, `${last.heading}.`),
  ]);
  fill(byId("holds"), threads.length > 0 ? threads : [holdList(timeline, step)]);
}

/**
 * @param {[number, Static]} entry
 * @param {number} index
 * @returns {HTMLElement}
 */
function staticRow([number, value], index) {
  const { name, type, isConstant } = data.fields[number];
  const isChanged = value.changedAt === index;
  const hasOld = isChanged && value.before !== undefined;
  const kind = element("span", { class: "quiet" }, `${type} `);
  return element(
    "tr",
    { class: isChanged && "changed" },
    element("th", { scope: "row" }, kind, element("span", { class: "name" }, name)),
    element(
      "td",
      {},
      element("span", { class: value.isKnown ? "value" : "value unknown" }, value.text),
      hasOld && element("span", { class: "quiet" }, ` (was ${value.before})`),
      isConstant && !hasOld && element("span", { class: "quiet" }, " (constant)"),
      isChanged && spoken(", changed"),
    ),
  );
}

/**
 * @param {ClassState} type
 * @param {number} index
 * @returns {HTMLElement}
 */
function classCard(type, index) {
  const statics = [...type.statics].filter(([, value], position) => {
    return position < MOST_STATICS || value.changedAt === index || control("filter").value !== "";
  });
  const hidden = type.statics.size - statics.length;
  const order = type.order && element("span", { class: "order quiet" }, `${type.order}. `);
  return element(
    "div",
    { class: "class" },
    element(
      "h3",
      {},
      element("span", {}, order || null, element("span", { class: "name" }, type.name)),
      element("span", { class: `state ${type.state.replaceAll(" ", "-")}` }, type.state),
    ),
    statics.length > 0 &&
      fill(
        element("table", {}),
        statics.map((it) => staticRow(it, index)),
      ),
    hidden > 0 && aside(`${hidden} more statics: find the class to see them.`),
  );
}

/**
 * Of many classes, it shows those that changed last.
 * @param {State} state
 * @param {number} index
 * @returns {void}
 */
export function showClasses(state, index) {
  const wanted = control("filter").value.toLowerCase();
  const all = [...state.classes.values()].filter((it) => it.name.toLowerCase().includes(wanted));
  if (all.length > MOST_CLASSES || state.classes.size > MOST_CLASSES / 4) {
    all.sort((left, right) => right.changedAt - left.changedAt);
  }
  const hidden = all.length - MOST_CLASSES;
  fill(byId("classes"), [
    ...all.slice(0, MOST_CLASSES).map((type) => classCard(type, index)),
    hidden > 0 && aside(`${hidden} more classes, which changed earlier.`),
    all.length === 0 && aside("None."),
  ]);
}

/**
 * @param {Timeline} timeline
 * @param {State} state
 * @param {number} current
 * @returns {void}
 */
export function showOutput(timeline, state, current) {
  const parts = state.printing.flatMap((index) => {
    const { output = [], doubt } = timeline.steps[index];
    const texts = output.map(([text, isError]) => {
      if (text === null) return element("span", { class: "unknown" }, "[text that is not known]\n");
      const perhaps = doubt && element("span", { class: "unknown" }, "[perhaps] ");
      return element("span", { class: isError ? "stderr" : "stdout" }, perhaps, text);
    });
    return index === current ? [fill(element("mark", {}), texts)] : texts;
  });
  const box = fill(byId("output"), parts);
  box.scrollTop = box.scrollHeight;
}
