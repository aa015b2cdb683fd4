//! Saves at and past each limit in docs/runs.md, opened under a cap on memory and time.

use std::fs;
use std::path::Path;

use delve_framework::grid::Size;
use delve_game::rules::{Action, Settings};
use delve_tests::{User, words};
use rmpv::Value;

use crate::forge::{forge, forge_padded};
use crate::player::{act, start, suspended};

/// Changes the value at a path such as `2/story/hero`, which starts with the number of a part.
fn edit(save: &Path, path: &str, change: impl FnOnce(&mut Value)) {
    forge(save, |inside| {
        let mut rest = &inside[..];
        let mut parts = Value::from_iter((0..4).map(|_| rmpv::decode::read_value(&mut rest).unwrap()));
        change(path.split('/').fold(&mut parts, child));
        inside.clear();
        for part in parts.as_array().unwrap() {
            rmpv::encode::write_value(inside, part).unwrap();
        }
    });
}

/// A field that is missing is added.
fn child<'a>(parent: &'a mut Value, name: &str) -> &'a mut Value {
    match parent {
        Value::Array(entries) => &mut entries[name.parse::<usize>().unwrap()],
        Value::Map(fields) => {
            if fields.iter().all(|(key, _)| key.as_str() != Some(name)) {
                fields.push((name.into(), Value::Nil));
            }
            &mut fields.iter_mut().find(|(key, _)| key.as_str() == Some(name)).unwrap().1
        }
        _ => panic!("{parent} has no {name}"),
    }
}

fn list<const N: usize>(entries: [Value; N]) -> Value {
    Value::Array(entries.into())
}

/// A struct may be stored as a list of its fields, which is how a forger would pack the most into a file.
fn pos(number: usize) -> Value {
    list([(number % 80).into(), (number / 80).into()])
}

fn floor(number: usize) -> Value {
    list([0.into(), (number + 1).into()])
}

/// The first entry of a list, so many times.
fn repeated(old: &Value, count: usize) -> Value {
    Value::Array(vec![old[0].clone(); count])
}

/// The first value of a map, under so many keys.
fn rekeyed(old: &Value, count: usize, key: fn(usize) -> Value) -> Value {
    Value::Map((0..count).map(|number| (key(number), old.as_map().unwrap()[0].1.clone())).collect())
}

fn ash(count: usize) -> Value {
    Value::Array(vec![list(["Ash".into(), 1.into()]); count])
}

/// What resuming says: nothing if it succeeds. It must end by itself, within the cap.
#[track_caller]
fn resume(user: &User, mebibytes: u32) -> String {
    let output = user.capped(mebibytes, &words("--resume --display plain")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(i32::from(!said.is_empty())), "{said}");
    said
}

/// What resuming says of a real save with one value changed.
#[track_caller]
fn resume_edited(mebibytes: u32, path: &str, change: impl FnOnce(&mut Value)) -> String {
    let user = User::default();
    edit(&suspended(&user), path, change);
    resume(&user, mebibytes)
}

#[test]
fn every_collection_is_read_up_to_its_limit_and_no_further() {
    type Fill = fn(&Value, usize) -> Value;
    let collections: [(&str, usize, Fill); 11] = [
        ("0/plugins", 4096, repeated),
        ("0/inputs", 4096, |_, count| Value::Map((0..count).map(|name| (name.to_string().into(), 0.into())).collect())),
        ("1/plugins", 4096, repeated),
        ("2/story/hero/pack/items", 26, |old, count| {
            rekeyed(old, count, |slot| char::from(b'a' + slot as u8).to_string().into())
        }),
        ("2/universe/here/dungeon/fields", 6, |_, count| list([list([pos(0), ash(count)])])),
        ("2/universe/here/memory/fields", 6, |_, count| list([list([pos(0), ash(count)])])),
        ("2/universe/here/dungeon/stairs", 65_538, repeated),
        ("2/universe/here/contents/monsters", 4096, |old, count| rekeyed(old, count, pos)),
        ("2/universe/here/contents/items", 65_536, repeated),
        ("2/universe/visits", 12, |_, count| (0..count).map(|number| list([floor(number), 1.into()])).collect()),
        ("3/messages", 300, |_, count| Value::Array(vec![list(["Hi".into(), 0.into(), 1.into(), 1.into()]); count])),
    ];
    for (path, limit, fill) in collections {
        // Whether a state is possible is asked only once all of it has been read.
        let at = resume_edited(64, path, |value| *value = fill(value, limit));
        assert!(at.is_empty() || at.contains("impossible"), "{path}: {at}");
        let past = resume_edited(64, path, |value| *value = fill(value, limit + 1));
        assert!(past.contains(&format!("more than {limit} ")), "{path}: {past}");
    }
}

#[test]
fn a_cell_that_is_repeated_is_refused() {
    for path in ["2/universe/here/dungeon/fields", "2/universe/here/memory/fields"] {
        let said = resume_edited(64, path, |fields| *fields = Value::Array(vec![list([pos(0), ash(1)]); 2]));
        assert!(said.contains("is there twice"), "{said}");
    }
}

#[test]
fn a_long_string_is_refused_in_every_part_and_as_a_name() {
    let long = |length: usize| Value::from("x".repeat(length));
    for part in ["0", "1", "2", "3"] {
        let unknown = format!("{part}/unknown");
        assert_eq!(resume_edited(64, &unknown, |value| *value = long(65_535)), "");
        assert!(resume_edited(64, &unknown, |value| *value = long(65_536)).contains("limit of 65535 bytes"));
    }
    let said = resume_edited(32, "2/story", |story| *story = Value::Map(vec![(long(40 << 20), Value::Nil)]));
    assert!(said.contains("limit of 65535 bytes"), "{said}");
}

