//! A scenario that reads must also write, read back equal, and play a few rounds.
#![no_main]

use regret_lab::{Run, Scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(scenario) = Scenario::parse(text) else { return };
    assert_eq!(Scenario::parse(&scenario.to_file().unwrap()).as_ref(), Ok(&scenario));
    assert_eq!(scenario.clone().checked().as_ref(), Ok(&scenario));

    let rounds = scenario.rounds.min(12);
    let report = Run::new(&Scenario { rounds, ..scenario }).at(rounds);
    assert!(report.comparator.iter().all(|value| value.is_finite()));
    for learner in report.learners {
        let points = [learner.x, learner.gradient].into_iter().flatten().flatten();
        let numbers = [learner.loss, learner.total_loss, learner.regret, learner.bound].into_iter().flatten();
        assert!(points.chain(numbers).all(f64::is_finite));
    }
});
