# The page of `--watch`.
# The page's own files use those that start with `page-`, which can take no values.

page-other-language = 中文
page-pause = Pause
page-resume = Resume
page-stop = Stop
page-save = Save
page-cancel = Cancel
page-saved = Saved.
page-screen = The phone's screen
page-overlay = Show the reading
page-key-path = next move
page-key-doubt = in doubt
page-boards-won = Boards won
page-tiles-left = Tiles left
page-pace = Tiles a second
page-time = Time
page-progress = Progress on this board
page-lessons = What llk has learnt
page-no-lessons = Nothing yet. It learns the rules as it plays.
page-history = What happened
page-no-history = Nothing yet.
page-controls = Last read between boards
page-no-controls = No control was found.
control = ({ $way }): { $verdict }
control-chosen = llk's choice
page-fetch-models = Download
page-decline-models = No, thanks
open-whole-address = Open the whole address that llk printed.

## What llk is doing

page-badge-looking = Looking
page-badge-playing = Playing
page-badge-waiting = Waiting
page-badge-asking = Needs you
page-badge-paused = Paused
page-badge-reconnecting = Reconnecting
page-badge-lost = Offline
page-badge-editing = Editing
page-badge-ended = Ended
page-looking = Looking for a board
page-looking-why = llk checks what it reads before it taps.
playing = Playing board { $number }
playing-why = llk follows its plan, and checks each move against the screen.
paused = Paused
paused-why = llk taps nothing but what you click, and the game's own clock runs on. If you close this page, llk's time limits hold again.
between-boards = Waiting for the next board
no-lives = Waiting for a life
given-up = Waiting for the level to end
covered = Something covers the board
unreadable = Some tiles cannot be made out
dead-end = No move is left
frozen = The picture is frozen
dark = The screen has gone dark
taps-unanswered-why = The game does not answer taps. llk goes on when the screen changes.
other-window = The game is not in front
other-window-why = llk taps nothing until the game is back.
goes-on-alone = You need do nothing. To tap something yourself, pause first.
ask-way-on = Click what continues
ask-way-on-why = llk finds no safe way on. If a board is showing, use “Mark the board”.
ask-covered-why = If it does not go by itself, click what closes it.
ask-unreadable-why = If something lies on the board, move it away or click what closes it.
ask-dead-end-why = If the game does not reshuffle by itself, click its shuffle button.
ask-spent = A button has used up its taps
ask-spent-why = Raise its “Most taps” under “Taught buttons”, or tap it only this once.
ask-consent = This is for you to decide
ask-consent-why = llk never agrees to terms or logs in. Answer on the phone, or tap only this once.
no-answer = The phone does not answer
no-answer-why = llk is reconnecting. Check the cable.
page-lost = The link to llk is lost
page-lost-why = This page keeps trying. A new run has a new address.
ended = The run has ended
ended-why = You can close this page. `llk log` shows the run again.

## Buttons

page-buttons = Taught buttons
page-no-buttons = None. If llk finds no way on, it asks you for a click.
page-name = Name
page-dead-end = Dead ends only
page-budget = Most taps
page-adjust = Adjust
page-remove = Remove
page-removed = Removed.
page-undo = Undo
page-a-click = A click on the screen
page-click-teach = taps there and remembers the button
page-click-dead-end = taps there and remembers it for dead ends
page-click-once = taps only this once
page-tapped = Tapped.
taught = Saved as “{ $name }”. Next time llk taps it by itself.
taught-tile = Saved as “{ $name }”, but it is a piece of the board. Remove it if it is no button.
page-adjusting = Drag the box to fit the button
page-adjusting-why = Keep its text or icon inside, and the background outside.
region-off-screen = the region does not lie inside the { $width }x{ $height } screen
point-off-screen = the point does not lie inside the { $width }x{ $height } screen
nothing-at-point = there is no text or icon at that point: aim at the middle of the button
region-too-small = the region must be at least { $least } pixels each way
region-too-plain = the region is too plain to be known again: take in the button's text or icon
picture-unlike-region = the picture is not the size of the region

## The board's grid

page-mark-board = Mark the board
page-marking = Drag a box round the board
page-marking-why = Tiles that match should get the same number. If they do, save.
page-rows = Rows
page-cols = Columns
page-auto = auto
board-read = Read { $rows }×{ $cols } cells with { $tiles } tiles.
page-forget-grid = Forget the grid
page-grid-forgotten = The saved grid is forgotten. llk finds the next board by itself.

## Refusals

page-unreachable = llk does not answer.
refused-screen-changed = The screen has changed since. Try again.
refused-no-button = No button was made, as { $cause }.
refused-no-board =
    No board was read in that box: { $cause }.
    Draw it along the outer edges of the tiles, or give the rows and columns.
refused-not-showing = Bring this button up on the phone, and then adjust it.
refused-unknown-button = That button has been removed.
refused-name-taken = Another button is called “{ $name }”.
refused-bad-name = A name has 1 to 64 printable characters.
refused-bad-budget = “Most taps” is a whole number up to a million. Leave it empty for no limit.
refused-bad-grid-size = Rows and columns are whole numbers from 1 to { $most }.
refused-half-grid-size = Give both the rows and the columns, or neither.
refused-not-saved = It was not saved: { $cause }
refused-malformed = llk does not understand the request: { $cause }
