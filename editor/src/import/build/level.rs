//! One map as a level: its tile layers as art, and everything by its role as terrain or entities.

use super::artwork::Artwork;
use super::builder::{Builder, Draft};
use super::look;
use crate::import::guess::Guess;
use crate::import::links::Links;
use crate::import::map::{Content, Map};
use crate::import::role::Role;
use crate::import::roles::Roles;
use crate::import::subject;
use foothold_shared::{Level, Problem};
use std::collections::BTreeMap;

pub fn draft(
    number: usize,
    map: &Map,
    links: &Links,
    guess: &Guess,
    roles: &Roles,
    artwork: &mut Artwork,
) -> Result<Draft, String> {
    let blank = Level::new(&map.name, map.columns, map.rows);
    let level = map.template().map_or(&blank, |template| template);
    let level = Level { id: links.level(number), terrain: blank.terrain.clone(), ..level.clone() };

    let mut builder = Builder::new(number, map, links, artwork, level);
    let mut counts: BTreeMap<u32, u64> = BTreeMap::new();
    for (index, layer) in map.layers.iter().enumerate() {
        let places = guess.places(number, index);
        let subject = |place: u32| guess.subjects.get(place as usize);
        match &layer.content {
            Content::Tiles(cells) | Content::Values(cells) => {
                let mut of_entries = Vec::with_capacity(places.len());
                for (place, entry) in places.iter().zip(&cells.legend) {
                    let of_tile =
                        entry.pieces.last().and_then(|piece| roles.get(&subject::key(&layer.name, &piece.tile.key)));
                    *counts.entry(*place).or_default() += if of_tile.is_none() { entry.count } else { 0 };
                    of_entries.push(
                        of_tile.or(subject(*place).map(|subject| roles.for_subject(subject))).unwrap_or(Role::None),
                    );
                }
                builder.cells(layer, cells, &of_entries)?;
            }
            Content::Objects(objects) | Content::Image(objects) => {
                let mut known = BTreeMap::new();
                for (object, place) in objects.iter().zip(places) {
                    *counts.entry(*place).or_default() += 1;
                    let (role, is_doubtful) = *known.entry(*place).or_insert_with(|| {
                        subject(*place).map_or((Role::None, false), |subject| {
                            let role = roles.for_subject(subject);
                            (role, subject.is_doubtful && role == subject.role)
                        })
                    });
                    builder.object(layer, object, role, is_doubtful)?;
                }
            }
        }
    }
    let counted = counts.into_iter().filter_map(|(place, count)| Some((guess.subjects.get(place as usize)?, count)));
    let guessed: Vec<_> =
        counted.filter(|(subject, count)| *count > 0 && roles.of(&subject.layer, &subject.what).is_none()).collect();
    builder.report_guesses(&guessed);
    builder.report_losses();
    if map.exported.is_none() {
        look::set(&mut builder);
    }
    if builder.stripped > 0 {
        let note = format!("The properties of {} objects that have a role were left out", builder.stripped);
        builder.notes.push(Problem::warning(note));
    }
    Ok(builder.into_draft())
}
