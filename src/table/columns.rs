//! Which column plays which role.

use super::cell::{Content, any_number, content, is_among};
use super::layout::Table;
use super::options::{Column, Options};
use crate::scenario::{Fault, Json};
use crate::text;

const INDEX_NAMES: &str = "index idx id # row rowid rownames round unnamed:0 ...1";
const DATE_NAMES: &str = "date dates datum fecha datetime timestamp";
/// These may as well name a feature, so they mark an index only if their numbers run one way.
const COUNTER_NAMES: &str =
    "t i n no no. nr nr. time day week month quarter year period step obs sample trial";
const LABEL_NAMES: &str = "label labels class target outcome";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Numbers,
    Index,
    Dates,
    Words,
    Empty,
}

/// The column for each role.
pub(super) fn choose(table: &Table, options: &Options, notes: &mut Vec<String>) -> Result<Vec<usize>, Fault> {
    if let Some(columns) = &options.columns {
        let find = |(index, column)| find(table, column).map_err(|fault| fault.at(index).within("columns"));
        return columns.iter().enumerate().map(find).collect();
    }
    let mut kinds: Vec<Kind> = (0..table.names.len()).map(|column| kind_of(table, column)).collect();
    let chosen = match by_name(table, options) {
        Some(chosen) => {
            if !chosen.is_sorted() {
                notes.push("The columns are taken by their names, not in their order.".into());
            }
            Ok(chosen)
        }
        None => in_order(table, options, &mut kinds),
    };
    let is_unused = |&column: &usize| match &chosen {
        Ok(chosen) => !chosen.contains(&column),
        Err(_) => kinds[column] != Kind::Numbers,
    };
    let describe = |column: usize| {
        let reason = match kinds[column] {
            Kind::Numbers => "is not needed",
            Kind::Index => "is an index",
            Kind::Dates => "holds dates",
            Kind::Words => "holds text",
            Kind::Empty => "is empty",
        };
        format!("{} {reason}", table.place(column))
    };
    let mut unused: Vec<String> = (0..kinds.len()).filter(is_unused).map(describe).collect();
    if unused.len() > 6 {
        let more = format!("and {} more", unused.len() - 5);
        unused.truncate(5);
        unused.push(more);
    }
    let unused = unused.join(", ");
    if !unused.is_empty() {
        notes.push(format!("Passed over: {unused}."));
    }
    match chosen? {
        chosen if chosen.len() >= options.least_columns() => Ok(chosen),
        chosen => Err(Fault::new(format!(
            "a {} loss needs {} columns ({}), but the table has {} to use{}{unused}; the option columns chooses them",
            options.loss,
            options.least_columns(),
            options.roles()[..options.least_columns()].join(", "),
            chosen.len(),
            if unused.is_empty() { "" } else { ": " },
        ))),
    }
}

fn find(table: &Table, column: &Column) -> Result<usize, Fault> {
    let all = 0..table.names.len();
    match *column {
        Column::At(index) if all.contains(&index) => Ok(index),
        Column::At(index) => {
            Err(Json::Number(index as f64).refuse(&format!("an index from 0 to {}", all.end - 1)))
        }
        Column::Named(ref name) => {
            let mut found: Vec<usize> = all.clone().filter(|&column| table.names[column] == *name).collect();
            if found.is_empty() {
                let name = text::folded(name.trim());
                found = all.clone().filter(|&column| text::folded(&table.title(column)) == name).collect();
            }
            let titles: Vec<String> = all.take(20).map(|column| table.title(column)).collect();
            match found[..] {
                [column] => Ok(column),
                [] => Err(Json::from(name.as_str()).refuse(&format!("one of {}", titles.join(", ")))),
                _ => Err(Json::from(name.as_str()).refuse("an index, since several columns have this name")),
            }
        }
    }
}

/// A column's name without the spaces and underscores in it.
fn plain_name(table: &Table, column: usize) -> String {
    table.names[column].replace([' ', '_'], "")
}

/// The columns, if the header names each role in one of the customary ways.
fn by_name(table: &Table, options: &Options) -> Option<Vec<usize>> {
    let customs: &[&[&str]] = match options.loss {
        "linear" => &[&["g1", "g2"], &["gx", "gy"]],
        "quadratic" => &[&["c1", "c2"], &["x1", "x2"], &["x", "y"]],
        "portfolio" => &[&["r1", "r2", "r3"]],
        "square" | "absolute" => &[&["a1", "a2", "b"], &["x1", "x2", "y"]],
        _ => &[&["a1", "a2", "b"], &["x1", "x2", "y"], &["x1", "x2", "label"], &["x", "y", "label"]],
    };
    let only = |name: &&str| {
        let mut named = (0..table.names.len()).filter(|&column| is_among(&plain_name(table, column), name));
        named.next().filter(|_| named.next().is_none())
    };
    customs.iter().find_map(|names| names.iter().map(only).collect())
}

