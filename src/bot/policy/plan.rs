//! The moves that the bot means to make. A plan assumes no more than it must: one that needs no outside path, and
//! no guess at which odd tiles match, is right either way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::bot::Event;
use crate::bot::learn::{Evidence, Experience, Knowledge, Role};
use crate::bot::tiles::{Census, Intent, Slide, Tiles};
use crate::game::{Board, Cell, EMPTY, Matching, Move, Rules, WALL};
use crate::plan::{self, Budget, Hints, Outcome};

/// Enough to solve an easy board, and too little to notice.
const GLANCE_WORK: u64 = 8_000;
/// While gravity is not known, a plan may not outlast its first move, and gets one part in so many of the budget.
const WHILE_UNSURE: u64 = 32;
/// All the plans for one board get so many full budgets, and no plan more than half of what is left.
const BUDGETS_PER_BOARD: u64 = 2;
/// Added to a look for the second of two kinds that share it.
const SECOND_KIND: i32 = 5_000;
/// Kinds from here on have one tile each, which the planner can slide but never remove.
const UNPLAYABLE: i32 = 10_000;
/// The weight of refusals after which a route is not tried even where nothing else clears the board.
const HOPELESS: f32 = 2.0 * Evidence::REFUTED;

// Shares of a plan's budget, by how likely an assumption is to be the one that clears the board. Each gets a glance.
const ALL_SEARCH: f32 = 1.0;
const MUCH_SEARCH: f32 = 0.2;
const SOME_SEARCH: f32 = 0.1;
const LITTLE_SEARCH: f32 = 0.02;
const NO_SEARCH: f32 = 0.0;

/// What a plan is made from.
pub struct Facts<'a> {
    pub tiles: &'a Tiles,
    pub experience: &'a Experience,
    pub game: &'a Knowledge<'a>,
    pub selected: Option<Cell>,
    /// Cells that were read with doubt.
    pub doubtful: &'a [Cell],
    /// How likely two looks are to match, for being alike or having matched before.
    pub likeness: &'a dyn Fn(i32, i32) -> f32,
    pub stop: &'a AtomicBool,
}

#[derive(Clone, Copy, PartialEq)]
struct Assumptions {
    edge_paths: bool,
    open_holes: bool,
    /// Whether doubted kinds are played, and odd ones paired up.
    guess: Option<Guess>,
}

#[derive(Clone, Copy, PartialEq)]
enum Guess {
    /// Odd looks are paired by likeness.
    MostAlike,
    /// Those that can be linked now are paired first.
    WithinReach,
    /// Any two may match, and so may a refused pair with them: two flowers can look alike and be of two classes.
    OneClass,
    /// What could not be read when the board was dealt is no tile.
    Wallpaper,
}

#[derive(Clone)]
pub struct Plan {
    /// May still hold moves that are under way, or made.
    pub intents: VecDeque<Intent>,
    pub rules: Rules,
    /// Of the tiles that it takes to be playable.
    outcome: Outcome,
    pub remaining: usize,
    /// The count of tiles when the full budget last failed to clear them.
    gave_up_at: Option<usize>,
    /// What this plan and those before it on the board have cost.
    pub work: u64,
}

impl Plan {
    pub fn none(matching: Matching) -> Self {
        let rules = Rules { matching, ..Rules::default() };
        Self { intents: VecDeque::new(), rules, outcome: Outcome::GaveUp, remaining: 0, gave_up_at: None, work: 0 }
    }

    /// Whether so few of the tiles that beat the search are left that another is worth its time.
    pub fn is_worth_improving(&self, tiles: &Tiles) -> bool {
        self.gave_up_at.is_some_and(|count| 3 * tiles.count() < 2 * count)
    }

