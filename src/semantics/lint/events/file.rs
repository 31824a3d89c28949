//! Events in what lies outside the classes of a file.

use crate::base::diagnostic::Lint;
use crate::model::symbols::Class;
use crate::semantics::lint::uses::{deprecation, imports};
use crate::semantics::lint::{Linter, modules, text};
use crate::semantics::typed::{ClassBody, Module, Tables};
use clinit_grammar::ast::{ModuleDeclaration, PackageDeclaration};

impl Linter<'_> {
    pub fn on_file(&mut self) {
        text::check(self);
        imports::check(self);
    }

    pub fn on_deprecated_package(&mut self, package: &PackageDeclaration) {
        if self.is_on(Lint::Deprecation) {
            deprecation::report_package(self, package);
        }
    }

    /// For one that has no errors.
    pub fn on_module(&mut self, syntax: &ModuleDeclaration, module: &Module, tables: &Tables) {
        modules::check(self, syntax, module, tables);
    }

    pub fn before_top_level(&mut self, class: &'static Class) {
        self.lints.top_level = Some(class);
        self.lints.safe_varargs.clear();
    }

    pub fn after_top_level(&mut self, class: &ClassBody, tables: &Tables) {
        text::dangling_doc_comments::check(self, class, tables);
    }
}
