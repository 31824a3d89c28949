//! `serial`: a serializable class whose declarations will not have the effect that they seem to,
//! by the Java Object Serialization Specification.

mod concern;
mod fields;
mod lambdas;
mod mentions;
mod methods;

pub use lambdas::check_function;

use crate::base::diagnostic::{Lint, Place};
use crate::model::declare::SourceClass;
use crate::model::symbols::{Access, Class, Flags, Nesting, Symbol};
use crate::semantics::lint::Linter;
use crate::semantics::typed::ClassBody;
use clinit_grammar::{Name, names};
use concern::Concern;
use mentions::Mentions;

/// Each is serialized by rules of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Class,
    Interface,
    Enum,
    Record,
}

struct Serializable<'a, 'b> {
    linter: &'a mut Linter<'b>,
    source: &'a SourceClass,
    form: Form,
    is_externalizable: bool,
    body: &'a ClassBody,
    /// Sought for the first warning.
    mentions: Option<Mentions>,
    /// The one at hand, with its name.
    member: Option<(Symbol, Place)>,
}

pub fn check(linter: &mut Linter, source: &SourceClass, body: &ClassBody) {
    let class = source.class;
    let form = match class.flags() {
        _ if !class.is_subclass_of(linter.types.known.serializable) => return,
        flags if flags.contains(Flags::ENUM) => Form::Enum,
        _ if class.outline().nesting == Nesting::Anonymous => return,
        flags if flags.contains(Flags::INTERFACE) => Form::Interface,
        flags if flags.contains(Flags::RECORD) => Form::Record,
        _ => Form::Class,
    };
    let is_externalizable =
        class.is_subclass_of(linter.types.symbols.class("java/io/Externalizable"));
    let mut serializable = Serializable {
        linter,
        source,
        form,
        is_externalizable,
        body,
        mentions: None,
        member: None,
    };
    if form == Form::Class {
        serializable.check_class();
    }
    serializable.check_members();
}

/// javac calls an anonymous class nothing, where it is around another.
fn name_of(class: &'static Class) -> String {
    let outline = class.outline();
    match outline.enclosing_class.filter(|_| outline.nesting == Nesting::Member) {
        Some(outer) if outline.has_enclosing_instance => {
            format!("{}.{}", name_of(outer), outline.simple_name)
        }
        _ => outline.simple_name.to_string(),
    }
}

/// Its constructors take an enclosing instance.
fn is_inner_member(class: &'static Class) -> bool {
    class.outline().nesting == Nesting::Member && !class.flags().is_static()
}

fn access_of_plain_constructor(class: &'static Class) -> Option<Access> {
    let mut constructors = class.members().methods_named(names::INIT).iter();
    constructors.find(|each| each.parameters.is_empty()).map(|found| found.flags.access())
}

impl Serializable<'_, '_> {
    fn warn(&mut self, place: impl Into<Place>, concern: Concern) {
        if self.linter.lints.setting.policy.jdk < concern.since() {
            return;
        }
        let place = place.into();
        let shown = match self.member {
            Some((member, name)) if name == place => self
                .mentions
                .get_or_insert_with(|| Mentions::in_class(self.body))
                .first(member, name),
            _ => place,
        };
        self.linter.warn(Lint::Serial, shown, concern).judged_at = Some(place.position);
    }

    fn declares(&self, field: &str) -> bool {
        self.source.class.members().field(Name::new(field)).is_some()
    }

    fn check_class(&mut self) {
        let SourceClass { class, syntax, .. } = *self.source;
        if !self.declares(fields::VERSION) {
            self.warn(syntax, Concern::MissingSerialVersion(name_of(class)));
        }
        let serializable = self.linter.types.known.serializable;
        if self.is_externalizable {
            if access_of_plain_constructor(class) != Some(Access::Public) {
                self.warn(syntax, Concern::ExternalizableWithoutConstructor);
            }
        } else if let Some(base) =
            class.superclasses().find(|each| !each.is_subclass_of(serializable))
            && let Some(access) = access_of_plain_constructor(base)
            && (access == Access::Private || is_inner_member(base))
        {
            self.warn(syntax, Concern::BaseWithoutConstructor(base.qualified_name()));
        }
    }

    /// In the order of the text.
    fn check_members(&mut self) {
        let (source, members) = (self.source, self.source.class.members());
        let fields = members.fields.iter().map(|&field| Symbol::Field(field));
        let methods = members.methods.iter().map(|&method| Symbol::Method(method));
        let mut all = Vec::from_iter(fields.chain(methods));
        let start = |member| source.declaration_of(member).map(|(_, span)| span.start);
        all.sort_by_key(|&member| start(member).unwrap_or(source.syntax.span.end));
        for member in all {
            match member {
                Symbol::Field(field) => self.check_field(field),
                Symbol::Method(method) => self.check_method(method),
                Symbol::Class(_) => {}
            }
        }
    }
}
