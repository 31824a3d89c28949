//! Compiles the bridge and starts its JVM.

use crate::backend::emit::ClassFile;
use crate::classfile::Jdk;
use crate::driver::input::Source;
use crate::driver::phases::{self, Parsed};
use crate::driver::report::Report;
use crate::driver::{Output, Request};
use crate::model::library::Paths;
use crate::processing::bridge::{self, JavaSource};
use crate::processing::{Breakdown, Jvm, Options, Session};
use rayon::prelude::*;
use std::io;

/// That of the bridge's sources.
const RELEASE: u8 = 17;

/// Compiles Java that is part of clinit.
pub fn compile_built_in(jdk: &Jdk, sources: &[JavaSource]) -> io::Result<Vec<ClassFile>> {
    let mut request = Request::new(Vec::new(), Paths::new(jdk.clone()));
    (request.output, request.source_release) = (Output::Memory, RELEASE);
    // `invokedynamic` would cost each concatenation a millisecond at its first use.
    (request.emit.target, request.emit.inline_concatenation) = (RELEASE, true);
    let parse = |&(path, text): &JavaSource| Source::built_in(path, text, RELEASE);
    let (sources, bodies) = sources.par_iter().map(parse).unzip();
    let (parsed, mut report) = (Parsed { sources, bodies, classes: Vec::new() }, Report::default());
    let generated = phases::enter(&request, &parsed, &mut report)
        .and_then(|entered| phases::generate(&request, entered, parsed.bodies, &mut report));
    let errors = report.into_list(&request);
    match generated {
        Ok(generated) if !crate::driver::has_errors(&errors) => Ok(generated.classes),
        _ => {
            let cause = errors.first().map_or("", |first| &first.headline);
            let home = jdk.home.display();
            Err(io::Error::other(format!("the JDK at {home} lacks what that takes: {cause}")))
        }
    }
}

fn by_name(classes: &[ClassFile]) -> Vec<(&str, &[u8])> {
    classes.iter().map(|class| (class.binary_name.as_str(), &class.bytes[..])).collect()
}

/// The JVM starts on the launcher alone, while the rest is compiled.
pub(super) fn launch(
    jdk: &Jdk,
    jvm_options: &[String],
    shares_standard_output: bool,
    (task, sources): (&str, &[JavaSource]),
) -> io::Result<Jvm> {
    let launcher = compile_built_in(jdk, bridge::LAUNCHER)?;
    let mut jvm = Jvm::launch(jdk, jvm_options, shares_standard_output, &by_name(&launcher), task)?;
    jvm.load(&by_name(&compile_built_in(jdk, sources)?))?;
    Ok(jvm)
}

pub(in crate::driver) fn start(request: &Request, options: &Options) -> Result<Session, Breakdown> {
    let Options { jdk, jvm_options, shares_standard_output, .. } = options;
    let host = (bridge::HOST_CLASS, &bridge::host(jdk)[..]);
    let jvm = launch(jdk, jvm_options, *shares_standard_output, host);
    let jvm = jvm.map_err(|cause| Breakdown::NoJvm(cause.to_string()))?;
    let headers = request.header_folder.as_deref();
    Ok(Session::new(jvm, options, &request.paths, headers, request.source_release))
}
