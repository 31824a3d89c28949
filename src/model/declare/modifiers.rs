//! Which modifiers each declaration allows, and which it implies (JLS 8 and 9).

use super::DeclarationProblem;
use crate::base::diagnostic::{Log, Place};
use crate::model::lookup::without_annotations;
use crate::model::symbols::{Class, Flags, Nesting};
use clinit_grammar::ast::{
    Annotation, ClassDeclaration, ClassKind, Member, MethodDeclaration, MethodKind, Modifiers,
    TypeRefKind, Variable,
};

const KEYWORDS: [(Flags, &str); 14] = [
    (Flags::PUBLIC, "public"),
    (Flags::PRIVATE, "private"),
    (Flags::PROTECTED, "protected"),
    (Flags::STATIC, "static"),
    (Flags::FINAL, "final"),
    (Flags::SYNCHRONIZED, "synchronized"),
    (Flags::VOLATILE, "volatile"),
    (Flags::TRANSIENT, "transient"),
    (Flags::NATIVE, "native"),
    (Flags::ABSTRACT, "abstract"),
    (Flags::DEFAULT, "default"),
    (Flags::STRICTFP, "strictfp"),
    (Flags::SEALED, "sealed"),
    (Flags::NON_SEALED, "non-sealed"),
];

fn spell(flags: Flags) -> impl Iterator<Item = &'static str> {
    KEYWORDS.into_iter().filter(move |keyword| flags.contains(keyword.0)).map(|keyword| keyword.1)
}

fn written(modifiers: Modifiers) -> Flags {
    Flags::from_bits_retain(modifiers.keywords.bits()) - Flags::DEPRECATED
}

/// By name alone, since a class's flags are needed before any name can be resolved.
pub(super) fn deprecation(modifiers: Modifiers) -> Flags {
    let mark = |annotation: &Annotation| match without_annotations(annotation.name).kind {
        TypeRefKind::Simple(name) | TypeRefKind::Qualified(_, name) => match name.name.as_str() {
            "Deprecated" => Flags::NAMES_DEPRECATED,
            "ValueBased" => Flags::VALUE_BASED,
            "Restricted" => Flags::RESTRICTED,
            _ => Flags::empty(),
        },
        _ => Flags::empty(),
    };
    let tag = Flags::from_bits_retain(modifiers.keywords.bits()) & Flags::DEPRECATED;
    tag | modifiers.annotations.iter().map(mark).collect()
}

/// Returns the modifiers that are allowed.
fn check(flags: Flags, allowed: Flags, is_class: bool, place: Place, log: &mut Log) -> Flags {
    if !allowed.contains(flags) {
        let illegal: Vec<_> = spell(flags - allowed).collect();
        log.error(place, DeclarationProblem::ModifierNotAllowed(illegal.join(",")));
        return flags & allowed;
    }
    let of_methods = |flags| if is_class { Flags::empty() } else { flags };
    let exclusions = [
        (Flags::ABSTRACT, of_methods(Flags::PRIVATE | Flags::STATIC | Flags::DEFAULT)),
        (Flags::STATIC | Flags::PRIVATE, Flags::DEFAULT),
        (Flags::ABSTRACT, Flags::FINAL | Flags::NATIVE | Flags::SYNCHRONIZED),
        (Flags::PUBLIC, Flags::PRIVATE | Flags::PROTECTED),
        (Flags::PRIVATE, Flags::PROTECTED),
        (Flags::FINAL, Flags::VOLATILE),
        (Flags::ABSTRACT | Flags::NATIVE, of_methods(Flags::STRICTFP)),
        (Flags::FINAL, Flags::SEALED | Flags::NON_SEALED),
        (Flags::SEALED, Flags::NON_SEALED),
    ];
    let clash = exclusions
        .iter()
        .filter(|pair| flags.intersects(pair.0) && flags.intersects(pair.1))
        .find_map(|pair| Some((spell(flags & pair.0).next()?, spell(flags & pair.1).next()?)));
    if let Some((first, second)) = clash {
        log.error(place, DeclarationProblem::ModifierCombination(first, second));
    }
    flags
}

pub fn check_local_modifiers(variable: &Variable, log: &mut Log) {
    if Flags::FINAL.contains(written(variable.modifiers)) {
        return;
    }
    check(written(variable.modifiers), Flags::FINAL, false, variable.name.into(), log);
}

