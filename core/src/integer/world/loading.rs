//! One pass over the things in a save.

use super::convert::{self, MASS_BITS};
use super::{IntegerWorldView, check};
use crate::check::{Capacity, Error, Quantity};
use crate::format::{Fault, Load, MEMORY_VERSION, Pass, Reader, ensure, record};
use crate::geometry::Bounds;
use crate::integer::ball::{BallSlot, Profile};
use crate::integer::fixed::{IVec2, PIXEL_BITS, UNIT_BITS, from_float, to_float};
use crate::integer::rules::{Rules, Tempo};
use crate::integer::step::{Blow, State, load_memory};
use crate::model::{
    Ball, BallId, EventQueue, ObstacleState, Settings, Slots, Thing, load_obstacles,
};

impl Load for &mut IntegerWorldView {
    fn empty(&mut self) {
        self.reset();
    }

    fn read(&mut self, reader: &mut Reader<'_>, pass: Pass) -> Result<(), Fault> {
        let world: record::World = reader.read()?;
        let settings = Settings::restore(&world, record::Kind::Integer, check::number)?;
        let (mut state, mut parts) = (State::NEW, self.storage.parts_mut());
        (state.rules, state.has_changed) = (Rules::new(&settings), true);
        state.backlog.lost = world.lost_events;

        let mut slots = Slots::new(Capacity::Balls, parts.balls.capacity());
        let ball_count = reader.read_count()?;
        for _ in 0..ball_count {
            let record: record::IntegerBall = reader.read()?;
            let slot = slots.take(record.handle)?;
            let (ball, profile) = restore_ball(&record, &settings, &state.rules)?;
            if pass == Pass::Fill {
                let _ = parts.balls.resize(slot, BallSlot::VACANT);
                let _ = (
                    parts.balls.push(ball),
                    parts.profiles.resize(slot + 1, profile),
                );
            }
        }
        load_obstacles(
            (reader, pass),
            parts.obstacles,
            parts.points,
            check_obstacle,
        )?;
        let mut blows = EventQueue {
            ring: parts.blows,
            backlog: &mut state.backlog,
        };
        for _ in 0..reader.read_count()? {
            let blow = restore_blow(&reader.read()?)?;
            if pass == Pass::Fill {
                blows.push(blow);
            }
        }
        if reader.read::<u32>()? == MEMORY_VERSION {
            load_memory((reader, pass), &mut state, &mut parts, ball_count)?;
            reader.read_end()?;
        }
        if pass == Pass::Fill {
            (self.settings, self.state) = (settings, state);
            (self.serial, self.ball_count) = (world.serial, ball_count);
            self.list_pieces();
        }
        Ok(())
    }
}

impl IntegerWorldView {
    /// In the order in which the obstacles were added, which bears on results.
    fn list_pieces(&mut self) {
        let mut last = None;
        loop {
            let oldest = (self.obstacle_slots())
                .map(|(id, stored)| ((self.serial.wrapping_sub(id.0.serial), id.index()), stored))
                .filter(|&(age, _)| last.is_none_or(|last| age < last))
                .max_by_key(|&(age, _)| age);
            let Some((age, &stored)) = oldest else { return };
            self.add_pieces(age.1, &stored);
            last = Some(age);
        }
    }
}

fn vector([x, y]: [i32; 2]) -> IVec2 {
    IVec2::new(x, y)
}

fn restore_ball(
    record: &record::IntegerBall,
    settings: &Settings,
    rules: &Rules,
) -> Result<(BallSlot, Profile), Fault> {
    let (position, previous) = (vector(record.position), vector(record.previous_position));
    let ball = Ball::new(
        position.to_float(PIXEL_BITS),
        to_float(record.radius, PIXEL_BITS),
    )
    .with_restitution(record.restitution)
    .with_friction(record.friction)
    .with_drag(record.drag)
    .with_tag(record.tag);
    check::ball(&ball)?;
    // Rounding may have left a mass or a speed a hair past its limit.
    let [lightest, heaviest] = <[f32; 2]>::from(Quantity::Mass.integer_range().into_inner())
        .map(|mass| from_float(mass, MASS_BITS) as u32);
    ensure((lightest..=heaviest).contains(&record.mass))?;
    let top_speed = (rules.top_speed + rules.top_speed / 64).unsigned_abs();
    let [vx, vy] = record.velocity;
    ensure(
        [vx, vy, record.rim_speed / 2]
            .iter()
            .all(|part| part.unsigned_abs() <= top_speed),
    )?;
    check::vector(Quantity::Position, previous.to_float(PIXEL_BITS) * 0.25)?;

    let tempo = Tempo::new(settings.step_rate());
    let (slot, profile) = convert::write(&ball, record.handle.serial, tempo, settings.drag);
    let slot = BallSlot {
        position,
        velocity: vector(record.velocity),
        rim_speed: record.rim_speed,
        radius: record.radius,
        mass: record.mass,
        ..slot
    };
    let angle = record.angle;
    Ok((
        slot,
        Profile {
            previous,
            angle,
            ..profile
        },
    ))
}

fn check_obstacle(state: &ObstacleState, points: Bounds) -> Result<(), Error> {
    check::vector(Quantity::Position, points.low)?;
    check::vector(Quantity::Position, points.high)?;
    check::obstacle(state)
}

fn restore_blow(record: &record::IntegerHit) -> Result<Blow, Fault> {
    let other = Thing::restore(record.other)?;
    ensure(!matches!(other, Thing::Body(_)) && record.normal.length_squared() < 1.01)?;
    Ok(Blow {
        ball: BallId(record.ball.into()),
        other,
        point: vector(record.point),
        normal: IVec2::from_float(record.normal, UNIT_BITS),
        closing_speed: record.closing_speed,
        gained_speed: record.gained_speed,
        mass: record.mass,
    })
}
