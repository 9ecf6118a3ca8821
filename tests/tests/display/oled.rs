//! Frames through `ssd1306`, decoded from the SPI bytes as the controller would.

use embedded_graphics::{
    pixelcolor::BinaryColor::{self, Off},
    prelude::*,
};
use proptest::{prelude::*, sample::select};
use ssd1306::{Ssd1306, prelude::*};

use crate::{
    bus::{Bus, Byte},
    panel::{Panel, Screen},
    scene::{self, film},
};

const SET_COLUMNS: u8 = 0x21;
const SET_PAGES: u8 = 0x22;

/// The pixels that one flush writes. A byte of data is 8 pixels down a column of one page.
fn decode(bytes: &[Byte]) -> Vec<Pixel<BinaryColor>> {
    let (mut commands, mut data) = (Vec::new(), Vec::new());
    for byte in bytes {
        match *byte {
            Byte::Command(value) => commands.push(value),
            Byte::Data(value) => data.push(value),
        }
    }
    let [SET_COLUMNS, left, right, SET_PAGES, top, bottom] = commands[..] else {
        assert!(bytes.is_empty(), "unexpected commands {commands:x?}");
        return Vec::new();
    };
    let cells: Vec<_> = (top..=bottom)
        .flat_map(|page| (left..=right).map(move |x| (x, page)))
        .collect();
    assert_eq!(cells.len(), data.len());
    let column = |((x, page), byte): ((u8, u8), u8)| {
        (0..8).map(move |bit| {
            Pixel(
                Point::new(x.into(), (8 * page + bit).into()),
                (byte >> bit & 1 == 1).into(),
            )
        })
    };
    cells.into_iter().zip(data).flat_map(column).collect()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn an_ssd1306_stays_right(film in film(), upright in select(&[false, true])) {
        let bus = Bus::default();
        let rotation = if upright { DisplayRotation::Rotate90 } else { DisplayRotation::Rotate0 };
        let interface = SPIInterface::new(bus.clone(), bus.clone());
        let mut display = Ssd1306::new(interface, DisplaySize128x64, rotation).into_buffered_graphics_mode();
        display.init().unwrap();
        bus.take();

        let Size { width, height } = display.size();
        let Screen { mut shapes, mut renderer, mut panel } = Screen::new(width, height);
        let sprite = scene::sprite();
        for items in &film {
            scene::list(items, &mut shapes, sprite);
            let fresh = Panel::fresh(&shapes, Off, panel.bounds);
            let mut show = || {
                renderer.present(&shapes, Off, &mut [Off; 131], &mut display).unwrap();
                display.flush().unwrap();
                decode(&bus.take())
            };
            for Pixel(place, colour) in show() {
                let point = if upright { Point::new(place.y, place.x) } else { place };
                prop_assert_eq!(colour, fresh.at(point));
                Pixel(point, colour).draw(&mut panel).unwrap();
            }
            prop_assert!(panel.pixels == fresh.pixels);
            prop_assert!(show().is_empty(), "a still scene was sent again");
        }
    }
}
