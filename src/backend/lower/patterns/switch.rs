//! Switches with patterns or `null` (JLS 14.11).
//!
//! A call site of `SwitchBootstraps` finds the first label, from a given index on, whose type or
//! constant fits. If that case's components or guard then fail, the search restarts after it.
//! Neighbouring cases for one record share the call of an accessor, in a switch on its result.

use super::{Binding, ComponentTest};
use crate::backend::ir::{
    At, Bootstrap, Case, Dynamic, Expr, ExprKind, HandleKind, MemberRef, PoolEntry, Stmt, StmtKind,
    descriptor, method_descriptor,
};
use crate::backend::lower::Lowerer;
use crate::backend::lower::code::switch::{PreparedSwitch, SwitchSite, end_of};
use crate::model::symbols::{Field, Type, is_erased_subtype};
use crate::semantics::typed::{self, CaseLabel, JumpTarget, LocalId, Pattern, PatternKind};
use clinit_grammar::ast::BinaryOperator;
use clinit_grammar::{Name, Position, arena};

/// Before it, every selector is passed to `typeSwitch` as an `Object`, even an enum or a number.
const EXACT_SWITCH_RELEASE: u8 = 23;

/// A case, with its patterns flattened.
struct Arm<'a> {
    labels: Vec<Label>,
    action: Action<'a>,
    /// Its statements can complete normally.
    completes: bool,
    at: At,
}

enum Label {
    Pattern(Binding, Vec<ComponentTest>),
    Constant(PoolEntry),
    Null,
    Default,
}

