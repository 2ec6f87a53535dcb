//! Gradient descent with a typed step size η_t. For any positive sequence,
//! R ≤ (D²/2)(1/η₁ + Σ(1/η_t − 1/η_{t−1})₊) + ½Ση_t‖g_t‖².

use super::ogd::{Descent, WRONG_PROJECTION};
use super::*;
use crate::expr::{Formula, Role, Type};
use crate::geometry::Metric;
use std::rc::Rc;

#[derive(Clone)]
struct TypedRate {
    x: Vec2,
    descent: Descent,
    formula: Rc<Formula>,
    /// T, D and G, as the formula knows them.
    given: [f64; 3],
    /// The true D, in the metric.
    diameter: f64,
    /// 1/η_t, all its rises from 0, and Ση_t‖g_t‖²_{H⁻¹}.
    weight: f64,
    rises: f64,
    weighted_squares: f64,
}

pub(super) fn build(tuner: &Tuner, text: &str, descent: Descent) -> Built {
    let formula = Formula::of_type(text, &Role::Rate.scope(tuner.settings.sliders()), Type::Number);
    Ok(Box::new(TypedRate {
        x: tuner.arena.start,
        descent,
        formula: Rc::new(formula.map_err(|mistake| intern(mistake.located(text)))?),
        given: [tuner.rounds, tuner.diameter_in(descent.metric), tuner.dual_gradient],
        diameter: tuner.arena.diameter_in(descent.metric),
        weight: 0.0,
        rises: 0.0,
        weighted_squares: 0.0,
    }))
}

impl TypedRate {
    fn rate(&self, t: u32) -> f64 {
        let [rounds, diameter, gradient] = self.given;
        self.formula.number([t.into(), rounds, diameter, gradient])
    }

    /// What the distance costs, its formula, and the whole bound's.
    fn distance(&self) -> (f64, [&'static str; 2]) {
        let formulas = if self.descent.metric == Metric::IDENTITY {
            [
                r"$\frac{D^2}{2}\left(\frac{1}{\eta_1} + \sum\left(\frac{1}{\eta_s} - \frac{1}{\eta_{s-1}}\right)_+\right)$",
                r"$\frac{D^2}{2}\left(\frac{1}{\eta_1} + \sum\left(\frac{1}{\eta_s} - \frac{1}{\eta_{s-1}}\right)_+\right) + \frac12\sum\eta_s\lVert g_s\rVert^2$",
            ]
        } else {
            [
                r"$\frac{D_H^2}{2}\left(\frac{1}{\eta_1} + \sum\left(\frac{1}{\eta_s} - \frac{1}{\eta_{s-1}}\right)_+\right)$",
                r"$\frac{D_H^2}{2}\left(\frac{1}{\eta_1} + \sum\left(\frac{1}{\eta_s} - \frac{1}{\eta_{s-1}}\right)_+\right) + \frac12\sum\eta_s\lVert g_s\rVert_{H^{-1}}^2$",
            ]
        };
        (0.5 * self.diameter.powi(2) * self.rises, formulas)
    }

    fn wrong_projection(&self) -> Option<&'static str> {
        (!self.descent.projects_in_metric).then_some(WRONG_PROJECTION)
    }
}

impl Learner for TypedRate {
    fn point(&self) -> Vec2 {
        self.x
    }

    fn learn(&mut self, round: &Round) -> Result<Step, Stop> {
        let rate = self.rate(round.t);
        if !(rate > 0.0 && rate.is_finite()) {
            let found = if rate.is_nan() {
                "has no value".into()
            } else {
                format!("is {}", crate::text::number(rate))
            };
            return Err(intern(format!("its step size {found}, and must be a finite number above 0")));
        }
        let step = self.descent.step(round, self.x, rate);
        self.rises += (1.0 / rate - self.weight).max(0.0);
        self.weighted_squares += rate * self.descent.metric.dual_norm_squared(round.gradient);
        (self.x, self.weight) = (step.to, 1.0 / rate);
        Ok(step)
    }

    fn bounds(&self, evidence: &Evidence) -> Vec<Bound> {
        let (distance, [_, formula]) = self.distance();
        let bound = Bound::new("any-rate", formula, distance + 0.5 * self.weighted_squares);
        vec![bound.unless(self.wrong_projection()).unless(evidence.lacks_diameter())]
    }

    fn explain(&self, played: &Played) -> Vec<Line> {
        let (rate, tex) = (self.rate(played.t), &self.formula.reading().tex);
        let lines: Vec<String> =
            tex[..tex.len() - 1].iter().map(|definition| format!("${definition}$, ")).collect();
        let last = tex[tex.len() - 1].rsplit(" := ").next().unwrap_or_default();
        let text = format!(r"{}$\eta_t = {last} = \square$", lines.concat());
        self.descent.explain(played, rate, Line::with_text(Phase::Step, text, &[rate.into()]))
    }

    fn round_steps(&self, terms: &ProofTerms, _: &Evidence) -> Vec<ProofStep> {
        let lemma = proof::lemma_a(terms).unless(self.wrong_projection());
        vec![proof::convexity(terms), proof::three_points(terms), lemma, proof::cauchy_schwarz(terms)]
    }

    fn closing_steps(&self, sums: &ProofTerms, evidence: &Evidence) -> Proof {
        let (distance, [formula, _]) = self.distance();
        let own = proof::by_diameter(sums, formula, distance).unless(evidence.lacks_diameter());
        let mut proof = proof::conclude(sums, vec![own], self.bounds(evidence)[0]);
        proof.links[1].failure = self.wrong_projection();
        proof
    }

    fn effort(&self, _: usize) -> u32 {
        3 + self.formula.cost() as u32 / 8
    }
}
