//! The manifest of a copy of the framework, derived from the real one.
//!
//! The real one will not do as it is. It inherits from a workspace that the copy is not in, and has optional
//! dependencies that Cargo would have to look up.

use toml::{Table, Value};

/// As it is written or, in a packaged crate, as Cargo has normalised it. Both state the edition and the required
/// dependencies in full.
const REAL: &str = include_str!("../../Cargo.toml");

/// The text of the copy's `Cargo.toml`.
pub fn for_copy() -> String {
    derive_from(REAL)
}

fn derive_from(real: &str) -> String {
    let real: Table = real.parse().expect("Cargo has read this manifest");
    let name = env!("CARGO_PKG_NAME");
    let version = env!("CARGO_PKG_VERSION");
    let license = env!("CARGO_PKG_LICENSE");
    let edition = &real["package"]["edition"];
    let mut dependencies = String::new();
    for (name, requirement) in required_dependencies(&real) {
        dependencies += &format!("{name} = {requirement}\n");
    }
    format!(
        r#"[package]
name = "{name}"
version = "{version}"
description = "A copy of the Delve framework, with what a plugin needs"
edition = {edition}
license = "{license}"
publish = false

[lib]
test = false
doctest = false

[dependencies]
{dependencies}
# The optional features are left out.
[lints.rust]
unexpected_cfgs = "allow"
"#
    )
}

fn required_dependencies(section: &Table) -> impl Iterator<Item = (&String, &Value)> {
    let all = section["dependencies"].as_table().expect("Cargo has read this manifest");
    all.iter().filter(|(_, requirement)| requirement.get("optional") != Some(&Value::Boolean(true)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_inherits_nothing_and_has_nothing_optional() {
        let copy = for_copy();
        assert!(copy.parse::<Table>().unwrap()["dependencies"].get("rand_chacha").is_some());
        assert!(!copy.contains("workspace") && !copy.contains("optional ="), "{copy}");
    }

    #[test]
    fn the_copy_needs_no_dependency_of_one_platform() {
        let real: Table = REAL.parse().unwrap();
        for (platform, section) in real["target"].as_table().unwrap() {
            assert_eq!(required_dependencies(section.as_table().unwrap()).count(), 0, "{platform}");
        }
    }

    #[test]
    fn a_normalised_manifest_will_do() {
        let normalised = r#"
            [package]
            edition = "2024"

            [dependencies.needed]
            version = "1"
            default-features = false

            [dependencies.spare]
            version = "2"
            optional = true
        "#;
        let copy: Table = derive_from(normalised).parse().unwrap();
        let expected: Table = r#"needed = { version = "1", default-features = false }"#.parse().unwrap();
        assert_eq!(copy["dependencies"], expected.into());
        assert_eq!(copy["package"]["edition"].as_str(), Some("2024"));
    }
}
