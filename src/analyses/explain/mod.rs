//! `clinit explain`: what went into a `<clinit>`, in what order, and what each static holds.

mod changes;
mod steps;
mod stored;

use super::shards::in_shards;
use super::sources::FirstStore;
use super::text::{brief, default_literal, describe, literal, table};
use super::{Report, Sources};
use crate::base::flags::Flags;
use crate::classfile::opcode;
use crate::optimize::{self, Optimizer};
use crate::simulator::program::{Field, Instruction, JvmClass, Method, Op, Program, type_name};
use crate::simulator::{Goal, Incident, Settings, Simulator, Value};
use changes::Changes;
use serde_json::json;
use steps::Step;

/// Of a longer step, the text shows only this many instructions.
const MOST_INSTRUCTIONS_SHOWN: usize = 12;

pub struct Explanation(Vec<ClassStory>);

struct ClassStory {
    class: &'static JvmClass,
    fields: Vec<FieldStory>,
    steps: Vec<StepStory>,
    /// Why it has no `<clinit>`, or why that does not finish.
    remark: Option<String>,
    /// Only with `--optimize-init`.
    optimization: Option<optimize::Changes>,
}

struct FieldStory {
    field: &'static Field,
    prepared: String,
    /// As `String.valueOf` prints it.
    printed: Option<String>,
    shown: String,
    remark: &'static str,
}

struct StepStory {
    step: Step,
    bytecode: Vec<String>,
    changes: Vec<String>,
}

impl Explanation {
    pub fn new(
        program: &Program,
        sources: &Sources,
        only: Option<&'static JvmClass>,
        optimizer: Option<&Optimizer>,
    ) -> Explanation {
        let settings = Settings { remembers: true, ..Settings::new(Goal::Facts) };
        let classes = program.inputs().filter(|&class| only.is_none_or(|only| class == only));
        let start = || Simulator::new(program, settings);
        let stories = in_shards(&Vec::from_iter(classes), &|_, _| {}, start, |simulator, class| {
            let optimizer = optimizer.filter(|_| class.initializer().is_some());
            let optimization =
                optimizer.map(|each| each.changes_to(class.name).unwrap_or_default());
            ClassStory { optimization, ..class_story(simulator, sources, class) }
        });
        Explanation(stories)
    }
}

fn class_story(
    simulator: &mut Simulator,
    sources: &Sources,
    class: &'static JvmClass,
) -> ClassStory {
    let (program, statics) = (simulator.program, &class.members().statics);
    if statics.is_empty() && class.initializer().is_none() {
        let remark = Some("no <clinit>: it has no static field and no static block".into());
        return ClassStory {
            class,
            fields: Vec::new(),
            steps: Vec::new(),
            remark,
            optimization: None,
        };
    }
    let outcome = simulator.initialize_first(&[class]);
    let thrown = outcome.log.events.iter().find_map(|event| match event.incident {
        Incident::Failure(thrown) => thrown,
        _ => None,
    });
    let remark = if !outcome.can_complete {
        Some(thrown.map_or("its initialization never completes".into(), |c| {
            format!("its initialization throws {c}")
        }))
    } else if outcome.log.reached_limit {
        Some("the simulation reached its limit".into())
    } else {
        class
            .initializer()
            .is_none()
            .then(|| "no <clinit>: no static needs code to get its value".into())
    };
    let steps = steps::split(program, sources, class).into_iter();
    let changes = Changes::gather(simulator, class, &outcome.log);
    let steps = steps.map(|step| step_story(program, class, step, &changes)).collect();
    let fields = statics.iter().map(|field| {
        let value = simulator.static_value(field);
        let printed =
            outcome.can_complete.then(|| simulator.printed(value, field.descriptor)).flatten();
        let is_stored = || {
            FirstStore::find(program, sources, field).is_some()
                || outcome.log.accesses.iter().any(|a| a.field == field && a.written.is_some())
        };
        FieldStory {
            field,
            prepared: Value::default_of(field.descriptor)
                .typed(field.descriptor)
                .map_or("null".into(), |zero| zero.to_string()),
            shown: match &printed {
                _ if !outcome.can_complete => "none".into(),
                Some(text)
                    if simulator.heap.string(value).is_none() && value.object().is_some() =>
                {
                    brief(text)
                }
                None if value.object().is_some() => {
                    let reason = simulator.heap.unknown_within(&[value]);
                    let doubt = reason.map(|reason| format!(", contents unknown: {reason}"));
                    stored::describe_in(simulator, field, value) + &doubt.unwrap_or_default()
                }
                _ => describe(simulator, value, field.descriptor),
            },
            printed,
            remark: match field.constant {
                Some(_) => "a constant, so not in <clinit>",
                None if field.flags.contains(Flags::SYNTHETIC) => "added by the compiler",
                None if is_stored() => "",
                None => "no initializer, so not in <clinit>",
            },
        }
    });
    ClassStory { class, fields: fields.collect(), steps, remark, optimization: None }
}

fn step_story(
    program: &Program,
    class: &'static JvmClass,
    step: Step,
    changes: &Changes,
) -> StepStory {
    let bytecode = class.initializer().and_then(|method| {
        let instructions = method.code()?.instructions.get(step.instructions.clone())?;
        Some(instructions.iter().map(|each| disassemble(program, method, each)).collect())
    });
    let bytecode = bytecode.unwrap_or_default();
    StepStory { bytecode, changes: changes.within(&step.instructions), step }
}

