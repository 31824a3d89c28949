//! Chooses between a source and its class file.

use crate::classfile::{Entry, Location, ReadError, Stamp};

/// Locations whose files compete. Of each kind, only the first that is found takes part.
#[derive(Clone, Copy, Default)]
pub(super) struct Search {
    /// One path after the other.
    pub classes: [&'static [Location]; 4],
    /// This may be one of those paths.
    pub sources: &'static [Location],
}

impl Search {
    fn class_locations(self) -> impl Iterator<Item = &'static Location> {
        self.classes.into_iter().flatten()
    }

    /// Each location, with the extension of the files that count there.
    pub fn places(self) -> impl Iterator<Item = (&'static Location, &'static str)> {
        let classes = self.class_locations().map(|location| (location, ".class"));
        classes.chain(self.sources.iter().map(|location| (location, ".java")))
    }

    pub fn source(self, folder: &str, file: &str) -> Option<&'static Location> {
        self.sources.iter().find(|location| location.has(folder, file))
    }

    pub fn read_class(self, folder: &str, file: &str) -> Option<Result<Entry, ReadError>> {
        self.class_locations().find_map(|location| location.read(folder, file))
    }

    /// The newer file wins, and of two equally old the one that is found first.
    pub fn prefers_class(self, folder: &str, source_file: &str, class_file: &str) -> bool {
        let Some(class) = self.class_locations().find(|each| each.has(folder, class_file)) else {
            return false;
        };
        let Some(source) = self.source(folder, source_file) else { return true };
        let order = |location: &Location, file: &str| {
            let Stamp { modified, rank } = location.stamp(folder, file)?;
            // A source path is searched after all paths of classes.
            let place = self.class_locations().position(|each| std::ptr::eq(each, location));
            Some((std::cmp::Reverse(modified), place.unwrap_or(usize::MAX), rank))
        };
        order(class, class_file) < order(source, source_file)
    }
}
