//! One assignment's cases, read and decided before any program runs.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::case_files::{self, CaseFile, Origin};
use super::config::BUILT_IN;
use super::groups::{self, Group};
use super::{Config, Settings, files_of, read_exercise_case};
use crate::assignment::{Assignment, Observation};
use crate::digest::Digest;
use crate::error::{Error, Result, with_staff_part};
use crate::intake::{self, Source};
use crate::outcome::{CaseResult, Judgement, Points, Rule, Verdict};
use crate::trial::{Case, FixedText, Trial};
use crate::{rules, text};

/// Everything that grades one assignment.
#[derive(Clone)]
pub struct Suite {
    name: &'static str,
    pub assignment: Assignment,
    pub settings: Settings,
    /// The folder of the cases, or [`BUILT_IN`].
    pub origin: String,
    pub groups: Vec<Group>,
    /// The code that the course handed out.
    pub starter: Option<Source>,
    /// By group, then by name. Never empty.
    pub cases: Vec<SuiteCase>,
}

#[derive(Clone)]
pub struct SuiteCase {
    pub name: String,
    /// An index into the suite's groups.
    pub group: usize,
    pub case: Arc<dyn Case>,
    /// What a correct program prints.
    pub answer: Arc<[u8]>,
    /// The time that the course's solutions need for it on this machine, with a margin. It is
    /// measured, so it belongs in no result and no digest.
    pub needed_ms: u64,
    pub origin: Origin,
}

impl SuiteCase {
    /// `trial` of this case, as evidence for hints.
    pub fn observation<'a>(&'a self, trial: &'a Trial) -> Observation<'a> {
        Observation {
            case: &self.name,
            input: self.case.input_text(),
            answer: &self.answer,
            judgement: &trial.judgement,
            output: &trial.stdout,
        }
    }
}

impl Suite {
    /// The suite in `cases/` beside the user's `grader.toml`, or else a puzzle's built-in one.
    pub fn configured(config: &Config, name: &'static str) -> Result<Self> {
        let settings = config.settings(name).clone();
        let (origin, files) = match config.cases_of(name) {
            Some(folder) => {
                let has_hidden = settings.groups.iter().any(|it| it.hidden);
                let files = case_files(&folder, usize::MAX, &settings);
                (
                    folder.display().to_string(),
                    conceal(files, name, has_hidden)?,
                )
            }
            None if settings.kind.is_exercise() => {
                return Err(Error::Input(format!(
                    "the exercise {name} has no cases. Put NAME.in and NAME.ans files into cases/{name}/, beside {}",
                    config.name()
                )));
            }
            None => (
                BUILT_IN.to_owned(),
                case_files::built_in(name, &settings.kind),
            ),
        };
        let is_flat = settings.groups.is_empty() && files.iter().all(|it| it.group.is_empty());
        let groups = match is_flat {
            true => vec![Group::loose(&settings)],
            false => groups::resolve(config, name, &settings, &files)?,
        };
        Self::read(name, settings, origin, groups, files)
    }

    /// The `.in` files in `folder`, equally weighted.
    pub fn loose(config: &Config, name: &'static str, folder: &Path) -> Result<Self> {
        let settings = config.settings(name).clone();
        let (groups, files) = (
            vec![Group::loose(&settings)],
            case_files(folder, 1, &settings)?,
        );
        Self::read(name, settings, folder.display().to_string(), groups, files)
    }

