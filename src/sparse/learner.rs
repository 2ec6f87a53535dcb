use super::Example;
use crate::learner::adagrad::{Diagonal, Squares};
use nalgebra::{DVector, Dyn};

/// AdaGrad with ε = 0 on the cube, from its centre.
#[derive(Clone, Debug)]
pub struct CubeAdaGrad {
    weights: DVector<f64>,
    squares: Squares<Dyn>,
    shape: Diagonal,
    step: f64,
}

impl CubeAdaGrad {
    pub fn new(dimension: usize, shape: Diagonal, step: f64) -> CubeAdaGrad {
        let zeros = DVector::zeros(dimension);
        CubeAdaGrad { weights: zeros.clone(), squares: Squares(zeros), shape, step }
    }

    /// The theory's γ: the cube's diameter, or for the diagonal shape its width, over √2.
    pub fn default_step(dimension: usize, shape: Diagonal) -> f64 {
        let size = if shape == Diagonal::Isotropic { 2.0 * (dimension as f64).sqrt() } else { 2.0 };
        size / 2f64.sqrt()
    }

    /// The point it plays next.
    pub fn weights(&self) -> &[f64] {
        self.weights.as_slice()
    }

    /// γ/H_ii for each feature; `None` while H_ii is zero.
    pub fn step_sizes(&self) -> Vec<Option<f64>> {
        let metric = self.squares.metric(self.shape, 0.0);
        metric.iter().map(|&root| (root > 0.0).then(|| self.step / root)).collect()
    }

    /// Plays one round, and returns the loss that it paid.
    pub fn learn(&mut self, example: &Example) -> f64 {
        let loss = example.loss(self.weights());
        if loss > 0.0 {
            let mut gradient = DVector::zeros(self.weights.len());
            for &(index, value) in &example.features {
                gradient[index] = -example.label * value;
            }
            self.squares.add(&gradient);
            let metric = self.squares.metric(self.shape, 0.0) * (1.0 / self.step);
            for &(index, _) in example.features.iter().filter(|&&(index, _)| metric[index] > 0.0) {
                // In a diagonal metric, projecting onto a box clamps each coordinate.
                self.weights[index] =
                    (self.weights[index] - gradient[index] / metric[index]).clamp(-1.0, 1.0);
            }
        }
        loss
    }
}
