use super::easel::Easel;
use super::saving::LastList;
use super::simulation::RunHandle;
use super::texts::PackedTexts;
use super::{Js, Stopwatch, from_js, to_js};
use crate::app::{ChartKind, Lab, Page, Urgency, board, charts, details, lessons, named, stage};
use crate::figure::chart::Layout;
use crate::figure::{Picture, to_svg};
use crate::geometry::vec2;
use crate::scenario::{Fault, Scenario};
use kurbo::{Point, Size};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// Milliseconds that a frame may spend on work that it needs, and on work that can fill in later.
const URGENT_BUDGET: f64 = 22.0;
const BACKGROUND_BUDGET: f64 = 8.0;
/// And on work that it needs, but cannot finish anyway.
const LONG_BUDGET: f64 = 10.0;

/// One lab. Positions and sizes are in the figure's own pixels.
#[wasm_bindgen]
pub struct LabHandle {
    pub(super) page: Page,
    pub(super) last_list: LastList,
    easels: Vec<Easel>,
}

impl From<Lab> for LabHandle {
    fn from(lab: Lab) -> LabHandle {
        let mut page = Page::new(lab, &PackedTexts);
        page.authoring.salt = format!("{:08x}", (js_sys::Math::random() * f64::from(u32::MAX)) as u32);
        LabHandle { page, last_list: LastList::default(), easels: Vec::new() }
    }
}

pub(super) fn chart_kind(name: &str) -> Result<ChartKind, Fault> {
    named(&name.into(), &ChartKind::NAMED).map_err(|fault| fault.within("figure"))
}

#[wasm_bindgen]
impl LabHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: JsValue) -> Js<LabHandle> {
        Ok(Lab::new(Scenario::from_json(&from_js(scenario)?)?).into())
    }

    pub fn scenario(&self) -> JsValue {
        to_js(&self.page.lab.scenario().to_json())
    }

    pub fn edits(&self) -> u32 {
        self.page.lab.edits()
    }

    pub fn run(&mut self) -> RunHandle {
        RunHandle(self.page.lab.run())
    }

    pub fn view(&self) -> JsValue {
        to_js(&self.page.lab.whole_view())
    }

    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, view: JsValue) -> Js<()> {
        Ok(self.page.lab.set_view(&from_js(view)?)?)
    }

    pub fn light(&mut self, spot: Option<usize>) {
        self.page.lab.spot = spot.and_then(details::spot_named);
    }

    /// Returns whether the size is new.
    pub fn resize(&mut self, width: f64, height: f64) -> bool {
        let is_new = self.page.lab.camera().size != Size::new(width, height);
        if is_new {
            stage::resize(&mut self.page.lab, Size::new(width, height));
            self.page.lab.follow(0.0);
        }
        is_new
    }

    /// Returns whether the press has taken hold of something, so that a touch must not scroll.
    pub fn press(&mut self, x: f64, y: f64, finger: bool) -> bool {
        if self.page.point_at(Point::new(x, y), finger) {
            return false;
        }
        stage::press(&mut self.page.lab, Point::new(x, y), finger);
        stage::is_holding(&self.page.lab)
    }

    pub fn glide(&mut self, x: f64, y: f64, finger: bool) {
        stage::glide(&mut self.page.lab, Point::new(x, y), finger);
    }

    pub fn release(&mut self) {
        stage::release(&mut self.page.lab);
    }

    pub fn cancel(&mut self) {
        stage::cancel(&mut self.page.lab);
        self.page.lab.editor.hovered = None;
    }

    /// Magnifies about a point, after shifting by so many pixels.
    pub fn zoom(&mut self, x: f64, y: f64, factor: f64, across: f64, down: f64) {
        stage::pan(&mut self.page.lab, kurbo::Vec2::new(across, down));
        stage::zoom(&mut self.page.lab, Point::new(x, y), factor);
    }

    /// Where a point of the plane is on the stage.
    pub fn locate(&self, x: f64, y: f64) -> Vec<f64> {
        let point = self.page.lab.camera().to_screen(vec2(x, y));
        vec![point.x, point.y]
    }

    /// Lets `seconds` pass, and does a frame's share of the work. Returns whether another frame is needed.
    pub fn frame(&mut self, seconds: f64) -> Js<bool> {
        self.page.lab.tick(seconds);
        lessons::follow(&mut self.page);
        lessons::catch_up(&mut self.page)?;
        let urgent_budget = if self.page.lab.has_long_work() { LONG_BUDGET } else { URGENT_BUDGET };
        let watch = Stopwatch::start();
        let is_working = loop {
            match self.page.advance() {
                Urgency::Idle => break false,
                Urgency::Urgent if watch.elapsed() < urgent_budget => {}
                Urgency::Background if watch.elapsed() < BACKGROUND_BUDGET => {}
                _ => break true,
            }
        };
        self.page.lab.work.catch_up(&self.page.lab.view, &self.page.lab.playhead);
        Ok(self.page.lab.follow(seconds) || is_working)
    }

    /// Does all the work that the view needs, however long it takes.
    pub fn settle(&mut self) {
        self.page.lab.settle();
    }

    /// Paints the stage, the dual view, a board or a chart. A figure `for_export` has a legend and no handles.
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
        let mut easel = Easel::take(&mut self.easels, canvas, size, ratio);
        if let Some(mut picture) = stage::picture(&self.page.lab, name, size, !for_export) {
            if name == "stage" && !for_export {
                lessons::draw_guess(&self.page, &mut picture);
            }
            easel.paint(picture)?;
        } else if name == "dual" {
            // Some frames paint without laying out the page, so this canvas can outlast its learner.
            easel.paint(Picture::new(size, self.page.lab.theme.paper))?;
        } else {
            let kind = chart_kind(name)?;
            // The scoreboard is the legend of every chart but this one.
            let legend = for_export || kind == ChartKind::Gap;
            // The menu above the main chart is its title.
            let titled = for_export || kind != self.page.lab.view.chart;
            easel.plot(
                charts::chart(&self.page.lab, kind),
                Layout { titled, ..self.page.lab.layout(size, legend) },
            )?;
        }
        self.easels.push(easel);
        Ok(())
    }

    pub fn svg(&mut self, name: &str, width: f64, height: f64) -> Js<String> {
        let size = Size::new(width, height);
        let picture = match stage::picture(&self.page.lab, name, size, false) {
            Some(picture) => picture,
            None => charts::chart(&self.page.lab, chart_kind(name)?).picture(&charts::layout(
                &self.page.lab,
                size,
                true,
            )),
        };
        Ok(to_svg(&picture, self.page.lab.scenario().title.as_deref().unwrap_or("Regret Lab")))
    }

    /// A click on the examples.
    #[wasm_bindgen(js_name = addExample)]
    pub fn add_example(&mut self, width: f64, height: f64, x: f64, y: f64) {
        board::click(&mut self.page.lab, Size::new(width, height), Point::new(x, y));
    }

    pub fn pick(&mut self, name: &str, width: f64, height: f64, x: f64) -> Js<()> {
        charts::pick(&mut self.page.lab, chart_kind(name)?, Size::new(width, height), Point::new(x, 0.0));
        Ok(())
    }
}
