//! Exported pages, in headless Chromium through ChromeDriver.

use crate::shell::optional;
use foothold::ship::export::Target;
use foothold_runtime::bundled;
use foothold_runtime::sim::Proof;
use foothold_shared::{PackPath, Project};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const ENTER: &str = "\u{e007}";
const DOWN: &str = "\u{e015}";

struct Browser {
    driver: Child,
    session: String,
    player: PathBuf,
    folder: tempfile::TempDir,
}

impl Browser {
    fn start() -> Option<Self> {
        let player = optional("FOOTHOLD_WEB_PLAYER", "no page was tried in a browser")?;
        let mut driver =
            Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines();
        let port = lines
            .find_map(|line| Some(line.ok()?.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned()))
            .unwrap();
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
        Some(browser)
    }

    fn agent() -> ureq::Agent {
        ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into()
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let mut response = Self::agent().post(format!("{}{path}", self.session)).send(body.to_string()).unwrap();
        let answer: Value = serde_json::from_reader(response.body_mut().as_reader()).unwrap();
        assert!(response.status().is_success(), "{answer}");
        answer["value"].clone()
    }

    #[track_caller]
    fn ask(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    #[track_caller]
    fn wait_for(&self, condition: &str) {
        let is_met = (0..1_200).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            self.ask(condition) == true
        });
        assert!(is_met, "still not {condition}: {}", self.ask("[document.body.innerText, window.foothold?.screen()]"));
    }

    #[track_caller]
    fn wait_for_screen(&self, screen: &str) {
        self.wait_for(&format!("window.foothold?.screen() == '{screen}'"));
    }

    fn export(&self, project: &Project) -> PathBuf {
        let page = self.folder.path().join("game.html");
        Target::Web.write(project, Target::Web.player(Some(&self.player)).unwrap(), &page, true).unwrap();
        page
    }

    fn open(&self, page: &Path) {
        self.post("/url", json!({"url": format!("file://{}", page.display())}));
    }

    fn key(&self, action: &str, key: &str) {
        self.post(
            "/actions",
            json!({"actions": [{"type": "key", "id": "keys", "actions": [{"type": action, "value": key}]}]}),
        );
    }

    /// Presses a key, and waits for the screen that it leads to.
    #[track_caller]
    fn tap(&self, key: &str, screen: &str) {
        ["keyDown", "keyUp"].into_iter().for_each(|action| self.key(action, key));
        self.wait_for_screen(screen);
    }

    fn touch(&self, kind: &str, points: Value) {
        self.post(
            "/goog/cdp/execute",
            json!({"cmd": "Input.dispatchTouchEvent", "params": {"type": kind, "touchPoints": points}}),
        );
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = (Self::agent().delete(&self.session).call(), self.driver.kill(), self.driver.wait());
    }
}

/// The hero's x, in 960ths of a pixel.
const HERO_X: &str = "+foothold.state().match(/feet: \\(x: (\\d+)/)[1]";

#[test]
fn every_bundled_proof_gives_the_same_checksum_in_a_browser() {
    let Some(browser) = Browser::start() else { return };
    let mut replayed = 0;
    for project in bundled::pack_names().map(|name| bundled::pack(name).unwrap()) {
        let page = browser.export(&project);
        let own_art: usize = project
            .pack
            .art
            .paths()
            .collect::<std::collections::BTreeSet<_>>()
            .iter()
            .map(|path| project.files[*path].len())
            .sum();
        assert!(page.metadata().unwrap().len() < 6_000_000 + own_art as u64);
        browser.open(&page);
        browser.wait_for_screen("Title");
        for (stem, bytes) in project
            .pack
            .levels
            .iter()
            .filter_map(|slot| Some((&slot.stem, project.files.get(&PackPath::proof(&slot.stem))?)))
        {
            let call =
                format!("foothold.replay({}, {})", json!(stem.as_str()), json!(std::str::from_utf8(bytes).unwrap()));
            assert_eq!(browser.ask(&call), Proof::read("proof", bytes).unwrap().checksum().to_string(), "{stem}");
            replayed += 1;
        }
    }
    assert_eq!(replayed, 36);
}

#[test]
fn a_page_takes_keys_and_touches_keeps_saves_and_its_title_stays_text() {
    let Some(browser) = Browser::start() else { return };
    let mut pack = foothold_shared::Genre::Platformer.new_pack();
    pack.title = "</title></script><script>window.hacked = 1</script> {{pack}} & ü".into();
    browser.open(&browser.export(&Project::new(pack.clone())));
    browser.wait_for_screen("Title");
    assert_eq!(browser.ask("[document.title, window.hacked]"), json!([pack.title, null]));
    browser.tap(ENTER, "Playing");
    browser.key("keyDown", "d");
    browser.wait_for(&format!("{HERO_X} > 100 * 960"));
    browser.key("keyUp", "d");
    assert_eq!(
        browser.ask("Object.keys(localStorage)"),
        json!([format!("foothold/packs/{:016x}/progress.ron", pack.id.0)])
    );

    // The first touch brings up the controls, and the next lands on the left of the pad.
    let height = browser.ask("innerHeight").as_f64().unwrap();
    for (x, y) in [(300.0, 200.0), (height / 11.0, height - height * 2.4 / 11.0)] {
        browser.touch("touchStart", json!([{"x": x, "y": y}]));
        let tick = browser.ask("+foothold.state().match(/tick: (\\d+)/)[1]");
        browser.wait_for(&if x == 300.0 {
            format!("+foothold.state().match(/tick: (\\d+)/)[1] > {tick} + 30")
        } else {
            format!("{HERO_X} < 30 * 960")
        });
        browser.touch("touchEnd", json!([]));
    }
}

#[test]
fn in_a_frame_without_storage_a_click_gives_it_the_keys_and_the_page_does_not_scroll() {
    let Some(browser) = Browser::start() else { return };
    browser.export(&Project::new(foothold_shared::Genre::Platformer.new_pack()));
    let site = browser.folder.path().join("site.html");
    std::fs::write(
        &site,
        "<iframe src=game.html sandbox=allow-scripts width=480 height=270></iframe><div style=height:9000px>",
    )
    .unwrap();
    browser.open(&site);
    browser.post("/frame", json!({"id": 0}));
    browser.wait_for_screen("Title");
    assert_eq!(browser.ask("(() => { try { return localStorage.length } catch { return 'blocked' } })()"), "blocked");
    let click = json!([{"type": "pointerMove", "x": 20, "y": 20}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]);
    browser.post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": click}]}));
    browser.tap(ENTER, "Playing");
    [DOWN, DOWN, " "].into_iter().for_each(|key| browser.tap(key, "Playing"));
    browser.key("keyDown", "d");
    browser.wait_for_screen("Results");
    browser.post("/frame", json!({"id": null}));
    assert_eq!(browser.ask("scrollY"), 0);
}
