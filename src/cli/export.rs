//! `grader export`.

use super::Exit;
use super::options::CourseArgs;
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    course: CourseArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    args.course.course()?;
    Err(Error::Grader("this build has no `export`".to_owned()))
}
