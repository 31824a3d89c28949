//! Uses of what is deprecated (JLS 9.6.4.6).

use super::Concern;
use crate::base::diagnostic::{Lint, Place};
use crate::model::lookup::Symbol;
use crate::model::symbols::{Flags, Nesting};
use crate::semantics::check::Checker;
use clinit_grammar::Span;
use std::fmt;

/// The class or package in which a symbol is declared.
#[derive(Clone, Copy, Debug)]
pub struct Home(Symbol);

impl fmt::Display for Home {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Symbol::Class(class) if class.outline().nesting == Nesting::TopLevel => {
                class.package.fmt(out)
            }
            member => member.owner().fmt(out),
        }
    }
}

impl Checker {
    #[inline]
    pub fn warn_if_deprecated(&mut self, place: impl Into<Place>, symbol: Symbol) {
        if symbol.flags().intersects(Flags::DEPRECATED | Flags::DEPRECATED_FOR_REMOVAL) {
            self.warn_of_deprecated(place.into(), symbol);
        }
    }

    #[cold]
    fn warn_of_deprecated(&mut self, place: Place, symbol: Symbol) {
        if symbol.owner().top_level() == self.env.class.top_level() {
            return;
        }
        let concern = match symbol.flags().contains(Flags::DEPRECATED_FOR_REMOVAL) {
            true => Concern::MarkedForRemoval(symbol, Home(symbol)),
            false => Concern::Deprecated(symbol, Home(symbol)),
        };
        self.warn(place, concern);
    }

    /// What is deprecated itself may use what is deprecated, unless that is to be removed.
    pub fn excuse_if_deprecated(&mut self, declaration: Span, flags: Flags) {
        if flags.contains(Flags::DEPRECATED) {
            self.warnings.suppressed.push((declaration, Lint::Deprecation));
        }
    }
}
