use super::easel::Easel;
use super::simulation::RunHandle;
use super::{Js, Stopwatch, from_js, to_js};
use crate::figure::chart::Layout;
use crate::figure::{Picture, Theme, to_svg};
use crate::geometry::vec2;
use crate::lab::{ChartKind, Lab, Urgency, named};
use crate::panel;
use crate::scenario::{Fault, Scenario};
use kurbo::{Point, Size};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// Milliseconds that a frame may spend on work that it needs, and on work that can fill in later.
const URGENT_BUDGET: f64 = 22.0;
const BACKGROUND_BUDGET: f64 = 8.0;

/// One lab. Positions and sizes are in the figure's own pixels.
#[wasm_bindgen]
pub struct LabHandle(pub(super) Lab, pub(super) Vec<Easel>);

fn chart_kind(name: &str) -> Result<ChartKind, Fault> {
    named(&name.into(), &ChartKind::NAMED).map_err(|fault| fault.within("figure"))
}

#[wasm_bindgen]
impl LabHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: JsValue) -> Js<LabHandle> {
        Ok(LabHandle(Lab::new(Scenario::from_json(&from_js(scenario)?)?), Vec::new()))
    }

    pub fn open(&mut self, scenario: JsValue) -> Js<()> {
        self.0.open(Scenario::from_json(&from_js(scenario)?)?);
        Ok(())
    }

    pub fn scenario(&self) -> JsValue {
        to_js(&self.0.scenario().to_json())
    }

    /// The scenario as compact JSON text.
    pub fn save(&self) -> String {
        self.0.scenario().to_json().to_string()
    }

    pub fn edits(&self) -> u32 {
        self.0.edits()
    }

    pub fn run(&mut self) -> RunHandle {
        RunHandle(self.0.run())
    }

    pub fn view(&self) -> JsValue {
        to_js(&self.0.view.to_json(&self.0.playhead))
    }

    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, view: JsValue) -> Js<()> {
        Ok(self.0.set_view(&from_js(view)?)?)
    }

    /// What the host page and the reader's system decide.
    pub fn configure(&mut self, dark: bool, calm: bool, editable: bool) {
        self.0.theme = if dark { &Theme::DARK } else { &Theme::LIGHT };
        (self.0.playhead.is_calm, self.0.is_editable) = (calm, editable);
    }

    pub fn set(&mut self, path: &str, value: JsValue, live: bool) -> Js<()> {
        self.0.set(path, from_js(value)?, live);
        Ok(())
    }

    pub fn command(&mut self, name: &str, argument: JsValue) -> Js<bool> {
        Ok(self.0.command(name, &from_js(argument)?)?)
    }

    #[wasm_bindgen(js_name = isPlaying)]
    pub fn is_playing(&self) -> bool {
        self.0.playhead.is_playing
    }

    pub fn light(&mut self, spot: Option<usize>) {
        self.0.spot = spot.and_then(panel::spot_named);
    }

    /// Returns whether the size is new.
    pub fn resize(&mut self, width: f64, height: f64) -> bool {
        let is_new = self.0.camera().size != Size::new(width, height);
        if is_new {
            self.0.resize(Size::new(width, height));
            self.0.follow(0.0);
        }
        is_new
    }

    /// Returns whether the press has taken hold of something, so that a touch must not scroll.
    pub fn press(&mut self, x: f64, y: f64, finger: bool) -> bool {
        self.0.press(Point::new(x, y), finger);
        self.0.is_holding()
    }

    pub fn glide(&mut self, x: f64, y: f64, finger: bool) {
        self.0.glide(Point::new(x, y), finger);
    }

    pub fn release(&mut self) {
        self.0.release();
    }

    pub fn cancel(&mut self) {
        self.0.cancel();
        self.0.editor.hovered = None;
    }

    /// Magnifies about a point, after shifting by so many pixels.
    pub fn zoom(&mut self, x: f64, y: f64, factor: f64, across: f64, down: f64) {
        self.0.pan(kurbo::Vec2::new(across, down));
        self.0.zoom(Point::new(x, y), factor);
    }

    /// Where a point of the plane is on the stage.
    pub fn locate(&self, x: f64, y: f64) -> Vec<f64> {
        let point = self.0.camera().to_screen(vec2(x, y));
        vec![point.x, point.y]
    }

    /// Lets `seconds` pass, and does a frame's share of the work. Returns whether another frame is needed.
    pub fn frame(&mut self, seconds: f64) -> bool {
        self.0.tick(seconds);
        // A long run cannot be finished within a frame anyway.
        let urgent_budget =
            if self.0.scenario().rounds > 100_000 { BACKGROUND_BUDGET } else { URGENT_BUDGET };
        let watch = Stopwatch::start();
        let is_working = loop {
            match self.0.advance() {
                Urgency::Idle => break false,
                Urgency::Urgent if watch.elapsed() < urgent_budget => {}
                Urgency::Background if watch.elapsed() < BACKGROUND_BUDGET => {}
                _ => break true,
            }
        };
        self.0.work.catch_up(&self.0.view, &self.0.playhead);
        self.0.follow(seconds) || is_working
    }

    /// Does all the work that the view needs, however long it takes.
    pub fn settle(&mut self) {
        self.0.settle();
    }

    /// Paints the stage, the dual view or a chart. A figure `for_export` has a legend and no handles.
    pub fn paint(
        &mut self,
        name: &str,
        canvas: HtmlCanvasElement,
        width: f64,
        height: f64,
        ratio: f64,
        for_export: bool,
    ) -> Js<()> {
        let size = Size::new(width, height);
        let mut easel = Easel::take(&mut self.1, canvas, size, ratio);
        if let Some(picture) = self.0.picture(name, size, !for_export) {
            easel.paint(picture)?;
        } else if name == "dual" {
            // Some frames paint without laying out the page, so this canvas can outlast its learner.
            easel.paint(Picture::new(size, self.0.theme.paper))?;
        } else {
            let kind = chart_kind(name)?;
            // The scoreboard is the legend of every chart but this one.
            let legend = for_export || kind == ChartKind::Gap;
            // The menu above the main chart is its title.
            let titled = for_export || kind != self.0.view.chart;
            easel.plot(self.0.chart(kind), Layout { titled, ..self.0.layout(size, legend) })?;
        }
        self.1.push(easel);
        Ok(())
    }

    /// The sentence that goes with a chart.
    pub fn note(&mut self, name: &str) -> Js<String> {
        Ok(self.0.chart(chart_kind(name)?).note.clone())
    }

    pub fn svg(&mut self, name: &str, width: f64, height: f64) -> Js<String> {
        let size = Size::new(width, height);
        let picture = match self.0.picture(name, size, false) {
            Some(picture) => picture,
            None => self.0.chart(chart_kind(name)?).picture(&self.0.layout(size, true)),
        };
        Ok(to_svg(&picture, self.0.scenario().title.as_deref().unwrap_or("Regret Lab")))
    }

    #[wasm_bindgen(unchecked_return_type = "Readout | null")]
    pub fn readout(&mut self, name: &str, width: f64, height: f64, x: f64) -> Js<JsValue> {
        let chart = self.0.chart(chart_kind(name)?);
        let share = self.0.chart_share(&chart, Size::new(width, height), Point::new(x, 0.0));
        Ok(to_js(&chart.readout(share, self.0.chart_limit(&chart))))
    }

    #[wasm_bindgen(unchecked_return_type = "Table")]
    pub fn table(&mut self, name: &str) -> Js<JsValue> {
        let chart = self.0.chart(chart_kind(name)?);
        Ok(to_js(&chart.table(self.0.chart_limit(&chart))))
    }

    pub fn pick(&mut self, name: &str, width: f64, height: f64, x: f64) -> Js<()> {
        self.0.pick(chart_kind(name)?, Size::new(width, height), Point::new(x, 0.0));
        Ok(())
    }

    #[wasm_bindgen(unchecked_return_type = "Setup")]
    pub fn setup(&self) -> JsValue {
        to_js(&panel::setup(&self.0))
    }

    #[wasm_bindgen(unchecked_return_type = "Now")]
    pub fn now(&self) -> JsValue {
        to_js(&panel::now(&self.0))
    }

    #[wasm_bindgen(unchecked_return_type = "ProofPanel | null")]
    pub fn proof(&self) -> JsValue {
        to_js(&panel::proof(&self.0))
    }
}
