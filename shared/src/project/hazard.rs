//! What a save would destroy, which the designer is asked about first.

use super::Fingerprint;
use std::fmt;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hazard {
    pub kind: HazardKind,
    pub path: PathBuf,
    /// What the file holds now. If it changes again, the hazard is a new one and must be accepted again.
    pub(super) found: Option<Fingerprint>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HazardKind {
    /// The file is not as it was last read or written here.
    Replaces,
    /// The same, for a file that would be deleted.
    Deletes,
    /// A setting, in words, that was changed both here and in the file.
    ReplacesSetting(String),
    /// The file, or the level's place in the pack, was removed by something else.
    BringsBack,
    /// The whole pack or lone level is no longer where it was opened.
    PlaceIsGone,
    /// The list of levels has changed in a way that could not be taken in, so a level's file may no longer be on it.
    PackIsUnknown,
    DropsComments,
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        match &self.kind {
            HazardKind::Replaces => write!(f, "{path} was written by something else, and would be replaced"),
            HazardKind::Deletes => write!(f, "{path} was written by something else, and would be deleted"),
            HazardKind::ReplacesSetting(what) => {
                write!(f, "In {path}, something else changed {what} too, and that would be replaced")
            }
            HazardKind::BringsBack => write!(f, "{path} was moved or removed by something else, and would come back"),
            HazardKind::PlaceIsGone => {
                write!(
                    f,
                    "{path} is no longer there, and would be made again. If it was moved, save it at its new place"
                )
            }
            HazardKind::PackIsUnknown => {
                write!(f, "{path} was written by something else, and may no longer list your levels")
            }
            HazardKind::DropsComments => write!(f, "{path} has comments, which would be dropped"),
        }
    }
}
