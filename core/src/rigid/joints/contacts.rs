//! The much heavier things that bear on jointed bodies, as rows of their blocks.
//!
//! A pass sees a jointed body without what it is joined to. Under something heavy it would find the
//! load too late, and then keep it too long: that would sink in, and be thrown off again. The walls
//! that such a block stands on have the same load to find, so they get rows too.

use super::order::Block;
use super::row::{Duty, Ends, Row};
use crate::constraint::Substep;
use crate::model::{Motion, Partner, Settings, Tempo, flag};
use crate::rigid::pair::Pair;
use crate::rigid::passes::Goal;
use crate::rigid::store::{END, Member, Store};

/// Rows are dear, and the passes find in time the load of what is under this many times as heavy.
const LOPSIDED: f32 = 4.0;

/// The places of a contact's rows: one for each point, and then this.
const GRIP: u8 = 2;

const PUSHES: [f32; 2] = [0.0, f32::MAX];

impl Store<'_> {
    /// Lists the rows of the contacts anew.
    #[inline(never)]
    pub(in crate::rigid) fn list_contacts(&mut self, balls: Option<&Substep<'_, '_>>) {
        self.indices[..self.members.len()].fill(END);
        for (place, block) in (0..).zip(self.blocks.iter_mut()) {
            block.clear_contacts();
            for end in self.rows[block.rows()].iter().flat_map(|row| row.ends) {
                if let Some(block) = self.indices.get_mut(end.body_slot()) {
                    *block = place;
                }
            }
        }
        self.list_heavy_bodies();
        if let Some(balls) = balls {
            self.list_heavy_balls(balls);
        }
        if self.blocks.iter().any(Block::has_contacts) {
            self.list_walls();
        }
    }

    fn list_heavy_bodies(&mut self) {
        for place in 0..self.pairs.len() {
            let slots = self.pairs[place].slots();
            if let Some(other) = self.members.get(slots[1]) {
                let inverse_masses =
                    [&self.members[slots[0]], other].map(|each| each.body.inverse_mass);
                let lighter = usize::from(inverse_masses[1] > inverse_masses[0]);
                if self.is_outweighed(slots[lighter], inverse_masses[1 - lighter]) {
                    self.add_pair(slots[lighter], place);
                }
            }
        }
    }

    fn list_heavy_balls(&mut self, all: &Substep<'_, '_>) {
        for (slot, ball) in
            (all.balls.iter().enumerate()).filter(|(_, ball)| ball.is(flag::ON_BODY))
        {
            for place in all.contacts.places(slot) {
                let ends = [all.contacts.pool[place].partner, Partner::ball(slot)];
                if self.is_outweighed(ends[0].body_slot(), ball.inverse_mass) {
                    let rows =
                        [GRIP, 0].map(|line| Row::of_contact(Duty::Guest, place, line, ends));
                    self.add_contact(ends[0].body_slot(), &rows);
                }
            }
        }
    }

    fn list_walls(&mut self) {
        for place in 0..self.pairs.len() {
            let [slot, other] = self.pairs[place].slots();
            let block = self.blocks.get(usize::from(self.indices[slot]));
            if other >= self.members.len() && block.is_some_and(Block::has_contacts) {
                self.add_pair(slot, place);
            }
        }
    }

    /// Whether a slot holds a body that is awake, and far lighter than what has this inverse mass.
    fn is_outweighed(&self, slot: usize, inverse_mass: f32) -> bool {
        (self.members.get(slot)).is_some_and(|Member { body, .. }| {
            body.inverse_mass > LOPSIDED * inverse_mass && body.is_awake()
        })
    }

    #[inline(never)]
    fn add_pair(&mut self, slot: usize, place: usize) {
        let pair = &self.pairs[place];
        if let [true, has_two] = pair.has_points() {
            let ends = [Partner::body(pair.slots()[0]), pair.key.partner];
            let rows = [GRIP, 0, 1].map(|line| Row::of_contact(Duty::Pair, place, line, ends));
            self.add_contact(slot, &rows[..2 + usize::from(has_two)]);
        }
    }

    /// Adds rows to the block of the body in `slot`, if it has joints.
    fn add_contact(&mut self, slot: usize, rows: &[Row]) {
        if let Some(block) = self.blocks.get_mut(usize::from(self.indices[slot])) {
            block.add_contact(self.rows, rows);
        }
    }
}

