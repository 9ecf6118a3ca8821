//! A stored body as records of a save, and back.

use super::{Body, BodyPart, BodySlot, Motion, Nature};
use crate::check::{Quantity, check_far_point};
use crate::format::{Fault, Reader, Writer, ensure, ensure_finite, record};
use crate::math::{Vec2, wrap_angle};
use crate::model::obstacle::{load_outline, save_outline};
use crate::model::{Obstacle, Part, ShapeKind};

impl BodySlot {
    /// Writes it, and its parts from this pool.
    pub fn save(&self, slot: usize, pool: &[BodyPart], writer: &mut Writer<'_>) {
        let nature = &self.nature;
        writer.write(&record::Body {
            handle: self.id(slot).0.into(),
            position: self.position,
            previous_position: self.previous,
            angle: self.angle,
            last_turn: self.last_turn,
            velocity: self.motion.velocity,
            spin: self.motion.spin,
            acceleration: self.forced.velocity,
            angular_acceleration: self.forced.spin,
            inverse_mass: self.inverse_mass,
            inertia_per_mass: self.spread,
            restitution: nature.restitution,
            friction: nature.friction,
            gravity_scale: nature.gravity_scale,
            drag: nature.drag,
            angular_drag: nature.angular_drag,
            layers: nature.layers,
            mask: nature.mask,
            tag: nature.tag,
            locked_angle: nature.locked_angle,
            touch_events: nature.touch_events,
            parts: self.parts().len() as u8,
        });
        for part in &pool[self.parts()] {
            save_outline(writer, part.shape, part.radius, part.points());
        }
    }

    /// With `parts`, which are at this place in the pool. It is awake.
    pub fn restore(
        record: &record::Body,
        first_part: usize,
        parts: &[BodyPart],
    ) -> Result<Self, Fault> {
        let body = Body {
            position: Some(record.position),
            mass: Some(1.0 / record.inverse_mass),
            spread: record.inertia_per_mass,
            angle: record.angle,
            motion: Motion {
                velocity: record.velocity,
                spin: record.spin,
            },
            nature: Nature {
                restitution: record.restitution,
                friction: record.friction,
                gravity_scale: record.gravity_scale,
                drag: record.drag,
                angular_drag: record.angular_drag,
                layers: record.layers,
                mask: record.mask,
                tag: record.tag,
                locked_angle: record.locked_angle,
                touch_events: record.touch_events,
            },
            ..Body::with_shape(())
        };
        body.check()?;
        let inverse_inertia = record.inverse_mass / body.spread;
        ensure_finite(&[record.last_turn, body.spread, inverse_inertia])?;
        ensure(body.spread > 0.0 && wrap_angle(record.angle) == record.angle)?;
        ensure((1..=Part::MOST).contains(&record.parts.into()))?;
        ensure(!record.locked_angle || record.spin == 0.0)?;
        let mut stored = Self::new(&body, record.handle.serial, first_part, parts);
        stored.previous = check_far_point(record.previous_position)?;
        stored.forced = Motion {
            velocity: Quantity::Acceleration.check_vector(record.acceleration)?,
            spin: Quantity::Acceleration.check(record.angular_acceleration)?,
        };
        // A `Body` would round these.
        (stored.angle, stored.last_turn) = (record.angle, record.last_turn);
        (stored.inverse_mass, stored.motion) = (record.inverse_mass, body.motion);
        if !record.locked_angle {
            stored.inverse_inertia = inverse_inertia;
        }
        stored.straighten();
        Ok(stored)
    }
}

impl BodyPart {
    pub(crate) fn load(reader: &mut Reader<'_>) -> Result<Self, Fault> {
        let (mut points, mut count) = ([Vec2::ZERO; Obstacle::MAX_CORNERS], 0);
        let (shape, radius) = load_outline(reader, &mut |point| {
            *points.get_mut(count).ok_or(Fault::Impossible)? = point;
            count += 1;
            Ok(())
        })?;
        ensure(matches!(
            shape,
            ShapeKind::Circle | ShapeKind::Capsule | ShapeKind::Polygon
        ))?;
        Ok(Self {
            points,
            radius,
            count: count as u8,
            shape,
        })
    }
}
