//! The classes that no source declares: `package-info`, and the helpers of a top-level class that
//! hold its switch maps and the assertion status of its interfaces.

use super::capture::ClassSearch;
use super::{class_initializer, empty_class, synthetic_field};
use crate::backend::ir::{
    self, At, Catch, Expr, ExprKind, MemberRef, Stmt, StmtKind, Try, method_descriptor,
};
use crate::backend::lower::Lowerer;
use crate::model::symbols::{
    Class, Definition, Field, Flags, Members, Nesting, Outline, Package, Supertypes, Type,
};
use crate::semantics::typed::walk::Visitor;
use clinit_grammar::{Name, Position, arena, names};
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

pub fn package_info(package: &'static Package, position: Position) -> ir::Class {
    let name = Name::new(&format!("{}/package-info", package.name.as_str().replace('.', "/")));
    empty_class(define(package, name, Flags::INTERFACE | Flags::ABSTRACT, None), position)
}

#[derive(Default)]
pub struct SyntheticClasses {
    /// The classes that the source declares, found when the first helper is needed.
    declared: Vec<&'static Class>,
    helpers: Vec<Helper>,
    assertion_holder: Option<usize>,
    switch_maps: Vec<SwitchMap>,
}

struct Helper {
    class: ir::Class,
    initializers: Vec<Stmt>,
}

/// Maps the ordinals that an enum has at run time to the numbers that this code switches on.
struct SwitchMap {
    enum_class: &'static Class,
    field: MemberRef,
    helper: usize,
    constants: Vec<&'static Field>,
    numbers: FxHashMap<&'static Field, i32>,
    at: At,
}

const INT_ARRAY: Type = Type::Array(&Type::Int);

