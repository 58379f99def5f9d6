//! The files that Finish offers.

use super::*;

#[test]
fn finishing_offers_each_assignments_own_gradebook() {
    let desk = class("");
    let export = "Student,ID,SIS Login ID,Section,Sum (7),Frog (8)\nPoints Possible,,,,10,10\n\
        One,1,sample-a,A,,\n";
    desk.write("export.csv", export)
        .write("week2/sample-a/frog.c", "");
    let start = [
        "grade",
        "-o",
        "results",
        "--quick",
        "--gradebook",
        "export.csv",
    ];
    for week in [
        &["--column", "Sum"][..],
        &["week2", "-a", "frog", "--column", "Frog"],
    ] {
        desk.grader(&[&start, week].concat()).exits(0);
    }
    let review = Review::start(&desk);
    let finished = review.save("finish", json!(null));
    let uploads = finished["uploads"].as_array().unwrap().iter();
    let files: Vec<&Value> = uploads.map(|it| &it["file"]).collect();
    assert_eq!(files, ["gradebook-frog.csv", "gradebook-sum.csv"]);
    assert_eq!(finished["uploads"][0]["assignments"], json!(["frog"]));
    let lack = json!({"who": "sample-b (sum)", "page": page("sample-b"), "what": "lacks frog"});
    assert!(finished["undecided"].as_array().unwrap().contains(&lack));
    assert!(
        review
            .get("gradebook-sum.csv")
            .ends_with("One,1,sample-a,A,10\n")
    );
}
