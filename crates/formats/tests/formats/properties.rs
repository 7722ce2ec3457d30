use ninefold_core::{Grid, Named};
use ninefold_formats::{Compression, Format, Notation, Row, Schema, Sink, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::drawn::{BACK_TO_BACK, DIVIDED};
use crate::read;

/// Grids with up to 80 blanks. Their digits may clash.
fn grids(
    count: impl Into<prop::collection::SizeRange>,
    blanks: std::ops::Range<u32>,
) -> impl Strategy<Value = Vec<Grid>> {
    let grid = |blanks: u32| {
        prop::collection::vec(prop_oneof![blanks => Just(0), 81 - blanks => 1..=9_u8], 81)
    };
    let grid = blanks
        .prop_flat_map(grid)
        .prop_map(|numbers| Grid::from_numbers(numbers.try_into().unwrap()).unwrap());
    prop::collection::vec(grid, count)
}

fn write(records: &[Option<Grid>], format: Format, compression: Option<Compression>) -> Vec<u8> {
    let schema = Schema::without_input(format, &["puzzle", "line"]);
    let (mut writer, mut rows) = (schema.writer(None, &Notation::NINE), schema.header());
    for record in records {
        let values =
            [record.as_ref().map_or(Value::Word("unsolvable"), Value::Grid), Value::Number(7)];
        writer.write_new(&Row::new(&values[..1], &values), &mut rows);
    }
    let mut sink = Sink::new(Vec::new(), format, compression, 9).unwrap();
    sink.write(&rows).unwrap();
    sink.finish().unwrap()
}

/// A header, and a record in which `{}` is the puzzle, `{,}` its cells with commas, `{/}` its rows
/// on lines of their own, `{n}` those lines escaped, and `{s}` a full board.
const LAYOUTS: [(&str, &str); 13] = [
    ("", "{}\n"),
    ("", "{},{s}\n"),
    ("", "{,}\n"),
    ("", "7\t{s}\t{}\n"),
    ("id,solution,puzzle\n", "n,{s},{}\n"),
    ("id,puzzle\n", "#7,{}\n"),
    ("\"quiz\";\"note\"\n", "\"{}\";\"a;b\"\n"),
    ("prompt,answer\n", "\"Solve, please:\n{/}Thanks\",{s}\n"),
    ("", "ab12 {} 7.2\n"),
    ("", "{\"puzzle\":\"{}\",\"solution\":\"{s}\"}\n"),
    ("", "{\"a\":\"{s}\",\"b\":{\"text\":\"Solve:\\n{n}\"}}\n"),
    ("", "[{,}]\n"),
    ("<opensudoku>\n", "<game data='{}'/>\n"),
];

fn lay_out(cells: &[String], line: &str) -> String {
    let rows = |end: &str| cells.chunks(9).map(|row| row.join(" ") + end).collect::<String>();
    let line = line.replace("{s}", &"5".repeat(81)).replace("{,}", &cells.join(","));
    line.replace("{/}", &rows("\n")).replace("{n}", &rows("\\n")).replace("{}", &cells.concat())
}

/// Drops, doubles or replaces one cell of a text.
fn damage(text: &str, place: prop::sample::Index, how: usize) -> String {
    let cells: Vec<usize> =
        text.match_indices(|cell: char| cell.is_ascii_digit()).map(|(at, _)| at).collect();
    let at = *place.get(&cells);
    format!("{}{}{}", &text[..at], ["", "77", "q", "\"", "é"][how], &text[at + 1..])
}

fn assert_others_unharmed(text: &str, grids: &[Grid], damaged: usize) -> Result<(), TestCaseError> {
    let got = read(text);
    prop_assert_eq!(got.len(), grids.len(), "{:?} from {:?}", got, text);
    for (index, (got, grid)) in got.iter().zip(grids).enumerate() {
        prop_assert_eq!(*got == grid.to_string(), index != damaged, "{} from {:?}", got, text);
        prop_assert_eq!(got.contains(": "), index == damaged, "{} from {:?}", got, text);
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), failure_persistence: None, cases: 250, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back(grids in grids(1..8, 0..81), gaps in prop::collection::vec(0..6_usize, 0..3), compression in 0..20_usize) {
        let mut records: Vec<Option<Grid>> = grids.into_iter().map(Some).collect();
        gaps.iter().for_each(|&at| records.insert(at.min(records.len()), None));
        let compression = [Compression::Gzip, Compression::Zstd, Compression::Xz, Compression::Bzip2].get(compression).copied();
        for &format in Format::ALL {
            let got: Vec<Option<Grid>> = read(write(&records, format, compression)).iter().map(|text| text.parse().ok()).collect();
            // An array has only zeros for both an empty grid and none.
            let expected: Vec<_> = records.iter().map(|record| record.filter(|grid| format != Format::Npy || *grid != Grid::EMPTY)).collect();
            prop_assert_eq!(got, expected, "{:?}", format);
        }
    }

    #[test]
    fn damage_to_a_record_stays_there(grids in grids(3..6, 40..60), which in 0..3_usize, layout in 0..LAYOUTS.len(), place in 1..80_usize, how in 0..5_usize) {
        let (header, line) = LAYOUTS[layout];
        let record = |(index, grid): (usize, &Grid)| {
            let mut cells: Vec<String> = grid.numbers().iter().map(u8::to_string).collect();
            match how {
                _ if index != which => {}
                0 => drop(cells.remove(place)),
                1 => cells.insert(place, "7".into()),
                2 => cells[place] = "q".into(),
                3 => cells[place] = "é".into(),
                _ => cells.truncate(place.clamp(10, 70)),
            }
            lay_out(&cells, line)
        };
        let end = if header.starts_with('<') { "</opensudoku>" } else { "" };
        let text = header.to_owned() + &grids.iter().enumerate().map(record).collect::<String>() + end;
        assert_others_unharmed(&text, &grids, which)?;
    }

    /// `read` itself checks that chunks and pauses change nothing, and that the lines add up.
    #[test]
    fn no_edit_makes_a_reading_depend_on_more_than_the_bytes(
        grids in grids(1..14, 0..70),
        layout in 0..LAYOUTS.len() + 16,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, 0..14_usize), 0..4),
    ) {
        let text: String = match LAYOUTS.get(layout) {
            Some((header, line)) => {
                let record = |grid: &Grid| lay_out(&grid.numbers().map(|number| number.to_string()), line);
                header.to_string() + &grids.iter().map(record).collect::<String>()
            }
            None => {
                let drawing = DIVIDED.iter().chain(&BACK_TO_BACK).nth(layout - LAYOUTS.len()).unwrap();
                grids.iter().map(|grid| drawing.draw(&grid.to_string(), |_| {})).collect()
            }
        };
        let mut characters: Vec<String> = text.chars().map(String::from).collect();
        for (place, length, new) in edits {
            let start = place.index(characters.len().max(1));
            let new = ["", "\n", "\n\n", "\"", ",", " ", "\r", "#", "\nwords\n", "7", "[", "\n---\n", ".", "\n# note\n"][new];
            characters.splice(start..characters.len().min(start + [0, 1, 20][length]), [new.into()]);
        }
        read(characters.concat());
    }

    #[test]
    fn damage_to_a_row_stays_in_its_grid(grids in grids(3..5, 30..50), which in 0..3_usize, drawing in 0..16_usize, row in 0..9_usize, place: prop::sample::Index, how in 0..5_usize) {
        let drawing = DIVIDED.iter().chain(&BACK_TO_BACK).nth(drawing).unwrap();
        // In a spreadsheet, a cell that is dropped is a blank.
        prop_assume!(grids[which].numbers()[row * 9..][..9].iter().filter(|&&number| number > 0).count() > 1);
        prop_assume!(![",", ";", "\t"].contains(&drawing.cell_gap) || [1, 2, 4].contains(&how));
        let draw = |(index, grid): (usize, &Grid)| drawing.draw(&grid.to_string(), |rows| {
            if index == which {
                rows[row] = damage(&rows[row], place, how);
            }
        });
        let text: String = grids.iter().enumerate().map(draw).collect();
        assert_others_unharmed(&text, &grids, which)?;
    }
}
