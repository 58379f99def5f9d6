//! Tries edits, likeliest first. Where none is a fix, it goes on from the most promising.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::edit::{Edit, TestMethod};
use super::operators::{self, Vocabulary};
use super::quality::{FULL_SCORE, Quality, Standing, mean_score};
use super::schema::Schema;
use super::sieve::{Candidate, Sieve};
use super::stage::Stage;
use super::verify::{Fixed, Verified, Verifier};
use super::version::Version;
use super::{repairs, text};
use crate::c::outline::{Outline, Parsed};
use crate::c::splice;
use crate::error::Result;

/// The work that is left for leads, once the single edits are tried. A program without a fix spends
/// all of it. Real programs for exercises lose fixes with less. A puzzle has many cases to tell
/// half of a fix by, so there the first few leads matter most.
const EXERCISE_LEADS_BUDGET: u64 = 100_000;
const PUZZLE_LEADS_BUDGET: u64 = 35_000;
/// The work for the tests of a move's cells alone, once the budget is spent.
const CELL_TESTS_BUDGET: u64 = 30_000;

/// How many leads are followed in one search, and how many of those get shared builds of their own.
/// Real programs that get a fix need no more, and those that get none would go on to the budget's end.
const MOST_FOLLOWED: usize = 26;
const MOST_REBUILT: usize = 2;

/// How many edits of one version are built without passing the sieve. Each build costs as much as
/// thousands of runs in the sieve.
const MOST_UNSIFTED: usize = 10;
/// How many edits that pass one sifting are verified. More would help only where each of the
/// likeliest fails on another fresh input, or under the sanitizers.
const MOST_SIFTED: usize = 6;

/// If the shared build fails, an edit is built alone only if its rank is below this, or the
/// compiler warned of its line. A higher rank would spend the few builds on unlikely edits.
const LIKELY_RANK: u32 = 12;

/// An edit that cannot go into the shared build is built alone only if its rank is below this. A
/// higher rank would find rarer fixes, at a build for each edit.
const PLAUSIBLE_RANK: u32 = 50;

/// How many leads come of sifting single edits, and of sifting pairs. More would try more half
/// fixes, and each of them less thoroughly.
const MOST_LEADS: [usize; 2] = [16, 2];
/// How many times in one search the printed text is mended, at a build each.
const MOST_TEXT_TRIES: usize = 5;
/// What a lead loses in priority for each of its edits, and for needing shared builds of its own.
/// More makes the search broader and less deep.
const EDIT_PENALTY: u32 = 40;
const REBUILD_PENALTY: u32 = 150;

pub struct FixSearch<'a> {
    verifier: &'a Verifier<'a>,
    vocabulary: Vocabulary,
    leads: Vec<Lead<'a>>,
    /// The texts that have been leads, so that none is followed twice.
    seen: HashSet<Vec<u8>>,
    /// What the sieves fill unset memory with, once the first has found out.
    fill: Option<u8>,
    text_tries: Range<usize>,
    fixed: Option<Fixed>,
    /// A fix whose larger array passes every case but is still overrun. It is given only if no
    /// larger size stops the overrun.
    still_overrunning: Option<Fixed>,
}

/// A version that is no fix, but worth editing further.
struct Lead<'a> {
    version: Version,
    priority: i64,
    /// The shared build that can run it, the version which that was made of, and its edits there.
    shared: Option<(Rc<Sieve<'a>>, Rc<Version>, Candidate)>,
    /// Whether it is better than the version before it.
    is_gain: bool,
    /// Whether its printed text may be all that is still wrong.
    may_lack_text: bool,
}

impl Lead<'_> {
    fn is_in_build_of(&self, version: &Rc<Version>) -> bool {
        (self.shared.as_ref()).is_some_and(|(_, root, _)| Rc::ptr_eq(root, version))
    }
}

impl<'a> FixSearch<'a> {
    pub fn new(verifier: &'a Verifier<'a>) -> Self {
        Self {
            verifier,
            vocabulary: Vocabulary::of(verifier.attempt.suite),
            leads: Vec::new(),
            seen: HashSet::new(),
            fill: None,
            text_tries: 0..MOST_TEXT_TRIES,
            fixed: None,
            still_overrunning: None,
        }
    }

