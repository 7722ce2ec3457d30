//! The import order of the modules of `ninefold-formats` and `ninefold-notation`.

use std::fs;
use std::path::{Path, PathBuf};

struct SourceFile {
    path: PathBuf,
    /// The top-level module that contains it.
    module: String,
    /// The number of `super` segments from it to the crate root.
    depth: usize,
    /// Its text without comment lines, in which links may refer to any module.
    code: String,
}

fn get_source_directory(crate_directory: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(crate_directory).join("src")
}

/// The modules that `lib.rs` declares, in order.
fn list_modules(crate_directory: &str) -> Vec<String> {
    let text = fs::read_to_string(get_source_directory(crate_directory).join("lib.rs")).unwrap();
    text.lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .map(String::from)
        .collect()
}

/// Every Rust file of a crate except `lib.rs`.
fn read_source_files(crate_directory: &str) -> Vec<SourceFile> {
    let root = get_source_directory(crate_directory);
    let (mut pending_paths, mut files) = (vec![root.clone()], Vec::new());
    while let Some(path) = pending_paths.pop() {
        if path.is_dir() {
            pending_paths.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "rs") && path != root.join("lib.rs") {
            let module_path = path.strip_prefix(&root).unwrap().with_extension("");
            let text = fs::read_to_string(&path).unwrap();
            let lines: Vec<_> =
                text.lines().filter(|it| !it.trim_start().starts_with("//")).collect();
            files.push(SourceFile {
                module: module_path.iter().next().unwrap().to_str().unwrap().into(),
                depth: module_path.iter().filter(|&segment| segment != "mod").count(),
                code: lines.join("\n"),
                path,
            });
        }
    }
    files
}

/// The first segment of each path that follows `prefix`, including the paths of a `{...}` group.
fn list_segments_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let is_identifier = |character: char| character.is_alphanumeric() || character == '_';
    let mut segments = Vec::new();
    for (offset, _) in code.match_indices(prefix) {
        let (rest, mut depth) = (&code[offset + prefix.len()..], 0);
        let mut starts = vec![0];
        for (index, character) in rest.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (..=0, _) => break,
                (1, '{' | ',') => starts.push(index + 1),
                _ => {}
            }
        }
        for start in starts {
            let path = rest[start..].trim_start();
            let end = path.find(|it| !is_identifier(it) && it != '*').unwrap_or(path.len());
            segments.extend((end > 0).then(|| &path[..end]));
        }
    }
    segments
}

/// The items of the crate root that `file` refers to.
fn list_imports<'a>(file: &'a SourceFile, modules: &[String]) -> Vec<&'a str> {
    // In an inline module, the same number of `super` segments does not reach the crate root.
    let mut imports = list_segments_after(&file.code, &"super::".repeat(file.depth));
    imports.retain(|name| modules.iter().any(|module| module == name));
    imports.extend(list_segments_after(&file.code, "crate::"));
    imports
}

#[test]
fn import_parser_handles_groups_and_inline_paths() {
    let code =
        "use crate::a::X;\nuse crate::{\n b::{Y, Z},\n c,\n};\nf(crate::d::g(), e); use crate::*;";
    assert_eq!(list_segments_after(code, "crate::"), ["a", "b", "c", "d", "*"]);
}

#[test]
fn modules_import_only_earlier_modules() {
    let mut violations = Vec::new();
    for crate_directory in ["formats", "notation"] {
        let (modules, files) = (list_modules(crate_directory), read_source_files(crate_directory));
        assert!(
            modules.len() > 1 && files.len() >= modules.len(),
            "{crate_directory}: {modules:?}"
        );
        for file in &files {
            let path = file.path.display();
            let index = modules.iter().position(|module| *module == file.module);
            let allowed = &modules[..=index.unwrap_or_else(|| panic!("{path} is not in lib.rs"))];
            // A re-export of the crate root is a violation too, since it hides the module.
            for name in list_imports(file, &modules) {
                if !allowed.iter().any(|module| module == name) {
                    violations.push(format!("{path} imports crate::{name}"));
                }
            }
        }
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn source_and_split_import_no_sudoku_crate() {
    assert_eq!(list_modules("formats")[..2], ["source", "split"]);
    for file in read_source_files("formats") {
        if matches!(&*file.module, "source" | "split") {
            for name in ["ninefold_core", "ninefold_notation"] {
                assert!(!file.code.contains(name), "{} imports {name}", file.path.display());
            }
        }
    }
}

#[test]
fn detect_does_not_import_batch() {
    let (modules, mut files) = (list_modules("formats"), read_source_files("formats"));
    files.retain(|file| file.module == "detect");
    assert!(!files.is_empty() && modules.iter().any(|module| module == "batch"));
    for file in &files {
        let path = file.path.display();
        assert!(!list_imports(file, &modules).contains(&"batch"), "{path} imports batch");
    }
}
