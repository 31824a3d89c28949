//! What `clinit compile` warns of: early reads and lost writes within one class.

use super::causes;
use super::finding::{Finding, Hazard};
use super::incidents::Incidents;
use super::runs::Entry;
use crate::analyses::sources::Sources;
use crate::analyses::text::default_literal;
use crate::base::diagnostic::{Diagnostic, Phase, Severity, problems};
use crate::simulator::program::{Field, JvmClass, Method, Op, Program};
use crate::simulator::{Goal, Settings, Simulator};
use clinit_grammar::Span;
use rustc_hash::FxHashSet;

/// Compiling must stay fast; `clinit check` looks further.
const MOST_STEPS: u64 = 20_000;

problems! {
    enum Concern {
        EarlyRead(field: &'static str) => "{field} is read before its initializer has run",
        LostWrite(field: &'static str) => "this write to {field} is lost",
    }
}

pub fn warnings(program: &Program, sources: &Sources) -> Vec<Diagnostic> {
    let settings = Settings { most_steps: MOST_STEPS, ..Settings::new(Goal::Hazards) };
    let mut simulator = Simulator::new(program, settings);
    let mut incidents = Incidents::new(program, sources);
    let suspects = program.inputs_with_initializer().into_iter();
    let findings = suspects.filter(|class| is_suspect(program, class)).flat_map(|class| {
        incidents.of(&Entry::Alone(class), &simulator.initialize_first(&[class]), &[])
    });
    let findings = causes::one_for_each(findings.collect(), sources);
    findings.iter().filter_map(|finding| finding.to_warning(sources)).collect()
}

/// Whether `<clinit>`, or a method of the class that it leads to, names a static ahead of a store
/// to it. Few classes do, and only those are simulated.
fn is_suspect(program: &Program, class: &'static JvmClass) -> bool {
    let own_static = |op: &Op| match *op {
        Op::GetStatic(index) | Op::PutStatic(index) => program.own_field_at(class, index),
        _ => None,
    };
    let (mut named, mut reached) = (FxHashSet::<&Field>::default(), FxHashSet::default());
    let mut callees = |op: &Op| -> Vec<&'static Method> {
        let methods = class.members().methods.iter();
        let named = program.own_method_named_by(class, op);
        // Once there is an instance, any of its methods may be called back.
        let is_called = |method: &&Method| {
            named.is_some_and(|(name, descriptor)| {
                method.name == name && method.descriptor == descriptor
                    || name == "<init>" && !method.flags.is_static()
            })
        };
        methods.filter(is_called).filter(|&method| reached.insert(method)).collect()
    };
    for (_, op) in class.initializer().into_iter().flat_map(Method::ops) {
        let is_named_again = own_static(op).is_some_and(|field| !named.insert(field));
        if is_named_again && matches!(op, Op::PutStatic(_)) {
            return true;
        }
        let mut pending = callees(op);
        while let Some(method) = pending.pop() {
            for (_, op) in method.ops() {
                named.extend(own_static(op));
                pending.extend(callees(op));
            }
        }
    }
    false
}

impl Finding {
    fn to_warning(&self, sources: &Sources) -> Option<Diagnostic> {
        let (field, stack) = (self.hazard.field()?, self.threads.first()?.stack.to_vec());
        let is_within = stack.iter().all(|site| site.method.owner == field.owner);
        let source = sources.class(field.owner).filter(|_| is_within)?;
        let (origin, access) = (stack.first()?, stack.last()?);
        let place = source.find_on_line(access.line()?, field.name)?;
        let (concern, caption, deed) = match self.hazard {
            Hazard::EarlyRead(..) => {
                let holds = format!("still holds {} here", default_literal(field.descriptor));
                (Concern::EarlyRead(field.name), holds, "declared here")
            }
            _ => (Concern::LostWrite(field.name), "written here".into(), "then replaced here"),
        };
        let mut warning = Diagnostic::error(Phase::Emit, source.file, place, concern);
        warning.severity = Severity::Warning;
        warning.caption(caption).label(source.variable(field.name)?.name.span, deed);
        if origin != access {
            let call: Option<Span> = origin.line().and_then(|line| source.find_on_line(line, ""));
            call.into_iter().for_each(|call| _ = warning.label(call, "reached from here"));
        }
        warning.help(self.fix());
        Some(warning)
    }
}
