//! Decisions go into `adjustments.toml`, beside whatever else is written there.

use serde_json::{Value, json};

use super::{RIGHT, Review, class, graded_class, mark, page};

const FILE: &str = "results/adjustments.toml";

#[test]
fn a_choice_gives_the_score_that_it_showed_and_is_undone_without_a_trace() {
    let desk = class("");
    let (before, review) = (desk.read(FILE), Review::start(&desk));
    let choice = &review.panel("sample-b")["items"][0]["choices"][1];
    assert_eq!(choice["changes"], json!([{"accept_fix": 15}]));
    let proposal = review.proposal("sample-b", choice["changes"][0].clone());
    assert_eq!(
        review.save("preview", json!([proposal])),
        json!([{"score": 85.0}])
    );

    review.does(json!({"decide": [proposal]}));
    let panel = review.panel("sample-b");
    assert_eq!(
        (&panel["score"], &panel["items"]),
        (&json!(85.0), &json!([]))
    );
    let written = desk.read(FILE);
    assert!(
        written.starts_with(&before) && written.contains("by = \"marker\"\nat = 2"),
        "{written}"
    );
    assert!(review.get(&page("sample-b")).contains("marker"));

    review.undo();
    assert_eq!(review.panel("sample-b")["score"], 50.0);
    assert_eq!(desk.read(FILE), before);
}

#[test]
fn what_is_saved_outlasts_a_kill_and_a_stop_writes_every_file() {
    let desk = class("find_fix = false");
    let review = Review::start(&desk);
    review.decide("sample-b", json!({"points": 7}));
    let place = json!({"queue": "low", "pages": [page("sample-d")], "assignment": "", "part": 1, "parts": 1, "page": page("sample-d")});
    review.save("place", place.clone());
    drop(review);

    let review = Review::start(&desk);
    assert_eq!(review.panel("sample-b")["score"], 57.0);
    assert_eq!(
        serde_json::from_str::<Value>(&review.get("api/class")).unwrap()["place"],
        place
    );
    review.decide("sample-c", json!({"score": 12.5}));
    assert!(review.stop().contains("grades.csv"));
    let written = ["grades.csv", "index.html", &page("sample-c")]
        .map(|it| desk.read(&format!("results/{it}")));
    assert!(written.iter().all(|it| it.contains("12.5")));
    graded_class(&desk);
    assert_eq!(desk.read("results/grades.csv"), written[0]);
}

#[test]
fn an_edit_by_hand_is_taken_up_and_a_decision_in_ignorance_of_it_is_refused() {
    let desk = class("find_fix = false");
    let review = Review::start(&desk);
    let (late, other) = (
        review.proposal("sample-b", json!({"points": 1})),
        review.proposal("sample-c", json!({"points": 2})),
    );
    let by_hand = "# agreed in class\r\n[[adjust]]\r\nid = 'sample-b'   # the appeal\r\npoints = 9\r\nreason = 'Upheld.'";
    desk.write(FILE, by_hand);
    assert_eq!(review.act(json!({"decide": [other, late]})).0, 409);
    assert!(!desk.read(FILE).contains("sample-c"));
    review.does(json!({"decide": [other]}));
    assert!(desk.read(FILE).starts_with(by_hand));
    assert_eq!(
        ["sample-b", "sample-c"].map(|it| review.panel(it)["score"].take()),
        [59.0, 2.0]
    );

    desk.write(FILE, "[[adjust]]\nid = ");
    assert!(
        review.glance("sample-b")["problem"]
            .as_str()
            .unwrap()
            .contains("adjustments.toml")
    );
    let proposal = review.proposal("sample-a", json!({"points": -1}));
    assert_eq!(review.act(json!({"decide": [proposal]})).0, 422);
    assert_eq!(review.post("finish", json!(null)).0, 422);
    assert_eq!(desk.read(FILE), "[[adjust]]\nid = ");
    desk.write(FILE, "");
    assert_eq!(review.panel("sample-b")["score"], 50.0);
}

