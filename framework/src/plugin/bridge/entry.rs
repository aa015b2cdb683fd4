//! What a Rust library's entry does: it describes the crate's plugins in C.

use std::ffi::c_char;
use std::{panic, ptr};

use super::call::{PANIC_SITE, c_text, serve};
use super::lent::check_size;
use super::{display, generator, los, setup};
use crate::plugin::abi::*;
use crate::plugin::{Kind, Param, ParamKind, Plugin, debug_log, log};

/// The body of the entry that `export_plugin!` defines. The descriptors are never freed: a library is never unloaded.
///
/// # Safety
/// `host` is as `include/delve.h` says.
pub unsafe fn entry(host: *const DelveHost, plugins: fn() -> Vec<Plugin>) -> *const DelveLibrary {
    // SAFETY: as required.
    if unsafe { check_size(host) }.is_err() {
        return ptr::null();
    }
    // SAFETY: as required.
    let write = unsafe { (*host).log };
    // SAFETY: the contract lets this pointer be kept, and the text outlives the call.
    log::set_sink(move |line| unsafe { write(c_text(line).as_ptr()) });
    // A library has its own copy of the standard library, whose hook would print over the host's screen.
    panic::set_hook(Box::new(|panic| {
        PANIC_SITE.set(panic.location().map(ToString::to_string));
        for line in panic.to_string().lines() {
            debug_log(line);
        }
    }));
    let describe_all = || {
        let plugins = Vec::from_iter(plugins().leak().iter().map(describe)).leak();
        Ok(Box::new(DelveLibrary {
            abi_version: DELVE_ABI_VERSION,
            size: size_of::<DelveLibrary>(),
            plugins: plugins.as_ptr(),
            plugin_count: plugins.len(),
        }))
    };
    // SAFETY: as required.
    unsafe { serve(host, "", describe_all) }.map_or(ptr::null(), |library| Box::leak(library))
}

fn describe(plugin: &'static Plugin) -> DelvePlugin {
    let table = match plugin.kind {
        Kind::Los => los::TABLE,
        Kind::Generator => generator::TABLE,
        Kind::Display => display::TABLE,
    };
    DelvePlugin {
        claims: plugin.claims.iter().fold(0, |bits, &property| bits | los::claim_bit(property)),
        name: leak(&plugin.name),
        version: leak(&plugin.version),
        summary: leak(&plugin.summary),
        params: Vec::from_iter(plugin.params.iter().map(describe_param)).leak().as_ptr(),
        param_count: plugin.params.len(),
        context: ptr::from_ref(plugin).cast(),
        create: Some(setup::create),
        ..table
    }
}

fn describe_param(param: &Param) -> DelveParam {
    let of_kind = |kind| DelveParam {
        size: size_of::<DelveParam>(),
        kind,
        name: leak(&param.name),
        summary: leak(&param.summary),
        default_value: leak(&param.default),
        min: 0,
        max: 0,
        choices: ptr::null(),
    };
    match &param.kind {
        ParamKind::Int(range) => DelveParam { min: *range.start(), max: *range.end(), ..of_kind(DELVE_PARAM_INT) },
        ParamKind::Flag => of_kind(DELVE_PARAM_FLAG),
        ParamKind::Choice(words) => {
            let choices = Vec::from_iter(words.iter().map(|word| leak(word)).chain([ptr::null()]));
            DelveParam { choices: choices.leak().as_ptr(), ..of_kind(DELVE_PARAM_CHOICE) }
        }
        ParamKind::Text => of_kind(DELVE_PARAM_TEXT),
        ParamKind::Los => of_kind(DELVE_PARAM_LOS),
        ParamKind::Generator => of_kind(DELVE_PARAM_GENERATOR),
    }
}

fn leak(text: &str) -> *const c_char {
    c_text(text).into_raw()
}
