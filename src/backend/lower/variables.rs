//! The local variables of a nest: those of the source, and the temporaries that lowering adds.

use super::context::Context;
use crate::backend::ir::{Listing, Parameter, ParameterFlags, Variable};
use crate::base::constant::Constant;
use crate::model::symbols::Type;
use crate::semantics::typed::LocalId;
use clinit_grammar::{Name, arena, names};
use rustc_hash::FxHashMap;
use std::ops::{Index, IndexMut};

pub const BOUND_RECEIVER: &str = "rec$";

pub struct Variables<'a> {
    cx: Context<'a>,
    /// By `LocalId`.
    pub all: Vec<Variable>,
    /// Pattern variables that live in the slot of an equal one from an earlier case.
    pub aliases: FxHashMap<LocalId, LocalId>,
    /// Those of the temporaries that no debugger sees.
    pub hidden_names: FxHashMap<LocalId, Name>,
    /// The temporaries that hold the receivers of method references, with those that are constant.
    pub bound_receivers: FxHashMap<LocalId, Option<Constant>>,
}

impl Index<LocalId> for Variables<'_> {
    type Output = Variable;

    fn index(&self, id: LocalId) -> &Variable {
        &self.all[id.0 as usize]
    }
}

impl IndexMut<LocalId> for Variables<'_> {
    fn index_mut(&mut self, id: LocalId) -> &mut Variable {
        &mut self.all[id.0 as usize]
    }
}

impl<'a> Variables<'a> {
    pub fn new(cx: Context<'a>) -> Self {
        let has_name = |name: &Name| *name != names::UNDERSCORE || cx.types.symbols.release == 8;
        let all = cx.tables.locals.iter().map(|local| Variable {
            name: Some(local.name).filter(has_name),
            ty: local.ty,
            is_erased: false,
            annotations: arena::collect(cx.type_annotations(|found| found.local_variable(local))),
        });
        let (aliases, hidden_names, bound_receivers) = Default::default();
        Variables { cx, all: all.collect(), aliases, hidden_names, bound_receivers }
    }

    pub fn add(&mut self, name: Option<Name>, ty: Type) -> LocalId {
        self.all.push(Variable { name, ty, is_erased: false, annotations: &[] });
        LocalId(self.all.len() as u32 - 1)
    }

    pub fn temporary(&mut self, ty: Type) -> LocalId {
        self.add(None, if ty == Type::Null { self.cx.types.object() } else { ty })
    }

    /// The variable whose slot this one uses.
    pub fn resolve(&self, variable: LocalId) -> LocalId {
        self.aliases.get(&variable).copied().unwrap_or(variable)
    }

    pub fn parameter(&mut self, name: Name, ty: Type, flags: ParameterFlags) -> Parameter {
        let is_hidden = flags.contains(ParameterFlags::SYNTHETIC);
        let listing = if is_hidden { Listing::Hidden } else { Listing::Generic };
        Parameter { variable: self.add(Some(name), ty), ty, name, flags, listing }
    }

    /// `x0`, `x1` and so on.
    pub fn numbered_parameters(&mut self, types: &[Type]) -> Vec<Parameter> {
        let names = (0..).map(|index| Name::new(&format!("x{index}")));
        let flags = ParameterFlags::empty();
        types
            .iter()
            .zip(names)
            .map(|(ty, name)| self.parameter(name, ty.erasure(), flags))
            .collect()
    }

    /// For a variable that exists already.
    pub fn as_parameter(&self, variable: LocalId) -> Parameter {
        let declared = self.cx.tables.locals.get(variable.0 as usize);
        let mut flags = ParameterFlags::empty();
        flags.set(ParameterFlags::FINAL, declared.is_some_and(|local| local.is_final));
        let receiver =
            || self.bound_receivers.contains_key(&variable).then(|| Name::new(BOUND_RECEIVER));
        let name = self[variable].name.or_else(receiver);
        let listing = if name.is_some() { Listing::Generic } else { Listing::Hidden };
        let name = name.unwrap_or(names::UNDERSCORE);
        Parameter { variable, ty: self[variable].ty.erasure(), name, flags, listing }
    }
}
