//! Constructors, with the parameters that the source does not show: an enum constant's name and
//! ordinal or an enclosing instance first, and captured variables last.

use super::layout::outer_field;
use super::{ClassLowerer, OpenClass};
use crate::backend::ir::{self, At, Listing, Parameter, ParameterFlags, ParameterTable, Role};
use crate::backend::javac_order::anonymous_throws::thrown_by;
use crate::backend::lower::code::ConstructorState;
use crate::backend::lower::initializers::constructors::InitialConstructor;
use crate::model::symbols::{Flags, Nesting, Type};
use crate::semantics::typed::{self, MethodBody};
use clinit_grammar::Name;

impl ClassLowerer<'_, '_> {
    /// Completes the header of a constructor, which is to be the next method of its class.
    pub fn begin_constructor(
        &mut self,
        source: &MethodBody,
        lowered: &mut ir::Method,
    ) -> ConstructorState {
        let (symbol, OpenClass { symbol: class, layout, .. }) = (source.symbol, &self.class);
        let (class, layout) = (*class, *layout);
        let call = source.body.as_ref().and_then(constructor_call_in);
        let is_anonymous = class.outline().nesting == Nesting::Anonymous;
        if is_anonymous {
            lowered.throws = thrown_by(symbol, self.body, self.cx.types, self.cx.tables);
            call.inspect(|call| self.inherit_parameter_names(call, &mut lowered.parameters));
        }
        if symbol.flags.contains(Flags::COMPACT_CONSTRUCTOR) {
            lowered
                .parameters
                .iter_mut()
                .for_each(|parameter| parameter.flags |= ParameterFlags::MANDATED);
        }
        if symbol.flags.contains(Flags::IMPLICIT) {
            lowered.role = Role::ImplicitConstructor;
        }
        let state = self.add_leading_parameters(&mut lowered.parameters);
        lowered.parameter_table = if symbol.flags.contains(Flags::RECORD) {
            ParameterTable::FlagsAndNames
        } else {
            self.parameter_table(&lowered.parameters)
        };
        lowered.parameters.extend(layout.captures.iter().map(|capture| Parameter {
            variable: capture.variable,
            ty: capture.ty,
            name: capture.field.name,
            flags: ParameterFlags::FINAL | ParameterFlags::SYNTHETIC,
            listing: Listing::Hidden,
        }));
        // A `Signature` also tells reflection which parameters are declared.
        let has_signature =
            class.is_enum() || !layout.captures.is_empty() || lowered.signature.is_some();
        lowered.signature =
            (has_signature && (!is_anonymous || layout.names_interface)).then_some(symbol);
        if let Some(body) = source.body.as_ref().filter(|_| call.is_none_or(|call| call.is_super)) {
            let (index, start) = (self.lowered.methods.len(), At(body.span.start));
            self.initial_constructors.push(InitialConstructor { index, outer: state.outer, start });
        }
        state
    }

    fn add_leading_parameters(&mut self, parameters: &mut Vec<Parameter>) -> ConstructorState {
        let (class, variables) = (self.class.symbol, &mut self.nest.variables);
        let is_early = class.superclass().is_some();
        let mut state = ConstructorState { outer: None, name_and_ordinal: None, is_early };
        if class.flags().contains(Flags::ENUM) {
            let hidden = [("$enum$name", self.cx.types.string()), ("$enum$ordinal", Type::Int)]
                .map(|(name, ty)| {
                    variables.parameter(Name::new(name), ty, ParameterFlags::SYNTHETIC)
                });
            parameters.splice(..0, *state.name_and_ordinal.insert(hidden));
        } else if let Some(outer) = self.class.layout.outer {
            let (origin, listing) = if class.flags().is_private() {
                (ParameterFlags::SYNTHETIC, Listing::Hidden)
            } else {
                (ParameterFlags::MANDATED, Listing::Erased)
            };
            let name = Name::new(outer_field(class, outer).name.as_str().trim_end_matches('$'));
            let parameter =
                variables.parameter(name, outer.erasure(), ParameterFlags::FINAL | origin);
            parameters.insert(0, *state.outer.insert(Parameter { listing, ..parameter }));
        }
        state
    }

    /// An anonymous constructor has the parameters of the one that it calls.
    fn inherit_parameter_names(
        &mut self,
        call: &typed::ConstructorCall,
        parameters: &mut [Parameter],
    ) {
        let declared = self.declared_parameters(call.invocation.method);
        let passed_on = parameters.iter_mut().skip(usize::from(call.outer.is_some()));
        for (parameter, (name, is_final)) in passed_on.zip(declared) {
            parameter.name = name;
            parameter.flags.set(ParameterFlags::FINAL, is_final);
            self.nest.variables[parameter.variable].name = Some(name);
        }
    }
}

fn constructor_call_in(body: &typed::Block) -> Option<&typed::ConstructorCall> {
    body.statements.iter().find_map(|statement| {
        let typed::StmtKind::Expression(expr) = &statement.kind else { return None };
        if let typed::ExprKind::ConstructorCall(call) = &expr.kind { Some(&**call) } else { None }
    })
}
