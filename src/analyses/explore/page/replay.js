// A step holds only its changes. This adds them up.

import { data } from "./dom.js";

/** @import { Step, Timeline } from "./types" */

/**
 * @typedef {object} Static
 * @property {string} text
 * @property {boolean} isKnown
 * @property {number} changedAt
 * @property {string | undefined} before
 */

/**
 * @typedef {object} ClassState
 * @property {string} name
 * @property {string} state
 * @property {number | undefined} order Its place in the order of initialization.
 * @property {number} changedAt The last step that changed it or one of its statics.
 * @property {Map<number, Static>} statics
 */

/**
 * @typedef {object} State
 * @property {Map<number, ClassState>} classes
 * @property {Map<number, Step>} threads The last step of each.
 * @property {number[]} printing The steps that print.
 */

/**
 * @param {Timeline} timeline
 * @param {number} last
 * @returns {State}
 */
export function stateAfter(timeline, last) {
  /** @type {State} */
  const state = { classes: new Map(), threads: new Map(), printing: [] };
  let started = 0;
  timeline.steps.slice(0, last + 1).forEach((step, index) => {
    /** @type {(number: number) => ClassState} */
    const change = (number) => {
      const type = state.classes.get(number) ?? {
        name: data.classes[number],
        state: "",
        order: undefined,
        changedAt: 0,
        statics: new Map(),
      };
      state.classes.set(number, type);
      type.changedAt = index;
      return type;
    };
    for (const [number, words] of step.states ?? []) change(number).state = words;
    for (const number of step.started ?? []) change(number).order ??= ++started;
    for (const [field, text, isKnown] of step.values ?? []) {
      const statics = change(data.fields[field].class).statics;
      const old = statics.get(field);
      const before = old?.changedAt === index ? old.before : old?.text;
      statics.set(field, { text, isKnown, changedAt: index, before });
    }
    if (step.output) state.printing.push(index);
    if (step.thread) state.threads.set(step.thread, step);
  });
  return state;
}

/**
 * The initializations in progress, the outermost first.
 * @param {Timeline} timeline
 * @param {Step} step
 * @returns {Timeline["holds"]}
 */
export function holdsAt(timeline, step) {
  const holds = [];
  for (let index = step.hold ?? null; index !== null; index = timeline.holds[index].outer) {
    holds.push(timeline.holds[index]);
  }
  return holds.reverse();
}
