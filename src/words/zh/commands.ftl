# What the commands print that do not play: solve, calibrate, teach, replay and memory.

count-tiles = { $count } 个方块
count-moves = { $count } 步
cannot-read = 无法读取 { $file }
cannot-write = 无法写入 { $file }
double-click =
    llk 需要在命令行中运行，不能直接双击：
      1. 启动模拟器或连上手机，打开游戏。
      2. 在 llk.exe 所在文件夹的地址栏中输入  cmd  并按回车。
      3. 输入  llk play  并按回车。如果失败，运行  llk doctor  可以查明原因。
    如果游戏在浏览器或其他窗口中：llk play --window 窗口标题
    按回车关闭本窗口。

## Reading a picture

board-described = { $size } 的棋盘，{ $tiles }，共 { $kinds } 种
board-bounds = { $board }，边界 { $bounds }
cells-doubtful = 识别没有把握的格子
cells-unpaired = 找不到另一半的方块
no-board-here = 这里没有棋盘：{ $seen }
saved-grid-misfit = 保存的网格（{ $screen } 画面上的 { $grid }）与这张图不符，已重新寻找棋盘；`llk calibrate` 可以保存新的网格
grid-drawn = { $picture } 画出了你指定的网格
grid-saved =
    网格已保存到 { $config }。
    请查看 { $picture }：相同的方块应当标有相同的数字。
advice-cross = 这看起来是十字消除：如果是，请加上 --rules cross
advice-check-grid = 请检查网格：--grid 是“行数x列数”，--bounds 是格子外边缘的像素坐标。两者都不给时，llk 会自己寻找棋盘。
advice-give-grid = 如果画面上有棋盘，请手动指定网格：--grid 行数x列数 --bounds 左,上,右,下（格子外边缘的像素坐标）。
advice-new-grid = 保存的网格也不合适。{ advice-give-grid }

## llk solve

moves-heading = 步骤，坐标为（行,列），从 0 数起：
move-kind = 第 { $kind } 种
move-removes = 消除 { $cells }
advice-match = 如果其中有些可以互相消除（比如麻将的花牌），请逐组指明：--match "{ $cells }"
solved = { $moves }即可全消。
solved-but-unpaired = { $moves }即可消完，只剩下找不到另一半的 { $left }。
unsolvable = 这一盘无法全消。找到的最好解法会剩下 { $left }。
unsolvable-as-read = 按识别结果，这一盘无法全消；--annotate 可以标出没有把握的格子。最好的解法会剩下 { $left }。
solver-gave-up = 没能在限定时间内全消。找到的最好解法会剩下 { $left }；调大 --budget-ms 也许更好。

## llk replay

replay-same = llk 的决定与录像一致：同样的 { $taps } 次点击。
replay-differs = 同样的 { $taps } 次点击之后出现了分歧：{ $difference }。
replay-frames = 到此为止的画面保存在 { $folder }

## llk memory

memory-empty = { $file } 中还没有记住任何游戏。
memory-heading = { $file } 中记住的游戏，最近的在前：
memory-unknown-app = 未知应用
memory-forgot = 已忘记第 { $number } 个游戏。
memory-cleared = 已忘记所有游戏。
memory-no-such-game = 没有这个编号的游戏：`llk memory` 可以列出
memory-not-kept = 无法记住这个游戏：{ $file }：{ $cause }

## llk teach

teach-on-board = 这是棋盘的一部分，llk 自己会点；如果它不是按钮，请用 --remove 删除
teach-saved =
    已在 { $config } 中{ $replaced ->
        [true] 替换
       *[false] 保存
    }按钮“{ $name }”。
    请查看 { $picture }：图中应当只有这个按钮。
teach-removed = 已从 { $config } 中删除按钮“{ $name }”。
teach-no-such-button = { $config } 中没有按钮“{ $name }”：{ $advice }
teach-did-you-mean = 是不是“{ $name }”？
teach-see-list = `llk teach --list` 可以列出已有的按钮
teach-none = { $config } 中还没有教过的按钮。
teach-showing = 位于 { $x },{ $y }
teach-nearly-showing = 不在画面上，但有个东西很像它
teach-not-showing = 不在画面上
teach-at-dead-ends = 死局时
teach-after-win = 过关后
teach-after-loss = 失败后
teach-between-boards = 两盘之间
teach-in-app = { $when }，仅限 { $app }
teach-budget = { $when }，最多点 { $taps } 次
teach-order = { $when }，顺序 { $order }
teach-place = { $fixed ->
        [true] 仅限
       *[false] 取自
    } { $screen } 画面的 { $region }
