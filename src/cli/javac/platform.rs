//! The flags that replace the JDK's classes, add to them, or hide some.

use super::BadCall;
use super::flags::{bad_value, is_class_name, module_path, without_empty_entries};
use crate::classfile;
use crate::model::library::Platform;
use clinit_grammar::Name;
use std::path::PathBuf;

/// The flags that take a separate value.
pub(super) const OPTIONS: &[&str] = &[
    "--boot-class-path",
    "-bootclasspath",
    "-endorseddirs",
    "-extdirs",
    "--limit-modules",
    "--upgrade-module-path",
];

#[derive(Default)]
pub(super) struct PlatformFlags {
    /// `--system none`
    pub has_no_system: bool,
    pub upgrade_module_path: Option<Vec<PathBuf>>,
    pub limited_modules: Vec<Name>,
    prepended: Vec<PathBuf>,
    endorsed: Vec<PathBuf>,
    boot_class_path: Option<Vec<PathBuf>>,
    appended: Vec<PathBuf>,
    extensions: Vec<PathBuf>,
    /// The first flag that only Java 8 has, as javac names it.
    pub flag_of_java_8: Option<&'static str>,
}

/// Every file directly in one of the folders, whatever its name.
fn files_in(folders: &str) -> Vec<PathBuf> {
    let folders = without_empty_entries(folders);
    let children = folders.iter().flat_map(|folder| classfile::children(folder));
    children.filter(|child| child.is_file()).collect()
}

impl PlatformFlags {
    /// Whether `argument` is one of the flags that are joined to their value.
    pub fn switch(&mut self, argument: &str) -> bool {
        const PREFIXES: [(&str, &str); 5] = [
            ("-Xbootclasspath:", "-Xbootclasspath:"),
            ("-Xbootclasspath/p:", "-Xbootclasspath/p:"),
            ("-Xbootclasspath/a:", "-Xbootclasspath/a:"),
            ("-Djava.endorsed.dirs=", "-endorseddirs"),
            ("-Djava.ext.dirs=", "-extdirs"),
        ];
        let split = |(prefix, flag)| Some((flag, argument.strip_prefix(prefix)?));
        let found = PREFIXES.into_iter().find_map(split);
        found.map(|(flag, value)| self.set_boot_path(flag, value)).is_some()
    }

    pub fn option(&mut self, flag: &str, value: &str) -> Result<(), BadCall> {
        match flag {
            "--upgrade-module-path" => self.upgrade_module_path = Some(module_path(flag, value)?),
            "--limit-modules" => self.limited_modules = module_names(flag, value)?,
            "-endorseddirs" => self.set_boot_path("-endorseddirs", value),
            "-extdirs" => self.set_boot_path("-extdirs", value),
            _ => self.set_boot_path("--boot-class-path", value),
        }
        Ok(())
    }

    fn set_boot_path(&mut self, flag: &'static str, value: &str) {
        self.flag_of_java_8.get_or_insert(flag);
        match flag {
            "-Xbootclasspath/p:" => self.prepended = without_empty_entries(value),
            "-Xbootclasspath/a:" => self.appended = without_empty_entries(value),
            "-endorseddirs" => self.endorsed = files_in(value),
            "-extdirs" => self.extensions = files_in(value),
            _ => {
                self.boot_class_path = Some(without_empty_entries(value));
                self.prepended.clear();
                self.appended.clear();
            }
        }
    }

    pub fn replaces_jdk(&self) -> bool {
        self.has_no_system || self.boot_class_path.is_some()
    }

    pub fn into_platform(self) -> Platform {
        Platform {
            lacks_jdk: self.replaces_jdk(),
            upgrade_module_path: self.upgrade_module_path.unwrap_or_default(),
            limited_modules: self.limited_modules,
            before_jdk: [self.prepended, self.endorsed, self.boot_class_path.unwrap_or_default()]
                .concat(),
            after_jdk: [self.appended, self.extensions].concat(),
        }
    }
}

fn module_names(flag: &str, list: &str) -> Result<Vec<Name>, BadCall> {
    let names = Vec::from_iter(list.split(',').filter(|name| !name.is_empty()));
    match names.iter().find(|name| !is_class_name(name)) {
        Some(name) => Err(BadCall(format!("bad name in value for {flag} option: '{name}'"))),
        None if names.is_empty() => Err(bad_value(flag, list)),
        None => Ok(names.into_iter().map(Name::new).collect()),
    }
}
