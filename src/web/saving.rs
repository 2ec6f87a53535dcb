//! The scenario as compact JSON text, in the parts that `www/scenario-text.js` puts together.

use super::lab::LabHandle;
use crate::app::lessons;
use crate::scenario::{Item, Json, Losses, Scenario};
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;

/// The list of losses that was last asked about, and how many others came before it.
#[derive(Default)]
pub(super) struct LastList(Weak<Vec<Item>>, u32);

#[wasm_bindgen]
impl LabHandle {
    /// The scenario with nothing in its list of losses, if it has one.
    #[wasm_bindgen(js_name = saveUnlisted)]
    pub fn save_unlisted(&self) -> String {
        let scenario = self.page.lab.scenario();
        let losses = match &scenario.losses {
            Losses::List(_) => Losses::List(Rc::default()),
            generated => generated.clone(),
        };
        Scenario { losses, ..scenario.clone() }.to_json().to_string()
    }

    /// A JSON list of some of the listed losses.
    #[wasm_bindgen(js_name = saveItems)]
    pub fn save_items(&self, first: usize, most: usize) -> String {
        Json::list(self.page.lab.scenario().items().iter().skip(first).take(most).map(Item::to_json))
            .to_string()
    }

    /// A number that changes whenever the listed losses do, and how many they are.
    #[wasm_bindgen(js_name = identifyList)]
    pub fn identify_list(&mut self) -> Vec<u32> {
        let scenario = self.page.lab.scenario();
        let list = match &scenario.losses {
            Losses::List(items) => Rc::downgrade(items),
            Losses::Generated(..) => Weak::new(),
        };
        if !list.ptr_eq(&self.last_list.0) {
            self.last_list = LastList(list, self.last_list.1.wrapping_add(1));
        }
        vec![self.last_list.1, scenario.items().len() as u32]
    }

    /// The whole of the person's own scenario, even while a lesson has set it aside.
    #[wasm_bindgen(js_name = saveOwn)]
    pub fn save_own(&self) -> String {
        lessons::own_scenario(&self.page.lab).to_json().to_string()
    }
}
