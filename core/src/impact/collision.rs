//! An impact: the collisions at one moment that share balls.

use heapless::Vec;

use crate::constraint::{Push, Reaction};
use crate::math::{Vec2, max};
use crate::model::Partner;
use crate::tuning::{ALIKE, BALANCE};

/// A ball and a partner that touch and are closing.
#[derive(Clone, Copy)]
pub(crate) struct Collision {
    /// The places of the ball and its partner among the impact's pushes. A wall's is past them all.
    pub members: [u8; 2],
    pub partner: Partner,
    /// From the partner to the ball.
    pub normal: Vec2,
    /// A wall's, or zero.
    pub surface_velocity: Vec2,
    /// Their inverse masses, added.
    pub inverse_mass: f32,
    pub closing_speed: f32,
    /// With none, the two go on to rest on each other.
    pub restitution: f32,
    pub friction: f32,
    /// What the ball gains along the normal, and along the rim.
    pub impulse: f32,
    pub grip: f32,
}

#[derive(Default)]
pub(crate) struct Impact {
    pub time: f32,
    /// Each ball that takes part, with the impulse that it is about to be given.
    pub pushes: Vec<Push, { Push::MOST }>,
    pub collisions: Vec<Collision, { Push::MOST - 1 }>,
    /// How the links answer the pushes, if any ball has one.
    pub reaction: Option<Reaction>,
    /// Whether a joint gave way in it. What is left of it is then an impact of its own.
    pub is_cut_short: bool,
}

impl Impact {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.pushes.clear();
        self.collisions.clear();
        (self.reaction, self.is_cut_short) = (None, false);
    }

    /// The rows of the links that answer.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        let blocks = self.reaction.iter().flat_map(|reaction| &reaction.rows);
        blocks.cloned().flatten().map(usize::from)
    }

    /// Has it hold just these two balls.
    #[inline(always)]
    pub fn open(&mut self, slots: [usize; 2]) {
        let pushes = slots.map(|slot| Push {
            slot,
            impulse: Vec2::ZERO,
        });
        self.pushes.clear();
        self.pushes.extend(pushes);
    }

    /// The place of a ball among the pushes, which it joins if it is new and there is room.
    #[inline]
    pub fn member(&mut self, slot: usize) -> Option<u8> {
        let place = self.pushes.iter().position(|push| push.slot == slot);
        if place.is_none() {
            let impulse = Vec2::ZERO;
            self.pushes.push(Push { slot, impulse }).ok()?;
        }
        Some(place.unwrap_or(self.pushes.len() - 1) as u8)
    }

    /// Whether a ball's collision with a wall that faces about this way is part of it.
    pub fn has_wall(&self, slot: usize, normal: Vec2) -> bool {
        self.collisions.iter().any(|collision| {
            collision.partner.is_wall()
                && self.ball_of(collision) == slot
                && collision.normal.dot(normal) > ALIKE
        })
    }

    /// Has those wait their turn that close by next to nothing, beside one that bounces. Two balls
    /// that swing side by side are no one ball of twice the mass.
    pub fn leave_out_the_idle(&mut self) {
        let bounces = self.collisions.iter().filter(|each| each.restitution > 0.0);
        let fastest = bounces.fold(0.0, |fastest, each| max(each.closing_speed, fastest));
        if fastest > 0.0 {
            self.collisions
                .retain(|each| each.closing_speed > BALANCE * fastest);
        }
    }

    /// The slot of a collision's ball.
    #[inline]
    pub fn ball_of(&self, collision: &Collision) -> usize {
        self.pushes[usize::from(collision.members[0])].slot
    }
}

impl Collision {
    /// Adds an impulse on its ball to the pushes, and the opposite on its partner.
    #[inline]
    pub fn push(&self, pushes: &mut [Push], impulse: Vec2) {
        for (member, impulse) in self.members.into_iter().zip([impulse, -impulse]) {
            if let Some(push) = pushes.get_mut(usize::from(member)) {
                push.impulse += impulse;
            }
        }
    }
}
