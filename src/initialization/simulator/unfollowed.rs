//! Accounts for code that is not interpreted: native methods, missing classes, calls on unknown
//! objects, other threads, and whatever lies past a limit.
//!
//! Objects that such code can reach have escaped. The program's methods that it may call are
//! scanned, not run, for the classes they may initialize and the statics they may touch. All this
//! only grows during a run, since a callback may come at any later time.

use super::models::Member;
use super::*;
use crate::initialization::program::{CallSite, Dispatch, Field, Op, Role};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// Unless all facts must hold, a run scans only so many methods, the nearest first, and a few more
/// for each method of the program that it gives up.
const MOST_SCANNED: usize = 300;
const SCANNED_WHEN_GIVING_UP: usize = 20;
/// Their fields are not all final, but no code changes what they stand for.
const IMMUTABLE: [&str; 2] = ["java/util/Locale", "sun/util/locale/BaseLocale"];

/// Something of the program that unknown code may call methods on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Receiver {
    Instance(&'static Class),
    Lambda(&'static CallSite),
    /// A class that reflection may be used on.
    Mirror(&'static Class),
    /// What a reflected member, a handle or a service's provider leads to.
    Member(Member),
}

#[derive(Clone, Default)]
pub(super) struct Unfollowed {
    receivers: FxHashSet<Receiver>,
    /// In the order of their escape. Those from `offered` on have not met unknown code yet.
    escaped: Vec<Receiver>,
    offered: usize,
    /// The methods that were called on unknown objects.
    selectors: FxHashSet<&'static Method>,
    selector_names: FxHashSet<&'static str>,
    pub scanned: FxHashSet<&'static Method>,
    skipped: FxHashSet<&'static Method>,
    pending: VecDeque<&'static Method>,
    initialized: FxHashSet<&'static Class>,
    written: FxHashSet<&'static Field>,
    touched: FxHashSet<&'static Field>,
    /// The class of the method that is being scanned.
    user: Option<&'static Class>,
    reflects_on_all: bool,
    pub has_redirected_console: bool,
    pub has_changed_assertions: bool,
}

impl Unfollowed {
    pub fn may_initialize(&self, class: &'static Class) -> bool {
        self.initialized.contains(class)
    }

    #[inline]
    pub fn may_write(&self, field: &'static Field) -> bool {
        !self.written.is_empty() && self.written.contains(field)
    }

    pub fn written_fields(&self) -> Vec<&'static Field> {
        self.written.iter().copied().collect()
    }

    #[inline]
    pub fn may_touch(&self, field: &'static Field) -> bool {
        !self.touched.is_empty() && self.touched.contains(field)
    }

    fn add_receiver(&mut self, receiver: Receiver) {
        if self.receivers.insert(receiver) {
            self.escaped.push(receiver);
        }
    }

    fn may_run(&mut self, method: &'static Method) {
        if method.owner.is_program() && self.scanned.insert(method) {
            self.pending.push_back(method);
        }
    }
}

impl Simulator<'_> {
    /// Marks the objects that can be reached from `values` as held by unknown code.
    pub(super) fn escape(&mut self, values: impl IntoIterator<Item = Value>) {
        let mut pending: Vec<Value> = values.into_iter().filter(|v| v.object().is_some()).collect();
        while let Some(value) = pending.pop() {
            let Some(object) = self.object(value).filter(|object| !object.has_escaped) else {
                continue;
            };
            if IMMUTABLE.contains(&object.class.name) {
                continue;
            }
            pending.extend(object.slots.iter().filter(|slot| slot.object().is_some()));
            let size = object.slots.len();
            // The mark of an array of references also keeps it from being searched again.
            let holds_references = object.class.component.is_some_and(|each| each.name != "byte");
            let is_frozen = object.is_frozen && !holds_references;
            let receiver = match object.kind {
                Kind::Lambda(site) => Some(Receiver::Lambda(site)),
                Kind::Mirror(class) => Some(Receiver::Mirror(class)),
                kind if let Some(member) = kind.member() => Some(Receiver::Member(member)),
                _ => Some(Receiver::Instance(object.class)).filter(|_| object.class.is_program()),
            };
            receiver.into_iter().for_each(|receiver| self.unfollowed.add_receiver(receiver));
            self.steps += size as u64 / 8;
            if !is_frozen && let Some(object) = self.object_to_mark(value) {
                object.has_escaped = true;
            }
        }
    }

    /// Skips all or the rest of a method, whose frame holds `values`, and stands in for its result.
    pub(super) fn give_up(
        &mut self,
        method: &'static Method,
        values: &[Value],
        reason: &'static Reason,
    ) -> Value {
        let is_own_doing = matches!(reason, Reason::Unsupported) && !method.owner.is_program();
        let result = self.unknown(if is_own_doing || method.code().is_none() {
            Reason::Call(method)
        } else {
            *reason
        });
        values.iter().for_each(|&value| _ = self.used(value));
        self.escape(values.iter().copied());
        // The rest of one of the JDK's initializers may have filled what its statics hold.
        if self.held.last() == Some(&method.owner)
            && method.code().is_some()
            && let Some(statics) = self.shared.statics.get(method.owner)
        {
            self.escape(statics.values.clone());
        }
        if let ("<init>", Some(&this)) = (method.name, values.first()) {
            let field_count = method.owner.members().layout.len();
            if let Some(object) = self.object_mut(this) {
                object.slots.iter_mut().take(field_count).for_each(|slot| *slot = result);
            }
        }
        self.scan_skipped(method);
        self.scan_reflection(method);
        self.meet_unknown_code();
        self.may_throw(Value::first_reason(&[result]));
        result
    }

    /// What it would have set must not seem to hold its default, however much was scanned before.
    fn scan_skipped(&mut self, method: &'static Method) {
        if self.settings.goal == Goal::Facts || !method.owner.is_program() {
            return self.unfollowed.may_run(method);
        }
        if self.unfollowed.skipped.insert(method) {
            let backlog = std::mem::replace(&mut self.unfollowed.pending, [method].into());
            self.unfollowed.scanned.insert(method);
            for _ in 0..SCANNED_WHEN_GIVING_UP {
                let Some(next) = self.unfollowed.pending.pop_front() else { break };
                self.scan(next);
            }
            let rest = std::mem::replace(&mut self.unfollowed.pending, backlog);
            self.unfollowed.pending.extend(rest);
        }
    }

    pub(super) fn call_on_unknown_receiver(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Value {
        let reason = Value::first_reason(arguments);
        self.note_effect(Effect::Unknown(*reason));
        self.escape(arguments.iter().copied());
        self.add_selector(method);
        self.scan_reflection(method);
        self.meet_unknown_code();
        self.may_throw(reason);
        Value::unknown(reason)
    }

    /// Unknown code runs now, and may call back into whatever has escaped.
    pub(super) fn meet_unknown_code(&mut self) {
        while !self.is_in_jdk_initializer() {
            if self.settings.goal != Goal::Facts && self.unfollowed.scanned.len() > MOST_SCANNED {
                break;
            } else if let Some(method) = self.unfollowed.pending.pop_front() {
                self.unfollowed.user = Some(method.owner);
                self.scan(method);
                self.unfollowed.user = None;
            } else if let Some(&receiver) = self.unfollowed.escaped.get(self.unfollowed.offered) {
                self.unfollowed.offered += 1;
                self.offer(receiver);
            } else {
                break;
            }
        }
    }

    /// Libraries call the methods that they declare; the program calls those that it was seen to.
    fn offer(&mut self, receiver: Receiver) {
        let class = match receiver {
            // A library that is handed a class may initialize it, as serialization does.
            Receiver::Mirror(class) => return self.may_initialize(class),
            Receiver::Member(member) => return self.may_use(member),
            Receiver::Instance(class) => class,
            Receiver::Lambda(site) => self.program.class_of_descriptor(site.result),
        };
        let has_missing = class.ancestry().any(|ancestor| ancestor.role == Role::Missing);
        for method in class.ancestry().flat_map(|ancestor| &ancestor.members().methods) {
            let is_called = has_missing
                || !method.owner.is_program()
                || self.unfollowed.selector_names.contains(method.name);
            if is_called && !method.flags.is_static() && method.name != "<init>" {
                self.may_dispatch(receiver, method);
            }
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

    fn add_selector(&mut self, method: &'static Method) {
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
        match dispatch {
            Dispatch::Virtual => return self.add_selector(method),
            Dispatch::Static => self.may_initialize(method.owner),
            Dispatch::Special => {}
        }
        self.unfollowed.may_run(method);
    }

    fn may_create(&mut self, class: &'static Class) {
        if class.is_program() {
            self.may_initialize(class);
            self.unfollowed.add_receiver(Receiver::Instance(class));
        }
    }

    /// Only facts depend on when that happens. The other goals initialize a class where they meet it.
    fn may_initialize(&mut self, class: &'static Class) {
        if self.settings.goal == Goal::Facts && class.is_program() {
            self.may_initialize_after(class, self.unfollowed.user);
        }
    }

    fn may_initialize_after(&mut self, class: &'static Class, user: Option<&'static Class>) {
        if self.status(class).is_some_and(|status| status != Status::Maybe) {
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
            self.escape([self.stored(field)]);
        }
    }

    fn scan(&mut self, method: &'static Method) {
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
                    let named = program.class_at(class, index);
                    named
                        .into_iter()
                        .for_each(|named| self.unfollowed.add_receiver(Receiver::Mirror(named)));
                }
                _ => {}
            }
        }
    }

    /// Reflection on something unknown can reach any member of the program.
    fn scan_reflection(&mut self, method: &'static Method) {
        if models::runs_any_code(method)
            && !self.is_in_jdk_initializer()
            && self.settings.goal == Goal::Facts
            && !std::mem::replace(&mut self.unfollowed.reflects_on_all, true)
        {
            self.unfollowed.user = None;
            for class in self.program.inputs() {
                self.may_create(class);
                let members = class.members();
                members
                    .statics
                    .iter()
                    .for_each(|field| self.may_access(field, !field.flags.is_final()));
                let methods = members.methods.iter().filter(|method| !method.is_initializer());
                methods.for_each(|method| self.unfollowed.may_run(method));
            }
        }
    }
}
