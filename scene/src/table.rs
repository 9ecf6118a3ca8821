//! One table of a scene file: which keys it may have, and which it must.

use carom::{Error, Quantity};
use toml::de::DeTable;

use crate::source::Fault;
use crate::spelling;
use crate::value::Value;

/// Keys that may be spelt in a second way.
const SPELLINGS: [(&str, &str); 2] = [("color", "colour"), ("centre_of_mass", "center_of_mass")];

/// A key that holds a number, its range, and what gives it to a `T`.
pub type Number<T> = (&'static str, Quantity, fn(T, f32) -> T);

/// A table with its title and its place in the file.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    title: &'a str,
    pub offset: usize,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    pub fn new(title: &'a str, offset: usize, entries: &'a DeTable<'a>) -> Self {
        Self {
            title,
            offset,
            entries,
        }
    }

    /// The same table, called something else in messages.
    pub fn titled(self, title: &'a str) -> Self {
        Self { title, ..self }
    }

    pub fn fault(self, cause: impl ToString) -> Fault {
        Fault::new(self.offset, cause)
    }

    fn values(self) -> impl Iterator<Item = Value<'a>> {
        self.entries.iter().map(|(key, node)| Value {
            key: key.get_ref(),
            node,
        })
    }

    /// Refuses any other key, so that a slip is never taken for a default.
    pub fn allow(self, groups: &[&[&str]]) -> Result<(), Fault> {
        let keys = || groups.iter().copied().flatten().copied();
        for (usual, other) in SPELLINGS {
            if let (Some(_), Some(again)) = (self.get(usual), self.get(other)) {
                return Err(again.fault(format!("{usual} and {other} are one key; give only one")));
            }
        }
        let is_known = |value: &Value| keys().any(|key| key == usual_spelling(value.key));
        let Some(stray) = self.values().find(|value| !is_known(value)) else {
            return Ok(());
        };
        let hint = spelling::hint(stray.key, keys())
            .unwrap_or_else(|| format!("; its keys are {}", keys().collect::<Vec<_>>().join(", ")));
        Err(stray.fault(format!(
            "unknown key `{:.40}` in {}{hint}",
            stray.key, self.title
        )))
    }

    pub fn get(self, key: &str) -> Option<Value<'a>> {
        self.values().find(|value| value.key == key)
    }

    pub fn require(self, key: &str) -> Result<Value<'a>, Fault> {
        let value = self.get(key);
        value.ok_or_else(|| self.fault(format!("missing key `{key}` in {}", self.title)))
    }

    /// Reads a key, if it is there.
    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        let value = self.values().find(|value| usual_spelling(value.key) == key);
        value.map(read).transpose()
    }

    /// Gives `thing` each of these numbers that the table has.
    pub fn set_numbers<T>(self, thing: T, numbers: &[Number<T>]) -> Result<T, Fault> {
        numbers
            .iter()
            .try_fold(thing, |thing, &(key, quantity, set)| match self.get(key) {
                Some(value) => Ok(set(thing, value.number(quantity)?)),
                None => Ok(thing),
            })
    }

    /// The `[[key]]` tables in this one.
    pub fn tables(self, key: &str) -> Result<Vec<Table<'a>>, Fault> {
        let Some(value) = self.get(key) else {
            return Ok(Vec::new());
        };
        let items = value.as_list();
        items
            .and_then(|items| items.into_iter().map(Value::as_table).collect())
            .ok_or_else(|| {
                value.fault(format!(
                    "start each {key} with [[{key}]], in double brackets"
                ))
            })
    }

    pub fn check_room(self, things: &str, wanted: usize, capacity: usize) -> Result<(), Fault> {
        if wanted > capacity {
            return Err(self.fault(format!("too many {things}; a scene may have {capacity}")));
        }
        Ok(())
    }

    /// Blames this table for what the world refused.
    pub fn refused(self, error: Error) -> Fault {
        self.fault(format!("{}: {error}", self.title))
    }
}

fn usual_spelling(key: &str) -> &str {
    let spellings = SPELLINGS.into_iter().find(|&(_, other)| other == key);
    spellings.map_or(key, |(usual, _)| usual)
}
