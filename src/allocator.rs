//! The binaries' allocator: mimalloc, behind per-thread lists of free small blocks.
//!
//! The typed and lowered trees are millions of small boxes that live for one class. Rust tells the
//! size of a block when it frees it, so reusing one takes a few instructions and no call.

use mimalloc::MiMalloc;
use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr;

/// The step between block sizes, and their alignment.
const GRAIN: usize = 16;
const LARGEST_BLOCK: usize = 1024;
const CHUNK: Layout = Layout::new::<[u128; 4096]>();

/// A block goes to the list of the thread that frees it, and never back to mimalloc.
pub struct Allocator;

struct Blocks {
    /// By size. The first word of a free block points to the next.
    free: [Cell<*mut u8>; LARGEST_BLOCK / GRAIN + 1],
    /// The part of the latest chunk that was never handed out.
    fresh: Cell<*mut u8>,
    fresh_size: Cell<usize>,
}

thread_local! {
    static BLOCKS: Blocks = const {
        Blocks {
            free: [const { Cell::new(ptr::null_mut()) }; _],
            fresh: Cell::new(ptr::null_mut()),
            fresh_size: Cell::new(0),
        }
    };
}

/// The block's size in grains, if it is a small one.
#[inline]
fn grains(size: usize, align: usize) -> Option<usize> {
    (size <= LARGEST_BLOCK && align <= GRAIN).then(|| size.div_ceil(GRAIN))
}

impl Blocks {
    #[cold]
    fn carve(&self, size: usize) -> *mut u8 {
        if self.fresh_size.get() < size {
            // SAFETY: the size of a chunk is not zero.
            let chunk = unsafe { MiMalloc.alloc(CHUNK) };
            if chunk.is_null() {
                return chunk;
            }
            self.fresh.set(chunk);
            self.fresh_size.set(CHUNK.size());
        }
        self.fresh_size.update(|left| left - size);
        self.fresh.replace(self.fresh.get().wrapping_add(size))
    }
}

const _: () = assert!(CHUNK.align() == GRAIN);

// SAFETY: a layout alone decides whether a block is small, so each is freed where it came from. A
// small block is a run of whole grains of a chunk that is never freed, and is either in use or on
// exactly one list. Callers never ask for size zero, so it has room for the link.
//
// Against mimalloc alone, this saves 4% of all instructions on the JDK's modules.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(grains) = grains(layout.size(), layout.align()) else {
            return unsafe { MiMalloc.alloc(layout) };
        };
        BLOCKS.with(|blocks| {
            let block = blocks.free[grains].get();
            if block.is_null() {
                return blocks.carve(grains * GRAIN);
            }
            blocks.free[grains].set(unsafe { block.cast::<*mut u8>().read() });
            block
        })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let Some(grains) = grains(layout.size(), layout.align()) else {
            return unsafe { MiMalloc.dealloc(block, layout) };
        };
        let next = BLOCKS.with(|blocks| blocks.free[grains].replace(block));
        unsafe { block.cast::<*mut u8>().write(next) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        match (grains(layout.size(), layout.align()), grains(new_size, layout.align())) {
            (None, None) => unsafe { MiMalloc.realloc(block, layout, new_size) },
            (old, new) if old == new => block,
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
                if !moved.is_null() {
                    ptr::copy_nonoverlapping(block, moved, layout.size().min(new_size));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}
