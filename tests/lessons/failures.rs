//! Where AdaGrad and Adam fail, and what repairs them.

use crate::step::{Step, near, same, same_point};
use serde_json::json;

#[test]
fn adagrad_without_a_bounded_domain() {
    let step = Step::of("adagrad-unbounded", 1);
    step.claims(
        "the two paths coincide",
        step.path(0).iter().zip(step.path(1)).all(|(a, b)| same_point(a.x, b.x)),
    );
    step.quotes("are at 18.6", &[step.round(1, 100).step.to.x]);
    step.quotes("Still at 10.3", &[step.round(1, 200).step.to.x]);
    step.quotes(
        "dives to −1,187 at half time, then climbs to 239",
        &[step.regret_at(1, 100), step.regret(1)],
    );
    step.claims("more than $T$", step.regret(1) > f64::from(step.rounds));

    let step = Step::of("adagrad-unbounded", 2);
    step.quotes("it is 2,580", &[step.regret(0)]);
    let horizon = step.horizon();
    for learner in [0, 1] {
        step.quotes("the chart is 1.5", &[horizon.slope(learner).unwrap()]);
    }
    let horizons = (2..=200).step_by(2).chain(horizon.horizons.iter().copied());
    for run in horizons.map(|rounds| step.with("rounds", rounds)) {
        let (rounds, half) = (f64::from(run.rounds), run.rounds / 2);
        step.claims(
            "the switch moves with them",
            run.round(0, half).gradient == -run.round(0, half + 1).gradient,
        );
        step.claims(r"a distance of order $\sqrt T$", run.end(0).x > 0.5 * rounds.sqrt());
        for regret in [run.regret(0), run.regret(1)] {
            step.claims("above $T^{3/2}/20$", regret > rounds.powf(1.5) / 20.0);
            step.claims("From $T = 136$", (regret > rounds) == (run.rounds >= 136));
        }
    }

    let step = Step::of("adagrad-unbounded", 3);
    step.quotes("it is $6.25", &[step.bound(0) / f64::from(step.rounds).sqrt()]);
    step.claims("to within 0.1", step.end(0).norm() < 0.1);
    step.quotes("regret is −219", &[step.regret(0)]);
    step.claims("under its bound all along", step.stays_under_bound(0));
    let note = step.note();
    note.claims("stays at its start", (0..2).all(|learner| same_point(note.round(learner, 4).x, [0.0, 0.0])));

    let step = Step::of("adagrad-unbounded", 4);
    let widened = |w: i32| step.with("domain.vertices", json!([[-w, -1], [w, -1], [w, 1], [-w, 1]]));
    let (wide, wider) = (widened(10), widened(20));
    for learner in [0, 1] {
        step.quotes("stops the learners at 1", &[step.round(learner, 100).x.x]);
        step.quotes("now −177", &[step.regret(learner)]);
        step.claims("The usual bounds hold again", step.stays_under_bound(learner));
        step.claims("At half-width 10 it is still negative", wide.regret(learner) < 0.0);
        step.claims("never reached", wider.path(learner).iter().all(|round| round.x.x < 20.0));
        step.quotes("is 239 again", &[wider.regret(learner)]);
        step.claims("The bound holds even then", wider.stays_under_bound(learner));
    }

    let step = Step::of("adagrad-unbounded", 5);
    let sides: Vec<_> = step.path(0).iter().map(|round| round.x.x > 100.0).collect();
    step.claims("passes 100 within 20 rounds", sides[..20].contains(&true));
    step.claims("swings about it", sides.windows(2).filter(|pair| pair[0] != pair[1]).count() > 100);
    step.quotes("AdaGrad reaches 33 and FTRL 17", &[step.end(1).x, step.end(2).x]);
    step.claims("over three times its regret", step.regret(1).min(step.regret(2)) > 3.0 * step.regret(0));
    step.claims("AdaGrad would win", step.with("learners.1.step", 100).regret(1) < step.regret(0));
}

#[test]
fn adam_and_amsgrad() {
    let short = Step::of("adam", 1);
    short.claims("the best point is the left end", same(short.best().x, -1.0));
    short.claims("The right end", short.end(0).x > 0.99);
    short.claims("about 2 every three rounds", near(short.regret(0) - short.regret_at(0, 297), 2.0, 0.03));

    let step = Step::of("adam", 2);
    let moves = [4, 5, 6].map(|t| {
        let moved = step.round(0, t).step;
        (moved.to.x - moved.from.x) * f64::from(t).sqrt() / step.parameter(0)
    });
    step.quotes("1.05 to the left, then 0.76 and 0.97 to the right", &[-moves[0], moves[1], moves[2]]);
    let metric = |step: &Step, t| step.round(step.run.tracks.len() - 1, t).step.form().unwrap().matrix().m11;
    step.claims(
        "shrinks as well as grows",
        metric(&step, 5) < metric(&step, 4) && metric(&step, 7) > metric(&step, 6),
    );

    let step = Step::of("adam", 3);
    step.quotes("Adam has 2,017, at the right end. AMSGrad has 38", &[step.regret(0), step.regret(1)]);
    step.claims("at the left end", step.end(1).x < -0.99 && step.end(0).x > 0.99);
    step.claims("scaled alike", near(metric(&step, 3000), metric(&step, 2998), 0.001));

    let step = Step::of("adam", 4);
    for (name, value) in [("learners.0.beta2", 0.99), ("learners.0.beta1", 0.9)] {
        step.claims("finds the left end of that short cycle", short.with(name, value).end(0).x < -0.95);
    }
    step.claims("sum to a positive number", same(step.best().x, -1.0));
    step.claims("at the right end again", step.end(0).x > 0.99);
    step.quotes("AMSGrad at −0.87", &[step.end(1).x]);
    step.claims(
        "about 12,600 and 10,100",
        near(step.regret(0), 12_600.0, 0.004) && near(step.regret(1), 10_100.0, 0.004),
    );
}