    /// A new plan, which builds on this one, and the tiles with the kinds that it takes them for.
    pub fn revised(&self, facts: &Facts) -> (Self, Tiles) {
        let (sliding, traits) = (&facts.experience.sliding, &facts.experience.traits);
        let (slide, budget) = (sliding.likeliest(), self.budget(facts));
        let previous = facts.tiles.steps(&self.intents, slide);
        let is_hiding = |look: i32| look == WALL || traits.role(look) == Role::Cover;
        let hides_tiles = facts.tiles.iter().any(|tile| is_hiding(facts.tiles.look(tile)));
        let (mut best, mut work): (Option<(usize, Self, Tiles)>, _) = (None, self.work);
        for (assumed, share) in choices(facts, self.rules.matching) {
            let rules =
                Rules { gravity: slide.gravity, middle: slide.middle, edge_paths: assumed.edge_paths, ..self.rules };
            let tiles = cast(facts, assumed, &rules);
            let left = (BUDGETS_PER_BOARD * facts.game.settings.plan_work).saturating_sub(work);
            let allowed = ((budget as f32 * share) as u64).min(left / 2).max(GLANCE_WORK.min(budget));
            let (plan, excess) = search(facts, &tiles, rules, &previous, allowed);
            work += plan.work;
            if best.as_ref().is_none_or(|(least, ..)| excess < *least) {
                best = Some((excess, plan, tiles));
            }
            // While tiles are hidden, odd ones need no other explanation.
            let is_content = hides_tiles && excess < usize::MAX && assumed.edge_paths;
            if excess == 0 || is_content {
                break;
            }
        }
        let (_, plan, tiles) = best.expect("there is always a choice");
        let spent_in_vain = if budget == facts.game.settings.plan_work { Some(tiles.count()) } else { self.gave_up_at };
        let gave_up_at = spent_in_vain.filter(|_| plan.outcome == Outcome::GaveUp && sliding.is_reliable());
        (Self { gave_up_at, work, ..plan }, tiles)
    }

    /// Tiles that it takes for obstacles count as left.
    pub fn outcome_for_the_board(&self) -> Outcome {
        if self.outcome == Outcome::Cleared && self.remaining > 0 { Outcome::Impossible } else { self.outcome }
    }

    pub fn event(&self) -> Event {
        Event::Plan { moves: self.intents.len(), remaining: self.remaining, outcome: self.outcome_for_the_board() }
    }

    /// How much work the next plan is worth.
    fn budget(&self, facts: &Facts) -> u64 {
        let (sliding, full) = (&facts.experience.sliding, facts.game.settings.plan_work);
        let has_just_given_up = self.gave_up_at.is_some() && !self.is_worth_improving(facts.tiles);
        if !sliding.is_reliable() {
            GLANCE_WORK
        } else if !sliding.is_known() || has_just_given_up {
            full / WHILE_UNSURE
        } else {
            full
        }
    }

    /// The first move whose tiles are all among `tiles`.
    pub fn first_on(&self, tiles: &Tiles) -> Option<&Intent> {
        self.intents.iter().find(|intent| tiles.step(intent).is_some())
    }

    /// Whether the rest of the plan still holds on `tiles` if `leader` goes first.
    pub fn can_lead(&self, tiles: &Tiles, leader: &Intent) -> bool {
        let mut ahead = self.intents.iter().filter(|intent| tiles.step(intent).is_some()).peekable();
        ahead.peek() == Some(&leader)
            || tiles.after(std::iter::once(leader).chain(ahead.filter(|&other| other != leader)), &self.rules).is_some()
    }
}

/// What to assume, the safest first, each with its share of the search.
fn choices(facts: &Facts, matching: Matching) -> Vec<(Assumptions, f32)> {
    let (edges, traits) = (facts.game.edge_paths(), &facts.experience.traits);
    let (holes, looks) = (traits.routes.holes_are_open, Census::of(&facts.tiles.appearance()));
    if matching == Matching::Cross {
        return vec![(Assumptions { edge_paths: true, open_holes: true, guess: Some(Guess::MostAlike) }, ALL_SEARCH)];
    }
    let open_holes = holes.verdict() == Some(true) || holes.contra < Evidence::DOUBTED;
    let safe = Assumptions { edge_paths: edges.verdict() == Some(true), open_holes, guess: None };
    let likely = Assumptions { edge_paths: safe.edge_paths || edges.contra < HOPELESS, ..safe };
    let bold = |guess| Assumptions { open_holes: open_holes || holes.contra < HOPELESS, guess: Some(guess), ..likely };
    let has_doubted_looks = looks.looks().any(|look| traits.role(look) == Role::Doubted);
    let has_doubts = traits.refusals.any() || has_doubted_looks || looks.odd_looks().next().is_some();
    let mut choices = vec![(likely, if has_doubts { SOME_SEARCH } else { ALL_SEARCH })];
    if safe != likely {
        choices.insert(0, (safe, if edges.contra < Evidence::DOUBTED { NO_SEARCH } else { MUCH_SEARCH }));
    }
    if has_doubts || !open_holes {
        choices.extend([(bold(Guess::MostAlike), MUCH_SEARCH), (bold(Guess::WithinReach), LITTLE_SEARCH)]);
    }
    choices.extend((!facts.experience.classes.is_empty()).then_some((bold(Guess::OneClass), LITTLE_SEARCH)));
    choices.extend(traits.is_last_resort.then_some((bold(Guess::Wallpaper), LITTLE_SEARCH)));
    choices
}

