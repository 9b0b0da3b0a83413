//! egui shapes each right-to-left word but lays the words out from the left, so they are put in order for it here.

use std::borrow::Cow;
use std::ops::Range;
use unicode_bidi::BidiInfo;

/// `text` with its words in the order in which they stand from left to right. It is for showing, and is not to be wrapped.
pub fn in_visual_order(text: &str) -> Cow<'_, str> {
    let Some(info) = (!text.is_ascii()).then(|| BidiInfo::new(text, None)).filter(BidiInfo::has_rtl) else {
        return text.into();
    };
    let lines = info.paragraphs.iter().map(|paragraph| {
        let (levels, runs) = info.visual_runs(paragraph, paragraph.range.clone());
        let run = |run: Range<usize>| {
            let words = text[run.clone()].trim_end_matches('\n').split(' ');
            if levels[run.start].is_rtl() { words.rev().collect::<Vec<_>>() } else { words.collect() }.join(" ")
        };
        runs.into_iter().map(run).collect::<String>()
    });
    lines.collect::<Vec<_>>().join("\n").into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn right_to_left_words_are_reversed_and_the_rest_stays() {
        assert_eq!(super::in_visual_order("Level אב גד ok\nÜ b"), "Level גד אב ok\nÜ b");
    }
}
