//! `this-escape`: a constructor that lets code of a subclass see the object before the subclass has
//! initialized it. It is to an instance what an early read is to a class.
//!
//! Each constructor that a subclass elsewhere could call is followed through the methods of the
//! same top-level class that no such subclass could override.

mod early_reads;
mod expressions;
mod leak;
mod reference;
mod tracer;

pub use early_reads::EarlyReads;

use super::Linter;
use crate::base::diagnostic::{Diagnostic, Lint, problems};
use crate::model::symbols::{Access, Class};
use crate::semantics::typed::TopLevelClass;
use leak::{Leak, Step};
use rustc_hash::FxHashSet;
use tracer::Tracer;

problems! {
    enum Concern {
        ThisEscape => "possible 'this' escape before subclass is fully initialized"
            note "the fields of a subclass are assigned only after this constructor returns"
            help "make the class or the method `final`, or do this after the object is constructed",
        EscapePath => "previous possible 'this' escape happens here via invocation",
    }
}

pub fn check(linter: &mut Linter, top: &TopLevelClass) {
    if let Some(reads) = linter.lints.setting.early_reads {
        reads.collect(linter.types, top);
    }
    let mut tracer = Tracer::new(linter.library(), top);
    let mut leaks: Vec<(Leak, &'static Class)> = Vec::new();
    for constructor in tracer.constructors() {
        let class = constructor.symbol.owner;
        if constructor.symbol.flags.access() >= Access::Protected && tracer.is_extendable(class) {
            leaks.extend(tracer.leaks_of(constructor).into_iter().map(|leak| (leak, class)));
        }
    }
    let is_suppressed = |step: &Step| {
        step.initializer
            .is_some_and(|start| linter.lints.suppressions.cover(Lint::ThisEscape, start))
    };
    leaks.retain(|(leak, _)| !leak.steps.iter().any(is_suppressed));
    leaks.iter_mut().for_each(|(leak, _)| leak.cut_at_initializer());
    leaks.sort_by(|first, second| first.0.positions().cmp(second.0.positions()));
    // A longer way to a leak that is reported is no news.
    leaks.dedup_by(|later, earlier| later.0.continues(&earlier.0));
    let mut origins = FxHashSet::default();
    for (leak, class) in leaks {
        if origins.insert(leak.steps.last().map(|step| step.initializer)) {
            report(linter, &leak, class);
        }
    }
}

fn report(linter: &mut Linter, leak: &Leak, class: &'static Class) {
    let Some((first, inner)) = leak.steps.split_last() else { return };
    let (path, reads) = (leak.clone(), linter.lints.setting.early_reads);
    let warning = linter.warn(Lint::ThisEscape, first.place, Concern::ThisEscape);
    warning.judged_at = None;
    warning.elaborate(move |diagnostic| {
        path.draw(diagnostic);
        if let Some((reads, method)) = reads.zip(path.overridable()) {
            reads.explain(diagnostic, class, method);
        }
    });
    for step in inner.iter().rev() {
        let warning = linter.warn(Lint::ThisEscape, step.place, Concern::EscapePath);
        warning.judged_at = None;
        // `clinit` has drawn the path already.
        warning.elaborate(|diagnostic: &mut Diagnostic| diagnostic.is_consequence = true);
    }
}
