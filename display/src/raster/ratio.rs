//! Exact fractions of whole numbers.
//!
//! A small chip takes dozens of instructions to divide, or to multiply in 64 bits. So these divide
//! seldom, and use 64 bits only for huge shapes.

#[inline(always)]
fn are_short(a: i32, b: i32) -> bool {
    (a.wrapping_add(0x8000) | b.wrapping_add(0x8000)) as u32 <= 0xFFFF
}

#[inline(always)]
pub(crate) fn product(a: i32, b: i32) -> i64 {
    if are_short(a, b) {
        (a * b).into()
    } else {
        i64::from(a) * i64::from(b)
    }
}

/// ⌊a·b / divisor⌋, wrapped to 32 bits, and the remainder. The divisor is positive.
#[inline]
pub(crate) fn divide(a: i32, b: i32, divisor: i32) -> (i32, u32) {
    if !are_short(a, b) {
        return divide_long(a, b, divisor);
    }
    // For a negative n, ⌊n / d⌋ is the complement of ⌊!n / d⌋.
    let (product, sign) = (a * b, (a * b) >> 31);
    let quotient = ((product ^ sign) as u32 / divisor as u32) as i32 ^ sign;
    let rest = product.wrapping_sub(quotient.wrapping_mul(divisor));
    (quotient, rest as u32)
}

#[cold]
fn divide_long(a: i32, b: i32, divisor: i32) -> (i32, u32) {
    let (product, divisor) = (i64::from(a) * i64::from(b), i64::from(divisor));
    let quotient = product.div_euclid(divisor);
    (quotient as i32, (product - quotient * divisor) as u32)
}

/// ⌊√value⌋.
#[inline]
pub(crate) const fn root(value: u64) -> u32 {
    if value >> 32 == 0 {
        (value as u32).isqrt()
    } else {
        value.isqrt() as u32
    }
}

/// ⌊factor·n / divisor⌋ as n goes up in even strides, by adding alone.
pub(crate) struct Ramp {
    value: i32,
    rest: u32,
    step: (i32, u32),
    divisor: u32,
}

impl Ramp {
    /// It stays at 0.
    pub const ZERO: Self = Self {
        value: 0,
        rest: 0,
        step: (0, 0),
        divisor: 1,
    };

    #[inline(always)]
    pub fn new(factor: i32, first: i32, stride: i32, divisor: i32) -> Self {
        let (value, rest) = divide(factor, first, divisor);
        Self {
            value,
            rest,
            step: divide(factor, stride, divisor),
            divisor: divisor as u32,
        }
    }

    /// The value at this n, before going on to the next.
    #[inline(always)]
    pub fn take(&mut self) -> i32 {
        let value = self.value;
        self.value = value.wrapping_add(self.step.0);
        self.rest += self.step.1;
        if self.rest >= self.divisor {
            self.rest -= self.divisor;
            self.value = self.value.wrapping_add(1);
        }
        value
    }
}

/// A vector of fractions with one divisor.
#[derive(Clone, Copy)]
pub(crate) struct Fraction {
    pub vector: [i32; 2],
    pub divisor: i32,
}

impl Fraction {
    /// The unit vector along one that is not zero, with enough digits for a whole number of up to
    /// `longest` times it.
    pub fn unit([x, y]: [i32; 2], longest: i32) -> Self {
        let bits = if longest < 1 << 13 { 15 } else { 27 };
        let spare = (x.abs() | y.abs()).leading_zeros() as i32 + bits - 32;
        let scaled = |part: i32| {
            if spare >= 0 {
                part << spare
            } else {
                part >> -spare
            }
        };
        let [x, y] = [scaled(x), scaled(y)];
        let square = product(x, x) + product(y, y);
        let length = root(square as u64) as i32;
        let is_nearer_above = square - product(length, length) > length.into();
        Self {
            vector: [x, y],
            divisor: length + i32::from(is_nearer_above),
        }
    }

    /// A quarter turn clockwise.
    pub fn perpendicular(self) -> Self {
        Self {
            vector: [-self.vector[1], self.vector[0]],
            ..self
        }
    }

    /// The nearest whole numbers to `above / below` of it, halves going up. `below` is at most 8.
    #[inline(never)]
    pub fn times(self, above: i32, below: i32) -> [i32; 2] {
        let divisor = self.divisor * below;
        let nearest = |part| {
            let (quotient, rest) = divide(part, above, divisor);
            quotient + i32::from(2 * rest >= divisor as u32)
        };
        [nearest(self.vector[0]), nearest(self.vector[1])]
    }
}

#[inline(always)]
pub(crate) fn plus([x, y]: [i32; 2], [dx, dy]: [i32; 2]) -> [i32; 2] {
    [x + dx, y + dy]
}

#[inline(always)]
pub(crate) fn minus([x, y]: [i32; 2], [dx, dy]: [i32; 2]) -> [i32; 2] {
    [x - dx, y - dy]
}
