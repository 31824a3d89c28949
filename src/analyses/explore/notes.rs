//! What the timeline says beside its steps.

use super::statics::show;
use super::timeline::{Step, Tone};
use crate::analyses::text::{default_literal, listed};
use crate::simulator::program::{Field, JvmClass, Method};
use crate::simulator::{Cause, Incident, Outcome, PassiveUse, Reason, Simulator, Throw};
use rustc_hash::FxHashSet;

/// What the compiler knows of the lines that the simulator runs.
#[derive(Default)]
pub(super) struct Remarks {
    /// The file's name, the line, and the field's name.
    pub forward_references: FxHashSet<(String, u32, String)>,
}

impl Remarks {
    pub fn note_read(
        &self,
        simulator: &mut Simulator,
        field: &'static Field,
        is_unset: bool,
        step: &mut Step,
    ) {
        let site = simulator.program_site().filter(|_| !self.forward_references.is_empty());
        let place = site.and_then(|site| {
            let file = site.method.owner.source_file()?.to_owned();
            Some((file, site.line()?.into(), field.name.to_owned()))
        });
        if place.is_some_and(|place| self.forward_references.contains(&place)) {
            let value = show(simulator, simulator.static_value(field), field.descriptor).text;
            let text = format!(
                "Illegal forward reference: the compiler rejects this read of {}. It would get {value}.",
                field.name
            );
            step.note(Tone::Problem, text, None);
        } else if is_unset {
            let value = default_literal(field.descriptor);
            step.note(
                Tone::Plain,
                format!("Nothing has set {field} yet, so it is read as {value}."),
                None,
            );
        }
    }
}

fn listed_if_any(names: impl Iterator<Item: ToString>) -> Option<String> {
    let names = Vec::from_iter(names);
    (!names.is_empty()).then(|| listed(&names))
}

pub(super) fn ending(outcome: &Outcome) -> String {
    match (outcome.can_complete, outcome.can_exit, outcome.uncaught.as_slice()) {
        _ if !outcome.log.hangs.is_empty() => "The end, unless it hangs".into(),
        (true, ..) => "The end".into(),
        (false, true, []) => "The program exits".into(),
        (false, false, []) => "The program never ends".into(),
        (false, false, [Some(thrown)]) => format!("The program ends with {thrown}"),
        (false, false, _) => "The program ends with an exception".into(),
        (false, true, _) => "The program exits, or ends with an exception".into(),
    }
}

impl Step {
    pub fn note_beginning(&mut self, simulator: &Simulator, class: &'static JvmClass) {
        let constants = class.members().statics.iter().filter(|field| field.constant.is_some());
        if let Some(names) = listed_if_any(constants.map(|field| field.name)) {
            self.note(
                Tone::Plain,
                format!("Its constants are set before any code runs: {names}."),
                Some(6),
            );
        }
        let supertypes = class.initialized_supertypes().into_iter().filter(|&supertype| {
            supertype.is_program() && simulator.status_of(supertype).is_none()
        });
        if let Some(names) = listed_if_any(supertypes) {
            self.note(
                Tone::Plain,
                format!("Its supertypes must be initialized first: {names}."),
                Some(7),
            );
        }
        if class.initializer().is_none() {
            self.note(Tone::Plain, "It has no <clinit> to run.".into(), None);
        }
    }

    /// `is_untouched` tells that the class is not initialized.
    pub fn note_incident(
        &mut self,
        class: &'static JvmClass,
        incident: Incident,
        is_untouched: bool,
    ) {
        let (tone, text, rule) = match incident {
            Incident::RecursiveRequest => (
                Tone::Plain,
                format!("{class} is in progress on this thread, and is used half built."),
                Some(3),
            ),
            Incident::UseAfterFailure => {
                (Tone::Problem, format!("{class} failed before, and gets no second try."), Some(5))
            }
            Incident::Passive(usage) if is_untouched => {
                let what = match usage {
                    PassiveUse::Array => "Creating an array".to_owned(),
                    PassiveUse::ClassLiteral => "A class literal".to_owned(),
                    PassiveUse::TypeTest => "A type test".to_owned(),
                    PassiveUse::LoadedOnly => "Loading it by name".to_owned(),
                    PassiveUse::InheritedStatic(owner) => {
                        format!("A static inherited from {owner}")
                    }
                };
                (Tone::Passive, format!("{what} does not initialize {class}."), None)
            }
            Incident::Passive(_) | Incident::Failure(_) | Incident::BlocksAwaitedThread => return,
        };
        self.note(tone, text, rule);
    }

    pub fn note_throw(&mut self, throw: Throw) {
        let verb = if throw.has_rivals { "may throw" } else { "throws" };
        let thrown = throw.class.map_or("an exception".into(), ToString::to_string);
        self.note(Tone::Problem, format!("This {verb} {thrown}."), None);
    }

    pub fn note_failure(&mut self, class: &'static JvmClass, throw: Throw) {
        if throw.has_rivals {
            self.doubt
                .get_or_insert_with(|| format!("the path through the initializer of {class}"));
        }
        if let Some(thrown) = throw.class.filter(|thrown| !thrown.is_error()) {
            let text = format!("The {thrown} is wrapped in an ExceptionInInitializerError.");
            self.note(Tone::Problem, text, Some(11));
        }
        let text = format!("Every later use of {class} throws NoClassDefFoundError.");
        self.note(Tone::Problem, text, Some(12));
    }

    pub fn note_given_up(&mut self, method: &'static Method, reason: Reason) {
        let text = match reason {
            Reason::Call(called) if called == method => format!("{method} is not simulated."),
            _ => format!("The rest of {method} is not simulated: it {reason}."),
        };
        self.note(Tone::Unknown, text, None);
    }

    pub fn note_may_run(&mut self, method: &'static Method) {
        if method.owner.is_program() {
            let text = format!("{method} may run from here on, unseen, and so may print.");
            self.note(Tone::Unknown, text, None);
        }
    }

    pub fn note_end(&mut self, outcome: &Outcome) {
        let log = &outcome.log;
        let unseen = log.requests.iter().filter(|request| request.cause == Cause::Unfollowed);
        if let Some(names) = listed_if_any(unseen.map(|request| request.class)) {
            let text = format!("Code that was not simulated may have initialized {names}.");
            self.note(Tone::Unknown, text, None);
        }
        for hang in &log.hangs {
            let text = format!("A thread needs {}, whose initializer waits for it.", hang.class);
            self.note(Tone::Problem, text, Some(2));
        }
        if log.reached_limit {
            self.note(Tone::Unknown, "The simulation reached its limit on the way.".into(), None);
        }
    }
}
