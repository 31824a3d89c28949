//! Scans the methods that unknown code may call, for what they may initialize, read and write.

use super::*;
use crate::base::flags::Flags;
use crate::simulator::program::Op;

/// The JDK calls these by reflection, although no supertype declares them.
const SERIALIZATION_HOOKS: [&str; 4] = ["readObject", "readResolve", "writeObject", "writeReplace"];

impl Simulator<'_> {
    /// Libraries call the methods that they declare; the program calls those that it was seen to.
    pub(super) fn offer(&mut self, receiver: Receiver) {
        let class = match receiver {
            Receiver::Mirror(class) => return self.may_reflect_on(class),
            Receiver::Member(member) => return self.may_use(member),
            Receiver::Instance(class) => class,
            Receiver::Lambda(site) => self.program.class_of_descriptor(site.result),
        };
        let has_missing = class.ancestry().any(|ancestor| ancestor.role == Role::Missing);
        for method in class.ancestry().flat_map(|ancestor| &ancestor.members().methods) {
            let is_called = has_missing
                || !method.owner.is_program()
                || self.unfollowed.selector_names.contains(method.name);
            if SERIALIZATION_HOOKS.contains(&method.name) {
                self.unfollowed.may_run(method);
            } else if is_called && !method.flags.is_static() && method.name != "<init>" {
                self.may_dispatch(receiver, method);
            }
        }
    }

    /// A library that is handed a class may initialize it, and take an enum's constants.
    fn may_reflect_on(&mut self, class: &'static JvmClass) {
        self.may_initialize(class);
        if class.is_program() && class.flags.contains(Flags::ENUM) {
            let statics = class.members().statics.iter();
            let constants = statics.filter(|field| field.flags.contains(Flags::ENUM));
            constants.for_each(|field| self.may_access(field, false));
        }
    }

    fn may_use(&mut self, member: Member) {
        match member {
            Member::Field(field) if field.flags.is_static() => {
                self.may_access(field, !field.flags.is_final());
            }
            Member::Field(field) => self.may_initialize(field.owner),
            Member::Method(method) if member.has_receiver() => self.add_selector(method),
            Member::Method(method) => {
                if member.is_constructor() {
                    self.may_create(method.owner);
                }
                self.may_invoke(Dispatch::Static, method);
            }
        }
    }

    pub(super) fn add_selector(&mut self, method: &'static Method) {
        if method.flags.is_private() {
            self.unfollowed.may_run(method);
        } else if self.unfollowed.selectors.insert(method) {
            self.unfollowed.selector_names.insert(method.name);
            for index in 0..self.unfollowed.offered {
                self.may_dispatch(self.unfollowed.escaped[index], method);
            }
        }
    }

    fn may_dispatch(&mut self, receiver: Receiver, method: &'static Method) {
        match receiver {
            Receiver::Instance(class) if class.is_subtype_of(method.owner) != Some(false) => {
                let selected = self.select(class, method);
                selected.into_iter().for_each(|found| self.unfollowed.may_run(found));
            }
            Receiver::Lambda(site) if site.name == method.name => {
                if let Some((dispatch, target)) = site.implementation(self.program) {
                    if target.name == "<init>" {
                        self.may_create(target.owner);
                    }
                    self.may_invoke(dispatch, target);
                }
            }
            Receiver::Lambda(_) if method.owner.is_interface() => self.unfollowed.may_run(method),
            _ => {}
        }
    }

    fn may_invoke(&mut self, dispatch: Dispatch, method: &'static Method) {
        self.scan_reflection(method);
        self.environment.see_call(method);
        match dispatch {
            Dispatch::Virtual => return self.add_selector(method),
            Dispatch::Static => self.may_initialize(method.owner),
            Dispatch::Special => {}
        }
        self.unfollowed.may_run(method);
    }

    fn may_create(&mut self, class: &'static JvmClass) {
        if class.is_program() {
            self.may_initialize(class);
            self.unfollowed.add_receiver(Receiver::Instance(class));
        }
    }

    /// Only facts depend on when that happens. The other goals initialize a class where they meet
    /// it.
    fn may_initialize(&mut self, class: &'static JvmClass) {
        if self.settings.goal == Goal::Facts && class.is_program() {
            self.may_initialize_after(class, self.unfollowed.user);
        }
    }

    fn may_initialize_after(&mut self, class: &'static JvmClass, user: Option<&'static JvmClass>) {
        if self.heap.status(class).is_some_and(|status| status != Status::Maybe) {
            return;
        }
        self.log.enter(Entrance { class, after: user.into_iter().collect(), is_followed: false });
        if self.unfollowed.initialized.insert(class) {
            for supertype in class.initialized_supertypes().into_iter().filter(|it| it.is_program())
            {
                self.may_initialize_after(supertype, Some(class));
            }
            self.log_request(class, Cause::Unfollowed, Manner::Simulated);
            self.log.start(class);
            class.initializer().into_iter().for_each(|method| self.unfollowed.may_run(method));
        }
    }

    fn may_access(&mut self, field: &'static Field, writes: bool) {
        self.may_initialize(field.owner);
        if writes {
            self.unfollowed.written.insert(field);
        }
        if field.owner.is_program() && self.unfollowed.touched.insert(field) {
            self.escape([self.heap.stored(field)]);
        }
    }

    pub(super) fn scan(&mut self, method: &'static Method) {
        let (program, class) = (self.program, method.owner);
        for (_, op) in method.ops() {
            match *op {
                Op::GetStatic(index) | Op::PutStatic(index) => {
                    if let Some(field) = program.field_at(class, index) {
                        self.may_access(field, matches!(op, Op::PutStatic(_)));
                    }
                }
                Op::Invoke(dispatch, index) => {
                    if let Some(callee) = program.method_at(class, index) {
                        self.may_invoke(dispatch, callee);
                    }
                }
                Op::InvokeDynamic(index) => {
                    let site = program.call_site_at(class, index);
                    if let Some(site) = site.filter(|site| site.implementation(program).is_some()) {
                        let interfaces = program.class_of_descriptor(site.result).ancestry();
                        let with_code = interfaces.filter(|each| each.has_instance_method_body());
                        with_code.for_each(|interface| self.may_initialize(interface));
                        self.unfollowed.add_receiver(Receiver::Lambda(site));
                    }
                }
                Op::New(index) => {
                    program.class_at(class, index).into_iter().for_each(|c| self.may_create(c))
                }
                Op::LoadConstant(index, _) => {
                    if let Some(named) = program.class_at(class, index) {
                        self.unfollowed.add_receiver(Receiver::Mirror(named));
                    }
                }
                _ => {}
            }
        }
    }

    /// Reflection on something unknown can reach any member of the program.
    pub(super) fn scan_reflection(&mut self, method: &'static Method) {
        if !models::runs_any_code(method) || self.heap.is_in_jdk_initializer() {
            return;
        }
        self.watch.throws.see_unknown_reflection();
        if self.settings.goal == Goal::Facts
            && !std::mem::replace(&mut self.unfollowed.reflects_on_all, true)
        {
            self.unfollowed.user = None;
            for class in self.program.inputs() {
                self.may_create(class);
                let members = class.members();
                for field in &members.statics {
                    self.may_access(field, !field.flags.is_final());
                }
                let methods = members.methods.iter().filter(|method| !method.is_initializer());
                methods.for_each(|method| self.unfollowed.may_run(method));
            }
        }
    }
}
