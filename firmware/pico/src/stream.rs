//! Sends each rectangle of a frame by DMA while the next one is filled.

use carom_display::Frame;
use embedded_dma::ReadBuffer;
use embedded_graphics::{pixelcolor::Rgb565, prelude::Point, primitives::Rectangle};
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiBus;
use embedded_hal_nb::{nb::block, spi::FullDuplex};

use crate::hal::dma::{CH0, Channel, single_buffer};
use crate::{Output, Spi};

/// Four rows of a panel 320 pixels wide, and two of the widest that any controller drives.
pub const BUFFER_BYTES: usize = 4 * 320 * 2;

const COLUMN_RANGE: u8 = 0x2A;
const ROW_RANGE: u8 = 0x2B;
const WRITE_MEMORY: u8 = 0x2C;

/// A buffer, and how much of it is filled.
struct Pixels {
    buffer: &'static mut [u8],
    len: usize,
}

// SAFETY: the bytes are static and borrowed by this alone, so they stay valid and in place for as
// long as a transfer owns it.
#[allow(unsafe_code)]
unsafe impl ReadBuffer for Pixels {
    type Word = u8;

    unsafe fn read_buffer(&self) -> (*const u8, usize) {
        (self.buffer.as_ptr(), self.len)
    }
}

enum Bus {
    Idle(Channel<CH0>, Pixels, Spi),
    Sending(single_buffer::Transfer<Channel<CH0>, Pixels, Spi>),
}

impl Bus {
    /// Waits for the last bit. DMA finishes sooner, with eight bytes still in SPI's FIFO.
    fn drain(self) -> (Channel<CH0>, Pixels, Spi) {
        let (channel, pixels, mut spi) = match self {
            Self::Idle(channel, pixels, spi) => (channel, pixels, spi),
            Self::Sending(transfer) => transfer.wait(),
        };
        let Ok(()) = spi.flush();
        (channel, pixels, spi)
    }
}

/// The way to a panel that has been woken.
pub struct Stream {
    bus: Bus,
    spare: Pixels,
    dc: Output,
    cs: Output,
    /// Where the panel starts in its controller's memory.
    offset: Point,
}

impl Stream {
    pub fn new(
        spi: Spi,
        channel: Channel<CH0>,
        dc: Output,
        cs: Output,
        offset: Point,
        buffers: &'static mut [[u8; BUFFER_BYTES]; 2],
    ) -> Self {
        let [first, spare] = buffers.each_mut().map(|buffer| Pixels { buffer, len: 0 });
        let bus = Bus::Idle(channel, first, spi);
        Self {
            bus,
            spare,
            dc,
            cs,
            offset,
        }
    }

    /// Sends the whole of `frame`, and comes back when the bus is idle.
    pub fn send(mut self, mut frame: Frame<'_, Rgb565, Rgb565>) -> Self {
        let Ok(()) = self.cs.set_low();
        while let Ok(Some(patch)) = frame.next_bytes(self.spare.buffer) {
            let area = Rectangle::new(patch.area().top_left + self.offset, patch.area().size);
            self.spare.len = patch.pixels().len();
            let (channel, sent, mut spi) = self.bus.drain();
            open_window(&mut spi, &mut self.dc, area);
            self.bus = Bus::Sending(single_buffer::Config::new(channel, self.spare, spi).start());
            self.spare = sent;
        }
        let (channel, sent, spi) = self.bus.drain();
        self.bus = Bus::Idle(channel, sent, spi);
        let Ok(()) = self.cs.set_high();
        self
    }
}

/// Leaves the panel waiting for the pixels of `area`.
fn open_window(spi: &mut Spi, dc: &mut Output, area: Rectangle) {
    let range = |start: i32, length: u32| (start << 16 | (start + length as i32 - 1)).to_be_bytes();
    let corner = area.top_left;
    command(spi, dc, COLUMN_RANGE, &range(corner.x, area.size.width));
    command(spi, dc, ROW_RANGE, &range(corner.y, area.size.height));
    command(spi, dc, WRITE_MEMORY, &[]);
}

#[inline]
fn command(spi: &mut Spi, dc: &mut Output, code: u8, arguments: &[u8]) {
    let Ok(()) = dc.set_low();
    write(spi, &[code]);
    let Ok(()) = dc.set_high();
    write(spi, arguments);
}

/// Sends `bytes` and waits for the last bit. `SpiBus::write` would also wait after each byte.
#[inline]
fn write(spi: &mut Spi, bytes: &[u8]) {
    for &byte in bytes {
        let Ok(()) = block!(FullDuplex::write(spi, byte));
    }
    let Ok(()) = spi.flush();
}
