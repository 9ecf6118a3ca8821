//! A ball and the balls near it.

use core::ops::ControlFlow;

use crate::Vec2;
use crate::body::flag;
use crate::math::{max, min, sqrt};

use crate::step::Step;
use crate::step::contact::{Contact, Partner, Rebuild};
use crate::step::forecast::{Crush, time_of_impact};
use crate::step::resting::{Approach, MARGIN, slop};

impl Step<'_> {
    #[inline(never)]
    pub(super) fn meet_balls(
        &mut self,
        slot: usize,
        others: &[u16],
        list: &mut Rebuild,
    ) -> ControlFlow<()> {
        let (a, mut crush) = (self.bodies[slot], Crush::default());
        for other in others.iter().map(|&other| usize::from(other)) {
            let b = &self.bodies[other];
            let (offset, path, reach) = (
                a.position - b.position,
                a.path - b.path,
                a.radius + b.radius,
            );
            let (distance_squared, approach) = (offset.length_squared(), offset.dot(path));
            // The square of their distance never falls below this in the step.
            let nearest_squared = distance_squared + (approach - approach.abs());
            let (reach_squared, flags) = (reach * reach, a.flags | b.flags);
            if nearest_squared > reach_squared * (1.0 + MARGIN)
                || (flags & flag::FILTERED != 0
                    && !self.profiles[slot].meets(&self.profiles[other]))
            {
                continue;
            }
            // With no weight or crowd to press them together, balls that are apart can only collide.
            if flags & (flag::LOADED | flag::CROWDED) == 0
                && a.flags & b.flags & flag::STEADY != 0
                && distance_squared > reach_squared
            {
                if nearest_squared < reach_squared {
                    self.schedule_impact(slot, other);
                }
                continue;
            }

            let (partner, distance) = (Partner::ball(other), sqrt(distance_squared));
            let normal = if distance > 1e-6 {
                offset * (1.0 / distance)
            } else {
                way_out(slot)
            };
            let (gap, inverse_mass) = (distance - reach, a.inverse_mass + b.inverse_mass);
            let impulses = list.take(self.contacts, |contact| contact.partner == partner);
            let approach = Approach {
                partner,
                flags,
                normal,
                gap,
                end_gap: gap + path.dot(normal),
                radius: min(a.radius, b.radius),
                inverse_mass,
                closing_speed: (b.previous - a.previous).dot(normal),
                impulses,
                load: impulses[0] * inverse_mass * self.tempo.substep_count,
            };
            // Most pairs in a pile end here.
            if (approach.still_rests()
                || approach.rests_quietly(self.surely_absorbed, self.hit_threshold))
                && list.push(
                    self.contacts,
                    Contact::new(partner, normal, gap, 1.0 / inverse_mass, impulses),
                )
            {
                self.bodies[other].flags |= flag::HELD;
                self.bodies[slot].flags |= flag::HELD;
            } else {
                self.meet_ball(slot, &{ approach }, list);
                if crush.count(distance_squared, reach_squared).is_break() {
                    self.count_overflow();
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn meet_ball(&mut self, slot: usize, approach: &Approach, list: &mut Rebuild) {
        let (other, slop) = (approach.partner.slot(), slop(approach.radius));
        let (a, b) = (&self.bodies[slot], &self.bodies[other]);
        let pressing = |change: Vec2| max(change.dot(approach.normal), 0.0);
        // Two balls that fall together do not press on each other.
        let are_falling = approach.flags & flag::HISTORY == 0 && approach.gap > slop;
        let pressure = if are_falling {
            0.0
        } else {
            pressing(a.previous - a.velocity) + pressing(b.velocity - b.previous)
        };
        let rests = approach.rests(
            pressure,
            self.profiles[slot].restitution_with(&self.profiles[other]),
            &self.tempo,
        );
        if rests || approach.gap < -slop {
            if b.is(flag::ASLEEP) {
                // Until its island wakes in the next step, impacts keep the two apart.
                self.wakefulness.rouse_island(self.bodies, other);
            } else if self.hold(slot, approach, rests, list) {
                self.bodies[other].flags |= flag::HELD;
                if rests {
                    return;
                }
            }
        }
        if approach.end_gap < 0.0 {
            self.schedule_impact(slot, other);
        }
    }

    #[inline(never)]
    fn schedule_impact(&mut self, slot: usize, other: usize) {
        let (a, b) = (&self.bodies[slot], &self.bodies[other]);
        if let Some(time) = time_of_impact(a, b, a.radius + b.radius) {
            self.schedule(slot, Partner::ball(other), time);
        }
    }
}

/// Balls on one point fan out, each its own way.
#[cold]
fn way_out(slot: usize) -> Vec2 {
    let scatter = (slot as u32).wrapping_mul(0x9e37_79b9);
    let way = Vec2::new(
        (scatter as i32 | 1) as f32,
        (scatter.wrapping_mul(5) as i32) as f32,
    );
    way / way.length()
}
