//! What a world keeps for its calls, and a step does not read.

use super::grab::Grab;

#[derive(Clone, Copy)]
pub(super) struct Ledger {
    /// The serial number of the last thing that was added.
    pub serial: u32,
    /// No ball slot below this is free.
    pub first_free: usize,
    pub grab: Option<Grab>,
}

impl Ledger {
    pub const NEW: Self = Self {
        serial: 0,
        first_free: 0,
        grab: None,
    };

    pub fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }
}
