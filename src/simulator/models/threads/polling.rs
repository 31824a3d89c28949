//! Loops that do nothing but wait: `while (!done) Thread.sleep(10);`.

use super::waiting::Flag;
use super::*;
use crate::simulator::program::{Field, Op, Target};
use clinit_grammar::ast::BinaryOperator::{Equal, Less, LessOrEqual};

/// They return at once, and so wait only as the condition of a loop.
pub(super) const POLLS: [&str; 9] = [
    "getCount",
    "isAlive",
    "isDone",
    "isEmpty",
    "isTerminated",
    "offer",
    "peek",
    "poll",
    "tryAcquire",
];
const PAUSES: [&str; 8] =
    ["await", "awaitTermination", "join", "onSpinWait", "parkNanos", "sleep", "wait", "yield"];
/// A longer loop does more than wait.
const LONGEST_LOOP: usize = 40;

/// A loop with one test, and no call that could change its outcome.
struct PollingLoop {
    head: Target,
    /// The instruction that yields the tested value.
    condition: Site,
    /// It goes on while that value is zero, false or null.
    repeats_on_zero: bool,
    /// What the statics that it reads hold.
    statics: Vec<Value>,
}

/// The program's instruction that makes the current call, if it could be waiting for work.
fn waiting_site(jvm: &Simulator) -> Option<Site> {
    let has_work = !jvm.threads.started.is_empty() && !jvm.threads.is_rehearsing;
    jvm.stack.program_site().filter(|_| has_work && jvm.stack.is_called_by_program())
}

/// Whether the program does anything with the result of the current call.
pub fn keeps_result(jvm: &Simulator) -> bool {
    let Some(site) = jvm.stack.program_site() else { return false };
    let callee = site.instruction().and_then(|call| match call.op {
        Op::Invoke(_, entry) => jvm.program.method_at(site.method.owner, entry),
        _ => None,
    });
    let returns_nothing = callee.is_some_and(|callee| callee.result == "V");
    let next = Site { index: site.index + 1, ..site }.instruction();
    !returns_nothing && next.is_some_and(|next| !matches!(next.op, Op::Pop(_)))
}

/// Whether the current call is repeated until its result changes.
pub fn is_loop_condition(jvm: &Simulator) -> bool {
    let site = waiting_site(jvm);
    site.and_then(|site| polling_loop(&jvm.heap, site)).is_some_and(|it| Some(it.condition) == site)
}

/// Like `is_loop_condition`. At a pause in a loop that tests a field, it waits for that field.
pub fn watch_polling(jvm: &mut Simulator, method: &Method) -> bool {
    let Some(site) = waiting_site(jvm) else { return false };
    let Some(polling) = polling_loop(&jvm.heap, site) else { return false };
    if PAUSES.contains(&method.name) {
        await_flag(jvm, &polling);
    }
    // The other way round, it only drains what is there.
    let zero_means_pending = !matches!(method.name, "getCount" | "isAlive" | "isEmpty");
    polling.condition == site && polling.repeats_on_zero == zero_means_pending
}

/// A loop without a pause calls nothing, so it is seen from the start of work just above it.
pub fn watch_spin_ahead(jvm: &mut Simulator) {
    let Some(site) = waiting_site(jvm) else { return };
    let mut following = site.method.ops().skip(site.index + 1);
    let next = following.find(|(_, op)| !matches!(op, Op::Pop(_) | Op::Store(..)));
    if let Some((index, _)) = next
        && let Some(polling) = polling_loop(&jvm.heap, Site { index, ..site })
        && polling.head == index
    {
        await_flag(jvm, &polling);
    }
}

fn await_flag(jvm: &mut Simulator, polling: &PollingLoop) {
    let Some(field) = field_read_at(jvm.program, polling.condition) else { return };
    let work = jvm.threads.started.iter().flat_map(|it| jvm.threads.layers(it.work));
    let roots: Vec<Value> = work.chain(polling.statics.iter().copied()).collect();
    let mut holders = Vec::from_iter(jvm.heap.reachable(&roots).into_iter().map(Value::Object));
    holders.retain(|&holder| {
        !field.flags.is_static() && jvm.heap.is_instance(holder, field.owner) == Some(true)
    });
    // Only in a rehearsal can a wait fail.
    let _ = waiting::wait_for(jvm, &Wait::Flag(Flag { field, holders }));
}

/// Directly, or through a getter.
fn field_read_at(program: &Program, site: Site) -> Option<&'static Field> {
    let read_by = |method: &Method, op: &Op| match *op {
        Op::GetStatic(entry) | Op::GetField(entry) => program.field_at(method.owner, entry),
        _ => None,
    };
    let op = &site.instruction()?.op;
    let &Op::Invoke(_, entry) = op else { return read_by(site.method, op) };
    let getter = program.method_at(site.method.owner, entry)?;
    match getter.code().filter(|_| getter.owner.is_program())?.instructions.as_slice() {
        [read, _] | [_, read, _] => read_by(getter, &read.op),
        _ => None,
    }
}

/// The innermost loop around an instruction, if it only waits.
fn polling_loop(heap: &Heap, site: Site) -> Option<PollingLoop> {
    let (class, code) = (site.method.owner, site.method.code()?);
    let following = code.instructions.iter().enumerate().skip(site.index).take(LONGEST_LOOP);
    let (head, end) = following.into_iter().find_map(|(end, jump)| match jump.op {
        Op::Goto(head) | Op::If(_, _, head) if head <= site.index => Some((head, end)),
        _ => None,
    })?;
    let body = (head..=end).map(|index| (index, &code.instructions[index].op));
    let mut tests = body.clone().filter(|(_, op)| matches!(op, Op::If(..) | Op::Switch(..)));
    let (Some((test, &Op::If(operator, _, target))), None) = (tests.next(), tests.next()) else {
        return None;
    };
    let jumps_on_zero = matches!(operator, Equal | LessOrEqual | Less);
    let repeats_on_zero = jumps_on_zero == (head..=end).contains(&target);
    let is_operand = |index: &Target| {
        use Op::*;
        let op = &code.instructions[*index].op;
        !matches!(op, Push(_) | Compare { .. } | CheckCast(_) | Duplicate { .. } | Store(..))
    };
    let condition = (head..test).rev().find(is_operand)?;
    let mut statics = Vec::new();
    for (index, op) in body {
        match *op {
            Op::GetStatic(entry) => statics.push(heap.stored(heap.program.field_at(class, entry)?)),
            Op::PutStatic(_) | Op::PutField(_) => return None,
            Op::Invoke(_, entry) if index != condition => {
                let callee = heap.program.method_at(class, entry)?;
                let is_idle = PAUSES.contains(&callee.name) || callee.name.starts_with("print");
                if callee.owner.is_program() || !is_idle {
                    return None;
                }
            }
            _ => {}
        }
    }
    Some(PollingLoop {
        head,
        condition: Site { index: condition, ..site },
        repeats_on_zero,
        statics,
    })
}
