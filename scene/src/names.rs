//! How one table refers to what another made: by name, or by a ball's number.

use std::collections::HashMap;

use carom::scene::Item;
use carom::{BallId, BodyId, Thing};

use crate::source::Fault;
use crate::spelling;
use crate::table::Table;
use crate::value::Value;

/// The `name` of something in a scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// As the file spells it: any text at all.
    pub text: String,
    /// What it names.
    pub item: Item,
    /// Its place in the file.
    pub(crate) offset: usize,
}

#[derive(Default)]
pub struct Names<'a> {
    named: HashMap<&'a str, Name>,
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
        let (text, offset) = (name.to_owned(), value.offset());
        match self.named.insert(name, Name { text, item, offset }) {
            Some(_) => Err(value.fault(format!("the name \"{name:.40}\" is used twice"))),
            None => Ok(()),
        }
    }

    /// In the file's order.
    pub fn into_list(self) -> Vec<Name> {
        let mut names: Vec<_> = self.named.into_values().collect();
        names.sort_by_key(|name| name.offset);
        names
    }

    pub fn find(&self, value: Value) -> Result<Item, Fault> {
        if let Some(name) = value.as_text() {
            return self.named.get(name).map(|name| name.item).ok_or_else(|| {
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

    /// A ball or a body.
    pub fn find_movable(&self, value: Value) -> Result<Thing, Fault> {
        match self.find(value)? {
            Item::Ball(id) => Ok(id.into()),
            Item::Body(id) => Ok(id.into()),
            _ => Err(value.expected("a ball or a body")),
        }
    }

    /// By its name, since a number is always a ball's.
    pub fn find_body(&self, value: Value) -> Result<BodyId, Fault> {
        match value.as_text().map(|_| self.find(value)).transpose()? {
            Some(Item::Body(id)) => Ok(id),
            _ => Err(value.expected("the name of a body")),
        }
    }
}
