//! A ball as an integer world stores it: a hot [`BallSlot`], and a cold [`Profile`].

use super::fixed::{IVec2, TIME_BITS, UNIT, within};

/// A share of a pair's change of velocity is in 2⁻¹⁵.
pub const SHARE_BITS: u32 = 15;
/// Within a stride, a velocity is held to 2¹⁸ on each axis, which is over the top speed.
const FASTEST_BITS: u32 = 18;

/// What the step reads and writes of a ball.
// A Cortex-M0+ reaches a byte in one instruction only near a struct's start.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BallSlot {
    /// How many of its contacts bore a load in the last stride.
    pub loads: u8,
    /// The time of its latest impact in this sub-step. Its path holds only from then on.
    pub since: u8,
    /// Whether its listed pairs may be too few, so that it must look for others.
    pub is_stray: bool,
    /// Whether that has been so in this stride.
    pub has_strayed: bool,
    pub support: Support,
    /// How many contacts and impacts it has had in this stride.
    pub touches: u8,
    /// The same for the last stride.
    pub touched: u8,
    pub restitution: u16,
    pub friction: u16,
    /// Its centre at time t of a sub-step is `position + velocity * t`.
    pub position: IVec2,
    pub velocity: IVec2,
    /// Its spin times its radius.
    pub rim_speed: i32,
    /// Its velocity before this sub-step's gravity and loads acted.
    pub prior_velocity: IVec2,
    /// The same for its rim.
    pub prior_rim_speed: i32,
    /// 0 in a slot that holds no ball.
    pub radius: i32,
    /// It is at least this far from every wall.
    pub clearance: i32,
    /// How far it will be moved out of overlap, at the stride's end.
    pub relief: IVec2,
    /// In 2⁻¹⁶.
    pub mass: u32,
}

/// What a ball lies on in this stride.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Support {
    None,
    Wall,
    /// One that is supported itself.
    Ball,
}

/// What the step seldom reads of a ball.
#[derive(Clone, Copy)]
pub struct Profile {
    pub serial: u32,
    /// Its centre at the start of the latest step.
    pub previous: IVec2,
    /// In 2⁻³² turns, so that it wraps by itself.
    pub angle: i32,
    /// The low bits of where it was and how it was turned, when the world began to be still.
    pub anchor: [i16; 3],
    /// What a rim speed of 1 adds to its angle in a stride.
    pub turn_rate: u16,
    /// Its own drag, in thousandths of 1/s.
    pub drag: u16,
    /// The share of its speed that all drag takes in half a stride, in 2⁻¹⁶.
    pub loss: u16,
    pub tag: u16,
}

impl BallSlot {
    pub const VACANT: Self = Self {
        loads: 0,
        since: 0,
        is_stray: false,
        has_strayed: false,
        touches: 0,
        touched: 0,
        support: Support::None,
        restitution: 0,
        friction: 0,
        position: IVec2::ZERO,
        velocity: IVec2::ZERO,
        rim_speed: 0,
        prior_velocity: IVec2::ZERO,
        prior_rim_speed: 0,
        radius: 0,
        clearance: 0,
        relief: IVec2::ZERO,
        mass: 0,
    };

    #[inline(always)]
    pub fn is_live(&self) -> bool {
        self.radius != 0
    }

    /// Whether it lies between others, which take up any blow that it gets.
    #[inline(always)]
    pub fn is_wedged(&self) -> bool {
        self.loads >= 2
    }

    /// Whether it is among others that would use up a bounce before it is seen.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.touched >= 2
    }

    /// Whether a blow on it goes no further than its contacts: it is wedged, or touches so much that
    /// the losses of as many impacts would add up to all of it.
    #[inline(always)]
    pub fn absorbs_blows(&self) -> bool {
        let touches = i32::from(self.touched.max(self.touches));
        self.is_wedged() || touches * (UNIT - i32::from(self.restitution)) > UNIT
    }

    #[inline(always)]
    pub fn touch(&mut self) {
        self.touches = self.touches.saturating_add(1);
    }

    #[inline(always)]
    pub fn position_at(&self, time: i32) -> IVec2 {
        self.position + (self.velocity * time).round(TIME_BITS)
    }

    /// Its share of a change in its velocity relative to `other`.
    #[inline(always)]
    pub fn share_with(&self, other: &Self) -> i32 {
        if self.mass == other.mass {
            1 << (SHARE_BITS - 1)
        } else {
            share(other.mass, self.mass + other.mass)
        }
    }

    /// Holds its velocity and its rim's speed where the step's products fit.
    #[inline(always)]
    pub fn restrain(&mut self) {
        const FASTEST: i32 = 1 << FASTEST_BITS;
        let IVec2 { x, y } = self.velocity;
        let beyond = (x + FASTEST) | (y + FASTEST) | ((self.rim_speed >> 1) + FASTEST);
        if beyond >> (FASTEST_BITS + 1) != 0 {
            self.hold_to(FASTEST);
        }
    }

    /// Holds its velocity to `speed` on each axis, and its rim's speed to twice that.
    #[cold]
    #[inline(never)]
    pub fn hold_to(&mut self, speed: i32) {
        self.velocity = self.velocity.map(|part| within(part, speed));
        self.rim_speed = within(self.rim_speed, 2 * speed);
    }
}

#[inline(never)]
fn share(mut part: u32, mut whole: u32) -> i32 {
    while whole >> 20 != 0 {
        (part, whole) = (part >> 4, whole >> 4);
    }
    while whole >> 16 != 0 {
        (part, whole) = (part >> 1, whole >> 1);
    }
    (((part << SHARE_BITS) + whole / 2) / whole.max(1)) as i32
}
