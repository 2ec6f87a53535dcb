//! The teaching figures, which a view can ask for over any scenario.

use crate::step::lessons;
use kurbo::Size;
use regret_lab::Scenario;
use regret_lab::figure::Shape;
use regret_lab::lab::Lab;
use regret_lab::scenario::Json;

#[test]
fn the_figures_draw_over_every_scenario_at_both_ends_of_a_drag() {
    for (name, lesson) in lessons() {
        for step in lesson["steps"].as_array().unwrap() {
            let mut lab = Lab::new(Scenario::parse(&step["scenario"].to_string()).unwrap());
            lab.run();
            for figure in ["bregman", "exp-concavity", "sparse-table"] {
                lab.set_view(&Json::object([("figure", figure.into())])).unwrap();
                for (steps, size) in [(-100.0, Size::new(900.0, 500.0)), (100.0, Size::new(100.0, 100.0))] {
                    lab.command("nudge", &Json::list([steps, 0.0])).unwrap();
                    let shapes = lab.picture("stage", size, true).unwrap().shapes;
                    assert!(shapes.iter().filter(|shape| matches!(shape, Shape::Text(..))).count() > 4);
                    let words = lab.teaching_figure().unwrap().describe();
                    let filled = words.split_once("fills ").and_then(|(_, rest)| rest.split_once('%'));
                    let fits =
                        filled.is_none_or(|(percent, _)| percent.parse::<u32>().is_ok_and(|p| p <= 100));
                    assert!(fits && !words.contains("NaN"), "{name}: {words}");
                }
            }
        }
    }
}

#[test]
fn an_unknown_figure_is_refused_by_name() {
    let mut lab = Lab::new(Scenario::parse(&lessons()[0].1["steps"][0]["scenario"].to_string()).unwrap());
    let fault = lab.set_view(&Json::object([("figure", "bergman".into())])).unwrap_err();
    assert!(fault.path == "view.figure" && fault.to_string().contains("bregman"), "{fault}");
}
