//! The kinds of fruit. A body's tag is its kind.

use carom::{Body, BodyId, Vec2, WorldView};

use crate::demo::Outcome;
use crate::palette::{BLUE, CYAN, GREEN, Ink, ORANGE, PURPLE, RED, YELLOW};

#[derive(Clone, Copy)]
enum Form {
    Round,
    Long,
    Pointed,
}

/// Each kind's form, half of its length, and its ink. Two of a kind make the next.
const KINDS: [(Form, f32, Ink); 9] = [
    (Form::Round, 8.0, BLUE),
    (Form::Pointed, 12.0, RED),
    (Form::Round, 14.0, PURPLE),
    (Form::Long, 21.0, YELLOW),
    (Form::Round, 21.0, ORANGE),
    (Form::Pointed, 29.0, Ink::new(248, 136, 168)),
    (Form::Long, 39.0, Ink::new(176, 216, 72)),
    (Form::Round, 38.0, CYAN),
    (Form::Round, 46.0, GREEN),
];
pub const LARGEST: u16 = KINDS.len() as u16 - 1;

/// The corners of a pointed fruit of size 1.
const POINTED: [[f32; 2]; 7] = [
    [-0.45, -0.85],
    [0.45, -0.85],
    [0.9, -0.35],
    [0.65, 0.45],
    [0.0, 1.0],
    [-0.65, 0.45],
    [-0.9, -0.35],
];

pub fn ink(kind: u16) -> Ink {
    KINDS[usize::from(kind.min(LARGEST))].2
}

/// Adds a fruit that hangs where it is put, and meets nothing.
pub fn add(world: &mut WorldView, kind: u16, place: Vec2) -> Outcome<BodyId> {
    let (form, size, _) = KINDS[usize::from(kind)];
    let corners = POINTED.map(|corner| Vec2::from(corner) * size);
    let fruit = match form {
        Form::Round => Body::circle(Vec2::ZERO, size),
        Form::Long => Body::capsule([-0.4 * size, 0.0], [0.4 * size, 0.0], 0.6 * size),
        Form::Pointed => Body::polygon(&corners),
    };
    let fruit = fruit
        .with_restitution(0.15)
        .with_friction(0.3)
        .with_angular_drag(1.5);
    let hanging = fruit.with_gravity_scale(0.0).with_mask(0);
    world.add_body(
        hanging
            .with_position(place)
            .with_touch_events(true)
            .with_tag(kind),
    )
}

/// Lets a fruit that hangs fall.
pub fn release(world: &mut WorldView, id: BodyId, velocity: Vec2) -> Outcome {
    let fruit = world.body(id)?.with_gravity_scale(1.0).with_mask(u8::MAX);
    world.set_body(id, fruit.with_velocity(velocity))
}
