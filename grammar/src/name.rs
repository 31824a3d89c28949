//! Interned names: comparing or hashing one costs as much as an integer.

use crate::arena;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::cell::Cell;
use std::fmt;
use std::hash::BuildHasher;
use std::sync::{LazyLock, Mutex, PoisonError};

/// An identifier, a qualified name or a descriptor.
///
/// Its number depends on the schedule of the threads, so no output may follow the order of a hash
/// map keyed by names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(u32);

const SHARDS: usize = 32;
const CACHE_SLOTS: usize = 4096;

type Entry = (&'static str, Name);

struct Interner {
    texts: boxcar::Vec<&'static str>,
    shards: [Mutex<HashTable<Entry>>; SHARDS],
}

static INTERNER: LazyLock<Interner> = LazyLock::new(|| {
    let interner = Interner { texts: boxcar::Vec::new(), shards: Default::default() };
    for text in names::TEXTS {
        interner.intern(text, FxBuildHasher.hash_one(text));
    }
    interner
});

thread_local! {
    /// Names repeat closely, so most are found here, without a lock.
    static RECENT: [Cell<Option<Entry>>; CACHE_SLOTS] =
        const { [const { Cell::new(None) }; CACHE_SLOTS] };
}

impl Interner {
    fn intern(&self, text: &str, hash: u64) -> Entry {
        let shard = &self.shards[(hash >> 40) as usize % SHARDS];
        let mut table = shard.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(entry) = table.find(hash, |entry| entry.0 == text) {
            return *entry;
        }
        let text = arena::text(text);
        let entry = (text, Name(self.texts.push(text) as u32));
        table.insert_unique(hash, entry, |entry| FxBuildHasher.hash_one(entry.0));
        entry
    }
}

impl Name {
    pub fn new(text: &str) -> Name {
        let hash = FxBuildHasher.hash_one(text);
        RECENT.with(|recent| {
            let slot = &recent[hash as usize % CACHE_SLOTS];
            match slot.get() {
                Some((known, name)) if known == text => name,
                _ => {
                    let entry = INTERNER.intern(text, hash);
                    slot.set(Some(entry));
                    entry.1
                }
            }
        })
    }

    pub fn as_str(self) -> &'static str {
        INTERNER.texts[self.0 as usize]
    }

    /// A small number that stands for this name during this run.
    pub const fn index(self) -> u32 {
        self.0
    }

    pub(crate) const fn from_index(index: u32) -> Name {
        Name(index)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

macro_rules! known_names {
    ($($constant:ident = $text:literal,)*) => {
        /// Names that the language gives a meaning.
        pub mod names {
            use super::Name;

            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Index { $($constant,)* }

            pub(super) const TEXTS: &[&str] = &[$($text,)*];
            $(pub const $constant: Name = Name(Index::$constant as u32);)*
        }
    };
}

known_names! {
    EMPTY = "",
    INIT = "<init>",
    CLINIT = "<clinit>",
    UNDERSCORE = "_",
    THIS = "this",
    SUPER = "super",
    VAR = "var",
    YIELD = "yield",
    RECORD = "record",
    SEALED = "sealed",
    PERMITS = "permits",
    NON = "non",
    WHEN = "when",
    MODULE = "module",
    LENGTH = "length",
    CLONE = "clone",
    CLOSE = "close",
    EQUALS = "equals",
    FINALIZE = "finalize",
    GET_CLASS = "getClass",
    HASH_CODE = "hashCode",
    HAS_NEXT = "hasNext",
    ITERATOR = "iterator",
    MAIN = "main",
    NAME = "name",
    NEXT = "next",
    ORDINAL = "ordinal",
    TO_STRING = "toString",
    VALUE = "value",
    VALUES = "values",
    VALUE_OF = "valueOf",
}
