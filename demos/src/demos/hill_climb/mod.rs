//! A sprung car, to be driven over hills and bridges before its fuel runs out. It drives by itself
//! until someone takes the controls.

mod car;
mod course;

use carom::overlap::Rect;
use carom::{Body, Event, Vec2};
use carom_display::Camera;

use self::car::Car;
use self::course::{Course, LENGTH, SIGHT};
use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, FRAME_RATE, Outcome};
use crate::hint::Hint;
use crate::number::whole;
use crate::palette::{GREEN, GREY, Ink, RED, SURFACE, WHITE, WOOD, YELLOW};
use crate::round::Round;
use crate::sparks;
use crate::stage::Stage;

/// What each body and obstacle is.
pub mod tag {
    pub const GRASS: u16 = 0;
    pub const PLANK: u16 = 1;
    pub const CHASSIS: u16 = 2;
    pub const WHEEL: u16 = 3;
    pub const DRIVER: u16 = 4;
}

const GRAVITY: f32 = 450.0;
const PIXELS_A_METRE: f32 = 10.0;
/// What must be in view, on most panels and on a tiny one.
const VIEWS: [Vec2; 2] = [Vec2::new(290.0, 200.0), Vec2::new(220.0, 125.0)];
const EARTH: Ink = Ink::new(88, 60, 44).dark();

/// In frames of driving: a full tank, and what a can adds.
const TANK: u32 = 12 * FRAME_RATE;
const CAN: u32 = 4 * FRAME_RATE;
const CAN_SPACING: f32 = 720.0;
/// Above the road, by turns. It takes a hop to reach the second.
const CAN_HEIGHTS: [f32; 2] = [20.0, 66.0];
const CAN_REACH: f32 = 28.0;
/// The frames for which a car may coast on an empty tank, in the hope of a can.
const COASTING_FRAMES: u32 = 3 * FRAME_RATE;
/// So that one hop is over before the next.
const HOP_FRAMES: u32 = FRAME_RATE / 2;

pub struct HillClimb {
    round: Round,
    course: Course,
    car: Car,
    /// The furthest that it has been, in pixels.
    distance: f32,
    /// In frames of driving.
    fuel: u32,
    frames_empty: u32,
    frames_to_hop: u32,
    /// The number of the first can that has been neither taken nor left behind.
    next_can: u16,
}

