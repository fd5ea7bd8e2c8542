//! Text in the encodings that editors and shells save, and back into the same one.

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The largest config or text board.
pub const MAX_BYTES: u64 = super::MIB;

/// A decoded file whose lines end in `\n`.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub content: String,
    pub style: Style,
}

/// How a file was saved.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    encoding: &'static Encoding,
    byte_order_mark: bool,
    line_end: &'static str,
}

impl Default for Style {
    fn default() -> Self {
        Self { encoding: UTF_8, byte_order_mark: false, line_end: "\n" }
    }
}

/// `None` if the bytes are no text.
pub fn decode(bytes: &[u8]) -> Option<Text> {
    let (encodings, mark_length) = match Encoding::for_bom(bytes) {
        Some((encoding, length)) => (vec![encoding], length),
        None => (likely_encodings(bytes), 0),
    };
    let (encoding, decoded) = encodings.into_iter().find_map(|encoding| {
        Some((encoding, encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_length..])?))
    })?;
    if decoded.contains('\0') {
        return None;
    }
    let line_end = ["\r\r\n", "\r\n", "\r"].into_iter().find(|end| decoded.contains(end)).unwrap_or("\n");
    let content = decoded.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    Some(Text { content, style: Style { encoding, byte_order_mark: mark_length > 0, line_end } })
}

fn likely_encodings(bytes: &[u8]) -> Vec<&'static Encoding> {
    // In UTF-16, every other byte of ASCII is zero.
    let zeros_from = |start: usize| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros_from(0), zeros_from(1)) {
        // The last two are what Chinese and Western Windows call ANSI.
        (0, 0) => vec![UTF_8, GB18030, WINDOWS_1252],
        (even, odd) if even > odd => vec![UTF_16BE],
        _ => vec![UTF_16LE],
    }
}

impl Style {
    /// `content` saved in this style, or as UTF-8 if the encoding lacks one of its characters.
    pub fn encode(&self, content: &str) -> Vec<u8> {
        let mark = if self.byte_order_mark { "\u{feff}" } else { "" };
        let text = mark.to_owned() + &content.replace('\n', self.line_end);
        if self.encoding == UTF_16LE {
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        if self.encoding == UTF_16BE {
            return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        match self.encoding.encode(&text) {
            (bytes, _, false) => bytes.into_owned(),
            (_, _, true) => text.as_bytes().to_vec(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_style_is_read_and_written_back_unchanged() {
        let content = "# 连连看\nrows = 8\n";
        let windows = content.replace('\n', "\r\n");
        let forms: [Vec<u8>; 6] = [
            content.into(),
            format!("\u{feff}{windows}").into(),
            format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            content.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            GB18030.encode(&windows).0.into(),
        ];
        for bytes in forms {
            let text = decode(&bytes).unwrap();
            assert_eq!(text.content, content);
            assert_eq!(text.style.encode(content), bytes);
        }
    }

    #[test]
    fn a_western_file_turns_into_utf8_to_hold_chinese() {
        let text = decode(b"# caf\xe9\n").unwrap();
        assert_eq!(text.style.encode(&(text.content + "下一关")), "# café\n下一关".as_bytes());
    }

    #[test]
    fn binary_data_is_no_text() {
        assert!(decode(&[0; 64]).is_none());
        assert!(decode(&[1, 0, 0, 0, 1, 0, 0, 0]).is_none());
    }
}
