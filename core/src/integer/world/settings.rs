//! What holds for the whole world: its edges, gravity, drag and pace.

use super::{IntegerWorldView, check, convert};
use crate::check::{Error, Quantity};
use crate::integer::fixed::from_float;
use crate::integer::rules::{Rules, Tempo};
use crate::math::Vec2;
use crate::model::Edges;

/// # Settings
impl IntegerWorldView {
    /// Makes the world reach from (0, 0) to `size`, in pixels, with these edges. The next step moves
    /// inside any ball that is not. Default: no size, and [`Edges::Open`].
    pub fn set_bounds(&mut self, size: impl Into<Vec2>, edges: Edges) -> Result<(), Error> {
        let size = check::vector(Quantity::Size, size.into())?;
        if (size, edges) != (self.size(), self.edges()) {
            (self.settings.size, self.settings.edges) = (size, edges);
            self.make_rules();
            self.note_change();
        }
        Ok(())
    }

    /// Its size, in pixels; zero until [`set_bounds`](Self::set_bounds) is called.
    pub fn size(&self) -> Vec2 {
        self.settings.size
    }

    /// What happens at its sides.
    pub fn edges(&self) -> Edges {
        self.settings.edges
    }

    /// Sets gravity, in px/s². Default: none. The step rounds it to 0.5 px/s² at 60 steps a second,
    /// and to 2 at 120.
    ///
    /// It may be set in every step, straight from an accelerometer. Sleepers wake at once if it
    /// changes by 5%, and otherwise when its mean over half a second has moved by 0.8%.
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<(), Error> {
        self.settings.gravity = check::vector(Quantity::Gravity, gravity.into())?;
        (self.state.rules).set_gravity(self.settings.gravity, self.tempo());
        Ok(())
    }

    /// Its gravity, in px/s².
    pub fn gravity(&self) -> Vec2 {
        self.settings.gravity
    }

    /// Sets the drag on every ball, in 1/s: speed and spin fall as exp(−drag·t). Default: 0.
    pub fn set_drag(&mut self, drag: f32) -> Result<(), Error> {
        self.settings.drag = check::number(Quantity::Drag, drag)?;
        self.make_losses();
        Ok(())
    }

    /// The drag on every ball, in 1/s.
    pub fn drag(&self) -> f32 {
        self.settings.drag
    }

    /// Sets how many steps make a second. Default: 60. A step of under 60 a second is taken in two
    /// strides, and so saves no time.
    pub fn set_step_rate(&mut self, step_rate: f32) -> Result<(), Error> {
        let new = check::number(Quantity::StepRate, step_rate)?;
        let stretch = self.tempo().rate / Tempo::new(new).rate;
        self.settings.step_rate = Some(new);
        if stretch != 1.0 {
            // Speeds are counted by the sub-step. So are loads, which are learnt afresh.
            let retime = |value: i32| from_float(value as f32 * stretch, 0);
            let parts = self.storage.parts_mut();
            for ball in parts.balls.iter_mut() {
                (ball.velocity, ball.rim_speed) =
                    (ball.velocity.map(retime), retime(ball.rim_speed));
            }
            for blow in parts.blows.iter_mut() {
                blow.closing_speed = retime(blow.closing_speed);
                blow.gained_speed = retime(blow.gained_speed);
            }
            self.state.kept = 0;
            self.make_losses();
        }
        self.make_rules();
        Ok(())
    }

    /// How many steps make a second.
    pub fn step_rate(&self) -> f32 {
        self.settings.step_rate()
    }

    /// Gives the edges a restitution that overrides the ball's. Default: `None`, the ball's.
    pub fn set_edge_restitution(&mut self, restitution: Option<f32>) -> Result<(), Error> {
        self.settings.edge_restitution = check::optional(Quantity::WallRestitution, restitution)?;
        self.make_rules();
        Ok(())
    }

    /// The restitution of its edges, if that overrides the ball's.
    pub fn edge_restitution(&self) -> Option<f32> {
        self.settings.edge_restitution
    }

    /// Gives the edges a friction that overrides the ball's. Default: `None`, the ball's.
    pub fn set_edge_friction(&mut self, friction: Option<f32>) -> Result<(), Error> {
        let friction = check::optional(Quantity::Friction, friction)?;
        if core::mem::replace(&mut self.settings.edge_friction, friction) != friction {
            self.make_rules();
            self.state.sleep.wake();
        }
        Ok(())
    }

    /// The friction of its edges, if that overrides the ball's.
    pub fn edge_friction(&self) -> Option<f32> {
        self.settings.edge_friction
    }

    /// Sets whether the balls fall asleep, which makes a step all but free. Default: true.
    ///
    /// They sleep together, once every one has been still and in balance for half a second.
    /// Whatever would move one wakes them all.
    pub fn set_sleep(&mut self, may_sleep: bool) {
        if may_sleep == self.settings.is_sleepless {
            self.settings.is_sleepless = !may_sleep;
            self.make_rules();
            self.state.sleep.wake();
        }
    }

    /// Whether what comes to rest falls asleep.
    pub fn may_sleep(&self) -> bool {
        !self.settings.is_sleepless
    }

    /// Reports only hits that close faster than this, in px/s. Default: 10.
    pub fn set_hit_threshold(&mut self, closing_speed: f32) -> Result<(), Error> {
        self.settings.hit_threshold = Some(check::number(Quantity::HitThreshold, closing_speed)?);
        self.make_rules();
        Ok(())
    }

    /// The closing speed over which a hit is reported, in px/s.
    pub fn hit_threshold(&self) -> f32 {
        self.settings.hit_threshold()
    }

    pub(super) fn tempo(&self) -> Tempo {
        Tempo::new(self.step_rate())
    }

    pub(super) fn make_rules(&mut self) {
        self.state.rules = Rules::new(&self.settings);
    }

    fn make_losses(&mut self) {
        let (tempo, drag) = (self.tempo(), self.drag());
        for profile in self.storage.parts_mut().profiles.iter_mut() {
            profile.loss = convert::loss(profile, tempo, drag);
        }
        self.state.has_changed = true;
    }
}