impl Lowerer<'_> {
    fn declared_classes(&mut self) -> &[&'static Class] {
        if self.synthetic.declared.is_empty() {
            let mut search = ClassSearch::default();
            search.class(&self.top.class);
            self.synthetic.declared = search.found;
        }
        &self.synthetic.declared
    }

    fn new_helper(&mut self) -> usize {
        let top = self.top.class.symbol;
        let mut taken: FxHashSet<_> =
            self.declared_classes().iter().map(|it| it.binary_name()).collect();
        taken.extend(self.synthetic.helpers.iter().map(|it| it.class.symbol.binary_name()));
        let mut names = (1..).map(|number| Name::new(&format!("{}${number}", top.binary_name())));
        let name = names.find(|name| !taken.contains(name)).unwrap_or(names::EMPTY);
        let class = empty_class(
            define(top.package, name, Flags::STATIC, Some(top)),
            self.top.class.syntax.position,
        );
        self.synthetic.helpers.push(Helper { class, initializers: Vec::new() });
        self.synthetic.helpers.len() - 1
    }

    /// The first anonymous class or helper. As a parameter type it sets a constructor apart.
    pub fn tag_class(&mut self) -> &'static Class {
        let name = Name::new(&format!("{}$1", self.top.class.symbol.binary_name()));
        if let Some(&first) = self.declared_classes().iter().find(|it| it.binary_name() == name) {
            return first;
        }
        if self.synthetic.helpers.is_empty() {
            self.new_helper();
        }
        self.synthetic.helpers[0].class.symbol
    }

    pub fn has_assertion_holder(&self) -> bool {
        self.synthetic.assertion_holder.is_some()
    }

    /// An interface can have no field that is not public, so a helper holds this one.
    pub fn assertion_holder(&mut self, at: At) -> &'static Class {
        let index = self.synthetic.assertion_holder.unwrap_or_else(|| {
            let index = self.new_helper();
            let (field, initializer) =
                self.assertion_field(self.synthetic.helpers[index].class.symbol, at);
            self.synthetic.helpers[index].class.fields.push(field);
            self.synthetic.helpers[index].initializers.push(initializer);
            index
        });
        self.synthetic.assertion_holder = Some(index);
        self.synthetic.helpers[index].class.symbol
    }

    /// Returns its index.
    pub fn switch_map(&mut self, enum_class: &'static Class, at: At) -> usize {
        let maps = &self.synthetic.switch_maps;
        if let Some(index) = maps.iter().position(|map| map.enum_class == enum_class) {
            return index;
        }
        let helper =
            self.synthetic.helpers.len().checked_sub(1).unwrap_or_else(|| self.new_helper());
        let name = format!("$SwitchMap${}", enum_class.binary_name().as_str().replace('/', "$"));
        let holder = &mut self.synthetic.helpers[helper].class;
        let field = MemberRef::field(holder.symbol, Name::new(&name), INT_ARRAY);
        holder.fields.push(synthetic_field(field.name, INT_ARRAY, FieldAccessFlags::STATIC, at));
        let (constants, numbers) = Default::default();
        self.synthetic.switch_maps.push(SwitchMap {
            enum_class,
            field,
            helper,
            constants,
            numbers,
            at,
        });
        self.synthetic.switch_maps.len() - 1
    }

    pub fn mapped_ordinal(&self, map: usize, ordinal: Expr, at: At) -> Expr {
        at.element(
            at.expr(ExprKind::Static(self.synthetic.switch_maps[map].field), INT_ARRAY),
            ordinal,
        )
    }

    pub fn case_number(&mut self, map: usize, constant: &'static Field) -> i32 {
        let SwitchMap { constants, numbers, .. } = &mut self.synthetic.switch_maps[map];
        *numbers.entry(constant).or_insert_with(|| {
            constants.push(constant);
            constants.len() as i32
        })
    }

    /// Called once all classes are lowered.
    pub fn add_synthetic_classes(&mut self) {
        for map in std::mem::take(&mut self.synthetic.switch_maps) {
            let statements = self.fill_switch_map(&map);
            self.synthetic.helpers[map.helper].initializers.splice(..0, statements);
        }
        let Some(top) = self.finished.len().checked_sub(1) else { return };
        for Helper { mut class, initializers } in std::mem::take(&mut self.synthetic.helpers) {
            class.methods.extend(class_initializer(initializers));
            self.finished[top].nested.insert(0, class.symbol);
            self.finished.push(class);
        }
    }

    /// A constant that has been removed from the enum since is skipped.
    fn fill_switch_map(&mut self, map: &SwitchMap) -> [Stmt; 2] {
        let (at, ty) = (map.at, map.enum_class.erasure());
        let array = Type::array_of(ty);
        let values = MemberRef::method(map.enum_class, names::VALUES, method_descriptor([], array));
        let length = at.length(at.call_static(values, Vec::new(), array));
        let table = at.expr(ExprKind::Static(map.field), INT_ARRAY);
        let create = at.store(table.clone(), at.expr(ExprKind::NewArray(vec![length]), INT_ARRAY));
        let missing = self.library_type("java/lang/NoSuchFieldError");
        let parameter = self.new_variable(Some(Name::new("ex")), missing);
        let entries = map.constants.iter().zip(1..).map(|(constant, number)| {
            let constant =
                at.expr(ExprKind::Static(MemberRef::field(map.enum_class, constant.name, ty)), ty);
            let entry = at.element(table.clone(), ordinal_of(constant, map.enum_class, at));
            let body = at.block(Vec::new(), None);
            at.statement(StmtKind::Try(Box::new(Try {
                body: at.block(vec![at.store(entry, at.int(number))], None),
                catches: vec![Catch {
                    types: vec![(missing, &[])],
                    parameter,
                    body,
                    position: at.0,
                }],
                finally: None,
                is_body_only: false,
            })))
        });
        [create, at.block(entries.collect(), None)]
    }
}

pub fn ordinal_of(constant: Expr, enum_class: &'static Class, at: At) -> Expr {
    let method = MemberRef::method(enum_class, names::ORDINAL, Name::new("()I"));
    at.call(method, vec![constant], Type::Int)
}
