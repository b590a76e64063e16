//! Compares two C headers, for programs that are compiled again and for those that are not.

use std::fs;

use anyhow::{Context, Result};

use super::header::{Header, Record};
use crate::workspace::Workspace;

/// The one constant that may change, by rising.
const REVISION: &str = "ANYPHYS_ABI_REVISION";

pub(super) fn breaks(earlier: &Workspace, present: &Workspace) -> Result<Vec<String>> {
    let read = |workspace: &Workspace| {
        let path = workspace.root.join("ffi/include/anyphys.h");
        let header = fs::read_to_string(&path).map_err(Into::into);
        header.and_then(|text| Header::parse(&text)).with_context(|| path.display().to_string())
    };
    Ok(compare(&read(earlier)?, &read(present)?))
}

fn compare(old: &Header, new: &Header) -> Vec<String> {
    let mut breaks = Vec::new();
    for (name, was) in &old.definitions {
        match new.definitions.get(name) {
            None => breaks.push(format!("{name} is gone")),
            Some(is) if is == was || float(is).is_some_and(|is| float(was) == Some(is)) => {}
            Some(is) if name == REVISION && is.parse::<u32>().ok() > was.parse().ok() => {}
            Some(is) => breaks.push(format!("{name} was `{was}` and is `{is}`")),
        }
    }
    for (name, was) in &old.records {
        match new.records.get(name) {
            None => breaks.push(format!("{name} is gone")),
            Some(is) => compare_records(name, was, is, may_grow(name, old), &mut breaks),
        }
    }
    breaks
}

/// Whether a struct begins with its size, and no other has it as a field, which would grow with it.
fn may_grow(name: &str, header: &Header) -> bool {
    let first = header.records[name].fields.first();
    let mut fields = header.records.values().flat_map(|record| &record.fields);
    first.is_some_and(|field| field.name == "size" && field.kind == "uint32_t")
        && !fields.any(|field| field.kind.split('[').next() == Some(name))
}

/// The value of a `float` constant, however many digits it is written with.
fn float(definition: &str) -> Option<f32> {
    definition.trim_matches(['(', ')']).strip_suffix('f')?.parse().ok()
}

fn compare_records(name: &str, old: &Record, new: &Record, grows: bool, breaks: &mut Vec<String>) {
    for was in &old.fields {
        let fault = match new.fields.iter().find(|field| field.name == was.name) {
            None => "is gone".to_owned(),
            Some(is) if is.kind != was.kind => format!("was `{}` and is `{}`", was.kind, is.kind),
            Some(is) if is.offset != was.offset => {
                format!("moved from byte {} to {}", was.offset, is.offset)
            }
            Some(_) => continue,
        };
        breaks.push(format!("{name}.{} {fault}", was.name));
    }
    for added in new.fields.iter().filter(|is| old.fields.iter().all(|was| was.name != is.name)) {
        let fault = if new.is_union {
            if (new.size, new.alignment) == (old.size, old.alignment) {
                continue;
            }
            "is new, and the union's size or alignment changed".to_owned()
        } else if !grows {
            "is new in a struct that cannot grow".to_owned()
        } else if added.offset < old.size {
            // An older program's padding holds anything, and would be read as this field.
            format!("is new at byte {}, within the earlier {} bytes", added.offset, old.size)
        } else {
            continue;
        };
        breaks.push(format!("{name}.{} {fault}", added.name));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "
        #define ANYPHYS_ABI_REVISION 9
        #define MOST 8
        enum Kind
        #if defined(__cplusplus)
          : uint32_t
        #endif
         { KIND_A = 0, KIND_B = 1, };
        typedef enum Kind Kind;
        typedef uint32_t Kind;
        typedef struct Point { float x; float y; } Point;
        typedef struct Part { uint32_t size; float mass; } Part;
        typedef struct Desc { uint32_t size; Part part; const Point *points; bool last; } Desc;
        typedef union Data { Point point; } Data;
        typedef bool (*Filter)(const Point *point, void *context);
        #ifdef __cplusplus
        extern \"C\" {
        #endif
        /// Words; and (signs).
        Kind make(const Desc *desc,
                  float scale);
        #ifdef __cplusplus
        }
        #endif
        static inline Point origin(void) { Point value = {0, 0}; return value; }
    ";

    fn after(from: &str, to: &str) -> Vec<String> {
        assert!(HEADER.contains(from));
        let new = Header::parse(&HEADER.replace(from, to)).unwrap();
        compare(&Header::parse(HEADER).unwrap(), &new)
    }

    #[test]
    fn additions_and_new_wording_pass() {
        for (from, to) in [
            ("REVISION 9", "REVISION 10"),
            ("KIND_B = 1,", "KIND_B = 1, KIND_C = 2,"),
            ("bool last;", "bool last; uint64_t added;"),
            ("Point point; }", "Point point; float other; }"),
            ("float scale);", "float factor); void other(void);"),
            ("Words", "Other words"),
        ] {
            assert_eq!(after(from, to), [""; 0], "{to}");
        }
    }

    #[test]
    fn each_break_is_named() {
        for (from, to, expected) in [
            ("REVISION 9", "REVISION 8", "ANYPHYS_ABI_REVISION was `9` and is `8`"),
            ("MOST 8", "MOST 16", "MOST was `8` and is `16`"),
            ("KIND_B = 1,", "", "KIND_B is gone"),
            ("KIND_B = 1", "KIND_B = 2", "KIND_B was `1 of Kind` and is `2 of Kind`"),
            ("uint32_t Kind", "uint8_t Kind", "Kind was `uint32_t` and is `uint8_t`"),
            ("make(", "create(", "make is gone"),
            ("origin(", "zero(", "origin is gone"),
            ("float scale", "double scale", "make was `Kind(const Desc *, float)` and is"),
            ("bool (*Filter)", "void (*Filter)", "Filter was `bool (*)(const Point *, void *)`"),
            ("union Data", "union Other", "Data is gone"),
            ("float x; float y;", "float y; float x;", "Point.x moved from byte 0 to 4"),
            ("float y;", "int32_t y;", "Point.y was `float` and is `int32_t`"),
            ("bool last;", "", "Desc.last is gone"),
            ("float y;", "float y; float z;", "Point.z is new in a struct that cannot grow"),
            ("float mass;", "float mass; float more;", "Part.more is new in a struct that cannot"),
            ("bool last;", "bool last; float added;", "Desc.added is new at byte 28, within the"),
            ("Point point; }", "Point point; float big[3]; }", "Data.big is new, and the union's"),
        ] {
            let found = after(from, to);
            assert!(found.iter().any(|line| line.starts_with(expected)), "{expected}: {found:?}");
        }
    }
}
