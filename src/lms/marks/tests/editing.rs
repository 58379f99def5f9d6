use std::fs;

use super::*;

/// `a` handed in two assignments, and `b` one.
fn class() -> Vec<Row<'static>> {
    let mut class = rows(&["a", "b", "a"]);
    class[2].assignment = "two";
    class
}

const COLUMNS: [Column; 2] = [
    STYLE,
    Column {
        assignment: "two",
        name: "tests",
        ..STYLE
    },
];

/// The files that change, by name, if `cell` is set in a folder of `files`.
fn edit(files: &[(&str, &[u8])], [id, column, value]: [&str; 3]) -> Result<Vec<(String, Vec<u8>)>> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let edit = Edit {
        id,
        assignment: "one",
        column,
        value,
        stamp: ["Ada", "noon"],
    };
    let edited = edit.apply(&folder.path().join("marks.csv"), &class(), &COLUMNS)?;
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    Ok(edited
        .into_iter()
        .map(|it| (name(&it.path), it.after))
        .collect())
}

#[test]
fn an_edit_adds_what_it_needs_and_keeps_the_rest() {
    let cases: [(&[u8], _, &[u8]); 7] = [
        (
            b"",
            ["b", "style", " 7,5"],
            b"id,assignment,style,tests,comment,days_late,by,at\nb,one,7.5,,,,Ada,noon\n",
        ),
        (
            b"Lab\r\nID;Style;note\r\na; 3;\xFE\r\nB;\"1\"",
            ["b", "style", "7.5"],
            b"Lab\r\nID;Style;note;by;at\r\na; 3;\xFE;;\r\nB;\"7,5\";;Ada;noon",
        ),
        (
            b"At,id,style,By\nthen,b,4,Bo\n",
            ["b", "style", ""],
            b"At,id,style,By\nnoon,b,,Ada\n",
        ),
        (
            b"id,by,at\nb\n",
            ["b", "comment", "=1+1\r\n- très"],
            "\u{FEFF}id,by,at,comment\nb,Ada,noon,\"'=1+1\n'- très\"\n".as_bytes(),
        ),
        (
            b"id,style,by,at\nb,1,,\n",
            ["a", "style", "2"],
            b"id,style,by,at,assignment\nb,1,,,\na,2,Ada,noon,one\n",
        ),
        // A row for both assignments is split only where the cell would be for both.
        (
            b"id,style,tests,by,at\na,1,2,,\n",
            ["a", "style", "3"],
            b"id,style,tests,by,at\na,3,2,Ada,noon\n",
        ),
        (
            b"id,style,tests,days_late,by,at\na,1,2,3,,\n",
            ["a", "days_late", "0"],
            b"id,style,tests,days_late,by,at,assignment\na,1,,0,Ada,noon,one\na,,2,3,,,two\n",
        ),
    ];
    for (before, cell, after) in cases {
        let edited = edit(&[("marks.csv", before)], cell).unwrap();
        let shown = |bytes: &[u8]| bytes.escape_ascii().to_string();
        assert_eq!(shown(&edited[0].1), shown(after));
        let warnings = read(after, &class(), &COLUMNS).unwrap().warnings;
        assert!(
            warnings.iter().all(|it| it.contains("from \"note\".")),
            "{warnings:?}"
        );
    }
}

#[test]
fn an_edit_goes_to_each_file_that_holds_the_cell() {
    let files: [(&str, &[u8]); 3] = [
        ("marks.csv", b"id,style\nb,\n"),
        ("marks-ada.csv", b"id,style,comment\nb,4,Good\n"),
        ("marks-bo.csv", b"id;style\nb;4,0\n"),
    ];
    let changed = |cell| -> Vec<String> {
        let edited = edit(&files, cell).unwrap();
        edited.into_iter().map(|(name, _)| name).collect()
    };
    assert_eq!(
        changed(["b", "style", "5"]),
        ["marks-ada.csv", "marks-bo.csv"]
    );
    assert_eq!(changed(["b", "comment", ""]), ["marks-ada.csv"]);
    assert_eq!(changed(["b", "days_late", "1"]), ["marks.csv"]);
    assert!(changed(["b", "style", "4"]).is_empty());
    assert!(changed(["b", "days_late", ""]).is_empty());
}

#[test]
fn a_value_that_cannot_be_saved_is_refused_in_words() {
    for (cell, cause) in [
        (["b", "style", "11"], "has to be a number from 0 to 10"),
        (["b", "days_late", "1.5"], "whole number of days"),
        (["b", "tests", "1"], "one has no mark \"tests\""),
        (["c", "style", "1"], "no submission"),
        (["b", "comment", "a\0"], "unreadable character"),
        (["b", "comment", &"a".repeat(30_001)], "at most 30000"),
        (["b", "comment", "très"], "CSV UTF-8"),
    ] {
        let error = edit(&[("marks.csv", b"id,note\nb,\xFE\n")], cell).unwrap_err();
        assert!(
            matches!(&error, crate::error::Error::Input(it) if it.contains(cause)),
            "{error}"
        );
    }
}

#[test]
fn an_operator_that_a_person_put_in_apostrophes_keeps_them() {
    let typed = "'=' should be '=='; '-' too";
    let sheet = read(format!("id,comment\nb,{typed}\n"), &class(), &[]).unwrap();
    assert_eq!(
        sheet.of("b", "one").unwrap().comment.as_deref(),
        Some(typed)
    );
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_comment_reads_back_as_typed_and_is_no_formula(
        words in "[a5=+@'\"é,;\t\n -]{0,8}[a'=]",
        separator in "[,;\t]",
        is_utf16 in any::<bool>(),
    ) {
        let before = "id,style,comment\r\nb,1,\r\na,2,Kept".replace(',', &separator);
        let before = crate::text::with_mark(is_utf16.then_some(encoding_rs::UTF_16LE), before.into());
        let after = edit(&[("marks.csv", &before)], ["b", "comment", &words]).unwrap().remove(0).1;
        prop_assert_eq!(after.starts_with(b"\xFF\xFE"), is_utf16);
        let sheet = read(&after, &class(), &COLUMNS).unwrap();
        let comment = |id| sheet.of(id, "one").unwrap().comment.as_deref();
        prop_assert_eq!((comment("a"), comment("b")), (Some("Kept"), Some(words.trim())));
        for part in cell::as_text(&words).split([';', '\n']) {
            prop_assert!(!part.trim_start().starts_with(['=', '+', '-', '@']), "{part}");
        }
    }
}
