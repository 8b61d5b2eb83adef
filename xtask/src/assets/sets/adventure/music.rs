//! The three tunes.

use crate::assets::tune::Instrument::{Bass, Bell, Flute, Harp};
use crate::assets::tune::Tune;

/// A waltz in G.
pub const VALLEY: Tune = Tune {
    step_seconds: 0.29,
    voices: &[
        (
            Flute,
            "B4 - D5 - G5 -  F#5 - E5 - D5 -  E5 - - D5 C5 -  D5 - - - - .  C5 - E5 - C5 -  B4 - D5 - G4 -
             A4 - B4 - C5 -  A4 - - - - .  B4 - D5 - G5 -  A5 - F#5 - D5 -  G5 - - F#5 E5 -  B4 - - - - .
             C5 - E5 - G5 -  D5 - B4 - G4 -  A4 - C5 - F#4 -  G4 - - - - .",
        ),
        (
            Harp,
            "G3 B3 D4 G4 D4 B3  F#3 A3 D4 F#4 D4 A3  G3 C4 E4 G4 E4 C4  G3 B3 D4 G4 D4 B3  A3 C4 E4 A4 E4 C4
             G3 B3 D4 G4 D4 B3  A3 C4 E4 A4 E4 C4  F#3 A3 D4 F#4 D4 A3  G3 B3 D4 G4 D4 B3  F#3 A3 D4 F#4 D4 A3
             G3 B3 E4 G4 E4 B3  F#3 B3 D4 F#4 D4 B3  G3 C4 E4 G4 E4 C4  G3 B3 D4 G4 D4 B3  F#3 A3 C4 D4 C4 A3
             G3 B3 D4 G4 - .",
        ),
        (
            Bass,
            "G2 - - - - -  D2 - - - - -  C3 - - - - -  G2 - - - - -  A2 - - - - -  G2 - - - - -  A2 - - - - -
             D2 - - - - -  G2 - - - - -  D2 - - - - -  E2 - - - - -  B2 - - - - -  C3 - - - - -  G2 - - - - -
             D2 - - - - -  G2 - - - - -",
        ),
    ],
};

/// Slow, in D minor.
pub const CRYPT: Tune = Tune {
    step_seconds: 0.38,
    voices: &[
        (
            Bell,
            "A4 - - - D5 - - -  F5 - E5 - - - . .  D5 - - - A#4 - - -  A4 - - - - - . .  G4 - - - A#4 - D5 -
             F5 - - - D5 - - -  E5 - - - C#5 - - -  A4 - - - - - . .",
        ),
        (
            Harp,
            "D3 . A3 . F3 . A3 .  D3 . A3 . G3 . A3 .  D3 . A#3 . F3 . A#3 .  C#3 . A3 . E3 . A3 .
             D3 . A#3 . G3 . A#3 .  D3 . A3 . F3 . A3 .  E3 . A#3 . G3 . A#3 .  C#3 . A3 . E3 . G3 .",
        ),
        (
            Bass,
            "D2 - - - - - - - - - - - - - - -  A#2 - - - - - - - A2 - - - - - - -  G2 - - - - - - - D2 - - - - - - -
                A2 - - - - - - - - - - - - - - -",
        ),
    ],
};

/// Quick, in E minor.
pub const BATTLE: Tune = Tune {
    step_seconds: 0.125,
    voices: &[
        (
            Flute,
            "E5 - - B4 - - E5 - G5 - F#5 - E5 - B4 -  C5 - - G4 - - C5 - E5 - D5 - C5 - G4 -
             A4 - - C5 - - E5 - A5 - G5 - E5 - C5 -  B4 - - - D#5 - - - F#5 - - - B5 - . .
             G5 - - E5 - - G5 - B5 - A5 - G5 - E5 -  G5 - - E5 - - C5 - E5 - G5 - C6 - - -
             A5 - - E5 - - C5 - E5 - D5 - C5 - A4 -  B4 - D#5 - F#5 - A5 - G5 - F#5 - D#5 - . .",
        ),
        (
            Harp,
            "E4 G4 B4 G4 E4 G4 B4 G4 E4 G4 B4 G4 E4 G4 B4 G4  E4 G4 C5 G4 E4 G4 C5 G4 E4 G4 C5 G4 E4 G4 C5 G4
             E4 A4 C5 A4 E4 A4 C5 A4 E4 A4 C5 A4 E4 A4 C5 A4
             D#4 F#4 B4 F#4 D#4 F#4 B4 F#4 D#4 F#4 B4 F#4 B3 - - .",
        ),
        (
            Bass,
            "E2 . E2 E3 . E2 E3 . E2 . E2 E3 . E2 B2 .  C2 . C2 C3 . C2 C3 . C2 . C2 C3 . C2 G2 .
             A2 . A2 A3 . A2 A3 . A2 . A2 A3 . A2 E3 .  B2 . B2 B3 . B2 B3 . B2 . A2 . G2 . F#2 .",
        ),
    ],
};
