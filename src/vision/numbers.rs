//! Small sums that the whole module shares.

/// Luma and two colour differences, each on the scale of 8-bit grey levels.
pub type Colour = [f32; 3];

pub fn colour_of([red, green, blue]: [f32; 3]) -> Colour {
    let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    [luma, 0.564 * (blue - luma), 0.713 * (red - luma)]
}

pub fn colour_gap(a: Colour, b: Colour) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2) + (a[2] - b[2]).powi(2)).sqrt()
}

pub fn median_colour(colours: impl Iterator<Item = Colour> + Clone) -> Colour {
    [0, 1, 2].map(|channel| median(colours.clone().map(|colour| colour[channel])))
}

/// The sum of `term(0..N)` in eight lanes, an order that lets the compiler use vector instructions.
#[inline(always)]
pub fn sum<const N: usize>(term: impl Fn(usize) -> f32) -> f32 {
    const { assert!(N.is_multiple_of(8)) };
    let mut lanes = [0.0; 8];
    for block in 0..N / 8 {
        for (lane, total) in lanes.iter_mut().enumerate() {
            *total += term(block * 8 + lane);
        }
    }
    lanes.iter().sum()
}

/// Like [`std::array::from_fn`], but a plain loop, which the compiler turns into vector instructions.
#[inline(always)]
pub fn tabulate<const N: usize>(value: impl Fn(usize) -> f32) -> [f32; N] {
    let mut values = [0.0; N];
    for (at, slot) in values.iter_mut().enumerate() {
        *slot = value(at);
    }
    values
}

/// The sum of absolute differences.
pub fn byte_gap<const N: usize>(a: &[u8; N], b: &[u8; N]) -> u32 {
    a.iter().zip(b).map(|(&a, &b)| (i32::from(a) - i32::from(b)).unsigned_abs()).sum()
}

/// The value that `share` of the values lie below; 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let rank = ((values.len() as f32 * share) as usize).min(last);
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

pub fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

/// 0 of nothing.
pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (total, count) = values.into_iter().fold((0.0, 0.0), |(total, count), value| (total + value, count + 1.0));
    total / f32::max(count, 1.0)
}

pub fn ascending<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    values.sort_unstable_by(f32::total_cmp);
    values
}

/// At most `most` of the `items`, evenly spread from the first on.
pub fn some_of<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = items.len().min(most);
    (0..count).map(move |at| &items[at * items.len() / count])
}

/// `part` as a share of `whole`; 0 of nothing.
pub fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

/// The items by falling `score`; equal ones stay in order.
pub fn highest_first<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f32) -> Vec<T> {
    let mut scored: Vec<(f32, T)> = items.into_iter().map(|item| (score(&item), item)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, item)| item).collect()
}

/// How far from the middle one of three samples the parabola through them peaks.
pub fn peak_offset(before: f32, middle: f32, after: f32) -> f32 {
    (after - before) / (2.0 * (2.0 * middle - before - after)).max(f32::EPSILON)
}

/// 0 at `from`, 1 at `to`, a straight line between them and level beyond.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Disjoint sets of indices.
pub struct Sets {
    parent: Vec<usize>,
}

impl Sets {
    pub fn new(count: usize) -> Self {
        Self { parent: (0..count).collect() }
    }

    pub fn root(&mut self, mut index: usize) -> usize {
        while self.parent[index] != index {
            self.parent[index] = self.parent[self.parent[index]];
            index = self.parent[index];
        }
        index
    }

    /// The root of `a` becomes the root of both. Returns whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parent[b] = a;
        a != b
    }

    pub fn all(&mut self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.parent.len()];
        for index in 0..groups.len() {
            groups[self.root(index)].push(index);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
