use regret_lab::Scenario;
use regret_lab::lab::Lab;
use regret_lab::page::{Frame, Page, Texts};
use regret_lab::scenario::Json;
use scraper::{ElementRef, Html, Selector};
use std::fs;
use std::rc::Rc;

pub const APP: &str = "app code play edit header lesson editor stage regret details";

pub struct Sources;

impl Texts for Sources {
    /// Only the slots, which are all that the page reads of a formula.
    fn formula(&self, tex: &str) -> Option<String> {
        Some(format!("<math>{}</math>", "<mi>□</mi>".repeat(tex.matches(r"\square").count())))
    }

    fn lessons(&self) -> Rc<[Json]> {
        thread_local! { static LESSONS: Rc<[Json]> = read_lessons(); }
        LESSONS.with(Rc::clone)
    }
}

fn read_lessons() -> Rc<[Json]> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/www/lessons")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| json(&fs::read_to_string(path).unwrap())).collect()
}

pub fn json(text: &str) -> Json {
    Json::parse(text).unwrap()
}

pub fn start() -> Scenario {
    let text = r#"{
        "version": 1, "domain": {"type": "polygon", "vertices": [[-1, -1], [1, -1], [0, 1]]}, "rounds": 30,
        "losses": {"type": "list", "items": [{"type": "linear", "g": [1, 0]}, {"type": "linear", "g": [-1, 2]}]},
        "learners": [{"type": "ogd"}, {"type": "adagrad"}]
    }"#;
    Scenario::parse(text).unwrap()
}

/// `words` are those of `Page::configure`.
pub fn page(words: &str) -> Page {
    let mut page = Page::new(Lab::new(start()), &Sources);
    page.configure(words);
    page.lab.settle();
    page
}

pub fn press(page: &mut Page, action: &str) -> bool {
    enter(page, action, Json::Null)
}

pub fn enter(page: &mut Page, action: &str, value: impl Into<Json>) -> bool {
    let applied = page.perform(action, value.into()).unwrap();
    page.lab.settle();
    applied
}

pub fn errands(page: &mut Page) -> Vec<String> {
    std::iter::from_fn(|| page.next_errand()).collect()
}

/// The whole page, as a browser's parser reads it.
pub struct Shown(pub Html);

impl Shown {
    pub fn of(page: &mut Page) -> Shown {
        // After any action, no part is left out.
        page.perform("close nothing", Json::Null).unwrap();
        Shown(Html::parse_fragment(&page.render(Frame::default())))
    }

    pub fn all(&self, selector: &str) -> Vec<ElementRef<'_>> {
        self.0.select(&Selector::parse(selector).unwrap()).collect()
    }

    pub fn has(&self, selector: &str) -> bool {
        !self.all(selector).is_empty()
    }

    pub fn text(&self, selector: &str) -> String {
        self.all(selector).iter().flat_map(ElementRef::text).collect()
    }
}