    pub fn run(mut self) -> Result<Option<Fixed>> {
        self.improve(Version::own(self.verifier.attempt), true)?;
        let (mut followed, mut rebuilt) = (0, 0);
        while !self.is_over() && self.still_overrunning.is_none() && followed < MOST_FOLLOWED {
            let best = (0..self.leads.len()).min_by_key(|&it| Reverse(self.leads[it].priority));
            let Some(lead) = best.map(|it| self.leads.remove(it)) else {
                break;
            };
            let Some((sieve, root, candidate)) = lead.shared else {
                // A version that does not compile yet gets repairs, and no shared build.
                let compiles = lead.version.baseline.is_some();
                if !compiles || rebuilt < MOST_REBUILT {
                    rebuilt += usize::from(compiles);
                    self.improve(lead.version, lead.may_lack_text)?;
                }
                continue;
            };
            followed += 1;
            if lead.may_lack_text && lead.is_gain {
                self.mend_text(&lead.version, 0)?;
            }
            self.sift(&sieve, &root, &candidate, 0)?;
            // A second slip in the same expression shows only in a build of the edited text.
            self.leads.extend(lead.is_gain.then(|| Lead {
                priority: lead.priority - i64::from(REBUILD_PENALTY),
                shared: None,
                may_lack_text: false,
                ..lead
            }));
        }
        if self.fixed.is_none() && self.still_overrunning.is_none() {
            self.test_cells(Version::own(self.verifier.attempt))?;
        }
        Ok(self.fixed.or(self.still_overrunning))
    }

    /// Tries the missing tests of a move's cells by themselves. A program that lacks one may search
    /// for so long that its other edits use up the budget before any is verified.
    fn test_cells(&mut self, own: Version) -> Result<()> {
        let budget = self.verifier.budget;
        if own.baseline.is_none() || !budget.is_spent() || budget.is_overdue() {
            return Ok(());
        }
        let parsed = Parsed::new(&own.source.main.text);
        let Some(outline) = parsed.as_ref().and_then(Parsed::outline) else {
            return Ok(());
        };
        let mut edits = operators::cell_tests(&outline, &self.vocabulary);
        edits.truncate(Stage::Likeliest.holds(&edits, 0).end);
        if edits.is_empty() {
            return Ok(());
        }
        budget.renew(CELL_TESTS_BUDGET);
        if let Some(sieve) = self.sieve(&own, &outline, &edits)? {
            // No room is left for a second edit, so none becomes a lead.
            self.sift(&sieve, &Rc::new(Version { room: 1, ..own }), &[], 0)?;
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.fixed.is_some() || self.verifier.budget.is_spent()
    }

    fn is_exercise(&self) -> bool {
        self.verifier
            .attempt
            .suite
            .assignment
            .as_exercise()
            .is_some()
    }

    /// Looks for a fix that is one edit away from `version`. Edits that only help become leads.
    fn improve(&mut self, version: Version, mends_text: bool) -> Result<()> {
        let parsed = Parsed::new(&version.source.main.text);
        let Some(outline) = parsed.as_ref().and_then(Parsed::outline) else {
            return Ok(());
        };
        if version.baseline.is_some() {
            self.improve_runs(&Rc::new(version), &outline, mends_text)?;
            self.verifier.budget.cut_to(match self.is_exercise() {
                true => EXERCISE_LEADS_BUDGET,
                false => PUZZLE_LEADS_BUDGET,
            });
            return Ok(());
        }
        let mut repaired = repairs::repaired(&version, &outline, &self.vocabulary)
            .into_iter()
            .take(MOST_UNSIFTED);
        repaired.try_for_each(|it| self.try_version(it, Some(0)))
    }

    fn improve_runs(
        &mut self,
        version: &Rc<Version>,
        outline: &Outline<'_>,
        mends_text: bool,
    ) -> Result<()> {
        let warned = version.diagnostics.iter().filter_map(|it| it.place.line);
        let warned: Vec<_> = warned
            .map(|line| splice::line_span(outline.text, line))
            .collect();
        let mut edits = operators::edits(outline, &self.vocabulary, &warned);
        edits.retain(|edit| edit.count <= version.room);

        // Where only the larger cases fail, sifting is slow and a small array is the likeliest slip.
        let mut overruns = None;
        let mut by_size = self.verifier.cases.clone();
        by_size.sort_by_key(|it| it.case.size());
        if by_size[..by_size.len() / 2]
            .iter()
            .all(|it| it.own == Some(Standing::Accepted))
        {
            for edit in edits.extract_if(.., |edit| matches!(edit.test, TestMethod::Enlarged)) {
                self.enlarge(version, &edit, &mut overruns)?;
            }
        }

        let (mut tried, mut unsifted) = (0, 0..MOST_UNSIFTED);
        for &stage in Stage::all(version.edits) {
            let held = stage.holds(&edits, tried);
            let new = &edits[tried..held.end];
            tried = held.end;
            if new.is_empty()
                || self.is_over()
                || !self.verifier.budget.affords_build(stage.bytes())
            {
                break;
            }
            let is_widest = stage == Stage::Wider || held.len() == edits.len();
            let sieve = self.sieve(version, outline, &edits[held])?;
            let score = sieve.as_ref().map(|it| it.own_score());
            if let Some(sieve) = &sieve {
                if stage == Stage::Wider {
                    // The earlier leads are found again here, where they have more edits to add.
                    self.leads.retain(|it| !it.is_in_build_of(version));
                }
                // Half of a fix may not show on the first failing case.
                for skipped in [0, 2, 4] {
                    if self.sift(sieve, version, &[], skipped)? || !is_widest {
                        break;
                    }
                }
            }
            if stage == Stage::Likeliest && mends_text {
                self.mend_text(version, score.unwrap_or(0))?;
            }
            for edit in new {
                let is_worth_a_build = match edit.test {
                    TestMethod::Switched(_) => {
                        sieve.is_none() && (edit.rank < LIKELY_RANK || edit.touches(&warned))
                    }
                    TestMethod::Built => edit.rank < PLAUSIBLE_RANK,
                    TestMethod::Enlarged => {
                        self.enlarge(version, edit, &mut overruns)?;
                        false
                    }
                };
                if is_worth_a_build && unsifted.next().is_some() {
                    self.try_version(version.with(&[edit]), score.map(|it| it + 1))?;
                }
            }
        }
        Ok(())
    }

    /// The sieve of a shared build of `edits`. `None` if that fails, or hides the program's failure.
    fn sieve(
        &mut self,
        version: &Version,
        outline: &Outline<'_>,
        edits: &[Edit],
    ) -> Result<Option<Rc<Sieve<'a>>>> {
        let Verifier {
            attempt, budget, ..
        } = self.verifier;
        let Some(schema) = Schema::build(attempt, budget, &version.source, outline, edits)? else {
            return Ok(None);
        };
        let sieve = Sieve::new(self.verifier, schema, self.fill)?;
        self.fill = sieve.as_ref().map(|it| it.fill).or(self.fill);
        Ok(sieve.map(Rc::new))
    }

