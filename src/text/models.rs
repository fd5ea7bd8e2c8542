//! The files of the two models. None is part of llk: `llk models` fetches them.

/// Where RapidOCR publishes PaddleOCR's models as ONNX, under the Apache License 2.0.
pub const HUB: &str = "https://www.modelscope.cn/models/RapidAI/RapidOCR/resolve/v3.10.0";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub name: &'static str,
    /// Below [`HUB`].
    pub path: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

pub const FINDER: Model = Model {
    name: "PP-OCRv6_det_small.onnx",
    path: "onnx/PP-OCRv6/det/PP-OCRv6_det_small.onnx",
    bytes: 9_929_594,
    sha256: "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
};

pub const SPELLER: Model = Model {
    name: "PP-OCRv6_rec_small.onnx",
    path: "onnx/PP-OCRv6/rec/PP-OCRv6_rec_small.onnx",
    bytes: 21_234_383,
    sha256: "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
};

pub const MODELS: [Model; 2] = [FINDER, SPELLER];
