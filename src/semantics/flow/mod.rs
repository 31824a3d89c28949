//! What can happen as control moves through a class that has been checked: reachability, definite
//! assignment, checked exceptions and the capture of variables.
//!
//! Each is a pass of its own, and visits the members in the order in which javac reports on them.

mod assignment;
mod capture;
mod exceptions;
mod exhaustiveness;
mod problem;
mod reachability;

use crate::base::diagnostic::{Diagnostic, Log, Phase};
use crate::model::symbols::{Flags, Symbols};
use crate::model::types::Types;
use crate::semantics::lint::{Linter, Lints};
use crate::semantics::typed::{ClassBody, Member, MethodBody, TopLevelClass};
use problem::{FlowProblem, Remark};
use rustc_hash::FxHashSet;

/// Fills in the `FlowFacts` of a class that was checked without errors. Returns those of its own,
/// in javac's order.
pub fn analyze(
    symbols: &'static Symbols,
    top_level: &mut TopLevelClass,
    lints: &mut Lints,
) -> Vec<Diagnostic> {
    let (types, mut log) = (Types::new(symbols), Log::new(top_level.file, Phase::Flow));
    top_level.tables.flow.abrupt = reachability::analyze(top_level, &types, &mut log, lints);
    top_level.tables.flow.reassigned = assignment::analyze(top_level, &mut log);
    Linter { types: &types, log: &mut log, lints }.after_assignments(top_level);
    exceptions::analyze(top_level, &types, &mut log, lints);
    capture::analyze(top_level, &mut log);
    if log.diagnostics.is_empty() {
        Linter { types: &types, log: &mut log, lints }.after_flow(top_level);
    }
    // Initializers are analyzed once for each constructor.
    let mut positions = FxHashSet::default();
    log.diagnostics.retain(|error| positions.insert(error.place.position));
    log.diagnostics
}

impl ClassBody {
    fn methods(&self) -> impl Iterator<Item = &MethodBody> {
        self.members.iter().filter_map(|member| match member {
            Member::Method(method) => Some(&**method),
            _ => None,
        })
    }

    fn member_classes(&self) -> impl Iterator<Item = &ClassBody> {
        self.members.iter().filter_map(|member| match member {
            Member::Class(class) => Some(&**class),
            _ => None,
        })
    }
}

impl MethodBody {
    fn is_implicit_constructor(&self) -> bool {
        self.symbol.is_constructor() && self.symbol.flags.contains(Flags::IMPLICIT)
    }
}
