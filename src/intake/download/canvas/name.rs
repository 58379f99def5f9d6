//! The name that Canvas gives to a file in its download.

use crate::intake::download::names::fits;
use crate::lms::spelling::is_number;

/// `{student}[_LATE]_{user id}_{file id}_{file}`, or `[LATE_]anon_{anonymous id}_{file id}_{file}`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CanvasName<'a> {
    pub student: &'a str,
    pub id: &'a str,
    pub late: bool,
    /// Grows with each upload. 0 for a text or a link, which have none.
    pub upload: u64,
    pub file: &'a str,
}

impl<'a> CanvasName<'a> {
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

    /// The other way to read `name`: with a student that ends in a number, as a group's name may.
    /// `group_1_205_9001_a.c` is user 205 of `group_1`, or user 1 with the file `9001_a.c`.
    pub fn parse_as_group(name: &'a str) -> Option<Self> {
        let first = Self::parse(name).filter(|it| !it.late && it.student != "anon")?;
        let (student, rest) = name.split_at(first.student.len() + 1 + first.id.len());
        Self::after(student, false, &rest[1..]).filter(|it| is_number(it.id))
    }

    /// The name that this file needs in the feedback zip. Canvas takes the first two numbers
    /// between underscores as the ids, so a number that ends a group's name must not stand between
    /// two.
    pub fn to_return(self, name: &str) -> String {
        match self.student.split('_').any(is_number) {
            true => format!(
                "{}-{}",
                self.student.replace('_', "-"),
                &name[self.student.len()..]
            ),
            false => name.to_owned(),
        }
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
