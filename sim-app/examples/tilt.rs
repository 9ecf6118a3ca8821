//! Tilt the tray to roll the marbles into the hole, lowest note first: `cargo run --example tilt`.
//! The mouse stands in for an accelerometer, or with `--tilt keys` the arrows do. A board that has none plays
//! it with the stick.

use carom::{Ball, BallId, Edges, Event, Obstacle, Vec2, World, WorldView};
use carom_display::{Camera, Disc, Label, Ring, ShapesView, WorldStyle};
use carom_game::{Button, Colour, Error, Game, Input, STEP_RATE, Setup};
use carom_sim::{Simulator, Tilt};
use embedded_graphics::{mono_font::ascii::FONT_6X10, pixelcolor::Rgb888, prelude::*};

const PANEL: [u32; 2] = [240, 240];
const SIZE: Vec2 = Vec2::new(240.0, 240.0);
/// Each marble's note, in hertz: a pentatonic scale.
const NOTES: [u16; 8] = [523, 587, 659, 784, 880, 1047, 1175, 1319];
/// What an accelerometer's 1 g stands for, in px/s².
const ONE_G: f32 = 900.0;
const HOLE: Vec2 = Vec2::new(120.0, 180.0);
const HOLE_RADIUS: f32 = 18.0;
/// The steps for which a note rings.
const RINGING: u32 = 12;

struct Tray {
    setup: Setup,
    world: World<{ NOTES.len() }, 1>,
    /// The note of the marble that was last hit, and its steps left: for a buzzer to play.
    note: (u16, u32),
    steps: u32,
}

impl Tray {
    fn new(setup: Setup) -> Result<Self, Error> {
        let mut world = World::new();
        world.set_bounds(SIZE, Edges::Bounce)?;
        world.set_hit_threshold(30.0)?;
        world.add_obstacle(Obstacle::circle([120.0, 100.0], 24.0))?;
        for (index, hertz) in NOTES.into_iter().enumerate() {
            let marble = Ball::new([20.0 + 29.0 * index as f32, 30.0], 14.0 - index as f32);
            world.add_ball(marble.with_restitution(0.6).with_tag(hertz))?;
        }
        Ok(Self {
            setup,
            world,
            note: (0, 0),
            steps: 0,
        })
    }

    /// The only marble that the hole will take.
    fn next_marble(&self) -> Option<(BallId, Ball)> {
        self.world.balls().min_by_key(|(_, marble)| marble.tag())
    }
}

impl Game for Tray {
    fn step(&mut self, input: &Input) -> Result<(), Error> {
        self.note.1 = self.note.1.saturating_sub(1);
        let Some((next, marble)) = self.next_marble() else {
            if input.pressed(Button::A) || input.pressed(Button::Click) {
                *self = Self::new(self.setup)?;
            }
            return Ok(());
        };
        if marble.position().distance(HOLE) < HOLE_RADIUS {
            self.world.remove_ball(next)?;
        }
        self.world
            .set_gravity(input.tilt().unwrap_or(input.stick()) * ONE_G)?;
        self.world.step();
        self.steps += 1;
        while let Some(event) = self.world.next_event() {
            if let Event::Hit(hit) = event {
                self.note = (self.world.ball(hit.ball())?.tag(), RINGING);
            }
        }
        Ok(())
    }

    fn draw<C: Colour>(&self, shapes: &mut ShapesView<C>) -> Result<(), Error> {
        let (camera, white) = (Camera::fit(SIZE, self.setup.size()), C::ink(Rgb888::WHITE));
        let (hole, radius) = (camera.to_screen(HOLE), HOLE_RADIUS * camera.scale());
        shapes.add(Disc::new(hole, radius, C::ink(Rgb888::BLACK)).with_outline(white))?;
        let style = WorldStyle::new().with_marks(C::ink(Rgb888::BLACK));
        shapes.add_world(&self.world, camera, &style)?;
        if let Some((_, marble)) = self.next_marble() {
            let radius = marble.radius() * camera.scale() + 3.0;
            shapes.add(Ring::new(
                camera.to_screen(marble.position()),
                radius,
                white,
            ))?;
        } else {
            shapes.add(Label::new(
                [2.0, 14.0],
                "All in! A or click",
                &FONT_6X10,
                white,
            ))?;
        }
        let seconds = self.steps / STEP_RATE as u32;
        shapes.add(Label::new(
            [2.0, 2.0],
            format_args!("{seconds} s"),
            &FONT_6X10,
            white,
        ))?;
        if let (hertz, 1..) = self.note {
            shapes.add(Label::new(
                [50.0, 2.0],
                format_args!("{hertz} Hz"),
                &FONT_6X10,
                white,
            ))?;
        }
        Ok(())
    }

    fn background(&self) -> Rgb888 {
        Rgb888::new(16, 48, 32)
    }

    fn world(&self) -> Option<&WorldView> {
        Some(&self.world)
    }
}

fn main() -> std::process::ExitCode {
    Simulator::new(PANEL).with_tilt(Tilt::Mouse).play(Tray::new)
}

#[cfg(test)]
mod tests {
    use carom::random::Random;
    use carom_sim::{Error, Player};

    use super::*;

    #[test]
    fn a_shaky_hand_keeps_it_quiet_and_turning_it_over_rings() -> Result<(), Error> {
        let mut player = Player::new(Tray::new, Setup::new(PANEL))?;
        let mut random = Random::new(1);
        let mut rings_in = |seconds: u32, down: f32| -> Result<bool, Error> {
            let mut has_rung = false;
            for _ in 0..seconds * 60 {
                player.tilt(Vec2::new(0.2, down) + random.direction() * 0.02);
                player.wait(1)?;
                has_rung |= player.game().note.1 == RINGING;
            }
            Ok(has_rung)
        };
        assert!(rings_in(10, 1.0)?);
        assert!(!rings_in(10, 1.0)?);
        assert!(rings_in(2, -1.0)?);
        Ok(())
    }

    #[test]
    fn leaning_each_marble_toward_the_hole_clears_the_tray() -> Result<(), Error> {
        let mut player = Player::new(Tray::new, Setup::new(PANEL))?;
        for _ in 0..120 * 60 {
            let Some((_, marble)) = player.game().next_marble() else {
                break;
            };
            let way = HOLE - marble.position() - marble.velocity() * 0.2;
            player.tilt((way / 60.0).limit(1.0));
            player.wait(1)?;
        }
        assert_eq!(player.game().world.ball_count(), 0);
        player.tap(Button::A)?;
        assert_eq!(player.game().world.ball_count(), NOTES.len());
        Ok(())
    }
}
