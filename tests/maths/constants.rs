//! The losses' formulas and constants, against sampling.

use crate::brute;
use crate::random::Random;
use crate::support::*;
use regret_lab::geometry::{Vec2, vec2};
use regret_lab::loss::{Constants, Family, Loss};
use regret_lab::scenario::{DomainSpec, Losses};
use regret_lab::{Run, Scenario};
use serde_json::json;

/// Points on the rim, and between random pairs of them.
fn samples(random: &mut Random, shape: &DomainSpec) -> Vec<Vec2> {
    let rim = brute::rim(shape, 120);
    let inner: Vec<_> =
        (0..40).map(|_| random.pick(&rim).lerp(&random.pick(&rim), random.0.uniform())).collect();
    [rim, inner].concat()
}

fn any_loss(random: &mut Random, shape: &DomainSpec) -> Loss {
    let kind = random.below(7);
    Loss {
        family: random.family(kind, &|random| random.point(), &shape.domain()),
        scale: random.decades(-1.0, 1.0),
    }
}

#[test]
fn each_family_has_its_formula_and_its_gradient() {
    let (x, a) = (vec2(0.25, 0.5), vec2(2.0, -3.0));
    for (family, wanted) in [
        (Family::Linear { g: a }, -1.0),
        (Family::Quadratic { center: vec2(1.25, -1.5), curvature: [2.0, 1.0, 3.0] }, 5.0),
        (Family::Square { a, b: 2.0 }, 9.0),
        (Family::Absolute { a, b: 2.0 }, 3.0),
        (Family::Hinge { a, b: 1.0 }, 2.0),
        (Family::Logistic { a, b: 1.0 }, (1.0 + 1f64.exp()).ln()),
        (Family::Portfolio { relatives: [4.0, 1.0, 2.0] }, -(2f64.ln())),
    ] {
        let loss = Loss::from(family);
        assert_close(loss.value(x), wanted, 1e-15);
        let slope = |step: Vec2| (loss.value(x + step * 1e-6) - loss.value(x - step * 1e-6)) / 2e-6;
        assert_near(loss.gradient(x), vec2(slope(Vec2::x()), slope(Vec2::y())), 1e-8);
    }
    for kink in [Family::Absolute { a, b: -1.0 }, Family::Hinge { a, b: -1.0 }] {
        assert_eq!(Loss::from(kink).at(x), (0.0, Vec2::zeros()));
    }
}

#[test]
fn the_constants_of_a_loss_hold_between_any_two_points_and_are_not_slack() {
    for_seeds(300, |random| {
        let shape = random.round_shape();
        let (domain, loss, points) = (shape.domain(), any_loss(random, &shape), samples(random, &shape));
        let measures = Constants::of(&loss, &domain, domain.center());
        let points: Vec<_> = points.into_iter().map(|x| (x, loss.at(x))).collect();
        let steepest = points.iter().map(|(_, (_, gradient))| gradient.norm()).fold(0.0, f64::max);
        assert_close(measures.gradient, steepest * 1.001, 0.001001 * steepest);

        // The largest β and μ, and the least λ, that the pairs allow.
        let (mut beta, mut mu, mut lambda) = (f64::INFINITY, f64::INFINITY, 0.0_f64);
        for &(x, (f, g)) in &points {
            for &(y, (other, slope)) in points.iter().filter(|(y, _)| (y - x).norm() > 1e-3) {
                let (along, squared) = (g.dot(&(x - y)), (x - y).norm_squared());
                let room = along - (f - other) + 1e-13 * (loss.scale + f.abs() + other.abs());
                (beta, mu) = (beta.min(2.0 * room / (along * along)), mu.min(2.0 * room / squared));
                lambda = lambda.max(((g - slope).norm() - 1e-13 * steepest) / squared.sqrt());
            }
        }
        let context = format!("{measures:?} for {loss:?}: sampled {beta}, {mu}, {lambda}");
        assert!(measures.exp_concavity <= beta && measures.strong_convexity <= mu, "{context}");
        assert!(measures.smoothness >= lambda, "{context}");
        if matches!(loss.family, Family::Square { .. } | Family::Portfolio { .. }) {
            assert!(measures.exp_concavity > 0.98 * beta, "{context}");
        }
        if let Family::Quadratic { curvature: [p, q, r], .. } = loss.family {
            let Constants { strong_convexity: small, smoothness: large, .. } =
                measures.scaled(1.0 / loss.scale);
            assert_near(vec2(small + large, small * large), vec2(p + r, p * r - q * q), 1e-12);
        }
    });
}