enum Action<'a> {
    Source(&'a typed::Case),
    /// A switch on the component that these cases test first.
    Nested(ComponentTest, Vec<Arm<'a>>),
    /// Ends a nested switch: the one around it searches on. The new index and the jump each have a
    /// place of their own.
    Resume(Restart, [At; 2]),
}

/// How to make a switch search on from a label.
#[derive(Clone, Copy)]
struct Restart {
    switch: JumpTarget,
    variable: LocalId,
    index: i32,
}

impl Restart {
    fn statement(self, at: At, jump: At) -> Stmt {
        let advance = at.store(at.local(self.variable, Type::Int), at.int(self.index));
        at.block(vec![advance, jump.statement(StmtKind::Continue(self.switch))], None)
    }
}

/// One level of switching.
#[derive(Clone, Copy)]
struct Level {
    /// The switch in the source, which `break` and `yield` leave.
    source: SwitchSite,
    site: SwitchSite,
    /// Where the switches on components are said to be.
    nested_at: At,
    /// Within such a switch, its first case: where deeper ones are said to be.
    first_case: Option<At>,
    /// The last case stands in for `default`.
    has_unconditional: bool,
}

impl Label {
    fn declares_nothing(&self) -> bool {
        match self {
            Label::Pattern(binding, tests) => binding.variable.is_none() && tests.is_empty(),
            _ => true,
        }
    }
}

impl<'a> Arm<'a> {
    fn tests_only_its_type(&self) -> bool {
        matches!(self.action, Action::Source(case) if case.guard.is_none())
            && matches!(&self.labels[..], [Label::Pattern(_, tests)] if tests.is_empty())
    }

    /// Once the call site has chosen it.
    fn cannot_fail(&self) -> bool {
        let has_components =
            |label: &Label| matches!(label, Label::Pattern(_, tests) if !tests.is_empty());
        matches!(self.action, Action::Source(case) if case.guard.is_none())
            && !self.labels.iter().any(has_components)
    }

    /// The test that an equal one in a neighbouring case can be merged with.
    fn first_test(&self) -> Option<(Binding, ComponentTest)> {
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

impl<'a> Lowerer<'a> {
    pub fn pattern_switch(
        &mut self,
        switch: &'a typed::Switch,
        site: SwitchSite,
    ) -> PreparedSwitch {
        let selector = self.typed_value(&switch.selector);
        let handlers = self.body.handlers;
        let ty = if selector.ty == Type::Null {
            self.types.object()
        } else {
            switch.selector.ty.erasure()
        };
        let arms = switch.cases.iter().map(|case| Arm {
            labels: case.labels.iter().map(|label| self.label(label, ty)).collect(),
            action: Action::Source(case),
            completes: !self.tables.flow.abrupt.contains(&case.span),
            at: At(case.span.start),
        });
        let arms: Vec<_> = arms.collect();
        let last_completes = arms.last().is_some_and(|arm| arm.completes);
        let has_unconditional =
            ends_in_pattern(switch) && switch.cases.iter().any(|case| is_unconditional(case, ty));
        let nested_at = position_of_nested_switches(switch, last_completes).map_or(site.at, At);
        let level = Level { source: site, site, nested_at, first_case: None, has_unconditional };
        let mut prepared = self.switch_on_arms(selector, ty, arms, level);
        prepared.switch.contains_handler = self.body.handlers != handlers;
        prepared
    }

    /// The one that opens the selector, which the tree does not keep.
    fn parenthesis_after(&self, keyword: At) -> At {
        let rest = self.top.file.text.get(keyword.0 as usize..).unwrap_or_default();
        At(keyword.0 + rest.find('(').unwrap_or(0) as Position)
    }

    /// The type of the variable that holds a selector.
    fn held_type(&self, selector: Type) -> Type {
        if self.options.target >= EXACT_SWITCH_RELEASE { selector } else { self.types.object() }
    }

    fn label(&mut self, label: &CaseLabel, selector: Type) -> Label {
        match label {
            CaseLabel::Constant(expr) => {
                expr.constant.map_or(Label::Null, |it| Label::Constant(it.into()))
            }
            CaseLabel::EnumConstant(constant, _) => {
                Label::Constant(if is_enum(self.held_type(selector)) {
                    PoolEntry::string(constant.name.as_str())
                } else {
                    describe_constant(constant)
                })
            }
            CaseLabel::Null(_) => Label::Null,
            CaseLabel::Default(_) => Label::Default,
            CaseLabel::Pattern(pattern) => {
                let (binding, tests) = self.flatten(pattern);
                Label::Pattern(binding, tests)
            }
        }
    }

    fn switch_on_arms(
        &mut self,
        selector: Expr,
        ty: Type,
        arms: Vec<Arm<'a>>,
        level: Level,
    ) -> PreparedSwitch {
        let at = level.site.at;
        let arms = self.merge_arms(arms);
        let labels = || arms.iter().flat_map(|arm| &arm.labels);
        let has_null = labels().any(|label| matches!(label, Label::Null));
        let has_default = labels().any(|label| matches!(label, Label::Default));
        let held = self.held_type(ty);
        let constant = selector.constant();
        let is_checked = !has_null && constant.is_none();
        let boxed_at = At(selector.position);
        let selector = self.coerce(selector, ty, held, boxed_at);
        let value = self.pattern_temporary("selector", "$temp", held);
        let variable = self.pattern_temporary("index$", "", Type::Int);
        let selector =
            if is_checked { self.parenthesis_after(at).null_check(selector) } else { selector };
        self.note_null_check(&selector);
        let setup = vec![at.declare(value, selector), at.declare(variable, at.int(0))];
        // A constant selector is inlined wherever the variable has its type.
        let value = match constant.filter(|_| held == ty) {
            Some(constant) => at.constant(constant, held),
            None => at.local(value, held),
        };
        let (mut entries, mut cases, count) = (Vec::new(), Vec::new(), arms.len());
        let mut tests = Vec::new();
        for (place, mut arm) in arms.into_iter().enumerate() {
            let mut case = Case::default();
            for label in &arm.labels {
                let index = entries.len() as i32;
                match label {
                    Label::Null => case.values.push(-1),
                    Label::Default => case.is_default = true,
                    Label::Constant(entry) => entries.push(*entry),
                    Label::Pattern(binding, _) => {
                        let is_total = is_erased_subtype(held, binding.ty);
                        let tested = if is_total { held } else { binding.ty };
                        let is_boxed = tested.is_primitive() && !held.is_primitive();
                        entries.push(class_label(if is_boxed {
                            self.types.boxed(tested)
                        } else {
                            tested
                        }));
                    }
                }
                case.values.extend(index..entries.len() as i32);
            }
            if level.has_unconditional && !has_default && place + 1 == count {
                case.values.retain(|&value| value < 0);
                case.is_default = true;
            }
            let restart =
                Restart { switch: level.site.label, variable, index: entries.len() as i32 };
            // Falling into a case skips its test, which javac then leaves out if it cannot fail.
            if tests.last().is_some_and(|shape: &CaseShape| shape.falls_through)
                && arm.cannot_fail()
            {
                arm.labels.clear();
            }
            tests.push(self.fill_case(&mut case, arm, &value, restart, level));
            cases.push(case);
        }
        if let (Some(last), Some(CaseShape { falls_through: true, end, .. })) =
            (cases.last_mut(), tests.last())
        {
            last.body.push(end.statement(StmtKind::Break(level.source.label)));
        }
        skip_tests_when_falling_through(&mut cases, &tests);
        if !has_default && !level.has_unconditional {
            cases.insert(0, self.unmatched_case(at));
        }
        let search = search_site(held, &entries);
        let arguments = vec![value, at.local(variable, Type::Int)];
        let mut switch = level
            .site
            .switch(at.expr(ExprKind::InvokeDynamic(search, arguments), Type::Int), cases);
        switch.is_restartable = true;
        PreparedSwitch { setup, switch }
    }

    fn fill_case(
        &mut self,
        case: &mut Case,
        arm: Arm<'a>,
        value: &Expr,
        restart: Restart,
        level: Level,
    ) -> CaseShape {
        let Arm { labels, action, completes, at } = arm;
        let source = if let Action::Source(source) = action { Some(source) } else { None };
        let is_nested = matches!(action, Action::Nested(..));
        let is_inner = level.site.label != level.source.label;
        let resume_at =
            if is_inner || self.body.patterns.hoisted.is_none() { level.nested_at } else { at };
        let search_on = |at| {
            let at = if is_inner { level.nested_at } else { at };
            restart.statement(at, at)
        };
        let lower = |this: &mut Self| {
            let test = this.arm_test(&labels, source.and_then(|it| it.guard.as_ref()), value);
            let test =
                test.filter(|(test, _)| test.as_boolean() != Some(true)).map(|(test, at)| {
                    let at = if is_inner && labels.iter().all(Label::declares_nothing) {
                        level.nested_at
                    } else {
                        at
                    };
                    at.branch(at.not(test), search_on(at), None)
                });

            let is_leaf =
                source.is_some() && labels.iter().any(|it| matches!(it, Label::Pattern(..)));
            let body = this.arm_body(action, [at, resume_at], restart, level);
            if is_leaf {
                this.last_pattern = at.0;
            } else if is_nested {
                this.last_pattern = level.nested_at.0;
            }
            (test, body)
        };
        let has_pattern = labels.iter().any(|label| matches!(label, Label::Pattern(..)));
        let ((test, body), hoisted) =
            if has_pattern { self.hoisting(lower) } else { (lower(self), Vec::new()) };
        case.body = self.declare_hoisted(&hoisted, at);
        let has_test = test.is_some();
        case.body.extend(test);
        let first_statement = case.body.len();
        case.body.extend(body);
        let falls_through = completes && source.is_some_and(|it| !it.has_arrow);
        let end = source.map_or(at, |source| At(end_of(source)));
        CaseShape { has_test, first_statement, falls_through, end }
    }

    /// What is left to test once the call site has chosen one of these labels.
    fn arm_test(
        &mut self,
        labels: &[Label],
        guard: Option<&'a typed::Expr>,
        value: &Expr,
    ) -> Option<(Expr, At)> {
        let mut test: Option<(Expr, At)> = None;
        for label in labels {
            let Label::Pattern(binding, components) = label else { continue };
            let at = binding.at;
            let mut matches = self.bind(*binding, value.clone());
            for component in components {
                matches = at.and(matches, self.component_test(component));
            }
            if labels
                .iter()
                .any(|it| matches!(it, Label::Pattern(other, _) if other.ty != binding.ty))
            {
                matches = at.and(at.instance_of(value.clone(), binding.ty), matches);
            }
            test = Some(match test {
                Some((earlier, at)) => {
                    (at.test(BinaryOperator::ConditionalOr, earlier, matches), at)
                }
                None => (matches, at),
            });
        }
        let (test, at) = test?;
        Some(match guard {
            Some(guard) => (at.and(test, self.condition(guard)), at),
            None => (test, at),
        })
    }

    fn arm_body(
        &mut self,
        action: Action<'a>,
        [at, resume_at]: [At; 2],
        restart: Restart,
        level: Level,
    ) -> Vec<Stmt> {
        match action {
            Action::Source(case) => self.case_body(case, level.source),
            Action::Resume(outer, [advance, jump]) => vec![outer.statement(advance, jump)],
            Action::Nested(test, mut arms) => {
                let first_case = level.first_case.or(Some(at));
                let at = level.first_case.unwrap_or(level.nested_at);
                let mut labels = vec![Label::Null, Label::Default];
                let mut has_unconditional = false;
                // Each pattern matches every value, and javac gives the label `null` to the last.
                if let Some(last) = arms.last_mut().filter(|_| test.ty.is_primitive()) {
                    has_unconditional = last.tests_only_its_type();
                    last.labels.insert(0, labels.remove(0));
                }
                if !has_unconditional {
                    let action = Action::Resume(restart, [resume_at, at]);
                    arms.push(Arm { labels, action, completes: false, at: level.nested_at });
                }
                // Each level has a variable of its own, so its number makes a label that no source has.
                let label = JumpTarget(u32::MAX - restart.variable.0);
                let site = SwitchSite { at, label, is_expression: false, ..level.site };
                let selector = self.component_value(&test);
                let nested = Level { site, nested_at: at, first_case, has_unconditional, ..level };
                vec![self.switch_on_arms(selector, test.ty, arms, nested).into_statement(site)]
            }
        }
    }

    fn merge_arms(&mut self, arms: Vec<Arm<'a>>) -> Vec<Arm<'a>> {
        let mut groups: Vec<Vec<Arm<'a>>> = Vec::new();
        for arm in arms {
            match groups.last_mut().filter(|group| self.can_merge(&group[0], &arm)) {
                Some(group) => group.push(arm),
                None => groups.push(vec![arm]),
            }
        }
        groups.into_iter().flat_map(|group| self.merge_group(group)).collect()
    }

    fn can_merge(&self, first: &Arm, second: &Arm) -> bool {
        let (Some((a, test_a)), Some((b, test_b))) = (first.first_test(), second.first_test())
        else {
            return false;
        };
        let resolve =
            |it: Option<LocalId>| it.map(|it| self.aliases.get(&it).copied().unwrap_or(it));
        let (record_a, record_b) = (test_a.record.variable, test_b.record.variable);
        let is_same_record = resolve(record_a) == resolve(record_b)
            || (record_a, record_b) == (a.variable, b.variable);
        a.ty == b.ty
            && a.variable.is_some() == b.variable.is_some()
            && test_a.accessor == test_b.accessor
            && is_same_record
    }

    fn merge_group(&mut self, mut group: Vec<Arm<'a>>) -> Vec<Arm<'a>> {
        let Some((mut common, test)) = group[0].first_test().filter(|_| group.len() > 1) else {
            return group;
        };
        let at = common.at;
        for arm in &mut group {
            let Some(Label::Pattern(binding, tests)) = arm.labels.first_mut() else { continue };
            if let Some(variable) = binding.variable {
                let shared = *common.variable.get_or_insert(variable);
                self.aliases.insert(variable, shared);
            }
            *binding = tests.remove(0).binding;
        }

        vec![Arm {
            labels: vec![Label::Pattern(common, Vec::new())],
            action: Action::Nested(test, group),
            completes: false,
            at,
        }]
    }
}

fn ends_in_pattern(switch: &typed::Switch) -> bool {
    let labels = switch.cases.last().map_or(&[][..], |case| &case.labels);
    labels.iter().any(|label| matches!(label, CaseLabel::Pattern(_)))
}

fn is_unconditional(case: &typed::Case, selector: Type) -> bool {
    let matches_all = |label: &CaseLabel| match label {
        CaseLabel::Pattern(Pattern { kind: PatternKind::Record(_), .. }) => false,
        CaseLabel::Pattern(pattern) => is_erased_subtype(selector, pattern.ty.erasure()),
        _ => false,
    };
    case.guard.as_ref().is_none_or(|guard| guard.constant.is_some())
        && case.labels.iter().any(matches_all)
}

/// javac takes the end of the last case, or else the last record pattern if that case has a colon
/// and cannot complete normally.
fn position_of_nested_switches(switch: &typed::Switch, last_completes: bool) -> Option<Position> {
    let last = switch.cases.last()?;
    if last.has_arrow || last_completes {
        return Some(end_of(last));
    }
    switch.cases.iter().flat_map(|case| &case.labels).rev().find_map(|label| match label {
        CaseLabel::Pattern(Pattern { kind: PatternKind::Record(_), span, .. }) => Some(span.start),
        _ => None,
    })
}

fn search_site(selector: Type, labels: &[PoolEntry]) -> &'static Dynamic {
    let name = if is_enum(selector) { "enumSwitch" } else { "typeSwitch" };
    let method = MemberRef::library(
        "java/lang/runtime/SwitchBootstraps",
        name,
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;\
         Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;",
    );
    arena::alloc(Dynamic {
        bootstrap: Bootstrap { method, arguments: arena::copy(labels) },
        name: Name::new(name),
        descriptor: method_descriptor([selector, Type::Int], Type::Int),
    })
}

struct CaseShape {
    has_test: bool,
    /// Where its own statements start, after its variables and its test.
    first_statement: usize,
    falls_through: bool,
    end: At,
}

/// Falling into a case with a pattern must not test that pattern, so its statements are copied.
fn skip_tests_when_falling_through(cases: &mut [Case], shapes: &[CaseShape]) {
    for index in 1..cases.len() {
        if !shapes[index - 1].falls_through || !shapes[index].has_test {
            continue;
        }
        let mut copy = Vec::new();
        for (case, shape) in cases[index..].iter().zip(&shapes[index..]) {
            copy.extend_from_slice(&case.body[shape.first_statement..]);
            if !shape.falls_through {
                break;
            }
        }

        cases[index - 1].body.append(&mut copy);
    }
}

fn is_enum(ty: Type) -> bool {
    ty.class().is_some_and(|class| class.is_enum())
}

fn class_label(ty: Type) -> PoolEntry {
    if !ty.is_primitive() {
        return PoolEntry::class(ty);
    }
    let method = MemberRef::library(
        "java/lang/invoke/ConstantBootstraps",
        "primitiveClass",
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)\
         Ljava/lang/Class;",
    );
    PoolEntry::Dynamic(arena::alloc(Dynamic {
        bootstrap: Bootstrap { method, arguments: &[] },
        name: descriptor(ty),
        descriptor: Name::new("Ljava/lang/Class;"),
    }))
}

/// An `EnumDesc`, which names a constant without initializing its class.
fn describe_constant(constant: &Field) -> PoolEntry {
    let class = invoked(
        MemberRef::library(
            "java/lang/constant/ClassDesc",
            "of",
            "(Ljava/lang/String;)Ljava/lang/constant/ClassDesc;",
        )
        .in_interface(),
        &[PoolEntry::string(&constant.owner.dotted_binary_name())],
    );
    let factory = MemberRef::library(
        "java/lang/Enum$EnumDesc",
        "of",
        "(Ljava/lang/constant/ClassDesc;Ljava/lang/String;)Ljava/lang/Enum$EnumDesc;",
    );
    invoked(factory, &[class, PoolEntry::string(constant.name.as_str())])
}

/// The constant that a static factory of its own class returns.
fn invoked(factory: MemberRef, arguments: &[PoolEntry]) -> PoolEntry {
    let method = MemberRef::library(
        "java/lang/invoke/ConstantBootstraps",
        "invoke",
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;\
         Ljava/lang/invoke/MethodHandle;[Ljava/lang/Object;)Ljava/lang/Object;",
    );
    let arguments =
        [&[PoolEntry::MethodHandle(HandleKind::InvokeStatic, factory)], arguments].concat();
    PoolEntry::Dynamic(arena::alloc(Dynamic {
        bootstrap: Bootstrap { method, arguments: arena::copy(&arguments) },
        name: method.name,
        descriptor: Name::new(&format!("L{};", factory.owner)),
    }))
}
