//! From a key or a click to an action, an activity or a question.
//!
//! The usual way is `handle_commands_mode`, `perform_input`, `perform_command`, and last `perform_action`.

use delve_framework::display::{Button, Input, Key};
use delve_framework::grid::{Direction, Pos};
use delve_framework::world::Stairs;

use super::inventory::Purpose;
use super::{Exit, Play};
use crate::content::Tile;
use crate::journal::Ink;
use crate::pilot::{Activity, Stop, is_hazard};
use crate::rules::{Action, Mood};
use crate::ui::page::Page;
use crate::ui::run_view::Traces;
use crate::ui::{Command, KeyName, help, log};

impl Play {
    pub(super) fn handle_commands_mode(&mut self, input: Input) {
        match input {
            // Any other key marks the messages as read, which is a change to save. This one does not, so that a run
            // that is saved already can be suspended without being written again.
            Input::Key(key) if self.preferences.keys.command(key) == Some(Command::Suspend) => self.suspend(),
            Input::Key(_) | Input::Click(..) => {
                self.run.narrator_mut().mark_read();
                self.perform_input(input);
            }
            Input::Timeout if self.traces_fade() => self.traces = Traces::default(),
            _ => {}
        }
    }

    /// Does what a key or a click asks for.
    pub(super) fn perform_input(&mut self, input: Input) {
        self.traces = Traces::default();
        let questioned = self.questioned.take();
        match input {
            Input::Key(key) => match self.preferences.keys.command(key) {
                Some(command) => self.perform_command(command, questioned),
                None if matches!(key, Key::Escape | Key::Enter | Key::Char(' ')) => {}
                None => {
                    let help = self.key_for(Command::Help);
                    self.say(Ink::Text, format!("The key {} does nothing. Press {help} for the keys.", KeyName(key)));
                }
            },
            Input::Click(at, button) => match (self.cell_at(at), button) {
                (Some(pos), Button::Left) => self.go_to(pos, questioned),
                (Some(pos), Button::Right) => self.look(Some(pos)),
                (None, _) => {}
            },
            _ => {}
        }
    }

    /// `questioned` is the step into a hazard that the previous key was warned of.
    fn perform_command(&mut self, command: Command, questioned: Option<Direction>) {
        let depth = self.known().depth();
        match command {
            Command::Step(direction) => self.step(direction, questioned),
            Command::Run(direction) => self.begin(Activity::Run(direction)),
            Command::Wait => self.wait(),
            Command::Rest => self.begin(Activity::Rest),
            Command::Explore => self.begin(Activity::Explore),
            Command::Fight => self.fight(),
            Command::Descend => self.use_stairs(Stairs::Down),
            Command::Ascend => self.use_stairs(Stairs::Up),
            Command::PickUp => self.perform_action(Action::PickUp),
            Command::Inventory => self.open_inventory(Purpose::Use),
            Command::Equip => self.equip_best(),
            Command::Drop => self.open_inventory(Purpose::Drop),
            Command::Throw => self.open_inventory(Purpose::Throw),
            Command::Shoot => self.aim_bow(),
            Command::Close => self.close_door(),
            Command::Look => self.look(None),
            Command::Messages => self.read_messages(),
            Command::Help => self.read(help::page(&self.preferences)),
            Command::Suspend => self.suspend(),
            Command::Abandon => self.ask_to_abandon(),
            Command::SwitchLos => self.open_los_menu(),
            Command::NextFloor => self.perform_action(Action::JumpTo(depth + 1)),
            Command::PreviousFloor => self.perform_action(Action::JumpTo(depth - 1)),
        }
    }

    /// A step into fire or gas has to be asked for twice.
    fn step(&mut self, direction: Direction, questioned: Option<Direction>) {
        let known = self.known();
        let from = known.pos();
        let to = from + direction;
        let enters_hazard = is_hazard(known, to) && !is_hazard(known, from) && known.monster_at(to).is_none();
        if enters_hazard && questioned != Some(direction) {
            self.questioned = Some(direction);
            self.warn(Ink::Warning, "That would hurt. Step that way again if you mean it.");
            return;
        }
        let has_happened = self.try_perform_action(Action::Step(direction));
        if has_happened && self.known().pos() != from && self.run.ending().is_none() {
            self.tell_items_here();
        }
    }

    fn tell_items_here(&mut self) {
        let known = self.known();
        let here = known.items().filter(|found| found.pos == known.pos());
        let names: Vec<_> = here.map(|found| found.item.to_string()).collect();
        if !names.is_empty() {
            self.say(Ink::Text, format!("Here you see {}.", names.join(" and ")));
        }
    }

    fn wait(&mut self) {
        let known = self.known();
        let is_exposed = known.worst_damage() > 0 || is_hazard(known, known.pos());
        if is_exposed && self.needs_death_warning(Command::Wait) {
            self.warn_of_death(Command::Wait, "wait");
        } else {
            self.perform_action(Action::Wait);
        }
    }

    fn fight(&mut self) {
        let step = self.pilot.fight(self.run.game().knowledge());
        if step.is_ok() && self.needs_death_warning(Command::Fight) {
            self.warn_of_death(Command::Fight, "fight on");
        } else {
            self.follow(step);
        }
    }

    /// Takes the one step that the pilot has chosen, or says why there is none.
    fn follow(&mut self, step: Result<Action, Stop>) {
        match step {
            Ok(action) => self.perform_action(action),
            Err(stop) => self.explain(stop, None, false),
        }
    }

    fn use_stairs(&mut self, stairs: Stairs) {
        if self.known().stairs(stairs) == Some(self.known().pos()) {
            self.perform_action(Action::TakeStairs);
        } else {
            self.begin(Activity::ToStairs(stairs));
        }
    }

    /// Travels to a cell. With an enemy about, it takes only one step, so that a mouse can fight and flee.
    pub(super) fn go_to(&mut self, goal: Pos, questioned: Option<Direction>) {
        let known = self.run.game().knowledge();
        let in_danger = known.monsters().iter().any(|seen| seen.mood != Mood::Asleep || seen.pos == goal);
        match Direction::toward(known.pos(), goal) {
            None => self.use_own_cell(),
            Some(direction) if goal.distance(known.pos()) == 1 => self.step(direction, questioned),
            Some(_) if in_danger => {
                let step = self.pilot.attack(known, goal);
                self.follow(step);
            }
            Some(_) => self.begin(Activity::Travel(goal)),
        }
    }

    fn use_own_cell(&mut self) {
        let known = self.known();
        if known.items().any(|found| found.pos == known.pos()) {
            self.perform_action(Action::PickUp);
        } else if matches!(known.map().tile(known.pos()), Some(Tile::StairsDown | Tile::StairsUp)) {
            self.perform_action(Action::TakeStairs);
        } else {
            self.wait();
        }
    }

    pub(super) fn read_messages(&mut self) {
        let journal = self.run.narrator().journal().clone();
        let theme = self.preferences.theme;
        self.read(Page::new("Messages", move |width| log::history(&journal, theme, width)).scrolled_to_end());
    }

    fn suspend(&mut self) {
        match self.run.suspend() {
            Ok(()) => self.exit = Some(Exit::Quit),
            Err(error) => self.say(Ink::Danger, format!("The run cannot be suspended: {error:#}")),
        }
    }
}
