//! AdaGrad's regret and its bound on noisy linear losses: `cargo run --example regret`.

use regret_lab::{Fault, Run, Scenario};

fn main() -> Result<(), Fault> {
    let scenario = Scenario::parse(
        r#"{
            "version": 1,
            "domain": { "type": "ellipse", "center": [0, 0], "radii": [1, 1] },
            "rounds": 1000,
            "losses": { "type": "noisy-linear", "seed": 7 },
            "learners": [{ "type": "adagrad" }]
        }"#,
    )?;
    let adagrad = &Run::new(&scenario).at(1000).learners[0];
    if let (Some(regret), Some(bound)) = (adagrad.regret, adagrad.bound) {
        println!("regret {regret:.3}, bound {bound:.3}");
    }
    Ok(())
}
