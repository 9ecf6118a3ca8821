//! Looks at everything near each ball: lists the resting contacts, and queues the impacts.

mod balls;
mod walls;

use super::Step;
use super::bounce::Blow;
use super::contact::{Contact, Rebuild};
use super::grid::Grid;
use super::resting::Approach;

use crate::body::{Body, flag};

#[inline(never)]
pub(super) fn run(step: &mut Step<'_>, grid: &mut Grid<'_>, mut list: Rebuild) {
    if step.wakefulness.asleep > 0 {
        file_sleepers(step.bodies, grid);
    }
    for slot in 0..step.bodies.len() {
        let body = &step.bodies[slot];
        list.open(body.contacts_end);
        if body.is(flag::AWAKE) {
            // Each ball looks before it is filed, so each pair is seen once.
            let square = grid.square(body.position, body.path, body.radius);
            let is_inside = grid.is_inside(square);
            grid.enter(slot, square, |others| {
                step.meet_balls(slot, others, &mut list)
            });
            if step.was_overflowing {
                list.ration(
                    slot,
                    slot.checked_sub(1)
                        .map_or(0, |lower| step.bodies[lower].contacts_end),
                );
            }
            if step.terrain.is_some() {
                step.meet_obstacles(slot, &mut list);
            }
            if !is_inside {
                step.meet_edges(slot, &mut list);
            }
        } else {
            list.keep(step.contacts);
        }
        step.bodies[slot].contacts_end = list.end();
    }
}

/// Sleepers look for nothing, so they are filed before the others look for them.
#[inline(never)]
fn file_sleepers(bodies: &[Body], grid: &mut Grid<'_>) {
    for (slot, body) in bodies
        .iter()
        .enumerate()
        .filter(|(_, body)| body.is(flag::ASLEEP))
    {
        grid.insert(slot, grid.square_ahead(body));
    }
}

impl Step<'_> {
    /// Lists a contact, if there is room. Unless it `rests`, it only undoes overlap.
    #[inline(never)]
    fn hold(&mut self, slot: usize, approach: &Approach, rests: bool, list: &mut Rebuild) -> bool {
        let &Approach {
            partner,
            normal,
            gap,
            closing_speed,
            ..
        } = approach;
        let (mass, impulses) = if rests {
            (1.0 / approach.inverse_mass, approach.impulses)
        } else {
            (0.0, [0.0; 2])
        };
        if !list.push(
            self.contacts,
            Contact::new(partner, normal, gap, mass, impulses),
        ) {
            self.count_overflow();
            return false;
        }
        self.bodies[slot].flags |= flag::HELD;
        // A ball that lands without a bounce has still hit something.
        if rests
            && closing_speed > self.hit_threshold
            && approach.end_gap < 0.0
            && approach.load == 0.0
        {
            self.report_hit(
                slot,
                partner,
                normal,
                gap,
                Blow {
                    closing_speed,
                    impulse: closing_speed * mass,
                },
            );
        }
        true
    }
}
