// The timeline: its controls, and the place in the code.

import { aside, byId, control, data, element, fill, indexIn, reveal, spoken } from "./dom.js";
import { showClasses, showHolds, showOutput } from "./panels.js";
import { stateAfter } from "./replay.js";
import { rulesOf } from "./rules.js";
import { excerpt, numberedLine } from "./source.js";

/** @import { Note, Step, Timeline } from "./types" */

/** How many lines or instructions are shown on each side of the current one. */
const REACH = 150;
const MOST_EFFECTS = 4;

const position = { timeline: -1, step: 0 };
/**
 * By `file:line`.
 * @type {Map<string, Note[]>}
 */
const remarks = new Map();

/**
 * Finds what stands under a line whatever the step: passive uses, and forward references.
 * @param {Timeline} timeline
 * @returns {void}
 */
function gatherRemarks(timeline) {
  remarks.clear();
  /** @type {(place: string, note: Note) => void} */
  const add = (place, note) => {
    const known = remarks.get(place) ?? [];
    if (known.every((other) => other.text !== note.text)) remarks.set(place, [...known, note]);
  };
  for (const { file, line, text } of data.copiedConstants) {
    add(`${file}:${line}`, { tone: "passive", text });
  }
  for (const { file, line, message } of data.problems) {
    add(`${file}:${line}`, { tone: "problem", text: `error: ${message}` });
  }
  for (const { method, line, notes = [] } of timeline.steps) {
    for (const note of notes.filter((it) => it.tone === "passive")) {
      if (method !== undefined) add(`${data.methods[method].file}:${line}`, note);
    }
  }
}

/**
 * The first few things that a step changes or prints.
 * @param {Step} step
 * @returns {string}
 */
function effectsOf({ values = [], output = [] }) {
  const changes = values.map(([field, text]) => `${data.fields[field].name} = ${text}`);
  const prints = output.map(([text]) => `prints ${text?.trimEnd().slice(0, 80) ?? "unknown text"}`);
  const all = [...changes, ...prints];
  const more = all.length > MOST_EFFECTS ? [`${all.length - MOST_EFFECTS} more`] : [];
  return [...all.slice(0, MOST_EFFECTS), ...more].join(" · ");
}

/**
 * @param {Step} step
 * @returns {void}
 */
function showStory(step) {
  const method = step.method === undefined ? undefined : data.methods[step.method];
  const isLine = step.action === "run";
  const copies = isLine ? (remarks.get(`${method?.file}:${step.line}`) ?? []) : [];
  const copied = copies.filter((note) => data.copiedConstants.some((it) => it.text === note.text));
  const notes = [...(step.notes ?? []), ...copied];
  const rules = control("shows-rules").checked ? rulesOf(step) : [];
  fill(byId("story"), [
    element(
      "h2",
      {},
      step.thread ? element("span", { class: "thread" }, `Thread ${step.thread}`) : null,
      step.heading,
      isLine && step.line ? `, line ${step.line}` : null,
    ),
    step.doubt && element("p", { class: "unknown" }, `Perhaps: this depends on ${step.doubt}.`),
    ...notes.map((note) => element("p", { class: note.tone }, note.text)),
    element("p", { class: "effects" }, effectsOf(step)),
    ...rules.map((rule) => element("p", { class: "rule" }, rule)),
  ]);
}

/**
 * A step that runs no code shows the code that comes next, or that ran last.
 * @param {Timeline} timeline
 * @param {number} index
 * @returns {void}
 */
function showCode(timeline, index) {
  const step = timeline.steps[index];
  /** @type {(step: Step) => boolean} */
  const hasCode = (it) => it.method !== undefined;
  const near = timeline.steps.slice(index).find(hasCode) ?? timeline.steps.findLast(hasCode);
  const method = near?.method === undefined ? undefined : data.methods[near.method];
  const [line, file] = [near?.line ?? 1, method?.file ?? null];
  const isFaulty = step.notes?.some((note) => note.tone === "problem");
  const look = near !== step ? "" : isFaulty ? "faulty" : "current";

  byId("source-name").textContent = method?.fileName ?? "Source";
  /** @type {(line: number) => Note[]} */
  const remarksOn = (number) => remarks.get(`${file}:${number}`) ?? [];
  const lines = file === null ? [] : excerpt({ file, line, reach: REACH, look }, remarksOn);
  const missing = method ? "There is no source for this class." : "No code runs.";
  reveal(fill(byId("source"), file === null ? [aside(missing)] : lines), ".focus");

  byId("bytecode-name").textContent = method ? `Bytecode of ${method.name}` : "Bytecode";
  const code = method?.code ?? [];
  const executed = new Set(step.executed);
  const middle = near?.executed?.[0] ?? code.findIndex((instruction) => instruction[1] === line);
  const first = Math.max(0, middle - REACH);
  const instructions = code.slice(first, middle + 2 * REACH).map(([offset, , text], at) => {
    const row = numberedLine(offset, executed.has(first + at) ? look : "", text);
    row.classList.toggle("focus", first + at === middle);
    return row;
  });
  reveal(fill(byId("bytecode"), instructions), ".focus");
}

