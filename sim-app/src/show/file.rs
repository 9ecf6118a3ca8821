//! A scene file, or a saved world, as a show.

use std::path::Path;

use anyhow::Result;
use carom::{AnyWorld, AnyWorldMut, AsWorld, Event, Filter, Quantity, Thing, Vec2, WorldView};
use carom_display::Camera;
use carom_game::{Button, Input, Setup};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::origin::{self, Origin};
use super::view::View;
use super::{Events, INTEGER_WORLDS, List, Show, WORLDS};
use crate::args::Options;

/// A world whose longer side is in this range is shown pixel for pixel, and others are fitted.
const LEAST_SIDE: f32 = 32.0;
const MOST_SIDE: f32 = 2048.0;
/// The longer side that a tiny world is enlarged to.
const USUAL_SIDE: f32 = 320.0;

/// By how many of the panel's pixels a click may miss a ball or a body.
const GRAB_REACH: f32 = 4.0;

/// What 1 g of tilt stands for in a scene with no gravity, in px/s².
const USUAL_GRAVITY: f32 = 360.0;

pub struct FileShow {
    origin: Origin,
    world: AnyWorldMut<'static>,
    spare: AnyWorldMut<'static>,
    options: Options,
    steps: u64,
    events: Events,
    tilted: Option<Tilted>,
}

/// Gravity in px/s², while the panel is tilted.
#[derive(Clone, Copy)]
struct Tilted {
    /// What the scene asks for.
    own: Vec2,
    /// What the world was given in its place.
    given: Vec2,
}

impl FileShow {
    pub fn load(path: &Path, options: Options, is_integer: bool) -> Result<Self> {
        let [mut world, spare] = if is_integer || origin::is_integer_save(path) {
            (INTEGER_WORLDS.take().each_mut()).map(|world| AnyWorldMut::Integer(world))
        } else {
            WORLDS
                .take()
                .each_mut()
                .map(|world| AnyWorldMut::Float(world))
        };
        Ok(Self {
            origin: Origin::load(path, options.seed, &mut world)?,
            world,
            spare,
            options,
            steps: 0,
            events: Events::default(),
            tilted: None,
        })
    }

    fn camera(&self) -> Camera {
        let area = self.origin.area;
        let camera = Camera::fit(area.size(), self.setup().size());
        camera.with_offset(camera.offset() + area.min)
    }

    fn view(&self) -> View<'_> {
        View {
            world: self.world.as_world(),
            looks: &self.origin.looks,
            camera: self.camera(),
        }
    }

    /// An integer world has no pointer.
    fn follow_pointer(&mut self, input: &Input) -> Result<()> {
        let camera = self.camera();
        let AnyWorldMut::Float(world) = &mut self.world else {
            return Ok(());
        };
        let Some(pointer) = input.pointer().filter(|_| input.held(Button::Click)) else {
            world.release();
            return Ok(());
        };
        let point = camera.to_world(pointer);
        if world.grabbed().is_some() || world.grabbed_body().is_some() {
            world.pull_to(point)?;
        } else if input.pressed(Button::Click) {
            match movable_near(world, point, GRAB_REACH / camera.scale()) {
                Some(Thing::Ball(ball)) => world.grab(ball, point)?,
                Some(Thing::Body(body)) => world.grab(body, point)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Turns gravity as the panel is tilted, and keeps the strength that the scene gives it.
    fn follow_tilt(&mut self, tilt: Option<Vec2>) -> Result<()> {
        let now = self.world.as_world().gravity();
        // Any other than was given has been set by the scene's timeline.
        let unchanged = self.tilted.filter(|tilted| tilted.given == now);
        let own = unchanged.map_or(now, |tilted| tilted.own);
        self.tilted = tilt.map(|tilt| {
            let strength = if own == Vec2::ZERO {
                USUAL_GRAVITY
            } else {
                own.length()
            };
            let range = match self.world {
                AnyWorldMut::Float(_) => Quantity::Gravity.range(),
                AnyWorldMut::Integer(_) => Quantity::Gravity.integer_range(),
            };
            let (least, most) = range.into_inner();
            let given = [tilt.x, tilt.y].map(|g| (g * strength).clamp(least, most));
            Tilted {
                own,
                given: given.into(),
            }
        });
        let gravity = self.tilted.map_or(own, |tilted| tilted.given);
        if gravity != now {
            self.world.set_gravity(gravity)?;
        }
        Ok(())
    }

    fn count_events(&mut self) {
        while let Some(event) = self.world.next_event() {
            match event {
                Event::Hit(_) | Event::BodyHit(_) => self.events.hits += 1,
                Event::Enter(_) | Event::BodyEnter(_) => self.events.enters += 1,
                Event::JointBreak(_) => self.events.breaks += 1,
                Event::Leave(_) | Event::BodyLeave(_) => self.events.leaves += 1,
                _ => {}
            }
        }
        self.events.lost += u64::from(self.world.take_lost_events());
    }
}

/// The ball or the body at `point`, or else one within `reach` of it. Balls are drawn in front.
fn movable_near(world: &WorldView, point: Vec2, reach: f32) -> Option<Thing> {
    let ball = world.ball_at(point).map(Thing::Ball);
    ball.or(world.body_at(point).map(Thing::Body)).or_else(|| {
        let movable = Filter::new().without_obstacles();
        world.in_circle(point, reach, movable).ok()?.next()
    })
}

impl Show for FileShow {
    fn name(&self) -> String {
        self.origin.path.display().to_string()
    }

    fn file(&self) -> Option<&Path> {
        Some(&self.origin.path)
    }

    fn setup(&self) -> Setup {
        let size = self.origin.area.size();
        let longer = size.x.max(size.y);
        let shown = if longer < LEAST_SIDE {
            USUAL_SIDE
        } else {
            longer.min(MOST_SIDE)
        };
        let side = |length: f32| (length / longer * shown).round().max(1.0) as u32;
        let usual = Setup::new([side(size.x), side(size.y)]).with_smooth(true);
        self.options.setup(usual)
    }

    fn step_rate(&self) -> f32 {
        self.world.as_world().step_rate()
    }

    fn step(&mut self, input: &Input) -> Result<()> {
        self.origin.apply_changes(self.steps, &mut self.world)?;
        self.follow_tilt(input.tilt())?;
        self.follow_pointer(input)?;
        self.world.step();
        self.steps += 1;
        self.count_events();
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        self.origin = Origin::load(&self.origin.path, self.options.seed, &mut self.spare)?;
        std::mem::swap(&mut self.world, &mut self.spare);
        (self.steps, self.events, self.tilted) = (0, Events::default(), None);
        Ok(())
    }

    fn draw(&self, list: List, fraction: f32) -> Result<()> {
        self.view().draw(list, fraction)
    }

    fn background(&self) -> Rgb888 {
        if self.options.mono {
            Rgb888::BLACK
        } else {
            self.view().background()
        }
    }

    /// A scene adds all its balls and bodies to an empty world, so their slots are their numbers.
    fn world(&self) -> Option<AnyWorld<'_>> {
        Some(self.world.as_world())
    }

    fn events(&self) -> Option<Events> {
        Some(self.events)
    }
}
