//! The frames, tags and slices of a sheet.

use glam::IVec2;

/// The most frames that all tags of one sheet play, with their repeats.
const MAX_TAGGED_FRAMES: usize = 1 << 20;

/// What is where in a bitmap of frames.
#[derive(Default)]
pub struct Atlas {
    /// In the order of the file. There is at least one.
    pub frames: Vec<Frame>,
    /// Its animations.
    pub tags: Vec<Tag>,
    /// Its named rectangles.
    pub slices: Vec<Slice>,
}

impl Atlas {
    /// Whether the two have the same tags, and frames of the same names and times.
    pub fn animates_like(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|atlas| atlas.frames.iter().map(|frame| (&frame.name, frame.millis)));
        self.tags == other.tags && own.eq(theirs)
    }
}

/// An upright rectangle of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    /// Its top-left corner.
    pub origin: IVec2,
    /// Its width and height.
    pub size: IVec2,
}

/// One picture.
pub struct Frame {
    /// What a JSON atlas calls it.
    pub name: String,
    /// Where it is in the bitmap.
    pub region: Region,
    /// How long an animation shows it.
    pub millis: u32,
}

/// An animation.
#[derive(PartialEq)]
pub struct Tag {
    /// What it is called.
    pub name: String,
    /// The index of each frame in the order of playing, with all repeats.
    pub frames: Vec<u32>,
    /// It starts over without end.
    pub loops: bool,
}

/// A named rectangle, which may differ from frame to frame.
pub struct Slice {
    /// What it is called.
    pub name: String,
    /// Each holds from its frame until the next key's.
    pub keys: Vec<SliceKey>,
}

/// A slice from one frame on.
#[derive(Clone, Copy)]
pub struct SliceKey {
    /// The first frame that it holds for.
    pub frame: u32,
    /// Within the frame. An empty one hides the slice.
    pub bounds: Region,
    /// The middle of a nine-slice, from the corner of `bounds`.
    pub center: Option<Region>,
    /// From the corner of `bounds`.
    pub pivot: Option<IVec2>,
}

/// The order in which a tag plays its frames.
#[derive(Clone, Copy)]
pub(crate) struct Direction {
    pub starts_at_end: bool,
    /// Each pass goes back the way that the last one came.
    pub bounces: bool,
}

impl Slice {
    /// How it is in a frame, if it shows there.
    pub fn at(&self, frame: u32) -> Option<&SliceKey> {
        let latest = self.keys.iter().filter(|key| key.frame <= frame).max_by_key(|key| key.frame);
        latest.filter(|key| key.bounds.size.min_element() > 0)
    }
}

/// Gathers tags, and keeps count of their frames.
pub(crate) struct TagList {
    frame_count: u32,
    total: usize,
    pub tags: Vec<Tag>,
}

impl TagList {
    pub fn new(frame_count: usize) -> Self {
        Self { frame_count: frame_count as u32, total: 0, tags: Vec::new() }
    }

    /// Adds one that makes so many `passes` over a range of frames, or with 0 loops.
    pub fn add_range(
        &mut self,
        name: &str,
        [first, last]: [u32; 2],
        way: Direction,
        passes: u32,
    ) -> Result<(), String> {
        if first > last || last >= self.frame_count {
            let count = self.frame_count;
            return Err(format!("the tag {name:?} runs from frame {first} to {last}, of {count}; save the file again"));
        }
        let span = u64::from(last - first);
        let count = match (way.bounces, u64::from(passes)) {
            (true, 0) => (2 * span).max(1),
            (true, passes) if span > 0 => passes * span + 1,
            (_, passes) => passes.max(1) * (span + 1),
        };
        let frame = |step: u64| {
            // The frame at which it turns round is shown once.
            let turned = || (step % (2 * span)).min(2 * span - step % (2 * span));
            let along = if way.bounces && span > 0 { turned() } else { step % (span + 1) } as u32;
            if way.starts_at_end { last - along } else { first + along }
        };
        self.add(name, (0..count).map(frame), passes == 0)
    }

    pub fn add(&mut self, name: &str, frames: impl Iterator<Item = u32>, loops: bool) -> Result<(), String> {
        let frames: Vec<u32> = frames.take(MAX_TAGGED_FRAMES + 1).collect();
        self.total += frames.len();
        if self.total > MAX_TAGGED_FRAMES {
            return Err(format!("its tags play more than {MAX_TAGGED_FRAMES} frames; give them fewer repeats"));
        }
        self.tags.push(Tag { name: name.to_owned(), frames, loops });
        Ok(())
    }
}
