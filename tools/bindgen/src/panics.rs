//! In the browser a panic's message goes nowhere and it ends in a trap, so what words it can go.

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind};

pub fn trap_instead(module: &mut walrus::Module) {
    const PANICS: [&str; 5] =
        ["::panicking::panic", "::unwrap_failed", "::expect_failed", "slice_index_fail", "slice_error_fail"];
    // Only a panic's message uses `{:?}` on these, but tables of methods keep them linked in.
    const DEBUG: [&str; 3] = ["::fmt::builders::", "Formatter>::debug_", "::escape_debug_ext"];
    let is_marked = |name: &str| PANICS.iter().chain(&DEBUG).any(|mark| name.contains(mark));
    for function in module.funcs.iter_mut() {
        let panics = function.name.as_deref().is_some_and(is_marked);
        if let (true, walrus::FunctionKind::Local(local)) = (panics, &mut function.kind) {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// Zeroes each record of a source file, line and column, and the path that it points to.
/// The paths of dependencies would also name the builder's home folder.
pub fn erase_locations(module: &mut walrus::Module) {
    for id in module.data.iter().map(|data| data.id()).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind else { continue };
        let original = data.value.clone();
        for (index, record) in original.windows(16).step_by(4).enumerate() {
            let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|i| record[at + i])) as usize;
            let Some(start) = word(0).checked_sub(base as usize) else { continue };
            // Unlike the program's own strings, these end in a zero byte.
            let path = start..start + word(4) + 1;
            if original.get(path.clone()).is_some_and(|text| text.ends_with(b".rs\0") && is_path(text)) {
                data.value[path].fill(0);
                data.value[4 * index..][..16].fill(0);
            }
        }
    }
}

fn is_path(text: &[u8]) -> bool {
    std::ffi::CStr::from_bytes_with_nul(text).is_ok_and(|path| path.to_str().is_ok())
}
