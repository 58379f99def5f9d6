use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::lms::seeded;
use crate::store::adjustments::Stamp;
use crate::store::{Attempt, LastCourse};

/// A result folder in which each student has one attempt at `one`, which has the mark `style`.
struct Folder {
    root: TempDir,
    term: Term,
}

impl Folder {
    fn new(ids: &[&str], sheet: impl AsRef<[u8]>) -> Self {
        let (root, term) = (tempfile::tempdir().unwrap(), Term::default());
        let mut folder = Self { root, term }.with_marks("one", &["style"]);
        ids.iter().for_each(|id| folder.hand_in(id, "one"));
        folder.write(MARKS, sheet);
        folder
    }

    fn with_marks(mut self, assignment: &str, names: &[&str]) -> Self {
        let course: &mut LastCourse = self.term.courses.entry(assignment.into()).or_default();
        course.marks = names.iter().map(|&it| (it.into(), Points(1000))).collect();
        self
    }

    fn hand_in(&mut self, id: &str, assignment: &str) {
        let row = self.term.row_mut(id, assignment);
        row.attempts.push(Attempt::default());
        let number = row.attempts.len();
        row.attempts[number - 1].number = number;
        row.show(number);
    }

    fn write(&self, name: &str, sheet: impl AsRef<[u8]>) {
        fs::write(self.root.path().join(name), sheet).unwrap();
    }

    fn bytes(&self, name: &str) -> String {
        let bytes = fs::read(self.root.path().join(name)).unwrap();
        bytes.escape_ascii().to_string()
    }

    fn read(&mut self) -> Result<Sheets> {
        let mut questions = Questions::default();
        let sheets = Sheets::read(self.root.path(), &mut self.term, &mut questions)?;
        questions.check().map(|()| sheets)
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Sheets, &Term) -> Result<()>) -> Result<()> {
        let mut sheets = self.read()?;
        edit(&mut sheets, &self.term)?;
        sheets.save(&Store::open(self.root.path())?)?;
        self.read().map(drop)
    }

    fn complete(&mut self) {
        let key = |(id, name, row): (&str, &str, &crate::store::Row)| {
            (id.into(), name.into(), row.latest())
        };
        let counting = self.term.rows().map(key).collect();
        let complete = |sheets: &mut Sheets, term: &Term| {
            sheets.complete(term, &counting);
            Ok(())
        };
        self.edit(complete).unwrap();
    }

    fn set(&mut self, [id, column, value]: [&str; 3]) -> Result<()> {
        let (by, at) = ("Ada".to_owned(), jiff::Timestamp::UNIX_EPOCH);
        let key = (id.into(), "one".into(), 1);
        self.edit(|it, term| it.set(term, &key, column, value, &Stamp { by, at }))
    }

    fn entry(&self, id: &str) -> &Entry {
        &self.term.row(id, "one").unwrap().marked[&1]
    }
}

fn escaped(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref().escape_ascii().to_string();
    bytes.replace("NOW", "1970-01-01T00:00:00Z")
}

