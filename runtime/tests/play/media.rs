//! A sound or a font that cannot be used is reported, and never handed to the speaker.

use foothold_runtime::bundled;
use foothold_runtime::view::{self, Assets, Media};
use foothold_shared::files::Files;
use foothold_shared::{Genre, PackPath};
use std::sync::Arc;

const PCM: u16 = 1;
const ADPCM: u16 = 0x11;

/// A file of silence, at 8,000 frames a second.
fn wav(encoding: u16, channels: u16, bytes: u32) -> Vec<u8> {
    let (block, bits, extra): (u16, u16, &[u8]) = match encoding {
        // The length of the extension, and the frames in a block.
        ADPCM => (256, 4, &[2, 0, 0xf9, 1]),
        _ => (channels * 2, 16, &[]),
    };
    let format = [
        &encoding.to_le_bytes()[..],
        &channels.to_le_bytes(),
        &8_000u32.to_le_bytes(),
        &(8_000 * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        extra,
    ]
    .concat();
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", &format), &chunk(b"data", &vec![0; bytes as usize])].concat())
}

/// The two headers and one packet, each on a page of its own.
fn opus() -> Vec<u8> {
    let packets: [&[u8]; 3] = [b"OpusHead\x01\x01\0\0\x80\xbb\0\0\0\0\0", b"OpusTags\0\0\0\0\0\0\0\0", b"\xf8\xff\xfe"];
    let page = |(number, packet): (u32, &[u8])| {
        let (flags, position) = [(2, 0u64), (0, 0), (4, 960)][number as usize];
        let head = [&b"OggS\0"[..], &[flags], &position.to_le_bytes(), &[1, 0, 0, 0], &number.to_le_bytes()].concat();
        let with = |sum: u32| [&head[..], &sum.to_le_bytes(), &[1, packet.len() as u8], packet].concat();
        let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
        with(with(0).into_iter().fold(0, |sum, byte| (0..8).fold(sum ^ u32::from(byte) << 24, shift)))
    };
    (0..).zip(packets).flat_map(page).collect()
}

/// What a pack says of `bytes` as its one sound, tune or font.
fn complaint(media: Media, bytes: &[u8]) -> Option<String> {
    let mut pack = Genre::Platformer.new_pack();
    let path = PackPath::try_from("art/own".to_owned()).unwrap();
    let art = Arc::make_mut(&mut pack.art);
    let table = match media {
        Media::Effect => &mut art.sounds,
        Media::Music => &mut art.music,
        Media::Font => &mut art.fonts,
    };
    table.insert("jump".into(), path.clone());
    let assets = Assets::new(&pack.art, &Files::from([(path.clone(), bytes.into())]), None);
    let problem = view::art_problems(&pack, &assets).pop();
    assert_eq!(assets.media(media, &path).is_err(), problem.is_some());
    problem.map(|problem| problem.message)
}

#[test]
fn a_sound_that_cannot_be_played_is_a_problem_that_names_the_cause() {
    let cases = [
        (opus(), "encoding cannot be played"),
        (wav(ADPCM, 1, 512), "encoding cannot be played"),
        (wav(PCM, 6, 1_200), "6 channels"),
        (wav(PCM, 1, 0), "empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n".to_vec(), "git lfs pull"),
        (Vec::new(), "not a sound"),
    ];
    for media in [Media::Effect, Media::Music] {
        for (bytes, cause) in &cases {
            let said = complaint(media, bytes);
            assert!(said.as_ref().is_some_and(|said| said.contains(cause)), "{cause}: {said:?}");
        }
        assert_eq!([1, 2].map(|channels| complaint(media, &wav(PCM, channels, 1_200))), [None, None]);
    }
}

#[test]
fn a_long_sound_can_be_music_but_not_an_effect() {
    let long = wav(PCM, 1, 5 << 20);
    assert_eq!(complaint(Media::Music, &long), None);
    assert!(complaint(Media::Effect, &long).unwrap().contains("at most 4 MiB"));
}

#[test]
fn a_sound_is_no_font() {
    assert!(complaint(Media::Font, &wav(PCM, 1, 1_200)).unwrap().contains("not a TrueType"));
}

#[test]
fn all_that_is_built_in_passes_the_same_checks() {
    let art = bundled::art();
    for (media, table) in [(Media::Effect, &art.sounds), (Media::Music, &art.music), (Media::Font, &art.fonts)] {
        assert!(!table.is_empty());
        for path in table.values() {
            assert_eq!(media.check(bundled::asset(path).unwrap()), Ok(()), "{path}");
        }
    }
}
