//! What a run logs of the code that it follows, and the values that it cannot know.

use super::*;
use clinit_grammar::arena;

const MOST_EFFECTS: usize = 200;
/// A class with an effect is unsafe, so the rest of its run only looks for further causes.
const STEPS_AFTER_EFFECT: u64 = 2_000_000;

impl Simulator<'_> {
    #[inline]
    pub fn note(&mut self, class: &'static JvmClass, incident: Incident) {
        self.tell(|_| Moment::Noted(class, incident));
        let is_wanted =
            self.settings.goal == Goal::Facts || !matches!(incident, Incident::Passive(_));
        if is_wanted
            && class.is_program()
            && self.log.seen_events.insert((class, incident, self.stack.program_site()))
        {
            self.log.events.push(Event { class, incident, stack: self.stack.trace() });
        }
    }

    /// What the JDK does to start itself is not the program's doing.
    pub fn note_effect(&mut self, effect: Effect) {
        self.log.has_lasting_effect |= !self.heap.is_in_jdk_initializer()
            && matches!(effect, Effect::Unknown(_) | Effect::Writes(_) | Effect::WritesObjectOf(_));
        let effects = &self.log.effects;
        if self.seeks_hazards() {
            self.watch.throws.see_effect(effect);
        } else if !self.heap.is_in_jdk_initializer()
            && effects.len() < MOST_EFFECTS
            && effects.iter().all(|known| known.0 != effect)
        {
            self.log.effects.push((effect, self.stack.trace()));
            let left = match self.settings.goal {
                Goal::Proof => return self.budget.spend(self.budget.limit),
                Goal::Safety => STEPS_AFTER_EFFECT,
                Goal::Facts | Goal::Hazards => return,
            };
            self.budget.steps = self.budget.steps.max(self.budget.limit.saturating_sub(left));
        }
    }

    pub fn note_library_call(&mut self, method: &'static Method) {
        if self.settings.goal == Goal::Proof && !self.heap.is_in_jdk_initializer() {
            self.log.library_calls.insert(method);
        }
    }

    /// A value that comes from outside the simulation.
    pub fn unknown(&mut self, reason: Reason) -> Value {
        self.note_effect(Effect::Unknown(reason));
        if reason == Reason::Limit {
            self.log.reached_limit = true;
            let cut = self.heap.held.backwards().find(|class| class.is_program());
            self.log.cut_short.extend(cut);
        }
        // The commonest reasons are not allocated anew.
        Value::unknown(match reason {
            Reason::Escaped => &Reason::Escaped,
            Reason::Limit => &Reason::Limit,
            Reason::Call(method) => {
                self.shared.reasons.entry(method).or_insert_with(|| arena::alloc(reason))
            }
            _ => arena::alloc(reason),
        })
    }

    /// The result of a method that returns normally, calls nothing back and keeps no argument.
    pub fn harmless(&mut self, method: &'static Method) -> Modelled {
        Some(Ok(self.unknown(Reason::Call(method))))
    }

    /// Like `harmless`, for a method that rejects some arguments.
    pub fn fallible(&mut self, method: &'static Method) -> Modelled {
        if self.follows_hotspot() {
            return self.harmless(method);
        }
        Some(Ok(self.doubt(Reason::Call(method))))
    }

    /// An unknown result, in whose place an exception may come.
    pub fn doubt(&mut self, reason: Reason) -> Value {
        let result = self.unknown(reason);
        self.may_throw(Value::first_reason(&[result]));
        result
    }

    /// Gives up on the running method, whose frame no longer holds `values`.
    pub fn abandon(&mut self, values: &[Value]) -> Stop {
        self.escape(values.iter().copied());
        UNSUPPORTED
    }
}
