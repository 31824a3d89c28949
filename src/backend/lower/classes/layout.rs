//! How an inner class reaches its enclosing instances (`this$0`) and captured variables (`val$x`).

use super::capture::captured_variables;
use crate::backend::ir::{At, Expr, ExprKind, MemberRef};
use crate::backend::lower::{Lowerer, LoweringProblem};
use crate::model::declare::enclosing_type_of;
use crate::model::symbols::{Class, Type};
use crate::semantics::typed::{ClassBody, LocalId, Member};
use clinit_grammar::{Name, arena};
use rustc_hash::FxHashMap;

/// What the constructors of a class take besides their declared parameters.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// The class of the enclosing instance.
    pub outer: Option<&'static Class>,
    pub captures: &'static [Capture],
    /// An anonymous class of an interface that is written in full, without `<>`. javac gives it
    /// a default constructor rather than an anonymous one.
    pub names_interface: bool,
}

#[derive(Clone, Copy)]
pub struct Capture {
    pub variable: LocalId,
    /// Erased.
    pub ty: Type,
    pub field: MemberRef,
}

/// Of the local and anonymous classes, and of their members.
#[derive(Default)]
pub struct Layouts<'a> {
    known: FxHashMap<&'static Class, Layout>,
    /// The members whose layout has not been needed yet.
    pending: FxHashMap<&'static Class, &'a ClassBody>,
}

impl<'a> Layouts<'a> {
    pub fn known(&self, class: &'static Class) -> Option<Layout> {
        self.known.get(class).copied()
    }

    pub fn of(&self, class: &'static Class) -> Layout {
        self.known(class)
            .unwrap_or_else(|| Layout { outer: declared_outer(class), ..Layout::default() })
    }
}

