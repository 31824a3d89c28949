//! `getFields`, `getDeclaredMethods` and their like, whose order is not specified.

use super::*;

/// Common supertypes that have no public field on any JVM.
const WITHOUT_FIELDS: [&str; 6] = [
    "java/io/Serializable",
    "java/lang/Cloneable",
    "java/lang/Comparable",
    "java/lang/Enum",
    "java/lang/Record",
    "java/lang/constant/Constable",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Field,
    Method,
    Constructor,
}

/// Which members a method of `Class` looks at.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub sort: Sort,
    /// Otherwise they are the public ones, with those that are inherited.
    is_declared: bool,
}

impl Query {
    /// For `getField` and `getFields` alike.
    pub fn named(method: &str) -> Option<Query> {
        let rest = method.strip_prefix("get")?;
        let noun = rest.strip_prefix("Declared").unwrap_or(rest);
        let sort = match noun.trim_end_matches('s') {
            "Field" => Sort::Field,
            "Method" => Sort::Method,
            "Constructor" => Sort::Constructor,
            _ => return None,
        };
        Some(Query { sort, is_declared: noun != rest })
    }

    /// In the order in which a search by name goes through them.
    fn searched(self, class: &'static JvmClass) -> Vec<&'static JvmClass> {
        fn for_fields(class: &'static JvmClass, found: &mut Vec<&'static JvmClass>) {
            if !found.contains(&class) {
                found.push(class);
                let parents = class.interfaces.iter().copied().chain(class.superclass);
                parents.for_each(|parent| for_fields(parent, found));
            }
        }
        let mut found = Vec::new();
        match self.sort {
            _ if self.is_declared => found.push(class),
            Sort::Constructor => found.push(class),
            Sort::Field => for_fields(class, &mut found),
            Sort::Method => {
                found.extend(
                    class.ancestry().filter(|each| each.is_interface() || !class.is_interface()),
                );
            }
        }
        found
    }

    /// A searched class whose members may be others on the JVM of a run.
    pub fn foreign_ancestor(self, class: &'static JvmClass) -> Option<&'static JvmClass> {
        let is_fixed = |each: &JvmClass| {
            let has_none = self.sort == Sort::Field && WITHOUT_FIELDS.contains(&each.name);
            each.is_program() || each != class && (each.name == "java/lang/Object" || has_none)
        };
        self.searched(class).into_iter().find(|each| !is_fixed(each))
    }

    pub fn members_of(self, class: &'static JvmClass) -> Vec<Member> {
        let mut members = Vec::new();
        for owner in self.searched(class) {
            let is_listed = |member: &Member| match *member {
                _ if !self.is_declared && !member.flags().contains(Flags::PUBLIC) => false,
                Member::Method(method) if owner != class => {
                    class.find_method(method.name, method.descriptor) == Some(method)
                }
                _ => true,
            };
            members.extend(self.declared_by(owner).into_iter().filter(is_listed));
        }
        members
    }

    /// In the order of the class file.
    fn declared_by(self, class: &'static JvmClass) -> Vec<Member> {
        let members = class.members();
        if self.sort != Sort::Field {
            let methods = members.methods.iter().filter(|method| !method.is_initializer());
            let is_wanted =
                |each: &Member| each.is_constructor() == (self.sort == Sort::Constructor);
            return methods.map(Member::Method).filter(is_wanted).collect();
        }
        let mut statics = members.statics.iter();
        let mut others = members.layout.iter().copied().filter(|field| field.owner == class);
        let declared = class.file.iter().flat_map(|file| &file.fields);
        let fields = declared.filter_map(|field| {
            let is_static = Flags::from_bits_truncate(field.access_flags.into()).is_static();
            if is_static { statics.next() } else { others.next() }
        });
        fields.map(Member::Field).collect()
    }
}

/// `None` if the method is no scan, or if its result is unknown.
pub fn scan_members(jvm: &mut Simulator, method: &str, class: &'static JvmClass) -> Option<Value> {
    if method == "getDeclaredClasses" {
        return scan_classes(jvm, class);
    }
    let query = Query::named(method).filter(|_| class.is_program())?;
    let foreign = query.foreign_ancestor(class);
    if foreign.is_some_and(|other| other.is_missing() || !jvm.follows_hotspot()) {
        return None;
    }
    let component = match query.sort {
        Sort::Field => "java/lang/reflect/Field",
        Sort::Method => "java/lang/reflect/Method",
        Sort::Constructor => "java/lang/reflect/Constructor",
    };
    let members = query.members_of(class);
    jvm.reserve(members.len()).ok()?;
    jvm.budget.spend(members.len() as u64);
    let reflected = members.iter().map(|&member| members::reflect(&mut jvm.heap, member)).collect();
    let all = jvm.heap.array_holding(component, reflected);
    if members.len() < 2 || jvm.follows_hotspot() {
        return Some(all);
    }
    jvm.note_effect(Effect::Unknown(Reason::MemberOrder(class)));
    let (class, slots) = (jvm.program.class(component), vec![Value::truth(false), all]);
    let any =
        members.iter().map(|_| jvm.heap.allocate(class, slots.clone(), Kind::Scanned)).collect();
    Some(jvm.heap.array_holding(component, any))
}

fn scan_classes(jvm: &mut Simulator, class: &'static JvmClass) -> Option<Value> {
    let file = class.file.as_ref().filter(|_| class.is_program())?;
    let mut members = Vec::new();
    if let Some(mut table) = file.attributes.reader("InnerClasses") {
        for _ in 0..table.read_u16().ok()? {
            let [inner, outer, _, _] = [(); 4].map(|()| table.read_u16().unwrap_or(0));
            if file.name_at(outer).is_ok_and(|outer| outer == class.name) {
                members.push(jvm.program.class_at(class, inner)?);
            }
        }
    }
    let all = classes::mirrors(&mut jvm.heap, &members);
    if members.len() < 2 || jvm.follows_hotspot() {
        return Some(all);
    }
    jvm.escape([all]);
    let any = jvm.unknown(Reason::MemberOrder(class));
    Some(jvm.heap.array_holding("java/lang/Class", vec![any; members.len()]))
}

/// A use of whichever member a scan put at some position.
pub fn use_any_member(
    jvm: &mut Simulator,
    method: &'static Method,
    this: Value,
    members: &[Member],
    arguments: &[Value],
) -> Modelled {
    let (owner, caller) = (members.first()?.owner(), jvm.stack.caller());
    let is_certain = members.iter().all(|&member| {
        member.owner() == owner
            && !member.has_receiver()
            && access::is_accessible(jvm, this, member, caller) == Some(true)
    });
    if is_certain && let Err(stop) = jvm.initialize(owner, Cause::Reflection) {
        return Some(Err(stop));
    }
    jvm.escape(arguments.iter().copied());
    if method.name.starts_with("get") {
        for &member in members {
            jvm.perhaps_initialize(member.owner());
            if let Member::Field(field) = member
                && field.flags.is_static()
            {
                jvm.escape([jvm.heap.stored(field)]);
            }
        }
    } else {
        jvm.escape([this]);
    }
    jvm.meet_unknown_code();
    Some(Ok(jvm.doubt(Reason::MemberOrder(owner))))
}
