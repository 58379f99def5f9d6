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
        let (stem, ending) = self
            .file
            .split_at(self.file.rfind('.').unwrap_or(self.file.len()));
        let without_uuid = stem
            .len()
            .checked_sub(37)
            .and_then(|at| stem.split_at_checked(at));
        let without_uuid = without_uuid.filter(|(_, uuid)| {
            fits(
                uuid,
                "-########-####-####-####-############",
                u8::is_ascii_hexdigit,
            )
        });
        let without_count = stem
            .rsplit_once('-')
            .filter(|(_, count)| is_number(count) && count.len() <= 2);
        match without_uuid.or(without_count) {
            Some((own, _)) if !own.is_empty() => format!("{own}{ending}"),
            _ => self.file.to_owned(),
        }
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
