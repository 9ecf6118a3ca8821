//! What a device's controls are doing.

use carom::Vec2;

/// What is held in this frame. Start from the default, which is nothing, and set what the device
/// has. The [`App`](crate::App) works out presses and releases.
///
/// A stick with `a` and `b` can do everything. Both buttons together restart the demo, and holding
/// `b` opens the menu.
///
/// ```
/// let mut input = carom_demos::Input::default();
/// input.left = true;
/// input.pointer = Some([120.0, 80.0].into());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Input {
    /// The stick, to the left.
    pub left: bool,
    /// The stick, to the right.
    pub right: bool,
    /// The stick, up.
    pub up: bool,
    /// The stick, down.
    pub down: bool,
    /// The first button, which acts: it opens, fires, adds or grabs.
    pub a: bool,
    /// The second button, which mostly changes a demo's mode.
    pub b: bool,
    /// Starts the demo again.
    pub restart: bool,
    /// Opens the menu.
    pub menu: bool,
    /// The key of a board that has only one. A tap opens the next demo, and from 0.4 s on it
    /// counts as `a`.
    pub key: bool,
    /// Where a mouse or a finger is, in the panel's pixels. One that is not finite is ignored.
    pub pointer: Option<Vec2>,
    /// The mouse's button, or the finger's touch.
    pub click: bool,
    /// Gravity in the panel's plane, in g: (0, 1) when the panel stands upright. One that is not
    /// finite is ignored.
    pub tilt: Option<Vec2>,
}
