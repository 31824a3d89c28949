//! Definite assignment and unassignment (JLS 16), and which variables are effectively final.

mod expression;
mod statement;

use super::{FlowProblem, Report};
use crate::base::bit_set::BitSet;
use crate::base::diagnostic::Place;
use crate::model::symbols::{Field, Flags, Nesting};
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    ClassBody, Expr, JumpTarget, LocalId, LocalKind, Member, MethodBody, Stmt, Tables,
    TopLevelClass,
};
use clinit_grammar::{Name, Position, Span};
use rustc_hash::FxHashMap;

/// The local variables that are not effectively final (JLS 4.12.4), each with an assignment that
/// makes it so.
pub(super) type Reassigned = FxHashMap<LocalId, Span>;

/// A local variable or a blank final field. Parameters and the like always have a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Variable {
    Local(LocalId),
    Field(&'static Field),
}

/// Sets of indexes into `Assignment::variables`. Where control cannot get, both hold for all.
#[derive(Clone, Default)]
struct State {
    assigned: BitSet,
    unassigned: BitSet,
}

impl State {
    fn join(&mut self, other: &State) {
        self.assigned.intersect(&other.assigned);
        self.unassigned.intersect(&other.unassigned);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Destination {
    After(JumpTarget),
    NextIteration(JumpTarget),
    /// From a `yield` in a `boolean` switch, for one of the two values.
    Outcome(JumpTarget, bool),
    /// From the `return` at this position.
    Caller(Position),
}

struct Assignment<'a> {
    tables: &'a Tables,
    report: &'a mut Report,
    reassigned: Reassigned,
    /// Those in scope.
    variables: Vec<Variable>,
    /// By `LocalId`; valid if `variables` agrees.
    local_indexes: Vec<u32>,
    field_indexes: FxHashMap<&'static Field, usize>,
    /// The fields before this index are not initialized by the code at hand.
    first_own: usize,
    /// The variables before this index lie outside the method or lambda at hand.
    first_inner: usize,
    state: State,
    /// What no assignment in the innermost `try` block has touched so far.
    unassigned_in_try: BitSet,
    /// Jumps whose destination has not been reached yet.
    jumps: Vec<(Destination, State)>,
    /// A loop's body is analyzed again if it assigns a variable that was unassigned before.
    is_second_pass: bool,
    /// The class of the constructor at hand.
    constructed: Option<&'a ClassBody>,
}

pub(super) fn analyze(top: &TopLevelClass, report: &mut Report) -> Reassigned {
    let mut analysis = Assignment {
        tables: &top.tables,
        report,
        reassigned: Reassigned::default(),
        variables: Vec::new(),
        local_indexes: vec![u32::MAX; top.tables.locals.len()],
        field_indexes: FxHashMap::default(),
        first_own: 0,
        first_inner: 0,
        state: State::default(),
        unassigned_in_try: BitSet::default(),
        jumps: Vec::new(),
        is_second_pass: false,
        constructed: None,
    };
    analysis.class(&top.class);
    analysis.reassigned
}

impl<'a> Visitor<'a> for Assignment<'a> {
    fn expr(&mut self, node: &'a Expr) {
        self.expression(node);
    }

    fn statement(&mut self, node: &'a Stmt) {
        if !self.control_statement(node) {
            walk::statement(self, node);
        }
    }

    fn class(&mut self, class: &'a ClassBody) {
        self.in_body(|this| {
            if class.symbol.outline().nesting != Nesting::Anonymous {
                this.first_own = this.variables.len();
            }
            let statics = this.declare_blank_finals(class, true);
            this.run_initializers(class, true);
            for &(index, field) in &statics {
                this.require_initialized(index, name_of(field), FlowProblem::NotInitialized);
            }
            let fields = this.declare_blank_finals(class, false);
            class.methods().for_each(|method| this.in_body(|it| it.method(class, method, &fields)));
            class.member_classes().for_each(|member| this.class(member));
        });
    }
}

fn name_of(field: &Field) -> Span {
    field.identifier().map(|name| name.span).unwrap_or_default()
}

impl<'a> Assignment<'a> {
    /// Analyzes code that runs at some other time, and so changes nothing here.
    fn in_body(&mut self, analyze: impl FnOnce(&mut Self)) {
        let (state, in_try) = (self.state.clone(), self.unassigned_in_try.clone());
        let outer = (self.first_own, self.first_inner, self.constructed.take());
        let (count, jumps) = (self.variables.len(), self.jumps.len());
        self.first_inner = count;
        self.state.unassigned = self.own_fields(&state.unassigned);
        analyze(self);
        (self.first_own, self.first_inner, self.constructed) = outer;
        (self.state, self.unassigned_in_try) = (state, in_try);
        self.variables.truncate(count);
        self.jumps.truncate(jumps);
    }

    fn own_fields(&self, set: &BitSet) -> BitSet {
        let mut fields = BitSet::default();
        let is_field =
            |index: &usize| matches!(self.variables.get(*index), Some(Variable::Field(_)));
        set.iter().filter(is_field).for_each(|index| fields.insert(index));
        fields
    }

    fn declare_blank_finals(
        &mut self,
        class: &ClassBody,
        is_static: bool,
    ) -> Vec<(usize, &'static Field)> {
        let declared = class.initializers(is_static).filter_map(|member| match member {
            Member::Field(field, None) if field.flags.is_final() => Some(*field),
            _ => None,
        });
        let components = class.symbol.members().components.iter().copied().filter(|_| !is_static);
        let fields = components.chain(declared.filter(|it| !it.flags.contains(Flags::RECORD)));
        fields.map(|field| (self.declare(Variable::Field(field)), field)).collect()
    }

