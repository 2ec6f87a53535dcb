use super::support::*;
use regret_lab::lab::{ChartKind, Lab};
use regret_lab::scenario::Json;

fn curve(lab: &mut Lab) -> Vec<(f64, f64)> {
    lab.settle();
    lab.chart(ChartKind::Regret).series[0].points.clone()
}

#[test]
fn in_mid_edit_a_slow_chart_has_fewer_points_all_exact_and_then_gets_them_back() {
    for loss in ["hinge", "logistic"] {
        let losses = format!(r#"{{"type": "classification", "loss": "{loss}"}}"#);
        let mut dragged = lab(scenario(SQUARE, &losses, r#"[{"type": "ogd"}]"#));
        dragged.set("rounds", Json::Number(1000.0), true);
        let rough = curve(&mut dragged);
        assert!(rough.len() < 60 && rough.last().unwrap().0 == 1000.0, "{}", rough.len());
        let run = dragged.run();
        for (t, regret) in rough {
            let player = run.tracks[0].standing(&run.game, t as u32).unwrap().player;
            assert!((regret - player.regret(run.game.comparator(t as u32).loss)).abs() < 1e-6, "round {t}");
        }
        dragged.set("rounds", Json::Number(1000.0), false);
        let full = curve(&mut dragged);
        assert!(full.len() > 150);
        assert_eq!(full, curve(&mut lab(dragged.scenario().clone())));
    }
}
