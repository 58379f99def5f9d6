//! An action happens once, and undo reverses the last one of its tab.

use std::collections::BTreeMap;

use oorandom::Rand32;

use super::*;

const FILE: &str = "results/adjustments.toml";
const MARKED: &str = "find_fix = false\nmarks = { style = 10 }";
const IDS: [&str; 3] = ["sample-a", "sample-b", "sample-c"];

fn take_back(review: &Review, id: &str, row: usize) -> Value {
    let places = review.panel(id)["decisions"][row]["places"].take();
    json!({"withdraw": review.seen(id, json!({"places": places}))})
}

#[test]
fn an_action_that_is_sent_again_changes_nothing_more_even_after_a_restart() {
    let desk = class(MARKED);
    let review = Review::start(&desk);
    let keys = json!({"name": "names", "item": [-2, "Names."]});
    let give = request("one", json!({"give": review.seen("sample-a", keys)}));
    let first = review.save("act", give.clone());
    let written = desk.read(FILE);
    assert_eq!(review.save("act", give.clone()), first);
    drop(review);
    let review = Review::start(&desk);
    review.save("act", give);
    assert_eq!(desk.read(FILE), written);

    review.decide("sample-b", json!({"points": 1}));
    review.decide("sample-b", json!({"points": 2}));
    let undo = request("one", json!({"undo": {}}));
    for _ in 0..2 {
        review.save("act", undo.clone());
        assert_eq!(review.panel("sample-b")["score"], 51.0);
    }
}

