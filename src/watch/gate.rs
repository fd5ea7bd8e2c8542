//! Who may use the page. It can tap a phone, and any site that is open in the browser can send to loopback.

use std::io;

use super::http::Request;

pub struct Gate {
    port: u16,
    token: String,
}

impl Gate {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.port, self.folder())
    }

    /// Where the page's files are.
    pub fn folder(&self) -> String {
        format!("/{}/", self.token)
    }

    /// The part of the path after the token, if the request comes from the page itself.
    pub fn admit<'a>(&self, request: &'a Request) -> Option<&'a str> {
        // Any other name may be a site's own, pointed at loopback.
        let is_ours =
            |host: &&str| ["127.0.0.1", "localhost"].iter().any(|name| *host == format!("{name}:{}", self.port));
        let host = request.host.as_deref().filter(is_ours)?;
        let is_own_origin = request.origin.as_deref().is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
        let path = request.path.split('?').next()?.strip_prefix('/')?;
        let (token, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        (is_own_origin && self.is_token(token)).then_some(rest)
    }

    /// Takes as long wherever the first difference is.
    fn is_token(&self, given: &str) -> bool {
        let difference = given.bytes().zip(self.token.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b));
        given.len() == self.token.len() && difference == 0
    }
}
