//! `clinit trace`: which classes a program initializes, in what order, and why.

mod graph;
mod real;
mod report;

pub use real::{AGENT, AGENT_CLASS, RealRun};

use super::Sources;
use crate::classfile::opcode;
use crate::simulator::program::{Instruction, JvmClass, Method, Op, Program};
use crate::simulator::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Trace {
    /// In the order in which step 9 starts.
    initializations: Vec<Initialization>,
    passive_uses: Vec<Passive>,
    /// Failures, uses after them, and recursive requests.
    events: Vec<Event>,
    /// What ends the program, if no path completes.
    uncaught: Vec<&'static JvmClass>,
    reached_limit: bool,
    pub shows_steps: bool,
    /// Otherwise the text only counts the uncertain classes that have one cause.
    pub lists_all: bool,
}

/// What is known of how the JVM is started.
#[derive(Default)]
pub struct Start {
    pub enables_assertions: bool,
    pub invocation: Invocation,
}

impl Start {
    pub(super) fn simulator<'a>(&self, program: &'a Program) -> Simulator<'a> {
        let Start { enables_assertions, ref invocation } = *self;
        let settings = Settings { enables_assertions, ..Settings::new(Goal::Facts) };
        let mut simulator = Simulator::new(program, settings);
        simulator.set_invocation(invocation.clone());
        simulator
    }
}

struct Initialization {
    request: Request,
    is_certain: bool,
    /// Why it is not certain.
    doubt: Option<String>,
    reason: String,
}

/// A use that does not initialize its class.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Passive {
    file: String,
    line: u32,
    class: String,
    reason: String,
}

