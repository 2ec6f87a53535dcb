//! Text with formulas in it.

use super::Context;
use crate::panel::Formula;
use maud::{Markup, PreEscaped, html};

/// What `\square` is typeset as.
const SLOT: char = '□';

/// The rows of a number, a vector or a matrix.
type Rows = Vec<Vec<String>>;

impl Context<'_> {
    /// The program's own text, with the TeX between its dollar signs typeset. A person's text must not come here.
    pub fn prose(&self, text: &str) -> Markup {
        self.typeset(text, &[])
    }

    pub fn formula(&self, formula: &Formula) -> Markup {
        html! { p.formula { (self.typeset(&formula.text, &formula.values)) } }
    }

    fn typeset(&self, text: &str, values: &[Rows]) -> Markup {
        let (mut pieces, mut values) = (text.split('$'), values.iter());
        html! {
            (pieces.next().unwrap_or_default())
            @while let Some(tex) = pieces.next() {
                @let after = pieces.next().unwrap_or_default();
                @let math = self.page.texts.formula(tex).map_or_else(|| html! { (tex) }, |math| fill(&math, &mut values));
                // Punctuation must not wrap away from its formula.
                @if after.starts_with(['.', ',', ':', ';', '?']) {
                    span.unbroken { (math) (after[..1]) }
                    (after[1..])
                } @else {
                    (math) (after)
                }
            }
        }
    }
}

/// MathML with each slot, and the element around it, replaced by the next value.
fn fill(math: &str, values: &mut std::slice::Iter<Rows>) -> Markup {
    let Some((before, after)) = math.split_once(SLOT) else { return PreEscaped(math.into()) };
    html! {
        (PreEscaped(before.rsplit_once('<').unwrap_or_default().0))
        @match values.next().map_or(&[][..], Vec::as_slice) {
            [only] => mn { (only[0]) },
            // Brackets are drawn in CSS, which needs no mathematics font.
            rows => mtable.bracketed { @for row in rows { mtr { @for cell in row { mtd { mn { (cell) } } } } } },
        }
        (fill(after.split_once('>').unwrap_or_default().1, values))
    }
}
