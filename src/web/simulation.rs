use super::{Js, Stopwatch, from_js, to_js};
use crate::run::{Job, Run, Runner};
use crate::scenario::{Json, Scenario};
use crate::settings::Range;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// A run under way.
#[wasm_bindgen]
pub struct Simulation(Runner);

#[wasm_bindgen]
impl Simulation {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: JsValue) -> Js<Simulation> {
        Ok(Simulation(Runner::new(&Scenario::from_json(&from_js(scenario)?)?)))
    }

    /// Works for about so many milliseconds. Returns whether the run is complete.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        let watch = Stopwatch::start();
        while !self.0.advance() {
            if watch.elapsed() >= milliseconds {
                return false;
            }
        }
        true
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }

    pub fn finish(self) -> RunHandle {
        RunHandle(Rc::new(self.0.finish()))
    }
}

/// A complete run.
#[wasm_bindgen]
pub struct RunHandle(pub(super) Rc<Run>);

#[wasm_bindgen]
impl RunHandle {
    pub fn rounds(&self) -> u32 {
        self.0.game.rounds
    }

    pub fn at(&self, round: JsValue) -> Js<JsValue> {
        let rounds = Range::whole(1.0, f64::from(self.rounds()));
        let t = from_js(round)
            .and_then(|round: Json| round.number(rounds))
            .map_err(|fault| fault.within("round"))?;
        Ok(to_js(&self.0.at(t as u32)))
    }
}
