//! Drives an ST7789 with `lcd-async`, filling one buffer while the other is on the wire.
//!
//! `present` is ready to copy into a firmware. On the desktop, the bus only counts bytes.

use core::{cell::Cell, convert::Infallible};

use carom_display::{Disc, Hsl, PresentError, Renderer, Shapes, ShapesView};
use embassy_futures::{block_on, join::join};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use embedded_hal::digital::{self, OutputPin};
use embedded_hal_async::{
    delay::DelayNs,
    spi::{self, Operation, SpiDevice},
};
use lcd_async::{
    Builder, Display,
    interface::{Interface, SpiInterface},
    models::ST7789,
};

const PANEL: Rectangle = Rectangle::new(Point::zero(), Size::new(240, 320));
const SLOTS: usize = 12;
/// Two rows of two-byte pixels.
type Buffer = [u8; 2 * 240 * 2];

async fn present<I: Interface<Word = u8>>(
    renderer: &mut Renderer<Rgb565, SLOTS>,
    shapes: &ShapesView<Rgb565>,
    buffers: &mut [Buffer; 2],
    display: &mut Display<I, ST7789, impl OutputPin>,
) -> Result<(), PresentError<I::Error>> {
    let mut frame = renderer.frame(shapes, Rgb565::BLACK, PANEL)?;
    let mut fill = |buffer: &mut Buffer| {
        let patch = frame.next_bytes(buffer)?;
        Ok::<_, PresentError<I::Error>>(patch.map(|patch| (patch.area(), patch.pixels().len())))
    };
    let [mut sending, mut filling] = buffers.each_mut();
    let mut ready = fill(sending)?;
    while let Some((Rectangle { top_left, size }, len)) = ready {
        let (x, y) = (top_left.x as u16, top_left.y as u16);
        let send =
            display.show_raw_data(x, y, size.width as u16, size.height as u16, &sending[..len]);
        let (sent, filled) = join(send, async { fill(filling) }).await;
        if let Err(error) = sent {
            // The frame may already have handed over its last patch, and count itself as shown.
            renderer.repaint();
            return Err(PresentError::Display(error));
        }
        ready = filled?;
        core::mem::swap(&mut sending, &mut filling);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = Cell::new(0);
    let mut board = Board { bytes: &bytes };
    let builder = Builder::new(ST7789, SpiInterface::new(board, board));
    let mut display = block_on(builder.init(&mut board)).map_err(|error| format!("{error:?}"))?;

    let mut shapes = Shapes::<Rgb565, SLOTS>::new();
    let mut renderer = Renderer::new();
    let mut buffers = [[0; size_of::<Buffer>()]; 2];
    for frame in 0..5 {
        shapes.clear();
        for ball in 0..SLOTS {
            let centre = [20.0 + 2.0 * frame as f32, 20.0 + 25.0 * ball as f32];
            shapes.add(Disc::new(
                centre,
                8.0,
                Hsl::new(30.0 * ball as f32, 0.7, 0.5).into(),
            ))?;
        }
        bytes.set(0);
        block_on(present(&mut renderer, &shapes, &mut buffers, &mut display))?;
        println!("frame {frame}: {} bytes", bytes.get());
    }
    Ok(())
}

/// Stands in for a HAL's SPI device, data/command pin and timer.
#[derive(Clone, Copy)]
struct Board<'a> {
    bytes: &'a Cell<usize>,
}

impl spi::ErrorType for Board<'_> {
    type Error = Infallible;
}

impl SpiDevice for Board<'_> {
    async fn transaction(&mut self, steps: &mut [Operation<'_, u8>]) -> Result<(), Infallible> {
        for step in steps {
            if let Operation::Write(written) = step {
                self.bytes.update(|count| count + written.len());
            }
        }
        Ok(())
    }
}

impl digital::ErrorType for Board<'_> {
    type Error = Infallible;
}

impl OutputPin for Board<'_> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl DelayNs for Board<'_> {
    async fn delay_ns(&mut self, _: u32) {}
}
