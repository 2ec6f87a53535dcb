//! Every file of `www/lessons` is a lesson as `docs/writing-lessons.md` describes it.

use crate::step::{lessons, links};
use regret_lab::{Run, Scenario};
use serde::Deserialize;
use serde_json::Value;

const CHARTS: [&str; 8] = ["regret", "average", "log", "dynamic", "wealth", "position", "tuning", "horizon"];
const LAYERS: [&str; 8] = ["grid", "levels", "losses", "trails", "step", "ghost", "comparator", "labels"];
const FIGURES: [&str; 4] = ["bregman", "exp-concavity", "sparse-table", "sparse-regret"];
/// The most characters that fit the banner on a projector.
const BANNER: usize = 380;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lesson {
    id: String,
    title: String,
    summary: String,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    title: String,
    text: String,
    task: String,
    answer: Option<String>,
    scenario: Value,
    view: Option<View>,
    note: Option<Note>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    text: String,
    scenario: Option<Value>,
    view: Option<View>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct View {
    round: Option<u32>,
    phase: Option<u8>,
    focus: Option<usize>,
    speed: Option<f64>,
    chart: Option<String>,
    second: Option<String>,
    tab: Option<String>,
    link: Option<String>,
    bounds: Option<String>,
    guides: Option<Vec<Guide>>,
    hidden: Option<Vec<String>>,
    #[serde(rename = "conceal")]
    _conceal: Option<bool>,
    figure: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Guide {
    label: String,
    factor: f64,
    #[serde(rename = "power")]
    _power: f64,
}

fn check_words(place: &str, words: &str) {
    assert!(!words.trim().is_empty(), "{place}: a text is empty");
    assert!(words.matches('$').count().is_multiple_of(2), "{place}: a $ is not closed in “{words}”");
    let has_loose_tex = words.split('$').step_by(2).any(|plain| plain.contains(['\\', '_', '^']));
    assert!(!has_loose_tex, "{place}: TeX outside dollar signs in “{words}”");
}

fn check_scene(place: &str, scenario: &Value, view: Option<&View>) {
    let scenario = Scenario::parse(&scenario.to_string()).unwrap_or_else(|fault| panic!("{place}: {fault}"));
    let run = Run::new(&scenario);
    for learner in run.at(scenario.rounds).learners {
        let regret = learner.regret.unwrap_or_else(|| panic!("{place}: {:?}", learner.stopped));
        assert!(learner.bound.is_none_or(|bound| regret <= bound + 1e-9), "{place}: a bound is broken");
    }
    let Some(view) = view else { return };
    let (round, focus) = (view.round.unwrap_or(1), view.focus.unwrap_or(0));
    assert!((1..=scenario.rounds).contains(&round), "{place}: there is no round {round}");
    assert!(focus < scenario.learners.len(), "{place}: there is no learner {focus}");
    assert!(view.phase.is_none_or(|phase| phase <= 4), "{place}: the last phase is 4");
    assert!(view.speed.is_none_or(|speed| speed > 0.0), "{place}: the speed must be above 0");
    let one_of = |name: Option<&String>, names: &[&str]| {
        assert!(
            name.is_none_or(|name| names.contains(&name.as_str())),
            "{place}: {name:?} is not in {names:?}"
        );
    };
    one_of(view.chart.as_ref(), &CHARTS);
    one_of(view.second.as_ref(), &CHARTS);
    one_of(view.tab.as_ref(), &["round", "proof", "tuning"]);
    one_of(view.bounds.as_ref(), &["theorem", "sharper", "none"]);
    one_of(view.figure.as_ref(), &FIGURES);
    view.hidden.iter().flatten().for_each(|layer| one_of(Some(layer), &LAYERS));
    if view.link.is_some() {
        one_of(
            view.link.as_ref(),
            &links(&run, focus, round).iter().map(|link| link.title).collect::<Vec<_>>(),
        );
    }
    for guide in view.guides.iter().flatten() {
        assert!(
            !guide.label.is_empty() && guide.factor > 0.0,
            "{place}: a guide needs a label and a factor above 0"
        );
    }
    if view.figure.as_deref() == Some("sparse-table") {
        assert_eq!(scenario.rounds, 8, "{place}: the table has a row for each round");
    }
}

#[test]
fn every_lesson_has_the_format_and_runs() {
    let mut ids = Vec::new();
    for (name, json) in lessons() {
        let lesson: Lesson = serde_json::from_value(json).unwrap_or_else(|error| panic!("{name}: {error}"));
        let named_well =
            name.split_once('-').is_some_and(|(n, id)| n.parse::<u32>().is_ok() && id == lesson.id);
        assert!(named_well, "{name}: the file must be called NN-{}.json", lesson.id);
        assert!(!ids.contains(&lesson.id), "{name}: another lesson has this id");
        assert!(!lesson.summary.contains('$'), "{name}: the summary must be plain");
        assert!((3..=5).contains(&lesson.steps.len()), "{name}: a lesson has 3 to 5 steps");
        check_words(&name, &lesson.title);
        check_words(&name, &lesson.summary);
        for (index, step) in lesson.steps.iter().enumerate() {
            let place = format!("{name}, step {}", index + 1);
            for words in [&step.title, &step.text, &step.task].into_iter().chain(&step.answer) {
                check_words(&place, words);
            }
            assert!(step.text.chars().count() <= BANNER, "{place}: the text is over {BANNER} characters");
            check_scene(&place, &step.scenario, step.view.as_ref());
            if let Some(note) = &step.note {
                let place = format!("{place}, note");
                check_words(&place, &note.text);
                check_scene(&place, note.scenario.as_ref().unwrap_or(&step.scenario), note.view.as_ref());
            }
        }
        ids.push(lesson.id);
    }
    assert!(ids.iter().any(|id| id == "adagrad-unbounded"), "embeds name this lesson");
}
