//! Memory that lasts as long as the process, for syntax trees, symbols and types.
//!
//! These form one cyclic graph that every thread reads until the compiler exits. Plain `'static`
//! references make it free to share, and nothing is spent on freeing it. Destructors never run.
//!
//! The exception is what belongs to the bodies of one file. That is [`transient`], and its memory
//! serves the next file once the [`region`] around it ends.

use bumpalo::Bump;
use std::cell::Cell;

type Slot = Cell<Option<&'static Bump>>;

thread_local! {
    static LASTING: &'static Bump = Box::leak(Box::new(Bump::with_capacity(64 * 1024)));
    /// Where values go now, unless that is `LASTING`.
    static CURRENT: Slot = const { Cell::new(None) };
    static REGION: Slot = const { Cell::new(None) };
    /// The memory of the last region, for the next.
    static SPARE: Cell<Option<Bump>> = const { Cell::new(None) };
}

#[inline]
fn arena() -> &'static Bump {
    CURRENT.get().unwrap_or_else(|| LASTING.with(|arena| *arena))
}

/// Gives a slot its earlier value again, even after a panic.
struct Restore(&'static std::thread::LocalKey<Slot>, Option<&'static Bump>);

impl Drop for Restore {
    #[inline]
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

/// What `build` allocates lasts only as long as the region around this call, if there is one. So
/// it must not fill any cache or layer of a symbol.
#[inline]
pub fn transient<T>(build: impl FnOnce() -> T) -> T {
    let _restore = Restore(&CURRENT, CURRENT.replace(REGION.get()));
    build()
}

/// Nothing is transient in `build`, which may then fill a layer of a symbol.
pub fn lasting<T>(build: impl FnOnce() -> T) -> T {
    let _restore = Restore(&REGION, REGION.take());
    build()
}

/// Frees at its end what was [`transient`] in `work`. That is a third of the memory of a large
/// compilation, and the time to clear it.
///
/// # Safety
///
/// Nothing that was transient in `work` may be used afterwards, although its type says `'static`.
pub unsafe fn region<T>(work: impl FnOnce() -> T) -> T {
    let mut memory = SPARE.take().unwrap_or_default();
    // SAFETY: the slot is restored before `memory` is reset or moved, and the caller vouches for
    // the references into it.
    let borrowed = unsafe { &*std::ptr::from_ref(&memory) };
    let restore = Restore(&REGION, REGION.replace(Some(borrowed)));
    let result = work();
    drop(restore);
    // A test must fail if it reads what is gone, so then the memory is not kept intact.
    if cfg!(debug_assertions) {
        // SAFETY: each range is one that the arena handed out, and nothing refers to it any more.
        unsafe {
            memory.iter_allocated_chunks_raw().for_each(|(at, size)| at.write_bytes(!0, size))
        }
    }
    memory.reset();
    SPARE.set(Some(memory));
    result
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

/// Never transient, since names are made of it.
#[inline]
pub fn text(value: &str) -> &'static str {
    LASTING.with(|arena| &*arena.alloc_str(value))
}
