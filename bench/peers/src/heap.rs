//! A constant-time allocator that remembers the most that was allocated at once.

use core::alloc::{GlobalAlloc, Layout};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use embedded_alloc::TlsfHeap;

#[global_allocator]
pub static HEAP: Heap = Heap {
    blocks: TlsfHeap::empty(),
    live_bytes: AtomicUsize::new(0),
    peak_bytes: AtomicUsize::new(0),
};

pub struct Heap {
    blocks: TlsfHeap,
    live_bytes: AtomicUsize,
    peak_bytes: AtomicUsize,
}

impl Heap {
    /// Takes all the RAM between the statics and the stack.
    ///
    /// # Safety
    /// Call it once, before anything is allocated.
    pub unsafe fn take_free_ram(&self) {
        unsafe extern "C" {
            static _stack_end: u32;
        }
        let start = cortex_m_rt::heap_start().addr();
        // SAFETY: the linker puts nothing in this range.
        unsafe {
            self.blocks
                .init(start, (&raw const _stack_end).addr() - start)
        };
    }

    pub fn peak_bytes(&self) -> usize {
        self.peak_bytes.load(Relaxed)
    }
}

// SAFETY: both calls go unchanged to an allocator.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let live_bytes = self.live_bytes.fetch_add(layout.size(), Relaxed) + layout.size();
        self.peak_bytes.fetch_max(live_bytes, Relaxed);
        unsafe { self.blocks.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.live_bytes.fetch_sub(layout.size(), Relaxed);
        unsafe { self.blocks.dealloc(block, layout) }
    }
}
