//! Operations on whole slices of vectors, in place.
//!
//! Where two slices differ in length, the longer one's extra items are left out.
//!
//! ```
//! use carom::{Vec2, slices};
//!
//! let mut positions = [Vec2::ZERO; 2];
//! let mut velocities = [Vec2::new(60.0, 0.0), Vec2::new(0.0, 500.0)];
//! slices::limit(&mut velocities, 100.0);
//! slices::add_scaled(&mut positions, &velocities, 0.5);
//! assert_eq!(positions, [Vec2::new(30.0, 0.0), Vec2::new(0.0, 50.0)]);
//! ```

use crate::math::{Vector, vector};

/// Adds each of `others` to its partner in `vectors`.
pub fn add<V: Vector>(vectors: &mut [V], others: &[V]) {
    add_scaled(vectors, others, 1.0);
}

/// Subtracts each of `others` from its partner in `vectors`.
pub fn subtract<V: Vector>(vectors: &mut [V], others: &[V]) {
    add_scaled(vectors, others, -1.0);
}

/// Adds `factor` times each of `others` to its partner, as in position += velocity · dt.
pub fn add_scaled<V: Vector>(vectors: &mut [V], others: &[V], factor: f32) {
    for (vector, &other) in vectors.iter_mut().zip(others) {
        *vector = *vector + other * factor;
    }
}

/// Adds one `offset` to them all.
pub fn translate<V: Vector>(vectors: &mut [V], offset: V) {
    update(vectors, |each| each + offset);
}

/// Multiplies them all by `factor`.
pub fn scale<V: Vector>(vectors: &mut [V], factor: f32) {
    update(vectors, |each| each * factor);
}

/// Shortens those that are longer than `max_length`.
pub fn limit<V: Vector>(vectors: &mut [V], max_length: f32) {
    update(vectors, |each| vector::limit(each, max_length));
}

/// Gives each a length of 1. Zero stays zero.
#[doc(alias = "normalize")]
pub fn normalise<V: Vector>(vectors: &mut [V]) {
    update(vectors, vector::normalise);
}

/// Their sum, which is zero if there are none.
pub fn sum<V: Vector>(vectors: &[V]) -> V {
    vectors.iter().fold(V::default(), |sum, &each| sum + each)
}

/// Their mean, such as the middle of a flock, if there are any.
pub fn mean<V: Vector>(vectors: &[V]) -> Option<V> {
    (!vectors.is_empty()).then(|| sum(vectors) / vectors.len() as f32)
}

fn update<V: Vector>(vectors: &mut [V], change: impl Fn(V) -> V) {
    for vector in vectors {
        *vector = change(*vector);
    }
}
