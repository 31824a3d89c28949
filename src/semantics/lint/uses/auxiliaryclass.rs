//! `auxiliaryclass`: a use of a top-level class that lies in a file of another name.

use crate::base::diagnostic::{Lint, Place, problems};
use crate::model::declare::SourceClass;
use crate::model::library;
use crate::model::symbols::{Access, Class, Nesting, Symbol};
use crate::semantics::lint::Linter;
use clinit_grammar::ast::{ClassDeclaration, Member};

problems! {
    enum Concern {
        AuxiliaryClass(class: &'static Class, file: String) => "auxiliary class {class} in {file} \
            should not be accessed from outside its own source file"
            caption "declared in a file of another name"
            note "a compiler that searches for `{class}.java` will not find it"
            help "move the class to `{class}.java`",
    }
}

/// Those of a class outside code, which javac resolves before all else.
fn is_in_supertypes(linter: &Linter, place: Place) -> bool {
    let holds = |class: &&&ClassDeclaration| class.span.contains(place.position);
    let outermost = linter.lints.unit.syntax.classes.iter().find(holds);
    let around = std::iter::successors(outermost, |class| {
        let mut members = class.members.iter();
        members.find_map(|member| match member {
            Member::Class(inner) => Some(inner).filter(holds),
            _ => None,
        })
    });
    let mut supertypes =
        around.flat_map(|class| class.superclass.into_iter().chain(class.interfaces));
    supertypes.any(|written| written.span.contains(place.position))
}

pub fn check(linter: &mut Linter, place: Place, class: &'static Class) {
    let outline = class.outline();
    if outline.nesting != Nesting::TopLevel || outline.flags.access() == Access::Public {
        return;
    }
    let (name, shown) = match SourceClass::of(class).map(|source| source.header_scope.file.source) {
        Some(file) if std::ptr::eq(file, linter.lints.unit.file) => return,
        Some(file) => (file.file_name(), file.path.display().to_string()),
        None => match library::source_file_of(class) {
            Some(name) => (name.to_owned(), name.to_owned()),
            None => return,
        },
    };
    let is_misplaced =
        name.strip_suffix(".java").is_some_and(|stem| stem != outline.simple_name.as_str());
    if is_misplaced
        && (!is_in_supertypes(linter, place) || linter.knows(Symbol::Class(class), place))
    {
        linter.warn(Lint::AuxiliaryClass, place, Concern::AuxiliaryClass(class, shown));
    }
}
