//! A scenario with typed mathematics in it, under the page's own edits.

use crate::support::*;
use regret_lab::Scenario;

fn typed_page() -> (Tab, Scenario) {
    let text = r#"{
        "version": 1, "rounds": 12, "sliders": [{"name": "c", "value": 0.5}],
        "domain": {"type": "region", "constraints": ["norm(x, 3) <= 1"]},
        "losses": {"type": "formula", "f": "abs(x1 - sin t) + c x2^2"},
        "learners": [{"type": "custom", "update": "x = proj(x - c g)"}, {"type": "ogd", "rate": "c / t"}]
    }"#;
    let (mut page, scenario) = (page(APP), Scenario::parse(text).unwrap());
    page.lab.open(scenario.clone());
    page.lab.settle();
    (page, scenario)
}

#[test]
fn edits_keep_what_is_typed_and_undo_brings_back_what_they_replace() {
    let (mut page, scenario) = typed_page();
    assert!(!Shown::of(&mut page).0.html().contains("NaN"));
    for action in
        ["add-learner ftl", "remove-learner 0", "remove-learner 0", "source market", "source rotating"]
    {
        press(&mut page, action);
        assert_eq!(page.lab.scenario().sliders(), scenario.sliders(), "{action}");
    }
    assert_eq!(page.lab.scenario().constraints(), scenario.constraints());
    press(&mut page, "preset disc");
    assert!(page.lab.scenario().constraints().is_empty());
    assert!((0..6).all(|_| press(&mut page, "undo")));
    assert_eq!(*page.lab.scenario(), scenario);
}

#[test]
fn a_formula_is_not_turned_into_a_list_of_its_tangents() {
    let (mut page, scenario) = typed_page();
    page.lab.settle();
    assert!(!Shown::of(&mut page).has("option[value=list]"));
    assert!(page.perform("source list", Default::default()).is_err());
    assert_eq!(*page.lab.scenario(), scenario);
}
