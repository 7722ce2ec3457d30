//! Reading and writing each layout, in memory.

#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::sync::Arc;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold_core::{Board, Generated, Generator, Geometry, Recipe, solver_for};
use ninefold_formats::{Format, Notation, ReadOptions, Reader, Row, Schema, Source, Value};

const PUZZLES: usize = 20_000;

fn convert(text: &Arc<[u8]>, format: Format) -> usize {
    let reader = Reader::new(Source::bytes("bench", text.clone()), &ReadOptions::default())
        .unwrap()
        .unwrap();
    let plan = reader.plan().clone();
    let schema = Schema::new(format, &[], &[], Some(&plan), false);
    let (mut writer, mut out, mut count) =
        (schema.writer(Some(&plan), plan.notation()), Vec::new(), 0);
    for records in reader.into_records() {
        out.clear();
        for record in records.unwrap().iter() {
            let plain = [Value::from(record)];
            writer.write(record, "ok", None, &Row::new(&plain, &[]), &mut out);
            count += usize::from(record.error().is_none());
        }
    }
    count
}

fn layouts(criterion: &mut Criterion) {
    let made = Generator::new(Recipe::MINIMAL, 1)
        .unwrap()
        .puzzles(&mut ninefold_core::solver(), 0..1000)
        .unwrap();
    let file = |header: &str, record: &dyn Fn(&Generated) -> String| -> Arc<[u8]> {
        let records: String = made.iter().map(record).collect();
        (header.to_owned() + &records.repeat(PUZZLES / made.len())).into_bytes().into()
    };
    let lines = file("", &|made| format!("{}\n", made.puzzle));
    let kaggle = file("quizzes,solutions\n", &|made| {
        format!("{},{}\n", made.puzzle, made.solution.unwrap())
    });
    let quoted = file("\"puzzle\",\"note\"\n", &|made| format!("\"{}\",\"a, b\"\n", made.puzzle));
    let json = file("", &|made| format!("{{\"id\":1,\"puzzle\":\"{}\"}}\n", made.puzzle));
    let spaced = file("", &|made| {
        let cells = made.puzzle.numbers().iter().zip(1..);
        cells
            .map(|(number, count)| format!("{number}{}", if count % 9 == 0 { '\n' } else { ' ' }))
            .collect()
    });
    let framed = file("", &|made| {
        let (schema, mut text) = (Schema::without_input(Format::Boxed, &[]), Vec::new());
        schema
            .writer(None, &Notation::NINE)
            .write_new(&Row::new(&[Value::Grid(&made.puzzle)], &[]), &mut text);
        String::from_utf8(text).unwrap()
    });
    let prompts = file("", &|made| {
        let rows: Vec<_> = made
            .puzzle
            .to_line()
            .chunks(9)
            .map(|row| String::from_utf8_lossy(row).into_owned())
            .collect();
        format!("{{\"prompt\":\"Solve this puzzle.\\n{}\\nThink first.\"}}\n", rows.join("\\n"))
    });

    let small =
        Generator::with_geometry(Geometry::with_side(6).unwrap(), Recipe::MINIMAL, 1).unwrap();
    let small = small.puzzles(&mut solver_for::<Board>(), 0..1000).unwrap();
    let small: String = small.iter().map(|made| format!("{}\n", made.puzzle)).collect();
    let small: Arc<[u8]> = small.repeat(PUZZLES / 1000).into_bytes().into();

    let mut group = criterion.benchmark_group("layout");
    group.throughput(Throughput::Elements(PUZZLES as u64));
    for (name, text, format) in [
        ("lines to line", &lines, Format::Line),
        ("6x6 lines to line", &small, Format::Line),
        ("csv to line", &kaggle, Format::Line),
        ("csv to csv", &kaggle, Format::Csv),
        ("csv to jsonl", &kaggle, Format::Jsonl),
        ("quoted csv to csv", &quoted, Format::Csv),
        ("jsonl to jsonl", &json, Format::Jsonl),
        ("spaced to spaced", &spaced, Format::Spaced),
        ("framed to boxed", &framed, Format::Boxed),
        ("prompts to line", &prompts, Format::Line),
    ] {
        group.bench_function(name, |timer| {
            timer.iter(|| assert_eq!(convert(text, format), PUZZLES))
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = layouts
}
criterion_main!(benches);
