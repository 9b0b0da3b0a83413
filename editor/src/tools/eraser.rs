//! The brush, with either button erasing.

use super::{Declaration, Pointer, WorksWith, brush};

pub const TOOL: Declaration = Declaration {
    label: "Eraser",
    help: "Erases terrain, entities or art.",
    hint: "Drag to erase. It takes entities if you begin on one, and art if art is chosen in the palette",
    icon: "eraser",
    keys: "E",
    tiled_keys: None,
    works_with: WorksWith::Erasing,
    has_size: true,
    press: |bench, pointer| brush::stroke(bench, Pointer { erases: true, ..pointer }),
};
