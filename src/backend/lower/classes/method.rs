//! Method declarations, and what the generated methods have in common.

use super::constructor::InitialConstructor;
use crate::backend::emit::signature::method_is_generic;
use crate::backend::ir::{
    self, At, Block, Listing, Metadata, Parameter, ParameterFlags, ParameterTable,
};
use crate::backend::javac_order::anonymous_throws::thrown_by;
use crate::backend::lower::annotations::annotations;
use crate::backend::lower::closures::Origin;
use crate::backend::lower::closures::lambda::BOUND_RECEIVER;
use crate::backend::lower::{Body, Lowerer};
use crate::model::library;
use crate::model::symbols::{Annotation, Flags, Method, Nesting, Targets, Type};
use crate::model::types::erase_all;
use crate::semantics::typed::{self, ClassBody, ExprKind, LocalId, MethodBody, StmtKind};
use clinit_grammar::ast::{self, Keywords};
use clinit_grammar::{Name, names};
use ristretto_classfile::MethodAccessFlags;

/// The order in which javac assembles the methods of a class.
#[derive(Clone, Copy)]
pub enum Rank {
    /// Counted down from here.
    Accessor = -3,
    EnumArray,
    EnumMember,
    /// Counted up from here, where that is not the order of the class file.
    Declared,
    Bridge = 1 << 30,
    RecordAccessor,
    RecordMember,
    Lambda,
    ClassInitializer,
}

/// A method without a body, to which the caller adds what it has.
pub fn plain_method(
    name: Name,
    flags: MethodAccessFlags,
    parameters: Vec<Parameter>,
    result: Type,
    at: At,
) -> ir::Method {
    ir::Method {
        flags,
        name,
        parameters,
        result,
        throws: Vec::new(),
        body: None,
        signature: None,
        parameter_table: ParameterTable::Absent,
        parameter_annotations: Vec::new(),
        default_value: None,
        metadata: Metadata::default(),
        position: at.0,
        rank: Rank::Declared as i32,
    }
}

pub fn synthetic_method(
    name: Name,
    flags: MethodAccessFlags,
    parameters: Vec<Parameter>,
    result: Type,
    at: At,
) -> ir::Method {
    plain_method(name, flags | MethodAccessFlags::SYNTHETIC, parameters, result, at)
}

impl<'a> Lowerer<'a> {
    pub fn parameter(&mut self, name: Name, ty: Type, flags: ParameterFlags) -> Parameter {
        let is_hidden = flags.contains(ParameterFlags::SYNTHETIC);
        let listing = if is_hidden { Listing::Hidden } else { Listing::Generic };
        Parameter { variable: self.new_variable(Some(name), ty), ty, name, flags, listing }
    }

    pub fn numbered_parameters(&mut self, prefix: &str, types: &[Type]) -> Vec<Parameter> {
        let parameter = |(index, ty): (usize, &Type)| {
            self.parameter(
                Name::new(&format!("{prefix}{index}")),
                ty.erasure(),
                ParameterFlags::empty(),
            )
        };
        types.iter().enumerate().map(parameter).collect()
    }

    /// For a variable that exists already.
    pub fn as_parameter(&self, variable: LocalId) -> Parameter {
        let declared = self.tables.locals.get(variable.0 as usize);
        let mut flags = ParameterFlags::empty();
        flags.set(ParameterFlags::FINAL, declared.is_some_and(|local| local.is_final));
        let receiver =
            || self.bound_receivers.contains_key(&variable).then(|| Name::new(BOUND_RECEIVER));
        let name = self.variables[variable.0 as usize].name.or_else(receiver);
        let listing = if name.is_some() { Listing::Generic } else { Listing::Hidden };
        let name = name.unwrap_or(names::UNDERSCORE);
        Parameter { variable, ty: self.erased_type(variable), name, flags, listing }
    }

    pub fn method_flags(&self, method: &Method) -> MethodAccessFlags {
        let same_bits = Flags::ACCESS
            | Flags::STATIC
            | Flags::FINAL
            | Flags::SYNCHRONIZED
            | Flags::NATIVE
            | Flags::ABSTRACT;
        let mut flags =
            MethodAccessFlags::from_bits_truncate((method.flags & same_bits).bits() as u16);
        flags.set(MethodAccessFlags::VARARGS, method.is_varargs());
        if !method.flags.is_abstract() {
            flags |= self.strictness(method.flags);
        }
        flags
    }

    /// Since Java 17 all arithmetic is strict, and the flag is gone.
    pub fn strictness(&self, flags: Flags) -> MethodAccessFlags {
        let mut around = self.class.symbol().enclosing_classes().map(|class| class.flags());
        let is_strict = self.options.target < 17
            && (flags.contains(Flags::STRICTFP) || around.any(|it| it.contains(Flags::STRICTFP)));
        if is_strict { MethodAccessFlags::STRICT } else { MethodAccessFlags::empty() }
    }

    /// Flags alone are recorded where a leading parameter is not declared in the source.
    pub fn parameter_table(&self, parameters: &[Parameter]) -> ParameterTable {
        let hidden = ParameterFlags::SYNTHETIC | ParameterFlags::MANDATED;
        if self.options.parameter_names {
            ParameterTable::FlagsAndNames
        } else if parameters.iter().any(|parameter| parameter.flags.intersects(hidden)) {
            ParameterTable::Flags
        } else {
            ParameterTable::Absent
        }
    }

