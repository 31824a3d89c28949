//! Which superclasses already have their bridges when javac adds those of a class.
//!
//! It adds them after those of the classes within, and each of these first gets its superclasses
//! done. So a class repeats the bridges of a superclass that holds it, or a subclass of it.

use crate::model::declare::SourceClass;
use crate::model::symbols::Class;
use memchr::memmem;

pub fn finished_superclasses(class: &'static Class) -> impl Iterator<Item = &'static Class> {
    class.superclasses().skip(1).filter(move |&superclass| !holds_subclass(superclass, class))
}

fn holds_subclass(holder: &'static Class, class: &'static Class) -> bool {
    let Some(source) = SourceClass::of(holder) else { return false };
    let span = source.syntax.span;
    let text = source.body_scope.file.source.text.get(span.start as usize..span.end as usize);
    class.enclosing_classes().any(|outer| outer == holder)
        || has_member_below(holder, class)
        || text.is_some_and(|text| creates_anonymous(text, class.outline().simple_name.as_str()))
}

fn has_member_below(holder: &'static Class, class: &'static Class) -> bool {
    let mut members = holder.outline().member_classes.iter().map(|member| member.1);
    members.any(|member| member.is_subclass_of(class) || has_member_below(member, class))
}

/// Looks for `new Name(...) {` in the text, since another thread may be checking those bodies.
/// A mistake costs only a bridge that is not needed.
fn creates_anonymous(text: &str, name: &str) -> bool {
    let is_creation = |start: usize| {
        let after = skip_group(&text[start + name.len()..], ['<', '>']);
        after.starts_with('(')
            && skip_group(after, ['(', ')']).starts_with('{')
            && ends_in_new(&text[..start])
    };
    !name.is_empty() && memmem::find_iter(text.as_bytes(), name).any(is_creation)
}

/// The keyword may be followed by a qualifier.
fn ends_in_new(text: &str) -> bool {
    let mut words =
        text.rsplit(|letter: char| !letter.is_alphanumeric() && !"_$.".contains(letter));
    words.next().is_some_and(|qualifier| qualifier.is_empty() || qualifier.ends_with('.'))
        && words.find(|word| !word.is_empty()) == Some("new")
}

/// Skips white space, and a pair of brackets with all between them if one comes next.
fn skip_group(text: &str, [open, close]: [char; 2]) -> &str {
    let text = text.trim_start();
    if !text.starts_with(open) {
        return text;
    }
    let mut depth = 0;
    let is_end = |letter: char| {
        depth += i32::from(letter == open) - i32::from(letter == close);
        depth == 0
    };
    text.split_once(is_end).map_or("", |(_, rest)| rest.trim_start())
}

/// The order of the bridges: each superclass followed by its interfaces, depth first, and then the
/// class's own interfaces.
pub fn supertypes_in_order(class: &'static Class) -> Vec<&'static Class> {
    let mut order = Vec::with_capacity(class.ancestors().len());
    let interfaces =
        |class: &'static Class| class.supertypes().interfaces.iter().map(|ty| ty.class);
    let mut rest: Vec<_> = class.superclasses().skip(1).chain(interfaces(class)).collect();
    rest.reverse();
    while let Some(next) = rest.pop() {
        if !order.contains(&next) {
            order.push(next);
            rest.extend(interfaces(next).rev());
        }
    }
    order
}
