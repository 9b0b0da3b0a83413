//! Reads a state that an earlier [`VERSION`] wrote, by bringing its text up to date one version at a time.
//!
//! A state's checksum is stored with it and in every proof, so a step must keep that as it was. A part that is added to a
//! state is therefore hashed only while it differs from its default.

use super::VERSION;

/// Gives `None` for a text that its version cannot have written.
type Step = fn(&str) -> Option<String>;

/// The first leads from version 1 to version 2. There must be one for each version since, or this does not compile.
const STEPS: [Step; VERSION as usize - 1] = [buttons_by_number];

/// `text` as this version writes it. `None` if it is damaged, or from a later version.
pub fn up_to_date(version: u32, text: &str) -> Option<String> {
    let steps = STEPS.get((version as usize).checked_sub(1)?..)?;
    steps.iter().try_fold(text.to_owned(), |text, step| step(&text))
}

/// Version 1 had one list of buttons for all genres, and wrote `held: ("RIGHT | JUMP")`. It called the memory `marks`.
fn buttons_by_number(text: &str) -> Option<String> {
    const NAMES: &str = "LEFT RIGHT UP DOWN JUMP SPRINT DASH HEAVY LIGHT FIRE GATLING SHOTGUN LASER SHIELD NEXT_WEAPON";
    let Some((before, rest)) = text.split_once("held: (\"") else { return Some(text.to_owned()) };
    let (names, after) = rest.split_once("\")")?;
    let mut held = 0u16;
    for name in names.split(" | ").filter(|name| !name.is_empty()) {
        held |= 1 << NAMES.split(' ').position(|own| own == name)?;
    }
    Some(format!("{before}held: {held}{}", after.replace(" marks: ", " memory: ")))
}
