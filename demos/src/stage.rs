//! What a demo is lent.

use carom::Vec2;
use carom::overlap::Rect;
use carom::particles::{FlowField, ParticlesView};
use carom::random::Random;
use carom_display::Camera;

use crate::controls::Controls;
use crate::demo::Outcome;
use crate::layout::Layout;
use crate::worlds::Worlds;

/// Enough 20 px cells for 640 × 480.
pub const FIELD_CELLS: usize = 32 * 24;

/// A ball can be grabbed from this many pixels away, as a finger or a stick is not exact.
const GRAB_REACH: f32 = 8.0;

/// Everything large lives here and is reset in place, so that a demo's own state stays small.
pub struct Stage<'a> {
    pub layout: Layout,
    pub world: Worlds<'a>,
    /// How the world shows on the stage. At first, the two have the same coordinates.
    pub camera: Camera,
    pub particles: &'a mut ParticlesView,
    pub field: FlowField<FIELD_CELLS>,
    pub random: Random,
    /// The player's choice among a demo's modes. It lasts when the demo starts again by itself.
    pub mode: usize,
    /// Whether demos that move many things are to move fewer, for a chip with no FPU.
    pub has_light_load: bool,
}

impl Stage<'_> {
    pub fn clear(&mut self) {
        self.world.reset();
        self.camera = Camera::new();
        self.particles.reset();
    }

    /// Aims the camera so that a world of this size is as large as fits in the middle of `room`.
    pub fn fit_camera(&mut self, size: Vec2, room: Rect) {
        let fit = Camera::fit(size, room.size());
        self.camera = fit.with_offset(fit.offset() - room.min / fit.scale());
    }

    /// Aims the camera so that a round world just fits the stage, and gives that world's radius.
    pub fn fit_round_world(&mut self) -> f32 {
        const RADIUS: f32 = 160.0;
        let room = self
            .layout
            .bounds()
            .inset(self.layout.pixels(1.0).min(20.0));
        self.fit_camera(Vec2::new(2.0 * RADIUS, 2.0 * RADIUS), room);
        RADIUS
    }

    /// Moves the camera by less than a pixel, so that thin lines through this point are sharp.
    pub fn align_camera(&mut self, point: Vec2) {
        let centre = self.layout.pixel_centre(self.camera.to_screen(point));
        self.camera = self
            .camera
            .with_offset(point - centre / self.camera.scale());
    }

    /// Lets the player pick up the ball at the cursor, drag it and throw it.
    pub fn grab_at_cursor(&mut self, controls: &Controls) -> Outcome {
        let point = self.camera.to_world(controls.cursor);
        if !controls.grip.held() {
            self.world.release();
        } else if self.world.grabbed().is_none() {
            let reach = self.layout.pixels(GRAB_REACH) / self.camera.scale();
            let gaps = self
                .world
                .balls()
                .map(|(id, ball)| (id, ball.position().distance(point) - ball.radius()));
            let nearest = gaps.min_by(|a, b| a.1.total_cmp(&b.1));
            if let Some((ball, _)) = nearest.filter(|&(_, gap)| gap < reach) {
                self.world.grab(ball, point)?;
            }
        }
        self.world.pull_to(point)
    }

    /// In degrees, for a ball's tag and [`Ink::hue`](crate::palette::Ink::hue).
    pub fn random_hue(&mut self) -> u16 {
        self.random.below(360) as u16
    }

    /// Goes on to the next of `count` modes.
    pub fn next_mode(&mut self, count: usize) {
        self.mode = (self.mode + 1) % count;
    }
}
