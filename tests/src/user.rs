//! Running the real command, away from the real user's files.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use delve::home::Home;
use delve::runs::{DiskHost, Store};
use tempfile::TempDir;

/// The words of a command line that has no quotes.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Someone with an empty `DELVE_HOME`, which is also their working folder.
pub struct User {
    home: TempDir,
}

impl Default for User {
    fn default() -> Self {
        Self { home: TempDir::new().expect("a temporary folder") }
    }
}

impl User {
    /// Their folder.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Their runs.
    pub fn store(&self) -> Store {
        Store::new(&Home::at(self.home()))
    }

    /// The game's host in this home, with the bundled plugins.
    pub fn host(&self) -> DiskHost {
        DiskHost::new(self.store(), delve::bundled::registry(), &[])
    }

    /// The `delve` binary.
    pub fn binary() -> PathBuf {
        env::var_os("CARGO_BIN_EXE_delve-under-test").expect("run by `cargo test`").into()
    }

    /// `delve` with these arguments, ready to start.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(Self::binary());
        command.args(args).current_dir(self.home()).env("DELVE_HOME", self.home()).env_remove("NO_COLOR");
        command
    }

    /// `delve` with these arguments, killed if it takes this many MiB of memory or a minute of processor time.
    #[cfg(target_os = "linux")]
    pub fn capped(&self, mebibytes: u32, args: &[&str]) -> Command {
        let script = format!(r#"ulimit -d {} && ulimit -t 60 && exec "$0" "$@""#, mebibytes * 1024);
        let mut command = Command::new("sh");
        command.arg("-c").arg(script).arg(Self::binary()).args(args);
        // Each thread has memory of its own, and the cap must mean the same on any machine.
        command.current_dir(self.home()).env("DELVE_HOME", self.home()).env("RAYON_NUM_THREADS", "2");
        command
    }

    /// Starts `delve` in an 80×24 terminal.
    #[cfg(unix)]
    pub fn start(&self, args: &[&str]) -> crate::Pty {
        crate::Pty::start(&self.command(args), delve_framework::grid::Size::new(80, 24))
    }

    /// Runs `delve` to its end, for assertions on its status and output.
    pub fn run(&self, args: &[&str]) -> assert_cmd::assert::Assert {
        assert_cmd::Command::from(self.command(args)).assert()
    }

    /// What a successful `delve` prints.
    pub fn stdout(&self, args: &[&str]) -> String {
        String::from_utf8_lossy(&self.run(args).success().get_output().stdout).into_owned()
    }

    /// What `delve` says as it fails with this exit status.
    pub fn stderr(&self, args: &[&str], status: i32) -> String {
        String::from_utf8_lossy(&self.run(args).code(status).get_output().stderr).into_owned()
    }

    /// The JSON that a successful `delve` prints.
    pub fn json(&self, args: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.stdout(args)).expect("JSON on stdout")
    }
}
