//! The classes that were named on the command line. Each is loaded only if an analysis needs it, so
//! an outline tells which to look at.

use super::{JvmClass, Program, package_of};
use crate::classfile::{Attributes, ClassFile, Damage, Listing, ReadError, Stored};
use clinit_grammar::arena;
use rayon::prelude::*;
use ristretto_classfile::byte_reader::ByteReader;
use ristretto_classfile::{Constant as PoolEntry, ConstantPool};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::OnceLock;

const INITIALIZER: &str = "<clinit>";

pub(super) struct Input {
    /// `None` for a class that was just compiled.
    file: Option<Stored>,
    bytes: OnceLock<Option<&'static [u8]>>,
    outline: OnceLock<Outline>,
}

#[derive(Default)]
struct Outline {
    name: &'static str,
    supertypes: Vec<&'static str>,
    may_have_initializer: bool,
    /// A hash of each class of its own package that its pool names, and of each other class.
    neighbours: Box<[u64]>,
    strangers: Box<[u64]>,
}

/// Tells which inputs name a class of their own package.
pub struct Neighbours(FxHashMap<u64, Vec<&'static str>>);

fn hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl Outline {
    /// It keeps nothing of the bytes, but goes through all of them to find any damage.
    fn read(bytes: &[u8]) -> Result<Outline, Damage> {
        let reader = &mut ByteReader::new(bytes);
        ClassFile::read_version(reader)?;
        let pool = ConstantPool::from_bytes(reader)?;
        let class = |index| Ok::<_, Damage>(pool.try_get_class(index)?.to_str_lossy());
        reader.skip(2)?;
        let name = arena::text(&class(reader.read_u16()?)?);
        let mut supertypes = vec![reader.read_u16()?];
        for _ in 0..reader.read_u16()? {
            supertypes.push(reader.read_u16()?);
        }
        let mut outline = Outline { name, ..Outline::default() };
        for index in supertypes.into_iter().filter(|&index| index != 0) {
            outline.supertypes.push(arena::text(&class(index)?));
        }
        // The fields, and then the methods.
        for _ in 0..2 {
            for _ in 0..reader.read_u16()? {
                reader.skip(2)?;
                let member = pool.try_get_utf8(reader.read_u16()?)?;
                outline.may_have_initializer |= member.as_bytes() == INITIALIZER.as_bytes();
                reader.skip(2)?;
                Attributes::skip(reader)?;
            }
        }
        Attributes::skip(reader)?;
        let named = pool.iter().filter_map(|entry| match *entry {
            PoolEntry::Class(index) => Some(pool.try_get_utf8(index).ok()?.to_str_lossy()),
            _ => None,
        });
        let (neighbours, strangers): (Vec<_>, Vec<_>) = named
            .filter(|other| other != name)
            .partition(|other| package_of(other) == package_of(name));
        outline.neighbours = neighbours.iter().map(|other| hash(other)).collect();
        outline.strangers = strangers.iter().map(|other| hash(other)).collect();
        Ok(outline)
    }
}

impl Input {
    fn read(file: Stored) -> Result<(&'static str, Input), ReadError> {
        let outline = Outline::read(&file.read()?);
        let outline = outline.map_err(|cause| ReadError::new(&file.path(), cause))?;
        let name = outline.name;
        Ok((name, Input { file: Some(file), bytes: OnceLock::new(), outline: outline.into() }))
    }

    fn outline(&self) -> &Outline {
        let read = || Outline::read((*self.bytes.get()?)?).ok();
        self.outline.get_or_init(|| read().unwrap_or_default())
    }

    /// For a class that was just compiled, a search is quicker than an outline.
    fn may_have_initializer(&self) -> bool {
        match self.bytes.get() {
            Some(Some(bytes)) if self.file.is_none() => {
                memchr::memmem::find(bytes, INITIALIZER.as_bytes()).is_some()
            }
            _ => self.outline().may_have_initializer,
        }
    }
}

impl Neighbours {
    /// In the order of their names.
    pub fn of(&self, program: &Program, class: &JvmClass) -> Vec<&'static JvmClass> {
        let names = self.0.get(&hash(class.name)).into_iter().flatten();
        names.map(|name| program.class(name)).collect()
    }
}

