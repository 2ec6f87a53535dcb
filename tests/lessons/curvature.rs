//! Online Newton Step, and portfolios.

use crate::step::{Step, near, same, same_point};
use regret_lab::geometry::{Vec2, direction, left_of, vec2};
use regret_lab::loss::Family;

#[test]
fn exp_concavity_and_the_rank_one_update() {
    let step = Step::of("online-newton-step", 1);
    let (loss, beta) = (step.round(0, 1).loss, step.parameter(0));
    let Family::Square { a, b } = loss.family else { panic!("not a regression loss") };
    let room = |x: Vec2, u: Vec2| {
        let z = loss.gradient(x).dot(&(u - x));
        loss.value(u) - loss.value(x) - z - 0.5 * beta * z * z
    };
    let points: Vec<_> =
        (0..48).map(|index| direction(f64::from(index)) * f64::from(index % 3 + 1) / 3.0).collect();
    step.claims("flat along its floor", same(loss.value(left_of(a)), loss.value(Vec2::zeros())));
    step.claims("a parabola fits", points.iter().all(|&x| points.iter().all(|&u| room(x, u) >= -1e-12)));
    step.claims("Where the loss is steepest", points.iter().all(|&u| same(room(-a.normalize(), u), 0.0)));
    step.claims(r"1/(2\rho^2)", same(beta, 0.5 / (a.norm() + b).powi(2)));
    step.claims("no room for any parabola", Step::of("step-sizes", 1).measures().exp_concavity == 0.0);

    let step = Step::of("online-newton-step", 2);
    let first = step.round(0, 1);
    step.claims("$g_1 = (-1,-1)$", same_point(first.gradient, [-1.0, -1.0]));
    let inverse = first.step.form().unwrap().inverse() * step.parameter(0);
    step.quotes("= 0.0125$", &[1.0 / 8.0 - inverse.m22]);
    step.quotes("0.1125 on the diagonal and −0.0125 off it", &[inverse.m11, inverse.m12]);
}

/// The logarithmic bound with its two terms given: the first, and the factor before ln(1 + G²T/ε).
fn misprinted(note: &Step, first: f64, factor: f64) -> f64 {
    let squares = note.measures().gradient.powi(2) * f64::from(note.rounds);
    first + factor * (squares / note.run.tracks[0].parameters[1].value).ln_1p()
}

#[test]
fn log_t_against_root_t() {
    let step = Step::of("online-newton-step", 3);
    let [ons, ogd] = [0, 1].map(|learner| [100, 1000, 10_000].map(|t| step.regret_at(learner, t)));
    step.claims("near 15", near(ons[0], 15.0, 0.04) && near(ogd[0], 15.0, 0.04));
    step.quotes("ONS has 32, then 50", &ons[1..]);
    step.quotes("OGD has 46, then 144", &ogd[1..]);
    step.claims("adds about the same", near(ons[1] - ons[0], ons[2] - ons[1], 0.1));
    step.claims("it triples", ogd.windows(2).all(|pair| near(pair[1] / pair[0], 10f64.sqrt(), 0.02)));
    step.quotes("OGD gets 41", &[step.tuned(1).regret.unwrap()]);
    let note = step.note();
    let beta = note.parameter(0);
    note.quotes(
        "regret 4, above the printed 0.32",
        &[note.regret(0), misprinted(&note, beta / 2.0, beta / 2.0)],
    );

    let step = Step::of("online-newton-step", 4);
    let seeded = step.seeded();
    let early = seeded.each_ref().map(|run| run.regret_at(0, 100) / run.regret_at(1, 100));
    step.claims("the two are close", early.iter().all(|&ratio| near(ratio, 1.0, 0.3)));
    step.claims(
        "either can lead",
        early.iter().any(|&ratio| ratio < 1.0) && early.iter().any(|&ratio| ratio > 1.0),
    );
    for run in seeded {
        step.claims("less than half", run.regret(0) < 0.5 * run.regret(1));
        let metric = run.round(0, run.rounds).step.form().unwrap().matrix();
        step.claims("the weak direction needs longer steps", metric.m11 > 10.0 * metric.m22);
    }
    let note = step.note();
    let (beta, epsilon) = (note.parameter(0), note.run.tracks[0].parameters[1].value);
    note.quotes("regret 0.01", &[note.regret(0)]);
    note.quotes("would be 0.0023", &[misprinted(&note, beta * epsilon * epsilon / 2.0, 1.0 / beta)]);

    let step = Step::of("online-newton-step", 5);
    for run in step.seeded() {
        step.claims("less than half the regret of ONS", run.regret(1) < 0.5 * run.regret(0));
        step.claims("over twenty times higher", run.bound(1) > 20.0 * run.bound(0));
    }
    let note = step.note();
    let (beta, epsilon) = (note.parameter(0), note.run.tracks[0].parameters[1].value);
    let first = beta * epsilon * note.run.game.arena.diameter.powi(2) / 2.0;
    note.quotes("is 5.36", &[note.regret(0)]);
    note.quotes("would be 4.24", &[misprinted(&note, first, 0.5 / beta)]);
}

