//! Headless Chromium, through ChromeDriver.

use foothold::export::Target;
use foothold_shared::Project;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

pub struct Browser {
    driver: Child,
    session: String,
    player: PathBuf,
    pub folder: tempfile::TempDir,
}

fn start_driver() -> Option<(Child, String)> {
    let mut driver =
        Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines();
    match lines
        .find_map(|line| Some(line.ok()?.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned()))
    {
        Some(port) => Some((driver, port)),
        None => driver.wait().ok().and(None),
    }
}

impl Browser {
    pub fn start(player: PathBuf) -> Self {
        // It picks a port that is free for IPv6, and gives up if that one is taken for IPv4.
        let (driver, port) = (0..10).find_map(|_| start_driver()).unwrap();
        let mut browser = Self {
            driver,
            session: format!("http://127.0.0.1:{port}/session"),
            player,
            folder: tempfile::tempdir().unwrap(),
        };
        let flags = "--headless --use-angle=swiftshader --enable-unsafe-swiftshader --window-size=640,520 --no-first-run --disable-quic \
                     --disable-background-networking --disable-component-update --disable-sync";
        // Chromium does not start as root with its sandbox.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        let flags: Vec<_> = flags.split(' ').chain(is_root.then_some("--no-sandbox")).collect();
        let session =
            browser.post("", json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": flags}}}}));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    fn agent() -> ureq::Agent {
        ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into()
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        let mut response = Self::agent().post(format!("{}{path}", self.session)).send(body.to_string()).unwrap();
        let answer: Value = serde_json::from_reader(response.body_mut().as_reader()).unwrap();
        assert!(response.status().is_success(), "{answer}");
        answer["value"].clone()
    }

    #[track_caller]
    pub fn ask(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    #[track_caller]
    pub fn wait_for(&self, condition: &str) {
        let is_met = (0..1_200).any(|_| {
            thread::sleep(Duration::from_millis(50));
            self.ask(condition) == true
        });
        assert!(is_met, "still not {condition}: {}", self.ask("[document.body.innerText, window.foothold?.screen()]"));
    }

    #[track_caller]
    pub fn wait_for_screen(&self, screen: &str) {
        self.wait_for(&format!("window.foothold?.screen() == '{screen}'"));
    }

    pub fn export(&self, project: &Project) -> PathBuf {
        let page = self.folder.path().join("game.html");
        Target::Web.write(project, Target::Web.player(Some(&self.player)).unwrap(), &page, true).unwrap();
        page
    }

    pub fn open(&self, page: &Path) {
        self.post("/url", json!({"url": format!("file://{}", page.display())}));
    }

    pub fn key(&self, action: &str, key: &str) {
        self.post(
            "/actions",
            json!({"actions": [{"type": "key", "id": "keys", "actions": [{"type": action, "value": key}]}]}),
        );
    }

    /// Presses a key, and waits for the screen that it leads to.
    #[track_caller]
    pub fn tap(&self, key: &str, screen: &str) {
        for action in ["keyDown", "keyUp"] {
            self.key(action, key);
        }
        self.wait_for_screen(screen);
    }

    pub fn touch(&self, kind: &str, points: Value) {
        self.post(
            "/goog/cdp/execute",
            json!({"cmd": "Input.dispatchTouchEvent", "params": {"type": kind, "touchPoints": points}}),
        );
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = Self::agent().delete(&self.session).call();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
