//! The tools, one to a file. Each describes itself, and the toolbar, menus, shortcuts and canvas read that. They know
//! nothing of the window, and nothing of undo.

mod gesture;
pub mod handles;
mod paint;
mod shapes;
mod workbench;

mod brush;
mod ellipse;
mod eraser;
mod fill;
mod line;
mod link;
mod picker;
mod rectangle;
mod select;
mod wand;

use gesture::Gesture;
pub use gesture::{Pointer, Sketch};
pub use paint::{Paint, Snap};
pub use workbench::Workbench;

macro_rules! tools {
    ($($tool:ident => $module:ident,)*) => {
        /// In the toolbar's order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
        pub enum Tool { $($tool),* }

        impl Tool {
            pub const ALL: &[Self] = &[$(Self::$tool),*];

            pub const fn declaration(self) -> &'static Declaration {
                match self { $(Self::$tool => &$module::TOOL),* }
            }
        }
    };
}

tools! {
    Brush => brush,
    Eraser => eraser,
    Line => line,
    Rectangle => rectangle,
    Ellipse => ellipse,
    Fill => fill,
    Select => select,
    Wand => wand,
    Picker => picker,
    Link => link,
}

pub struct Declaration {
    pub label: &'static str,
    pub help: &'static str,
    /// What to do with it while no gesture is under way.
    pub hint: &'static str,
    pub icon: &'static str,
    /// Its shortcuts, with ` or ` between them, and those of the Tiled preset if they differ.
    pub keys: &'static str,
    pub tiled_keys: Option<&'static str>,
    pub works_with: WorksWith,
    /// Whether it covers as many cells as the brush's size says.
    pub has_size: bool,
    /// Gives a gesture if it goes on as a drag.
    press: fn(&mut Workbench, Pointer) -> Option<Box<dyn Gesture>>,
}

/// It decides which settings the toolbar shows, and what the canvas shows under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorksWith {
    AnyPaint,
    /// Choosing an entity or a stamp switches from this tool to the brush.
    CellPaint,
    Erasing,
    Selection {
        moves_it: bool,
    },
    WhatIsPointedAt,
}

impl Tool {
    pub const fn paints(self) -> bool {
        matches!(self.declaration().works_with, WorksWith::AnyPaint | WorksWith::CellPaint)
    }
}
