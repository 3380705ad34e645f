//! Tells a name from a program by its looks.

/// Host names and products such as `Node.js` have a dot too.
const DOTTED_NAME_ENDINGS: [&str; 9] = ["com", "org", "net", "io", "dev", "js", "rs", "ai", "sh"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum NameStyle {
    Flag,
    Call,
    Path,
    Snake,
    Dotted,
    Camel,
    Pascal,
}

impl NameStyle {
    pub fn of(token: &str) -> Option<Self> {
        let bytes = token.as_bytes();
        if !bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:()".contains(byte)) {
            return None;
        }
        let joins = |mark: u8| {
            bytes.windows(3).any(|it| it[1] == mark && it[0].is_ascii_alphanumeric() && it[2].is_ascii_alphabetic())
        };
        let is_dotted = || {
            let is_step = |step: &str| step.len() >= 2 && step.starts_with(|c: char| c.is_ascii_alphabetic());
            token.split('.').all(is_step)
                && token
                    .rsplit('.')
                    .next()
                    .is_some_and(|last| !DOTTED_NAME_ENDINGS.contains(&last.to_ascii_lowercase().as_str()))
        };
        // A hump has whole words on both sides, which `macOS`, `gRPC` and `PyPy` lack.
        let has_hump = bytes
            .windows(5)
            .any(|it| it[2].is_ascii_uppercase() && [0, 1, 3, 4].iter().all(|&at| it[at].is_ascii_lowercase()));
        match bytes {
            [b'-', b'-', b'a'..=b'z', ..] => Some(Self::Flag),
            [.., b'(', b')'] if bytes.len() > 2 => Some(Self::Call),
            _ if token.contains(['(', ')', '-']) => None,
            _ if token.contains("::") => Some(Self::Path),
            _ if joins(b'_') => Some(Self::Snake),
            _ if token.contains('.') => is_dotted().then_some(Self::Dotted),
            [b'a'..=b'z', ..] if has_hump => Some(Self::Camel),
            _ => has_hump.then_some(Self::Pascal),
        }
    }
}
