//! Reads the URLs of GitHub, GitLab, Gitea and Bitbucket. Knows nothing of changelogs.

use crate::scan::{after_last, next_in, split_run};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Forge {
    GitHub,
    GitLab,
    Gitea,
    Bitbucket,
}

impl Forge {
    pub const NAMED: [(&str, Self); 4] =
        [("github", Self::GitHub), ("gitlab", Self::GitLab), ("gitea", Self::Gitea), ("bitbucket", Self::Bitbucket)];

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, forge)| *forge == self).map_or("", |(name, _)| name)
    }

    /// Self-hosted forges are commonly named after their software, as in `gitlab.example.org`.
    pub fn of_host(host: &str) -> Option<Self> {
        match split_run(host, |byte| byte != b'.').0 {
            "github" => Some(Self::GitHub),
            "gitlab" => Some(Self::GitLab),
            "gitea" | "codeberg" | "forgejo" => Some(Self::Gitea),
            "bitbucket" => Some(Self::Bitbucket),
            _ => None,
        }
    }
}

/// A web address. Every part is a slice of the URL.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Address<'u> {
    /// Without `www.`.
    pub host: &'u str,
    pub forge: Option<Forge>,
    /// `owner/name`, or on GitLab `group/subgroup/name`.
    pub repository: Option<&'u str>,
    /// The step of the path that says what is opened, such as `pull`.
    pub route: Option<&'u str>,
    pub target: Target<'u>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target<'u> {
    Pull(&'u str),
    Issue(&'u str),
    Commit(&'u str),
    Compare {
        base: &'u str,
        head: &'u str,
    },
    Tag(&'u str),
    /// A path of one step, which on a forge is an account.
    Profile(&'u str),
    App(&'u str),
    /// Any other page, with the last step of its path.
    Page(&'u str),
}

impl<'u> Address<'u> {
    pub fn parse(url: &'u str) -> Option<Self> {
        let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"))?;
        let (host, path) = split_step(rest);
        let host = host.strip_prefix("www.").unwrap_or(host);
        let forge = Forge::of_host(host);
        let page = |target| Self { host, forge, repository: None, route: None, target };
        let (owner, rest) = split_step(path);
        let (name, mut rest) = split_step(rest);
        if name.is_empty() {
            return Some(page(if is_plain_step(owner) { Target::Profile(owner) } else { Target::Page(owner) }));
        }
        if owner == "apps" && rest.is_empty() {
            return Some(page(Target::App(name)));
        }
        let mut repository = &path[..owner.len() + 1 + name.len()];
        let mut forge = forge;
        while !rest.is_empty() {
            let (route, tail) = split_step(rest);
            if let Some(target) = target(route, tail) {
                return Some(Self { host, forge, repository: Some(repository), route: Some(route), target });
            }
            match route {
                "-" => forge = forge.or(Some(Forge::GitLab)),
                "branches" => {}
                // Only GitLab nests its groups.
                _ if matches!(forge, Some(Forge::GitHub | Forge::Gitea)) || matches!(route, "blob" | "raw") => break,
                _ => repository = &path[..path.len() - rest.len() + route.len()],
            }
            rest = tail;
        }
        Some(page(Target::Page(after_last(path.trim_end_matches('/'), b"/"))))
    }
}

fn split_step(path: &str) -> (&str, &str) {
    let (step, rest) = path.split_at(next_in(path.as_bytes(), 0, [b'/'..=b'/']));
    (step, rest.strip_prefix('/').unwrap_or(rest))
}

/// White space and Markdown's marks are in no account's name, and would not survive as a link's label.
fn is_plain_step(step: &str) -> bool {
    !step.is_empty() && !step.contains(|c: char| c.is_whitespace() || matches!(c, '?' | '#' | '*' | '`'))
}

fn target<'u>(route: &str, tail: &'u str) -> Option<Target<'u>> {
    let id = || {
        // `pull/#961` is a slip for `pull/961`, so a leading `#` is kept.
        let length =
            tail.bytes().enumerate().position(|(index, byte)| b"/?.".contains(&byte) || (byte == b'#' && index > 0));
        Some(&tail[..length.unwrap_or(tail.len())]).filter(|id| !id.is_empty())
    };
    let revisions = || tail.split(['?', '#']).next().unwrap_or(tail).trim_end_matches('/');
    match route {
        "pull" | "pulls" | "merge_requests" | "pull-requests" => id().map(Target::Pull),
        "issues" | "issue" | "work_items" | "discussions" => id().map(Target::Issue),
        "commit" | "commits" => id().map(Target::Commit),
        "compare" => {
            let range = revisions();
            let bitbucket = || range.split_once("%0D").map(|(head, base)| (base, head));
            let (base, head) = range.split_once("...").or_else(|| range.split_once("..")).or_else(bitbucket)?;
            Some(Target::Compare { base, head })
        }
        "releases" => revisions().strip_prefix("tag/").map(Target::Tag),
        "tags" => Some(Target::Tag(revisions())),
        "tree" => Some(revisions()).filter(|tag| !tag.contains('/')).map(Target::Tag),
        _ => None,
    }
}
