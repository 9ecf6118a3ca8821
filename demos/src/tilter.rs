//! Which way gravity points, in the demos that can be tipped.

use core::f32::consts::FRAC_PI_2;

use carom::Vec2;
use carom::motion::{advance, wrap_angle};

use crate::controls::Controls;
use crate::demo::{DT, FRAME_RATE};

/// Gravity stays where the player left it for this long.
const PAUSE_FRAMES: u32 = 3 * FRAME_RATE;

pub struct Tilter {
    angle: f32,
    paused_for: u32,
}

impl Tilter {
    pub const UPRIGHT: Self = Self {
        angle: FRAC_PI_2,
        paused_for: 0,
    };

    /// Gravity for this frame, in g: the player's choice, or else the device's tilt, or else what a
    /// turn at `turn_rate` makes of it, in radians a second anticlockwise.
    pub fn gravity(&mut self, controls: &Controls, centre: Vec2, turn_rate: f32) -> Vec2 {
        let chosen = if controls.click.held() {
            controls.cursor - centre
        } else {
            controls.stick()
        };
        if chosen != Vec2::ZERO {
            (self.angle, self.paused_for) = (chosen.angle(), PAUSE_FRAMES);
        } else if self.paused_for > 0 {
            self.paused_for -= 1;
        } else if let Some(tilt) = controls.tilt {
            return tilt;
        } else {
            self.angle = wrap_angle(advance(self.angle, -turn_rate, DT));
        }
        Vec2::from_angle(self.angle, 1.0)
    }
}
