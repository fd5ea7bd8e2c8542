# What goes wrong with a device, and what `llk doctor` finds.

## What has the focus

focus-lock-screen = 锁屏界面
focus-reported-lock-screen = 锁屏界面（如果并未锁屏，请加上 --ignore-lock-screen）
focus-no-window = 空白（没有任何窗口）
focus-person-with-mouse = 正在使用鼠标的人
focus-another-window = 另一个窗口

## Any device

device-interrupted = 已中断
device-claimed = 已有另一个 llk 在操作 { $device }，两个同时运行会互相干扰。请先停止那一个
device-claim-unchecked = 无法确认是否有别的 llk 在操作 { $device }：{ $path }：{ $cause }

## The adb server

adb-no-answer = 响应超时
adb-connection-closed = 连接已断开
adb-endless-output = 输出没有尽头
adb-foreign-answer = 回应不是来自 adb
adb-bad-address = adb 服务的地址 { $address } 不是有效的主机和端口。请检查 ADB_SERVER_SOCKET、ANDROID_ADB_SERVER_ADDRESS 和 ANDROID_ADB_SERVER_PORT
adb-server-silent = { $server } 上的 adb 服务没有响应（{ $cause }）。请用 `adb kill-server` 重启它；如果它在另一台电脑上，请用 `adb -a nodaemon server` 启动
adb-bad-socket = ADB_SERVER_SOCKET 的值是 { $socket }。请改成 tcp:端口 或 tcp:主机:端口
adb-server-starting = 正在用 { $program } 启动 adb 服务
adb-server-not-started = adb 服务未能在 { $server } 启动。运行 `adb start-server` 可以看到原因
adb-missing = { $server } 上没有 adb 服务，也找不到 adb。如果用模拟器，请先启动它；否则请安装 Android 平台工具（https://developer.android.com/tools/releases/platform-tools），把 adb 加入 PATH，或把环境变量 ADB 设为它的路径
adb-bad-ports = { $variable } 的值是 { $list }。请改成用英文逗号分隔的端口，或者 none
adb-no-list = { $server } 上的 adb 服务无法列出设备（{ $cause }）。请运行 `adb kill-server`

## Reaching a device

adb-no-device = 没有已连接的设备。请连接已开启 USB 调试的手机，或启动模拟器并在其设置中开启 adb；如果模拟器的端口不常见，请加上 --device 127.0.0.1:端口
adb-several-devices = 连接了多台设备。请用 --device 指定其中一台：{ $devices }
adb-cannot-connect = adb 无法连接 { $serial }（{ $answer }）。请启动模拟器，在其设置中开启 adb，并核对端口
adb-link-lost = 与 { $serial } 的连接中断（{ $cause }）。请检查数据线，或重启模拟器
adb-not-connected = 设备 { $serial } 未连接。请连接已开启 USB 调试的手机，或启动模拟器并在其设置中开启 adb
adb-unauthorized = 设备 { $serial } 尚未授权。请解锁它，并在“允许 USB 调试吗？”的提示中点“允许”
adb-offline = 设备 { $serial } 已离线。请重新插线或重启模拟器，或者运行 `adb kill-server`
adb-no-permission = adb 没有权限使用 { $serial }。请安装 Android 的 udev 规则，并加入 plugdev 用户组
adb-same-serial = 有多台设备都叫 { $serial }。请只保留一台
adb-commands-closed = 设备 { $serial } 在列表中，但不接受命令。如果是 BlueStacks（蓝叠），请在“设置 → 高级”中开启“Android 调试桥（ADB）”；其他设备须已完全开机，且系统为 Android 5 或更高
adb-refused = 设备 { $serial } 拒绝了请求（{ $refusal }）。它须已完全开机，且系统为 Android 5 或更高
adb-or-others = { $problem }。也可以用 --device 指定其中一台：{ $devices }
adb-asking-focus = 查询前台窗口时：{ $cause }

## Captures