/// Ends a save at the first field of this name, with a list that claims four billion entries and has `count`.
fn endless(save: &Path, name: &str, entry: &[u8], count: usize) {
    let key = [&[0xa0 + name.len() as u8], name.as_bytes()].concat();
    forge(save, |inside| {
        inside.truncate(inside.windows(key.len()).position(|bytes| bytes == key).unwrap() + key.len());
        inside.extend([0xdd, 0xff, 0xff, 0xff, 0xff]);
        inside.extend(entry.repeat(count));
    });
}

#[test]
fn the_longest_lists_end_at_their_limits() {
    let lists: [(&str, &[u8], usize, &str); 5] = [
        ("actions", b"\xa4Wait", 4 << 20, "limit of 16 MiB"),
        // A variant may also be stored as its number.
        ("actions", &[1], 15 << 20, "more than 3355443 actions"),
        ("digests", &[1], 1 << 20, "more than 52429 hashes"),
        ("palette", &[1], 17 << 20, "more than 16777216 kinds"),
        ("runs", &[1], 17 << 20, "more than 16777216 runs"),
    ];
    for (name, entry, count, reason) in lists {
        let user = User::default();
        endless(&suspended(&user), name, entry, count);
        let said = resume(&user, 300);
        assert!(said.contains(reason), "{name}: {said}");
    }
}

#[test]
fn switches_to_specs_full_of_parameters_end_at_the_limit() {
    let spec = "a:".to_owned() + &String::from_iter((0..800).map(|key| format!("{key}=,")));
    let mut switch = Vec::new();
    rmpv::encode::write_value(&mut switch, &Value::Map(vec![("SwitchLos".into(), spec.into())])).unwrap();
    let user = User::default();
    endless(&suspended(&user), "actions", &switch, 5000);
    assert!(resume(&user, 500).contains("limit of 16 MiB"));
}

#[test]
fn a_recording_is_bounded_as_a_save_is() {
    let user = User::default();
    let save = suspended(&user);
    endless(&save, "actions", &[1], 15 << 20);
    let said = user.capped(300, &["replay", "--verify", save.to_str().unwrap()]).output().unwrap();
    assert!(String::from_utf8_lossy(&said.stderr).contains("more than 3355443 actions"));
}

#[test]
fn a_recording_of_nearly_16_mib_resumes() {
    let actions = 3_300_000;
    let said = resume_edited(400, "1", |recording| {
        *child(recording, "actions") = Value::Array(vec![1.into(); actions]);
        *child(recording, "digests") = Value::Array(vec![0.into(); actions / 64 + 1]);
    });
    assert_eq!(said, "");
}

#[test]
fn a_header_or_notes_past_16_mib_are_refused() {
    let padding = |count| Value::Array(vec!["x".repeat(65_533).into(); count]);
    for path in ["0/unknown", "3/unknown"] {
        assert_eq!(resume_edited(64, path, |value| *value = padding(255)), "");
        assert!(resume_edited(64, path, |value| *value = padding(256)).contains("limit of 16 MiB"));
    }
}

#[test]
fn a_state_past_512_mib_is_refused() {
    let with_padding = |texts: u16| {
        let user = User::default();
        let save = suspended(&user);
        edit(&save, "2/unknown", |value| *value = "PADDING".into());
        let start = [&[0xdc][..], &texts.to_be_bytes()].concat();
        let text = [&[0xda, 0xff, 0xfd][..], &[b'x'; 0xfffd]].concat();
        forge_padded(&save, b"\xa7PADDING", &start, &text, texts.into());
        resume(&user, 64)
    };
    assert_eq!(with_padding(8191), "");
    assert!(with_padding(8192).contains("limit of 512 MiB"));
}

#[test]
fn lists_that_nest_without_end_are_refused() {
    let user = User::default();
    let save = suspended(&user);
    edit(&save, "2/unknown", |value| *value = "PADDING".into());
    forge_padded(&save, b"\xa7PADDING", &[], &[0x91; 1000], 1000);
    assert!(resume(&user, 64).contains("depth limit"));
}

#[test]
fn a_file_past_512_mib_is_not_read() {
    let user = User::default();
    fs::File::options().write(true).open(suspended(&user)).unwrap().set_len((512 << 20) + 1).unwrap();
    assert!(resume(&user, 64).contains("limit of 512 MiB"));
}

#[test]
fn more_of_the_largest_floors_than_a_game_has() {
    let with_floors = |count: usize| {
        resume_edited(300, "2/universe", |universe| {
            let mut level = child(universe, "here").clone();
            let size = list([4096.into(), 4096.into()]);
            *child(child(&mut level, "memory"), "tiles") = list([size, list([Value::Nil]), list([(1 << 24).into()])]);
            *child(universe, "left_behind") = (0..count).map(|number| list([floor(number), level.clone()])).collect();
        })
    };
    assert!(with_floors(12).contains("impossible"));
    assert!(with_floors(13).contains("more than 12 levels"));
}

#[test]
fn a_real_game_with_twelve_fully_stocked_floors_resumes() {
    let user = User::default();
    // Floors get no more monsters or items past this area.
    let mut run = start(&user, Settings { size: Size::new(800, 400), practice: true, ..Settings::new(1) });
    for depth in 2..=12 {
        act(&mut run, Action::JumpTo(depth));
    }
    drop(run);
    assert_eq!(resume(&user, 128), "");
}
