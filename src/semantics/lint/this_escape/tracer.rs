//! Follows a constructor through its statements and the methods that it calls.

use super::leak::{Leak, Step};
use super::reference::Reference;
use crate::base::diagnostic::Place;
use crate::model::library::{Exposure, Library};
use crate::model::symbols::{Access, Class, Flags, Method};
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    Call, ClassBody, Expr, ExprKind, ForEach, JumpTarget, LocalId, Member, MethodBody, Receiver,
    Stmt, StmtKind, TopLevelClass,
};
use clinit_grammar::{Position, names};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Calls are followed no deeper, which keeps the stack small.
const DEEPEST_CALL: usize = 64;
/// The ways through a method can be exponentially many, and only the first is reported.
const MOST_LEAKS: usize = 16;

/// The code of a top-level class.
#[derive(Default)]
struct Index<'a> {
    methods: FxHashMap<&'static Method, &'a MethodBody>,
    classes: FxHashMap<&'static Class, &'a ClassBody>,
    constructors: Vec<&'a MethodBody>,
}

impl<'a> Visitor<'a> for Index<'a> {
    fn class(&mut self, class: &'a ClassBody) {
        self.classes.insert(class.symbol, class);
        walk::class(self, class);
    }

    fn method(&mut self, method: &'a MethodBody) {
        self.methods.insert(method.symbol, method);
        self.constructors.extend(Some(method).filter(|_| method.symbol.is_constructor()));
        if method.has_nested_code {
            walk::method(self, method);
        }
    }
}

/// One run of a method.
pub struct Frame {
    pub class: &'static Class,
    pub this: Reference,
    pub variables: FxHashMap<LocalId, Reference>,
    /// The classes of the objects that variables were initialized with.
    classes: FxHashMap<LocalId, &'static Class>,
    pub returned: Reference,
    pub yielded: FxHashMap<JumpTarget, Reference>,

    pub leaks: Vec<Leak>,
    initializer: Option<Position>,
    is_outside_constructors: bool,
}

#[derive(Default)]
struct Summary {
    returned: Reference,
    leaks: Vec<Leak>,
}

pub struct Tracer<'a> {
    library: &'static Library,
    index: Index<'a>,
    pub frame: Frame,
    /// By method, receiver and arguments. That of a call in progress is empty.
    summaries: FxHashMap<(&'static Method, Reference, Vec<Reference>), Rc<Summary>>,
    depth: usize,
}

fn place_of(argument: &Expr) -> Place {
    if matches!(argument.kind, ExprKind::Lambda(_)) {
        argument.span.into()
    } else {
        argument.into()
    }
}

impl Frame {
    fn new(class: &'static Class, this: Reference, initializer: Option<Position>) -> Frame {
        let (variables, classes, returned, yielded, leaks) = Default::default();
        let is_outside_constructors = false;
        Frame {
            class,
            this,
            variables,
            classes,
            returned,
            yielded,
            leaks,
            initializer,
            is_outside_constructors,
        }
    }

    fn step(&self, place: Place, callee: &'static Method) -> Step {
        let Frame { initializer, is_outside_constructors, .. } = *self;
        Step { place, callee, initializer, is_outside_constructors }
    }

    /// The method that a call runs, as far as the class of its receiver is known.
    pub fn target_of(&self, call: &Call) -> &'static Method {
        let method = call.invocation.method;
        let Receiver::Value(receiver) = &call.receiver else { return method };
        let ExprKind::Local(variable) = &receiver.kind else { return method };
        let mut own = self
            .classes
            .get(variable)
            .into_iter()
            .flat_map(|class| class.members().methods_named(method.name));
        own.find(|other| {
            other.parameters.len() == method.parameters.len() && other.owner != method.owner
        })
        .unwrap_or(&method)
    }

    pub fn assign(&mut self, variable: LocalId, value: Reference) {
        if !value.is_empty() {
            *self.variables.entry(variable).or_default() |= value;
        }
    }
}

