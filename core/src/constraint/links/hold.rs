//! The impulses of the links in one sub-step.
//!
//! They act along the links as they are at its start, and are those that leave the lengths right at
//! its end. That keeps energy and angular momentum. Where the tension is too great for the lightest
//! ball in one sub-step, or a chain cracks like a whip, they act along the links as they will be,
//! which loses a little and is stable.

use super::matrix::{self, MOST_ROUNDS, Medium};
use super::order::Linkage;
use super::pins::{self, Lift};
use super::row::{Row, Source};
use crate::constraint::Hosts;
use crate::constraint::lead::Lead;
use crate::contact::Contacts;
use crate::geometry::direction_and_length;
use crate::math::{Vec2, max};
use crate::model::{BallSlot, LinkKind, LinkSlot, flag};
use crate::tuning::LINK_TOLERANCE;
use crate::wall::Walls;

/// How often the pins may change in one solve, before the result has to do.
const MOST_REPINNINGS: usize = 32;

/// The velocities of the balls within a sub-step.
pub(crate) struct Substep<'r, 'a> {
    pub balls: &'r mut [BallSlot],
    pub leads: &'r mut [Lead],
    pub contacts: &'r mut Contacts<'a>,
    pub walls: &'r Walls<'r>,
    /// The bodies, while it is their turn.
    pub(in crate::constraint) hosts: Option<&'r mut dyn Hosts>,
    pub(in crate::constraint) moment: Moment,
    /// The seconds after which the lengths must be right.
    horizon: f32,
}

/// Where in a stride the impulses are given.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    Start,
    /// After this many sub-steps.
    Within(u32),
    End,
    /// Once the springs have had their last impulse.
    After,
}

pub(super) type Solve =
    fn(&mut Substep<'_, '_>, &mut Linkage, &mut [Row], &mut [Option<LinkSlot>], &mut [f32]);

impl<'r, 'a> Substep<'r, 'a> {
    pub(in crate::constraint) fn new(
        balls: &'r mut [BallSlot],
        leads: &'r mut [Lead],
        contacts: &'r mut Contacts<'a>,
        walls: &'r Walls<'r>,
        moment: Moment,
    ) -> Self {
        Self {
            balls,
            leads,
            contacts,
            walls,
            hosts: None,
            moment,
            horizon: if matches!(moment, Moment::End | Moment::After) {
                0.0
            } else {
                walls.tempo.substep_dt
            },
        }
    }

    /// How far into the step it begins.
    fn seconds(&self) -> f32 {
        let tempo = &self.walls.tempo;
        match self.moment {
            Moment::Start => tempo.seconds(0.0),
            Moment::Within(substeps) => tempo.seconds(0.0) + substeps as f32 * tempo.substep_dt,
            Moment::End | Moment::After => tempo.seconds(1.0),
        }
    }

    /// Whether the linkage with this row moves in the sub-step.
    pub(super) fn holds(&self, row: &Row) -> bool {
        row.balls().all(|slot| self.balls[slot].is(flag::HELD))
    }

    pub(super) fn parting_velocity(&self, row: &Row) -> Vec2 {
        row.across(|slot| self.balls[slot].velocity)
    }

    /// The errors of a linkage, added as they are along a chain. Ropes that would stretch and
    /// contacts that would close become active; the flag tells of that.
    fn survey(&self, rows: &mut [Row], tolerance: f32) -> (f32, bool) {
        let (mut total, mut has_tightened) = (0.0, false);
        for row in rows {
            let error = self.error(row);
            if !row.is_active && row.is_one_sided() && error > tolerance {
                (row.is_active, has_tightened) = (true, true);
            }
            if row.is_active {
                // A soft spring's error is vast, and changes its ends' speed by only this much.
                let inverse_mass = row.inverse_mass(self.balls);
                total += error.abs() * inverse_mass / (inverse_mass + row.softness);
            }
        }
        (total, has_tightened)
    }

    /// Whether a link's impulse would swing its ends past where it points.
    fn is_too_taut(&self, row: &Row) -> bool {
        row.holds_a_length()
            && row.impulse.abs() * self.horizon * row.inverse_mass(self.balls) > row.length
    }

    /// The speed at which a link's ends pass each other.
    fn swing(&self, row: &Row) -> f32 {
        row.direction.cross(self.parting_velocity(row))
    }

    /// Whether a link's swing changes so fast that its impulse, aimed as the sub-step began, does work.
    fn is_whipped(&self, row: &Row) -> bool {
        let pull = row.impulse * row.inverse_mass(self.balls) * self.horizon;
        let veer = (self.swing(row) - row.swing) * self.horizon;
        row.holds_a_length() && (pull * veer).abs() > LINK_TOLERANCE * row.length * row.length
    }

