//! Builds a submission's record from the evidence, the course's points and the TA's decisions.

use super::evidence::{AskedFor, Evidence};
use super::{command, what_if};
use crate::c::compile;
use crate::course::Suite;
use crate::flags::{out_of_time, zero_by_rule};
use crate::intake::{Source, Submission, Work};
use crate::lms::times::Lateness;
use crate::outcome::{
    Adjustment, Details, Fix, Flag, FlagName, Mark, Record, RuleCheck, RuleResult, SourceText,
    StaffOnly, Status,
};
use crate::score::{self, Change, Decision, ProgramResults, Score, Scoring, Settleable};
use crate::store::marks;

const UNREAD_CONFIG: &str =
    "a grader.toml in a submission's folder is never read unasked; --config names one to use";

/// What a record takes from the class and its result folder.
#[derive(Default)]
pub struct RecordContext<'a> {
    pub decisions: &'a [Decision],
    pub marked: Option<&'a marks::Entry>,
    pub report: Option<String>,
    /// The `grader check` that repeats this, if the reader can run one.
    pub command: Option<String>,
    /// What comparing with the class found: copies, and assignments that were not handed in.
    pub staff: StaffOnly,
}

pub fn record(
    suite: &Suite,
    found: &Submission,
    evidence: Evidence,
    context: RecordContext<'_>,
) -> Record {
    let AskedFor {
        runs,
        rules,
        fix,
        is_explained,
    } = evidence.shown();
    let (settings, decisions) = (&suite.settings, context.decisions);
    // The text of a patched line would give the fix away.
    let fix_rules: Vec<RuleCheck> = fix
        .iter()
        .flat_map(|(_, rules)| rules)
        .map(without_line)
        .collect();
    let (cases, all_accepted) = (
        suite.results(runs.judgements),
        suite.results(fix.iter().flat_map(|_| suite.all_accepted()).collect()),
    );
    let marks = hand_marks(suite, context.marked);
    let lateness = |extra_days| lateness(suite, found, context.marked, runs.status, extra_days);
    let scoring = Scoring {
        settings,
        groups: &suite.groups,
        own: (runs.status != Status::Error).then_some(ProgramResults {
            cases: &cases,
            rules: &rules,
        }),
        fix: fix.as_ref().map(|(mended, _)| {
            (
                ProgramResults {
                    cases: &all_accepted,
                    rules: &fix_rules,
                },
                mended.edits,
            )
        }),
        marks: &marks,
        days_late: &|extra_days| match lateness(extra_days)? {
            Lateness::Days(days) => Some(days),
            Lateness::Unknown(_) => None,
        },
    };
    let (score, effects) = scoring.score(decisions);
    let fix = fix.map(|(mended, _)| mended).zip(score.fix);

    let mut staff = context.staff;
    // A verified fix is the better evidence of a near miss, so its flag replaces that of the runs.
    let near_miss =
        |(mended, offer): &(_, _)| what_if::fix_flag(&scoring, decisions, &score, mended, offer);
    staff.flags.extend(fix.iter().map(near_miss));
    let still_applies = |flag: &Flag| {
        flag.name != FlagName::NearMiss
            || (fix.is_none() && score::loses_points(settings, &suite.groups, &cases))
    };
    let of_runs = runs.flags.into_iter().filter(still_applies);
    staff
        .flags
        .extend(of_runs.map(|flag| what_if::with_offer(flag, &scoring, decisions, &score)));
    let zero = zero_by_rule::find(&scoring, decisions, &score);
    let is_zero_confirmed =
        zero.is_some() && zero_by_rule::is_confirmed(decisions, &score.penalties);
    staff.flags.extend(zero.filter(|_| !is_zero_confirmed));
    if found.standing.draft {
        staff.flags.push(Flag::new(
            FlagName::Draft,
            "the LMS holds this as a draft that was never submitted".to_owned(),
        ));
    }
    let score_details = what_if::score_details(&scoring, decisions, &score, found, context.marked);
    if !score_details.is_set_by_hand && runs.status != Status::Missing {
        if let Some(Lateness::Unknown(reason)) = lateness(0) {
            staff.flags.push(Flag::new(
                FlagName::LateUnknown,
                format!("{reason}; give days_late in marks.csv"),
            ));
        }
        staff.flags.extend(unmarked(&marks));
        let stopped = out_of_time::find(suite, &cases, &runs.clues.hints, is_explained);
        staff.flags.extend(stopped);
    }
    staff
        .advice
        .extend(found.advice.iter().cloned().chain(runs.advice));
    staff.file_choices.clone_from(&found.file_choices);
    staff.details.hidden_failures = command::add_to(runs.hidden_failures, None, suite, &found.work);
    let adjustments = sort_decisions(decisions, &effects, &score, is_zero_confirmed, &mut staff);

    let (file, source) = match &found.work {
        Work::Source(source) => (Some(source.main.path.clone()), Some(source)),
        Work::NotC { file, .. } => (Some(file.clone()), None),
        Work::Executable(_) | Work::Missing(_) | Work::Error(_) => (None, None),
    };
    let mut own_config = found.has_own_config.then(|| UNREAD_CONFIG.to_owned());
    // In a class, it is the TA who can pass --config.
    staff
        .advice
        .splice(..0, own_config.take_if(|_| context.report.is_some()));
    Record {
        id: found.id.clone(),
        assignment: suite.name().to_owned(),
        status: runs.status,
        case_score: score.case_score,
        score: score.score,
        max_score: suite.max_score(),
        message: runs.message,
        lms_id: found.lms_id.clone(),
        late: found.standing.late || score.days_late.is_some_and(|days| days > 0),
        file,
        source_digest: source.map(Source::digest),
        report: context.report,
        notes: found
            .notes
            .iter()
            .cloned()
            .chain(own_config)
            .chain(runs.notes)
            .collect(),
        groups: score.groups,
        penalties: score.penalties,
        adjustments,
        arithmetic: score.arithmetic,
        rules: score.rules,
        hints: runs.clues.hints,
        diagnostics: runs.diagnostics,
        crash: runs.clues.crash,
        fix: fix.map(|(mended, offer)| Fix {
            shape: source.map(|own| mended.shape(own)).unwrap_or_default(),
            lines: mended.lines,
            edits: mended.edits,
            checked_inputs: mended.checked_inputs,
            patch: Some(mended.patch),
            case_score: offer.case_score,
            granted: offer.granted,
        }),
        days_late: score.days_late,
        marks,
        comment: context.marked.and_then(|marked| marked.comment.clone()),
        staff,
        cases,
        details: Details {
            failures: command::add_to(
                runs.clues.failures,
                context.command.as_deref(),
                suite,
                &found.work,
            ),
            sources: source.map_or_else(Vec::new, texts),
            correction: None,
            scoring: score_details,
        },
    }
}

