//! Checks only the annotations on declarations, which processors must not see if they are wrong.

use crate::base::diagnostic::{Diagnostic, Phase};
use crate::model::declare::{SourceClass, Unit, for_each_nested};
use crate::model::symbols::Symbol;
use crate::semantics::check::environment::{Environment, Owner};
use crate::semantics::check::{Checker, check_unit};
use crate::semantics::lint::{Lints, Setting};
use crate::semantics::rules::Host;

pub fn check_annotations(unit: &'static Unit, setting: Setting) -> Vec<Diagnostic> {
    let mut errors = check_unit(unit, Lints::new(setting, unit)).1;
    for &top_level in unit.classes {
        let mut checker = Checker::new(unit, top_level, Lints::new(setting, unit));
        for_each_nested(top_level, &mut |class| {
            SourceClass::of(class).into_iter().for_each(|source| checker.annotations_in(source));
        });
        errors.extend(checker.log.in_turn());
    }
    errors.retain(|error| error.phase < Phase::Check);
    errors
}

impl Checker {
    fn annotations_in(&mut self, source: &SourceClass) {
        let (class, members) = (source.class, source.class.members());
        let at = |symbol, owner| Environment {
            owner,
            ..Environment::new(source.scope_of(symbol), class)
        };
        self.env = at(Symbol::Class(class), Owner::None);
        self.headers().class_modifiers(source);
        self.env.scope = source.body_scope;
        self.headers().record_components(source);
        for &field in members.fields {
            self.env = at(Symbol::Field(field), Owner::Field(field));
            self.headers().field(field);
        }
        for (&method, syntax) in members.methods.iter().filter_map(|it| Some((it, it.syntax?))) {
            self.env = at(Symbol::Method(method), Owner::Method(method));
            self.headers().method_annotations(method, syntax);
        }
    }
}
