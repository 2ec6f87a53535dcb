//! What the Share dialog has been told to offer.

use super::{Page, text_of};
use crate::panel::{SharePanel, share_panel};
use crate::scenario::{Fault, Json};

pub(super) const PANELS: [(&str, &str); 5] = [
    ("stage regret details", "Stage, chart and details"),
    ("stage regret", "Stage and chart"),
    ("stage", "Stage alone"),
    ("regret", "Chart alone"),
    ("editor stage regret details", "Everything, with the set-up"),
];
pub(super) const THEMES: [(&str, &str); 3] =
    [("light", "Light"), ("dark", "Dark"), ("auto", "The reader’s theme")];

pub(super) struct ShareForm {
    pub show: String,
    pub theme: String,
    pub can_edit: bool,
    pub autoplay: bool,
    /// The title of the snippet that was last copied, and what its button says.
    pub copied: (String, String),
    /// The edits and the round that the link was asked for at.
    pub linked: Option<(u32, u32)>,
    /// The arguments of [`Page::offer_link`], and the snippets made from them.
    addresses: (String, Option<String>, Option<String>),
    pub panel: Option<SharePanel>,
}

impl Default for ShareForm {
    fn default() -> ShareForm {
        ShareForm {
            show: PANELS[1].0.into(),
            theme: THEMES[0].0.into(),
            can_edit: true,
            autoplay: false,
            copied: Default::default(),
            linked: None,
            addresses: Default::default(),
            panel: None,
        }
    }
}

impl ShareForm {
    pub fn controls(&self) -> &'static str {
        if self.can_edit { "play edit" } else { "play" }
    }
}

impl Page {
    pub(super) fn perform_share(&mut self, (verb, snippet): (&str, &str), value: Json) -> Result<(), Fault> {
        let (form, chosen, is_on) = (&mut self.share, text_of(Some(&value)), value == Json::Flag(true));
        match verb {
            "show" => {
                (form.show, form.can_edit) = (chosen.into(), form.can_edit || chosen.starts_with("editor"))
            }
            "theme" => form.theme = chosen.into(),
            "edit" => form.can_edit = is_on,
            "autoplay" => form.autoplay = is_on,
            "copied" => {
                form.copied = (snippet.into(), chosen.into());
                return Ok(());
            }
            _ => {
                (form.linked, form.panel) = (None, None);
                self.set_open("share", true);
                return self.run("pause").map(drop);
            }
        }
        self.write_snippets();
        Ok(())
    }

    /// The browser compresses a link, once for each state that the open dialog has to share.
    pub(super) fn ask_for_link(&mut self) {
        let state = Some((self.lab.edits(), self.lab.playhead.round));
        if self.is_open("share") && self.share.linked != state {
            self.share.linked = state;
            self.ask("link");
        }
    }

    /// The answer to the errand `link`. The arguments are those of [`share_panel`].
    pub fn offer_link(&mut self, page: String, script: Option<String>, link: Option<String>) {
        self.share.addresses = (page, script, link);
        self.write_snippets();
    }

    fn write_snippets(&mut self) {
        let form = &mut self.share;
        let autoplay = if form.autoplay { "&autoplay=" } else { "" };
        let settings =
            format!("show={}&controls={}&theme={}{autoplay}", form.show, form.controls(), form.theme);
        let (page, script, link) = &form.addresses;
        form.panel =
            Some(share_panel(&self.lab, page, script.as_deref(), &settings.replace(' ', "+"), link.clone()));
        form.copied = Default::default();
    }
}
