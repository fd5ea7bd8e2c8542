# The page of `--watch`.
# The page's own files use those that start with `page-`, which can take no values.

page-other-language = English
page-pause = 暂停
page-resume = 继续
page-stop = 停止
page-save = 保存
page-cancel = 取消
page-saved = 已保存。
page-screen = 手机画面
page-overlay = 显示识别结果
page-key-path = 下一步
page-key-doubt = 不确定
page-boards-won = 已过关
page-tiles-left = 剩余方块
page-pace = 每秒消除
page-time = 用时
page-progress = 本盘进度
page-lessons = 已经学到的
page-no-lessons = 还没有。llk 会边玩边学规则。
page-history = 记录
page-no-history = 还没有。
page-controls = 最近读到的按钮
page-no-controls = 没有找到按钮。
control = （{ $way }）：{ $verdict }
control-chosen = llk 的选择
page-fetch-models = 下载
page-decline-models = 不用了
open-whole-address = 请打开 llk 显示的完整地址。

## What llk is doing

page-badge-looking = 寻找中
page-badge-playing = 进行中
page-badge-waiting = 等待中
page-badge-asking = 需要你
page-badge-paused = 已暂停
page-badge-reconnecting = 重连中
page-badge-lost = 已断开
page-badge-editing = 编辑中
page-badge-ended = 已结束
page-looking = 正在寻找棋盘
page-looking-why = llk 会先核对识别结果，再开始点击。
playing = 正在玩第 { $number } 盘
playing-why = llk 按规划好的顺序消除，并对照画面核对每一步。
paused = 已暂停
paused-why = 除了你点的地方，llk 不会点击，但游戏自己的计时不会停。如果关闭本页，llk 的等待时限会重新生效。
between-boards = 正在等待下一盘
no-lives = 正在等待体力恢复
given-up = 正在等待本关结束
covered = 棋盘被挡住了
unreadable = 有些方块看不清
dead-end = 没有可以消除的了
frozen = 画面卡住了
dark = 屏幕变暗了
taps-unanswered-why = 游戏对点击没有反应。画面一变，llk 就会继续。
other-window = 游戏不在前台
other-window-why = 回到游戏之前，llk 不会点击。
goes-on-alone = 你不需要操作。如果想自己点，请先暂停。
ask-way-on = 请点击能继续的按钮
ask-way-on-why = llk 找不到可以放心点的按钮。如果画面上有棋盘，请用“框选棋盘”。
ask-covered-why = 如果它不会自己消失，请点击能关闭它的地方。
ask-unreadable-why = 如果有东西挡在棋盘上，请移开它，或点击能关闭它的地方。
ask-dead-end-why = 如果游戏不会自动洗牌，请点击洗牌按钮。
ask-spent = 按钮的点击次数已用完
ask-spent-why = 请在“教过的按钮”中调高“最多点击”，或者只点这一次。
ask-consent = 这需要你来决定
ask-consent-why = llk 从不替你同意条款或登录。请在手机上操作，或者只点这一次。
no-answer = 手机没有响应
no-answer-why = llk 正在重新连接，请检查数据线。
page-lost = 与 llk 的连接已断开
page-lost-why = 本页会继续重试。重新运行 llk 后，请打开新的地址。
ended = 运行已结束
ended-why = 可以关闭本页了。用 `llk log` 可以再次查看这次运行。

## Buttons

page-buttons = 教过的按钮
page-no-buttons = 还没有。llk 不知道该点哪里时，会请你点一下。
page-name = 名称
page-dead-end = 仅在死局时
page-budget = 最多点击
page-adjust = 调整
page-remove = 删除
page-removed = 已删除。
page-undo = 撤销
page-a-click = 点击画面时
page-click-teach = 点击并记住这个按钮
page-click-dead-end = 点击并记住，仅在死局时使用
page-click-once = 只点这一次
page-tapped = 已点击。
taught = 已保存为“{ $name }”，下次 llk 会自己点。
taught-tile = 已保存为“{ $name }”，但它是棋盘的一部分。如果不是按钮，请删除。
page-adjusting = 请拖动方框，使它贴合按钮
page-adjusting-why = 把文字或图标框在里面，把背景留在外面。
region-off-screen = 这个区域超出了 { $width }x{ $height } 的画面
point-off-screen = 这个点在 { $width }x{ $height } 的画面之外
nothing-at-point = 那里没有文字或图标：请对准按钮的中间
region-too-small = 区域的宽和高都至少要有 { $least } 像素
region-too-plain = 这个区域没有足够的特征，下次认不出来：请框住按钮的文字或图标
picture-unlike-region = 图片的大小与区域不符

## The board's grid

page-mark-board = 框选棋盘
page-marking = 请拖出一个框，框住棋盘
page-marking-why = 相同的方块应当标有相同的数字。确认无误后请保存。
page-rows = 行数
page-cols = 列数
page-auto = 自动
board-read = 识别出 { $rows }×{ $cols } 格，共 { $tiles } 个方块。
page-forget-grid = 清除网格
page-grid-forgotten = 已清除保存的网格，llk 会自己寻找下一盘棋盘。

## Refusals

page-unreachable = llk 没有响应。
refused-screen-changed = 画面已经变了，请再试一次。
refused-no-button = 没能记住按钮。{ $cause }。
refused-no-board =
    框内没有识别出棋盘：{ $cause }。
    请沿方块的外边缘框选，或者填写行数和列数。
refused-not-showing = 请先让手机显示这个按钮，再来调整。
refused-unknown-button = 这个按钮已被删除。
refused-name-taken = 已经有一个按钮叫“{ $name }”。
refused-bad-name = 名称应为 1 到 64 个可见字符。
refused-bad-budget = “最多点击”应为不超过一百万的整数，留空表示不限。
refused-bad-grid-size = 行数和列数应为 1 到 { $most } 的整数。
refused-half-grid-size = 行数和列数请都填写，或者都留空。
refused-not-saved = 没有保存成功：{ $cause }
refused-malformed = llk 无法理解这个请求：{ $cause }
