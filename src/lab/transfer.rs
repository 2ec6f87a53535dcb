//! What comes into a lab and goes out of it as data: links and tables.

use super::{Lab, Playhead, View};
use crate::editor::History;
use crate::scenario::{Fault, Json, Losses, Scenario, link};
use crate::table::{self, Options, Preview};

impl Lab {
    /// The view without what is at its default, to keep links and snippets short.
    pub fn brief_view(&self) -> Json {
        let usual = View::default().to_json(&Playhead::default());
        let Json::Object(entries) = self.view.to_json(&self.playhead) else { return usual };
        Json::Object(entries.into_iter().filter(|(key, value)| usual.get(key) != Some(value)).collect())
    }

    /// The fragment of a link to this scenario and view.
    pub fn link(&self) -> Result<String, Fault> {
        link::pack(&Json::object([("scenario", self.scenario().to_json()), ("view", self.brief_view())]))
    }

    /// Makes the present scenario the first, with nothing to undo.
    pub fn forget_history(&mut self) {
        self.history = History::new(self.scenario().clone());
    }

    /// This scenario with a table as its losses, each played once.
    pub fn with_table(&self, text: &str, options: &Options, fit_domain: bool) -> Result<Scenario, Fault> {
        let (items, mut scenario) = (table::read(text, options)?, self.scenario().clone());
        if fit_domain {
            (scenario.domain, scenario.start, scenario.comparator) = (table::fit_domain(&items), None, None);
        }
        (scenario.rounds, scenario.loss_scale) = (items.len() as u32, 1.0);
        scenario.losses = Losses::List(items.into());
        scenario.checked()
    }

    /// How a table is read, and whether it suits the domain.
    pub fn preview_table(&self, text: &str, options: &Options, fit_domain: bool) -> Preview {
        let mut preview = table::preview(text, options);
        if preview.error.is_none() && !fit_domain {
            let fault = self.with_table(text, options, false).err();
            preview.error = fault.map(|fault| format!("{}; or fit the domain", fault.message));
        }
        preview
    }
}
