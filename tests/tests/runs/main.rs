//! Never losing a run: saves, recordings and scores, through the library and through the real command.

#[cfg(target_os = "linux")]
mod disk;
mod fixtures;
mod forge;
#[cfg(unix)]
mod kills;
#[cfg(unix)]
mod leaving;
mod library;
#[cfg(target_os = "linux")]
mod limits;
// Other systems refuse names that are not Unicode.
#[cfg(target_os = "linux")]
mod names;
mod player;
#[cfg(unix)]
mod plugins;
mod recordings;
mod refusals;
#[cfg(unix)]
mod screen;
