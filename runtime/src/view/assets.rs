//! The art in force for one pack: its own laid over the built-in, with every name resolved to a part of a sheet.

use super::{Media, PointF, RectF, Sheet, sheet};
use crate::bundled;
use foothold_shared::art::{Art, Backdrop, Material, Sprite, Tileset};
use foothold_shared::files::Files;
use foothold_shared::{Colour, Ground, PackPath, Size, TILE};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock, OnceLock};

/// A pack's images may take this many pixels in all: a gibibyte once decoded.
const MOST_PIXELS: i64 = 1 << 28;

/// Where a sprite lacks a pose, the pose that stands in for it.
const STAND_INS: [(&str, &str); 8] = [
    ("run", "walk"),
    ("walk", "run"),
    ("double_jump", "jump"),
    ("fall", "jump"),
    ("crawl", "crouch"),
    ("dash", "run"),
    ("wall", "fall"),
    ("dead", "hurt"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SheetId(u32);

impl SheetId {
    /// One white pixel, for plain fills.
    pub const WHITE: Self = Self(0);
    pub const PLACEHOLDER: Self = Self(1);
}

#[derive(Clone, Copy, Debug)]
pub struct Animation {
    pub sheet: SheetId,
    first: RectF,
    frames: u32,
    fps: f32,
    once: bool,
    /// How large it is drawn, in level pixels.
    pub size: PointF,
    pub offset: PointF,
    pub mirrored: bool,
}

impl Animation {
    const MISSING: Self = Self {
        sheet: SheetId::PLACEHOLDER,
        first: RectF::new(0.0, 0.0, 16.0, 16.0),
        frames: 1,
        fps: 0.0,
        once: false,
        size: PointF::new(16.0, 16.0),
        offset: PointF::new(0.0, 0.0),
        mirrored: false,
    };

    /// The frame that shows `seconds` after it began.
    pub fn frame(&self, seconds: f32) -> RectF {
        let count = (seconds * self.fps) as u32;
        let index = if self.once { count.min(self.frames - 1) } else { count % self.frames };
        self.first.moved(PointF::new(self.first.size.x * index as f32, 0.0))
    }

    pub fn seconds(&self) -> f32 {
        self.frames as f32 / self.fps.max(1.0)
    }
}

#[derive(Debug)]
pub struct Assets {
    /// Every name that can be used.
    pub art: Art,
    sheets: Vec<Arc<Sheet>>,
    own_sheets: BTreeMap<PackPath, Result<SheetId, String>>,
    own: Arc<Art>,
    files: Files,
    /// Each is checked when it is first wanted.
    media_checks: BTreeMap<(Media, PackPath), OnceLock<Result<(), String>>>,
    /// By the part of the name before its first slash, and then by the rest.
    sprites: FxHashMap<String, FxHashMap<String, Animation>>,
    materials: FxHashMap<Ground, (SheetId, Material)>,
    tilesets: FxHashMap<String, (SheetId, Tileset)>,
    backgrounds: FxHashMap<String, (Colour, Vec<(SheetId, Backdrop)>)>,
}

static PLAIN_SHEETS: LazyLock<[Arc<Sheet>; 2]> = LazyLock::new(|| {
    [image::RgbaImage::from_pixel(1, 1, image::Rgba([255; 4])), sheet::checks(16, 16)].map(Sheet::drawn).map(Arc::new)
});

static BUILT_IN_SHEETS: LazyLock<BTreeMap<PackPath, Arc<Sheet>>> = LazyLock::new(|| {
    let paths: BTreeSet<_> = bundled::art().images().collect();
    paths
        .into_iter()
        .filter_map(|path| Some((path.clone(), Arc::new(Sheet::new(bundled::asset(path)?.into()).ok()?))))
        .collect()
});

fn split(name: &str) -> (&str, &str) {
    name.split_once('/').unwrap_or((name, ""))
}

impl Assets {
    /// `earlier` lends the sheets that it has already decoded.
    pub fn new(own: &Arc<Art>, files: &Files, earlier: Option<&Self>) -> Self {
        let mut assets = Self {
            art: Art::default(),
            sheets: PLAIN_SHEETS.iter().chain(BUILT_IN_SHEETS.values()).cloned().collect(),
            own_sheets: BTreeMap::new(),
            own: own.clone(),
            files: own.paths().filter_map(|path| Some((path.clone(), files.get(path)?.clone()))).collect(),
            media_checks: BTreeMap::new(),
            sprites: FxHashMap::default(),
            materials: FxHashMap::default(),
            tilesets: FxHashMap::default(),
            backgrounds: FxHashMap::default(),
        };
        let mut built_in = bundled::art().clone();
        // A replaced sprite must not borrow the old one's poses.
        built_in.sprites.retain(|name, _| !own.sprites.contains_key(split(name).0));
        let numbers: BTreeMap<_, _> = BUILT_IN_SHEETS.keys().zip((PLAIN_SHEETS.len() as u32..).map(SheetId)).collect();
        assets.add_art(built_in, |path| numbers.get(path).copied());

        let mut pixels = 0;
        for path in own.images() {
            if !assets.own_sheets.contains_key(path) {
                let id = assets.load(path, earlier, &mut pixels);
                assets.own_sheets.insert(path.clone(), id);
            }
        }
        for (media, paths) in [(Media::Effect, &own.sounds), (Media::Music, &own.music), (Media::Font, &own.fonts)] {
            for key in paths.values().map(|path| (media, path.clone())) {
                let is_same =
                    |earlier: &&Self| earlier.files.get(&key.1).map(Arc::as_ptr) == files.get(&key.1).map(Arc::as_ptr);
                let lent = earlier.filter(is_same).and_then(|earlier| earlier.media_checks.get(&key)).cloned();
                assets.media_checks.insert(key, lent.unwrap_or_default());
            }
        }
        let own_sheets = assets.own_sheets.clone();
        assets.add_art((**own).clone(), |path| own_sheets.get(path)?.clone().ok());
        assets
    }

    /// Whether it would come out the same if it were made again from these.
    pub fn is_of(&self, own: &Arc<Art>, files: &Files) -> bool {
        self.own == *own
            && own.paths().all(|path| self.files.get(path).map(Arc::as_ptr) == files.get(path).map(Arc::as_ptr))
    }

    fn load(&mut self, path: &PackPath, earlier: Option<&Self>, pixels: &mut i64) -> Result<SheetId, String> {
        let bytes = self.files.get(path).ok_or("the file is missing")?;
        let lent = earlier.and_then(|earlier| earlier.sheets.iter().find(|sheet| sheet.is_made_from(bytes)));
        let sheet = lent.cloned().map_or_else(|| Sheet::new(bytes.clone()).map(Arc::new), Ok)?;
        *pixels += i64::from(sheet.size.width) * i64::from(sheet.size.height);
        if *pixels > MOST_PIXELS {
            return Err("the pack's images are over the limit of 1 GiB once unpacked".into());
        }
        self.sheets.push(sheet);
        Ok(SheetId(self.sheets.len() as u32 - 1))
    }

    fn add_art(&mut self, art: Art, sheet_of: impl Fn(&PackPath) -> Option<SheetId>) {
        let or_placeholder = |path| sheet_of(path).unwrap_or(SheetId::PLACEHOLDER);
        for (name, sprite) in &art.sprites {
            let animation =
                sheet_of(&sprite.image).and_then(|sheet| self.animate(sprite, sheet)).unwrap_or(Animation::MISSING);
            let (family, pose) = split(name);
            self.sprites.entry(family.into()).or_default().insert(pose.into(), animation);
        }
        for (name, material) in &art.materials {
            // One that has a built-in material's name replaces it, whatever symbol it gives.
            let replaced = self.art.materials.get(name).and_then(Material::ground);
            let fits = |sheet: &SheetId| Self::material_fits(material, self.sheet(*sheet).size);
            let sheet = sheet_of(&material.image).filter(fits).unwrap_or(SheetId::PLACEHOLDER);
            self.materials.extend(
                material.ground().into_iter().chain(replaced).map(|ground| (ground, (sheet, material.clone()))),
            );
        }
        self.tilesets.extend(
            art.tilesets
                .iter()
                .map(|(name, tileset)| (name.clone(), (or_placeholder(&tileset.image), tileset.clone()))),
        );
        for (name, background) in &art.backgrounds {
            let layers =
                background.layers.iter().take(32).filter_map(|layer| Some((sheet_of(&layer.image)?, layer.clone())));
            self.backgrounds.insert(name.clone(), (background.sky, layers.collect()));
        }
        self.art.extend(art);
    }

    pub(super) fn material_fits(material: &Material, sheet: Size) -> bool {
        let (columns, rows) = material.layout.tiles();
        let tile = i32::from(material.tile);
        let rows = i32::from(rows) + i32::from(material.extras);
        tile > 0
            && i32::from(material.at.0) + i32::from(columns) * tile <= sheet.width
            && i32::from(material.at.1) + rows * tile <= sheet.height
    }

    /// `None` if not even its first frame lies inside the sheet.
    pub(super) fn animate(&self, sprite: &Sprite, sheet: SheetId) -> Option<Animation> {
        let room = self.sheet(sheet).size;
        let (left, top) = sprite.at;
        let frames = ((room.width - i32::from(left)) / sprite.size.width.max(1)).min(sprite.frames.max(1).into());
        (frames > 0 && i32::from(top) + sprite.size.height <= room.height).then(|| Animation {
            sheet,
            first: RectF { corner: PointF::new(left.into(), top.into()), size: sprite.size.into() },
            frames: frames as u32,
            fps: (sprite.fps.to_f64() as f32).clamp(0.0, 120.0),
            once: sprite.once,
            size: PointF::from(sprite.size) * (sprite.scale.to_f64() as f32).clamp(0.01, 16.0),
            offset: PointF::new(sprite.offset.0.into(), sprite.offset.1.into()),
            mirrored: sprite.mirrored,
        })
    }

    pub fn sheet(&self, id: SheetId) -> &Sheet {
        self.sheets.get(id.0 as usize).unwrap_or(&PLAIN_SHEETS[1])
    }

    /// One of the pack's own images, or why it cannot be shown.
    pub fn own_sheet(&self, path: &PackPath) -> Result<SheetId, &str> {
        self.own_sheets
            .get(path)
            .map_or(Err("the file is missing"), |sheet| sheet.as_ref().copied().map_err(String::as_str))
    }

    /// The pack's own file, or else the built-in one; or why it cannot be used as that sort of `media`.
    pub fn media(&self, media: Media, path: &PackPath) -> Result<&[u8], &str> {
        let Some((bytes, check)) = self.files.get(path).zip(self.media_checks.get(&(media, path.clone()))) else {
            return bundled::asset(path).ok_or("the file is missing");
        };
        check.get_or_init(|| media.check(bytes)).as_ref().map(|()| &**bytes).map_err(String::as_str)
    }

    /// The pack's own sounds, tunes and fonts.
    pub(super) fn own_media(&self) -> impl Iterator<Item = &(Media, PackPath)> {
        self.media_checks.keys()
    }

    pub fn find_sprite(&self, name: &str) -> Option<&Animation> {
        let (family, pose) = split(name);
        self.sprites.get(family)?.get(pose)
    }

    /// A placeholder, if there is none of that name.
    pub fn sprite(&self, name: &str) -> &Animation {
        self.find_sprite(name).unwrap_or(&Animation::MISSING)
    }

    /// The pose itself, without stand-ins.
    pub fn find_pose(&self, name: &str, pose: &str) -> Option<&Animation> {
        self.sprites.get(name)?.get(pose)
    }

    /// The pose, one that can stand in for it, or the sprite at rest.
    pub fn pose(&self, name: &str, pose: &str) -> &Animation {
        let stand_in = || {
            STAND_INS.iter().find(|(lacking, _)| *lacking == pose).and_then(|(_, other)| self.find_pose(name, other))
        };
        self.find_pose(name, pose).or_else(stand_in).unwrap_or_else(|| self.sprite(name))
    }

    pub fn material(&self, ground: Ground) -> Option<&(SheetId, Material)> {
        self.materials.get(&ground)
    }

    pub fn background(&self, name: &str) -> Option<&(Colour, Vec<(SheetId, Backdrop)>)> {
        self.backgrounds.get(name)
    }

    /// A tileset's columns and rows.
    pub fn tile_counts(&self, name: &str) -> Option<(u32, u32)> {
        let (sheet, tileset) = self.tilesets.get(name).filter(|(sheet, _)| *sheet != SheetId::PLACEHOLDER)?;
        Some(tileset.counts(self.sheet(*sheet).size))
    }

    /// A tile as it shows after `seconds`, and its size in level pixels.
    pub fn tile(&self, name: &str, index: u32, seconds: f32) -> Option<(SheetId, RectF, PointF)> {
        let (sheet, tileset) = self.tilesets.get(name).filter(|(sheet, _)| *sheet != SheetId::PLACEHOLDER)?;
        let source =
            RectF::from(tileset.place(tileset.frame(index, (seconds * 1000.0) as u64), self.sheet(*sheet).size)?);
        let cell = PointF::from(tileset.cell.unwrap_or(tileset.tile));
        Some((
            *sheet,
            source,
            PointF::new(source.size.x / cell.x.max(1.0), source.size.y / cell.y.max(1.0)) * TILE as f32,
        ))
    }
}
