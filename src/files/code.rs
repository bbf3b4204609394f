//! Codes: a level or a replay as a line of text, for a chat message.
//!
//! A code is `CUBE1:`, base64, and `:END`. The base64 holds four bytes of a digest, and then a
//! [`Payload`] in postcard's encoding, packed by zstd.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use crate::arcade::Payload;
use crate::games::kit::digest;
use crate::problem::Problem;

const START: &str = "CUBE";
const END: &str = ":END";
/// Raise it with any change to [`Payload`], and go on reading the older ones.
const VERSION: u32 = 1;
/// What zstd is primed with, so that the tuning in a replay costs next to nothing. Codes rest on it: it must never change.
const DICTIONARY: &[u8] = include_bytes!("code-1.dictionary");
/// The most characters in a code, and the most bytes that it unpacks to.
const LONGEST: usize = 1 << 20;
const MOST_BYTES: u64 = 16 << 20;

/// The code of a payload, unless that would be too long to be read again.
pub fn encode(payload: &Payload) -> Result<String, Problem> {
    let bytes = postcard::to_vec(payload).expect("a payload is plain data");
    let effort = if bytes.len() < 1 << 16 { 19 } else { 7 };
    let packed = zstd::bulk::Compressor::with_dictionary(effort, DICTIONARY)
        .and_then(|mut zstd| zstd.compress(&bytes));
    let packed = packed.map_err(Problem::new)?;
    let letters = STANDARD_NO_PAD.encode([&checksum(&packed)[..], &packed].concat());
    let fits = letters.len() <= LONGEST && bytes.len() as u64 <= MOST_BYTES;
    fits.then(|| format!("{START}{VERSION}:{letters}{END}")).ok_or_else(too_large)
}

/// Whether there is a code anywhere in a text.
pub fn holds_code(text: &str) -> bool {
    split(text).is_some()
}

/// Reads the first code in a text. Line breaks, spaces and the marks of a quotation may be anywhere in it.
pub fn decode(text: &str) -> Result<Payload, Problem> {
    let (version, rest) = split(text)
        .ok_or_else(|| Problem::new(format!("there is no code here: one begins with `{START}{VERSION}:`")))?;
    if version > VERSION {
        return Err(Problem::new(format!(
            "this code is in format {version}, from a newer Cubecade: this one reads up to {VERSION}"
        )));
    }
    let kept = rest.chars().filter(|&letter| letter.is_ascii_alphanumeric() || "+/:".contains(letter));
    let rest = String::from_iter(kept.take(LONGEST + END.len()));
    let Some((letters, _)) = rest.split_once(END) else {
        return Err(if rest.len() > LONGEST {
            too_large()
        } else {
            Problem::new(format!("this code is cut short: it should end in `{END}`"))
        });
    };
    let damaged = || Problem::new("this code is damaged: a part of it is missing or has been changed");
    let bytes = STANDARD_NO_PAD.decode(letters).map_err(|_| damaged())?;
    let (_, packed) =
        bytes.split_first_chunk().filter(|(sum, packed)| **sum == checksum(packed)).ok_or_else(damaged)?;
    let mut unpacked = Vec::new();
    let zstd = zstd::Decoder::with_dictionary(packed, DICTIONARY);
    zstd.and_then(|zstd| zstd.take(MOST_BYTES + 1).read_to_end(&mut unpacked)).map_err(|_| damaged())?;
    if unpacked.len() as u64 > MOST_BYTES {
        Err(too_large())
    } else {
        postcard::from_bytes(&unpacked).map_err(|_| damaged())
    }
}

/// The version of the first code in a text, and all that follows its first colon.
fn split(text: &str) -> Option<(u32, &str)> {
    text.match_indices(START).find_map(|(at, _)| {
        let rest = &text[at + START.len()..];
        let (version, rest) = rest.split_at(rest.bytes().take(9).take_while(u8::is_ascii_digit).count());
        Some((version.parse().ok()?, rest.strip_prefix(':')?))
    })
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (digest(bytes) as u32).to_le_bytes()
}

fn too_large() -> Problem {
    Problem::new(format!(
        "this is too large for a code, which has at most {LONGEST} characters and {} MiB: send the file",
        MOST_BYTES >> 20
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn payload(text: String) -> Payload {
        Payload { game: "platformer".into(), mode: "classic".into(), level: Some(text), replay: None }
    }

    #[test]
    fn a_code_survives_what_chat_programs_do_to_it() {
        let payload = payload("name: 언덕\nP..G\n####".into());
        let code = encode(&payload).unwrap();
        let (head, tail) = code.split_at(6);
        let wrapped = String::from_iter(
            tail.chars()
                .enumerate()
                .map(|(at, it)| format!("{it}{}", ["", "", "\r\n> ", " \u{200b}"][at % 4])),
        );
        assert_eq!(decode(&format!("Try my CUBE level! ```{head}{wrapped}``` :)")), Ok(payload));
    }

    #[test]
    fn a_code_that_is_cut_changed_newer_or_too_large_says_so() {
        let (code, cause) =
            (encode(&payload("P".into())).unwrap(), |text: &str| decode(text).unwrap_err().cause);
        assert!((6..code.len()).all(|end| cause(&code[..end]).contains("cut short")));
        assert!(
            (6..code.len() - END.len())
                .all(|at| cause(&format!("{}{}", &code[..at], &code[at + 1..])).contains("damaged"))
        );
        assert!(cause(&code.replace("CUBE1", "CUBE2")).contains("newer"));
        assert!(cause(&format!("CUBE1:{}:END", "A".repeat(LONGEST + 1))).contains("too large"));
        let bomb = zstd::bulk::compress(&vec![0; 20 << 20], 1).unwrap();
        assert!(
            cause(&format!("CUBE1:{}:END", STANDARD_NO_PAD.encode([&checksum(&bomb)[..], &bomb].concat())))
                .contains("too large")
        );
    }
}