    fn read(
        name: &'static str,
        mut settings: Settings,
        origin: String,
        mut groups: Vec<Group>,
        mut files: Vec<CaseFile>,
    ) -> Result<Self> {
        let mut assignment = settings.assignment(name)?;
        let group_of = |file: &CaseFile| groups.iter().position(|group| group.name == file.group);
        files.sort_by(|a, b| (group_of(a), &a.stem).cmp(&(group_of(b), &b.stem)));
        let read = |file: CaseFile| {
            let path = file.origin.path().display();
            let case = match assignment.as_exercise() {
                Some(exercise) => read_exercise_case(exercise, file.origin.path(), &file.bytes)?,
                None => assignment
                    .read_case(&text::decode(&file.bytes))
                    .map_err(|bad| Error::at_line(&path, bad.line, bad.cause))?,
            };
            let answer = case.answer().map_err(|undecided| {
                Error::Input(format!("{path} cannot be used as a case: {undecided}"))
            })?;
            let name = match group_of(&file) {
                Some(_) => format!("{}/{}", file.group, file.stem),
                None => file.stem.clone(),
            };
            Ok(SuiteCase {
                name,
                group: group_of(&file).unwrap_or(0),
                needed_ms: (assignment.as_exercise())
                    .map_or(0, |it| it.needed_ms(&case.invocation())),
                case: case.into(),
                answer,
                origin: file.origin,
            })
        };
        let read = |file: CaseFile| {
            let is_hidden = group_of(&file).is_some_and(|it| groups[it].hidden);
            conceal(read(file), name, is_hidden)
        };
        // Collected in two steps, so that the error is always that of the first bad file.
        let cases: Vec<Result<SuiteCase>> = files.into_par_iter().map(read).collect();
        let cases = cases.into_iter().collect::<Result<Vec<SuiteCase>>>()?;
        if let Assignment::Exercise(exercise) = &mut assignment {
            if exercise.extracts_nothing(cases.iter().map(|it| &*it.answer)) {
                return Err(Error::Input(format!(
                    "the `extract` of {name} finds nothing in any answer in {origin}; check the pattern"
                )));
            }
            let succeeds = |case: &dyn Case| case.status().unwrap_or(0) == 0;
            let visible = cases.iter().filter(|it| !groups[it.group].hidden);
            if let Some(first) = visible.map(|it| &*it.case).find(|&it| succeeds(it)) {
                exercise.model_on(first);
            }
        }
        settings.leave_room_for(cases.iter().map(|it| it.answer.len()).max().unwrap_or(0));
        for group in &mut groups {
            group.written = settings.limits.under(group.written);
            group.limits = group.written.usual();
        }
        let mut suite = Self {
            name,
            assignment,
            starter: settings
                .starter
                .as_deref()
                .map(intake::course_source)
                .transpose()?,
            settings,
            origin,
            groups,
            cases,
        };
        if suite.settings.penalties.contains_key(&Rule::NoLeaks) {
            suite.settings.leak_free_files |= rules::solutions_are_leak_free(&suite)?;
        }
        Ok(suite)
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn group_of(&self, case: &SuiteCase) -> &Group {
        &self.groups[case.group]
    }

    pub fn max_score(&self) -> Points {
        groups::max_score(&self.settings, &self.groups)
    }

    /// Covers the name and the input of every case, and all else that an exercise's case holds.
    pub fn digest(&self) -> String {
        let add = |digest: Digest, case: &SuiteCase| {
            let digest = digest.bytes(&case.name).bytes(case.case.input());
            match self.settings.kind.is_exercise() {
                true => {
                    let rest = files_of(&*case.case, &[]).into_iter().skip(2);
                    rest.fold(digest.bytes(&case.answer), |all, (path, bytes)| {
                        all.bytes(path).bytes(bytes)
                    })
                }
                false => digest,
            }
        };
        self.cases.iter().fold(Digest::default(), add).hex()
    }

    /// The indices of the visible cases, or of the hidden ones, from the simplest to the hardest
    /// to follow by hand.
    pub fn by_size(&self, hidden: bool) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.cases.len()).collect();
        order.retain(|&index| self.group_of(&self.cases[index]).hidden == hidden);
        order.sort_by_key(|&index| self.cases[index].case.size());
        order
    }

    /// `judgements`, one a case, under the names of their cases.
    pub fn results(&self, judgements: Vec<Judgement>) -> Vec<CaseResult> {
        let result = |(case, judgement): (&SuiteCase, Judgement)| CaseResult {
            name: case.name.clone(),
            group: case.group,
            judgement,
        };
        self.cases.iter().zip(judgements).map(result).collect()
    }

    /// The judgements of a right program.
    pub fn all_accepted(&self) -> Vec<Judgement> {
        vec![Judgement::plain(Verdict::Accepted, String::new()); self.cases.len()]
    }

    /// The indices of all cases, from the least work for a right program to the most.
    pub fn by_work(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.cases.len()).collect();
        order.sort_by_key(|&index| (self.cases[index].case.work(), self.cases[index].case.size()));
        order
    }

    /// Whether a program is built, and run on each visible case, as it is with no `grader.toml` at all.
    pub fn runs_as_built_in(&self) -> bool {
        if self.settings.kind.is_exercise() {
            return false;
        }
        let defaults = Config::built_in().settings(self.name);
        let built_in = case_files::built_in(self.name(), &defaults.kind).into_iter();
        let built_in: BTreeMap<String, Vec<u8>> = built_in
            .map(|it| (format!("{}/{}", it.group, it.stem), it.bytes))
            .collect();
        let is_built_in = |case: &SuiteCase| {
            built_in
                .get(&case.name)
                .is_some_and(|bytes| bytes == case.case.input())
                && self.group_of(case).limits == defaults.usual_limits()
        };
        (&self.settings.source, &self.settings.compile) == (&defaults.source, &defaults.compile)
            && self.settings.kind == defaults.kind
            && (self.cases.iter()).all(|case| self.group_of(case).hidden || is_built_in(case))
    }

    /// This suite for a submission that the TA has given at least `cpu_ms` for each case.
    pub fn granting(&self, cpu_ms: u32) -> Self {
        let mut suite = self.clone();
        suite.settings.limits = self.settings.limits.granting(cpu_ms);
        suite.settings.is_time_granted = true;
        for group in &mut suite.groups {
            group.written = group.written.granting(cpu_ms);
            group.limits = group.written.usual();
        }
        suite
    }

    /// This suite for the program built from `source`, whose fixed text tells what is layout.
    pub fn for_program(&self, source: &Source) -> Cow<'_, Self> {
        let mut suite = Cow::Borrowed(self);
        if self.assignment.is_exercise() {
            let fixed_text = Arc::new(FixedText::of(source));
            for SuiteCase { case, .. } in &mut suite.to_mut().cases {
                *case = case.for_program(&fixed_text).unwrap_or(case.clone());
            }
        }
        suite
    }

    /// This suite cut down to the case called `name`, which is then worth all the points.
    pub fn only(mut self, name: &str) -> Option<Self> {
        self.cases.retain(|case| case.name == name);
        let case = self.cases.first_mut()?;
        let group = &self.groups[std::mem::take(&mut case.group)];
        self.groups = vec![Group {
            hidden: group.hidden,
            ..Group::sole(&group.name, group.written)
        }];
        // One case can neither earn marks nor prove a fix.
        self.settings = Settings {
            marks: BTreeMap::new(),
            find_fix: false,
            fix_fee: None,
            ..self.settings
        };
        Some(self)
    }
}

/// Keeps the error of `read` for the staff if it `may_be_hidden`, since it names and quotes a case.
fn conceal<T>(read: Result<T>, assignment: &str, may_be_hidden: bool) -> Result<T> {
    read.map_err(|cause| match may_be_hidden {
        true => Error::Input(with_staff_part(
            format!("a case of {assignment} cannot be used, which is the course's fault"),
            cause,
        )),
        false => cause,
    })
}

fn case_files(folder: &Path, depth: usize, settings: &Settings) -> Result<Vec<CaseFile>> {
    let files = case_files::in_folder(folder, depth, &settings.kind)?;
    if files.is_empty() {
        let folder = folder.display();
        return Err(Error::Input(format!(
            "{folder} holds no case; looked for files named NAME.in"
        )));
    }
    Ok(files)
}
