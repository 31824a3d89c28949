//! Memory that lasts as long as the process, for syntax trees, symbols and types.
//!
//! These form one cyclic graph that every thread reads until the compiler exits. Plain `'static`
//! references make it free to share, and nothing is spent on freeing it. Destructors never run.

use bumpalo::Bump;

thread_local! {
    static ARENA: &'static Bump = Box::leak(Box::new(Bump::with_capacity(64 * 1024)));
}

#[inline]
fn arena() -> &'static Bump {
    ARENA.with(|arena| *arena)
}

#[inline]
pub fn alloc<T>(value: T) -> &'static T {
    arena().alloc(value)
}

#[inline]
pub fn copy<T: Copy>(values: &[T]) -> &'static [T] {
    if values.is_empty() { &[] } else { arena().alloc_slice_copy(values) }
}

#[inline]
pub fn collect<T, I>(values: I) -> &'static [T]
where
    I: IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
{
    let values = values.into_iter();
    if values.len() == 0 { &[] } else { arena().alloc_slice_fill_iter(values) }
}

#[inline]
pub fn text(value: &str) -> &'static str {
    arena().alloc_str(value)
}
