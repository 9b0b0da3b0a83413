//! Which effects and music play. Without a device, all is silent.

use super::speaker::{self, Line, Request};
use crate::view::{Assets, Media};
use serde::{Deserialize, Serialize};

/// In tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Volumes {
    pub effects: u8,
    pub music: u8,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { effects: 8, music: 5 }
    }
}

#[derive(Default)]
pub struct Audio {
    /// The device is opened when the first sound is wanted.
    speaker: Option<Line>,
    /// Where the playing tune's bytes lie, which changes when its file is reloaded.
    tune: Option<usize>,
    volumes: Volumes,
}

impl Audio {
    /// One that never opens a device.
    pub fn silent() -> Self {
        Self { speaker: Some(Box::new(drop)), ..Self::default() }
    }

    fn send(&mut self, request: Request) {
        let volumes = self.volumes;
        self.speaker.get_or_insert_with(|| speaker::open(volumes))(request);
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) != volumes && self.speaker.is_some() {
            self.send(Request::Volumes(volumes));
        }
    }

    pub fn play(&mut self, assets: &Assets, name: &str) {
        if let Some(bytes) = assets.art.sounds.get(name).and_then(|path| assets.media(Media::Effect, path).ok()) {
            self.send(Request::Effect(bytes.to_vec()));
        }
    }

    /// Loops the tune of this name, unless it already plays. An unknown name is silence.
    pub fn keep_playing(&mut self, assets: &Assets, name: &str) {
        let bytes = assets.art.music.get(name).and_then(|path| assets.media(Media::Music, path).ok());
        let tune = bytes.map(|bytes| bytes.as_ptr().addr());
        if std::mem::replace(&mut self.tune, tune) != tune {
            self.send(Request::Music(bytes.map(<[u8]>::to_vec)));
        }
    }

    pub fn stop_music(&mut self) {
        if self.tune.take().is_some() {
            self.send(Request::Music(None));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::bundled;
    use kira::sound::static_sound::StaticSoundData;
    use std::io::Cursor;

    #[test]
    fn every_built_in_effect_and_tune_decodes_to_something_audible() {
        let art = bundled::art();
        assert!(art.sounds.len() > 30);
        assert!(art.music.len() > 3);
        for path in art.sounds.values().chain(art.music.values()) {
            let sound = StaticSoundData::from_cursor(Cursor::new(bundled::asset(path).unwrap())).unwrap();
            assert_eq!(super::Media::Music.check(bundled::asset(path).unwrap()), Ok(()), "{path}");
            assert!(sound.frames.iter().any(|frame| frame.left.abs() > 0.05), "{path}");
        }
    }
}
