//! Adding, reading, changing and removing balls.

use super::convert::{self, MASS_BITS};
use super::{IntegerWorldView, check};
use crate::check::{Capacity, Error, Quantity};
use crate::integer::ball::{BallSlot, Profile};
use crate::integer::fixed::{IVec2, PIXEL_BITS, to_float};
use crate::integer::step::PartsMut;
use crate::math::Vec2;
use crate::model::{Ball, BallId, Handle};

/// Where a ball of an [`IntegerWorld`](crate::IntegerWorld) is, for drawing it with no float.
/// Its lengths are in 65,536ths of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct IntegerDisc {
    /// The x and the y of its centre.
    pub centre: [i32; 2],
    /// Its centre at the start of the last step.
    pub previous_centre: [i32; 2],
    /// Its radius.
    pub radius: i32,
    /// The ball's [tag](Ball::with_tag).
    pub tag: u16,
}

/// # Balls
impl IntegerWorldView {
    /// Adds a ball. If it overlaps something, the next steps move it clear without speeding it up.
    ///
    /// Lengths and its mass are rounded to 2⁻¹⁶, speeds to under 0.01 px/s, its restitution to 2⁻¹⁴
    /// and its friction to 2⁻¹².
    ///
    /// # Errors
    /// [`Error::Full`], [`Error::OutOfIntegerRange`] for one of its numbers, or
    /// [`Error::Unsupported`].
    pub fn add_ball(&mut self, ball: Ball) -> Result<BallId, Error> {
        check::ball(&ball)?;
        if self.ball_count == self.ball_capacity() {
            return Err(Error::Full(Capacity::Balls));
        }
        if self.ball_count == 0 {
            self.make_rules();
        }
        self.serial = self.serial.wrapping_add(1);
        let serial = self.serial;
        let (stored, profile) = convert::write(&ball, serial, self.tempo(), self.drag());
        let PartsMut {
            balls, profiles, ..
        } = self.storage.parts_mut();
        let has_vacancy = self.ball_count < balls.len();
        let free = has_vacancy.then(|| balls.iter().position(|ball| !ball.is_live()));
        let slot = free.flatten().unwrap_or(balls.len());
        match balls.get_mut(slot).zip(profiles.get_mut(slot)) {
            Some(places) => (*places.0, *places.1) = (stored, profile),
            None => _ = (balls.push(stored), profiles.push(profile)),
        }
        self.ball_count += 1;
        self.note_change();
        Ok(BallId(Handle::new(slot, serial)))
    }

    /// Removes a ball, and gives it back. The others wake.
    pub fn remove_ball(&mut self, id: BallId) -> Result<Ball, Error> {
        let ball = self.ball(id)?;
        *self.disturb(id)?.0 = BallSlot::VACANT;
        let PartsMut {
            balls, profiles, ..
        } = self.storage.parts_mut();
        let in_use = (balls.iter().rposition(BallSlot::is_live)).map_or(0, |last| last + 1);
        balls.truncate(in_use);
        profiles.truncate(in_use);
        self.ball_count -= 1;
        self.note_change();
        Ok(ball)
    }

    /// A copy of a ball as it is now. It is worked out in floats, which [`discs`](Self::discs) is
    /// not.
    pub fn ball(&self, id: BallId) -> Result<Ball, Error> {
        let ((stored, profile), asleep) = (self.ball_slot(id)?, self.state.sleep.is_asleep);
        Ok(convert::read(stored, profile, self.tempo(), asleep))
    }

    /// Every ball, in the order of [`BallId::index`].
    pub fn balls(&self) -> impl Iterator<Item = (BallId, Ball)> + Clone {
        let (tempo, asleep) = (self.tempo(), self.state.sleep.is_asleep);
        self.ball_slots()
            .map(move |(id, stored, profile)| (id, convert::read(stored, profile, tempo, asleep)))
    }

    /// Where every ball is, in the same order, with no float.
    ///
    /// ```
    /// # use carom::{Ball, IntegerWorld};
    /// let mut world = IntegerWorld::<1>::new();
    /// world.add_ball(Ball::new([20.0, 30.5], 4.0))?;
    /// let (_, disc) = world.discs().next().unwrap();
    /// assert_eq!(disc.centre.map(|part| part >> 16), [20, 30]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[inline]
    pub fn discs(&self) -> impl Iterator<Item = (BallId, IntegerDisc)> + Clone {
        self.ball_slots().map(|(id, stored, profile)| {
            let disc = IntegerDisc {
                centre: [stored.position.x, stored.position.y],
                previous_centre: [profile.previous.x, profile.previous.y],
                radius: stored.radius,
                tag: profile.tag,
            };
            (id, disc)
        })
    }

