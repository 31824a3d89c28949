//! The cases of a pattern switch. Neighbours for one record are merged, to share the call of an
//! accessor in a switch on its result.

use super::labels::{enum_label, held_type};
use super::{Binding, ComponentTest};
use crate::backend::ir::{At, PoolEntry, Stmt, StmtKind};
use crate::backend::lower::code::CodeLowerer;
use crate::backend::lower::variables::Variables;
use crate::model::symbols::Type;
use crate::semantics::typed::{self, CaseLabel, JumpTarget, LocalId};

/// A case, with its patterns flattened.
pub struct Arm<'a> {
    pub labels: Vec<Label>,
    pub action: Action<'a>,
    /// Its statements can complete normally.
    pub completes: bool,
    pub at: At,
}

pub enum Label {
    Pattern(Binding, Vec<ComponentTest>),
    Constant(PoolEntry),
    Null,
    Default,
}

pub enum Action<'a> {
    Source(&'a typed::Case),
    /// A switch on the component that these cases test first.
    Nested(ComponentTest, Vec<Arm<'a>>),
    /// Ends a nested switch: the one around it searches on. The new index and the jump each have a
    /// place of their own.
    Resume(Restart, [At; 2]),
}

/// How to make a switch search on from a label.
#[derive(Clone, Copy)]
pub struct Restart {
    pub switch: JumpTarget,
    pub variable: LocalId,
    pub index: i32,
}

impl Restart {
    pub fn statement(self, at: At, jump: At) -> Stmt {
        let advance = at.store(at.local(self.variable, Type::Int), at.int(self.index));
        at.block(vec![advance, jump.statement(StmtKind::Continue(self.switch))], None)
    }
}

impl Label {
    pub fn of(label: &CaseLabel, selector: Type, code: &mut CodeLowerer) -> Label {
        match label {
            CaseLabel::Constant(expr) => {
                expr.constant.map_or(Label::Null, |value| Label::Constant(value.into()))
            }
            CaseLabel::EnumConstant(constant, _) => {
                Label::Constant(enum_label(constant, held_type(selector, code.cx)))
            }
            CaseLabel::Null(_) => Label::Null,
            CaseLabel::Default(_) => Label::Default,
            CaseLabel::Pattern(pattern) => {
                let (binding, tests) = code.flatten(pattern);
                Label::Pattern(binding, tests)
            }
        }
    }

    pub fn declares_nothing(&self) -> bool {
        match self {
            Label::Pattern(binding, tests) => binding.variable.is_none() && tests.is_empty(),
            _ => true,
        }
    }
}

impl Arm<'_> {
    pub fn has_pattern(&self) -> bool {
        self.labels.iter().any(|label| matches!(label, Label::Pattern(..)))
    }

    pub fn tests_only_its_type(&self) -> bool {
        matches!(self.action, Action::Source(case) if case.guard.is_none())
            && matches!(&self.labels[..], [Label::Pattern(_, tests)] if tests.is_empty())
    }

    /// Once the call site has chosen it.
    pub fn cannot_fail(&self) -> bool {
        let has_components =
            |label: &Label| matches!(label, Label::Pattern(_, tests) if !tests.is_empty());
        matches!(self.action, Action::Source(case) if case.guard.is_none())
            && !self.labels.iter().any(has_components)
    }

    /// The test that an equal one in a neighbouring case can be merged with.
    pub fn first_test(&self) -> Option<(Binding, ComponentTest)> {
        let can_switch_on = |test: &&ComponentTest| {
            if test.ty.is_primitive() { test.has_type } else { !test.is_total }
        };
        match &self.labels[..] {
            [Label::Pattern(binding, tests)] if !self.completes => {
                tests.first().filter(can_switch_on).map(|test| (*binding, *test))
            }
            _ => None,
        }
    }
}

pub fn merge_arms<'a>(arms: Vec<Arm<'a>>, variables: &mut Variables) -> Vec<Arm<'a>> {
    let mut groups: Vec<Vec<Arm<'a>>> = Vec::new();
    for arm in arms {
        match groups.last_mut().filter(|group| can_merge(&group[0], &arm, variables)) {
            Some(group) => group.push(arm),
            None => groups.push(vec![arm]),
        }
    }
    groups.into_iter().flat_map(|group| merge_group(group, variables)).collect()
}

fn can_merge(first: &Arm, second: &Arm, variables: &Variables) -> bool {
    let Some(((a, test_a), (b, test_b))) = first.first_test().zip(second.first_test()) else {
        return false;
    };
    let records = [test_a.record.variable, test_b.record.variable];
    let [slot_a, slot_b] = records.map(|record| Some(variables.resolve(record?)));
    a.ty == b.ty
        && a.variable.is_some() == b.variable.is_some()
        && test_a.accessor == test_b.accessor
        && (slot_a == slot_b || records == [a.variable, b.variable])
}

fn merge_group<'a>(mut group: Vec<Arm<'a>>, variables: &mut Variables) -> Vec<Arm<'a>> {
    let Some((mut common, test)) = group[0].first_test().filter(|_| group.len() > 1) else {
        return group;
    };
    for arm in &mut group {
        let Some(Label::Pattern(binding, tests)) = arm.labels.first_mut() else { continue };
        if let Some(variable) = binding.variable {
            variables.aliases.insert(variable, *common.variable.get_or_insert(variable));
        }
        *binding = tests.remove(0).binding;
    }
    let labels = vec![Label::Pattern(common, Vec::new())];
    vec![Arm { labels, action: Action::Nested(test, group), completes: false, at: common.at }]
}
