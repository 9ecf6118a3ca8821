//! The numbers, chosen by trial, that the phases of a step share, and why. Five more lie beside their
//! one use, in `rigid` and `constraint/links`.

/// A slower step is taken in strides of at least this many a second. At 30, a pile of 300 that is
/// kept awake still stirs after twelve seconds; at 60 it is still after four.
pub const STRIDE_RATE: f32 = 50.0;
/// Contacts and links are solved at least this many times a second: four passes in a frame, and
/// eight in a swing of the stiffest spring.
pub const SUBSTEP_RATE: f32 = 240.0;

/// Things nearer than this share of the smaller radius can have a contact. It is wide enough that
/// most contacts exist a step before they are needed, and leaves a ball at most six neighbours.
pub const MARGIN: f32 = 0.2;
/// Overlap of this share of the radius is left alone, so that what rests stays in touch.
pub const SLOP: f32 = 0.025;
/// A ball may sink this share of its radius into a wall that it rests on before that is an impact.
/// At twice the depth it is passing through: a one-way or a moving obstacle lets it go.
pub const GIVE: f32 = 0.25;
/// Normals within about 20° may belong to one surface, on either side of a seam.
pub const ALIKE: f32 = 0.94;

/// In telling a rest from an impact, no ball counts as deader than this. So a hard landing is
/// swept, and happens at its right time and place.
pub const LEAST_BOUNCE: f32 = 0.25;
/// How much of their energy, 1 − e², a ball's impacts may lose between them in one stride. By then
/// little is left to lose, and the contact solver takes over.
pub const STAMINA: f32 = 1.5;
/// Impacts within this share of a stride are at one moment. It is over what rounding shifts them by.
pub const MOMENT: f32 = 1.0 / 4096.0;

/// A contact supports a ball if its normal has this much along "up". On a steeper one the ball
/// would be lifted by over three times the speed at which it closes.
pub const STEEPEST: f32 = 0.3;
/// In seconds. A supported ball may sink into its support at the speed that it gains in this time,
/// from which the passes learn its weight; and that sinking dies away in this time. With a quarter
/// of it, the loads in a tumbling pile lag and its balls overlap twice as deeply.
pub const SETTLING_TIME: f32 = 1.0 / 30.0;
/// A contact that has rested for twice `PATIENCE` and still overlaps is jammed, and keeps this many
/// times the slop. To go on undoing that would keep a deep pile creeping for half a minute.
pub const JAMMED_SLOP: f32 = 4.5;
/// The share of an overlap that is undone in a stride. With all of it, piles jitter.
pub const RELIEF: f32 = 0.8;

/// Each link yields by this share of what its ends would, so that redundant links share their
/// load. Any less is lost to rounding, and any more shows under a ball 1,000 times as heavy.
pub const LINK_SOFTNESS: f32 = 1e-5;
/// Links are solved until this share of their error is left, and may be off by this share of their length.
pub const LINK_TOLERANCE: f32 = 1e-3;

/// Seconds for which a ball must be still before it sleeps: longer than the top of a bounce.
pub const PATIENCE: f32 = 0.5;
/// A ball is in balance if under this share of its acceleration is left over. A disc on a slope of
/// 1 in 200 is not.
pub const BALANCE: f32 = 0.002;
/// A change of gravity by this share wakes the sleepers at once. An accelerometer's noise is less.
pub const JOLT: f32 = 0.05;

/// The hardest that the pointer pulls besides bearing the ball's weight, in px/s². It crosses a
/// panel in a quarter of a second.
pub const GRAB_STRENGTH: f32 = 12_000.0;
/// How quickly a held ball closes on the pointer, in 1/s. Any quicker overshoots at 60 steps a second.
pub const GRAB_EAGERNESS: f32 = 24.0;
