use super::{Profile, Ridge};
use crate::geometry::{Domain, Mat2, Metric, Vec2, Wide, dot, length, unit, vec2};
use std::cell::LazyCell;

/// The seven kinds of convex loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// g·x
    Linear { g: Vec2 },
    /// ½(x − center)ᵀA(x − center), with A semidefinite and given as `[a₁₁, a₁₂, a₂₂]`
    Quadratic { center: Vec2, curvature: [f64; 3] },
    /// (a·x − b)²
    Square { a: Vec2, b: f64 },
    /// |a·x − b|
    Absolute { a: Vec2, b: f64 },
    /// max(0, 1 − b a·x), with b = ±1
    Hinge { a: Vec2, b: f64 },
    /// ln(1 + exp(−b a·x)), with b = ±1
    Logistic { a: Vec2, b: f64 },
    /// −ln(r₁x₁ + r₂x₂ + r₃(1 − x₁ − x₂))
    Portfolio { relatives: [f64; 3] },
}

/// What the comparator and the constants can use of a loss.
///
/// Match it without a wildcard, and not through [`Family::ridge`]: a new structure must fail to compile
/// wherever losses are summed or measured, or it would be left out of the sum in silence.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Structure {
    Bowl { center: Vec2, curvature: [f64; 3] },
    Ridge(Ridge),
}

/// One round's loss: a family times a positive scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loss {
    pub family: Family,
    pub scale: f64,
}

impl From<Family> for Loss {
    fn from(family: Family) -> Loss {
        Loss { family, scale: 1.0 }
    }
}

impl Family {
    /// The round bowl ½‖x − center‖².
    pub fn bowl(center: Vec2) -> Family {
        Family::Quadratic { center, curvature: [1.0, 0.0, 1.0] }
    }

    /// The family as a function of one linear form. Only `Quadratic` is not one.
    pub fn ridge(&self) -> Option<Ridge> {
        match self.structure() {
            Structure::Ridge(ridge) => Some(ridge),
            Structure::Bowl { .. } => None,
        }
    }

    #[inline(always)]
    pub(crate) fn structure(&self) -> Structure {
        let (a, offset, profile) = match *self {
            Family::Quadratic { center, curvature } => return Structure::Bowl { center, curvature },
            Family::Linear { g } => (g, 0.0, Profile::Identity),
            Family::Square { a, b } => (a, -b, Profile::Square),
            Family::Absolute { a, b } => (a, -b, Profile::Absolute),
            Family::Hinge { a, b } => (a * -b, 1.0, Profile::PositivePart),
            Family::Logistic { a, b } => (a * -b, 0.0, Profile::Softplus),
            Family::Portfolio { relatives: [r1, r2, r3] } => {
                (vec2(r1 - r3, r2 - r3), r3, Profile::NegativeLog)
            }
        };
        Structure::Ridge(Ridge { a, offset, profile })
    }

    /// The argument of this family's `ridge` at `x`, and the total size of the terms summed into it.
    ///
    /// In the ridge's own form a small relative is lost beside a large one, so a small wealth is worked out again.
    #[inline(always)]
    pub(super) fn argument(&self, ridge: &Ridge, x: Vec2) -> (f64, f64) {
        let (argument, size) = (ridge.argument(x), dot(ridge.a.abs(), x.abs()) + ridge.offset.abs());
        match self {
            Family::Portfolio { relatives } if argument < 1e-3 * size => wealth(relatives, x),
            _ => (argument, size),
        }
    }

    /// The least and greatest argument of this family's `ridge` on the domain.
    pub(super) fn range(&self, ridge: &Ridge, domain: &Domain) -> (f64, f64) {
        let (low, high) = ridge.range(domain);
        if !matches!(self, Family::Portfolio { .. }) || low > 1e-3 * ridge.offset.max(ridge.a.amax()) {
            return (low, high);
        }
        let wealth = |x: Vec2| self.argument(ridge, x).0;
        match domain {
            Domain::Polygon(_) => {
                let most = |sign: f64| sign * domain.maximize(&|x| sign * wealth(x), f64::NEG_INFINITY);
                (most(-1.0), most(1.0))
            }
            _ => (low, high),
        }
    }

    /// Whether it is a polynomial of degree two at most, so that its sums have a closed form.
    pub fn is_polynomial(&self) -> bool {
        match self.structure() {
            Structure::Bowl { .. } => true,
            Structure::Ridge(ridge) => ridge.profile.is_polynomial(),
        }
    }

    /// By how much the gradient of `other` differs, if both are linear, or both quadratic with the same curvature.
    #[inline]
    pub(super) fn gradient_shift(&self, other: &Family) -> Option<Vec2> {
        match (*self, *other) {
            (Family::Linear { g: old }, Family::Linear { g: new }) => Some(new - old),
            (
                Family::Quadratic { center: old, curvature },
                Family::Quadratic { center: new, curvature: same },
            ) => {
                let ([a11, a12, a22], d) = (curvature, old - new);
                (curvature == same).then(|| vec2(a11 * d.x + a12 * d.y, a12 * d.x + a22 * d.y))
            }
            _ => None,
        }
    }

