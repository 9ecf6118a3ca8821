//! The cycle counter. Under `-icount`, QEMU has it count the machine's nanoseconds. Its low word
//! lasts for 33 million instructions, and the machine's timer tells a step that is longer.

use core::arch::asm;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The low word of `virt`'s timer, which ticks every 100 ns.
const TIME: *const u32 = 0x0200_bff8 as *const u32;
const LONGEST_TIME: u32 = u32::MAX / 100 - 1;

static START_TIME: AtomicU32 = AtomicU32::new(0);
static START_CYCLE: AtomicU32 = AtomicU32::new(0);

#[inline(always)]
pub fn restart() {
    START_TIME.store(time(), Relaxed);
    START_CYCLE.store(cycle(), Relaxed);
}

/// The nanoseconds since [`restart`].
#[inline(always)]
pub fn stop() -> u32 {
    let nanoseconds = cycle().wrapping_sub(START_CYCLE.load(Relaxed));
    if time().wrapping_sub(START_TIME.load(Relaxed)) > LONGEST_TIME {
        crate::fail("a step outlasted the counter, which counts 33 million instructions");
    }
    nanoseconds
}

/// The length of a loop in instructions, and in nanoseconds.
pub fn calibrate() -> [u32; 2] {
    const TURNS: u32 = 500_000;
    restart();
    // SAFETY: the loop changes only its own register.
    unsafe {
        asm!("2: addi {0}, {0}, -1", "bnez {0}, 2b", inout(reg) TURNS => _, options(nostack))
    };
    [2 * TURNS, stop()]
}

#[inline(always)]
fn cycle() -> u32 {
    let count;
    // SAFETY: it only reads a counter.
    unsafe { asm!("csrr {}, mcycle", out(reg) count, options(nostack)) };
    count
}

#[inline(always)]
fn time() -> u32 {
    // SAFETY: it only reads the timer.
    unsafe { TIME.read_volatile() }
}
