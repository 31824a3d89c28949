//! The call site of `SwitchBootstraps`, and the constants that stand for its labels.

use crate::backend::ir::{
    Bootstrap, Dynamic, HandleKind, MemberRef, PoolEntry, descriptor, method_descriptor,
};
use crate::backend::lower::context::Context;
use crate::model::symbols::{Field, Type, is_erased_subtype};
use clinit_grammar::{Name, arena};

/// Before it, every selector is passed to `typeSwitch` as an `Object`, even an enum or a number.
const EXACT_SWITCH_RELEASE: u8 = 23;

/// The type of the variable that holds a selector.
pub fn held_type(selector: Type, cx: Context) -> Type {
    if cx.options.target >= EXACT_SWITCH_RELEASE { selector } else { cx.types.object() }
}

pub fn search_site(selector: Type, labels: &[PoolEntry]) -> &'static Dynamic {
    let name = if is_enum(selector) { "enumSwitch" } else { "typeSwitch" };
    let method = MemberRef::library(
        "java/lang/runtime/SwitchBootstraps",
        name,
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;\
         Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;",
    );
    arena::alloc(Dynamic {
        bootstrap: Bootstrap { method, arguments: arena::copy(labels) },
        name: Name::new(name),
        descriptor: method_descriptor([selector, Type::Int], Type::Int),
    })
}

fn is_enum(ty: Type) -> bool {
    ty.class().is_some_and(|class| class.is_enum())
}

/// For a pattern of this type.
pub fn type_label(pattern: Type, held: Type, cx: Context) -> PoolEntry {
    let ty = if is_erased_subtype(held, pattern) { held } else { pattern };
    if !ty.is_primitive() || !held.is_primitive() {
        return PoolEntry::class(cx.types.boxed(ty));
    }
    let method = MemberRef::library(
        "java/lang/invoke/ConstantBootstraps",
        "primitiveClass",
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)\
         Ljava/lang/Class;",
    );
    PoolEntry::Dynamic(arena::alloc(Dynamic {
        bootstrap: Bootstrap { method, arguments: &[] },
        name: descriptor(ty),
        descriptor: Name::new("Ljava/lang/Class;"),
    }))
}

/// Its name, or else an `EnumDesc`, which names a constant without initializing its class.
pub fn enum_label(constant: &Field, held: Type) -> PoolEntry {
    let name = PoolEntry::string(constant.name.as_str());
    if is_enum(held) {
        return name;
    }
    let describe_class = MemberRef::library(
        "java/lang/constant/ClassDesc",
        "of",
        "(Ljava/lang/String;)Ljava/lang/constant/ClassDesc;",
    );
    let describe_constant = MemberRef::library(
        "java/lang/Enum$EnumDesc",
        "of",
        "(Ljava/lang/constant/ClassDesc;Ljava/lang/String;)Ljava/lang/Enum$EnumDesc;",
    );
    let class = PoolEntry::string(&constant.owner.dotted_binary_name());
    invoked(describe_constant, &[invoked(describe_class.in_interface(), &[class]), name])
}

/// The constant that a static factory of its own class returns.
fn invoked(factory: MemberRef, arguments: &[PoolEntry]) -> PoolEntry {
    let method = MemberRef::library(
        "java/lang/invoke/ConstantBootstraps",
        "invoke",
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;\
         Ljava/lang/invoke/MethodHandle;[Ljava/lang/Object;)Ljava/lang/Object;",
    );
    let arguments =
        [&[PoolEntry::MethodHandle(HandleKind::InvokeStatic, factory)], arguments].concat();
    PoolEntry::Dynamic(arena::alloc(Dynamic {
        bootstrap: Bootstrap { method, arguments: arena::copy(&arguments) },
        name: method.name,
        descriptor: Name::new(&format!("L{};", factory.owner)),
    }))
}
