//! The records of version 1, which describe the things in a world.
//!
//! These are the format. No field or variant may ever be added, moved or changed: a new version
//! gets new types. Units are pixels, seconds and radians, unless a field says otherwise.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;

#[cfg(test)]
use postcard::experimental::max_size::MaxSize;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub enum Kind {
    Float,
    Integer,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct World {
    pub kind: Kind,
    /// Zero if it was never set.
    pub size: Vec2,
    /// Left, right, top and bottom.
    pub edges: [Edge; 4],
    pub gravity: Vec2,
    pub drag: f32,
    pub edge_restitution: Option<f32>,
    pub edge_friction: Option<f32>,
    pub may_sleep: bool,
    pub step_rate: f32,
    pub hit_threshold: f32,
    pub work_limit: Option<u32>,
    /// That of the last thing that was added.
    pub serial: u32,
    pub lost_events: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub enum Edge {
    Open,
    Bounce,
    Wrap,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct Handle {
    pub slot: u16,
    pub serial: u32,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct Ball {
    pub handle: Handle,
    pub position: Vec2,
    /// At the start of the latest step.
    pub previous_position: Vec2,
    pub velocity: Vec2,
    /// In 2⁻³² turns.
    pub angle: i32,
    /// Its spin times its radius.
    pub rim_speed: f32,
    pub radius: f32,
    pub inverse_mass: f32,
    pub restitution: f32,
    pub friction: f32,
    pub tag: u16,
    /// Left out where all are the defaults.
    pub habits: Option<Habits>,
    /// What forces give it in the next step.
    pub acceleration: Option<Vec2>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct Habits {
    pub gravity_scale: f32,
    pub drag: f32,
    pub rolling_resistance: f32,
    pub speed_limit: Option<f32>,
    pub layers: u8,
    pub mask: u8,
    pub locked_angle: bool,
    pub touch_events: bool,
}

impl Habits {
    pub const DEFAULT: Self = Self {
        gravity_scale: 1.0,
        drag: 0.0,
        rolling_resistance: 0.0,
        speed_limit: None,
        layers: 1,
        mask: u8::MAX,
        locked_angle: false,
        touch_events: false,
    };
}

/// Lengths and masses are in 2⁻¹⁶, and speeds in 2⁻¹⁶ px a tick. A tick is a third of a step, or a
/// sixth of one at under 60 steps a second.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct IntegerBall {
    pub handle: Handle,
    pub position: [i32; 2],
    pub previous_position: [i32; 2],
    pub velocity: [i32; 2],
    /// In 2⁻³² turns.
    pub angle: i32,
    pub rim_speed: i32,
    pub radius: i32,
    pub mass: u32,
    pub restitution: f32,
    pub friction: f32,
    pub drag: f32,
    pub tag: u16,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub enum Shape {
    Circle,
    Capsule,
    Chain,
    ClosedChain,
    Polygon,
    HollowCircle,
    Arc,
}

/// Its points follow it, measured from its position at an angle of 0. A polygon's go clockwise, and
/// an arc's are its centre and its ends, clockwise.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct Outline {
    pub shape: Shape,
    pub radius: f32,
    pub points: u16,
}

/// An [`Outline`] follows it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct Obstacle {
    pub handle: Handle,
    pub position: Vec2,
    pub previous_position: Vec2,
    pub angle: f32,
    /// How far it turned in the latest step.
    pub last_turn: f32,
    pub velocity: Vec2,
    pub spin: f32,
    /// Whether it stops after the next step.
    pub is_arriving: bool,
    pub restitution: Option<f32>,
    pub friction: Option<f32>,
    pub one_way: Option<Vec2>,
    pub surface_speed: f32,
    pub layers: u8,
    pub tag: u16,
    pub is_sensor: bool,
}

/// The far end of a link or a joint. The number is a slot.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub enum End {
    Point(Vec2),
    Ball(u16),
    Body(u16),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub enum LinkKind {
    Rod,
    Rope,
    Spring { frequency: f32, damping_ratio: f32 },
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct Link {
    pub handle: Handle,
    pub kind: LinkKind,
    pub ball: u16,
    pub to: End,
    pub length: f32,
}

/// An [`Outline`] follows it for each of its parts. Its position is its centre of mass.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct Body {
    pub handle: Handle,
    pub position: Vec2,
    pub previous_position: Vec2,
    pub angle: f32,
    pub last_turn: f32,
    pub velocity: Vec2,
    pub spin: f32,
    /// What forces give it in the next step.
    pub acceleration: Vec2,
    pub angular_acceleration: f32,
    pub inverse_mass: f32,
    pub inertia_per_mass: f32,
    pub restitution: f32,
    pub friction: f32,
    pub gravity_scale: f32,
    pub drag: f32,
    pub angular_drag: f32,
    pub layers: u8,
    pub mask: u8,
    pub tag: u16,
    pub locked_angle: bool,
    pub touch_events: bool,
    pub parts: u8,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub enum JointKind {
    Hinge,
    Slider,
    Weld,
    Wheel,
    Rod,
    Rope,
    Spring,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct Joint {
    pub handle: Handle,
    pub kind: JointKind,
    pub body: u16,
    pub to: End,
    /// Each in the frame of its end.
    pub anchors: [Vec2; 2],
    /// In the frame of its far end.
    pub axis: Vec2,
    /// Its body's angle less the other's when it was made, and how far it has turned since.
    pub first_angle: f32,
    pub angle: f32,
    pub length: f32,
    pub limits: Option<[f32; 2]>,
    pub motor_speed: f32,
    pub motor_strength: f32,
    pub frequency: f32,
    pub damping_ratio: f32,
    pub breaking_force: Option<f32>,
    pub breaking_torque: Option<f32>,
    pub collides: bool,
    /// What it last gave its body.
    pub force: Vec2,
    pub torque: f32,
}

/// What an event tells of, which may have been removed since.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub enum Thing {
    Ball(Handle),
    Body(Handle),
    Obstacle(Handle),
    /// From 0 to 3: left, right, top or bottom.
    Edge(u8),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub enum Event {
    Hit {
        things: [Thing; 2],
        point: Vec2,
        normal: Vec2,
        closing_speed: f32,
        impulse: f32,
    },
    Enter([Thing; 2]),
    Leave([Thing; 2]),
    TouchBegin([Thing; 2]),
    TouchEnd([Thing; 2]),
    JointBreak(Handle),
}

/// In the units of an [`IntegerBall`].
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct IntegerHit {
    pub ball: Handle,
    pub other: Thing,
    pub point: [i32; 2],
    pub normal: Vec2,
    pub closing_speed: i32,
    /// What the ball gained along the normal, and its mass.
    pub gained_speed: i32,
    pub mass: u32,
}

/// Its begin has been told, and its end has not.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct Meeting {
    pub body: u16,
    pub other: Thing,
    pub kind: MeetingKind,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub enum MeetingKind {
    InSensor,
    /// A touch, and which of the two asks for its events.
    BodyAsks,
    BallAsks,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(MaxSize))]
pub struct Grab {
    pub held: End,
    /// From the point that is held to the centre. A body's is in its own frame.
    pub offset: Vec2,
    pub pointer: Vec2,
}
