//! The `[[link]]` table. One with a body at either end makes a joint.

use carom::scene::Item;
use carom::{Joint, Link, LinkKind, Quantity, Thing, Vec2};

use crate::draft::Draft;
use crate::joint::{self, SHARED_KEYS};
use crate::names::Names;
use crate::source::Fault;
use crate::table::Table;
use crate::value::Value;

const KEYS: &[&str] = &["kind", "from", "to", "length", "name"];
const SPRING_KEYS: &[&str] = &["frequency", "damping_ratio"];
const ANCHOR_KEYS: &[&str] = &["from_anchor", "to_anchor"];

const KINDS: &[(&str, LinkKind)] = &[
    ("rod", LinkKind::Rod),
    ("rope", LinkKind::Rope),
    ("spring", LinkKind::Spring),
];

/// What a link is tied to, and where.
struct End {
    thing: Thing,
    point: Vec2,
}

pub fn add(table: Table, names: &Names, draft: &mut Draft) -> Result<Item, Fault> {
    let capacity = draft.float_only(table, "links")?.link_capacity();
    table.allow(&[KEYS, SPRING_KEYS, ANCHOR_KEYS, SHARED_KEYS])?;
    let kind = table.require("kind")?.choice(KINDS)?;
    if kind != LinkKind::Spring {
        table
            .titled("a rod or a rope")
            .allow(&[KEYS, ANCHOR_KEYS, SHARED_KEYS])?;
    }

    let from = names.find_movable(table.require("from")?)?;
    let to = table.require("to")?;
    let to = match to.as_list() {
        Some(_) => Thing::Point(to.vector(Quantity::Position)?),
        None => names.find_movable(to)?,
    };
    let from = End::read(from, table.get("from_anchor"), draft)?;
    let to = End::read(to, table.get("to_anchor"), draft)?;
    let length = table.optional("length", |length| length.number(Quantity::Length))?;
    let length = length.unwrap_or((to.point - from.point).length());
    let spring = || {
        let frequency = table.require("frequency")?.number(Quantity::Frequency)?;
        let damping = table.optional("damping_ratio", |ratio| {
            ratio.number(Quantity::DampingRatio)
        })?;
        Ok((frequency, damping.unwrap_or(0.0)))
    };

    let (body, anchor, far) = match (from.thing, to.thing) {
        (Thing::Body(body), _) => (body, from.point, to),
        (_, Thing::Body(body)) => (body, to.point, from),
        (Thing::Ball(ball), to) => {
            table
                .titled("a link with no body")
                .allow(&[KEYS, SPRING_KEYS])?;
            table.check_room("links", draft.links().len() + 1, capacity)?;
            let link = match kind {
                LinkKind::Rod => Link::rod(ball, to, length),
                LinkKind::Rope => Link::rope(ball, to, length),
                _ => spring().map(|(hertz, ratio)| Link::spring(ball, to, length, hertz, ratio))?,
            };
            return (draft.add_link(link).map(Item::Link)).map_err(|error| table.refused(error));
        }
        _ => return Err(table.require("from")?.expected("a ball or a body")),
    };
    let joint = match kind {
        LinkKind::Rod => Joint::rod(body, anchor, far.thing, length),
        LinkKind::Rope => Joint::rope(body, anchor, far.thing, length),
        _ => spring()
            .map(|(hertz, ratio)| Joint::spring(body, anchor, far.thing, length, hertz, ratio))?,
    };
    joint::finish(table, joint.with_far_anchor(far.point), draft).map(Item::Joint)
}

impl End {
    fn read(thing: Thing, anchor: Option<Value>, draft: &Draft) -> Result<Self, Fault> {
        let point = match (thing, anchor) {
            (Thing::Body(_), Some(anchor)) => Some(anchor.vector(Quantity::Position)?),
            (_, Some(anchor)) => {
                return Err(
                    anchor.fault(format!("{} is only for an end that is a body", anchor.key))
                );
            }
            (_, None) => draft.centre(thing),
        };
        // Each end is a point, or something that the draft has.
        let point = point.unwrap_or_default();
        Ok(Self { thing, point })
    }
}
