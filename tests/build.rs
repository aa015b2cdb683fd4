//! Sets `cfg(public_maps)` if `DELVE_MAPS` is set, so that without it the tests that need those maps show as ignored.

fn main() {
    println!("cargo::rerun-if-env-changed=DELVE_MAPS");
    println!("cargo::rustc-check-cfg=cfg(public_maps)");
    if std::env::var_os("DELVE_MAPS").is_some() {
        println!("cargo::rustc-cfg=public_maps");
    }
}