    fn for_balls(&mut self, rows: &[Row], mut visit: impl FnMut(&mut Self, usize)) {
        for slot in rows.iter().flat_map(Row::balls) {
            if self.contacts.has_any(slot) {
                visit(self, slot);
            }
        }
    }

    /// Corrects the impulses until the errors are gone. Tells whether that worked.
    fn converge(&mut self, linkage: &mut Linkage, rows: &mut [Row], entries: &mut [f32]) -> bool {
        self.for_balls(rows, Self::pin);
        self.for_balls(rows, Self::seat);
        let (mut is_factored, mut rounds, mut repinnings) = (false, 0, 0);
        while rounds < MOST_ROUNDS && repinnings < MOST_REPINNINGS {
            let (error, has_tightened) = self.survey(rows, linkage.tolerance);
            linkage.tolerance = max(LINK_TOLERANCE * error, linkage.tolerance);
            let (is_solved, mut pins_differ) = (error <= linkage.tolerance, false);
            if !is_solved {
                is_factored &= !has_tightened && !linkage.looks_ahead;
                for block in matrix::blocks(rows) {
                    if linkage.looks_ahead {
                        self.look_ahead(block);
                    }
                    matrix::propose(block, entries, self, is_factored);
                    let lift = self.apply_until_a_lift(block);
                    if !linkage.looks_ahead && block.iter().any(|row| self.is_too_taut(row)) {
                        return false;
                    }
                    self.for_balls(block, Self::seat);
                    if let Some(Lift { slot, pin, .. }) = lift {
                        self.release(slot, pin);
                        pins_differ = true;
                    }
                }
            }
            if !pins_differ {
                self.for_balls(rows, |substep, slot| {
                    pins_differ |= substep.release_pulling(slot)
                        || (is_solved && substep.catch(slot, linkage.tolerance))
                });
            }
            if pins_differ {
                repinnings += 1;
            } else if is_solved {
                break;
            } else {
                rounds += 1;
            }
            is_factored = !pins_differ;
        }
        true
    }

    /// Gives the changes that were proposed, as far as every pin still pushes.
    fn apply_until_a_lift(&mut self, rows: &mut [Row]) -> Option<Lift> {
        matrix::apply(rows, self);
        let lift = self.first_to_lift(rows)?;
        for row in rows.iter_mut() {
            row.change *= lift.share - 1.0;
        }
        matrix::apply(rows, self);
        Some(lift)
    }

    fn look_ahead(&self, rows: &mut [Row]) {
        for row in rows.iter_mut().filter(|row| row.holds_a_length()) {
            row.direction =
                direction_and_length(row.span + self.parting_velocity(row) * self.horizon).0;
        }
    }

    fn solve(&mut self, linkage: &mut Linkage, rows: &mut [Row], entries: &mut [f32]) {
        if !self.converge(linkage, rows, entries) {
            self.solve_ahead(linkage, rows, entries);
        }
    }

    /// Solves it anew, along the links as they will be. Links that contradict each other or the walls
    /// can make that diverge. If it leaves each a radius further out, they give nothing.
    fn solve_ahead(&mut self, linkage: &mut Linkage, rows: &mut [Row], entries: &mut [f32]) {
        rows.iter_mut().for_each(|row| matrix::take_back(row, self));
        linkage.looks_ahead = true;
        let (before, _) = self.survey(rows, linkage.tolerance);
        self.converge(linkage, rows, entries);
        let radii = rows.iter().map(|row| self.balls[row.ball()].radius);
        let harmless = radii.sum::<f32>() / self.walls.tempo.substep_dt;
        let is_sound = self.survey(rows, linkage.tolerance).0 <= before + harmless;
        if !is_sound {
            rows.iter_mut().for_each(|row| matrix::take_back(row, self));
            self.for_balls(rows, Self::seat);
            self.for_balls(rows, |substep, slot| _ = substep.release_pulling(slot));
        }
    }
}

impl Medium for Substep<'_, '_> {
    fn balls(&self) -> &[BallSlot] {
        self.balls
    }

    fn error(&self, row: &Row) -> f32 {
        let velocity = self.parting_velocity(row);
        let growth = if row.holds_a_length() {
            // (|s + h·v| − |s|) / h, in a form that subtracts no two lengths.
            let end = row.span + velocity * self.horizon;
            (row.span + end).dot(velocity) / max(end.length() + row.length, 1e-9)
        } else {
            velocity.dot(row.direction) + self.host(row).map_or(0.0, |host| host.speed)
        };
        growth + row.bias + row.softness * row.impulse
    }

