//! An SPI bus and a data/command pin that record what a driver does with them.

use std::{cell::RefCell, convert::Infallible, rc::Rc};

use embedded_hal::{
    delay::DelayNs,
    digital::{self, OutputPin},
    spi::{self, ErrorKind, Operation, SpiDevice},
};

#[derive(Clone, Copy)]
pub enum Byte {
    Command(u8),
    Data(u8),
}

#[derive(Default)]
struct Wire {
    is_data: bool,
    bytes: Vec<Byte>,
    fails_after: Option<usize>,
}

/// Clones share one wire, so that one can be the device, one the pin and one the observer.
#[derive(Clone, Default)]
pub struct Bus(Rc<RefCell<Wire>>);

impl Bus {
    /// The bytes since the last call.
    pub fn take(&self) -> Vec<Byte> {
        std::mem::take(&mut self.0.borrow_mut().bytes)
    }

    /// Makes one transaction fail, after this many have gone through.
    pub fn fail_after(&self, transactions: usize) {
        self.0.borrow_mut().fails_after = Some(transactions);
    }
}

impl spi::ErrorType for Bus {
    type Error = ErrorKind;
}

impl SpiDevice for Bus {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), ErrorKind> {
        let wire = &mut *self.0.borrow_mut();
        match wire.fails_after.take() {
            Some(0) => return Err(ErrorKind::Overrun),
            left => wire.fails_after = left.map(|left| left - 1),
        }
        for operation in operations {
            let Operation::Write(bytes) = operation else {
                panic!("a panel is only written to")
            };
            let tag = if wire.is_data {
                Byte::Data
            } else {
                Byte::Command
            };
            wire.bytes.extend(bytes.iter().copied().map(tag));
        }
        Ok(())
    }
}

impl digital::ErrorType for Bus {
    type Error = Infallible;
}

impl OutputPin for Bus {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().is_data = false;
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().is_data = true;
        Ok(())
    }
}

impl DelayNs for Bus {
    fn delay_ns(&mut self, _: u32) {}
}
