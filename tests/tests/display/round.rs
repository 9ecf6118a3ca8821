//! A round panel is sent all of its circle, and nothing else.

use embedded_graphics::{
    pixelcolor::Rgb565,
    prelude::*,
    primitives::{Circle, Rectangle},
};
use proptest::prelude::*;

use crate::{
    panel::{Panel, Screen},
    scene::{self, film},
};

#[test]
fn a_whole_round_frame_costs_a_fifth_less_than_its_square() {
    let mut screen = Screen::<Rgb565>::new(240, 240);
    screen.renderer.set_round(true);
    let round = screen.show();
    screen.renderer.set_round(false);
    assert_eq!(screen.show(), 11 + 2 * 240 * 240);
    // The circle's pixels, and at worst a window for each row.
    assert!(round as f32 <= 2.0 * std::f32::consts::PI * 120.0 * 120.0 + 11.0 * 240.0);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn round_panels_stay_right(film in film(), corner in (-20..20, -20..20), diameter in 1..100u32, margin in 0..3u32, spare in 0..300usize) {
        let circle = Circle::new(corner.into(), diameter);
        let bounds = Rectangle::new(circle.top_left - Size::new(margin, 0), Size::new(diameter + 2 * margin, diameter));
        let Screen { mut shapes, mut renderer, .. } = Screen::<Rgb565>::new(0, 0);
        let (mut panel, sprite) = (Panel::new(bounds), scene::sprite());
        let mut buffer = vec![Rgb565::RED; bounds.size.width as usize + spare];
        renderer.set_round(true);
        for items in &film {
            scene::list(items, &mut shapes, sprite);
            renderer.present(&shapes, Rgb565::BLACK, &mut buffer, &mut panel).unwrap();
            let fresh = Panel::fresh(&shapes, Rgb565::BLACK, bounds);
            let expected = bounds.points().map(|point| circle.contains(point).then(|| fresh.at(point)));
            prop_assert!(expected.eq(panel.pixels.iter().copied()));
        }
    }
}
