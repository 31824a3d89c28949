//! The `Code` attribute (JVMS 4.7.3).
//!
//! ristretto's own form of it counts instructions rather than bytes, so the outer layer is written
//! here and only the tables within it by ristretto.

use super::frames::compress;
use super::locals::LiveRange;
use super::{Assembler, Handler};
use crate::backend::emit::annotation::add_type_annotations;
use crate::backend::emit::limits::{Limit, MAX_CODE_SIZE};
use crate::backend::emit::pool::Pool;
use crate::backend::emit::signature;
use crate::backend::ir::descriptor;
use clinit_grammar::{Span, names};
use ristretto_classfile::attributes::{
    Attribute, LineNumber, LocalVariableTable, LocalVariableTypeTable,
};
use rustc_hash::FxHashSet;

/// A finished method body. Its tables enter the constant pool only when it is written.
pub struct Code(Assembler);

impl Assembler {
    pub fn finish(mut self) -> Result<Code, Limit> {
        self.release_slots(0);
        self.handlers = merge_handlers(&self.handlers);
        let limit = usize::from(u16::MAX);
        if self.size() > MAX_CODE_SIZE || self.handlers.len() > limit {
            Err(Limit::CodeTooLarge)
        } else if self.max_locals > limit {
            Err(Limit::TooManyLocals)
        } else if self.max_stack > limit {
            Err(Limit::StackTooDeep)
        } else {
            Ok(Code(self))
        }
    }
}

/// Joins adjacent ranges of one handler, and drops those in which nothing can be thrown.
fn merge_handlers(handlers: &[Handler]) -> Vec<Handler> {
    let targets: FxHashSet<_> = handlers.iter().map(|handler| handler.target).collect();
    // The first instruction of a handler stores the exception.
    let is_idle = |handler: &Handler| {
        handler.start == handler.end
            || handler.start + 1 == handler.end && targets.contains(&handler.start)
    };
    let mut merged: Vec<Handler> = Vec::with_capacity(handlers.len());
    for &next in handlers {
        merged.pop_if(|last| is_idle(last));
        match merged.last_mut() {
            Some(last)
                if (last.end, last.target, last.class) == (next.start, next.target, next.class)
                    && !targets.contains(&last.end) =>
            {
                last.end = next.end;
            }
            _ => merged.push(next),
        }
    }
    merged.pop_if(|last| is_idle(last));
    merged
}

impl Code {
    pub fn attribute(
        &self,
        initializers: &[Span],
        pool: &mut Pool,
    ) -> ristretto_classfile::Result<Attribute> {
        let code = &self.0;
        let name_index = pool.name(names::CODE);
        let mut info = Vec::with_capacity(code.size() + 4 * code.lines.len() + 64);
        let write = |info: &mut Vec<u8>, numbers: &[usize]| {
            info.extend(numbers.iter().flat_map(|&number| (number as u16).to_be_bytes()));
        };
        write(&mut info, &[code.max_stack, code.max_locals, 0, code.size()]);
        info.extend_from_slice(&code.bytes);
        write(&mut info, &[code.handlers.len()]);
        for handler in &code.handlers {
            write(&mut info, &[handler.start, handler.end, handler.target, handler.class.into()]);
        }
        let tables = self.tables(initializers, pool);
        write(&mut info, &[tables.len()]);
        for table in tables {
            table.to_bytes(&mut info)?;
        }
        Ok(Attribute::Unknown { name_index, info })
    }

    fn tables(&self, initializers: &[Span], pool: &mut Pool) -> Vec<Attribute> {
        let code = &self.0;
        let mut tables = Vec::new();
        if !code.lines.is_empty() {
            let line = |&(start_pc, line_number)| LineNumber { start_pc, line_number };
            tables.push(Attribute::LineNumberTable {
                name_index: pool.name(names::LINE_NUMBER_TABLE),
                line_numbers: code.lines.iter().map(line).collect(),
            });
        }
        if code.live_ranges.iter().any(|range| range.variable.name.is_some()) {
            variable_tables(&code.live_ranges, pool, &mut tables);
        }
        if !code.frames.is_empty() {
            tables.push(Attribute::StackMapTable {
                name_index: pool.name(names::STACK_MAP_TABLE),
                frames: compress(&code.entry_locals, &code.frames, pool),
            });
        }
        add_type_annotations(&code.type_annotations(initializers), pool, &mut tables);
        tables
    }
}

fn variable_tables(ranges: &[LiveRange], pool: &mut Pool, tables: &mut Vec<Attribute>) {
    let ranges = ranges.iter().filter(|range| range.start < range.end);
    let ranges = ranges.filter_map(|range| Some((range, range.variable.name?)));
    let name_index = pool.name(names::LOCAL_VARIABLE_TABLE);
    let variables = ranges.clone().map(|(range, name)| LocalVariableTable {
        start_pc: range.start as u16,
        length: (range.end - range.start) as u16,
        name_index: pool.name(name),
        descriptor_index: pool.descriptor(descriptor(range.variable.ty)),
        index: range.slot as u16,
    });
    tables.push(Attribute::LocalVariableTable { name_index, variables: variables.collect() });

    let mut generic = ranges
        .filter(|(range, _)| {
            !range.variable.is_erased && signature::can_describe(range.variable.ty)
        })
        .peekable();
    if generic.peek().is_some() {
        let name_index = pool.text("LocalVariableTypeTable");
        let types = generic.map(|(range, name)| LocalVariableTypeTable {
            start_pc: range.start as u16,
            length: (range.end - range.start) as u16,
            name_index: pool.name(name),
            signature_index: signature::of_type(range.variable.ty, pool),
            index: range.slot as u16,
        });
        let variable_types = types.collect();
        tables.push(Attribute::LocalVariableTypeTable { name_index, variable_types });
    }
}
