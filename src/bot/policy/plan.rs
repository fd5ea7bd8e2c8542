//! The moves that the bot means to make. A plan assumes no more than it must: one that needs no outside path, and
//! no guess at which odd tiles match, is right either way.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::bot::learn::{Evidence, Experience, Knowledge, Role};
use crate::bot::tiles::{Intent, Slide, Tiles, census};
use crate::game::{Board, Cell, EMPTY, Matching, Move, Rules, WALL};
use crate::plan::{self, Budget, Hints, Outcome};

/// Enough to solve an easy board, and too little to notice.
const GLANCE_WORK: u64 = 8_000;
/// Up to this many tiles, one opening can lose the board, so this many openings are compared.
const UNFORGIVING: usize = 100;
const OPENINGS: usize = 5;
/// Added to a look for the second of two kinds that share it.
const SECOND_KIND: i32 = 5_000;
/// Kinds from here on have one tile each, which the planner can slide but never remove.
const UNPLAYABLE: i32 = 10_000;
/// The weight of refusals after which a route is not tried even where nothing else clears the board.
const HOPELESS: f32 = 2.0 * Evidence::REFUTED;

/// What a plan is made from.
pub struct Brief<'a> {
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
    /// The odd looks that are paired first.
    MostAlike,
    WithinReach,
    /// What could not be read when the board was dealt is no tile.
    Wallpaper,
}

#[derive(Clone)]
pub struct Plan {
    /// May still hold moves that are under way, or made.
    pub intents: VecDeque<Intent>,
    pub rules: Rules,
    /// Of the tiles that it takes to be playable.
    pub outcome: Outcome,
    pub remaining: usize,
    /// The count of tiles when the full budget last failed to clear them.
    gave_up_at: Option<usize>,
}

impl Plan {
    pub fn none(matching: Matching) -> Self {
        let rules = Rules { matching, ..Rules::default() };
        Self { intents: VecDeque::new(), rules, outcome: Outcome::GaveUp, remaining: 0, gave_up_at: None }
    }

    /// Whether so few of the tiles that beat the search are left that another is worth its time.
    pub fn is_worth_improving(&self, tiles: &Tiles) -> bool {
        self.gave_up_at.is_some_and(|count| 3 * tiles.count() < 2 * count)
    }

    /// A new plan, which builds on this one, and the tiles with the kinds that it takes them for.
    pub fn revised(&self, brief: &Brief) -> (Self, Tiles) {
        let sliding = &brief.experience.sliding;
        let (full, slide) = (brief.game.settings.plan_work, sliding.likeliest());
        let is_full = sliding.is_known() && (self.gave_up_at.is_none() || self.is_worth_improving(brief.tiles));
        let work = match (sliding.is_reliable(), is_full) {
            (false, _) => GLANCE_WORK,
            (true, false) => full / 32,
            (true, true) => full,
        };
        let previous = brief.tiles.steps(&self.intents, slide);
        let choices = choices(brief, self.rules.matching);
        let is_hiding = |look: i32| look == WALL || brief.experience.traits.role(look) == Role::Cover;
        let hides_tiles = brief.tiles.iter().any(|tile| is_hiding(brief.tiles.look(tile)));
        let mut best: Option<(usize, Self, Tiles)> = None;
        for &(assumed, share) in &choices {
            let rules =
                Rules { gravity: slide.gravity, middle: slide.middle, edge_paths: assumed.edge_paths, ..self.rules };
            let tiles = cast(brief, assumed, &rules);
            let work = ((work as f32 * share) as u64).max(GLANCE_WORK.min(work));
            let (plan, excess) = search(brief, &tiles, rules, &previous, work);
            if best.as_ref().is_none_or(|(least, ..)| excess < *least) {
                best = Some((excess, plan, tiles));
            }
            // While tiles are hidden, odd ones need no other explanation.
            let is_content = hides_tiles && excess < usize::MAX && assumed.edge_paths;
            if excess == 0 || is_content {
                break;
            }
        }
        let (_, mut plan, tiles) = best.expect("there is always a choice");
        let spent_in_vain = (work == full).then_some(tiles.count()).or(self.gave_up_at);
        plan.gave_up_at = spent_in_vain.filter(|_| plan.outcome == Outcome::GaveUp && sliding.is_reliable());
        (plan, tiles)
    }

    /// Whether the rest of the plan still holds on `tiles` if `leader` goes first.
    pub fn can_lead(&self, tiles: &Tiles, leader: &Intent) -> bool {
        let mut ahead = self.intents.iter().filter(|intent| tiles.step(intent).is_some()).peekable();
        ahead.peek() == Some(&leader)
            || tiles.after(std::iter::once(leader).chain(ahead.filter(|&other| other != leader)), &self.rules).is_some()
    }
}

