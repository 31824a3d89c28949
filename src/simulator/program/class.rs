//! Classes and members as the JVM links them (JVMS 5.4).

use super::code::{Code, Op, Target, Width};
use crate::base::constant::Constant;
use crate::base::flags::Flags;
use crate::classfile::{ClassFile, Member};
use ristretto_classfile::Constant as PoolEntry;
use std::fmt::{self, Display, Formatter};
use std::sync::OnceLock;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Named on the command line; results are about these.
    Input,
    ClassPath,
    Jdk,
    /// An array or a primitive type.
    BuiltIn,
    Missing,
}

pub struct JvmClass {
    /// Dense, in the order of loading, which differs from run to run.
    pub number: usize,
    /// With slashes; a descriptor for an array.
    pub name: &'static str,
    pub role: Role,
    pub flags: Flags,
    pub file: Option<ClassFile>,
    pub superclass: Option<&'static JvmClass>,
    pub interfaces: Vec<&'static JvmClass>,
    pub component: Option<&'static JvmClass>,
    /// Kept here for the simulator, which decides it.
    pub is_simulated: OnceLock<bool>,
    pub(super) members: OnceLock<Members>,
    pub(super) ancestry: OnceLock<Vec<&'static JvmClass>>,
    pub(super) links: OnceLock<super::link::Links>,
}

#[derive(Default)]
pub struct Members {
    pub statics: Vec<Field>,
    /// With the inherited ones first, so that a field's slot is the same in every subclass.
    pub layout: Vec<&'static Field>,
    pub methods: Vec<Method>,
}

pub struct Field {
    pub owner: &'static JvmClass,
    pub name: &'static str,
    pub descriptor: &'static str,
    pub flags: Flags,
    pub constant: Option<Constant>,
    /// Among the statics of its class, or in an object.
    pub slot: usize,
}

pub struct Method {
    pub owner: &'static JvmClass,
    pub name: &'static str,
    pub descriptor: &'static str,
    pub flags: Flags,
    /// The descriptors of its parameters and of its result.
    pub parameters: Vec<&'static str>,
    pub result: &'static str,
    member: Option<&'static Member>,
    code: OnceLock<Option<Box<Code>>>,
}

pub fn width_of(descriptor: &str) -> Width {
    match descriptor {
        "V" => 0,
        "J" | "D" => 2,
        _ => 1,
    }
}

/// The descriptors of a method's parameters and of its result.
pub fn split_descriptor(descriptor: &'static str) -> (Vec<&'static str>, &'static str) {
    let (mut rest, result) =
        descriptor.trim_start_matches('(').split_once(')').unwrap_or(("", "V"));
    let mut parameters = Vec::new();
    while !rest.is_empty() {
        let element = rest.trim_start_matches('[');
        let last = if element.starts_with('L') { element.find(';') } else { Some(0) };
        let length = last.map_or(rest.len(), |last| rest.len() - element.len() + last + 1);
        let (parameter, after) = rest.split_at_checked(length).unwrap_or((rest, ""));
        parameters.push(parameter);
        rest = after;
    }
    (parameters, result)
}

pub(super) const PRIMITIVES: [(&str, &str); 9] = [
    ("Z", "boolean"),
    ("B", "byte"),
    ("S", "short"),
    ("C", "char"),
    ("I", "int"),
    ("J", "long"),
    ("F", "float"),
    ("D", "double"),
    ("V", "void"),
];

/// The name under which the type of a descriptor is loaded.
pub fn class_name_in(descriptor: &str) -> &str {
    match PRIMITIVES.iter().find(|primitive| primitive.0 == descriptor) {
        Some(primitive) => primitive.1,
        None if descriptor.starts_with('[') => descriptor,
        None => descriptor.get(1..).unwrap_or("").trim_end_matches(';'),
    }
}

/// A descriptor as source code spells the type, without its package.
pub fn type_name(descriptor: &str) -> String {
    let element = descriptor.trim_start_matches('[');
    let name = match PRIMITIVES.iter().find(|primitive| primitive.0 == element) {
        Some(primitive) => primitive.1,
        None => {
            let class = element.strip_prefix('L').unwrap_or(element).trim_end_matches(';');
            class.rsplit('/').next().unwrap_or(class)
        }
    };
    name.to_owned() + &"[]".repeat(descriptor.len() - element.len())
}

/// Of a binary name with slashes.
pub fn package_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(package, _)| package)
}

pub(super) fn flags_of(access_flags: u16) -> Flags {
    Flags::from_bits_truncate(access_flags.into())
}

impl JvmClass {
    /// Whether its initialization is the program's concern.
    pub fn is_program(&self) -> bool {
        matches!(self.role, Role::Input | Role::ClassPath)
    }

    pub fn is_input(&self) -> bool {
        self.role == Role::Input
    }

    pub fn is_missing(&self) -> bool {
        self.role == Role::Missing
    }

