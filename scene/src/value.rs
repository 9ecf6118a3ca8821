//! One value of a scene file, read as the type that its key wants.

use std::ops::RangeInclusive;

use carom::{Error, Quantity, Vec2};
use embedded_graphics_core::pixelcolor::Rgb888;
use toml::Spanned;
use toml::de::DeValue;

use crate::source::{DECIMAL_COMMA, Fault, has_decimal_comma};
use crate::spelling;
use crate::table::Table;

/// A value with its key and its place in the file.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub key: &'a str,
    pub node: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub fn offset(self) -> usize {
        self.node.span().start
    }

    pub fn fault(self, cause: impl ToString) -> Fault {
        Fault::new(self.offset(), cause)
    }

    /// "`key` must be `wanted`, not" what it is.
    pub fn expected(self, wanted: &str) -> Fault {
        let found = match self.node.get_ref() {
            DeValue::String(text) if has_decimal_comma(text) && wanted.contains("number") => {
                format!("{text:.40}{DECIMAL_COMMA}")
            }
            DeValue::String(text) => format!("\"{text:.40}\""),
            DeValue::Integer(number) => format!("{:.40}", number.to_string()),
            DeValue::Float(number) => format!("{:.40}", number.as_str()),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Datetime(_) => "a date".to_owned(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            DeValue::Table(_) => "a table".to_owned(),
        };
        self.fault(format!("{} must be {wanted}, not {found}", self.key))
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.node.get_ref().as_str()
    }

    pub fn as_table(self) -> Option<Table<'a>> {
        let entries = self.node.get_ref().as_table()?;
        Some(Table::new(self.key, self.offset(), entries))
    }

    pub fn as_list(self) -> Option<Vec<Self>> {
        let items = self.node.get_ref().as_array()?;
        Some(items.iter().map(|node| Self { node, ..self }).collect())
    }

    /// The items of a list, or else this one value.
    pub fn one_or_many(self) -> Vec<Self> {
        self.as_list().unwrap_or_else(|| vec![self])
    }

    pub fn text(self) -> Result<&'a str, Fault> {
        self.as_text().ok_or_else(|| self.expected("in quotes"))
    }

    pub fn flag(self) -> Result<bool, Fault> {
        let flag = self.node.get_ref().as_bool();
        flag.ok_or_else(|| self.expected("true or false"))
    }

    fn as_whole(self) -> Option<i128> {
        match self.node.get_ref() {
            DeValue::Integer(whole) => i128::from_str_radix(whole.as_str(), whole.radix()).ok(),
            DeValue::Float(real) => {
                let real: f64 = real.as_str().parse().ok()?;
                (real.fract() == 0.0).then_some(real as i128)
            }
            _ => None,
        }
    }

    pub fn whole<T: TryFrom<i128> + Into<i128> + Copy>(
        self,
        range: RangeInclusive<T>,
    ) -> Result<T, Fault> {
        let (least, most) = ((*range.start()).into(), (*range.end()).into());
        self.as_whole()
            .filter(|whole| (least..=most).contains(whole))
            .and_then(|whole| T::try_from(whole).ok())
            .ok_or_else(|| self.expected(&format!("a whole number from {least} to {most}")))
    }

    pub fn count(self) -> Result<u64, Fault> {
        self.whole(0..=u64::MAX)
            .map_err(|_| self.expected("a whole number, 0 or more"))
    }

    pub fn number_in(self, range: RangeInclusive<f32>) -> Result<f32, Fault> {
        let number = match self.node.get_ref() {
            DeValue::Float(real) => real.as_str().parse().ok(),
            _ => self.as_whole().map(|whole| whole as f32),
        };
        let (least, most) = (range.start(), range.end());
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.expected(&format!("a number from {least} to {most}")))
    }

    /// A number that the world accepts as this quantity.
    pub fn number(self, quantity: Quantity) -> Result<f32, Fault> {
        self.number_in(quantity.range())
    }

    /// The two items of a list, whose `form` is such as `[x, y]`.
    pub fn pair(self, form: &str) -> Result<[Self; 2], Fault> {
        let items = self.as_list().unwrap_or_default();
        items.as_slice().try_into().map_err(|_| {
            let mut fault = self.expected(&format!("two numbers, {form}"));
            if items.len() > 2 && items.iter().all(|item| item.as_whole().is_some()) {
                fault.cause += DECIMAL_COMMA;
            }
            fault
        })
    }

    pub fn vector(self, quantity: Quantity) -> Result<Vec2, Fault> {
        let [x, y] = self.pair("[x, y]")?;
        Ok(Vec2::new(x.number(quantity)?, y.number(quantity)?))
    }

    pub fn points(self) -> Result<Vec<Vec2>, Fault> {
        let is_nested = |items: &Vec<Self>| items.iter().all(|item| item.as_list().is_some());
        let items = self.as_list().filter(is_nested);
        let items = items.ok_or_else(|| self.expected("a list of points, [[x, y], [x, y]]"))?;
        let point = |item: Self| item.vector(Quantity::Position);
        items.into_iter().map(point).collect()
    }

    /// The meaning of one of a few words, in any case.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, Fault> {
        let text = self.as_text().unwrap_or_default().trim();
        let mut known = choices.iter();
        let found = known.find(|(word, _)| word.eq_ignore_ascii_case(text));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let words = || choices.iter().map(|&(word, _)| word);
            let quoted: Vec<_> = words().map(|word| format!("\"{word}\"")).collect();
            let mut fault = self.expected(&format!("one of {}", quoted.join(", ")));
            fault.cause.extend(spelling::hint(text, words()));
            fault
        })
    }

    pub fn colour(self) -> Result<Rgb888, Fault> {
        let parsed = self.as_text().map(csscolorparser::parse);
        match parsed.and_then(Result::ok).map(|colour| colour.to_rgba8()) {
            Some([red, green, blue, u8::MAX]) => Ok(Rgb888::new(red, green, blue)),
            Some(_) => Err(self.expected("an opaque colour")),
            None => Err(self.expected("a colour such as \"orange\", \"#F80\" or \"#FF8800\"")),
        }
    }

    /// Blames this value for what the world refused.
    pub fn refused(self, error: Error) -> Fault {
        self.fault(format!("{}: {error}", self.key))
    }
}
