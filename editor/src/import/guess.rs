//! Guessing roles. Each subject gets one from its own words, from its layer's, or from what the rest of the map lacks.

use super::map::Map;
use super::role::Role;
use super::sorting::{self, Places};
use super::subject::{Sort, Subject};
use super::words::Hint;
use foothold_shared::Kind;
use rustc_hash::FxHashMap;

const IS_ART: &str = "it is art";

#[derive(Debug)]
pub struct Guess {
    pub subjects: Vec<Subject>,
    places: Places,
}

impl Guess {
    pub fn of(maps: &[Map]) -> Self {
        let (subjects, places) = sorting::sort(maps);
        let mut guess = Self { subjects, places };
        if maps.iter().all(|map| map.exported.is_none()) {
            guess.by_words();
            guess.find_ground();
        }
        guess
    }

    /// The subjects of a layer's legend entries or objects.
    pub(super) fn places(&self, map: usize, layer: usize) -> &[u32] {
        &self.places[map][layer]
    }

    fn by_words(&mut self) {
        let has_values = self.subjects.iter().any(|subject| subject.sort == Sort::Values);
        // For each layer: what its author marked as solid by a property, by a shape, and all of it.
        let mut solid_counts: FxHashMap<String, [u64; 3]> = FxHashMap::default();
        for subject in self.subjects.iter().filter(|subject| subject.sort != Sort::Values) {
            let counts = solid_counts.entry(subject.layer.clone()).or_default();
            let is_solid = subject.is_marked && subject.own_hint == Some(Hint::Sure(Role::SOLID));
            counts[usize::from(subject.what == "collision shape")] += subject.count * u64::from(is_solid);
            counts[2] += subject.count;
        }
        for subject in &mut self.subjects {
            let [by_property, by_shape, all] = solid_counts.get(&subject.layer).copied().unwrap_or_default();
            let reason = match subject.hint() == subject.own_hint {
                true if subject.is_marked && subject.sort != Sort::Values => "a property or collision shape says so",
                true => "its name says so",
                false => "its layer's name says so",
            };
            match subject.hint() {
                // In LDtk the IntGrid is the terrain, and tiles are only its art.
                _ if has_values && subject.sort == Sort::Tiles && subject.own_hint.is_none() => {
                    subject.decide(Role::None, IS_ART)
                }
                Some(Hint::Sure(Role::Ground(_)) | Hint::Platform) if !subject.has_area => {}
                Some(Hint::Sure(Role::SOLID) | Hint::Platform)
                    if subject.hint() != subject.own_hint && (by_property > 0 || by_shape * 2 > all) =>
                {
                    subject.own_hint = None;
                    subject.layer_hint = None;
                    subject.reason = "others in its layer are marked as solid, and it is not";
                }
                Some(Hint::Sure(Role::None)) => subject.reason = "it fills the sky",
                Some(Hint::Sure(Role::SOLID)) if subject.layer_hint == Some(Hint::Scenery) => {}
                Some(Hint::Sure(role)) => subject.decide(role, reason),
                Some(Hint::Maybe(role @ Role::Entity(_)))
                    if subject.sort != Sort::Tiles || role == Role::Entity(Kind::Coin) =>
                {
                    subject.decide(role, reason);
                    subject.is_doubtful = true;
                }
                Some(Hint::Scenery) => subject.reason = "its name or its layer's is that of scenery",
                _ => {}
            }
        }
    }

    /// Gives `role` to the subjects without one that `wanted` picks, and says whether there is now any ground.
    fn give(&mut self, role: Role, reason: &'static str, wanted: impl Fn(&Subject) -> bool) -> bool {
        let open = self.subjects.iter_mut().filter(|subject| {
            subject.role == Role::None && subject.has_area && subject.hint() != Some(Hint::Sure(Role::None))
        });
        for subject in open.filter(|subject| wanted(subject)) {
            subject.decide(role, reason);
        }
        self.subjects.iter().any(|subject| subject.role == Role::SOLID)
    }

    fn find_ground(&mut self) {
        let is_first_value = |subject: &&Subject| subject.sort == Sort::Values && subject.is_marked;
        let rank = |subject: &&Subject| {
            (
                subject.role == Role::SOLID,
                subject.layer_hint != Some(Hint::Scenery),
                matches!(subject.role, Role::None),
                subject.count,
            )
        };
        let main = self.subjects.iter().filter(is_first_value).max_by_key(rank).map(Subject::key);
        self.give(Role::SOLID, "it is value 1 of the main IntGrid", |subject| {
            subject.sort == Sort::Values && Some(subject.key()) == main
        });
        let is_art = |subject: &Subject| subject.reason == IS_ART;
        let is_platform = |subject: &Subject| subject.hint() == Some(Hint::Platform) && !is_art(subject);
        let solid_cells = self
            .subjects
            .iter()
            .filter(|subject| subject.role == Role::SOLID)
            .map(|subject| subject.count * if subject.sort == Sort::Objects { 8 } else { 1 })
            .sum::<u64>();
        let platforms: u64 = self
            .subjects
            .iter()
            .filter(|subject| is_platform(subject) && subject.own_hint != Some(Hint::Platform))
            .map(|subject| subject.count)
            .sum();
        // A layer of platforms is the ground itself, unless there is more of other ground.
        self.give(Role::SOLID, "a layer of platforms is usually the ground", |subject| {
            is_platform(subject) && subject.own_hint != Some(Hint::Platform) && platforms > solid_cells
        });
        let has_ground = self.give(Role::ONE_WAY, "a platform beside other ground is usually one-way", is_platform)
            || self.give(Role::SOLID, "a property or collision shape says so", |subject| {
                subject.is_marked && subject.own_hint == Some(Hint::Sure(Role::SOLID))
            })
            || self.give(Role::SOLID, "they are unnamed shapes that trace the tiles", |subject| {
                subject.sort == Sort::Objects
                    && subject.count >= 5
                    && subject.surface * 10 >= subject.count * 7
                    && subject.hint() != Some(Hint::Scenery)
            })
            || self.give(Role::SOLID, "its name suggests it, and nothing else is ground", |subject| {
                subject.hint() == Some(Hint::Maybe(Role::SOLID))
                    && (subject.sort == Sort::Objects && subject.count > 2 || subject.surface > 0)
            });
        let candidates = self
            .subjects
            .iter()
            .filter(|subject| subject.sort == Sort::Tiles && subject.role == Role::None && subject.own_hint.is_none());
        let likeliest = candidates
            .max_by_key(|subject| (subject.surface > 0, subject.hint() != Some(Hint::Scenery), subject.surface))
            .map(Subject::key);
        if !has_ground {
            self.give(Role::SOLID, "it is the likeliest tile layer, and nothing else is ground", |subject| {
                subject.sort == Sort::Tiles && Some(subject.key()) == likeliest
            });
        }
    }
}
