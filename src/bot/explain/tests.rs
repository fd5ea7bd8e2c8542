use super::*;
use crate::bot::Settings;
use crate::bot::belief::{Change, Tap, Trace, after_pairs};
use crate::bot::learn::{Knowledge, Profile, Traits};
use crate::game::Rules;

const BOARD: [i32; 10] = [1, 1, 2, 2, 3, 4, 3, 4, 5, 5];

/// What `view` means `age` ms after the taps on the first `pairs`, in a game whose matches take 150 ms.
fn explained(pairs: usize, view: &[i32], age: u64, steady: bool) -> Explanation {
    explained_to(&after(pairs), Some(Duration::ZERO), view, age, steady)
}

fn after(pairs: usize) -> Belief {
    after_pairs(&Board::from_rows(&[BOARD]), &[[(0, 0), (0, 1)], [(0, 2), (0, 3)]][..pairs], &Rules::default())
}

fn explained_to(belief: &Belief, lock: Option<Duration>, view: &[i32], age: u64, steady: bool) -> Explanation {
    let settings = Settings { lock, ..Settings::default() };
    let mut game = Knowledge::new(&settings, Profile::default());
    (0..10).for_each(|_| game.move_worked(None, Some(millis(120)), Some(millis(170))));
    let view = View::of(&[view], belief.taps().last().map_or(millis(1000), |tap| tap.at) + millis(age), steady);
    let (rules, traits) = (Rules::default(), &mut Traits::new(&Board::from_rows(&[BOARD])));
    // The tapped kinds are known to be no obstacles.
    belief.moves().for_each(|(attempt, _)| traits.cleared(&attempt.intent, belief.tiles()));
    let mismatches = game.mismatch_odds();
    explain(
        belief,
        &view,
        &Odds {
            rules,
            slides: &[],
            traits,
            pace: &game.pace,
            mismatches,
            marks: 0.9,
            stains: 0.05,
            hovers: 0.0,
            jams: 0.2,
            is_play_held_up: false,
        },
    )
}

#[track_caller]
fn settled(pairs: usize, view: &[i32]) -> Settlement {
    match explained(pairs, view, 900, true).verdict {
        Verdict::Settled(settlement) => *settlement,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_frame_confirms_the_moves_that_it_shows_and_no_more() {
    for (view, over) in [(BOARD, 0), ([0, 0, -2, 9, 3, 4, 3, 4, 5, 5], 2), ([0, 0, 0, 0, 3, 9, 3, 4, 5, 5], 4)] {
        let explanation = explained(2, &view, 0, false);
        assert!(matches!(explanation.verdict, Verdict::OnTrack) && explanation.taps_over == over, "{explanation:?}");
    }
}

#[test]
fn the_mark_tells_which_tap_was_lost() {
    for (view, lost) in [([1, -1, 2, 2, 3, 4, 3, 4, 5, 5], 0), ([-1, 1, 2, 2, 3, 4, 3, 4, 5, 5], 1)] {
        let settlement = settled(1, &view);
        assert_eq!(settlement.selection.likeliest(), Some(Cell::new(0, 1 - lost)));
        assert!(settlement.made.is_empty() && settlement.faults[lost].lost > 0.3, "{settlement:?}");
    }
}

#[test]
fn a_pair_that_stays_unmarked_was_refused() {
    assert!(settled(1, &BOARD).faults[1].refused > 0.7);
}

#[test]
fn a_later_move_that_worked_tells_what_a_mismatch_does() {
    let settlement = settled(2, &[1, 1, 0, 0, 3, 4, 3, 4, 5, 5]);
    assert_eq!((settlement.made.len(), settlement.as_meant < 2), (1, true));
    assert!(settlement.mismatches.is_some_and(|[_, moves, keeps]| moves > 0.5 && keeps < 0.01), "{settlement:?}");
}

#[test]
fn the_screen_outranks_the_belief_once_it_holds_still() {
    let shuffled = [0, 0, 5, 3, 4, 2, 3, 5, 4, 2];
    assert!(matches!(explained(1, &shuffled, 900, false).verdict, Verdict::Unsettled));
    let settlement = settled(1, &shuffled);
    assert_eq!((settlement.made.len(), settlement.changed), (1, Some(Board::from_rows(&[shuffled]))));
}

#[test]
fn a_dialog_is_no_move() {
    assert!(matches!(explained(1, &[0, 0, 0, 9, 9, 0, 0, 9, 5, 5], 900, true).verdict, Verdict::Covered));
}

#[test]
fn tiles_that_cannot_be_made_out_are_not_gone_before_their_time() {
    assert_eq!([60, 400].map(|age| explained(1, &[9, 9, 2, 2, 3, 4, 3, 4, 5, 5], age, true).taps_over), [0, 2]);
}

#[test]
fn one_lock_swallows_both_taps() {
    let Verdict::Settled(settlement) =
        explained_to(&after(2), None, &[0, 0, 2, 2, 3, 4, 3, 4, 5, 5], 900, true).verdict
    else {
        panic!("it is not settled");
    };
    assert!(settlement.faults[2..].iter().all(|faults| faults.lost > 0.9), "{settlement:?}");
    assert_eq!(settlement.selection.likeliest(), None);
}

#[test]
fn a_tile_that_broke_beside_a_confirmed_match_is_seen_gone_later() {
    let mut belief = after(2);
    belief.apply(Change::Confirmed { taps: 4, slide: Slide::default() });
    let verdict = |belief: &Belief| explained_to(belief, None, &[0, 0, 0, 0, 0, 4, 3, 4, 5, 5], 900, true).verdict;
    assert!(matches!(verdict(&belief), Verdict::Settled(settlement) if settlement.changed.is_some()));
    belief.settle_in_vain(Trace::default());
    assert!(matches!(verdict(&belief), Verdict::OnTrack), "a tile that was seen whole since is covered");
}

/// Two moves, of which the second may have come before the lock of the first was over.
fn after_an_early_move() -> Belief {
    let mut belief = Belief::new(after(2).tiles().clone());
    for (index, tap) in after(2).taps().iter().enumerate() {
        let at = millis([1000, 1040, 1200, 1260][index]);
        belief.apply(Change::Tapped(Tap { at, is_early: index > 1, ..tap.clone() }));
    }
    belief
}

#[test]
fn the_first_tap_of_an_early_move_is_known_to_have_counted_by_its_mark() {
    let was_in_time = |view: [i32; 10]| explained_to(&after_an_early_move(), None, &view, 0, false).was_in_time;
    assert_eq!([[0, 0, -2, 2, 3, 4, 3, 4, 5, 5], [0, 0, 2, 2, 3, 4, 3, 4, 5, 5]].map(was_in_time), [true, false]);
}

#[test]
fn a_mark_on_the_second_tile_alone_stops_play_even_in_a_frame_that_began_too_soon_to_show_it() {
    let verdict = |view: [i32; 10]| explained_to(&after_an_early_move(), None, &view, 10, true).verdict;
    assert!(matches!(verdict([0, 0, 2, -2, 3, 4, 3, 4, 5, 5]), Verdict::Unsettled));
    assert!(matches!(verdict([0, 0, 2, 2, 3, 4, 3, 4, 5, 5]), Verdict::OnTrack));
}
