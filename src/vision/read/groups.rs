//! From faces to groups of one kind. Plain twins are joined first, and then the counts have their say.

use std::collections::{BTreeMap, HashSet};

use super::glance::{Survey, Usual};
use super::link_line;
use super::twins::{Lineup, Link, MEASURES};
use crate::game::Matching;
use crate::vision::contrast::GRAIN;
use crate::vision::numbers::{Sets, ascending, highest_first, mean, median, quantile, share, some_of};
use crate::vision::score::{Decisions, Score, Signs, fitted, log_odds};

/// Two kinds, or one.
pub static JOIN: Score<2> = fitted!("join");

/// Log-odds by looks from which a lone face joins its nearest unasked, and below which two groups are not asked about.
const PLAIN_TWINS: f32 = 5.5;
const HOPELESS: f32 = -9.0;
/// Each round joins many groups, so few pictures need half as many.
const MOST_ROUNDS: usize = 12;

/// Cells that hold the same thing, if anything.
pub struct Group {
    pub cells: Vec<usize>,
    /// The log-odds, by looks alone, of the likeliest twin in another group.
    pub rival: f32,
}

pub struct Grouping {
    /// Every cell that may be occupied is in one, perhaps alone.
    pub groups: Vec<Group>,
    /// For each cell, the index of its group.
    pub homes: Vec<Option<usize>>,
    /// For each cell, the chance that it is with its twins and with no others.
    pub certainty: Vec<f32>,
    /// For each cell, the log-odds by looks of its likeliest twin that is no mere copy.
    pub best_link: Vec<f32>,
}

pub fn group(survey: &Survey, usual: &Usual, decisions: &mut Decisions) -> Grouping {
    let lineup = Lineup::new(survey, usual);
    let count = lineup.members.len();
    let mut joiner = Joiner { survey, lineup, sets: Sets::new(count), links: Vec::new(), certainty: vec![1.0; count] };
    joiner.compare_nearest(true, decisions);
    joiner.join_plain_twins();
    for _ in 0..MOST_ROUNDS {
        joiner.compare_nearest(false, decisions);
        joiner.compare_further(decisions);
        if !joiner.join_likely_twins(decisions) {
            break;
        }
    }
    joiner.finish()
}

struct Joiner<'a> {
    survey: &'a Survey,
    lineup: Lineup<'a>,
    /// Of the members of the lineup, as are the rest.
    sets: Sets,
    links: Vec<Link>,
    certainty: Vec<f32>,
}

/// The groups as they stand in one round.
struct Standing {
    /// For each member, its group.
    homes: Vec<usize>,
    members: Vec<Vec<usize>>,
    sizes: Vec<usize>,
    /// The links within each group, and those between each two, best first.
    inner: Vec<Vec<Link>>,
    between: BTreeMap<[usize; 2], Vec<Link>>,
}

/// Two groups that may be one, by way of two of their members.
struct Join {
    groups: [usize; 2],
    ends: [usize; 2],
    chance: f32,
    is_likely: bool,
}