impl Block {
    /// Starts each contact's rows with the impulses that it has given already.
    pub(super) fn take_over(
        &mut self,
        rows: &mut [Row],
        pairs: &[Pair],
        ends: &Ends<'_, '_, '_>,
        goal: Goal,
        settings: &Settings,
        tempo: &Tempo,
    ) {
        self.factored = self.factored.min(self.rows().len() as u16);
        for row in &mut rows[self.rows().len()..] {
            match &ends.balls {
                Some(all) if row.duty == Duty::Guest => {
                    row.take_over_guest(all, ends.members, settings)
                }
                _ => {
                    let pair = &pairs[row.source()];
                    let wanted =
                        pair.wanted(goal, 1.0 / tempo.substep_dt, ends.members, settings.gravity);
                    row.take_over_pair(pair, wanted);
                }
            }
            row.is_active = row.bounds[0] < row.impulse && row.impulse < row.bounds[1];
        }
    }

    /// Leaves each contact the impulses that its rows have found.
    pub(super) fn hand_back(&self, rows: &[Row], pairs: &mut [Pair], ends: &mut Ends<'_, '_, '_>) {
        for row in &rows[self.rows().len()..] {
            match &mut ends.balls {
                Some(all) if row.duty == Duty::Guest => {
                    let contact = &mut all.contacts.pool[row.source()];
                    if row.place() == GRIP.into() {
                        contact.grip = row.impulse;
                    } else {
                        contact.load = row.impulse;
                    }
                }
                _ => {
                    let Pair { points, grip, .. } = &mut pairs[row.source()];
                    points.get_mut(row.place()).unwrap_or(grip).impulse = row.impulse;
                }
            }
        }
    }
}

impl Row {
    fn take_over_pair(&mut self, pair: &Pair, (wanted, slip): ([f32; 2], f32)) {
        let (solved, [first, second]) = (pair.solved.unwrap_or_default(), &pair.points);
        let (line, takes_part);
        if let Some(point) = pair.points.get(self.place()) {
            (line, takes_part) = (point, solved[self.place()]);
            (self.direction, self.wanted, self.bounds) =
                (pair.normal, wanted[self.place()], PUSHES);
        } else {
            let most = pair.friction.get() * (first.impulse + second.impulse);
            (line, takes_part) = (&pair.grip, solved != [false; 2]);
            (self.direction, self.wanted, self.bounds) =
                (pair.normal.perpendicular(), slip, [-most, most]);
        }
        (self.arms, self.impulse) = (line.arms, line.impulse);
        if !takes_part {
            (self.impulse, self.bounds) = (0.0, [0.0; 2]);
        }
    }

    fn take_over_guest(&mut self, all: &Substep<'_, '_>, members: &[Member], settings: &Settings) {
        let (contact, ball) = (
            &all.contacts.pool[self.source()],
            &all.balls[self.ends[1].slot()],
        );
        let member = &members[self.ends[0].body_slot()];
        let (direction, rim, room);
        if self.place() == GRIP.into() {
            let most = member.friction_with(ball) * contact.load;
            (direction, rim, room) = (-contact.normal.perpendicular(), 1.0, 0.0);
            (self.impulse, self.bounds) = (contact.grip, [-most, most]);
        } else {
            (direction, rim, room) = (-contact.normal, 0.0, contact.allowance());
            (self.impulse, self.bounds) = (contact.load, PUSHES);
        }
        let arm = member.arm_to(ball, contact.normal, settings);
        (self.direction, self.arms) = (direction, [arm.cross(direction), rim]);
        self.wanted = -room - self.opening([member.body.motion, Motion::ZERO]);
    }
}
