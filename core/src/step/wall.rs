//! Edges and obstacles, as the step sees them: walls, which no ball slows.

use heapless::Vec;

use super::Step;
use super::contact::{Partner, WallKind};
use crate::body::Body;
use crate::event::EventQueue;
use crate::obstacle::sensors::Leg;
use crate::world::settings::Settings;
use crate::{Side, Thing, Vec2};

/// A ball that rests on a wall may sink by this share of its radius before that is an impact.
pub(crate) const GIVE: f32 = 1.0 / 4.0;
/// Normals within about 20° may belong to one surface, on either side of a seam.
pub(crate) const ALIKE: f32 = 0.94;

/// The point of a wall that is nearest to a ball, or that the ball reaches first.
#[derive(Clone, Copy)]
pub(crate) struct Wall {
    pub partner: Partner,
    /// From the wall to the ball.
    pub normal: Vec2,
    pub gap: f32,
    pub at_corner: bool,
}

/// The obstacles near one ball, nearest first.
pub(crate) type Walls = Vec<Wall, 6>;

/// What a wall is like at one point.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub thing: Thing,
    pub velocity: Vec2,
    pub spin: f32,
    pub is_moving: bool,
    pub restitution: Option<f32>,
    pub friction: Option<f32>,
}

/// What a step asks of the obstacles. Times are in seconds from its start.
pub(crate) trait Terrain {
    /// The walls that a ball may rest on or overlaps; or `None` if its path is near no obstacle.
    fn walls_near(&self, body: &Body, mask: u8, dt: f32) -> Option<Walls>;

    /// The first wall on a ball's leg, and when it is reached, from 0 to 1. `give` tells how far
    /// the ball may sink into a wall, and whether that wall moves.
    fn sweep(
        &self,
        body: &Body,
        mask: u8,
        dt: f32,
        give: &dyn Fn(&Wall, bool) -> f32,
    ) -> Option<(f32, Wall)>;

    fn surface(&self, slot: usize, point: Vec2, normal: Vec2, seconds: f32) -> Option<Surface>;

    /// Reports the sensors that a ball enters and leaves on one leg of its path.
    fn report(&self, leg: &Leg, events: &mut EventQueue<'_>);
}

/// The walls of one step.
#[derive(Clone, Copy)]
pub(super) struct Surfaces<'a> {
    terrain: Option<&'a dyn Terrain>,
    settings: &'a Settings,
}

impl Surfaces<'_> {
    /// The surface that a ball with this centre and radius touches along `normal`.
    #[inline]
    pub fn at(
        self,
        partner: Partner,
        centre: Vec2,
        radius: f32,
        normal: Vec2,
        seconds: f32,
    ) -> Surface {
        let side = match partner.wall_kind() {
            WallKind::Edge(side) => side,
            WallKind::Obstacle(slot) => {
                let point = centre - normal * radius;
                match self
                    .terrain
                    .and_then(|terrain| terrain.surface(slot, point, normal, seconds))
                {
                    Some(surface) => return surface,
                    // Only living obstacles become partners.
                    None => Side::Bottom,
                }
            }
        };
        Surface {
            thing: Thing::Edge(side),
            velocity: Vec2::ZERO,
            spin: 0.0,
            is_moving: false,
            restitution: self.settings.edge_restitution,
            friction: self.settings.edge_friction,
        }
    }
}

impl<'a> Step<'a> {
    #[inline]
    pub(super) fn surfaces(&self) -> Surfaces<'a> {
        Surfaces {
            terrain: self.terrain,
            settings: self.settings,
        }
    }

    /// Tells the sensors that a ball went from one centre to another, between two times from 0
    /// to 1. If the times are equal it jumped, and crossed nothing on the way.
    #[inline(never)]
    pub(super) fn report_leg(&mut self, slot: usize, centres: [Vec2; 2], times: [f32; 2]) {
        if let Some(terrain) = self.terrain {
            let (profile, radius) = (&self.profiles[slot], self.bodies[slot].radius);
            let seconds = times.map(|time| time * self.tempo.dt);
            terrain.report(
                &Leg {
                    ball: profile.id(slot),
                    mask: profile.mask,
                    radius,
                    centres,
                    seconds,
                },
                &mut self.events,
            );
        }
    }
}
