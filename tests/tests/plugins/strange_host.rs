//! Libraries under a host that gives them short structs and impossible maps.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};
use std::mem::offset_of;
use std::ptr;

use delve_framework::grid::{Pos, Rect};
use delve_framework::plugin::abi::*;
use delve_tests::{User, rust_library};

const HOST: DelveHost = DelveHost { size: size_of::<DelveHost>(), log, fail };
const SETUP: DelveSetup = DelveSetup {
    size: size_of::<DelveSetup>(),
    host: &HOST,
    context: ptr::null(),
    values: ptr::null(),
    value_count: 0,
    make_inner,
};
/// Three open cells in a row.
const SIGHT: DelveSight = DelveSight {
    size: size_of::<DelveSight>(),
    host: &HOST,
    map: DelveSize { width: 3, height: 1 },
    viewer: Pos::ZERO,
    max_distance: 8,
    opacity: [0; 3].as_ptr(),
    open_rows: [0, 0b111, 0].as_ptr(),
    open_columns: [0, 1, 0, 0, 1, 0, 0, 1, 0].as_ptr(),
};

thread_local!(static FAILURE: RefCell<String> = RefCell::default());

extern "C" fn log(_: *const c_char) {}

unsafe extern "C" fn fail(_: *const DelveHost, _: u32, _: *const c_char, reason: *const c_char) {
    // SAFETY: a plugin gives a string.
    FAILURE.set(unsafe { CStr::from_ptr(reason) }.to_string_lossy().into());
}

extern "C" fn make_inner(_: *const DelveSetup, _: *const DelveHost, _: u32, _: *const c_char) -> DelveInstance {
    unreachable!("no plugin here is a compound")
}

extern "C" fn mark(_: *mut DelveView, _: Pos, _: *const u64, _: usize) {
    unreachable!("it is past the end of the view")
}

extern "C" fn draw(_: *mut DelveRng) -> u32 {
    unreachable!("it is past the end of the level")
}

extern "C" fn resize(_: *mut DelveLevel, _: DelveSize) -> bool {
    unreachable!("it is past the end of the level")
}

/// The first plugin of a library, if its entry accepts this host.
fn enter(path: &str, name: &str, host: DelveHost) -> Option<DelvePlugin> {
    type Entry = unsafe extern "C" fn(*const DelveHost) -> *const DelveLibrary;
    // A copy, since a Rust library keeps the first host's log.
    let user = User::default();
    let copy = user.home().join(name);
    std::fs::copy(path, &copy).unwrap();
    // SAFETY: these are plugins of this repository, and they stay loaded.
    unsafe {
        let library = Box::leak(Box::new(libloading::Library::new(copy).unwrap()));
        let entry = library.get::<Entry>(format!("delve_plugin_{name}")).unwrap();
        Some(*entry(&host).as_ref()?.plugins)
    }
}

fn rust_plugin(name: &str) -> DelvePlugin {
    enter(&rust_library(name), name, HOST).unwrap()
}

fn create(plugin: &DelvePlugin, setup: DelveSetup) -> *mut c_void {
    // SAFETY: the setup is whole, whatever its size says.
    unsafe { plugin.create.unwrap()(&DelveSetup { context: plugin.context, ..setup }) }
}

/// Whether the ends of the row see each other, or why the plugin cannot tell.
fn has_los(plugin: &DelvePlugin, state: *mut c_void, sight: DelveSight) -> Result<bool, String> {
    // SAFETY: the state is this plugin's.
    let seen = unsafe { plugin.has_los.unwrap()(state, &sight, Pos::ZERO, Pos::new(2, 0)) };
    let failure = FAILURE.take();
    if failure.is_empty() { Ok(seen) } else { Err(failure) }
}

/// A level that ends before its cells.
fn short_level() -> DelveLevel {
    DelveLevel {
        size: offset_of!(DelveLevel, cells),
        host: &HOST,
        map: DelveSize { width: 80, height: 20 },
        cells: ptr::null_mut(),
        depth: 1,
        least: DelveSize::default(),
        rng: DelveRng { key: [0; 32], position: 0 },
        draw,
        resize,
        borderless: false,
        has_terrain: false,
        tools: ptr::null(),
        recorder: ptr::null(),
    }
}

