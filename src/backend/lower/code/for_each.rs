//! The enhanced `for` statement (JLS 14.14.2).

use super::CodeLowerer;
use super::conversion::cast_if_needed;
use crate::backend::ir::{At, Expr, ExprKind, Loop, MemberRef, Stmt, StmtKind};
use crate::backend::javac_order::start::start_of;
use crate::model::symbols::{Class, Method, Type, is_erased_subtype};
use crate::semantics::typed::{ForEach, JumpTarget};
use clinit_grammar::ast::{BinaryOperator, IncrementOperator};
use clinit_grammar::names;

/// The parts of the basic `for` statement.
struct Iteration {
    init: Vec<Stmt>,
    has_next: Expr,
    next: Expr,
    update: Vec<Stmt>,
}

impl<'a> CodeLowerer<'a, '_> {
    pub fn for_each(&mut self, repeated: &'a ForEach, label: JumpTarget) -> Stmt {
        let source = self.typed_value(&repeated.iterable);
        let at = start_of(&repeated.iterable, &source);
        let is_array = source.ty.component().is_some();
        let Iteration { init, has_next, mut next, update } = if is_array {
            self.array_iteration(source, at)
        } else {
            self.iterator_iteration(source, at)
        };
        let ty = self.erased_type(repeated.variable);
        if !is_array && !ty.is_primitive() {
            self.require_cast_to(ty, at);
            next = at.cast(next, ty);
        }
        // javac leaves it to the JVM that an array's element has a further bound of its type variable.
        let needs_nothing =
            is_array && next.ty.is_reference() && ty.class().is_some_and(Class::is_interface);
        let next =
            if needs_nothing { next } else { self.cx.coerce(next, repeated.element, ty, at) };
        let declaration = at.declare(repeated.variable, next);
        let body = self.statement(&repeated.body);
        let end = body.end().filter(|_| !is_array);
        let body = at.block(vec![declaration, body], end);
        let condition = Some((has_next, at.0));
        let repeated = Loop { label, init, condition, body, update, tests_first: true };
        at.statement(StmtKind::Loop(Box::new(repeated)))
    }

    fn array_iteration(&mut self, source: Expr, at: At) -> Iteration {
        let temporaries = [("arr$", source.ty), ("len$", Type::Int), ("i$", Type::Int)];
        let [array, length, index] = temporaries.map(|(name, ty)| self.named_temporary(name, ty));
        let read = |variable| self.local(variable, at);
        let step = ExprKind::Increment(IncrementOperator::PreIncrement, Box::new(read(index)));
        Iteration {
            init: vec![
                at.declare(array, source),
                at.declare(length, at.length(read(array))),
                at.declare(index, at.int(0)),
            ],
            has_next: at.test(BinaryOperator::Less, read(index), read(length)),
            next: at.element(read(array), read(index)),
            update: vec![at.run(at.expr(step, Type::Int))],
        }
    }

    fn iterator_iteration(&mut self, source: Expr, at: At) -> Iteration {
        let iterable = self.cx.types.known.iterable;
        let source = cast_if_needed(source, iterable.erasure());
        let site = source.ty.class().unwrap_or(iterable);
        let iterator_type = self.cx.library_type("java/util/Iterator");
        let (method, result) = match iterator_method(site) {
            Some(method) => (self.nest.method_ref(method, source.ty, at), method.result.erasure()),
            None => {
                let method =
                    MemberRef::library("java/lang/Iterable", "iterator", "()Ljava/util/Iterator;");
                (method.in_interface(), iterator_type)
            }
        };
        let iterator = self.named_temporary("i$", iterator_type);
        let ask = |name, descriptor, result| {
            let method = MemberRef::library("java/util/Iterator", name, descriptor).in_interface();
            at.call(method, vec![at.local(iterator, iterator_type)], result)
        };
        let first = cast_if_needed(at.call(method, vec![source], result), iterator_type);
        Iteration {
            init: vec![at.declare(iterator, first)],
            has_next: ask("hasNext", "()Z", Type::Boolean),
            next: ask("next", "()Ljava/lang/Object;", self.cx.types.object()),
            update: Vec::new(),
        }
    }
}

/// The declaration with the most specific result.
fn iterator_method(site: &'static Class) -> Option<&'static Method> {
    let classes = site.superclasses().chain(site.ancestors().iter().copied());
    let all = classes.flat_map(|class| class.members().methods_named(names::ITERATOR)).copied();
    all.filter(|method| method.parameters.is_empty()).reduce(|best, other| {
        let [old, new] = [best, other].map(|method| method.result.erasure());
        if old != new && is_erased_subtype(new, old) { other } else { best }
    })
}
