//! Tells apart the symbols of one headline that have the same simple name.

use clinit_grammar::Name;
use std::cell::RefCell;
use std::fmt::Display;

thread_local! {
    /// The classes and variables of the message being spelled: each name, with an address.
    static NAMED: RefCell<Option<Vec<(Name, *const ())>>> = const { RefCell::new(None) };
}

/// Qualifies the classes of a message that share their simple name, and numbers such variables.
pub(super) fn spell_unambiguously(message: &dyn Display) -> String {
    NAMED.set(Some(Vec::new()));
    // The first pass only gathers the classes.
    let [_, text] = [message; 2].map(ToString::to_string);
    NAMED.set(None);
    text
}

/// Whether a message is being spelled that has not named the symbol yet.
pub fn is_first_mention<T>(symbol: &T) -> bool {
    let address = std::ptr::from_ref(symbol).cast();
    NAMED.with_borrow(|named| {
        named.as_ref().is_some_and(|named| named.iter().all(|each| each.1 != address))
    })
}

/// The symbol's number among those of its name in the message, and whether there are others.
pub fn number_among_namesakes<T>(symbol: &T, name: Name) -> (usize, bool) {
    let entry = (name, std::ptr::from_ref(symbol).cast());
    NAMED.with_borrow_mut(|named| {
        let Some(named) = named else { return (1, false) };
        if !named.contains(&entry) {
            named.push(entry);
        }
        let namesakes = || named.iter().filter(|other| other.0 == name);
        (namesakes().take_while(|&&other| other != entry).count() + 1, namesakes().count() > 1)
    })
}