    /// Tries a larger array, if `version` overruns one. `overruns` remembers whether it does.
    fn enlarge(
        &mut self,
        version: &Version,
        edit: &Edit,
        overruns: &mut Option<bool>,
    ) -> Result<()> {
        if self.is_over() {
            return Ok(());
        } else if overruns.is_none() {
            *overruns = Some(self.verifier.overruns(&version.source)?);
        }
        if *overruns == Some(true) {
            self.try_version(version.with(&[edit]), Some(FULL_SCORE * 3 / 4))?;
            if let Some(fixed) = self.fixed.take_if(|it| it.has_old_faults) {
                self.still_overrunning.get_or_insert(fixed);
            }
        }
        Ok(())
    }

    /// Sifts the edits that can be added to `base`, verifies those that pass, and makes leads of
    /// the best others. Returns whether one of those gains a case.
    fn sift(
        &mut self,
        sieve: &Rc<Sieve<'a>>,
        root: &Rc<Version>,
        base: &[usize],
        skipped: usize,
    ) -> Result<bool> {
        if self.is_over() {
            return Ok(false);
        }
        let sifted = sieve.sift(base, skipped, root.room.saturating_sub(sieve.count(base)))?;
        let (mut passing, mut partial) = (sifted.passing, sifted.partial);
        let mut refuted = Vec::new();
        for _ in 0..MOST_SIFTED {
            let likeliest = passing.iter().take(MOST_SIFTED).cloned().collect();
            let Some(best) = sieve.without_unset_reads(likeliest)?.into_iter().next() else {
                break;
            };
            self.try_version(root.with(&sieve.edits(&best)), None)?;
            if self.is_over() {
                return Ok(false);
            }
            refuted.extend(sieve.refuted(&mut passing)?);
            passing.retain(|it| *it != best);
        }
        refuted.truncate(MOST_LEADS[0]);
        partial.splice(..0, refuted);
        partial.retain(|it| sieve.count(it) < root.room);
        let Some(&most) = MOST_LEADS.get(base.len()).filter(|_| !partial.is_empty()) else {
            return Ok(false);
        };

        partial.push(base.to_vec());
        let mut qualities = sieve.qualities(&partial)?;
        let before = qualities.pop().unwrap_or_default();
        let accepted = |all: &[Quality]| all.iter().filter(|it| it.is_accepted()).count();
        let gains_case = qualities.iter().any(|it| accepted(it) > accepted(&before));
        let mut leads = Vec::new();
        for (candidate, qualities) in partial.into_iter().zip(qualities) {
            let (version, score) = (root.with(&sieve.edits(&candidate)), mean_score(&qualities));
            let is_gain = score > mean_score(&before);
            // On a few cases alone, some pair of useless edits would pass by chance. A puzzle has
            // so many that half of a fix shows as a gain.
            let exercise = self.verifier.attempt.suite.assignment.as_exercise();
            if !is_gain && exercise.is_none_or(|it| it.solutions() == 0) {
                continue;
            }
            let standings = || qualities.iter().map(|it| it.standing);
            leads.push(Lead {
                priority: priority(&version, score),
                version,
                shared: Some((sieve.clone(), root.clone(), candidate)),
                is_gain,
                may_lack_text: standings().all(|it| it != Standing::Stopped)
                    && (accepted(&qualities) == 0
                        || standings().any(|it| it == Standing::Presentation)),
            });
        }
        leads.sort_by_key(|it| Reverse(it.priority));
        leads.retain(|new| {
            !self
                .leads
                .iter()
                .any(|it| it.version.source.main.text == new.version.source.main.text)
        });
        leads.retain(|it| base.is_empty() || self.seen.insert(it.version.source.main.text.clone()));
        self.leads.extend(leads.into_iter().take(most));
        Ok(gains_case)
    }