fn declared_outer(class: &'static Class) -> Option<&'static Class> {
    class.outline().enclosing_class.filter(|_| class.outline().has_enclosing_instance)
}

impl<'a> Lowerer<'a> {
    /// Decides the layout of a local or anonymous class that is declared here.
    pub fn lay_out(&mut self, class: &'a ClassBody, names_interface: bool) {
        // Before `super(...)` there is no `this`, but there may be an instance around it.
        let is_early = self.is_early() && !class.symbol.flags().is_static();
        let outer = if is_early { self.class.layout.outer } else { declared_outer(class.symbol) };
        let captures = self.captures_of(class);
        self.layouts.known.insert(class.symbol, Layout { outer, captures, names_interface });
        let mut rest = vec![class];
        while let Some(body) = rest.pop() {
            for member in &body.members {
                if let Member::Class(member) = member {
                    self.layouts.pending.insert(member.symbol, member);
                    rest.push(member);
                }
            }
        }
    }

    /// A member of a local class is laid out when it is first declared or instantiated. Which
    /// variables it captures for the sake of other members depends on that order.
    pub fn lay_out_member(&mut self, class: &'static Class) {
        let Some(body) = self.layouts.pending.remove(class) else { return };
        let layout = Layout { captures: self.captures_of(body), ..self.layouts.of(class) };
        self.layouts.known.insert(class, layout);
    }

    fn captures_of(&self, body: &'a ClassBody) -> &'static [Capture] {
        let (class, variables) = (body.symbol, captured_variables(body, &self.layouts));
        let mut captures: Vec<Capture> = Vec::new();
        for &variable in variables.iter().rev() {
            let base = format!("val${}", self.tables[variable].name);
            let is_free = |name: &Name| captures.iter().all(|it| it.field.name != *name);
            let numbered = (1..).map(|index| Name::new(&format!("{base}${index}")));
            let name = [Name::new(&base)].into_iter().chain(numbered).find(is_free);
            let ty = self.erased_type(variable);
            captures.extend(name.map(|it| Capture {
                variable,
                ty,
                field: MemberRef::field(class, it, ty),
            }));
        }
        captures.reverse();
        arena::copy(&captures)
    }

    pub fn this(&self, at: At) -> Expr {
        at.expr(ExprKind::This, self.class.symbol().erasure())
    }

    /// In a constructor, a captured variable is a parameter; elsewhere it is a field.
    pub fn variable(&mut self, variable: LocalId, at: At) -> Expr {
        self.note_use_of_binding(variable, at);
        let ty = self.erased_type(variable);
        match self.class.layout.captures.iter().find(|it| it.variable == variable) {
            Some(_) if self.body.constructor.is_some() => at.local(variable, ty),
            Some(capture) => at.field(self.this(at), capture.field, ty),
            None => at.local(self.aliases.get(&variable).copied().unwrap_or(variable), ty),
        }
    }

    /// A variable that a constructor takes. A member of a local class may have to ask a class
    /// around it.
    pub fn captured_argument(&mut self, variable: LocalId, at: At) -> Expr {
        let is_from_outside = self.tables[variable].span.start < self.class.at().0;
        let holder = self.class.symbol().enclosing_classes().find_map(|class| {
            let mut captures = self.layouts.of(class).captures.iter();
            Some((class, captures.find(|capture| capture.variable == variable)?))
        });
        match holder.filter(|&(class, _)| is_from_outside && class != self.class.symbol()) {
            Some((class, capture)) => {
                at.field(self.instance_of_class(class, at), capture.field, capture.ty)
            }
            None => self.variable(variable, at),
        }
    }

    /// `class.this`
    pub fn instance_of_class(&mut self, class: &'static Class, at: At) -> Expr {
        if class == self.class.symbol() {
            return self.this(at);
        }
        self.outer_instance(class, at, |outer| outer == class)
    }

    /// The enclosing instance for a new instance of `class`, if it needs one (JLS 15.9.2).
    pub fn implicit_outer(&mut self, class: &'static Class, at: At) -> Option<Expr> {
        let wanted = self.layouts.of(class).outer?;
        let is_member = class.outline().nesting == crate::model::symbols::Nesting::Member;
        let fits = |it: &'static Class| it == wanted || is_member && it.is_subclass_of(wanted);
        Some(match !self.is_early() && fits(self.class.symbol()) {
            true => self.this(at),
            false => self.outer_instance(wanted, at, fits),
        })
    }

    /// The innermost enclosing instance that `fits`.
    fn outer_instance(
        &mut self,
        wanted: &'static Class,
        at: At,
        fits: impl Fn(&'static Class) -> bool,
    ) -> Expr {
        let (mut class, mut instance) = (self.class.symbol(), self.this(at));
        let mut parameter = self.body.constructor.and_then(|constructor| constructor.outer);
        while let Some(outer) = self.layouts.of(class).outer {
            instance = match parameter.take() {
                Some(parameter) => at.local(parameter, outer.erasure()),
                None => {
                    let mut open = self.outer_classes.iter_mut().chain([&mut self.class]);
                    if let Some(open) = open.rfind(|open| open.symbol() == class) {
                        open.uses_outer_field = true;
                    }
                    at.field(instance, outer_field(class, outer), outer.erasure())
                }
            };
            if fits(outer) {
                return instance;
            }
            class = outer;
        }
        self.report(at.0, LoweringProblem::NoEnclosingInstance(wanted));
        at.null()
    }
}

/// `this$0`, numbered by how many instances enclose the one that it holds.
pub fn outer_field(class: &'static Class, outer: &'static Class) -> MemberRef {
    let depth =
        std::iter::successors(enclosing_type_of(outer), |class| enclosing_type_of(class)).count();
    MemberRef::field(class, unused_field_name(class, format!("this${depth}")), outer.erasure())
}

/// Appends `$` until the class declares no such field.
pub fn unused_field_name(class: &'static Class, mut name: String) -> Name {
    while class.members().field(Name::new(&name)).is_some() {
        name.push('$');
    }
    Name::new(&name)
}
