//! Pixel letters as a TrueType font, ten pixels to the em: seven above the baseline, two below, and one of space.

/// Some characters, and up to nine rows that draw them in `#` and `.`, parted by spaces.
pub type Strip = (&'static str, &'static [&'static str]);

/// In font units.
const PIXEL: i32 = 100;
const EM: i32 = 10 * PIXEL;
const ASCENT: i32 = 8 * PIXEL;
const CAP_HEIGHT: i32 = 7 * PIXEL;

struct Glyph {
    character: char,
    advance: i32,
    /// Four for each run of pixels in a row, clockwise with y up.
    corners: Vec<[i32; 2]>,
}

impl Glyph {
    fn new(character: char, rows: &[&str]) -> Self {
        let mut corners = Vec::new();
        for (row, pixels) in (0..).zip(rows) {
            let (top, mut left) = (CAP_HEIGHT - row * PIXEL, 0);
            for run in pixels.as_bytes().chunk_by(|a, b| a == b) {
                let right = left + run.len() as i32 * PIXEL;
                if run[0] == b'#' {
                    corners.extend([[left, top], [right, top], [right, top - PIXEL], [left, top - PIXEL]]);
                }
                left = right;
            }
        }
        Self { character, advance: (rows[0].len() as i32 + 1) * PIXEL, corners }
    }

    /// Its entry in the `glyf` table.
    fn outline(&self) -> Vec<u8> {
        const ON_CURVE: u8 = 1;
        let count = self.corners.len() as i32;
        if count == 0 {
            return Vec::new();
        }
        let steps = |axis: usize| {
            self.corners.iter().scan(0, move |last, corner| Some(corner[axis] - std::mem::replace(last, corner[axis])))
        };
        let contours_and_bounds = words([count / 4, 0, ASCENT - EM, self.advance, ASCENT]);
        let (contour_ends, instruction_count) = (words((3..count).step_by(4)), words([0]));
        let flags = vec![ON_CURVE; self.corners.len()];
        [contours_and_bounds, contour_ends, instruction_count, flags, words(steps(0)), words(steps(1))].concat()
    }
}

/// A TTF file, with only the tables that drawing needs.
pub fn encode(strips: &[Strip]) -> Vec<u8> {
    let mut glyphs = vec![Glyph::new('\0', &["####"; 7])];
    for (characters, rows) in strips {
        for (index, character) in characters.chars().enumerate() {
            let rows: Vec<&str> = rows.iter().filter_map(|row| row.split(' ').nth(index)).collect();
            glyphs.push(Glyph::new(character, &rows));
        }
    }
    glyphs.sort_by_key(|glyph| glyph.character);

    let count = glyphs.len() as i32;
    let most_points = glyphs.iter().map(|glyph| glyph.corners.len() as i32).max().unwrap_or(0);
    let outlines: Vec<Vec<u8>> = glyphs.iter().map(Glyph::outline).collect();
    let offsets = (0..=outlines.len()).map(|index| outlines[..index].iter().map(Vec::len).sum::<usize>() as i32);
    // Format 12: ranges of characters, here of one each.
    let ranges =
        (0..).zip(&glyphs).skip(1).flat_map(|(id, glyph)| [glyph.character as i32, glyph.character as i32, id]);
    let character_map = [words([0, 1, 3, 10, 0, 12, 12, 0]), longs([4 + 12 * count, 0, count - 1]), longs(ranges)];
    let head = [
        longs([0x1_0000, 0x1_0000, 0, 0x5f0f_3cf5]),
        words([0, EM]),
        longs([0; 4]),
        words([0, ASCENT - EM, EM, ASCENT, 0, 10, 2, 1, 0]),
    ];

    file(&[
        (b"cmap", character_map.concat()),
        (b"glyf", outlines.concat()),
        (b"head", head.concat()),
        (b"hhea", words([1, 0, ASCENT, ASCENT - EM, 0, EM, 0, 0, EM, 1, 0, 0, 0, 0, 0, 0, 0, count])),
        (b"hmtx", words(glyphs.iter().flat_map(|glyph| [glyph.advance, 0]))),
        (b"loca", longs(offsets)),
        (b"maxp", words([1, 0, count, most_points, most_points / 4, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0])),
    ])
}

/// The tables, which must be in the order of their names, behind their directory.
fn file(tables: &[(&[u8; 4], Vec<u8>); 7]) -> Vec<u8> {
    let (mut directory, mut body) = (words([1, 0, 7, 64, 2, 48]), Vec::new());
    for (name, table) in tables {
        let start = body.len();
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
        let checksum =
            body[start..].as_chunks().0.iter().fold(0_i32, |sum, &long| sum.wrapping_add(i32::from_be_bytes(long)));
        directory.extend(*name);
        directory.extend(longs([checksum, (12 + 16 * tables.len() + start) as i32, table.len() as i32]));
    }
    [directory, body].concat()
}

fn words(numbers: impl IntoIterator<Item = i32>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as i16).to_be_bytes()).collect()
}

fn longs(numbers: impl IntoIterator<Item = i32>) -> Vec<u8> {
    numbers.into_iter().flat_map(i32::to_be_bytes).collect()
}
