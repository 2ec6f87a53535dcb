//! What people have saved must open for ever, with the same numbers. Never regenerate these files.

use super::*;
use regret_lab::Run;
use regret_lab::scenario::{Item, SOURCES, link};

const FILE: &str = include_str!("../fixtures/version-1.json");

#[test]
fn the_version_1_file_gives_its_numbers() {
    let report = Run::new(&Scenario::parse(FILE).unwrap()).at(37);
    let pinned = [
        ([0.574229766708909, 0.1568134328809889], 5.349526351196319),
        ([0.5027626678439892, 0.006877364003788182], 5.774107700167514),
        ([0.47041423425091616, 0.2793521178065075], 0.8722264722042095),
        ([0.32632807481969417, 0.39340811756187655], 3.6891468556597236),
    ];
    assert_eq!(report.learners.len(), pinned.len());
    for (learner, (x, regret)) in report.learners.iter().zip(pinned) {
        assert_close(learner.x.unwrap()[0], x[0]);
        assert_close(learner.x.unwrap()[1], x[1]);
        assert_close(learner.regret.unwrap(), regret);
    }
}

#[test]
fn the_version_1_link_holds_that_file_and_a_view() {
    let unpacked = link::unpack(include_str!("../fixtures/version-1.link")).unwrap();
    assert_eq!(unpacked.get("scenario"), Some(&json(FILE)));
    assert_eq!(unpacked.get("view"), Some(&json(r#"{ "round": 37, "focus": 1 }"#)));
}

fn numbers(json: &Json) -> Vec<f64> {
    match json {
        Json::Number(number) => vec![*number],
        Json::List(values) => values.iter().flat_map(numbers).collect(),
        Json::Object(entries) => entries.iter().flat_map(|(_, value)| numbers(value)).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn every_source_draws_what_it_always_has() {
    let Json::List(cases) = json(include_str!("../fixtures/first-draws.json")) else { panic!("not a list") };
    for case in &cases {
        let (losses, Some(Json::List(draws))) = (case.get("losses").unwrap(), case.get("draws")) else {
            panic!("no draws in {case}")
        };
        let run = Run::new(&scenario_with(&format!(r#""rounds": {}, "losses": {losses}"#, draws.len())));
        for (t, pinned) in (1..).zip(draws) {
            let drawn = Item::from(run.game.tape.loss_at(t).family).to_json();
            assert_eq!(drawn.get("type"), pinned.get("type"), "{losses}");
            assert_eq!(numbers(&drawn).len(), numbers(pinned).len(), "{losses}");
            numbers(&drawn)
                .into_iter()
                .zip(numbers(pinned))
                .for_each(|(got, pinned)| assert_close(got, pinned));
        }
    }
    for source in SOURCES {
        let is_pinned = |case: &Json| case.get("losses").unwrap().get("type") == Some(&source.name.into());
        assert!(cases.iter().any(is_pinned), "add the first draws of {}", source.name);
    }
}
