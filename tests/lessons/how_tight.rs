//! How tight is the bound?

use crate::own_learner::failure;
use crate::step::{Step, near, same};
use regret_lab::geometry::Vec2;
use regret_lab::search::{Options, Search, Target, Worst};

fn search(step: &Step, learner: usize, target: Target, effort: f64) -> Worst {
    let mut options = Options::default();
    (options.learner, options.target, options.effort) = (learner, target, effort);
    Search::new(&step.run.scenario, options).unwrap().finish().unwrap()
}

#[test]
fn the_constant_step_meets_its_bound() {
    let step = Step::of("how-tight", 1);
    step.quotes("which is 4.47", &[step.bound(0)]);
    step.claims("cost it half of that", same(step.regret(0), 0.5 * step.bound(0)));
    assert!((1..=20).all(|t| step.regret_at(0, t) < 0.85 * step.bound_at(0, t)), "the curves seem to touch");
    step.quotes("reaches 4.47", &[search(&step, 0, Target::Regret, 0.002).regret.unwrap()]);
    let (revealed, mut sum) = (step.revealed(), Vec2::zeros());
    let is_across = revealed.path(0).iter().all(|round| {
        sum += round.gradient;
        same(round.gradient.dot(&(sum - round.gradient)), 0.0)
    });
    step.claims("at right angles to the sum", is_across && same(revealed.regret(0), step.bound(0)));
}

#[test]
fn the_shrinking_step_stays_well_below_its_bound() {
    let step = Step::of("how-tight", 2);
    step.quotes("here 12.65", &[step.bound(0)]);
    let share = search(&step, 0, Target::Regret, 0.02).regret.unwrap() / step.bound(0);
    step.claims("About three quarters", near(share, 0.75, 0.05) && step.question()["answer"] == 1);
}

#[test]
fn the_worst_cases_have_their_rates() {
    let step = Step::of("how-tight", 3);
    let any = step.with("losses", serde_json::json!({ "type": "adversary" }));
    let slope = |learner| {
        let worst =
            |rounds| search(&any.with("rounds", rounds), learner, Target::Regret, 0.002).regret.unwrap();
        (worst(1000) / worst(100)).log10()
    };
    step.quotes("0.5 for gradient descent and 1.0", &[slope(0), slope(1)]);
    let trials = step.horizon().trials;
    let is_better = trials[1].iter().zip(&trials[0]).all(|(leader, descent)| leader.regret < descent.regret);
    step.claims("the leader is the better of the two", is_better);
    // The chart fits its slope to the longer half of its horizons.
    let ends = [trials[0][trials[0].len() / 2].at, trials[0][trials[0].len() - 1].at];
    let [short, long] = ends.map(|rounds| step.with("rounds", rounds));
    let growth = |of: fn(&Step) -> f64| (of(&long) / of(&short)).log(ends[1] / ends[0]);
    let (regret, gradient) = (growth(|step| step.regret(0)), growth(|step| step.measures().gradient));
    step.claims(
        "since longer runs meet larger gradients",
        regret > 0.55 && near(regret - gradient, 0.5, 0.1),
    );
}

#[test]
fn the_claim_breaks_below_the_theorems_constant() {
    let step = Step::of("how-tight", 4);
    let breaks =
        |c: f64| search(&step.with("sliders.0.value", c), 0, Target::Claim, 0.01).claim_failure.is_some();
    step.claims("holds in every round of this run", failure(&step).is_none());
    step.claims("It breaks.", breaks(1.5));
    let built_in = step.with("learners", serde_json::json!([{ "type": "ogd", "step": 1 }]));
    step.claims(r"The theorem gives $3\sqrt t$", same(built_in.bound(0), 3.0 * 20f64.sqrt()));
    step.claims("gives up before that", !breaks(2.9));
}
