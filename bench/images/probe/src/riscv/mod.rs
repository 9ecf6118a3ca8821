//! What is particular to RISC-V.

pub mod timer;

use core::arch::asm;

pub use riscv_rt::entry;

pub const STACK_PAINT_VALUE: u32 = 0xcccc_cccc;

/// Makes ready to measure, by painting the stack below this call.
pub fn prepare() {
    // SAFETY: nothing lives below the stack pointer, and the loop uses no stack.
    unsafe {
        asm!(
            "2: sw {paint}, 0({word})",
            "addi {word}, {word}, 4",
            "bltu {word}, sp, 2b",
            word = inout(reg) crate::stack::extent().start => _,
            paint = in(reg) STACK_PAINT_VALUE,
        );
    }
}

/// Makes a semihosting call: a breakpoint between two idle shifts, uncompressed and in one page.
///
/// # Safety
/// `argument` must be what the operation takes.
pub unsafe fn call_host(mut operation: usize, argument: usize) -> usize {
    // SAFETY: the caller's.
    unsafe {
        asm!(
            ".balign 16",
            ".option push",
            ".option norvc",
            "slli x0, x0, 0x1f",
            "ebreak",
            "srai x0, x0, 7",
            ".option pop",
            inout("a0") operation,
            in("a1") argument,
        );
    }
    operation
}

#[unsafe(export_name = "ExceptionHandler")]
fn on_exception(_: &riscv_rt::TrapFrame) -> ! {
    crate::fail("it had an exception")
}

/// There is no profiler for RISC-V.
pub mod sampler {
    pub fn set_period(ticks: u32) {
        if ticks > 0 {
            crate::fail("only Cortex-M code can be profiled");
        }
    }

    pub fn resume() {}

    pub fn pause() {}
}