#[test]
fn a_decision_that_cannot_be_graded_or_changes_nothing_is_refused_in_the_words_of_its_field() {
    let desk = class("find_fix = false");
    desk.write(FILE, "[rubric.names]\npoints = -1\ntext = 'Names.'\n");
    let (before, review) = (desk.read(FILE), Review::start(&desk));
    for (change, cause) in [
        (json!({"score": 101}), "above the 100 points"),
        (json!({"attempt": 2}), "no attempt 2"),
        (json!({"file": "other.c"}), "other.c"),
        (json!({"source": "nowhere.c"}), "nowhere.c"),
        (json!({"points": "five"}), "must be a number"),
        (json!({"rubric": "unknown"}), "no rubric item"),
        (
            json!({"rubric": "names", "line": 8}),
            "the file has 7 lines",
        ),
        (json!({"points": 0}), "change nothing"),
        (json!({"score": 50}), "change nothing"),
        (json!({"extra_days": 1}), "change nothing"),
        (json!({"settle": "copy"}), "change nothing"),
    ] {
        let proposal = review.proposal("sample-b", change.clone());
        let (status, answer) = review.act(json!({"decide": [proposal]}));
        let error = answer["error"].as_str().unwrap_or_default();
        assert!(
            status == 422 && error.contains(cause) && !error.contains(".toml"),
            "{change}: {answer}"
        );
        assert_eq!(
            review.save("preview", json!([proposal]))[0]["refused"],
            error
        );
    }
    assert_eq!(desk.read(FILE), before);
}

#[test]
fn each_file_to_choose_from_shows_its_score() {
    let desk = class("find_fix = false");
    desk.write("class/sample-e/one.c", RIGHT)
        .write("class/sample-e/two.c", RIGHT.replace("a + b", "a"));
    graded_class(&desk);
    let review = Review::start(&desk);
    let proposals = ["one.c", "two.c"].map(|it| review.proposal("sample-e", json!({"file": it})));
    assert_eq!(
        review.save("preview", json!(proposals)),
        json!([{"score": 100.0}, {"score": 50.0}])
    );
}

#[test]
fn a_decision_that_runs_a_program_shows_its_progress_and_blocks_no_other() {
    let desk = class("find_fix = false");
    let review = Review::start(&desk);
    desk.write(
        "results/mended.c",
        format!(
            "#include <unistd.h>\n{}",
            RIGHT.replace("    scanf", "    sleep(3);\n    scanf")
        ),
    );
    let mut slow = review.proposal("sample-b", json!({"source": "mended.c"}));
    slow["changes"]
        .as_array_mut()
        .unwrap()
        .push(json!({"cpu_ms": 20_000}));
    assert_eq!(
        review.save("preview", json!([slow])),
        json!([{"needs_run": true}])
    );
    review.does(json!({"decide": [slow]}));
    review.decide("sample-c", json!({"points": 3}));
    assert_eq!(review.panel("sample-c")["score"], 3.0);
    assert!(review.glance("sample-b")["progress"].is_string());
    assert!(review.get(&page("sample-b")).contains("sample-b"));
    assert_eq!(review.post("finish", json!(null)).0, 422);
    assert_eq!(review.panel("sample-b")["score"], 100.0);
}

#[test]
fn each_decision_stays_with_the_attempt_that_was_shown() {
    let desk = class("find_fix = false\nmarks = { style = 10 }");
    let review = Review::start(&desk);
    review.decide("sample-a", json!({"points": -4}));
    let mut marked = mark("sample-a", "style", "", "6");
    review.does(marked.clone());
    drop(review);
    desk.write("class/sample-a/sum.c", RIGHT.replace("a + b", "a"));
    graded_class(&desk);

    let review = Review::start(&desk);
    let panel = review.panel("sample-a");
    let choices = panel["items"][0]["choices"].as_array().unwrap().iter();
    let proposals: Vec<Value> = choices
        .map(|it| review.proposal("sample-a", it["changes"][0].clone()))
        .collect();
    assert_eq!(
        review.save("preview", json!(proposals)),
        json!([{"score": 50.0}, {"score": 52.0}, {"score": 102.0}])
    );
    review.decide("sample-a", json!({"attempt": 1}));
    assert_eq!(review.panel("sample-a")["score"], 102.0);
    review.undo();
    assert_eq!(review.panel("sample-a")["score"], 50.0);

    // A page that still shows the first attempt cannot mark the second.
    assert_eq!(review.act(marked.clone()).0, 409);
    marked["mark"]["attempt"] = json!(2);
    review.does(marked);
    review.decide("sample-a", json!({"points": 1}));
    assert_eq!(review.panel("sample-a")["score"], 57.0);
    drop(review);
    assert_eq!(graded_class(&desk)["submissions"][0]["score"], 57.0);
}