/// The tiles as the kinds that they are under `assumed`.
fn cast(facts: &Facts, assumed: Assumptions, rules: &Rules) -> Tiles {
    let traits = &facts.experience.traits;
    let tiles = facts.tiles.blocking(if assumed.open_holes { &[] } else { &traits.routes.holes });
    let guess = assumed.guess.filter(|_| rules.matching == Matching::Link);
    let aliases = match guess {
        Some(Guess::OneClass) => as_one_class(facts, &tiles),
        Some(guess) => pair_odd_looks(facts, &tiles, guess, rules),
        None => BTreeMap::new(),
    };
    // If only obstacles are left and the game announces no win, they are none.
    let may_be_cleared = traits.may_be_cleared(&tiles.appearance());
    let second = if assumed.guess.is_none() { traits.refusals.second_kinds(&tiles) } else { Vec::new() };
    tiles.played_as(|tile, look| match traits.role(look) {
        _ if guess == Some(Guess::Wallpaper) && traits.was_unread(tile, &tiles) => EMPTY,
        _ if traits.stays_put(look) => WALL,
        _ if aliases.contains_key(&look) => aliases[&look],
        Role::Doubted if assumed.guess.is_none() => UNPLAYABLE + tile.0 as i32,
        Role::Proven | Role::Untried if second.contains(&tile) => SECOND_KIND + look,
        Role::Obstacle if assumed.guess.is_some() && may_be_cleared && look != WALL => look,
        Role::Proven | Role::Untried | Role::Doubted => look,
        _ => UNPLAYABLE + tile.0 as i32,
    })
}

/// Gives the looks of single tiles and of refused pairs one kind.
fn as_one_class(facts: &Facts, tiles: &Tiles) -> BTreeMap<i32, i32> {
    let is_refused = |look: i32| facts.experience.traits.refusals.of_looks([look; 2]) >= Evidence::DOUBTED / 2.0;
    let is_loose = |&(look, count): &(i32, usize)| count == 1 || (count == 2 && is_refused(look));
    let looks: Vec<i32> = Census::of(&tiles.appearance()).iter().filter(is_loose).map(|(look, _)| look).collect();
    looks.iter().map(|&look| (look, looks[0])).collect()
}

/// Tiles without a twin match something: a flower another flower, an iced or covered tile its plain kind.
fn pair_odd_looks(facts: &Facts, tiles: &Tiles, guess: Guess, rules: &Rules) -> BTreeMap<i32, i32> {
    let (traits, looks) = (&facts.experience.traits, tiles.appearance());
    let counts = Census::of(&looks);
    let is_playable = |look: i32| matches!(traits.role(look), Role::Proven | Role::Untried | Role::Doubted);
    let odd: Vec<i32> = counts.odd_looks().filter(|&look| is_playable(look)).collect();
    let within_reach = |[a, b]: [i32; 2]| {
        let board = tiles.played_as(|_, look| if look == a || look == b { 1 } else { WALL }).board();
        rules.moves(&board).iter().any(|step| looks[step.taps()[0]] != looks[step.taps()[1]])
    };
    let pairs = odd.iter().enumerate().flat_map(|(index, &a)| odd[index + 1..].iter().map(move |&b| [a, b]));
    // Refusals are forgotten when play halts, and the same guesses must not come first again.
    let refused: Vec<[i32; 2]> =
        traits.refusals.ever_between_unlike(tiles).map(|cells| cells.map(|cell| looks[cell])).collect();
    let rank = |pair: [i32; 2]| {
        let [a, b] = pair;
        let refusals = refused.iter().filter(|&&tried| tried == [a, b] || tried == [b, a]).count();
        let has_single = pair.iter().any(|&look| counts.count(look) == 1);
        let comes_first = guess == Guess::WithinReach && within_reach(pair);
        ((Reverse(refusals), comes_first, has_single, (facts.likeness)(a, b)), pair)
    };
    let mut ranked: Vec<_> =
        pairs.filter(|&pair| traits.refusals.of_looks(pair) < Evidence::DOUBTED).map(rank).collect();
    ranked.sort_by(|a, b| b.0.partial_cmp(&a.0).unwrap_or(std::cmp::Ordering::Equal));
    let mut aliases = BTreeMap::new();
    for (_, [a, b]) in ranked {
        if !aliases.contains_key(&a) && !aliases.contains_key(&b) {
            aliases.extend([(a, a), (b, a)]);
        }
    }
    aliases
}