    fn run_initializers(&mut self, class: &'a ClassBody, is_static: bool) {
        for member in class.initializers(is_static) {
            match member {
                Member::Field(_, value) => self.exprs(value),
                Member::Initializer(_, body) => self.block(&body.statements),
                _ => {}
            }
        }
    }

    fn method(
        &mut self,
        class: &'a ClassBody,
        method: &'a MethodBody,
        fields: &[(usize, &'static Field)],
    ) {
        let Some(body) = &method.body else { return };
        if !method.symbol.is_constructor() {
            self.first_own = self.variables.len();
            return self.block(&body.statements);
        }
        self.first_inner -= fields.len();
        self.constructed = Some(class);
        let first_jump = self.jumps.len();
        if class.symbol.superclass().is_none() {
            self.run_initializers(class, false);
        }
        self.block(&body.statements);
        let is_implicit = method.is_implicit_constructor();
        if class.symbol.is_record()
            && (is_implicit || method.symbol.flags.contains(Flags::COMPACT_CONSTRUCTOR))
        {
            return;
        }
        for &(index, field) in fields {
            match is_implicit {
                true => self.require_initialized(
                    index,
                    name_of(field),
                    FlowProblem::NotInitializedByDefault,
                ),
                false => {
                    self.require_initialized(index, body.span.end - 1, FlowProblem::NotInitialized)
                }
            }
        }
        for (destination, state) in self.jumps.split_off(first_jump) {
            let Destination::Caller(position) = destination else { continue };
            self.state = state;
            for &(index, _) in fields {
                self.require_initialized(index, position, FlowProblem::NotInitialized);
            }
        }
    }

    fn declare(&mut self, variable: Variable) -> usize {
        let index = self.variables.len();
        self.variables.push(variable);
        match variable {
            Variable::Local(local) => self.local_indexes[local.0 as usize] = index as u32,
            Variable::Field(field) => drop(self.field_indexes.insert(field, index)),
        }
        self.state.assigned.remove(index);
        self.state.unassigned.insert(index);
        index
    }

    fn index_of(&self, variable: Variable) -> Option<usize> {
        let index = match variable {
            Variable::Local(local) => self.local_indexes[local.0 as usize] as usize,
            Variable::Field(field) if field.flags.is_final() => {
                self.field_indexes.get(field).copied().filter(|&index| index >= self.first_own)?
            }
            Variable::Field(_) => return None,
        };
        (self.variables.get(index) == Some(&variable)).then_some(index)
    }

    fn identifier(&self, variable: Variable) -> (Name, Span) {
        match variable {
            Variable::Local(local) => (self.tables[local].name, self.tables[local].span),
            Variable::Field(field) => (field.name, name_of(field)),
        }
    }

    fn require_initialized(
        &mut self,
        index: usize,
        place: impl Into<Place>,
        problem: fn(Name) -> FlowProblem,
    ) {
        if !self.state.assigned.contains(index) {
            let ((name, declaration), place) =
                (self.identifier(self.variables[index]), place.into());
            let error = self.report.error(place, problem(name));
            if declaration != place.span {
                error.label(declaration, "declared here");
            }
            self.state.assigned.insert(index);
        }
    }

    fn assign(&mut self, variable: Variable, place: Place) {
        let index = self.index_of(variable);
        match index.filter(|&index| self.state.unassigned.contains(index)) {
            Some(index) => {
                self.state.unassigned.remove(index);
                // Otherwise control cannot get here.
                if !self.state.assigned.contains(index) {
                    self.unassigned_in_try.remove(index);
                }
            }
            None => self.reassign(variable, place),
        }
        index.into_iter().for_each(|index| self.state.assigned.insert(index));
    }

    fn reassign(&mut self, variable: Variable, place: Place) {
        let kind = match variable {
            Variable::Local(local) if !self.tables[local].is_final => {
                self.reassigned.entry(local).or_insert(place.span);
                return;
            }
            Variable::Local(local) => self.tables[local].kind,
            Variable::Field(field) if field.flags.is_final() => LocalKind::Variable,
            Variable::Field(_) => return,
        };
        let (name, declaration) = self.identifier(variable);
        let problem = match kind {
            LocalKind::Parameter | LocalKind::CatchParameter => {
                FlowProblem::FinalParameterAssigned(name)
            }
            LocalKind::MultiCatchParameter => FlowProblem::MultiCatchParameterAssigned(name),
            _ if self.is_second_pass => FlowProblem::AssignedInLoop(name),
            _ => FlowProblem::AlreadyAssigned(name),
        };
        self.report.error(place, problem).label(declaration, "declared final here");
    }

    /// The state of a place that control cannot get to.
    fn unreachable(&self) -> State {
        let mut state = self.state.clone();
        state.assigned.insert_range(self.first_inner..self.variables.len());
        state.unassigned.insert_range(self.first_inner..self.variables.len());
        state
    }

    fn jump(&mut self, destination: Destination) {
        let unreachable = self.unreachable();
        self.jumps.push((destination, std::mem::replace(&mut self.state, unreachable)));
    }

    /// Joins the jumps to here, among those from `first` on.
    fn arrive(&mut self, destination: Destination, first: usize) {
        for (_, state) in self.jumps.extract_if(first.., |jump| jump.0 == destination) {
            self.state.join(&state);
        }
    }
}
