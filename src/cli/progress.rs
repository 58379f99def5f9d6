//! Shows on standard error that the pipeline is alive.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::console;
use crate::pipeline::{Event, Watcher};
use crate::report::terminal::{self, Layout};

/// How often a log, which has no bar, gets a line.
const LOG_EVERY: Duration = Duration::from_secs(10);

/// A bar that is drawn only on a terminal, and keeps moving while nothing finishes.
fn bar(template: &str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(total as u64).with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// Counts the `total` submissions that `work` finishes. It also gets a way to warn meanwhile.
pub fn of_class<R>(
    verb: &'static str,
    total: usize,
    work: impl FnOnce(Watcher<'_>, &dyn Fn(&str)) -> R,
) -> R {
    let bar = bar(
        "{spinner} {prefix} {wide_bar} {pos}/{len} ({elapsed})",
        total,
    )
    .with_prefix(verb);
    let result = thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        let bar = &bar;
        scope.spawn(move || {
            while bar.is_hidden() && ended.recv_timeout(LOG_EVERY) == Err(RecvTimeoutError::Timeout)
            {
                console::tell(&format!(
                    "{verb}: {} of {total} done after {} s\n",
                    bar.position(),
                    bar.elapsed().as_secs()
                ));
            }
        });
        let watch = |event: Event<'_>| {
            if let Event::SubmissionFinished = event {
                bar.inc(1);
            }
        };
        work(&watch, &|warning| bar.suspend(|| console::warn(warning)))
    });
    bar.finish_and_clear();
    result
}

/// On a terminal, counts the `total` cases that `work` runs, and shows the first that fails.
pub fn of_cases<R>(total: usize, work: impl FnOnce(Watcher<'_>) -> R) -> R {
    let bar = bar(
        "{spinner} {pos}/{len} cases finished{prefix} ({elapsed}){msg}",
        total,
    );
    let has_failed = AtomicBool::new(false);
    let layout = Layout {
        colour: false,
        ..console::layout()
    };
    let result = work(&|event| match event {
        Event::CaseFinished => bar.inc(1),
        Event::CaseFailed(case, judgement)
            if !bar.is_hidden() && !has_failed.swap(true, Ordering::Relaxed) =>
        {
            bar.set_message(format!(
                "\n{}",
                terminal::early_failure(case, judgement, &layout).trim_end()
            ));
        }
        Event::Doing(step) => bar.set_prefix(format!("; {step}")),
        Event::CaseFailed(..) | Event::SubmissionFinished => {}
    });
    bar.finish_and_clear();
    result
}
