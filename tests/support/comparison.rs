//! Holds one compilation against javac's, and says how they differ.

use super::*;
use similar::TextDiff;
use std::collections::BTreeSet;

const MOST_LINES_SHOWN: usize = 60;

pub struct Comparison {
    pub ours: Finished,
    pub javac: Finished,
}

fn first_error(finished: &Finished) -> Option<&str> {
    finished.stderr.lines().find(|line| line.contains("error: "))
}

/// javap's listing without the constant pool, in which one entry more renumbers all after it.
fn without_pool(listing: &str) -> String {
    let lines = listing.lines().filter(|line| !line.trim_start().starts_with('#'));
    let words = lines.map(|line| line.split_whitespace().filter(|word| !word.starts_with('#')));
    words.map(|words| Vec::from_iter(words).join(" ") + "\n").collect()
}

impl Sandbox {
    /// Runs both compilers, for which `OUT` stands for `ours/NAME` and `javac/NAME`. Both must exit
    /// with `code`, report the same first error and, if they succeed, write the same files.
    pub fn compare(&self, name: &str, job: &[String], code: i32) -> Result<Comparison, String> {
        let [our_folder, their_folder] = ["ours", "javac"].map(|side| format!("{side}/{name}"));
        let into = |folder: &String| {
            Vec::from_iter(
                job.iter().map(|word| if word == "OUT" { folder } else { word }).cloned(),
            )
        };
        let (ours, javac) =
            (self.clinit_javac(&into(&our_folder)), self.javac(&into(&their_folder)));
        if javac.code != code {
            return Err(format!("javac exits with {}, not {code}\n{}", javac.code, javac.stderr));
        } else if (ours.code, first_error(&ours)) != (code, first_error(&javac)) {
            let (expected, found) = (&javac.stderr, &ours.stderr);
            return Err(format!("javac says\n{expected}but we exit with {}\n{found}", ours.code));
        }
        let difference = (code == 0).then(|| self.difference(&our_folder, &their_folder)).flatten();
        difference.map_or(Ok(Comparison { ours, javac }), Err)
    }

    /// Each line is an exit code, a colon, and a call without its `-d`.
    #[track_caller]
    pub fn assert_alike(&self, calls: &str) {
        assert_no_faults(calls.trim().lines().enumerate().filter_map(|(index, line)| {
            let (code, call) = line.trim().split_once(": ").expect("a call without an exit code");
            let job = words(&format!("-d OUT {call}"));
            let fault = self.compare(&index.to_string(), &job, code.parse().unwrap()).err()?;
            Some(format!("{call}: {fault}"))
        }));
    }

    #[track_caller]
    pub fn assert_all_compile_alike(&self, calls: &str) {
        self.assert_alike(&String::from_iter(calls.lines().map(|call| format!("0: {call}\n"))));
    }

    /// Names the class files and headers that are not the same in two folders, and shows the first.
    pub fn difference(&self, ours: &str, javacs: &str) -> Option<String> {
        let [our_files, their_files] = [ours, javacs].map(|folder| {
            BTreeMap::from_iter(
                ["class", "h"].into_iter().flat_map(|kind| self.files(folder, kind)),
            )
        });
        let names = BTreeSet::from_iter(our_files.keys().chain(their_files.keys()));
        let differs = |name: &&String| our_files.get(*name) != their_files.get(*name);
        let names = Vec::from_iter(names.into_iter().filter(differs));
        let first = names.first()?;
        Some(format!("{names:?} differ\n{}", self.difference_in(first, ours, javacs)))
    }

    /// For a file that is not the same in two folders.
    pub fn difference_in(&self, name: &str, ours: &str, javacs: &str) -> String {
        let mut listings = [javacs, ours].map(|folder| self.listing(&format!("{folder}/{name}")));
        let brief = listings.each_ref().map(|listing| without_pool(listing));
        if brief[0] != brief[1] {
            listings = brief;
        }
        let changes = TextDiff::from_lines(&listings[0], &listings[1]);
        let changes = changes.unified_diff().header(&format!("javac's {name}"), "ours").to_string();
        changes.split_inclusive('\n').take(MOST_LINES_SHOWN).collect()
    }

    fn listing(&self, file: &str) -> String {
        if !file.ends_with(".class") {
            return std::fs::read_to_string(self.path(file)).unwrap_or_default();
        }
        // The first lines give the path, the date and a checksum.
        self.tool("javap", &["-v", "-p", file]).stdout.split_inclusive('\n').skip(3).collect()
    }
}
