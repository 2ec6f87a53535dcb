//! Two runs that differ only in what is to come must look the same while that is concealed.

use crate::support::*;
use regret_lab::lab::Lab;

/// The same for four rounds. The steps are given, since tuning looks at all the losses.
fn parting_ways(learner: &str, view: &str) -> [Lab; 2] {
    ["[1, 0]", "[-0.1, -0.9]"].map(|later| {
        let losses = format!(
            r#"{{"type": "list", "items": [
                {{"type": "linear", "g": [0, 1]}}, {{"type": "linear", "g": [0.5, -0.25], "repeat": 3}},
                {{"type": "linear", "g": {later}, "repeat": 26}}]}}"#
        );
        let mut lab = Lab::new(scenario(SQUARE, &losses, &format!(r#"[{learner}, {{"type": "ftl"}}]"#)));
        look(&mut lab, r#"{"hidden": ["losses"]}"#);
        look(&mut lab, view);
        lab
    })
}

const LEARNERS: [&str; 2] = [r#"{"type": "ogd", "step": 2}"#, r#"{"type": "mirror-descent", "step": 0.5}"#];

#[test]
fn later_rounds_leave_no_trace() {
    for learner in LEARNERS {
        let mut labs = parting_ways(learner, r#"{"round": 4, "conceal": true}"#);
        assert_eq!(differences(&mut labs), [""; 0], "{learner}");
    }
}

#[test]
fn a_round_keeps_its_loss_secret_while_the_point_is_played() {
    for learner in LEARNERS {
        let mut labs = parting_ways(learner, r#"{"round": 5, "phase": 0, "conceal": true}"#);
        assert_eq!(differences(&mut labs), [""; 0], "{learner}");
        labs.iter_mut().for_each(|lab| look(lab, r#"{"phase": 1}"#));
        assert!(differences(&mut labs).contains(&"regret".into()));
    }
}

#[test]
fn unconcealed_charts_show_the_whole_run() {
    let differing = differences(&mut parting_ways(LEARNERS[0], r#"{"round": 4}"#));
    assert_eq!(differing, ["regret", "average", "log", "dynamic", "position", "tuning", "horizon"]);
}
