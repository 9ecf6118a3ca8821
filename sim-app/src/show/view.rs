//! How a scene file's world is drawn.

use anyhow::Result;
use carom::{AnyWorld, Ball, BallId, BodyId, ObstacleState, Side, Vec2};
use carom_display::{Camera, Line, ShapesView, WorldStyle};
use carom_scene::{Item, Looks};
use embedded_graphics::pixelcolor::{BinaryColor, PixelColor, Rgb565, Rgb888};

use super::List;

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

pub struct View<'a> {
    pub world: AnyWorld<'a>,
    pub looks: &'a Looks,
    pub camera: Camera,
}

impl View<'_> {
    /// Replaces what the list holds with a view `fraction` of the way through the last step.
    pub fn draw(&self, list: List, fraction: f32) -> Result<()> {
        let ball =
            |id: BallId, _: Ball| self.colour(Item::Ball(id), BALLS[id.index() % BALLS.len()]);
        let obstacle = |id, _: ObstacleState| Some(self.colour(Item::Obstacle(id), OBSTACLE));
        let body = |id: BodyId, _| self.colour(Item::Body(id), BALLS[id.index() % BALLS.len()]);
        let joint = |id, _| Some(self.colour(Item::Joint(id), OBSTACLE));
        match list {
            List::Colour(shapes) => {
                let style = WorldStyle::new()
                    .with_shading()
                    .with_ball_colours(&ball)
                    .with_body_colours(&body)
                    .with_body_outlines(Some(self.background().into()))
                    .with_joint_colours(&joint)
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

    pub fn background(&self) -> Rgb888 {
        self.looks.background.unwrap_or(BACKGROUND)
    }

    fn list<C: PixelColor + From<Rgb888>>(
        &self,
        shapes: &mut ShapesView<C>,
        mut style: WorldStyle<C>,
        background: C,
    ) -> Result<()> {
        if self.looks.has_spin_marks {
            style = style.with_marks(background);
        }
        shapes.clear();
        for (from, to) in self.walls() {
            shapes.add(Line::new(from, to, OBSTACLE.into()))?;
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

    fn colour(&self, item: Item, default: Rgb888) -> Rgb565 {
        (*self.looks.colours.get(&item).unwrap_or(&default)).into()
    }
}
