//! Bringing in a table as the losses.

mod form;
mod loan;
mod markup;
mod menus;

pub use form::TableForm;
pub use loan::{Loan, advance};
pub use markup::overlay;
pub use menus::{TableMenu, TablePanel, table_panel};

use crate::app::Lab;
use crate::app::Page;
use crate::app::message::messages;
use crate::app::{Effect, Outcome, Rest, Word, games, value_in};
use crate::editor::Piece;
use crate::scenario::{Fault, Json};

#[derive(Default)]
pub struct State {
    is_open: bool,
}

messages! {
    enum Action {
        /// On a file's name and text. Without either, the dialog comes back as it was left.
        Open(name: Rest, text: String) = "open-table",
        /// A long file comes in pieces. They apply for as long as it is still wanted.
        Expect(size: f64, name: Rest) = "expect-table",
        Piece(text: String) = "table-piece",
        Arrived = "table-arrived",
        Stop = "stop-table",
        Close = "close bring",
        /// A key of [`TableForm::set`].
        Set(key: Word, value: Json) = "table",
        /// The same from a menu, whose values are JSON.
        Choose(key: Word, json: String) = "table-menu",
        /// A long menu is about to be used.
        Unfold(key: Word) = "unfold-menu",
        Take = "take-table",
    }
}

impl Action {
    pub fn perform(self, page: &mut Page) -> Outcome {
        let lab = &mut page.lab;
        if !matches!(self, Action::Piece(_) | Action::Arrived | Action::Unfold(_) | Action::Take) {
            loan::recall(lab);
        }
        match self {
            Action::Open(Rest(name), text) => {
                if !name.is_empty() || !text.is_empty() {
                    lab.table.replace(text, name);
                }
                // Even the same table is read again, since the scenario may have changed meanwhile.
                read_if_arrived(lab)?;
                page.tables.is_open = true;
            }
            Action::Expect(size, Rest(name)) => {
                lab.table.expect(size as usize, name);
                page.tables.is_open = true;
            }
            Action::Piece(_) | Action::Arrived if !lab.table.is_arriving() => return Ok(false),
            Action::Piece(text) => lab.table.text.push_str(&text),
            Action::Arrived => lab.table.read(lab.history.present())?,
            Action::Stop => lab.table.drop_arrival(),
            Action::Close => {
                lab.table.drop_arrival();
                page.tables.is_open = false;
            }
            Action::Set(Word(key), value) => {
                lab.table.change(&key, value).and_then(|()| read_if_arrived(lab))?
            }
            Action::Choose(Word(key), json) => {
                lab.table.change(&key, value_in(&json)).and_then(|()| read_if_arrived(lab))?
            }
            Action::Unfold(Word(key)) => lab.table.unfolded_menu = key,
            Action::Take if lab.table.is_long() && lab.table.outcome.items.is_empty() => return Ok(false),
            Action::Take => {
                take_table(lab)?;
                page.ask(Effect::CloseDialog);
            }
        }
        Ok(true)
    }
}

fn read_if_arrived(lab: &mut Lab) -> Result<(), Fault> {
    if lab.table.is_arriving() { Ok(()) } else { lab.table.read(lab.history.present()) }
}

pub fn open_table(lab: &mut Lab, text: String, name: String) -> Result<(), Fault> {
    loan::recall(lab);
    lab.table.open(text, name, lab.history.present())
}

pub fn set_table(lab: &mut Lab, name: &str, value: Json) -> Result<(), Fault> {
    loan::recall(lab);
    lab.table.set(name, value, lab.history.present())
}

/// Takes the table as the losses, in one step that can be undone.
pub fn take_table(lab: &mut Lab) -> Result<(), Fault> {
    loan::recall(lab);
    let scenario = lab.table.hand_over(lab.history.present())?;
    games::finish_game(lab);
    lab.commit_checked(Ok(scenario));
    lab.history.turn_to(Piece::new());
    lab.editor.forget();
    lab.framing.reset();
    open_table(lab, String::new(), String::new())
}
