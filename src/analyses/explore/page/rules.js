// What the specification says of each step, in our words.

/** @import { Action, Step } from "./types" */

/** @type {Record<number, string>} */
const PROCEDURE = {
  1: "The thread takes the class's initialization lock.",
  2: "If another thread is initializing the class, this one waits until that is over.",
  3: "If this thread is initializing the class already, it goes on at once.",
  5: "If the class failed before, the JVM throws NoClassDefFoundError.",
  6: "The class is marked as in progress, and its constants get their ConstantValue.",
  7: "Its superclass, and its interfaces that have default methods, are initialized.",
  9: "Its <clinit> runs: the static initializers and static blocks, in source order.",
  10: "If <clinit> completes, the class is marked as initialized, and waiting threads go on.",
  11: "An exception that is no Error is wrapped in an ExceptionInInitializerError.",
  12: "The class is marked as failed, and the exception goes to the code that used it.",
};

/** @type {Partial<Record<Action, string>>} */
const BEFORE_PROCEDURE = {
  load: "JVMS 5.3: the class file is read. A JVM may do that earlier, but no later.",
  prepare: "JVMS 5.4: the class is verified, and its statics are created with 0, false or null.",
};

/** @type {Partial<Record<Action, number[]>>} */
const STEPS_OF_ACTION = { begin: [1, 6], finish: [10], fail: [12] };

/**
 * @param {Step} step
 * @returns {string[]}
 */
export function rulesOf(step) {
  const before = BEFORE_PROCEDURE[step.action];
  if (before) return [before];
  const isInInitializer = step.action.startsWith("run") && step.hold !== undefined;
  const own = isInInitializer ? [9] : (STEPS_OF_ACTION[step.action] ?? []);
  const noted = (step.notes ?? []).flatMap((note) => note.rule ?? []);
  const numbers = [...new Set([...own, ...noted])].sort((left, right) => left - right);
  const rules = numbers.map((number) => `JVMS 5.5, step ${number}: ${PROCEDURE[number]}`);
  return rules.length > 0 ? rules : ["No class is being initialized, so JVMS 5.5 does not apply."];
}
