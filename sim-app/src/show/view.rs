//! How a scene file's world is drawn.

use anyhow::Result;
use carom::{AnyWorld, Side, Vec2};
use carom_display::{Camera, Line, SceneLooks, ShapesView};
use carom_game::Colour;
use carom_scene::Looks;
use embedded_graphics::pixelcolor::Rgb888;

use super::List;

pub struct View<'a> {
    pub world: AnyWorld<'a>,
    pub looks: &'a Looks,
    pub camera: Camera,
}

impl View<'_> {
    /// Replaces what the list holds with a view `fraction` of the way through the last step.
    pub fn draw(&self, list: List, fraction: f32) -> Result<()> {
        match list {
            List::Colour(shapes) => self.list(shapes, fraction),
            List::Mono(shapes) => self.list(shapes, fraction),
        }
    }

    pub fn background(&self) -> Rgb888 {
        self.scene_looks().background()
    }

    fn list<C: Colour>(&self, shapes: &mut ShapesView<C>, fraction: f32) -> Result<()> {
        let looks = self.scene_looks();
        let (ball, body) = (|id, _| looks.ball(id), |id, _| looks.body(id));
        let obstacle = |id, _| Some(looks.obstacle(id));
        let joint = |id, _| Some(looks.joint(id));
        let style = (looks.bare_style())
            .with_ball_colours(&ball)
            .with_body_colours(&body)
            .with_obstacle_colours(&obstacle)
            .with_joint_colours(&joint)
            .with_fraction(fraction);
        shapes.clear();
        for (from, to) in self.walls() {
            shapes.add(Line::new(from, to, looks.edge()))?;
        }
        Ok(shapes.add_world(&self.world, self.camera, &style)?)
    }

    /// The edges that bounce, just outside the world, so that they show on a panel of another shape.
    fn walls(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        // Along pixels' centres, a smooth line is sharp too.
        let beside = |corner, shift: f32| {
            let Vec2 { x, y } = self.camera.to_screen(corner);
            Vec2::new(x.round() + shift, y.round() + shift)
        };
        let (first, last) = (beside(Vec2::ZERO, -0.5), beside(self.world.size(), 0.5));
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

    fn scene_looks(&self) -> SceneLooks<'_> {
        SceneLooks {
            background: self.looks.background,
            has_spin_marks: self.looks.has_spin_marks,
            balls: &self.looks.balls,
            obstacles: &self.looks.obstacles,
            bodies: &self.looks.bodies,
            joints: &self.looks.joints,
        }
    }
}
