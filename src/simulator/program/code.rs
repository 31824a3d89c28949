//! A method's `Code` attribute (JVMS 4.7.3), decoded into few kinds of operation.

use crate::base::constant::Constant;
use crate::classfile::{Attributes, ClassFile, Damage};
use clinit_grammar::ast::{BinaryOperator, Primitive};
use ristretto_classfile::byte_reader::ByteReader;

/// How many slots a value takes on the stack: two for `long` and `double`.
pub type Width = u8;

/// An index into `Code::instructions`.
pub type Target = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dispatch {
    Static,
    Special,
    Virtual,
}

/// What a conditional jump compares the top of the stack with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparand {
    Zero,
    Null,
    Operand,
}

/// A `u16` is an index into the constant pool, unless it is a local variable's.
pub enum Op {
    Nothing,
    PushNull,
    Push(Constant),
    LoadConstant(u16, Width),
    Load(u16, Width),
    Store(u16, Width),
    Increment(u16, i16),
    ArrayLoad(Width),
    ArrayStore(Width),
    Pop(Width),
    Duplicate {
        count: Width,
        below: Width,
    },
    Swap,
    Binary(BinaryOperator, Width),
    Negate(Width),
    Convert(Width, Primitive),
    Compare {
        width: Width,
        if_unordered: i32,
    },
    If(BinaryOperator, Comparand, Target),
    Goto(Target),
    Switch(Box<[(i32, Target)]>, Target),
    Return(Width),
    GetStatic(u16),
    PutStatic(u16),
    GetField(u16),
    PutField(u16),
    Invoke(Dispatch, u16),
    InvokeDynamic(u16),
    New(u16),
    /// With the descriptor of the array.
    NewPrimitiveArray(&'static str),
    NewArray(u16),
    NewMultiArray(u16, u8),
    ArrayLength,
    Throw,
    CheckCast(u16),
    InstanceOf(u16),
    EnterMonitor,
    ExitMonitor,
    /// `jsr` and `ret`, which compilers stopped writing with Java 6.
    Subroutine,
}

pub struct Instruction {
    pub op: Op,
    pub opcode: u8,
    pub offset: u32,
    /// 0 if the class file has no line table.
    pub line: u16,
    pub starts_line: bool,
}

pub struct Handler {
    pub range: std::ops::Range<Target>,
    pub target: Target,
    /// 0 for `finally`.
    pub class: u16,
}

pub struct Code {
    pub stack_size: usize,
    pub local_count: usize,
    pub instructions: Vec<Instruction>,
    pub handlers: Vec<Handler>,
}

type Reader = ByteReader<'static>;

impl Instruction {
    pub fn mnemonic(&self) -> &'static str {
        include_str!("mnemonics.txt").split_whitespace().nth(self.opcode.into()).unwrap_or("?")
    }
}

impl Code {
    pub fn decode(file: &ClassFile, mut reader: Reader) -> Result<Code, Damage> {
        let stack_size = reader.read_u16()?.into();
        let local_count = reader.read_u16()?.into();
        let length = reader.read_u32()? as usize;
        let mut bytes = ByteReader::new(reader.read_bytes(length)?);
        let mut instructions = Vec::with_capacity(length / 2);
        while bytes.remaining() > 0 {
            let (offset, opcode) = (bytes.position(), bytes.read_u8()?);
            let op = decode_op(opcode, offset, &mut bytes)?;
            let offset = offset as u32;
            instructions.push(Instruction { op, opcode, offset, line: 0, starts_line: false });
        }
        let offsets: Vec<usize> = instructions.iter().map(|each| each.offset as usize).collect();
        let index_of = |offset: usize| offsets.partition_point(|&other| other < offset);
        for instruction in &mut instructions {
            match &mut instruction.op {
                Op::If(_, _, target) | Op::Goto(target) => *target = index_of(*target),
                Op::Switch(cases, default) => {
                    let targets = cases.iter_mut().map(|case| &mut case.1).chain([default]);
                    targets.for_each(|target| *target = index_of(*target));
                }
                _ => {}
            }
        }
        let mut handlers = Vec::new();
        for _ in 0..reader.read_u16()? {
            let mut target = || reader.read_u16().map(|offset| index_of(offset.into()));
            let (range, target) = (target()?..target()?, target()?);
            handlers.push(Handler { range, target, class: reader.read_u16()? });
        }
        if let Some(mut table) = Attributes::read(file.pool, &mut reader)?.reader("LineNumberTable")
        {
            for _ in 0..table.read_u16()? {
                let (index, line) = (index_of(table.read_u16()?.into()), table.read_u16()?);
                if let Some(instruction) = instructions.get_mut(index) {
                    (instruction.line, instruction.starts_line) = (line, true);
                }
            }
        }
        for index in 1..instructions.len() {
            if !instructions[index].starts_line {
                instructions[index].line = instructions[index - 1].line;
            }
        }
        instructions.shrink_to_fit();
        Ok(Code { stack_size, local_count, instructions, handlers })
    }

