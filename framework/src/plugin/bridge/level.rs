//! A [`Blueprint`] lent to a generator on the other side, and the functions through which that changes it.

use std::ffi::c_char;

use super::call::{items, text};
use super::contents::OwnedContents;
use crate::generate::limits::{check_count, check_name};
use crate::generate::recorder::Recorder;
use crate::generate::{Blueprint, Role, Room};
use crate::grid::{Grid, Pos, Rect, Size};
use crate::plugin::abi::*;

pub(super) static TOOLS: DelveLevelTools =
    DelveLevelTools { size: size_of::<DelveLevelTools>(), add_mark, add_room, tag_room, add_link, paint, contents };

/// The other side gets a pointer to `raw`, which is the first field, so the functions here can cast it back.
#[repr(C)]
pub(super) struct LentLevel {
    pub raw: DelveLevel,
    /// The roles, which the other side writes directly. So those of `level` may be out of date.
    pub cells: Grid<u8>,
    /// It has no recorder of its own, since its roles are no guide to what has been carved.
    pub level: Blueprint,
    pub recorder: Option<Recorder>,
    /// Whether the latest step is of a copy that the other side carved, and may not have written here.
    pub is_behind_steps: bool,
    /// How many cells the rooms have, all told.
    covered: usize,
    /// What the other side last asked to read.
    contents: Option<Box<OwnedContents>>,
    /// The first rule that the other side broke.
    error: Option<String>,
}

impl LentLevel {
    /// Fills in the fields of `raw` that describe the level.
    pub fn new(raw: DelveLevel, mut level: Blueprint) -> Self {
        let cells = level.roles.map(|&role| role as u8);
        let recorder = level.recorder.take();
        let mut lent =
            Self { raw, cells, level, recorder, is_behind_steps: false, covered: 0, contents: None, error: None };
        lent.describe();
        lent
    }

    fn describe(&mut self) {
        self.raw.map = self.cells.size().into();
        self.raw.cells = self.cells.values_mut().as_mut_ptr();
        self.raw.borderless = !self.level.has_border();
        self.raw.has_terrain = !self.level.terrain.is_empty();
    }

    /// The level as the other side left it, or the rule that it broke.
    pub fn into_level(mut self) -> Result<Blueprint, String> {
        if let Some(error) = self.error {
            return Err(error);
        }
        read_roles(self.cells.values(), &mut self.level)?;
        Ok(self.level)
    }

    /// Makes a change that may give `cell` another role.
    fn change_cell(&mut self, cell: Pos, change: impl FnOnce(&mut Blueprint)) -> Result<(), String> {
        if let Some(&number) = self.cells.get(cell) {
            let role = role(number, cell)?;
            if role != self.level.get(cell) {
                self.level.set(cell, role);
            }
        }
        change(&mut self.level);
        if let Some(number) = self.cells.get_mut(cell) {
            *number = self.level.get(cell) as u8;
        }
        Ok(())
    }
}

/// Gives a level the roles that `cells` hold, but for its border. A cell whose role changes loses its terrain.
pub(super) fn read_roles(cells: &[u8], level: &mut Blueprint) -> Result<(), String> {
    let size = level.size();
    if let Some(index) = cells.iter().position(|&number| usize::from(number) >= Role::ALL.len()) {
        role(cells[index], size.pos(index))?;
    }
    for (role, &number) in level.roles.values_mut().iter_mut().zip(cells) {
        *role = Role::ALL[usize::from(number)];
    }
    if level.has_border() {
        level.add_border();
    }
    level.drop_stale_terrain();
    Ok(())
}

fn role(number: u8, pos: Pos) -> Result<Role, String> {
    Role::ALL.get(usize::from(number)).copied().ok_or_else(|| format!("the cell {pos} has the unknown role {number}"))
}

/// Does `work` for the other side, unless that has already broken a rule.
///
/// # Safety
/// `level` is the first field of a `LentLevel`, as it is wherever the functions of this file are found.
unsafe fn serve<T: Default>(level: *mut DelveLevel, work: impl FnOnce(&mut LentLevel) -> Result<T, String>) -> T {
    // SAFETY: as required.
    let lent = unsafe { &mut *level.cast::<LentLevel>() };
    if lent.error.is_some() {
        return T::default();
    }
    work(lent).unwrap_or_else(|error| {
        lent.error = Some(error);
        T::default()
    })
}

