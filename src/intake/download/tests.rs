use proptest::prelude::*;

use super::blackboard::BlackboardName as Blackboard;
use super::brightspace::{BrightspaceName as Brightspace, read_time};
use super::canvas::CanvasName as Canvas;
use super::moodle::MoodleName as Moodle;
use crate::lms::seeded;

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_moodle_name_reads_back(student in "[a-zÇ李 ,'_0-9-]{1,20}", id in "[0-9]{1,8}", file in "[a-z_0-9. ]{0,12}") {
        let name = format!("{student}_{id}_assignsubmission_file_{file}");
        prop_assert_eq!(Moodle::parse(&name), Some(Moodle { student: &student, id: Some(&id), plugin: "file", file: &file }));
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
    fn a_brightspace_name_reads_back(
        id in "[0-9]{1,8}", student in "[a-zÇ李,'-]{1,9}( - [a-z]{1,5}| 2026)?", file in "([a-z_0-9.]{1,9}( - 1 2 2026.c)?)?",
    ) {
        let time = "Mar 1, 2026 905 PM";
        let name = format!("{id}-77 - {student} - {time}{}{file}", if file.is_empty() { "" } else { " - " });
        prop_assert_eq!(Brightspace::parse(&name), Some(Brightspace { id: &id, student: &student, time, file: &file }));
    }

    #[test]
    fn what_is_read_from_any_name_is_part_of_it(
        name in "(_|-|\\.|[0-9]{1,21}|é|李|a|LATE|anon|_assignsubmission_|_2026-01-02-03-04-05){0,14}",
    ) {
        prop_assert!(Moodle::parse(&name).is_none_or(|it| name.starts_with(it.student) && name.ends_with(it.file)));
        prop_assert!(Blackboard::parse(&name).is_none_or(|it| name.starts_with(it.prefix)));
        prop_assert!(Canvas::parse_as_group(&name).is_none_or(|it| it.to_return(&name).ends_with(it.file)));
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

#[test]
fn brightspace_times_are_read_in_english() {
    for (written, time) in [
        ("Mar 1, 2026 905 PM", "2026-03-01T21:05"),
        ("Mar 1, 2026 0905 PM", "2026-03-01T21:05"),
        ("Mar 1, 2026 115 AM", "2026-03-01T01:15"),
        ("Mar 1, 2026 1205 AM", "2026-03-01T00:05"),
        ("Mar 1, 2026 1205\u{202F}PM", "2026-03-01T12:05"),
        ("1 March, 2026 905PM", "2026-03-01T21:05"),
        ("01 March 2026 2105", "2026-03-01T21:05"),
        ("1 maart 2026 2105", ""),
        ("Mar 1, 2026 9 PM", ""),
        ("Feb 30, 2026 905 PM", ""),
    ] {
        assert_eq!(read_time(written), time.parse().ok(), "{written}");
    }
    assert_eq!(Brightspace::parse("2026-01 - sample - lab 4"), None);
}