/// The method that `java` would start (JLS 12.1.4).
fn main_method(class: &'static JvmClass) -> Option<&'static Method> {
    let mut candidates = ["([Ljava/lang/String;)V", "()V"].into_iter();
    candidates.find_map(|descriptor| {
        class.find_method("main", descriptor).filter(|m| !m.flags.is_private())
    })
}

/// The names of the input classes that declare a main method.
pub fn main_classes(program: &Program) -> Vec<String> {
    let classes =
        program.inputs().filter(|&class| main_method(class).is_some_and(|m| m.owner == class));
    classes.map(JvmClass::to_string).collect()
}

/// A main class, by its binary name, and its main method.
pub(super) fn entry_point(
    program: &Program,
    main: &str,
) -> Result<(&'static JvmClass, &'static Method), String> {
    let exact = Some(program.probe(&main.replace('.', "/"))).filter(|class| class.is_program());
    let class = exact.map_or_else(|| super::class_named(program, main), Ok)?;
    Ok((class, main_method(class).ok_or(format!("class {main} has no main method"))?))
}

/// Simulates a program from its main class.
pub(super) fn launch(program: &Program, main: &str, start: &Start) -> Result<Outcome, String> {
    let (class, method) = entry_point(program, main)?;
    Ok(start.simulator(program).launch(class, method))
}

impl Trace {
    pub fn new(
        program: &Program,
        sources: &Sources,
        main: &str,
        start: &Start,
    ) -> Result<Trace, String> {
        let Outcome { log, certain, can_complete, uncaught, .. } = launch(program, main, start)?;
        let mut passive_uses = copied_constants(sources, &log);
        passive_uses.extend(log.events.iter().filter_map(passive_use));
        passive_uses.sort();
        passive_uses.dedup();

        // The certain ones keep the order that holds on all paths.
        let (mut in_order, certain) = (certain.iter(), FxHashSet::from_iter(&certain));
        let mut requests: FxHashMap<_, _> =
            log.requests.into_iter().map(|each| (each.class, each)).collect();
        let initializations = log.started.iter().filter_map(|class| {
            let is_certain = certain.contains(class);
            let request = requests.remove(if is_certain { in_order.next()? } else { class })?;
            let doubt = (!is_certain).then(|| doubt(&request));
            Some(Initialization { reason: reason(program, &request), request, is_certain, doubt })
        });
        let events = log.events.into_iter().filter(|e| !matches!(e.incident, Incident::Passive(_)));
        let hangs = log.hangs.into_iter().map(|Hang { class, waiter, .. }| Event {
            class,
            incident: Incident::BlocksAwaitedThread,
            stack: waiter,
        });
        Ok(Trace {
            initializations: initializations.collect(),
            passive_uses,
            events: events.chain(hangs).collect(),
            uncaught: uncaught.into_iter().flatten().filter(|_| !can_complete).collect(),
            reached_limit: log.reached_limit,
            shows_steps: false,
            lists_all: false,
        })
    }
}

pub(super) fn reason(program: &Program, request: &Request) -> String {
    let instruction =
        request.stack.last().and_then(|site| Some((site.method.owner, site.instruction()?)));
    match (request.cause, instruction) {
        (Cause::First, _) => "the main class".to_owned(),
        (Cause::SupertypeOf(subtype), _) => supertype_reason(request.class, subtype),
        (Cause::Reflection, _) => "by reflection".to_owned(),
        (Cause::Unfollowed, _) => "from code that was not followed".to_owned(),
        (Cause::Instruction, Some((class, instruction)))
            if program.actively_used(class, &instruction.op) == Some(request.class) =>
        {
            use_reason(program, class, instruction, request.class)
        }
        (Cause::Instruction, _) => "through a lambda or a method reference".to_owned(),
    }
}

fn supertype_reason(class: &JvmClass, subtype: &JvmClass) -> String {
    if class.is_interface() {
        format!("an interface of {subtype} with a default method")
    } else {
        format!("the superclass of {subtype}")
    }
}

/// For an instruction of `user` that initializes `used`.
fn use_reason(
    program: &Program,
    user: &'static JvmClass,
    instruction: &Instruction,
    used: &'static JvmClass,
) -> String {
    let (member, index) = match instruction.op {
        Op::GetStatic(index) | Op::PutStatic(index) => {
            (program.field_at(user, index).map(|field| field.name), index)
        }
        Op::Invoke(_, index) => (program.method_at(user, index).map(|method| method.name), index),
        _ => return format!("new {used}"),
    };
    let named = program.qualifier_at(user, index).unwrap_or(used);
    let inherited = if named == used { "" } else { ", which it declares" };
    let mnemonic = opcode::mnemonic(instruction.opcode);
    format!("{mnemonic} {named}.{}{inherited}", member.unwrap_or_default())
}

fn doubt(request: &Request) -> String {
    match (request.cause, request.condition) {
        (Cause::Unfollowed, _) => {
            let place = request.stack.last().map(|site| format!(", from {site} on"));
            format!("code that was not followed{}", place.unwrap_or_default())
        }
        (_, Some(condition)) => condition.to_string(),
        (_, None) => {
            "what ran before, which may have initialized it or ended the program".to_owned()
        }
    }
}

fn passive_use(event: &Event) -> Option<Passive> {
    let (Incident::Passive(kind), Some(site)) = (event.incident, event.stack.last()) else {
        return None;
    };
    // A class that uses itself is initialized already.
    if event.stack.backwards().any(|site| site.method.owner == event.class) {
        return None;
    }
    let reason = match kind {
        PassiveUse::Array => "an array of it; loaded only".to_owned(),
        PassiveUse::ClassLiteral => "a class literal; loaded only".to_owned(),
        PassiveUse::TypeTest => "a type test; at most loaded".to_owned(),
        PassiveUse::LoadedOnly => "loaded by name".to_owned(),
        PassiveUse::InheritedStatic(owner) => {
            format!("names a static that {owner} declares; loaded only")
        }
    };
    let file = site.method.owner.source_file().map_or(site.method.to_string(), str::to_owned);
    Some(Passive {
        file,
        line: site.line().unwrap_or(0).into(),
        class: event.class.to_string(),
        reason,
    })
}

/// The constants of other classes in the methods that ran.
fn copied_constants(sources: &Sources, log: &Log) -> Vec<Passive> {
    let mut lines: FxHashMap<&str, Vec<_>> = FxHashMap::default();
    for method in &log.executed {
        let own = method
            .code()
            .into_iter()
            .flat_map(|code| &code.instructions)
            .map(|each| u32::from(each.line));
        lines.entry(method.owner.name).or_default().extend(own.clone().min().zip(own.max()));
    }
    let reads = sources.reads().iter().filter(|read| {
        let ranges = lines.get(read.reader.binary_name().as_str());
        read.reader != read.field.owner
            && read.is_direct_copy()
            && sources.declares(read.field.owner)
            && ranges.is_some_and(|all| {
                all.iter().any(|&(first, last)| (first..=last).contains(&read.line()))
            })
    });
    let passive = reads.map(|read| Passive {
        file: read.file.file_name(),
        line: read.line(),
        class: read.field.owner.dotted_binary_name(),
        reason: format!("{} is a constant, copied here; not even loaded", read.field.name),
    });
    passive.collect()
}
