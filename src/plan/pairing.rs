//! Link rules without gravity: search on who pairs with whom, as the order of moves cannot matter.
//!
//! Branch and bound. A trial plays every link that the choices made so far allow. When it is stuck it
//! relaxes the rules: a tile may leave by linking to where a twin used to be. No legal plan removes a tile
//! that the relaxation cannot, so what it leaves is a lower bound. A trial that needs no relaxed link is a plan.
//! Otherwise some twin was wanted twice, and the search branches on whether it keeps the partner that it had.

use super::layout::{NO_TILE, Tile};
use super::meter::Stop;
use super::position::Position;
use super::search::Search;
use super::space::Reach;
use super::step::Step;

const FIRST_RESTART: usize = 32;

pub fn search(search: &mut Search) -> Result<(), Stop> {
    let mut pairing = Pairing::new(search.start);
    let mut most_trials = FIRST_RESTART;
    loop {
        // Aiming at the lower bound prunes hardest, and a miss raises it.
        if pairing.explore(search, Aim::LowerBound, most_trials)? {
            search.prove(search.lower_bound + 2)?;
            continue;
        }
        if search.lower_bound > 0 && pairing.explore(search, Aim::AnyGain, most_trials)? {
            search.prove(search.best.remaining)?;
        }
        most_trials += most_trials / 4;
    }
}

/// The plans that are looked for.
#[derive(Clone, Copy)]
enum Aim {
    /// Those that leave no more than has been proved must stay.
    LowerBound,
    /// Those that beat the best so far.
    AnyGain,
}

/// Two twins either pair with each other or do not.
#[derive(Clone, Copy)]
struct Choice {
    twins: (Tile, Tile),
    together: bool,
}

struct Pairing<'a> {
    position: Position<'a>,
    /// The choices in force; `together` is the second branch.
    choices: Vec<Choice>,
    /// For each tile, the partner that the choices give it, or [`NO_TILE`].
    bound_to: Vec<Tile>,
    /// For each tile, the partners that the choices deny it.
    denied: Vec<Vec<Tile>>,
    /// For each tile, its partner in the legal part of this trial, or [`NO_TILE`].
    left_with: Vec<Tile>,
    /// The kinds, those that most often led to a dead end first.
    kinds: Vec<usize>,
    dead_ends: Vec<u32>,
    line: Vec<Step>,
    twins: Vec<(Tile, Reach)>,
}

impl<'a> Pairing<'a> {
    fn new(start: &Position<'a>) -> Self {
        let (tiles, kinds) = (start.remaining(), start.layout.kinds.len());
        Self {
            position: start.clone(),
            choices: Vec::new(),
            bound_to: vec![NO_TILE; tiles],
            denied: vec![Vec::new(); tiles],
            left_with: vec![NO_TILE; tiles],
            kinds: (0..kinds).collect(),
            dead_ends: vec![0; kinds],
            line: Vec::new(),
            twins: Vec::new(),
        }
    }

    /// Looks for a plan that meets `aim`, and says whether there is none.
    fn explore(&mut self, search: &mut Search<'a>, aim: Aim, most_trials: usize) -> Result<bool, Stop> {
        self.choices.clear();
        search.rng.shuffle(&mut self.kinds);
        for _ in 0..most_trials {
            self.kinds.sort_by_key(|&kind| std::cmp::Reverse(self.dead_ends[kind]));
            if let Some(twins) = self.trial(search, aim)? {
                self.choices.push(Choice { twins, together: false });
                continue;
            }
            if let Some(last) = self.choices.last() {
                self.dead_ends[search.layout().kind_of(last.twins.0)] += 1;
            }
            while self.choices.pop_if(|choice| choice.together).is_some() {}
            let Some(choice) = self.choices.last_mut() else { return Ok(true) };
            choice.together = true;
        }
        Ok(false)
    }

    /// Gives the pair to branch on, or `None` if the choices rule out `aim`.
    fn trial(&mut self, search: &mut Search<'a>, aim: Aim) -> Result<Option<(Tile, Tile)>, Stop> {
        self.reset(search.start);
        let legal = self.play_legally(search);
        search.offer(self.position.remaining(), || self.line.clone())?;
        legal?;
        let contested = if self.line.is_empty() { None } else { self.relax(search)? };
        let counts = self.position.counts().iter().zip(search.start.counts());
        // Legal play removes each kind two at a time.
        let bound: usize = counts.map(|(&left, &all)| usize::from(left + (all - left) % 2)).sum();
        if self.choices.is_empty() {
            search.prove(bound)?;
        }
        Ok(contested.filter(|_| match aim {
            Aim::LowerBound => bound <= search.lower_bound,
            Aim::AnyGain => bound < search.best.remaining,
        }))
    }

