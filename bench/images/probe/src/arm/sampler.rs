//! The profiler: SysTick interrupts the measured code and reports where it was.

use crate::host::{self, Tag};
use core::arch::naked_asm;
use cortex_m::peripheral::SYST;
use cortex_m_rt::ExceptionFrame;

const ON_CORE_CLOCK: u32 = 0b100;
const RUN_AND_INTERRUPT: u32 = 0b011;
const MOST_ADDRESSES: usize = 12;

pub fn set_period(ticks: u32) {
    // SAFETY: nothing else uses SysTick.
    unsafe {
        (*SYST::PTR).csr.write(ON_CORE_CLOCK);
        (*SYST::PTR).rvr.write(ticks);
        (*SYST::PTR).cvr.write(0);
    }
}

/// Goes on from where the count was paused, so that no part of a step is favoured.
pub fn resume() {
    // SAFETY: as in `set_period`.
    unsafe { (*SYST::PTR).csr.write(ON_CORE_CLOCK | RUN_AND_INTERRUPT) };
}

pub fn pause() {
    // SAFETY: as in `set_period`.
    unsafe { (*SYST::PTR).csr.write(ON_CORE_CLOCK) };
}

/// Hands the interrupted code's registers to [`sample`] before any prologue changes them.
#[unsafe(naked)]
#[unsafe(export_name = "SysTick")]
extern "C" fn on_tick() {
    naked_asm!("mov r0, sp", "mov r1, r7", "ldr r2, ={}", "bx r2", ".ltorg", sym sample);
}

/// Sends the program counter, the link register, and the return address of each open frame.
extern "C" fn sample(interrupted: &ExceptionFrame, mut frame: *const u32) {
    pause();
    let mut addresses = [interrupted.pc(); MOST_ADDRESSES];
    addresses[1] = interrupted.lr();
    let mut count = 2;
    // On Thumb targets r7 points at a pair of words: the caller's r7, and the return address.
    while count < MOST_ADDRESSES && frame.is_aligned() && crate::stack::extent().contains(&frame) {
        // SAFETY: the pair is on the stack.
        let [caller, return_address] = unsafe { frame.cast::<[u32; 2]>().read() };
        addresses[count] = return_address;
        count += 1;
        frame = caller as *const u32;
    }
    host::send_words(Tag::Sample, &addresses[..count]);
    resume();
}
