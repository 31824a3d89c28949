//! The names that a class file records for a method's parameters.

use super::{BinaryClass, takes_enclosing_instance};
use crate::classfile::{Attributes, ClassFile, Damage, Member};
use crate::model::symbols::{Flags, Method, Type};
use clinit_grammar::Name;

/// Each with whether it is `final`. Empty if the class file does not tell.
pub fn parameters_of(method: &Method) -> Vec<(Name, bool)> {
    let Some((BinaryClass { file, .. }, member)) = BinaryClass::declaration_of(method) else {
        return Vec::new();
    };
    let hidden = usize::from(takes_enclosing_instance(method));
    let is_of_enum = method.is_constructor() && method.owner.is_enum();
    let first_slot = usize::from(!method.flags.is_static()) + if is_of_enum { 2 } else { hidden };
    from_parameter_table(file, member, method.parameters.len())
        .or_else(|_| from_variable_table(file, member, method.parameters, first_slot))
        .unwrap_or_default()
}

fn missing() -> Damage {
    Damage("no names of parameters".into())
}

/// JVMS 4.7.24. Like javac, it takes no name of a parameter that the source does not have.
fn from_parameter_table(
    file: &ClassFile,
    member: &Member,
    count: usize,
) -> Result<Vec<(Name, bool)>, Damage> {
    const SYNTHETIC_OR_MANDATED: u16 = 0x9000;
    let mut table = member.attributes.reader("MethodParameters").ok_or_else(missing)?;
    let mut written = Vec::new();
    for _ in 0..table.read_u8()? {
        let (name, flags) = (table.read_u16()?, table.read_u16()?);
        if flags & SYNTHETIC_OR_MANDATED == 0 {
            let is_final = Flags::from_bits_truncate(flags.into()).is_final();
            written.push((Name::new(file.text(name)?), is_final));
        }
    }
    if written.len() == count { Ok(written) } else { Err(missing()) }
}

/// JVMS 4.7.13
fn from_variable_table(
    file: &ClassFile,
    member: &Member,
    types: &[Type],
    mut slot: usize,
) -> Result<Vec<(Name, bool)>, Damage> {
    let mut code = member.attributes.reader("Code").ok_or_else(missing)?;
    code.skip(4)?;
    let length = code.read_u32()?;
    code.skip(length as usize)?;
    let handlers = code.read_u16()?;
    code.skip(8 * usize::from(handlers))?;
    let attributes = Attributes::read(file.pool, &mut code)?;
    let mut table = attributes.reader("LocalVariableTable").ok_or_else(missing)?;
    let mut names = Vec::new();
    for _ in 0..table.read_u16()? {
        let (start, _length) = (table.read_u16()?, table.read_u16()?);
        let (name, _descriptor, slot) = (table.read_u16()?, table.read_u16()?, table.read_u16()?);
        if start == 0 {
            names.push((usize::from(slot), file.text(name)?));
        }
    }
    let parameters = types.iter().map(|ty| {
        let name = names.iter().find(|it| it.0 == slot).ok_or_else(missing)?.1;
        slot += 1 + usize::from(matches!(ty, Type::Long | Type::Double));
        Ok((Name::new(name), false))
    });
    parameters.collect()
}