impl HillClimb {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        stage.clear();
        stage.world.set_gravity([0.0, GRAVITY])?;
        let mut course = Course::new(&mut stage.random);
        course.follow(&mut stage.world, 0.0)?;
        let car = Car::build(&mut stage.world, course.road(0.0))?;
        let (size, view) = (stage.layout.size, VIEWS[usize::from(stage.layout.tiny)]);
        // A very wide panel must not see past the end of the ground.
        let scale = (size.x / view.x)
            .min(size.y / view.y)
            .max(size.x / (1.3 * SIGHT));
        stage.camera = Camera::new().with_scale(scale).with_panel(size);
        aim_camera(stage, course.road(0.0), 0.0);
        Ok(Self {
            round: Round::default(),
            course,
            car,
            distance: 0.0,
            fuel: TANK,
            frames_empty: 0,
            frames_to_hop: HOP_FRAMES,
            next_can: 0,
        })
    }

    fn can(&self, number: u16) -> Vec2 {
        let road = self.course.road((f32::from(number) + 0.7) * CAN_SPACING);
        road - Vec2::new(0.0, CAN_HEIGHTS[usize::from(number % 2)])
    }

    /// The pedal, and whether to hop.
    fn wish(&self, controls: &Controls, chassis: &Body, is_grounded: bool) -> (f32, bool) {
        if !self.round.plays_itself() {
            let pedal = controls.axes(|way| way.held()).x;
            return (
                if controls.click.held() { 1.0 } else { pedal },
                controls.a.pressed(),
            );
        }
        // It keeps the car in line with the road ahead, and hops for a can that is high.
        let (place, velocity) = (chassis.position(), chassis.velocity());
        let ahead = place.x + 0.2 * velocity.x;
        let slope = (self.course.road(ahead + 30.0) - self.course.road(ahead - 30.0)).angle();
        let nose_down = chassis.angle() + 0.3 * chassis.spin() - slope;
        let pedal = match nose_down {
            ..-0.6 => -1.0,
            ..0.1 if !is_grounded => 0.0,
            _ => 1.0,
        };
        let to_can = self.can(self.next_can).x - place.x;
        (
            pedal,
            self.next_can % 2 == 1 && (0.0..0.35 * velocity.x).contains(&to_can),
        )
    }

    fn drive(&mut self, stage: &mut Stage, controls: &Controls, chassis: &Body) -> Outcome {
        let is_grounded = self.car.is_grounded(&stage.world)?;
        let is_running = self.fuel > 0 && !self.round.is_over();
        let (pedal, hops) = if is_running {
            self.wish(controls, chassis, is_grounded)
        } else {
            (0.0, false)
        };
        self.car.drive(&mut stage.world, pedal, is_grounded)?;
        self.frames_to_hop = self.frames_to_hop.saturating_sub(1);
        if hops && is_grounded && self.frames_to_hop == 0 {
            self.car.hop(&mut stage.world)?;
            self.frames_to_hop = HOP_FRAMES;
        }
        Ok(())
    }

    /// Counts the distance and the fuel of a car that is at `place`.
    fn keep_score(&mut self, stage: &mut Stage, place: Vec2) -> Outcome {
        self.distance = self.distance.max(place.x).min(LENGTH);
        // The clock starts once the car has set off.
        self.fuel = self
            .fuel
            .saturating_sub((self.distance > PIXELS_A_METRE).into());
        self.frames_empty = if self.fuel == 0 {
            self.frames_empty + 1
        } else {
            0
        };
        let can = self.can(self.next_can);
        if can.distance(place) < CAN_REACH {
            self.fuel = (self.fuel + CAN).min(TANK);
            self.next_can += 1;
            sparks::burst(stage, can, 30.0, tag::DRIVER)?;
        } else if place.x > can.x + 0.5 * SIGHT {
            self.next_can += 1;
        }
        if self.distance == LENGTH {
            self.round.end("you win", GREEN);
        } else if self.frames_empty > COASTING_FRAMES {
            self.round.end("out of fuel", RED);
        }
        Ok(())
    }

    fn draw_land(&self, stage: &Stage, field: &mut Canvas) {
        // Far hills, which keep up with the camera in part, and so seem to pass slowly.
        let view = stage.camera.view();
        let (shift, pitch) = (view.centre() * 0.75, 110.0);
        let first = libm::floorf((view.min.x - shift.x) / pitch) as i32;
        let peaks = (first..=first + 2 + (view.size().x / pitch) as i32).map(|number| {
            let height = [5.0, 55.0, 20.0, 75.0, 30.0, 45.0, 10.0][number.rem_euclid(7) as usize];
            shift + Vec2::new(number as f32 * pitch, -height)
        });
        field.ground(peaks, SURFACE);
        let points = self.course.points(&stage.world);
        let in_view =
            points.filter(|point| (view.min.x - 40.0..view.max.x + 40.0).contains(&point.x));
        field.ground(in_view.clone(), ink(tag::GRASS));
        field.ground(in_view.map(|point| point + Vec2::new(0.0, 5.0)), EARTH);

        let (foot, top) = (Vec2::new(LENGTH, 0.0), Vec2::new(LENGTH, -60.0));
        field.stroke(foot, top, 2.0, WHITE);
        field.polygon(
            &[top, top + Vec2::new(28.0, 9.0), top + Vec2::new(0.0, 18.0)],
            YELLOW,
        );
        for can in (self.next_can..self.next_can + 2).map(|number| self.can(number)) {
            field.rect(Rect::from_centre(can, [12.0, 14.0]), YELLOW);
            field.rect(
                Rect::from_centre(can + Vec2::new(3.0, -8.0), [4.0, 4.0]),
                YELLOW,
            );
            field.rect(Rect::from_centre(can, [6.0, 4.0]), RED.dark());
        }
    }

    fn draw_gauge(&self, canvas: &mut Canvas) {
        let (layout, share) = (canvas.layout, self.fuel as f32 / TANK as f32);
        let size = Vec2::new(0.25 * layout.size.x, 0.7 * layout.letter().y);
        let corner = Vec2::new(
            layout.size.x - layout.margin() - size.x,
            layout.area().min.y,
        );
        let level = Rect::from_corner(corner, [share * size.x, size.y]);
        canvas.rect(level, if share < 0.25 { RED } else { YELLOW });
        canvas.border(Rect::from_corner(corner, size), GREY);
    }
}

/// Keeps the car behind the middle, with this much slack up and down as a share of the panel.
fn aim_camera(stage: &mut Stage, car: Vec2, slack: f32) {
    let view = stage.camera.view().size();
    let ahead = car + Vec2::new(0.22 * view.x, -0.12 * view.y);
    stage.camera = stage
        .camera
        .following(ahead, [0.0, slack * stage.layout.size.y]);
}

fn ink(part: u16) -> Ink {
    match part {
        tag::GRASS => GREEN,
        tag::PLANK => WOOD,
        tag::CHASSIS => RED,
        tag::WHEEL => GREY,
        _ => YELLOW,
    }
}

impl Demo for HillClimb {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("drive", "hop", "")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        if let Some(round) = self.round.step(controls) {
            *self = Self {
                round,
                ..Self::start(stage)?
            };
        }
        let chassis = stage.world.body(self.car.chassis)?;
        self.course.follow(&mut stage.world, chassis.position().x)?;
        self.drive(stage, controls, &chassis)?;
        stage.world.step();
        stage.particles.step(DT);
        while let Some(event) = stage.world.next_event() {
            // Only the head asks for touches.
            if matches!(event, Event::BodyTouchBegin(_)) && !self.round.is_over() {
                self.round.end("crashed", RED);
                sparks::burst(
                    stage,
                    stage.world.body(self.car.head)?.position(),
                    40.0,
                    tag::DRIVER,
                )?;
            }
        }
        let place = stage.world.body(self.car.chassis)?.position();
        aim_camera(stage, place, 0.1);
        if self.round.is_over() {
            return Ok(());
        }
        self.keep_score(stage, place)
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        let field = &mut canvas.through(stage.camera);
        self.draw_land(stage, field);
        field.world(&stage.world, ink);
        sparks::draw(stage, field, ink);

        self.draw_gauge(canvas);
        canvas.readout(
            YELLOW,
            format_args!("{} m", whole(self.distance / PIXELS_A_METRE)),
        );
        self.round.draw_result(canvas);
    }

    fn is_at_rest(&self, _: &Stage) -> bool {
        self.round.has_shown_result()
    }
}
