//! The C header is generated from the Rust definitions of the ABI.

use std::{env, fs};

use delve_tests::repository;

const SETTINGS: &str = r#"
language = "C"
style = "both"
line_length = 120
documentation_style = "c99"
usize_is_size_t = true
no_includes = true
sys_includes = ["stdarg.h", "stdbool.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h"]
after_includes = "\n// A level and its tools refer to each other.\nstruct DelveLevel;"

[export]
include = ["DelveLibrary"]
rename = { Pos = "DelvePos", Rect = "DelveRect" }
"#;

fn generate() -> String {
    let source = |path: &str| repository("framework/src").join(path);
    let mut config: cbindgen::Config = toml::from_str(SETTINGS).unwrap();
    config.header = Some(fs::read_to_string(source("plugin/abi/preface.h")).unwrap().trim_end().into());
    config.trailer = Some(fs::read_to_string(source("plugin/abi/helpers.h")).unwrap().trim_end().into());
    let files = ["grid/pos.rs", "grid/rect.rs", "plugin/abi/mod.rs"];
    let builder = files.into_iter().fold(cbindgen::Builder::new(), |builder, file| builder.with_src(source(file)));
    let mut header = Vec::new();
    builder.with_config(config).generate().unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

#[test]
fn the_header_is_up_to_date() {
    let path = repository("framework/include/delve.h");
    let header = generate();
    if env::var_os("DELVE_UPDATE").is_some() {
        fs::write(&path, &header).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == header, "delve.h is stale; run this test with DELVE_UPDATE=1");
}
