//! One case of an exercise: what the program is given, and what it has to print, return and leave.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, OnceLock};

use regex::bytes::{NoExpand, Regex};

use super::Exercise;
use crate::assignment::text_output::{Circumstances, Extract};
use crate::error::with_staff_part;
use crate::outcome::{Explanation, Fault, Judgement, Verdict};
use crate::sandbox::{Ending, Files, Invocation, Run};
use crate::text;
use crate::trial::{Case, Effects, FixedText, PuzzleCase, Undecided};

/// Every program's `argv[0]`. In an output or an answer it may stand for the program's usual name.
static RUN_AS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\./program").expect("the pattern is valid"));

/// What the course says of a right run. The first solution supplies the rest, except for the status,
/// which is then not checked.
#[derive(Clone, Default)]
pub struct Stated {
    pub answer: Option<Arc<[u8]>>,
    pub status: Option<i32>,
    pub files: Option<Arc<Files>>,
}

impl Stated {
    /// For another input than that of `case`: the solution's files count unless `case` waives them.
    pub(super) fn like(case: &dyn Case) -> Self {
        let is_waived = case.effects().is_some_and(|it| it.waives_files);
        Self {
            files: is_waived.then(Arc::default),
            ..Self::default()
        }
    }
}

/// What a right program prints, and what else it does.
type RightRun = (Arc<[u8]>, Effects);

#[derive(Clone)]
pub struct ExerciseCase {
    exercise: Exercise,
    invocation: Arc<Invocation>,
    stated: Stated,
    right: OnceLock<Result<RightRun, Undecided>>,
    /// That of the program whose outputs are judged, if it is known.
    fixed_text: Option<Arc<FixedText>>,
}

impl ExerciseCase {
    pub fn new(exercise: &Exercise, invocation: Invocation, stated: Stated) -> Self {
        Self {
            exercise: exercise.clone(),
            invocation: Arc::new(invocation),
            stated,
            right: OnceLock::new(),
            fixed_text: None,
        }
    }

    /// Takes what is not stated from `run`, a run of the first solution.
    pub(super) fn complete_from(&self, run: &Run) {
        self.right.get_or_init(|| Ok(self.completed(run)));
    }

    fn completed(&self, run: &Run) -> RightRun {
        let Stated {
            answer,
            status,
            files,
        } = self.stated.clone();
        let written = || {
            let mut files = run.files.clone();
            files.retain(|path, bytes| self.invocation.files.get(path) != Some(bytes));
            Arc::new(files)
        };
        let effects = Effects {
            status,
            waives_files: files.as_ref().is_some_and(|it| it.is_empty()),
            files: files.unwrap_or_else(written),
        };
        (answer.unwrap_or_else(|| run.stdout[..].into()), effects)
    }

    /// Runs every solution, and says how one fails this case.
    pub fn objection(&self) -> Result<Option<String>, Undecided> {
        let Some(programs) = &self.exercise.programs else {
            return Ok(None);
        };
        for solution in &programs.solutions {
            let run = programs.solve(solution, &self.invocation)?;
            self.complete_from(&run);
            let judgement = self.judge_run(&run)?;
            if judgement.verdict != Verdict::Accepted {
                let summary = format!("{} gets {}", solution.name, judgement.label());
                return Ok(Some(with_staff_part(summary, judgement.message)));
            }
        }
        Ok(None)
    }

    fn right(&self) -> Result<&RightRun, Undecided> {
        let solve = || {
            let programs = self.exercise.programs.as_ref();
            match programs.and_then(|programs| Some((programs, programs.solutions.first()?))) {
                Some((programs, first)) => {
                    Ok(self.completed(&programs.solve(first, &self.invocation)?))
                }
                None if self.stated.answer.is_some() => {
                    Ok(self.completed(&Run::printing(Vec::new())))
                }
                None => Err(Undecided(format!(
                    "{} has no `solution` in grader.toml, so nothing tells the answer",
                    self.exercise.title
                ))),
            }
        };
        self.right
            .get_or_init(solve)
            .as_ref()
            .map_err(Undecided::clone)
    }

    /// A case whose answer has no match, such as a usage message, is compared whole.
    fn extract(&self, answer: &[u8]) -> Option<&Extract> {
        (self.exercise.extract.as_ref()).filter(|it| it.finds_any_in(answer))
    }

