//! Finding a table in text: its delimiter, its titles, its header and its rows.

use super::cell::{Content, any_number, content, is_among};
use super::options::{DELIMITERS, Header, Options};
use super::rows::{Row, Rows};
use crate::scenario::{Fault, MAX_FILE_BYTES, MAX_ITEMS};
use crate::text::shorten;
use std::borrow::Cow;

/// Layout and columns are judged by so many rows. Every row is checked against them.
const SAMPLE_ROWS: usize = 1000;
const SNIFFED_BYTES: usize = 100_000;

pub(super) struct Table<'a> {
    text: Cow<'a, str>,
    pub delimiter: u8,
    /// One for each column; empty where there is none.
    pub names: Vec<String>,
    pub has_header: bool,
    /// The first rows of data; at least one.
    pub sample: Vec<Row>,
}

impl<'a> Table<'a> {
    pub fn find(text: &'a str, options: &Options, notes: &mut Vec<String>) -> Result<Table<'a>, Fault> {
        if text.len() > MAX_FILE_BYTES {
            return Err(Fault::new("the table is larger than 200 MB, the most that it may be"));
        }
        let text = text.trim_start_matches('\u{feff}');
        let head = &text[..(0..=SNIFFED_BYTES).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)];
        if head.contains('\0') {
            return Err(Fault::new("this is not a table in plain text; save it as CSV, in UTF-8"));
        }
        let delimiter = options.delimiter.unwrap_or_else(|| likeliest_delimiter(head));
        let text = if delimiter == b' ' { text.replace('\t', " ").into() } else { Cow::Borrowed(text) };
        let mut sample = Rows::new(&text, delimiter).take(SAMPLE_ROWS).collect::<Result<Vec<_>, _>>()?;

        let (titles, has_header) = find_header(&sample, delimiter, options.header)?;
        match &sample[..titles] {
            [] => {}
            [title] => notes.push(format!("Row {} is taken as a title.", title.number)),
            [first, .., last] => {
                notes.push(format!("Rows {} to {} are taken as a title.", first.number, last.number))
            }
        }
        let header = sample.drain(..titles + usize::from(has_header)).next_back().filter(|_| has_header);
        if sample.is_empty() {
            return Err(Fault::new("the table has no rows of data"));
        }
        let mut names =
            header.map_or_else(|| vec![String::new(); usual_width(&sample)], |row| names_in(&row, delimiter));
        if has_header && usual_width(&sample) == names.len() + 1 && has_row_names(&sample) {
            names.insert(0, String::new());
        }
        if !has_header {
            notes.push(format!("There is no header: the data start in row {}.", sample[0].number));
        }
        Ok(Table { text, delimiter, names, has_header, sample })
    }

    /// Every row of data.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row, Fault>> {
        let first = self.sample[0].number;
        Rows::new(&self.text, self.delimiter)
            .filter(move |row| !row.as_ref().is_ok_and(|row| row.number < first))
    }

    /// Counts the rows, and checks that each has the table's shape and is not a summary of the others.
    pub fn check_rows(&self, chosen: &[usize], count: &mut usize) -> Result<(), Fault> {
        let (width, mut first_fault) = (self.names.len(), None);
        for row in self.rows() {
            let row = row?;
            // Prices take one row more than they give losses.
            if *count > MAX_ITEMS {
                return Err(too_many_rows());
            }
            *count += 1;
            if first_fault.is_some() {
                continue;
            }
            if row.width() > width || row.written() < width {
                let cells = if row.width() > width { row.width() } else { row.written() };
                let (plural, others) = (
                    if cells == 1 { "" } else { "s" },
                    if self.has_header { "the header has" } else { "other rows have" },
                );
                let message = format!(
                    "this row has {cells} cell{plural}, but {others} {width}; if the table is split wrongly, \
                     set the option delimiter or header"
                );
                first_fault = Some(self.fault(&row, cells.min(width), message));
            } else if !chosen.contains(&0) && is_among(row.cell(0), "total totals total: sum mean average") {
                let message =
                    format!("\"{}\" marks a summary, which is not data; remove the row", row.cell(0));
                first_fault = Some(self.fault(&row, 0, message));
            }
        }
        first_fault.map_or(Ok(()), Err)
    }

    /// A column's name, or else `column 2`.
    pub fn title(&self, column: usize) -> String {
        match self.names[column].as_str() {
            "" => self.place(column),
            name => shorten(name, 40),
        }
    }

    /// `column 2 (price)`.
    pub fn place(&self, column: usize) -> String {
        match self.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => format!("column {} ({})", column + 1, shorten(name, 40)),
            None => format!("column {}", column + 1),
        }
    }

    pub fn fault(&self, row: &Row, column: usize, message: impl Into<String>) -> Fault {
        Fault { path: format!("row {}, {}", row.number, self.place(column)), message: message.into() }
    }

    /// "must be …, got …", for a cell.
    pub fn refuse(&self, row: &Row, column: usize, wanted: &str) -> Fault {
        let got = match row.cell(column) {
            "" => "an empty cell".into(),
            cell => format!("\"{}\"", shorten(cell, 40)),
        };
        self.fault(row, column, format!("must be {wanted}, got {got}"))
    }
}

pub(super) fn too_many_rows() -> Fault {
    Fault::new("the table gives more than 1,000,000 losses, the most that a list may hold")
}

