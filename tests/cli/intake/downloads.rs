//! Classes as Moodle, Canvas, Blackboard, Brightspace and GitHub Classroom hand them out.

use super::*;

fn download(files: &Files) -> Value {
    let desk = desk(&[]);
    desk.write("download.zip", zip(files));
    results(&desk, &["download.zip"])
}

#[test]
fn moodle() {
    let json = download(&[
        ("Sample One_11_assignsubmission_file/frog.c", RIGHT),
        (
            "Sample One_11_assignsubmission_onlinetext/onlinetext.html",
            b"<p>hello</p>",
        ),
        ("Sample One_12_assignsubmission_file_/frog.c", WRONG),
        ("Sample_Two_13_assignsubmission_file_frog.c", RIGHT),
        (
            "Sample Three_14_assignsubmission_file/lab.zip",
            &zip(&[("frog.c", RIGHT)]),
        ),
        (
            "Sample Four_15_assignsubmission_onlinetext/onlinetext.html",
            b"<p>sorry</p>",
        ),
        ("by-mail/frog.c", RIGHT),
    ]);
    assert_eq!(
        outcomes(&json),
        [
            "Sample Four: missing",
            "Sample One (11): 100",
            "Sample One (12): 0",
            "Sample Three: 100",
            "Sample_Two: 100",
            "by-mail: 100"
        ]
    );
    assert_eq!(student(&json, "Sample_Two")["lms_id"], "13");
}

#[test]
fn canvas() {
    let included = [b"#include \"util.h\"\n", RIGHT].concat();
    let json = download(&[
        ("onesample_11_900_frog-1.c", &included),
        ("onesample_11_901_util-1.h", b""),
        ("twosample_12_999_frog.c", WRONG),
        ("twosample_LATE_12_1000_frog-2.c", RIGHT),
        ("twosample_13_902_Frog-1.c", RIGHT),
        ("threesample_14_text.html", b"<p>sorry</p>"),
    ]);
    assert_eq!(
        outcomes(&json),
        [
            "onesample: 100",
            "threesample: missing",
            "twosample (12): 100",
            "twosample (13): 0"
        ]
    );
    assert_eq!(student(&json, "onesample")["late"], false);
    assert_eq!(student(&json, "twosample (12)")["late"], true);
    says(
        &student(&json, "twosample (12)")["notes"],
        &["2 attempts", "latest"],
    );
    says(&student(&json, "twosample (13)")["rules"], &["Frog.c"]);
    assert_eq!(
        ignored(&json),
        ["threesample_14_text.html", "twosample_12_999_frog.c"]
    );
}

#[test]
fn names_that_only_look_like_those_of_canvas_stay_apart() {
    for course in ["lab_4", "ceng_140"] {
        let names = ["1001", "1002", "1003"].map(|id| format!("{course}_{id}_frog.c"));
        let json = download(&names.each_ref().map(|name| (&**name, RIGHT)));
        assert_eq!(
            outcomes(&json),
            names.map(|name| name.replace(".c", ": 100"))
        );
    }
}

#[test]
fn blackboard() {
    let json = download(&[
        (
            "Lab_4_s_one_attempt_2026-03-01-09-00-00.txt",
            b"Name: Sample One (s_one)\r\n",
        ),
        ("Lab_4_s_one_attempt_2026-03-01-09-00-00_frog.c", WRONG),
        ("Lab_4_s_one_attempt_2026-03-02-08-00-00_frog.c", RIGHT),
        (
            "Lab_4_s_two_attempt_2026-03-01-09-00-00.txt",
            b"Name: Sample Two (s_two)\n",
        ),
        ("Lab_4_three_attempt_2026-03-01-09-00-00_frog.c", RIGHT),
        (
            "Lab_4_three_attempt_2026-03-02-09-00-00_report.pdf",
            b"%PDF-",
        ),
    ]);
    assert_eq!(
        outcomes(&json),
        ["s_one: 100", "s_two: missing", "three: 100"]
    );
    says(
        &student(&json, "s_one")["notes"],
        &["2 attempts", "2026-03-02-08-00-00"],
    );
    assert_eq!(ignored(&json).len(), 4);
}

