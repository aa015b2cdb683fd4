//! [`DungeonGenerator`] across the boundary.

use std::cell::RefCell;
use std::ffi::c_void;
use std::slice;

use super::call::{Failure, call};
use super::instance::{BARE_TABLE, Exported, Foreign};
use super::lent::{check_size, host_of};
use crate::Rng;
use crate::fault::Fault;
use crate::generate::{Blueprint, DungeonGenerator, GenerateError, Role};
use crate::grid::{Grid, Size};
use crate::plugin::abi::*;
use crate::plugin::describe::Instance;
use crate::rng::RngState;

pub(super) const TABLE: DelvePlugin =
    DelvePlugin { kind: DELVE_KIND_GENERATOR, generate: Some(generate), ..BARE_TABLE };

/// A generator on the other side.
pub(super) struct ForeignGenerator(pub Foreign);

/// The other side gets a pointer to `raw`, which is the first field, so `resize` can cast it back.
#[repr(C)]
struct LentLevel {
    raw: DelveLevel,
    cells: Grid<u8>,
}

impl DungeonGenerator for ForeignGenerator {
    fn generate(&mut self, level: &mut Blueprint, depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        let generate = self.0.table.generate.expect("checked when it was loaded");
        let outcome = call(|host| {
            let mut cells = level.roles.map(|&role| role as u8);
            let raw = DelveLevel {
                size: size_of::<DelveLevel>(),
                host,
                map: cells.size().into(),
                cells: cells.values_mut().as_mut_ptr(),
                depth,
                least: DelveSize::default(),
                rng: rng.clone().into(),
                draw,
                resize,
            };
            let mut lent = LentLevel { raw, cells };
            // SAFETY: the state is this table's, and the level outlives the call.
            unsafe { generate(self.0.state, (&raw mut lent).cast()) };
            lent
        });
        let LentLevel { raw, cells } = match outcome {
            Ok(lent) => lent,
            Err(failure) if failure.is_bug() => return Err(failure.fault(&self.0.name).into()),
            Err(refusal) => return Err(GenerateError::Other(refusal.reason)),
        };
        *rng = raw.rng.into();
        if raw.least != DelveSize::default() {
            return Err(GenerateError::TooSmall { size: level.size(), least: raw.least.clamped(Size::LONGEST_SIDE) });
        }
        *level = blueprint(cells.size(), cells.values()).map_err(|reason| Fault::new(&self.0.name, reason))?;
        Ok(())
    }
}

unsafe extern "C" fn resize(level: *mut DelveLevel, size: DelveSize) -> bool {
    // SAFETY: this function is only ever found in a `LentLevel`.
    let lent = unsafe { &mut *level.cast::<LentLevel>() };
    let Ok(size) = Size::checked(size.width.into(), size.height.into()) else { return false };
    lent.cells = Grid::new(size, DELVE_WALL);
    lent.raw.map = size.into();
    lent.raw.cells = lent.cells.values_mut().as_mut_ptr();
    true
}

unsafe extern "C" fn generate(state: *mut c_void, lent: *mut DelveLevel) {
    // SAFETY: by the contract. No slice of the cells is kept across `resize`.
    unsafe {
        let cells = |size: Size| slice::from_raw_parts_mut((*lent).cells, size.area());
        Exported::serve(state, host_of(lent), |instance, _| {
            check_size(lent)?;
            let Instance::Generator(generator) = instance else { unreachable!("this is the table of a generator") };
            let size = (*lent).map.checked().map_err(Failure::error)?;
            let mut level = blueprint(size, cells(size)).map_err(Failure::error)?;
            let mut rng = (*lent).rng.into();
            match generator.generate(&mut level, (*lent).depth, &mut rng) {
                Ok(()) => {
                    if level.size() != size {
                        let is_resized = ((*lent).resize)(lent, level.size().into());
                        if !is_resized {
                            return Err(Failure::error(format!("a level cannot be {}", level.size())));
                        }
                    }
                    for (cell, &role) in cells(level.size()).iter_mut().zip(level.roles.values()) {
                        *cell = role as u8;
                    }
                }
                Err(GenerateError::TooSmall { least, .. }) => (*lent).least = least.into(),
                Err(GenerateError::Fault(fault)) => return Err(fault.into()),
                Err(other) => return Err(Failure::error(other)),
            }
            (*lent).rng = rng.into();
            Ok(())
        });
    }
}

/// The level that `cells` describe, inside a solid border.
fn blueprint(size: Size, cells: &[u8]) -> Result<Blueprint, String> {
    let mut level = Blueprint::new(size);
    for (pos, &cell) in size.cells().zip(cells) {
        let role = Role::ALL.get(usize::from(cell));
        level.set(pos, *role.ok_or_else(|| format!("the cell {pos} has the unknown role {cell}"))?);
    }
    Ok(level)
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
