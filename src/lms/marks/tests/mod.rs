mod editing;

use proptest::prelude::*;

use super::*;
use crate::lms::seeded;

const STYLE: Column = Column {
    assignment: "one",
    name: "style",
    max: Points(1000),
};

fn rows<'a>(ids: &[&'a str]) -> Vec<Row<'a>> {
    let row = |id: &&'a str| Row {
        id,
        lms_id: None,
        assignment: "one",
        is_present: true,
    };
    ids.iter().map(row).collect()
}

fn read(bytes: impl AsRef<[u8]>, rows: &[Row], columns: &[Column]) -> Result<MarkSheet> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("marks.csv");
    std::fs::write(&path, bytes).unwrap();
    MarkSheet::read(&path, rows, columns)
}

#[test]
fn a_sheet_reads_the_same_however_a_spreadsheet_saved_it() {
    let class = rows(&["007"]);
    let utf16 = "\u{FEFF}id\tstyle\tcomment\tdays_late\r\n007\t7.5\t\"a,\r\nb\"\t2\r\n";
    for bytes in [
        b"id,assignment,style,comment,days_late\n007,one,7.5,\"a,\nb\",2\n".to_vec(),
        b"sep=;\r\nMarks;;\r\n\r\nDays late;Comment;Style;ID;mine\r\n2,0;\"a,\r\nb\";7,50;7;x\r\n;;;;y".to_vec(),
        b"\xEF\xBB\xBF id , style,comment,days_late\r'007, \"7,500\",\"a,\rb\",2,,\r".to_vec(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        let sheet = read(&bytes, &class, &[STYLE]).unwrap();
        let expected = Entry {
            marks: [("style".to_owned(), Points(750))].into(),
            comment: Some("a,\nb".to_owned()),
            days_late: Some(2),
        };
        assert_eq!(sheet.of("007", "one"), Some(&expected));
        assert!(sheet.completed().is_none());
    }
}

#[test]
fn a_like_name_and_a_repeated_header_are_read_and_an_unused_column_is_named() {
    let class = rows(&["a", "b"]);
    let typed =
        "ID,Comments,Late days,Stlye,\na,Tidy,1,7,\n\u{FEFF}id,comment,days_late\nb,Good,,,x\n";
    let sheet = read(typed, &class, &[STYLE]).unwrap();
    let comment = |sheet: &MarkSheet, id| sheet.of(id, "one").unwrap().comment.clone();
    assert_eq!(comment(&sheet, "a").unwrap(), "Tidy");
    assert_eq!(comment(&sheet, "b").unwrap(), "Good");
    assert_eq!(sheet.of("a", "one").unwrap().days_late, Some(1));
    assert!(sheet.warnings()[0].contains("from \"Stlye\", column 5."));
    let again = read(&sheet.completed().unwrap().after, &class, &[STYLE]).unwrap();
    assert_eq!(again.entries, sheet.entries);

    let both = read("id,Comments,comment\na,Mine,Yours\n", &class, &[]).unwrap();
    assert_eq!(comment(&both, "a").unwrap(), "Yours");
    assert!(both.warnings()[0].contains("from \"Comments\"."));

    let mark = Column {
        name: "comments",
        ..STYLE
    };
    let marked = read("id,Comments\na,4\n", &class, &[mark]).unwrap();
    assert_eq!(comment(&marked, "a"), None);
    assert!(marked.warnings().is_empty());
}

#[test]
fn an_id_survives_a_legacy_code_page() {
    let sheet = read(
        b"id;style\n\xD6rnek I?\xFDk;3\n",
        &rows(&["Örnek Işık", "Ornek"]),
        &[STYLE],
    );
    assert_eq!(
        sheet.unwrap().of("Örnek Işık", "one").unwrap().marks["style"],
        Points(300)
    );
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    let mut class = rows(&["ab", "AB", "c", "d"]);
    class.push(Row {
        assignment: "two",
        ..class[3]
    });
    let columns = [
        STYLE,
        Column {
            assignment: "two",
            ..STYLE
        },
    ];
    for (row, cause) in [
        (&b"c,,10.01"[..], "from 0 to 10"),
        (b"c,,-1", "from 0 to 10"),
        (b"c,,good", "\"good\""),
        (b"c,,7,5,,", "more cells"),
        (b"c,,,,1.5", "whole number"),
        (b"c,,,g\xFCzel", "CSV UTF-8"),
        (b"c,two,1", "no submission for \"two\""),
        (b"cc,,1", "nearest is \"c\""),
        (b"1.2E+11,,1", "rounded"),
        (b",,1", "no id"),
        (b"Ab,,1", "AB, ab"),
        (b"ab,,2", "on line 2"),
        (b"d,,1", "Say which"),
        (b"id,assignment,comment,style", "second header"),
        (b"c,,1,\"open", "never closed"),
    ] {
        let bytes = [b"id,assignment,style,comment,days_late\nab\n", row].concat();
        let error = read(bytes, &class, &columns)
            .err()
            .expect(cause)
            .to_string();
        assert!(
            error.contains("line 3: ") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn rows_and_columns_are_added_around_what_was_typed() {
    let mut class = rows(&["a", "gone", "=b;c"]);
    class[1].is_present = false;
    let columns = [
        STYLE,
        Column {
            name: "tests",
            ..STYLE
        },
    ];
    let sheet = read(b"Lab\r\nID;Style;note\r\na;\"7,5\";\xFE", &class, &columns).unwrap();
    assert_eq!(
        sheet.completed().unwrap().after.escape_ascii().to_string(),
        b"Lab\r\nID;Style;note;tests\r\na;\"7,5\";\xFE;\r\n\"'=b;c\";;;\r\n"
            .escape_ascii()
            .to_string()
    );
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_sheet_that_we_wrote_is_complete(ids in prop::collection::btree_set("[a0=@'\"é,;\t\n-]{1,4}[a-cA-C1]", 2..6)) {
        let class = rows(&ids.iter().map(String::as_str).collect::<Vec<_>>());
        let first = read("", &class[..1], &[]).unwrap();
        let second = read(&first.completed().unwrap().after, &class, &[STYLE]).unwrap();
        let third = read(&second.completed().unwrap().after, &class, &[STYLE]).unwrap();
        prop_assert!(third.completed().is_none());
    }
}