pub(super) fn class_flags(
    syntax: &ClassDeclaration,
    nesting: Nesting,
    owner: Option<&'static Class>,
    release: u8,
    log: &mut Log,
) -> Flags {
    let sealing = Flags::SEALED | Flags::NON_SEALED;
    let mut allowed = Flags::FINAL | Flags::ABSTRACT | Flags::STRICTFP;
    let mut implied = deprecation(syntax.modifiers);
    match nesting {
        Nesting::TopLevel => allowed |= Flags::PUBLIC | sealing,
        Nesting::Member if owner.is_some_and(Class::is_interface) => {
            allowed |= Flags::PUBLIC | Flags::STATIC | sealing;
            implied |= Flags::PUBLIC | Flags::STATIC;
        }
        Nesting::Member => allowed |= Flags::ACCESS | Flags::STATIC | sealing,
        // javac takes `static` on a local class, unless it is the first modifier.
        Nesting::Local => {
            allowed.set(Flags::STATIC, clinit_grammar::Feature::Records.is_in(release))
        }
        Nesting::Anonymous => {}
    }
    if syntax.kind != ClassKind::Class && nesting != Nesting::TopLevel {
        implied |= Flags::STATIC;
    }
    match syntax.kind {
        ClassKind::Class if syntax.is_implicit => implied |= Flags::FINAL | Flags::IMPLICIT,
        ClassKind::Class => {}
        ClassKind::Interface => implied |= Flags::INTERFACE | Flags::ABSTRACT,
        ClassKind::Annotation => implied |= Flags::INTERFACE | Flags::ABSTRACT | Flags::ANNOTATION,
        ClassKind::Enum => {
            allowed -= Flags::ABSTRACT | Flags::FINAL | sealing;
            implied |= enum_flags(syntax, release);
        }
        ClassKind::Record => {
            allowed -= Flags::ABSTRACT | sealing;
            implied |= Flags::RECORD | Flags::FINAL;
        }
    }
    let flags = written(syntax.modifiers);
    if implied.contains(Flags::INTERFACE) && flags.is_final() && allowed.contains(flags) {
        let first = if flags.is_abstract() { "abstract" } else { "interface" };
        log.error(syntax, DeclarationProblem::ModifierCombination(first, "final"));
    }
    check(flags, allowed, true, syntax.into(), log) | implied
}

fn enum_flags(syntax: &ClassDeclaration, release: u8) -> Flags {
    let has_body = |it: &Member| matches!(it, Member::EnumConstant(it) if it.body.is_some());
    let is_abstract =
        |it: &Member| matches!(it, Member::Method(it) if written(it.modifiers).is_abstract());
    if !syntax.members.iter().any(has_body) {
        return Flags::ENUM | Flags::FINAL;
    }
    let mut flags = Flags::ENUM;
    flags.set(Flags::SEALED, release >= 17);
    flags.set(Flags::ABSTRACT, syntax.members.iter().any(is_abstract));
    flags
}

pub(super) fn field_flags(syntax: &Variable, owner: &'static Class, log: &mut Log) -> Flags {
    let constant = Flags::PUBLIC | Flags::STATIC | Flags::FINAL;
    let (allowed, implied) = if owner.is_interface() {
        (constant, constant)
    } else {
        (constant | Flags::ACCESS | Flags::VOLATILE | Flags::TRANSIENT, Flags::empty())
    };
    let flags = check(written(syntax.modifiers), allowed, false, syntax.name.into(), log);
    flags | implied | deprecation(syntax.modifiers)
}

pub(super) fn method_flags(
    syntax: &MethodDeclaration,
    owner: &'static Class,
    log: &mut Log,
) -> Flags {
    let flags = written(syntax.modifiers);
    let with_body = Flags::DEFAULT | Flags::STATIC | Flags::PRIVATE;
    let public_abstract = Flags::PUBLIC | Flags::ABSTRACT;
    let (allowed, mut implied) = match syntax.kind {
        MethodKind::Method { .. } if owner.is_interface() => {
            if owner.flags().contains(Flags::ANNOTATION) || !flags.intersects(with_body) {
                (public_abstract, public_abstract)
            } else {
                let implied = if flags.is_private() { Flags::empty() } else { Flags::PUBLIC };
                (public_abstract | with_body | Flags::STRICTFP, implied)
            }
        }
        MethodKind::Method { .. } => {
            let common = Flags::ACCESS | Flags::ABSTRACT | Flags::STATIC | Flags::FINAL;
            let mut allowed = common | Flags::SYNCHRONIZED | Flags::STRICTFP;
            allowed.set(Flags::NATIVE, !owner.is_record());
            (allowed, Flags::empty())
        }
        _ if owner.is_enum() => (Flags::PRIVATE, Flags::PRIVATE),
        MethodKind::Constructor => (Flags::ACCESS, Flags::empty()),
        MethodKind::CompactConstructor => (Flags::ACCESS, Flags::COMPACT_CONSTRUCTOR),
    };
    if !(flags | implied).is_abstract() {
        implied |= owner.flags() & Flags::STRICTFP;
    }
    implied.set(Flags::HAS_DEFAULT_VALUE, syntax.default_value.is_some());
    check(flags, allowed, false, syntax.name.into(), log) | implied | deprecation(syntax.modifiers)
}
