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
    let mut output = wasm_bindgen_cli_support::Bindgen::new()
        .input_path(input)
        .out_name("core")
        .no_modules(true)?
        .omit_default_module_path(true)
        .typescript(true)
        .generate_output()?;
    trap_instead_of_panicking(output.wasm_mut());
    Ok(output.emit(folder)?)
}

/// In the browser a panic's message goes nowhere and it ends in a trap, so the code that words it can go.
fn trap_instead_of_panicking(module: &mut walrus::Module) {
    const MARKS: [&str; 5] =
        ["::panicking::panic", "::unwrap_failed", "::expect_failed", "slice_index_fail", "slice_error_fail"];
    for function in module.funcs.iter_mut() {
        let panics = function.name.as_ref().is_some_and(|name| MARKS.iter().any(|mark| name.contains(mark)));
        if let (true, walrus::FunctionKind::Local(local)) = (panics, &mut function.kind) {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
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
