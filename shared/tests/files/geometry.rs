//! One rectangle serves whole pixels and fractions, and is exact in both.

use foothold_shared::{Cell, Point, Rect, Size};

#[test]
fn whole_rectangles_grow_and_stand_exactly_at_odd_and_even_sizes() {
    for side in 1..6 {
        let area = Rect::new(-7, 3, side, side + 1);
        assert_eq!(Rect::standing(area.feet(), Size::new(side, side + 1)), area);
        for by in -6..6 {
            let expected = Rect::from_edges(-7 - by, 3 - by, area.right() + by, area.bottom() + by);
            assert_eq!(area.grown(by), expected);
        }
    }
}

#[test]
fn a_fractional_rectangle_keeps_its_size_wherever_it_is() {
    let size = Point::new(14.4_f32, 0.1);
    assert_eq!(Rect::centred(Point::new(100_000.3, -7.7), size).moved(Point::new(0.1, 0.2)).size, size);
}

#[test]
fn painted_cells_meet_without_a_seam() {
    for cell in [Cell::new(-1, -1), Cell::new(16_382, 16_382)] {
        assert_eq!(Rect::of_cell(cell).end(), Rect::of_cell(cell.offset(1, 1)).corner);
    }
}