    fn push(&mut self, row: &Row, impulse: Vec2) {
        for (slot, impulse) in row.shares(impulse) {
            let ball = &mut self.balls[slot];
            self.leads[slot].shove(ball, impulse * ball.inverse_mass, 0.0);
        }
        if let (Source::Body(place), Some(hosts)) = (row.source, &mut self.hosts) {
            hosts.push(
                &self.balls[row.ball()],
                &self.contacts.pool[usize::from(place)],
                -impulse,
            );
        }
    }

    fn coupling_by_body(&self, rows: [&Row; 2]) -> f32 {
        match rows.map(|row| self.host(row)) {
            [Some(a), Some(b)] if a.body == b.body => {
                a.inverse_mass * rows[0].direction.dot(rows[1].direction)
                    + a.inverse_inertia * a.arm * b.arm
            }
            _ => 0.0,
        }
    }

    fn response(&self, slot: usize, impulse: Vec2) -> Vec2 {
        pins::free_part(
            self.contacts,
            self.leads[slot].pins,
            impulse * self.balls[slot].inverse_mass,
        )
    }
}

/// Starts a linkage's equation anew, with an error that rounding cannot take it under.
fn begin(
    substep: &Substep<'_, '_>,
    linkage: &mut Linkage,
    rows: &mut [Row],
    slots: &[Option<LinkSlot>],
    tune: impl Fn(&mut Row, &LinkSlot),
) {
    (linkage.rounding, linkage.looks_ahead) = (0.0, false);
    for row in rows {
        let Some(slot) = row.link(slots) else {
            continue;
        };
        row.aim(slot, substep.balls, 1.0, substep.walls.settings);
        let speeds = row
            .balls()
            .map(|slot| substep.balls[slot].velocity.extent());
        linkage.rounding += f32::EPSILON * speeds.sum::<f32>();
        tune(row, slot);
    }
    linkage.tolerance = linkage.rounding;
}

pub(super) fn take_up(
    substep: &mut Substep<'_, '_>,
    linkage: &mut Linkage,
    rows: &mut [Row],
    slots: &mut [Option<LinkSlot>],
    entries: &mut [f32],
) {
    let (tempo, seconds) = (&substep.walls.tempo, substep.seconds());
    // A rod keeps the length that it has. To correct that here would speed its ends up.
    begin(substep, linkage, rows, slots, |row, slot| {
        match slot.link.kind {
            LinkKind::Spring => substep.tune_spring(row, &slot.link),
            LinkKind::Rod => row.is_active = true,
            LinkKind::Rope => {
                let length = slot.link.length - slot.reel.left(seconds, tempo);
                let slack = max(length - row.length, 0.0);
                row.bias = -slack / substep.horizon - slot.reel.payout(tempo);
                row.is_active = slot.is_pulling || slack <= LINK_TOLERANCE * row.length;
            }
        }
    });
    for row in rows.iter_mut() {
        row.swing = substep.swing(row);
    }
    linkage.awaits_contacts = linkage.has_contacts();
    substep.solve(linkage, rows, entries);
}

pub(super) fn hold(
    substep: &mut Substep<'_, '_>,
    linkage: &mut Linkage,
    rows: &mut [Row],
    slots: &mut [Option<LinkSlot>],
    entries: &mut [f32],
) {
    substep.take_over_loads(rows);
    // The links were solved for the contacts' last loads, on their light balls alone. That error is no
    // measure of what matters, and the impulses along where those would have gone could do work.
    let is_first = core::mem::take(&mut linkage.awaits_contacts);
    if is_first {
        linkage.tolerance = linkage.rounding;
    }
    if is_first && linkage.looks_ahead {
        substep.solve_ahead(linkage, rows, entries);
    } else {
        substep.solve(linkage, rows, entries);
    }
    if !linkage.looks_ahead && rows.iter().any(|row| substep.is_whipped(row)) {
        substep.solve_ahead(linkage, rows, entries);
    }
    substep.hand_back_loads(rows);
    if substep.hosts.is_none() {
        substep.forget_blows(rows);
    }
    for row in rows {
        if let Source::Link(_, slot) = row.source
            && let Some(slot) = &mut slots[usize::from(slot)]
        {
            slot.is_pulling = row.impulse < 0.0;
        }
    }
}

pub(super) fn align(
    substep: &mut Substep<'_, '_>,
    linkage: &mut Linkage,
    rows: &mut [Row],
    slots: &mut [Option<LinkSlot>],
    entries: &mut [f32],
) {
    begin(substep, linkage, rows, slots, |row, slot| {
        match slot.link.kind {
            LinkKind::Spring => substep.tune_spring(row, &slot.link),
            _ if slot.is_taut() => {
                (row.is_active, row.bias) = (true, -slot.reel.payout(&substep.walls.tempo))
            }
            _ => row.bias = f32::MIN,
        }
    });
    substep.take_over_loads(rows);
    substep.solve(linkage, rows, entries);
}
