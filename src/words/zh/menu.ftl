# 两局之间的画面。

menu-scene = 画面：{ $scene }
menu-no-news = 没有宣布任何结果
menu-control = { $number }. { $label }，位于 { $x },{ $y }（{ $way }）：{ $verdict }
menu-chosen = llk 会点这个
menu-in-reserve = 备选
menu-held-back = 不点，因为{ $why }
menu-nothing = llk 什么都不会点。
menu-text = 读到：{ $text }

way-unknown = llk 不知道它通向哪里
way = { $way ->
    [shuffle] 洗牌
    [next] 下一关
    [resume] 回到游戏
    [continue] 继续
    [retry] 重试
    [start] 开始
    [claim] 领取奖励
    [level] 带编号的关卡
    [give-up] 放弃
    [decline] 拒绝
    [again] 重玩本关
    [difficulty] 难度
    [map] 地图上的关卡
    [anywhere] 点击任意位置
    [play] 三角形的开始键
    [new-game] 新游戏
    [close] 关闭
    [confirm] 确认提示
    [back] 返回
    [home] 回到主页
   *[only-button] 画面上唯一的按钮
    }
topic = { $topic ->
    [no-lives] 体力用完了
    [lost] 本关失败
    [no-moves] 无步可走
    [paused] 游戏已暂停
    [won] 本关胜利
   *[reward] 奖励
    }
danger = { $danger ->
    [money] 付款
    [consent] 授权同意
    [login] 登录
    [reset] 重置
    [advert] 广告
    [price] 购买
    [shop] 商店
    [video] 看视频或靠视频加成
    [share] 分享
    [rate] 评分
    [quit] 退出
   *[terms] 法律条款
    }

objection-says = 它的文字涉及{ $danger }
objection-screen-asks = 画面涉及{ $danger }
objection-for-a-person = 画面要求同意或登录，这得由人来决定
objection-price = 上面标着价格
objection-token = 上面有金币、宝石或视频图标
objection-none-left = 次数已用完
objection-unknown-words = 它的文字不表示继续
objection-not-on-top = 它在对话框后面或横幅广告里
objection-may-be-an-offer = 点了可能就接受了推销
objection-level-goes-on = 点了会结束可能还在进行的关卡
objection-no-leave-to-shuffle = 洗牌次数可能是买来的；--shuffles N 允许每局在无步可走时洗 N 次
objection-not-a-game = llk 没在这个应用里见过棋盘，而它不是明确的开始键
objection-out-of-place = 它在这个画面上没有用处

menus-not-read = 无法识别两局之间的画面，只会点教过的按钮：{ $cause }
region-too-large = 这个区域超过了 { $most } 百万像素：请紧贴按钮框选
buttons-elsewhere = 上次玩这个游戏用的是 { $config } 里的按钮；可以用 --config 指定这个文件