impl<'a> Tracer<'a> {
    pub fn new(library: &'static Library, top: &'a TopLevelClass) -> Tracer<'a> {
        let frame = Frame::new(top.class.symbol, Reference::empty(), None);
        let mut tracer = Tracer {
            library,
            index: Index::default(),
            frame,
            summaries: FxHashMap::default(),
            depth: 0,
        };
        if top.class.symbol.flags().access() == Access::Public {
            tracer.index.class(&top.class);
        }
        tracer
    }

    pub fn constructors(&self) -> Vec<&'a MethodBody> {
        self.index.constructors.clone()
    }

    /// Whether code that is not compiled with it could extend the class.
    pub fn is_extendable(&self, class: &'static Class) -> bool {
        !class.flags().intersects(Flags::FINAL | Flags::SEALED)
            && class.enclosing_classes().all(|each| each.flags().access() == Access::Public)
            && self.library.exposure(class.package) != Exposure::Concealed
    }

    pub fn leaks_of(&mut self, constructor: &'a MethodBody) -> Vec<Leak> {
        self.summary(constructor, Reference::DIRECT, Vec::new()).leaks.clone()
    }

    /// Its body, if a call can run no other.
    fn body_of(&self, method: &'static Method) -> Option<&'a MethodBody> {
        let is_fixed = method.is_constructor()
            || method.flags.intersects(Flags::STATIC | Flags::PRIVATE | Flags::FINAL)
            || !self.is_extendable(method.owner);
        self.index.methods.get(method).copied().filter(|_| is_fixed)
    }

    /// Returns how the result leads to the object.
    pub fn call(
        &mut self,
        place: Place,
        method: &'static Method,
        receiver: Reference,
        arguments: &'a [Expr],
    ) -> Reference {
        let is_harmless = method.flags.is_final() && method.owner.superclass().is_none();
        let Some(body) = self.body_of(method) else {
            if receiver.exposes() && !is_harmless && !method.is_constructor() {
                self.leak(place, method, false);
            }
            for argument in arguments {
                if self.value(argument).exposes() {
                    self.leak(place_of(argument), method, true);
                }
            }
            return Reference::empty();
        };
        let values = Vec::from_iter(arguments.iter().map(|argument| self.value(argument)));
        if receiver.is_empty() && values.iter().all(Reference::is_empty) {
            return Reference::empty();
        }
        let (summary, step) =
            (self.summary(body, receiver, values), self.frame.step(place, method));
        for inner in &summary.leaks {
            let steps = inner.steps.iter().copied().chain([step]).collect();
            self.frame.leaks.push(Leak { steps, ..*inner });
        }
        summary.returned
    }

    fn leak(&mut self, place: Place, callee: &'static Method, is_argument: bool) {
        let step = self.frame.step(place, callee);
        self.frame.leaks.push(Leak { steps: vec![step], is_argument });
    }

    fn summary(
        &mut self,
        method: &'a MethodBody,
        this: Reference,
        arguments: Vec<Reference>,
    ) -> Rc<Summary> {
        let key = (method.symbol, this, arguments);
        if self.depth == DEEPEST_CALL || self.summaries.contains_key(&key) {
            return self.summaries.get(&key).cloned().unwrap_or_default();
        }
        self.summaries.insert(key.clone(), Rc::default());
        let initializer = method.symbol.is_constructor().then_some(method.position);
        let mut frame = Frame::new(method.symbol.owner, this, initializer);
        method
            .parameters
            .iter()
            .zip(&key.2)
            .for_each(|(&parameter, &value)| frame.assign(parameter, value));
        let Frame { returned, mut leaks, .. } = self.within(frame, |tracer| {
            method.body.iter().for_each(|body| tracer.statements(&body.statements));
        });
        leaks.sort_by(|first, second| first.positions().cmp(second.positions()));
        leaks.dedup_by(|later, earlier| later.continues(earlier));
        let (of_initializers, mut own): (Vec<_>, Vec<_>) = leaks
            .into_iter()
            .partition(|leak| leak.steps.last().is_some_and(|step| step.is_outside_constructors));
        own.truncate(MOST_LEAKS);
        own.extend(of_initializers);
        let summary = Rc::new(Summary { returned, leaks: own });
        self.summaries.insert(key, summary.clone());
        summary
    }

    fn within(&mut self, frame: Frame, follow: impl FnOnce(&mut Self)) -> Frame {
        let outer = std::mem::replace(&mut self.frame, frame);
        self.depth += 1;
        follow(self);
        self.depth -= 1;
        std::mem::replace(&mut self.frame, outer)
    }

    /// What runs after `super(...)`.
    pub fn initializers(&mut self) {
        let Frame { class, this, .. } = self.frame;
        let Some(&body) = self.index.classes.get(class) else { return };
        for member in body.initializers(false) {
            let start = match member {
                Member::Field(field, _) => field.identifier().map(|name| name.span.start),
                Member::Initializer(syntax, _) => Some(syntax.span.start),
                _ => None,
            };
            let frame = Frame { is_outside_constructors: true, ..Frame::new(class, this, start) };
            let done = self.within(frame, |tracer| match member {
                Member::Field(_, value) => tracer.exprs(value),
                Member::Initializer(_, block) => tracer.statements(&block.statements),
                _ => {}
            });
            self.frame.leaks.extend(done.leaks);
        }
    }

    /// Follows a loop until its variables learn nothing new.
    fn repeat(&mut self, once: impl Fn(&mut Self)) {
        loop {
            let before = self.frame.variables.clone();
            once(self);
            if self.frame.variables == before {
                return;
            }
        }
    }

    fn for_each(&mut self, parts: &'a ForEach) {
        let source = self.value(&parts.iterable);
        let class = parts.iterable.ty.erasure().class();
        let all = class
            .iter()
            .flat_map(|class| class.superclasses().chain(class.ancestors().iter().copied()));
        let mut methods = all.flat_map(|class| class.members().methods_named(names::ITERATOR));
        match methods.find(|method| method.parameters.is_empty()) {
            Some(iterator) => drop(self.call((&parts.iterable).into(), iterator, source, &[])),
            None => self.frame.assign(parts.variable, source.component()),
        }
        self.repeat(|tracer| tracer.statement(&parts.body));
    }
}

