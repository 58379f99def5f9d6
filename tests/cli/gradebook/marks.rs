//! Marks that the TA types into `marks.csv`.

use super::*;

#[test]
fn a_cell_waits_for_its_mark_and_nothing_typed_is_lost() {
    let desk = desk(&[("11/frog.c", RIGHT), ("12/frog.c", NEARLY)]);
    desk.write("grader.toml", "[frog]\nmarks = { style = 10 }\n");
    let export = |first: &str| {
        format!("Student,ID,Section,Lab (1)\nPoints Possible,,,110\nOne,11,A,{first}\nTwo,12,A,5\n")
    };
    let json = fills(&desk, &export(""), utf8, &[])
        .complains(&["still empty in marks.csv"])
        .json();
    assert!(flags(&json, "11").contains(&"unmarked"));
    assert_eq!(
        desk.read("out/marks.csv"),
        "id,assignment,attempt,style,comment,days_late\n11,frog,1,,,\n12,frog,1,,,\n"
    );

    let typed = "Lab 4;;;\r\nID;Style;Comment;mine\r\n11;7,5;Tidy;ask\r\n12;;;\r\n";
    desk.write("out/marks.csv", typed)
        .write("class/13/frog.c", WRONG);
    let json = fills(&desk, &export("<>107.5>"), utf8, &[]).json();
    assert_eq!(student(&json, "11")["comment"], "Tidy");
    assert_eq!(
        desk.read("out/marks.csv"),
        "Lab 4;;;\r\nID;Style;Comment;mine;assignment;attempt\r\n11;7,5;Tidy;ask;frog;1\r\n12;;;;frog;1\r\n13;;;;frog;1\r\n"
    );

    desk.write("out/marks.csv", "id,style\n11,7\n12,11\n");
    grade_one_case(&desk, &["class"])
        .exits(2)
        .complains(&["marks.csv, line 3", "0 to 10"]);
}