    /// Replaces all that there is to a ball, and wakes the world. Its handle stays.
    pub fn set_ball(&mut self, id: BallId, ball: Ball) -> Result<(), Error> {
        check::ball(&ball)?;
        let new = convert::write(&ball, id.0.serial, self.tempo(), self.drag());
        let (stored, profile) = self.disturb(id)?;
        (*stored, *profile) = new;
        self.note_change();
        Ok(())
    }

    /// Puts a ball's centre at `position`, in pixels, without passing through what lies between.
    pub fn set_position(&mut self, id: BallId, position: impl Into<Vec2>) -> Result<(), Error> {
        let position = check::vector(Quantity::Position, position.into())?;
        let (stored, profile) = self.disturb(id)?;
        stored.position = IVec2::from_float(position, PIXEL_BITS);
        (profile.previous, stored.loads) = (stored.position, 0);
        self.note_change();
        Ok(())
    }

    /// Sets a ball's velocity, in px/s.
    pub fn set_velocity(&mut self, id: BallId, velocity: impl Into<Vec2>) -> Result<(), Error> {
        let velocity = check::vector(Quantity::Velocity, velocity.into())?;
        self.disturb(id)?.0.velocity = self.tempo().velocity(velocity);
        Ok(())
    }

    /// Sets a ball's spin, clockwise, in rad/s.
    pub fn set_spin(&mut self, id: BallId, spin: f32) -> Result<(), Error> {
        let radius = to_float(self.ball_slot(id)?.0.radius, PIXEL_BITS);
        let rim_speed = check::number(Quantity::Spin, spin * radius)?;
        self.disturb(id)?.0.rim_speed = self.tempo().speed(rim_speed);
        Ok(())
    }

    /// Changes a ball's momentum at once by `impulse`, in mass · px/s. If that would take it past
    /// the top speed, it is held to that.
    ///
    /// # Errors
    /// [`Error::OutOfIntegerRange`] if the impulse is not finite.
    pub fn apply_impulse(&mut self, id: BallId, impulse: impl Into<Vec2>) -> Result<(), Error> {
        let (mass, impulse) = (self.ball_slot(id)?.0.mass, impulse.into());
        if !impulse.is_finite() {
            return Err(Error::OutOfIntegerRange(Quantity::Velocity));
        }
        let change = (self.tempo()).velocity(impulse / to_float(mass as i32, MASS_BITS));
        let (top_speed, (stored, _)) = (self.state.rules.top_speed, self.disturb(id)?);
        let IVec2 { x, y } = stored.velocity;
        stored.velocity = IVec2::new(x.saturating_add(change.x), y.saturating_add(change.y));
        stored.hold_to(top_speed);
        Ok(())
    }

    /// Wakes a ball, and with it all the others. Every change to a ball does this.
    pub fn wake(&mut self, id: BallId) -> Result<(), Error> {
        self.disturb(id).map(drop)
    }

    /// How many balls there are.
    pub fn ball_count(&self) -> usize {
        self.ball_count
    }

    /// How many balls are awake: all, or none.
    pub fn awake_count(&self) -> usize {
        self.ball_count * usize::from(!self.state.sleep.is_asleep)
    }

    /// How many balls there is room for.
    pub fn ball_capacity(&self) -> usize {
        self.storage.parts().balls.capacity()
    }

    fn ball_slot(&self, id: BallId) -> Result<(&BallSlot, &Profile), Error> {
        let (parts, slot) = (self.storage.parts(), id.index());
        (parts.balls.get(slot).zip(parts.profiles.get(slot)))
            .filter(|(stored, profile)| stored.is_live() && profile.serial == id.0.serial)
            .ok_or(Error::StaleHandle)
    }

    #[inline]
    pub(super) fn ball_slots(&self) -> impl Iterator<Item = (BallId, &BallSlot, &Profile)> + Clone {
        let parts = self.storage.parts();
        (parts.balls.iter().zip(parts.profiles).enumerate())
            .filter(|(_, (stored, _))| stored.is_live())
            .map(|(slot, (stored, profile))| {
                (BallId(Handle::new(slot, profile.serial)), stored, profile)
            })
    }

    /// Wakes the world in order to change a ball.
    fn disturb(&mut self, id: BallId) -> Result<(&mut BallSlot, &mut Profile), Error> {
        self.ball_slot(id)?;
        self.state.sleep.wake();
        let parts = self.storage.parts_mut();
        Ok((
            &mut parts.balls[id.index()],
            &mut parts.profiles[id.index()],
        ))
    }
}