/// The files of `source` as a record holds them, the main one first.
pub fn texts(source: &Source) -> Vec<SourceText> {
    let files = compile::files(source);
    files
        .map(|file| SourceText {
            path: file.path.clone(),
            text: file.text.clone(),
        })
        .collect()
}

/// Each mark that the course gives by hand, with its points from `marks.csv` if it has them.
fn hand_marks(suite: &Suite, marked: Option<&marks::Entry>) -> Vec<Mark> {
    let mark = |(name, &max_score): (&String, _)| Mark {
        name: name.clone(),
        score: marked.and_then(|marked| marked.marks.get(name).copied()),
        max_score,
    };
    suite.settings.marks.iter().map(mark).collect()
}

/// How late the work is, given an extension of `extra_days`. The TA's figure in `marks.csv` comes
/// first. Without one, it is `None` if there is no deadline or nothing was handed in.
fn lateness(
    suite: &Suite,
    found: &Submission,
    marked: Option<&marks::Entry>,
    status: Status,
    extra_days: u32,
) -> Option<Lateness> {
    if let Some(days) = marked.and_then(|marked| marked.days_late) {
        return Some(Lateness::Days(days.saturating_sub(extra_days)));
    }
    let deadline = suite.settings.late.as_ref()?;
    (status != Status::Missing).then(|| deadline.of(&found.standing.handed_in, extra_days))
}

fn without_line(check: &RuleCheck) -> RuleCheck {
    let mut check = check.clone();
    check.place.source_line = None;
    check
}

fn unmarked(marks: &[Mark]) -> Option<Flag> {
    let empty: Vec<&str> = marks
        .iter()
        .filter(|mark| mark.score.is_none())
        .map(|mark| mark.name.as_str())
        .collect();
    (!empty.is_empty()).then(|| {
        Flag::new(
            FlagName::Unmarked,
            format!("marks.csv has no mark for {}", empty.join(", ")),
        )
    })
}

/// Returns the decisions that changed the score, which the student sees. The others are listed in
/// `staff`, as settlements or as entries that change nothing.
fn sort_decisions(
    decisions: &[Decision],
    effects: &[bool],
    score: &Score,
    is_zero_confirmed: bool,
    staff: &mut StaffOnly,
) -> Vec<Adjustment> {
    let mut applied = Vec::new();
    for (decision, &has_effect) in decisions.iter().zip(effects) {
        let list = match decision.change {
            Change::Settle(matter) if settle(matter, &score.rules, staff) => &mut staff.settlements,
            Change::Settle(_) => &mut staff.idle_adjustments,
            _ if has_effect => &mut applied,
            Change::Confirm(_) if is_zero_confirmed => &mut staff.settlements,
            _ => &mut staff.idle_adjustments,
        };
        list.push(decision.shown());
    }
    applied
}

/// Marks `matter` as looked at, and says whether the submission has it.
pub fn settle(matter: Settleable, rules: &[RuleCheck], staff: &mut StaffOnly) -> bool {
    let marks: Vec<&mut bool> = match matter {
        Settleable::Flag(name) => staff
            .flags
            .iter_mut()
            .filter(|flag| flag.name == name)
            .map(|flag| &mut flag.settled)
            .collect(),
        Settleable::Missing => staff
            .lacks
            .iter_mut()
            .map(|lack| &mut lack.settled)
            .collect(),
        Settleable::LowScore => return true,
        Settleable::Rule(rule) => {
            let is_open = rules
                .iter()
                .any(|check| check.name == rule && check.result == RuleResult::Review);
            staff.settled_rules.extend(is_open.then_some(rule));
            return is_open;
        }
    };
    let has_it = !marks.is_empty();
    marks.into_iter().for_each(|settled| *settled = true);
    has_it
}
