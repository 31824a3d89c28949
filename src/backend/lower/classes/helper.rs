//! The classes that no source declares: `package-info`, and the helpers of a top-level class that
//! hold its switch maps and the assertion status of its interfaces.

use super::capture::classes_in;
use crate::backend::ir::{self, At, Expr, ExprKind, MemberRef, Stmt, method_descriptor};
use crate::backend::lower::context::Context;
use crate::backend::lower::initializers::clinit::{add_assertion_flag, clinit};
use crate::backend::lower::variables::Variables;
use crate::model::symbols::{
    Class, Definition, Field, Flags, Members, Nesting, Outline, Package, Supertypes, Type,
};
use crate::semantics::typed::walk::Visitor;
use clinit_grammar::{Name, arena, names};
use ristretto_classfile::FieldAccessFlags;
use rustc_hash::{FxHashMap, FxHashSet};

struct Synthetic(Outline);

impl Definition for Synthetic {
    fn outline(&'static self, _: &'static Class) -> Outline {
        self.0
    }

    fn supertypes(&'static self, class: &'static Class) -> Option<Supertypes> {
        let superclass = Some(class.package.symbols.known().object.raw());
        Some(Supertypes { superclass, ..Supertypes::default() })
    }

    fn permitted_subclasses(&'static self, _: &'static Class) -> &'static [&'static Class] {
        &[]
    }

    fn members(&'static self, _: &'static Class) -> Members {
        Members::new(&[], &[], &[])
    }
}

fn define(
    package: &'static Package,
    name: Name,
    flags: Flags,
    outer: Option<&'static Class>,
) -> &'static Class {
    let class = Class::unlisted(package);
    class.set_binary_name(name);
    class.define(arena::alloc(Synthetic(Outline {
        flags: flags | Flags::SYNTHETIC,
        simple_name: names::EMPTY,
        nesting: if outer.is_some() { Nesting::Anonymous } else { Nesting::TopLevel },
        enclosing_class: outer,
        has_enclosing_instance: false,
        type_parameters: &[],
        member_classes: &[],
    })));
    class
}

pub fn package_info(package: &'static Package, at: At) -> ir::Class {
    let name = Name::new(&format!("{}/package-info", package.name.as_str().replace('.', "/")));
    at.class(define(package, name, Flags::INTERFACE | Flags::ABSTRACT, None))
}

#[derive(Default)]
pub struct Helpers {
    /// The classes that the source declares, found when the first helper is needed.
    declared: Vec<&'static Class>,
    all: Vec<Helper>,
    pub assertion_holder: Option<&'static Class>,
}

struct Helper {
    class: ir::Class,
    switch_maps: Vec<SwitchMap>,
    assertion_status: Option<Stmt>,
}

/// Maps the ordinals that an enum has at run time to the numbers that this code switches on.
pub struct SwitchMap {
    enum_class: &'static Class,
    field: MemberRef,
    constants: Vec<&'static Field>,
    numbers: FxHashMap<&'static Field, i32>,
    at: At,
}

const INT_ARRAY: Type = Type::Array(&Type::Int);

impl Helpers {
    fn declared_classes(&mut self, cx: Context) -> &[&'static Class] {
        if self.declared.is_empty() {
            self.declared = classes_in(|search| search.class(&cx.top.class));
        }
        &self.declared
    }

    fn add(&mut self, cx: Context) -> &mut Helper {
        let top = cx.top.class.symbol;
        let mut taken =
            FxHashSet::from_iter(self.all.iter().map(|helper| helper.class.symbol.binary_name()));
        taken.extend(self.declared_classes(cx).iter().map(|class| class.binary_name()));
        let mut names = (1..).map(|number| Name::new(&format!("{}${number}", top.binary_name())));
        let name = names.find(|name| !taken.contains(name)).unwrap_or(names::EMPTY);
        let class = At(cx.top.class.syntax.position).class(define(
            top.package,
            name,
            Flags::STATIC,
            Some(top),
        ));
        self.all.push_mut(Helper { class, switch_maps: Vec::new(), assertion_status: None })
    }

