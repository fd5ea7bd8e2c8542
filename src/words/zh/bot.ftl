# What the bot learns, and why it waits or stops.

lesson-gravity = { $mode ->
        [down] 方块向下落
        [up] 方块向上移
        [left] 方块向左移
        [right] 方块向右移
        [in-vertical] 方块上下向中间靠拢
        [out-vertical] 方块向上下两边分开
        [in-horizontal] 方块左右向中间靠拢
        [out-horizontal] 方块向左右两边分开
        [in] 方块向中心靠拢
        [out] 方块向四角散开
        [shear-horizontal] 上半向左移，下半向右移
        [shear-vertical] 左半向下移，右半向上移
       *[none] 方块不会移动
    }
lesson-gravity-shifts = 方块的移动无法预料，所以每消一对就看一次
lesson-edge-paths = 可以从外圈连线
lesson-no-edge-paths = 不能从外圈连线
lesson-lock = 消除后 { $ms } 毫秒才能再点
lesson-mismatch-clears = 点错会取消选中
lesson-mismatch-moves = 点错会改选后点的方块
lesson-mismatch-keeps = 点错后，先点的方块仍保持选中
lesson-obstacle = 第 { $kind } 种是障碍物
lesson-class = 第 { $first } 种和第 { $second } 种可以互相消除
lesson-some-classes = 有些不同的方块也能互相消除
lesson-upside-down = 画面是倒着的，点击位置已相应翻转
lesson-none = 还没有

## Waits

wait-no-board = 画面上没有棋盘
wait-board-gone = 还剩 { $tiles } 个方块时棋盘不见了，这一关可能已结束或暂停
wait-covered = 棋盘被挡住了
wait-unreadable = 下一步要消的方块看不清
wait-dead-end = 剩下的 { $tiles } 个方块都连不上
wait-only-obstacles = 只剩下障碍物或看不清的格子
wait-other-window = 前台是别的窗口，不是游戏
wait-window = 前台是 { $window }，不是游戏
wait-paused = 已暂停
wait-frozen = 无论点哪里，画面都一动不动
wait-dark = 屏幕变暗了，点击没有反应
wait-near-miss = { $cause }；画面上有个东西很像按钮“{ $name }”，如果就是它，请重新教一次
wait-spent = { $cause }；看到了按钮“{ $name }”，但它的点击次数已用完
wait-held-back = { $cause }；没有点“{ $label }”，因为{ $why }
wait-led-nowhere = { $cause }；点过“{ $label }”，但没有效果
wait-no-lives = 体力已用完，llk 将在 { $time }后再试
wait-given-up = 放弃这一盘，等游戏结束本关：{ $why }

## Endings

stopped = 已停止：{ $reason }
ending-done = 要求的盘数已全部完成
ending-time-up = 设定的时间到了
ending-dry-run = 试运行已完成识别和规划
ending-interrupted = 收到了停止的指令
ending-losses = 连续输了 { $count } 关，再玩可能消耗体力；可用 --max-losses 放宽限制
ending-no-board = { $seconds } 秒内没有可以玩的棋盘：{ $seen }
ending-stuck = 无法继续：{ $why }
advice-teach = 如果游戏在等你点某个按钮，可以用 `llk teach` 或 `llk play --watch` 教给 llk。
advice-open-level = 请先打开一关。如果已经打开，`llk calibrate` 可以显示 llk 看到了什么，也可以手动指定网格。
advice-other-window = 请把游戏切到前台，再重新运行 llk。
advice-paused = 只有页面开着，才能一直暂停。
stuck-dead-end =
    { $reason }，游戏也没有自动洗牌
    如果有洗牌按钮，可以用 `--shuffles N` 允许 llk 使用它，或用 `llk teach --dead-end` 教给 llk。
stuck-covered = { $reason }；请把挡在棋盘上的东西移开
stuck-frozen = { $reason }；如果设备上的游戏还在动，请关闭录屏或投屏后重新连接，否则请重启游戏
stuck-dark = { $reason }；请关闭手机游戏助手的防误触锁屏
stuck-misread = 这一盘有超过 { $most } 步被游戏拒绝，多半是识别错了；`llk calibrate` 可以显示 llk 看到了什么
stuck-other-game = 这些图案不成对，最初几次点击也没有消除，这多半不是连连看
stuck-taps-ignored = 游戏对点击没有反应，长按也一样；请用手点一下试试，再运行 `llk doctor`
stuck-no-progress = 很久没有消除任何方块了
