//! Method declarations.

use super::ClassLowerer;
use crate::backend::emit::signature::method_is_generic;
use crate::backend::ir::{self, At, Metadata, Parameter, ParameterFlags, ParameterTable, Role};
use crate::backend::lower::annotations::annotations;
use crate::backend::lower::closures::WrittenIn;
use crate::backend::lower::code::CodeLowerer;
use crate::model::library;
use crate::model::symbols::{Annotation, Flags, Method, Targets, Type};
use crate::model::types::erase_all;
use crate::semantics::typed::{LocalId, MethodBody};
use clinit_grammar::Name;
use clinit_grammar::ast::{self, Keywords};
use ristretto_classfile::MethodAccessFlags;

impl<'a> ClassLowerer<'a, '_> {
    pub fn lower_method(&mut self, method: &'a MethodBody) {
        let (cx, symbol) = (self.cx, method.symbol);
        let as_parameter = |&variable| self.nest.variables.as_parameter(variable);
        let parameters = Vec::from_iter(method.parameters.iter().map(as_parameter));
        let (at, flags) = (At(method.position), self.method_flags(symbol));
        let written = symbol.syntax.map_or(&[][..], |syntax| syntax.modifiers.annotations);
        let target = if symbol.is_constructor() { Targets::CONSTRUCTOR } else { Targets::METHOD };
        let type_annotations = cx.type_annotations(|found| found.method_body(method));
        let mut lowered = ir::Method {
            throws: erase_all(symbol.throws).to_vec(),
            signature: method_is_generic(symbol).then_some(symbol),
            parameter_table: self.parameter_table(&parameters),
            parameter_annotations: self.parameter_annotations(method),
            default_value: symbol.default_value(),
            metadata: Metadata {
                type_annotations,
                ..cx.metadata(symbol.flags, written, Some(target))
            },
            ..at.method(Role::Declared, flags, symbol.name, parameters, symbol.result.erasure())
        };
        let constructor =
            symbol.is_constructor().then(|| self.begin_constructor(method, &mut lowered));
        if let Some(body) = &method.body {
            let result = Some(lowered.result).filter(|&result| result != Type::Void);
            let mut code = CodeLowerer { result, constructor, ..self.code() };
            let block = code.guarded_block(body);
            let block = lowered.body.insert(code.finish(block, WrittenIn::Method(symbol)));
            self.assign_components(method, block);
        }
        self.lowered.methods.push(lowered);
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
            flags |= self.cx.strictness(self.class.symbol, method.flags);
        }
        flags
    }

    /// Flags alone are recorded where a leading parameter is not declared in the source.
    pub fn parameter_table(&self, parameters: &[Parameter]) -> ParameterTable {
        let hidden = ParameterFlags::SYNTHETIC | ParameterFlags::MANDATED;
        if self.cx.options.parameter_names {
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
        let is_final =
            |written: &ast::Variable| written.modifiers.keywords.contains(Keywords::FINAL);
        let known = match method.syntax {
            Some(syntax) => syntax
                .parameters
                .iter()
                .map(|written| (written.name.name, is_final(written)))
                .collect(),
            None if self.cx.options.parameter_names => library::parameters_of(method),
            None => Vec::new(),
        };
        let unnamed = (known.len()..).map(|index| (Name::new(&format!("arg{index}")), false));
        known.into_iter().chain(unnamed)
    }

    fn parameter_annotations(&self, method: &MethodBody) -> Vec<Vec<Annotation>> {
        let written = |parameter: &LocalId| {
            self.cx.tables[*parameter].syntax.map_or(&[][..], |syntax| syntax.modifiers.annotations)
        };
        if method.parameters.iter().all(|parameter| written(parameter).is_empty()) {
            return Vec::new();
        }
        let of =
            |parameter| annotations(self.cx.tables, written(parameter), Some(Targets::PARAMETER));
        method.parameters.iter().map(of).collect()
    }
}
