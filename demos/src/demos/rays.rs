//! A beam that reflects off obstacles, and a missile that homes on the cursor.

use carom::motion::Mover;
use carom::{Filter, LineSide, Obstacle, Vec2};
use heapless::Vec;

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, FRAME_RATE, Outcome};
use crate::hint::Hint;
use crate::number::whole;
use crate::palette::{BLUE, CYAN, GREY, GUIDE, Ink, ORANGE, RED, WHITE};
use crate::stage::Stage;

const REFLECTIONS: usize = 7;
const MISSILE_SPEED: f32 = 100.0;
/// In radians a second, so that its tightest circle has a radius of 50.
const TURN_RATE: f32 = 2.0;
/// It can circle a target for ever, so it burns out.
const FUEL_FRAMES: u32 = 8 * FRAME_RATE;
/// By tag.
const INKS: [Ink; 3] = [GREY, BLUE, WHITE];
/// Whether the beam shows in each mode, and whether the missile does.
const MODES: [(bool, bool); 3] = [(true, true), (true, false), (false, true)];

pub struct Rays {
    lamp: Vec2,
    target: Vec2,
    /// The lamp, and each point that the beam hits.
    beam: Vec<Vec2, { REFLECTIONS + 2 }>,
    missile: Mover,
    /// The missile's acceleration.
    pull: Vec2,
    fuel: u32,
}

impl Rays {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        let mut room = stage.layout.area().inset(stage.layout.pixels(1.0).min(4.0));
        room.min.y = room.min.y.min(stage.layout.centre().y);
        let at = |across: f32, down: f32| {
            room.min + Vec2::new(across * room.size().x, down * room.size().y)
        };
        // Along pixels' centres they are sharp, unless a pixel is as large as the room.
        let walls = [at(0.0, 0.0), at(1.0, 0.0), at(1.0, 1.0), at(0.0, 1.0)]
            .map(|corner| corner + (stage.layout.pixel_centre(corner) - corner).limit(4.0));
        let corner = [at(0.84, 0.66), at(0.93, 0.86), at(0.76, 0.9)];
        let mirror = Vec2::new(28.0, 0.0);
        for obstacle in [
            Obstacle::closed_chain(&walls),
            Obstacle::chain(&corner),
            Obstacle::circle(at(0.42, 0.25), 20.0).with_tag(1),
            Obstacle::rect(at(0.82, 0.2), [34.0, 24.0])
                .with_angle(0.5)
                .with_tag(1),
            Obstacle::capsule(at(0.55, 0.58) - mirror, at(0.55, 0.58) + mirror, 2.0)
                .with_angle(1.2)
                .with_spin(0.15)
                .with_tag(2),
        ] {
            stage.world.add_obstacle(obstacle)?;
        }
        let mut rays = Self {
            lamp: at(0.08, 0.85),
            target: at(0.55, 0.58),
            beam: Vec::new(),
            missile: Mover::default(),
            pull: Vec2::ZERO,
            fuel: 0,
        };
        rays.launch();
        rays.shine(stage)?;
        Ok(rays)
    }

    fn launch(&mut self) {
        self.missile = Mover::new(self.lamp, [0.0, -MISSILE_SPEED]);
        (self.pull, self.fuel) = (Vec2::ZERO, FUEL_FRAMES);
    }

    /// A ray passes out of the surface that it starts on, so each leg starts where the last ended.
    fn shine(&mut self, stage: &Stage) -> Outcome {
        let (mut point, mut direction) = (self.lamp, (self.target - self.lamp).normalise());
        self.beam.clear();
        while self.beam.push(point).is_ok() && direction != Vec2::ZERO {
            let Some(hit) = stage
                .world
                .cast_ray(point, direction, f32::INFINITY, Filter::new())?
            else {
                break;
            };
            (point, direction) = (hit.point(), direction.reflect(hit.normal()));
        }
        Ok(())
    }

    fn draw_missile(&self, canvas: &mut Canvas) {
        let Mover { position, velocity } = self.missile;
        let circle = self.missile.circle_of_curvature(self.pull);
        // On the way to straight, the circle grows past any use.
        let circle = circle.filter(|circle| circle.radius < 1000.0);
        if let Some(circle) = circle {
            canvas.ring(circle.centre, circle.radius, 1.0, CYAN.shaded());
            canvas.dot(circle.centre, 1.5, CYAN);
        }
        let ahead = velocity.normalise() * canvas.layout.pixels(4.0).max(9.0);
        let aside = ahead.perpendicular() * 0.6;
        canvas.dashes(position, position + velocity * 0.7, GUIDE);
        canvas.polygon(
            &[ahead, aside - ahead, -aside - ahead].map(|corner| position + corner),
            ORANGE,
        );
        let side = match circle.map(|_| self.target.side_of(position, velocity)) {
            Some(LineSide::Left) => "left",
            Some(LineSide::Right) => "right",
            _ => "ahead",
        };
        if canvas.layout.tiny {
            return canvas.readout(ORANGE, side);
        }
        canvas.readout(ORANGE, format_args!("target {side}"));
        if let Some(circle) = circle {
            canvas.readout(CYAN, format_args!("radius {}", whole(circle.radius)));
        }
    }
}

impl Demo for Rays {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("aim", "fire", "view").with_cursor()
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        if controls.b.pressed() {
            stage.next_mode(MODES.len());
        }
        self.target = controls.cursor;
        if controls.grip.pressed()
            || self.fuel == 0
            || self.missile.position.distance(self.target) < 4.0
        {
            self.launch();
        }
        self.pull = self.missile.home_on(self.target, TURN_RATE, DT);
        self.fuel -= 1;
        stage.world.step();
        self.shine(stage)
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        let (has_beam, has_missile) = MODES[stage.mode];
        if has_beam {
            // From the last leg to the first, as each is dimmer than the one before.
            let legs = self.beam.windows(2).enumerate();
            for (number, leg) in legs
                .take(if canvas.layout.tiny { 4 } else { usize::MAX })
                .rev()
            {
                let ink = Ink::new(248 - 22 * number as u8, 72 - 6 * number as u8, 72);
                canvas.line(leg[0], leg[1], ink);
            }
            canvas.world(&stage.world, |tag| INKS[usize::from(tag)]);
        }
        canvas.dot(self.lamp, canvas.layout.pixels(2.5).max(6.0), RED);
        if has_missile {
            self.draw_missile(canvas);
        }
    }

    fn trace(&self, report: &mut dyn FnMut(Mover, f32)) {
        report(self.missile, 9.0);
    }
}
