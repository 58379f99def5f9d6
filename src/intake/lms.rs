//! The names that Moodle, Canvas and Blackboard give to the entries of a download.

/// `{full name}_{participant id}_assignsubmission_{plugin}[_{file}]`
#[derive(Debug, PartialEq, Eq)]
pub struct Moodle<'a> {
    pub student: &'a str,
    pub id: &'a str,
    /// Empty for the folder that holds the student's files.
    pub file: &'a str,
}

impl<'a> Moodle<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        let (prefix, rest) = name.split_once("_assignsubmission_")?;
        let (student, id) = prefix.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let file = rest.split_once('_').map_or("", |(_, file)| file);
        Some(Self { student, id, file })
    }
}

/// `{student}[_LATE]_{user id}_{file id}_{file}`, or `[LATE_]anon_{anonymous id}_{file id}_{file}`
#[derive(Debug, PartialEq, Eq)]
pub struct Canvas<'a> {
    pub student: &'a str,
    pub id: &'a str,
    pub late: bool,
    /// Grows with each upload. 0 for a text or a link, which have none.
    pub upload: u64,
    pub file: &'a str,
}

impl<'a> Canvas<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        let anonymous = name.strip_prefix("LATE_").unwrap_or(name);
        if let Some(rest) = anonymous
            .strip_prefix("anon_")
            .filter(|it| !it.starts_with("LATE_"))
        {
            return Self::after("anon", anonymous != name, rest);
        }
        name.match_indices('_').find_map(|(at, _)| {
            let student = &name[..at];
            let on_time = student
                .strip_suffix("_LATE")
                .or(student.strip_suffix("_late"));
            let parsed = Self::after(
                on_time.unwrap_or(student),
                on_time.is_some(),
                &name[at + 1..],
            );
            parsed.filter(|parsed| is_number(parsed.id))
        })
    }

    fn after(student: &'a str, late: bool, rest: &'a str) -> Option<Self> {
        let (id, rest) = rest.split_once('_')?;
        let (upload, file) = match rest {
            "text.html" | "link.html" => (0, rest),
            _ => {
                let (upload, file) = rest.split_once('_').filter(|(it, _)| is_number(it))?;
                (upload.parse().ok()?, file)
            }
        };
        (!file.is_empty()).then_some(Self {
            student,
            id,
            late,
            upload,
            file,
        })
    }

    /// The file's name without the `-1` or the UUID that Canvas adds to a name that it has seen.
    pub fn own_name(&self) -> String {
        const UUID: &str = "-########-####-####-####-############";
        let without_suffix = |at: usize| {
            let (stem, ending) = self.file.split_at(at);
            let uuid = stem
                .len()
                .checked_sub(UUID.len())
                .and_then(|at| stem.split_at_checked(at));
            let uuid = uuid.filter(|(_, uuid)| fits(uuid, UUID, u8::is_ascii_hexdigit));
            let count = stem
                .rsplit_once('-')
                .filter(|(_, it)| is_number(it) && it.len() <= 2);
            let (own, _) = uuid.or(count).filter(|(own, _)| !own.is_empty())?;
            Some(format!("{own}{ending}"))
        };
        // The suffix stands before the whole of an ending such as `.tar.gz`.
        let dots = self.file.rmatch_indices('.').map(|(at, _)| at);
        let own = dots.chain([self.file.len()]).find_map(without_suffix);
        own.unwrap_or_else(|| self.file.to_owned())
    }
}

/// `{assignment}_{username}_attempt_YYYY-MM-DD-HH-MM-SS`, then `_{file}` or the receipt's `.txt`
#[derive(Debug, PartialEq, Eq)]
pub struct Blackboard<'a> {
    /// `{assignment}_{username}`. Either may hold underscores.
    pub prefix: &'a str,
    /// "attempt", in the site's language.
    pub word: &'a str,
    pub time: &'a str,
    /// `None` for the receipt.
    pub file: Option<&'a str>,
}

impl<'a> Blackboard<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        const TIME: &str = "####-##-##-##-##-##";
        name.match_indices('_').find_map(|(at, _)| {
            let (time, rest) = name[at + 1..].split_at_checked(TIME.len())?;
            let (prefix, word) = name[..at].rsplit_once('_')?;
            let file = match rest {
                ".txt" => None,
                _ => Some(rest.strip_prefix('_').filter(|file| !file.is_empty())?),
            };
            (fits(time, TIME, u8::is_ascii_digit) && prefix.contains('_')).then_some(Self {
                prefix,
                word,
                time,
                file,
            })
        })
    }
}

