//! Fields, record components, methods and their parameters.

use super::annotation::{compiled, fits_class_file};
use super::class::{attach, attach_to_parameter, compiled_type_parameters, without_implied};
use super::{Declaration, Describer, Member, Mirror, Shape, Site, TypeParameter, Value};
use crate::model::declare::SourceClass;
use crate::model::library;
use crate::model::symbols::*;
use clinit_grammar::ast::{self, MethodKind};
use clinit_grammar::{Name, names};
use ristretto_classfile::attributes::TargetType;

/// The `target_type` of an annotation on a method's receiver (JVMS 4.7.20).
const RECEIVER: u8 = 0x15;

pub struct Variable {
    pub name: Name,
    pub flags: Flags,
    pub declaration: Declaration,
    pub ty: Mirror,
}

pub struct MethodDescription {
    pub method: &'static Method,
    /// Among those of its class.
    pub index: usize,
    pub flags: Flags,
    pub declaration: Declaration,
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Variable>,
    pub result: Mirror,
    /// None unless it is written.
    pub receiver: Mirror,
    pub thrown: Vec<Mirror>,
    pub default_value: Option<Value>,
}

impl Declaration {
    fn annotate(&mut self, all: Vec<Annotation>) {
        let deprecates = |it: &Annotation| it.class == it.class.package.symbols.known().deprecated;
        self.is_deprecated = all.iter().any(deprecates);
        self.annotations = compiled(all);
    }
}

impl Variable {
    fn plain(name: Name, flags: Flags, ty: Type) -> Variable {
        Variable { name, flags, declaration: Declaration::default(), ty: Mirror::of(ty) }
    }
}

impl Site<'_> {
    /// `target` says as what it is declared: one component gives a field and a parameter too.
    fn variable(self, syntax: &ast::Variable, ty: Type, target: Targets) -> Variable {
        let written = syntax.modifiers.annotations;
        let annotations = self.annotations(written, target);
        let (deprecated, is_parameter) =
            (self.types.known.deprecated, target == Targets::PARAMETER);
        Variable {
            name: syntax.name.name,
            flags: Flags::from_bits_truncate(syntax.modifiers.keywords.bits()) & Flags::FINAL,
            declaration: Declaration {
                location: self.locate(syntax.name),
                start: Some(syntax.span.start).filter(|_| !is_parameter),
                is_deprecated: !is_parameter
                    && annotations.iter().any(|it| it.ty.class() == Some(deprecated)),
                annotations,
            },
            ty: self.declared(written, syntax.ty, ty),
        }
    }
}

