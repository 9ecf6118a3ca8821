//! What is particular to Cortex-M.

pub mod sampler;
pub mod timer;

use cortex_m_rt::{ExceptionFrame, exception};
pub use cortex_m_rt::{STACK_PAINT_VALUE, entry};
pub use cortex_m_semihosting::syscall1 as call_host;

/// Makes ready to measure. The start-up code has painted the stack.
pub fn prepare() {
    timer::watch_for_overrun();
}

#[exception]
unsafe fn HardFault(_: &ExceptionFrame) -> ! {
    crate::fail("it had a hard fault")
}
