//! Calling a library's entry, and checking what it says of itself.

use std::ffi::{CStr, c_char};

use super::call::call;
use super::factory::factory;
use super::instance::read_sized;
use super::los::claim_bit;
use crate::display::printable;
use crate::los::Property;
use crate::plugin::abi::*;
use crate::plugin::spec::is_name;
use crate::plugin::{Kind, Param, ParamKind, Plugin, Spec};

/// The function that a library exports as `delve_plugin_NAME`.
pub type EntryFn = unsafe extern "C" fn(host: *const DelveHost) -> *const DelveLibrary;

/// The most plugins in a library, parameters of a plugin, or words in a choice.
const MOST_ITEMS: usize = 256;
const LONGEST_NAME: usize = 64;
/// In bytes. A larger `size` is taken for garbage.
const LARGEST_STRUCT: usize = 4096;

/// Why an entry gave no plugins.
pub enum Refusal {
    /// The library is of this other ABI version.
    Version(u32),
    Invalid(String),
}

/// The plugins that an entry describes.
///
/// # Safety
/// `entry` keeps to `include/delve.h`, and its library stays loaded.
pub unsafe fn read(entry: EntryFn) -> Result<Vec<Plugin>, Refusal> {
    // SAFETY: as required. Nothing past the version is read until that is known.
    unsafe {
        let library = call(|host| entry(host));
        let library = library.map_err(|failure| Refusal::Invalid(format!("its entry failed: {}", failure.reason)))?;
        if library.is_null() {
            return Err(Refusal::Invalid("its entry returned null".into()));
        }
        match library.cast::<u32>().read_unaligned() {
            DELVE_ABI_VERSION => plugins(read_sized(library, (*library).size)).map_err(Refusal::Invalid),
            other => Err(Refusal::Version(other)),
        }
    }
}

unsafe fn plugins(library: DelveLibrary) -> Result<Vec<Plugin>, String> {
    let mut plugins: Vec<Plugin> = Vec::new();
    // SAFETY: by the contract, here and in each `unsafe` block below.
    for raw in unsafe { array(library.plugins, library.plugin_count, "plugins") }? {
        let name = unsafe { name(raw.name, "a plugin's name") }?;
        let plugin = unsafe { plugin(&name, raw) }.map_err(|reason| format!("in `{name}`, {reason}"))?;
        if plugins.iter().any(|earlier| earlier.kind == plugin.kind && earlier.name == name) {
            return Err(format!("it has the {} `{name}` twice", plugin.kind));
        }
        plugins.push(plugin);
    }
    if plugins.is_empty() { Err("it has no plugins".into()) } else { Ok(plugins) }
}

unsafe fn plugin(name: &str, raw: DelvePlugin) -> Result<Plugin, String> {
    let (kind, complete, needs) = match raw.kind {
        DELVE_KIND_LOS => (Kind::Los, raw.has_los.is_some() || raw.compute_fov.is_some(), "has_los or compute_fov"),
        DELVE_KIND_GENERATOR => (Kind::Generator, raw.generate.is_some(), "generate"),
        DELVE_KIND_DISPLAY => (Kind::Display, raw.present.is_some() && raw.get_key.is_some(), "present and get_key"),
        other => return Err(format!("the kind {other} is unknown")),
    };
    if !complete {
        return Err(format!("a function is null: a {kind} needs {needs}"));
    }
    // SAFETY: by the contract; the functions of this kind are there.
    unsafe {
        let mut plugin = Plugin::new(kind, name, &line(raw.summary, "the summary")?, factory(kind, name.into(), raw))
            .version(&line(raw.version, "the version")?)
            .claims(Property::ALL.into_iter().filter(|&property| raw.claims & claim_bit(property) != 0));
        for raw in array(raw.params, raw.param_count, "parameters")? {
            let param = param(raw)?;
            if plugin.params.iter().any(|earlier| earlier.name == param.name) {
                return Err(format!("the parameter `{}` is there twice", param.name));
            }
            plugin.params.push(param);
        }
        Ok(plugin)
    }
}

unsafe fn param(raw: DelveParam) -> Result<Param, String> {
    // SAFETY: by the contract.
    unsafe {
        let name = name(raw.name, "a parameter's name")?;
        let kind = match raw.kind {
            DELVE_PARAM_INT => ParamKind::Int(raw.min..=raw.max),
            DELVE_PARAM_FLAG => ParamKind::Flag,
            DELVE_PARAM_CHOICE if raw.choices.is_null() => return Err(format!("the choices of `{name}` are null")),
            DELVE_PARAM_CHOICE => {
                let words = (0..MOST_ITEMS).map(|place| *raw.choices.add(place)).take_while(|word| !word.is_null());
                ParamKind::Choice(words.map(|word| line(word, "a choice")).collect::<Result<_, _>>()?)
            }
            DELVE_PARAM_TEXT => ParamKind::Text,
            DELVE_PARAM_LOS => ParamKind::Los,
            DELVE_PARAM_GENERATOR => ParamKind::Generator,
            other => return Err(format!("the parameter `{name}` has the unknown kind {other}")),
        };
        let default = line(raw.default_value, &format!("the default of `{name}`"))?;
        let unfit = || format!("the default of `{name}` must be {kind}, not {default:?}");
        let default = kind.canonical(&default).ok_or_else(unfit)?;
        Ok(Param { summary: line(raw.summary, &format!("the summary of `{name}`"))?, name, kind, default })
    }
}

/// Copies of `count` structs that each begin with their size, which is also the step to the next.
unsafe fn array<T: Copy>(first: *const T, count: usize, what: &str) -> Result<Vec<T>, String> {
    if count > MOST_ITEMS {
        return Err(format!("there are {count} {what}; the limit is {MOST_ITEMS}"));
    } else if count > 0 && first.is_null() {
        return Err(format!("the list of {what} is null"));
    }
    let mut items = Vec::new();
    let mut next = first;
    for _ in 0..count {
        // SAFETY: by the contract.
        unsafe {
            let size = next.cast::<usize>().read_unaligned();
            if !(size_of::<usize>()..=LARGEST_STRUCT).contains(&size) {
                return Err(format!("one of the {what} gives its size as {size}"));
            }
            items.push(read_sized(next, size));
            next = next.byte_add(size);
        }
    }
    Ok(items)
}

/// One line of text that is safe to show.
unsafe fn line(pointer: *const c_char, what: &str) -> Result<String, String> {
    if pointer.is_null() {
        return Err(format!("{what} is null"));
    }
    // SAFETY: by the contract.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| format!("{what} is not UTF-8"))?;
    if text.len() > Spec::MAX_LENGTH {
        Err(format!("{what} is longer than {} bytes", Spec::MAX_LENGTH))
    } else if printable(text) != text {
        Err(format!("{what} has a control character: {text:?}"))
    } else {
        Ok(text.into())
    }
}

unsafe fn name(pointer: *const c_char, what: &str) -> Result<String, String> {
    // SAFETY: by the contract.
    match unsafe { line(pointer, what) }? {
        name if is_name(&name) && name.len() <= LONGEST_NAME => Ok(name),
        other => Err(format!("{what} must be 1 to {LONGEST_NAME} of a-z, 0-9, `-` and `_`, not {other:?}")),
    }
}
