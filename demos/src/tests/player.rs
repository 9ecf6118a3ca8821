//! Someone at the controls.

use carom::particles::Particles;
use carom::{Ball, Vec2, World, WorldView};
use carom_game::{Button, Game, Input, Reading, Setup};

use super::picture::Picture;
use crate::App;
use crate::canvas::Canvas;

pub type LeastWorld = World![
    balls: App::BALLS,
    obstacles: App::OBSTACLES,
    links: App::LINKS,
    events: App::EVENTS,
    bodies: App::BODIES,
    joints: App::JOINTS,
];

pub const LEFT: Button = Button::Left;
pub const RIGHT: Button = Button::Right;
pub const UP: Button = Button::Up;
pub const DOWN: Button = Button::Down;
pub const A: Button = Button::A;
pub const B: Button = Button::B;
pub const CLICK: Button = Button::Click;

/// Something that a demo moves, in the panel's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
}

pub struct Player {
    pub app: App<'static>,
    /// What stays as it is from frame to frame, such as the pointer.
    pub input: Reading,
    seen: Input,
}

impl Player {
    /// Opens a demo at 320 × 240 in colour.
    pub fn new(name: &str) -> Self {
        Self::on(name, [320, 240], false)
    }

    pub fn on(name: &str, panel: [u32; 2], one_bit: bool) -> Self {
        let mut player = Self::at_menu(panel, one_bit);
        assert!(player.app.open(name, 1), "there is no demo called {name}");
        player
    }

    /// As [`new`](Self::new), under a light load.
    pub fn lightly(name: &str) -> Self {
        let mut app = Self::at_menu([320, 240], false).app.with_light_load(true);
        assert!(app.open(name, 1), "there is no demo called {name}");
        Self::of(app)
    }

    /// With the least capacities that the demos ask for.
    pub fn at_menu(panel: [u32; 2], one_bit: bool) -> Self {
        let world = Box::leak(Box::new(LeastWorld::new()));
        let particles = Box::leak(Box::new(Particles::<{ App::PARTICLES }>::new()));
        let setup = Setup::new(panel).with_one_bit(one_bit);
        Self::of(App::new(world, particles, setup).with_body_demos())
    }

    pub fn of(app: App<'static>) -> Self {
        Self {
            app,
            input: Reading::default(),
            seen: Input::default(),
        }
    }

    pub fn world(&self) -> &WorldView {
        self.app.world().unwrap()
    }

    pub fn wait(&mut self, frames: u32) {
        self.hold(&[], frames);
    }

    pub fn hold(&mut self, buttons: &[Button], frames: u32) {
        let mut reading = self.input;
        for &button in buttons {
            reading.buttons.set(button, true);
        }
        for _ in 0..frames {
            self.seen.update(reading);
            self.app.step(&self.seen).unwrap();
            assert!(
                self.app.error().is_none(),
                "{:?}: {:?}",
                self.app,
                self.app.error()
            );
        }
    }

    /// Takes two frames: one down and one up.
    pub fn tap(&mut self, button: Button) {
        self.hold(&[button], 1);
        self.wait(1);
    }

    /// Takes no time.
    pub fn point_at(&mut self, point: impl Into<Vec2>) {
        self.input.pointer = Some(point.into());
    }

    /// Takes two frames.
    pub fn click_at(&mut self, point: impl Into<Vec2>) {
        self.point_at(point);
        self.tap(CLICK);
    }

    pub fn bodies(&self) -> Vec<Body> {
        let mut bodies = Vec::new();
        self.app.for_each_ball(|_, ball| {
            bodies.push(Body {
                position: ball.position(),
                velocity: ball.velocity(),
                radius: ball.radius(),
            })
        });
        bodies
    }

    /// The world's balls, in its own units.
    pub fn balls(&self) -> Vec<Ball> {
        self.world().balls().map(|(_, ball)| ball).collect()
    }

    /// The world's bodies with this tag.
    pub fn tagged(&self, tag: u16) -> Vec<carom::Body> {
        let bodies = self.world().bodies().map(|(_, body)| body);
        bodies.filter(|body| body.tag() == tag).collect()
    }

    /// Whether this is a whole piece of text on the panel.
    pub fn shows(&self, words: &str) -> bool {
        self.picture().texts().any(|(text, _)| text == words)
    }

    /// Waits until `is_done`, and returns the frames that it took.
    #[track_caller]
    pub fn wait_until(&mut self, most_frames: u32, mut is_done: impl FnMut(&Self) -> bool) -> u32 {
        for frame in 1..=most_frames {
            self.wait(1);
            if is_done(self) {
                return frame;
            }
        }
        panic!("not within {most_frames} frames: {:?}", self.bodies());
    }

    /// The number in the text that starts with `words`, if there is one.
    pub fn figure(&self, words: &str) -> Option<u32> {
        self.picture()
            .texts()
            .find_map(|(text, _)| text.strip_prefix(words)?.parse().ok())
    }

    /// How far the two balls that overlap the most do so. It is negative if none touch.
    pub fn deepest_overlap(&self) -> f32 {
        let bodies = self.bodies();
        let pairs = bodies
            .iter()
            .enumerate()
            .flat_map(|(number, a)| bodies[..number].iter().map(move |b| (a, b)));
        pairs
            .map(|(a, b)| a.radius + b.radius - a.position.distance(b.position))
            .fold(f32::MIN, f32::max)
    }

    pub fn body(&self, number: usize) -> Body {
        self.bodies()[number]
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::default();
        self.app
            .draw_on(&mut Canvas::new(self.app.layout(), &mut picture));
        picture
    }

    /// Checks that each of these is a whole piece of text on the panel.
    #[track_caller]
    pub fn assert_shows(&self, texts: &[&str]) {
        let picture = self.picture();
        let shown: Vec<_> = picture.texts().map(|(text, _)| text).collect();
        for text in texts {
            assert!(shown.contains(text), "{text:?} is not among {shown:?}");
        }
    }
}
