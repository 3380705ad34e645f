//! The commits and tags of a clone that has them all.

use std::sync::Arc;

use crate::changelog::history::index_tags;
use crate::facts::{CommitGraph, Tag, TagIndex};
use crate::shell::error::RunError;
use crate::shell::git::{Commit, Repository};

pub(super) struct GitHistory<'r> {
    pub repository: &'r Repository,
    pub head: Commit,
    pub graph: CommitGraph,
    pub tags: Arc<TagIndex>,
    /// The commit of each tag.
    pub tagged: Vec<String>,
}

impl<'r> GitHistory<'r> {
    pub fn read(repository: &'r Repository, head: Commit, with_tags: bool) -> Result<Self, RunError> {
        let graph = repository.commit_graph(&head)?;
        let tags = if with_tags { repository.tags(None)? } else { Vec::new() };
        let (tags, tagged): (Vec<_>, Vec<_>) = {
            let is_reached = graph.reached_from(head.name());
            tags.into_iter().map(|(tag, commit)| (Tag { is_reached: is_reached(&commit), ..tag }, commit)).unzip()
        };
        Ok(Self { repository, head, graph, tags: Arc::new(index_tags(tags)), tagged })
    }
}
