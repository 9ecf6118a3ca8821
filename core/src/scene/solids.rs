//! Finding room for many balls among many obstacles and bodies.

use crate::any_world::{AnyWorld, AsWorld};
use crate::broad::{Node, tree};
use crate::geometry::{Bounds, Disc};
use crate::math::Vec2;
use crate::model::{Motion, ObstacleSlot, POINTS_PER_UNIT};

/// Nodes with a slot from this up are parts of bodies. No world has so many obstacles.
const FIRST_BODY: usize = 1 << 15;
/// More than a box or a distance can be off by rounding, in pixels.
const SLACK: f32 = 1.0;

/// The bodies and solid obstacles of a world, in a tree. It tells what
/// [`in_circle`](crate::WorldView::in_circle) would of them, without looking at each.
///
/// ```
/// use carom::scene::Solids;
/// use carom::{Obstacle, Vec2, World};
///
/// let mut world = World::<1, 1>::new();
/// world.add_obstacle(Obstacle::circle([0.0, 0.0], 10.0))?;
/// let mut nodes: Vec<_> = Solids::nodes(&world).collect(); // On a board: a heapless::Vec.
/// let solids = Solids::new(&world, &mut nodes);
/// assert!(solids.block(Vec2::new(14.0, 0.0), 5.0, u8::MAX));
/// assert!(!solids.block(Vec2::new(16.0, 0.0), 5.0, u8::MAX));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Solids<'a> {
    world: AnyWorld<'a>,
    nodes: &'a [Node],
}

impl<'a> Solids<'a> {
    /// What the tree of a world is made of: at most one for each unit of its capacities for
    /// obstacles and bodies.
    pub fn nodes(world: &impl AsWorld) -> impl Iterator<Item = Node> {
        let world = world.as_world();
        let (slots, _) = obstacles(world);
        let slots = slots.iter().enumerate();
        let runs = slots.flat_map(|(slot, obstacle)| {
            let solid = obstacle.filter(|obstacle| !obstacle.state.sensor);
            let count = solid.map_or(0, |obstacle| obstacle.pieces().len());
            (0..count).step_by(POINTS_PER_UNIT).map(move |first| {
                Node::new(
                    slot,
                    first..count.min(first + POINTS_PER_UNIT),
                    Bounds::EMPTY,
                )
            })
        });
        let members = world
            .float()
            .map_or(&[][..], |world| world.solids().1.members);
        let live = members
            .iter()
            .enumerate()
            .filter(|(_, member)| member.is_live());
        let parts = live.flat_map(|(slot, member)| {
            (member.body.parts())
                .map(move |part| Node::new(FIRST_BODY + slot, part..part + 1, Bounds::EMPTY))
        });
        runs.chain(parts).filter_map(move |mut node| {
            let Solid {
                shape,
                points,
                pieces,
                ..
            } = Solid::of(world, &node)?;
            node.bounds = shape.bounds(points, pieces, 0.0);
            Some(node)
        })
    }

    /// Arranges the [`nodes`](Self::nodes) that the world has as it is now.
    pub fn new(world: &'a impl AsWorld, nodes: &'a mut [Node]) -> Self {
        tree::arrange(nodes);
        tree::refit(nodes);
        Self {
            world: world.as_world(),
            nodes,
        }
    }

    /// Whether any that is on a layer of `mask` overlaps a disc, in pixels.
    pub fn block(&self, centre: Vec2, radius: f32, mask: u8) -> bool {
        let area = Bounds::point(centre).grown(radius + SLACK);
        tree::any(self.nodes, &area, &|node| {
            let solid = Solid::of(self.world, node).filter(|solid| solid.layers & mask != 0);
            solid.is_some_and(|solid| solid.overlaps(Disc { centre, radius }, self.world))
        })
    }
}

/// What a node stands for.
struct Solid<'a> {
    shape: ObstacleSlot,
    points: &'a [Vec2],
    pieces: core::ops::Range<usize>,
    layers: u8,
}

impl<'a> Solid<'a> {
    /// `None` if the node is not of this world.
    fn of(world: AnyWorld<'a>, node: &Node) -> Option<Self> {
        let Some(slot) = usize::from(node.slot).checked_sub(FIRST_BODY) else {
            let (slots, points) = obstacles(world);
            let shape = (*slots.get(usize::from(node.slot))?)?;
            return (node.pieces().end <= shape.pieces().end).then_some(Self {
                shape,
                points,
                pieces: node.pieces(),
                layers: shape.state.layers,
            });
        };
        let (_, bodies) = world.float()?.solids();
        let body = &bodies.members.get(slot)?.body;
        let part = bodies.parts.get(node.pieces().start)?;
        Some(Self {
            shape: body.as_obstacle(part, Motion::ZERO, 1.0),
            points: part.points(),
            pieces: 0..1,
            layers: body.nature.layers,
        })
    }

    /// A disc that just touches counts in a float world, and not in an integer one.
    fn overlaps(self, disc: Disc, world: AnyWorld<'_>) -> bool {
        let nearest =
            (self.shape).nearest(self.points, self.pieces, self.shape.pose(), disc.centre);
        match world {
            AnyWorld::Float(_) => nearest.distance <= disc.radius,
            AnyWorld::Integer(_) => nearest.distance < disc.radius,
        }
    }
}

fn obstacles(world: AnyWorld<'_>) -> (&[Option<ObstacleSlot>], &[Vec2]) {
    match world {
        AnyWorld::Float(world) => {
            let (obstacles, _) = world.solids();
            (obstacles.slots, obstacles.points)
        }
        AnyWorld::Integer(world) => world.solids(),
    }
}
