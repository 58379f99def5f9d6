//! What each path answers. No path of a request ever reaches the file system.

use std::fs;
use std::sync::{Mutex, PoisonError};
use std::thread::Scope;

use axum::http::StatusCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::action::{History, Refusal};
use super::class::OpenClass;
use super::http::Reply;
use super::{place, queues, submission};
use crate::error::{self, Error, Result};
use crate::outcome::{Record, Setup, StudentView};
use crate::report::html;
use crate::store::adjustments::Stamp;
use crate::store::{self, Store};

const STYLE: &str = include_str!("page/review.css");
const CLASS_SCRIPT: &str = concat!(
    include_str!("page/shared.js"),
    include_str!("page/requests.js"),
    include_str!("page/drafts.js"),
    include_str!("page/queues.js"),
    include_str!("page/finish.js"),
    include_str!("page/class.js")
);
const STAFF_SCRIPT: &str = concat!(
    include_str!("page/shared.js"),
    include_str!("page/requests.js"),
    include_str!("page/drafts.js"),
    include_str!("page/queues.js"),
    include_str!("page/finish.js"),
    include_str!("page/fields.js"),
    include_str!("page/decisions.js"),
    include_str!("page/marks.js"),
    include_str!("page/rubric.js"),
    include_str!("page/panel.js")
);

/// Whether `path` is a file for the LMS, which a TA on another machine has to fetch.
fn is_download(setup: &Setup, path: &str) -> bool {
    let assignments = setup.assignments.iter().map(|it| Some(&*it.name));
    let mut uploads = assignments.chain([None]).flat_map(store::upload_files);
    path == store::GRADES || uploads.any(|it| it == path)
}

#[derive(Clone, Copy)]
pub struct Routes<'a> {
    pub class: &'a OpenClass<'a>,
    pub store: &'a Store,
    pub nonce: &'a str,
    pub by: &'a str,
    pub history: &'a Mutex<History>,
}

/// The answer for a script: `outcome`, or else `{"error": …}`.
pub fn json(outcome: Result<impl Serialize, Refusal>) -> Reply {
    let (status, value) = match outcome {
        Ok(value) => (StatusCode::OK, json!(value)),
        Err(Refusal::Conflict {
            message,
            theirs,
            asks,
        }) => (
            StatusCode::CONFLICT,
            json!({"error": message, "theirs": theirs, "asks": asks}),
        ),
        Err(Refusal::Failed(Error::Input(message))) => {
            (StatusCode::UNPROCESSABLE_ENTITY, json!({"error": message}))
        }
        Err(Refusal::Failed(Error::Grader(message))) => {
            (StatusCode::INTERNAL_SERVER_ERROR, json!({"error": message}))
        }
    };
    Reply {
        status,
        content_type: "application/json",
        body: value.to_string().into(),
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body)
        .map_err(|cause| Error::Input(format!("the request cannot be read: {cause}")))
}

fn not_found() -> Reply {
    Reply::text(StatusCode::NOT_FOUND, "The class has no such page.")
}

impl<'a> Routes<'a> {
    pub fn answer<'scope>(
        self,
        path: &str,
        body: Option<&[u8]>,
        scope: &'scope Scope<'scope, '_>,
    ) -> Reply
    where
        'a: 'scope,
    {
        let answer = || match body {
            None => {
                self.class.catch_up(scope);
                self.get(path)
            }
            Some(body) => {
                let outcome = self.post(path, body).transpose();
                self.class.catch_up(scope);
                Ok(outcome.map_or_else(not_found, json))
            }
        };
        error::catching_panics(answer).unwrap_or_else(|error| json(Err::<(), _>(error.into())))
    }

    fn get(self, path: &str) -> Result<Reply> {
        let setup = self.class.setup();
        let page = |page: String, script| Reply {
            status: StatusCode::OK,
            content_type: "text/html; charset=utf-8",
            body: html::served(&page, self.nonce, STYLE, script).into(),
        };
        if path.is_empty() || path == store::INDEX {
            return Ok(page(html::class_page(&self.class.results()), CLASS_SCRIPT));
        } else if is_download(setup, path) {
            let content_type = match path.ends_with(".zip") {
                true => "application/zip",
                false => "text/csv",
            };
            let file = Some(self.store.path(path)).filter(|it| !it.is_symlink());
            let body = file.and_then(|it| fs::read(it).ok());
            return Ok(body.map_or_else(not_found, |body| Reply {
                status: StatusCode::OK,
                content_type,
                body,
            }));
        }
        let state = self.class.state();
        if path == "api/class" {
            let (submissions, place) =
                (queues::class(setup, &state), place::of(self.store, self.by));
            return Ok(json(Ok(
                json!({"submissions": submissions, "place": place, "problem": state.problem}),
            )));
        }
        let records = state.records();
        let wanted = path.strip_prefix("api/").unwrap_or(path);
        let is_wanted =
            |it: &&Record| queues::page_of(it) == wanted || it.report.as_deref() == Some(path);
        let Some(record) = records.into_iter().find(is_wanted) else {
            return Ok(not_found());
        };
        if wanted != path {
            return Ok(json(Ok(submission::panel(setup, &state, record))));
        }
        let (key, classmates) = (queues::key_of(record), state.classmates.clone());
        drop(state);
        Ok(match self.class.whole_record(&key)? {
            Some(record) if queues::page_of(&record) == path => {
                let [previous, next] = classmates.neighbours(&key.0, &key.1);
                page(
                    html::staff_page(setup, &record, previous, next),
                    STAFF_SCRIPT,
                )
            }
            Some(record) => page(
                html::student_page(&StudentView::new(setup, &[record], false)),
                "",
            ),
            None => not_found(),
        })
    }

    /// `None` for a path that takes no POST.
    fn post(self, path: &str, body: &[u8]) -> Result<Option<Value>, Refusal> {
        Ok(Some(match path {
            "api/preview" => json!(self.class.preview(parse(body)?)?),
            "api/act" => {
                let (by, at) = (self.by.to_owned(), jiff::Timestamp::now());
                let mut history = self.history.lock().unwrap_or_else(PoisonError::into_inner);
                json!(history.act(self.class, parse(body)?, &Stamp { by, at })?)
            }
            "api/place" => json!(place::save(self.store, self.by, parse(body)?)?),
            _ => return Ok(None),
        }))
    }
}
