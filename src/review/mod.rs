//! The local server on which a TA decides and marks. It has no data and no scoring of its own: it edits
//! the TA's files, and shows what the pipeline makes of them.

mod action;
mod catch_up;
mod choices;
mod class;
mod drafts;
mod finish;
mod http;
mod place;
mod proposal;
mod queues;
mod routes;
mod submission;
mod undo;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use action::History;
pub use class::OpenClass;
pub use finish::Finished;
use http::{Address, Call};
use routes::Routes;

use crate::error::Result;
use crate::sandbox;
use crate::store::Store;

/// How often an idle server looks for edits by hand.
const WATCH_EVERY: Duration = Duration::from_millis(500);

enum Event {
    Call(Call),
    Stop,
}

pub struct Server {
    address: Arc<Address>,
    events: Receiver<Event>,
    /// Who is deciding.
    by: String,
    history: Mutex<History>,
}

/// Why the server has let go of a class.
#[derive(PartialEq, Eq)]
pub enum Ending {
    /// The TA has finished on the page, so the class has to be read anew.
    Finished,
    /// Ctrl-C, or `SIGTERM`.
    Stopped,
}

impl Server {
    pub fn listen(port: u16, store: &Store, by: String) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let address = http::listen(port, drafts::key(store)?, sender.clone())?;
        sandbox::on_first_interrupt(move || drop(sender.send(Event::Stop)))?;
        Ok(Self {
            address,
            events,
            by,
            history: Mutex::default(),
        })
    }

    /// The whole address, with its secret.
    pub fn url(&self) -> String {
        self.address.url()
    }

    /// Answers each request on a thread of its own. `finish` brings the folder's files up to date.
    /// `stopping` hears which students are still being graded when the server is told to stop.
    pub fn serve(
        &self,
        class: &OpenClass<'_>,
        store: &Store,
        finish: &dyn Fn() -> Result<Finished>,
        stopping: &dyn Fn(&[&str]),
    ) -> Ending {
        let routes = Routes {
            class,
            store,
            nonce: &self.address.nonce,
            by: &self.by,
            history: &self.history,
        };
        thread::scope(|scope| {
            loop {
                match self.events.recv_timeout(WATCH_EVERY) {
                    Ok(Event::Call(call)) if call.path == "api/finish" && call.body.is_some() => {
                        let finished = finish::when_ready(class, finish);
                        let is_finished = finished.is_ok();
                        let _ = call.reply.send(routes::json(finished.map_err(Into::into)));
                        if is_finished {
                            return Ending::Finished;
                        }
                    }
                    Ok(Event::Call(Call { path, body, reply })) => {
                        scope.spawn(move || {
                            reply
                                .send(routes.answer(&path, body.as_deref(), scope))
                                .is_ok()
                        });
                    }
                    Err(RecvTimeoutError::Timeout) => class.catch_up(scope),
                    Ok(Event::Stop) | Err(RecvTimeoutError::Disconnected) => {
                        stopping(&class.state().running());
                        return Ending::Stopped;
                    }
                }
            }
        })
    }
}
