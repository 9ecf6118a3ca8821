//! When a ball first reaches an obstacle that may move and turn.

use core::ops::Range;

use super::obstacles::slips_past;
use super::{Course, Traveller, Wall};
use crate::broad::Obstacles;
use crate::geometry::{Arrival, Piece, Pose, closes};
use crate::math::{Vec2, max, min, sqrt};
use crate::model::{ObstacleSlot, Partner, Tempo};
use crate::tuning::{GIVE, SLOP};

/// A turning obstacle is swept in at most this many straight slices of a stride.
const MOST_SLICES: u32 = 32;

/// One ball's course against one obstacle, in the frame in which the obstacle stands still.
pub(super) struct Sweep<'a> {
    pub all: &'a Obstacles<'a>,
    pub obstacle: &'a ObstacleSlot,
    pub partner: Partner,
    pub course: &'a Course,
    pub tempo: &'a Tempo,
    pub traveller: &'a dyn Traveller,
}

/// A straight stretch of the course, in the obstacle's frame.
struct Slice {
    times: [f32; 2],
    from: Vec2,
    path: Vec2,
    /// Where the whole course starts.
    start: Vec2,
}

impl Slice {
    fn time_at(&self, share: f32) -> f32 {
        min(self.times[0] + (self.times[1] - self.times[0]) * share, 1.0)
    }
}

impl Sweep<'_> {
    /// Replaces `first` if the ball reaches one of these pieces sooner.
    pub fn through(&self, pieces: Range<usize>, first: &mut Option<(f32, Wall)>) {
        let Self {
            obstacle, course, ..
        } = *self;
        let (slices, pose) = (self.slices(), self.pose_at(course.start));
        let start = pose.to_local(course.centre_at(course.start));
        let (mut time, mut from) = (course.start, start);
        for left in (0..slices).rev() {
            let next_time = 1.0 - (1.0 - course.start) * (left as f32 / slices as f32);
            // The difference of two rounded places would lead a ball that slides along a wall into it.
            let path = if obstacle.state.spin == 0.0 {
                pose.turn_back(course.path - obstacle.state.velocity * self.tempo.dt) * (1.0 - time)
            } else {
                self.pose_at(next_time)
                    .to_local(course.centre_at(next_time))
                    - from
            };
            let slice = Slice {
                times: [time, next_time],
                from,
                path,
                start,
            };
            let mut indices = pieces.clone();
            obstacle.for_pieces(self.all.points, pieces.clone(), |piece| {
                if let Some((time, wall)) =
                    self.reach(piece, indices.next().unwrap_or_default(), &slice)
                    && first.is_none_or(|(first, _)| time < first)
                {
                    *first = Some((time, wall));
                }
            });
            if first.is_some_and(|(first, _)| first <= next_time) {
                return;
            }
            (time, from) = (next_time, from + path);
        }
    }

    fn pose_at(&self, time: f32) -> Pose {
        self.obstacle.pose_after(self.tempo.seconds(time))
    }

    /// How many straight slices follow the ball's curved path to within 1/32 of its radius.
    fn slices(&self) -> u32 {
        let (state, course, dt) = (&self.obstacle.state, self.course, self.tempo.dt);
        if state.spin == 0.0 {
            return 1;
        }
        // An arc strays from its chord by arm·turn²/8.
        let turn = state.spin.abs() * dt * (1.0 - course.start);
        let arm = course
            .centre_at(course.start)
            .distance(self.pose_at(course.start).position);
        let travel = (course.path - state.velocity * dt).length();
        ((1.0 + sqrt(4.0 * turn * (arm * turn + 2.0 * travel) / course.radius)) as u32)
            .clamp(1, MOST_SLICES)
    }

    /// When in a slice the ball hits the piece with this index.
    fn reach(&self, piece: Piece<'_>, index: usize, slice: &Slice) -> Option<(f32, Wall)> {
        let Self {
            obstacle, course, ..
        } = *self;
        let touching = course.radius + obstacle.state.thickness();
        let arrival = piece.sweep(slice.from, slice.path, touching)?;
        let wall = self.wall(arrival, index, slice)?;

        let start_distance = || piece.nearest(slice.start).distance;
        if obstacle.state.is_one_way {
            let start_distance = start_distance();
            let offset = self.pose_at(slice.times[0]).turn(arrival.normal)
                * (min(start_distance, touching) - obstacle.state.thickness());
            if start_distance < touching - 2.0 * GIVE * course.radius
                || (arrival.at_corner && slips_past(self.all, obstacle, offset, course, self.tempo))
            {
                return None;
            }
        }
        let mut reach = touching - self.traveller.give(&wall, obstacle.is_moving())?;
        // After a bounce, a moving obstacle must sink in a little, so that time passes before the next.
        let respite = 0.5 * SLOP * course.radius;
        if obstacle.is_moving()
            && self.traveller.is_struck()
            && let start_distance = start_distance()
            && start_distance < touching + respite
        {
            reach = min(
                reach,
                max(
                    start_distance - respite,
                    obstacle.state.thickness() + respite,
                ),
            );
        }
        if reach == touching {
            return Some((slice.time_at(arrival.time), wall));
        }
        let arrival = piece.sweep(slice.from, slice.path, reach)?;
        Some((
            slice.time_at(arrival.time),
            self.wall(arrival, index, slice)?,
        ))
    }

    /// The wall that stops a ball which arrives so at the piece with this index, if any does.
    fn wall(&self, mut arrival: Arrival, index: usize, slice: &Slice) -> Option<Wall> {
        let centre = slice.from + slice.path * arrival.time;
        if arrival.at_corner
            && let Some(normal) = self
                .obstacle
                .face_behind_joint(self.all.points, index, centre)
        {
            arrival.normal = closes(slice.path, normal).then_some(normal)?;
        }
        let pose = self.pose_at(slice.time_at(arrival.time));
        let normal = pose.turn(arrival.normal);
        self.obstacle.blocks(pose, normal).then_some(Wall {
            partner: self.partner,
            normal,
            gap: 0.0,
            at_corner: arrival.at_corner,
            is_hollow: self.obstacle.state.is_round() && !arrival.at_corner,
        })
    }
}
