//! Decisions go into `adjustments.toml`, beside whatever else is written there.

use serde_json::{Value, json};

use super::{RIGHT, Review, class, grade, page};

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

    let withdrawal = review.save("decide", json!([proposal]));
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

    review.save("withdraw", withdrawal);
    assert_eq!(review.panel("sample-b")["score"], 50.0);
    assert_eq!(desk.read(FILE), before);
}

#[test]
fn what_is_saved_outlasts_a_kill_and_a_stop_writes_every_file() {
    let desk = class("find_fix = false");
    let review = Review::start(&desk);
    review.decide("sample-b", json!({"points": 7}));
    let place =
        json!({"queue": "low", "pages": [page("sample-d")], "share": "", "page": page("sample-d")});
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
    grade(&desk);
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
    assert_eq!(review.post("decide", json!([other, late])).0, 409);
    assert!(!desk.read(FILE).contains("sample-c"));
    review.save("decide", json!([other]));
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
    assert_eq!(
        review
            .post(
                "decide",
                json!([review.proposal("sample-a", json!({"points": -1}))])
            )
            .0,
        422
    );
    assert_eq!(review.post("finish", json!(null)).0, 422);
    assert_eq!(desk.read(FILE), "[[adjust]]\nid = ");
    desk.write(FILE, "");
    assert_eq!(review.panel("sample-b")["score"], 50.0);
}

#[test]
fn a_decision_that_could_not_be_graded_is_not_written() {
    let desk = class("find_fix = false");
    let (before, review) = (desk.read(FILE), Review::start(&desk));
    for change in [
        json!({"score": 101}),
        json!({"attempt": 2}),
        json!({"file": "other.c"}),
        json!({"source": "nowhere.c"}),
        json!({"points": "five"}),
        json!({"rubric": "unknown"}),
    ] {
        let (status, answer) = review.post(
            "decide",
            json!([review.proposal("sample-b", change.clone())]),
        );
        assert_eq!(status, 422, "{change}: {answer}");
    }
    assert_eq!(desk.read(FILE), before);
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
    review.save("decide", json!([slow]));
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
    let mark = |review: &Review| {
        review.save(
            "mark",
            json!({"key": ["sample-a", "sum"], "column": "style", "was": "", "value": "6"}),
        )
    };
    let review = Review::start(&desk);
    review.decide("sample-a", json!({"points": -4}));
    mark(&review);
    drop(review);
    desk.write("class/sample-a/sum.c", RIGHT.replace("a + b", "a"));
    grade(&desk);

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
    let withdrawal = review.decide("sample-a", json!({"attempt": 1}));
    assert_eq!(review.panel("sample-a")["score"], 102.0);
    review.save("withdraw", withdrawal);
    assert_eq!(review.panel("sample-a")["score"], 50.0);

    // The same mark, typed anew, is for the new attempt.
    mark(&review);
    review.decide("sample-a", json!({"points": 1}));
    assert_eq!(review.panel("sample-a")["score"], 57.0);
    drop(review);
    assert_eq!(grade(&desk)["submissions"][0]["score"], 57.0);
}