    fn reset(&mut self, start: &Position<'a>) {
        self.position.copy_from(start);
        self.line.clear();
        self.left_with.fill(NO_TILE);
        self.bound_to.fill(NO_TILE);
        self.denied.iter_mut().for_each(Vec::clear);
        for &Choice { twins: (a, b), together } in &self.choices {
            let mut apply = |a: Tile, b: Tile| {
                for (tile, twin) in [(a, b), (b, a)] {
                    if together {
                        self.bound_to[usize::from(tile)] = twin;
                    } else {
                        self.denied[usize::from(tile)].push(twin);
                    }
                }
            };
            apply(a, b);
            // Of four twins, two pair up exactly if the other two do.
            let kind = &start.layout.kinds[start.layout.kind_of(a)];
            let mut others = kind.clone().filter(|&tile| tile != a && tile != b);
            if let (Some(c), Some(d), None) = (others.next(), others.next(), others.next()) {
                apply(c, d);
            }
        }
    }

    fn may_pair(&self, a: Tile, b: Tile) -> bool {
        let is_free_for = |tile: Tile, twin: Tile| [NO_TILE, twin].contains(&self.bound_to[usize::from(tile)]);
        is_free_for(a, b) && is_free_for(b, a) && !self.denied[usize::from(a)].contains(&b)
    }

    fn play_legally(&mut self, search: &mut Search) -> Result<(), Stop> {
        loop {
            search.meter.charge(3 * self.left_with.len())?;
            let before = self.line.len();
            for index in (0..self.kinds.len()).rev() {
                self.play_kind(search, self.kinds[index])?;
            }
            if self.line.len() == before {
                return Ok(());
            }
        }
    }

    fn play_kind(&mut self, search: &mut Search, kind: usize) -> Result<(), Stop> {
        self.twins.clear();
        for tile in search.layout().kinds[kind].clone() {
            if !self.position.holds(tile) {
                continue;
            }
            search.meter.charge(10 + 3 * self.twins.len())?;
            let reach = self.position.reach(tile);
            let partner = self.twins.iter().position(|(twin, twin_reach)| {
                self.position.space.joins(twin_reach, &reach)
                    && self.may_pair(*twin, tile)
                    && !(self.line.is_empty() && search.refused.contains(&Step::Link(*twin, tile)))
            });
            let Some(partner) = partner else {
                self.twins.push((tile, reach));
                continue;
            };
            let (twin, _) = self.twins.swap_remove(partner);
            self.position.remove(twin);
            self.position.remove(tile);
            (self.left_with[usize::from(twin)], self.left_with[usize::from(tile)]) = (tile, twin);
            self.line.push(Step::Link(twin, tile));
        }
        Ok(())
    }

    /// Removes all that the relaxation can, and gives the legal pair that the first relaxed link would break up.
    fn relax(&mut self, search: &mut Search) -> Result<Option<(Tile, Tile)>, Stop> {
        let layout = search.layout();
        let mut contested = None;
        loop {
            search.meter.charge(3 * self.left_with.len())?;
            let before = self.position.remaining();
            for tile in self.kinds.iter().flat_map(|&kind| layout.kinds[kind].clone()) {
                if !self.position.holds(tile) {
                    continue;
                }
                let mut twins = layout.kinds[layout.kind_of(tile)].clone();
                search.meter.charge(10 + 6 * twins.len())?;
                let (space, reach) = (&self.position.space, self.position.reach(tile));
                let joins = |twin: Tile| space.joins(&reach, &space.reach(layout.origins[usize::from(twin)]));
                let Some(twin) = twins.find(|&twin| twin != tile && joins(twin) && self.may_pair(tile, twin)) else {
                    continue;
                };
                contested.get_or_insert((twin, self.left_with[usize::from(twin)]));
                self.position.remove(tile);
            }
            if self.position.remaining() == before {
                return Ok(contested);
            }
        }
    }
}
