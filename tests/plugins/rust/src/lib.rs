//! Plugins that panic, and sound ones beside them. The library has its own allocator, and no optimisation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io;
use std::time::Duration;

use delve_framework::prelude::*;

/// Hands out the middle of each block, so that freeing one on the wrong side of the boundary crashes.
struct Shifted;

impl Shifted {
    fn widened(layout: Layout) -> (Layout, usize) {
        Layout::new::<[u64; 3]>().extend(layout).expect("a size that fits")
    }
}

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: `extend` gives an offset that keeps the alignment, and `dealloc` undoes it.
unsafe impl GlobalAlloc for Shifted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (block, offset) = Self::widened(layout);
        let start = unsafe { System.alloc_zeroed(block) };
        if start.is_null() { start } else { unsafe { start.add(offset) } }
    }

    unsafe fn dealloc(&self, middle: *mut u8, layout: Layout) {
        let (block, offset) = Self::widened(layout);
        unsafe { System.dealloc(middle.sub(offset), block) }
    }
}

#[global_allocator]
static ALLOCATOR: Shifted = Shifted;

/// Panics once it has been called this often.
struct Fuse(i32);

impl Fuse {
    fn burn(&mut self) {
        self.0 -= 1;
        assert!(self.0 >= 0, "the fuse \x1b[31mran out");
    }
}

impl LosAlgorithm for Fuse {
    fn has_los(&mut self, _: &Sight, _: Pos, _: Pos) -> bool {
        false
    }

    fn compute_fov(&mut self, _: &Sight, _: Pos, view: &mut Fov) {
        self.burn();
        // Safe code may do this, so the view must not be the host's memory.
        *view = view.clone();
    }
}

impl DungeonGenerator for Fuse {
    fn generate(&mut self, level: &mut Blueprint, _: u32, _: &mut Rng) -> Result<(), GenerateError> {
        level.fill(level.interior().cells(), Role::Floor);
        level.step("hall");
        self.burn();
        Ok(())
    }
}

impl DisplayHooks for Fuse {
    fn display_cell(&mut self, _: Pos, _: Glyph) {}

    fn present(&mut self) -> io::Result<()> {
        self.burn();
        Ok(())
    }

    fn get_key(&mut self, _: Option<Duration>) -> io::Result<Input> {
        Ok(Input::Key(Key::Char('.')))
    }
}

fn fuse(setup: &Setup) -> Result<Fuse, delve_framework::plugin::SetupError> {
    Ok(Fuse(setup.int("after")))
}

fn after() -> Param {
    Param::int("after", "How many calls go well", 0, 0..=1000)
}

export_plugin!(
    Plugin::los("panic", "Panics in a view", fuse).param(after()),
    Plugin::generator("panic-level", "Panics in a level", fuse).param(after()),
    Plugin::display("panic-frame", "Panics in a frame", fuse).param(after()),
    Plugin::los("panic-start", "Panics as it is made", |setup| Ok(Fuse(setup.int("undeclared")))),
    Plugin::los("relay", "Another LOS, unchanged", |setup| {
        debug_log(format_args!("relay: wrapping {}", setup.text("inner")));
        setup.los("inner")
    })
    .param(Param::los("inner", "The algorithm to wrap", "line")),
    Plugin::generator("relay-level", "Another generator, unchanged", |setup| setup.generator("inner"))
        .param(Param::generator("inner", "The generator to wrap", "rooms")),
);
