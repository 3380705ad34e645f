//! Dates as changelogs write them, including dates that do not exist.

use super::version::VERSION_WORDS;
use crate::changelog::names::is_one_of;
use crate::text::{Span, split_run};

pub(crate) const MONTHS: [&str; 12] = [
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
    pub year: &'t str,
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

    /// The first thing in `text` that is shaped like a date but has letters for digits: `YYYY-MM-DD`, `2025-xx-xx`.
    pub fn find_placeholder(text: &str) -> Option<&str> {
        let is_mark = |c: char| "YMDXymdx?_".contains(c);
        text.split(|c: char| !c.is_alphanumeric() && !"-./?_".contains(c)).find(|word| {
            let parts = word.split(['-', '.', '/']);
            let is_part =
                |part: &str| (2..=4).contains(&part.len()) && part.chars().all(|c| is_mark(c) || c.is_numeric());
            word.contains(is_mark) && word.len() >= 8 && parts.clone().count() == 3 && parts.clone().all(is_part)
        })
    }

    /// Whether it writes the month before the day and the year last, if only one order gives a day.
    pub fn is_month_first(&self) -> Option<bool> {
        let (as_read, swapped) = (self.read(self.month, self.day?).is_some(), self.swapped().is_some());
        (self.is_ambiguous && as_read != swapped).then_some(swapped)
    }

    /// The same date, read in the order of its file where both orders would do.
    pub(super) fn settled(self, is_month_first: bool) -> Self {
        match self.day {
            Some(day) if self.is_ambiguous && self.is_month_first().unwrap_or(is_month_first) => {
                Self { month: day, day: Some(self.month), is_ambiguous: false, ..self }
            }
            _ => self,
        }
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
        let separator = self.text.chars().find(|c| "-./ ".contains(*c)).unwrap_or('-');
        match self.month_name() {
            Some(name) if self.text.starts_with(name) => "Month D, YYYY".into(),
            Some(_) => "D Month YYYY".into(),
            None if year_first && separator == '-' && self.text.len() < self.year.len() + 6 => "YYYY-M-D".into(),
            None if year_first => format!("YYYY{separator}MM{separator}DD"),
            None if Span::locate(self.text, self.month).start() == 0 => format!("MM{separator}DD{separator}YYYY"),
            None => format!("DD{separator}MM{separator}YYYY"),
        }
    }

    fn read(&self, month: &str, day: &str) -> Option<jiff::civil::Date> {
        let month = month.parse().ok().or_else(|| month_number(month))?;
        jiff::civil::Date::new(self.year.parse().ok()?, month, digits(day).0.parse().ok()?).ok()
    }

    fn numeric(text: &'t str) -> Option<Self> {
        let (first, rest) = digits(text);
        let is_spaced = is_year(first) && rest.starts_with(' ');
        let separators: &[char] = if is_spaced { &[' '] } else { &['-', '.', '/'] };
        let is_dotted = rest.starts_with('.');
        let (month, rest) = digits(rest.strip_prefix(separators)?);
        let (last, rest) = digits(rest.strip_prefix(separators)?);
        // In the form of ISO 8601, a mistyped year is still a year.
        let is_iso = !is_dotted && (3..=5).contains(&first.len()) && month.len() == 2 && last.len() == 2;
        let is_year_first = is_year(first) || is_iso;
        let (year, day) = if is_year_first { (first, last) } else { (last, first) };
        let lengths = if is_spaced { 2..=2 } else { 1..=3 };
        let is_date = (is_year_first || is_year(year)) && [month, day].iter().all(|part| lengths.contains(&part.len()));
        let is_ambiguous = !is_year_first && !is_dotted;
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
        let written = &text[..Span::locate(text, year).end()];
        // `Version 2 (2024-01-31)` and `2 - March 2024` are a number and then a date.
        let starts_date = Self::numeric(&text[written.len() - year.len()..]).is_some();
        let before_year = written[..written.len() - year.len()].trim_end_matches([' ', '(']);
        let is_split = before_year.contains(['(', ')', ']']) || before_year.contains(" - ");
        let is_date = is_year(year) && !starts_date && !is_split && !is_one_of(month, &VERSION_WORDS);
        is_date.then_some(Self { text: written, year, month, day, is_ambiguous: false })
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

#[cfg(test)]
mod tests {
    use super::*;

    fn date(text: &str) -> Date<'_> {
        Date::find(text).unwrap()
    }

    #[test]
    fn every_usual_spelling_names_its_day() {
        let numeric = ["2024-01-31", "2024/1/31", "2024 01 31", "31.01.2024"];
        for text in numeric.into_iter().chain(["Jan. 31, 2024", "January 31st 2024", "31st of Jan 2024"]) {
            assert_eq!(date(text).certain(), Some(jiff::civil::date(2024, 1, 31)), "{text}");
        }
        assert_eq!(date("03/04/2025").certain(), None);
    }

    #[test]
    fn a_number_before_a_date_is_no_part_of_it() {
        assert_eq!(date("Version 2 (2024-01-31)").text, "2024-01-31");
        assert_eq!(date("Beta 2 - 2024-01-31").text, "2024-01-31");
        assert_eq!(date("Version 2 (March 2024)").text, "March 2024");
        assert!(Date::find("Release 12, 2024").is_none() && Date::find("1.2.3").is_none());
    }

    #[test]
    fn the_format_follows_the_order_of_the_parts() {
        let format = |text, is_month_first| date(text).settled(is_month_first).format();
        assert_eq!(format("2025-1-2", false), "YYYY-M-D");
        assert_eq!(format("1-2-2025", false), "DD-MM-YYYY");
        assert_eq!(format("12/31/2025", false), "MM/DD/YYYY");
        assert_eq!(format("31/12/2025", true), "DD/MM/YYYY");
        assert_eq!(format("03/04/2025", true), "MM/DD/YYYY");
    }

    #[test]
    fn only_a_date_without_any_reading_is_impossible() {
        let texts = ["2023-02-29", "2024-02-29", "13/13/2024", "12/31/2024", "3 mars 2024", "20244-01-31"];
        assert_eq!(texts.map(|text| date(text).is_impossible()), [true, false, true, false, false, true]);
    }

    #[test]
    fn placeholders_are_not_dates() {
        for placeholder in ["YYYY-MM-DD", "2025-xx-xx", "????-??-??", "dd/mm/yyyy", "202X.MM.DD"] {
            assert_eq!(Date::find_placeholder(&format!("1.2.x ({placeholder})")), Some(placeholder));
        }
        assert_eq!(Date::find_placeholder("1.2.x - 2025-01-31"), None);
    }
}
