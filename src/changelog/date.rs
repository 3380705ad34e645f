//! Dates as changelogs write them, including dates that do not exist.

use crate::scan::split_run;
use crate::span::Span;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Every part is a slice of the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Date<'t> {
    pub text: &'t str,
    year: &'t str,
    /// Digits or a name.
    pub month: &'t str,
    /// With any ordinal ending.
    pub day: Option<&'t str>,
    /// `03/04/2025` is in March or in April, depending on the writer.
    is_ambiguous: bool,
}

impl<'t> Date<'t> {
    /// The first date in `text`.
    pub fn find(text: &'t str) -> Option<Self> {
        let bytes = Some(text.as_bytes()).filter(|bytes| bytes.iter().any(u8::is_ascii_digit))?;
        let starts_word = |&at: &usize| {
            bytes[at].is_ascii_alphanumeric()
                && bytes[..at].last().is_none_or(|byte| !byte.is_ascii_alphanumeric() && *byte != b'.')
        };
        (0..text.len())
            .filter(starts_word)
            .find_map(|at| Self::numeric(&text[at..]).or_else(|| Self::worded(&text[at..])))
    }

    /// The day that it names, unless there is none or there are two.
    pub fn certain(&self) -> Option<jiff::civil::Date> {
        self.read(self.month, self.day?).filter(|_| !self.is_ambiguous)
    }

    /// The day that it would name with month and day swapped.
    pub fn swapped(&self) -> Option<jiff::civil::Date> {
        self.read(self.day?, self.month)
    }

    /// Whether no reading gives a day. A month name in another language cannot be judged.
    pub fn is_impossible(&self) -> bool {
        let is_known = self.month_name().is_none_or(|name| month_number(name).is_some());
        let has_reading = |day| self.read(self.month, day).is_some() || (self.is_ambiguous && self.swapped().is_some());
        is_known && !self.day.is_none_or(has_reading)
    }

    pub fn month_name(&self) -> Option<&'t str> {
        Some(self.month).filter(|month| !month.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// How it is written, such as `YYYY-MM-DD`. Abbreviations and ordinals make no difference.
    pub fn format(&self) -> String {
        let year_first = self.text.starts_with(self.year);
        let separator = self.text.chars().find(|c| "-./".contains(*c)).unwrap_or('-');
        match self.month_name() {
            Some(name) if self.text.starts_with(name) => "Month D, YYYY".into(),
            Some(_) => "D Month YYYY".into(),
            None if separator == '-' && self.text.len() < 10 => "YYYY-M-D".into(),
            None if year_first => format!("YYYY{separator}MM{separator}DD"),
            None => format!("DD{separator}MM{separator}YYYY"),
        }
    }

    fn read(&self, month: &str, day: &str) -> Option<jiff::civil::Date> {
        let month = month.parse().ok().or_else(|| month_number(month))?;
        jiff::civil::Date::new(self.year.parse().ok()?, month, digits(day).0.parse().ok()?).ok()
    }

    fn numeric(text: &'t str) -> Option<Self> {
        let separators = ['-', '.', '/'];
        let (first, rest) = digits(text);
        let is_dotted = rest.starts_with('.');
        let (month, rest) = digits(rest.strip_prefix(separators)?);
        let (last, rest) = digits(rest.strip_prefix(separators)?);
        let (year, day) = if is_year(first) { (first, last) } else { (last, first) };
        let is_date = is_year(year) && [month, day].iter().all(|part| (1..=3).contains(&part.len()));
        let is_ambiguous = !is_year(first) && !is_dotted;
        is_date.then(|| Self { text: &text[..text.len() - rest.len()], year, month, day: Some(day), is_ambiguous })
    }

    fn worded(text: &'t str) -> Option<Self> {
        let mut words =
            text.split([' ', ',', '.', '(', ')', '*', '_', ']', '-']).filter(|word| !word.is_empty() && *word != "of");
        let (first, second) = (words.next()?, words.next()?);
        let is_name = |word: &str| word.len() >= 3 && word.chars().all(char::is_alphabetic);
        let is_day =
            |word: &str| matches!(digits(word), (day, "" | "st" | "nd" | "rd" | "th") if (1..=2).contains(&day.len()));
        let (month, day, year) = match words.next() {
            _ if is_year(second) && month_number(first).is_some() => (first, None, second),
            Some(year) if is_name(first) && is_day(second) => (first, Some(second), year),
            Some(year) if is_day(first) && is_name(second) => (second, Some(first), year),
            _ => return None,
        };
        is_year(year).then(|| Self {
            text: &text[..Span::locate(text, year).end()],
            year,
            month,
            day,
            is_ambiguous: false,
        })
    }
}

fn digits(text: &str) -> (&str, &str) {
    split_run(text, |byte| byte.is_ascii_digit())
}

fn is_year(word: &str) -> bool {
    word.len() == 4 && word.parse().is_ok_and(|year: u16| (1970..2200).contains(&year))
}

fn month_number(name: &str) -> Option<i8> {
    let name = name.to_ascii_lowercase();
    (1..).zip(MONTHS).find(|(_, month)| name.len() >= 3 && month.starts_with(&name)).map(|(number, _)| number)
}
