//! The sound device. Natively a thread of its own opens it and decodes, so no frame waits; a browser has no threads.

use super::Volumes;
use foothold_shared::project::Fingerprint;
use kira::sound::static_sound::StaticSoundData;
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween};
use std::io::Cursor;
use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
type Tune = kira::sound::streaming::StreamingSoundData<kira::sound::FromFileError>;
#[cfg(target_family = "wasm")]
type Tune = StaticSoundData;

pub enum Request {
    Effect(Vec<u8>),
    Music(Option<Vec<u8>>),
    Volumes(Volumes),
}

/// Takes requests; without a device, it drops them.
pub type Line = Box<dyn FnMut(Request)>;

#[cfg(not(target_family = "wasm"))]
pub fn open(volumes: Volumes) -> Line {
    let (sender, requests) = std::sync::mpsc::channel();
    let serve =
        move || Speaker::new(volumes).map(|mut speaker| requests.iter().for_each(|request| speaker.handle(request)));
    let _ = std::thread::Builder::new().name("audio".into()).spawn(serve);
    Box::new(move |request| drop(sender.send(request)))
}

#[cfg(target_family = "wasm")]
pub fn open(volumes: Volumes) -> Line {
    let mut speaker = Speaker::new(volumes);
    Box::new(move |request| speaker.as_mut().map_or((), |speaker| speaker.handle(request)))
}

struct Speaker {
    manager: AudioManager,
    volumes: Volumes,
    decoded: Vec<(Fingerprint, Option<StaticSoundData>)>,
    music: Option<<Tune as kira::sound::SoundData>::Handle>,
}

fn loudness(tenths: u8) -> Decibels {
    if tenths == 0 { Decibels::SILENCE } else { Decibels(30.0 * (f32::from(tenths.min(10)) / 10.0).log10()) }
}

impl Speaker {
    fn new(volumes: Volumes) -> Option<Self> {
        let manager = AudioManager::<DefaultBackend>::new(AudioManagerSettings::default()).ok()?;
        Some(Self { manager, volumes, decoded: Vec::new(), music: None })
    }

    fn handle(&mut self, request: Request) {
        match request {
            Request::Effect(bytes) => {
                let fingerprint = Fingerprint::of(&bytes);
                if self.decoded.iter().all(|(known, _)| *known != fingerprint) {
                    self.decoded.push((fingerprint, StaticSoundData::from_cursor(Cursor::new(bytes)).ok()));
                }
                if let Some((_, Some(sound))) = self.decoded.iter().find(|(known, _)| *known == fingerprint) {
                    // With too many playing at once, one more would not be heard anyway.
                    let _ = self.manager.play(sound.volume(loudness(self.volumes.effects)));
                }
            }
            Request::Music(bytes) => {
                let fade = Tween { duration: Duration::from_millis(400), ..Tween::default() };
                self.music.iter_mut().for_each(|playing| playing.stop(fade));
                let tune = bytes.and_then(|bytes| Tune::from_cursor(Cursor::new(bytes)).ok());
                // Looping nothing would never end.
                let tune = tune.filter(|tune| tune.num_frames() > 0);
                let tune =
                    tune.map(|tune| tune.loop_region(..).volume(loudness(self.volumes.music)).fade_in_tween(fade));
                self.music = tune.and_then(|tune| self.manager.play(tune).ok());
            }
            Request::Volumes(volumes) => {
                self.volumes = volumes;
                self.music.iter_mut().for_each(|playing| playing.set_volume(loudness(volumes.music), Tween::default()));
            }
        }
    }
}
