//! `clinit build-time`: which classes can be initialized ahead of time, and what stops the others.
//!
//! A class is safe if its initialization ends normally, gives the same values on every run and in
//! every order, and changes nothing outside the class. When in doubt, it is not.

mod configuration;
mod heap;
mod needs;
mod report;

pub use configuration::Configuration;

use super::program::linking::Linker;
use super::program::{Class, Field, Program};
use super::simulator::*;
use crate::symbols::Flags;
use configuration::When;
use heap::Held;
use rustc_hash::FxHashMap;

pub struct Verdicts {
    verdicts: Vec<Verdict>,
    /// For the classes on the class path that the safe ones need.
    libraries: Vec<Verdict>,
    contradictions: Vec<String>,
}

struct Verdict {
    class: &'static Class,
    /// None for a class that is safe.
    obstacles: Vec<Obstacle>,
    values: Vec<(&'static Field, String)>,
    /// The option that asks for build time, if one does.
    forced_by: Option<String>,
    /// What it holds although no option asks for build time.
    unmarked: Vec<Held>,
}

#[derive(Clone)]
struct Obstacle {
    text: String,
    stack: Stack,
}

type Values = Vec<(&'static Field, String)>;

/// What is known of a safe class.
#[derive(Clone, Default)]
struct Proof {
    values: Values,
    held: Vec<Held>,
    /// The classes of the program that it initializes itself, or holds an object of.
    needs: Vec<&'static Class>,
}

struct Prover<'a> {
    simulator: Simulator<'a>,
    /// The same, but with assertions enabled.
    asserting: Simulator<'a>,
    linker: Linker<'a>,
    configuration: &'a Configuration,
    /// Many classes have no initializer, and share a superclass that has.
    proved: FxHashMap<&'static Class, Result<Proof, Vec<Obstacle>>>,
}

impl Verdicts {
    pub fn new(
        program: &Program,
        configuration: &Configuration,
        show_progress: &dyn Fn(usize, usize),
    ) -> Verdicts {
        let simulator = |enables_assertions| {
            Simulator::new(program, Settings { enables_assertions, ..Settings::new(Goal::Safety) })
        };
        let (simulator, asserting) = (simulator(false), simulator(true));
        let (linker, proved) = (Linker::new(program), FxHashMap::default());
        let mut prover = Prover { simulator, asserting, linker, configuration, proved };
        let inputs: Vec<&Class> = program.inputs().collect();
        for (done, &class) in inputs.iter().enumerate() {
            show_progress(done, inputs.len());
            let _ = prover.verdict(class);
        }
        let classes = prover.with_needs(inputs.clone());
        prover.spread_obstacles(&classes);
        let forced = forced_classes(&classes, configuration);
        let verdicts = prover.with_needs(inputs).into_iter().map(|class| {
            let (Proof { values, held: mut unmarked, .. }, obstacles) = match prover.verdict(class)
            {
                Ok(proof) => (proof, Vec::new()),
                Err(obstacles) => (Proof::default(), obstacles),
            };
            unmarked.retain(|held| !forced.contains_key(held.class));
            Verdict { class, obstacles, values, forced_by: forced.get(class).cloned(), unmarked }
        });
        let (verdicts, libraries) = verdicts.partition(|verdict| verdict.class.is_input());
        Verdicts { verdicts, libraries, contradictions: configuration.contradictions.clone() }
    }
}

/// Build time spreads to the supertypes that are initialized with a class.
fn forced_classes(
    classes: &[&'static Class],
    configuration: &Configuration,
) -> FxHashMap<&'static Class, String> {
    let named = classes.iter().filter_map(|&class| {
        Some((class, configuration.directive_for(class).filter(|d| d.when == When::BuildTime)?))
    });
    let mut forced: FxHashMap<_, _> =
        named.clone().map(|(class, directive)| (class, directive.to_string())).collect();
    for (class, directive) in named {
        for supertype in class.superclasses().flat_map(Class::initialized_supertypes) {
            forced.entry(supertype).or_insert_with(|| format!("{directive}, through {class}"));
        }
    }
    forced
}

/// A primitive, a `String`, or an array of those.
fn is_plain_data(field: &Field) -> bool {
    let element = field.descriptor.trim_start_matches('[');
    (element.len() == 1 || element == "Ljava/lang/String;")
        && !field.flags.contains(Flags::SYNTHETIC)
}

fn unplaced(text: String) -> Obstacle {
    Obstacle { text, stack: Vec::new() }
}

fn obstacles_in(outcome: &Outcome) -> Vec<Obstacle> {
    let is_consequence = |effect: &Effect| {
        matches!(effect, Effect::Unknown(Reason::Escaped | Reason::Branch | Reason::Unfollowed))
    };
    // What only follows from an earlier effect is no cause of its own.
    let effects = outcome.log.effects.iter().enumerate();
    let effects = effects.filter(|(position, each)| *position == 0 || !is_consequence(&each.0));
    let mut obstacles: Vec<Obstacle> = effects
        .map(|(_, (effect, stack))| Obstacle { text: effect.to_string(), stack: stack.clone() })
        .collect();
    for event in &outcome.log.events {
        if let Incident::Failure(Some(thrown)) = event.incident
            && (obstacles.is_empty() || !outcome.can_complete)
        {
            let text = format!("throws {thrown} in {}", event.class);
            obstacles.push(Obstacle { text, stack: event.stack.clone() });
        }
    }
    if obstacles.is_empty() && !outcome.can_complete {
        obstacles.push(unplaced("does not complete".to_owned()));
    }
    obstacles
}

/// The statics of plain data, once a run has found no obstacle.
fn values_of(simulator: &mut Simulator, class: &'static Class) -> Result<Values, Vec<Obstacle>> {
    let statics = &class.members().statics;
    let held: Vec<Value> = statics.iter().map(|field| simulator.static_value(field)).collect();
    if let Some(reason) = simulator.unknown_within(&held) {
        return Err(vec![unplaced(reason.to_string())]);
    }
    let plain = statics.iter().zip(held).filter(|each| is_plain_data(each.0));
    let printed = plain.map(|(field, value)| match simulator.printed(value, field.descriptor) {
        Some(text) => Ok((field, text)),
        None => Err(vec![unplaced(format!("leaves {field} unknown"))]),
    });
    printed.collect()
}

impl Prover<'_> {
    fn verdict(&mut self, class: &'static Class) -> Result<Proof, Vec<Obstacle>> {
        let supertypes = class.initialized_supertypes();
        // A class that adds nothing to an unsafe superclass has its obstacles.
        if let [parent] = supertypes[..]
            && parent.is_program()
            && class.initializer().is_none()
            && self.kept_for_run_time(class).is_none()
        {
            self.verdict(parent)?;
        }
        if let Some(known) = self.proved.get(class) {
            return known.clone();
        }
        let verdict = self.prove(class);
        self.proved.entry(class).or_insert(verdict).clone()
    }