#[test]
fn a_blackboard_receipt_settles_where_the_username_starts() {
    let json = download(&[
        (
            "Lab 4_s_one_poging_2026-03-01-09-00-00.txt",
            b"Naam: Sample One (s_one)\n",
        ),
        ("Lab 4_s_one_poging_2026-03-01-09-00-00_frog.c", RIGHT),
    ]);
    assert_eq!(outcomes(&json), ["s_one: 100"]);
}

#[test]
fn brightspace() {
    let included = [b"#include \"util.h\"\n", RIGHT].concat();
    let json = download(&[
        ("index.html", b"<html>"),
        ("11-7 - Sample One - Mar 1, 2026 905 PM/frog.c", WRONG),
        ("11-7 - Sample One - Mar 1, 2026 1005 PM/frog.c", RIGHT),
        ("12-7 - Sample One - Mar 1, 2026 905 PM/frog.c", WRONG),
        (
            "13-7 - Sample - Two - Mar 1, 2026 0905 PM - frog.c",
            &included,
        ),
        ("13-7 - Sample - Two - Mar 1, 2026 0905 PM - util.h", b""),
        (
            "14-7 - Sample Three - 1 maart 2026 2105/lab.zip",
            &zip(&[("frog.c", RIGHT)]),
        ),
        ("15-7 - Sample Four - 1 maart 2026 2105/frog.c", WRONG),
        ("15-7 - Sample Four - 1 april 2026 2105/frog.c", RIGHT),
    ]);
    assert_eq!(
        outcomes(&json),
        [
            "Sample - Two: 100",
            "Sample Four: error",
            "Sample One (11): 100",
            "Sample One (12): 0",
            "Sample Three: 100"
        ]
    );
    assert_eq!(student(&json, "Sample - Two")["lms_id"], "13");
    says(
        &student(&json, "Sample One (11)")["notes"],
        &["2 attempts", "2026-03-01-22-05"],
    );
    says(&student(&json, "Sample Four")["advice"], &["English"]);
}

#[test]
fn code_in_a_text_box_is_for_the_ta_to_decide() {
    let pasted: &[u8] = b"<p>#include &lt;stdio.h&gt;</p><p>int main(void) {}</p>";
    for (name, word) in [
        (
            "Sample_1_assignsubmission_onlinetext/onlinetext.html",
            "pasted",
        ),
        (
            "Sample_1_assignsubmission_onlinetext_onlinetext.html",
            "pasted",
        ),
        ("sample_1_text.html", "pasted"),
        ("sample_1_link.html", "link"),
        ("Lab_sample_attempt_2026-03-01-09-00-00.txt", "pasted"),
    ] {
        let json = results(&desk(&[(name, pasted)]), &["class", "-a", "frog"]);
        let submission = &json["submissions"][0];
        assert_eq!(submission["status"], "error", "{name}");
        says(&submission["message"], &[word]);
        says(
            &submission["advice"],
            &["source", name.split('/').next().unwrap()],
        );
    }
}

#[test]
fn github_classroom() {
    let json = download(&[
        ("lab-4-submissions/lab-4-sample-a/.git/HEAD", b""),
        ("lab-4-submissions/lab-4-sample-a/frog.c", RIGHT),
        ("lab-4-submissions/lab-4-b/.git/HEAD", b""),
        ("lab-4-submissions/lab-4-b/.github/grader/frog.c", RIGHT),
    ]);
    assert_eq!(outcomes(&json), ["lab-4-b: missing", "lab-4-sample-a: 100"]);
    assert_eq!(student(&json, "lab-4-sample-a")["lms_id"], "sample-a");
}
