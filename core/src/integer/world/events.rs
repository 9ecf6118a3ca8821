//! Reading the hits that have happened.

use super::IntegerWorldView;
use super::convert::MASS_BITS;
use crate::integer::fixed::{PIXEL_BITS, UNIT_BITS, to_float};
use crate::integer::step::Blow;
use crate::model::{Event, EventQueue, Hit};

/// # Events
impl IntegerWorldView {
    /// Takes the oldest event that has not been read, which is always an [`Event::Hit`]. Events
    /// wait until they are read; while the queue is full, new ones are lost.
    pub fn next_event(&mut self) -> Option<Event> {
        let (blow, unit) = (self.blows().pop()?, self.tempo().unit());
        Some(Event::Hit(Hit {
            subject: blow.ball,
            other: blow.other,
            point: blow.point.to_float(PIXEL_BITS),
            normal: blow.normal.to_float(UNIT_BITS),
            closing_speed: blow.closing_speed as f32 * unit,
            impulse: blow.gained_speed as f32 * unit * to_float(blow.mass as i32, MASS_BITS),
        }))
    }

    /// How many events were lost to a full queue since this was last called.
    pub fn take_lost_events(&mut self) -> u32 {
        self.blows().take_lost()
    }

    fn blows(&mut self) -> EventQueue<'_, Blow> {
        EventQueue {
            ring: self.storage.parts_mut().blows,
            backlog: &mut self.state.backlog,
        }
    }
}
