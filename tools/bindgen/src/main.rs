//! Prepares the compiled core for the page. As a workspace member it shares `Cargo.lock` with the
//! core, so the two can never disagree about wasm-bindgen's version.

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use std::error::Error;
use std::fs::{self, File};
use std::io::Write;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [task, input, folder] if task == "bind" => bind(input, folder),
        [task, input, output] if task == "pack" => pack(input, output),
        _ => Err("usage: regret-lab-bindgen bind INPUT.wasm FOLDER | pack INPUT OUTPUT.xz".into()),
    }
}

fn bind(input: &str, folder: &str) -> Outcome {
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(input)
        .out_name("core")
        .no_modules(true)?
        .omit_default_module_path(true)
        .typescript(true)
        .generate(folder)?;
    Ok(())
}

/// xz leaves the wasm a fifth smaller than deflate does, which is several times its decoder's size.
fn pack(input: &str, output: &str) -> Outcome {
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    let lzma = &mut options.lzma_options;
    // The decoder allocates the whole dictionary; and wasm's bytes have no alignment to exploit.
    (lzma.dict_size, lzma.pb, lzma.nice_len) = (1 << 20, 0, 273);
    let mut writer = XzWriter::new(File::create(output)?, options)?;
    writer.write_all(&fs::read(input)?)?;
    writer.finish()?;
    Ok(())
}
