//! The commands of play, and the keys that give them.

use std::fmt;
use std::str::FromStr;

use delve_framework::display::Key;
use delve_framework::grid::Direction::{self, *};

/// What a key asks for in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Step(Direction),
    Run(Direction),
    Wait,
    Rest,
    Explore,
    Fight,
    Descend,
    Ascend,
    PickUp,
    Inventory,
    Equip,
    Drop,
    Throw,
    Shoot,
    Close,
    Look,
    Messages,
    Help,
    Suspend,
    Abandon,
    SwitchLos,
    NextFloor,
    PreviousFloor,
}

/// Each command's name in `config.toml`, and its default keys.
const COMMANDS: &[(Command, &str, &str)] = &[
    (Command::Step(North), "north", "k 8 up"),
    (Command::Step(NorthEast), "north-east", "u 9 pageup"),
    (Command::Step(East), "east", "l 6 right"),
    (Command::Step(SouthEast), "south-east", "n 3 pagedown"),
    (Command::Step(South), "south", "j 2 down"),
    (Command::Step(SouthWest), "south-west", "b 1 end"),
    (Command::Step(West), "west", "h 4 left"),
    (Command::Step(NorthWest), "north-west", "y 7 home"),
    (Command::Run(North), "run-north", "K shift-up"),
    (Command::Run(NorthEast), "run-north-east", "U shift-pageup"),
    (Command::Run(East), "run-east", "L shift-right"),
    (Command::Run(SouthEast), "run-south-east", "N shift-pagedown"),
    (Command::Run(South), "run-south", "J shift-down"),
    (Command::Run(SouthWest), "run-south-west", "B shift-end"),
    (Command::Run(West), "run-west", "H shift-left"),
    (Command::Run(NorthWest), "run-north-west", "Y shift-home"),
    (Command::Wait, "wait", ". 5"),
    (Command::Rest, "rest", "z"),
    (Command::Explore, "explore", "o"),
    (Command::Fight, "fight", "tab"),
    (Command::Descend, "descend", ">"),
    (Command::Ascend, "ascend", "<"),
    (Command::PickUp, "pick-up", "g ,"),
    (Command::Inventory, "inventory", "i"),
    (Command::Equip, "equip", "e"),
    (Command::Drop, "drop", "d"),
    (Command::Throw, "throw", "t"),
    (Command::Shoot, "shoot", "f"),
    (Command::Close, "close", "c"),
    (Command::Look, "look", "x"),
    (Command::Messages, "messages", "m"),
    (Command::Help, "help", "?"),
    (Command::Suspend, "suspend", "S"),
    (Command::Abandon, "abandon", "Q"),
    (Command::SwitchLos, "switch-los", "v"),
    (Command::NextFloor, "next-floor", "]"),
    (Command::PreviousFloor, "previous-floor", "["),
];

const ARROWS: [&str; 8] = ["Up", "PageUp", "Right", "PageDown", "Down", "End", "Left", "Home"];

impl FromStr for Command {
    type Err = String;
    fn from_str(name: &str) -> Result<Self, String> {
        if let Some(&(command, ..)) = COMMANDS.iter().find(|&&(_, known, _)| known == name) {
            return Ok(command);
        }
        let likeness = |other| strsim::jaro_winkler(name, other);
        let names = COMMANDS.iter().map(|&(_, known, _)| known);
        let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
        Err(format!("there is no command named `{name}`; the nearest is `{nearest}`"))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (_, name, _) = COMMANDS.iter().find(|(command, ..)| command == self).expect("the table has every command");
        f.pad(name)
    }
}

/// A key as it is written in `config.toml` and on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyName(pub Key);

impl fmt::Display for KeyName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match self.0 {
            Key::Char(' ') => "Space".into(),
            Key::Char(symbol) => symbol.to_string(),
            Key::Ctrl(letter) => format!("Ctrl-{letter}"),
            Key::Arrow(direction) => ARROWS[direction as usize].into(),
            Key::ShiftArrow(direction) => format!("Shift-{}", ARROWS[direction as usize]),
            Key::Enter => "Enter".into(),
            Key::Escape => "Esc".into(),
            Key::Tab => "Tab".into(),
            Key::Backspace => "Backspace".into(),
        })
    }
}

impl FromStr for KeyName {
    type Err = String;
    fn from_str(name: &str) -> Result<Self, String> {
        if let Ok(symbol) = name.parse::<char>()
            && !symbol.is_control()
        {
            return Ok(Self(Key::Char(symbol)));
        }
        let arrows = Direction::ALL.into_iter().flat_map(|way| [Key::Arrow(way), Key::ShiftArrow(way)]);
        let others = [Key::Tab, Key::Enter, Key::Char(' '), Key::Backspace, Key::Escape];
        let mut named = arrows.chain(others).chain(('a'..='z').map(Key::Ctrl)).map(Self);
        match named.find(|key| key.to_string().eq_ignore_ascii_case(name)) {
            Some(Self(Key::Escape)) => Err("Esc always cancels, and cannot be given to a command".into()),
            Some(key @ Self(Key::Ctrl('c' | 'h' | 'i' | 'j' | 'l' | 'm' | 'z'))) => {
                Err(format!("{key} belongs to the terminal, and cannot be given to a command"))
            }
            Some(key) => Ok(key),
            None => Err(format!(
                "{name:?} is not a key; write one character, or a name such as tab, enter, space, up, pageup, \
                 shift-up or ctrl-e"
            )),
        }
    }
}

/// Which key gives which command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<(Key, Command)>);

impl Default for Keymap {
    fn default() -> Self {
        let mut bindings = Vec::new();
        for &(command, _, keys) in COMMANDS {
            for name in keys.split(' ') {
                let KeyName(key) = name.parse().expect("the table names keys");
                bindings.push((key, command));
            }
        }
        Self(bindings)
    }
}

impl Keymap {
    #[must_use]
    pub fn command(&self, key: Key) -> Option<Command> {
        self.0.iter().find(|&&(bound, _)| bound == key).map(|&(_, command)| command)
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = KeyName> {
        self.0.iter().filter(move |&&(_, given)| given == command).map(|&(key, _)| KeyName(key))
    }

    /// The key to name in a hint.
    #[must_use]
    pub fn name(&self, command: Command) -> String {
        self.keys(command).next().map_or_else(|| "(no key)".into(), |key| key.to_string())
    }

    /// Takes all of a command's keys away.
    pub fn clear(&mut self, command: Command) {
        self.0.retain(|&(_, given)| given != command);
    }

    /// Gives a key to a command, and returns the command that had it.
    pub fn bind(&mut self, key: Key, command: Command) -> Option<Command> {
        let before = self.command(key);
        self.0.retain(|&(bound, _)| bound != key);
        self.0.push((key, command));
        before
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_default_key_has_two_commands_and_every_name_reads_back() {
        let keymap = Keymap::default();
        for &(key, command) in &keymap.0 {
            assert_eq!(keymap.command(key), Some(command));
            assert_eq!(KeyName(key).to_string().parse(), Ok(KeyName(key)));
            assert_eq!(command.to_string().parse(), Ok(command));
            assert!(key.direction().is_none_or(|direction| command == Command::Step(direction)));
        }
    }
}