    /// Whether it is finite all over the domain. Only a portfolio can fail.
    pub fn is_finite_on(&self, domain: &Domain) -> bool {
        match self.structure() {
            Structure::Bowl { .. } => true,
            Structure::Ridge(ridge) => {
                ridge.profile != Profile::NegativeLog || self.range(&ridge, domain).0 > 0.0
            }
        }
    }

    /// [`Family::is_finite_on`], for a long list. In the simplex, wealth is at least the least relative.
    pub(crate) fn finite_on(domain: &Domain) -> impl Fn(&Family) -> bool {
        let shares = [(vec2(1.0, 0.0), 0.0), (vec2(0.0, 1.0), 0.0), (vec2(-1.0, -1.0), 1.0)];
        let is_in_simplex =
            LazyCell::new(move || shares.iter().all(|&(a, offset)| domain.range(a).0 + offset >= 0.0));
        move |family| {
            let &Family::Portfolio { relatives } = family else { return true };
            let rounding = 1e-3 * relatives.iter().sum::<f64>() + f64::MIN_POSITIVE;
            *is_in_simplex && relatives.iter().all(|&r| r > rounding) || family.is_finite_on(domain)
        }
    }
}

/// A portfolio's wealth asset by asset, and the total size of those parts.
fn wealth(relatives: &[f64; 3], x: Vec2) -> (f64, f64) {
    // A point on the simplex's edge may be outside by rounding, and must not count as borrowing.
    let shares = [x.x, x.y, (-Wide::sum(x.x, x.y) + 1.0).rounded()];
    let parts = [0, 1, 2].map(|asset| match shares[asset] {
        share if (-4.0 * f64::EPSILON..0.0).contains(&share) => 0.0,
        share => share * relatives[asset],
    });
    (parts[0] + parts[1] + parts[2], parts[0].abs() + parts[1].abs() + parts[2].abs())
}

impl Loss {
    /// The value and a subgradient. At a kink the subgradient is zero.
    #[inline(always)]
    pub fn at(&self, x: Vec2) -> (f64, Vec2) {
        let (value, gradient) = match self.family.structure() {
            Structure::Bowl { center, curvature: [a11, a12, a22] } => {
                let d = x - center;
                let gradient = vec2(a11 * d.x + a12 * d.y, a12 * d.x + a22 * d.y);
                (0.5 * dot(d, gradient), gradient)
            }
            // With the portfolio's care for its wealth out of the way, the others branch on their family only once.
            Structure::Ridge(ridge) if ridge.profile == Profile::NegativeLog => {
                ridge.at(self.family.argument(&ridge, x).0)
            }
            Structure::Ridge(ridge) => ridge.at(ridge.argument(x)),
        };
        (value * self.scale, gradient * self.scale)
    }

    pub fn value(&self, x: Vec2) -> f64 {
        self.at(x).0
    }

    pub fn gradient(&self, x: Vec2) -> Vec2 {
        self.at(x).1
    }

    /// `value`, the loss at `x`, less a constant that cancels in every regret. A linear loss is
    /// measured from `origin`: far from zero its own values are too large to subtract accurately.
    #[inline(always)]
    pub fn shifted(&self, value: f64, x: Vec2, origin: Vec2) -> f64 {
        match self.family {
            Family::Linear { g } => self.scale * dot(g, x - origin),
            _ => value,
        }
    }

    /// [`Loss::shifted`], for a caller that does not have the value yet.
    pub fn shifted_value(&self, x: Vec2, origin: Vec2) -> f64 {
        self.shifted(self.value(x), x, origin)
    }

    /// The Hessian of a polynomial loss; zero for the others.
    pub fn constant_hessian(&self) -> Metric {
        match self.family {
            Family::Quadratic { curvature: [a11, a12, a22], .. } => {
                Metric::from_matrix(Mat2::new(a11, a12, a12, a22)).scaled(self.scale)
            }
            Family::Square { a, .. } => Metric::ZERO.plus_outer(a, 2.0 * self.scale),
            _ => Metric::ZERO,
        }
    }

    /// This loss's own minimiser nearest to `near`, a point of the bounded domain.
    pub fn minimizer(&self, domain: &Domain, near: Vec2) -> Vec2 {
        let ridge = match self.family.structure() {
            Structure::Ridge(ridge) => ridge,
            Structure::Bowl { .. } => {
                let slope = self.gradient(near);
                return domain.minimize(near, slope, self.constant_hessian(), length(slope)).unwrap_or(near);
            }
        };
        let here = ridge.argument(near);
        let level = (ridge.profile.nearest_minimizer(here) - here) / length(ridge.a);
        unit(ridge.a).map_or(near, |normal| domain.nearest_at_level(normal, near, level))
    }

    /// The larger of `floor` and the largest `norm` of a gradient anywhere in the domain.
    /// On an unbounded domain only the gradient at `start` counts.
    pub fn max_gradient(&self, domain: &Domain, start: Vec2, norm: &dyn Fn(Vec2) -> f64, floor: f64) -> f64 {
        if !domain.is_bounded() {
            return norm(self.gradient(start)).max(floor);
        }
        match self.family.structure() {
            Structure::Ridge(ridge) => {
                let steepest = ridge.profile.steepest(self.family.range(&ridge, domain));
                (self.scale * steepest * norm(ridge.a)).max(floor)
            }
            Structure::Bowl { .. } => domain.maximize(&|x| norm(self.gradient(x)), floor),
        }
    }
}
