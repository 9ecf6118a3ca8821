//! Leads the balls that run along the inside of a round wall round its bend.
//!
//! The sub-steps take every wall for flat. A ball that they leave beyond a round one is put as far
//! along that as it went, and its velocity is turned with the wall. That takes no speed from it.
//!
//! One that meets the wall within a stride, or is too fast for one chord, goes from tangent to
//! tangent instead. The sweep of impacts finds when it has sunk in, and has it [`ride`] on.

use crate::contact::{Contact, Contacts};
use crate::geometry::{Arc, direction_and_length, outruns_a_bend, slop};
use crate::math::{Vec2, clamp, max, min, sqrt};
use crate::model::{BallSlot, Balls, Partner, flag};
use crate::tuning::GIVE;
use crate::wall::Walls;

/// What a step does for round walls, as pointers so that a world without obstacles links none of it.
pub(crate) struct Bends {
    /// Follows the sub-steps.
    pub follow: fn(&mut Balls<'_>, &Contacts<'_>, &Walls<'_>),
    pub ride: fn(&Balls<'_>, usize, Partner, f32, &Walls<'_>) -> Option<Ride>,
}

/// How a ball goes on along a tangent.
pub(crate) struct Ride {
    /// The move that puts it there, and the change of its velocity.
    pub jump: Vec2,
    pub change: Vec2,
    /// The wall's, where the tangent touches it.
    pub normal: Vec2,
}

impl Bends {
    pub const ALL: Self = Self {
        follow: follow_all,
        ride,
    };
}

fn follow_all(balls: &mut Balls<'_>, contacts: &Contacts<'_>, walls: &Walls<'_>) {
    for slot in 0..balls.slots.len() {
        if balls.slots[slot].is(flag::HELD) {
            let pull = balls.acceleration(slot, walls.settings.gravity);
            let (drag, _) = balls.slowing(slot, walls.settings);
            for contact in contacts
                .of(slot)
                .filter(|contact| contact.partner.is_wall())
            {
                follow(&mut balls.slots[slot], pull, drag, contact, walls);
            }
        }
    }
}

fn follow(
    ball: &mut BallSlot,
    pull: Vec2,
    drag: f32,
    contact: &Contact,
    walls: &Walls<'_>,
) -> Option<()> {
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
    // What it is tied to would not feel its tangents, and they would add up.
    if !ball.is_tied() && sinks_in(turn, distance, &arc, ball) {
        return None;
    }
    let normal = -outward.rotate(turn);
    let lift = normal * -room - normal.perpendicular() * (way - turn * room) - end;

    if !ball.is(flag::BORNE) {
        // It is borne after all, and so does without the half sub-step that ends a flight.
        ball.velocity -= (pull - ball.velocity * drag) * (0.5 * tempo.substep_dt);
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
    ball.velocity = turned + drift;
    ball.rub(normal, surface.velocity, surface.friction * pressure);
    Some(())
}

/// How the ball in `slot` goes on that reaches a round wall at `time`, unless that is a blow. It is
/// none if the wall's bend over the depth that the ball has sunk explains how fast it closes.
fn ride(
    balls: &Balls<'_>,
    slot: usize,
    wall: Partner,
    time: f32,
    walls: &Walls<'_>,
) -> Option<Ride> {
    let (ball, tempo, gravity) = (&balls.slots[slot], &walls.tempo, walls.settings.gravity);
    let arc_at = |time: f32| walls.solids?.arc(wall, tempo.seconds(time));
    let arc = arc_at(time)?;
    let drift = (arc_at(time + 1.0)?.centre - arc.centre) * tempo.rate;
    let velocity = balls.velocity_at(slot, time, walls.settings, tempo) - drift;
    let offset = ball.position_at(time) - arc.centre;
    let (outward, distance) = direction_and_length(offset);
    let (closing, along) = (velocity.dot(outward), outward.cross(velocity));
    let room = min(arc.radius - ball.radius, distance);
    let (depth, slope) = (distance - room, closing / along);
    // How far from the wall its line has been. A last tangent leaves it no further.
    let hop = 0.5 * slope * slope * room - depth;
    let is_shallow = (depth..room).contains(&(GIVE * ball.radius));
    if outruns_a_bend(hop, ball.radius) || !(is_shallow && hop.is_finite()) {
        return None;
    }
    // It has come further along its tangent than round the centre.
    let outward = outward.rotate(slope * slope * slope / 3.0);
    // The last tangent is that at the stride's end, or at the arc's.
    let speed = velocity.length().copysign(along);
    let way = speed * (1.0 - time) * tempo.dt;
    let mut turn = turn_within(&arc, outward, clamp(way / room, -1.0, 1.0));
    if sinks_in(turn, room, &arc, ball) {
        turn = 0.0;
    }
    let outward = outward.rotate(turn);
    let jump = (outward - outward.perpendicular() * turn) * room - offset;
    let gain = 2.0 * balls.acceleration(slot, gravity).dot(jump);
    let speed = sqrt(max(speed * speed + gain, 0.0)).copysign(along);
    Some(Ride {
        jump,
        change: outward.perpendicular() * speed - velocity,
        normal: -outward,
    })
}

/// Whether a ball that is `distance` from an arc's centre, and keeps to its tangent for this turn, is
/// sure to sink in so far that the sweep stops it.
fn sinks_in(turn: f32, distance: f32, arc: &Arc, ball: &BallSlot) -> bool {
    let depth = distance * (sqrt(1.0 + turn * turn) - 1.0);
    let room = arc.radius - ball.radius;
    room > GIVE * ball.radius && outruns_a_bend(depth - max(room - distance, 0.0), ball.radius)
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
