//! A real Chromium, driven over the DevTools protocol on the loopback interface.

use std::fs;
use std::net::TcpStream;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-back-forward-cache",
    "--remote-debugging-port=0",
];

/// Only keeps a broken browser from hanging the tests.
const PATIENCE: Duration = Duration::from_secs(180);

/// Chromium's process, which ends even if the test fails.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A browser, with the tab that it is showing.
pub struct Browser {
    socket: WebSocket<TcpStream>,
    session: Value,
    calls: u64,
    events: Vec<Value>,
    _process: Process,
    _profile: TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let mut process = spawn(profile.path());
        let (port, path) = endpoint(&mut process, profile.path());
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) =
            tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream).unwrap();
        let mut browser = Self {
            socket,
            session: Value::Null,
            calls: 0,
            events: Vec::new(),
            _process: process,
            _profile: profile,
        };
        browser.new_tab();
        browser
    }

    /// Opens an empty tab, and turns to it.
    pub fn new_tab(&mut self) {
        self.session = Value::Null;
        let tab = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let tab = json!({"targetId": tab["targetId"], "flatten": true});
        self.session = self.call("Target.attachToTarget", tab)["sessionId"].take();
        for domain in ["Page", "Runtime", "Log", "Network"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
    }

    /// The tab that it is showing, for `turn_to`.
    pub fn tab(&self) -> Value {
        self.session.clone()
    }

    pub fn turn_to(&mut self, tab: &Value) {
        self.session = tab.clone();
        self.call("Page.bringToFront", json!({}));
    }

    /// Calls a method of the protocol.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut message = self.try_call(method, params);
        assert!(message["error"].is_null(), "{method}: {message}");
        message["result"].take()
    }

    fn try_call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        self.socket
            .send(Message::text(request.to_string()))
            .unwrap();
        loop {
            let message = self.receive();
            if message["id"] == self.calls {
                return message;
            }
            self.events.push(message);
        }
    }

    fn receive(&mut self) -> Value {
        let message: Value =
            serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap();
        // A page that asks whether to leave it is left.
        if message["method"] == "Page.javascriptDialogOpening" {
            let (method, session) = ("Page.handleJavaScriptDialog", &message["sessionId"]);
            let answer = json!({"id": 0, "method": method, "params": {"accept": true}, "sessionId": session});
            self.socket.send(Message::text(answer.to_string())).unwrap();
        }
        message
    }

    /// Loads the file at `path`, in a window `width` pixels wide.
    pub fn open(&mut self, path: &Path, width: u32) {
        self.resize(width, 900);
        self.visit(&format!("file://{}", path.display()));
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    pub fn visit(&mut self, url: &str) {
        self.events.clear();
        let outcome = self.call("Page.navigate", json!({"url": url}));
        assert!(outcome["errorText"].is_null(), "{url}: {outcome}");
        self.wait_for_page();
    }

    /// Goes where the first link that matches `selector` leads.
    pub fn follow(&mut self, selector: &str) {
        let url = self.eval(&format!("document.querySelector({selector:?}).href"));
        self.visit(url.as_str().unwrap());
    }

    /// Presses Back.
    pub fn back(&mut self) {
        self.events.clear();
        self.eval("history.back()");
        self.wait_for_page();
    }

    /// The value that a JavaScript expression has while the page is printed.
    pub fn on_paper(&mut self, expression: &str) -> Value {
        self.eval(&format!(
            "addEventListener('beforeprint', () => window.seen = {expression})"
        ));
        self.call("Page.printToPDF", json!({"pageRanges": "1"}));
        self.eval("window.seen")
    }

    fn wait_for_page(&mut self) {
        while !self
            .events
            .iter()
            .any(|event| event["method"] == "Page.loadEventFired")
        {
            let event = self.receive();
            self.events.push(event);
        }
    }

    /// The value of a JavaScript expression.
    pub fn eval(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true});
        let mut outcome = self.call("Runtime.evaluate", params);
        assert!(
            outcome["exceptionDetails"].is_null(),
            "{expression}: {outcome}"
        );
        outcome["result"]["value"].take()
    }

    /// The text of each element that matches `selector` and is shown.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let texts = self.eval(&format!(
            "[...document.querySelectorAll({selector:?})]
                .filter(it => it.checkVisibility({{visibilityProperty: true}})).map(it => it.textContent)"
        ));
        serde_json::from_value(texts).unwrap()
    }

    /// Clicks with the mouse in the middle of the first element that matches `selector`.
    pub fn click(&mut self, selector: &str) {
        let middle = self.eval(&format!(
            "{{ const it = document.querySelector({selector:?});
                it.scrollIntoView({{block: 'center'}});
                const box = it.getBoundingClientRect();
                [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": middle[0], "y": middle[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn press(&mut self, key: &str) {
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": "keyDown", "key": key}),
        );
    }

    pub fn press_enter(&mut self) {
        let event =
            json!({"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13});
        self.call("Input.dispatchKeyEvent", event);
    }

    /// Asserts that the Tab key gets to every control that is shown, and to all that scrolls.
    #[track_caller]
    pub fn assert_all_within_tab_reach(&mut self) {
        let count = self.eval(
            "window.unreached = new Set([...document.querySelectorAll('main *')].filter(it =>
                it.checkVisibility() && (it.matches('a, button, input, select, summary, .replay')
                    || it.matches('pre, .lines') && it.scrollHeight > it.clientHeight)));
             unreached.size",
        );
        for _ in 0..2 * count.as_u64().unwrap() + 5 {
            let tab = json!({"type": "keyDown", "key": "Tab", "windowsVirtualKeyCode": 9});
            self.call("Input.dispatchKeyEvent", tab);
            self.eval("unreached.delete(document.activeElement)");
        }
        let unreached = self.eval("[...unreached].map(it => it.outerHTML.slice(0, 80))");
        assert_eq!(unreached, json!([]));
    }

    /// Types `keys` one by one. `\n` is Enter.
    pub fn type_keys(&mut self, keys: &str) {
        for key in keys.chars() {
            let (name, text, code) = match key {
                '\n' => ("Enter".to_owned(), "\r".to_owned(), 13),
                '\u{1b}' => ("Escape".to_owned(), String::new(), 27),
                _ => (key.to_string(), key.to_string(), 0),
            };
            for kind in ["keyDown", "keyUp"] {
                let event =
                    json!({"type": kind, "key": name, "text": text, "windowsVirtualKeyCode": code});
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }

    /// Waits until a JavaScript expression is true, on whichever page is then open.
    #[track_caller]
    pub fn wait_until(&mut self, expression: &str) {
        let pause = Duration::from_millis(50);
        for _ in 0..PATIENCE.div_duration_f32(6 * pause) as u32 {
            let params = json!({"expression": format!("Boolean({expression})")});
            // The call fails while one page gives way to the next.
            if self.try_call("Runtime.evaluate", params)["result"]["result"]["value"] == true {
                return;
            }
            sleep(pause);
        }
        panic!(
            "never true: {expression}\n{}\n{:?}",
            self.eval("document.body.innerText"),
            self.script_errors()
        );
    }

    /// The exceptions, and what the content security policy has stopped.
    pub fn script_errors(&self) -> Vec<String> {
        let is_error = |it: &&Value| {
            it["method"] == "Runtime.exceptionThrown"
                || it["params"]["entry"]["source"] == "security"
        };
        self.events
            .iter()
            .filter(is_error)
            .map(Value::to_string)
            .collect()
    }

    /// Gives a text field or a menu the value `value`.
    pub fn fill(&mut self, selector: &str, value: &str) {
        self.eval(&format!(
            "{{ const it = document.querySelector({selector:?});
                it.value = {value:?}; it.dispatchEvent(new Event('input')) }}"
        ));
    }

    /// Every console message, exception and request since the page itself was asked for, and
    /// whether the page is wider than its window.
    pub fn troubles(&mut self) -> Vec<String> {
        let excess = self.eval("document.documentElement.scrollWidth - innerWidth");
        let is_trouble = |event: &&Value| match event["method"].as_str().unwrap_or_default() {
            "Runtime.consoleAPICalled" | "Runtime.exceptionThrown" | "Log.entryAdded" => true,
            "Network.requestWillBeSent" => {
                let params = &event["params"];
                params["request"]["url"] != params["documentURL"]
                    && params["request"]["url"] != "data:,"
            }
            _ => false,
        };
        let events = self.events.iter().filter(is_trouble).map(Value::to_string);
        let too_wide = (excess.as_i64().unwrap() > 0).then(|| format!("{excess} pixels too wide"));
        events.chain(too_wide).collect()
    }

    #[track_caller]
    pub fn assert_untroubled(&mut self) {
        assert_eq!(self.troubles(), Vec::<String>::new());
    }
}

impl Drop for Browser {
    /// Lets Chromium end its own helpers, which still write to the profile.
    fn drop(&mut self) {
        let request = json!({"id": 0, "method": "Browser.close"});
        if self.socket.send(Message::text(request.to_string())).is_ok() {
            while self.socket.read().is_ok() {}
        }
    }
}

fn spawn(profile: &Path) -> Process {
    let is_root = fs::metadata(profile).unwrap().uid() == 0;
    let start = |name| {
        Command::new(name)
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.display()))
            .arg("about:blank")
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(fs::File::create(profile.join("stderr")).unwrap())
            .spawn()
            .ok()
    };
    let child = ["chromium", "chromium-browser", "google-chrome"]
        .into_iter()
        .find_map(start);
    Process(child.expect("these tests need Chromium on PATH: sudo apt-get install chromium"))
}

/// The port and the path that Chromium writes into its profile once it listens.
fn endpoint(process: &mut Process, profile: &Path) -> (u16, String) {
    let pause = Duration::from_millis(50);
    for _ in 0..PATIENCE.div_duration_f32(pause) as u32 {
        let text = fs::read_to_string(profile.join("DevToolsActivePort")).unwrap_or_default();
        if let Some((port, path)) = text.trim().split_once('\n') {
            return (port.parse().unwrap(), path.to_owned());
        }
        if process.0.try_wait().unwrap().is_some() {
            break;
        }
        sleep(pause);
    }
    panic!(
        "Chromium did not start: {}",
        fs::read_to_string(profile.join("stderr")).unwrap()
    );
}