    /// The first anonymous class or helper. As a parameter type it sets a constructor apart.
    pub fn tag_class(&mut self, cx: Context) -> &'static Class {
        let name = Name::new(&format!("{}$1", cx.top.class.symbol.binary_name()));
        let anonymous =
            self.declared_classes(cx).iter().copied().find(|class| class.binary_name() == name);
        let first = anonymous.or(self.all.first().map(|helper| helper.class.symbol));
        first.unwrap_or_else(|| self.add(cx).class.symbol)
    }

    /// An interface can have no field that is not public, so a helper holds its assertion status.
    pub fn add_assertion_holder(&mut self, cx: Context, at: At) -> &'static Class {
        let helper = self.add(cx);
        helper.assertion_status = Some(add_assertion_flag(&mut helper.class, cx, at));
        let holder = helper.class.symbol;
        self.assertion_holder.insert(holder)
    }

    /// A new map goes into the latest helper.
    pub fn switch_map(
        &mut self,
        enum_class: &'static Class,
        cx: Context,
        at: At,
    ) -> &mut SwitchMap {
        let known = self.all.iter().enumerate().find_map(|(helper, Helper { switch_maps, .. })| {
            Some((helper, switch_maps.iter().position(|map| map.enum_class == enum_class)?))
        });
        if let Some((helper, index)) = known {
            return &mut self.all[helper].switch_maps[index];
        }
        let helper = match self.all.len() {
            0 => self.add(cx),
            count => &mut self.all[count - 1],
        };
        let name = format!("$SwitchMap${}", enum_class.binary_name().as_str().replace('/', "$"));
        let field = MemberRef::field(helper.class.symbol, Name::new(&name), INT_ARRAY);
        let flags = FieldAccessFlags::STATIC;
        helper.class.fields.push(at.synthetic_field(flags, field.name, INT_ARRAY));
        let (constants, numbers) = Default::default();
        helper.switch_maps.push_mut(SwitchMap { enum_class, field, constants, numbers, at })
    }

    /// Adds the helpers to the `classes`, of which the top-level one is last.
    pub fn finish(&mut self, cx: Context, variables: &mut Variables, classes: &mut Vec<ir::Class>) {
        let Some(top) = classes.len().checked_sub(1) else { return };
        for Helper { mut class, switch_maps, assertion_status } in self.all.drain(..) {
            let filling = switch_maps.iter().rev().flat_map(|map| map.fill(cx, variables));
            class.methods.extend(clinit(filling.chain(assertion_status).collect()));
            classes[top].nested.insert(0, class.symbol);
            classes.push(class);
        }
    }
}

impl SwitchMap {
    pub fn number(&mut self, constant: &'static Field) -> i32 {
        *self.numbers.entry(constant).or_insert_with(|| {
            self.constants.push(constant);
            self.constants.len() as i32
        })
    }

    pub fn entry(&self, constant: Expr, at: At) -> Expr {
        at.element(at.read_static(self.field, INT_ARRAY), ordinal_of(constant, self.enum_class, at))
    }

    /// A constant that has been removed from the enum since is skipped.
    fn fill(&self, cx: Context, variables: &mut Variables) -> [Stmt; 2] {
        let (at, ty) = (self.at, self.enum_class.erasure());
        let array = Type::array_of(ty);
        let values =
            MemberRef::method(self.enum_class, names::VALUES, method_descriptor([], array));
        let length = at.length(at.call_static(values, Vec::new(), array));
        let table = at.expr(ExprKind::NewArray(vec![length]), INT_ARRAY);
        let missing = cx.library_type("java/lang/NoSuchFieldError");
        let parameter = variables.add(Some(Name::new("ex")), missing);
        let entries = self.constants.iter().zip(1..).map(|(constant, number)| {
            let constant = at.read_static(MemberRef::field(self.enum_class, constant.name, ty), ty);
            let store = at.store(self.entry(constant, at), at.int(number));
            at.try_catch(store, at.catch(missing, parameter, Vec::new()))
        });
        [at.store(at.read_static(self.field, INT_ARRAY), table), at.block(entries.collect(), None)]
    }
}

pub fn ordinal_of(constant: Expr, enum_class: &'static Class, at: At) -> Expr {
    let method = MemberRef::method(enum_class, names::ORDINAL, Name::new("()I"));
    at.call(method, vec![constant], Type::Int)
}