/// The number columns in order, and a label column wherever it is. There may be too few.
fn in_order(table: &Table, options: &Options, kinds: &mut [Kind]) -> Result<Vec<usize>, Fault> {
    let all = 0..kinds.len();
    let is_label = |&column: &usize| options.has_labels() && is_among(&table.names[column], LABEL_NAMES);
    let named_label = all.clone().find(is_label);
    let of_kind =
        |kind| all.clone().filter(|&c| kinds[c] == kind && Some(c) != named_label).collect::<Vec<_>>();
    let (mut numbers, words) = (of_kind(Kind::Numbers), of_kind(Kind::Words));
    let is_two_valued = |column: &usize| distinct(table, *column) <= 2;

    let has_other_label = named_label.is_some() || (options.has_labels() && words.iter().any(is_two_valued));
    if numbers.first() == Some(&0) && numbers.len() + usize::from(has_other_label) > options.least_columns() {
        let values = numbers_in(table, 0);
        let is_whole = values.len() > 1 && values.iter().all(|value| value.fract() == 0.0);
        let counts = is_whole && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
        let could_be_dates = is_whole && values[0] >= 1900.0 && values.is_sorted_by(|a, b| a < b);
        if counts && values.len() > 2 && (values[0] == 0.0 || values[0] == 1.0) {
            kinds[numbers.remove(0)] = Kind::Index;
        } else if !table.has_header && (could_be_dates || (counts && (0.0..=1.0).contains(&values[0]))) {
            let message = "could be an index or date, or data; choose with the option columns";
            return Err(table.fault(&table.sample[0], 0, message));
        }
    }
    if !options.has_labels() || numbers.len() < 2 {
        numbers.truncate(options.roles().len());
        return Ok(numbers);
    }

    let rest = numbers.split_off(2);
    let is_signs = |column: &usize| numbers_in(table, *column).iter().all(|v| [-1.0, 0.0, 1.0].contains(v));
    let mut candidates: Vec<usize> = rest.iter().chain(&words).copied().filter(is_two_valued).collect();
    if candidates.iter().any(|&column| distinct(table, column) == 2) {
        candidates.retain(|&column| distinct(table, column) == 2);
    }
    let label = match (named_label.or(rest.first().copied().filter(is_signs)), &candidates[..]) {
        (Some(label), _) | (None, &[label]) => Some(label),
        (None, &[first, second, ..]) => {
            let message = format!(
                "could hold the labels, and so could {}; choose with the option columns",
                table.place(second)
            );
            return Err(table.fault(&table.sample[0], first, message));
        }
        (None, []) => {
            words.last().filter(|&&column| column > numbers[1]).or(rest.first()).or(words.last()).copied()
        }
    };
    numbers.extend(label);
    Ok(numbers)
}

/// A column with any number in it is a number column, so that its other cells are reported, not skipped.
fn kind_of(table: &Table, column: usize) -> Kind {
    let name = plain_name(table, column);
    let contents: Vec<Content> = table.sample.iter().map(|row| content(row.cell(column))).collect();
    let count = |content| contents.iter().filter(|&&other| other == content).count();
    let values = numbers_in(table, column);
    let runs_one_way = values.is_sorted() || values.is_sorted_by(|a, b| a >= b);
    let is_compact_date = |&value: &f64| {
        let (month, day) = ((value / 100.0).floor() % 100.0, value % 100.0);
        (19e6..21e6).contains(&value)
            && value.fract() == 0.0
            && (1.0..=12.0).contains(&month)
            && (1.0..=31.0).contains(&day)
    };
    if count(Content::Empty) == contents.len() && name.is_empty() {
        Kind::Empty
    } else if is_among(&name, DATE_NAMES)
        || 2 * count(Content::Date) > contents.len()
        || (column == 0 && !values.is_empty() && runs_one_way && values.iter().all(is_compact_date))
    {
        Kind::Dates
    } else if is_among(&name, INDEX_NAMES)
        || (column == 0 && table.has_header && name.is_empty())
        || (is_among(&name, COUNTER_NAMES) && runs_one_way && !values.is_empty())
    {
        Kind::Index
    } else if count(Content::Number) == 0 && count(Content::Word) > count(Content::Amount) {
        Kind::Words
    } else if count(Content::Empty) == contents.len() && column + 1 == table.names.len() {
        Kind::Empty
    } else {
        Kind::Numbers
    }
}

fn numbers_in(table: &Table, column: usize) -> Vec<f64> {
    table.sample.iter().filter_map(|row| any_number(row.cell(column))).collect()
}

/// How many different cells a column has, counting no further than three.
fn distinct(table: &Table, column: usize) -> usize {
    let mut seen: Vec<&str> = Vec::new();
    for cell in table.sample.iter().map(|row| row.cell(column)) {
        if seen.len() < 3 && !cell.is_empty() && !seen.iter().any(|other| other.eq_ignore_ascii_case(cell)) {
            seen.push(cell);
        }
    }
    seen.len()
}
