//! Examines the initialization of one class. What the classes that it recalls do is theirs to show.

use super::configuration::{Configuration, When};
use super::heap::{self, Held};
use super::{Obstacle, unplaced};
use crate::analyses::call_path::CallPath;
use crate::base::flags::Flags;
use crate::simulator::program::linking::Linker;
use crate::simulator::program::{Field, JvmClass, Program};
use crate::simulator::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A class lists the causes within the other initializers of its run while their paths have no more
/// calls than this in all.
const MOST_FOREIGN_CALLS: usize = 200;
/// Each class of a cycle runs all of it, which is quadratic. Once a shard has initialized so many
/// classes for an unsafe cycle, its other members only name one that was examined.
const MOST_SPENT_ON_CYCLE: usize = 20_000;

type Values = Vec<(&'static Field, String)>;

pub(super) struct Examination {
    pub obstacles: Vec<Obstacle>,
    /// It holds only if there is no obstacle.
    pub proof: Proof,
    pub recalled: Vec<Recalled>,
}

/// What is known of a safe class.
#[derive(Default)]
pub(super) struct Proof {
    pub values: Values,
    pub held: Vec<Held>,
    /// The classes of the program that it initializes itself, or holds an object of.
    pub needs: Vec<&'static JvmClass>,
}

/// A class that a run initialized just as it goes alone.
pub(super) struct Recalled {
    pub class: &'static JvmClass,
    pub is_supertype: bool,
    pub path: CallPath,
}

pub(super) struct Prover<'a> {
    simulator: Simulator<'a>,
    /// The same, but with assertions enabled.
    asserting: Simulator<'a>,
    linker: Linker<'a>,
    configuration: &'a Configuration,
    examined_libraries: FxHashSet<&'static JvmClass>,
    /// By the class that stands for an unsafe cycle: what it has cost, and why it is unsafe.
    unsafe_cycles: FxHashMap<&'static JvmClass, (usize, String)>,
}

/// A primitive, a `String`, or an array of those.
fn is_plain_data(field: &Field) -> bool {
    let element = field.descriptor.trim_start_matches('[');
    (element.len() == 1 || element == "Ljava/lang/String;")
        && !field.flags.contains(Flags::SYNTHETIC)
}

fn placed(text: String, stack: &Stack) -> Obstacle {
    Obstacle { path: CallPath::of(stack), ..unplaced(text) }
}

fn obstacles_in(outcome: &Outcome) -> Vec<Obstacle> {
    let is_consequence = |effect: &Effect| {
        matches!(effect, Effect::Unknown(Reason::Escaped | Reason::Branch | Reason::Unfollowed))
    };
    // What only follows from an earlier effect is no cause of its own.
    let effects = outcome.log.effects.iter().enumerate();
    let effects = effects.filter(|(position, (effect, _))| {
        *position == 0 || !is_consequence(effect) && *effect != Effect::Unknown(Reason::Limit)
    });
    let mut obstacles: Vec<Obstacle> = effects
        .map(|(_, (effect, stack))| Obstacle {
            is_consequence: is_consequence(effect),
            ..placed(effect.to_string(), stack)
        })
        .collect();
    for event in &outcome.log.events {
        if let Incident::Failure(Some(thrown)) = event.incident
            && (obstacles.is_empty() || !outcome.can_complete)
        {
            let text = format!("throws {thrown} in {}", event.class);
            obstacles.push(placed(text, &event.stack));
        }
    }
    if obstacles.is_empty() && !outcome.can_complete {
        obstacles.push(unplaced("does not complete".to_owned()));
    }
    obstacles
}

/// The statics of plain data, once a run has found no obstacle.
fn values_of(simulator: &mut Simulator, class: &'static JvmClass) -> Result<Values, Vec<Obstacle>> {
    let statics = &class.members().statics;
    let held: Vec<Value> = statics.iter().map(|field| simulator.static_value(field)).collect();
    if let Some(reason) = simulator.heap.unknown_within(&held) {
        return Err(vec![Obstacle { is_consequence: true, ..unplaced(reason.to_string()) }]);
    }
    let plain = statics.iter().zip(held).filter(|each| is_plain_data(each.0));
    let printed = plain.map(|(field, value)| match simulator.printed(value, field.descriptor) {
        Some(text) => Ok((field, text)),
        None => Err(vec![unplaced(format!("leaves {field} unknown"))]),
    });
    printed.collect()
}

