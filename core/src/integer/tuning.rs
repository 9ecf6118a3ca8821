//! The integer step's numbers that were chosen by trial, and why. Lengths are in 2⁻¹⁶ px.

/// Things nearer than this can have a contact, so most exist a step before they are needed.
pub const MARGIN: i32 = 1 << 14;
/// Overlap of this much is left alone, so that what rests stays in touch.
pub const SLOP: i32 = 1 << 12;
/// Each ball of a pair moves by this many sixteenths of their overlap in a stride, whatever its
/// mass. With a whole half, piles jitter.
pub const RELIEF: i32 = 7;
/// Of an overlap in a pile, what is past this is undone upward. If all were, the gaps that it opens
/// would keep a deep pile astir.
pub const JAM: i32 = 5 * SLOP;
/// A ball that is in a pile and all but still loses 2⁻³ of its speed in a stride. Without that, a deep
/// pile rings for many seconds.
pub const SETTLING_SHIFT: u32 = 3;
/// Sleepers wake when the mean of gravity has moved by 2⁻⁷ of itself, which is several times what
/// an accelerometer's noise leaves in that mean.
pub const TILT_SHIFT: u32 = 7;
/// A supported ball may still sink into its support at 2⁻³ of the resting speed, from which the
/// passes learn its weight. With less, a deep pile is slow to rest; with more, it overlaps.
pub const SINKING_SHIFT: u32 = 3;
