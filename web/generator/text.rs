//! Names and documentation, from Rust's conventions to JavaScript's.

pub(crate) fn pascal_case(snake: &str) -> String {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().map_or(String::new(), |first| first.to_uppercase().chain(letters).collect())
    };
    snake.split('_').map(capitalized).collect()
}

/// From `snake_case` or `PascalCase`, as serde does it.
pub(crate) fn camel_case(name: &str) -> String {
    let pascal = pascal_case(name.trim_start_matches("r#"));
    let mut letters = pascal.chars();
    letters.next().map_or(String::new(), |first| first.to_lowercase().chain(letters).collect())
}

/// Applies a serde `rename_all` rule.
pub(crate) fn renamed(name: &str, rule: Option<&str>) -> String {
    match rule {
        None => name.to_owned(),
        Some("camelCase") => camel_case(name),
        Some("lowercase") => name.to_lowercase(),
        Some("snake_case") => {
            let word_start = |letter: char| letter.is_uppercase().then_some('_');
            let letters =
                name.chars().flat_map(|letter| word_start(letter).into_iter().chain([letter]));
            letters.collect::<String>().trim_start_matches('_').to_lowercase()
        }
        Some(other) => panic!("the serde rule `{other}` is not supported: add it to text.rs"),
    }
}

/// Rustdoc as a JSDoc comment, without its Rust examples and link targets.
pub(crate) fn comment(docs: &[String], indent: &str) -> String {
    let mut in_example = false;
    let mut prose = String::new();
    for line in docs.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)) {
        let is_fence = line.starts_with("```");
        if !(in_example || is_fence) {
            prose += line;
            prose.push('\n');
        }
        in_example ^= is_fence;
    }
    let paragraphs: Vec<_> = without_links(prose.trim()).split("\n\n").map(without_rust).collect();
    let prose = javascript_names(paragraphs.join("\n\n").trim()).replace("*/", "* /");
    match prose.lines().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [line] => format!("{indent}/** {line} */\n"),
        ref lines => {
            let body: String = lines
                .iter()
                .map(|line| format!("{indent} * {line}").trim_end().to_owned() + "\n")
                .collect();
            format!("{indent}/**\n{body}{indent} */\n")
        }
    }
}

/// Drops the sentences that hold only in Rust.
fn without_rust(paragraph: &str) -> String {
    const MARKS: [&str; 5] = ["`Send`", "`&self`", "Cloning ", " clones ", " cargo feature"];
    let is_rust = |text: &str| MARKS.iter().any(|mark| text.contains(mark));
    let line = paragraph.replace('\n', " ");
    if !is_rust(&line) {
        return paragraph.to_owned();
    }
    let sentences: Vec<_> =
        line.split_inclusive(". ").filter(|it| !is_rust(it)).map(str::trim).collect();
    sentences.join("\n")
}

/// Keeps the text of `[text](target)` and of ``[`name`]``.
fn without_links(mut rest: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = rest.split_once('[') {
        plain += before;
        let in_code = plain.matches('`').count() % 2 == 1;
        match after.split_once(']').filter(|_| !in_code) {
            Some((text, after)) if after.starts_with('(') => {
                plain += text;
                rest = after.split_once(')').map_or("", |(_, after)| after);
            }
            Some((text, after)) if text.starts_with('`') => {
                plain += text;
                rest = after;
            }
            _ => {
                plain.push('[');
                rest = after;
            }
        }
    }
    plain + rest
}

/// Rewrites the Rust names that stand between backticks.
fn javascript_names(prose: &str) -> String {
    let mut before = "";
    let mut pieces = Vec::new();
    for (index, piece) in prose.split('`').enumerate() {
        // Capabilities keep their names, which are the same in every language.
        let is_name = index % 2 == 1 && !before.trim_end().ends_with("capability");
        pieces.push(match piece {
            _ if !is_name => piece.to_owned(),
            "None" => "null".to_owned(),
            _ if piece.ends_with("::new") => format!("new {}", piece.trim_end_matches("::new")),
            _ => {
                camel_case_words(&piece.replace("Self::", "").replace("Mut", "").replace("::", "."))
            }
        });
        before = piece;
    }
    pieces.join("`")
}

fn camel_case_words(code: &str) -> String {
    let words = code.split_inclusive(|letter: char| !(letter.is_alphanumeric() || letter == '_'));
    let is_snake = |word: &str| word.contains('_') && word.starts_with(char::is_lowercase);
    words.map(|word| if is_snake(word) { camel_case(word) } else { word.to_owned() }).collect()
}
