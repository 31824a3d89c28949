//! Lists under construction. An inner list is always finished before the outer one grows, so one
//! stack for each type of item serves them all, and no list costs an allocation of its own.

use super::{Bracket, Builder, Declarator, Modifier, PendingOperator};
use crate::ast::*;
use crate::lexer::Token;
use crate::{Span, arena};
use std::marker::PhantomData;

/// Where an unfinished list begins on its stack.
#[derive(Clone, Copy)]
pub(crate) struct Mark<T>(pub(super) usize, PhantomData<T>);

/// A finished list, and the span from its opening bracket to its closing one.
#[derive(Clone, Copy)]
pub(crate) struct Delimited<T: 'static> {
    pub items: List<T>,
    pub span: Span,
}

/// Large nodes travel through the parser by reference, and are copied into their lists.
pub(crate) trait Listed: Copy {
    type Item: Copy + 'static;
    fn item(self) -> Self::Item;
    fn stack(stacks: &mut Stacks) -> &mut Vec<Self::Item>;
}

macro_rules! stacks {
    (values { $($field:ident: $ty:ty,)* } references { $($by_ref:ident: $target:ty,)* }) => {
        #[derive(Default)]
        pub(crate) struct Stacks {
            $(pub(super) $field: Vec<$ty>,)*
            $(pub(super) $by_ref: Vec<$target>,)*
        }
        $(impl Listed for $ty {
            type Item = $ty;
            fn item(self) -> $ty { self }
            fn stack(stacks: &mut Stacks) -> &mut Vec<$ty> { &mut stacks.$field }
        })*
        $(impl Listed for &'static $target {
            type Item = $target;
            fn item(self) -> $target { *self }
            fn stack(stacks: &mut Stacks) -> &mut Vec<$target> { &mut stacks.$by_ref }
        })*
    };
}

stacks! {
    values {
        brackets: Bracket,
        declarators: Declarator,
        element_values: ElementValue,
        expressions: Expr,
        identifiers: Identifier,
        labels: CaseLabel,
        members: Member,
        modifiers: Modifier,
        operators: PendingOperator,
        pairs: ElementValuePair,
        patterns: Pattern,
        qualified_names: List<Identifier>,
        resources: Resource,
        statements: Stmt,
        type_parameters: TypeParameter,
        types: TypeRef,
    }
    references {
        annotations: Annotation,
        cases: Case,
        catches: Catch,
        variables: Variable,
    }
}

impl Builder<'_> {
    #[inline]
    pub fn mark<T: Listed>(&mut self) -> Mark<T> {
        Mark(T::stack(&mut self.stacks).len(), PhantomData)
    }

    #[inline]
    pub fn start<T: Listed>(&mut self, first: T) -> Mark<T> {
        let list = self.mark();
        self.push(list, first)
    }

    #[inline]
    pub fn push<T: Listed>(&mut self, list: Mark<T>, item: T) -> Mark<T> {
        T::stack(&mut self.stacks).push(item.item());
        list
    }

    #[inline]
    pub fn finish<T: Listed>(&mut self, list: Mark<T>) -> List<T::Item> {
        let stack = T::stack(&mut self.stacks);
        let items = arena::copy(&stack[list.0..]);
        stack.truncate(list.0);
        items
    }

    #[inline]
    pub fn finish_optional<T: Listed>(&mut self, list: Option<Mark<T>>) -> List<T::Item> {
        list.map_or(&[], |list| self.finish(list))
    }

    #[inline]
    pub fn delimited<T: Listed>(
        &mut self,
        open: Token,
        list: Option<Mark<T>>,
        close: Token,
    ) -> Delimited<T::Item> {
        Delimited { items: self.finish_optional(list), span: open.span.to(close.span) }
    }

    /// Ends a list that is not itself part of the tree, by passing each item to `visit`.
    #[inline]
    pub(super) fn consume<T: Listed>(
        &mut self,
        list: Mark<T>,
        mut visit: impl FnMut(&mut Self, T::Item),
    ) {
        for index in list.0..T::stack(&mut self.stacks).len() {
            let item = T::stack(&mut self.stacks)[index];
            visit(self, item);
        }
        T::stack(&mut self.stacks).truncate(list.0);
    }
}
