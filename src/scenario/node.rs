//! Reading typed values out of [`Json`], with a message for everything that can be wrong.

use super::{Fault, Json, MAX_COORDINATE, MAX_TEXT};
use crate::geometry::{Mat2, Vec2, vec2};
use crate::settings::Range;
use crate::text;

pub(super) type Read<T> = Result<T, Fault>;
pub(super) const COORDINATE: Range = Range::closed(-MAX_COORDINATE, MAX_COORDINATE);

impl Json {
    /// "must be …, got …".
    pub(crate) fn refuse(&self, wanted: &str) -> Fault {
        let got = match self {
            Json::Null => "nothing".into(),
            Json::Flag(flag) => flag.to_string(),
            Json::Number(number) => text::exact(*number).replace("inf", "Infinity"),
            Json::Text(words) => format!("\"{}\"", text::shorten(words, 40)),
            Json::List(values) => format!("a list of {}", text::count(values.len())),
            Json::Object(_) => "an object".into(),
        };
        Fault::new(format!("must be {wanted}, got {got}"))
    }

    /// Checks that this is an object with no key but the `known` ones.
    pub(crate) fn expect_keys(&self, known: &[&str]) -> Read<()> {
        let Json::Object(entries) = self else { return Err(self.refuse("an object")) };
        match entries.iter().find(|(key, value)| *value != Json::Null && !known.contains(&&**key)) {
            Some((key, _)) => {
                let message = format!("unknown field; the fields here are {}", known.join(", "));
                Err(Fault::new(message).within(&text::shorten(key, 40)))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn field<T>(&self, key: &str, read: impl FnOnce(&Json) -> Read<T>) -> Read<T> {
        read(self.get(key).unwrap_or(&Json::Null)).map_err(|fault| fault.within(key))
    }

    pub(crate) fn optional<T>(&self, key: &str, read: impl FnOnce(&Json) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(|value| read(value).map_err(|fault| fault.within(key))).transpose()
    }

    /// The position of this object's `type` among `names`.
    pub(crate) fn kind(&self, names: &[&str]) -> Read<usize> {
        if !matches!(self, Json::Object(_)) {
            return Err(self.refuse(&format!("an object whose type is one of {}", names.join(", "))));
        }
        self.field("type", |name| name.one_of(names))
    }

    pub(crate) fn one_of(&self, names: &[&str]) -> Read<usize> {
        let position = names.iter().position(|name| matches!(self, Json::Text(text) if **text == **name));
        position.ok_or_else(|| self.refuse(&format!("one of {}", names.join(", "))))
    }

    pub(crate) fn number(&self, range: Range) -> Read<f64> {
        let limit = |(value, _): (f64, bool)| {
            if range.whole {
                text::count(value as usize)
            } else if value.abs() >= 1e9 {
                format!("{value:e}")
            } else {
                text::exact(value)
            }
        };
        let wanted = match *self {
            Json::Number(value)
                if range.is_above_low(value)
                    && range.is_below_high(value)
                    && (!range.whole || value.fract() == 0.0) =>
            {
                return Ok(value);
            }
            _ if range.whole => format!("a whole number from {} to {}", limit(range.low), limit(range.high)),
            Json::Number(value) if value.is_finite() && !range.is_above_low(value) => {
                format!("{} {}", if range.low.1 { "at least" } else { "above" }, limit(range.low))
            }
            Json::Number(value) if value.is_finite() => {
                format!("{} {}", if range.high.1 { "at most" } else { "below" }, limit(range.high))
            }
            Json::Number(_) => "a finite number".into(),
            _ => "a number".into(),
        };
        Err(self.refuse(&wanted))
    }

    pub(crate) fn flag(&self) -> Read<bool> {
        if let Json::Flag(flag) = *self { Ok(flag) } else { Err(self.refuse("true or false")) }
    }

    pub(crate) fn text(&self) -> Read<String> {
        match self {
            Json::Text(text) if text.chars().count() <= MAX_TEXT => Ok(text.to_string()),
            _ => Err(self.refuse("text of at most 10,000 characters")),
        }
    }

    /// A list of `least` to `most` `things`.
    pub(crate) fn each<T>(
        &self,
        [least, most]: [usize; 2],
        things: &str,
        read: &dyn Fn(&Json) -> Read<T>,
    ) -> Read<Vec<T>> {
        match self {
            Json::List(values) if (least..=most).contains(&values.len()) => {
                let mut all = Vec::with_capacity(values.len());
                for (index, value) in values.iter().enumerate() {
                    all.push(read(value).map_err(|fault| fault.at(index))?);
                }
                Ok(all)
            }
            _ if least == most => Err(self.refuse(&format!("a list of {least} {things}"))),
            _ => Err(self.refuse(&format!("a list of {least} to {} {things}", text::count(most)))),
        }
    }

    pub(crate) fn pair(&self, range: Range) -> Read<Vec2> {
        let numbers = self.each([2, 2], "numbers", &|number| number.number(range))?;
        Ok(vec2(numbers[0], numbers[1]))
    }

    pub(crate) fn point(&self) -> Read<Vec2> {
        self.pair(COORDINATE)
    }

    /// A symmetric matrix that is positive semidefinite, or `definite`.
    pub(crate) fn positive_matrix(&self, definite: bool) -> Read<Mat2> {
        let rows = self.each([2, 2], "rows", &|row| row.pair(Range::ANY))?;
        let (a, b, c, d) = (rows[0].x, rows[0].y, rows[1].x, rows[1].y);
        // The largest off-diagonal entry that a semidefinite matrix can have; NaN if the diagonal is negative.
        let most = a.sqrt() * d.sqrt();
        if (b - c).abs() > 1e-12 * a.abs().max(d.abs()).max(b.abs()) {
            let (b, c) = (text::exact(b), text::exact(c));
            return Err(Fault::new(format!("must be symmetric, got {b} above the diagonal and {c} below")));
        }
        if if definite { b.abs() < most * (1.0 - 1e-14) } else { b.abs() <= most * (1.0 + 1e-14) } {
            return Ok(Mat2::new(a, b, b, d));
        }
        let wanted =
            if definite { "positive definite" } else { "positive semidefinite, or the loss is not convex" };
        let least = text::significant(0.5 * (a + d) - (0.5 * (a - d)).hypot(b), 3);
        Err(Fault::new(format!("must be {wanted}, got a matrix with the eigenvalue {least}")))
    }
}
