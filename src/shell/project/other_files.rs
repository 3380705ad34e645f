//! The rest of a change and of its repository, as evidence for what entries say. One call of git reads it all, and
//! fetches nothing.

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::facts::Misnames;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, read_file};
use crate::shell::git::{Contents, State};
use crate::shell::snapshot::Revisions;
use crate::spelling::NameSearch;
use crate::text::MAX_BYTES;

/// The rest of a longer file is data, or was generated.
const LONGEST_FILE: usize = 4 << 20;
/// A search ends after so many bytes, which take some seconds.
const MOST_SEARCHED: usize = 512 << 20;

pub(super) struct OtherFiles<'r> {
    revisions: &'r Revisions,
    contents: Contents,
    /// How many files the clone has lacked so far.
    missing: usize,
}

impl<'r> OtherFiles<'r> {
    pub fn open(revisions: &'r Revisions) -> Result<Self, RunError> {
        Ok(Self { revisions, contents: revisions.repository.local_contents()?, missing: 0 })
    }

    /// The lines that the change adds to the files that are `wanted`.
    pub fn added_lines(&mut self, mut is_wanted: impl FnMut(&Path) -> bool) -> String {
        let mut added = String::new();
        for place in self.revisions.changed.keys().filter(|place| is_wanted(place)) {
            if added.len() < MAX_BYTES {
                let [old, new] = self.versions(place);
                added += &lines_only_in(&new, &old);
            }
        }
        added
    }

    /// Searches the diff, and then as many files as it takes, but none with entries, which would vouch for their own slips.
    pub fn misnames(&mut self, mut search: NameSearch, has_entries: impl Fn(&Path) -> bool) -> Misnames {
        let (revisions, mut searched) = (self.revisions, 0);
        let changed: Vec<_> = revisions.changed_from_first().keys().filter(|place| !has_entries(place)).collect();
        for place in &changed {
            let ([old, new], file) = (self.versions(place), place.to_string_lossy());
            for text in [lines_only_in(&new, &old), lines_only_in(&old, &new), file.to_string()] {
                search.read(&file, &text, true);
            }
            searched += old.len() + new.len();
            if search.is_over() || searched > MOST_SEARCHED {
                return search.misnames(false);
            }
        }
        // A name is most likely in or beside a changed file.
        let near: FxHashSet<_> = changed.iter().flat_map(|place| place.ancestors()).collect();
        let mut files: Vec<_> = revisions.files_before().filter(|(place, _)| !has_entries(place)).collect();
        files.sort_by_cached_key(|(place, _)| place.ancestors().position(|it| near.contains(it)));
        let (places, blobs): (Vec<_>, Vec<_>) = files.into_iter().unzip();
        places.iter().map(|place| place.to_string_lossy()).for_each(|file| search.read(&file, &file, false));
        let mut read = 0;
        for (place, bytes) in places.iter().zip(self.contents.read_all(&blobs, LONGEST_FILE)) {
            if search.is_over() || searched > MOST_SEARCHED {
                break;
            }
            read += 1;
            self.missing += usize::from(bytes.is_none());
            searched += bytes.as_ref().map_or(0, Vec::len);
            search.read(&place.to_string_lossy(), &text(bytes), false);
        }
        let unread = self.missing + places.len() - read;
        let mut misnames = search.misnames(unread == 0);
        // Where much is unread, as in a sparse clone, a name may well be there.
        misnames.retain(|_, misname| misname.is_in_diff || 10 * unread <= places.len());
        misnames
    }

    /// The text of a changed file, before and after. It is empty where there is none.
    fn versions(&mut self, place: &Path) -> [String; 2] {
        let (root, file) = (&self.revisions.repository.root, self.revisions.changed_from_first().get(place));
        let mut stored = |blob| {
            let bytes = self.contents.read_all(&[blob], LONGEST_FILE).next().flatten();
            self.missing += usize::from(bytes.is_none());
            text(bytes)
        };
        let old = file.and_then(|file| file.base.as_ref()).map(&mut stored).unwrap_or_default();
        let new = match file.map(|file| &file.state) {
            Some(State::Stored(blob)) => stored(blob),
            Some(State::Written | State::Conflicted) => {
                read_file(&root.join(place), &Bounds::Within(root.clone())).map(|it| it.text).unwrap_or_default()
            }
            Some(State::Gone) | None => String::new(),
        };
        [old, new]
    }
}

/// Empty for a file that is no text. Names are ASCII, whatever the encoding of the comments.
fn text(bytes: Option<Vec<u8>>) -> String {
    let bytes = bytes.filter(|it| memchr::memchr(0, it).is_none()).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn lines_only_in(text: &str, other: &str) -> String {
    let others: FxHashSet<_> = other.lines().collect();
    text.lines().filter(|line| !others.contains(line)).flat_map(|line| [line, "\n"]).collect()
}
