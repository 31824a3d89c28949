//! Packages and modules.

use super::annotation::compiled;
use super::{Declaration, Site, World};
use crate::model::declare::Unit;
use crate::model::library::{self, Directive, ModuleContents};
use crate::model::lookup::dotted;
use crate::model::symbols::{Class, ModuleName, Package, Symbol, Targets};
use crate::model::types::Types;
use clinit_grammar::ast::{self, DirectiveKind, Identifier};
use clinit_grammar::{Name, Span};
use std::path::Path;

pub struct PackageDescription {
    pub declaration: Declaration,
    pub exists: bool,
    pub module: ModuleName,
    pub file: Option<&'static Path>,
}

pub struct ModuleDescription {
    pub declaration: Declaration,
    pub contents: ModuleContents,
    pub file: Option<&'static Path>,
}

/// With the path of its file.
type Info = (Declaration, Option<&'static Path>);

/// From a `package-info.class` or a `module-info.class`.
fn compiled_info(class: Option<&'static Class>) -> Info {
    let Some(class) = class else { return Info::default() };
    let annotations = compiled(Symbol::Class(class).annotations());
    let is_deprecated = Symbol::Class(class).deprecation().is_some();
    let declaration = Declaration { annotations, is_deprecated, ..Declaration::default() };
    (declaration, library::class_file_path(class))
}

fn written_info(unit: &Unit, written: &[ast::Annotation], span: Span, target: Targets) -> Info {
    let site = Site { types: &Types::new(unit.symbols), scope: unit.scope };
    let annotations = site.annotations(written, target);
    let deprecated = Some(unit.symbols.known().deprecated);
    let declaration = Declaration {
        location: site.locate(span),
        start: Some(written.first().map_or(span, |first| first.span).start),
        is_deprecated: annotations.iter().any(|annotation| annotation.ty.class() == deprecated),
        annotations,
    };
    (declaration, Some(&unit.file.path))
}

impl World {
    pub(in crate::processing) fn describe_package(
        &self,
        package: &'static Package,
    ) -> PackageDescription {
        let is_info = |unit: &&&Unit| unit.scope.file.package == package && unit.is_package_info();
        let unit = self.units.iter().find(is_info);
        let (declaration, file) = match unit.and_then(|unit| Some((unit, unit.syntax.package?))) {
            Some((unit, syntax)) => {
                written_info(unit, syntax.annotations, syntax.span, Targets::PACKAGE)
            }
            None => compiled_info(self.library.package_info(package)),
        };
        PackageDescription { declaration, exists: package.exists(), module: package.module(), file }
    }

    pub(in crate::processing) fn describe_module(&self, name: ModuleName) -> ModuleDescription {
        let mut contents = self.library.contents_of(name, self.symbols);
        let declares = |unit: &&'static Unit| {
            Some((*unit, unit.syntax.module.filter(|module| dotted(module.name) == name)?))
        };
        let (declaration, file) = match self.units.iter().find_map(declares) {
            Some((unit, syntax)) => {
                (contents.is_open, contents.directives) =
                    (syntax.is_open, self.directives(unit, syntax));
                written_info(unit, syntax.annotations, syntax.span, Targets::MODULE)
            }
            None => compiled_info(contents.declaration),
        };
        let own =
            self.units.iter().filter(|unit| !unit.classes.is_empty() || unit.is_package_info());
        for package in own.map(|unit| unit.scope.file.package) {
            if package.module() == name && !contents.packages.contains(&package.name) {
                contents.packages.push(package.name);
            }
        }
        ModuleDescription { declaration, contents, file }
    }

    fn directives(&self, unit: &Unit, module: &ast::ModuleDeclaration) -> Vec<Directive> {
        let written = module.directives.iter().filter_map(|syntax| self.directive(unit, syntax));
        let (mut all, base) = (Vec::from_iter(written), Name::new("java.base"));
        let is_base =
            |it: &Directive| matches!(it, Directive::Requires { module, .. } if *module == base);
        if dotted(module.name) != base && !all.iter().any(is_base) {
            let (is_transitive, is_static, is_mandated) = (false, false, true);
            all.insert(
                0,
                Directive::Requires { module: base, is_transitive, is_static, is_mandated },
            );
        }
        all
    }

    /// `None` if its service does not resolve.
    fn directive(&self, unit: &Unit, syntax: &ast::Directive) -> Option<Directive> {
        let (name, targets) = (dotted(syntax.name), syntax.targets.iter());
        let class = |name: &[Identifier]| {
            let imported = unit.scope.file.find_class(name[0].name).ok();
            let mut parts = Vec::from_iter(name.iter().map(|part| part.name.to_string()));
            imported.into_iter().for_each(|outermost| parts[0] = outermost.qualified_name());
            self.find_class(&parts.join("."))
        };
        Some(match syntax.kind {
            DirectiveKind::Requires { is_transitive, is_static } => {
                Directive::Requires { module: name, is_transitive, is_static, is_mandated: false }
            }
            DirectiveKind::Exports => {
                Directive::Exports(name, targets.map(|to| dotted(to)).collect())
            }
            DirectiveKind::Opens => Directive::Opens(name, targets.map(|to| dotted(to)).collect()),
            DirectiveKind::Uses => Directive::Uses(class(syntax.name)?),
            DirectiveKind::Provides => Directive::Provides(
                class(syntax.name)?,
                targets.filter_map(|it| class(it)).collect(),
            ),
        })
    }
}
