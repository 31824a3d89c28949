//! The keys for the use of a class or a member.

pub mod auxiliaryclass;
pub mod classfile;
pub mod deprecation;
pub mod identity;
pub mod imports;
pub mod preview;
pub mod proprietary;
pub mod rawtypes;
pub mod restricted;
