//! The editor's colours, spacing and icons, stated once.

use egui::{
    Color32, Context, CornerRadius, FontId, Id, Image, Stroke, TextStyle, TextureHandle, TextureOptions, Theme, Ui,
    Visuals, vec2,
};
use include_dir::{Dir, include_dir};

static ICONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/icons");

pub const ICON_SIDE: f32 = 18.0;

/// Drawn over the level, so the same in both themes.
pub mod overlay {
    use egui::Color32;
    pub const SELECTION: Color32 = Color32::from_rgb(255, 255, 255);
    pub const SHADOW: Color32 = Color32::from_rgba_premultiplied(20, 16, 30, 190);
    pub const HANDLE: Color32 = Color32::from_rgb(98, 194, 238);
    pub const LINK: Color32 = Color32::from_rgb(247, 168, 216);
    pub const ROUTE: Color32 = Color32::from_rgb(255, 232, 117);
    pub const TRAIL: Color32 = Color32::from_rgb(180, 236, 247);
    pub const FAULT: Color32 = Color32::from_rgb(255, 84, 76);
    pub const DOUBT: Color32 = Color32::from_rgb(251, 165, 54);
    pub const REACH: Color32 = Color32::from_rgb(80, 230, 130);
    /// One for each round of abilities on the world map.
    pub const ROUNDS: [Color32; 6] = [
        Color32::from_rgb(80, 200, 120),
        Color32::from_rgb(70, 130, 255),
        Color32::from_rgb(255, 170, 40),
        Color32::from_rgb(220, 80, 220),
        Color32::from_rgb(60, 220, 230),
        Color32::from_rgb(255, 90, 90),
    ];
    pub const ARCS: [Color32; 4] = [
        Color32::from_rgb(255, 255, 255),
        Color32::from_rgb(139, 230, 80),
        Color32::from_rgb(251, 185, 54),
        Color32::from_rgb(240, 130, 240),
    ];
}

pub fn good(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode { Color32::from_rgb(120, 210, 120) } else { Color32::from_rgb(24, 122, 62) }
}

pub const PLAY: Color32 = Color32::from_rgb(40, 140, 76);

fn visuals(theme: Theme) -> Visuals {
    let hex = |rgb: u32| Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8);
    let pick = |dark, light| hex(if theme == Theme::Dark { dark } else { light });
    let mut visuals = theme.default_visuals();
    visuals.panel_fill = pick(0x23_212d, 0xf4_f3f7);
    visuals.window_fill = pick(0x2a_2736, 0xfb_fafd);
    visuals.extreme_bg_color = pick(0x16_141d, 0xde_dce6);
    visuals.faint_bg_color = pick(0x2b_2937, 0xea_e8f0);
    visuals.text_edit_bg_color = Some(pick(0x19_1721, 0xff_ffff));
    visuals.selection.bg_fill = pick(0x4a_4fb0, 0xc3_c8fa);
    visuals.selection.stroke.color = pick(0xff_ffff, 0x1b_1560);
    visuals.warn_fg_color = pick(0xfb_b936, 0x9a_5b00);
    visuals.error_fg_color = pick(0xff_7a70, 0xc0_2a30);
    visuals.window_stroke = Stroke::new(1.0, pick(0x45_4158, 0xc9_c6d6));
    visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0, pick(0x35_3245, 0xd6_d3e0));
    visuals.widgets.noninteractive.fg_stroke.color = pick(0xcf_cbdc, 0x2e_2a3c);
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.inactive, pick(0x37_3448, 0xe1_dfea)),
        (&mut widgets.hovered, pick(0x48_445e, 0xd1_cee0)),
        (&mut widgets.open, pick(0x48_445e, 0xd1_cee0)),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.corner_radius = CornerRadius::same(4);
        widget.fg_stroke.color = pick(0xe9_e6f2, 0x22_1e30);
    }
    // Empty check boxes and radio buttons are drawn in this.
    widgets.inactive.bg_fill = pick(0x4c_4864, 0xcf_ccdc);
    visuals
}

pub fn install(context: &Context) {
    for theme in [Theme::Dark, Theme::Light] {
        context.style_mut_of(theme, |style| {
            style.visuals = visuals(theme);
            style.spacing.item_spacing = vec2(6.0, 5.0);
            style.spacing.button_padding = vec2(7.0, 3.0);
            style.spacing.interact_size.y = 22.0;
            style.spacing.tooltip_width = 320.0;
            style.interaction.selectable_labels = false;
            style.text_styles.insert(TextStyle::Small, FontId::proportional(10.5));
            style.text_styles.insert(TextStyle::Heading, FontId::proportional(16.0));
        });
    }
    // The command table has the keys for scaling the interface.
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

pub fn icon_pixels(name: &str) -> image::RgbaImage {
    let decoded = ICONS.get_file(format!("{name}.png")).and_then(|file| image::load_from_memory(file.contents()).ok());
    decoded.map_or_else(|| image::RgbaImage::new(1, 1), image::DynamicImage::into_rgba8)
}

pub fn texture(context: &Context, pixels: &image::RgbaImage, options: TextureOptions) -> TextureHandle {
    context.load_texture(
        "picture",
        egui::ColorImage::from_rgba_unmultiplied([pixels.width() as usize, pixels.height() as usize], pixels),
        options,
    )
}

pub fn icon(context: &Context, name: &str) -> Image<'static> {
    let id = Id::unique(("icon", name));
    let texture = context.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let smooth = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        let texture =
            texture(context, &icon_pixels(name), if name == "app" { TextureOptions::NEAREST } else { smooth });
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    Image::new((texture.id(), vec2(ICON_SIDE, ICON_SIDE)))
}
