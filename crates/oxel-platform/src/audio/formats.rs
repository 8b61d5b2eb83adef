//! Which decoders a sound is read with. A program carries only those that it names.

use symphonia::core::codecs::registry::CodecRegistry;
use symphonia::core::formats::probe::Probe;
use symphonia::default::codecs::{AdpcmDecoder, MpaDecoder, PcmDecoder, VorbisDecoder};
use symphonia::default::formats::{MpaReader, OggReader, WavReader};

/// Some formats of sound files.
#[derive(Clone, Copy)]
pub struct ClipFormats(fn(&mut Probe, &mut CodecRegistry));

impl ClipFormats {
    /// WAV, OGG Vorbis and MP3.
    pub const ALL: Self = Self(|probe, codecs| [wav, ogg, mp3].into_iter().for_each(|add| add(probe, codecs)));

    /// Those that a file needs, as far as its first bytes tell. Call it in a constant.
    pub const fn of(file: &[u8]) -> Self {
        match file {
            // In a WAV of the usual layout, the last of these bytes is the codec: 0x55 is MP3.
            [b'R', b'I', b'F', b'F', _, _, _, _, _, _, _, _, b'f', b'm', b't', b' ', _, _, _, _, codec, ..]
                if *codec != 0x55 =>
            {
                Self(wav)
            }
            [b'O', b'g', b'g', b'S', ..] => Self(ogg),
            [0xff, ..] => Self(mp3),
            _ => Self::ALL,
        }
    }

    pub(super) fn readers(self) -> (Probe, CodecRegistry) {
        let (mut probe, mut codecs) = (Probe::default(), CodecRegistry::default());
        self.0(&mut probe, &mut codecs);
        (probe, codecs)
    }
}

fn wav(probe: &mut Probe, codecs: &mut CodecRegistry) {
    probe.register_format::<WavReader<'_>>();
    codecs.register_audio_decoder::<PcmDecoder>();
    codecs.register_audio_decoder::<AdpcmDecoder>();
}

fn ogg(probe: &mut Probe, codecs: &mut CodecRegistry) {
    probe.register_format::<OggReader<'_>>();
    codecs.register_audio_decoder::<VorbisDecoder>();
}

fn mp3(probe: &mut Probe, codecs: &mut CodecRegistry) {
    probe.register_format::<MpaReader<'_>>();
    codecs.register_audio_decoder::<MpaDecoder>();
}
