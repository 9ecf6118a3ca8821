//! Wakes the islands that were disturbed.

use crate::broad::Obstacles;
use crate::constraint::{Links, Row};
use crate::contact::{Contacts, Islands};
use crate::geometry::Bounds;
use crate::model::{BallSlot, Balls, Census, flag};
use crate::tuning::MARGIN;

/// Wakes each island that has a `ROUSED` ball. `parents` needs one item for each ball.
#[inline(never)]
pub(crate) fn wake_islands<'l>(
    balls: &mut [BallSlot],
    contacts: &Contacts<'_>,
    links: Option<&(dyn Links + 'l)>,
    census: &mut Census,
    parents: &mut [u16],
) {
    let all = core::mem::take(&mut census.all_are_roused);
    let some = core::mem::take(&mut census.some_are_roused) && !all;
    let mut islands = Islands::new(parents);
    if some {
        for slot in 0..balls.len() {
            for contact in contacts
                .of(slot)
                .filter(|contact| !contact.partner.is_wall())
            {
                islands.join(slot, contact.partner.slot());
            }
        }
        if let Some(links) = links {
            links.for_linkages(&mut |rows| {
                let mut slots = rows.iter().flat_map(Row::balls);
                if let Some(first) = slots.next() {
                    slots.for_each(|slot| islands.join(first, slot));
                }
            });
        }
        for slot in 0..balls.len() {
            balls[islands.name(slot)].flags |= balls[slot].flags & flag::ROUSED;
        }
    }
    // An island is named after its lowest slot, so that is cleared last.
    for slot in (0..balls.len()).rev() {
        if all || (some && balls[islands.name(slot)].is(flag::ROUSED)) {
            census.wake(&mut balls[slot]);
        }
        balls[slot].flags &= !flag::ROUSED;
    }
}

/// Disturbs the balls that a moving obstacle or sensor may touch in the next `dt` seconds.
/// `motion` is a box around all that moves.
#[inline(never)]
pub(crate) fn wake_in_the_way(
    obstacles: Obstacles<'_>,
    motion: Bounds,
    balls: Balls<'_>,
    census: &mut Census,
    dt: f32,
) {
    for (ball, profile) in balls
        .slots
        .iter_mut()
        .zip(balls.profiles)
        .filter(|(ball, _)| ball.calm > 0)
    {
        let (centre, reach) = (ball.position, ball.radius * (1.0 + MARGIN));
        let (area, mut is_in_the_way) = (Bounds::point(centre).grown(reach), false);
        if !motion.overlaps(&area) {
            continue;
        }
        obstacles.search(area, profile.mask, |node, obstacle| {
            if obstacle.is_moving() {
                let state = &obstacle.state;
                let speed = state.velocity.length()
                    + state.spin.abs() * (centre.distance(state.position) + reach);
                let nearest =
                    obstacle.nearest(obstacles.points, node.pieces(), obstacle.pose(), centre);
                is_in_the_way |= nearest.distance < reach + speed * dt;
            }
        });
        if is_in_the_way {
            census.disturb(ball);
        }
    }
}
