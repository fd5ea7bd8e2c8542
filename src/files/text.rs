//! Text in the encodings that editors and shells save, and back into the same one.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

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
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (detect(bytes), 0));
    let decoded = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_length..])?;
    if decoded.contains('\0') {
        return None;
    }
    let line_end = ["\r\r\n", "\r\n", "\r"].into_iter().find(|end| decoded.contains(end)).unwrap_or("\n");
    let content = decoded.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    Some(Text { content, style: Style { encoding, byte_order_mark: mark_length > 0, line_end } })
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    // The detector knows no UTF-16, in which every other byte of ASCII is zero.
    let zeros_from = |start: usize| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    if bytes.contains(&0) {
        return if zeros_from(0) > zeros_from(1) { UTF_16BE } else { UTF_16LE };
    }
    // A word such as 关闭 is too short for it without a region. Chinese comes in pairs of high bytes, and accents do not.
    let pairs = bytes.windows(2).filter(|pair| pair[0] > 0x7f && pair[1] > 0x7f).count();
    let region = (2 * pairs >= bytes.iter().filter(|&&byte| byte > 0x7f).count()).then_some(&b"cn"[..]);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(region, Utf8Detection::Allow)
}

impl Style {
    /// `content` saved in this style, or as UTF-8 if it would not read back otherwise.
    pub fn encode(&self, content: &str) -> Vec<u8> {
        let mark = if self.byte_order_mark { "\u{feff}" } else { "" };
        let text = mark.to_owned() + &content.replace('\n', self.line_end);
        if self.encoding == UTF_16LE {
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        if self.encoding == UTF_16BE {
            return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        let bytes = self.encoding.encode(&text).0.into_owned();
        if decode(&bytes).is_some_and(|read| read.content == content) { bytes } else { text.into_bytes() }
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GB18030, WINDOWS_1252};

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
    fn one_short_word_tells_chinese_from_western() {
        let chinese = ["下一关", "下一關", "洗牌", "关闭", "重排", "好", "跳过", "返回", "１，０", "、", "。", "“x”"];
        let western = ["Réessayer", "Nächste", "Schließen", "Sí", "Fortsæt", "À suivre", "Não", "8×18", "A · A"];
        for (encoding, words) in [(GB18030, &chinese[..]), (WINDOWS_1252, &western[..])] {
            for line in words.iter().map(|word| format!("[buttons.\"{word}\"]\n")) {
                assert_eq!(decode(&encoding.encode(&line).0).unwrap().content, line);
            }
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
