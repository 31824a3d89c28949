//! What the page is given, as JSON. `page/types.js` describes it.

use super::folding::Folding;
use super::timeline::{Step, Timeline};
use crate::analyses::constants::uses::Use;
use crate::analyses::explain::disassemble;
use crate::analyses::sources::{Read, Sources};
use crate::base::source::SourceFile;
use crate::model::symbols;
use crate::simulator::Stream;
use crate::simulator::program::{Field, JvmClass, Method, Program, type_name};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::hash::Hash;
use std::path::Path;

/// Things that steps refer to by their number.
struct Numbered<T> {
    numbers: FxHashMap<T, usize>,
    items: Vec<T>,
}

impl<T: Copy + Eq + Hash> Numbered<T> {
    fn new() -> Numbered<T> {
        Numbered { numbers: FxHashMap::default(), items: Vec::new() }
    }

    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() - 1
        })
    }
}

pub(super) struct Data<'a> {
    program: &'a Program,
    sources: &'a Sources,
    files: Vec<&'static SourceFile>,
    file_numbers: FxHashMap<&'static Path, usize>,
    /// For each of `files`.
    units: Vec<Units>,
    classes: Numbered<&'static JvmClass>,
    fields: Numbered<&'static Field>,
    methods: Numbered<&'static Method>,
}

/// Turns a file's offsets into the UTF-16 units that the page's strings count.
struct Units {
    /// The end of each character outside ASCII, with how many bytes more than units lie before.
    excess: Vec<(usize, usize)>,
}

impl Units {
    fn of(text: &str) -> Units {
        let wide = text.char_indices().filter(|(_, letter)| !letter.is_ascii());
        let excess = wide.scan(0, |sum, (start, letter)| {
            *sum += letter.len_utf8() - letter.len_utf16();
            Some((start + letter.len_utf8(), *sum))
        });
        Units { excess: excess.collect() }
    }

    fn before(&self, offset: u32) -> usize {
        let passed = self.excess.partition_point(|&(end, _)| end <= offset as usize);
        offset as usize - self.excess[..passed].last().map_or(0, |&(_, excess)| excess)
    }
}

fn copy_words(read: &Read) -> String {
    match read.usage {
        Use::OtherConstant(other) => format!("the constant {}", other.name),
        Use::CaseLabel => "a case label".into(),
        Use::Annotation => "an annotation".into(),
        Use::Concatenation => "a concatenation".into(),
        Use::Condition(Some(_)) => "a condition, which removes the code that cannot run".into(),
        Use::Condition(None) => "a condition".into(),
        Use::Local => "an expression, through a constant local".into(),
        Use::Expression => "an expression".into(),
        Use::Dropped => "a constant local, or code that no class file keeps".into(),
    }
}

