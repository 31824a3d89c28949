//! Definite assignment and unassignment (JLS 16), and which variables are effectively final.
//!
//! Each rule takes the state before its construct to the state after it, in a single pass.

mod doubts;
mod expression;
mod member;
mod statement;

use super::FlowProblem;
use crate::base::bit_set::BitSet;
use crate::base::diagnostic::{Log, Place};
use crate::model::symbols::Field;
use crate::semantics::typed::walk::Visitor;
use crate::semantics::typed::{ClassBody, Expr, LocalId, LocalKind, Stmt, Tables, TopLevelClass};
use clinit_grammar::{Name, Span};
use doubts::Doubts;
use rustc_hash::FxHashMap;
use statement::{Destination, FirstAssignment};

/// A local variable or a blank final field. Parameters and the like always have a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Variable {
    Local(LocalId),
    Field(&'static Field),
}

struct Assignment<'a> {
    tables: &'a Tables,
    log: &'a mut Log,
    reassigned: FxHashMap<LocalId, Span>,
    /// The variables in scope, by their numbers in a `Doubts`. `None` is the mark of a loop.
    scope: Vec<Option<Variable>>,
    /// By `LocalId`. These two are valid where `scope` agrees.
    local_numbers: Vec<u32>,
    field_numbers: FxHashMap<&'static Field, usize>,
    /// How many variables lie outside the method or lambda at hand.
    outer_count: usize,
    state: Doubts,
    /// What may have been assigned when an exception leaves the innermost `try` block.
    assigned_when_thrown: BitSet,
    /// Jumps whose destination has not been reached yet.
    jumps: Vec<(Destination, Doubts)>,
    /// The mark of the innermost loop, or 0.
    loop_mark: usize,
    assignments_in_loops: Vec<FirstAssignment>,
}

/// Returns `FlowFacts::reassigned`.
pub(super) fn analyze(top: &TopLevelClass, log: &mut Log) -> FxHashMap<LocalId, Span> {
    let mut analysis = Assignment {
        tables: &top.tables,
        log,
        reassigned: FxHashMap::default(),
        scope: Vec::new(),
        local_numbers: vec![u32::MAX; top.tables.locals.len()],
        field_numbers: FxHashMap::default(),
        outer_count: 0,
        state: Doubts::default(),
        assigned_when_thrown: BitSet::default(),
        jumps: Vec::new(),
        loop_mark: 0,
        assignments_in_loops: Vec::new(),
    };
    analysis.class(&top.class);
    analysis.reassigned
}

impl<'a> Visitor<'a> for Assignment<'a> {
    fn expr(&mut self, node: &'a Expr) {
        self.evaluate(node);
    }

    fn statement(&mut self, node: &'a Stmt) {
        self.execute(node);
    }

    fn class(&mut self, node: &'a ClassBody) {
        self.deferred(|this| this.members(node));
    }
}

fn name_of(field: &Field) -> Span {
    field.identifier().map(|name| name.span).unwrap_or_default()
}

impl Assignment<'_> {
    /// Code that runs at some other time, perhaps often. It changes nothing here, and nothing
    /// from here is definitely unassigned in it (JLS 16.1.10).
    fn deferred(&mut self, analyze: impl FnOnce(&mut Self)) {
        let outer = (self.state.clone(), self.assigned_when_thrown.clone(), self.outer_count);
        let first_jump = self.jumps.len();
        self.outer_count = self.scope.len();
        self.state.maybe_assigned.insert_range(0..self.outer_count);
        self.scoped(analyze);
        (self.state, self.assigned_when_thrown, self.outer_count) = outer;
        self.jumps.truncate(first_jump);
    }

    fn scoped(&mut self, analyze: impl FnOnce(&mut Self)) {
        let count = self.scope.len();
        analyze(self);
        self.scope.truncate(count);
    }

    /// The state where no path leads. To javac, that says nothing about outer variables.
    fn vacuous(&self) -> Doubts {
        let mut state = self.state.clone();
        state.maybe_unassigned.remove_from(self.outer_count);
        state.maybe_assigned.remove_from(self.outer_count);
        state
    }

    fn join(&mut self, other: Doubts) {
        self.state = other.join(&self.state);
    }

    fn declare(&mut self, variable: Variable) {
        let number = self.scope.len();
        self.scope.push(Some(variable));
        match variable {
            Variable::Local(local) => self.local_numbers[local.0 as usize] = number as u32,
            Variable::Field(field) => drop(self.field_numbers.insert(field, number)),
        }
        self.state.declare(number);
    }

    fn number_of(&self, variable: Variable) -> Option<usize> {
        let number = match variable {
            Variable::Local(local) => self.local_numbers[local.0 as usize] as usize,
            Variable::Field(field) if field.flags.is_final() => *self.field_numbers.get(field)?,
            Variable::Field(_) => return None,
        };
        (self.scope.get(number) == Some(&Some(variable))).then_some(number)
    }

    fn identifier(&self, variable: Variable) -> (Name, Span) {
        match variable {
            Variable::Local(local) => (self.tables[local].name, self.tables[local].span),
            Variable::Field(field) => (field.name, name_of(field)),
        }
    }

    fn require_assigned(
        &mut self,
        variable: Variable,
        place: impl Into<Place>,
        problem: fn(Name) -> FlowProblem,
    ) {
        if let Some(number) = self.number_of(variable)
            && self.state.maybe_unassigned.contains(number)
        {
            let ((name, declaration), place) = (self.identifier(variable), place.into());
            let error = self.log.error(place, problem(name));
            if declaration != place.span {
                error.label(declaration, "declared here");
            }
            self.state.maybe_unassigned.remove(number);
        }
    }

    fn assign(&mut self, variable: Variable, place: Place) {
        let Some(number) = self.number_of(variable) else {
            return self.reassign(variable, place, FlowProblem::AlreadyAssigned);
        };
        if self.state.maybe_assigned.contains(number) {
            self.reassign(variable, place, FlowProblem::AlreadyAssigned);
        } else {
            if number < self.loop_mark {
                let marks = self.state.maybe_assigned.clone();
                self.assignments_in_loops.push(FirstAssignment { number, place, marks });
            }
            // Without either doubt no path leads here, and javac does not count the assignment.
            if self.state.maybe_unassigned.contains(number) {
                self.assigned_when_thrown.insert(number);
            }
        }
        self.state.maybe_unassigned.remove(number);
        self.state.maybe_assigned.insert(number);
    }

    /// An assignment to a variable that is not definitely unassigned.
    fn reassign(&mut self, variable: Variable, place: Place, problem: fn(Name) -> FlowProblem) {
        let problem = match variable {
            Variable::Local(local) if !self.tables[local].is_final => {
                self.reassigned.entry(local).or_insert(place.span);
                return;
            }
            Variable::Local(local) => match self.tables[local].kind {
                LocalKind::Parameter | LocalKind::CatchParameter => {
                    FlowProblem::FinalParameterAssigned
                }
                LocalKind::MultiCatchParameter => FlowProblem::MultiCatchParameterAssigned,
                _ => problem,
            },
            Variable::Field(field) if field.flags.is_final() => problem,
            Variable::Field(_) => return,
        };
        let (name, declaration) = self.identifier(variable);
        self.log.error(place, problem(name)).label(declaration, "declared final here");
    }
}
