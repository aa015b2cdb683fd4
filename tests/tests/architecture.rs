//! The shape that docs/architecture.md describes.

use std::fs;
use std::path::{Path, PathBuf};

use delve_tests::repository;
use proc_macro2::{TokenStream, TokenTree};

/// The Rust files of a module, or of a folder.
fn files(module: &Path) -> Vec<PathBuf> {
    match fs::read_dir(module) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(module.extension().is_some_and(|kind| kind == "rs").then(|| module.into())),
    }
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

/// The items at the root of the crate that some code names, from a module `depth` below that root.
fn root_items(code: TokenStream, depth: usize) -> Vec<String> {
    let tokens = Vec::from_iter(code);
    let mut items = Vec::new();
    let mut supers = 0;
    for (place, token) in tokens.iter().enumerate() {
        let before = |count: usize| tokens.get(place.checked_sub(count)?);
        if let TokenTree::Group(group) = token {
            let is_module = is(before(2), "mod");
            if !(is_module && is(before(1), "tests")) {
                items.extend(root_items(group.stream(), depth + usize::from(is_module)));
            }
        }
        match token {
            TokenTree::Ident(word) if word == "super" => supers += 1,
            TokenTree::Punct(mark) if mark.as_char() == ':' => continue,
            _ => supers = 0,
        }
        // A macro's `$crate` is expanded in other crates.
        let is_root = is(Some(token), "crate") && !is(before(1), "$") || supers > 0 && supers == depth;
        if is_root && is(tokens.get(place + 1), ":") {
            items.extend(first_segments(&tokens[place + 3]));
        }
    }
    items
}

/// What follows `crate::`: one name, or the first of each path in braces.
fn first_segments(token: &TokenTree) -> Vec<String> {
    let TokenTree::Group(braces) = token else { return vec![token.to_string()] };
    let paths = Vec::from_iter(braces.stream());
    paths.split(|token| is(Some(token), ",")).filter_map(<[_]>::first).flat_map(first_segments).collect()
}

/// `layers` names every top-level module of the crate, lowest first.
fn assert_imports_run_down(package: &str, layers: &str) {
    let source = repository(package).join("src");
    let height = |name: &str| layers.split(' ').position(|layer| layer == name.to_lowercase());
    for file in files(&source).iter().filter(|file| !file.ends_with("tests.rs")) {
        let path = file.strip_prefix(&source).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let own = height(module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
        let depth = path.iter().filter(|&part| part != "mod").count();
        for imported in root_items(fs::read_to_string(file).unwrap().parse().unwrap(), depth) {
            let is_below = height(&imported).is_some_and(|height| height <= own);
            assert!(is_below, "{} imports `{imported}`, which is not below it", file.display());
        }
    }
}

#[test]
fn every_way_to_write_an_import_is_seen() {
    let code = r#"
        use crate::a::Thing; // use crate::comment;
        use crate::{b, c::{inner, Other},
            {d::*}};
        use super::sibling;
        use super::super::{e, f::Thing};
        pub(crate) fn call() { println!("crate::text {}", crate::g::value()) }
        mod nested { use super::super::super::h; use super::super::sibling; }
        mod tests { use crate::anything; }
        use crate::*;
    "#;
    assert_eq!(root_items(code.parse().unwrap(), 2), ["a", "b", "c", "d", "e", "f", "g", "h", "*"]);
}

#[test]
fn the_frameworks_imports_run_one_way() {
    let layers = "bounded fault schedule grid rng path los display generate light mapfile world plugin crash terminal lab builtin source";
    assert_imports_run_down("framework", layers);
}

#[test]
fn the_labs_imports_run_one_way() {
    assert_imports_run_down("delve/lab", "duration host plugins viewpoint levels compare");
}

#[test]
fn the_games_imports_run_one_way() {
    assert_imports_run_down("delve/game", "content rules pilot journal runs simulation ui");
}

#[test]
fn the_commands_imports_run_one_way() {
    assert_imports_run_down("delve", "choice disk home bundled plugins runs lab config cli");
}

#[test]
fn the_game_and_the_lab_are_held_to_one_list_of_what_only_a_host_may_use() {
    let list = |package| fs::read_to_string(repository(package).join("clippy.toml")).unwrap();
    assert_eq!(list("delve/game"), list("delve/lab"));
}
