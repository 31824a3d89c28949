//! Decides whether an initializer's result may, and should, take the place of its computation.

use super::Editor;
use super::data::{Contents, Data, is_data_class};
use super::facts::Facts;
use super::portability;
use crate::simulator::program::{JvmClass, Program};
use crate::simulator::*;

/// Rough costs in nanoseconds on HotSpot, of which only the ratios matter.
mod cost {
    pub const INTERPRETED_STEP: u64 = 3;
    pub const COMPILED_STEP: u64 = 1;
    /// After about this many steps, a loop has been compiled.
    pub const STEPS_UNTIL_COMPILED: u64 = 1_000_000;
    /// A use of a static of the class that is being initialized.
    pub const OWN_STATIC: u64 = 250;
    /// The first call of a method, or of a dynamic call site, must link it.
    pub const METHOD: u64 = 3_000;
    pub const CALL_SITE: u64 = 1_000_000;
    /// To load, verify and store a value.
    pub const ELEMENT: u64 = 150;
    pub const CHARACTER: u64 = 30;
}

pub(super) struct Proof {
    pub result: Data,
    pub steps: u64,
}

impl Editor<'_> {
    /// Spares the simulation where the tree alone shows that it is of no use.
    pub(super) fn check_candidate(&mut self) -> Result<(), String> {
        let facts = self.body().map(|body| Facts::of_statements(&mut body.statements));
        let facts = facts.filter(|facts| facts.has_loop || facts.has_call);
        let assigned = facts.ok_or("it computes nothing")?.assigned_statics;
        for field in assigned {
            let element = field.descriptor.as_str().trim_start_matches('[');
            let class = element.strip_prefix('L').map(|name| name.trim_end_matches(';'));
            if class.is_some_and(|class| !is_data_class(class)) {
                return Err(format!("{} has a type that cannot be written as data", field.name));
            }
        }
        Ok(())
    }
}

/// Fails with the reason why the computation stays.
pub(super) fn prove(program: &Program, name: &str) -> Result<Proof, String> {
    if program.is_in_jdk(name) {
        return Err("it is part of the JDK, on which the simulation relies".into());
    }
    let class = program.probe(name);
    let (result, outcome) = simulate(program, class, false)?;
    if outcome.log.asks_assertion_status && simulate(program, class, true)?.0 != result {
        return Err("its result depends on whether assertions are enabled".into());
    }
    if cost_of_writing(&result) >= cost_of_running(&outcome) {
        return Err("computing its result is no slower than loading it".into());
    }
    Ok(Proof { result, steps: outcome.steps })
}

fn simulate(
    program: &Program,
    class: &'static JvmClass,
    enables_assertions: bool,
) -> Result<(Data, Outcome), String> {
    let settings = Settings { enables_assertions, ..Settings::new(Goal::Proof) };
    let mut simulator = Simulator::new(program, settings);
    let outcome = simulator.initialize_first(&[class]);
    let obstacle = obstacle(class, &outcome);
    if let Some(obstacle) = obstacle.or_else(|| portability::obstacle(program, &outcome.log)) {
        return Err(obstacle);
    }
    let by_initializer =
        |request: &&Request| request.held == [class] && request.cause != Cause::SupertypeOf(class);
    let initialized = outcome.log.requests.iter().filter(by_initializer).map(|each| each.class);
    Ok((Data::read(&simulator, class, initialized.collect())?, outcome))
}

fn obstacle(class: &'static JvmClass, outcome: &Outcome) -> Option<String> {
    let log = &outcome.log;
    if let Some((effect, stack)) = log.effects.first() {
        let place = stack.last().map(|site| format!(" at {site}")).unwrap_or_default();
        return Some(format!("it {effect}{place}"));
    }
    let incident = log.events.iter().find_map(|event| match event.incident {
        Incident::Passive(_) => None,
        Incident::RecursiveRequest => Some(format!("{} is part of a cycle", event.class)),
        _ => Some(format!("the initializer of {} throws", event.class)),
    });
    if incident.is_some() || !outcome.can_complete {
        return incident.or(Some("it does not complete".into()));
    }
    // The initializer of a supertype from elsewhere runs first, and may use the class.
    let is_open = |class: &'static JvmClass| class.ancestry().any(JvmClass::is_missing);
    let early_read = log.accesses.iter().find(|access| access.written.is_none());
    if let Some(access) = early_read.filter(|_| is_open(class)) {
        return Some(format!("it reads {}, which a supertype may have set", access.field));
    }
    for other in log.requests.iter().map(|request| request.class) {
        if other != class && is_open(other) {
            return Some(format!("it initializes {other}, which has a supertype from elsewhere"));
        } else if other.declared_method("finalize", "()V").is_some() {
            return Some(format!("{other} has a finalizer"));
        }
    }
    None
}

fn cost_of_running(outcome: &Outcome) -> u64 {
    let (log, interpreted) = (&outcome.log, outcome.steps.min(cost::STEPS_UNTIL_COMPILED));
    interpreted * cost::INTERPRETED_STEP
        + (outcome.steps - interpreted) * cost::COMPILED_STEP
        + log.uses_of_unfinished_statics * cost::OWN_STATIC
        + log.executed.len().saturating_sub(1) as u64 * cost::METHOD
        + u64::from(log.links_call_site) * cost::CALL_SITE
}

fn cost_of_writing(data: &Data) -> u64 {
    let objects = data.objects.iter().map(|object| match &object.contents {
        Contents::Elements(all) => {
            all.iter().filter(|element| !element.is_default()).count() as u64 * cost::ELEMENT
        }
        Contents::Text(units) => cost::ELEMENT + units.len() as u64 * cost::CHARACTER,
        Contents::Nothing | Contents::Boxed(..) | Contents::NewBox(..) => cost::ELEMENT,
    });
    objects.sum::<u64>() + data.statics.len() as u64 * (cost::OWN_STATIC + cost::ELEMENT)
}