const ASSETS: [Vec2; 3] = [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, 0.0)];

/// What 1 becomes when it is rebalanced to `split` every day.
fn rebalanced(step: &Step, split: Vec2) -> f64 {
    step.path(0).iter().map(|day| (-day.loss.value(split)).exp()).product()
}

fn wealth(step: &Step, learner: usize) -> f64 {
    (-step.at(learner, step.rounds).total_loss.unwrap()).exp()
}

#[test]
fn portfolios() {
    let step = Step::of("portfolios", 1);
    step.claims("gains nothing", ASSETS.iter().all(|&asset| same(rebalanced(&step, asset), 1.0)));
    let even = rebalanced(&step, vec2(0.5, 0.5));
    step.quotes("It becomes 87", &[even]);
    step.quotes("= 1.25$", &[even.powf(1.0 / 20.0)]);
    step.claims("no fixed split does better", same(rebalanced(&step, step.best()), even));

    let step = Step::of("portfolios", 2);
    let best = rebalanced(&step, step.best());
    step.quotes(
        "regret 2.26 after 40 days, and the best portfolio has grown to 7,523",
        &[step.regret(0), f64::from(step.rounds), best],
    );
    step.claims("$e^R$ times richer", same(best / wealth(&step, 0), step.regret(0).exp()));
    step.claims("about 780", near(wealth(&step, 0), 780.0, 0.006));
    step.claims("back at 1", ASSETS.iter().all(|&asset| same(rebalanced(&step, asset), 1.0)));

    let step = Step::of("portfolios", 3);
    let seeded = step.seeded();
    for run in &seeded {
        let poorer = wealth(run, 0).min(wealth(run, 1));
        step.claims("beat both stocks and cash", ASSETS.iter().all(|&asset| rebalanced(run, asset) < poorer));
        step.claims("its bound is lower on all", run.bound(0) < run.bound(1));
        let longer = run.with("rounds", 4 * run.rounds);
        step.claims(
            r"of order $\ln T$",
            near(longer.bound(0) - run.bound(0), 4f64.ln() / run.parameter(0), 0.1),
        );
        step.claims(r"of order $\sqrt T$", near(longer.bound(1) / run.bound(1), 2.0, 0.05));
    }
    let leads = seeded.iter().filter(|run| run.regret(0) < run.regret(1)).count();
    step.claims("on only some of them", (1..seeded.len()).contains(&leads));

    let step = Step::of("portfolios", 4);
    step.claims("everything in stock 1", same_point(step.best(), ASSETS[0]));
    step.claims("The learner moves there", same_point(step.end(0), ASSETS[0]));
    step.claims("ends poorer", wealth(&step, 0) < rebalanced(&step, ASSETS[0]));
}
