//! What the name of a role, such as `pr` or `user`, says that its target is.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RoleSubject {
    PullRequest,
    Issue,
    /// A number that may be either.
    Number,
    Commit,
    Advisory,
    User,
}

/// No name that means anything is as long.
const LONGEST: usize = 24;

impl RoleSubject {
    /// Each project names its own roles, after the thing and often after the forge too: `pr`, `ghpull`, `github-user`.
    pub fn of(name: &str) -> Option<Self> {
        let mut buffer = [0; LONGEST];
        let letters = name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
        let length = buffer.iter_mut().zip(letters).map(|(slot, letter)| *slot = letter).count();
        let name = str::from_utf8(&buffer[..length]).ok().filter(|name| !name.is_empty())?;
        let thing = ["github", "gitlab", "gh", "gl"].iter().find_map(|forge| name.strip_prefix(forge)).unwrap_or(name);
        Some(match thing {
            "pr" | "prs" | "pull" | "pullrequest" | "mr" | "mergerequest" => Self::PullRequest,
            "issue" | "issues" | "bug" | "ticket" | "bpo" | "discussion" => Self::Issue,
            "" => Self::Number,
            "commit" => Self::Commit,
            "user" | "author" | "contributor" => Self::User,
            _ if matches!(name, "cve" | "ghsa") => Self::Advisory,
            _ => return None,
        })
    }

    /// The step that its URL has on GitHub.
    pub fn route(self) -> Option<&'static str> {
        match self {
            Self::PullRequest => Some("pull"),
            Self::Issue => Some("issues"),
            Self::Commit => Some("commit"),
            Self::Number | Self::Advisory | Self::User => None,
        }
    }
}
