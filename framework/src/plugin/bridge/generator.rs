//! [`DungeonGenerator`] across the boundary.

use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::offset_of;
use std::{ptr, slice};

use super::call::{Failure, call};
use super::contents::{read_contents, write_contents};
use super::instance::{BARE_TABLE, Exported, Foreign};
use super::lent::{check_size, host_of};
use super::level::{LentLevel, TOOLS, read_roles, resize};
use super::steps::{RECORDER, generate_recorded};
use crate::Rng;
use crate::fault::Fault;
use crate::generate::{Blueprint, DungeonGenerator, GenerateError};
use crate::grid::Size;
use crate::plugin::abi::*;
use crate::plugin::describe::Instance;
use crate::rng::RngState;

pub(super) const TABLE: DelvePlugin =
    DelvePlugin { kind: DELVE_KIND_GENERATOR, generate: Some(generate), ..BARE_TABLE };

/// A generator on the other side.
pub(super) struct ForeignGenerator(pub Foreign);

impl DungeonGenerator for ForeignGenerator {
    fn generate(&mut self, level: &mut Blueprint, depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        let generate = self.0.table.generate.expect("checked when it was loaded");
        let size = level.size();
        let recorder = level.recorder.clone();
        if let Some(recorder) = &recorder {
            recorder.end(level);
        }
        let outcome = call(|host| {
            let raw = DelveLevel {
                size: size_of::<DelveLevel>(),
                host,
                map: DelveSize::default(),
                cells: ptr::null_mut(),
                depth,
                least: DelveSize::default(),
                rng: rng.clone().into(),
                draw,
                resize,
                borderless: false,
                has_terrain: false,
                tools: &TOOLS,
                recorder: if recorder.is_some() { &RECORDER } else { ptr::null() },
            };
            // A copy, since a compound may go on with its level after an inner generator has refused.
            let mut lent = LentLevel::new(raw, level.clone());
            // SAFETY: the state is this table's, and the level outlives the call.
            unsafe { generate(self.0.state, (&raw mut lent).cast()) };
            lent.end_step();
            lent
        });
        let lent = match outcome {
            Ok(lent) => lent,
            Err(failure) if failure.is_bug() => return Err(failure.fault(&self.0.name).into()),
            Err(refusal) => return Err(GenerateError::Other(refusal.reason)),
        };
        let DelveLevel { rng: stream, least, .. } = lent.raw;
        *rng = stream.into();
        if least != DelveSize::default() {
            return Err(GenerateError::TooSmall { size, least: least.clamped(Size::LONGEST_SIDE) });
        }
        *level = lent.into_level().map_err(|reason| Fault::new(&self.0.name, reason))?;
        level.recorder = recorder;
        Ok(())
    }
}

unsafe extern "C" fn generate(state: *mut c_void, lent: *mut DelveLevel) {
    // SAFETY: by the contract.
    unsafe {
        Exported::serve(state, host_of(lent), |instance, _| {
            check_size(lent)?;
            let Instance::Generator(generator) = instance else { unreachable!("this is the table of a generator") };
            let mut level = read_level(lent)?;
            let mut rng = (*lent).rng.into();
            match generate_recorded(lent, &mut level, |level| generator.generate(level, (*lent).depth, &mut rng)) {
                Ok(()) => write_level(&level, lent)?,
                Err(GenerateError::TooSmall { least, .. }) => (*lent).least = least.into(),
                Err(GenerateError::Fault(fault)) => return Err(fault.into()),
                Err(other) => return Err(Failure::error(other)),
            }
            (*lent).rng = rng.into();
            Ok(())
        });
    }
}

/// The level's tools, unless it comes from a side that knows only roles.
///
/// # Safety
/// `lent` is valid during `'a`, as far as its `size` says.
unsafe fn tools<'a>(lent: *const DelveLevel) -> Option<&'a DelveLevelTools> {
    // SAFETY: as required.
    unsafe {
        let has_field = (*lent).size >= offset_of!(DelveLevel, tools) + size_of::<*const DelveLevelTools>();
        if has_field && !(*lent).tools.is_null() && check_size((*lent).tools).is_ok() {
            Some(&*(*lent).tools)
        } else {
            None
        }
    }
}