no-such-display = 设备没有屏幕 { $wanted }。请给 --display 一个 0 到 { $last } 之间的数字
display-out-of-reach = 前台应用位于屏幕 { $display }（如投屏或模拟的辅助屏），这个 Android 版本无法对它截图。请把游戏移到主屏幕，或加上 --display
display-blank = { $cause }。游戏位于屏幕 { $display }：如果那是投屏或模拟的辅助屏，请把游戏移到主屏幕
capture-crashed = 截图时出错
capture-black = 截图是全黑的。请点亮并解锁设备；折叠屏可用 --display 选择屏幕。禁止截屏（FLAG_SECURE）的应用无法使用 llk
capture-failed = 截图失败：{ $cause }。请点亮并解锁设备；折叠屏可用 --display 选择屏幕。禁止截屏（FLAG_SECURE）的应用无法使用 llk
capture-broke-off = 截图中途断开：{ $cause }
capture-unusable = { $method } 方式的截图无法使用：{ $cause }。{ $remedy }
capture-use = 请改用 --capture { $method }
capture-lower-resolution = 请降低屏幕分辨率
capture-ask-doctor = 请运行 `llk doctor`，找出可用的截图方式
screencap-empty = 内容为空
screencap-only-text = 其中只有文字 { $text }
screencap-unrecognised = 它既不是 screencap 的原始数据，也不是 PNG
screencap-pixel-format = llk 无法读取它的像素格式（{ $format }）
screencap-too-large = 它有 { $width }x{ $height } 个像素，超过了上限 { $limit }
screencap-cut-off = 应有 { $expected } 字节，只收到 { $got } 字节
screencap-too-long = 数据比文件头声明的更长
screencap-broken-png = PNG 数据已损坏：{ $cause }

## Taps

taps-refused = 设备拒绝 adb 的点击（缺少 INJECT_EVENTS 权限）。请在开发者选项中开启“USB 调试（安全设置）”，然后重启设备
input-failed = 设备的 `input` 命令失败：{ $output }。请试试 --input monkey，或去掉 --display
taps-shell-closed = 用于点击的 shell 已关闭
taps-slow = 这台设备每次点击约需 { $millis } 毫秒；加上 --input monkey 会快得多
taps-tool-failed = { $tool }：{ $cause }
taps-time-out = 在 { $serial } 上点击超时：`{ $tool }` 有 { $seconds } 秒没有响应，游戏可能卡死了。请重启游戏，不行再重启设备
monkey-main-display-only = 它只能操作主屏幕
monkey-given-up = monkey 在这里无法使用（{ $cause }），改用 `input` 点击
monkey-left-running = monkey 可能仍在运行，并会改动自动旋转设置；重启设备即可结束它。原因：{ $cause }
monkey-no-port = 它没有打开端口
monkey-answered = 它的回应是 { $answer }
monkey-exited = 它已退出：{ $output }
monkey-tap-refused = 设备拒绝了 monkey 的一次点击。如果点击一直无效，请在开发者选项中开启“USB 调试（安全设置）”，然后重启设备
monkey-rotation-not-restored = monkey 改动了设备的自动旋转设置，而设备不允许改回。请在快捷设置中手动改回；不用 --input monkey 就不会改动它

## Desktop windows

this-desktop = 这个桌面
desktop-silent = 桌面没有响应截图请求
window-too-large = 窗口 { $title } 超过了 { $limit } 个像素。请把它缩小
window-closed = 窗口 { $title } 已关闭
window-hidden = 窗口 { $title } 已最小化或被隐藏。请让它显示出来
window-moving = 窗口 { $title } 一直在移动
window-capture-cut-off = 窗口的截图不完整
window-none-open = 这个桌面上没有打开的窗口。请先启动游戏
window-no-match = 没有标题含 { $text } 的窗口。请把下列某个标题的一部分传给 --window：{ $titles }
window-several-match = 有多个窗口的标题含 { $text }。请给 --window 更完整的标题，或关闭其他窗口：{ $titles }
window-off-screen = 窗口在屏幕之外。请把它移回来
desktop-wayland = --window 在 Wayland 下无法使用，因为它不允许程序查看或点击别的窗口。请登录 X11（Xorg）会话，或取消 WAYLAND_DISPLAY 后在 Xephyr 中运行游戏和 llk
x11-missing = --window 需要桌面，但没有 X 服务器响应（{ $cause }）。请在游戏所在的桌面会话中运行 llk，或设置 DISPLAY
x11-failed = X 服务器出错（{ $cause }）。请确认桌面会话仍在运行
x11-no-xtest = llk 无法在这个 X 服务器上点击。请开启它的 XTEST 扩展
windows-denied = 无法{ $action }（{ $cause }）。请解锁电脑；如果游戏以管理员身份运行，llk 也须如此
windows-capture = 截取屏幕
windows-use-mouse = 使用鼠标
macos-needs-screen-recording = --window 需要“屏幕录制”权限。请在“系统设置 → 隐私与安全性”中授予终端，然后重启终端
macos-needs-accessibility = --window 需要“辅助功能”权限。请在“系统设置 → 隐私与安全性”中授予终端，然后重启终端
macos-notices = macOS 只有在允许“脚本编辑器”发送通知后才会显示通知：请在“系统设置 → 通知”中开启
macos-no-mouse = macOS 不允许使用鼠标。请在桌面会话中运行 llk
macos-no-picture = macOS 没有提供窗口的画面。从 macOS 15 起，系统会反复询问是否允许终端录制屏幕，请选择允许。系统也可能已停用 llk 所用的截图方式：那就请去掉 --window，改在手机或模拟器上玩

