//! Map files, `delve fov` and `delve path`, through the real command.

#[cfg(unix)]
mod advice;
mod fov;
mod path;
mod public;

use std::fs;

use delve_tests::User;

/// A user who has saved `contents` as `map.txt`.
fn user_with(contents: impl AsRef<[u8]>) -> User {
    let user = User::default();
    fs::write(user.home().join("map.txt"), contents).unwrap();
    user
}
