//! How a page gets back what was typed in it and not saved.
//!
//! The page keeps its drafts in cookies, since those outlast the server and belong to no port. But then every
//! server on 127.0.0.1 could be sent them. So their path is a secret key, which stays the same for a folder and
//! a user, and the browser sends them only to that path. We answer it with the cookies themselves.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;

use axum::http::{HeaderMap, StatusCode, header};
use serde_json::json;

use super::http::{Reply, random_word};
use crate::error::Result;
use crate::store::Store;

/// The key of this user's drafts. If it cannot be saved, they last only as long as this review.
pub fn key(store: &Store) -> Result<String> {
    let file = format!(".grader/drafts-key-{}", rustix::process::getuid().as_raw());
    let fresh = random_word()?;
    let is_key =
        |it: &String| it.len() == fresh.len() && it.bytes().all(|it| it.is_ascii_hexdigit());
    if let Some(key) = fs::read_to_string(store.path(&file)).ok().filter(is_key) {
        return Ok(key);
    }
    let _ = store.save_with(&file, |out| {
        out.get_ref()
            .set_permissions(Permissions::from_mode(0o600))?;
        out.write_all(fresh.as_bytes())
    });
    Ok(fresh)
}

/// The names and values of the drafts' cookies, whose names start with `key`. Those of other programs are left out.
pub fn reply(key: &str, headers: &HeaderMap) -> Reply {
    let lines = headers.get_all(header::COOKIE).iter();
    let lines: Vec<_> = lines
        .map(|it| String::from_utf8_lossy(it.as_bytes()))
        .collect();
    let cookies: Vec<(&str, &str)> = lines
        .iter()
        .flat_map(|it| it.split("; "))
        .filter(|it| it.starts_with(key))
        .filter_map(|it| it.split_once('='))
        .collect();
    Reply {
        status: StatusCode::OK,
        content_type: "application/json",
        body: json!({"key": key, "cookies": cookies}).to_string().into(),
    }
}
