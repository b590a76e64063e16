//! Reads the declarations of `anyphys.h`, in the few forms that its generator writes.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};

#[derive(Default)]
pub(super) struct Header {
    /// What must stay as it is, by name: a macro's text, an enum's value, a function's or a
    /// typedef's type.
    pub(super) definitions: BTreeMap<String, String>,
    pub(super) records: BTreeMap<String, Record>,
}

/// A struct or a union. Sizes and offsets are in bytes, on a 64-bit target.
pub(super) struct Record {
    pub(super) is_union: bool,
    pub(super) fields: Vec<Field>,
    pub(super) size: usize,
    pub(super) alignment: usize,
}

pub(super) struct Field {
    pub(super) name: String,
    /// Its type, such as `float[3]`.
    pub(super) kind: String,
    pub(super) offset: usize,
}

impl Header {
    /// Fails on a declaration of an unknown form, so that none goes uncompared.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut header = Self::default();
        let mut code = String::new();
        let mut is_cpp_only = false;
        for line in text.lines().map(|line| line.split("//").next().unwrap_or(line).trim()) {
            if let Some(definition) = line.strip_prefix("#define ") {
                let (name, value) = definition.split_once(' ').unwrap_or((definition, ""));
                header.definitions.insert(name.to_owned(), value.to_owned());
            } else if line.starts_with('#') {
                is_cpp_only = line == "#ifdef __cplusplus";
            } else if !is_cpp_only {
                code.extend([line, " "]);
            }
        }
        for statement in statements(&code) {
            header.declare(statement).with_context(|| format!("cannot read `{statement}`"))?;
        }
        Ok(header)
    }

    fn declare(&mut self, statement: &str) -> Result<()> {
        let (head, body) = statement.split_once('{').unwrap_or((statement, ""));
        let body = body.rsplit_once('}').map_or("", |(body, _)| body);
        let words: Vec<_> = head.split_whitespace().collect();
        let (name, definition) = match words[..] {
            ["enum", owner, ..] => {
                for entry in items(body, ',') {
                    let (name, value) = entry.split_once(" = ").context("a value is implicit")?;
                    self.definitions.insert(name.to_owned(), format!("{value} of {owner}"));
                }
                return Ok(());
            }
            ["typedef", form @ ("struct" | "union"), name] if !body.is_empty() => {
                let record = self.lay_out(form == "union", body)?;
                self.records.insert(name.to_owned(), record);
                return Ok(());
            }
            // The typedef for older compilers says more: the size.
            ["typedef", "enum", ..] => return Ok(()),
            _ if head.contains('(') => function(head)?,
            ["typedef", kind, name] => (name.to_owned(), kind.to_owned()),
            _ => bail!("it is of no known form"),
        };
        self.definitions.insert(name, definition);
        Ok(())
    }

    fn lay_out(&self, is_union: bool, body: &str) -> Result<Record> {
        let mut record = Record { is_union, fields: Vec::new(), size: 0, alignment: 1 };
        for (name, kind) in items(body, ';').map(declarator) {
            let (size, alignment) = self.measure(&kind)?;
            let offset = if is_union { 0 } else { record.size.next_multiple_of(alignment) };
            record.size = record.size.max(offset + size);
            record.alignment = record.alignment.max(alignment);
            record.fields.push(Field { name, kind, offset });
        }
        record.size = record.size.next_multiple_of(record.alignment);
        Ok(record)
    }

    /// The size and the alignment of a type.
    fn measure(&self, kind: &str) -> Result<(usize, usize)> {
        if let Some((item, count)) = kind.strip_suffix(']').and_then(|it| it.rsplit_once('[')) {
            let count = self.definitions.get(count).map_or(count, String::as_str);
            let (size, alignment) = self.measure(item)?;
            return Ok((size * count.parse::<usize>()?, alignment));
        }
        let size = match kind {
            _ if kind.contains('*') => 8,
            "bool" | "char" | "int8_t" | "uint8_t" => 1,
            "int16_t" | "uint16_t" => 2,
            "float" | "int32_t" | "uint32_t" => 4,
            "double" | "int64_t" | "uint64_t" | "size_t" => 8,
            _ => match (self.records.get(kind), self.definitions.get(kind)) {
                (Some(record), _) => return Ok((record.size, record.alignment)),
                (_, Some(alias)) => return self.measure(alias),
                _ => bail!("the type {kind} is unknown"),
            },
        };
        Ok((size, size))
    }
}

/// A statement ends at a semicolon outside braces, or with a function's body.
fn statements(code: &str) -> Vec<&str> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0);
    for (place, sign) in code.char_indices() {
        depth += i32::from(sign == '{') - i32::from(sign == '}');
        let statement = code[start..place].trim();
        if depth == 0 && (sign == ';' || sign == '}' && statement.starts_with("static")) {
            found.push(statement);
            start = place + 1;
        }
    }
    found.extend(Some(code[start..].trim()).filter(|rest| !rest.is_empty()));
    found
}

fn items(list: &str, separator: char) -> impl Iterator<Item = &str> {
    list.split(separator).map(str::trim).filter(|item| !item.is_empty())
}

/// The name and the type of a function, or of a typedef of a pointer to one.
fn function(head: &str) -> Result<(String, String)> {
    let (start, list) = head.trim().trim_end_matches(')').rsplit_once('(').context("no list")?;
    let (name, result) = declarator(start.trim_start_matches("typedef ").trim_end_matches(')'));
    let parameters = items(list, ',').filter(|item| *item != "void").map(|it| declarator(it).1);
    let close = if result.contains('(') { ")" } else { "" };
    Ok((name, format!("{result}{close}({})", parameters.collect::<Vec<_>>().join(", "))))
}

/// The name and the type in a text such as `const float *weights[3]`.
fn declarator(text: &str) -> (String, String) {
    let (start, counts) = text.split_at(text.find('[').unwrap_or(text.len()));
    let kind = start.trim_end_matches(|sign: char| sign.is_alphanumeric() || sign == '_');
    (start[kind.len()..].to_owned(), format!("{}{counts}", kind.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_lie_where_c_puts_them() {
        let text = "#define N 3\ntypedef uint32_t Kind;\ntypedef struct Inner { float x[N]; } Inner;\n\
                    typedef struct S { bool a; Kind b; bool c; const Inner *d; Inner e; } S;";
        let record = &Header::parse(text).unwrap().records["S"];
        let offsets: Vec<_> = record.fields.iter().map(|field| field.offset).collect();
        assert_eq!((offsets, record.size), (vec![0, 4, 8, 16, 24], 40));
    }

    #[test]
    fn an_unknown_form_is_an_error() {
        assert!(Header::parse("extern int counter;").is_err());
    }

    #[test]
    fn every_function_of_the_real_header_is_read() {
        let text = include_str!("../../../ffi/include/anyphys.h");
        let header = Header::parse(text).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for word in code.flat_map(|line| line.split([' ', '*'])) {
            if let Some((name, _)) = word.split_once('(').filter(|_| word.starts_with("anyphys_")) {
                assert!(header.definitions.contains_key(name), "{name} was not read");
            }
        }
    }
}
