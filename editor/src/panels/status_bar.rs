//! Where the pointer is, the zoom, and a notice or else a hint.

use crate::canvas::Navigation;
use egui::{Label, RichText, Ui};

pub fn show(ui: &mut Ui, navigation: &Navigation, notice: Option<&str>, hint: &str) {
    ui.horizontal(|ui| {
        let cell =
            navigation.hover.map_or("–".into(), |hover| format!("{}, {}", hover.cell().column, hover.cell().row));
        ui.add_sized([64.0, 18.0], Label::new(cell)).on_hover_text("The column and row under the pointer");
        let zoom = navigation.projection().map_or(100.0, |shown| shown.scale * shown.pixels_per_point * 100.0);
        ui.add_sized([44.0, 18.0], Label::new(format!("{:.*}%", usize::from(zoom < 10.0), zoom)))
            .on_hover_text("Zoom. Ctrl and the wheel change it.");
        ui.separator();
        let text = notice.map_or_else(|| RichText::new(hint).weak(), |notice| RichText::new(notice).strong());
        ui.add(Label::new(text).truncate());
    });
}
