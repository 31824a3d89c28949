//! The `StackMapTable` attribute (JVMS 4.7.4).

use super::frame::{Frame, Type};
use crate::classfile::{Attributes, ClassFile, Damage};
use crate::simulator::program::{Code, Target};
use ristretto_classfile::byte_reader::ByteReader;
use rustc_hash::FxHashMap;

/// A type as the table lists it, and how many slots it fills.
pub(super) type Entry = (Type, usize);

struct Table<'a> {
    file: &'a ClassFile,
    code: &'a Code,
    reader: ByteReader<'static>,
}

pub(super) fn slots(entries: &[Entry]) -> Vec<Type> {
    entries.iter().flat_map(|&(entry, width)| std::iter::repeat_n(entry, width)).collect()
}

pub(super) fn instruction_at(code: &Code, offset: usize) -> Result<Target, Damage> {
    let found = code.instructions.binary_search_by_key(&offset, |each| each.offset as usize);
    found.map_err(|_| Damage(format!("no instruction at {offset}")))
}

/// The declared frames. `locals` are those on entry, and `attributes` those of the `Code`.
pub(super) fn read(
    file: &ClassFile,
    code: &Code,
    attributes: Attributes,
    mut locals: Vec<Entry>,
) -> Result<FxHashMap<Target, Frame>, Damage> {
    let mut frames = FxHashMap::default();
    let Some(reader) = attributes.reader("StackMapTable") else { return Ok(frames) };
    let mut table = Table { file, code, reader };
    let mut next_offset = 0;
    for _ in 0..table.reader.read_u16()? {
        let kind = table.reader.read_u8()?;
        let delta = if kind < 128 { (kind % 64).into() } else { table.reader.read_u16()? };
        let mut stack = Vec::new();
        match kind {
            0..=63 | 251 => {}
            64..=127 | 247 => stack = table.entries(1)?,
            248..=250 => locals.truncate(locals.len().saturating_sub((251 - kind).into())),
            252..=254 => locals.extend(table.entries((kind - 251).into())?),
            255 => (locals, stack) = (table.counted_entries()?, table.counted_entries()?),
            _ => return Err(Damage(format!("bad kind of frame {kind}"))),
        }
        let offset = next_offset + usize::from(delta);
        next_offset = offset + 1;
        let frame = Frame { locals: slots(&locals), stack: slots(&stack) };
        frames.insert(instruction_at(code, offset)?, frame);
    }
    Ok(frames)
}

impl Table<'_> {
    fn counted_entries(&mut self) -> Result<Vec<Entry>, Damage> {
        let count = self.reader.read_u16()?;
        self.entries(count)
    }

    fn entries(&mut self, count: u16) -> Result<Vec<Entry>, Damage> {
        (0..count).map(|_| self.entry()).collect()
    }

    fn entry(&mut self) -> Result<Entry, Damage> {
        Ok(match self.reader.read_u8()? {
            0..=2 => (Type::Top, 1),
            3..=4 => (Type::Top, 2),
            5 => (Type::Null, 1),
            6 => (Type::Uninitialized(None), 1),
            7 => (Type::named(self.file.name_at(self.reader.read_u16()?)?), 1),
            8 => {
                let creation = instruction_at(self.code, self.reader.read_u16()?.into())?;
                (Type::Uninitialized(Some(creation)), 1)
            }
            tag => return Err(Damage(format!("bad verification type {tag}"))),
        })
    }
}