/// # Safety
/// `lent` is valid, and has every field of the first release.
unsafe fn read_level(lent: *mut DelveLevel) -> Result<Blueprint, Failure> {
    // SAFETY: as required. The later fields are there if the tools are.
    unsafe {
        let size = (*lent).map.checked().map_err(Failure::error)?;
        let tools = tools(lent);
        let mut level = Blueprint::solid(size, tools.is_none() || !(*lent).borderless);
        read_roles(slice::from_raw_parts((*lent).cells, size.area()), &mut level).map_err(Failure::error)?;
        if let Some(tools) = tools {
            let contents = (tools.contents)(lent);
            check_size(contents)?;
            read_contents(&*contents, &mut level).map_err(Failure::error)?;
        }
        Ok(level)
    }
}

/// Without tools only the roles cross, in which a lock is a door and terrain that cannot be walked is wall.
///
/// # Safety
/// As for [`read_level`].
unsafe fn write_level(level: &Blueprint, lent: *mut DelveLevel) -> Result<(), Failure> {
    // SAFETY: as required. No slice of the cells is kept across a call to the other side.
    unsafe {
        let tools = tools(lent);
        // Resizing also takes away the marks, rooms and terrain, which are all written anew.
        if tools.is_some() || (*lent).map != level.size().into() {
            let is_resized = ((*lent).resize)(lent, level.size().into());
            if !is_resized {
                return Err(Failure::error(format!("a level cannot be {}", level.size())));
            }
        }
        if let Some(tools) = tools {
            write_contents(level, tools, lent);
        }
        let cells = slice::from_raw_parts_mut((*lent).cells, level.size().area());
        for (cell, &role) in cells.iter_mut().zip(level.roles.values()) {
            *cell = role as u8;
        }
    }
    Ok(())
}

unsafe extern "C" fn draw(stream: *mut DelveRng) -> u32 {
    // Making an `Rng` at a given position is slow, so the last one is kept, with the position that it has reached.
    // It is dropped if `stream` is anywhere else, as it is after an inner generator has drawn.
    thread_local!(static LATEST: RefCell<Option<(DelveRng, Rng)>> = const { RefCell::new(None) });
    // SAFETY: by the contract.
    let stream = unsafe { &mut *stream };
    LATEST.with_borrow_mut(|latest| {
        latest.take_if(|(place, _)| place != stream);
        let (place, rng) = latest.get_or_insert_with(|| (*stream, Rng::from(*stream)));
        stream.position = stream.position.wrapping_add(1);
        *place = *stream;
        rng.next_u32()
    })
}

impl From<Rng> for DelveRng {
    fn from(rng: Rng) -> Self {
        let RngState { key, position } = rng.into();
        Self { key, position }
    }
}

impl From<DelveRng> for Rng {
    fn from(DelveRng { key, position }: DelveRng) -> Self {
        RngState { key, position }.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Role;

    #[test]
    fn roles_keep_their_numbers() {
        use Role::*;
        let roles = [Wall, Floor, Door, Water, Grass, StairsUp, StairsDown];
        let numbers =
            [DELVE_WALL, DELVE_FLOOR, DELVE_DOOR, DELVE_WATER, DELVE_GRASS, DELVE_STAIRS_UP, DELVE_STAIRS_DOWN];
        assert_eq!((Role::ALL, roles.map(|role| role as u8)), (roles, numbers));
    }

    #[test]
    fn c_draws_what_rust_would_even_when_an_inner_generator_draws_between() {
        let mut rng = Rng::new(3, "level", 1);
        let mut stream = DelveRng::from(rng.clone());
        for turn in 0..200 {
            // SAFETY: the stream is a local.
            assert_eq!(unsafe { draw(&mut stream) }, rng.next_u32());
            if turn % 7 == 0 {
                let mut inner = Rng::from(stream);
                assert_eq!(inner.next_u64(), rng.next_u64());
                stream = inner.into();
            }
        }
    }
}
