//! Code checks its arguments all the time. An unknown value is taken to pass, just as unknown code
//! is taken to return.

use super::*;
use crate::simulator::program::{Dispatch, Op, Target};

/// What a check throws.
const FAILED_CHECKS: [&str; 7] = [
    "java/lang/AssertionError",
    "java/lang/ClassCastException",
    "java/lang/IllegalArgumentException",
    "java/lang/IllegalStateException",
    "java/lang/IndexOutOfBoundsException",
    "java/lang/MatchException",
    "java/lang/NullPointerException",
];

/// How far from its test a check may throw.
const MOST_INSTRUCTIONS: usize = 60;
const MOST_CALLS: u32 = 2;

/// For all runs: where each unknown branch goes on, if its other side only fails a check.
#[derive(Default)]
pub(crate) struct Checks(FxHashMap<Site, Option<Target>>);

fn is_failed_check(class: &'static JvmClass) -> bool {
    class.superclasses().any(|each| FAILED_CHECKS.contains(&each.name))
}

/// Whether the code from a site on does nothing but fail a check.
fn fails_check(program: &Program, Site { method, index }: Site, calls: u32) -> bool {
    let mut has_exception = false;
    for (_, op) in method.ops().skip(index).take(MOST_INSTRUCTIONS) {
        match *op {
            Op::New(entry) => {
                has_exception |= program.class_at(method.owner, entry).is_some_and(is_failed_check);
            }
            Op::Invoke(Dispatch::Static, entry) if calls > 0 => {
                let callee = program.method_at(method.owner, entry).filter(|it| it.result == "V");
                if callee.is_some_and(|method| {
                    fails_check(program, Site { method, index: 0 }, calls - 1)
                }) {
                    return true;
                }
            }
            Op::Throw => return has_exception,
            Op::If(..) | Op::Goto(_) | Op::Switch(..) | Op::Return(_) | Op::PutStatic(_) => break,
            _ => {}
        }
    }
    false
}

/// At an unknown branch of the program: where it goes on, if its other side fails a check that
/// no handler waits for.
pub fn side_that_passes(
    jvm: &mut Simulator,
    method: &'static Method,
    index: Target,
    targets: &[Option<Target>],
) -> Option<Target> {
    let &[None, Some(target)] = targets else { return None };
    if !jvm.seeks_hazards() || !method.owner.is_program() {
        return None;
    }
    let fails = |index| fails_check(jvm.program, Site { method, index }, MOST_CALLS);
    let find = || match (fails(index + 1), fails(target)) {
        (true, false) => Some(target),
        (false, true) => Some(index + 1),
        _ => None,
    };
    let passed = *jvm.shared.checks.0.entry(Site { method, index }).or_insert_with(find);
    passed.filter(|_| !jvm.stack.is_guarded())
}

/// Whether a path that leaves with an exception makes the other paths conditional.
pub fn is_rival(heap: &Heap, exception: Value, state: &PathState) -> bool {
    let cause = heap.object_in(state, exception).and_then(|wrapper| {
        let is_wrapper = wrapper.class.name == "java/lang/ExceptionInInitializerError";
        let slot = is_wrapper.then(|| wrapper.class.find_field("cause"))??.slot;
        wrapper.slots.get(slot).copied()
    });
    let class = heap.class_in(state, cause.unwrap_or(exception));
    !state.is_speculative && class.is_some_and(|class| !is_failed_check(class))
}
