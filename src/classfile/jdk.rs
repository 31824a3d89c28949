//! Finds the JDK, and opens its modules.

use super::archive::Archive;
use super::image::Image;
use super::{Location, ReadError};
use clinit_grammar::{Name, arena};
use std::path::{Path, PathBuf};

const HOW_TO_GET_ONE: &str = "install a JDK 17 to 25, for example from https://adoptium.net or \
    your package manager, and set JAVA_HOME to it";

#[derive(Clone, Debug)]
pub struct Jdk {
    pub home: PathBuf,
    /// The feature release: 17, 25.
    pub version: u8,
    modules: Vec<Name>,
}

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

impl Jdk {
    /// The JDK at `given`, else the one that this program is linked into, else that at `JAVA_HOME`,
    /// else that of the `java` on `PATH`.
    pub fn find(given: Option<&Path>) -> Result<Jdk, String> {
        if given.is_none()
            && let Some(jdk) = Jdk::around_this_program()
        {
            return Ok(jdk);
        }
        let from_environment = || std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
        let from_path = || {
            let java = which::which("java").ok()?.canonicalize().ok()?;
            Some(java.parent()?.parent()?.to_owned())
        };
        let home = given.map(Path::to_owned).or_else(|| from_environment().map(PathBuf::from));
        let home = home.or_else(from_path).ok_or(format!("no JDK found; {HOW_TO_GET_ONE}"))?;
        Jdk::at(&home).ok_or_else(|| {
            let home = home.display();
            format!("{home} is not a JDK: it lacks `release` or `lib/modules`; {HOW_TO_GET_ONE}")
        })
    }

    /// One whose `bin` holds the name by which this program was called, or a link on the way.
    fn around_this_program() -> Option<Jdk> {
        let called = which::which(std::env::args_os().next()?).ok()?;
        let target = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        std::iter::successors(Some(called), target).take(MOST_LINKS).find_map(|program| {
            let folder = program.parent()?.canonicalize().ok()?;
            Jdk::at(folder.parent().filter(|_| folder.ends_with("bin"))?)
        })
    }

    /// For a JDK of links, the one that they lead to.
    pub fn real_home(&self) -> PathBuf {
        let image = self.home.join("lib/modules").canonicalize().unwrap_or_default();
        image.ancestors().nth(2).unwrap_or(&self.home).to_owned()
    }

    fn at(home: &Path) -> Option<Jdk> {
        let release = std::fs::read_to_string(home.join("release")).ok()?;
        let value = |key: &str| {
            let value = release.lines().find_map(|line| line.strip_prefix(key))?;
            Some(value.trim().trim_matches('"'))
        };
        let version = value("JAVA_VERSION=")?.split(['.', '-']).next()?.parse().ok()?;
        let modules = value("MODULES=")?.split(' ').map(Name::new).collect();
        home.join("lib/modules").is_file().then(|| Jdk { home: home.to_owned(), version, modules })
    }

    pub fn has_module(&self, name: Name) -> bool {
        self.modules.contains(&name)
    }

    pub fn java(&self) -> PathBuf {
        self.home.join("bin/java")
    }

    /// The documented API of `release`, without code. Not every JDK describes its own release so.
    pub fn open_release(&self, release: u8) -> Result<Vec<(Name, Location)>, ReadError> {
        let path = self.home.join("lib/ct.sym");
        if release == self.version && !path.exists() {
            return self.open_modules();
        }
        let modules = Archive::open_release(&path, release)?;
        let modules: Vec<_> =
            modules.map(|(name, archive)| (name, Location::Archive(archive))).collect();
        if modules.is_empty() && release == self.version {
            self.open_modules()
        } else {
            Ok(modules)
        }
    }

    pub fn open_modules(&self) -> Result<Vec<(Name, Location)>, ReadError> {
        let image = arena::alloc(Image::open(&self.home.join("lib/modules"))?);
        Ok(self.modules.iter().map(|&module| (module, Location::Image { image, module })).collect())
    }
}
