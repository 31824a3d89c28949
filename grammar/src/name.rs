//! Interned names: comparing or hashing one costs as much as an integer.

use crate::arena;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::cell::Cell;
use std::fmt;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{LazyLock, Mutex, PoisonError};

/// An identifier, a qualified name or a descriptor.
///
/// Its number depends on the schedule of the threads, so no output may follow the order of a hash
/// map keyed by names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(u32);

/// The highest bits of a name's number answer the commonest questions without a visit to its text.
const HAS_DOLLAR: u32 = 1 << 31;
const IS_UNUSUAL: u32 = 1 << 30;

fn traits(text: &str) -> u32 {
    let of_byte = |byte: u8| {
        (u32::from(byte == b'$') * HAS_DOLLAR) | (u32::from(byte as i8 <= 0) * IS_UNUSUAL)
    };
    text.bytes().fold(0, |traits, byte| traits | of_byte(byte))
}

const SHARDS: usize = 64;
const CACHE_SLOTS: usize = 4096;

/// With part of the hash, so that a table grows and turns misses away without reading the text.
#[derive(Clone, Copy)]
struct Entry {
    name: Name,
    hash: u32,
}

/// Spreads the stored part of a hash over the bits that a table looks at.
fn table_hash(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// An ASCII identifier of up to 16 bytes, padded with zeros.
type Word = [u64; 2];

/// Each has a cache line to itself.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<HashTable<Entry>>);

struct Interner {
    texts: boxcar::Vec<&'static str>,
    shards: [Shard; SHARDS],
}

static INTERNER: LazyLock<Interner> = LazyLock::new(|| {
    let shards = std::array::from_fn(|_| Shard::default());
    let interner = Interner { texts: boxcar::Vec::new(), shards };
    for text in names::TEXTS {
        interner.intern(text, FxBuildHasher.hash_one(text));
    }
    interner
});

thread_local! {
    /// Names repeat closely, so most are found here, without a lock.
    static RECENT: &'static [Cell<Option<(Entry, &'static str)>>; CACHE_SLOTS] = new_cache(None);
    static RECENT_WORDS: &'static [Cell<(Word, Name)>; CACHE_SLOTS] =
        new_cache(([0; 2], names::EMPTY));
}

/// On first use, so that an idle thread costs no memory.
fn new_cache<T: Copy>(empty: T) -> &'static [Cell<T>; CACHE_SLOTS] {
    Box::leak(Box::new([empty; CACHE_SLOTS].map(Cell::new)))
}

impl Interner {
    #[inline]
    fn text(&self, name: Name) -> &'static str {
        self.texts[(name.0 & !(HAS_DOLLAR | IS_UNUSUAL)) as usize]
    }

    fn intern(&self, text: &str, hash: u64) -> Entry {
        let shard = &self.shards[(hash >> 40) as usize % SHARDS];
        let mut table = shard.0.lock().unwrap_or_else(PoisonError::into_inner);
        let hash = hash as u32;
        let is_same = |entry: &Entry| entry.hash == hash && self.text(entry.name) == text;
        if let Some(entry) = table.find(table_hash(hash), is_same) {
            return *entry;
        }
        let text = arena::text(text);
        let entry = Entry { name: Name(self.texts.push(text) as u32 | traits(text)), hash };
        table.insert_unique(table_hash(hash), entry, |entry| table_hash(entry.hash));
        entry
    }
}

impl Name {
    pub fn new(text: &str) -> Name {
        let hash = FxBuildHasher.hash_one(text);
        RECENT.with(|recent| {
            let slot = &recent[hash as usize % CACHE_SLOTS];
            match slot.get() {
                Some((entry, known)) if entry.hash == hash as u32 && known == text => entry.name,
                _ => {
                    let entry = INTERNER.intern(text, hash);
                    slot.set(Some((entry, entry.name.as_str())));
                    entry.name
                }
            }
        })
    }

    /// The identifier at `range`. A short one is compared as two numbers, with no branch on its
    /// length and no visit to the text of the name.
    #[inline]
    pub(crate) fn of_identifier(source: &str, range: Range<usize>) -> Name {
        let window = source.as_bytes()[range.start..].first_chunk::<16>();
        let Some(&window) = window.filter(|_| (1..=16).contains(&range.len())) else {
            return Name::new(&source[range]);
        };
        let bits = u128::from_le_bytes(window) & u128::MAX >> (128 - 8 * range.len());
        let word = [bits as u64, (bits >> 64) as u64];
        let hash = (word[0] ^ word[1].rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        RECENT_WORDS.with(|recent| {
            let slot = &recent[(hash >> (64 - CACHE_SLOTS.ilog2())) as usize];
            if slot.get().0 != word {
                let text = &source[range];
                slot.set((word, INTERNER.intern(text, FxBuildHasher.hash_one(text)).name));
            }
            slot.get().1
        })
    }

    #[inline]
    pub fn as_str(self) -> &'static str {
        INTERNER.text(self)
    }

    pub fn has_dollar(self) -> bool {
        self.0 & HAS_DOLLAR != 0
    }

    /// ASCII without NUL, which is the same in UTF-8 and in the JVM's modified form.
    pub fn is_plain_ascii(self) -> bool {
        self.0 & IS_UNUSUAL == 0
    }

    /// A number that stands for this name during this run.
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
        /// Names that the language or the class file format gives a meaning. All are plain ASCII
        /// without a `$`.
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
    INT_DESCRIPTOR = "I",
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
    CODE = "Code",
    EXCEPTIONS = "Exceptions",
    LINE_NUMBER_TABLE = "LineNumberTable",
    LOCAL_VARIABLE_TABLE = "LocalVariableTable",
    STACK_MAP_TABLE = "StackMapTable",
}
