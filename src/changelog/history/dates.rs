//! A release's date beside that of its tag.

use jiff::civil;

use crate::changelog::release::{Date, MONTHS};
use crate::facts::Tag;
use crate::text::with_replaced;

impl Date<'_> {
    /// How many days it lies outside the time from the tag's commit to the tag.
    pub fn days_from(&self, tag: &Tag) -> Option<u32> {
        let day = self.certain()?;
        let nearest = day.clamp(tag.date.min(tag.commit_date), tag.date.max(tag.commit_date));
        Some(day.since(nearest).ok()?.get_days().unsigned_abs())
    }

    /// `other`, written as this date is.
    pub fn rewritten(&self, other: civil::Date) -> Option<String> {
        let day = self.certain().and(self.day)?;
        let is_padded = match self.month_name() {
            Some(_) => day.starts_with('0'),
            None => day.len() == 2 && self.month.len() == 2,
        };
        let number = |number: i8| if is_padded { format!("{number:02}") } else { number.to_string() };
        let ending = match other.day() {
            _ if day.ends_with(|last: char| last.is_ascii_digit()) => "",
            1 | 21 | 31 => "st",
            2 | 22 => "nd",
            3 | 23 => "rd",
            _ => "th",
        };
        let month = self.month_name().map_or_else(|| number(other.month()), |like| month_name(other.month(), like));
        let parts = [(self.year, other.year().to_string()), (self.month, month), (day, number(other.day()) + ending)];
        Some(with_replaced(self.text, parts))
    }
}

/// In full, unless `like` is cut short.
fn month_name(month: i8, like: &str) -> String {
    let name = MONTHS[usize::from(month.unsigned_abs()) - 1];
    let length = if MONTHS.iter().any(|full| like.eq_ignore_ascii_case(full)) { name.len() } else { 3 };
    name[..1].to_ascii_uppercase() + &name[1..length]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_day_is_written_in_the_same_form() {
        let rewritten = |text| Date::find(text).unwrap().rewritten(civil::date(2026, 2, 3)).unwrap();
        assert_eq!(
            ["2024-11-30", "2024/1/5", "30.11.2024", "Nov. 30, 2024", "30th of November 2024"].map(rewritten),
            ["2026-02-03", "2026/2/3", "03.02.2026", "Feb. 3, 2026", "3rd of February 2026"]
        );
    }
}
