//! A small example to follow by hand. Feature 1 is common and says nothing of the label; features 2
//! and 3 are rare and decide it.

use super::{CubeAdaGrad, Example};
use crate::learner::adagrad::Diagonal;

const ROWS: [(f64, [f64; 3]); 8] = [
    (1.0, [1.0, 0.0, 0.0]),
    (-1.0, [0.5, 0.0, 1.0]),
    (1.0, [-0.5, 1.0, 0.0]),
    (-1.0, [0.0, 0.0, 0.0]),
    (1.0, [0.5, 0.0, 0.0]),
    (-1.0, [1.0, 0.0, 0.0]),
    (1.0, [-1.0, 1.0, 0.0]),
    (-1.0, [-0.5, 0.0, 1.0]),
];

/// One example, the step sizes used on it, and the weights after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableRow {
    pub label: f64,
    pub features: [f64; 3],
    /// `None` for a feature that has had no gradient yet.
    pub diagonal_steps: [Option<f64>; 3],
    pub isotropic_step: f64,
    pub diagonal_weights: [f64; 3],
    pub isotropic_weights: [f64; 3],
}

/// Both learners on the eight rows. Both have γ = 1, so that their step sizes can be compared.
pub fn table() -> [TableRow; 8] {
    let [mut diagonal, mut isotropic] =
        [Diagonal::PerCoordinate, Diagonal::Isotropic].map(|shape| CubeAdaGrad::new(3, shape, 1.0));
    ROWS.map(|(label, features)| {
        let present = features.into_iter().enumerate().filter(|&(_, value)| value != 0.0);
        let example = Example { label, features: present.collect() };
        diagonal.learn(&example);
        isotropic.learn(&example);
        let steps = diagonal.step_sizes();
        TableRow {
            label,
            features,
            diagonal_steps: [0, 1, 2].map(|index| steps[index]),
            isotropic_step: isotropic.step_sizes()[0].expect("the first row has a gradient"),
            diagonal_weights: [0, 1, 2].map(|index| diagonal.weights()[index]),
            isotropic_weights: [0, 1, 2].map(|index| isotropic.weights()[index]),
        }
    })
}