/// A plan for `tiles`, and how many playable tiles it leaves; more than any if it has no move.
fn search(facts: &Facts, tiles: &Tiles, rules: Rules, previous: &[Move], work: u64) -> (Plan, usize) {
    let (board, traits) = (tiles.board(), &facts.experience.traits);
    let mut refused = if traits.refusals.any() { rules.moves(&board) } else { Vec::new() };
    refused.retain(|&step| tiles.intent(step, &rules).is_some_and(|intent| traits.rules_out(&intent, tiles, &rules)));
    let hints = Hints { doubtful: facts.doubtful, previous, refused: &refused, ..Hints::default() };
    let solve = |hints: &Hints, work: u64| {
        plan::solve(&board, &rules, hints, Budget { work, expired: &|| facts.stop.load(Ordering::Relaxed) })
    };
    let mut found = solve(&hints, work);
    if let Some(leaders) = leaders(facts, tiles, &rules, &refused) {
        let mut others = rules.moves(&board);
        others.retain(|step| !leaders.contains(step));
        let led = solve(&Hints { refused: &others, previous: &found.moves, ..hints }, work.min(4 * GLANCE_WORK));
        found.work += led.work;
        if !led.moves.is_empty() && led.remaining <= found.remaining {
            found.moves = led.moves;
        }
    }
    let is_stranded =
        |&(_, count): &(i32, usize)| if rules.matching == Matching::Link { count % 2 == 1 } else { count == 1 };
    let excess = found.remaining.saturating_sub(Census::of(&board).iter().filter(is_stranded).count());
    let mut intents = intents_of(tiles, &rules, &found.moves, excess > 0 && rules.matching == Matching::Cross);
    if intents.is_empty() && !found.moves.is_empty() {
        let others = rules.moves(&board).into_iter().filter(|step| !refused.contains(step));
        let sparing = others.map(|step| intents_of(tiles, &rules, &[step], true)).find(|intents| !intents.is_empty());
        intents = sparing.unwrap_or_else(|| intents_of(tiles, &rules, &found.moves[..1], false));
    }
    let outcome = if excess == 0 && !intents.is_empty() { Outcome::Cleared } else { found.outcome };
    let excess = if intents.is_empty() { usize::MAX } else { excess };
    (Plan { intents, rules, outcome, remaining: found.remaining, gave_up_at: None, work: found.work }, excess)
}

/// The moves that a plan had best begin with, if any are better than others.
fn leaders(facts: &Facts, tiles: &Tiles, rules: &Rules, refused: &[Move]) -> Option<Vec<Move>> {
    let sliding = &facts.experience.sliding;
    let is_exploring = !sliding.is_known() && sliding.is_reliable();
    if rules.matching == Matching::Cross || (facts.selected.is_none() && !is_exploring) {
        return None;
    }
    let mut moves = rules.moves(&tiles.board());
    moves.retain(|step| !refused.contains(step));
    // A selected tile is best matched: that spares a tap, and some games count deselecting as a mistake.
    if let Some(selected) = facts.selected {
        return Some(moves.into_iter().filter(|step| step.taps().contains(&selected)).collect());
    }
    // While gravity is unknown: the move that tells the modes apart best, of those that the game is sure to take.
    let inside = Rules { edge_paths: facts.game.edge_paths().verdict() == Some(true), ..*rules };
    let openings = moves.into_iter().filter_map(|step| Some((step, tiles.intent(step, rules)?)));
    let (step, _) =
        openings.min_by_key(|(_, intent)| (!tiles.allows(intent, &inside), sliding.agreeing(tiles, intent)))?;
    Some(vec![step])
}

/// With `keeps_even`, moves that leave an odd count of a kind are left out: what a partial plan leaves must still be
/// removable after a shuffle.
fn intents_of(tiles: &Tiles, rules: &Rules, moves: &[Move], keeps_even: bool) -> VecDeque<Intent> {
    let odd_kinds = |board: Board| Census::of(&board).odd_looks().count();
    let mut tiles = tiles.clone();
    let intent = |&step: &Move| {
        let intent = tiles.intent(step, rules)?;
        let after = tiles.after_match(&intent, Slide::of(rules));
        if keeps_even && odd_kinds(after.board()) > odd_kinds(tiles.board()) {
            return None;
        }
        tiles = after;
        Some(intent)
    };
    moves.iter().filter_map(intent).collect()
}
