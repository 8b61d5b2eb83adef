//! Writes Aseprite's format, for the tests and for the demos' art.

/// The fields of a chunk, which are all little-endian.
#[derive(Clone, Default)]
pub struct Fields(Vec<u8>);

impl Fields {
    pub fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    pub fn words(self, words: &[i32]) -> Self {
        words.iter().fold(self, |fields, word| fields.bytes(&word.to_le_bytes()[..2]))
    }

    pub fn longs(self, longs: &[i32]) -> Self {
        longs.iter().fold(self, |fields, long| fields.bytes(&long.to_le_bytes()))
    }

    pub fn text(self, text: &str) -> Self {
        self.words(&[text.len() as i32]).bytes(text.as_bytes())
    }

    /// The file, each frame and each chunk start with their length and their kind.
    pub fn block(self, kind: i32) -> Vec<u8> {
        Self::default().longs(&[6 + self.0.len() as i32]).words(&[kind]).bytes(&self.0).0
    }
}

pub type Chunk = Vec<u8>;

/// How a file stores a pixel.
#[derive(Clone, Copy)]
pub struct Depth {
    pub bits: i32,
    /// The colour of the palette that counts as clear.
    pub clear_index: u8,
}

pub const RGBA: Depth = Depth { bits: 32, clear_index: 0 };

/// A whole file. Each frame is its milliseconds and its chunks.
pub fn file([width, height]: [i32; 2], depth: Depth, frames: &[(i32, Vec<Chunk>)]) -> Vec<u8> {
    const HAS_LAYER_OPACITY: i32 = 1;
    let head = Fields::default().words(&[frames.len() as i32, width, height, depth.bits]).longs(&[HAS_LAYER_OPACITY]);
    let head = head.words(&[100]).bytes(&[0; 8]).bytes(&[depth.clear_index, 0, 0, 0]).words(&[0]).bytes(&[1, 1]);
    let frame = |(millis, chunks): &(i32, Vec<Chunk>)| {
        let count = chunks.len() as i32;
        Fields::default().words(&[count, *millis, 0]).longs(&[count]).bytes(&chunks.concat()).block(0xF1FA)
    };
    head.words(&[0, 0, 16, 16]).bytes(&[0; 84]).bytes(&frames.iter().flat_map(frame).collect::<Vec<_>>()).block(0xA5E0)
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: i32,
    /// 0 has images, 1 is a group, and 2 has tiles of the tileset with the ID 1.
    pub kind: i32,
    /// How many groups it is in.
    pub level: i32,
    pub blend_mode: i32,
    pub opacity: u8,
}

impl Layer {
    /// Visible, and open to edits.
    pub const PLAIN: Self = Self { flags: 3, kind: 0, level: 0, blend_mode: 0, opacity: 255 };

    pub fn chunk(self) -> Chunk {
        let fields = Fields::default().words(&[self.flags, self.kind, self.level, 0, 0, self.blend_mode]);
        fields.bytes(&[self.opacity, 0, 0, 0]).text("Layer").longs(&[1][..usize::from(self.kind == 2)]).block(0x2004)
    }
}

/// What every `kind` of cel starts with.
pub fn cel_head(layer: i32, [x, y]: [i32; 2], kind: i32) -> Fields {
    Fields::default().words(&[layer, x, y]).bytes(&[255]).words(&[kind, 0]).bytes(&[0; 5])
}

/// A cel whose pixels are not compressed.
pub fn cel(layer: i32, position: [i32; 2], size: [i32; 2], pixels: &[u8]) -> Chunk {
    cel_head(layer, position, 0).words(&size).bytes(pixels).block(0x2005)
}

/// Each is a name, its first and its last frame, its direction and its number of repeats.
pub fn tags(tags: &[(&str, [i32; 2], u8, i32)]) -> Chunk {
    let add = |fields: Fields, &(name, frames, direction, repeats): &(&str, [i32; 2], u8, i32)| {
        fields.words(&frames).bytes(&[direction]).words(&[repeats]).bytes(&[0; 10]).text(name)
    };
    tags.iter().fold(Fields::default().words(&[tags.len() as i32]).bytes(&[0; 8]), add).block(0x2018)
}
