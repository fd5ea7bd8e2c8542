//! Downloads a model. This is llk's only use of the internet, and it happens only when a person asks for it.

use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

use super::megabytes;
use crate::text::{self, Model};
use crate::words::{Phrase, phrase};

/// A slow line may take as long as it needs, but not fall silent for longer than this.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Hub {
    address: String,
    agent: Agent,
}

impl Hub {
    /// A mirror is as safe as the makers' own hub, since every file is checked.
    pub fn from_environment() -> Self {
        let mirror = std::env::var("LLK_MODELS_HUB").ok().filter(|address| !address.trim().is_empty());
        Self::new(mirror.as_deref().unwrap_or(text::HUB), Proxy::try_from_env(), PATIENCE)
    }

    pub fn new(address: &str, proxy: Option<Proxy>, patience: Duration) -> Self {
        #[expect(deprecated, reason = "ring has no post-quantum key exchange, which a public file does not need")]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).build())
            .proxy(proxy)
            .user_agent(concat!("llk/", env!("CARGO_PKG_VERSION")))
            .timeout_resolve(Some(patience))
            .timeout_connect(Some(patience))
            .timeout_per_read(Some(patience))
            .timeout_per_write(Some(patience));
        Self { address: address.trim().trim_end_matches('/').to_owned(), agent: config.build().into() }
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn url(&self, model: &Model) -> String {
        format!("{}/{}", self.address, model.path)
    }

    /// The whole and genuine file. `progress` is given the bytes so far.
    pub fn download(&self, model: &Model, progress: &mut dyn FnMut(u64)) -> Result<Vec<u8>, Phrase> {
        let url = self.url(model);
        log::debug!("downloading {url}");
        self.receive(&url, model, progress).map_err(|cause| phrase!("download-failed", url = url, cause = cause))
    }

    fn receive(&self, url: &str, model: &Model, progress: &mut dyn FnMut(u64)) -> Result<Vec<u8>, Phrase> {
        let response = self.agent.get(url).call().map_err(explain)?;
        // One byte more shows that a file is too long, without waiting for an end that may never come.
        let mut body = response.into_body().into_reader().take(model.bytes + 1);
        let (mut bytes, mut chunk) = (Vec::new(), [0; 1 << 16]);
        loop {
            match body.read(&mut chunk) {
                Ok(0) => break,
                Ok(count) => bytes.extend_from_slice(&chunk[..count]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(_) => {
                    let (received, total) = (megabytes(bytes.len() as u64), megabytes(model.bytes));
                    return Err(phrase!("download-cut-off", received = received, total = total));
                }
            }
            progress(model.bytes.min(bytes.len() as u64));
        }
        if is_genuine(model, &bytes) { Ok(bytes) } else { Err(phrase!("download-corrupt")) }
    }
}

pub fn is_genuine(model: &Model, bytes: &[u8]) -> bool {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect::<String>() == model.sha256
}

fn explain(error: ureq::Error) -> Phrase {
    match error {
        ureq::Error::StatusCode(404) => phrase!("download-missing"),
        ureq::Error::StatusCode(status) => phrase!("download-refused", status = status),
        ureq::Error::TooManyRedirects | ureq::Error::RedirectFailed => phrase!("download-lost"),
        ureq::Error::Timeout(_) => phrase!("download-silent"),
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => phrase!("download-bad-address"),
        other => phrase!("download-unreachable", cause = other.to_string()),
    }
}
