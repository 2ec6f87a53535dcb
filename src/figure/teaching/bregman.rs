use super::TeachingFigure;
use super::graph::Graph;
use crate::figure::{Anchor, Face, Label, Picture, Stroke, Theme};
use crate::text::significant;

/// Where x and y can go.
const SPAN: [f64; 2] = [0.05, 3.0];
const PSI: &str = "ψ(x) = x ln x − x";
const NAMES: [&str; 2] = ["x", "y"];

/// Both divergences of the entropy ψ between two points, given as shares of the span.
pub struct Bregman(pub [f64; 2]);

fn position(share: f64) -> f64 {
    SPAN[0] + share * (SPAN[1] - SPAN[0])
}

fn psi(share: f64) -> f64 {
    position(share) * (position(share).ln() - 1.0)
}

fn tangent(touching: f64, share: f64) -> f64 {
    psi(touching) + position(touching).ln() * (position(share) - position(touching))
}

impl Bregman {
    /// The height of ψ at one point above the tangent at the other.
    fn gap(&self, at: usize) -> String {
        let gap = psi(self.0[at]) - tangent(self.0[1 - at], self.0[at]);
        format!("B({}, {}) = {:.3}", NAMES[at], NAMES[1 - at], gap.max(0.0))
    }
}

impl TeachingFigure for Bregman {
    fn draw(&self, picture: &mut Picture, theme: &Theme, selected: Option<usize>) {
        let lowest = tangent(self.0[0], self.0[1]).min(tangent(self.0[1], self.0[0]));
        let mut graph = Graph::new(picture, theme, [(1.05 * lowest).min(-2.1), 0.35]);
        let curve = Stroke::solid(theme.ink, 2.6);
        graph.key(0, curve, PSI);
        for (at, &share) in self.0.iter().enumerate() {
            graph.curve(&|s| tangent(share, s), Stroke::solid(theme.learner(at), 1.5));
        }
        graph.curve(&psi, curve);
        for (at, &share) in self.0.iter().enumerate() {
            // A gap has the colour of the tangent that it stands on.
            let (other, bar) = (self.0[1 - at], Stroke::solid(theme.learner(1 - at), 5.0));
            let ends = [graph.place(share, psi(share)), graph.place(share, tangent(other, share))];
            graph.picture.line(&ends, bar);
            graph.key(
                1 + at,
                bar,
                &format!("{}, the gap above the tangent at {}", self.gap(at), NAMES[1 - at]),
            );
            let name = Label { face: Face::Math, ..Label::new(["B(x, y)", "B(y, x)"][at], 19.0, bar.color) };
            let (is_outer_right, room) = ((share, 1 - at) > (other, at), 75.0 / graph.frame.width());
            let is_right = if is_outer_right { share < 1.0 - room } else { share < room };
            let (shift, anchor) = if is_right { (11.0, Anchor::Start) } else { (-11.0, Anchor::End) };
            if ends[1].y - ends[0].y > 16.0 {
                graph.picture.text(ends[0].lerp(ends[1], 0.6) + (shift, 0.0), name.anchored(anchor));
            }
        }
        for (at, &share) in self.0.iter().enumerate() {
            graph.knob(share, psi(share), NAMES[at], theme.learner(at), selected == Some(at));
        }
    }

    fn describe(&self) -> String {
        let [x, y] = self.0.map(|share| significant(position(share), 3));
        format!("{PSI}, with tangents at x = {x} and y = {y}. {}. {}.", self.gap(0), self.gap(1))
    }
}