impl Program {
    pub fn add_compiled(&mut self, binary_name: &'static str, bytes: Vec<u8>) {
        let bytes = Some(&*bytes.leak()).into();
        self.add(binary_name, Input { file: None, bytes, outline: OnceLock::new() });
    }

    /// Each is a class file or a list of providers, or why one could not be found.
    pub fn add_files(&mut self, files: Listing) {
        let is_list = |file: &Result<Stored, _>| file.as_ref().is_ok_and(|f| f.service().is_some());
        let (lists, classes): (Listing, Listing) = files.into_iter().partition(is_list);
        self.services.lists.extend(lists.into_iter().flatten());
        let inputs: Vec<_> = classes.into_par_iter().map(|file| Input::read(file?)).collect();
        for input in inputs {
            match input {
                Ok((name, input)) => self.add(name, input),
                Err(error) => self.warn(error.to_string()),
            }
        }
    }

    /// Of two classes with one name, the first counts, as on a class path.
    fn add(&mut self, name: &'static str, input: Input) {
        if name == "module-info" {
            let descriptor = self.bytes_of_input(&input);
            self.services.descriptors.extend(descriptor);
        } else if !name.ends_with("-info") {
            self.inputs.entry(name).or_insert(input);
        }
    }

    fn bytes_of_input(&self, input: &Input) -> Option<&'static [u8]> {
        *input.bytes.get_or_init(|| {
            let bytes = input.file?.read().map_err(|error| self.warn(error.to_string())).ok()?;
            Some(bytes.leak())
        })
    }

    /// The class file of an input.
    pub fn bytes_of(&self, name: &str) -> Option<&'static [u8]> {
        self.bytes_of_input(self.inputs.get(name)?)
    }

    /// The archive that an input came from.
    pub fn jar_of(&self, class: &JvmClass) -> Option<&'static Path> {
        self.inputs.get(class.name)?.file?.archive()
    }

    pub fn input(&self, name: &str) -> Option<&'static JvmClass> {
        self.inputs.contains_key(name).then(|| self.class(name))
    }

    pub fn has_inputs(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// In the order of their names.
    pub fn inputs(&self) -> impl Iterator<Item = &'static JvmClass> {
        self.inputs.keys().map(|name| self.class(name))
    }

    /// It does not load the others.
    pub fn inputs_with_initializer(&self) -> Vec<&'static JvmClass> {
        let candidates = self.inputs.par_iter().filter(|(_, input)| input.may_have_initializer());
        let classes = candidates.map(|(name, _)| self.class(name));
        classes.filter(|class| class.initializer().is_some()).collect()
    }

    /// The direct supertypes of the inputs that are no inputs themselves, in a fixed order.
    pub fn supertypes_of_inputs(&self) -> Vec<&'static JvmClass> {
        let mut seen = FxHashSet::default();
        let names = self.inputs.values().flat_map(|input| &input.outline().supertypes);
        let names = names.filter(|&&name| seen.insert(name) && !self.inputs.contains_key(name));
        names.map(|name| self.class(name)).collect()
    }

    /// The inputs that name a class, those of its package first.
    pub fn users_of(&self, class: &JvmClass) -> impl Iterator<Item = &'static JvmClass> {
        let hash = hash(class.name);
        let naming = move |part: fn(&Outline) -> &[u64]| {
            self.inputs.iter().filter(move |(_, input)| part(input.outline()).contains(&hash))
        };
        let users =
            naming(|outline| &outline.neighbours).chain(naming(|outline| &outline.strangers));
        users.map(|(name, _)| self.class(name))
    }

    pub fn neighbours(&self) -> Neighbours {
        let mut users: FxHashMap<u64, Vec<&str>> = FxHashMap::default();
        for (name, input) in &self.inputs {
            for &named in &input.outline().neighbours {
                users.entry(named).or_default().push(name);
            }
        }
        Neighbours(users)
    }
}
