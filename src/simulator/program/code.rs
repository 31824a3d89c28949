//! A method's `Code` attribute (JVMS 4.7.3), decoded into few kinds of operation.

use crate::base::constant::Constant;
use crate::classfile::opcode::*;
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
        NOP => Op::Nothing,
        ACONST_NULL => Op::PushNull,
        ICONST_M1..=ICONST_5 => Op::Push(Constant::Int(i32::from(opcode) - i32::from(ICONST_0))),
        LCONST_0..=LCONST_1 => Op::Push(Constant::Long((opcode - LCONST_0).into())),
        FCONST_0..=FCONST_2 => Op::Push(Constant::Float((opcode - FCONST_0).into())),
        DCONST_0..=DCONST_1 => Op::Push(Constant::Double((opcode - DCONST_0).into())),
        BIPUSH => Op::Push(Constant::Int(bytes.read_i8()?.into())),
        SIPUSH => Op::Push(Constant::Int(bytes.read_i16()?.into())),
        LDC => Op::LoadConstant(bytes.read_u8()?.into(), 1),
        LDC_W..=LDC2_W => Op::LoadConstant(bytes.read_u16()?, opcode - LDC_W + 1),
        ILOAD..=ALOAD => Op::Load(bytes.read_u8()?.into(), width(opcode - ILOAD)),
        ILOAD_0..=ALOAD_3 => {
            Op::Load(((opcode - ILOAD_0) % 4).into(), width((opcode - ILOAD_0) / 4))
        }
        IALOAD..=SALOAD => Op::ArrayLoad(width(opcode - IALOAD)),
        ISTORE..=ASTORE => Op::Store(bytes.read_u8()?.into(), width(opcode - ISTORE)),
        ISTORE_0..=ASTORE_3 => {
            Op::Store(((opcode - ISTORE_0) % 4).into(), width((opcode - ISTORE_0) / 4))
        }
        IASTORE..=SASTORE => Op::ArrayStore(width(opcode - IASTORE)),
        POP..=POP2 => Op::Pop(opcode - POP + 1),
        DUP..=DUP2_X2 => Op::Duplicate { count: (opcode - DUP) / 3 + 1, below: (opcode - DUP) % 3 },
        SWAP => Op::Swap,
        IADD..=DREM => Op::Binary(ARITHMETIC[from(IADD) / 4], width((opcode - IADD) % 4)),
        INEG..=DNEG => Op::Negate(width(opcode - INEG)),
        ISHL..=LXOR => Op::Binary(BITWISE[from(ISHL) / 2], width((opcode - ISHL) % 2)),
        IINC => Op::Increment(bytes.read_u8()?.into(), bytes.read_i8()?.into()),
        I2L..=I2S => Op::Convert(width((opcode - I2L) / 3), CONVERSIONS[from(I2L)]),
        LCMP..=DCMPG => Op::Compare {
            width: if matches!(opcode, FCMPL | FCMPG) { 1 } else { 2 },
            if_unordered: if matches!(opcode, FCMPL | DCMPL) { -1 } else { 1 },
        },
        IFEQ..=IFLE => Op::If(TESTS[from(IFEQ)], Comparand::Zero, jump(bytes)?),
        IF_ICMPEQ..=IF_ACMPNE => {
            Op::If(TESTS[from(IF_ICMPEQ) % 6], Comparand::Operand, jump(bytes)?)
        }
        GOTO => Op::Goto(jump(bytes)?),
        JSR => bytes.skip(2).map(|()| Op::Subroutine)?,
        RET => bytes.skip(1).map(|()| Op::Subroutine)?,
        TABLESWITCH..=LOOKUPSWITCH => decode_switch(opcode == TABLESWITCH, offset, bytes)?,
        IRETURN..=ARETURN => Op::Return(width(opcode - IRETURN)),
        RETURN => Op::Return(0),
        GETSTATIC => Op::GetStatic(bytes.read_u16()?),
        PUTSTATIC => Op::PutStatic(bytes.read_u16()?),
        GETFIELD => Op::GetField(bytes.read_u16()?),
        PUTFIELD => Op::PutField(bytes.read_u16()?),
        INVOKEVIRTUAL => Op::Invoke(Dispatch::Virtual, bytes.read_u16()?),
        INVOKESPECIAL => Op::Invoke(Dispatch::Special, bytes.read_u16()?),
        INVOKESTATIC => Op::Invoke(Dispatch::Static, bytes.read_u16()?),
        INVOKEINTERFACE => Op::Invoke(Dispatch::Virtual, (bytes.read_u32()? >> 16) as u16),
        INVOKEDYNAMIC => Op::InvokeDynamic((bytes.read_u32()? >> 16) as u16),
        NEW => Op::New(bytes.read_u16()?),
        NEWARRAY => {
            let array = ARRAYS.get(usize::from(bytes.read_u8()?.wrapping_sub(4)));
            Op::NewPrimitiveArray(array.ok_or(Damage("bad array type".into()))?)
        }
        ANEWARRAY => Op::NewArray(bytes.read_u16()?),
        ARRAYLENGTH => Op::ArrayLength,
        ATHROW => Op::Throw,
        CHECKCAST => Op::CheckCast(bytes.read_u16()?),
        INSTANCEOF => Op::InstanceOf(bytes.read_u16()?),
        MONITORENTER => Op::EnterMonitor,
        MONITOREXIT => Op::ExitMonitor,
        WIDE => match (bytes.read_u8()?, bytes.read_u16()?) {
            (inner @ ILOAD..=ALOAD, slot) => Op::Load(slot, width(inner - ILOAD)),
            (inner @ ISTORE..=ASTORE, slot) => Op::Store(slot, width(inner - ISTORE)),
            (IINC, slot) => Op::Increment(slot, bytes.read_i16()?),
            _ => Op::Subroutine,
        },
        MULTIANEWARRAY => Op::NewMultiArray(bytes.read_u16()?, bytes.read_u8()?),
        IFNULL..=IFNONNULL => Op::If(TESTS[from(IFNULL)], Comparand::Null, jump(bytes)?),
        GOTO_W => Op::Goto(offset.wrapping_add_signed(bytes.read_i32()? as isize)),
        JSR_W => bytes.skip(4).map(|()| Op::Subroutine)?,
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