    /// Tries the text that makes `version` print the answers. If that is no fix, it is a lead from
    /// `least_score` on.
    fn mend_text(&mut self, version: &Version, least_score: u32) -> Result<()> {
        if self.is_over() || self.text_tries.next().is_none() {
            return Ok(());
        }
        let Some(mut traced) = text::Traced::build(self.verifier, version)? else {
            return Ok(());
        };
        // An input that refutes the new text may reach a message that no case does.
        for _ in 0..MOST_SIFTED {
            let refuting = self.verifier.refuting.borrow().len();
            let Some(edit) = traced.mend(self.verifier)? else {
                break;
            };
            // All changes of text are one edit.
            let count = u32::from(!version.has_new_text);
            let mut mended = Version {
                has_new_text: true,
                ..version.with(&[&Edit { count, ..edit }])
            };
            if self.is_exercise() {
                mended.room = version.room;
            }
            self.try_version(mended, Some(least_score + 1))?;
            if self.is_over() || refuting == self.verifier.refuting.borrow().len() {
                break;
            }
        }
        Ok(())
    }

    /// Builds and runs `version`. If it is no fix, it is a lead from `least_score` on.
    fn try_version(&mut self, version: Version, least_score: Option<u32>) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        let (priority, version) = match self.verifier.verify(version)? {
            Verified::Fixed(fixed) => {
                self.fixed = Some(fixed);
                return Ok(());
            }
            // It comes after every version that compiles.
            Verified::CompilesFurther(version) => (
                version.compiles_up_to() as i64 - i64::from(i32::MAX),
                version,
            ),
            Verified::Fails(version, score) if least_score.is_some_and(|it| score >= it) => {
                (priority(&version, score), version)
            }
            Verified::Fails(..) | Verified::Useless => return Ok(()),
        };
        if version.room > 0 && self.seen.insert(version.source.main.text.clone()) {
            self.leads.push(Lead {
                version,
                priority,
                shared: None,
                is_gain: true,
                may_lack_text: true,
            });
        }
        Ok(())
    }
}

fn priority(version: &Version, score: u32) -> i64 {
    i64::from(score) - i64::from(EDIT_PENALTY * version.edits + version.rank)
}
