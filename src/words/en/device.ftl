# What goes wrong with a device, and what `llk doctor` finds.

## What has the focus

focus-lock-screen = the lock screen
focus-reported-lock-screen = the lock screen (if none shows, give --ignore-lock-screen)
focus-no-window = no window
focus-person-with-mouse = a person with the mouse
focus-another-window = another window

## Any device

device-interrupted = interrupted
device-claimed = another llk is already playing on { $device }, and two would spoil each other's moves. Stop that one first
device-claim-unchecked = cannot check that no other llk plays on { $device }: { $path }: { $cause }

## The adb server

adb-no-answer = no answer in time
adb-connection-closed = the connection closed
adb-endless-output = endless output
adb-foreign-answer = the answer is not adb's
adb-bad-address = the adb server's address { $address } is no known host and port. Check ADB_SERVER_SOCKET, ANDROID_ADB_SERVER_ADDRESS and ANDROID_ADB_SERVER_PORT
adb-server-silent = no adb server answers at { $server } ({ $cause }). Restart it with `adb kill-server`; on another computer, start it with `adb -a nodaemon server`
adb-bad-socket = ADB_SERVER_SOCKET is { $socket }. Set it to tcp:PORT or tcp:HOST:PORT
adb-server-starting = starting the adb server with { $program }
adb-server-not-started = the adb server did not start at { $server }. Run `adb start-server` to see why
adb-missing = no adb server runs at { $server }, and adb was not found. For an emulator, start it first. Otherwise install Android's platform tools (https://developer.android.com/tools/releases/platform-tools) and put adb on the PATH, or set ADB to its path
adb-bad-ports = { $variable } is { $list }. Set it to ports with commas between them, or to none
adb-no-list = the adb server at { $server } lists no devices ({ $cause }). Run `adb kill-server`

## Reaching a device

adb-no-device = no device is connected. Plug in a phone with USB debugging on, or start an emulator with adb on in its settings; if it has an unusual port, give --device 127.0.0.1:PORT
adb-several-devices = several devices are connected. Give --device one of: { $devices }
adb-cannot-connect = adb cannot connect to { $serial } ({ $answer }). Start the emulator, turn on adb in its settings and check the port
adb-link-lost = lost the link to { $serial } ({ $cause }). Check the cable, or restart the emulator
adb-not-connected = device { $serial } is not connected. Plug in a phone with USB debugging on, or start an emulator with adb on in its settings
adb-unauthorized = device { $serial } is unauthorized. Unlock it and accept the "Allow USB debugging?" prompt
adb-offline = device { $serial } is offline. Plug it in again or restart the emulator, or run `adb kill-server`
adb-no-permission = adb has no permission to use { $serial }. Install Android's udev rules and join the plugdev group
adb-same-serial = several devices answer to { $serial }. Unplug all but one
adb-commands-closed = device { $serial } is listed, but takes no commands. In BlueStacks, turn on Settings, Advanced, Android Debug Bridge. Any other device must be fully started and run Android 5 or later
adb-refused = device { $serial } refused a request ({ $refusal }). It must be fully started and run Android 5 or later
adb-or-others = { $problem }. Or give --device one of: { $devices }
adb-asking-focus = asking for the focused window: { $cause }

## Captures

no-such-display = the device has no display { $wanted }. Give --display a number from 0 to { $last }
display-out-of-reach = the app in front is on display { $display }, which this Android lets no screenshot show, as with a cast or simulated screen. Move the game to the main screen, or give --display
display-blank = { $cause }. The game is on display { $display }: if that is a cast or simulated screen, move the game to the main one
capture-crashed = a capture crashed
capture-black = the screen capture is black. Wake and unlock the device. On a foldable, pick the screen with --display. An app that forbids screenshots (FLAG_SECURE) cannot be played
capture-failed = the screen capture failed: { $cause }. Wake and unlock the device. On a foldable, pick the screen with --display. An app that forbids screenshots (FLAG_SECURE) cannot be played
capture-broke-off = a capture broke off: { $cause }
capture-unusable = the { $method } screen capture is unusable: { $cause }. { $remedy }
capture-use = Use --capture { $method }
capture-lower-resolution = Lower the screen's resolution
capture-ask-doctor = Run `llk doctor` to find a capture method that works
screencap-empty = it is empty
screencap-only-text = it holds only the text { $text }
screencap-unrecognised = it is neither a raw screencap dump nor a PNG
screencap-pixel-format = its pixel format ({ $format }) is not one that llk reads
screencap-too-large = it claims { $width }x{ $height } pixels, past the limit of { $limit }
screencap-cut-off = it ends after { $got } of { $expected } bytes
screencap-too-long = it is longer than its header says
screencap-broken-png = its PNG data is broken: { $cause }

## Taps

taps-refused = the device refuses taps from adb (INJECT_EVENTS permission). In its developer options, turn on "USB debugging (Security Settings)", then reboot it
input-failed = the device's `input` command failed with { $output }. Try --input monkey, or leave out --display
taps-shell-closed = the shell for taps closed
taps-slow = each tap takes about { $millis } ms on this device; --input monkey is much faster
taps-tool-failed = { $tool }: { $cause }
taps-time-out = taps time out on { $serial }: `{ $tool }` gave no answer for { $seconds } s, as when the game hangs. Restart the game, or else the device
monkey-main-display-only = it reaches only the main display
monkey-given-up = monkey does not work here ({ $cause }); tapping with `input` instead
monkey-left-running = monkey may still be running and change auto-rotate; a reboot ends it. The cause: { $cause }
monkey-no-port = it did not open its port
monkey-answered = it answered { $answer }
monkey-exited = it exited: { $output }
monkey-tap-refused = the device refused a tap from monkey. If none arrives: In its developer options, turn on "USB debugging (Security Settings)", then reboot it
monkey-rotation-not-restored = monkey changed the device's auto-rotate setting, and the device refuses to have it changed back. Set it by hand in the quick settings; without --input monkey it is left alone

