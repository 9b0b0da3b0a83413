//! Draws egui's meshes without a graphics driver, so that a window gives the same picture on every machine.

use egui::epaint::{ImageData, Primitive, Vertex};
use egui::{Color32, ColorImage, Pos2, Rect, TextureFilter, TextureId, TexturesDelta, pos2};
use egui_kittest::{Harness, TestRenderer};
use image::{Rgb, RgbImage};
use std::array;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

struct Texture {
    image: ColorImage,
    filter: TextureFilter,
}

/// Give a clone to the harness, which keeps the textures in it up to date.
#[derive(Clone, Default)]
pub struct Raster(Rc<RefCell<BTreeMap<TextureId, Texture>>>);

impl TestRenderer for Raster {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        let mut textures = self.0.borrow_mut();
        for (id, changes) in &delta.set {
            for change in changes {
                let ImageData::Color(patch) = &change.image;
                match change.pos {
                    Some([left, top]) => {
                        let whole = &mut textures.get_mut(id).unwrap().image;
                        for (index, pixel) in patch.pixels().iter().enumerate() {
                            whole[(left + index % patch.width(), top + index / patch.width())] = *pixel;
                        }
                    }
                    None => {
                        textures
                            .insert(*id, Texture { image: (**patch).clone(), filter: change.options.magnification });
                    }
                }
            }
        }
        delta.clear();
    }
}

impl Raster {
    /// What the harness's last frame shows.
    pub fn picture<S>(&self, harness: &Harness<S>) -> RgbImage {
        let screen = harness.ctx.content_rect();
        let mut picture = RgbImage::new(screen.width() as u32, screen.height() as u32);
        let textures = self.0.borrow();
        for clipped in harness.ctx.tessellate(harness.output().shapes.clone(), 1.0) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            for triangle in mesh.triangles() {
                let corners = triangle.map(|index| mesh.vertices[index as usize]);
                fill(&mut picture, clipped.clip_rect.intersect(screen), corners, &textures[&mesh.texture_id]);
            }
        }
        picture
    }
}

/// Twice the area of a triangle, which is negative if its corners go anticlockwise.
fn area(a: Pos2, b: Pos2, c: Pos2) -> f64 {
    let apart = |from: f32, to: f32| f64::from(to) - f64::from(from);
    apart(a.x, b.x) * apart(a.y, c.y) - apart(a.y, b.y) * apart(a.x, c.x)
}

fn fill(picture: &mut RgbImage, clip: Rect, mut corners: [Vertex; 3], texture: &Texture) {
    if area(corners[0].pos, corners[1].pos, corners[2].pos) < 0.0 {
        corners.swap(1, 2);
    }
    let [a, b, c] = corners.map(|corner| corner.pos);
    let whole = area(a, b, c);
    let bounds = Rect::from_points(&[a, b, c]).expand(0.5).intersect(clip);
    let edges = [(b, c), (c, a), (a, b)];
    for y in bounds.top().round() as u32..bounds.bottom().round() as u32 {
        for x in bounds.left().round() as u32..bounds.right().round() as u32 {
            let centre = pos2(x as f32 + 0.5, y as f32 + 0.5);
            let areas = edges.map(|(from, to)| area(from, to, centre));
            // A pixel on an edge that two triangles share belongs to one of them.
            let owns = |(from, to): (Pos2, Pos2)| (to.y, from.x) < (from.y, to.x);
            if whole > 0.0 && areas.into_iter().zip(edges).all(|(area, edge)| area > 0.0 || area == 0.0 && owns(edge)) {
                blend(picture.get_pixel_mut(x, y), shade(corners, areas.map(|area| (area / whole) as f32), texture));
            }
        }
    }
}

/// Premultiplied, from 0 to 255.
type Colour = [f32; 4];

fn mix(parts: impl IntoIterator<Item = (Color32, f32)>) -> Colour {
    parts.into_iter().fold([0.0; 4], |sum, (colour, share)| {
        array::from_fn(|channel| sum[channel] + f32::from(colour[channel]) * share)
    })
}

fn shade(corners: [Vertex; 3], shares: [f32; 3], texture: &Texture) -> Colour {
    let tint = mix(corners.map(|corner| corner.color).into_iter().zip(shares));
    let uv = corners.iter().zip(shares).fold(Pos2::ZERO, |sum, (corner, share)| sum + corner.uv.to_vec2() * share);
    let image = &texture.image;
    let x = uv.x * image.width() as f32;
    let y = uv.y * image.height() as f32;
    let texel = |x: f32, y: f32| image[((x as usize).min(image.width() - 1), (y as usize).min(image.height() - 1))];
    let sample = match texture.filter {
        TextureFilter::Nearest => mix([(texel(x, y), 1.0)]),
        TextureFilter::Linear => {
            let right = (x + 0.5).fract();
            let lower = (y + 0.5).fract();
            mix([
                (texel(x - 0.5, y - 0.5), (1.0 - right) * (1.0 - lower)),
                (texel(x + 0.5, y - 0.5), right * (1.0 - lower)),
                (texel(x - 0.5, y + 0.5), (1.0 - right) * lower),
                (texel(x + 0.5, y + 0.5), right * lower),
            ])
        }
    };
    array::from_fn(|channel| sample[channel] * tint[channel] / 255.0)
}

fn blend(Rgb(under): &mut Rgb<u8>, over: Colour) {
    for (under, part) in under.iter_mut().zip(over) {
        *under = (part + f32::from(*under) * (1.0 - over[3] / 255.0)).round() as u8;
    }
}
