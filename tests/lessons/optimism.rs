//! Optimistic learners. In each scenario the hints are the last gradient, the mean and none, in that order.

use crate::step::{Step, near, same};
use regret_lab::learner::Rule;
use serde_json::{Value, json};

#[test]
fn optimistic_gradient_descent() {
    let step = Step::of("optimism", 1);
    for other in [1, 2] {
        step.quotes("−9.9 against about 7", &[step.regret(0), step.regret(other)]);
    }
    let is_faint = |rule| matches!(rule, Rule::Optimistic(hint) if hint.norm() < 0.1);
    step.claims("is near zero", step.path(1)[70..].iter().all(|round| is_faint(round.step.rule)));
    step.claims("even no hint gets below zero", step.with("learners.2.step", 10).regret(2) < 0.0);
    let note = step.note();
    let promise = note.at(0, note.rounds).bounds[1].value.unwrap();
    note.quotes("regret 100, twice the optimistic bound of 50", &[note.regret(1), promise]);

    let step = Step::of("optimism", 2);
    let longer = step.with("rounds", 20_000);
    let plain = json!({ "type": "ogd" });
    for run in [&step, &longer] {
        step.quotes("stops at 10.5", &[run.measures().variation]);
        step.quotes("it is 2.8, however long", &[run.regret(0)]);
        step.quotes("flat here, at 2.2", &[run.with("learners.0", plain.clone()).regret(0)]);
        step.claims(
            r"a bound of order $\sqrt{D_2}$",
            same(run.bound(0), (8.0 * run.measures().variation).sqrt()),
        );
    }
    let horizon = step.horizon();
    assert!(horizon.slope(0).unwrap().abs() < 1e-6);
    for other in [1, 2] {
        step.claims("no bound in $D_2$", step.at(other, step.rounds).bounds[0].value.is_none());
        step.claims(r"grows like $\sqrt T$", near(horizon.slope(other).unwrap(), 0.5, 0.06));
    }
    let note = step.note();
    let (variation, smoothness) = (note.measures().variation, note.measures().smoothness);
    note.quotes("= 0.01$", &[variation]);
    note.claims("passes the printed test", smoothness <= (8.0 * variation).powf(-0.5));
    note.quotes("the step 10", &[variation.powf(-0.5)]);
    note.claims(
        "regret $T/200$",
        [20, 200].iter().all(|&t| same(note.regret_at(0, t), f64::from(t) / 200.0)),
    );

    let step = Step::of("optimism", 3);
    step.quotes("= 26$, and regret is 4.6", &[step.measures().variation, step.regret(0)]);
    let wider = step.with("losses.first.1", 0.2).with("losses.second.1", -0.2);
    step.claims("about 400", near(wider.measures().variation, 400.0, 0.01));
    step.quotes("It is 19", &[wider.regret(0)]);
    step.claims("about four times", near(wider.regret(0) / step.regret(0), 4.0, 0.05));
    let shorter = wider.with("rounds", 156);
    step.quotes("back to 26, and regret falls to 4.5", &[shorter.measures().variation, shorter.regret(0)]);
}

#[test]
fn optimistic_newton_steps() {
    let step = Step::of("optimism", 4);
    step.quotes("−19, against 8 for ONS", &[step.regret(0), step.regret(3)]);
    step.quotes("with 11 and 12", &[step.regret(1), step.regret(2)]);
    let bounds = [240, 2400, 24_000].map(|rounds| step.with("rounds", rounds).bound(0));
    step.claims(r"of order $\ln D_2$", bounds[2] - bounds[1] <= 16.0 / step.parameter(0) * 10f64.ln());
    assert!(bounds[0] < bounds[1] && bounds[1] < bounds[2]);

    let step = Step::of("optimism", 5);
    let regrets = [0, 1, 2, 3].map(|learner| step.regret(learner));
    step.quotes("9.0; the mean has 3.9, no hint 2.5, and ONS 1.75", &regrets);
    step.claims(
        "$D_2$ stops growing",
        step.run.game.totals(11).measures.variation == step.measures().variation,
    );
    let has_stopped = (0..4).all(|learner| near(step.regret_at(learner, 100), regrets[learner], 0.001));
    step.claims("so does the regret of all four", has_stopped);
    let is_wrong = step.path(0)[..10].windows(2).all(|pair| pair[0].gradient.dot(&pair[1].gradient) < 0.0);
    step.claims("exactly the wrong way", is_wrong);
    let after = |jumps: usize| {
        let bowl = |x: i32, repeat: u32| json!({ "type": "quadratic", "center": [x, 0], "repeat": repeat });
        let items: Vec<Value> =
            (0..jumps).map(|jump| bowl([1, -1][jump % 2], 1)).chain([bowl(0, step.rounds)]).collect();
        step.with("losses.items", items).regret(0)
    };
    step.quotes("100 jumps would cost it 24, and 1,000 jumps 46", &[100.0, after(100), 1000.0, after(1000)]);
}
