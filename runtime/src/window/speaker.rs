//! The sound device. A job opens it and decodes, so that no frame waits where there are threads.

use super::Volumes;
use crate::platform::{Jobs, Worker};
use foothold_shared::project::Fingerprint;
use kira::sound::SoundData;
use kira::sound::static_sound::StaticSoundData;
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween};
use std::io::Cursor;
use std::sync::mpsc;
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

pub fn open(volumes: Volumes) -> Line {
    let (sender, requests) = mpsc::channel();
    let mut job = Some(Jobs::new(|| {}).start("audio", async move |worker: Worker| {
        let Some(mut speaker) = Speaker::new(volumes) else { return };
        while !worker.is_cancelled() {
            for request in requests.try_iter() {
                speaker.handle(request);
            }
            worker.rest(None).await;
        }
    }));
    Box::new(move |request| {
        let Some(running) = &mut job else { return };
        // Sending fails only if the job has ended, and its result reports why.
        let _ = sender.send(request);
        running.nudge();
        if let Some(ended) = running.result(Duration::ZERO) {
            job = None;
            if let Err(failure) = ended {
                eprintln!("foothold: there is no sound, as {failure}");
            }
        }
    })
}

struct Speaker {
    manager: AudioManager,
    volumes: Volumes,
    decoded: Vec<(Fingerprint, Option<StaticSoundData>)>,
    music: Option<<Tune as SoundData>::Handle>,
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
                if let Some(playing) = &mut self.music {
                    playing.stop(fade);
                }
                let tune = bytes.and_then(|bytes| Tune::from_cursor(Cursor::new(bytes)).ok());
                // Looping an empty tune would never end.
                let tune = tune.filter(|tune| tune.num_frames() > 0);
                let tune =
                    tune.map(|tune| tune.loop_region(..).volume(loudness(self.volumes.music)).fade_in_tween(fade));
                self.music = tune.and_then(|tune| self.manager.play(tune).ok());
            }
            Request::Volumes(volumes) => {
                self.volumes = volumes;
                if let Some(playing) = &mut self.music {
                    playing.set_volume(loudness(volumes.music), Tween::default());
                }
            }
        }
    }
}
