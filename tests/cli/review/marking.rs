//! Marks, the rubric, and finishing.

use serde_json::json;

use super::{Review, class, mark};

const MARKED: &str = "find_fix = false\nmarks = { style = 10 }";

#[test]
fn a_mark_is_saved_unless_it_is_wrong_or_another_has_typed_one() {
    let desk = class(MARKED);
    let review = Review::start(&desk);
    assert_eq!(
        review.does(mark("sample-a", "style", "", "7,5"))["value"],
        "7.5"
    );
    let comment = "=1+1, \"well\" done\n<b>ç</b>";
    assert_eq!(
        review.does(mark("sample-a", "comment", "", comment))["value"],
        comment
    );
    assert_eq!(review.panel("sample-a")["score"], 107.5);
    assert!(
        review
            .get("reports/sample-a.sum.html")
            .contains("&lt;b&gt;ç")
    );

    let before = desk.read("results/marks.csv");
    assert!(before.contains("marker"), "{before}");
    assert_eq!(review.act(mark("sample-a", "style", "7.5", "11")).0, 422);
    let (status, answer) = review.act(mark("sample-a", "style", "", "3"));
    assert_eq!((status, &answer["theirs"]), (409, &json!("7.5")));
    assert_eq!(desk.read("results/marks.csv"), before);

    desk.write("results/marks-second.csv", "id;style\nsample-b;4\n");
    assert_eq!(review.panel("sample-b")["score"], 54.0);
}

#[test]
fn changing_a_rubric_item_changes_it_for_all_who_have_it() {
    let desk = class("find_fix = false");
    let review = Review::start(&desk);
    let (first, second) = (json!([-2, "Name it."]), json!([-5, "Name the sum."]));
    // Giving it and then pinning it charges it once.
    for keys in [
        json!({"name": "names", "item": first}),
        json!({"name": "names", "line": 5}),
    ] {
        review.does(json!({"give": review.seen("sample-a", keys)}));
    }
    assert_eq!(
        review.panel("sample-a")["decisions"][0]["rubric"],
        json!(["names", 5])
    );
    review.decide("sample-b", json!({"rubric": "names"}));
    review.does(json!({"rubric": {"name": "names", "was": first, "item": second}}));
    assert_eq!(
        ["sample-a", "sample-b"].map(|it| review.panel(it)["score"].take()),
        [95.0, 45.0]
    );
    assert!(
        review
            .get("reports/sample-a.sum.html")
            .contains("Name the sum.")
    );
    assert_eq!(
        review
            .act(json!({"rubric": {"name": "names", "was": first, "item": first}}))
            .0,
        409
    );
    assert_eq!(
        review
            .act(json!({"rubric": {"name": "names", "was": second, "item": null}}))
            .0,
        422
    );
}

#[test]
fn finishing_fills_in_the_gradebook_and_says_who_is_left_out() {
    let desk = class(MARKED);
    let students = ["a", "b", "c", "d"]
        .map(|it| format!("\"Sample, {it}\",{},sample-{it},One,\n", it.as_bytes()[0]));
    desk.write(
        "export.csv",
        format!(
            "Student,ID,SIS Login ID,Section,sum (7)\n    Points Possible,,,,110\n{}",
            students.concat()
        ),
    );
    desk.grader(&["grade", "-o", "results", "--gradebook", "export.csv"])
        .exits(0);
    let review = Review::start(&desk);
    for id in ["sample-a", "sample-b", "sample-c"] {
        review.does(mark(id, "style", "", "8"));
    }
    let finished = review.save("finish", json!(null));
    assert_eq!(finished["uploads"][0]["file"], "gradebook.csv");
    assert_eq!(
        finished["left_out"],
        json!([{"why": "A mark is lacking", "who": ["sample-d (sum)"]}])
    );
    assert!(review.get("gradebook.csv").contains("sample-a,One,108"));

    // The review goes on afterwards.
    review.does(mark("sample-d", "style", "", "1"));
    assert!(!review.stop().contains("Left out"));
    assert!(
        desk.read("results/gradebook.csv")
            .contains("sample-d,One,1")
    );
}