#[test]
fn undo_reverses_each_kind_of_action_whole_and_names_it() {
    let desk = class(MARKED);
    let review = Review::start(&desk);
    let both = json!({"changes": [{"score": 10}, {"settle": "low-score"}], "reason": "Agreed."});
    let item = json!({"name": "names", "item": [-2, "Names."]});
    let actions: [&dyn Fn() -> Value; 8] = [
        &|| json!({"decide": [review.seen("sample-b", both.clone())]}),
        &|| json!({"decide": [review.proposal("sample-b", json!({"score": 20}))]}),
        &|| take_back(&review, "sample-b", 0),
        &|| json!({"give": review.seen("sample-a", item.clone())}),
        &|| json!({"give": review.seen("sample-a", json!({"name": "names", "line": 3}))}),
        &|| json!({"rubric": {"name": "names", "was": [-2, "Names."], "item": [-3, "Name it."]}}),
        &|| json!({"put_away": "a warning"}),
        &|| json!({"decide": [review.proposal("sample-c", json!({"drop": true}))]}),
    ];
    let mut before = Vec::new();
    for action in actions {
        let file = desk.read(FILE);
        before.push((review.does(action())["words"].to_string(), file));
    }
    assert_eq!(
        review.panel("sample-b")["decisions"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    // Typing on in one cell is one action.
    review.does(mark("sample-a", "comment", "", "Go"));
    review.does(mark("sample-a", "comment", "Go", "Good."));
    assert_eq!(
        review.post("act", request("two", json!({"undo": {}}))).0,
        422
    );
    assert!(review.undo().contains("comment"));
    assert!(!desk.read("results/marks.csv").contains("Go"));

    let lines = |text: &str| {
        Vec::from_iter(
            text.lines()
                .filter(|it| !it.is_empty() && !it.starts_with('#'))
                .map(str::to_owned),
        )
    };
    for (words, file) in before.into_iter().rev() {
        assert_eq!(review.undo(), words);
        assert_eq!(lines(&desk.read(FILE)), lines(&file), "{words}");
    }
    assert_eq!(review.act(json!({"undo": {}})).0, 422);
    assert_eq!(review.panel("sample-c")["score"], 0.0);
}

#[test]
fn undo_asks_before_it_reverses_what_was_edited_by_hand() {
    let desk = class(MARKED);
    let review = Review::start(&desk);
    review.decide("sample-b", json!({"points": 3}));
    review.does(mark("sample-b", "style", "", "4"));
    desk.write(FILE, desk.read(FILE).replace("points = 3", "points = 7"));
    desk.write("results/marks.csv", "id,style\nsample-b,5\n");
    for (answer, before, after) in [("skip", 62.0, 62.0), ("anyway", 62.0, 55.0)] {
        let (status, refusal) = review.act(json!({"undo": {}}));
        assert_eq!((status, &refusal["asks"]), (409, &json!(true)));
        assert_eq!(review.panel("sample-b")["score"], before);
        review.does(json!({"undo": {answer: true}}));
        assert_eq!(review.panel("sample-b")["score"], after);
    }
}

fn random_action(review: &Review, random: &mut Rand32, id: &str) -> Value {
    let (panel, amount) = (review.panel(id), random.rand_range(1..9));
    let (decisions, name) = (
        panel["decisions"].as_array().unwrap(),
        format!("item-{}", amount % 2),
    );
    let mut items = panel["rubric"].as_array().unwrap().iter();
    let item = items
        .find(|it| it["name"] == name)
        .map(|it| json!([it["points"], it["text"]]));
    let new_item = json!([-i64::from(amount), "Tidy up."]);
    match (random.rand_range(0..8), item) {
        (0, _) => json!({"decide": [review.proposal(id, json!({"points": -i64::from(amount)}))]}),
        (1, _) => json!({"decide": [review.proposal(id, json!({"score": amount * 10}))]}),
        (2, _) => json!({"decide": [review.proposal(id, json!({"attempt": 1 + amount % 2}))]}),
        (3, _) if !decisions.is_empty() => take_back(review, id, amount as usize % decisions.len()),
        (4 | 5, None) => json!({"give": review.seen(id, json!({"name": name, "item": new_item}))}),
        (4, Some(_)) => json!({"give": review.seen(id, json!({"name": name, "line": amount}))}),
        (5, Some(was)) => json!({"rubric": {"name": name, "was": was, "item": new_item}}),
        _ => {
            let keys = json!({"column": "style", "was": panel["cells"][0]["value"], "value": amount.to_string()});
            json!({"mark": review.seen(id, keys)})
        }
    }
}

#[test]
fn after_random_actions_undos_and_edits_by_hand_the_files_give_the_scores_that_the_page_showed() {
    let desk = class(MARKED);
    desk.write("class/sample-b/sum.c", RIGHT.replace("a + b", "b + a"));
    graded_class(&desk);
    let mut outcomes: BTreeMap<u16, usize> = BTreeMap::new();
    for seed in 0..3 {
        let (review, mut random) = (Review::start(&desk), Rand32::new(seed));
        let scores = || IDS.map(|id| review.panel(id)["score"].take());
        let mut old_copy = desk.read(FILE);
        for _ in 0..40 {
            let id = IDS[random.rand_range(0..3) as usize];
            let tab = ["one", "two"][random.rand_range(0..2) as usize];
            let action = match random.rand_range(0..12) {
                0 => {
                    let entry = format!(
                        "\n[[adjust]]\nid = '{id}'\nfor_attempt = 1\npercent = -5\nreason = 'By hand.'\n"
                    );
                    desk.write(FILE, desk.read(FILE) + &entry);
                    continue;
                }
                1 => {
                    desk.write(FILE, desk.read(FILE).replace("Agreed.", "Agreed at last."));
                    continue;
                }
                2 => {
                    let now = desk.read(FILE);
                    desk.write(FILE, std::mem::replace(&mut old_copy, now));
                    continue;
                }
                3..6 => json!({"undo": {"anyway": random.rand_range(0..2) == 0}}),
                _ => random_action(&review, &mut random, id),
            };
            let (before, sent) = (scores(), request(tab, action.clone()));
            let preview = action
                .get("decide")
                .map(|it| review.save("preview", it.clone())[0].take());
            let (status, answer) = review.post("act", sent.clone());
            *outcomes.entry(status).or_default() += 1;
            let after = scores();
            if status != 200 {
                assert!(status < 500 && after == before, "{action}: {answer}");
                continue;
            }
            if let Some(preview) = preview {
                assert_eq!(preview["score"], review.panel(id)["score"], "{action}");
            }
            review.save("act", sent);
            assert_eq!(scores(), after, "{action} again");
            let is_undone =
                action.get("undo").is_none() && after != before && action.get("mark").is_none();
            if is_undone && random.rand_range(0..3) == 0 {
                review.save("act", request(tab, json!({"undo": {}})));
                assert_eq!(scores(), before, "{action} undone");
            }
        }
        let shown = scores();
        drop(review);
        let graded = graded_class(&desk);
        assert_eq!(
            [0, 1, 2].map(|it| graded["submissions"][it]["score"].clone()),
            shown,
            "seed {seed}"
        );
    }
    assert!(
        outcomes[&200] > 40 && outcomes[&409] > 0 && outcomes[&422] > 0,
        "{outcomes:?}"
    );
}
