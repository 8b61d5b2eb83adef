//! Whether Oxel did the same work as its peer.

use workloads::worker::Work;

/// Describes what both did; as an error if it differs by more than is allowed.
pub fn compare(oxel: &Work, peer: &Work) -> Result<String, String> {
    let agree = |a: f64, b: f64| b > 0.0 && (a - b).abs() <= 0.01 * b;
    let (is_same, text) = match (oxel, peer) {
        (&Work::Events { enters, exits }, &Work::Events { enters: peer_enters, exits: peer_exits }) => (
            agree(enters as f64, peer_enters as f64) && agree(exits as f64, peer_exits as f64),
            format!("enters {enters} / {peer_enters}, exits {exits} / {peer_exits}"),
        ),
        (&Work::Enters(enters), &Work::Enters(peer_enters)) => {
            (agree(enters as f64, peer_enters as f64), format!("enters {enters} / {peer_enters}"))
        }
        (&Work::Hits { count, distance }, &Work::Hits { count: peer_count, distance: peer_distance }) => (
            agree(count as f64, peer_count as f64) && agree(distance, peer_distance),
            format!("hits {count} / {peer_count}"),
        ),
        (Work::Flaw(flaw), Work::Flaw(peer_flaw)) => (flaw <= peer_flaw, format!("{flaw:.2} / {peer_flaw:.2} px")),
        // A heap never settles twice alike, hence the wider margin.
        (&Work::Joints { gap, travel }, &Work::Joints { gap: peer_gap, travel: peer_travel }) => (
            gap <= peer_gap && (travel - peer_travel).abs() <= 0.1 * peer_travel,
            format!("{gap:.2} / {peer_gap:.2} px, moved {travel:.0} / {peer_travel:.0} px"),
        ),
        (Work::Image(image), Work::Image(peer_image)) => {
            let total: u64 = image.iter().zip(peer_image).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
            let mean = total as f64 / image.len() as f64;
            (image.len() == peer_image.len() && mean <= 1.0, format!("images differ by {mean:.2}/255"))
        }
        _ => (false, "different kinds of work".to_owned()),
    };
    if is_same { Ok(text) } else { Err(text) }
}
