//! What the command line says about processors.

use crate::classfile::Jdk;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Options {
    /// Its JVM runs them, and its javac is the model.
    pub jdk: Jdk,
    /// `-J`
    pub jvm_options: Vec<String>,
    /// `-processor`. Without any, those that the paths register are run.
    pub names: Vec<String>,
    pub path: Vec<PathBuf>,
    pub module_path: Vec<PathBuf>,
    /// `-A`, each as `key` or `key=value`.
    pub arguments: Vec<String>,
    /// Compiled classes to process, by their canonical names.
    pub class_names: Vec<String>,
    /// Where generated classes and resources go, and sources unless `Paths` has a folder for them.
    pub output: Option<PathBuf>,
    /// Java's name for the charset of generated files.
    pub encoding: Option<String>,
    pub prints_rounds: bool,
    pub prints_processor_info: bool,
    /// Whether `-implicit` was left out, so that sources found on a path deserve a warning.
    pub warns_of_implicit_sources: bool,
    /// False where standard output is kept for a result. What processors print is then an aside.
    pub shares_standard_output: bool,
}

impl Options {
    pub const SERVICE: &str = "javax.annotation.processing.Processor";

    pub fn new(jdk: Jdk) -> Options {
        Options {
            jdk,
            jvm_options: Vec::new(),
            names: Vec::new(),
            path: Vec::new(),
            module_path: Vec::new(),
            arguments: Vec::new(),
            class_names: Vec::new(),
            output: None,
            encoding: None,
            prints_rounds: false,
            prints_processor_info: false,
            warns_of_implicit_sources: false,
            shares_standard_output: true,
        }
    }

    /// Whether a processor is known to work only inside javac. Lombok must be told by its name:
    /// elsewhere it does not fail, but does nothing.
    pub fn needs_javac(processor: &str) -> bool {
        processor.starts_with("lombok.")
    }
}