    pub fn handlers_at(&self, index: Target) -> impl Iterator<Item = &Handler> {
        self.handlers.iter().filter(move |handler| handler.range.contains(&index))
    }
}

/// Opcodes come in rows for `int`, `long`, `float`, `double` and then narrower types.
fn width(position_in_row: u8) -> Width {
    if matches!(position_in_row, 1 | 3) { 2 } else { 1 }
}

/// JVMS 6.5. Jumps hold byte offsets until all instructions are known.
fn decode_op(opcode: u8, offset: usize, bytes: &mut Reader) -> Result<Op, Damage> {
    use BinaryOperator::*;
    use Primitive::{Byte, Char, Double, Float, Int, Long, Short};
    const ARITHMETIC: [BinaryOperator; 5] = [Add, Subtract, Multiply, Divide, Remainder];
    const BITWISE: [BinaryOperator; 6] = [ShiftLeft, ShiftRight, UnsignedShiftRight, And, Or, Xor];
    const TESTS: [BinaryOperator; 6] =
        [Equal, NotEqual, Less, GreaterOrEqual, Greater, LessOrEqual];
    const CONVERSIONS: [Primitive; 15] = [
        Long, Float, Double, Int, Float, Double, Int, Long, Double, Int, Long, Float, Byte, Char,
        Short,
    ];
    const ARRAYS: [&str; 8] = ["[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"];

    let jump =
        |bytes: &mut Reader| bytes.read_i16().map(|by| offset.wrapping_add_signed(by.into()));
    let from = |first: u8| usize::from(opcode - first);
    Ok(match opcode {
        0 => Op::Nothing,
        1 => Op::PushNull,
        2..=8 => Op::Push(Constant::Int(i32::from(opcode) - 3)),
        9..=10 => Op::Push(Constant::Long((opcode - 9).into())),
        11..=13 => Op::Push(Constant::Float((opcode - 11).into())),
        14..=15 => Op::Push(Constant::Double((opcode - 14).into())),
        16 => Op::Push(Constant::Int(bytes.read_i8()?.into())),
        17 => Op::Push(Constant::Int(bytes.read_i16()?.into())),
        18 => Op::LoadConstant(bytes.read_u8()?.into(), 1),
        19..=20 => Op::LoadConstant(bytes.read_u16()?, opcode - 18),
        21..=25 => Op::Load(bytes.read_u8()?.into(), width(opcode - 21)),
        26..=45 => Op::Load(((opcode - 26) % 4).into(), width((opcode - 26) / 4)),
        46..=53 => Op::ArrayLoad(width(opcode - 46)),
        54..=58 => Op::Store(bytes.read_u8()?.into(), width(opcode - 54)),
        59..=78 => Op::Store(((opcode - 59) % 4).into(), width((opcode - 59) / 4)),
        79..=86 => Op::ArrayStore(width(opcode - 79)),
        87..=88 => Op::Pop(opcode - 86),
        89..=94 => Op::Duplicate { count: (opcode - 89) / 3 + 1, below: (opcode - 89) % 3 },
        95 => Op::Swap,
        96..=115 => Op::Binary(ARITHMETIC[from(96) / 4], width(opcode % 4)),
        116..=119 => Op::Negate(width(opcode % 4)),
        120..=131 => Op::Binary(BITWISE[from(120) / 2], width(opcode % 2)),
        132 => Op::Increment(bytes.read_u8()?.into(), bytes.read_i8()?.into()),
        133..=147 => Op::Convert(width((opcode - 133) / 3), CONVERSIONS[from(133)]),
        148..=152 => Op::Compare {
            width: if matches!(opcode, 149 | 150) { 1 } else { 2 },
            if_unordered: if opcode.is_multiple_of(2) { 1 } else { -1 },
        },
        153..=158 => Op::If(TESTS[from(153)], Comparand::Zero, jump(bytes)?),
        159..=166 => Op::If(TESTS[from(159) % 6], Comparand::Operand, jump(bytes)?),
        167 => Op::Goto(jump(bytes)?),
        168 => bytes.skip(2).map(|()| Op::Subroutine)?,
        169 => bytes.skip(1).map(|()| Op::Subroutine)?,
        170..=171 => decode_switch(opcode == 170, offset, bytes)?,
        172..=176 => Op::Return(width(opcode - 172)),
        177 => Op::Return(0),
        178 => Op::GetStatic(bytes.read_u16()?),
        179 => Op::PutStatic(bytes.read_u16()?),
        180 => Op::GetField(bytes.read_u16()?),
        181 => Op::PutField(bytes.read_u16()?),
        182 => Op::Invoke(Dispatch::Virtual, bytes.read_u16()?),
        183 => Op::Invoke(Dispatch::Special, bytes.read_u16()?),
        184 => Op::Invoke(Dispatch::Static, bytes.read_u16()?),
        185 => Op::Invoke(Dispatch::Virtual, (bytes.read_u32()? >> 16) as u16),
        186 => Op::InvokeDynamic((bytes.read_u32()? >> 16) as u16),
        187 => Op::New(bytes.read_u16()?),
        188 => {
            let array = ARRAYS.get(usize::from(bytes.read_u8()?.wrapping_sub(4)));
            Op::NewPrimitiveArray(array.ok_or(Damage("bad array type".into()))?)
        }
        189 => Op::NewArray(bytes.read_u16()?),
        190 => Op::ArrayLength,
        191 => Op::Throw,
        192 => Op::CheckCast(bytes.read_u16()?),
        193 => Op::InstanceOf(bytes.read_u16()?),
        194 => Op::EnterMonitor,
        195 => Op::ExitMonitor,
        196 => match (bytes.read_u8()?, bytes.read_u16()?) {
            (inner @ 21..=25, slot) => Op::Load(slot, width(inner - 21)),
            (inner @ 54..=58, slot) => Op::Store(slot, width(inner - 54)),
            (132, slot) => Op::Increment(slot, bytes.read_i16()?),
            _ => Op::Subroutine,
        },
        197 => Op::NewMultiArray(bytes.read_u16()?, bytes.read_u8()?),
        198..=199 => Op::If(TESTS[from(198)], Comparand::Null, jump(bytes)?),
        200 => Op::Goto(offset.wrapping_add_signed(bytes.read_i32()? as isize)),
        201 => bytes.skip(4).map(|()| Op::Subroutine)?,
        _ => return Err(Damage(format!("bad opcode {opcode}"))),
    })
}

fn decode_switch(is_table: bool, offset: usize, bytes: &mut Reader) -> Result<Op, Damage> {
    bytes.skip(3 - offset % 4)?;
    let jump =
        |bytes: &mut Reader| bytes.read_i32().map(|by| offset.wrapping_add_signed(by as isize));
    let default = jump(bytes)?;
    let mut cases = Vec::new();
    if is_table {
        for key in bytes.read_i32()?..=bytes.read_i32()? {
            cases.push((key, jump(bytes)?));
        }
    } else {
        for _ in 0..bytes.read_i32()? {
            cases.push((bytes.read_i32()?, jump(bytes)?));
        }
    }
    Ok(Op::Switch(cases.into(), default))
}
