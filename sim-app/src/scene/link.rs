//! The `[[link]]` table.

use carom::{Link, LinkId, LinkKind, Quantity, Thing, WorldView};

use super::names::Names;
use super::source::Fault;
use super::table::Table;

const KEYS: &[&str] = &["kind", "from", "to", "length", "name"];
const SPRING_KEYS: &[&str] = &["frequency", "damping_ratio"];

const KINDS: &[(&str, LinkKind)] = &[
    ("rod", LinkKind::Rod),
    ("rope", LinkKind::Rope),
    ("spring", LinkKind::Spring),
];

pub fn add(table: Table, names: &Names, world: &mut WorldView) -> Result<LinkId, Fault> {
    table.allow(&[KEYS, SPRING_KEYS])?;
    let kind = table.require("kind")?.choice(KINDS)?;
    if kind != LinkKind::Spring {
        table.titled("a rod or a rope").allow(&[KEYS])?;
    }

    let position = |id| {
        world
            .ball(id)
            .map(|ball| ball.position())
            .map_err(|error| table.refused(error))
    };
    let from = names.find_ball(table.require("from")?)?;
    let to = table.require("to")?;
    let (to, far_end) = if to.as_list().is_some() {
        let point = to.vector(Quantity::Position)?;
        (Thing::Point(point), point)
    } else {
        let id = names.find_ball(to)?;
        (Thing::Ball(id), position(id)?)
    };
    let length = table.optional("length", |length| length.number(Quantity::Length))?;
    let length = length.unwrap_or((far_end - position(from)?).length());

    let link = match kind {
        LinkKind::Rod => Link::rod(from, to, length),
        LinkKind::Rope => Link::rope(from, to, length),
        _ => {
            let frequency = table.require("frequency")?.number(Quantity::Frequency)?;
            let damping = table.optional("damping_ratio", |ratio| {
                ratio.number(Quantity::DampingRatio)
            })?;
            Link::spring(from, to, length, frequency, damping.unwrap_or(0.0))
        }
    };
    world.add_link(link).map_err(|error| table.refused(error))
}