#[test]
fn a_round_bowl_has_the_constants_of_one_that_is_all_but_round() {
    for_seeds(300, |random| {
        let (domain, center, bend) =
            (random.round_shape().domain(), random.point(), random.decades(-9.0, 9.0));
        let [round, oval] = [bend, bend * (1.0 + 1e-13)].map(|other| {
            let loss =
                Loss { family: Family::Quadratic { center, curvature: [bend, 0.0, other] }, scale: 3.0 };
            let measures = Constants::of(&loss, &domain, domain.center());
            [measures.gradient, measures.exp_concavity, measures.strong_convexity, measures.smoothness]
        });
        round.into_iter().zip(oval).for_each(|(ours, general)| assert_close(ours, general, 1e-9 * general));
    });
}

#[test]
fn the_variation_is_exact_or_an_upper_bound_as_labelled() {
    for_seeds(400, |random| {
        let shape = random.round_shape();
        let (domain, points) = (shape.domain(), brute::rim(&shape, 720));
        let points = [points, samples(random, &shape)].concat();
        let (before, after) = (any_loss(random, &shape), any_loss(random, &shape));
        for before in [None, Some(&before), Some(&after)] {
            let change =
                |&x: &Vec2| after.gradient(x) - before.map_or(Vec2::zeros(), |loss| loss.gradient(x));
            let sampled = points.iter().map(|x| change(x).norm_squared()).fold(0.0, f64::max);
            let ours = Constants::change(before, &after, &domain, domain.project(random.point()));
            assert!(ours.variation >= sampled * (1.0 - 1e-12), "{ours:?} {sampled}");
            assert!(!ours.variation_is_exact || ours.variation <= sampled * 1.002, "{ours:?} {sampled}");
            let is_polynomial =
                after.family.is_polynomial() && before.is_none_or(|loss| loss.family.is_polynomial());
            assert!(ours.variation_is_exact || !is_polynomial);
        }
    });
}

#[test]
fn the_totals_of_a_prefix_are_those_of_its_rounds_one_by_one() {
    let check = |scenario: &Scenario, every: u32| {
        let run = Run::new(scenario);
        let (arena, mut sum, mut before) = (&run.game.arena, Constants::NONE, None);
        for (t, loss) in (1..).zip(&losses(&run, scenario.rounds)) {
            sum = sum.and(Constants::of(loss, &arena.domain, arena.start), 1.0);
            sum = sum.and(Constants::change(before, loss, &arena.domain, arena.start), 1.0);
            before = Some(loss);
            if t % every == 0 {
                let ours = run.game.totals(t).measures;
                assert_close(ours.variation, sum.variation, 1e-11 * sum.variation);
                assert_eq!(Constants { variation: sum.variation, ..ours }, sum);
            }
        }
    };
    for_seeds(300, |random| check(&random.wild_scenario(), 1));
    // Of many different losses, only some of the totals are stored.
    let long = json!({
        "domain": { "type": "polygon", "vertices": [[0, 0], [1, 0], [0, 1]] }, "rounds": 40_000,
        "losses": { "type": "noisy-linear" }, "learners": [{ "type": "ogd" }]
    });
    check(&parse(long), 997);
}

#[test]
fn a_listed_portfolio_is_refused_just_where_it_is_not_finite() {
    let mut random = Random::new(5);
    let mut scenario = Scenario::parse(
        r#"{ "version": 1, "domain": { "type": "plane" }, "rounds": 1, "losses": { "type": "rotating" }, "learners": [{ "type": "ogd" }] }"#,
    )
    .unwrap();
    let mut refused = 0;
    for _ in 0..4000 {
        // The simplex, with corners moved in or out by very little or by much.
        let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0)].map(|corner| {
            if random.chance(0.7) { corner } else { corner + random.direction() * random.decades(-18.0, 0.0) }
        });
        let scale = random.decades(-300.0, 50.0);
        let relatives =
            [(); 3].map(|()| if random.chance(0.1) { 0.0 } else { scale * random.decades(-4.0, 0.0) });
        let family = Family::Portfolio { relatives };
        scenario.domain = DomainSpec::Polygon(corners.to_vec());
        scenario.losses = Losses::List(vec![family.into()].into());
        let is_finite = family.is_finite_on(&scenario.domain.domain());
        assert_eq!(scenario.clone().checked().is_ok(), is_finite, "{relatives:?} on {corners:?}");
        refused += usize::from(!is_finite);
    }
    assert!((400..3600).contains(&refused), "{refused} were refused");
}
