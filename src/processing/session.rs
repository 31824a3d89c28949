//! The conversation with the bridge, one round at a time.

use super::describe::{Index, World};
use super::encode::{Encoder, Numbers};
use super::wire::{Reader, Topic, Writer};
use super::{Breakdown, Jvm, Options, server};
use crate::base::diagnostic::Place;
use crate::base::source::SourceFile;
use crate::classfile;
use crate::model::library::Paths;
use crate::model::symbols::{Class, ModuleName, Package};
use clinit_grammar::Span;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum Root {
    Class(&'static Class),
    Package(&'static Package),
    Module(ModuleName),
}

pub struct Round<'a> {
    pub world: &'a World,
    pub roots: &'a [Root],
    pub is_last: bool,
    pub follows_errors: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Error,
    Warning,
    /// `-nowarn` does not hide it.
    MandatoryWarning,
    /// A warning of the key `processing`.
    Lint,
    Note,
}

pub struct Message {
    pub level: Level,
    /// `None` for what the bridge has to say.
    pub processor: Option<String>,
    pub text: String,
    pub place: Option<(&'static SourceFile, Place)>,
}

pub struct GeneratedFile {
    /// Else it is a class file.
    pub is_source: bool,
    /// Of its class, with dots.
    pub name: String,
    pub path: PathBuf,
}

#[derive(Default)]
pub struct RoundResult {
    pub messages: Vec<Message>,
    pub files: Vec<GeneratedFile>,
    pub breakdown: Option<Breakdown>,
}

pub struct Session {
    pub jvm: Jvm,
    numbers: Numbers,
    /// The processor that was called last.
    running: String,
    has_begun: bool,
}

fn spelled(paths: &[PathBuf]) -> Vec<String> {
    let entries = paths.iter().flat_map(|entry| classfile::expand(entry));
    entries.map(|entry| entry.to_string_lossy().into_owned()).collect()
}

/// As Settings.java reads them.
fn settings(options: &Options, paths: &Paths, headers: Option<&Path>, release: u8) -> Writer {
    let mut out = Writer::default();
    out.texts(&options.names).texts(spelled(&options.path)).texts(spelled(&options.module_path));
    out.texts(spelled(&paths.class_path));
    out.texts(spelled(paths.source_path.as_deref().unwrap_or_default())).texts(&options.arguments);
    for folder in [options.output.as_deref(), paths.generated_sources.as_deref(), headers] {
        out.optional_text(folder.map(Path::to_string_lossy));
    }
    out.optional_text(options.encoding.as_ref()).number(release.into());
    out.flag(options.prints_rounds).flag(options.prints_processor_info);
    out
}

impl Session {
    /// The bridge goes on to load the first processor.
    pub fn new(
        mut jvm: Jvm,
        options: &Options,
        paths: &Paths,
        headers: Option<&Path>,
        release: u8,
    ) -> Session {
        // If the JVM is gone, the first round tells.
        let _ = jvm.send(&settings(options, paths, headers, release));
        Session { jvm, numbers: Numbers::default(), running: String::new(), has_begun: false }
    }

    pub fn run(&mut self, round: &Round) -> RoundResult {
        let mut result = RoundResult::default();
        // A JVM that is gone may still have left its reason in the pipe.
        let _ = self.announce(round);
        loop {
            let request = self.jvm.receive().ok();
            match request.and_then(|bytes| self.handle(Reader(&bytes), round.world, &mut result)) {
                Some(Progress::GoesOn) => {}
                Some(Progress::IsOver) => return result,
                None => return RoundResult { breakdown: Some(self.end()), ..result },
            }
        }
    }

    fn end(&mut self) -> Breakdown {
        match self.jvm.wait() {
            Ok(status) => Breakdown::Ended { processor: self.running.clone(), status },
            Err(cause) => Breakdown::NoJvm(cause.to_string()),
        }
    }

    fn announce(&mut self, round: &Round) -> std::io::Result<()> {
        let Round { world, roots, .. } = *round;
        if !std::mem::replace(&mut self.has_begun, true) {
            let module = world.has_modules.then(|| world.library.current_module().as_str());
            self.jvm.send(Writer::default().optional_text(module))?;
        }
        let has_new_symbols = self.numbers.switch_to(world.symbols);
        let mut encoder = Encoder::new(world, &mut self.numbers);
        encoder.out.flag(round.is_last).flag(round.follows_errors).flag(has_new_symbols);
        encoder.list(roots, Encoder::root);
        encoder.list(&Index::of(world, roots).0, |encoder, (annotation, holders)| {
            encoder.mirror(annotation);
            encoder.list(holders, |encoder, &holder| _ = encoder.out.count(holder));
        });
        self.jvm.send(&encoder.out)
    }

    fn handle(
        &mut self,
        mut request: Reader,
        world: &World,
        result: &mut RoundResult,
    ) -> Option<Progress> {
        let processor = || self.running.clone();
        match request.topic()? {
            Topic::Running => self.running = request.text()?.to_owned(),
            Topic::Message => result.messages.push(self.message(request)?),
            Topic::RoundDone => {
                result.files = request.list(|request| {
                    let (is_source, name) = (request.flag()?, request.text()?.to_owned());
                    Some(GeneratedFile { is_source, name, path: request.text()?.into() })
                })?;
                return Some(Progress::IsOver);
            }
            Topic::Threw => {
                let trace = request.text()?.to_owned();
                result.breakdown = Some(Breakdown::Threw { processor: processor(), trace });
                return Some(Progress::IsOver);
            }
            Topic::NeedsJavac => {
                result.breakdown = Some(Breakdown::NeedsJavac(processor()));
                return Some(Progress::IsOver);
            }
            question => {
                let mut encoder = Encoder::new(world, &mut self.numbers);
                server::answer(question, request, &mut encoder)
                    .expect("the bridge and clinit should agree on each request");
                self.jvm.send(&encoder.out).ok()?;
            }
        }
        Some(Progress::GoesOn)
    }

    fn message(&self, mut request: Reader) -> Option<Message> {
        let level = match request.tag()? {
            b'e' => Level::Error,
            b'w' => Level::Warning,
            b'm' => Level::MandatoryWarning,
            b'l' => Level::Lint,
            _ => Level::Note,
        };
        let processor = (!request.flag()?).then(|| self.running.clone());
        let (text, mut place) = (request.text()?.to_owned(), None);
        if request.flag()? {
            let (file, position) = (self.numbers.file(request.number()?)?, request.number()?);
            let span = Span::new(request.number()?, request.number()?);
            place = Some((file, Place { position, span }));
        }
        Some(Message { level, processor, text, place })
    }
}

enum Progress {
    GoesOn,
    IsOver,
}