    /// The name of each parameter and whether it is `final`, then made-up names without end. As
    /// javac does, this reads those of a class file only for `-parameters`.
    pub fn declared_parameters(
        &self,
        method: &Method,
    ) -> impl Iterator<Item = (Name, bool)> + use<> {
        let is_final = |it: &ast::Variable| it.modifiers.keywords.contains(Keywords::FINAL);
        let known = match method.syntax {
            Some(syntax) => {
                syntax.parameters.iter().map(|it| (it.name.name, is_final(it))).collect()
            }
            None if self.options.parameter_names => library::parameters_of(method),
            None => Vec::new(),
        };
        let unnamed = (known.len()..).map(|index| (Name::new(&format!("arg{index}")), false));
        known.into_iter().chain(unnamed)
    }

    pub fn lower_method(&mut self, class: &ClassBody, method: &'a MethodBody) {
        let symbol = method.symbol;
        let mut parameters: Vec<_> =
            method.parameters.iter().map(|&it| self.as_parameter(it)).collect();
        if symbol.is_constructor() && class.symbol.outline().nesting == Nesting::Anonymous {
            self.inherit_parameter_names(method, &mut parameters);
        }
        if symbol.flags.contains(Flags::COMPACT_CONSTRUCTOR) {
            parameters.iter_mut().for_each(|it| it.flags |= ParameterFlags::MANDATED);
        }
        let constructor = symbol.is_constructor().then(|| self.begin_constructor(&mut parameters));
        let captured = if symbol.is_constructor() { self.class.layout.captures.len() } else { 0 };
        let parameter_table = match symbol.is_constructor() && symbol.flags.contains(Flags::RECORD)
        {
            true => ParameterTable::FlagsAndNames,
            false => self.parameter_table(&parameters[..parameters.len() - captured]),
        };
        let result = symbol.result.erasure();
        self.body = Body {
            result: Some(result).filter(|&it| it != Type::Void),
            constructor,
            ..Body::default()
        };
        let body = method.body.as_ref().map(|body| self.method_body(method, body));
        if let (Some(state), Some(body)) = (constructor, &method.body)
            && constructor_call_in(body).is_none_or(|call| call.is_super)
        {
            let (index, start) = (self.class.lowered.methods.len(), At(body.span.start));
            self.class.initial_constructors.push(InitialConstructor {
                index,
                outer: state.outer,
                start,
                is_implicit: symbol.flags.contains(Flags::IMPLICIT),
            });
        }
        let has_signature = match symbol.is_constructor() {
            true => self.constructor_has_signature(symbol),
            false => method_is_generic(symbol),
        };
        let flags = self.method_flags(symbol);
        let lowered = ir::Method {
            throws: self.thrown_by(symbol, class),
            body,
            signature: has_signature.then_some(symbol),
            parameter_table,
            parameter_annotations: self.parameter_annotations(method),
            default_value: method.symbol.default_value(),
            metadata: self.method_metadata(method),
            ..plain_method(symbol.name, flags, parameters, result, At(method.position))
        };
        self.class.lowered.methods.push(lowered);
    }

    /// An anonymous constructor also throws whatever the initializers of its class do.
    fn thrown_by(&self, method: &Method, class: &ClassBody) -> Vec<Type> {
        if method.is_constructor() && class.symbol.outline().nesting == Nesting::Anonymous {
            return thrown_by(method, class, &self.types, self.tables);
        }
        erase_all(method.throws).to_vec()
    }

    fn method_body(&mut self, method: &'a MethodBody, body: &'a typed::Block) -> Block {
        let mut block = self.guarded_block(body);
        if method.symbol.is_constructor() {
            self.assign_components(method, &mut block);
        }
        self.convert_closures(&mut block, Origin::Method(method.symbol));
        block
    }

    fn parameter_annotations(&self, method: &MethodBody) -> Vec<Vec<Annotation>> {
        let written = |parameter: &LocalId| {
            self.tables[*parameter].syntax.map_or(&[][..], |syntax| syntax.modifiers.annotations)
        };
        if method.parameters.iter().all(|parameter| written(parameter).is_empty()) {
            return Vec::new();
        }
        let of = |parameter| annotations(self.tables, written(parameter), Some(Targets::PARAMETER));
        method.parameters.iter().map(of).collect()
    }

    fn method_metadata(&self, method: &MethodBody) -> Metadata {
        let symbol = method.symbol;
        let written = symbol.syntax.map_or(&[][..], |syntax| syntax.modifiers.annotations);
        let target = if symbol.is_constructor() { Targets::CONSTRUCTOR } else { Targets::METHOD };
        let type_annotations = self.method_type_annotations(method);
        Metadata { type_annotations, ..self.metadata(symbol.flags, written, Some(target)) }
    }
}

pub fn constructor_call_in(body: &typed::Block) -> Option<&typed::ConstructorCall> {
    body.statements.iter().find_map(|statement| match &statement.kind {
        StmtKind::Expression(typed::Expr { kind: ExprKind::ConstructorCall(call), .. }) => {
            Some(&**call)
        }
        _ => None,
    })
}
