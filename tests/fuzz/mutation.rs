//! Ways to spoil a file.

use cubecade::sim::Random;

/// What parsers tend to trip over.
#[rustfmt::skip]
const AWKWARD: [&str; 32] = [
    "0", "-1", "1e30", "-1e30", "nan", "inf", "0.00001", "4294967295", "2147483647", "-2147483648", "65536", "999", "true", "null",
    "\"", "\"\"", "[", "]", "{", "}", "(", "/*", "#", "\\", "\n", "\r", "\0", "한", "\u{feff}", "\u{301}", "../", "=",
];

/// Makes a few changes. Some bring in a part of `donor`.
pub fn spoil(sound: &[u8], donor: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..=random.below(3) {
        let at = random.below(bytes.len() + 1);
        let some = at..(at + random.below(12)).min(bytes.len());
        let awkward = AWKWARD[random.below(AWKWARD.len())].as_bytes().to_vec();
        let (range, new) = match random.below(8) {
            0 => (some, Vec::new()),
            1 => (at..at, awkward),
            2 => (at..(at + 1).min(bytes.len()), vec![random.below(256) as u8]),
            3 => (at..at, bytes[some].repeat(1 + random.below(300))),
            4 => (
                word_at(at, &bytes, u8::is_ascii_alphabetic),
                donor[word_at(random.below(donor.len()), donor, u8::is_ascii_alphabetic)].into(),
            ),
            _ => {
                (word_at(at, &bytes, |byte| b"0123456789.".contains(byte)), AWKWARD[random.below(12)].into())
            }
        };
        bytes.splice(range, new);
    }
    bytes
}

pub fn spoil_text(sound: &str, donor: &str, random: &mut Random) -> String {
    String::from_utf8_lossy(&spoil(sound.as_bytes(), donor.as_bytes(), random)).into()
}

/// The next run of bytes of a kind.
fn word_at(at: usize, bytes: &[u8], is_of_it: impl Fn(&u8) -> bool) -> std::ops::Range<usize> {
    let start = at + bytes[at..].iter().take_while(|byte| !is_of_it(byte)).count();
    start..start + bytes[start..].iter().take_while(|byte| is_of_it(byte)).count()
}
