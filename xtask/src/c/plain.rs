//! The header for generators that have no preprocessor, such as cffi.

const TITLE: &str = "// The declarations of anyphys.h, for programs that make bindings. C includes anyphys.h itself.\n\n";

/// What a C99 compiler sees of `header`, without its includes and inline functions.
pub(super) fn declarations(header: &str) -> String {
    let body = header.split_once("#include <string.h>").map_or(header, |(_, body)| body);
    let body = body.split_once("// ---- Defaults").map_or(body, |(body, _)| body);
    let (mut text, mut conditions) = (TITLE.to_owned(), Vec::new());
    for line in body.trim().lines() {
        match line.split_whitespace().next() {
            // Each asks for C++ or for C23.
            Some("#if" | "#ifdef") => conditions.push(false),
            Some("#ifndef") => conditions.push(true),
            Some("#else") => conditions.last_mut().into_iter().for_each(|holds| *holds ^= true),
            Some("#endif") => _ = conditions.pop(),
            _ if conditions.contains(&false) => {}
            // Such programs take only whole numbers.
            _ if line.starts_with("#define ANYPHYS_UNSET ") => text += &format!("// {line}\n"),
            _ => text += &format!("{line}\n"),
        }
    }
    text
}
