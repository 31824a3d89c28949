//! What `java.base` promises in each release, and so on every JVM that can run its class files.

use super::{JvmClass, Program};
use crate::base::flags::Flags;
use crate::classfile::{ClassFile, Jdk, Location, Member};
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};

/// What a release adds to its number to get the version of its class files.
const VERSION_OFFSET: u16 = 44;

/// A name and a descriptor.
type Signature<'a> = (&'a str, &'a str);

pub(super) struct Releases {
    jdk: Jdk,
    opened: Mutex<FxHashMap<u16, Release>>,
}

#[derive(Default)]
struct Release {
    /// `None` if the JDK does not describe the release.
    base: Option<Location>,
    classes: FxHashMap<&'static str, Option<&'static ClassFile>>,
}

impl Releases {
    pub fn new(jdk: &Jdk) -> Releases {
        Releases { jdk: jdk.clone(), opened: Mutex::default() }
    }

    fn open(&self, version: u16) -> Option<Location> {
        let release = version.checked_sub(VERSION_OFFSET)?.min(self.jdk.version.into());
        let mut modules = self.jdk.open_release(release as u8).ok()?.into_iter();
        modules.find(|(name, _)| name.as_str() == "java.base").map(|(_, location)| location)
    }
}

fn is_api(access_flags: u16) -> bool {
    Flags::from_bits_truncate(access_flags.into()).intersects(Flags::PUBLIC | Flags::PROTECTED)
}

impl Release {
    fn class(&mut self, name: &'static str) -> Option<&'static ClassFile> {
        *self.classes.entry(name).or_insert_with(|| {
            let (folder, simple) = name.rsplit_once('/')?;
            let entry = self.base.as_ref()?.read(folder, &format!("{simple}.class"))?.ok()?;
            Some(clinit_grammar::arena::alloc(ClassFile::parse(entry.bytes).ok()?))
        })
    }

    fn has_member(&mut self, class: &'static str, wanted: Signature) -> bool {
        let Some(file) = self.class(class) else { return false };
        let is_wanted = |member: &Member| {
            (member.name, member.descriptor) == wanted && is_api(member.access_flags)
        };
        let mut supertypes = file.superclass.iter().chain(&file.interfaces);
        file.fields.iter().chain(&file.methods).any(is_wanted)
            || wanted.0 != "<init>" && supertypes.any(|parent| self.has_member(parent, wanted))
    }
}

impl Program {
    /// Whether every JVM that can load `user` has this class of the JDK, and this member in it.
    /// What is deprecated may be gone from a later one.
    pub fn is_promised(
        &self,
        user: &JvmClass,
        class: &JvmClass,
        member: Option<Signature>,
    ) -> bool {
        let Some((user, file)) = user.file.as_ref().zip(class.file.as_ref()) else { return false };
        let mut members = file.fields.iter().chain(&file.methods);
        let declared = members.find(|each| Some((each.name, each.descriptor)) == member);
        if !class.name.starts_with("java/")
            || file.attributes.has("Deprecated")
            || declared.is_some_and(|member| member.attributes.has("Deprecated"))
        {
            return false;
        }
        let mut opened = self.releases.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let release = opened.entry(user.major_version).or_insert_with(|| Release {
            base: self.releases.open(user.major_version),
            ..Release::default()
        });
        match member {
            Some(member) => release.has_member(class.name, member),
            None => release.class(class.name).is_some_and(|file| is_api(file.access_flags)),
        }
    }
}