impl Joiner<'_> {
    fn standing(&mut self) -> Standing {
        let members = self.sets.all();
        let mut homes = vec![0; self.certainty.len()];
        members.iter().enumerate().for_each(|(home, own)| own.iter().for_each(|&member| homes[member] = home));
        let sizes = members.iter().map(|own| own.iter().map(|&member| self.lineup.members[member].cells.len()).sum());
        let (mut inner, mut between) = (vec![Vec::new(); members.len()], BTreeMap::<_, Vec<_>>::new());
        for &link in highest_first(&self.links, |link| link.log_odds) {
            match link.ends.map(|end| homes[end]) {
                [a, b] if a == b => inner[a].push(link),
                [a, b] => between.entry([a.min(b), a.max(b)]).or_default().push(link),
            }
        }
        Standing { homes, sizes: sizes.collect(), members, inner, between }
    }

    /// Compares each group in full with the few that the quick measures put nearest.
    fn compare_nearest(&mut self, is_first_round: bool, decisions: &mut Decisions) {
        /// Groups for each measure: at first most faces have a plain twin, and later an odd group lacks one.
        const AT_FIRST: [usize; MEASURES] = [1, 0];
        const IF_EVEN: [usize; MEASURES] = [2, 1];
        const IF_ODD: [usize; MEASURES] = [4, 4];
        let Standing { homes, members, sizes, .. } = self.standing();
        let mut compared: HashSet<[usize; 2]> = self.links.iter().map(|link| link.ends).collect();
        for (group, own) in members.iter().enumerate() {
            let wanted = match (is_first_round, sizes[group].is_multiple_of(2)) {
                (true, _) => AT_FIRST,
                (false, true) => IF_EVEN,
                (false, false) => IF_ODD,
            };
            for (measure, wanted) in wanted.into_iter().enumerate().filter(|&(_, wanted)| wanted > 0) {
                let mut nearest = vec![(u16::MAX, [0; 2]); members.len()];
                for &a in own {
                    for (b, gaps) in self.lineup.gaps_from(a).iter().enumerate() {
                        if gaps[measure] < nearest[homes[b]].0 {
                            nearest[homes[b]] = (gaps[measure], [a.min(b), a.max(b)]);
                        }
                    }
                }
                nearest.swap_remove(group);
                if nearest.len() > wanted {
                    nearest.select_nth_unstable(wanted);
                }
                let new = nearest.into_iter().take(wanted).filter(|&(_, ends)| compared.insert(ends));
                self.links.extend(new.map(|(_, ends)| self.lineup.compare(ends, decisions)));
            }
        }
    }

    /// Compares more faces of two groups that may be one. Their nearest two may owe their likeness to a cover.
    fn compare_further(&mut self, decisions: &mut Decisions) {
        /// Members of each group.
        const SEVERAL: usize = 2;
        let Standing { members, sizes, between, .. } = self.standing();
        let is_open = |groups: [usize; 2], best: &Link| {
            groups.iter().all(|&group| sizes[group] > 1) && (-1.0..PLAIN_TWINS).contains(&best.log_odds)
        };
        for (&[ours, theirs], links) in between.iter().filter(|&(&groups, links)| is_open(groups, &links[0])) {
            for &a in some_of(&members[ours], SEVERAL) {
                let pairs = some_of(&members[theirs], SEVERAL).map(|&b| [a.min(b), a.max(b)]);
                let new = pairs.filter(|&ends| links.iter().all(|link| link.ends != ends));
                self.links.extend(new.map(|ends| self.lineup.compare(ends, decisions)));
            }
        }
    }

    fn join_plain_twins(&mut self) {
        let is_alone = |&end: &usize| self.lineup.members[end].cells.len() == 1;
        for link in self.links.iter().filter(|link| link.log_odds > PLAIN_TWINS && link.ends.iter().any(is_alone)) {
            self.sets.join(link.ends[0], link.ends[1]);
        }
    }

    /// Joins the groups that are each other's likeliest twins, and returns whether there were any.
    fn join_likely_twins(&mut self, decisions: &mut Decisions) -> bool {
        /// A join that is so likely does not depend on the counts, which other joins change.
        const REGARDLESS: f32 = 0.98;
        let standing = self.standing();
        let counts = Counts::new(self, &standing);
        let in_question = standing.between.iter().filter(|(_, links)| links[0].log_odds > HOPELESS);
        let weighed = in_question.map(|(&groups, links)| {
            let cells = links[0].ends.map(|end| self.lineup.members[end].cells[0]);
            let [_, chance] = decisions.weigh(&JOIN, &cells, counts.signs(groups, links));
            log::trace!("{:?} are one kind at {chance:.2}", cells.map(|cell| self.survey.grid.place(cell)));
            let is_likely = chance > self.chance_needed(&counts, groups, &links[0]);
            Join { groups, ends: links[0].ends, chance, is_likely }
        });
        let mut joins = highest_first(weighed, |join| join.chance);
        let is_settled = !joins.iter().any(|join| join.is_likely);
        joins.retain(|join| is_settled || join.is_likely);
        let mut is_taken = vec![false; standing.members.len()];
        for Join { groups: [a, b], ends, chance, .. } in joins {
            let smaller = if standing.sizes[a] <= standing.sizes[b] { a } else { b };
            let is_free = if chance > REGARDLESS { !is_taken[smaller] } else { !is_taken[a] && !is_taken[b] };
            let is_due = !is_settled && is_free;
            if is_due {
                self.sets.join(ends[0], ends[1]);
            }
            if is_due || is_settled {
                let at_stake = [a, b].into_iter().filter(|&group| standing.sizes[group] == standing.sizes[smaller]);
                for &member in at_stake.flat_map(|group| &standing.members[group]) {
                    self.certainty[member] *= if is_due { chance } else { 1.0 - chance };
                }
            }
            (is_taken[a], is_taken[b]) = (true, true);
        }
        !is_settled
    }

    /// Two even groups can be played apart, so it is worse to join them wrongly than to leave them. Where they
    /// plainly differ, they are joined only if that is very likely, or if a link line is seen to cross a pair.
    fn chance_needed(&self, counts: &Counts, groups: [usize; 2], link: &Link) -> f32 {
        const USUALLY: f32 = 0.5;
        const TO_FORGIVE_A_MARK: f32 = 0.95;
        const UNDER_A_LINE: f32 = 0.02;
        /// Twins differ by up to so many times as much as the usual ones do.
        const WITHIN_NOISE: f32 = 2.5;
        let Standing { sizes, members, .. } = counts.standing;
        let are_even = groups.iter().all(|&group| sizes[group].is_multiple_of(2));
        let is_crossed = |group: usize| {
            let cells: Vec<usize> = self.cells_of(&members[group]).collect();
            cells.len() == 2 && cells.iter().all(|&cell| link_line::leaves(self.survey, cell))
        };
        if self.survey.matching == Matching::Cross || !are_even || link.core < WITHIN_NOISE * counts.noise + GRAIN {
            USUALLY
        } else if is_crossed(groups[0]) != is_crossed(groups[1]) {
            UNDER_A_LINE
        } else {
            TO_FORGIVE_A_MARK
        }
    }

    fn cells_of(&self, members: &[usize]) -> impl Iterator<Item = usize> {
        members.iter().flat_map(|&member| self.lineup.members[member].cells.iter().copied())
    }

    fn finish(mut self) -> Grouping {
        let standing = self.standing();
        let cells = self.survey.occupied.len();
        let (mut certainty, mut best_link) = (vec![1.0; cells], vec![HOPELESS; cells]);
        let mut homes = vec![None; cells];
        for (index, member) in self.lineup.members.iter().enumerate() {
            for &cell in &member.cells {
                (certainty[cell], homes[cell]) = (self.certainty[index], Some(standing.homes[index]));
            }
        }
        for link in &self.links {
            for &cell in link.ends.iter().flat_map(|&end| &self.lineup.members[end].cells) {
                best_link[cell] = best_link[cell].max(link.log_odds);
            }
        }
        let groups = standing.members.iter().zip(standing.rivals()).map(|(members, rivals)| {
            let mut cells: Vec<usize> = self.cells_of(members).collect();
            cells.sort_unstable();
            Group { cells, rival: rivals.first().map_or(HOPELESS, |&(log_odds, _)| log_odds) }
        });
        Grouping { groups: groups.collect(), homes, certainty, best_link }
    }
}

