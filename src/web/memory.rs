//! The standard allocator, made to grow a large memory in large steps, and to count what is in use.
//!
//! By itself it asks for 64 KB at a time. V8 counts each step as a whole new buffer and soon collects all its
//! garbage, so a million small allocations beside a million JavaScript objects would take quadratic time.

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use wasm_bindgen::prelude::*;

const PAGE: usize = 1 << 16;
/// A smaller memory is cheap to grow.
const LARGE_MEMORY: usize = 16 << 20;

#[global_allocator]
static ALLOCATOR: Roomy = Roomy;

static IN_USE: AtomicUsize = AtomicUsize::new(0);

/// Leaks show here. The memory's own size never falls, so it only tells of the largest job so far.
#[wasm_bindgen(js_name = bytesInUse)]
pub fn bytes_in_use() -> usize {
    IN_USE.load(Relaxed)
}

struct Roomy;

// SAFETY: every call goes to the standard allocator unchanged.
unsafe impl GlobalAlloc for Roomy {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let pages = memory_size(0);
        let block = unsafe { System.alloc(layout) };
        if !block.is_null() {
            IN_USE.fetch_add(layout.size(), Relaxed);
        }
        if memory_size(0) > pages && layout.size() < PAGE && pages * PAGE >= LARGE_MEMORY {
            // Freed at once, this stays with the allocator. If there is no room for it, nothing is lost.
            let mut spare = Vec::<u8>::new();
            let _ = spare.try_reserve_exact(pages * PAGE / 2);
            black_box(spare);
        }
        block
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let moved = unsafe { System.realloc(block, layout, size) };
        if !moved.is_null() {
            IN_USE.fetch_sub(layout.size(), Relaxed);
            IN_USE.fetch_add(size, Relaxed);
        }
        moved
    }
}
