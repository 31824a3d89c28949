//! The C headers of classes with native methods, for `-h` (JNI specification, chapter 2).

use crate::base::constant::Constant;
use crate::model::symbols::{Class, Flags, Method, Symbol, Type};
use crate::semantics::typed::{ClassBody, Member};
use std::fmt::{self, Display, Formatter, Write};

pub struct NativeHeader(&'static Class);

/// Of a class and its member classes, those with a native method or a field that is `@Native`.
pub fn native_headers(body: &ClassBody) -> Vec<NativeHeader> {
    let native = body.symbol.package.symbols.known().native;
    let (mut headers, mut is_needed) = (Vec::new(), false);
    for member in &body.members {
        match member {
            Member::Class(member) => headers.extend(native_headers(member)),
            Member::Method(method) => is_needed |= is_native(method.symbol),
            Member::Field(field, _) => {
                is_needed |= Symbol::Field(field).annotation(native).is_some()
            }
            Member::Initializer(..) => {}
        }
    }
    headers.extend(is_needed.then_some(NativeHeader(body.symbol)));
    headers
}

fn is_native(method: &Method) -> bool {
    method.flags.contains(Flags::NATIVE)
}

/// Keeps ASCII letters and digits, applies `replacements`, and escapes the rest.
fn mangle(name: &str, replacements: &[(u8, &str)]) -> String {
    let mut mangled = String::new();
    for unit in name.encode_utf16() {
        let replacement = replacements.iter().find(|pair| u16::from(pair.0) == unit);
        match (u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric), replacement) {
            (Some(letter), _) => mangled.push(letter.into()),
            (_, Some((_, text))) => mangled.push_str(text),
            _ => mangled += &format!("_0{unit:04x}"),
        }
    }
    mangled
}

fn for_linker(name: &str) -> String {
    mangle(name, &[(b'/', "_"), (b'_', "_1"), (b';', "_2"), (b'[', "_3")])
}

fn for_reader(name: &str) -> String {
    mangle(name, &[(b'_', "_")])
}

fn c_type(ty: Type) -> String {
    let name = match ty.erasure() {
        Type::Void => "void",
        Type::Array(component) if component.is_primitive() => return format!("j{component}Array"),
        Type::Array(_) => "jobjectArray",
        Type::Class(ty) => match ty.class.package.symbols.known() {
            known if ty.class == known.string => "jstring",
            known if ty.class == known.class => "jclass",
            known if ty.class.is_subclass_of(known.throwable) => "jthrowable",
            _ => "jobject",
        },
        primitive => return format!("j{primitive}"),
    };
    name.to_owned()
}

fn c_value(constant: Constant) -> Option<String> {
    let text = || String::from_utf8_lossy(&constant.to_text().bytes()).replace("Infinity", "Inf");
    Some(match constant {
        Constant::String(_) => return None,
        Constant::Boolean(value) => format!("{}L", u8::from(value)),
        Constant::Long(value) => format!("{value}LL"),
        Constant::Float(_) => text() + "f",
        Constant::Double(value) if value.is_infinite() => text() + "D",
        Constant::Double(_) => text(),
        _ => format!("{}L", constant.as_int()?),
    })
}

/// A descriptor that names member classes as the source does.
fn write_readable(ty: Type, out: &mut impl Write) -> fmt::Result {
    match ty.erasure() {
        Type::Class(ty) => write!(out, "L{};", ty.class.qualified_name().replace('.', "/")),
        Type::Array(component) => {
            out.write_char('[').and_then(|()| write_readable(*component, out))
        }
        other => out.write_str(super::ir::descriptor(other).as_str()),
    }
}

impl NativeHeader {
    pub fn file_name(&self) -> String {
        self.0.binary_name().as_str().replace(['/', '$'], "_") + ".h"
    }

    fn write_method(&self, method: &Method, class: &str, out: &mut Formatter) -> fmt::Result {
        let name = method.name.as_str();
        write!(out, "/*\n * Class:     {class}\n * Method:    {}\n", for_reader(name))?;
        out.write_str(" * Signature: (")?;
        method.parameters.iter().try_for_each(|&ty| write_readable(ty, out))?;
        out.write_char(')')?;
        write_readable(method.result, out)?;
        let owner = for_linker(self.0.binary_name().as_str());
        write!(out, "\n */\nJNIEXPORT {} JNICALL ", c_type(method.result))?;
        write!(out, "Java_{owner}_{}", for_linker(name))?;
        let overloads = self.0.members().methods_named(method.name).iter();
        if overloads.filter(|other| is_native(other)).count() > 1 {
            let parameters = method.descriptor().as_str()[1..].split(')').next();
            write!(out, "__{}", for_linker(parameters.unwrap_or_default()))?;
        }
        let receiver = if method.flags.is_static() { "jclass" } else { "jobject" };
        write!(out, "\n  (JNIEnv *, {receiver}")?;
        method.parameters.iter().try_for_each(|&ty| write!(out, ", {}", c_type(ty)))?;
        out.write_str(");\n\n")
    }
}

impl Display for NativeHeader {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let class = mangle(&self.0.qualified_name(), &[(b'.', "_"), (b'_', "_"), (b'$', "__")]);
        out.write_str("/* DO NOT EDIT THIS FILE - it is machine generated */\n")?;
        write!(out, "#include <jni.h>\n/* Header for class {class} */\n\n")?;
        write!(out, "#ifndef _Included_{class}\n#define _Included_{class}\n")?;
        out.write_str("#ifdef __cplusplus\nextern \"C\" {\n#endif\n")?;
        let classes: Vec<_> = self.0.superclasses().collect();
        let fields = classes.iter().rev().flat_map(|class| class.members().fields);
        for field in fields.filter(|field| field.flags.is_static()) {
            if let Some(value) = field.constant().and_then(c_value) {
                let name = for_reader(field.name.as_str());
                write!(out, "#undef {class}_{name}\n#define {class}_{name} {value}\n")?;
            }
        }
        for method in self.0.members().methods.iter().filter(|method| is_native(method)) {
            self.write_method(method, &class, out)?;
        }
        out.write_str("#ifdef __cplusplus\n}\n#endif\n#endif\n")
    }
}