/// The delimiter that gives the most rows of numbers, and leaves the least that is not a number.
fn likeliest_delimiter(text: &str) -> u8 {
    let score = |&delimiter: &u8| {
        let text = if delimiter == b' ' { text.replace('\t', " ").into() } else { Cow::Borrowed(text) };
        let (mut full, mut partial, mut rubble) = (0, 0, 0);
        for row in Rows::new(&text, delimiter).map_while(Result::ok).take(SAMPLE_ROWS) {
            let numbers = count(&row, &[Content::Number]);
            if numbers > 0 && row.written() > 1 {
                full += usize::from(numbers > 1);
                partial += 1;
                rubble += row.width() - numbers;
            }
        }
        (full, partial, usize::MAX - rubble)
    };
    let occurs = |delimiter: &u8| text.as_bytes().contains(delimiter);
    DELIMITERS.into_iter().rev().filter(occurs).max_by_key(score).unwrap_or(b',')
}

fn count(row: &Row, contents: &[Content]) -> usize {
    row.cells().filter(|cell| contents.contains(&content(cell))).count()
}

/// The commonest width; of equally common ones, the first.
fn usual_width<'a>(rows: impl IntoIterator<Item = &'a Row>) -> usize {
    let widths: Vec<usize> = rows.into_iter().map(Row::width).collect();
    let frequency = |width: &usize| widths.iter().filter(|other| *other == width).count();
    widths.iter().copied().rev().max_by_key(frequency).unwrap_or(0)
}

/// How many rows are titles, and whether a header follows them.
fn find_header(rows: &[Row], delimiter: u8, given: Option<Header>) -> Result<(usize, bool), Fault> {
    let has_figures =
        |row: &&Row| count(row, &[Content::Number, Content::Amount]) > 1 && !is_pandas_header(row);
    let width = usual_width(rows.iter().filter(has_figures));
    let is_comment = |row: &Row| row.cell(0).starts_with('#') && content(row.cell(0)) == Content::Word;
    let is_title = |row: &Row| {
        let is_sentence = delimiter == b' ' && row.width() != width;
        is_comment(row) || (content(row.cell(0)) == Content::Word && (row.width() == 1 || is_sentence))
    };
    let titles = rows.iter().take_while(|row| is_title(row)).count();
    let could_be_header = |row: &Row| {
        let names = names_in(row, delimiter).len();
        let is_words = count(row, &[Content::Word]) > 0 && count(row, &[Content::Number, Content::Date]) == 0;
        let fits = names == width || (names + 1 == width && !is_comment(row));
        (is_words || is_pandas_header(row)) && names > 1 && (fits || !(delimiter == b' ' || is_comment(row)))
    };
    match given {
        Some(Header::Absent) => return Ok((titles, false)),
        Some(Header::Row(number)) => {
            let missing =
                || Fault::new(format!("row {number} is blank, or past the table’s end")).within("header");
            return Ok((rows.iter().position(|row| row.number == number).ok_or_else(missing)?, true));
        }
        _ => {}
    }
    let first_data =
        rows.iter().position(|row| has_figures(&row) && row.width() == width && !is_comment(row));
    let Some(first_data) = first_data else {
        return match rows
            .iter()
            .position(|row| count(row, &[Content::Word]) == row.width() && row.width() > 1)
        {
            Some(header) if header <= titles => Ok((header, true)),
            _ => Ok((titles, false)),
        };
    };
    let Some(header) = rows[..first_data].iter().rposition(could_be_header) else {
        if let (None, [first, second, ..]) = (given, &rows[titles..])
            && content(first.cell(0)) == Content::Word
            && content(second.cell(0)) == Content::Date
        {
            return Err(first.fault("could be the header or data; set the option header to true or false"));
        }
        return Ok((titles, given.is_some() && titles < rows.len()));
    };
    // Of two headers with no blank row between, the lower may as well be a spoilt row of data.
    let below = &rows[header];
    let block = rows[..=header].windows(2).rev().take_while(|pair| pair[0].number + 1 == pair[1].number);
    let is_rival =
        |above: &&Row| could_be_header(above) && !is_comment(above) && above.width() >= below.width();
    if let Some(above) = block.map(|pair| &pair[0]).find(is_rival) {
        let (upper, lower) = (above.number, below.number);
        let column = below.cells().position(|cell| !cell.is_empty()).unwrap_or(0);
        let message = format!(
            "\"{}\" is not a number, and row {upper} looks like the header already; if the data start below \
             row {lower}, set the option header to {lower}",
            shorten(below.cell(column), 40)
        );
        return Err(Fault { path: format!("row {lower}, column {}", column + 1), message });
    }
    Ok((header, true))
}

/// `,0,1`: what pandas writes above columns that have no names.
fn is_pandas_header(row: &Row) -> bool {
    let counts = (1..row.width()).all(|column| row.cell(column).parse() == Ok(column - 1));
    row.cell(0).is_empty() && row.width() > 2 && counts
}

fn names_in(header: &Row, delimiter: u8) -> Vec<String> {
    // NumPy writes its header as a comment.
    let names = header
        .cells()
        .take(header.width())
        .skip(usize::from(delimiter == b' ' && header.cell(0) == "#" && header.width() > 1));
    names.map(|name| name.strip_prefix("# ").unwrap_or(name).into()).collect()
}

/// Whether the first column is R's row names, for which its header has no name.
fn has_row_names(rows: &[Row]) -> bool {
    let is_name = |(index, row): (usize, &Row)| {
        row.starts_quoted || any_number(row.cell(0)).is_none_or(|number| number == (index + 1) as f64)
    };
    let counts_from_zero = |(index, row): (usize, &Row)| any_number(row.cell(0)) == Some(index as f64);
    rows.iter().enumerate().all(is_name) || (rows.len() > 1 && rows.iter().enumerate().all(counts_from_zero))
}
