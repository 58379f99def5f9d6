//! The order in which people expect a class.

use crate::outcome::Record;

/// Sorts `e9` before `e10`, and `Émile` among the other Es.
pub fn natural_key(id: &str) -> (String, String) {
    let plain = deunicode::deunicode(id).to_ascii_lowercase();
    let runs = plain
        .as_bytes()
        .chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let padded = runs.map(String::from_utf8_lossy).map(|run| {
        let is_number = run.starts_with(|first: char| first.is_ascii_digit());
        let width = if is_number { 20 } else { 0 };
        format!("{run:0>width$}")
    });
    (padded.collect(), id.to_owned())
}

/// `records` by the [`natural_key`] of their ids.
pub fn by_name(records: &[Record]) -> Vec<&Record> {
    let mut sorted: Vec<&Record> = records.iter().collect();
    sorted.sort_by_cached_key(|record| natural_key(&record.id));
    sorted
}

#[cfg(test)]
mod tests {
    use super::natural_key;

    #[test]
    fn numbers_count_by_value_and_letters_whatever_their_case_or_accent() {
        let sorted = [
            "9", "10", "e09", "e9", "E10", "e100", "Émile", "Łukasz", "max", "Zoe",
        ];
        assert!(sorted.map(natural_key).is_sorted_by(|one, next| one < next));
    }
}
