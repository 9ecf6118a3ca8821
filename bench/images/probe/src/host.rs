//! The link to the benchmark: QEMU's standard input and output, through semihosting.
//!
//! Output is a series of records: a tag and a length in bytes, each a little-endian word, and then
//! the payload. `bench/src/record.rs` reads them.

use bytemuck::Pod;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::chip::call_host;

// Semihosting's operations, the modes of a file, and the reason for an ordinary exit.
const OPEN: usize = 0x01;
const WRITE: usize = 0x05;
const READ: usize = 0x06;
const EXIT: usize = 0x18;
const READ_BINARY: usize = 1;
const WRITE_BINARY: usize = 5;
const APPLICATION_EXIT: usize = 0x2_0026;

static INPUT: AtomicUsize = AtomicUsize::new(0);
static OUTPUT: AtomicUsize = AtomicUsize::new(0);

#[derive(Clone, Copy)]
pub enum Tag {
    Calibration = 1,
    Step = 2,
    Balls = 3,
    #[cfg(target_arch = "arm")]
    Sample = 4,
    Counter = 5,
    End = 6,
    Failure = 7,
    Bodies = 8,
}

pub fn connect() {
    let console = c":tt";
    for (handle, mode) in [(&INPUT, READ_BINARY), (&OUTPUT, WRITE_BINARY)] {
        // SAFETY: the name is a C string of the length given.
        let opened = unsafe {
            call(
                OPEN,
                [console.as_ptr() as usize, mode, console.count_bytes()],
            )
        };
        handle.store(opened, Relaxed);
    }
}

pub fn receive<T: Pod, const N: usize>() -> [T; N] {
    let mut values = [T::zeroed(); N];
    let length = size_of_val(&values);
    // SAFETY: the host writes at most `length` bytes, and any bytes are a valid `T`.
    let unread = unsafe {
        call(
            READ,
            [INPUT.load(Relaxed), values.as_mut_ptr() as usize, length],
        )
    };
    if unread != 0 {
        crate::fail("its input ended early");
    }
    values
}

#[inline(never)]
pub fn send(tag: Tag, parts: &[&[u8]]) {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    write(bytemuck::bytes_of(&[tag as u32, length as u32]));
    parts.iter().for_each(|part| write(part));
}

pub fn send_words(tag: Tag, words: &[u32]) {
    send(tag, &[bytemuck::cast_slice(words)]);
}

fn write(bytes: &[u8]) {
    // SAFETY: the host only reads the slice. Its pipe blocks, so it takes all of it.
    unsafe {
        call(
            WRITE,
            [OUTPUT.load(Relaxed), bytes.as_ptr() as usize, bytes.len()],
        )
    };
}

pub fn exit() -> ! {
    loop {
        // SAFETY: it takes the reason itself.
        unsafe { call_host(EXIT, APPLICATION_EXIT) };
    }
}

/// # Safety
/// `arguments` must be what the operation takes.
unsafe fn call(operation: usize, arguments: [usize; 3]) -> usize {
    // SAFETY: the caller's.
    unsafe { call_host(operation, arguments.as_ptr() as usize) }
}