    /// The first file that `run` has not left as it must, and what is wrong with it.
    fn wrong_file(&self, run: &Run) -> Option<(&str, &[u8], String)> {
        let (_, effects) = self.right().ok()?;
        effects.files.iter().find_map(|(path, expected)| {
            let says = match run.files.get(path) {
                None => "is not there when the program ends, or is no regular file".to_owned(),
                Some(left) if self.accepts_file(left, expected) => return None,
                Some(left) if left.is_empty() => "is empty".to_owned(),
                Some(left) if self.invocation.files.get(path) == Some(left) => {
                    "is unchanged".to_owned()
                }
                Some(_) if text::is_text(expected) => "differs from the expected one".to_owned(),
                Some(left) => {
                    let same = left.iter().zip(expected).take_while(|it| it.0 == it.1);
                    let (at, size) = (same.count(), text::count(left.len(), "byte"));
                    let differs = format!("differs from the expected one at offset {at}");
                    match left.len() == expected.len() {
                        true => format!(
                            "{differs}: it has the byte {:#04x} in place of {:#04x}. Its size is right",
                            left[at], expected[at]
                        ),
                        false => format!("{differs}. It has {size}, and should have {}", expected.len()),
                    }
                }
            };
            let says = format!("the file {} {says}", text::one_line(path));
            Some((path.as_str(), &expected[..], says))
        })
    }

    fn accepts_file(&self, left: &[u8], expected: &[u8]) -> bool {
        left == expected
            || text::is_text(expected) && self.exercise.comparison.accepts(left, expected)
    }
}

impl Case for ExerciseCase {
    fn input(&self) -> &[u8] {
        &self.invocation.stdin
    }

    fn invocation(&self) -> Cow<'_, Invocation> {
        Cow::Borrowed(&self.invocation)
    }

    fn as_puzzle(&self) -> Option<&dyn PuzzleCase> {
        None
    }

    fn for_program(&self, fixed_text: &Arc<FixedText>) -> Option<Arc<dyn Case>> {
        Some(Arc::new(Self {
            fixed_text: Some(fixed_text.clone()),
            ..self.clone()
        }))
    }

    fn size(&self) -> (usize, usize) {
        (self.invocation.bytes(), 0)
    }

    /// Nothing tells what an input asks for, so its length stands in.
    fn work(&self) -> u64 {
        1 + self.invocation.bytes() as u64 / 4
    }

    fn answer(&self) -> Result<Arc<[u8]>, Undecided> {
        Ok(self.right()?.0.clone())
    }

    fn effects(&self) -> Option<&Effects> {
        let (_, effects) = self.right().ok()?;
        (effects.status.is_some() || !effects.files.is_empty() || effects.waives_files)
            .then_some(effects)
    }

    fn judge(&self, output: &[u8]) -> Result<Judgement, Undecided> {
        let (answer, programs) = (self.answer()?, self.exercise.programs.as_ref());
        if let Some((programs, checker)) = programs.and_then(|it| Some((it, it.checker.as_ref()?)))
        {
            return programs.check(checker, self.input(), &answer, output);
        }
        let comparison = self.exercise.comparison;
        let circumstances = Circumstances {
            input: self.input(),
            fixed_text: self.fixed_text.as_deref(),
        };
        let compare = |output: &[u8], answer: &[u8]| match self.extract(answer) {
            Some(extract) => extract.judge(comparison, output, answer, circumstances),
            None => comparison.judge(output, answer, circumstances),
        };
        let judgement = compare(output, &answer);
        if judgement.verdict != Verdict::Accepted
            && [output, &answer].iter().any(|it| RUN_AS.is_match(it))
        {
            let usual = NoExpand(self.exercise.usual_name.as_bytes());
            let [output, answer] =
                [output, &answer].map(|it| RUN_AS.replace_all(it, usual.clone()));
            let renamed = compare(&output, &answer);
            if renamed.verdict.is_right() {
                return Ok(renamed);
            }
        }
        Ok(judgement)
    }

    fn judge_run(&self, run: &Run) -> Result<Judgement, Undecided> {
        let printed = self.judge(&run.stdout)?;
        if !printed.verdict.is_right() {
            return Ok(printed);
        }
        if let (Some(wanted), Ending::Exited(status)) = (self.stated.status, run.ending)
            && status != wanted
        {
            let says = format!(
                "the exit status is {status}, but has to be {wanted}: that is what main returns, or what exit() is given"
            );
            return Ok(Judgement::faulty(Fault::ExitStatus, None, says));
        }
        let wrong = self.wrong_file(run);
        Ok(wrong.map_or(printed, |(.., says)| {
            Judgement::faulty(Fault::WrongFile, None, says)
        }))
    }

    /// With a checker or an `extract`, the answer is only one of many, so a diff against it would mislead.
    fn explain(&self, output: &[u8]) -> Explanation {
        match self.answer() {
            Ok(answer) if !self.exercise.has_checker() && self.extract(&answer).is_none() => {
                self.exercise.comparison.explain(output, &answer)
            }
            _ => Explanation::default(),
        }
    }

    fn explain_file(&self, run: &Run) -> Option<Explanation> {
        let (path, expected, _) = self.wrong_file(run).filter(|it| text::is_text(it.1))?;
        let left = run.files.get(path).map_or(&[][..], Vec::as_slice);
        Some(Explanation {
            file: Some(text::one_line(path)),
            ..self.exercise.comparison.explain(left, expected)
        })
    }
}