#[test]
fn a_sheet_reads_the_same_however_a_spreadsheet_saved_it_and_after_it_is_filled_in() {
    let utf16 = "\u{FEFF}id\tstyle\tcomment\tdays_late\r\n007\t7.5\t\"a,\r\nb\"\t2\r\n";
    for bytes in [
        b"id,assignment,attempt,style,comment,days_late\n007,ONE,1.0,7.5,\"a,\nb\",2\n".to_vec(),
        b"sep=;\r\nMarks;;\r\n\r\nDays late;Comment;Style;ID;mine\r\n2,0;\"a,\r\nb\";7,50;7;x\r\n;;;;y".to_vec(),
        b"\xEF\xBB\xBF id , style,comment,days_late\r'007, \"7,500\",\"a,\rb\",2,,\r".to_vec(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        let mut folder = Folder::new(&["007"], bytes);
        folder.complete();
        let expected = Entry {
            marks: [("style".to_owned(), Points(750))].into(),
            comment: Some("a,\nb".to_owned()),
            days_late: Some(2),
        };
        assert_eq!(folder.entry("007"), &expected);
    }
}

#[test]
fn a_like_name_and_a_repeated_header_are_read_and_an_unused_column_is_named() {
    let typed = "ID,Comments,Late days,Stlye,,Attempts\na,Tidy,1,7,,3\n\u{FEFF}id,comment,days_late\nb,Good,,,x\n";
    let mut folder = Folder::new(&["a", "b"], typed);
    folder.complete();
    assert_eq!(folder.entry("a").cells()[COMMENT], "Tidy");
    assert_eq!(folder.entry("b").cells()[COMMENT], "Good");
    assert_eq!(folder.entry("a").days_late, Some(1));
    let warning = folder.read().unwrap().warnings().next().unwrap();
    assert!(
        warning.contains("from \"Stlye\", column 5, \"Attempts\"."),
        "{warning}"
    );

    folder.write(MARKS, "id,Comments,comment\na,Mine,Yours\n");
    folder.complete();
    assert_eq!(folder.entry("a").cells()[COMMENT], "Yours");
}

#[test]
fn marks_are_told_from_each_other_and_from_our_columns() {
    let names = [
        "part 1.1", "part 11", "Part 11", "comments", "attempt", "by", "+",
    ];
    let mut folder = Folder::new(&["a"], "").with_marks("one", &names);
    folder.complete();
    for (value, name) in names.into_iter().enumerate() {
        folder.set(["a", name, &value.to_string()]).unwrap();
    }
    let marks = names
        .into_iter()
        .zip(0..)
        .map(|(name, it)| (name.into(), Points(it * 100)));
    assert_eq!(folder.entry("a").marks, marks.collect());
    assert_eq!(folder.read().unwrap().warnings().count(), 0);
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (row, cause) in [
        (&b"c,,,10.01"[..], "from 0 to 10"),
        (b"c,,,-1", "from 0 to 10"),
        (b"c,,,good", "\"good\""),
        (b"c,,,7,5,,", "more cells"),
        (b"c,,,,,1.5", "whole number"),
        (b"c,,,,g\xFCzel", "CSV UTF-8"),
        (b"c,two,,1", "no submission for the assignment \"two\""),
        (b"c,,2,1", "no attempt 2"),
        (b"c,,0,1", "no attempt 0"),
        (b"cc,,,1", "nearest is \"c\""),
        (b"1.2E+11,,,1", "rounded"),
        (b",,,1", "no id"),
        (b"Ab,,,1", "AB, ab"),
        (b"ab,,,2", "on line 2"),
        (b"d,,,,Tidy", "`assignment`, put one or two"),
        (b"d,one,,1", "`attempt`, put 1 or 2"),
        (b"d,two,,1", "no such mark"),
        (b"id,assignment,attempt,comment,style", "second header"),
        (b"c,,,1,\"open", "never closed"),
    ] {
        let bytes = [b"id,assignment,attempt,style,comment,days_late\nab\n", row].concat();
        let mut folder = Folder::new(&["ab", "AB", "c", "d", "d"], bytes);
        folder.hand_in("d", "two");
        let error = folder.read().err().expect(cause).to_string();
        assert!(error.contains("line 3") && error.contains(cause), "{error}");
    }
}

#[test]
fn rows_and_columns_are_added_around_what_was_typed() {
    let typed = b"Lab\r\nID;Style;note\r\n\xD6rnek I?\xFDk;\"7,5\";\xFE\r\nb;;\r\nc;;ask";
    let mut folder = Folder::new(&["Örnek Işık", "Ornek", "b", "c"], typed);
    folder.complete();
    for id in ["=d;e", "b", "c"] {
        folder.hand_in(id, "one");
    }
    folder.complete();
    let expected = b"Lab\r\nID;Style;note;assignment;attempt\r\n\xD6rnek I?\xFDk;7,5;\xFE;one;1\r\n\
                     c;;ask;one;1\r\nOrnek;;;one;1\r\n\"'=d;e\";;;one;1\r\nb;;;one;2\r\nc;;;one;2\r\n";
    assert_eq!(folder.bytes(MARKS), escaped(expected));
}

#[test]
fn an_edit_adds_what_it_needs_and_keeps_the_rest() {
    let cases: [(&[u8], _, &[u8]); 4] = [
        (
            b"",
            ["b", "style", " 7,5"],
            b"id,assignment,attempt,style,comment,days_late,by,at\nb,one,1,7.5,,,Ada,NOW\n",
        ),
        (
            b"Lab\r\nID;Style;note\r\na; 3;\xFE\r\nB;\"1\"",
            ["b", "style", "7.5"],
            b"Lab\r\nID;Style;note;assignment;attempt;by;at\r\na;3;\xFE;one;1;;\r\nB;7,5;;one;1;Ada;NOW\r\n",
        ),
        (
            b"At,id,style,By\nthen,b,4,Bo\n",
            ["b", "style", ""],
            b"At,id,style,By,assignment,attempt\nNOW,b,,Ada,one,1\n",
        ),
        (
            b"id,style,by,at\nb\n",
            ["b", "comment", "=1+1\r\n- très"],
            "\u{FEFF}id,style,by,at,assignment,attempt,comment\nb,,Ada,NOW,one,1,\"'=1+1\n'- très\"\n".as_bytes(),
        ),
    ];
    for (before, cell, after) in cases {
        let mut folder = Folder::new(&["a", "b"], before);
        folder.set(cell).unwrap();
        assert_eq!(folder.bytes(MARKS), escaped(after));
    }
}

#[test]
fn an_edit_goes_to_each_file_that_holds_the_cell() {
    let mut folder = Folder::new(&["b"], "id,style\nb,\n");
    folder.write("marks-a.csv", "id,style,comment\nb,4,Good\n");
    folder.write("marks-b.csv", "id;style\nb;4,0\n");
    folder.complete();
    let names = [MARKS, "marks-a.csv", "marks-b.csv"];
    for (cell, expected) in [
        (["b", "style", "4"], [false; 3]),
        (["b", "days_late", ""], [false; 3]),
        (["b", "style", "5"], [false, true, true]),
        (["b", "comment", ""], [false, true, false]),
        (["b", "days_late", "1"], [true, false, false]),
    ] {
        let before = names.map(|it| folder.bytes(it));
        folder.set(cell).unwrap();
        let changed = [0, 1, 2].map(|at| before[at] != folder.bytes(names[at]));
        assert_eq!(changed, expected, "{cell:?}");
    }
}

#[test]
fn a_value_that_cannot_be_saved_is_refused_in_words() {
    for (cell, cause) in [
        (["b", "style", "11"], "has to be a number from 0 to 10"),
        (["b", "days_late", "1.5"], "whole number"),
        (["b", "tests", "1"], "one has no mark \"tests\""),
        (["b", "comment", "a\0"], "unreadable character"),
        (["b", "comment", &"a".repeat(30_001)], "at most 30000"),
        (["b", "comment", "très"], "CSV UTF-8"),
    ] {
        let error = Folder::new(&["b"], b"id,note\nb,\xFE\n")
            .set(cell)
            .unwrap_err();
        assert!(
            matches!(&error, Error::Input(it) if it.contains(cause)),
            "{error}"
        );
    }
}

#[test]
fn an_operator_that_a_person_put_in_apostrophes_keeps_them() {
    let typed = "'=' should be '=='; '-' too";
    let mut folder = Folder::new(&["b"], format!("id,comment\nb,{typed}\n"));
    folder.complete();
    assert_eq!(folder.entry("b").comment.as_deref(), Some(typed));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_sheet_that_we_wrote_is_complete(ids in prop::collection::btree_set("[a0=@'\"é,;\t\n-]{1,4}[a-cA-C1]", 2..6)) {
        let mut folder = Folder::new(&Vec::from_iter(ids.iter().map(String::as_str)), "");
        folder.complete();
        let written = folder.bytes(MARKS);
        folder.complete();
        prop_assert_eq!(folder.bytes(MARKS), written);
    }

    #[test]
    fn a_comment_reads_back_as_typed_and_is_no_formula(
        words in "[a5=+@'\"é,;\t\n -]{0,8}[a'=]",
        separator in "[,;\t]",
        is_utf16 in any::<bool>(),
    ) {
        let before = "id,style,comment\r\nb,1,\r\na,2,Kept".replace(',', &separator);
        let before = crate::text::with_mark(is_utf16.then_some(encoding_rs::UTF_16LE), before.into());
        let mut folder = Folder::new(&["a", "b"], before);
        folder.set(["b", "comment", &words]).unwrap();
        prop_assert_eq!(folder.bytes(MARKS).starts_with("\\xff\\xfe"), is_utf16);
        let comment = |id| folder.entry(id).comment.as_deref();
        prop_assert_eq!((comment("a"), comment("b")), (Some("Kept"), Some(words.trim())));
        for part in cell::as_text(&words).split([';', '\n']) {
            prop_assert!(!part.trim_start().starts_with(['=', '+', '-', '@']), "{part}");
        }
    }
}
