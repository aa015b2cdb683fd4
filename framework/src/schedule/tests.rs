use super::*;
use crate::Rng;

/// The rules, tick by tick. Whoever spends, is added or wakes goes to the end of the list.
#[derive(Default)]
struct Oracle {
    now: u64,
    actors: Vec<Actor>,
}

struct Actor {
    id: u32,
    speed: u32,
    energy: i64,
}

impl Oracle {
    fn remove(&mut self, id: u32) -> Option<Actor> {
        let index = self.actors.iter().position(|actor| actor.id == id)?;
        Some(self.actors.remove(index))
    }

    fn add(&mut self, id: u32, speed: u32) {
        self.remove(id);
        self.actors.push(Actor { id, speed, energy: 0 });
    }

    fn spend(&mut self, id: u32, cost: u32) -> bool {
        if cost == 0 {
            return self.actors.iter().any(|actor| actor.id == id);
        }
        let Some(actor) = self.remove(id) else { return false };
        self.actors.push(Actor { energy: actor.energy - 100 * i64::from(cost), ..actor });
        true
    }

    fn set_speed(&mut self, id: u32, speed: u32) -> bool {
        let Some(actor) = self.actors.iter_mut().find(|actor| actor.id == id) else { return false };
        let was_paralysed = actor.speed == 0;
        actor.speed = speed;
        if was_paralysed {
            let actor = self.remove(id).unwrap();
            self.actors.push(actor);
        }
        true
    }

    fn whose_turn(&mut self) -> Option<u32> {
        while self.actors.iter().any(|actor| actor.speed > 0) {
            if let Some(actor) = self.actors.iter().find(|actor| actor.speed > 0 && actor.energy >= 0) {
                return Some(actor.id);
            }
            self.now += 1;
            for actor in &mut self.actors {
                actor.energy += i64::from(actor.speed);
            }
        }
        None
    }
}

/// Makes random calls of a scheduler and the oracle. Now and then `replace` gives a copy to go on with.
fn agrees_with_the_oracle(replace: impl Fn(&Scheduler<u32>) -> Scheduler<u32>) {
    for seed in 0..100 {
        let mut rng = Rng::new(seed, "schedule", 0);
        let mut turns = Scheduler::new();
        let mut oracle = Oracle::default();
        for _ in 0..500 {
            let id = rng.below(6);
            let speed = *rng.pick(&[0, 7, 50, 100, 100, 150, 333, 25_000]).unwrap();
            let cost = *rng.pick(&[0, 1, 33, 100, 100, 250]).unwrap();
            match rng.below(12) {
                0 => {
                    turns.add(id, speed);
                    oracle.add(id, speed);
                }
                1 => assert_eq!(turns.remove(&id), oracle.remove(id).is_some()),
                2 | 3 => assert_eq!(turns.set_speed(&id, speed), oracle.set_speed(id, speed)),
                4 => assert_eq!(turns.spend(&id, cost), oracle.spend(id, cost)),
                5 => turns = replace(&turns),
                6 => assert_eq!(turns.whose_turn(), oracle.whose_turn()),
                _ => {
                    let actor = turns.whose_turn();
                    assert_eq!(actor, oracle.whose_turn(), "seed {seed}");
                    if let Some(actor) = actor {
                        turns.spend(&actor, cost);
                        oracle.spend(actor, cost);
                    }
                }
            }
            assert_eq!(turns.now(), oracle.now, "seed {seed}");
            assert_eq!(turns.actors().len(), oracle.actors.len());
        }
    }
}

/// The next turns, in which every action costs 100.
fn order(turns: &mut Scheduler<char>, count: usize) -> String {
    let mut order = String::new();
    for _ in 0..count {
        let actor = turns.whose_turn().unwrap();
        turns.spend(&actor, 100);
        order.push(actor);
    }
    order
}

#[test]
fn turns_come_as_they_do_tick_by_tick_whatever_the_ids() {
    agrees_with_the_oracle(|turns| turns.map_ids(u32::to_string).map_ids(|name| name.parse().unwrap()));
}

#[test]
fn speeds_never_drift() {
    let mut turns = Scheduler::from_iter([('@', 100), ('w', 150)]);
    assert_eq!(order(&mut turns, 50_000), "@ww@w".repeat(10_000));
    turns.whose_turn();
    assert_eq!(turns.now(), 2_000_000);
}

#[test]
fn paralysis_keeps_what_is_left_of_a_wait() {
    let mut turns = Scheduler::from_iter([('z', 50), ('@', 100)]);
    assert_eq!(order(&mut turns, 3), "z@@");
    turns.set_speed(&'z', 0);
    assert_eq!(String::from_iter(turns.actors()), "@z");
    assert_eq!(order(&mut turns, 3), "@@@");
    turns.set_speed(&'z', 50);
    assert_eq!(order(&mut turns, 4), "@z@z");
}

#[test]
#[should_panic = "two actors were given the same id"]
fn actors_cannot_be_merged() {
    _ = Scheduler::from_iter([('a', 100), ('b', 100)]).map_ids(|_| 0);
}

#[cfg(feature = "serde")]
mod saved {
    use serde_json::json;

    use super::*;

    fn load(now: u64, debts: &[(char, u32, i64)]) -> Result<Scheduler<char>, String> {
        let actors =
            Vec::from_iter(debts.iter().map(|(id, speed, debt)| json!({"id": id, "speed": speed, "debt": debt})));
        serde_json::from_value(json!({"now": now, "actors": actors})).map_err(|error| error.to_string())
    }

    #[test]
    fn a_loaded_schedule_goes_on_as_before_and_saves_the_same() {
        agrees_with_the_oracle(|turns| {
            let saved = serde_json::to_string(turns).unwrap();
            let loaded = serde_json::from_str(&saved).unwrap();
            assert_eq!(serde_json::to_string(&loaded).unwrap(), saved);
            loaded
        });
    }

    #[test]
    fn an_impossible_schedule_is_refused() {
        assert_eq!(load(0, &[('a', 1, 0), ('a', 2, 0)]).unwrap_err(), "an actor is in the schedule twice");
        for debt in [-i64::from(u32::MAX), MOST_DEBT + 1] {
            assert_eq!(load(0, &[('a', 1, debt)]).unwrap_err(), format!("no actor can have a debt of {debt}"));
        }
        let crowd = format!("[0, [{}[0, 1, 0]]]", "[0, 1, 0],".repeat(1 << 20));
        let error = serde_json::from_str::<Scheduler<u32>>(&crowd).unwrap_err();
        assert!(error.to_string().starts_with("there are more than 1048576 actors in a schedule"));
    }

    #[test]
    fn the_largest_numbers_do_not_overflow() {
        for now in [0, u64::MAX - 1] {
            let mut turns = load(now, &[('a', 1, MOST_DEBT), ('b', u32::MAX, MOST_DEBT), ('c', 0, MOST_DEBT)]).unwrap();
            for _ in 0..10 {
                let actor = turns.whose_turn().unwrap();
                turns.spend(&actor, u32::MAX);
                turns.spend(&'c', u32::MAX);
                turns = serde_json::from_value(json!(turns)).unwrap();
            }
        }
    }
}
