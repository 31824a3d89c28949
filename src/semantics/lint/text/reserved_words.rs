//! Without a key: names that a later release of the language takes for itself (JLS 3.9).

use super::pieces::{Piece, is_code};
use crate::base::diagnostic::{Phase, Place, problems};
use crate::semantics::lint::Linter;
use clinit_grammar::ast::{Identifier, TypeRef, TypeRefKind};
use clinit_grammar::{Name, Position, names};

problems! {
    enum Concern {
        UnderscoreAsName =>
            "as of release 9, '_' is a keyword, and may not be used as an identifier"
            caption "an error in later releases"
            help "choose another name",
        RestrictedTypeName(name: Name, release: u8) => "as of release {release}, '{name}' is a \
            restricted type name and cannot be used for type declarations or as the element type \
            of an array"
            caption "an error in later releases"
            help "choose another name for the type",
        FutureRestrictedTypeName(name: Name) => "'{name}' may become a restricted type name in a \
            future release and may be unusable for type declarations or as the element type of an \
            array"
            caption "an error in later releases"
            help "choose another name for the type",
        UnqualifiedYield => "'yield' may become a restricted identifier in a future release"
            caption "an error from release 14"
            help "put a receiver or the name of the class before it",
    }
}

fn report(linter: &mut Linter, place: impl Into<Place>, concern: Concern) {
    if let Some(warning) = linter.warn_without_key(place, concern) {
        warning.as_early_as(Phase::Syntax);
    }
}

fn lone_underscores(release: u8, text: &str) -> impl Iterator<Item = Position> {
    let is_letter = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$' | '\\');
    let searched = if release < 9 { text } else { "" };
    let is_lone = move |&at: &usize| {
        !text[..at].ends_with(is_letter) && !text[at + 1..].starts_with(is_letter)
    };
    memchr::memchr_iter(b'_', searched.as_bytes()).filter(is_lone).map(|at| at as Position)
}

pub fn may_have_underscores(release: u8, text: &str) -> bool {
    lone_underscores(release, text).next().is_some()
}

pub fn check_underscores(linter: &mut Linter, text: &str, pieces: &[Piece]) {
    for position in lone_underscores(linter.release(), text).filter(|&at| is_code(pieces, at)) {
        report(linter, position, Concern::UnderscoreAsName);
    }
}

/// Where the word is restricted already, the parser has refused it.
fn check_type_name(linter: &mut Linter, name: Name, place: Place) {
    let concern = match name {
        names::VAR => Concern::RestrictedTypeName(name, 10),
        names::YIELD => Concern::RestrictedTypeName(name, 14),
        names::RECORD | names::SEALED | names::PERMITS => Concern::FutureRestrictedTypeName(name),
        _ => return,
    };
    report(linter, place, concern);
}

pub fn check_declared_type(linter: &mut Linter, name: Identifier) {
    if linter.release() < 17 {
        check_type_name(linter, name.name, name.into());
    }
}

#[inline]
pub fn check_variable_type(linter: &mut Linter, written: &TypeRef, place: Place) {
    match written.kind {
        _ if linter.release() >= 17 => {}
        TypeRefKind::Simple(name) => check_type_name(linter, name.name, place),
        TypeRefKind::Array(element) if place.position == written.position => {
            check_variable_type(linter, element, element.into());
        }
        TypeRefKind::Array(element) => check_variable_type(linter, element, place),
        _ => {}
    }
}

pub fn report_yield_call(linter: &mut Linter, place: Place) {
    if linter.release() < 14 {
        report(linter, place, Concern::UnqualifiedYield);
    }
}
