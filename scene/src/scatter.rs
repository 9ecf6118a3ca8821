//! The `[[scatter]]` table: many balls in seeded places.

use std::f32::consts::PI;
use std::ops::RangeInclusive;

use carom::random::Random;
use carom::scene::Solids;
use carom::{AnyWorld, Ball, Quantity, Vec2};

use crate::ball::{self, Entry};
use crate::occupancy::Occupancy;
use crate::source::Fault;
use crate::table::Table;
use crate::value::Value;

const KEYS: &[&str] = &[
    "count", "radius", "seed", "position", "size", "speed", "color",
];

/// Equal discs cover at most this share of a plane.
const DENSEST_PACKING: f32 = 0.907;

/// How many places a ball tries before it settles for one that overlaps other balls. Each ball
/// that has to settle halves this for the rest, which keeps a crowded scatter quick.
const MOST_PATIENCE: u32 = 1000;
const LEAST_PATIENCE: u32 = 30;

/// How many places it tries before the area is taken to be all obstacle.
const TRIES: u32 = 2000;

/// The rectangle that holds the balls.
struct Area {
    centre: Vec2,
    size: Vec2,
    patience: u32,
}

/// Adds a table's balls to `entries`, clear of the world's `solids`, and of `taken` places.
pub fn read<'a>(
    table: Table<'a>,
    mut random: Random,
    world: AnyWorld,
    solids: Solids,
    taken: &mut Occupancy,
    entries: &mut Vec<Entry<'a>>,
) -> Result<(), Fault> {
    table.allow(&[KEYS, ball::SETTINGS])?;
    let count = table.require("count")?.count()?;
    let count = usize::try_from(count).unwrap_or(usize::MAX);
    table.check_room(
        "balls",
        count.saturating_add(entries.len()),
        world.ball_capacity(),
    )?;
    let (smallest, largest) = range(table.require("radius")?, Quantity::Radius.range())?;
    let speeds = table.optional("speed", |speed| {
        range(speed, 0.0..=*Quantity::Velocity.range().end())
    })?;
    let colours = table.optional("color", |colours| {
        colours
            .one_or_many()
            .into_iter()
            .map(Value::colour)
            .collect::<Result<Vec<_>, _>>()
    })?;

    // Small balls find gaps among large ones, but not the other way round.
    let mut radii: Vec<f32> = (0..count)
        .map(|_| random.uniform(smallest, largest))
        .collect();
    radii.sort_by(|a, b| b.total_cmp(a));
    let mut area = Area::read(table, world)?;
    area.check_fit(table, &radii)?;

    let mut colours = colours.iter().flatten().copied().cycle();
    for radius in radii {
        let mut ball = ball::with_settings(Ball::new(area.centre, radius), table)?;
        let place = area.find_place(&ball, solids, taken, &mut random);
        let place =
            place.ok_or_else(|| table.fault("bodies or obstacles leave this scatter no room"))?;
        taken.insert(place, radius);
        ball = ball.with_position(place);
        if let Some((slowest, fastest)) = speeds {
            let velocity = random.direction() * random.uniform(slowest, fastest);
            ball = ball.with_velocity(ball.velocity() + velocity);
        }
        entries.push(Entry {
            table,
            ball,
            colour: colours.next(),
        });
    }
    Ok(())
}

/// One number, or `[least, most]`.
fn range(value: Value, allowed: RangeInclusive<f32>) -> Result<(f32, f32), Fault> {
    let [least, most] = match value.as_list() {
        Some(_) => value.pair("[least, most]")?,
        None => [value; 2],
    };
    let least = least.number_in(allowed.clone())?;
    Ok((least, most.number_in(least..=*allowed.end())?))
}

impl Area {
    fn read(table: Table, world: AnyWorld) -> Result<Self, Fault> {
        let centre = table.optional("position", |centre| centre.vector(Quantity::Position))?;
        let size = match centre {
            Some(_) => Some(table.require("size")?.vector(Quantity::Size)?),
            None => table.optional("size", |size| size.vector(Quantity::Size))?,
        };
        Ok(Self {
            centre: centre.unwrap_or(world.size() / 2.0),
            size: size.unwrap_or(world.size()),
            patience: MOST_PATIENCE,
        })
    }

    fn check_fit(&self, table: Table, radii: &[f32]) -> Result<(), Fault> {
        let Vec2 {
            x: width,
            y: height,
        } = self.size;
        let covered: f32 = radii.iter().map(|radius| PI * radius * radius).sum();
        let is_too_wide = |radius: &f32| 2.0 * radius > width.min(height);
        if covered > DENSEST_PACKING * width * height || radii.iter().any(is_too_wide) {
            return Err(table.fault(format!(
                "{} balls of this radius do not fit in {width} x {height}; lower count or radius, or enlarge size",
                radii.len()
            )));
        }
        Ok(())
    }

    fn find_place(
        &mut self,
        ball: &Ball,
        solids: Solids,
        taken: &Occupancy,
        random: &mut Random,
    ) -> Option<Vec2> {
        let radius = ball.radius();
        let reach = self.size / 2.0 - Vec2::new(radius, radius);
        let (place, tried) = (0..TRIES).find_map(|tried| {
            let offset = Vec2::new(
                random.uniform(-reach.x, reach.x),
                random.uniform(-reach.y, reach.y),
            );
            let place = self.centre + offset;
            let has_room = tried >= self.patience || taken.is_free(place, radius);
            (has_room && !solids.block(place, radius, ball.mask())).then_some((place, tried))
        })?;
        if tried >= self.patience {
            self.patience = LEAST_PATIENCE.max(self.patience / 2);
        }
        Some(place)
    }
}