/// What to assume, the safest first, each with its share of the search.
fn choices(brief: &Brief, matching: Matching) -> Vec<(Assumptions, f32)> {
    let (edges, traits) = (brief.game.edge_paths(), &brief.experience.traits);
    let (holes, looks) = (traits.holes_are_open, census(&brief.tiles.appearance()));
    if matching == Matching::Cross {
        return vec![(Assumptions { edge_paths: true, open_holes: true, guess: Some(Guess::MostAlike) }, 1.0)];
    }
    let open_holes = holes.verdict() == Some(true) || holes.contra < Evidence::DOUBTED;
    let safe = Assumptions { edge_paths: edges.verdict() == Some(true), open_holes, guess: None };
    let likely = Assumptions { edge_paths: safe.edge_paths || edges.contra < HOPELESS, ..safe };
    let bold = |guess| Assumptions { open_holes: open_holes || holes.contra < HOPELESS, guess: Some(guess), ..likely };
    let has_doubts = traits.has_refusals() || looks.values().any(|count| count % 2 == 1);
    let mut choices = vec![(likely, if has_doubts { 0.1 } else { 1.0 })];
    if safe != likely {
        choices.insert(0, (safe, if edges.contra < Evidence::DOUBTED { 0.0 } else { 0.25 }));
    }
    if has_doubts || !open_holes {
        choices.extend([(bold(Guess::MostAlike), 0.2), (bold(Guess::WithinReach), 0.02)]);
    }
    choices.extend(traits.is_last_resort.then_some((bold(Guess::Wallpaper), 0.02)));
    choices
}

/// The tiles as the kinds that they are under `assumed`.
fn cast(brief: &Brief, assumed: Assumptions, rules: &Rules) -> Tiles {
    let traits = &brief.experience.traits;
    let tiles = brief.tiles.blocking(if assumed.open_holes { &[] } else { &traits.holes });
    let guess = assumed.guess.filter(|_| rules.matching == Matching::Link);
    let aliases = guess.map(|guess| pair_odd_looks(brief, &tiles, guess, rules)).unwrap_or_default();
    // If only obstacles are left and the game announces no win, they are none.
    let may_be_cleared = traits.may_be_cleared(&tiles.appearance());
    let second = if assumed.guess.is_none() { traits.told_apart(&tiles) } else { Vec::new() };
    tiles.played_as(|tile, look| match traits.role(look) {
        _ if guess == Some(Guess::Wallpaper) && traits.was_unread(tile, &tiles) => EMPTY,
        _ if traits.stays_put(look) => WALL,
        Role::Doubted if assumed.guess.is_none() => UNPLAYABLE + tile.0 as i32,
        Role::Proven | Role::Untried if second.contains(&tile) => SECOND_KIND + look,
        Role::Obstacle if assumed.guess.is_some() && may_be_cleared && look != WALL => look,
        Role::Proven | Role::Untried | Role::Doubted => aliases.get(&look).copied().unwrap_or(look),
        _ => UNPLAYABLE + tile.0 as i32,
    })
}

/// Tiles without a twin match something: a flower another flower, an iced or covered tile its plain kind.
fn pair_odd_looks(brief: &Brief, tiles: &Tiles, guess: Guess, rules: &Rules) -> BTreeMap<i32, i32> {
    let (traits, looks) = (&brief.experience.traits, tiles.appearance());
    let counts = census(&looks);
    let is_playable = |look: i32| matches!(traits.role(look), Role::Proven | Role::Untried | Role::Doubted);
    let odd: Vec<i32> =
        counts.iter().filter(|&(&look, count)| count % 2 == 1 && is_playable(look)).map(|it| *it.0).collect();
    let within_reach = |[a, b]: [i32; 2]| {
        let board = tiles.played_as(|_, look| if look == a || look == b { 1 } else { WALL }).board();
        rules.moves(&board).iter().any(|step| looks[step.taps()[0]] != looks[step.taps()[1]])
    };
    let pairs = odd.iter().enumerate().flat_map(|(index, &a)| odd[index + 1..].iter().map(move |&b| [a, b]));
    let rank = |pair: [i32; 2]| {
        let has_single = pair.iter().any(|look| counts[look] == 1);
        let first = f32::from(guess == Guess::WithinReach && within_reach(pair));
        (4.0 * first + 2.0 * f32::from(has_single) + (brief.likeness)(pair[0], pair[1]), pair)
    };
    let mut ranked: Vec<_> = pairs.filter(|&pair| traits.refusals_of(pair) < Evidence::DOUBTED).map(rank).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut aliases = BTreeMap::new();
    for (_, [a, b]) in ranked {
        if !aliases.contains_key(&a) && !aliases.contains_key(&b) {
            aliases.extend([(a, a), (b, a)]);
        }
    }
    aliases
}