## Desktop windows

this-desktop = this desktop
desktop-silent = the desktop does not answer when asked for a capture
window-too-large = the window { $title } has more than { $limit } pixels. Make it smaller
window-closed = the window { $title } was closed
window-hidden = the window { $title } is minimised or hidden. Bring it into view
window-moving = the window { $title } keeps moving
window-capture-cut-off = the window's capture is cut off
window-none-open = no window is open on this desktop. Start the game first
window-no-match = no window has { $text } in its title. Give --window part of one of these:{ $titles }
window-several-match = several windows have { $text } in their title. Give --window more of it, or close the others:{ $titles }
window-off-screen = the window is beyond the screen's edge. Bring it into view
desktop-wayland = --window does not work on Wayland, which lets no program see or click another's window. Log in to an X11 (Xorg) session, or run the game and llk inside Xephyr with WAYLAND_DISPLAY unset
x11-missing = --window needs a desktop, and no X server answers ({ $cause }). Run llk in the game's desktop session, or set DISPLAY
x11-failed = the X server failed ({ $cause }). Check that the desktop session is still running
x11-no-xtest = llk cannot click on this X server. Turn on its XTEST extension
windows-denied = cannot { $action } ({ $cause }). Unlock the computer; if the game runs as administrator, llk must too
windows-capture = capture the screen
windows-use-mouse = use the mouse
macos-needs-screen-recording = --window needs the Screen Recording permission. Give it to your terminal in System Settings, under Privacy & Security, then restart the terminal
macos-needs-accessibility = --window needs the Accessibility permission. Give it to your terminal in System Settings, under Privacy & Security, then restart the terminal
macos-notices = macOS shows notices only once Script Editor may send them: allow that in System Settings, under Notifications
macos-no-mouse = macOS gives no access to the mouse. Run llk in a desktop session
macos-no-picture = macOS gives no picture of the window. From macOS 15 it asks again and again whether your terminal may record the screen, so allow that. It may also have withdrawn the way of capturing that llk uses: then play on a phone or an emulator, without --window

## Recordings

recording-io = cannot use { $path }: { $cause }
recording-occupied = { $folder } holds files that are no recording. Record into a new or empty folder
recording-busy = another llk is recording into { $folder }. Record into another folder
recording-is-none = { $folder } is no recording. Give a folder that `llk play --record` wrote
recording-too-new = { $folder } is a recording of format { $version }. Update llk to read it
recording-damaged = { $path } is damaged: { $problem }. Copy or record it again
recording-too-large = it is larger than { $megabytes } MB
recording-bad-line = line { $number } cannot be read
recording-stops = the recording stops here: { $cause }
recording-at-limit = it has reached its size limit
recording-cut-short = { $path } is cut short, so the replay ends at { $seconds } s

## llk doctor

doctor-pass = ok
doctor-note = note
doctor-fail = FAIL
doctor-device = device
doctor-displays = displays
doctor-window = window
doctor-capture = capture
doctor-input = input
doctor-focus = focus
doctor-board = board
doctor-text = text
doctor-server = server at { $address }
doctor-may-click = llk may use the mouse
doctor-window-covered = the window is covered. Bring it to the front
doctor-window-in-view = the window is in view
doctor-window-partly-covered = part of the window is covered or off the screen, and will not be clicked
doctor-api-level = API level { $level }
doctor-touch-size = taps counted in { $width }x{ $height }
doctor-and = { $first }, { $next }
doctor-display = { $number } (id { $id })
doctor-display-in-use = { $number } (id { $id }, in use)
doctor-pick-display = { $list }. If llk sees the wrong one, give --display NUMBER
doctor-capture-time = { $method } { $millis } ms
doctor-fastest = the fastest is { $method }
doctor-fastest-flag = the fastest is { $method } (--capture { $method })
doctor-fastest-narrowly = the fastest is { $method }, but so narrowly that `llk play` keeps { $kept } to spare the device
doctor-input-slow = { $millis } ms a call, which is slow. Play with --input monkey
doctor-input-time = { $millis } ms a call
doctor-other-app = { $app } has it, but the config names { $game }. Open the game
doctor-system-window = { $window } has it, so llk would tap nothing. Unlock the device and open the game
doctor-focus-unknown = the device does not say which app is in front
doctor-no-board = no board here: { $cause }. Open a level of the game. If one is showing, give --grid and --bounds
doctor-board-read = { $rows }x{ $cols }, { $tiles } tiles of { $kinds } kinds
doctor-color-tiles = this looks like Color Tiles. If it is, add --rules cross
doctor-doubtful = doubtful cells: { $count }. `llk calibrate` draws them

## llk demo

demo-cannot-film = cannot film: { $cause }
demo-ignores-bounds = --bounds is ignored: the simulated game places its own board
demo-no-such-board = no such board can be cleared: give a larger --grid
demo-cannot-write = cannot write { $path }
