//! Finding comments in RON, which a rewrite would drop.

pub fn has_comments(text: &str) -> bool {
    let mut rest = text;
    while let Some(found) = rest.find(['/', '"']) {
        let (before, after) = (&rest[..found], &rest[found + 1..]);
        rest = if rest[found..].starts_with('/') {
            if after.starts_with(['/', '*']) {
                return true;
            }
            after
        } else if before.trim_end_matches('#').ends_with('r') {
            let closing = format!("\"{}", &before[before.trim_end_matches('#').len()..]);
            after.split_once(&closing).map_or("", |(_, rest)| rest)
        } else {
            after_string(after)
        };
    }
    false
}

fn after_string(inside: &str) -> &str {
    let mut escaped = false;
    let closes = |letter: char| {
        let closes = letter == '"' && !escaped;
        escaped = letter == '\\' && !escaped;
        closes
    };
    inside.split_once(closes).map_or("", |(_, rest)| rest)
}