    fn kept_for_run_time(&self, class: &Class) -> Option<String> {
        let directive = self.configuration.directive_for(class);
        directive.filter(|directive| directive.when == When::RunTime).map(ToString::to_string)
    }

    fn prove(&mut self, class: &'static Class) -> Result<Proof, Vec<Obstacle>> {
        let outcome = self.simulator.initialize_first(&[class]);
        let mut obstacles = obstacles_in(&outcome);
        for request in outcome.log.requests.iter().filter(|each| each.cause != Cause::Unfollowed) {
            let kept = self
                .kept_for_run_time(request.class)
                .map(|option| format!("needs {} at run time, by {option}", request.class));
            for text in kept.into_iter().chain(self.hidden_obstacle(request.class)) {
                if obstacles.iter().all(|known| known.text != text) {
                    obstacles.push(Obstacle { text, stack: request.stack.clone() });
                }
            }
        }
        if obstacles.is_empty() {
            obstacles.extend(self.unresolved_reference(&outcome.log));
        }
        if !obstacles.is_empty() {
            return Err(obstacles);
        }
        let values = values_of(&mut self.simulator, class)?;
        let held = heap::held_by(&self.simulator, class)?;
        if outcome.log.asks_assertion_status {
            self.check_with_assertions(class, &values)?;
        }
        self.check_other_orders(class, &outcome.log)?;
        let requests = outcome.log.requests.iter().filter(|each| each.held.last() == Some(&class));
        let needs = requests.map(|each| each.class).chain(held.iter().map(|each| each.class));
        Ok(Proof { values, needs: needs.collect(), held })
    }

    /// What is wrong with a class that is initialized, as far as no run shows it.
    fn hidden_obstacle(&mut self, class: &'static Class) -> Option<String> {
        if let Some(failure) = self.linker.link_failure(class) {
            return Some(failure.to_string());
        }
        let parent = self.simulator.unsimulated_supertype(class)?;
        Some(format!("needs {parent}, whose initializer is not simulated"))
    }

    /// The log does not tell which instructions ran, so all of each method that ran count.
    fn unresolved_reference(&mut self, log: &Log) -> Option<Obstacle> {
        let failures = log.executed.iter().filter_map(|&method| {
            let (index, failure) = self.linker.resolution_failure(method)?;
            Some(Obstacle { text: failure.to_string(), stack: vec![Site { method, index }] })
        });
        failures.min_by_key(Obstacle::placed)
    }

    fn check_with_assertions(
        &mut self,
        class: &'static Class,
        values: &Values,
    ) -> Result<(), Vec<Obstacle>> {
        let mut obstacles = obstacles_in(&self.asserting.initialize_first(&[class]));
        obstacles.iter_mut().for_each(|obstacle| obstacle.text += " if assertions are enabled");
        if obstacles.is_empty() && values_of(&mut self.asserting, class)? != *values {
            obstacles.push(unplaced("depends on whether assertions are enabled".to_owned()));
        }
        if obstacles.is_empty() { Ok(()) } else { Err(obstacles) }
    }

    /// In a cycle, what the class sees can depend on which class is initialized first.
    fn check_other_orders(
        &mut self,
        class: &'static Class,
        log: &Log,
    ) -> Result<(), Vec<Obstacle>> {
        if log.events.iter().all(|event| event.incident != Incident::RecursiveRequest) {
            return Ok(());
        }
        let others = log.requests.iter().map(|request| request.class);
        for first in others.filter(|&other| other != class && other.initializer().is_some()) {
            let mut obstacles = obstacles_in(&self.simulator.initialize_first(&[first, class]));
            for obstacle in &mut obstacles {
                obstacle.text += &format!(", if {first} is initialized first");
            }
            if !obstacles.is_empty() {
                return Err(obstacles);
            }
        }
        Ok(())
    }
}
