//! The TA's comment.

use std::fs::File;
use std::io::read_to_string;

use crate::gradebook::fill;
use crate::intake::{RIGHT, desk, grade_one_case};

#[test]
fn a_long_comment_is_whole_wherever_it_is_shown() {
    let desk = desk(&[("One_11_assignsubmission_file/frog.c", RIGHT)]);
    grade_one_case(&desk, &["class"]).exits(0);
    let export = "Identifier,Full name,Grade,Maximum grade,Feedback comments\n\
                  Participant 11,One,,10.00,\n";
    // The second is longer than can be typed in the review, but a sheet may hold it.
    for length in [25_000, 32_000] {
        let comment = "Très bien.".repeat(length / 10);
        desk.write("out/marks.csv", format!("id,comment\nOne,{comment}\n"));
        fill(&desk, export, &["--feedback"]).exits(0);
        let results: serde_json::Value =
            serde_json::from_str(&desk.read("out/results.json")).unwrap();
        let student = results["submissions"][0]["report"].as_str().unwrap();
        let staff = student.replace("reports/", "staff/");
        for file in [student, &staff, "gradebook.csv"] {
            let text = desk.read(&format!("out/{file}"));
            assert!(text.contains(&comment), "{length} in {file}");
        }
        let feedback = File::open(desk.path("out/feedback.zip")).unwrap();
        let mut feedback = zip::ZipArchive::new(feedback).unwrap();
        let page = read_to_string(feedback.by_index(0).unwrap()).unwrap();
        assert!(page.contains(&comment), "{length} in the feedback");
    }
}
