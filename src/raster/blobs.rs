use std::ops::Range;

use super::Area;

/// Pixels that touch one another, also at a corner.
#[derive(Clone, Debug)]
pub struct Blob {
    pub area: Area,
    /// Each row's stretches of pixels, from the top down and from the left.
    runs: Vec<(u32, Range<u32>)>,
}

impl Blob {
    pub fn points(&self) -> impl Iterator<Item = (u32, u32)> {
        self.runs.iter().flat_map(|(y, columns)| columns.clone().map(move |x| (x, *y)))
    }

    pub fn size(&self) -> usize {
        self.runs.iter().map(|(_, columns)| columns.len()).sum()
    }

    /// For each row from the top, the columns from its first pixel to its last.
    pub fn outline(&self) -> impl Iterator<Item = Range<u32>> {
        self.runs.chunk_by(|a, b| a.0 == b.0).map(|row| row[0].1.start..row[row.len() - 1].1.end)
    }
}

/// The blobs among the pixels of `area` that are `is_set`.
pub fn blobs(area: Area, is_set: impl Fn(u32, u32) -> bool) -> Vec<Blob> {
    let mut runs: Vec<(u32, Range<u32>)> = Vec::new();
    // For each run, an earlier one of its blob; the first of a blob names itself.
    let mut links: Vec<usize> = Vec::new();
    let mut row_above = 0..0;
    for y in area.top..area.bottom {
        let row_start = runs.len();
        let mut x = area.left;
        while let Some(start) = (x..area.right).find(|&x| is_set(x, y)) {
            x = (start..area.right).find(|&x| !is_set(x, y)).unwrap_or(area.right);
            let index = runs.len();
            links.push(index);
            while !row_above.is_empty() && runs[row_above.start].1.end < start {
                row_above.start += 1;
            }
            for above in row_above.clone().take_while(|&above| runs[above].1.start <= x) {
                let (a, b) = (first_of(&mut links, above), first_of(&mut links, index));
                links[a.max(b)] = a.min(b);
            }
            runs.push((y, start..x));
        }
        row_above = row_start..runs.len();
    }

    let mut blobs: Vec<Blob> = Vec::new();
    let mut blob_of = vec![0; runs.len()];
    for (index, (y, columns)) in runs.into_iter().enumerate() {
        let (first, area) = (first_of(&mut links, index), Area::from([columns.start, y, columns.end, y + 1]));
        if first == index {
            blob_of[index] = blobs.len();
            blobs.push(Blob { area, runs: Vec::new() });
        }
        let blob = &mut blobs[blob_of[first]];
        blob.area = blob.area.joined(area);
        blob.runs.push((y, columns));
    }
    blobs
}

fn first_of(links: &mut [usize], mut run: usize) -> usize {
    while links[run] != run {
        links[run] = links[links[run]];
        run = links[run];
    }
    run
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_are_one_blob_if_they_touch_anywhere() {
        let rows = ["#.#..#", "#.#...", ".#..##"];
        let found = blobs([0, 0, 6, 3].into(), |x, y| rows[y as usize].as_bytes()[x as usize] == b'#');
        let summary: Vec<([u32; 4], usize)> = found.iter().map(|blob| (blob.area.into(), blob.size())).collect();
        assert_eq!(summary, [([0, 0, 3, 3], 5), ([5, 0, 6, 1], 1), ([4, 2, 6, 3], 2)]);
        assert_eq!(found[0].outline().collect::<Vec<_>>(), [0..3, 0..3, 1..2]);
    }
}