impl Describer<'_> {
    pub(super) fn component(&self, field: &'static Field) -> Variable {
        if let (Some(source), FieldSyntax::Component(syntax)) = (self.source, field.syntax) {
            let site = self.at(source.body_scope);
            return site.variable(syntax, field.ty, Targets::RECORD_COMPONENT);
        }
        let annotations = compiled(library::component_annotations(field));
        let declaration = Declaration { annotations, ..Declaration::default() };
        Variable { declaration, ..self.compiled_field(field) }
    }

    fn compiled_field(&self, field: &'static Field) -> Variable {
        let mut variable = Variable::plain(field.name, field.flags, field.ty);
        variable.declaration.annotate(Symbol::Field(field).annotations());
        for found in self.compiled_type_annotations(Symbol::Field(field)) {
            attach(Some(&mut variable.ty), found);
        }
        variable
    }

    pub(super) fn field(&self, field: &'static Field) -> Member {
        let site = |source: &SourceClass| self.at(source.scope_of(Symbol::Field(field)));
        let (mut variable, mut body) = match (self.source, field.syntax) {
            (Some(source), FieldSyntax::Variable(syntax) | FieldSyntax::Component(syntax)) => {
                (site(source).variable(syntax, field.ty, Targets::FIELD), None)
            }
            _ => (self.compiled_field(field), None),
        };
        if let (Some(source), FieldSyntax::EnumConstant(syntax)) = (self.source, field.syntax) {
            let (site, targets) = (site(source), Targets::FIELD | Targets::TYPE_USE);
            variable.declaration = Declaration {
                location: site.locate(syntax.span),
                start: Some(syntax.span.start),
                annotations: site.annotations(syntax.modifiers.annotations, targets),
                is_deprecated: false,
            };
            body = self.constant_body(source, syntax);
        }
        variable.flags = field.flags;
        variable.declaration.is_deprecated |= Symbol::Field(field).deprecation().is_some();
        Member::Field { variable, constant: field.constant().filter(fits_class_file), body }
    }

    fn constant_body(
        &self,
        source: &SourceClass,
        of: &ast::EnumConstant,
    ) -> Option<&'static Class> {
        let body = of.body?;
        let is_counted = |member: &&ast::Member| match member {
            ast::Member::EnumConstant(other) => {
                other.body.is_some() && other.span.start <= of.span.start
            }
            _ => false,
        };
        let number = source.syntax.members.iter().filter(is_counted).count();
        Some(self.world.constant_body(source, body, number))
    }

    pub(super) fn method(&self, index: usize, method: &'static Method) -> MethodDescription {
        let written = method.syntax.map(|syntax| syntax.modifiers);
        let mut described = MethodDescription {
            method,
            index,
            flags: without_implied(method.flags, written),
            declaration: Declaration::default(),
            type_parameters: Vec::new(),
            parameters: Vec::new(),
            result: Mirror::of(method.result),
            receiver: Shape::None.into(),
            thrown: method.throws.iter().copied().map(Mirror::of).collect(),
            default_value: None,
        };
        match (self.source, method.syntax) {
            (Some(source), Some(syntax)) => self.read_method(source, syntax, &mut described),
            (Some(source), None) => self.read_implicit_method(source, &mut described),
            (None, _) => self.read_compiled_method(&mut described),
        }
        described.declaration.is_deprecated |= Symbol::Method(method).deprecation().is_some();
        described
    }

    fn read_method(
        &self,
        source: &SourceClass,
        syntax: &ast::MethodDeclaration,
        described: &mut MethodDescription,
    ) {
        let (method, leading) = (described.method, syntax.modifiers.annotations);
        let site = self.at(source.scope_of(Symbol::Method(method)));
        let target = if method.is_constructor() { Targets::CONSTRUCTOR } else { Targets::METHOD };
        described.declaration.location = site.locate(syntax.name);
        described.declaration.start = Some(syntax.span.start);
        described.declaration.annotations = site.annotations(leading, target);
        described.type_parameters = site.type_parameters(syntax.type_parameters);
        let parameters = syntax.parameters.iter().zip(method.parameters);
        let parameter = |(syntax, &ty)| site.variable(syntax, ty, Targets::PARAMETER);
        described.parameters = parameters.map(parameter).collect();
        match syntax.kind {
            MethodKind::Method { result } => {
                described.result = site.declared(leading, result, method.result);
            }
            MethodKind::CompactConstructor => described.parameters = self.as_parameters(source),
            MethodKind::Constructor => {}
        }
        if let Some(&ast::Variable { modifiers, ty, .. }) = syntax.receiver {
            described.receiver = site.declared(modifiers.annotations, ty, site.resolve(ty));
        }
        let thrown = syntax.throws.iter().zip(method.throws);
        described.thrown = thrown.map(|(written, &ty)| site.written(written, ty)).collect();
        described.default_value = syntax.default_value.map(|&it| site.value(it, method.result));
    }

    /// Those of the canonical constructor that the components give.
    fn as_parameters(&self, source: &SourceClass) -> Vec<Variable> {
        let site = self.at(source.body_scope);
        let parameter = |(syntax, field): (&ast::Variable, &&Field)| {
            let mut variable = site.variable(syntax, field.ty, Targets::PARAMETER);
            variable.declaration.location = site.locate(syntax.span);
            Variable { flags: Flags::IMPLICIT, ..variable }
        };
        source
            .syntax
            .components
            .iter()
            .zip(self.class.members().components)
            .map(parameter)
            .collect()
    }

    fn read_implicit_method(&self, source: &SourceClass, described: &mut MethodDescription) {
        let (method, site) = (described.method, self.at(source.body_scope));
        if method.is_constructor() {
            let location = site.locate(source.syntax);
            described.declaration.location = location;
            described.parameters = self.as_parameters(source);
            for parameter in &mut described.parameters {
                (parameter.flags, parameter.declaration.location) = (Flags::empty(), location);
            }
            return;
        }
        // These flags give the origins that javac tells, and its verdicts on canonical constructors.
        described.flags -= Flags::IMPLICIT;
        described.flags.set(Flags::RECORD, method.flags.is_final());
        let (name, flags) = if method.name == names::EQUALS {
            ("o", Flags::empty())
        } else {
            ("name", Flags::IMPLICIT)
        };
        let parameter = |&ty: &Type| Variable::plain(Name::new(name), flags, ty);
        described.parameters = method.parameters.iter().map(parameter).collect();
        let mut components = source.syntax.components.iter();
        if let Some(component) = components.find(|each| each.name.name == method.name)
            && method.parameters.is_empty()
        {
            let accessor = site.variable(component, method.result, Targets::METHOD);
            described.declaration = Declaration { location: None, ..accessor.declaration };
            described.result = accessor.ty;
        }
    }

    fn read_compiled_method(&self, described: &mut MethodDescription) {
        let method = described.method;
        described.declaration.annotations = compiled(Symbol::Method(method).annotations());
        described.type_parameters = compiled_type_parameters(method.type_parameters);
        described.parameters = compiled_parameters(method);
        described.default_value = method.default_value().map(Value::from);
        for found in self.compiled_type_annotations(Symbol::Method(method)) {
            match found.1 {
                TargetType::Empty { target_type: RECEIVER } => {
                    let outer = self.class.outline().enclosing_class;
                    let class = outer.filter(|_| method.is_constructor()).unwrap_or(self.class);
                    if matches!(described.receiver.shape, Shape::None) {
                        described.receiver = Mirror::of(Type::Class(class.declared()));
                    }
                    attach(Some(&mut described.receiver), found);
                }
                TargetType::Empty { .. } if method.is_constructor() => {}
                TargetType::Empty { .. } => attach(Some(&mut described.result), found),
                TargetType::FormalParameter { formal_parameter_index: index, .. } => {
                    let parameter = described.parameters.get_mut(usize::from(index));
                    attach(parameter.map(|parameter| &mut parameter.ty), found);
                }
                TargetType::Throws { throws_type_index: index, .. } => {
                    attach(described.thrown.get_mut(usize::from(index)), found);
                }
                _ => attach_to_parameter(&mut described.type_parameters, found),
            }
        }
    }
}

/// A class file may also have rows for parameters that the source does not, before the others.
fn compiled_parameters(method: &'static Method) -> Vec<Variable> {
    let (names, mut rows) = (library::parameters_of(method), method.parameter_annotations());
    let count = method.parameters.len();
    rows.drain(..rows.len().saturating_sub(count));
    let mut rows = rows.into_iter();
    let parameter = |(index, &ty): (usize, &Type)| {
        let unnamed = || (Name::new(&format!("arg{index}")), false);
        let (name, is_final) = names.get(index).copied().unwrap_or_else(unnamed);
        let flags = if is_final { Flags::FINAL } else { Flags::empty() };
        let mut variable = Variable::plain(name, flags, ty);
        variable.declaration.annotate(rows.next().unwrap_or_default());
        variable
    };
    method.parameters.iter().enumerate().map(parameter).collect()
}
