//! The listener. It lets through only requests that have the secret of its address, and that come
//! from its own pages.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use axum::body::{self, Body};
use axum::extract::Request;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::oneshot;

use super::{Event, drafts};
use crate::digest::Digest;
use crate::error::{Error, Result};

/// The largest body of a request: room for one decision about each of 5,000 submissions.
const MOST_BYTES: usize = 1 << 20;
/// How long a request may take to send it.
const BODY_TIME: Duration = Duration::from_secs(30);
/// How long a connection may take to send the headers of its next request.
const HEADER_TIME: Duration = Duration::from_secs(5);

/// A request that was let through.
pub struct Call {
    /// After the secret, decoded: "staff/e12.frog.html".
    pub path: String,
    /// `None` for a GET.
    pub body: Option<Vec<u8>>,
    pub reply: oneshot::Sender<Reply>,
}

pub struct Reply {
    pub status: StatusCode,
    pub content_type: &'static str,
    pub body: Vec<u8>,
}

/// Where the server listens, and what it keeps secret.
pub struct Address {
    port: u16,
    secret: String,
    drafts_key: String,
    /// Marks our own script in a page. No other may run.
    pub nonce: String,
}

impl Reply {
    pub fn text(status: StatusCode, text: &str) -> Self {
        Self {
            status,
            content_type: "text/plain; charset=utf-8",
            body: text.into(),
        }
    }
}

impl Address {
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// What follows `secret` in `path`, if the request may be answered.
    fn admit<'p>(&self, secret: &str, path: &'p str, headers: &HeaderMap) -> Option<&'p str> {
        let only = |name| match headers.get_all(name).iter().collect::<Vec<_>>()[..] {
            [value] => value.to_str().ok(),
            _ => None,
        };
        let is_ours = |host: &&str| {
            ["127.0.0.1", "localhost"]
                .iter()
                .any(|it| *host == format!("{it}:{}", self.port))
        };
        let host = only(header::HOST).filter(is_ours)?;
        let is_own_page = !headers.contains_key(header::ORIGIN)
            || only(header::ORIGIN)? == format!("http://{host}");
        let (given, rest) = path.strip_prefix('/')?.split_once('/')?;
        // Digests are compared, so that the time of an answer tells nothing of the secret.
        (is_own_page && Digest::of(given) == Digest::of(secret)).then_some(rest)
    }
}

pub fn random_word() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::Grader(format!("cannot make a secret: {cause}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Listens on `port` of 127.0.0.1, and sends each admitted request to `events` until the process ends.
pub fn listen(port: u16, drafts_key: String, events: Sender<Event>) -> Result<Arc<Address>> {
    let refuse = |cause| {
        Error::Input(format!(
            "cannot listen on port {port}: {cause}. Choose another with --port"
        ))
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refuse)?;
    let port = listener.local_addr().map_err(refuse)?.port();
    let address = Arc::new(Address {
        port,
        secret: random_word()?,
        drafts_key,
        nonce: random_word()?,
    });
    let start = || -> std::io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let serving = serve(listener, address.clone(), events);
        let serve = move || runtime.block_on(serving);
        std::thread::Builder::new().spawn(serve).map(drop)
    };
    start().map_err(|cause| Error::Grader(format!("cannot start the server: {cause}")))?;
    Ok(address)
}

async fn serve(
    mut listener: tokio::net::TcpListener,
    address: Arc<Address>,
    events: Sender<Event>,
) {
    loop {
        // This waits and tries again if the system refuses a connection.
        let (stream, _) = Listener::accept(&mut listener).await;
        let (address, events) = (address.clone(), events.clone());
        let service = service_fn(move |request: Request<_>| {
            let answer = answer(address.clone(), events.clone(), request.map(Body::new));
            async { Ok::<_, Infallible>(answer.await) }
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIME)
            .serve_connection(TokioIo::new(stream), service);
        tokio::spawn(connection);
    }
}

async fn answer(address: Arc<Address>, events: Sender<Event>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let admit = |secret| address.admit(secret, head.uri.path(), &head.headers);
    if admit(&address.drafts_key) == Some("") {
        return response(drafts::reply(&address.drafts_key, &head.headers), "");
    }
    let Some(path) = admit(&address.secret) else {
        let refusal = "Open the whole address that `grader review` has printed. It is a new one at each start.";
        return response(Reply::text(StatusCode::FORBIDDEN, refusal), "");
    };
    if path == "api/drafts" {
        return Redirect::temporary(&format!("/{}/", address.drafts_key)).into_response();
    }
    let length = head
        .headers
        .get(header::CONTENT_LENGTH)
        .and_then(|it| it.to_str().ok()?.parse::<usize>().ok());
    let too_large = || {
        response(
            Reply::text(StatusCode::PAYLOAD_TOO_LARGE, "A request may hold 1 MiB."),
            "",
        )
    };
    let body = match head.method {
        _ if length > Some(MOST_BYTES) => return too_large(),
        Method::GET => None,
        Method::POST => {
            match tokio::time::timeout(BODY_TIME, body::to_bytes(body, MOST_BYTES)).await {
                Ok(Ok(bytes)) => Some(bytes.to_vec()),
                _ => return too_large(),
            }
        }
        _ => {
            return response(
                Reply::text(StatusCode::METHOD_NOT_ALLOWED, "Only GET and POST."),
                "",
            );
        }
    };
    let path = percent_encoding::percent_decode_str(path)
        .decode_utf8_lossy()
        .into_owned();
    let (reply, replied) = oneshot::channel();
    let _ = events.send(Event::Call(Call { path, body, reply }));
    let ending = || {
        Reply::text(
            StatusCode::SERVICE_UNAVAILABLE,
            "`grader review` is ending.",
        )
    };
    response(replied.await.unwrap_or_else(|_| ending()), &address.nonce)
}

/// Only a script with `nonce` may run in it, and nothing may leave for another address.
fn response(reply: Reply, nonce: &str) -> Response {
    let scripts = if nonce.is_empty() {
        "'none'".to_owned()
    } else {
        format!("'nonce-{nonce}'")
    };
    let policy = format!(
        "default-src 'none'; script-src {scripts}; style-src 'unsafe-inline'; img-src data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    Response::builder()
        .status(reply.status)
        .header(header::CONTENT_TYPE, reply.content_type)
        .header(header::CONTENT_SECURITY_POLICY, policy)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::REFERRER_POLICY, "same-origin")
        .header(header::CACHE_CONTROL, "no-store")
        .body(Body::from(reply.body))
        .expect("the headers are valid")
}
