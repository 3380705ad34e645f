//! Settings that are valid, but cannot mean what their author intended.

use super::layer::is_date;
use crate::changelog::category_names;
use crate::rule::CONDITION_KEYS;
use crate::text::toml::{SettingsError, TomlValue, ValueKind};

/// What is suspect in a configuration or in a rule file.
pub(crate) fn warnings(data: &TomlValue) -> Vec<SettingsError> {
    let mut found = Vec::new();
    visit(&mut Vec::new(), data, &mut |keys, value| {
        found.extend(backspace(value));
        match keys {
            [.., "ignore-before"] => found.extend(date_as_version(value)),
            [outer @ .., "category" | "parent-category"] if outer.iter().any(|key| CONDITION_KEYS.contains(key)) => {
                found.extend(unknown_categories(value));
            }
            _ => {}
        }
    });
    found
}

/// Calls `inspect` with each value, and the keys that it stands under. An element of a list has an empty key.
fn visit<'d>(keys: &mut Vec<&'d str>, data: &'d TomlValue, inspect: &mut impl FnMut(&[&str], &TomlValue)) {
    inspect(keys, data);
    let mut enter = |key, value| {
        keys.push(key);
        visit(keys, value, inspect);
        keys.pop();
    };
    match &data.kind {
        ValueKind::List(values) => values.iter().for_each(|value| enter("", value)),
        ValueKind::Table(pairs) => pairs.iter().for_each(|(key, value)| enter(key.as_str().unwrap_or(""), value)),
        _ => {}
    }
}

/// The words in a test of a category that no category could meet. A list names whole ones, and a string is a pattern.
fn unknown_categories(test: &TomlValue) -> impl Iterator<Item = SettingsError> {
    let is_list = matches!(test.kind, ValueKind::List(_));
    test.one_or_more().iter().filter_map(move |value| {
        let word = value.as_str().filter(|word| word.chars().all(|c| c.is_alphabetic() || c == ' '))?;
        let meets = |name: &str| if is_list { name.eq_ignore_ascii_case(word) } else { name.contains(word) };
        let names = category_names().join(", ");
        (!category_names().into_iter().any(meets)).then(|| {
            let warning = value.error(format!("there is no category `{word}`"));
            warning.help(format!("use one of {names}, or test the section's `name`"))
        })
    })
}

fn backspace(value: &TomlValue) -> Option<SettingsError> {
    (value.as_str()?.contains('\u{8}') && value.written().contains("\\b")).then(|| {
        let warning = value.error("in double quotes, `\\b` is a backspace character and not a word boundary");
        warning.help("write the pattern in single quotes")
    })
}

fn date_as_version(value: &TomlValue) -> Option<SettingsError> {
    is_date(value.as_str()?).then(|| {
        let warning = value.error("`ignore-before` takes a version and not a date, so it has no effect");
        warning.help("name the oldest release that is to be checked, such as \"1.4.0\"")
    })
}