/// # Safety
/// `pointer` is null or a C string.
unsafe fn name(pointer: *const c_char, what: &str) -> Result<String, String> {
    // SAFETY: as required.
    let name = unsafe { text(pointer) }.unwrap_or_default();
    check_name(&name, what)?;
    Ok(name)
}

pub(super) unsafe extern "C" fn resize(level: *mut DelveLevel, size: DelveSize) -> bool {
    // SAFETY: this function is only ever found in a `LentLevel`.
    let lent = unsafe { &mut *level.cast::<LentLevel>() };
    let Ok(size) = Size::checked(size.width.into(), size.height.into()) else { return false };
    if size == lent.cells.size() {
        // A compound may still hold the pointer to these.
        lent.cells.values_mut().fill(DELVE_WALL);
    } else {
        lent.cells = Grid::new(size, DELVE_WALL);
    }
    lent.level.resize(size);
    lent.covered = 0;
    lent.describe();
    true
}

unsafe extern "C" fn add_mark(level: *mut DelveLevel, at: Pos, kind: *const c_char, value: i32) {
    // SAFETY: by the contract.
    unsafe {
        serve(level, |lent| {
            let kind = name(kind, "a kind of mark")?;
            check_count(lent.level.marks().len() + 1, Blueprint::MOST_MARKS, "marks")?;
            lent.change_cell(at, |level| level.mark(at, &kind, value))
        })
    }
}

unsafe extern "C" fn add_room(level: *mut DelveLevel, boxes: *const Rect, count: usize) -> usize {
    // SAFETY: by the contract. The count is checked before a slice is made of it.
    unsafe {
        serve(level, |lent| {
            check_count(lent.level.rooms().len() + 1, Blueprint::MOST_MARKS, "rooms")?;
            check_count(count, lent.level.most_cover(), "boxes in a room")?;
            let room = Room::from_iter(items(boxes, count).iter().copied());
            lent.level.count_cover(&room, &mut lent.covered)?;
            Ok(lent.level.add_room(room))
        })
    }
}

unsafe extern "C" fn tag_room(level: *mut DelveLevel, room: usize, tag: *const c_char) {
    // SAFETY: by the contract.
    unsafe {
        serve(level, |lent| {
            let tag = name(tag, "a tag")?;
            if room >= lent.level.rooms().len() {
                return Err(format!("the tag `{tag}` is for room {room}, but there is no such room"));
            }
            lent.level.tag_room(room, &tag);
            check_count(lent.level.rooms()[room].tags().len(), Blueprint::MOST_TAGS, "tags on a room")
        })
    }
}

unsafe extern "C" fn add_link(level: *mut DelveLevel, link: DelveLink) {
    // SAFETY: by the contract.
    unsafe {
        serve(level, |lent| {
            check_count(lent.level.links.len() + 1, Blueprint::MOST_MARKS, "links")?;
            lent.level.add_link(link.a, link.b);
            Ok(())
        })
    }
}

unsafe extern "C" fn paint(level: *mut DelveLevel, cells: *const Pos, count: usize, terrain: *const DelveTerrain) {
    // SAFETY: by the contract. The count is checked before a slice is made of it.
    unsafe {
        serve(level, |lent| {
            check_count(count, lent.level.most_cover(), "cells to paint")?;
            let cells = items(cells, count);
            let Some(terrain) = terrain.as_ref() else {
                cells.iter().for_each(|&cell| lent.level.terrain.clear(cell));
                return Ok(());
            };
            let terrain = terrain.read()?;
            // This makes the kind known even if it has no cells.
            lent.level.paint([], &terrain);
            lent.raw.has_terrain = true;
            cells.iter().try_for_each(|&cell| lent.change_cell(cell, |level| level.paint([cell], &terrain)))
        })
    }
}

unsafe extern "C" fn contents(level: *mut DelveLevel) -> *const DelveContents {
    // SAFETY: this function is only ever found in a `LentLevel`.
    let lent = unsafe { &mut *level.cast::<LentLevel>() };
    if let Err(error) = read_roles(lent.cells.values(), &mut lent.level) {
        lent.error.get_or_insert(error);
    }
    &raw const lent.contents.insert(Box::new(OwnedContents::of(&lent.level))).raw
}
