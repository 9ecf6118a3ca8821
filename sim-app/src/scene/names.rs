//! How one table refers to what another made: by name, or by a ball's number.

use std::collections::HashMap;

use carom::{BallId, LinkId, ObstacleId};

use super::source::Fault;
use super::table::Table;
use super::value::Value;
use crate::spelling;

/// Something that a scene can name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Ball(BallId),
    Obstacle(ObstacleId),
    Link(LinkId),
}

#[derive(Default)]
pub struct Names<'a> {
    named: HashMap<&'a str, Item>,
    balls: Vec<BallId>,
}

impl<'a> Names<'a> {
    /// Notes what `table` made. Balls must come in the order of their numbers.
    pub fn record(&mut self, table: Table<'a>, item: Item) -> Result<(), Fault> {
        if let Item::Ball(id) = item {
            self.balls.push(id);
        }
        let Some(value) = table.get("name") else {
            return Ok(());
        };
        let name = value.text()?;
        match self.named.insert(name, item) {
            Some(_) => Err(value.fault(format!("the name \"{name:.40}\" is used twice"))),
            None => Ok(()),
        }
    }

    pub fn find(&self, value: Value) -> Result<Item, Fault> {
        if let Some(name) = value.as_text() {
            return self.named.get(name).copied().ok_or_else(|| {
                let hint = spelling::hint(name, self.named.keys().copied()).unwrap_or_default();
                value.fault(format!(
                    "{}: nothing is named \"{name:.40}\"{hint}",
                    value.key
                ))
            });
        }
        let number = value.whole(0..=u32::MAX).ok();
        let ball = number.and_then(|number| self.balls.get(number as usize));
        ball.map(|&id| Item::Ball(id)).ok_or_else(|| {
            value.expected(&format!(
                "a name, or a ball's number below {}",
                self.balls.len()
            ))
        })
    }

    pub fn find_ball(&self, value: Value) -> Result<BallId, Fault> {
        match self.find(value) {
            Ok(Item::Ball(id)) => Ok(id),
            Ok(_) => Err(value.expected("a ball")),
            Err(fault) => Err(fault),
        }
    }
}