/// A plan for `tiles`, and how many playable tiles it leaves; more than any if it has no move.
fn search(brief: &Brief, tiles: &Tiles, rules: Rules, previous: &[Move], work: u64) -> (Plan, usize) {
    let (board, traits) = (tiles.board(), &brief.experience.traits);
    let mut refused = if traits.has_refusals() { rules.moves(&board) } else { Vec::new() };
    refused.retain(|&step| tiles.intent(step, &rules).is_some_and(|intent| traits.rules_out(&intent, tiles)));
    let hints = Hints { doubtful: brief.doubtful, previous, refused: &refused, ..Hints::default() };
    let solve = |hints: &Hints, work: u64| {
        plan::solve(&board, &rules, hints, Budget { work, expired: &|| brief.stop.load(Ordering::Relaxed) })
    };
    let mut found = solve(&hints, work);
    if let Some(leaders) = leaders(brief, tiles, &rules, &refused) {
        let mut others = rules.moves(&board);
        others.retain(|step| !leaders.contains(step));
        let led = solve(&Hints { refused: &others, previous: &found.moves, ..hints }, work.min(4 * GLANCE_WORK));
        if !led.moves.is_empty() && led.remaining <= found.remaining {
            found.moves = led.moves;
        }
    }
    let is_stranded = |&&count: &&usize| if rules.matching == Matching::Link { count % 2 == 1 } else { count == 1 };
    let excess = found.remaining.saturating_sub(census(&board).values().filter(is_stranded).count());
    let mut intents = intents_of(tiles, &rules, &found.moves, excess > 0 && rules.matching == Matching::Cross);
    if intents.is_empty() && !found.moves.is_empty() {
        let others = rules.moves(&board).into_iter().filter(|step| !refused.contains(step));
        let sparing = others.map(|step| intents_of(tiles, &rules, &[step], true)).find(|intents| !intents.is_empty());
        intents = sparing.unwrap_or_else(|| intents_of(tiles, &rules, &found.moves[..1], false));
    }
    let outcome = if excess == 0 && !intents.is_empty() { Outcome::Cleared } else { found.outcome };
    let excess = if intents.is_empty() { usize::MAX } else { excess };
    (Plan { intents, rules, outcome, remaining: found.remaining, gave_up_at: None }, excess)
}

/// The moves that a plan had best begin with, if any are better than others.
fn leaders(brief: &Brief, tiles: &Tiles, rules: &Rules, refused: &[Move]) -> Option<Vec<Move>> {
    let sliding = &brief.experience.sliding;
    let is_exploring = !sliding.is_known() && sliding.is_reliable();
    if rules.matching == Matching::Cross || (brief.selected.is_none() && !is_exploring) {
        return None;
    }
    let mut moves = rules.moves(&tiles.board());
    moves.retain(|step| !refused.contains(step));
    // A selected tile is best matched: that spares a tap, and some games count deselecting as a mistake.
    if let Some(selected) = brief.selected {
        return Some(moves.into_iter().filter(|step| step.taps().contains(&selected)).collect());
    }
    // While gravity is unknown: a move that tells the modes apart, and leaves the board clearable under them all.
    let mut openings: Vec<(Move, Intent)> =
        moves.into_iter().filter_map(|step| Some((step, tiles.intent(step, rules)?))).collect();
    let inside = Rules { edge_paths: brief.game.edge_paths().verdict() == Some(true), ..*rules };
    openings.sort_by_cached_key(|(_, intent)| (!tiles.allows(intent, &inside), sliding.agreeing(tiles, intent)));
    openings.truncate(if tiles.count() <= UNFORGIVING { OPENINGS } else { 1 });
    let ruins = |intent: &Intent, slide: Slide| {
        let edge_paths = brief.game.edge_paths().verdict() != Some(false);
        let rules = Rules { gravity: slide.gravity, middle: slide.middle, edge_paths, ..*rules };
        let after = tiles.without(&intent.tiles, slide).board();
        plan::solve(&after, &rules, &Hints::default(), Budget::of_work(GLANCE_WORK / 4)).remaining > 0
    };
    let mut best = (usize::MAX, openings.first()?.0);
    for (step, intent) in openings.iter().take_while(|_| openings.len() > 1) {
        let ruined = sliding.possible().iter().filter(|&&slide| ruins(intent, slide)).count();
        best = if ruined < best.0 { (ruined, *step) } else { best };
        if ruined == 0 {
            break;
        }
    }
    Some(vec![best.1])
}

/// With `keeps_even`, moves that leave an odd count of a kind are left out: what a partial plan leaves must still be
/// removable after a shuffle.
fn intents_of(tiles: &Tiles, rules: &Rules, moves: &[Move], keeps_even: bool) -> VecDeque<Intent> {
    let odd_kinds = |board: Board| census(&board).values().filter(|&count| count % 2 == 1).count();
    let mut tiles = tiles.clone();
    let intent = |&step: &Move| {
        let intent = tiles.intent(step, rules)?;
        let after = tiles.without(&intent.tiles, Slide::of(rules));
        (!keeps_even || odd_kinds(after.board()) <= odd_kinds(tiles.board())).then(|| tiles = after)?;
        Some(intent)
    };
    moves.iter().filter_map(intent).collect()
}
