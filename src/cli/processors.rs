//! The options of `clinit` for annotation processors.

use super::session::Failure;
use crate::classfile;
use crate::model::library::Paths;
use crate::processing::{Options, ProcessingProblem};
use clap::Args;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Args)]
#[command(next_help_heading = "Annotation processors")]
pub(super) struct ProcessorOptions {
    /// Jars and folders whose annotation processors are run
    #[arg(long, global = true, value_name = "PATH")]
    processor_path: Option<OsString>,
    /// Run only these, from the processor path or else the class path
    #[arg(long, global = true, value_name = "CLASS", value_delimiter = ',')]
    processor: Vec<String>,
    /// An option for the processors
    #[arg(short = 'A', global = true, value_name = "KEY[=VALUE]")]
    processor_option: Vec<String>,
    /// Where to put generated sources [default: with the class files]
    #[arg(long, global = true, value_name = "DIR")]
    pub generated_sources: Option<PathBuf>,
}

impl ProcessorOptions {
    /// `None` if there is no processor to run.
    pub fn find(&self, paths: &Paths) -> Result<Option<Options>, Failure> {
        let given =
            self.processor_path.as_ref().map(|it| Vec::from_iter(std::env::split_paths(it)));
        let mut names = self.processor.clone();
        if let Some(path) = given.as_ref().filter(|_| names.is_empty()) {
            let locations = classfile::open_class_path(path, paths.target)?;
            names.extend(locations.iter().flat_map(|each| each.providers(Options::SERVICE)));
            if names.is_empty() {
                let message = "nothing on the processor path registers an annotation processor; \
                    check the path, or name one with --processor";
                return Err(Failure::WrongCall(message.into()));
            }
        }
        if let Some(name) = names.iter().find(|name| Options::needs_javac(name)) {
            let problem = ProcessingProblem::ProcessorNeedsJavac(name.clone());
            return Err(Failure::WrongCall(problem.to_string()));
        }
        Ok((!names.is_empty()).then(|| Options {
            names: self.processor.clone(),
            path: given.unwrap_or_else(|| paths.class_path.clone()),
            arguments: self.processor_option.clone(),
            shares_standard_output: false,
            ..Options::new(paths.jdk.clone())
        }))
    }
}