impl Standing {
    /// For each group, the others that it was compared with and the log-odds by looks, best first.
    fn rivals(&self) -> Vec<Vec<(f32, usize)>> {
        let mut rivals = vec![Vec::new(); self.members.len()];
        for (&[a, b], links) in &self.between {
            rivals[a].push((links[0].log_odds, b));
            rivals[b].push((links[0].log_odds, a));
        }
        rivals.into_iter().map(|own| highest_first(own, |&(log_odds, _)| log_odds)).collect()
    }
}

/// What the sizes of the groups, and their other likely twins, say of joining two.
struct Counts<'a> {
    standing: &'a Standing,
    rivals: Vec<Vec<(f32, usize)>>,
    /// For each group, the log-odds that its cells are occupied.
    occupied: Vec<f32>,
    /// The sizes of the groups that are likely tiles.
    sizes: Vec<usize>,
    /// Grey levels by which the middles of most twins differ.
    noise: f32,
    picture_signs: Signs,
}

impl<'a> Counts<'a> {
    fn new(Joiner { survey, lineup, .. }: &Joiner, standing: &'a Standing) -> Self {
        let occupied = |members: &Vec<usize>| {
            let cells = members.iter().flat_map(|&member| &lineup.members[member].cells);
            log_odds(mean(cells.map(|&cell| survey.occupied[cell])))
        };
        let occupied: Vec<f32> = standing.members.iter().map(occupied).collect();
        let likely = || (0..occupied.len()).filter(|&group| occupied[group] > 0.0);
        let sizes: Vec<usize> = likely().map(|group| standing.sizes[group]).collect();
        let odd = sizes.iter().filter(|size| !size.is_multiple_of(2)).count();
        let mut signs = Signs::default();
        signs.flag("color tiles", survey.matching == Matching::Cross);
        signs.count("groups", sizes.len());
        signs.count("odd groups", odd);
        signs.count("lone tiles", sizes.iter().filter(|&&size| size == 1).count());
        signs.add("share of odd groups", share(odd, sizes.len()));
        signs.amounts("usual size", [0.5, 0.9].map(|part| quantile(sizes.iter().map(|&size| size as f32), part)));
        let inner = || likely().flat_map(|group| &standing.inner[group]);
        signs.amounts("usual distance", [0.5, 0.9].map(|part| quantile(inner().map(|link| link.whole), part)));
        signs.amounts("usual distance", [0.5, 0.9].map(|part| quantile(inner().map(|link| link.core), part)));
        signs.count("links within groups", inner().count());
        let rivals = standing.rivals();
        let nearest_rivals = likely().filter_map(|group| rivals[group].first()).map(|&(log_odds, _)| log_odds);
        signs.add("usual rival", median(nearest_rivals));
        let noise = median(survey.likely_tiles().into_iter().map(|cell| survey.copies.nearest[cell].core));
        Self { standing, rivals, occupied, sizes, noise, picture_signs: signs }
    }

