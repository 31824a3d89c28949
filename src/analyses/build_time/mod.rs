//! `clinit build-time`: which classes can be initialized ahead of time, and what stops the others.
//!
//! A class is safe if its initialization ends normally, gives the same values on every run and in
//! every order, and changes nothing outside the class. When in doubt, it is not.

mod configuration;
mod heap;
mod needs;
mod prover;
mod report;

pub use configuration::Configuration;

use super::call_path::CallPath;
use super::shards::{ShowProgress, in_shards};
use crate::simulator::program::{Field, JvmClass, Program};
use configuration::When;
use heap::Held;
use needs::Examinations;
use prover::{Examination, Proof, Prover};
use rustc_hash::FxHashMap;

pub struct Verdicts {
    verdicts: Vec<Verdict>,
    /// For the classes on the class path that the safe ones need.
    libraries: Vec<Verdict>,
    contradictions: Vec<String>,
}

struct Verdict {
    class: &'static JvmClass,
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
    path: CallPath,
    /// It only follows from another.
    is_consequence: bool,
}

impl Verdicts {
    pub fn new(
        program: &Program,
        configuration: &Configuration,
        show_progress: ShowProgress,
    ) -> Verdicts {
        Verdicts::of(program, program.inputs().collect(), configuration, show_progress)
    }

    /// For each class, nothing if it is safe, and else what stops it first.
    pub(super) fn by_class(self) -> FxHashMap<&'static JvmClass, Result<(), String>> {
        let all = self.verdicts.iter().chain(&self.libraries);
        all.map(|verdict| {
            (verdict.class, verdict.obstacles.first().map(Obstacle::placed).map_or(Ok(()), Err))
        })
        .collect()
    }

    pub(super) fn of(
        program: &Program,
        inputs: Vec<&'static JvmClass>,
        configuration: &Configuration,
        show_progress: ShowProgress,
    ) -> Verdicts {
        let start = || Prover::new(program, configuration);
        let examined =
            in_shards(&inputs, show_progress, start, |it, class| it.examine_with_libraries(class));
        let mut found = Examinations(examined.into_iter().flatten().collect());
        inputs.iter().for_each(|class| found.inherit_obstacles(class));
        let classes = found.with_needs(inputs.clone());
        classes.iter().for_each(|class| found.inherit_obstacles(class));
        found.spread_obstacles(&classes);
        let forced = forced_classes(&classes, configuration);
        let verdicts = found.with_needs(inputs).into_iter().filter_map(|class| {
            let Examination { obstacles, proof, .. } = found.0.remove(class)?;
            let Proof { values, held: mut unmarked, .. } =
                if obstacles.is_empty() { proof } else { Proof::default() };
            unmarked.retain(|held| !forced.contains_key(held.class));
            let forced_by = forced.get(class).cloned();
            Some(Verdict { class, obstacles, values, forced_by, unmarked })
        });
        let (verdicts, libraries) = verdicts.partition(|verdict| verdict.class.is_input());
        Verdicts { verdicts, libraries, contradictions: configuration.contradictions.clone() }
    }
}

/// Build time spreads to the supertypes that are initialized with a class.
fn forced_classes(
    classes: &[&'static JvmClass],
    configuration: &Configuration,
) -> FxHashMap<&'static JvmClass, String> {
    let named = classes.iter().filter_map(|&class| {
        Some((class, configuration.directive_for(class).filter(|d| d.when == When::BuildTime)?))
    });
    let mut forced: FxHashMap<_, _> =
        named.clone().map(|(class, directive)| (class, directive.to_string())).collect();
    for (class, directive) in named {
        for supertype in class.superclasses().flat_map(JvmClass::initialized_supertypes) {
            forced.entry(supertype).or_insert_with(|| format!("{directive}, through {class}"));
        }
    }
    forced
}

fn unplaced(text: String) -> Obstacle {
    Obstacle { text, path: CallPath::default(), is_consequence: false }
}
