//! What holds for the whole world: its edges, gravity, drag and pace.

use super::WorldView;
use crate::check::{Error, Quantity};
use crate::contact::Contacts;
use crate::geometry::Bounds;
use crate::math::Vec2;
use crate::model::{Edges, EventQueue, Partner, Settings, Side, Tempo};
use crate::report::{Change, Presence};
use crate::rigid::News;

/// # Settings
impl WorldView {
    /// Makes the world reach from (0, 0) to `size`, in pixels, with these edges. The next step moves
    /// inside any ball or body that is not. Default: no size, and [`Edges::Open`].
    pub fn set_bounds(&mut self, size: impl Into<Vec2>, edges: Edges) -> Result<(), Error> {
        let size = Quantity::Size.check_vector(size.into())?;
        if (size, edges) != (self.size(), self.edges()) {
            let before = self.state.settings;
            (self.state.settings.size, self.state.settings.edges) = (size, edges);
            if self.state.touch_tellers > 0 {
                self.report_new_bounds(&before);
            }
            self.note_edges();
        }
        Ok(())
    }

    /// Its size, in pixels; zero until [`set_bounds`](Self::set_bounds) is called.
    pub fn size(&self) -> Vec2 {
        self.state.settings.size
    }

    /// What happens at its sides.
    pub fn edges(&self) -> Edges {
        self.state.settings.edges
    }

    /// Sets gravity, in px/s². Default: none. To fall from rest through h pixels in t seconds
    /// takes 2h/t², so 480 crosses a panel of 240 pixels in a second.
    ///
    /// It may be set in every step, straight from an accelerometer. Sleepers wake at once if it
    /// changes by 5%, and otherwise when its mean over half a second has moved by 0.2% and by more
    /// than its noise explains.
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<(), Error> {
        self.state.settings.gravity = Quantity::Gravity.check_vector(gravity.into())?;
        Ok(())
    }

    /// Its gravity, in px/s².
    pub fn gravity(&self) -> Vec2 {
        self.state.settings.gravity
    }

    /// Sets the drag on every ball and body, in 1/s: speed and spin fall as exp(−drag·t). Default: 0.
    pub fn set_drag(&mut self, drag: f32) -> Result<(), Error> {
        self.state.settings.drag = Quantity::Drag.check(drag)?;
        Ok(())
    }

    /// The drag on every ball and body, in 1/s.
    pub fn drag(&self) -> f32 {
        self.state.settings.drag
    }

    /// Sets how many steps make a second. Default: 60.
    ///
    /// Results are alike at any rate. A step of under 50 a second is taken in several strides, and
    /// so saves no time.
    pub fn set_step_rate(&mut self, step_rate: f32) -> Result<(), Error> {
        let new = Quantity::StepRate.check(step_rate)?;
        // Each contact keeps its force.
        let stretch = Tempo::new(new).substep_dt / Tempo::new(self.step_rate()).substep_dt;
        let parts = self.storage.parts_mut();
        let mut contacts = Contacts {
            pool: parts.contacts,
            heads: parts.heads,
            usage: &mut self.state.usage,
        };
        contacts.retime(stretch);
        self.state.settings.step_rate = Some(new);
        Ok(())
    }

    /// How many steps make a second.
    pub fn step_rate(&self) -> f32 {
        self.state.settings.step_rate()
    }

    /// Gives the edges a restitution that overrides the ball's. Default: `None`, the ball's.
    pub fn set_edge_restitution(&mut self, restitution: Option<f32>) -> Result<(), Error> {
        let restitution = Quantity::WallRestitution.check_optional(restitution)?;
        if core::mem::replace(&mut self.state.settings.edge_restitution, restitution) != restitution
        {
            self.tell_bodies_of_edges();
        }
        Ok(())
    }

    /// The restitution of its edges, if that overrides the ball's.
    pub fn edge_restitution(&self) -> Option<f32> {
        self.state.settings.edge_restitution
    }

    /// Gives the edges a friction that overrides the ball's. Default: `None`, the ball's.
    pub fn set_edge_friction(&mut self, friction: Option<f32>) -> Result<(), Error> {
        let friction = Quantity::Friction.check_optional(friction)?;
        if core::mem::replace(&mut self.state.settings.edge_friction, friction) != friction {
            self.note_edges();
        }
        Ok(())
    }

    /// The friction of its edges, if that overrides the ball's.
    pub fn edge_friction(&self) -> Option<f32> {
        self.state.settings.edge_friction
    }

    /// Sets whether balls and bodies that come to rest fall asleep, which makes them all but free.
    /// Default: true.
    ///
    /// A ball sleeps once it, all that it is linked to and the balls around it have been still and
    /// in balance for half a second. Whatever would move it wakes it.
    pub fn set_sleep(&mut self, may_sleep: bool) {
        if may_sleep == self.state.settings.is_sleepless {
            self.state.census.all_are_roused = true;
        }
        self.state.settings.is_sleepless = !may_sleep;
    }

    /// Whether what comes to rest falls asleep.
    pub fn may_sleep(&self) -> bool {
        !self.state.settings.is_sleepless
    }

    /// Reports only hits that close faster than this, in px/s, which keeps balls that settle
    /// quiet. Default: 10.
    pub fn set_hit_threshold(&mut self, closing_speed: f32) -> Result<(), Error> {
        self.state.settings.hit_threshold = Some(Quantity::HitThreshold.check(closing_speed)?);
        Ok(())
    }

    /// The closing speed over which a hit is reported, in px/s.
    pub fn hit_threshold(&self) -> f32 {
        self.state.settings.hit_threshold()
    }

    /// Caps the work that a step spends on finding and playing impacts. The unit is about one
    /// instruction of a Cortex-M4F, but it is counted and not timed, so every chip does the same.
    /// `docs/limits.md` has what a step costs besides.
    ///
    /// Default: `None`, which grows with what is alive. For each stride it is 13,000 a ball and at least
    /// 13,000,000, and for bodies 48,000 a contact and 12,000,000 more.
    ///
    /// Past the cap, balls pass through each other, bounce off one more wall and wait at the next, and
    /// bodies wait. No speed is gained by that, and [`overflow`](Self::overflow) counts it.
    pub fn set_work_limit(&mut self, limit: Option<u32>) {
        self.state.settings.work_limit = limit;
    }

    /// The cap that was [set](Self::set_work_limit) on a step's work.
    pub fn work_limit(&self) -> Option<u32> {
        self.state.settings.work_limit
    }

    /// Wakes everything.
    fn note_edges(&mut self) {
        self.state.census.all_are_roused = true;
        self.tell_bodies_of_edges();
    }

    fn tell_bodies_of_edges(&mut self) {
        for side in Side::ALL {
            let news = News {
                partner: Partner::edge(side),
                areas: [Bounds::EMPTY; 2],
                is_gone: false,
            };
            self.storage.tell_bodies(&mut self.state, &news);
        }
    }

    /// Reports the touches that begin and end as the edges change.
    fn report_new_bounds(&mut self, before: &Settings) {
        let (parts, state) = (self.storage.parts_mut(), &mut self.state);
        let events = &mut EventQueue {
            ring: parts.events,
            backlog: &mut state.backlog,
        };
        for (slot, (ball, profile)) in parts.balls.iter().zip(&*parts.profiles).enumerate() {
            let change = Change([Presence::of(slot, ball, profile); 2]);
            change.report_touches(
                &parts.balls[..slot],
                parts.profiles,
                [before, &state.settings],
                events,
            );
        }
    }
}