/// The longest start that all `names` share and that ends in `separator`.
pub fn shared_prefix<'a>(names: &[&'a str], separator: char) -> &'a str {
    let first = names.first().copied().unwrap_or_default();
    let mut prefixes = first.rmatch_indices(separator).map(|(at, _)| &first[..=at]);
    let is_shared = |prefix: &&str| {
        names
            .iter()
            .all(|name| name.len() > prefix.len() && name.starts_with(prefix))
    };
    prefixes.find(is_shared).unwrap_or_default()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is `pattern` with a digit in the place of each `#`.
fn fits(text: &str, pattern: &str, is_digit: fn(&u8) -> bool) -> bool {
    let mut pairs = text.bytes().zip(pattern.bytes());
    text.len() == pattern.len()
        && pairs.all(|(byte, place)| {
            if place == b'#' {
                is_digit(&byte)
            } else {
                byte == place
            }
        })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::intake::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_moodle_name_reads_back(student in "[a-zÇ李 ,'_0-9-]{1,20}", id in "[0-9]{1,8}", file in "[a-z_0-9. ]{0,12}") {
            let name = format!("{student}_{id}_assignsubmission_file_{file}");
            prop_assert_eq!(Moodle::parse(&name), Some(Moodle { student: &student, id: &id, file: &file }));
        }

        #[test]
        fn a_canvas_name_reads_back(
            student in "[b-zç李]{0,9}(_[a-k]{1,5})?", late: bool, id in "[0-9]{1,8}", upload: u64,
            file in "[a-z_0-9. ]{1,12}",
        ) {
            let name = format!("{student}{}_{id}_{upload}_{file}", if late { "_LATE" } else { "" });
            prop_assert_eq!(Canvas::parse(&name), Some(Canvas { student: &student, id: &id, late, upload, file: &file }));
        }

        #[test]
        fn a_blackboard_name_reads_back(
            prefix in "[A-Za-zé_0-9 ]{1,12}_[a-z_.0-9]{1,9}", time in "20[0-9]{2}(-[0-9]{2}){5}",
            file in proptest::option::of("[a-z_0-9. -]{1,12}"),
        ) {
            let end = file.as_ref().map_or(".txt".to_owned(), |file| format!("_{file}"));
            let name = format!("{prefix}_attempt_{time}{end}");
            let expected = Blackboard { prefix: &prefix, word: "attempt", time: &time, file: file.as_deref() };
            prop_assert_eq!(Blackboard::parse(&name), Some(expected));
        }

        #[test]
        fn what_is_read_from_any_name_is_part_of_it(
            name in "(_|-|\\.|[0-9]{1,21}|é|李|a|LATE|anon|_assignsubmission_|_2026-01-02-03-04-05){0,14}",
        ) {
            prop_assert!(Moodle::parse(&name).is_none_or(|it| name.starts_with(it.student) && name.ends_with(it.file)));
            prop_assert!(Blackboard::parse(&name).is_none_or(|it| name.starts_with(it.prefix)));
            prop_assert!(Canvas::parse(&name).is_none_or(|it| name.ends_with(it.file) && it.own_name().len() <= it.file.len()));
        }
    }

    #[test]
    fn canvas_names_without_a_student_or_a_file() {
        let read = |name| Canvas::parse(name).map(|it| (it.student, it.id, it.late, it.file));
        assert_eq!(
            read("LATE_anon_x7Qp2_88_a.c"),
            Some(("anon", "x7Qp2", true, "a.c"))
        );
        assert_eq!(
            read("onesample_12_link.html"),
            Some(("onesample", "12", false, "link.html"))
        );
        assert_eq!(read("sample_12_a.c"), None);
    }

    #[test]
    fn only_the_suffix_that_canvas_adds_is_removed() {
        for (stored, own) in [
            ("a-1.c", "a.c"),
            ("a-2.c.txt", "a.c.txt"),
            ("a-3.tar.gz", "a.tar.gz"),
            ("a-0f8fad5b-d9cb-469f-a165-70867728950e.c", "a.c"),
            ("a-1234567.c", "a-1234567.c"),
            ("a (1).c", "a (1).c"),
        ] {
            let name = format!("sample_1_2_{stored}");
            assert_eq!(Canvas::parse(&name).unwrap().own_name(), own);
        }
    }
}
