//! What is true of a ball now, one bit each.

/// The slot holds a ball that is awake.
pub const AWAKE: u16 = 1 << 0;
/// The slot holds a ball that is asleep.
pub const ASLEEP: u16 = 1 << 1;
/// The slot holds a ball.
pub const LIVE: u16 = AWAKE | ASLEEP;
/// Its island must wake in the next stride.
pub const ROUSED: u16 = 1 << 2;
/// It is new, or was changed so that its contacts no longer apply.
pub const FRESH: u16 = 1 << 3;

/// A force acts on it in this step.
pub const FORCED: u16 = 1 << 4;
/// The pointer holds it in this step.
pub const GRABBED: u16 = 1 << 14;
/// It has its own gravity scale, drag, rolling resistance or speed limit, or is `LOCKED`.
pub const CUSTOM: u16 = 1 << 5;
/// It never turns.
pub const LOCKED: u16 = 1 << 15;
/// It has layers or a mask other than the defaults.
pub const FILTERED: u16 = 1 << 6;
/// It asks for events when it begins and ends touching.
pub const TELLS_TOUCHES: u16 = 1 << 7;

/// A link ends on it.
pub const LINKED: u16 = 1 << 8;
/// It is awake and has a contact or a link, in this stride.
pub const HELD: u16 = 1 << 9;
/// An obstacle lies near its flight or within a radius of its rim, as this stride begins.
pub const NEAR_OBSTACLE: u16 = 1 << 10;
/// It rests on a body or is tied to one, in this stride.
pub const ON_BODY: u16 = 1 << 12;
/// Those that each stride starts without.
pub const PASSING: u16 = HELD | NEAR_OBSTACLE | ON_BODY;

/// It bore on something in the last sub-step.
pub const LOADED: u16 = 1 << 11;
/// It, or a ball that it is linked to, bore on something.
pub const BORNE: u16 = 1 << 13;
/// What one stride learns from the last.
pub const BEARING: u16 = LOADED | BORNE;