impl<'a> Visitor<'a> for Tracer<'a> {
    /// Its code runs only when it is called.
    fn class(&mut self, _: &'a ClassBody) {}

    fn expr(&mut self, expr: &'a Expr) {
        self.value(expr);
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match &statement.kind {
            StmtKind::Variable(variable, Some(value)) => {
                if let ExprKind::New(new) = &value.kind {
                    self.frame.classes.insert(*variable, new.invocation.method.owner);
                }
                let value = self.value(value);
                self.frame.assign(*variable, value);
            }
            StmtKind::Return(Some(value)) => {
                let value = self.value(value);
                self.frame.returned |= value;
            }
            StmtKind::Yield(target, value) => {
                let value = self.value(value);
                *self.frame.yielded.entry(*target).or_default() |= value;
            }
            StmtKind::While(_) | StmtKind::Do(_) | StmtKind::For(_) => {
                self.repeat(|tracer| walk::statement(tracer, statement));
            }
            StmtKind::ForEach(parts) => self.for_each(parts),

            StmtKind::Try(attempt) => {
                for resource in &attempt.resources {
                    let value = self.value(&resource.value);
                    resource
                        .variable
                        .into_iter()
                        .for_each(|variable| self.frame.assign(variable, value));
                }
                let catches = attempt.catches.iter().map(|catch| &catch.body);
                for block in [&attempt.body].into_iter().chain(catches).chain(&attempt.finally) {
                    self.statements(&block.statements);
                }
            }
            _ => walk::statement(self, statement),
        }
    }
}
