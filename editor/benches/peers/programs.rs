//! Timing whole programs, ours and Tiled's: commands, and a launch until the map is on the screen.

use crate::maps::EARTH;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub const FOOTHOLD: &str = env!("CARGO_BIN_EXE_foothold");

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

/// With `folder` as its home too, so that no run depends on the user's settings or changes them.
fn in_folder(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("HOME", folder).env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// The median milliseconds and mebibytes of a command that must succeed.
pub fn run(folder: &Path, program: &str, arguments: &str, runs: usize) -> (f64, f64) {
    let once = |_| {
        let mut command = in_folder("time", folder);
        command
            .args(["-f", "%M", "-o", "memory.txt", program])
            .args(arguments.split(' '))
            .env("QT_QPA_PLATFORM", "offscreen");
        // A second import would find its files in place, and write nothing.
        let _ = fs::remove_dir_all(folder.join("out"));
        let _ = fs::create_dir(folder.join("out"));
        let time = milliseconds(|| assert!(command.status().unwrap().success(), "{program} {arguments}"));
        (time, fs::read_to_string(folder.join("memory.txt")).unwrap().trim().parse::<f64>().unwrap() / 1024.0)
    };
    let (times, memories) = (0..runs).map(once).unzip();
    (median(times), median(memories))
}

/// The median milliseconds from starting a program until the ground's colour is on a virtual screen.
pub fn launch(folder: &Path, program: &str, file: &str) -> f64 {
    let settings = folder.join(".config/mapeditor.org");
    fs::create_dir_all(&settings).unwrap();
    let mut server = in_folder("Xvfb", folder);
    let mut server = server
        .args("-displayfd 1 -noreset -screen 0 1440x900x24 -fbdir .".split(' '))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let display = format!(":{}", BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let shows = || {
        let screen = fs::read(folder.join("Xvfb_screen0")).unwrap();
        screen.rchunks_exact(4).step_by(7).filter(|pixel| [pixel[2], pixel[1], pixel[0]] == EARTH).count() > 300
    };
    let once = |_| {
        fs::write(
            settings.join("tiled.conf"),
            "[Install]\nCheckForUpdates=false\nDisplayNews=false\n[Startup]\nRestorePreviousSession=false\n",
        )
        .unwrap();
        let began = Instant::now();
        let mut window = in_folder(program, folder).arg(file).env("DISPLAY", &display).spawn().unwrap();
        while !shows() {
            assert!(began.elapsed() < Duration::from_secs(60), "{program} never showed {file}");
            thread::sleep(Duration::from_millis(8));
        }
        let time = began.elapsed().as_secs_f64() * 1000.0;
        window.kill().and_then(|()| window.wait()).unwrap();
        while shows() {
            thread::sleep(Duration::from_millis(20));
        }
        time
    };
    let time = median((0..5).map(once).collect());
    Command::new("kill").arg(server.id().to_string()).status().and_then(|_| server.wait()).unwrap();
    time
}
