//! The output of a `shell,v2` service, which comes in packets that keep stdout and stderr apart.

use std::io::{self, ErrorKind, Read};

const STDOUT: u8 = 1;
const STDERR: u8 = 2;
const EXIT: u8 = 3;
const MAX_STDERR: usize = 4096;

/// Reads as the command's stdout.
pub struct Packets<R> {
    source: R,
    /// What is left of the current stdout packet.
    unread: u64,
    has_exited: bool,
    stderr: Vec<u8>,
}

impl<R: Read> Packets<R> {
    pub fn new(source: R) -> Self {
        Self { source, unread: 0, has_exited: false, stderr: Vec::new() }
    }

    /// The last line so far; warnings come before the error.
    pub fn stderr(&self) -> Option<String> {
        String::from_utf8_lossy(&self.stderr).trim().lines().next_back().map(str::to_owned)
    }

    fn next_packet(&mut self) -> io::Result<()> {
        let mut header = [0; 5];
        self.source.read_exact(&mut header).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => cut_off(),
            _ => error,
        })?;
        let [id, length @ ..] = header;
        let mut data = self.source.by_ref().take(u32::from_le_bytes(length).into());
        match id {
            STDOUT => self.unread = data.limit(),
            EXIT => self.has_exited = true,
            _ => {
                let room = if id == STDERR { MAX_STDERR - self.stderr.len() } else { 0 };
                data.by_ref().take(room as u64).read_to_end(&mut self.stderr)?;
                io::copy(&mut data, &mut io::sink())?;
            }
        }
        Ok(())
    }
}

impl<R: Read> Read for Packets<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread == 0 && !self.has_exited {
            self.next_packet()?;
        }
        let count = self.source.by_ref().take(self.unread).read(buffer)?;
        if count == 0 && !self.has_exited && !buffer.is_empty() {
            return Err(cut_off());
        }
        self.unread -= count as u64;
        Ok(count)
    }
}

fn cut_off() -> io::Error {
    io::Error::new(ErrorKind::ConnectionAborted, "the connection closed")
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn packet(id: u8, data: &[u8]) -> Vec<u8> {
        [&[id][..], &(data.len() as u32).to_le_bytes(), data].concat()
    }

    #[test]
    fn keeps_the_last_words_of_stderr() {
        let stream =
            [packet(STDERR, b"a warning\nCapturing "), packet(STDERR, b"failed.\n"), packet(EXIT, &[1])].concat();
        let mut packets = Packets::new(stream.as_slice());
        assert_eq!(io::read_to_string(&mut packets).unwrap(), "");
        assert_eq!(packets.stderr().as_deref(), Some("Capturing failed."));
    }

    proptest! {
        #![proptest_config(crate::game::arbitrary::seeded(256))]

        #[test]
        fn stdout_comes_whole_or_fails(parts in vec((STDOUT..=STDERR, vec(any::<u8>(), 0..40)), 0..8), lost in 0..30usize) {
            let mut stream: Vec<u8> = parts.iter().flat_map(|(id, data)| packet(*id, data)).collect();
            let stdout: Vec<u8> = parts.iter().filter(|(id, _)| *id == STDOUT).flat_map(|(_, data)| data.clone()).collect();
            let mut read = Vec::new();
            let without_exit = &stream[..stream.len().saturating_sub(lost)];
            prop_assert!(Packets::new(without_exit).read_to_end(&mut Vec::new()).is_err());
            stream.extend(packet(EXIT, &[0]));
            Packets::new(stream.as_slice()).read_to_end(&mut read)?;
            prop_assert_eq!(read, stdout);
        }
    }
}
