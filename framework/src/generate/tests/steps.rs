//! Recording the steps of a level.

use super::*;

struct Script<F>(F);

impl<F: FnMut(&mut Blueprint, &mut Rng) + Send> DungeonGenerator for Script<F> {
    fn generate(&mut self, level: &mut Blueprint, _: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        self.0(level, rng);
        Ok(())
    }
}

fn recorded(size: Size, script: impl FnMut(&mut Blueprint, &mut Rng) + Send) -> Recording {
    record(&mut Script(script), size, LevelSeed::new(1, 1)).0
}

/// The label of each step, and how many cells it changed.
fn summary(mut steps: Recording) -> String {
    let describe = |position| {
        steps.seek(position);
        format!("{} {}", steps.label(), steps.changed().len())
    };
    let positions = 1..=Recording::MOST_STEPS;
    let mut all: Vec<_> = positions.map(describe).collect();
    all.truncate(steps.step_count());
    all.join(", ")
}

const SMALL: Size = Size::new(20, 10);

#[test]
fn tools_label_their_steps_and_an_author_names_the_rest() {
    let steps = recorded(SMALL, |level, _| {
        let room = Rect::new(Pos::new(1, 1), Size::new(3, 3));
        room.cells().for_each(|pos| level.set(pos, Role::Floor));
        level.add_room(room);
        level.tunnel_through([Pos::new(3, 2), Pos::new(8, 2)]);
        level.paint([Pos::new(1, 1), Pos::new(2, 1)], &LAVA);
        level.mark(Pos::new(5, 2), Mark::TRAP, 0);
        level.step("peril");
        level.step("nothing");
        level.tunnel_through([Pos::new(8, 2), Pos::new(8, 4)]);
        level.step("shaft");
        level.stamp(&"+.".parse().unwrap(), Pos::new(9, 4));
        level.retain_marks(|_| false);
        level.set(Pos::new(1, 4), Role::Floor);
        level.set(Pos::new(1, 5), Role::Floor);
    });
    assert_eq!(summary(steps), "room 9, tunnel 5, peril 3, shaft 2, vault 2, mark 1, carve 1, carve 1, stairs 2");
}

#[test]
fn going_back_gives_each_level_that_there_was() {
    let describe = |level: &Blueprint| format!("{level}{:?}{:?}{:?}", level.marks(), level.rooms(), level.links());
    let mut history = vec![describe(&Blueprint::new(SMALL))];
    let mut steps = recorded(SMALL, |level, rng| {
        for _ in 0..300 {
            let rect = rng.rect_in(level.interior(), Size::new(3, 2));
            match rng.below(16) {
                0 => level.resize(Size::new(rng.range(8..=40), rng.range(8..=20))),
                1 => level.retain_marks(|mark| mark.value != 1),
                2 if !level.rooms().is_empty() => level.tag_room(0, "first"),
                3 | 4 => drop(level.add_room(rect)),
                5..=7 => level.mark(rect.min, Mark::TRAP, rng.range(0..=2)),
                8..=10 => level.paint(rect.cells(), &LAVA),
                _ => level.fill_rect(rect, Role::Floor),
            }
            level.step("change");
            history.push(describe(level));
        }
    });
    history.dedup();
    for position in (0..history.len()).rev().chain(0..history.len()) {
        steps.seek(position);
        assert_eq!(describe(steps.level()), history[position], "step {position}");
    }
}

#[test]
fn a_million_steps_are_merged_and_a_short_phase_survives() {
    let mut last = String::new();
    let steps = recorded(SMALL, |level, rng| {
        level.noise(50, rng);
        for _ in 0..1_000_000 {
            level.set(rng.pos_in(level.interior()), if rng.one_in(2) { Role::Floor } else { Role::Water });
            level.step("churn");
        }
        level.fill_rect(level.interior(), Role::Wall);
        level.step("bury");
        last = level.to_string();
    });
    assert!((500..=Recording::MOST_STEPS).contains(&steps.step_count()), "{}", steps.step_count());
    assert_eq!(steps.level().to_string(), last);
    let summary = summary(steps);
    assert!(summary.starts_with("noise") && summary.ends_with("bury 144"), "{summary}");
}

#[test]
fn steps_that_change_everything_are_merged_to_bound_the_memory() {
    let steps = recorded(Size::new(256, 256), |level, _| {
        for role in [Role::Floor, Role::Water, Role::Grass].repeat(50) {
            level.fill_rect(level.interior(), role);
        }
    });
    assert!((20..70).contains(&steps.step_count()), "{}", steps.step_count());
}

#[test]
fn a_label_is_one_short_line() {
    let steps = recorded(SMALL, |level, _| {
        level.set(Pos::new(1, 1), Role::Floor);
        level.step(&format!("\x1b\n{}", "é".repeat(99)));
    });
    assert_eq!(steps.label(), format!("\u{fffd}\u{fffd}{}", "é".repeat(38)));
}

#[test]
fn a_level_that_is_replaced_and_then_refused_keeps_its_steps() {
    let mut script = Script(|level: &mut Blueprint, _: &mut Rng| *level = drawn("..#.."));
    let (steps, outcome) = record(&mut script, SMALL, LevelSeed::new(1, 1));
    assert!(matches!(outcome, Err(GenerateError::Disconnected(_))));
    assert_eq!(summary(steps), "carve 4");
}