#[test]
fn an_entry_refuses_a_host_that_it_could_not_tell_of_a_failure() {
    let user = User::default();
    let libraries = [(rust_library("delve_haze"), "delve_haze"), (user.compile("tests/plugins/helpers.c"), "helpers")];
    for (path, name) in libraries {
        assert!(enter(&path, name, DelveHost { size: offset_of!(DelveHost, fail), ..HOST }).is_none(), "{name}");
        assert!(enter(&path, name, DelveHost { size: 1000, ..HOST }).is_some(), "{name}");
    }
}

#[test]
fn a_rust_los_reads_no_further_than_it_was_given() {
    let xray = rust_plugin("delve_smallest_plugin");
    assert!(create(&xray, DelveSetup { size: offset_of!(DelveSetup, make_inner), ..SETUP }).is_null());
    assert_eq!(FAILURE.take(), "it was given a DelveSetup of 40 bytes, and needs 48");

    let state = create(&xray, SETUP);
    assert_eq!(has_los(&xray, state, DelveSight { size: 1000, ..SIGHT }), Ok(true));
    let short = DelveSight { size: offset_of!(DelveSight, open_columns), ..SIGHT };
    assert_eq!(has_los(&xray, state, short).unwrap_err(), "it was given a DelveSight of 56 bytes, and needs 64");
    let without_host = DelveSight { size: offset_of!(DelveSight, host), ..SIGHT };
    assert_eq!(has_los(&xray, state, without_host), Ok(false));

    let mut view = DelveView { size: offset_of!(DelveView, mark), window: Rect::around(Pos::ZERO, 2), mark };
    // SAFETY: the state is this plugin's.
    unsafe { xray.compute_fov.unwrap()(state, &SIGHT, Pos::ZERO, &mut view) };
    assert_eq!(FAILURE.take(), "it was given a DelveView of 24 bytes, and needs 32");
}

#[test]
fn a_rust_los_makes_no_slice_of_an_impossible_map() {
    let xray = rust_plugin("delve_smallest_plugin");
    let state = create(&xray, SETUP);
    for (width, height) in [(-3, -1), (3, i32::MIN), (4097, 1)] {
        let sight = DelveSight { map: DelveSize { width, height }, ..SIGHT };
        assert_eq!(has_los(&xray, state, sight), Err(format!("it was given a map of {width}x{height}")));
    }
}

#[test]
fn the_c_helpers_read_no_further_than_they_were_given() {
    let plugin = enter(&User::default().compile("tests/plugins/helpers.c"), "helpers", HOST).unwrap();
    let state = ptr::null_mut();
    create(&plugin, DelveSetup { size: offset_of!(DelveSetup, values), ..SETUP });
    assert_eq!(FAILURE.take(), "it was given no make_inner");

    assert_eq!(has_los(&plugin, state, SIGHT), Ok(true));
    let short = DelveSight { size: offset_of!(DelveSight, opacity), ..SIGHT };
    assert_eq!(has_los(&plugin, state, short).unwrap_err(), "it was given no opacity");

    let mut view = DelveView { size: offset_of!(DelveView, mark), window: Rect::around(Pos::ZERO, 2), mark };
    // SAFETY: the plugin has no state.
    unsafe {
        plugin.compute_fov.unwrap()(state, &SIGHT, Pos::ZERO, &mut view);
        plugin.generate.unwrap()(state, &mut short_level());
    }
    assert_eq!(FAILURE.take(), "it was given no cells");
}

#[test]
fn a_rust_generator_reads_no_further_than_it_was_given() {
    let slant = rust_plugin("delve_slant");
    // SAFETY: the descriptor lists that many parameters, and the state is this plugin's.
    unsafe {
        let params = std::slice::from_raw_parts(slant.params, slant.param_count);
        let values =
            Vec::from_iter(params.iter().map(|param| DelveValue { name: param.name, value: param.default_value }));
        let state = create(&slant, DelveSetup { values: values.as_ptr(), value_count: values.len(), ..SETUP });
        slant.generate.unwrap()(state, &mut short_level());
    }
    assert_eq!(FAILURE.take(), "it was given a DelveLevel of 24 bytes, and needs 104");
}
