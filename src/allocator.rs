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
const CHUNK_SIZE: usize = 64 << 10;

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
            // SAFETY: the size is not zero, and the alignment is a power of two.
            let chunk =
                unsafe { MiMalloc.alloc(Layout::from_size_align_unchecked(CHUNK_SIZE, GRAIN)) };
            if chunk.is_null() {
                return chunk;
            }
            self.fresh.set(chunk);
            self.fresh_size.set(CHUNK_SIZE);
        }
        self.fresh_size.update(|left| left - size);
        self.fresh.replace(self.fresh.get().wrapping_add(size))
    }
}

/// Huge pages spare a large compilation most of its page faults. A small one never asks for a
/// block this large, and so never waits for one to be cleared.
#[cfg(target_os = "linux")]
fn advise_huge_pages(block: *mut u8, size: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let skipped = block.align_offset(HUGE_PAGE);
    if !block.is_null() && size >= skipped + HUGE_PAGE {
        // SAFETY: the range lies within the block, and this advice changes none of its contents.
        unsafe { libc::madvise(block.add(skipped).cast(), size - skipped, libc::MADV_HUGEPAGE) };
    }
}

// SAFETY: a layout alone decides whether a block is small, so each is freed where it came from. A
// small block is a run of whole grains of a chunk that is never freed, and is either in use or on
// exactly one list. Callers never ask for size zero, so it has room for the link.
//
// Against mimalloc alone, this saves 4% of all instructions on the JDK's modules.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(grains) = grains(layout.size(), layout.align()) else {
            let block = unsafe { MiMalloc.alloc(layout) };
            #[cfg(target_os = "linux")]
            advise_huge_pages(block, layout.size());
            return block;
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
