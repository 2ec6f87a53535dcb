//! Mirror descent, and its proof.

use crate::step::{Step, same, same_point};
use regret_lab::geometry::{Triangle, Vec2, direction, vec2};
use regret_lab::learner::{Geometry, Played};
use serde_json::json;

fn weights(point: Vec2) -> [f64; 3] {
    Triangle::new([vec2(-1.0, -0.6), vec2(1.0, -0.6), vec2(0.0, 1.2)]).unwrap().weights(point)
}

/// The Bregman divergence of entropy.
fn relative_entropy(x: Vec2, y: Vec2) -> f64 {
    weights(x).into_iter().zip(weights(y)).map(|(p, q)| p * (p / q).ln()).sum()
}

#[test]
fn bregman_divergence_and_entropy() {
    let step = Step::of("mirror-descent", 1);
    let (x, y) = (step.round(0, 1).x, step.round(0, 5).x);
    let [there, back] = [(5, x), (1, y)].map(|(t, point)| step.round(0, t).step.divergence_before(point));
    step.claims("never negative", there > 0.0 && back > 0.0);
    step.claims("zero at $x = y$", same(step.round(0, 1).step.divergence_before(x), 0.0));
    step.claims("Not in general", (there - back).abs() > 0.1);

    let step = Step::of("mirror-descent", 2);
    let first = step.round(0, 1);
    step.claims("start at ⅓ each", weights(first.x).iter().all(|&weight| same(weight, 1.0 / 3.0)));
    let [left, right, top] = weights(first.step.to);
    step.quotes("It is 0.55", &[top]);
    step.claims(
        "$e^{0.6}$ and the other two by $e^{-0.3}$",
        same(top / left, 0.9f64.exp()) && same(left, right),
    );

    let step = Step::of("mirror-descent", 3);
    let path = step.path(0);
    let dual_move = |round: &Played| match round.step.geometry {
        Geometry::Mirror { duals: [from, to], .. } => to - from,
        Geometry::Quadratic(_) => panic!("not a mirror step"),
    };
    step.claims("in equal steps", path.iter().all(|round| same_point(dual_move(round), dual_move(&path[0]))));
    let [early, late] = [0, 20].map(|index| path[index].step.to - path[index].x);
    step.claims("bends and slows", early.angle(&late) > 0.5 && late.norm() < 0.1 * early.norm());
    let is_projected = |round: &Played| !same_point(round.step.free, round.step.to);
    step.claims("and is projected", step.path(1).iter().any(is_projected));
    let is_inside =
        |round: &Played| !is_projected(round) && weights(round.x).iter().all(|&weight| weight > 0.0);
    step.claims("stays inside the triangle", path.iter().all(is_inside));
    step.claims("nears the best corner", (step.end(0) - step.best()).norm() < 0.01);

    let step = Step::of("mirror-descent", 4);
    let (free, to) = (step.round(0, 1).step.free, step.round(0, 1).step.to);
    let nearest = step.run.game.arena.domain.project(free);
    step.claims("to one side of the nearest point", (nearest - to).norm() > 0.05);
    let mut rim = (0..360).map(|degrees| direction(f64::from(degrees).to_radians()) * to.norm());
    step.claims("the least $B", rim.all(|x| relative_entropy(x, free) >= relative_entropy(to, free) - 1e-12));
    step.claims("its regret is at most", step.stays_under_bound(0));
}

#[test]
fn one_round_of_the_proof() {
    let step = Step::of("the-proof", 1);
    let x = step.round(0, 2).x;
    for pinned in step.pinned_all_over() {
        let slack = pinned.link("Convexity", 2).slack();
        step.claims("the slack is exactly", same(slack, 0.5 * (x - pinned.best()).norm_squared()));
    }
    step.claims(
        "At $u = x_t$",
        same(step.with("comparator", json!([x.x, x.y])).link("Convexity", 2).slack(), 0.0),
    );

    let step = Step::of("the-proof", 2);
    let moved = step.round(0, 2).step;
    let angle = |u: Vec2| (moved.free - moved.to).dot(&(u - moved.to));
    step.claims("has left the domain", (moved.free - moved.to).norm() > 0.3);
    step.claims("You cannot", step.pinned_all_over().iter().all(|pinned| angle(pinned.best()) <= 1e-12));

    let step = Step::of("the-proof", 3);
    let slack = step.link("Lemma A", 2).slack();
    step.claims("In round 2 there is slack", slack > 0.1);
    step.claims("all its slack comes from", same(slack, -angle(step.best()) / step.parameter(0)));
    step.claims("stays inside", step.round(0, 1).step.free == step.round(0, 1).step.to);
    step.claims("is an equality", same(step.link("Lemma A", 1).slack(), 0.0));
    let note = step.note();
    let identity = note.link("Three points", 1);
    let [whole, first, second] = [0, 1, 2].map(|term| identity.right[term].value);
    note.quotes("would say $2 = 0$", &[whole, first + second - identity.left[0].value]);

    let step = Step::of("the-proof", 4);
    let [inside, projected] = [1, 2].map(|t| step.link("Cauchy–Schwarz", t).slack());
    step.claims("In round 1, where", same(inside, 0.0) && projected > 0.1);
    let note = step.note();
    let link = note.link("Cauchy–Schwarz", 1);
    note.quotes(r"$1 \le 0.75$", &[link.sides()[0], link.right[0].value + 0.5 * link.right[1].value]);

    let step = Step::of("the-proof", 5);
    let terms = |step: &Step| [0, 1, 2].map(|term| step.link("Proposition A", step.rounds).right[term].value);
    let (constant, shrinking) = (terms(&step), terms(&step.with("learners.0.schedule", "sqrt")));
    step.claims("The growth term is zero", same(constant[1], 0.0));
    step.claims("The first stays", same(constant[0], shrinking[0]));
    step.claims("the growth becomes positive", shrinking[1] > 0.1);
    step.claims("the gradient term falls", shrinking[2] < constant[2]);
    let outside = step.with("start", json!([100, 0])).round(0, 1).x;
    assert!(same_point(outside, step.run.game.arena.domain.project(vec2(100.0, 0.0))));
}
