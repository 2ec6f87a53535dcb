//! Orabona and Pál's example: gradients −1 and then +1, on the plane, against the origin.

use crate::support::*;
use regret_lab::run::{Horizon, Job};
use regret_lab::{Run, Scenario};
use serde_json::json;

const GD: usize = 0;
const ADAGRAD: usize = 1;
const FTRL: usize = 2;

fn switch(rounds: u32) -> Scenario {
    parse(json!({
        "domain": { "type": "plane" }, "rounds": rounds, "losses": { "type": "switch" },
        "learners": [{ "type": "ogd", "step": 1 }, { "type": "adagrad", "step": 1 }, { "type": "ftrl" }]
    }))
}

#[test]
fn final_regrets_have_their_known_values() {
    for (rounds, descent, ftrl) in [
        (10, 4.5750, -0.1029),
        (100, 87.7400, -73.5978),
        (1000, 2579.8091, -2535.0878),
        (10_000, 80950.7315, -80809.3101),
    ] {
        let run = Run::new(&switch(rounds));
        assert_close(regret(&run, GD), descent, 5e-5);
        assert_close(regret(&run, ADAGRAD), descent, 5e-5);
        assert_close(regret(&run, FTRL), ftrl, 5e-5);
        assert_close(bound(&run, FTRL, "root-sum").unwrap(), 6.25 * f64::from(rounds).sqrt(), 1e-10);
        assert_eq!((run.at(rounds).learners[GD].bound, run.at(rounds).learners[ADAGRAD].bound), (None, None));
    }
}

#[test]
fn regret_is_above_t_to_the_three_halves_over_twenty_and_above_t_from_136() {
    for rounds in 1..=400 {
        let (regret, t) = (regret(&Run::new(&switch(rounds)), GD), f64::from(rounds));
        assert_eq!(regret >= t.powf(1.5) / 20.0, rounds > 1, "T = {rounds}");
        if rounds % 2 == 0 {
            assert!(regret >= (2f64.sqrt() - 4.0 / 3.0) * t.powf(1.5));
            assert_eq!(regret > t, rounds >= 136);
        }
    }
}

#[test]
fn within_one_run_regret_first_dives() {
    assert_close(Run::new(&switch(100)).at(50).learners[GD].regret.unwrap(), -398.6, 0.05);
}

#[test]
fn a_bounded_domain_hides_the_effect() {
    let run = Run::new(&Scenario { domain: square(1.0), ..switch(10_000) });
    for report in &run.at(10_000).learners {
        assert!(report.regret <= report.bound && report.bound.unwrap() < 1000.0);
    }
}

#[test]
fn against_the_horizon_the_slope_is_three_halves() {
    let horizon = Horizon::new(&switch(100)).completed();
    assert_close(horizon.slope(GD).unwrap(), 1.5, 0.01);
    assert_eq!(horizon.slope(FTRL), None);
    assert_eq!((horizon.horizons.first(), horizon.horizons.last()), (Some(&10), Some(&10_000)));
    for (trial, &rounds) in horizon.trials[ADAGRAD].iter().zip(&horizon.horizons) {
        assert_eq!(trial.regret, Some(regret(&Run::new(&switch(rounds)), ADAGRAD)));
    }
}

#[test]
fn each_horizon_is_tuned_afresh() {
    let learners = json!([{ "type": "ogd", "schedule": "constant" }]);
    let horizon = Horizon::new(&scenario(square(1.0), &[linear(1.0, 0.0)], 10, learners)).completed();
    // With one step for all horizons, regret would level off.
    assert_close(horizon.slope(0).unwrap(), 0.5, 0.02);
}
