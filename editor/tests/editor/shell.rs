//! The `foothold` command, run in a folder of its own.

use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

pub struct Shell(pub tempfile::TempDir);

impl Shell {
    /// With the pack `game`, of the levels `easy` and `sealed`.
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("easy.txt", "......\nP.o.EG\n##=###\n");
        shell.write("sealed.txt", "...###\n...#G#\n######\n");
        assert_eq!(shell.run("import easy.txt sealed.txt -o game").0, 0);
        shell
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    pub fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.path().join(file)).unwrap()
    }

    pub fn edit(&self, file: &str, old: &str, new: &str) {
        self.write(file, &String::from_utf8(self.read(file)).unwrap().replacen(old, new, 1));
    }

    /// The exit status, standard output and standard error.
    pub fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = Command::new(env!("CARGO_BIN_EXE_foothold"))
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .output()
            .unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")).1).unwrap()
    }
}

/// For a test that is ignored unless it is asked for.
#[track_caller]
pub fn named_by(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}
