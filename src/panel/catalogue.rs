use crate::editor::{list, preset};
use crate::figure::stage::Layer;
use crate::learner::KINDS;
use crate::scenario::{MAX_LEARNERS, SOURCES};
use crate::settings::Accepts;
use serde::Serialize;

/// What the menus offer: each entry is a name and a title.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    pub learners: Vec<(&'static str, &'static str)>,
    pub sources: Vec<(&'static str, &'static str)>,
    pub presets: Vec<(&'static str, &'static str)>,
    pub families: Vec<(&'static str, &'static str)>,
    pub layers: Vec<&'static str>,
    pub max_learners: usize,
}

pub fn catalogue() -> Catalogue {
    // A list of moves comes from a game, not from a menu.
    let by_rule =
        KINDS.iter().filter(|kind| !kind.fields.iter().any(|field| matches!(field.accepts, Accepts::Path)));
    Catalogue {
        learners: by_rule.map(|kind| (kind.name, kind.title)).collect(),
        sources: [("list", "Editable list")]
            .into_iter()
            .chain(SOURCES.iter().map(|source| (source.name, source.title)))
            .collect(),
        presets: preset::all().iter().map(|preset| (preset.0, preset.1)).collect(),
        families: list::SAMPLES.iter().map(|sample| (sample.0, sample.1)).collect(),
        layers: Layer::NAMED.iter().map(|layer| layer.0).collect(),
        max_learners: MAX_LEARNERS,
    }
}
