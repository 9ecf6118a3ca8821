//! The section of a save with what the solver remembers, but for that of bodies and joints.
//!
//! A world that opens without it is awake, and learns its loads again in a few steps. Its
//! floats are not checked: extreme scenes overflow them too, and a step survives that.

use serde::{Deserialize, Serialize};

use super::WorldView;
use super::loading::Loader;
use crate::broad::{Node, ObstaclesMut};
use crate::contact::{self, Contact};
use crate::format::{Fault, Pass, Reader, Writer, ensure};
use crate::island::{GravityWatch, SleepTimer};
use crate::model::{BallMemory, PartnerKind, Tempo, flag};
use crate::report::Echoes;
use crate::rigid::BodyLoader;

/// What does not grow with the things.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(super) struct Memory {
    echoes: Echoes,
    gravity: GravityWatch,
    sleep_timer: SleepTimer,
    overflow: u32,
    some_are_roused: bool,
    all_are_roused: bool,
    some_have_woken: bool,
    balls_have_changed: bool,
    has_forces: bool,
    tree_shelf_life: u8,
    obstacles_are_restless: bool,
}

impl WorldView {
    pub(super) fn save_memory(&self, writer: &mut Writer<'_>) {
        let (parts, state) = (self.storage.parts(), &self.state);
        writer.write(&Memory {
            echoes: state.echoes,
            gravity: state.gravity,
            sleep_timer: state.sleep_timer,
            overflow: state.overflow,
            some_are_roused: state.census.some_are_roused,
            all_are_roused: state.census.all_are_roused,
            some_have_woken: state.census.some_have_woken,
            balls_have_changed: state.balls_have_changed,
            has_forces: state.has_forces,
            tree_shelf_life: state.summary.shelf_life,
            obstacles_are_restless: state.summary.restless,
        });
        for (id, ball, _) in self.ball_slots() {
            writer.write(&ball.memory());
            writer.write_all(contact::list(parts.contacts, parts.heads[id.index()]));
        }
        for obstacle in parts.obstacles.iter().flatten() {
            writer.write(&obstacle.unsettled);
        }
        let tree = parts.nodes.iter().filter(|_| state.summary.shelf_life > 0);
        writer.write_all(tree.map(Node::name));
        for link in parts.links.iter().flatten() {
            writer.write(&(link.is_pulling, link.winding, link.reel));
        }
        self.stored().save_memory(writer);
    }
}

impl Loader<'_> {
    pub fn memory(
        &mut self,
        reader: &mut Reader<'_>,
        bodies: &BodyLoader<'_>,
    ) -> Result<(), Fault> {
        let (memory, state): (Memory, _) = (reader.read()?, &mut self.state);
        ensure(memory.gravity.is_possible())?;
        (state.echoes, state.gravity) = (memory.echoes, memory.gravity);
        (state.sleep_timer, state.overflow) = (memory.sleep_timer, memory.overflow);
        state.census.some_are_roused = memory.some_are_roused;
        state.census.all_are_roused = memory.all_are_roused;
        state.census.some_have_woken = memory.some_have_woken;
        state.balls_have_changed = memory.balls_have_changed;
        state.has_forces |= memory.has_forces;
        state.summary.shelf_life = memory.tree_shelf_life;
        state.summary.restless = memory.obstacles_are_restless;
        for slot in 0..self.marks.len() {
            if self.has_ball(slot) {
                self.memory_of_ball(slot, reader)?;
                self.contacts_of_ball(slot, reader, bodies)?;
            }
        }
        // A linkage sleeps and wakes as one.
        let census = &self.state.census;
        ensure(
            census.all_are_roused
                || self.marks.iter().all(|mark| {
                    mark.some_are_awake & mark.some_are_asleep == 0
                        || (mark.some_are_roused != 0 && census.some_are_roused)
                }),
        )?;
        self.memory_of_obstacles(reader)?;
        self.memory_of_links(reader)
    }

    fn memory_of_ball(&mut self, slot: usize, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let memory: BallMemory = reader.read()?;
        memory.check()?;
        let mark = &mut self.marks[self.linkages.name(slot)];
        mark.some_are_awake |= u8::from(!memory.is(flag::ASLEEP));
        mark.some_are_asleep |= u8::from(memory.is(flag::ASLEEP));
        mark.some_are_roused |= u8::from(memory.is(flag::ROUSED));
        if self.pass == Pass::Fill {
            let (ball, census) = (&mut self.parts.balls[slot], &mut self.state.census);
            ball.remember(&memory);
            let sleepers = usize::from(ball.is(flag::ASLEEP));
            (census.awake, census.asleep) = (census.awake - sleepers, census.asleep + sleepers);
        }
        Ok(())
    }

    fn contacts_of_ball(
        &mut self,
        slot: usize,
        reader: &mut Reader<'_>,
        bodies: &BodyLoader<'_>,
    ) -> Result<(), Fault> {
        for _ in 0..reader.read_count()? {
            let contact: Contact = reader.read()?;
            ensure(match contact.partner.kind() {
                // The next step drops the contacts with a ball that has been removed.
                PartnerKind::Ball(other) => {
                    other != slot && (self.has_ball(other) || self.state.balls_have_changed)
                }
                PartnerKind::Body(body) => bodies.id(body).is_ok(),
                PartnerKind::Edge(_) | PartnerKind::Obstacle(_) => true,
            })?;
            if self.pass == Pass::Fill && !self.contacts().add(slot, contact) {
                self.note_dropped(1);
            }
        }
        if self.pass == Pass::Fill {
            self.contacts().reverse(slot);
        }
        Ok(())
    }

    fn memory_of_obstacles(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let is_filling = self.pass == Pass::Fill;
        let mut stored = self.parts.obstacles.iter_mut().flatten();
        for _ in 0..self.counts[0] {
            let unsettled: bool = reader.read()?;
            if let Some(obstacle) = stored.next().filter(|_| is_filling) {
                obstacle.unsettled = unsettled || obstacle.is_moving();
                self.state.summary.restless |= obstacle.unsettled;
            }
        }
        let mut obstacles = is_filling.then_some(ObstaclesMut {
            slots: self.parts.obstacles,
            points: self.parts.points,
            nodes: self.parts.nodes,
            summary: &mut self.state.summary,
        });
        let dt = Tempo::new(self.state.settings.step_rate()).step_dt();
        obstacles.iter_mut().for_each(|all| all.plant(dt));
        for place in 0..reader.read_count()? {
            let name = reader.read()?;
            obstacles
                .iter_mut()
                .for_each(|all| all.transplant(name, place));
        }
        obstacles.iter_mut().for_each(ObstaclesMut::refit);
        Ok(())
    }

    fn memory_of_links(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let mut links = self.parts.links.iter_mut().flatten();
        for _ in 0..self.counts[1] {
            let memory = reader.read()?;
            if let Some(link) = links.next().filter(|_| self.pass == Pass::Fill) {
                (link.is_pulling, link.winding, link.reel) = memory;
            }
        }
        Ok(())
    }
}
