//! What `Run` promises to the screens.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use delve::bundled::registry;
use delve::runs::{DiskHost, open_recording};
use delve_framework::los::Bresenham;
use delve_framework::plugin::Fault;
use delve_framework::prelude::*;
use delve_game::rules::{ActError, Action, Levels, Settings};
use delve_game::runs::RunState;
use delve_game::ui::Host;
use delve_tests::User;

use crate::player::{act, play, start};

#[test]
fn suspending_at_any_turn_changes_nothing() {
    for (seed, levels) in [(1, Levels::Persistent), (2, Levels::Fresh)] {
        let user = User::default();
        let settings = Settings { levels, ..Settings::new(seed) };
        let mut unbroken = start(&user, settings.clone());
        let actions = play(&mut unbroken, 700);
        assert!(unbroken.game().knowledge().deepest() > 1, "the run takes stairs");

        let user = User::default();
        let mut broken = start(&user, settings);
        for (count, action) in actions.into_iter().enumerate() {
            if count % 11 == 0 || action == Action::TakeStairs {
                drop(broken);
                broken = user.host().resume(None).unwrap();
                assert_eq!(broken.notices(), [""; 0]);
            }
            act(&mut broken, action);
        }
        assert_eq!(broken.game().state().digest(), unbroken.game().state().digest());
    }
}

#[test]
fn a_fault_keeps_the_run_as_it_was_before_the_action() {
    struct Brittle(Arc<AtomicBool>);
    impl LosAlgorithm for Brittle {
        fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
            if self.0.load(SeqCst) {
                sight.fail(Fault { plugin: "brittle".into(), reason: "it broke".into() });
            }
            Bresenham::default().has_los(sight, from, to)
        }
    }
    let user = User::default();
    let mut registry = registry();
    let broken = Arc::new(AtomicBool::new(false));
    let switch = Arc::clone(&broken);
    registry.bundle([Plugin::los("brittle", "", move |_| Ok(Brittle(Arc::clone(&switch))))]);
    let settings = Settings { los: "brittle".parse().unwrap(), ..Settings::new(1) };
    let mut host = DiskHost::new(user.store(), registry, &[]);
    let mut run = host.start(settings).unwrap();
    play(&mut run, 20);
    let before = run.game().state().digest();

    for is_broken in [true, false] {
        broken.store(is_broken, SeqCst);
        assert!(matches!(run.act(Action::Wait), Err(ActError::Fault(_))));
    }
    drop(run);
    let run = host.resume(None).unwrap();
    assert_eq!(run.game().state().digest(), before);
}

#[test]
fn an_ended_run_leaves_a_score_a_recording_and_a_morgue_file() {
    let user = User::default();
    let mut run = start(&user, Settings::new(3));
    play(&mut run, 150);
    act(&mut run, Action::Abandon);

    // Looked at while the run is still held, as the last screen holds it.
    let ending = run.ending().unwrap();
    let [finished] = &user.store().finished().unwrap()[..] else { panic!("not one score") };
    assert_eq!(finished.score, ending.score);
    assert_eq!(fs::read_dir(user.home().join("runs")).unwrap().count(), 3);
    open_recording(&registry(), &finished.replay).unwrap().verify().unwrap();
    let morgue = fs::read_to_string(&ending.morgue).unwrap();
    for part in ["gave up on floor", "delve --seed 3 --los bresenham --generator rooms", "@", "(equipped)"] {
        assert!(morgue.contains(part), "{morgue}");
    }
}

#[test]
fn a_copy_of_the_save_does_not_bring_back_an_ended_run() {
    let user = User::default();
    let mut run = start(&user, Settings::new(1));
    run.suspend().unwrap();
    let id = run.id().to_owned();
    let path = user.store().unfinished().unwrap().remove(0).location;
    let copy = fs::read(&path).unwrap();
    act(&mut run, Action::Abandon);
    drop(run);

    fs::write(&path, copy).unwrap();
    let error = user.host().resume(Some(&id)).err().unwrap();
    assert!(error.to_string().contains("has ended"), "{error}");
    assert!(user.store().unfinished().unwrap().is_empty());
}

#[test]
fn practice_is_recorded_and_not_scored() {
    let user = User::default();
    let mut run = start(&user, Settings { practice: true, ..Settings::new(1) });
    for action in [Action::SwitchLos("line".parse().unwrap()), Action::JumpTo(5), Action::Wait, Action::Abandon] {
        act(&mut run, action);
    }
    assert!(user.store().finished().unwrap().is_empty() && user.store().unfinished().unwrap().is_empty());
    open_recording(&registry(), &user.store().recording(run.id()).unwrap().unwrap()).unwrap().verify().unwrap();
}

#[test]
fn a_result_that_could_not_be_written_is_tried_again() {
    let user = User::default();
    let runs = user.home().join("runs");
    fs::write(&runs, "a file in the way").unwrap();
    let mut run = start(&user, Settings::new(1));
    act(&mut run, Action::Abandon);
    assert!(run.saver().problem().unwrap().contains("result is not saved"));

    fs::remove_file(&runs).unwrap();
    run.suspend().unwrap();
    assert_eq!((run.saver().problem(), user.store().finished().unwrap().len()), (None, 1));
}

#[test]
fn the_latest_run_that_is_free_is_resumed() {
    let user = User::default();
    let older = start(&user, Settings::new(1)).id().to_owned();
    let mut newer = start(&user, Settings::new(2));
    newer.suspend().unwrap();
    let run = user.host().resume(None).unwrap();
    assert_eq!(run.id(), older);
    assert!(user.store().unfinished().unwrap().iter().all(|run| run.state == RunState::Playing));
}