    /// The number or string at an index of its pool.
    pub fn pool_constant(&self, index: u16) -> Option<Constant> {
        let file = self.file.as_ref()?;
        let descriptor = match file.pool.get(index)? {
            PoolEntry::Integer(_) => "I",
            PoolEntry::Long(_) => "J",
            PoolEntry::Float(_) => "F",
            PoolEntry::Double(_) => "D",
            PoolEntry::String(_) => "Ljava/lang/String;",
            _ => return None,
        };
        file.constant(index, descriptor).ok()
    }

    /// The descriptor of the method type at an index of its pool.
    pub fn method_type_at(&self, index: u16) -> Option<&'static str> {
        let file = self.file.as_ref()?;
        file.text(*file.pool.try_get_method_type(index).ok()?).ok()
    }

    pub fn is_interface(&self) -> bool {
        self.flags.contains(Flags::INTERFACE)
    }

    pub fn descriptor(&self) -> String {
        match PRIMITIVES.iter().find(|primitive| primitive.1 == self.name) {
            Some(primitive) => primitive.0.to_owned(),
            None if self.component.is_some() => self.name.to_owned(),
            None => format!("L{};", self.name),
        }
    }

    pub fn simple_name(&self) -> String {
        type_name(&self.descriptor())
    }

    pub fn source_file(&self) -> Option<&'static str> {
        let file = self.file.as_ref()?;
        file.text(file.attributes.index("SourceFile").ok()??).ok()
    }

    pub fn package(&self) -> &'static str {
        package_of(self.name)
    }

    pub fn nest_host(&self) -> &'static str {
        let declared =
            |file: &ClassFile| file.name_at(file.attributes.index("NestHost").ok()??).ok();
        self.file.as_ref().and_then(declared).unwrap_or(self.name)
    }

    /// The class itself, unless it is an array.
    pub fn element_type(&'static self) -> &'static JvmClass {
        std::iter::successors(Some(self), |array| array.component).last().unwrap_or(self)
    }

    /// From `InnerClasses`: the simple name, which is empty if it has none, and the declared flags.
    pub fn nesting(&self) -> Option<(&'static str, Flags)> {
        let file = self.file.as_ref()?;
        let mut table = file.attributes.reader("InnerClasses")?;
        (0..table.read_u16().ok()?).find_map(|_| {
            let [inner, _, name, flags] = [(); 4].map(|()| table.read_u16().unwrap_or(0));
            let is_own = file.name_at(inner).ok()? == self.name;
            is_own.then(|| (file.text(name).unwrap_or(""), flags_of(flags)))
        })
    }

    pub fn members(&'static self) -> &'static Members {
        self.members.get_or_init(|| {
            let layout = self.superclass.map(|parent| parent.members().layout.clone());
            let mut members = Members { layout: layout.unwrap_or_default(), ..Members::default() };
            let Some(file) = &self.file else { return members };
            for member in &file.fields {
                let Member { name, descriptor, .. } = *member;
                let flags = flags_of(member.access_flags);
                let constant = file.constant_value(member).ok().flatten();
                let field = |slot| Field { owner: self, name, descriptor, flags, constant, slot };
                if flags.is_static() {
                    members.statics.push(field(members.statics.len()));
                } else {
                    members.layout.push(clinit_grammar::arena::alloc(field(members.layout.len())));
                }
            }
            members.methods.extend(file.methods.iter().map(|member| Method {
                member: Some(member),
                ..Method::without_code(self, member.name, member.descriptor, member.access_flags)
            }));
            members
        })
    }

    pub fn superclasses(&'static self) -> impl Iterator<Item = &'static JvmClass> {
        std::iter::successors(Some(self), |class| class.superclass)
    }

    /// Each once, with its own superinterfaces before it (JVMS 5.5, step 7).
    pub fn superinterfaces(&'static self) -> Vec<&'static JvmClass> {
        fn collect(class: &'static JvmClass, found: &mut Vec<&'static JvmClass>) {
            for &interface in &class.interfaces {
                if !found.contains(&interface) {
                    collect(interface, found);
                    found.push(interface);
                }
            }
        }
        let mut found = Vec::new();
        collect(self, &mut found);
        found
    }

    /// The class itself, its superclasses, and then all their interfaces.
    pub fn ancestry(&'static self) -> impl Iterator<Item = &'static JvmClass> {
        let ancestry = self.ancestry.get_or_init(|| {
            let mut all: Vec<&JvmClass> = self.superclasses().collect();
            for interface in self.superclasses().flat_map(JvmClass::superinterfaces) {
                if !all.contains(&interface) {
                    all.push(interface);
                }
            }
            all
        });
        ancestry.iter().copied()
    }

    pub fn has_instance_method_body(&'static self) -> bool {
        let mut methods = self.members().methods.iter();
        methods.any(|method| !method.flags.intersects(Flags::ABSTRACT | Flags::STATIC))
    }

    /// The supertypes that are initialized before it, in order.
    pub fn initialized_supertypes(&'static self) -> Vec<&'static JvmClass> {
        if self.is_interface() {
            return Vec::new();
        }
        let interfaces = self.superinterfaces().into_iter();
        let interfaces = interfaces.filter(|each| each.has_instance_method_body());
        self.superclass.into_iter().chain(interfaces).collect()
    }

    /// `None` if a missing class leaves it open.
    pub fn is_subtype_of(&'static self, other: &'static JvmClass) -> Option<bool> {
        if let (Some(own), Some(wanted)) = (self.component, other.component) {
            return own.is_subtype_of(wanted);
        }
        if self.ancestry().any(|ancestor| ancestor == other) {
            return Some(true);
        }
        self.ancestry().all(|ancestor| ancestor.role != Role::Missing).then_some(false)
    }

    pub fn is_error(&'static self) -> bool {
        self.superclasses().any(|class| class.name == "java/lang/Error")
    }

    pub fn declared_method(&'static self, name: &str, descriptor: &str) -> Option<&'static Method> {
        let mut methods = self.members().methods.iter();
        methods.find(|method| method.name == name && method.descriptor == descriptor)
    }

    pub fn initializer(&'static self) -> Option<&'static Method> {
        self.declared_method("<clinit>", "()V")
    }

    /// JVMS 5.4.3.3: in the class and its superclasses, else the most specific in an interface.
    pub fn find_method(&'static self, name: &str, descriptor: &str) -> Option<&'static Method> {
        let declared = |class: &'static JvmClass| class.declared_method(name, descriptor);
        self.superclasses().find_map(declared).or_else(|| {
            let inherited = self.ancestry().filter(|each| each.is_interface()).filter_map(declared);
            let inherited =
                inherited.filter(|m| !m.flags.intersects(Flags::STATIC | Flags::PRIVATE));
            inherited.reduce(|best, next| {
                let is_below =
                    |a: &Method, b: &Method| a.owner.is_subtype_of(b.owner) == Some(true);
                let is_better = best.flags.is_abstract() && !is_below(best, next);
                if is_better || is_below(next, best) { next } else { best }
            })
        })
    }

    /// The method that a virtual call of `resolved` reaches on an instance (JVMS 5.4.6).
    pub fn select(&'static self, resolved: &'static Method) -> Option<&'static Method> {
        if resolved.flags.is_private() {
            return Some(resolved);
        }
        let is_open = resolved.flags.intersects(Flags::PUBLIC | Flags::PROTECTED);
        let reach = |class: &&JvmClass| is_open || class.package() == resolved.owner.package();
        self.superclasses().find(reach)?.find_method(resolved.name, resolved.descriptor)
    }

    /// JVMS 5.4.3.2
    pub fn find_field(&'static self, name: &str) -> Option<&'static Field> {
        let members = self.members();
        let own = members.layout.iter().copied().filter(|field| field.owner == self);
        let supertypes = self.interfaces.iter().copied().chain(self.superclass);
        let declared = members.statics.iter().chain(own).find(|field| field.name == name);
        declared.or_else(|| supertypes.into_iter().find_map(|parent| parent.find_field(name)))
    }
}

impl Field {
    pub fn is_assertion_flag(&self) -> bool {
        self.name == "$assertionsDisabled" && self.flags.contains(Flags::SYNTHETIC)
    }
}

impl Method {
    pub(super) fn without_code(
        owner: &'static JvmClass,
        name: &'static str,
        descriptor: &'static str,
        access_flags: u16,
    ) -> Method {
        let ((parameters, result), flags) = (split_descriptor(descriptor), flags_of(access_flags));
        let (member, code) = (None, OnceLock::new());
        Method { owner, name, descriptor, flags, parameters, result, member, code }
    }

    /// `None` if it is abstract, native, missing or damaged.
    pub fn code(&self) -> Option<&Code> {
        let decode = || {
            Code::decode(self.owner.file.as_ref()?, self.member?.attributes.reader("Code")?).ok()
        };
        self.code.get_or_init(|| decode().map(Box::new)).as_deref()
    }

    /// Its operations, each with its index.
    pub fn ops(&self) -> impl Iterator<Item = (Target, &Op)> {
        self.code().into_iter().flat_map(|code| &code.instructions).map(|each| &each.op).enumerate()
    }

    pub fn is_initializer(&self) -> bool {
        self.name == "<clinit>"
    }
}

/// The binary name, with dots.
impl Display for JvmClass {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.pad(&self.name.replace('/', "."))
    }
}

impl Display for Field {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.owner, self.name)
    }
}

impl Display for Method {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.owner, self.name)
    }
}

crate::base::identity::compare_by_address!(JvmClass, Field, Method);
