use crate::geometry::{Domain, Vec2, dot};

/// A loss of the form φ(a·x + offset).
#[derive(Clone, Copy, Debug)]
pub struct Ridge {
    pub a: Vec2,
    pub offset: f64,
    pub profile: Profile,
}

/// The convex function φ of a [`Ridge`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    Identity,
    Square,
    Absolute,
    PositivePart,
    Softplus,
    NegativeLog,
}

impl Ridge {
    pub fn argument(&self, x: Vec2) -> f64 {
        dot(self.a, x) + self.offset
    }

    /// The value and a subgradient, at a point with this argument.
    #[inline(always)]
    pub(super) fn at(&self, argument: f64) -> (f64, Vec2) {
        let (value, slope) = self.profile.at(argument);
        (value, self.a * slope)
    }

    /// The least and greatest argument on the domain.
    pub fn range(&self, domain: &Domain) -> (f64, f64) {
        let (low, high) = domain.range(self.a);
        (low + self.offset, high + self.offset)
    }

    /// max |φ′| on the domain.
    pub fn steepest(&self, domain: &Domain) -> f64 {
        self.profile.steepest(self.range(domain))
    }
}

impl Profile {
    /// φ(z) and φ′(z), with slope zero at a kink.
    #[inline(always)]
    pub fn at(self, z: f64) -> (f64, f64) {
        match self {
            Profile::Identity => (z, 1.0),
            Profile::Square => (z * z, 2.0 * z),
            Profile::Absolute => (z.abs(), if z == 0.0 { 0.0 } else { z.signum() }),
            Profile::PositivePart if z > 0.0 => (z, 1.0),
            Profile::PositivePart => (0.0, 0.0),
            Profile::Softplus => softplus(z),
            Profile::NegativeLog => (-z.ln(), -1.0 / z),
        }
    }

    pub fn slope(self, z: f64) -> f64 {
        self.at(z).1
    }

    /// max |φ′| on a range.
    pub(super) fn steepest(self, (low, high): (f64, f64)) -> f64 {
        self.slope(low).abs().max(self.slope(high).abs())
    }

    /// φ″ where φ′ is `slope`; zero on either side of a kink.
    pub fn bend(self, slope: f64) -> f64 {
        match self {
            Profile::Square => 2.0,
            Profile::Softplus => slope * (1.0 - slope),
            Profile::NegativeLog => slope * slope,
            Profile::Identity | Profile::Absolute | Profile::PositivePart => 0.0,
        }
    }

    pub(crate) fn is_polynomial(self) -> bool {
        match self {
            Profile::Identity | Profile::Square => true,
            Profile::Absolute | Profile::PositivePart | Profile::Softplus | Profile::NegativeLog => false,
        }
    }

    /// Whether φ is two linear pieces that meet at zero.
    pub fn has_kink(self) -> bool {
        matches!(self, Profile::Absolute | Profile::PositivePart)
    }

    /// The minimiser of φ nearest to `z`, possibly infinite.
    pub fn nearest_minimizer(self, z: f64) -> f64 {
        match self {
            Profile::Identity | Profile::Softplus => f64::NEG_INFINITY,
            Profile::Square | Profile::Absolute => 0.0,
            Profile::PositivePart => z.min(0.0),
            Profile::NegativeLog => f64::INFINITY,
        }
    }

    /// The Lipschitz constant of φ′ between `low` and `high`; infinite across a kink.
    pub fn smoothness(self, low: f64, high: f64) -> f64 {
        match self {
            Profile::Square => 2.0,
            Profile::Softplus => 0.25,
            Profile::NegativeLog => 1.0 / (low * low),
            _ if self.slope(low) == self.slope(high) => 0.0,
            _ => f64::INFINITY,
        }
    }

    /// A β for which φ(z) − φ(w) ≤ φ′(z)(z − w) − (β/2)(φ′(z)(z − w))² between `low` and `high`.
    /// Infinite where φ is constant, so that any β will do.
    pub fn exp_concavity(self, low: f64, high: f64) -> f64 {
        match self {
            Profile::Square => 0.5 / (low * low).max(high * high),
            Profile::Softplus if high.is_infinite() => 0.0,
            Profile::Softplus => 1.0 / (high.exp() + 2.0 / 3.0 * (high - low) * self.slope(high)),
            Profile::NegativeLog => kappa((high - low) / low),
            _ if low == high || (self == Profile::PositivePart && high <= 0.0) => f64::INFINITY,
            _ => 0.0,
        }
    }
}

fn softplus(z: f64) -> (f64, f64) {
    let small = (-z.abs()).exp();
    (z.max(0.0) + small.ln_1p(), if z >= 0.0 { 1.0 } else { small } / (1.0 + small))
}

/// 2(m − ln(1 + m))/m². For tiny m that cancels, so a lower bound that agrees to order m takes over.
fn kappa(m: f64) -> f64 {
    if m.is_infinite() {
        0.0
    } else if m < 1e-4 {
        1.0 / (1.0 + 2.0 * m / 3.0)
    } else {
        2.0 * ((m - m.ln_1p()) / m) / m
    }
}