    fn signs(&self, groups: [usize; 2], links: &[Link]) -> Signs {
        let Standing { sizes, inner, .. } = self.standing;
        let mut signs = self.picture_signs.clone();
        let odds = || links.iter().map(|link| link.log_odds);
        signs.series("twins", [links[0].log_odds, mean(odds()), odds().fold(f32::MAX, f32::min)]);
        signs.count("links", links.len());
        signs.amounts("distance", [links[0].whole, links[0].core]);

        let [small, large] = if sizes[groups[0]] <= sizes[groups[1]] { groups } else { [groups[1], groups[0]] };
        let as_large = |size: usize| share(self.sizes.iter().filter(|&&other| other == size).count(), self.sizes.len());
        signs.add("groups as large as both", as_large(sizes[small] + sizes[large]));
        signs.series("occupied", ascending(groups.map(|group| self.occupied[group])));
        for (own, other) in [(small, large), (large, small)] {
            signs.count("size", sizes[own]);
            signs.flag("odd", !sizes[own].is_multiple_of(2));
            signs.add("groups as large", as_large(sizes[own]));
            signs.amount("distance within", inner[own].iter().map(|link| link.core).fold(0.0, f32::max));
            let mut rivals = self.rivals[own].iter().filter(|&&(_, rival)| rival != other);
            let best = [rivals.clone().next(), rivals.find(|&&(_, rival)| !sizes[rival].is_multiple_of(2))];
            signs.series("best rival, and odd rival", best.map(|rival| rival.map_or(log_odds(0.0), |rival| rival.0)));
        }
        signs.flag("both odd", groups.iter().all(|&group| !sizes[group].is_multiple_of(2)));
        signs
    }
}
