//! Cuts a simple polygon into convex pieces: clip ears, then drop the diagonals that are not needed.

use std::collections::BTreeMap;

use glam::Vec2;

/// Twice the signed area of a triangle. In `f64`, so that its sign is right for thin ones.
pub(crate) fn orientation(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let from_a = |point: Vec2| (f64::from(point.x) - f64::from(a.x), f64::from(point.y) - f64::from(a.y));
    let (b, c) = (from_a(b), from_a(c));
    b.0 * c.1 - b.1 * c.0
}

/// The points at which the outline turns, wound so that its area is positive.
pub(crate) fn corners(points: &[Vec2]) -> Vec<Vec2> {
    let mut ring: Vec<Vec2> = Vec::with_capacity(points.len());
    for &point in points {
        while matches!(ring[..], [.., a, b] if orientation(a, b, point) == 0.0) {
            ring.pop();
        }
        if ring.last() != Some(&point) {
            ring.push(point);
        }
    }
    // The same again across the join of last and first.
    while let [first, second, ..] = ring[..]
        && let [.., before_last, last] = ring[..]
    {
        if orientation(before_last, last, first) == 0.0 {
            ring.pop();
        } else if orientation(last, first, second) == 0.0 {
            ring.remove(0);
        } else {
            break;
        }
    }
    if ring.windows(2).map(|edge| orientation(ring[0], edge[0], edge[1])).sum::<f64>() < 0.0 {
        ring.reverse();
    }
    ring
}

/// Triangles that fill a ring from [`corners`], as indices into it.
pub(crate) fn triangulate(ring: &[Vec2]) -> Vec<[usize; 3]> {
    let mut left: Vec<usize> = (0..ring.len()).collect();
    let mut triangles = Vec::with_capacity(ring.len());
    let (mut at, mut misses) = (0, 0);
    // A simple polygon always has an ear; counting misses ends the loop on any other input.
    while left.len() >= 3 && misses < left.len() {
        let count = left.len();
        at %= count;
        let ear = [left[(at + count - 1) % count], left[at], left[(at + 1) % count]];
        let [a, b, c] = ear.map(|index| ring[index]);
        let covers =
            |p: Vec2| orientation(a, b, p) >= 0.0 && orientation(b, c, p) >= 0.0 && orientation(c, a, p) >= 0.0;
        if orientation(a, b, c) > 0.0 && !left.iter().any(|index| !ear.contains(index) && covers(ring[*index])) {
            triangles.push(ear);
            left.remove(at);
            misses = 0;
        } else {
            misses += 1;
        }
        // Stepping on after a cut too avoids a fan of slivers.
        at += 1;
    }
    triangles
}

/// Convex rings that fill a ring from [`corners`].
pub(crate) fn convex_pieces(ring: Vec<Vec2>) -> Vec<Vec<Vec2>> {
    let count = ring.len();
    if (0..count).all(|i| orientation(ring[i], ring[(i + 1) % count], ring[(i + 2) % count]) > 0.0) {
        return vec![ring];
    }
    let mut pieces: Vec<Vec<usize>> = Vec::new();
    let mut piece_of_edge: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for triangle in triangulate(&ring) {
        let mut piece = triangle.to_vec();
        for side in 0..3 {
            let (from, to) = (triangle[side], triangle[(side + 1) % 3]);
            if let Some(&neighbour) = piece_of_edge.get(&(to, from))
                && let Some(joined) = join_if_convex(&ring, &piece, &pieces[neighbour], from, to)
            {
                piece = joined;
                pieces[neighbour].clear();
            }
        }
        for (i, &from) in piece.iter().enumerate() {
            piece_of_edge.insert((from, piece[(i + 1) % piece.len()]), pieces.len());
        }
        pieces.push(piece);
    }
    let points_of = |piece: &Vec<usize>| corners(&piece.iter().map(|&index| ring[index]).collect::<Vec<_>>());
    pieces.iter().filter(|piece| !piece.is_empty()).map(points_of).collect()
}

/// Joins two pieces across the edge that runs `from`-`to` in `first` and back in `second`.
fn join_if_convex(ring: &[Vec2], first: &[usize], second: &[usize], from: usize, to: usize) -> Option<Vec<usize>> {
    let all_but_last_from = |piece: &[usize], start: usize| -> Vec<usize> {
        piece.iter().cycle().skip_while(|&&index| index != start).take(piece.len() - 1).copied().collect()
    };
    let (first, second) = (all_but_last_from(first, to), all_but_last_from(second, from));
    let is_convex =
        |into: &[usize], out: &[usize]| orientation(ring[into[into.len() - 1]], ring[out[0]], ring[out[1]]) >= 0.0;
    (is_convex(&first, &second) && is_convex(&second, &first)).then(|| [first, second].concat())
}
