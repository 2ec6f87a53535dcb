use kurbo::Size;
use regret_lab::Scenario;
use regret_lab::figure::to_svg;
use regret_lab::lab::{ChartKind, Lab};
use regret_lab::panel;
use regret_lab::scenario::Json;

pub const SQUARE: &str = r#"{"type": "polygon", "vertices": [[-1, -1], [1, -1], [1, 1], [-1, 1]]}"#;

pub fn scenario(domain: &str, losses: &str, learners: &str) -> Scenario {
    let text = format!(
        r#"{{"version": 1, "domain": {domain}, "rounds": 30, "losses": {losses}, "learners": {learners}}}"#
    );
    Scenario::parse(&text).unwrap()
}

pub fn lab(scenario: Scenario) -> Lab {
    let mut lab = Lab::new(scenario);
    lab.settle();
    lab
}

/// `argument` is JSON.
pub fn command(lab: &mut Lab, name: &str, argument: &str) -> bool {
    let applied = lab.command(name, &Json::parse(argument).unwrap()).unwrap();
    lab.settle();
    applied
}

pub fn look(lab: &mut Lab, view: &str) {
    lab.set_view(&Json::parse(view).unwrap()).unwrap();
    lab.settle();
}

/// Everything that tells of the run, by name: the stage, every chart, and the panels.
pub fn on_show(lab: &mut Lab) -> Vec<(String, String)> {
    let mut shown = Vec::new();
    for (name, kind) in ChartKind::NAMED {
        look(lab, &format!(r#"{{"chart": "{name}"}}"#));
        shown.push((name.into(), format!("{:?}", lab.chart(kind))));
    }
    shown.push(("proof".into(), serde_json::to_string(&panel::proof(lab)).unwrap()));
    shown.push(("now".into(), serde_json::to_string(&panel::now(lab)).unwrap()));
    for name in ["stage", "dual"] {
        let picture = lab.picture(name, Size::new(640.0, 480.0), true);
        shown.push((name.into(), picture.map(|picture| to_svg(&picture, "")).unwrap_or_default()));
    }
    shown
}

/// The names of what two labs show differently.
pub fn differences(labs: &mut [Lab; 2]) -> Vec<String> {
    let [one, other] = labs.each_mut().map(on_show);
    one.into_iter().zip(other).filter(|(a, b)| a != b).map(|(a, _)| a.0).collect()
}
