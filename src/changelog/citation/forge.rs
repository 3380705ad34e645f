//! Reads the URLs of GitHub, GitLab, Gitea and Bitbucket. Knows nothing of changelogs.

use serde::Deserialize;

use crate::text::{after_last, run_length, split_run};

/// A forge's own pages, whose names no account can have.
const SITE_PAGES: [&str; 36] = [
    "about",
    "advisories",
    "apps",
    "blog",
    "codespaces",
    "collections",
    "contact",
    "copilot",
    "customer-stories",
    "dashboard",
    "discussions",
    "enterprise",
    "events",
    "explore",
    "features",
    "help",
    "issues",
    "join",
    "login",
    "marketplace",
    "mobile",
    "new",
    "notifications",
    "organizations",
    "orgs",
    "pricing",
    "pulls",
    "readme",
    "search",
    "security",
    "settings",
    "signup",
    "sponsors",
    "team",
    "topics",
    "trending",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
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
            // `github.blog` and `github.io` hold no repositories.
            "github" if host == "github.com" || host.matches('.').count() > 1 => Some(Self::GitHub),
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
    pub target: UrlTarget<'u>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UrlTarget<'u> {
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
        Self::parse_with(url, Forge::of_host)
    }

    /// The same, for a caller that knows better which forge a host runs.
    pub fn parse_with(url: &'u str, forge_of: impl Fn(&str) -> Option<Forge>) -> Option<Self> {
        let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"))?;
        let (host, path) = split_step(rest);
        let host = host.strip_prefix("www.").unwrap_or(host);
        let forge = forge_of(host);
        let path = path.strip_prefix("repos/").filter(|_| host.starts_with("api.")).unwrap_or(path);
        let page = |target| Self { host, forge, repository: None, route: None, target };
        let (owner, rest) = split_step(path);
        let (name, mut rest) = split_step(rest);
        if name.is_empty() {
            let account = owner.split_once("?tab=").map_or(owner, |(account, _)| account);
            let is_account = is_plain_step(account) && !SITE_PAGES.contains(&account);
            return Some(page(if is_account { UrlTarget::Profile(account) } else { UrlTarget::Page(owner) }));
        }
        if owner == "apps" && rest.is_empty() {
            return Some(page(UrlTarget::App(name)));
        }
        let mut repository = &path[..owner.len() + 1 + name.len()];
        let mut forge = forge;
        while !rest.is_empty() {
            let (route, tail) = split_step(rest);
            if let Some(target) = target(forge, route, tail) {
                return Some(Self { host, forge, repository: Some(repository), route: Some(route), target });
            }
            match route {
                "-" => forge = forge.or(Some(Forge::GitLab)),
                "branches" => forge = forge.or(Some(Forge::Bitbucket)),
                // Only GitLab nests its groups.
                _ if matches!(forge, Some(Forge::GitHub | Forge::Gitea)) || matches!(route, "blob" | "raw") => break,
                _ => repository = &path[..path.len() - rest.len() + route.len()],
            }
            rest = tail;
        }
        Some(page(UrlTarget::Page(after_last(path.trim_end_matches('/'), b"/"))))
    }
}

fn split_step(path: &str) -> (&str, &str) {
    let (step, rest) = path.split_at(run_length(path, |byte| byte != b'/'));
    (step, rest.strip_prefix('/').unwrap_or(rest))
}

/// White space and Markdown's marks are in no account's name, and would not survive as a link's label.
fn is_plain_step(step: &str) -> bool {
    !step.is_empty() && !step.contains(|c: char| c.is_whitespace() || matches!(c, '?' | '#' | '*' | '`'))
}

fn target<'u>(forge: Option<Forge>, route: &str, tail: &'u str) -> Option<UrlTarget<'u>> {
    let id = || {
        // `pull/#961` is a slip for `pull/961`, so a leading `#` is kept.
        let length =
            tail.bytes().enumerate().position(|(index, byte)| b"/?.".contains(&byte) || (byte == b'#' && index > 0));
        Some(&tail[..length.unwrap_or(tail.len())]).filter(|id| !id.is_empty())
    };
    let revisions = || tail.split(['?', '#']).next().unwrap_or(tail).trim_end_matches('/');
    match route {
        "pull" | "pulls" | "merge_requests" | "pull-requests" => id().map(UrlTarget::Pull),
        "issues" | "issue" | "work_items" | "discussions" => id().map(UrlTarget::Issue),
        "commit" | "commits" => id().map(UrlTarget::Commit),
        "compare" => {
            let range = revisions();
            let newer_first =
                range.split_once("%0D").or_else(|| range.split_once("..").filter(|_| forge == Some(Forge::Bitbucket)));
            let swapped = newer_first.map(|(head, base)| (base, head));
            let (base, head) = range.split_once("...").or(swapped).or_else(|| range.split_once(".."))?;
            Some(UrlTarget::Compare { base, head })
        }
        "releases" if forge == Some(Forge::GitLab) => {
            Some(revisions()).filter(|tag| !tag.is_empty() && !tag.contains('/')).map(UrlTarget::Tag)
        }
        "releases" => revisions().strip_prefix("tag/").map(UrlTarget::Tag),
        "tags" => Some(UrlTarget::Tag(revisions())),
        "tree" => Some(revisions()).filter(|tag| !tag.contains('/')).map(UrlTarget::Tag),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened(url: &str) -> (Option<&str>, UrlTarget<'_>) {
        Address::parse(url).map(|address| (address.repository, address.target)).unwrap()
    }

    #[test]
    fn every_forge_names_its_changes() {
        let urls = [
            "https://www.github.com/acme/widget/pull/7/files",
            "https://api.github.com/repos/acme/widget/pulls/7",
            "https://git.example.org/acme/widget/-/merge_requests/7#note_1",
            "https://codeberg.org/acme/widget/pulls/7",
            "https://bitbucket.org/acme/widget/pull-requests/7?w=1",
        ];
        urls.iter().for_each(|url| assert_eq!(opened(url), (Some("acme/widget"), UrlTarget::Pull("7")), "{url}"));
        assert_eq!(opened("https://gitlab.com/a/b/c/-/issues/7"), (Some("a/b/c"), UrlTarget::Issue("7")));
        assert!(Address::parse("../pull/7").is_none());
    }

    #[test]
    fn a_range_runs_from_the_older_revision() {
        let urls = [
            "https://github.com/acme/widget/compare/v1...v2",
            "https://github.com/acme/widget/compare/v1..v2",
            "https://bitbucket.org/acme/widget/compare/v2..v1",
            "https://bitbucket.org/acme/widget/branches/compare/v2%0Dv1#diff",
            "https://code.example.org/acme/widget/branches/compare/v2..v1",
        ];
        urls.iter().for_each(|url| assert_eq!(opened(url).1, UrlTarget::Compare { base: "v1", head: "v2" }, "{url}"));
    }

    #[test]
    fn a_release_page_names_its_tag() {
        assert_eq!(opened("https://github.com/acme/widget/releases/tag/v2").1, UrlTarget::Tag("v2"));
        assert_eq!(opened("https://gitlab.com/acme/widget/-/releases/v2").1, UrlTarget::Tag("v2"));
    }

    #[test]
    fn only_an_account_has_a_profile() {
        assert_eq!(opened("https://github.com/octocat?tab=stars").1, UrlTarget::Profile("octocat"));
        assert_eq!(opened("https://github.com/marketplace").1, UrlTarget::Page("marketplace"));
        assert_eq!(opened("https://github.com/apps/helper").1, UrlTarget::App("helper"));
        assert_eq!(Forge::of_host("github.blog"), None);
    }
}
