//! `deprecation` and `removal`: uses of what is deprecated (JLS 9.6.4.6).

use super::Lints;
use crate::base::diagnostic::{Lint, Place, problems};
use crate::model::symbols::{Deprecation, Nesting, Symbol};
use clinit_grammar::Span;
use std::fmt;

problems! {
    enum Concern {
        Deprecated(symbol: Symbol, home: Home) => "{symbol} in {home} has been deprecated",
        MarkedForRemoval(symbol: Symbol, home: Home) =>
            "{symbol} in {home} has been deprecated and marked for removal",
    }
}

/// The class or package in which a symbol is declared.
#[derive(Clone, Copy, Debug)]
struct Home(Symbol);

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

impl Lints {
    #[inline]
    pub fn on_use(&mut self, place: impl Into<Place>, symbol: Symbol) {
        let Some(deprecation) = symbol.deprecation() else { return };
        if symbol.owner().top_level() == self.top_level {
            return;
        }
        if deprecation == Deprecation::Terminal {
            self.warn(Lint::Removal, place, Concern::MarkedForRemoval(symbol, Home(symbol)));
        } else {
            self.warn(Lint::Deprecation, place, Concern::Deprecated(symbol, Home(symbol)));
        }
    }

    /// What is deprecated itself may use what is deprecated, unless that is to be removed.
    pub fn on_declaration(&mut self, declaration: Span, symbol: Symbol) {
        if symbol.deprecation().is_some() {
            self.suppressed.push((declaration, Lint::Deprecation));
        }
    }
}
