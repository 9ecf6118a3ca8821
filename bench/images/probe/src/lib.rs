//! Counts a program's instructions under QEMU and reports them to the benchmark.
//!
//! A program calls [`Probe::start`], wraps each step or frame in [`Probe::measure`], and ends with
//! [`Probe::finish`]. The programs that play the benchmark's scenes do so through [`scene::play`].

#![no_std]

pub mod body;
#[cfg_attr(target_arch = "arm", path = "arm/mod.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv/mod.rs")]
mod chip;
mod host;
pub mod scene;
mod stack;

/// Marks `main`, on any chip.
pub use chip::entry;
use chip::{sampler, timer};
use host::Tag;

/// The link to the benchmark, and the timers that measure for it.
pub struct Probe {
    is_sampling: bool,
}

impl Probe {
    /// Connects to the benchmark and times a loop of known length for it.
    pub fn start() -> Self {
        host::connect();
        chip::prepare();
        host::send_words(Tag::Calibration, &timer::calibrate());
        let [sample_period] = host::receive::<u32, 1>();
        sampler::set_period(sample_period);
        Self {
            is_sampling: sample_period > 0,
        }
    }

    /// The switches that the case was given, for a program that makes its own work.
    pub fn switches<const N: usize>(&mut self) -> [bool; N] {
        host::receive::<u8, N>().map(|byte| byte != 0)
    }

    /// The settings that a peer is sent ahead of its scene.
    pub fn settings<const N: usize>(&mut self) -> [f32; N] {
        host::receive()
    }

    /// Counts the instructions of `work` as one step.
    #[inline(never)]
    pub fn measure<T>(&mut self, work: impl FnOnce() -> T) -> T {
        if self.is_sampling {
            sampler::resume();
        }
        timer::restart();
        let result = core::hint::black_box(work());
        let ticks = timer::stop();
        sampler::pause();
        host::send_words(Tag::Step, &[ticks]);
        result
    }

    /// Reports a further figure, such as the bytes that a frame sent. The benchmark shows the mean
    /// of all the values reported under one name.
    pub fn count(&mut self, name: &str, value: u32) {
        host::send(Tag::Counter, &[&value.to_le_bytes(), name.as_bytes()]);
    }

    /// Reports the stack that the program used, and ends it.
    pub fn finish(self) -> ! {
        self.finish_with_heap(0)
    }

    /// The same for a program that had up to `heap_bytes` allocated.
    pub fn finish_with_heap(self, heap_bytes: usize) -> ! {
        host::send_words(Tag::End, &[stack::peak_bytes() as u32, heap_bytes as u32]);
        host::exit()
    }
}

/// Ends the program, and has the benchmark fail with `reason`.
pub fn fail(reason: &str) -> ! {
    sampler::pause();
    host::send(Tag::Failure, &[reason.as_bytes()]);
    host::exit()
}

// Reading the panic's message would link the formatting code, and count it as the library's flash.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    fail("it panicked")
}
