//! Puts tables between `<!-- bench:NAME -->` and `<!-- /bench:NAME -->` in the project's pages.

use std::fs;
use std::path::Path;

const PAGES: [&str; 2] = ["README.md", "docs/performance.md"];

pub fn write(root: &Path, sections: &[(&str, String)]) -> Result<(), String> {
    let mut pages = Vec::new();
    for page in PAGES {
        let text =
            fs::read_to_string(root.join(page)).map_err(|error| format!("{page}: {error}"))?;
        pages.push((page, text));
    }
    for (name, body) in sections {
        let mut placed = false;
        for (_, text) in &mut pages {
            if let Some(filled) = fill(text, name, body) {
                (*text, placed) = (filled, true);
            }
        }
        if !placed {
            eprintln!("no page has both <!-- bench:{name} --> and <!-- /bench:{name} -->");
        }
    }
    for (page, text) in pages {
        fs::write(root.join(page), text).map_err(|error| format!("{page}: {error}"))?;
    }
    Ok(())
}

fn fill(page: &str, name: &str, body: &str) -> Option<String> {
    let (open, close) = (format!("<!-- bench:{name} -->"), format!("<!-- /bench:{name} -->"));
    let (before, rest) = page.split_once(&open)?;
    let (_, after) = rest.split_once(&close)?;
    Some(format!("{before}{open}\n\n{body}\n{close}{after}"))
}

#[cfg(test)]
mod tests {
    use super::fill;

    #[test]
    fn only_a_closed_section_is_replaced() {
        let page = "a\n<!-- bench:x -->old<!-- /bench:x -->\nb <!-- bench:y -->";
        let filled = "a\n<!-- bench:x -->\n\nnew\n\n<!-- /bench:x -->\nb <!-- bench:y -->";
        assert_eq!(fill(page, "x", "new\n").unwrap(), filled);
        assert_eq!(fill(page, "y", "new\n"), None);
    }
}
