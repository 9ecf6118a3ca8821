//! Frames through `mipidsi`, decoded from the SPI bytes as a controller would.

use carom_display::{Disc, PresentError};
use embedded_graphics::{
    pixelcolor::{Rgb565, raw::RawU16},
    prelude::*,
    primitives::Rectangle,
};
use mipidsi::{
    Builder,
    interface::SpiInterface,
    models::{ILI9341Rgb565, Model, ST7789},
    options::{Orientation, Rotation},
};
use proptest::{prelude::*, sample::select};

use crate::{
    bus::{Bus, Byte},
    panel::{Panel, Screen},
    scene::{self, Item, film},
};

/// The memory of both controllers.
const MEMORY: Size = Size::new(240, 320);

const SET_COLUMNS: u8 = 0x2A;
const SET_ROWS: u8 = 0x2B;
const WRITE_MEMORY: u8 = 0x2C;
const SET_ADDRESS_MODE: u8 = 0x36;

#[derive(Default)]
struct Controller {
    address_mode: u8,
    columns: [i32; 2],
    rows: [i32; 2],
}

impl Controller {
    /// The pixels that these bytes write, by their place in memory.
    fn decode(&mut self, bytes: &[Byte]) -> Vec<Pixel<Rgb565>> {
        let mut pixels = Vec::new();
        for message in bytes.chunk_by(|_, next| matches!(next, Byte::Data(_))) {
            let values: Vec<u8> = message
                .iter()
                .map(|&(Byte::Command(value) | Byte::Data(value))| value)
                .collect();
            let mut words = values[1..]
                .as_chunks()
                .0
                .iter()
                .map(|&pair| u16::from_be_bytes(pair));
            match values[0] {
                SET_COLUMNS => self.columns.fill_with(|| words.next().unwrap().into()),
                SET_ROWS => self.rows.fill_with(|| words.next().unwrap().into()),
                SET_ADDRESS_MODE => self.address_mode = values[1],
                WRITE_MEMORY => {
                    let [first, last] =
                        [0, 1].map(|end| Point::new(self.columns[end], self.rows[end]));
                    let window = Rectangle::with_corners(first, last);
                    assert!(words.len() <= window.points().count());
                    let pixel = |(at, word)| Pixel(self.place(at), RawU16::new(word).into());
                    pixels.extend(window.points().zip(words).map(pixel));
                }
                _ => {}
            }
        }
        pixels
    }

    /// Bit 5 of the address mode exchanges the axes, bit 6 mirrors columns and bit 7 rows.
    fn place(&self, address: Point) -> Point {
        let is_set = |bit: u8| self.address_mode >> bit & 1 == 1;
        let Point { x, y } = if is_set(5) {
            Point::new(address.y, address.x)
        } else {
            address
        };
        let x = if is_set(6) {
            MEMORY.width as i32 - 1 - x
        } else {
            x
        };
        let y = if is_set(7) {
            MEMORY.height as i32 - 1 - y
        } else {
            y
        };
        Point::new(x, y)
    }
}

/// Where in the picture a place in memory is seen, on glass that covers `glass` and is turned.
fn seen_at(place: Point, glass: Rectangle, rotation: Rotation) -> Point {
    let (near, far) = (
        place - glass.top_left,
        glass.bottom_right().unwrap() - place,
    );
    match rotation {
        Rotation::Deg0 => near,
        Rotation::Deg90 => Point::new(near.y, far.x),
        Rotation::Deg180 => far,
        Rotation::Deg270 => Point::new(far.y, near.x),
    }
}

fn play(
    model: impl Model<ColorFormat = Rgb565>,
    film: &[Vec<Item>],
    glass: Rectangle,
    rotation: Rotation,
) {
    let (bus, mut batch) = (Bus::default(), [0; 101]);
    let mut display = Builder::new(
        model,
        SpiInterface::new(bus.clone(), bus.clone(), &mut batch),
    )
    .display_size(glass.size.width as u16, glass.size.height as u16)
    .display_offset(glass.top_left.x as u16, glass.top_left.y as u16)
    .orientation(Orientation::new().rotate(rotation))
    .init(&mut bus.clone())
    .unwrap();
    let mut controller = Controller::default();
    controller.decode(&bus.take());

    let Size { width, height } = display.size();
    let Screen {
        mut shapes,
        mut renderer,
        mut panel,
    } = Screen::new(width, height);
    let (sprite, mut buffer) = (scene::sprite(), vec![Rgb565::RED; width as usize + 7]);
    for items in film {
        scene::list(items, &mut shapes, sprite);
        let fresh = Panel::fresh(&shapes, Rgb565::BLUE, panel.bounds);
        renderer
            .present(&shapes, Rgb565::BLUE, &mut buffer, &mut display)
            .unwrap();
        for Pixel(place, colour) in controller.decode(&bus.take()) {
            let point = seen_at(place, glass, rotation);
            assert_eq!(colour, fresh.at(point), "a pixel flickered");
            Pixel(point, colour).draw(&mut panel).unwrap();
        }
        assert!(panel.pixels == fresh.pixels);
    }
}

fn glass() -> impl Strategy<Value = Rectangle> {
    let real = [
        ((0, 0), (240, 320)),
        ((0, 0), (240, 240)),
        ((52, 40), (135, 240)),
    ];
    prop_oneof![1 => select(real.to_vec()), 30 => ((0..150, 0..230), (40..90u32, 40..90u32))]
        .prop_map(|(offset, size)| Rectangle::new(offset.into(), size.into()))
}

fn rotation() -> impl Strategy<Value = Rotation> {
    select(&[
        Rotation::Deg0,
        Rotation::Deg90,
        Rotation::Deg180,
        Rotation::Deg270,
    ])
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn an_st7789_stays_right(film in film(), glass in glass(), rotation in rotation()) {
        play(ST7789, &film, glass, rotation);
    }

    #[test]
    fn an_ili9341_stays_right(film in film(), glass in glass(), rotation in rotation()) {
        play(ILI9341Rgb565, &film, glass, rotation);
    }
}

#[test]
fn a_window_is_11_bytes_and_a_bus_error_is_followed_by_a_whole_frame() {
    let (bus, mut batch) = (Bus::default(), [0; 512]);
    let interface = SpiInterface::new(bus.clone(), bus.clone(), &mut batch);
    let mut display = Builder::new(ST7789, interface)
        .init(&mut bus.clone())
        .unwrap();
    let Screen {
        mut shapes,
        mut renderer,
        ..
    } = Screen::new(0, 0);
    let mut show = |x| {
        bus.take();
        shapes.clear();
        shapes.add(Disc::new([x, 9.0], 3.0, Rgb565::RED)).unwrap();
        let outcome = renderer.present(
            &shapes,
            Rgb565::BLACK,
            &mut [Rgb565::RED; 240],
            &mut display,
        );
        outcome.map(|()| bus.take().len())
    };
    assert_eq!(show(9.0).unwrap(), 153_611);
    assert_eq!(show(10.0).unwrap(), 11 + 2 * 7 * 6);
    bus.fail_after(3);
    assert!(matches!(show(11.0), Err(PresentError::Display(_))));
    assert_eq!(show(11.0).unwrap(), 153_611);
}
