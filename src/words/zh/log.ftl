# The log of a run.

log-heading = 记录 { $number }：llk { $command }，开始于 { $started }
log-dropped = 为节省空间，最早的 { $count } 条已删去，但仍计入总数。
log-waited = 等了 { $time }：{ $reason }
log-results = 过关 { $won }，失败 { $lost }，不明 { $unknown }
log-totals = 共 { $time }：{ $results }；点击按钮 { $buttons } 次；等待 { $waited }。
log-pictures = 按钮的图片在 { $folder }
log-is-running = 这次运行还在进行中。
log-was-killed = 记录到此中断：llk 被强行结束，或电脑关机了。
log-earlier = 更早的记录（用 `llk log 编号` 查看）：
log-running = 仍在运行
log-killed = 意外中断
log-ending = { $ending ->
        [done] 已完成
        [time-up] 时间到
        [dry-run] 试运行
        [interrupted] 手动停止
        [no-board] 没有棋盘
        [stuck] 无法继续
        [losses] 连续失败
        [device] 设备出错
       *[failed] 出错
    }

log-none = { $folder } 中还没有记录。每次运行 `llk play` 都会留下记录。
log-no-such-run = 没有这个编号：共有 { $count } 次记录，`llk log` 可以列出
log-no-home = 没有可以存放记录的主文件夹：请设置 HOME
log-unreadable = 无法读取 { $folder } 中的记录
log-newer = 它是更新版本的 llk 写的：请升级 llk
log-damaged = 第一行已损坏：请删除这个文件夹
log-not-kept = 无法写入这次运行的记录：{ $cause }
