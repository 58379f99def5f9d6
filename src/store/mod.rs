//! A result folder: the students, every attempt that they handed in, the evidence, and the TA's
//! decisions and marks. Its pages, tables and gradebooks are made from these, and can be deleted.

mod add;
pub mod adjustments;
mod attempt;
mod binding;
mod decisions;
mod files;
mod folder;
mod format1;
mod format2;
mod identity;
mod ids;
mod imported;
mod marked;
pub mod marks;
mod names;
mod saving;
mod setup;
mod sources;
mod term;
mod times;
mod uploads;

pub use attempt::Attempt;
pub use binding::Questions;
pub use decisions::Applied;
pub use files::Files;
pub use folder::{Saved, Store, is_result_folder, read_json};
pub use names::{
    GRADEBOOK, GRADES, INDEX, MARKS, PLACES, RESULTS, is_further_sheet, staff_page, student_page,
};
pub use setup::{LastCourse, Location};
pub use term::{News, Row, Shown, Term};
pub use uploads::{Upload, upload_files};
