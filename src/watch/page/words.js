// Every phrase of the page, in English and in Chinese. `{name}` stands for a value.

/** @type {Record<string, [string, string]>} */
const PHRASES = {
  language: ["中文", "English"],
  pause: ["Pause", "暂停"],
  resume: ["Resume", "继续"],
  stop: ["Stop", "停止"],
  save: ["Save", "保存"],
  cancel: ["Cancel", "取消"],
  saved: ["Saved.", "已保存。"],
  screen: ["The phone's screen", "手机画面"],
  overlay: ["Show the reading", "显示识别结果"],
  keyPath: ["next move", "下一步"],
  keyDoubt: ["in doubt", "不确定"],
  markBoard: ["Mark the board", "框选棋盘"],
  rows: ["Rows", "行数"],
  cols: ["Columns", "列数"],
  auto: ["auto", "自动"],
  boardRead: ["Read {rows}×{cols} cells with {tiles} tiles.", "识别出 {rows}×{cols} 格，共 {tiles} 个方块。"],
  boardsWon: ["Boards won", "已过关"],
  tilesLeft: ["Tiles left", "剩余方块"],
  pace: ["Tiles a second", "每秒消除"],
  time: ["Time", "用时"],
  progress: ["Progress on this board", "本盘进度"],
  learnt: ["What llk has learnt", "已经学到的"],
  noLessons: ["Nothing yet. It learns the rules as it plays.", "还没有。llk 会边玩边学规则。"],
  log: ["What happened", "动态"],
  noLog: ["Nothing yet.", "还没有。"],

  buttons: ["Taught buttons", "教过的按钮"],
  noButtons: [
    "None yet. When llk waits, click the button that goes on.",
    "还没有。llk 等待时，点一下能继续的按钮即可。",
  ],
  name: ["Name", "名称"],
  deadEnd: ["Dead ends only", "仅在死局时"],
  budget: ["Most taps", "最多点击"],
  adjust: ["Adjust", "调整"],
  remove: ["Remove", "删除"],
  aClick: ["A click on the screen", "点击画面时"],
  clickTeach: ["taps there and remembers the button", "点击并记住这个按钮"],
  clickDeadEnd: ["taps there and remembers it for dead ends", "点击并记住，仅在死局时使用"],
  clickOnce: ["taps only this once", "只点这一次"],
  tapped: ["Tapped.", "已点击。"],
  taught: ["Saved as “{name}”. Next time llk taps it by itself.", "已保存为“{name}”，下次 llk 会自己点。"],
  taughtTile: [
    "Saved as “{name}”, but it is a piece of the board. Remove it if it is no button.",
    "已保存为“{name}”，但它是棋盘的一部分。如果不是按钮，请删除。",
  ],

  starting: ["Looking for a board", "正在寻找棋盘"],
  "starting.why": ["llk checks what it reads before it taps.", "llk 会先核对识别结果，再开始点击。"],
  "starting.badge": ["Looking", "寻找中"],
  playing: ["Playing board {board}", "正在玩第 {board} 盘"],
  "playing.why": [
    "llk follows its plan, and checks each move against the screen.",
    "llk 按规划好的顺序消除，并对照画面核对每一步。",
  ],
  "playing.badge": ["Playing", "进行中"],
  paused: ["Paused", "已暂停"],
  "paused.why": [
    "llk taps nothing but what you click. The game's own clock runs on.",
    "除了你点的地方，llk 不会点击。游戏自己的计时不会停。",
  ],
  "paused.badge": ["Paused", "已暂停"],
  waiting: ["Waiting", "正在等待"],
  "waiting.why": ["If the game needs a tap, click there on the screen.", "如果游戏需要点击，请在画面上点一下。"],
  "waiting.badge": ["Waiting", "等待中"],
  "waiting.no-board": ["Click what continues", "请点击能继续的按钮"],
  "waiting.no-board.why": [
    "llk sees no board, and no button that it knows. If a board is showing, use “Mark the board”.",
    "llk 没看到棋盘，也没看到认识的按钮。如果画面上有棋盘，请用“框选棋盘”。",
  ],
  "waiting.covered": ["Something covers the board", "棋盘被挡住了"],
  "waiting.covered.why": [
    "If it does not go by itself, click what closes it.",
    "如果它不会自己消失，请点击能关闭它的地方。",
  ],
  "waiting.unreadable": ["Some tiles cannot be made out", "有些方块看不清"],
  "waiting.unreadable.why": [
    "If something lies on the board, move it away or click what closes it.",
    "如果有东西挡在棋盘上，请移开它，或点击能关闭它的地方。",
  ],
  "waiting.dead-end": ["No move is left", "没有可以消除的了"],
  "waiting.dead-end.why": [
    "If the game does not reshuffle by itself, click its shuffle button.",
    "如果游戏不会自动洗牌，请点击洗牌按钮。",
  ],
  "waiting.other-window": ["The game is not in front", "游戏不在前台"],
  "waiting.other-window.why": ["llk taps nothing until the game is back.", "回到游戏之前，llk 不会点击。"],
  reconnecting: ["The phone does not answer", "手机没有响应"],
  "reconnecting.why": ["llk is reconnecting. Check the cable.", "llk 正在重新连接，请检查数据线。"],
  "reconnecting.badge": ["Reconnecting", "重连中"],
  lost: ["The link to llk is lost", "与 llk 的连接已断开"],
  "lost.why": [
    "This page keeps trying. A new run has a new address.",
    "本页会继续重试。重新运行 llk 后，请打开新的地址。",
  ],
  "lost.badge": ["Offline", "已断开"],
  ended: ["The run has ended", "运行已结束"],
  "ended.why": ["You can close this page.", "可以关闭本页了。"],
  "ended.badge": ["Ended", "已结束"],
  "ended.done.why": ["Every board that was asked for is cleared.", "要求的盘数已全部完成。"],
  "ended.interrupted.why": ["It was told to stop.", "已按要求停止。"],
  "ended.no-board.why": ["No board showed for too long.", "太久没有出现棋盘。"],
  "ended.stuck.why": ["llk could not go on with this board.", "llk 无法继续这一盘。"],
  "ended.device.why": ["The device failed, or stayed away.", "设备出错，或一直没有连上。"],
  board: ["Drag a box round the board", "请拖出一个框，框住棋盘"],
  "board.why": [
    "Tiles that match should get the same number. If they do, save.",
    "相同的方块应当标有相同的数字。确认无误后请保存。",
  ],
  "board.badge": ["Editing", "编辑中"],
  button: ["Drag the box to fit the button", "请拖动方框，使它贴合按钮"],
  "button.why": ["Keep its text or icon inside, and the background outside.", "把文字或图标框在里面，把背景留在外面。"],
  "button.badge": ["Editing", "编辑中"],

  "note.board": ["Board {number}: {rows}×{cols} cells", "第 {number} 盘：{rows}×{cols} 格"],
  "note.board-end.true": ["Cleared board {number} in {seconds} s", "第 {number} 盘完成，用时 {seconds} 秒"],
  "note.board-end.false": [
    "Board {number} ended with {remaining} tiles left",
    "第 {number} 盘结束，还剩 {remaining} 个方块",
  ],
  "note.grid-misfit": ["The saved grid does not fit, so the board was found again", "保存的网格不合适，已重新寻找棋盘"],
  "note.looks-like-color-tiles": ["This looks like Color Tiles", "这看起来是十字消除"],
  "note.plan.impossible": [
    "No full clear exists as read; the plan leaves {remaining} tiles",
    "按识别结果无法全消，将剩下 {remaining} 个方块",
  ],
  "note.plan.gave-up": [
    "No full clear found yet; the plan leaves {remaining} tiles",
    "还没找到全消的解法，将剩下 {remaining} 个方块",
  ],
  "note.surprise.move-failed": ["A move did not take", "有一步没有生效"],
  "note.surprise.pair-refused": ["The game refused a pair that looks alike", "游戏不接受一对看起来相同的方块"],
  "note.surprise.board-changed": ["The board changed, so llk planned again", "棋盘变了，已重新规划"],
  "note.button": ["Tapped “{name}”", "点击了“{name}”"],
  "note.link-lost": ["The link to the phone broke", "与手机的连接断开了"],
  "note.link-restored": ["Reconnected", "已重新连接"],
  "note.learnt.gravity.none": ["Tiles stay where they are", "方块不会移动"],
  "note.learnt.gravity.down": ["Tiles fall down", "方块向下落"],
  "note.learnt.gravity.up": ["Tiles slide up", "方块向上移"],
  "note.learnt.gravity.left": ["Tiles slide left", "方块向左移"],
  "note.learnt.gravity.right": ["Tiles slide right", "方块向右移"],
  "note.learnt.gravity.in-vertical": ["Tiles slide to the middle row", "方块上下向中间靠拢"],
  "note.learnt.gravity.out-vertical": ["Tiles slide to the top and bottom", "方块向上下两边分开"],
  "note.learnt.gravity.in-horizontal": ["Tiles slide to the middle column", "方块左右向中间靠拢"],
  "note.learnt.gravity.out-horizontal": ["Tiles slide to the sides", "方块向左右两边分开"],
  "note.learnt.gravity.in": ["Tiles slide to the centre", "方块向中心靠拢"],
  "note.learnt.gravity.out": ["Tiles slide to the corners", "方块向四角散开"],
  "note.learnt.gravity.shear-horizontal": ["The top half slides left, the bottom half right", "上半向左移，下半向右移"],
  "note.learnt.gravity.shear-vertical": ["The left half slides down, the right half up", "左半向下移，右半向上移"],
  "note.learnt.gravity-shifts.true": [
    "Slides cannot be foreseen, so llk looks after each pair",
    "方块的移动无法预料，所以每消一对就看一次",
  ],
  "note.learnt.edge-paths.true": ["Paths may run round the outside", "可以从外圈连线"],
  "note.learnt.edge-paths.false": ["Paths may not run round the outside", "不能从外圈连线"],
  "note.learnt.lock-ms": ["The game takes taps again {value} ms after a match", "消除后 {value} 毫秒才能再点"],
  "note.learnt.mismatch.clears": ["A mismatch clears the selection", "点错会取消选中"],
  "note.learnt.mismatch.moves": ["A mismatch moves the selection", "点错会改选后点的方块"],
  "note.learnt.mismatch.keeps": ["A mismatch keeps the first tile selected", "点错后，先点的方块仍保持选中"],
  "note.learnt.class": ["Kinds {value} match each other", "第 {value} 种可以互相消除"],
  "note.learnt.upside-down": [
    "Frames arrive upside down, so taps are turned to match",
    "画面是倒着的，点击位置已相应翻转",
  ],
  "note.learnt.obstacle": ["Kind {value} is an obstacle", "第 {value} 种是障碍物"],

  "refused.unreachable": ["llk does not answer.", "llk 没有响应。"],
  "refused.screen-changed": ["The screen has changed since. Try again.", "画面已经变了，请再试一次。"],
  "refused.no-button": [
    "There is too little there to know it again. Take in the button's text or icon, or tap only once.",
    "这里没有足够的特征，下次认不出来。请对准按钮的文字或图标，或者选“只点这一次”。",
  ],
  "refused.no-board": [
    "No board was read in that box. Draw it along the outer edges of the tiles, or give the rows and columns.",
    "框内没有识别出棋盘。请沿方块的外边缘框选，或者填写行数和列数。",
  ],
  "refused.not-showing": [
    "Bring this button up on the phone, and then adjust it.",
    "请先让手机显示这个按钮，再来调整。",
  ],
  "refused.unknown-button": ["That button has been removed.", "这个按钮已被删除。"],
  "refused.name-taken": ["Another button has that name.", "已有同名的按钮。"],
  "refused.invalid": ["That will not do: {message}", "输入无效：{message}"],
  "refused.not-saved": ["It was not saved: {message}", "没有保存成功：{message}"],
};

const LANGUAGES = ["en", "zh-CN"];
/** The choice is kept in the address, since each run has a port, and so a storage, of its own. */
let language = (location.hash.slice(1) || navigator.language).startsWith("zh") ? 1 : 0;

/**
 * @param {string} key
 * @param {string} otherwise What to say if there is no such phrase.
 * @param {Record<string, unknown>} [values]
 */
export function sayOr(key, otherwise, values = {}) {
  return PHRASES[key]?.[language].replace(/\{(\w+)\}/g, (_, name) => String(values[name])) ?? otherwise;
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 */
export function say(key, values) {
  return sayOr(key, key, values);
}

/**
 * Fills each element under `root` that names a phrase.
 * @param {ParentNode} root
 */
export function translate(root) {
  document.documentElement.lang = LANGUAGES[language];
  for (const element of root.querySelectorAll("[data-say]")) {
    element.textContent = say(element.getAttribute("data-say") ?? "");
  }
}

export function switchLanguage() {
  language = 1 - language;
  history.replaceState(null, "", `#${LANGUAGES[language]}`);
  translate(document);
}
