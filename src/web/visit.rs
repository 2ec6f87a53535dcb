use super::lab::LabHandle;
use super::{Js, from_js};
use crate::scenario::Scenario;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl LabHandle {
    /// Shows a lesson's scenario, and sets the person's own work aside.
    pub fn visit(&mut self, scenario: JsValue) -> Js<()> {
        self.0.visit(Scenario::from_json(&from_js(scenario)?)?);
        Ok(())
    }

    /// Whether this is the scenario on show.
    pub fn holds(&self, scenario: JsValue) -> Js<bool> {
        Ok(Scenario::from_json(&from_js(scenario)?)? == *self.0.scenario())
    }

    #[wasm_bindgen(js_name = comeBack)]
    pub fn come_back(&mut self) {
        self.0.come_back();
    }

    /// The person's own scenario as compact JSON text, even during a visit.
    #[wasm_bindgen(js_name = saveOwn)]
    pub fn save_own(&self) -> String {
        self.0.own_scenario().to_json().to_string()
    }
}
