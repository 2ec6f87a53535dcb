//! Sparse features in d dimensions: the experiment, and the lesson on it.

use crate::step::{Step, same, same_point};
use regret_lab::learner::adagrad::Diagonal::{self, Isotropic, PerCoordinate};
use regret_lab::run::Job;
use regret_lab::sparse::{BestWeights, CubeAdaGrad, Example, Examples, Experiment, Plan, table};
use serde_json::{Value, json};

fn draw(dimension: usize, seed: u64, count: usize) -> Vec<Example> {
    let mut source = Examples::new(dimension, seed);
    (0..count).map(|_| source.draw()).collect()
}

/// The lesson's two learners on these examples, in the plane and at their default steps.
fn in_the_plane(examples: &[Example]) -> Step {
    let hinge = |example: &Example| json!({ "type": "hinge", "a": [example.score(&[1.0, 0.0]), example.score(&[0.0, 1.0])], "b": example.label });
    let items: Vec<Value> = examples.iter().map(hinge).collect();
    Step::of("sparse-features", 3).with("losses.items", items).with("rounds", examples.len())
}

#[test]
fn two_dimensions_give_the_path_and_regret_of_the_plane_learners() {
    for seeds in [&[1], &[2], &[3]] {
        let examples = draw(2, seeds[0], 1000);
        let plane = in_the_plane(&examples);
        let measured =
            Experiment::new(Plan { dimensions: &[2], seeds, rounds: 1000 }).completed().measured[0];
        for (learner, shape, contender) in [(0, PerCoordinate, 1), (1, Isotropic, 0)] {
            let mut cube = CubeAdaGrad::new(2, shape, CubeAdaGrad::default_step(2, shape));
            for (example, round) in examples.iter().zip(plane.path(learner)) {
                let weights = [cube.weights()[0], cube.weights()[1]];
                assert!(
                    same_point(round.x, weights),
                    "{shape:?}, round {}: {weights:?}, {}",
                    round.t,
                    round.x
                );
                assert!(same(cube.learn(example), round.value));
            }
            assert!((plane.regret(learner) - measured.regrets[contender]).abs() <= measured.gap + 1e-6);
        }
    }
}

#[test]
fn no_point_of_the_cube_beats_the_best_weights_by_more_than_the_gap() {
    for seed in 1..=5 {
        let examples = draw(5, seed, 60);
        let total = |weights: &[f64]| examples.iter().map(|example| example.loss(weights)).sum::<f64>();
        let best = BestWeights::new(5, &examples).completed();
        assert!(best.gap() <= 0.01 && best.weights.iter().all(|weight| weight.abs() <= 1.0));
        assert!(same(best.loss, total(&best.weights)));
        for code in 0..5u32.pow(5) {
            let point = [0, 1, 2, 3, 4].map(|place| f64::from(code / 5u32.pow(place) % 5) / 2.0 - 1.0);
            assert!(total(&point) >= best.loss - best.gap() - 1e-9, "seed {seed}: {point:?}");
        }
    }
}

#[test]
fn features_and_labels_come_as_the_lesson_says() {
    let (step, examples) = (Step::of("sparse-features", 3), draw(4, 1, 40_000));
    for index in 0..4 {
        let count =
            examples.iter().filter(|example| example.features.iter().any(|&(i, _)| i == index)).count();
        step.claims(
            "probability $1/i^2$",
            (count as f64 / 40_000.0 - (index as f64 + 1.0).powi(-2)).abs() < 0.006,
        );
    }
    let alone: Vec<_> = examples.iter().filter(|example| example.features.len() == 1).collect();
    let agreeing = alone.iter().filter(|example| example.features[0].1 == example.label).count();
    step.quotes("of which 5%", &[100.0 * agreeing.min(alone.len() - agreeing) as f64 / alone.len() as f64]);
}

#[test]
fn the_table() {
    let (step, rows) = (Step::of("sparse-features", 1), table());
    let lean = |index: usize| rows.iter().map(|row| row.label * row.features[index]).collect::<Vec<_>>();
    step.claims("says nothing about the label", lean(0).iter().sum::<f64>().abs() <= 1.0);
    step.claims("always decide it", lean(1).iter().all(|&z| z >= 0.0) && lean(2).iter().all(|&z| z <= 0.0));
    step.claims(
        "first appears in row 3",
        rows.iter().position(|row| row.diagonal_steps[1].is_some()) == Some(2),
    );
    step.quotes(
        "step of 1. Isotropic gives it 0.53",
        &[rows[2].diagonal_steps[1].unwrap(), rows[2].isotropic_step],
    );

    let step = Step::of("sparse-features", 2);
    for (pair, index) in rows.windows(2).flat_map(|pair| [(pair, 0), (pair, 1), (pair, 2)]) {
        let is_kept = pair[0].diagonal_steps[index] == pair[1].diagonal_steps[index];
        step.claims("only when that feature has a gradient", is_kept || pair[1].features[index] != 0.0);
    }
    step.claims(
        "Diagonal needs one",
        rows[1].diagonal_weights[2] == -1.0 && rows[2].diagonal_weights[1] == 1.0,
    );
    step.quotes("weights 0.21, 1 and −1", &rows[7].diagonal_weights);
    step.claims(
        "two for feature 3",
        rows[6].isotropic_weights[2] > -0.7 && rows[7].isotropic_weights[2] == -1.0,
    );
    step.quotes("only 0.92", &[rows[7].isotropic_weights[1]]);
}

#[test]
fn regret_against_the_dimension() {
    let (step, plan) = (Step::of("sparse-features", 3), Plan::LESSON);
    let measured = Experiment::new(plan).completed().measured;
    let (first, last) = (measured[0], measured[measured.len() - 1]);
    step.quotes("after 10,000 rounds", &[plan.rounds as f64]);
    step.claims("five seeds", plan.seeds.len() == 5);
    step.quotes("From $d = 4$ to $d = 256$", &[first.dimension as f64, last.dimension as f64]);
    step.claims("the best point of the cube", measured.iter().all(|at| at.gap <= 0.01));
    step.claims("more than sixfold", last.regrets[0] > 6.0 * first.regrets[0]);
    step.claims("less than threefold", last.regrets[1] < 3.0 * first.regrets[1]);
    step.claims("lower at every $d$", measured.iter().all(|at| at.regrets[1] < at.regrets[0]));

    let step = Step::of("sparse-features", 4);
    step.claims("below the diagonal", measured.iter().all(|at| at.regrets[2] < at.regrets[1]));
    let streams: Vec<_> = plan.seeds.iter().map(|&seed| draw(256, seed, plan.rounds)).collect();
    let best: f64 = streams.iter().map(|examples| BestWeights::new(256, examples).completed().loss).sum();
    let tuned = |shape: Diagonal| {
        let total = |gamma: f64| {
            let play = |examples: &Vec<Example>| {
                let mut learner = CubeAdaGrad::new(256, shape, gamma);
                examples.iter().map(|example| learner.learn(example)).sum::<f64>()
            };
            streams.iter().map(play).sum::<f64>()
        };
        [0.125, 0.25, 0.5, 1.0, 2.0, 4.0].map(total).into_iter().fold(f64::INFINITY, f64::min) - best
    };
    let saving = 1.0 - tuned(PerCoordinate) / tuned(Isotropic);
    step.claims("about a third less", (0.28..0.38).contains(&saving));
}
