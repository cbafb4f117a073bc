//! The kinds of number in which layouts are counted.

use num_bigint::BigUint;

pub trait Count: Clone + Default {
    /// The ticks that one [`Self::add_product`] is charged.
    fn cost(a: &Self, b: &Self) -> u64;
    fn from_small(value: u8) -> Self;
    fn add_product(&mut self, a: &Self, b: &Self);
}

/// A count that may be rounded, but is never rounded to zero.
pub trait Weight: Count + Copy {
    fn scaled(self, factor: f64) -> Self;
    fn is_zero(self) -> bool;
    /// `self / whole`, which may round to 0.
    fn share_of(self, whole: Self) -> f64;
    fn ln(self) -> f64;

    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        self.add_product(&other, &Self::from_small(1));
        self
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        let mut product = Self::default();
        product.add_product(&self, &other);
        product
    }
}

impl Count for f64 {
    #[inline(always)]
    fn cost(_: &Self, _: &Self) -> u64 {
        1
    }

    #[inline(always)]
    fn from_small(value: u8) -> Self {
        value.into()
    }

    #[inline(always)]
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }
}

impl Weight for f64 {
    #[inline(always)]
    fn scaled(self, factor: f64) -> Self {
        self * factor
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self == 0.0
    }

    #[inline(always)]
    fn share_of(self, whole: Self) -> f64 {
        self / whole
    }

    fn ln(self) -> f64 {
        libm::log(self)
    }
}

/// `mantissa * BASE^exponent`: an `f64` with the range for any board.
#[derive(Clone, Copy, Default)]
pub struct Wide {
    /// The mantissa is 0, or at least 1 and less than `BASE`.
    mantissa: f64,
    exponent: i32,
}

impl Wide {
    /// With 2^256, the product of two mantissas fits an `f64`, and a term whose exponent is less by
    /// two is too small to change a sum.
    const BASE: f64 = f64::from_bits((1023 + 256) << 52);

    #[inline(always)]
    fn new(mantissa: f64, exponent: i32) -> Self {
        match mantissa {
            0.0 => Self::default(),
            ..1.0 => Self { mantissa: mantissa * Self::BASE, exponent: exponent - 1 },
            Self::BASE.. => Self { mantissa: mantissa / Self::BASE, exponent: exponent + 1 },
            _ => Self { mantissa, exponent },
        }
    }

    /// The mantissa that gives this value with `exponent`, which must be at least its own.
    #[inline(always)]
    fn mantissa_at(self, exponent: i32) -> f64 {
        match exponent - self.exponent {
            0 => self.mantissa,
            1 => self.mantissa / Self::BASE,
            _ => 0.0,
        }
    }
}

impl Count for Wide {
    #[inline(always)]
    fn cost(_: &Self, _: &Self) -> u64 {
        2
    }

    #[inline(always)]
    fn from_small(value: u8) -> Self {
        Self { mantissa: value.into(), exponent: 0 }
    }

    #[inline(always)]
    fn add_product(&mut self, a: &Self, b: &Self) {
        let product = Self::new(a.mantissa * b.mantissa, a.exponent + b.exponent);
        if self.is_zero() {
            *self = product;
        } else if !product.is_zero() {
            let exponent = self.exponent.max(product.exponent);
            *self = Self::new(self.mantissa_at(exponent) + product.mantissa_at(exponent), exponent);
        }
    }
}

impl Weight for Wide {
    fn scaled(self, factor: f64) -> Self {
        Self::new(self.mantissa * factor, self.exponent)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    fn share_of(self, whole: Self) -> f64 {
        let shift = (self.exponent - whole.exponent).clamp(-8, 8);
        libm::ldexp(self.mantissa / whole.mantissa, 256 * shift)
    }

    fn ln(self) -> f64 {
        libm::log(self.mantissa) + f64::from(self.exponent) * libm::log(Self::BASE)
    }
}

impl Count for BigUint {
    fn cost(a: &Self, b: &Self) -> u64 {
        16 + (1 + a.bits() / 64) * (1 + b.bits() / 64)
    }

    fn from_small(value: u8) -> Self {
        value.into()
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }
}
