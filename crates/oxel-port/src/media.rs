//! The kinds of file that a game loads.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Media {
    Texture,
    Sound,
    /// A picture, a sound or a font that is copied, but that a port cannot load.
    Other,
}

impl Media {
    pub fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_lowercase().as_str() {
            "png" | "jpg" | "jpeg" | "gif" => Some(Self::Texture),
            "ogg" | "mp3" | "wav" => Some(Self::Sound),
            "svg" | "webp" | "avif" | "bmp" | "m4a" | "aac" | "flac" | "opus" | "ttf" | "otf" => Some(Self::Other),
            _ => None,
        }
    }

    /// The name of its macro, and in lower case of its type.
    pub fn name(self) -> &'static str {
        if self == Self::Sound { "sound" } else { "texture" }
    }

    pub fn formats(self) -> &'static str {
        if self == Self::Sound { "Ogg Vorbis, MP3 or WAV" } else { "PNG, JPEG or GIF" }
    }
}