pub(super) fn disassemble(program: &Program, method: &Method, instruction: &Instruction) -> String {
    let class = method.owner;
    let mnemonic = opcode::mnemonic(instruction.opcode);
    let member = |owner: &'static JvmClass, name: &str| {
        if owner == class { name.to_owned() } else { format!("{}.{name}", owner.simple_name()) }
    };
    let offset =
        |target| Some(method.code()?.instructions.get::<usize>(target)?.offset.to_string());
    let operand = match instruction.op {
        _ if mnemonic.contains("const_") || mnemonic.ends_with(['0', '1', '2', '3']) => None,
        Op::Push(constant) => Some(constant.to_string()),
        Op::Load(slot, _) | Op::Store(slot, _) => Some(slot.to_string()),
        Op::Increment(slot, by) => Some(format!("{slot}, {by}")),
        Op::If(_, _, target) | Op::Goto(target) => offset(target),
        Op::LoadConstant(index, _) => match class.pool_constant(index) {
            Some(constant) => Some(brief(&literal(constant))),
            None => program.class_at(class, index).map(|named| named.simple_name() + ".class"),
        },
        Op::GetStatic(index) | Op::PutStatic(index) | Op::GetField(index) | Op::PutField(index) => {
            program.field_at(class, index).map(|field| member(field.owner, field.name))
        }
        Op::Invoke(_, index) => {
            program.method_at(class, index).map(|method| member(method.owner, method.name))
        }
        Op::InvokeDynamic(index) => {
            program.call_site_at(class, index).map(|site| site.name.to_owned())
        }
        Op::NewPrimitiveArray(array) => Some(type_name(&array[1..])),
        Op::New(index)
        | Op::NewArray(index)
        | Op::NewMultiArray(index, _)
        | Op::CheckCast(index)
        | Op::InstanceOf(index) => program.class_at(class, index).map(JvmClass::simple_name),
        _ => None,
    };
    operand.map(|operand| format!("{mnemonic} {operand}")).unwrap_or(mnemonic)
}

impl ClassStory {
    fn to_json(&self) -> serde_json::Value {
        let fields = self.fields.iter().map(|story| {
            json!({
                "name": story.field.name,
                "type": type_name(story.field.descriptor),
                "prepared": story.prepared,
                "constant": story.field.constant.map(|constant| constant.to_string()),
                "final_value": story.printed,
                "description": story.shown,
                "remark": story.remark,
            })
        });
        let steps = |is_added| {
            let chosen = self.steps.iter().filter(move |story| story.step.is_added == is_added);
            let steps = chosen.map(|StepStory { step, bytecode, changes }| {
                json!({
                    "line": step.line,
                    "source": step.label,
                    "bytecode": bytecode,
                    "changes": changes,
                })
            });
            steps.collect::<serde_json::Value>()
        };
        json!({
            "class": self.class.to_string(),
            "fields": fields.collect::<serde_json::Value>(),
            "steps": steps(false),
            "added_steps": steps(true),
            "remark": self.remark,
            "optimization": self.optimization.as_ref().map(optimize::Changes::to_json),
        })
    }

    fn to_text(&self) -> String {
        let mut text = format!("class {}\n", self.class);
        if !self.fields.is_empty() {
            let heading =
                ["field", "prepared", "ConstantValue", "after <clinit>", ""].map(str::to_owned);
            let rows = self.fields.iter().map(|FieldStory { field, shown, remark, .. }| {
                let prepared = default_literal(field.descriptor);
                let constant =
                    field.constant.map(|constant| brief(&literal(constant))).unwrap_or_default();
                [field.name.to_owned(), prepared, constant, shown.clone(), (*remark).to_owned()]
            });
            text += &table("  ", [heading].into_iter().chain(rows));
        }
        if !self.steps.is_empty() {
            text += "\n  <clinit>\n";
        }
        for StepStory { step, bytecode, changes } in &self.steps {
            let line = step.line.map(|line| line.to_string()).unwrap_or_default();
            let added = if step.is_added { " (added by the compiler)" } else { "" };
            text += &format!("  {line:>4}  {}{added}\n", step.label);
            let (shown, rest) = bytecode.split_at(bytecode.len().min(MOST_INSTRUCTIONS_SHOWN));
            let more = (!rest.is_empty()).then(|| format!("{} more", rest.len()));
            let code: Vec<String> = shown.iter().cloned().chain(more).collect();
            text += &format!(
                "          {}\n",
                if code.is_empty() { "no code".into() } else { code.join("; ") }
            );
            text.extend(changes.iter().map(|change| format!("          → {change}\n")));
        }
        text.extend(self.remark.iter().map(|remark| format!("  {remark}\n")));
        for line in self.optimization.iter().flat_map(optimize::Changes::descriptions) {
            text += &format!("  --optimize-init: {line}\n");
        }
        text
    }
}

impl Report for Explanation {
    fn to_json(&self) -> serde_json::Value {
        json!({"classes": self.0.iter().map(ClassStory::to_json).collect::<serde_json::Value>()})
    }

    fn to_text(&self) -> String {
        self.0.iter().map(ClassStory::to_text).collect::<Vec<_>>().join("\n")
    }
}
