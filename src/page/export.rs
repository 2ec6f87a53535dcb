//! What the Export dialog has been told to make, and how far the browser has got with it.

use super::{Page, text_of};
use crate::figure::Theme;
use crate::lab::Lab;
use crate::scenario::{Fault, Json};
use crate::text;
use kurbo::Size;

/// Pixels of a PNG to a pixel of its figure: 384 to the inch.
pub(super) const PNG_RATIO: f64 = 4.0;
/// Each is a width and a height.
pub(super) const SHAPES: [(&str, &str); 4] = [
    ("640 480", "Page, 4 : 3"),
    ("400 300", "Column, 4 : 3"),
    ("854 480", "Slide, 16 : 9"),
    ("520 520", "Square"),
];
/// Each is a length in seconds, and how many rounds it has if not all.
pub(super) const CLIPS: [(&str, &str); 4] = [
    ("10", "The whole run in 10 s"),
    ("30", "The whole run in 30 s"),
    ("4 1", "This round, step by step"),
    ("15 5", "Five rounds from here"),
];

pub(super) struct ExportForm {
    pub figure: String,
    pub shape: String,
    pub clip: String,
    pub is_dark: bool,
    pub is_last: bool,
    /// The address of the figure's picture.
    pub preview: String,
    /// Each job by name: the share of it that is done, or the text of why it failed.
    jobs: Json,
}

impl Default for ExportForm {
    fn default() -> ExportForm {
        ExportForm {
            figure: "stage".into(),
            shape: SHAPES[0].0.into(),
            clip: CLIPS[0].0.into(),
            is_dark: false,
            is_last: false,
            preview: String::new(),
            jobs: Json::Null,
        }
    }
}

impl ExportForm {
    pub fn size(&self) -> Size {
        let (width, height) = two_numbers(&self.shape);
        Size::new(width, height.unwrap_or(width))
    }

    /// The share that is done of a job under way.
    pub fn progress(&self, job: &str) -> Option<f64> {
        if let Some(&Json::Number(share)) = self.jobs.get(job) { Some(share) } else { None }
    }

    /// Why a job failed, or nothing.
    pub fn fault(&self, job: &str) -> &str {
        text_of(self.jobs.get(job))
    }
}

fn two_numbers(text: &str) -> (f64, Option<f64>) {
    let (first, second) = text.split_once(' ').unwrap_or((text, ""));
    (text::read_number(first).unwrap_or(1.0), text::read_number(second))
}

impl Page {
    pub(super) fn perform_export(&mut self, verb: &str, value: Json) -> Result<(), Fault> {
        let (form, chosen, is_on) = (&mut self.export, text_of(Some(&value)), value == Json::Flag(true));
        match verb {
            "figure" => form.figure = chosen.into(),
            "shape" => form.shape = chosen.into(),
            "dark" => form.is_dark = is_on,
            "last" => form.is_last = is_on,
            "clip" => form.clip = chosen.into(),
            "preview" => form.preview = chosen.into(),
            "jobs" => form.jobs = value,
            "close" => {
                (form.preview, form.jobs) = (String::new(), Json::Null);
                self.set_open("export", false);
                self.ask("stop-exports");
            }
            _ => {
                if form.figure == "dual" && !crate::panel::now(&self.lab).has_dual {
                    form.figure = "stage".into();
                }
                self.set_open("export", true);
                self.run("pause")?;
            }
        }
        if matches!(verb, "open" | "figure" | "shape" | "dark" | "last") {
            self.ask("export preview");
        }
        Ok(())
    }

    /// A copy of the lab for an export to work on.
    pub fn lab_to_export(&self) -> Lab {
        let mut lab = self.lab.fork();
        (lab.theme, lab.is_editable) =
            (if self.export.is_dark { &Theme::DARK } else { &Theme::LIGHT }, false);
        if self.export.is_last {
            lab.playhead.seek(lab.scenario().rounds);
        }
        lab
    }

    /// The `figure` that is chosen, its `size`, and the `ratio` of a PNG's pixels to its own.
    /// For a video: so many `rounds` from the `first`, in so many `seconds`.
    pub fn export_choice(&self) -> Json {
        let (form, round, last) = (&self.export, self.lab.playhead.round, self.lab.scenario().rounds);
        let (seconds, count) = two_numbers(&form.clip);
        let (first, rounds) = count.map_or((1, last), |count| (round, (count as u32).min(last - round + 1)));
        Json::object([
            ("figure", form.figure.as_str().into()),
            ("size", Json::list([form.size().width, form.size().height])),
            ("ratio", PNG_RATIO.into()),
            ("first", f64::from(first).into()),
            ("rounds", f64::from(rounds).into()),
            ("seconds", seconds.into()),
        ])
    }
}
