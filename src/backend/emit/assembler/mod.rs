//! Assembles one method's instructions, and tracks what its frames and tables need.
//!
//! Unreachable instructions are dropped as they come, so callers need not know about dead code.

mod attribute;
mod frames;
mod instructions;
mod jumps;
mod locals;
mod state;
mod switch_table;
mod type_annotation;

pub use attribute::Code;
pub use jumps::Jumps;
pub use locals::Slot;
pub use state::{State, Value};
pub use type_annotation::Anchor;

use crate::backend::ir::TypeAnnotation;
use crate::base::source::SourceFile;
use crate::model::symbols::Symbols;
use clinit_grammar::Position;
use frames::Frame;
use locals::{LiveRange, Local};

/// An offset into the code.
pub type Pc = usize;

#[derive(Clone, Copy)]
pub struct Handler {
    pub start: Pc,
    pub end: Pc,
    pub target: Pc,
    /// An index into the constant pool; 0 catches everything.
    pub class: u16,
}

pub struct Assembler {
    symbols: &'static Symbols,
    bytes: Vec<u8>,
    state: State,
    max_stack: usize,
    /// False after an instruction that does not fall through.
    falls_through: bool,
    /// Jumps to the next instruction. They wait, as that may be a `goto` for them to skip.
    arriving: Jumps,
    /// Something refers to the current offset, so the `goto` before it has to stay.
    is_offset_used: bool,
    uses_wide_jumps: bool,
    /// A jump did not fit, so the method must be assembled again.
    pub needs_wide_jumps: bool,
    locals: Vec<Option<Local>>,
    next_slot: Slot,
    max_locals: usize,
    live_ranges: Vec<LiveRange>,
    needs_frame: bool,
    entry_locals: Vec<Value>,
    frames: Vec<Frame>,
    handlers: Vec<Handler>,
    annotations: Vec<(&'static [TypeAnnotation], Anchor)>,

    /// `None` if no line table is wanted.
    file: Option<&'static SourceFile>,
    /// The source position of the next instruction, if that starts an entry of the line table.
    pub next_position: Option<Position>,
    lines: Vec<(u16, u16)>,
}

impl Assembler {
    pub fn new(
        symbols: &'static Symbols,
        file: Option<&'static SourceFile>,
        uses_wide_jumps: bool,
    ) -> Assembler {
        Assembler {
            symbols,
            bytes: Vec::with_capacity(128),
            state: State::default(),
            max_stack: 0,
            falls_through: true,
            arriving: Jumps::default(),
            is_offset_used: false,
            uses_wide_jumps,
            needs_wide_jumps: false,
            locals: Vec::with_capacity(12),
            next_slot: 0,
            max_locals: 0,
            live_ranges: Vec::new(),
            needs_frame: false,
            entry_locals: Vec::new(),
            frames: Vec::new(),
            handlers: Vec::new(),
            annotations: Vec::new(),
            file,
            next_position: None,
            lines: Vec::with_capacity(32),
        }
    }

    pub fn is_reachable(&self) -> bool {
        self.falls_through || !self.arriving.is_empty()
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The offset of the next instruction, which can then no longer change.
    pub fn pc(&mut self) -> Pc {
        self.land_jumps();
        self.record_line();
        self.is_offset_used = true;
        self.bytes.len()
    }

    /// The size of the code so far. Unlike `pc`, it has no effect on what follows.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub fn mark(&mut self, position: impl Into<Option<Position>>) {
        if let Some(position) = position.into() {
            self.next_position = Some(position);
        }
    }

    /// Enters the marked position in the line table. A later one at the same offset replaces it.
    #[inline]
    pub fn record_line(&mut self) {
        if let Some(position) = self.next_position.take() {
            self.record_line_of(position);
        }
    }

    #[inline(never)]
    fn record_line_of(&mut self, position: Position) {
        if self.falls_through
            && let Some(file) = self.file
            && let Ok(pc) = u16::try_from(self.bytes.len())
            && let Ok(line) = u16::try_from(
                file.lines.line_near(position, self.lines.last().map_or(0, |last| last.1.into())),
            )
        {
            self.lines.pop_if(|last| last.0 == pc);
            if self.lines.last().is_none_or(|last| last.1 != line) {
                self.lines.push((pc, line));
            }
        }
    }

    pub fn add_handler(&mut self, handler: Handler) {
        self.handlers.push(handler);
    }

    /// Writes an opcode, unless it cannot be reached.
    #[inline]
    fn begin(&mut self, opcode: u8) -> bool {
        self.land_jumps();
        if self.falls_through {
            self.record_line();
            if self.needs_frame {
                self.record_frame();
            }
            self.bytes.push(opcode);
        }
        self.falls_through
    }

    /// An instruction that takes `inputs` values from the stack and leaves `result`, if that is
    /// not `void`.
    #[inline]
    pub fn emit(&mut self, opcode: u8, operands: &[u8], inputs: usize, result: impl Into<Value>) {
        if self.begin(opcode) {
            // For so few bytes, a call of `memcpy` costs more than it saves.
            operands.iter().for_each(|&byte| self.bytes.push(byte));
            self.pop_values(inputs);
            self.push_value(result.into());
        }
    }

    /// A return or a throw.
    pub fn emit_exit(&mut self, opcode: u8, inputs: usize) {
        self.emit(opcode, &[], inputs, Value::Top);
        self.falls_through = false;
    }

    #[inline]
    fn push_value(&mut self, value: Value) {
        if !matches!(value, Value::Top) {
            self.state.stack.push(value);
            self.state.depth += value.width();
            self.max_stack = self.max_stack.max(self.state.depth);
        }
    }

    #[inline]
    fn pop_values(&mut self, count: usize) {
        for _ in 0..count {
            self.state.depth -= self.state.stack.pop().map_or(0, Value::width);
        }
    }

    /// The value that has `above` others on top of it.
    pub fn peek(&mut self, above: usize) -> Value {
        self.land_jumps();
        self.state.stack.iter().rev().nth(above).copied().unwrap_or(Value::Top)
    }

    /// Gives the reference on top of the stack the type that all paths are to agree on.
    pub fn generalize_top(&mut self, value: Value) {
        if let (Value::Object(_), true) = (value, self.is_reachable()) {
            let arriving = self.arriving.states_mut();
            let current = self.falls_through.then_some(&mut self.state);
            for top in arriving.chain(current).filter_map(|state| state.stack.last_mut()) {
                *top = value;
            }
        }
    }
}
