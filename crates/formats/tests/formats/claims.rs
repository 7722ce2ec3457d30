//! Regular files, which threads read at offsets.

use std::io::Write;

use ninefold_core::Backend;
use ninefold_formats::{Claim, ReadOptions, Reader, Source};
use tempfile::NamedTempFile;

use crate::invariants::read_in_chunks;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn file_of(text: &str) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

fn reader_of(file: &NamedTempFile) -> Reader {
    Reader::new(Source::open(file.path()).unwrap(), &ReadOptions::default()).unwrap().unwrap()
}

/// Many usual records, and after the first few hundred an odd one now and then.
fn mixed(header: &str, usual: &str, odd: &[&str]) -> String {
    let record = |index: usize| match index {
        300.. if index.is_multiple_of(7) => odd[index / 7 % odd.len()],
        _ => usual,
    };
    (0..700).map(record).fold(header.to_owned(), |text, record| text + record).replace('P', PUZZLE)
}

#[test]
fn a_file_gives_what_its_bytes_give_wherever_it_is_cut() {
    let rows: String = (0..9).map(|row| format!("{}\n", &PUZZLE[9 * row..][..9])).collect();
    let (mac_rows, long_line) = (format!("P\r{}", rows.replace('\n', "\r")), "9".repeat(2 << 20));
    let long_note = format!("1,P,\"{}\"\n", "a line\n".repeat(900));
    let texts = [
        mixed("", "P\n", &["# remark\n", "\n", "123\n", &rows, "P\r", &mac_rows, "P and more\n"]),
        mixed("", "P\r\n", &["P\r", "\r\n", "P5\r\n"]),
        mixed("\u{feff}", "P\n", &["\n"]),
        mixed("id,puzzle,note\n", "1,P,x\n", &["2,P,\"two\nlines\"\n", "3,P,\"stray\n", "4\n"]),
        mixed("id,puzzle,note\n", "1,P,\"a\n\"\"b\"\"\nc\"\n", &["2,P,x\n", &long_note]),
        mixed("", "{\"puzzle\":\"P\"}\n", &["{\"puzzle\":\n", "\n"]),
        mixed("", "P\n", &["P\n"]) + &long_line + "\n",
        mixed("", "P\n", &["P\n"]) + PUZZLE,
    ];
    let options = ReadOptions::default();
    for (index, text) in texts.iter().enumerate() {
        let expected = read_in_chunks(Source::bytes("test", text.as_bytes()), 1 << 20, &options);
        assert!(expected.records.len() > 600, "text {index}");
        let file = file_of(text);
        for size in [164, 165, 333, 1000, 4096, 9001] {
            let reading = read_in_chunks(Source::open(file.path()).unwrap(), size, &options);
            assert!(reading == expected, "text {index} in chunks of {size}");
        }
    }
}

#[cfg(unix)]
fn two_claims(reader: &mut Reader) -> [Claim; 2] {
    [(); 2].map(|()| reader.next_claim(100 * 82, Vec::new()).unwrap().unwrap())
}

#[cfg(unix)]
#[test]
fn claims_are_read_on_any_thread_and_know_their_lines() {
    let file = file_of(&mixed("", "P\n", &["P\n"]));
    let [first, second] = two_claims(&mut reader_of(&file));
    let first_line = |claim: Claim| {
        claim.read().unwrap().parse(Backend::best())[0].iter().next().unwrap().line()
    };
    let later = std::thread::spawn(move || first_line(second));
    assert_eq!([first_line(first), later.join().unwrap()], [1, 101]);
}

#[cfg(unix)]
#[test]
fn a_part_that_is_lost_fails_all_that_follows() {
    let file = file_of(&mixed("", "P\n", &["P\n"]));
    let mut reader = reader_of(&file);
    let [first, second] = two_claims(&mut reader);
    file.as_file().set_len(82).unwrap();
    assert_eq!(
        first.read().err().unwrap().to_string(),
        "its size changed from 57400 to 82 bytes while it was read"
    );
    assert!(second.read().is_err());
    assert!(reader.next_chunk(82, Vec::new()).is_err());
}