/** @returns {void} */
function showStep() {
  const timeline = data.timelines[position.timeline];
  const [index, count] = [position.step, timeline.steps.length];
  const step = timeline.steps[index];
  const state = stateAfter(timeline, index);
  const link = `#timeline/${position.timeline + 1}/${index + 1}`;
  Object.assign(control("slider"), { max: String(count), value: String(index + 1) });
  control("slider").setAttribute("aria-valuetext", `${index + 1} of ${count}`);
  fill(byId("link"), [spoken("Link to step "), `${index + 1} / ${count}`]).setAttribute(
    "href",
    link,
  );
  byId("to-timeline").setAttribute("href", link);
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(index === 0);
  for (const id of ["next", "last"]) byId(id).ariaDisabled = String(index === count - 1);
  showStory(step);
  showCode(timeline, index);
  showHolds(timeline, step, state);
  showClasses(state, index);
  showOutput(timeline, state, index);
}

/**
 * @param {string[]} path The numbers of a timeline and of a step.
 * @returns {void}
 */
export function showTimeline([timelineNumber, stepNumber]) {
  if (data.timelines.length === 0) {
    fill(byId("timeline-view"), [
      aside("There is no main method, and no class has anything static."),
    ]);
    return;
  }
  const chosen = indexIn(timelineNumber, data.timelines.length);
  const timeline = data.timelines[chosen];
  if (chosen !== position.timeline) gatherRemarks(timeline);
  Object.assign(position, { timeline: chosen, step: indexIn(stepNumber, timeline.steps.length) });
  control("timelines").value = String(chosen + 1);
  const omitted =
    data.omitted > 0 ? `${data.omitted} more can be chosen with --main or --class.` : "";
  byId("about").textContent = timeline.about || omitted;
  control("filter").hidden = data.classes.length <= 8;
  showStep();
}

/** Browsers limit how often the address may change, which a dragged slider would exceed. */
let pendingLink = 0;

/**
 * @param {number} index
 * @returns {void}
 */
function goTo(index) {
  position.step = Math.max(0, Math.min(index, data.timelines[position.timeline].steps.length - 1));
  showStep();
  clearTimeout(pendingLink);
  const from = location.hash;
  pendingLink = setTimeout(() => {
    if (location.hash === from) history.replaceState(null, "", byId("link").getAttribute("href"));
  }, 150);
}

/** @type {Record<string, () => void>} */
const MOVES = {
  first: () => goTo(0),
  back: () => goTo(position.step - 1),
  next: () => goTo(position.step + 1),
  last: () => goTo(Infinity),
};

/** @type {Record<string, string | undefined>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

/** @returns {void} */
export function setUpTimeline() {
  if (data.timelines.length === 0) return;
  const options = data.timelines.map((it, index) => new Option(it.title, String(index + 1)));
  fill(byId("timelines"), options).addEventListener("change", () => {
    location.hash = `timeline/${control("timelines").value}/1`;
  });
  for (const [id, move] of Object.entries(MOVES)) byId(id).addEventListener("click", move);
  byId("slider").addEventListener("input", () => goTo(control("slider").valueAsNumber - 1));
  byId("shows-rules").addEventListener("change", showStep);
  byId("filter").addEventListener("input", showStep);
  document.addEventListener("keydown", (event) => {
    const move = KEYS[event.key];
    const isTaken =
      event.target instanceof Element && event.target.matches("select, #filter, #slider");
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (move && !isTaken && !isModified && !byId("timeline-view").hidden) {
      event.preventDefault();
      MOVES[move]();
    }
  });
}
