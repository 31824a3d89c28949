//! The further arguments of `LambdaMetafactory.altMetafactory`.

use super::{CallSite, JvmClass, Program};

/// The flags of `altMetafactory`.
const IS_SERIALIZABLE: i32 = 1;
const HAS_MARKERS: i32 = 2;
const HAS_BRIDGES: i32 = 4;

/// What `altMetafactory` adds to the class of a lambda.
#[derive(Default)]
pub struct Extras {
    pub interfaces: Vec<&'static JvmClass>,
    pub bridges: Vec<&'static str>,
}

impl Extras {
    /// `None` if the site is damaged.
    pub fn of(site: &CallSite, program: &Program) -> Option<Extras> {
        let mut extras = Extras::default();
        let Some(&[flags, ref rest @ ..]) = site.arguments.get(3..) else { return Some(extras) };
        let number = |index| site.class.pool_constant(index)?.as_int();
        let (flags, mut rest) = (number(flags)?, rest);
        let mut counted = |flag: i32| {
            if flags & flag == 0 {
                return Some(&[][..]);
            }
            let (&count, others) = rest.split_first()?;
            let (list, after) = others.split_at_checked(number(count)? as usize)?;
            rest = after;
            Some(list)
        };
        for &marker in counted(HAS_MARKERS)? {
            extras.interfaces.push(program.class_at(site.class, marker)?);
        }
        for &bridge in counted(HAS_BRIDGES)? {
            extras.bridges.push(site.class.method_type_at(bridge)?);
        }
        if flags & IS_SERIALIZABLE != 0 {
            extras.interfaces.push(program.class("java/io/Serializable"));
        }
        Some(extras)
    }
}
