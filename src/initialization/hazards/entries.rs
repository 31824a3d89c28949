//! The ways in which ordinary code, without reflection, can come to initialize a class first.

use crate::initialization::program::{Class, Program};
use crate::symbols::Flags;
use rustc_hash::FxHashSet;

/// Whether code outside its top-level class can name it and use it actively.
fn is_open(class: &'static Class) -> bool {
    let is_hidden =
        class.nesting().is_some_and(|(name, flags)| name.is_empty() || flags.is_private());
    let is_local = class.file.as_ref().is_some_and(|file| file.attributes.has("EnclosingMethod"));
    let is_usable = |flags: Flags| !flags.intersects(Flags::PRIVATE | Flags::SYNTHETIC);
    let members = class.members();
    let has_field =
        members.statics.iter().any(|field| is_usable(field.flags) && field.constant.is_none());
    let has_method = members.methods.iter().any(|method| {
        is_usable(method.flags)
            && !method.is_initializer()
            && (method.flags.is_static() || method.name == "<init>")
    });
    !is_hidden && !is_local && is_usable(class.flags) && (has_field || has_method)
}

/// Each entry is a list of classes to initialize in order: an open class alone, or an open class
/// and then a hidden one that its methods use.
pub(super) fn entries(program: &Program) -> Vec<Vec<&'static Class>> {
    let runs_code = |class: &'static Class| {
        class.ancestry().any(|each| each.is_program() && each.initializer().is_some())
    };
    let open: Vec<&Class> = program.inputs().filter(|class| is_open(class)).collect();
    let is_open: FxHashSet<&Class> = open.iter().copied().collect();
    let mut entries: Vec<Vec<&Class>> =
        open.iter().filter(|class| runs_code(class)).map(|&class| vec![class]).collect();
    for &class in &open {
        let methods = class.members().methods.iter().filter(|method| !method.is_initializer());
        let used = methods
            .flat_map(|method| method.ops())
            .filter_map(|(_, op)| program.actively_used(class, op));
        let mut seen = FxHashSet::default();
        let hidden =
            used.filter(|used| used.is_input() && !is_open.contains(used) && seen.insert(*used));
        entries.extend(hidden.filter(|hidden| runs_code(hidden)).map(|hidden| vec![class, hidden]));
    }
    entries
}
