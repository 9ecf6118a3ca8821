//! A scene file as a show.

use std::path::Path;

use anyhow::Result;
use carom::{Ball, BallId, Event, Filter, ObstacleState, Side, Thing, Vec2, WorldView};
use carom_demos::Input;
use carom_display::{Camera, Line, ShapesView, WorldStyle};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::prelude::*;

use super::{Events, List, Show, WORLDS};
use crate::args::Setup;
use crate::panel::to_vector;
use crate::scene::{Item, Scene};

const BACKGROUND: Rgb888 = Rgb888::new(16, 20, 33);
const OBSTACLE: Rgb888 = Rgb888::new(140, 152, 176);
const BALLS: [Rgb888; 6] = [
    Rgb888::new(255, 107, 107),
    Rgb888::new(255, 159, 67),
    Rgb888::new(255, 209, 102),
    Rgb888::new(6, 214, 160),
    Rgb888::new(76, 201, 240),
    Rgb888::new(167, 139, 250),
];

/// A world whose longer side is in this range is shown pixel for pixel, and others are fitted.
const LEAST_SIDE: f32 = 32.0;
const MOST_SIDE: f32 = 2048.0;
/// The longer side that a tiny world is enlarged to.
const USUAL_SIDE: f32 = 320.0;

/// By how many of the panel's pixels a click may miss a ball.
const GRAB_REACH: f32 = 4.0;

pub struct FileShow {
    scene: Scene,
    world: &'static mut WorldView,
    spare: &'static mut WorldView,
    seed: u64,
    display: Option<Size>,
    steps: u64,
    events: Events,
    was_clicked: bool,
}

impl FileShow {
    pub fn load(path: &Path, setup: &Setup) -> Result<Self> {
        let [world, spare] = WORLDS.take();
        Ok(Self {
            scene: Scene::load(path, setup.seed, world)?,
            world,
            spare,
            seed: setup.seed,
            display: setup.display,
            steps: 0,
            events: Events::default(),
            was_clicked: false,
        })
    }

    fn camera(&self) -> Camera {
        Camera::fit(self.world.size(), to_vector(self.size()))
    }

    fn follow_pointer(&mut self, input: &Input) -> Result<()> {
        let was_clicked = std::mem::replace(&mut self.was_clicked, input.click);
        let Some(pointer) = input.pointer.filter(|_| input.click) else {
            self.world.release();
            return Ok(());
        };
        let point = self.camera().to_world(pointer);
        if self.world.grabbed().is_some() {
            self.world.drag_to(point)?;
        } else if !was_clicked && let Some(ball) = self.ball_near(point) {
            self.world.grab(ball, point)?;
        }
        Ok(())
    }

    fn ball_near(&self, point: Vec2) -> Option<BallId> {
        self.world.ball_at(point).or_else(|| {
            let reach = GRAB_REACH / self.camera().scale();
            let mut things = self.world.in_circle(point, reach, Filter::new()).ok()?;
            things.find_map(|thing| match thing {
                Thing::Ball(ball) => Some(ball),
                _ => None,
            })
        })
    }

    fn count_events(&mut self) {
        while let Some(event) = self.world.next_event() {
            match event {
                Event::Hit(_) => self.events.hits += 1,
                Event::Enter(_) => self.events.enters += 1,
                Event::Leave(_) => self.events.leaves += 1,
                _ => {}
            }
        }
        self.events.lost += u64::from(self.world.take_lost_events());
    }

    fn list<C: PixelColor + From<Rgb888>>(
        &self,
        shapes: &mut ShapesView<C>,
        mut style: WorldStyle<C>,
        background: C,
    ) -> Result<()> {
        if self.scene.looks.has_spin_marks {
            style = style.with_marks(background);
        }
        shapes.clear();
        for (from, to) in self.walls() {
            shapes.add(Line::new(from, to, OBSTACLE.into()))?;
        }
        Ok(shapes.add_world(self.world, self.camera(), &style)?)
    }

    /// The edges that bounce, just outside the world, so that they show on a panel of another shape.
    fn walls(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let half_pixel = Vec2::new(0.5, 0.5);
        let first = self.camera().to_screen(Vec2::ZERO) - half_pixel;
        let last = self.camera().to_screen(self.world.size()) + half_pixel;
        let (top_right, bottom_left) = (Vec2::new(last.x, first.y), Vec2::new(first.x, last.y));
        let sides = [
            (Side::Left, (first, bottom_left)),
            (Side::Right, (top_right, last)),
            (Side::Top, (first, top_right)),
            (Side::Bottom, (bottom_left, last)),
        ];
        let edges = self.world.edges();
        sides
            .into_iter()
            .filter_map(move |(side, ends)| edges.bounces(side).then_some(ends))
    }

    fn colour(&self, item: Item, default: Rgb888) -> Rgb565 {
        (*self.scene.looks.colours.get(&item).unwrap_or(&default)).into()
    }
}

impl Show for FileShow {
    fn name(&self) -> String {
        self.scene.path().display().to_string()
    }

    fn file(&self) -> Option<&Path> {
        Some(self.scene.path())
    }

    fn size(&self) -> Size {
        self.display.unwrap_or_else(|| {
            let size = self.world.size();
            let longer = size.x.max(size.y);
            let shown = if longer < LEAST_SIDE {
                USUAL_SIDE
            } else {
                longer.min(MOST_SIDE)
            };
            let side = |length: f32| (length / longer * shown).round().max(1.0) as u32;
            Size::new(side(size.x), side(size.y))
        })
    }

    fn step_rate(&self) -> f32 {
        self.world.step_rate()
    }

    fn step(&mut self, input: &Input) -> Result<()> {
        self.scene.apply_changes(self.steps, self.world)?;
        self.follow_pointer(input)?;
        self.world.step();
        self.steps += 1;
        self.count_events();
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        self.scene = Scene::load(self.scene.path(), self.seed, self.spare)?;
        std::mem::swap(&mut self.world, &mut self.spare);
        (self.steps, self.events) = (0, Events::default());
        Ok(())
    }

    fn open_menu(&mut self) -> bool {
        false
    }

    fn draw(&self, list: List, fraction: f32) -> Result<()> {
        let ball =
            |id: BallId, _: Ball| self.colour(Item::Ball(id), BALLS[id.index() % BALLS.len()]);
        let obstacle = |id, _: ObstacleState| Some(self.colour(Item::Obstacle(id), OBSTACLE));
        match list {
            List::Colour(shapes) => {
                let style = WorldStyle::new()
                    .with_ball_colours(&ball)
                    .with_obstacle_colours(&obstacle);
                self.list(
                    shapes,
                    style.with_fraction(fraction),
                    self.background().into(),
                )
            }
            List::Mono(shapes) => self.list(
                shapes,
                WorldStyle::new().with_fraction(fraction),
                BinaryColor::Off,
            ),
        }
    }

    fn background(&self) -> Rgb888 {
        self.scene.looks.background.unwrap_or(BACKGROUND)
    }

    fn world(&self) -> &WorldView {
        self.world
    }

    fn balls(&self) -> Vec<(usize, Ball)> {
        // A scene adds all its balls to an empty world, so their slots are their numbers.
        self.world
            .balls()
            .map(|(id, ball)| (id.index(), ball))
            .collect()
    }

    fn events(&self) -> Option<Events> {
        Some(self.events)
    }

    fn hash(&self) -> u64 {
        self.world.state_hash()
    }
}
