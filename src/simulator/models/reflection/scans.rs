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

impl Simulator<'_> {
    /// `None` if the method is no scan, or if its result is unknown.
    pub(super) fn scan_members(&mut self, method: &str, class: &'static JvmClass) -> Option<Value> {
        if method == "getDeclaredClasses" {
            return self.scan_classes(class);
        }
        let query = Query::named(method).filter(|_| class.is_program())?;
        let foreign = query.foreign_ancestor(class);
        if foreign.is_some_and(|other| other.is_missing() || !self.follows_hotspot()) {
            return None;
        }
        let component = match query.sort {
            Sort::Field => "java/lang/reflect/Field",
            Sort::Method => "java/lang/reflect/Method",
            Sort::Constructor => "java/lang/reflect/Constructor",
        };
        let members = query.members_of(class);
        self.reserve(members.len()).ok()?;
        self.steps += members.len() as u64;
        let reflected = members.iter().map(|&member| self.reflect(member)).collect();
        let all = self.array_holding(component, reflected);
        if members.len() < 2 || self.follows_hotspot() {
            return Some(all);
        }
        self.note_effect(Effect::Unknown(Reason::MemberOrder(class)));
        let (class, slots) = (self.program.class(component), vec![Value::truth(false), all]);
        let any =
            members.iter().map(|_| self.allocate(class, slots.clone(), Kind::Scanned)).collect();
        Some(self.array_holding(component, any))
    }

    fn scan_classes(&mut self, class: &'static JvmClass) -> Option<Value> {
        let file = class.file.as_ref().filter(|_| class.is_program())?;
        let mut members = Vec::new();
        if let Some(mut table) = file.attributes.reader("InnerClasses") {
            for _ in 0..table.read_u16().ok()? {
                let [inner, outer, _, _] = [(); 4].map(|()| table.read_u16().unwrap_or(0));
                if file.name_at(outer).is_ok_and(|outer| outer == class.name) {
                    members.push(self.program.class_at(class, inner)?);
                }
            }
        }
        let all = self.mirrors(&members);
        if members.len() < 2 || self.follows_hotspot() {
            return Some(all);
        }
        self.escape([all]);
        let any = self.unknown(Reason::MemberOrder(class));
        Some(self.array_holding("java/lang/Class", vec![any; members.len()]))
    }

    /// A use of whichever member a scan put at some position.
    pub(super) fn use_any_member(
        &mut self,
        method: &'static Method,
        this: Value,
        members: &[Member],
        arguments: &[Value],
    ) -> Modelled {
        let (owner, caller) = (members.first()?.owner(), self.caller());
        let is_certain = members.iter().all(|&member| {
            member.owner() == owner
                && !member.has_receiver()
                && self.is_accessible(this, member, caller) == Some(true)
        });
        if is_certain && let Err(stop) = self.initialize(owner, Cause::Reflection) {
            return Some(Err(stop));
        }
        self.escape(arguments.iter().copied());
        if method.name.starts_with("get") {
            for &member in members {
                self.perhaps_initialize(member.owner());
                if let Member::Field(field) = member
                    && field.flags.is_static()
                {
                    self.escape([self.stored(field)]);
                }
            }
        } else {
            self.escape([this]);
        }
        self.meet_unknown_code();
        Some(Ok(self.doubt(Reason::MemberOrder(owner))))
    }
}