## Recordings

recording-io = 无法使用 { $path }：{ $cause }
recording-occupied = { $folder } 中有不属于录像的文件。请录到新的或空的文件夹
recording-busy = 另一个 llk 正在往 { $folder } 录像。请换一个文件夹
recording-is-none = { $folder } 不是录像。请指定由 `llk play --record` 写入的文件夹
recording-too-new = { $folder } 是格式 { $version } 的录像。请升级 llk 后再读取
recording-damaged = { $path } 已损坏：{ $problem }。请重新复制或重新录制
recording-too-large = 它超过了 { $megabytes } MB
recording-bad-line = 第 { $number } 行无法读取
recording-stops = 录像到此为止：{ $cause }
recording-at-limit = 已达到大小上限
recording-cut-short = { $path } 不完整，回放将在 { $seconds } 秒处结束

## llk doctor

doctor-pass = 正常
doctor-note = 提示
doctor-fail = 失败
doctor-device = 设备
doctor-displays = 屏幕
doctor-window = 窗口
doctor-capture = 截图
doctor-input = 点击
doctor-focus = 前台
doctor-board = 棋盘
doctor-text = 文字
doctor-server = 服务位于 { $address }
doctor-may-click = llk 可以使用鼠标
doctor-window-covered = 窗口被挡住了。请把它移到最前面
doctor-window-in-view = 窗口完整可见
doctor-window-partly-covered = 窗口有一部分被挡住或在屏幕之外，llk 不会点击那里
doctor-api-level = API 级别 { $level }
doctor-touch-size = 点击坐标按 { $width }x{ $height } 计
doctor-and = { $first }，{ $next }
doctor-display = { $number }（id { $id }）
doctor-display-in-use = { $number }（id { $id }，正在使用）
doctor-pick-display = { $list }。如果 llk 看错了屏幕，请加上 --display 编号
doctor-capture-time = { $method } { $millis } 毫秒
doctor-fastest = 最快的是 { $method }
doctor-fastest-flag = 最快的是 { $method }（--capture { $method }）
doctor-fastest-narrowly = 最快的是 { $method }，但差距很小，所以 `llk play` 仍用 { $kept }，以减轻设备负担
doctor-input-slow = 每次 { $millis } 毫秒，偏慢。建议加上 --input monkey
doctor-input-time = 每次 { $millis } 毫秒
doctor-other-app = 前台是 { $app }，但配置中指定的是 { $game }。请打开游戏
doctor-system-window = 前台是{ $window }，llk 不会点击。请解锁设备并打开游戏
doctor-focus-unknown = 设备没有告知前台是哪个应用
doctor-no-board = 没有找到棋盘：{ $cause }。请进入一个关卡；如果棋盘已经显示，请加上 --grid 和 --bounds
doctor-board-read = { $rows }x{ $cols }，{ $tiles } 个方块，{ $kinds } 种图案
doctor-color-tiles = 这看起来像 Color Tiles（十字消除）。如果是，请加上 --rules cross
doctor-doubtful = 有 { $count } 个格子看不准。`llk calibrate` 会把它们画出来

## llk demo

demo-cannot-film = 无法录制动画：{ $cause }
demo-ignores-bounds = 已忽略 --bounds：模拟的游戏会自己摆放棋盘
demo-no-such-board = 这样的棋盘无法消完：请给 --grid 更大的尺寸
demo-cannot-write = 无法写入 { $path }