impl<'a> Prover<'a> {
    pub fn new(program: &'a Program, configuration: &'a Configuration) -> Prover<'a> {
        let settings = Settings { remembers: true, ..Settings::new(Goal::Safety) };
        Prover {
            simulator: Simulator::new(program, settings),
            asserting: Simulator::new(program, Settings { enables_assertions: true, ..settings }),
            linker: Linker::new(program),
            configuration,
            examined_libraries: FxHashSet::default(),
            unsafe_cycles: FxHashMap::default(),
        }
    }

    /// An input, and the classes on the class path that it needs and that no earlier one did.
    pub fn examine_with_libraries(
        &mut self,
        input: &'static JvmClass,
    ) -> Vec<(&'static JvmClass, Examination)> {
        let (mut pending, mut examined) = (vec![input], Vec::new());
        while let Some(class) = pending.pop() {
            let found = self.examine(class);
            let recalled = found.recalled.iter().map(|each| each.class);
            let needs = recalled.chain(found.proof.needs.iter().copied());
            pending.extend(needs.filter(|it| !it.is_input() && self.examined_libraries.insert(it)));
            examined.push((class, found));
        }
        examined
    }

    fn examine(&mut self, class: &'static JvmClass) -> Examination {
        if let Some((MOST_SPENT_ON_CYCLE.., cause)) =
            self.unsafe_cycles.get(self.simulator.cycle_of(class))
        {
            let obstacles = vec![unplaced(cause.clone())];
            return Examination { obstacles, proof: Proof::default(), recalled: Vec::new() };
        }
        let outcome = self.simulator.initialize_below_superclass(class);
        let recalled = outcome.log.requests.iter().filter(|each| each.manner == Manner::Recalled);
        let recalled = recalled.map(|request| Recalled {
            class: request.class,
            is_supertype: request.stack.is_empty(),
            path: CallPath::of(&request.stack),
        });
        let recalled = recalled.collect();
        let mut obstacles = match self.prove(class, &outcome) {
            Ok(proof) => return Examination { obstacles: Vec::new(), proof, recalled },
            Err(obstacles) => obstacles,
        };
        if let Some(first) = obstacles.first().filter(|_| outcome.log.requests.len() > 1) {
            let cause = || (0, format!("needs {class}, which {}", first.text));
            let cycle = self.unsafe_cycles.entry(self.simulator.cycle_of(class));
            cycle.or_insert_with(cause).0 += outcome.log.requests.len();
        }
        let mut foreign_calls = 0;
        obstacles.retain(|Obstacle { path, .. }| {
            let is_foreign = path.sites.iter().skip(1).any(|site| site.method.is_initializer());
            let has_room = foreign_calls < MOST_FOREIGN_CALLS;
            foreign_calls += if is_foreign { path.sites.len() } else { 0 };
            has_room || !is_foreign
        });
        obstacles.shrink_to_fit();
        Examination { obstacles, proof: Proof::default(), recalled }
    }

    fn kept_for_run_time(&self, class: &JvmClass) -> Option<String> {
        let directive = self.configuration.directive_for(class);
        directive.filter(|directive| directive.when == When::RunTime).map(ToString::to_string)
    }

    fn prove(
        &mut self,
        class: &'static JvmClass,
        outcome: &Outcome,
    ) -> Result<Proof, Vec<Obstacle>> {
        let mut obstacles = obstacles_in(outcome);
        for request in outcome.log.requests.iter().filter(|each| each.manner == Manner::Simulated) {
            let kept = self
                .kept_for_run_time(request.class)
                .map(|option| format!("needs {} at run time, by {option}", request.class));
            for text in kept.into_iter().chain(self.hidden_obstacle(request.class)) {
                if obstacles.iter().all(|known| known.text != text) {
                    obstacles.push(placed(text, &request.stack));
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
            self.check_with_assertions(class)?;
        }
        self.check_other_orders(class, &outcome.log)?;
        let requests = outcome.log.requests.iter().filter(|each| each.held.last() == Some(&class));
        let needs = requests.map(|each| each.class).chain(held.iter().map(|each| each.class));
        let supertypes = class.initialized_supertypes().into_iter().filter(|it| it.is_program());
        Ok(Proof { values, needs: needs.chain(supertypes).collect(), held })
    }

    /// What is wrong with a class that is initialized, as far as no run shows it.
    fn hidden_obstacle(&mut self, class: &'static JvmClass) -> Option<String> {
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
            Some(Obstacle {
                path: CallPath::at(Site { method, index }),
                ..unplaced(failure.to_string())
            })
        });
        failures.min_by_key(Obstacle::placed)
    }

    fn check_with_assertions(&mut self, class: &'static JvmClass) -> Result<(), Vec<Obstacle>> {
        let mut obstacles = obstacles_in(&self.asserting.initialize_below_superclass(class));
        obstacles.iter_mut().for_each(|obstacle| obstacle.text += " if assertions are enabled");
        let [plain, asserting] = [&self.simulator, &self.asserting].map(|simulator| {
            let statics = class.members().statics.iter().filter(|field| !field.is_assertion_flag());
            simulator
                .heap
                .shape_of(&Vec::from_iter(statics.map(|field| simulator.static_value(field))))
        });
        if obstacles.is_empty() && plain != asserting {
            obstacles.push(unplaced("depends on whether assertions are enabled".to_owned()));
        }
        if obstacles.is_empty() { Ok(()) } else { Err(obstacles) }
    }

    /// In a cycle, what the class sees can depend on which class is initialized first.
    fn check_other_orders(
        &mut self,
        class: &'static JvmClass,
        log: &Log,
    ) -> Result<(), Vec<Obstacle>> {
        if log.events.iter().all(|event| event.incident != Incident::RecursiveRequest) {
            return Ok(());
        }
        let simulated = log.requests.iter().filter(|request| request.manner == Manner::Simulated);
        let others = simulated.map(|request| request.class);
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
