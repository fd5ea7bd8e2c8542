# A run on the terminal.

verbatim = { $text }
list = { $first }；{ $next }
lines =
    { $first }
    { $next }

frames-not-saved = 无法把画面保存到 { $folder }：{ $cause }
frames-saved = 最后几帧画面保存在 { $folder }
error = 错误:
warning = 警告:
watch-at = 在浏览器中打开 { $address }

time-seconds = { $seconds } 秒
time-minutes = { $minutes } 分 { $seconds } 秒
time-hours = { $hours } 小时 { $minutes } 分

## As it goes

board-found = 第 { $number } 盘：{ $size }，共 { $tiles } 个方块{ $cross ->
        [true] ，十字消除
       *[false] {""}
    }
grid-misfit = 保存的网格与画面不符，已重新寻找棋盘
played-as-color-tiles = 这看起来是十字消除，将按它的规则来玩；如果不是，请加上 --rules link
looks-like-color-tiles = 这看起来是十字消除：如果是，请改用 --rules cross
plan-clears = 已规划好全消，共 { $moves } 步
plan-impossible = 按识别结果无法全消，将剩下 { $tiles } 个方块
plan-gave-up = 还没找到全消的解法，将剩下 { $tiles } 个方块
tile-tapped = 点击第 { $row } 行第 { $col } 列
tiles-left = 还剩 { $tiles } 个方块
learnt = 学到：{ $lesson }
remembered = 记得：{ $lessons }
move-failed = 有一步没有生效
pair-refused = 游戏不接受一对看起来相同的方块
board-changed = 棋盘变了，正在重新规划
waiting = 等待中：{ $reason }
button-tapped = 点击了按钮“{ $name }”
control-tapped = 点击了按钮“{ $name }”（{ $way }）
back-key = 按下返回键关闭广告
revived = { $app } 已闪退，已重新启动
reconnecting = 正在重新连接。
link-restored = 已重新连接

## Summaries

board-won = 过关，消除 { $tiles } 个方块
board-lost = 失败，{ $tiles } 个方块还剩 { $left } 个
board-left = 结果不明，{ $tiles } 个方块还剩 { $left } 个
board-summary = 第 { $number } 盘：{ $result }，用时 { $time }，点击 { $taps } 次{ $failed ->
        [0] {""}
       *[other] ，{ $failed } 步未生效
    }
run-summary = 共过 { $boards } 关，用时 { $time }，点击 { $taps } 次。
dry-run-summary = 试运行：规划了 { $moves } 步，没有点击。

## Calling a person. The first two become part of a script, so they hold no quote and no value.

alert-waiting = llk 需要你来处理。
alert-stopped = llk 已停止。
notice-failed = 无法显示通知：{ $cause }；需要安装 { $program }，或改用 --notify bell
notify-failed = --notify：{ $program } 运行失败：{ $cause }
notify-too-slow = 超过 { $seconds } 秒，已被终止
