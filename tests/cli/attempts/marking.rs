//! The rubric, who decided when, several markers, and warnings that are put away.

use super::*;

fn item(points: &str) -> String {
    format!("[rubric.names]\npoints = {points}\ntext = \"Give <constants> names.\"\n")
}

#[test]
fn a_rubric_item_counts_for_all_who_have_it_and_only_the_staff_see_who_gave_it() {
    let desk = course("");
    desk.write("class/bob/frog.c", WRONG);
    hand_in(&desk, right());
    let given = "[[adjust]]\nid = \"ann\"\nrubric = \"names\"\nline = 3\nby = \"Grace\"\n\
                 at = 2026-03-02T09:30:00Z\n[[adjust]]\nid = \"bob\"\nrubric = \"names\"\n";
    let read = entry(
        "bob",
        "settle = \"low-score\"\nby = \"Grace\"\nat = \"Monday\"",
    );
    run(desk.write(ADJUSTMENTS, item("-2") + given + &read), &[]);
    assert_eq!((score(&desk, "ann"), score(&desk, "bob")), (98.0, 0.0));

    let words = "Give &lt;constants&gt; names.";
    let page = desk.read("out/reports/ann.frog.html");
    let listing = page.split("lines listing").nth(1).unwrap();
    let third = listing.split("<li").nth(3).unwrap();
    assert!(
        third.contains(&format!("-2 points on line 3: {words}")),
        "{third}"
    );
    assert_eq!(page.matches(words).count(), 2);
    assert!(!page.contains("Grace") && !page.contains("2026-03-02"));
    assert!(
        desk.read("out/staff/ann.frog.html")
            .contains("(Grace, 2026-03-02T09:30:00Z)")
    );
    // At a score of 0 the points change nothing, but the words still reach the student.
    assert!(desk.read("out/reports/bob.frog.html").contains(words));
    assert!(
        desk.read("out/staff/bob.frog.html")
            .contains("(Grace, Monday)")
    );
    assert_eq!(
        row(&desk, "bob", "frog")["idle_adjustments"],
        serde_json::json!([])
    );

    // A changed item stays with the attempt that it was given for.
    hand_in(&desk, nearly());
    let changed = desk.read(ADJUSTMENTS).replace("= -2", "= -5");
    run(desk.write(ADJUSTMENTS, changed), &[]);
    let ann = row(&desk, "ann", "frog");
    assert_eq!(
        (&ann["attempts"][0]["score"], &ann["score"]),
        (&95.0.into(), &80.0.into())
    );

    grade(desk.write(ADJUSTMENTS, given), &[])
        .exits(2)
        .complains(&["line 1", "no rubric item \"names\""]);
}

#[test]
fn several_markers_sheets_are_read_together_and_must_agree() {
    let desk = course(STYLE);
    let (ada, bo) = (
        "id;style;by;at\nann;7,5;Ada;noon\n",
        "id,style,comment\nANN,7.50,Tidy\n",
    );
    desk.write("out/marks-ada.csv", ada)
        .write("out/marks-bo.csv", bo);
    desk.write("class/bob/frog.c", WRONG);
    let ran = hand_in(&desk, right());
    assert!(!ran.stderr.contains("nothing is read"), "{}", ran.stderr);
    assert_eq!(score(&desk, "ann"), 107.5);
    assert_eq!(row(&desk, "ann", "frog")["comment"], "Tidy");
    assert_eq!(
        desk.read("out/marks-ada.csv"),
        "id;style;by;at;assignment;attempt\nann;7,5;Ada;noon;frog;1\n"
    );
    assert!(desk.read(MARKS).ends_with("ann,frog,1,,,\nbob,frog,1,,,\n"));

    grade(desk.write(MARKS, "id,style\nbob,1\nann,8\n"), &[])
        .exits(2)
        .complains(&[
            "\"8\" in out/marks.csv, line 3",
            "\"7.5\" in out/marks-ada.csv, line 2",
        ]);
}

#[test]
fn a_warning_that_is_put_away_is_settled_and_stays_in_the_json() {
    let desk = handed_in("", right());
    // One of these is warned of before the grading, and one after it.
    desk.write(MARKS, "id,mine\nann,x\n");
    decide(&desk, "ann", "points = 5");
    let printed = ["nothing is read", "have no effect"];
    let warnings = run(&desk, &["--format", "json"]).complains(&printed).json()["warnings"].clone();
    let open = || {
        desk.read("out/index.html")
            .matches("<p data-warning=")
            .count()
    };
    assert_eq!(open(), 2);

    for warning in warnings.as_array().unwrap() {
        let entry = format!("[[put_away]]\nwarning = {warning}\nby = \"Ada\"\n");
        desk.write(ADJUSTMENTS, desk.read(ADJUSTMENTS) + &entry);
    }
    let ran = run(&desk, &["--format", "json"]);
    assert_eq!((&ran.json()["warnings"], open()), (&warnings, 0));
    let page = desk.read("out/index.html");
    let settled = page.split_once("Settled").unwrap().1;
    for words in printed {
        assert!(
            !ran.stderr.contains(words) && settled.contains(words),
            "{words}"
        );
    }
}
