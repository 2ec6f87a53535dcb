//! JSON laid out for a person to read.

use super::Json;

/// Past this, nobody reads the text, and its spaces would count against the limit on a file.
const MAX_PRETTY_BYTES: usize = 10_000_000;
const LINE: usize = 100;

impl Json {
    /// Text for a saved file: one field, loss or learner a line, with short lists inline.
    /// Above 10 MB it is compact instead.
    pub fn pretty(&self) -> String {
        let mut text = String::new();
        self.lay_out(&mut text, Some(0));
        if text.len() > MAX_PRETTY_BYTES {
            text = self.to_string();
        }
        text + "\n"
    }

    /// `depth` is `None` within a value that stays on one line.
    fn lay_out(&self, text: &mut String, depth: Option<usize>) {
        let (brackets, count) = match self {
            Json::List(values) => (['[', ']'], values.len()),
            Json::Object(entries) => (['{', '}'], entries.len()),
            _ => return text.push_str(&self.to_string()),
        };
        let depth = depth.filter(|&depth| count > 0 && (depth == 0 || self.needs_lines()));
        let padding = if brackets[0] == '{' && count > 0 { " " } else { "" };
        let new_line = |depth: usize| format!("\n{}", "  ".repeat(depth));
        text.push(brackets[0]);
        for index in 0..count {
            if text.len() > MAX_PRETTY_BYTES {
                return;
            }
            text.push_str(if index > 0 { "," } else { "" });
            match depth {
                Some(depth) => text.push_str(&new_line(depth + 1)),
                None => text.push_str(if index > 0 { " " } else { padding }),
            }
            let inner = depth.map(|depth| depth + 1);
            match self {
                Json::Object(entries) => {
                    let (key, value) = &entries[index];
                    text.push_str(&format!("{}: ", Json::from(&**key)));
                    value.lay_out(text, inner);
                }
                Json::List(values) => {
                    values[index].lay_out(text, inner.filter(|_| !values[index].is_record()))
                }
                _ => {}
            }
        }
        text.push_str(&depth.map_or(padding.into(), new_line));
        text.push(brackets[1]);
    }

    /// Whether it is like a loss or a learner: an object with few values.
    fn is_record(&self) -> bool {
        matches!(self, Json::Object(_)) && self.get("type").is_some() && self.count_up_to(24) < 24
    }

    fn needs_lines(&self) -> bool {
        let lists_records =
            |json: &Json| matches!(json, Json::List(values) if values.iter().any(Json::is_record));
        self.count_up_to(LINE) >= LINE
            || lists_records(self)
            || matches!(self, Json::Object(entries) if entries.iter().any(|(_, value)| lists_records(value)))
            || self.to_string().len() > LINE - 20
    }

    /// How many values it holds, itself included, counting no further than `most`.
    pub(super) fn count_up_to(&self, most: usize) -> usize {
        let add = |count: usize, value: &Json| {
            if count < most { count + value.count_up_to(most - count) } else { count }
        };
        match self {
            Json::List(values) => values.iter().take(most).fold(1, add),
            Json::Object(entries) => entries.iter().take(most).map(|(_, value)| value).fold(1, add),
            _ => 1,
        }
    }
}