impl<'a> Data<'a> {
    pub fn new(program: &'a Program, sources: &'a Sources) -> Data<'a> {
        let files = sources.files();
        let file_numbers = files.iter().map(|file| &*file.path).zip(0..).collect();
        let (classes, fields, methods) = (Numbered::new(), Numbered::new(), Numbered::new());
        let units = files.iter().map(|file| Units::of(file.text())).collect();
        Data { program, sources, files, file_numbers, units, classes, fields, methods }
    }

    pub fn file(&self, file: &SourceFile) -> Option<usize> {
        self.file_numbers.get(&*file.path).copied()
    }

    fn length(&self, file: &SourceFile, start: u32, end: u32) -> usize {
        let units = self.file(file).map(|number| &self.units[number]);
        units.map_or(0, |units| units.before(end) - units.before(start))
    }

    /// The line and the column.
    fn place(&self, file: &SourceFile, offset: u32) -> [usize; 2] {
        let line = file.line(offset);
        [line as usize, self.length(file, file.lines.start(line).unwrap_or(offset), offset)]
    }

    fn step(&mut self, step: &Step) -> Value {
        let notes = step.notes.iter();
        let notes = notes
            .map(|note| json!({"tone": note.tone.word(), "text": note.text, "rule": note.rule}));
        let values = step.values.iter().map(|(field, shown)| {
            self.classes.number(field.owner);
            json!([self.fields.number(field), shown.text, shown.is_known])
        });
        let values: Value = values.collect();
        let states = step.states.iter();
        let states =
            states.map(|(class, state)| json!([self.classes.number(class), state.words()]));
        let states: Value = states.collect();
        let output = step.output.iter().map(|(stream, text)| json!([text, *stream == Stream::Err]));
        let mut entry = json!({
            "action": step.action.word(),
            "heading": step.heading,
            "method": step.site.map(|site| self.methods.number(site.method)),
            "line": step.site.and_then(|site| site.line()),
            "executed": step.executed,
            "hold": step.hold,
            "thread": step.thread,
            "doubt": step.doubt,
            "notes": notes.collect::<Value>(),
            "values": values,
            "states": states,
            "started": step.started.iter().map(|class| self.classes.number(class)).collect::<Value>(),
            "output": output.collect::<Value>(),
        });
        // Most are absent from most steps.
        if let Some(keys) = entry.as_object_mut() {
            keys.retain(|_, value| {
                !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty())
            });
        }
        entry
    }

    pub fn timeline(&mut self, timeline: &Timeline) -> Value {
        let holds = timeline.holds.iter();
        let holds = holds
            .map(|hold| json!({"name": hold.name, "trigger": hold.trigger, "outer": hold.outer}));
        json!({
            "title": timeline.title,
            "about": timeline.about,
            "holds": holds.collect::<Value>(),
            "steps": timeline.steps.iter().map(|step| self.step(step)).collect::<Value>(),
        })
    }

    fn method(&self, method: &'static Method) -> Value {
        let instructions = method.code().into_iter().flat_map(|code| &code.instructions);
        let code = instructions
            .map(|each| json!([each.offset, each.line, disassemble(self.program, method, each)]));
        json!({
            "name": method.to_string(),
            "file": self.sources.file_of(method.owner).and_then(|file| self.file(file)),
            "fileName": method.owner.source_file(),
            "code": code.collect::<Value>(),
        })
    }

    fn folding(&self, folding: &Folding, copies: &FxHashMap<&symbols::Field, Vec<&Read>>) -> Value {
        let Folding { file, span, .. } = *folding;
        let length = |to| self.length(file, span.start, to);
        let replacements = folding.replacements.iter().map(|each| {
            let (start, end) = (length(each.span.start), length(each.span.end));
            json!({"start": start, "end": end, "text": each.text, "reason": each.reason})
        });
        let copies = folding.field.and_then(|field| copies.get(field)).into_iter().flatten();
        let copies = copies.map(|read| {
            json!({"file": self.file(read.file), "at": self.place(read.file, read.span.start), "into": copy_words(read)})
        });
        json!({
            "file": self.file(file),
            "start": self.place(file, span.start),
            "end": self.place(file, span.end),
            "variable": folding.variable,
            "isField": folding.field.is_some(),
            "replacements": replacements.collect::<Value>(),
            "obstacle": folding.obstacle,
            "copies": copies.collect::<Value>(),
        })
    }

    /// The constants that a class copies from another.
    fn copied_constants(&self) -> Value {
        let reads = self.sources.reads().iter().filter(|read| {
            read.reader != read.field.owner
                && read.is_direct_copy()
                && read.field.flags.is_static()
                && self.sources.declares(read.field.owner)
        });
        let marks = reads.map(|read| {
            let owner = read.field.owner.dotted_binary_name();
            let text = format!(
                "{} is a constant, copied here: it does not even load {owner}.",
                read.field.name
            );
            json!({"file": self.file(read.file), "line": read.line(), "text": text})
        });
        marks.collect()
    }

    /// Call it after the last `timeline`.
    pub fn tables(&mut self) -> Value {
        let mut copies: FxHashMap<&symbols::Field, Vec<&Read>> = FxHashMap::default();
        for read in self.sources.reads() {
            copies.entry(read.field).or_default().push(read);
        }
        let fields = self.fields.items.iter().map(|field| {
            json!({
                "class": self.classes.number(field.owner),
                "name": field.name,
                "type": type_name(field.descriptor),
                "isConstant": field.constant.is_some(),
            })
        });
        let fields: Value = fields.collect();
        let files =
            self.files.iter().map(|file| json!({"name": file.file_name(), "text": file.text()}));
        json!({
            "files": files.collect::<Value>(),
            "classes": self.classes.items.iter().map(ToString::to_string).collect::<Value>(),
            "fields": fields,
            "methods": self.methods.items.iter().map(|method| self.method(method)).collect::<Value>(),
            "foldings": self.sources.foldings().iter().map(|folding| self.folding(folding, &copies)).collect::<Value>(),
            "copiedConstants": self.copied_constants(),
        })
    }
}
