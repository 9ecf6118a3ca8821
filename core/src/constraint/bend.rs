//! Leads the balls that run along the inside of a round wall round its bend.
//!
//! The sub-steps take every wall for flat. A ball that they leave beyond a round one is put as far
//! along that as it went, and its velocity is turned with the wall. That takes no speed from it.

use super::RIM_MASS;
use crate::contact::{Contact, Contacts};
use crate::geometry::{Arc, direction_and_length, slop};
use crate::math::{Vec2, clamp, max, sqrt};
use crate::model::{BallSlot, Balls, flag};
use crate::wall::Walls;

/// Follows the sub-steps.
#[inline(never)]
pub(crate) fn run(balls: &mut Balls<'_>, contacts: &Contacts<'_>, walls: &Walls<'_>) {
    for slot in 0..balls.slots.len() {
        if balls.slots[slot].is(flag::HELD) {
            let pull = balls.acceleration(slot, walls.settings.gravity);
            for contact in contacts
                .of(slot)
                .filter(|contact| contact.partner.is_wall())
            {
                follow(&mut balls.slots[slot], pull, contact, walls);
            }
        }
    }
}

fn follow(ball: &mut BallSlot, pull: Vec2, contact: &Contact, walls: &Walls<'_>) -> Option<()> {
    let tempo = &walls.tempo;
    let arc_at = |time: f32| walls.solids?.arc(contact.partner, tempo.seconds(time));
    let (before, arc) = (arc_at(0.0)?, arc_at(1.0)?);
    let start = ball.position - before.centre;
    let end = ball.position + ball.path - arc.centre;
    let (outward, distance) = direction_and_length(start);
    // A ball that just fits, or does not, may still stir by its slop.
    let room = max(max(arc.radius - ball.radius, distance), slop(ball.radius));
    if before.nearest(ball.position).at_corner || end.length_squared() <= room * room {
        return None;
    }
    let way = outward.cross(end);
    let turn = turn_within(&arc, outward, way / room);
    let normal = -outward.rotate(turn);
    let lift = normal * -room - normal.perpendicular() * (way - turn * room) - end;

    if !ball.is(flag::BORNE) {
        // It is borne after all, and so does without the half sub-step that ends a flight.
        ball.velocity -= pull * (0.5 * tempo.substep_dt);
        ball.flags |= flag::BORNE;
    }
    let drift = (arc.centre - before.centre) * tempo.rate;
    let velocity = ball.velocity - drift;
    let mut turned = turned(velocity, turn, normal);
    let pressure = max((turned - velocity).dot(normal), 0.0);
    // It lifts what it bears, too.
    let weight = max(-pull.dot(contact.normal), 0.0);
    let carried = max(
        contact.load * ball.inverse_mass / tempo.substep_dt - weight,
        0.0,
    );
    // The sub-steps keep the energy that it would have half a sub-step back along its way.
    let gain =
        (pull - contact.normal * carried).dot(lift * 2.0 - (turned - velocity) * tempo.substep_dt);
    let speed_squared = max(turned.length_squared() + gain, 0.0);
    turned = direction_and_length(turned).0 * sqrt(speed_squared);

    ball.path += lift;
    let surface = walls.surface(contact.partner, ball, normal, 1.0);
    let slip = normal.cross(turned + drift - surface.velocity) - ball.rim_speed;
    let most = surface.friction * pressure;
    let grip = clamp(-slip * RIM_MASS, -most, most);
    ball.velocity = turned + drift + normal.perpendicular() * grip;
    ball.rim_speed -= 2.0 * grip;
    Some(())
}

/// As much of a turn from `outward` as lies on the arc.
fn turn_within(arc: &Arc, outward: Vec2, turn: f32) -> f32 {
    match arc.ends {
        Some([first, last]) if !arc.spans(outward.rotate(turn)) => {
            let end = if turn > 0.0 { last } else { first };
            clamp(outward.angle_to(end - arc.centre), -turn.abs(), turn.abs())
        }
        _ => turn,
    }
}

/// A velocity turned by up to `turn`, until it no longer leads into the wall with this normal.
fn turned(velocity: Vec2, turn: f32, normal: Vec2) -> Vec2 {
    let whole = velocity.rotate(turn);
    if velocity.dot(normal) >= 0.0 {
        velocity
    } else if whole.dot(normal) <= 0.0 {
        whole
    } else {
        normal.perpendicular() * velocity.length().copysign(normal.cross(velocity))
    }
}
