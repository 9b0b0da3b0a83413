//! Whether a sound or a font can be used, told without playing or drawing it.

use std::io::Cursor;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

/// Effects are decoded whole, so a larger file is not played as one.
const LARGEST_EFFECT: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Media {
    Effect,
    Music,
    Font,
}

impl Media {
    /// Why `bytes` cannot be used as this, if they cannot.
    pub fn check(self, bytes: &[u8]) -> Result<(), String> {
        if let Some(why) = why_not_the_file(bytes) {
            return Err(why.into());
        }
        match self {
            Self::Effect if bytes.len() > LARGEST_EFFECT => {
                Err("an effect is at most 4 MiB; shorten it, or save it as Ogg Vorbis".into())
            }
            Self::Effect | Self::Music => check_sound(bytes),
            Self::Font => match skrifa::FontRef::new(bytes) {
                Ok(_) => Ok(()),
                Err(_) => Err("this is not a TrueType or OpenType font".into()),
            },
        }
    }
}

/// Explains a stub that a checkout has left in place of a file that it did not fetch.
pub(super) fn why_not_the_file(bytes: &[u8]) -> Option<&'static str> {
    bytes
        .starts_with(b"version https://git-lfs.")
        .then_some("this is a Git LFS pointer, not the file itself; run `git lfs pull`")
}

/// Reads it as the speaker would, but decodes only as far as its first sound.
fn check_sound(bytes: &[u8]) -> Result<(), String> {
    const ADVICE: &str = "save it as a PCM WAV or as Ogg Vorbis";
    let damaged = |error| format!("this sound is damaged or cut short ({error})");
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Default::default(), source, Default::default(), Default::default())
        .map_err(|_| format!("this is not a sound that can be played; {ADVICE}"))?;
    let track =
        reader.default_track(TrackType::Audio).cloned().ok_or_else(|| format!("this holds no sound; {ADVICE}"))?;
    let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
        return Err(format!("this holds no sound; {ADVICE}"));
    };
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &Default::default())
        .map_err(|_| format!("this sound's encoding cannot be played; {ADVICE}"))?;
    let mut has_sound = false;
    while let Some(packet) = reader.next_packet().map_err(damaged)? {
        if packet.track_id == track.id && !has_sound {
            let decoded = decoder.decode(&packet).map_err(damaged)?;
            if decoded.num_planes() > 2 {
                return Err(format!("this sound has {} channels; save it as mono or stereo", decoded.num_planes()));
            }
            has_sound = decoded.frames() > 0;
        }
    }
    let is_timed =
        parameters.sample_rate.is_some_and(|rate| rate > 0) && track.num_frames.is_some_and(|frames| frames > 0);
    match (has_sound, is_timed) {
        (false, _) => Err("this sound is empty".into()),
        (true, false) => Err(format!("this sound does not state its rate and length; {ADVICE}")),
        (true, true) => Ok(()),
    }
}
