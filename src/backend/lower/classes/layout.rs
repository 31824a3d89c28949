//! Where an inner class keeps its enclosing instance (`this$0`) and captured variables (`val$x`).

use super::capture::captured_variables;
use crate::backend::ir::{MemberRef, method_descriptor};
use crate::model::declare::enclosing_type_of;
use crate::model::symbols::{Class, Flags, Method, Nesting, Type};
use crate::semantics::typed::{ClassBody, LocalId, Member, Tables};
use clinit_grammar::{Name, arena};
use rustc_hash::{FxHashMap, FxHashSet};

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

impl Layout {
    pub fn capture(&self, variable: LocalId) -> Option<&'static Capture> {
        self.captures.iter().find(|capture| capture.variable == variable)
    }
}

/// Of the local and anonymous classes, and of their members.
pub struct Layouts<'a> {
    tables: &'a Tables,
    pub known: FxHashMap<&'static Class, Layout>,
    /// The members whose layout has not been needed yet.
    pending: FxHashMap<&'static Class, &'a ClassBody>,
    /// The classes whose `this$0` some code reads.
    pub outer_field_users: FxHashSet<&'static Class>,
}

impl<'a> Layouts<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let (known, pending, outer_field_users) = Default::default();
        Layouts { tables, known, pending, outer_field_users }
    }

    pub fn of(&self, class: &'static Class) -> Layout {
        self.known.get(class).copied().unwrap_or_else(|| {
            let outer =
                class.outline().enclosing_class.filter(|_| class.outline().has_enclosing_instance);
            Layout { outer, ..Layout::default() }
        })
    }

    /// Adds the captures to the layout of a local or anonymous class, where that is declared.
    pub fn lay_out(&mut self, class: &'a ClassBody, layout: Layout) {
        self.known.insert(class.symbol, Layout { captures: self.captures_of(class), ..layout });
        let mut rest = vec![class];
        while let Some(body) = rest.pop() {
            for member in &body.members {
                if let Member::Class(member) = member {
                    self.pending.insert(member.symbol, member);
                    rest.push(member);
                }
            }
        }
    }

    /// A member of a local class is laid out when it is first declared or instantiated. Which
    /// variables it captures for the sake of other members depends on that order.
    pub fn lay_out_member(&mut self, class: &'static Class) {
        let Some(body) = self.pending.remove(class) else { return };
        self.known.insert(class, Layout { captures: self.captures_of(body), ..self.of(class) });
    }

    fn captures_of(&self, body: &'a ClassBody) -> &'static [Capture] {
        let mut captures: Vec<Capture> = Vec::new();
        for variable in captured_variables(body, self).into_iter().rev() {
            let (base, ty) =
                (format!("val${}", self.tables[variable].name), self.tables[variable].ty.erasure());
            let is_free = |name: &Name| captures.iter().all(|other| other.field.name != *name);
            let numbered = (1..).map(|index| Name::new(&format!("{base}${index}")));
            let name = [Name::new(&base)].into_iter().chain(numbered).find(is_free);
            let field = name.map(|name| MemberRef::field(body.symbol, name, ty));
            captures.extend(field.map(|field| Capture { variable, ty, field }));
        }
        captures.reverse();
        arena::copy(&captures)
    }

    /// The types in a constructor's descriptor.
    pub fn constructor_parameters(&self, constructor: &Method) -> Vec<Type> {
        let (class, layout) = (constructor.owner, self.of(constructor.owner));
        let mut types = if class.flags().contains(Flags::ENUM) {
            vec![class.package.symbols.known().string.erasure(), Type::Int]
        } else {
            Vec::from_iter(layout.outer.map(Class::erasure))
        };
        types.extend(constructor.parameters.iter().map(|parameter| parameter.erasure()));
        types.extend(layout.captures.iter().map(|capture| capture.ty));
        types
    }

    pub fn descriptor(&self, method: &Method) -> Name {
        if !method.is_constructor() {
            return method.descriptor();
        }
        method_descriptor(self.constructor_parameters(method), Type::Void)
    }
}

/// Whether it is a local or anonymous class, or lies within one.
pub fn is_in_code(class: &'static Class) -> bool {
    let mut around = class.enclosing_classes().map(|class| class.outline().nesting);
    around.any(|nesting| matches!(nesting, Nesting::Local | Nesting::Anonymous))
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
