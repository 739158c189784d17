<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>AskUserQuestionTool</name>
    <message>
        <source>not answered</source>
        <translation>未回答</translation>
    </message>
</context>
<context>
    <name>Attachments</name>
    <message>
        <source>%1 was not attached. %2</source>
        <translation>未能附加 %1。%2</translation>
    </message>
    <message>
        <source>It is larger than 32 MiB.</source>
        <translation>它大于 32 MiB。</translation>
    </message>
    <message>
        <source>It is no plain file. Name a folder in your message instead.</source>
        <translation>它不是普通文件。如果是文件夹，请在消息中写出它的路径。</translation>
    </message>
    <message>
        <source>The image is damaged or too large.</source>
        <translation>图片已损坏或过大。</translation>
    </message>
    <message>
        <source>It is neither text nor a PNG, JPEG, GIF or WebP image.</source>
        <translation>它既不是文本，也不是 PNG、JPEG、GIF 或 WebP 图片。</translation>
    </message>
    <message>
        <source>It has over a million characters. Name the file in your message, and the model reads what it needs.</source>
        <translation>它超过了一百万个字符。请在消息中写出文件路径，模型会按需读取。</translation>
    </message>
    <message>
        <source>It is not UTF-8, and does not name its encoding. Save it as UTF-8 first.</source>
        <translation>它不是 UTF-8，也未标明编码。请先将其另存为 UTF-8。</translation>
    </message>
</context>
<context>
    <name>BashTool</name>
    <message>
        <source>in the background</source>
        <translation>在后台运行</translation>
    </message>
    <message>
        <source>timed out</source>
        <translation>已超时</translation>
    </message>
    <message>
        <source>moved to the background</source>
        <translation>已转到后台</translation>
    </message>
    <message>
        <source>exit %1</source>
        <translation>退出码 %1</translation>
    </message>
</context>
<context>
    <name>Boundary</name>
    <message>
        <source>The next request cannot use the cache, and the model&apos;s earlier thinking is not sent again.</source>
        <translation>下一个请求无法使用缓存，模型之前的思考也不会再次发送。</translation>
    </message>
    <message>
        <source>Another model takes over</source>
        <translation>改由另一个模型接手</translation>
    </message>
    <message>
        <source>Instructions or tools have changed</source>
        <translation>指令或工具已更改</translation>
    </message>
    <message>
        <source>Damaged lines left out</source>
        <translation>已略去损坏的行</translation>
    </message>
    <message>
        <source>Earlier thinking left out</source>
        <translation>已略去之前的思考</translation>
    </message>
    <message>
        <source>The provider no longer took it back. All else is still sent.</source>
        <translation>服务商不再接受这些思考。其余内容照常发送。</translation>
    </message>
    <message>
        <source>Images left out</source>
        <translation>已略去图片</translation>
    </message>
    <message>
        <source>The provider refused an image, so the model gets a note in place of each.</source>
        <translation>服务商拒绝了一张图片，因此每张图片都以一条说明代替。</translation>
    </message>
    <message>
        <source>Old results cleared</source>
        <translation>已清除旧结果</translation>
    </message>
    <message numerus="yes">
        <source>%n old result(s) are no longer sent to the model</source>
        <translation>
            <numerusform>%n 条旧结果不再发送给模型</numerusform>
        </translation>
    </message>
    <message>
        <source>, nor are repeated reads and dead ends.</source>
        <translation>，重复的读取和无果的尝试也不再发送。</translation>
    </message>
    <message>
        <source>Earlier steps summarised</source>
        <translation>已总结之前的步骤</translation>
    </message>
    <message>
        <source>Conversation compacted</source>
        <translation>对话已压缩</translation>
    </message>
    <message>
        <source>%1 · %2 → %3 tokens</source>
        <translation>%1 · %2 → %3 个 token</translation>
    </message>
</context>
<context>
    <name>Browser</name>
    <message>
        <source>No browser could be started</source>
        <translation>无法启动浏览器</translation>
    </message>
    <message>
        <source>The address on %1 has been copied. Paste it into a browser on this machine.</source>
        <translation>已复制 %1 上的地址。请粘贴到本机的浏览器中。</translation>
    </message>
</context>
<context>
    <name>ChangeLog</name>
    <message>
        <source>%1 is from a newer Systole. Update Systole.</source>
        <translation>%1 来自较新版本的 Systole。请更新 Systole。</translation>
    </message>
</context>
<context>
    <name>ChangeText</name>
    <message>
        <source>%1 deleted</source>
        <translation>删除%1</translation>
    </message>
    <message>
        <source>%1 created</source>
        <translation>新建%1</translation>
    </message>
    <message>
        <source>%1 → %2</source>
        <translation>%1 → %2</translation>
    </message>
    <message>
        <source>binary, %1 → %2</source>
        <translation>二进制，%1 → %2</translation>
    </message>
    <message>
        <source>another encoding or byte order mark</source>
        <translation>编码或字节顺序标记不同</translation>
    </message>
    <message>
        <source>mode %1 → %2</source>
        <translation>权限 %1 → %2</translation>
    </message>
    <message>
        <source>folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>link</source>
        <translation>链接</translation>
    </message>
    <message>
        <source>empty file</source>
        <translation>空文件</translation>
    </message>
    <message>
        <source>binary file</source>
        <translation>二进制文件</translation>
    </message>
    <message>
        <source>file</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>%1 created, mode %2</source>
        <translation>新建%1，权限 %2</translation>
    </message>
</context>
<context>
    <name>Chat</name>
    <message>
        <source>Show less</source>
        <translation>收起</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Thinking…</source>
        <translation>正在思考…</translation>
    </message>
    <message>
        <source>Thought for %1 s</source>
        <translation>思考了 %1 秒</translation>
    </message>
    <message>
        <source>Thought</source>
        <translation>已思考</translation>
    </message>
    <message>
        <source>To-do</source>
        <translation>待办</translation>
    </message>
    <message>
        <source>%1 of %2 done</source>
        <translation>已完成 %1/%2</translation>
    </message>
    <message>
        <source>Undo…</source>
        <translation>撤销…</translation>
    </message>
    <message>
        <source>Allow as much again, and go on</source>
        <translation>追加同样的额度并继续</translation>
    </message>
    <message numerus="yes">
        <source>Searched %n time(s)</source>
        <translation>
            <numerusform>搜索了 %n 次</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Read %n file(s)</source>
        <translation>
            <numerusform>读取了 %n 个文件</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1, read %n file(s)</source>
        <translation>
            <numerusform>%1，读取了 %n 个文件</numerusform>
        </translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Open the provider&apos;s settings</source>
        <translation>打开服务商设置</translation>
    </message>
    <message>
        <source>Show all of the output</source>
        <translation>显示全部输出</translation>
    </message>
</context>
<context>
    <name>CommandLine</name>
    <message>
        <source>-p needs a prompt, as an argument or as piped input.</source>
        <translation>-p 需要一条提示，可作为参数或通过管道传入。</translation>
    </message>
    <message>
        <source>There is no display to open the window on. Use -p to work without one.</source>
        <translation>没有可用于打开窗口的显示器。可用 -p 在无窗口模式下工作。</translation>
    </message>
    <message>
        <source>Work on PROMPT without a window. Piped input is appended.</source>
        <translation>不打开窗口，直接处理 PROMPT。管道输入会附在其后。</translation>
    </message>
    <message>
        <source>With -p: text, json or stream-json.</source>
        <translation>与 -p 连用：text、json 或 stream-json。</translation>
    </message>
    <message>
        <source>With -p and text: list tool calls on standard error.</source>
        <translation>与 -p 和 text 连用：在标准错误中列出工具调用。</translation>
    </message>
    <message>
        <source>With stream-json: print the API&apos;s events too.</source>
        <translation>与 stream-json 连用：同时输出 API 的事件。</translation>
    </message>
    <message>
        <source>The model&apos;s id.</source>
        <translation>模型的 ID。</translation>
    </message>
    <message>
        <source>Takes over if the model is overloaded or missing.</source>
        <translation>在模型过载或不存在时接手。</translation>
    </message>
    <message>
        <source>Continue the folder&apos;s latest session.</source>
        <translation>继续此文件夹最近的会话。</translation>
    </message>
    <message>
        <source>Resume this session.</source>
        <translation>继续指定的会话。</translation>
    </message>
    <message>
        <source>End once the session has cost this much.</source>
        <translation>会话费用达到此金额后结束。</translation>
    </message>
    <message>
        <source>End after this many responses.</source>
        <translation>达到此响应次数后结束。</translation>
    </message>
    <message>
        <source>One of: %1.</source>
        <translation>可选值：%1。</translation>
    </message>
    <message>
        <source>Allow rules, as in &quot;Edit,Bash(npm test *)&quot;.</source>
        <translation>允许规则，例如 &quot;Edit,Bash(npm test *)&quot;。</translation>
    </message>
    <message>
        <source>Deny rules.</source>
        <translation>拒绝规则。</translation>
    </message>
    <message>
        <source>Treat this folder as part of the project.</source>
        <translation>将此文件夹视为项目的一部分。</translation>
    </message>
    <message>
        <source>A further settings file.</source>
        <translation>额外的设置文件。</translation>
    </message>
    <message>
        <source>Show this help.</source>
        <translation>显示此帮助。</translation>
    </message>
    <message>
        <source>Show the version.</source>
        <translation>显示版本。</translation>
    </message>
    <message>
        <source>--%1 must be one of: %2.</source>
        <translation>--%1 必须是以下之一：%2。</translation>
    </message>
    <message>
        <source>--max-turns must be a whole number, at least 1.</source>
        <translation>--max-turns 必须是不小于 1 的整数。</translation>
    </message>
    <message>
        <source>--max-budget-usd must be a number above 0.</source>
        <translation>--max-budget-usd 必须是大于 0 的数。</translation>
    </message>
    <message>
        <source>--continue and --resume cannot both be given.</source>
        <translation>--continue 和 --resume 不能同时使用。</translation>
    </message>
    <message>
        <source>There are too many arguments. Put quotes around one that has spaces.</source>
        <translation>参数过多。含空格的参数请加引号。</translation>
    </message>
    <message>
        <source>--output-format needs -p.</source>
        <translation>--output-format 需要与 -p 连用。</translation>
    </message>
    <message>
        <source>%1 See systole --help.</source>
        <translation>%1 请参阅 systole --help。</translation>
    </message>
    <message>
        <source>With draft apply: write protected paths too.</source>
        <translation>与 draft apply 一起使用：同时写入受保护的路径。</translation>
    </message>
    <message>
        <source>With draft apply: leave out files that are past a limit.</source>
        <translation>与 draft apply 一起使用：略过超出限制的文件。</translation>
    </message>
    <message>
        <source>anthropic, openai, openai-compatible, a preset or one of your own.</source>
        <translation>anthropic、openai、openai-compatible、某个预设，或你自己的服务商。</translation>
    </message>
    <message>
        <source>Further MCP servers, in a file like .mcp.json or as JSON.</source>
        <translation>更多 MCP 服务器，写在 .mcp.json 格式的文件中，或直接给出 JSON。</translation>
    </message>
    <message>
        <source>With draft apply: write the files that git ignores too.</source>
        <translation>用于 draft apply：同时写入被 git 忽略的文件。</translation>
    </message>
    <message>
        <source>--%1 is for systole draft apply.</source>
        <translation>--%1 仅用于 systole draft apply。</translation>
    </message>
    <message>
        <source>Usage: systole draft diff|discard SESSION_ID, or systole draft apply [--allow-protected] [--skip-unfit] [--with-ignored] SESSION_ID.</source>
        <translation>用法：systole draft diff|discard SESSION_ID，或 systole draft apply [--allow-protected] [--skip-unfit] [--with-ignored] SESSION_ID。</translation>
    </message>
    <message>
        <source>With doctor: play the test conversation without asking.</source>
        <translation>用于 doctor：不经询问即进行测试对话。</translation>
    </message>
    <message>
        <source>--%1 is for systole doctor.</source>
        <translation>--%1 用于 systole doctor。</translation>
    </message>
    <message>
        <source>%1 Add --live to play it.</source>
        <translation>%1 加上 --live 即可进行。</translation>
    </message>
    <message>
        <source>%1 Play it? [y/N]</source>
        <translation>%1 要进行吗？[y/N]</translation>
    </message>
    <message>
        <source>Open a separate window, even if one is running.</source>
        <translation>即使已有窗口在运行，也另开一个窗口。</translation>
    </message>
    <message>
        <source>Usage: systole draft run [SESSION_ID] -- PROGRAM [ARGUMENTS].</source>
        <translation>用法：systole draft run [会话ID] -- 程序 [参数]。</translation>
    </message>
    <message>
        <source>Usage: systole mcp login|logout SERVER.</source>
        <translation>用法：systole mcp login|logout SERVER。</translation>
    </message>
    <message>
        <source>Sign in at this address, in a browser on this machine:
%1</source>
        <translation>请在本机的浏览器中通过此地址登录：
%1</translation>
    </message>
    <message>
        <source>%1 Start GNOME Keyring or KWallet, and sign in again.</source>
        <translation>%1 请启动 GNOME Keyring 或 KWallet，然后重新登录。</translation>
    </message>
    <message>
        <source>No MCP server “%1” is in effect here. See systole config.</source>
        <translation>这里没有生效的 MCP 服务器“%1”。请查看 systole config。</translation>
    </message>
    <message>
        <source>Signed out.</source>
        <translation>已退出登录。</translation>
    </message>
    <message>
        <source>Signed in to %1.</source>
        <translation>已登录 %1。</translation>
    </message>
    <message>
        <source>Your administrator does not allow this provider.</source>
        <translation>管理员不允许使用此提供方。</translation>
    </message>
    <message>
        <source>Signed in as %1. New sessions use your ChatGPT plan.</source>
        <translation>已登录为 %1。新会话将使用你的 ChatGPT 套餐。</translation>
    </message>
    <message>
        <source>Usage: systole job list|status [NAME], systole job run NAME [ARGUMENTS], or systole job schedule|unschedule NAME.</source>
        <translation>用法：systole job list|status [NAME]、systole job run NAME [ARGUMENTS] 或 systole job schedule|unschedule NAME。</translation>
    </message>
    <message>
        <source>Usage: systole [OPTIONS] [FOLDER]
       systole HOST:FOLDER
       systole -p PROMPT [OPTIONS]
       systole draft diff|apply|discard SESSION_ID
       systole draft run [SESSION_ID] -- PROGRAM...
       systole job list|status [NAME]
       systole job run [OPTIONS] NAME [ARGUMENTS]
       systole job schedule|unschedule NAME
       systole serve --stdio|--stop
       systole config [OPTIONS]
       systole login|logout
       systole mcp login|logout SERVER
       systole doctor [--live] [OPTIONS]

Options:</source>
        <translation>用法：systole [OPTIONS] [FOLDER]
       systole HOST:FOLDER
       systole -p PROMPT [OPTIONS]
       systole draft diff|apply|discard SESSION_ID
       systole draft run [SESSION_ID] -- PROGRAM...
       systole job list|status [NAME]
       systole job run [OPTIONS] NAME [ARGUMENTS]
       systole job schedule|unschedule NAME
       systole serve --stdio|--stop
       systole config [OPTIONS]
       systole login|logout
       systole mcp login|logout SERVER
       systole doctor [--live] [OPTIONS]

选项：</translation>
    </message>
    <message>
        <source>Usage: systole serve --stdio|--stop.</source>
        <translation>用法：systole serve --stdio|--stop。</translation>
    </message>
    <message>
        <source>A session on %1 takes its options from the settings there. Only --continue, --resume and --new-window can be given here.</source>
        <translation>%1 上的会话使用那台机器上的设置。此处只能使用 --continue、--resume 和 --new-window。</translation>
    </message>
    <message>
        <source>No engine is running.</source>
        <translation>没有正在运行的引擎。</translation>
    </message>
    <message>
        <source>Trust the project&apos;s own hooks, servers and allow rules for this run.</source>
        <translation>在本次运行中信任项目自己的钩子、服务器和允许规则。</translation>
    </message>
    <message>
        <source>Start only the MCP servers from --mcp-config.</source>
        <translation>只启动 --mcp-config 中的 MCP 服务器。</translation>
    </message>
    <message>
        <source>The engine has stopped. Its sessions&apos; terminals and background jobs have ended.</source>
        <translation>引擎已停止。其会话的终端和后台任务已结束。</translation>
    </message>
</context>
<context>
    <name>Console</name>
    <message>
        <source>Waiting for piped input. If there is none, add &lt;/dev/null.</source>
        <translation>正在等待管道输入。如果没有输入，请加上 &lt;/dev/null。</translation>
    </message>
    <message>
        <source>The piped input is larger than %1 MiB. Save it to a file, and name that in the prompt.</source>
        <translation>管道输入大于 %1 MiB。请将其保存为文件，并在提示中写出文件路径。</translation>
    </message>
    <message>
        <source>The piped input is binary, not text.</source>
        <translation>管道输入是二进制数据，不是文本。</translation>
    </message>
</context>
<context>
    <name>ContextUse</name>
    <message>
        <source>System prompt and instructions</source>
        <translation>系统提示和指令</translation>
    </message>
    <message>
        <source>Tool descriptions</source>
        <translation>工具说明</translation>
    </message>
    <message>
        <source>Your messages</source>
        <translation>你的消息</translation>
    </message>
    <message>
        <source>The model&apos;s messages</source>
        <translation>模型的消息</translation>
    </message>
    <message>
        <source>Tool results</source>
        <translation>工具结果</translation>
    </message>
    <message>
        <source>Summaries and notes</source>
        <translation>摘要和说明</translation>
    </message>
    <message>
        <source>Old results are cleared from</source>
        <translation>开始清除旧结果</translation>
    </message>
    <message>
        <source>Compaction starts at</source>
        <translation>开始压缩</translation>
    </message>
    <message>
        <source>Work stops at</source>
        <translation>停止工作</translation>
    </message>
</context>
<context>
    <name>Decision</name>
    <message>
        <source>A file was saved just now. Look at the review again.</source>
        <translation>刚刚有文件被保存。请重新查看审阅内容。</translation>
    </message>
</context>
<context>
    <name>DiffText</name>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>Removed line %1: %2</source>
        <translation>删除的第 %1 行：%2</translation>
    </message>
    <message>
        <source>Added line %1: %2</source>
        <translation>新增的第 %1 行：%2</translation>
    </message>
    <message>
        <source>Hunk %1, accepted: %2</source>
        <translation>更改块 %1，已接受：%2</translation>
    </message>
    <message>
        <source>Hunk %1, rejected: %2</source>
        <translation>更改块 %1，已拒绝：%2</translation>
    </message>
    <message numerus="yes">
        <source>%n unchanged line(s)</source>
        <translation>
            <numerusform>%n 行未更改</numerusform>
        </translation>
    </message>
    <message>
        <source>Hunk %1, for later: %2</source>
        <translation>更改块 %1，留待稍后：%2</translation>
    </message>
    <message>
        <source>Hunk %1 is hidden</source>
        <translation>更改块 %1 已隐藏</translation>
    </message>
    <message>
        <source>by %1</source>
        <translation>来自 %1</translation>
    </message>
</context>
<context>
    <name>DiffView</name>
    <message numerus="yes">
        <source>%n unchanged line(s)</source>
        <translation>
            <numerusform>%n 行未更改</numerusform>
        </translation>
    </message>
    <message>
        <source>no line break at the end</source>
        <translation>末尾没有换行</translation>
    </message>
    <message>
        <source>collides with what was saved</source>
        <translation>与已保存的内容冲突</translation>
    </message>
    <message>
        <source>edited by you</source>
        <translation>已由你编辑</translation>
    </message>
    <message>
        <source>Hunk %1</source>
        <translation>更改块 %1</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Accepted</source>
        <translation>已接受</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>接受</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>%1 of %2 seen</source>
        <translation>已看 %1/%2</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新</translation>
    </message>
    <message>
        <source>stays in the draft</source>
        <translation>留在草稿中</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>稍后</translation>
    </message>
    <message>
        <source>renamed, with the same content</source>
        <translation>已重命名，内容相同</translation>
    </message>
    <message>
        <source>renamed, %1% alike</source>
        <translation>已重命名，相似度 %1%</translation>
    </message>
    <message>
        <source>Explain</source>
        <translation>解释</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>moved to %1</source>
        <translation>移至 %1</translation>
    </message>
    <message>
        <source>moved from %1</source>
        <translation>移自 %1</translation>
    </message>
    <message>
        <source>moved from %1, with other white space</source>
        <translation>移自 %1，空白有变</translation>
    </message>
    <message>
        <source>by %1</source>
        <translation>来自 %1</translation>
    </message>
</context>
<context>
    <name>Doctor</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>They are valid.</source>
        <translation>设置有效。</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>沙箱</translation>
    </message>
    <message>
        <source>“sandbox.enabled” switches it off, and drafts and trials with it.</source>
        <translation>“sandbox.enabled”关闭了沙箱，草稿和试运行也随之关闭。</translation>
    </message>
    <message>
        <source>Overlay</source>
        <translation>叠加层</translation>
    </message>
    <message>
        <source>It needs the sandbox.</source>
        <translation>它需要沙箱。</translation>
    </message>
    <message>
        <source>Commands can run in it.</source>
        <translation>命令可以在其中运行。</translation>
    </message>
    <message>
        <source>Drafts and trials work.</source>
        <translation>草稿和试运行可用。</translation>
    </message>
    <message>
        <source>It does not run. Install the package “%1”.</source>
        <translation>它无法运行。请安装软件包“%1”。</translation>
    </message>
    <message>
        <source>Version %1 is too old. Install %2 or later.</source>
        <translation>版本 %1 过旧。请安装 %2 或更新的版本。</translation>
    </message>
    <message>
        <source>Keychain</source>
        <translation>钥匙串</translation>
    </message>
    <message>
        <source>It answers.</source>
        <translation>有响应。</translation>
    </message>
    <message>
        <source>There is none, so a key that you enter lasts for one run. Start GNOME Keyring or KWallet, or give the key in a variable or through a helper. (%1)</source>
        <translation>没有钥匙串，因此输入的密钥仅在本次运行中有效。请启动 GNOME Keyring 或 KWallet，或通过变量、辅助命令提供密钥。（%1）</translation>
    </message>
    <message>
        <source>Provider</source>
        <translation>提供商</translation>
    </message>
    <message>
        <source>API %1</source>
        <translation>API %1</translation>
    </message>
    <message>
        <source>through the proxy %1</source>
        <translation>经由代理 %1</translation>
    </message>
    <message>
        <source>with the headers %1</source>
        <translation>附带请求头 %1</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>密钥</translation>
    </message>
    <message>
        <source>It was entered for this run.</source>
        <translation>它是为本次运行输入的。</translation>
    </message>
    <message>
        <source>Its source is: %1</source>
        <translation>来源：%1</translation>
    </message>
    <message>
        <source>There is none, and this server may need none.</source>
        <translation>没有密钥，此服务器也可能不需要。</translation>
    </message>
    <message>
        <source>There is none. Enter one in Settings, or set %1.</source>
        <translation>没有密钥。请在设置中输入，或设置 %1。</translation>
    </message>
    <message>
        <source>This project is not trusted, so its provider, hooks, servers and allow rules do not count.</source>
        <translation>此项目未受信任，因此其提供商、钩子、服务器和允许规则不生效。</translation>
    </message>
    <message>
        <source>There is none: %1.</source>
        <translation>没有密钥：%1。</translation>
    </message>
    <message>
        <source>There is none for this address, to which no variable&apos;s key goes. Enter one in Settings, or give the provider a “keyHelper”.</source>
        <translation>此地址没有密钥，变量中的密钥也不会发往它。请在设置中输入，或为该提供商设置“keyHelper”。</translation>
    </message>
    <message>
        <source>%1 is missing, or holds no certificate in PEM format.</source>
        <translation>%1 不存在，或不含 PEM 格式的证书。</translation>
    </message>
</context>
<context>
    <name>Document</name>
    <message>
        <source>It is larger than %1 KiB.</source>
        <translation>它大于 %1 KiB。</translation>
    </message>
    <message>
        <source>Its front matter has no closing “---”.</source>
        <translation>它的 front matter 缺少结尾的“---”。</translation>
    </message>
    <message>
        <source>%1 is not used. %2</source>
        <translation>未使用 %1。%2</translation>
    </message>
    <message>
        <source>It leads to %1, which is no Markdown in the project.</source>
        <translation>它指向 %1，而那不是项目内的 Markdown。</translation>
    </message>
    <message>
        <source>It leads to %1, which may not be read for it.</source>
        <translation>它指向 %1，而该文件不允许为此读取。</translation>
    </message>
    <message>
        <source>It is not in UTF-8. Save it in that encoding.</source>
        <translation>它不是 UTF-8 编码。请用该编码保存。</translation>
    </message>
    <message>
        <source>Its front matter is broken: line %1 is no “key: value”.</source>
        <translation>它的头部元数据有误：第 %1 行不是“键: 值”。</translation>
    </message>
    <message>
        <source>%1 has the same name, and wins.</source>
        <translation>%1 与它同名，且优先。</translation>
    </message>
    <message>
        <source>A skill is a folder with a SKILL.md in it.</source>
        <translation>技能是含有 SKILL.md 的文件夹。</translation>
    </message>
    <message>
        <source>Systole takes only the first %1.</source>
        <translation>Systole 只使用前 %1 个。</translation>
    </message>
    <message>
        <source>Systole does not act on these fields. The rest applies.</source>
        <translation>Systole 不处理这些字段。其余部分有效。</translation>
    </message>
    <message>
        <source>It only describes its folder.</source>
        <translation>它只是所在文件夹的说明。</translation>
    </message>
    <message>
        <source>It is a link that leads nowhere.</source>
        <translation>这是一个失效的链接。</translation>
    </message>
</context>
<context>
    <name>Draft</name>
    <message>
        <source>A command made a git repository in the draft. A draft cannot bring one into the project, so it was removed. The files stay.</source>
        <translation>有命令在草稿中创建了 git 仓库。草稿无法将其带入项目，因此已将其移除。文件仍然保留。</translation>
    </message>
</context>
<context>
    <name>DraftCommand</name>
    <message>
        <source>Nothing was applied. To decide hunk by hunk, run: systole --resume %1</source>
        <translation>未应用任何更改。若要逐块决定，请运行：systole --resume %1</translation>
    </message>
    <message>
        <source>Nothing was applied. %1</source>
        <translation>未应用任何更改。%1</translation>
    </message>
    <message>
        <source>That session has no changes in a draft.</source>
        <translation>该会话的草稿中没有更改。</translation>
    </message>
    <message>
        <source>Files changed in %1: %2.</source>
        <translation>%1 中已更改的文件数：%2。</translation>
    </message>
    <message>
        <source>The draft was discarded.</source>
        <translation>草稿已丢弃。</translation>
    </message>
    <message>
        <source>Changed in the project too, in a way that collides with the draft:</source>
        <translation>在项目中也被更改，且与草稿冲突：</translation>
    </message>
    <message>
        <source>Files changed in the draft, and not yet in the project: %1. Next:
  systole draft diff|apply|discard %2
  systole --resume %2</source>
        <translation>草稿中已更改、尚未写入项目的文件数：%1。下一步：
  systole draft diff|apply|discard %2
  systole --resume %2</translation>
    </message>
    <message>
        <source>A patch cannot show the folders and modes that apply would change too:</source>
        <translation>补丁无法显示 apply 还会更改的文件夹和权限：</translation>
    </message>
    <message>
        <source>Protected, or under a deny or ask rule, so apply needs --allow-protected:</source>
        <translation>受保护，或受拒绝/询问规则约束，应用时需要 --allow-protected：</translation>
    </message>
    <message>
        <source>With --skip-unfit, apply writes the rest.</source>
        <translation>加上 --skip-unfit，apply 会写入其余内容。</translation>
    </message>
    <message>
        <source>The patch lacks those files. To see all, run: systole --resume %1</source>
        <translation>补丁中缺少这些文件。若要查看全部，请运行：systole --resume %1</translation>
    </message>
    <message>
        <source>Saved in the project while a command had them, so the draft may undo your work:</source>
        <translation>在命令使用期间于项目中被保存，因此草稿可能会撤销你的工作：</translation>
    </message>
    <message>
        <source>To have them too, run: systole draft apply --with-ignored %1</source>
        <translation>如需一并写入，请运行：systole draft apply --with-ignored %1</translation>
    </message>
    <message>
        <source>In the window, you have rejected, postponed or rewritten hunks of:</source>
        <translation>你在窗口中拒绝、推迟或改写了以下文件的更改块：</translation>
    </message>
</context>
<context>
    <name>DraftIndex</name>
    <message>
        <source>%1 is damaged or from a newer Systole.</source>
        <translation>%1 已损坏，或来自更新版本的 Systole。</translation>
    </message>
</context>
<context>
    <name>DraftReviewer</name>
    <message>
        <source>The draft is too large to review: the limit is %L1 files and %2 MiB. Most are in %3. Have the model delete what was generated, or add it to .gitignore.</source>
        <translation>草稿过大，无法审阅：上限为 %L1 个文件、%2 MiB。大部分位于 %3。请让模型删除生成的内容，或将其加入 .gitignore。</translation>
    </message>
</context>
<context>
    <name>DraftRun</name>
    <message>
        <source>%1 In the window, the terminal runs in the draft.</source>
        <translation>%1 窗口中的终端就在草稿里运行。</translation>
    </message>
    <message>
        <source>Draft mode is not available. %1</source>
        <translation>草稿模式不可用。%1</translation>
    </message>
</context>
<context>
    <name>DraftRunCommand</name>
    <message>
        <source>The processes that the program left running were ended. An editor must wait for its window, as with: code --wait .</source>
        <translation>该程序留下的进程已被结束。编辑器必须等待其窗口关闭，例如：code --wait .</translation>
    </message>
    <message>
        <source>The draft holds no changes.</source>
        <translation>草稿中没有更改。</translation>
    </message>
</context>
<context>
    <name>DraftText</name>
    <message>
        <source>Ignored files that commands made or changed are not applied: %L1 (%2).</source>
        <translation>命令创建或更改的被忽略文件不会被应用：%L1 个（%2）。</translation>
    </message>
    <message>
        <source>Changes to files that are over 32 MiB, unreadable or not named in UTF-8 cannot be applied: %1. Delete them yourself, or copy them from %2.</source>
        <translation>超过 32 MiB、无法读取或名称不是 UTF-8 的文件，其更改无法应用：%1。请自行删除，或从 %2 复制。</translation>
    </message>
</context>
<context>
    <name>Duration</name>
    <message>
        <source>%1 ms</source>
        <translation>%1 毫秒</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
</context>
<context>
    <name>EditReport</name>
    <message>
        <source>with your edits</source>
        <translation>含你的修改</translation>
    </message>
    <message>
        <source>rejected</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>%1 of %2 hunks</source>
        <translation>%1/%2 个更改块</translation>
    </message>
</context>
<context>
    <name>ExitPlanModeTool</name>
    <message>
        <source>approved</source>
        <translation>已批准</translation>
    </message>
    <message>
        <source>sent back</source>
        <translation>已退回</translation>
    </message>
</context>
<context>
    <name>FormField</name>
    <message>
        <source>Enter an email address.</source>
        <translation>请输入电子邮件地址。</translation>
    </message>
    <message>
        <source>Enter a whole address, such as https://example.com.</source>
        <translation>请输入完整地址，例如 https://example.com。</translation>
    </message>
    <message>
        <source>Enter a date, such as 2027-01-31.</source>
        <translation>请输入日期，例如 2027-01-31。</translation>
    </message>
    <message>
        <source>Enter a date and a time, such as 2027-01-31T09:00:00Z.</source>
        <translation>请输入日期和时间，例如 2027-01-31T09:00:00Z。</translation>
    </message>
    <message>
        <source>Enter at least %1 characters.</source>
        <translation>请至少输入 %1 个字符。</translation>
    </message>
    <message>
        <source>Enter at most %1 characters.</source>
        <translation>请最多输入 %1 个字符。</translation>
    </message>
    <message>
        <source>Choose at least %1.</source>
        <translation>请至少选择 %1 项。</translation>
    </message>
    <message>
        <source>Choose at most %1.</source>
        <translation>请最多选择 %1 项。</translation>
    </message>
    <message>
        <source>The least is %1.</source>
        <translation>最小值为 %1。</translation>
    </message>
    <message>
        <source>The most is %1.</source>
        <translation>最大值为 %1。</translation>
    </message>
    <message>
        <source>Enter a whole number.</source>
        <translation>请输入整数。</translation>
    </message>
    <message>
        <source>Enter a number.</source>
        <translation>请输入数字。</translation>
    </message>
    <message>
        <source>This is required.</source>
        <translation>此项必填。</translation>
    </message>
    <message>
        <source>Choose among what is offered.</source>
        <translation>请从提供的选项中选择。</translation>
    </message>
</context>
<context>
    <name>Formatting</name>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
</context>
<context>
    <name>GlobTool</name>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n 个文件</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>GrepTool</name>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n 个文件</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n match(es)</source>
        <translation>
            <numerusform>%n 处匹配</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Hooks</name>
    <message>
        <source>%1: the hook matcher “%2” is no valid regular expression (%3).</source>
        <translation>%1：钩子的匹配式“%2”不是有效的正则表达式（%3）。</translation>
    </message>
    <message>
        <source>The %1 hook “%2” failed: %3</source>
        <translation>%1 钩子“%2”失败：%3</translation>
    </message>
    <message>
        <source>its answer is not valid JSON.</source>
        <translation>它的回答不是有效的 JSON。</translation>
    </message>
    <message>
        <source>exit code %1. %2</source>
        <translation>退出码 %1。%2</translation>
    </message>
    <message>
        <source>it did not answer in time.</source>
        <translation>它没有及时响应。</translation>
    </message>
    <message>
        <source>HTTP status %1.</source>
        <translation>HTTP 状态 %1。</translation>
    </message>
    <message>
        <source>its answer is too large.</source>
        <translation>它的响应过大。</translation>
    </message>
</context>
<context>
    <name>HunkText</name>
    <message>
        <source>This is more than a change of lines, so it can only be accepted or rejected.</source>
        <translation>这不只是对行的更改，因此只能接受或拒绝。</translation>
    </message>
    <message>
        <source>A hunk of more than %1 KiB cannot be edited here. Apply it, and use your editor.</source>
        <translation>无法在此编辑超过 %1 KiB 的更改块。请先应用，再用你的编辑器修改。</translation>
    </message>
    <message>
        <source>A text file cannot hold a NUL character.</source>
        <translation>文本文件不能包含 NUL 字符。</translation>
    </message>
    <message>
        <source>This file is not UTF-8 and does not name its encoding, so only ASCII can be added.</source>
        <translation>此文件不是 UTF-8，也未标明编码，因此只能添加 ASCII 字符。</translation>
    </message>
</context>
<context>
    <name>Instructions</name>
    <message>
        <source>One of its “paths” is no valid pattern.</source>
        <translation>它的“paths”中有一项不是有效的模式。</translation>
    </message>
    <message>
        <source>With it, the instructions would be longer than %1 KiB.</source>
        <translation>加上它之后，指令将超过 %1 KiB。</translation>
    </message>
    <message>
        <source>It is more than %1 imports away.</source>
        <translation>它的导入层级超过了 %1 层。</translation>
    </message>
    <message>
        <source>%1 imports it, but it does not exist.</source>
        <translation>%1 导入了它，但它不存在。</translation>
    </message>
    <message>
        <source>A rule restricts reading %1.</source>
        <translation>有规则限制读取 %1。</translation>
    </message>
    <message>
        <source>It is no Markdown, and a hook watches what is read.</source>
        <translation>它不是 Markdown，而且有钩子在监视读取操作。</translation>
    </message>
    <message>
        <source>It is private, or outside the project. A Read rule that allows %1 would let it count.</source>
        <translation>它是私密文件，或位于项目之外。添加允许 %1 的 Read 规则即可使其生效。</translation>
    </message>
</context>
<context>
    <name>JobCommand</name>
    <message>
        <source>There are no jobs. Write one as .systole/jobs/NAME.md.</source>
        <translation>没有作业。请在 .systole/jobs/NAME.md 中编写一个。</translation>
    </message>
    <message>
        <source>There is no job “%1”.</source>
        <translation>没有作业“%1”。</translation>
    </message>
    <message numerus="yes">
        <source>A draft of %n file(s) waits. Review it with: systole --resume %1</source>
        <translation>
            <numerusform>有一份包含 %n 个文件的草稿等待审阅。请运行：systole --resume %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>JobStateFile</name>
    <message>
        <source>The job “%1” is running already.</source>
        <translation>作业“%1”已在运行。</translation>
    </message>
    <message>
        <source>Systole ended while the job ran.</source>
        <translation>Systole 在作业运行期间退出了。</translation>
    </message>
</context>
<context>
    <name>JobTemplate</name>
    <message>
        <source>A job has no field “%1”. It has: %2.</source>
        <translation>作业没有字段“%1”。可用字段：%2。</translation>
    </message>
    <message>
        <source>“max-budget-usd” must be a number above 0.</source>
        <translation>“max-budget-usd”必须是大于 0 的数。</translation>
    </message>
    <message>
        <source>It has no prompt.</source>
        <translation>它没有提示词。</translation>
    </message>
    <message>
        <source>It is a link that leads out of the project.</source>
        <translation>这是一个指向项目之外的链接。</translation>
    </message>
    <message>
        <source>The job “%1” takes no arguments.</source>
        <translation>作业“%1”不接受参数。</translation>
    </message>
    <message>
        <source>The job “%1” takes these arguments: %2</source>
        <translation>作业“%1”接受这些参数：%2</translation>
    </message>
</context>
<context>
    <name>JobText</name>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Needs input</source>
        <translation>需要输入</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message numerus="yes">
        <source>Its draft changes %n file(s).</source>
        <translation>
            <numerusform>其草稿更改了 %n 个文件。</numerusform>
        </translation>
    </message>
    <message>
        <source>has a timer</source>
        <translation>已有定时器</translation>
    </message>
    <message>
        <source>%1 (off)</source>
        <translation>%1（未启用）</translation>
    </message>
</context>
<context>
    <name>JobTimer</name>
    <message>
        <source>A timer cannot hold this job&apos;s name or path, because of a control character or of how it ends.</source>
        <translation>此作业的名称或路径含有控制字符或结尾不合适，无法写入定时器。</translation>
    </message>
    <message>
        <source>systemd does not run for you here, so nothing was installed. Add this line with “crontab -e”:
%1</source>
        <translation>此处没有为你运行 systemd，因此未安装任何内容。请用“crontab -e”添加这一行：
%1</translation>
    </message>
    <message>
        <source>The timer %1 is installed.</source>
        <translation>定时器 %1 已安装。</translation>
    </message>
    <message>
        <source>The job “%1” has no timer.</source>
        <translation>作业“%1”没有定时器。</translation>
    </message>
    <message>
        <source>The timer %1 is removed.</source>
        <translation>定时器 %1 已移除。</translation>
    </message>
</context>
<context>
    <name>KeyHelper</name>
    <message>
        <source>the key helper must print one line, with the key alone</source>
        <translation>密钥辅助命令必须只输出一行，且只含密钥</translation>
    </message>
    <message>
        <source>the key helper ended with code %1; run it in a terminal to see why</source>
        <translation>密钥辅助命令以代码 %1 结束；请在终端中运行它以查看原因</translation>
    </message>
</context>
<context>
    <name>MarkdownExport</name>
    <message>
        <source>Attached: %1</source>
        <translation>附件：%1</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
</context>
<context>
    <name>McpConfig</name>
    <message>
        <source>%1 does not exist, or is no JSON with “mcpServers”.</source>
        <translation>%1 不存在，或不是含有“mcpServers”的 JSON。</translation>
    </message>
    <message>
        <source>%1: “mcpServers” must be an object of at most %2 servers.</source>
        <translation>%1：“mcpServers”必须是最多含 %2 个服务器的对象。</translation>
    </message>
    <message>
        <source>The MCP servers of a file are not used. %1</source>
        <translation>有一个文件中的 MCP 服务器未被使用。%1</translation>
    </message>
    <message>
        <source>It needs variables that are not set, or that hold a model&apos;s key: %1.</source>
        <translation>它需要的变量未设置，或存有模型的密钥：%1。</translation>
    </message>
    <message>
        <source>Systole has no transport “%1”. If the server has an address for Streamable HTTP, give that, with the type “http”.</source>
        <translation>Systole 不支持传输方式“%1”。如果该服务器有 Streamable HTTP 地址，请填写该地址，并将类型设为“http”。</translation>
    </message>
    <message>
        <source>It needs a “command”, or a “url” that starts with http:// or https://.</source>
        <translation>它需要“command”，或以 http:// 或 https:// 开头的“url”。</translation>
    </message>
    <message>
        <source>Its “headersHelper” gave no JSON object within ten seconds. Run it in a terminal to see why.</source>
        <translation>其“headersHelper”未在十秒内给出 JSON 对象。请在终端中运行它以查看原因。</translation>
    </message>
</context>
<context>
    <name>McpLists</name>
    <message>
        <source>The tool “%1” is left out: %2.</source>
        <translation>已略过工具“%1”：%2。</translation>
    </message>
    <message>
        <source>its name is empty or too long</source>
        <translation>其名称为空或过长</translation>
    </message>
    <message>
        <source>its schema is larger than %1 KiB</source>
        <translation>其模式超过 %1 KiB</translation>
    </message>
    <message>
        <source>an “x-mcp-header” in it is not valid</source>
        <translation>其中有无效的“x-mcp-header”</translation>
    </message>
    <message>
        <source>it runs only as an MCP task, which Systole does not support</source>
        <translation>它只能作为 MCP 任务运行，而 Systole 不支持这种方式</translation>
    </message>
</context>
<context>
    <name>McpServer</name>
    <message>
        <source>It wants to open an address that is not https.</source>
        <translation>它想打开非 https 的地址。</translation>
    </message>
    <message>
        <source>It asks with a form that Systole cannot show.</source>
        <translation>它使用了 Systole 无法显示的表单。</translation>
    </message>
</context>
<context>
    <name>MemoryFile</name>
    <message>
        <source>%1 would be larger than %2 KiB. Delete some notes.</source>
        <translation>%1 将超过 %2 KiB。请删除一些笔记。</translation>
    </message>
</context>
<context>
    <name>ModelError</name>
    <message>
        <source>no connection</source>
        <translation>无法连接</translation>
    </message>
    <message>
        <source>TLS error</source>
        <translation>TLS 错误</translation>
    </message>
    <message>
        <source>the stream went silent</source>
        <translation>数据流中断</translation>
    </message>
    <message>
        <source>The server stopped answering. Try again.</source>
        <translation>服务器不再响应。请重试。</translation>
    </message>
    <message>
        <source>broken response</source>
        <translation>响应损坏</translation>
    </message>
    <message>
        <source>The server&apos;s response was broken, and was discarded. Try again.</source>
        <translation>服务器的响应已损坏，已被丢弃。请重试。</translation>
    </message>
    <message>
        <source>rate limited</source>
        <translation>已被限流</translation>
    </message>
    <message>
        <source>The provider&apos;s rate limit was reached. Wait a little and try again.</source>
        <translation>已达到服务商的速率限制。请稍后重试。</translation>
    </message>
    <message>
        <source>provider overloaded</source>
        <translation>服务商过载</translation>
    </message>
    <message>
        <source>The provider is overloaded. Try again, or pick another model.</source>
        <translation>服务商过载。请重试，或选择另一个模型。</translation>
    </message>
    <message>
        <source>server error</source>
        <translation>服务器错误</translation>
    </message>
    <message>
        <source>The provider reported an error of its own. Try again.</source>
        <translation>服务商报告了自身的错误。请重试。</translation>
    </message>
    <message>
        <source>key refused</source>
        <translation>密钥被拒绝</translation>
    </message>
    <message>
        <source>The API key was refused. Check it, or enter another.</source>
        <translation>API 密钥被拒绝。请检查密钥，或输入另一个。</translation>
    </message>
    <message>
        <source>billing problem</source>
        <translation>账单问题</translation>
    </message>
    <message>
        <source>The account is out of credit or over its spending limit.</source>
        <translation>账户余额不足，或已超出消费限额。</translation>
    </message>
    <message>
        <source>model not found</source>
        <translation>找不到模型</translation>
    </message>
    <message>
        <source>The server does not know this model or this address.</source>
        <translation>服务器不认识此模型或此地址。</translation>
    </message>
    <message>
        <source>redirected</source>
        <translation>被重定向</translation>
    </message>
    <message>
        <source>The server redirected the request. Systole sends your key only to the address that you set: change that address if you trust the new one.</source>
        <translation>服务器重定向了请求。Systole 只会把密钥发送到你设置的地址：如果你信任新地址，请更改设置。</translation>
    </message>
    <message>
        <source>conversation too long</source>
        <translation>对话过长</translation>
    </message>
    <message>
        <source>The conversation no longer fits the model&apos;s context window, even when compacted. /clear starts afresh.</source>
        <translation>即使经过压缩，对话也已超出模型的上下文窗口。可用 /clear 重新开始。</translation>
    </message>
    <message>
        <source>image refused</source>
        <translation>图片被拒绝</translation>
    </message>
    <message>
        <source>The provider refused an image in the conversation.</source>
        <translation>服务商拒绝了对话中的一张图片。</translation>
    </message>
    <message>
        <source>request refused</source>
        <translation>请求被拒绝</translation>
    </message>
    <message>
        <source>The provider refused the request.</source>
        <translation>服务商拒绝了该请求。</translation>
    </message>
    <message>
        <source>declined</source>
        <translation>模型拒绝回答</translation>
    </message>
    <message>
        <source>The model declined to go on. Reword the request, or pick another model.</source>
        <translation>模型拒绝继续。请换一种说法，或选择另一个模型。</translation>
    </message>
    <message>
        <source>proxy error</source>
        <translation>代理错误</translation>
    </message>
    <message>
        <source>The system&apos;s proxy did not let the request through. Check https_proxy and no_proxy, or the desktop&apos;s proxy settings.</source>
        <translation>系统代理没有放行请求。请检查 https_proxy 和 no_proxy，或桌面的代理设置。</translation>
    </message>
    <message>
        <source>no address</source>
        <translation>没有地址</translation>
    </message>
    <message>
        <source>The provider has no valid address. Give it one in Settings or, for openai-compatible, in OPENAI_BASE_URL.</source>
        <translation>该服务商没有有效的地址。请在设置中填写；对于 openai-compatible，也可以设置 OPENAI_BASE_URL。</translation>
    </message>
    <message>
        <source>no key</source>
        <translation>没有密钥</translation>
    </message>
    <message>
        <source>There is no API key for this provider. Enter one in Settings.</source>
        <translation>该服务商没有 API 密钥。请在设置中输入。</translation>
    </message>
    <message>
        <source>no model</source>
        <translation>没有模型</translation>
    </message>
    <message>
        <source>No model is chosen for this provider. Pick one, or name it with --model.</source>
        <translation>尚未为该服务商选择模型。请选择一个，或用 --model 指定。</translation>
    </message>
    <message>
        <source>The model&apos;s server could not be reached. Check that it runs, its address, your network and any proxy.</source>
        <translation>无法连接到模型的服务器。请检查它是否在运行，以及它的地址、你的网络和代理。</translation>
    </message>
    <message>
        <source>No secure connection could be made, so nothing was sent. If the server or a proxy has a certificate of its own, name its authority&apos;s file in SSL_CERT_FILE. If the server speaks no TLS, its address starts with http://.</source>
        <translation>无法建立安全连接，因此未发送任何内容。如果服务器或代理使用自己的证书，请在 SSL_CERT_FILE 中指定其颁发机构的文件。如果服务器不支持 TLS，其地址应以 http:// 开头。</translation>
    </message>
    <message>
        <source>not allowed</source>
        <translation>不被允许</translation>
    </message>
    <message>
        <source>The provider&apos;s moderation, a guardrail of your account or your region bars this request. The key is not the cause.</source>
        <translation>提供商的内容审核、账户的防护规则或所在地区禁止了此请求。原因不在密钥。</translation>
    </message>
    <message numerus="yes">
        <source>the server asks to wait %n minute(s)</source>
        <translation>
            <numerusform>服务器要求等待 %n 分钟</numerusform>
        </translation>
    </message>
    <message>
        <source>not signed in</source>
        <translation>未登录</translation>
    </message>
    <message>
        <source>You are not signed in to ChatGPT. Sign in under Settings, or with: systole login</source>
        <translation>你没有登录 ChatGPT。请在设置中登录，或运行：systole login</translation>
    </message>
    <message>
        <source>plan limit reached</source>
        <translation>套餐已达上限</translation>
    </message>
    <message>
        <source>Paused: your ChatGPT plan has reached its limit for now. Send a message to go on once it has room again. See %1</source>
        <translation>已暂停：你的 ChatGPT 套餐暂时达到上限。恢复额度后发送消息即可继续。请查看 %1</translation>
    </message>
</context>
<context>
    <name>ModelInfo</name>
    <message>
        <source>To raise it, start Ollama with %1, or set num_ctx in the model&apos;s Modelfile.</source>
        <translation>要调大它，请用 %1 启动 Ollama，或在模型的 Modelfile 中设置 num_ctx。</translation>
    </message>
    <message>
        <source>To raise it, start llama-server with %1.</source>
        <translation>要调大它，请用 %1 启动 llama-server。</translation>
    </message>
    <message>
        <source>To raise it, start vLLM with %1.</source>
        <translation>要调大它，请用 %1 启动 vLLM。</translation>
    </message>
    <message>
        <source>To raise it, load the model in LM Studio with a context length of %1.</source>
        <translation>要调大它，请在 LM Studio 中以 %1 的上下文长度加载模型。</translation>
    </message>
</context>
<context>
    <name>Outline</name>
    <message>
        <source>imports</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>blank lines</source>
        <translation>空行</translation>
    </message>
</context>
<context>
    <name>Overlay</name>
    <message>
        <source>Systole&apos;s data lies inside this project. Open a smaller folder, or set XDG_DATA_HOME to one outside it.</source>
        <translation>Systole 的数据位于此项目之内。请打开更小的文件夹，或将 XDG_DATA_HOME 设到项目之外。</translation>
    </message>
    <message>
        <source>%1 cannot hold extended attributes. Set XDG_DATA_HOME to a folder on ext4, XFS or Btrfs.</source>
        <translation>%1 不支持扩展属性。请将 XDG_DATA_HOME 设为 ext4、XFS 或 Btrfs 上的文件夹。</translation>
    </message>
    <message>
        <source>No other file system may be mounted inside the project, and XDG_DATA_HOME must be on a local one, such as ext4.</source>
        <translation>项目内不能挂载其他文件系统，且 XDG_DATA_HOME 必须位于 ext4 等本地文件系统上。</translation>
    </message>
    <message>
        <source>It takes Linux 5.11 or later, with overlayfs allowed in user namespaces.</source>
        <translation>需要 Linux 5.11 或更高版本，并允许在用户命名空间中使用 overlayfs。</translation>
    </message>
    <message>
        <source>%1 belongs to another user or group, whose files a draft cannot copy. Work in a copy of your own, or use chown or chgrp.</source>
        <translation>%1 属于其他用户或组，草稿无法复制其文件。请在你自己的副本中工作，或使用 chown 或 chgrp。</translation>
    </message>
</context>
<context>
    <name>PartialCommit</name>
    <message>
        <source>A merge, cherry-pick or revert is under way. Finish that with git.</source>
        <translation>合并、拣选或还原正在进行。请先用 git 完成。</translation>
    </message>
    <message>
        <source>Git has conflicts that are not resolved. Resolve them first.</source>
        <translation>Git 有尚未解决的冲突。请先解决。</translation>
    </message>
    <message>
        <source>These hunks cannot be committed alone, because they build on work that is not committed: %1.</source>
        <translation>这些更改块依赖尚未提交的工作，无法单独提交：%1。</translation>
    </message>
    <message>
        <source>Git&apos;s index lacks the commit, so it would take it back. `git reset` mends that, and unstages everything. %1</source>
        <translation>Git 的索引不含此提交，会将其撤回。`git reset` 可以修复，但会取消所有暂存。%1</translation>
    </message>
    <message>
        <source>You had staged other versions of the committed lines, and those are still staged: %1.</source>
        <translation>你曾暂存这些已提交行的其他版本，它们仍在暂存区：%1。</translation>
    </message>
</context>
<context>
    <name>Plugins</name>
    <message>
        <source>The plugin has no such file.</source>
        <translation>插件中没有这个文件。</translation>
    </message>
    <message>
        <source>Systole takes only paths here.</source>
        <translation>Systole 在这里只接受路径。</translation>
    </message>
    <message>
        <source>Systole has nothing of this kind.</source>
        <translation>Systole 没有这类功能。</translation>
    </message>
    <message>
        <source>It is switched off.</source>
        <translation>它已关闭。</translation>
    </message>
    <message>
        <source>It is not installed for this project. Claude Code installs plugins.</source>
        <translation>它没有为此项目安装。插件由 Claude Code 安装。</translation>
    </message>
    <message>
        <source>No setting in effect switches it on.</source>
        <translation>没有生效的设置启用它。</translation>
    </message>
</context>
<context>
    <name>Policy</name>
    <message>
        <source>The mode bypassPermissions is disabled by the setting “permissions.disableBypassPermissionsMode”.</source>
        <translation>设置“permissions.disableBypassPermissionsMode”已禁用 bypassPermissions 模式。</translation>
    </message>
    <message>
        <source>%1: the added folder %2 does not exist.</source>
        <translation>%1：添加的文件夹 %2 不存在。</translation>
    </message>
</context>
<context>
    <name>Project</name>
    <message>
        <source>%1: “%2” names no tool, and so has no effect.</source>
        <translation>%1：“%2”未指明任何工具，因此不起作用。</translation>
    </message>
    <message>
        <source>%1 is not a folder.</source>
        <translation>%1 不是文件夹。</translation>
    </message>
    <message>
        <source>git cannot read this repository, so Systole cannot tell which files git would run. Every change to the project asks first. %1</source>
        <translation>git 无法读取此仓库，Systole 无从得知 git 会执行哪些文件。对项目的每次更改都会先询问。%1</translation>
    </message>
    <message>
        <source>The sandbox is off, so nothing keeps commands from %1.</source>
        <translation>沙箱已关闭，因此无法阻止命令访问 %1。</translation>
    </message>
</context>
<context>
    <name>ProjectJobs</name>
    <message>
        <source>This job comes from the project, which you have not trusted as it is now. Trust it in the window, or use --trust for one run.</source>
        <translation>此作业来自项目，而你尚未信任项目的当前内容。请在窗口中信任它，或用 --trust 运行一次。</translation>
    </message>
    <message>
        <source>%1 needs a “schedule”, and a default for each argument.</source>
        <translation>%1 需要“schedule”，且每个参数都要有默认值。</translation>
    </message>
    <message>
        <source>There is no job “%1” in %2/.systole/jobs or %3/jobs.</source>
        <translation>%2/.systole/jobs 和 %3/jobs 中都没有作业“%1”。</translation>
    </message>
    <message>
        <source>A job needs draft mode, but your administrator&apos;s settings choose another.</source>
        <translation>作业需要草稿模式，但管理员的设置选择了其他模式。</translation>
    </message>
</context>
<context>
    <name>ProtectedPathMonitor</name>
    <message>
        <source>%1 appeared while a sandboxed command ran. Other programs would obey it, so it was renamed to %2. Rename it back if you want it.</source>
        <translation>沙箱中的命令运行期间出现了 %1。其他程序会遵从它，因此已将其重命名为 %2。如果需要它，请改回原名。</translation>
    </message>
    <message>
        <source>A sandboxed command made %1, which other programs obey, and it could not be renamed. Check it.</source>
        <translation>沙箱中的命令创建了其他程序会遵从的 %1，且无法将其重命名。请检查。</translation>
    </message>
</context>
<context>
    <name>Proxy</name>
    <message>
        <source>Nothing was sent, since Systole cannot use the proxy “%1”. Name an http:// or socks5:// proxy.</source>
        <translation>Systole 无法使用代理“%1”，因此未发送任何内容。请指定 http:// 或 socks5:// 代理。</translation>
    </message>
</context>
<context>
    <name>ReadTool</name>
    <message numerus="yes">
        <source>%n line(s)</source>
        <translation>
            <numerusform>%n 行</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Revert</name>
    <message>
        <source>That part of %1 has been changed since.</source>
        <translation>%1 的这一部分后来又被更改过。</translation>
    </message>
</context>
<context>
    <name>ReviewLog</name>
    <message>
        <source>%1 is from a newer Systole.</source>
        <translation>%1 来自更新版本的 Systole。</translation>
    </message>
</context>
<context>
    <name>Rule</name>
    <message>
        <source>%1: “%2” is not a valid rule. Write Tool or Tool(pattern).</source>
        <translation>%1：“%2”不是有效的规则。请写成 Tool 或 Tool(pattern)。</translation>
    </message>
</context>
<context>
    <name>Sandbox</name>
    <message>
        <source>AppArmor restricts user namespaces. To allow them for Systole&apos;s sandbox alone, run %1 with sudo, and open the session again.</source>
        <translation>AppArmor 限制了用户命名空间。要仅为 Systole 的沙箱放行，请用 sudo 运行 %1，然后重新打开会话。</translation>
    </message>
    <message>
        <source>Allow user namespaces in the kernel or the container; the sandbox needs them.</source>
        <translation>请在内核或容器中允许用户命名空间；沙箱需要它。</translation>
    </message>
</context>
<context>
    <name>Schedule</name>
    <message>
        <source>“%1” is no schedule. Write one like “hourly”, “daily 07:30”, “weekdays 07:30” or “Mon,Thu 07:30”.</source>
        <translation>“%1”不是有效的时间表。请写成“hourly”、“daily 07:30”、“weekdays 07:30”或“Mon,Thu 07:30”这样的形式。</translation>
    </message>
</context>
<context>
    <name>SessionPlan</name>
    <message>
        <source>There is no session to continue in %1.</source>
        <translation>%1 中没有可继续的会话。</translation>
    </message>
    <message>
        <source>That session belongs to %1. Resume it there.</source>
        <translation>该会话属于 %1。请在那里恢复。</translation>
    </message>
    <message>
        <source>That session has a draft, so it goes on in draft mode. To change the mode, first run: systole draft apply|discard %1</source>
        <translation>该会话有草稿，因此将以草稿模式继续。若要更改模式，请先运行：systole draft apply|discard %1</translation>
    </message>
</context>
<context>
    <name>SessionStatus</name>
    <message>
        <source>New session</source>
        <translation>新会话</translation>
    </message>
</context>
<context>
    <name>SessionStore</name>
    <message>
        <source>There is no session with the id %1.</source>
        <translation>没有 ID 为 %1 的会话。</translation>
    </message>
    <message>
        <source>Not all of %1 could be deleted.</source>
        <translation>未能完全删除 %1。</translation>
    </message>
    <message>
        <source>Your own commands</source>
        <translation>你自己的命令</translation>
    </message>
</context>
<context>
    <name>SetUpReport</name>
    <message>
        <source>%1 tokens, once the model works on %2</source>
        <translation>模型处理 %2 时 %1 个词元</translation>
    </message>
    <message>
        <source>%1 tokens when used</source>
        <translation>使用时 %1 个词元</translation>
    </message>
    <message>
        <source>A rule denies it.</source>
        <translation>有规则拒绝了它。</translation>
    </message>
    <message>
        <source>%1: its commands and allowed tools</source>
        <translation>%1：其命令和允许的工具</translation>
    </message>
    <message>
        <source>The folder is not trusted.</source>
        <translation>此文件夹未受信任。</translation>
    </message>
    <message>
        <source>Systole has no such tools.</source>
        <translation>Systole 没有这些工具。</translation>
    </message>
    <message>
        <source>%1 has the same name, and wins.</source>
        <translation>%1 与它同名，且优先。</translation>
    </message>
    <message>
        <source>It is not a valid rule.</source>
        <translation>这不是有效的规则。</translation>
    </message>
    <message>
        <source>Systole has no such tool.</source>
        <translation>Systole 没有这个工具。</translation>
    </message>
    <message>
        <source>a secret, which the sandbox withholds unless sandbox.keepVariables names it</source>
        <translation>机密；除非列入 sandbox.keepVariables，否则沙箱不会提供</translation>
    </message>
    <message>
        <source>for commands, hooks and servers</source>
        <translation>用于命令、钩子和服务器</translation>
    </message>
    <message>
        <source>Systole has nothing of this kind.</source>
        <translation>Systole 没有这类功能。</translation>
    </message>
    <message>
        <source>Systole does not read Codex&apos;s rules. Write them as permission rules.</source>
        <translation>Systole 不读取 Codex 的规则。请把它们写成权限规则。</translation>
    </message>
    <message>
        <source>Systole takes only servers and hooks from this file.</source>
        <translation>Systole 只从此文件读取服务器和钩子。</translation>
    </message>
    <message>
        <source>It is switched off.</source>
        <translation>它已关闭。</translation>
    </message>
    <message>
        <source>not started yet</source>
        <translation>尚未启动</translation>
    </message>
    <message numerus="yes">
        <source>%n tool(s), found by search</source>
        <translation>
            <numerusform>%n 个工具，通过搜索查找</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n tool(s)</source>
        <translation>
            <numerusform>%n 个工具</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 tokens</source>
        <translation>%1 个词元</translation>
    </message>
    <message numerus="yes">
        <source>IN EFFECT: %n item(s), which add about %1 tokens to each request</source>
        <translation>
            <numerusform>已生效：%n 项，每次请求约增加 %1 个词元</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>NOT IN EFFECT: %n item(s)</source>
        <translation>
            <numerusform>未生效：%n 项</numerusform>
        </translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Skills and commands</source>
        <translation>技能和命令</translation>
    </message>
    <message>
        <source>Subagents</source>
        <translation>子代理</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>MCP 服务器</translation>
    </message>
    <message>
        <source>Plugins</source>
        <translation>插件</translation>
    </message>
    <message>
        <source>Hooks</source>
        <translation>钩子</translation>
    </message>
    <message>
        <source>Permission rules</source>
        <translation>权限规则</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Other files</source>
        <translation>其他文件</translation>
    </message>
    <message>
        <source>You have not trusted this project, so the one in %1 is used.</source>
        <translation>你尚未信任此项目，因此使用 %1 中的那个。</translation>
    </message>
    <message>
        <source>The job %1</source>
        <translation>作业 %1</translation>
    </message>
</context>
<context>
    <name>Settings</name>
    <message>
        <source>%1 is from a newer Systole. Update Systole.</source>
        <translation>%1 来自较新版本的 Systole。请更新 Systole。</translation>
    </message>
    <message>
        <source>expected a JSON object</source>
        <translation>应为 JSON 对象</translation>
    </message>
    <message>
        <source>“%1” is given twice.</source>
        <translation>“%1”出现了两次。</translation>
    </message>
    <message>
        <source>is ignored: a project cannot choose this mode</source>
        <translation>已被忽略：项目不能选择此模式</translation>
    </message>
    <message>
        <source>is ignored: a project cannot switch the sandbox off</source>
        <translation>已被忽略：项目不能关闭沙箱</translation>
    </message>
    <message>
        <source>a command</source>
        <translation>一条命令</translation>
    </message>
    <message>
        <source>is not an event that Systole has, so its hooks do not run</source>
        <translation>不是 Systole 支持的事件，因此其钩子不会运行</translation>
    </message>
    <message>
        <source>is ignored: a project cannot choose your editor</source>
        <translation>已被忽略：项目不能替你选择编辑器</translation>
    </message>
    <message>
        <source>a model&apos;s id</source>
        <translation>模型的 ID</translation>
    </message>
    <message>
        <source>The environment</source>
        <translation>环境变量</translation>
    </message>
    <message>
        <source>The command line</source>
        <translation>命令行</translation>
    </message>
    <message>
        <source>The settings file %1 does not exist.</source>
        <translation>设置文件 %1 不存在。</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>字符串</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>an http or https URL</source>
        <translation>http 或 https 网址</translation>
    </message>
    <message>
        <source>a number above 0</source>
        <translation>大于 0 的数</translation>
    </message>
    <message>
        <source>a list of strings</source>
        <translation>字符串列表</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>a list of objects</source>
        <translation>对象列表</translation>
    </message>
    <message>
        <source>%1: “%2” %3.</source>
        <translation>%1：“%2”%3。</translation>
    </message>
    <message>
        <source>%1: “%2” must be %3.</source>
        <translation>%1：“%2”必须是%3。</translation>
    </message>
    <message>
        <source>is not a setting that Systole knows, and has no effect</source>
        <translation>不是 Systole 认识的设置，不起作用</translation>
    </message>
    <message>
        <source>a whole number, at least %1</source>
        <translation>不小于 %1 的整数</translation>
    </message>
    <message>
        <source>one of: %1</source>
        <translation>以下之一：%1</translation>
    </message>
    <message>
        <source>Your administrator does not allow the provider “%1”, so “%2” is used.</source>
        <translation>管理员不允许使用服务商“%1”，因此改用“%2”。</translation>
    </message>
    <message>
        <source>There is no provider “%1”. There are: %2.</source>
        <translation>没有名为“%1”的服务商。现有：%2。</translation>
    </message>
    <message>
        <source>the file is not in UTF-8. Save it as UTF-8.</source>
        <translation>该文件不是 UTF-8 编码。请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>has the pattern “%1”, which has no effect. Write a deny rule</source>
        <translation>含有通配模式“%1”，不会生效。请改写为拒绝规则</translation>
    </message>
    <message>
        <source>is a restriction that Systole does not have, and has no effect</source>
        <translation>是 Systole 不支持的限制，不会生效</translation>
    </message>
    <message>
        <source>has no effect. Write “%1”</source>
        <translation>不会生效。请写作“%1”</translation>
    </message>
    <message>
        <source>has a line that is not “Name: Value”, which is left out</source>
        <translation>有一行不是“Name: Value”格式，已被略去</translation>
    </message>
    <message>
        <source>is ignored: a project cannot say where your key comes from</source>
        <translation>已被忽略：项目不能指定你的密钥来源</translation>
    </message>
    <message>
        <source>is ignored: a project cannot say where your key goes</source>
        <translation>已被忽略：项目不能指定你的密钥发往何处</translation>
    </message>
    <message>
        <source>has no effect: Systole reaches that service only through a gateway</source>
        <translation>无效：Systole 只能通过网关访问该服务</translation>
    </message>
    <message>
        <source>names of headers, each with one line of text</source>
        <translation>请求头名称，各带一行文本</translation>
    </message>
    <message>
        <source>is “%1”, and Systole runs no such hook for this event</source>
        <translation>是“%1”，Systole 不会为此事件运行这类钩子</translation>
    </message>
    <message>
        <source>a prompt</source>
        <translation>一段提示词</translation>
    </message>
    <message>
        <source>It names no single model.</source>
        <translation>它没有指定唯一的模型。</translation>
    </message>
    <message>
        <source>Only your own file for Claude Code chooses the model.</source>
        <translation>只有你自己的 Claude Code 设置文件能选择模型。</translation>
    </message>
    <message>
        <source>JSON allows no comment. Remove it.</source>
        <translation>JSON 不允许注释。请删除注释。</translation>
    </message>
    <message>
        <source>Another agent&apos;s file can only choose a stricter mode.</source>
        <translation>其他代理的文件只能选择更严格的模式。</translation>
    </message>
    <message>
        <source>%1 switches it off.</source>
        <translation>%1 关闭了它。</translation>
    </message>
    <message>
        <source>%1 sets it too, and wins.</source>
        <translation>%1 也设置了它，且优先。</translation>
    </message>
    <message>
        <source>The folder is not trusted.</source>
        <translation>此文件夹未受信任。</translation>
    </message>
    <message>
        <source>It %1.</source>
        <translation>它%1。</translation>
    </message>
    <message>
        <source>It must be %1.</source>
        <translation>它必须是%1。</translation>
    </message>
    <message>
        <source>It is for Windows.</source>
        <translation>它用于 Windows。</translation>
    </message>
    <message>
        <source>Variables that start with ANTHROPIC_, OPENAI_ or CLAUDE_CODE_ are not passed on to commands.</source>
        <translation>以 ANTHROPIC_、OPENAI_ 或 CLAUDE_CODE_ 开头的变量不会传给命令。</translation>
    </message>
    <message>
        <source>Systole does not take this setting from another agent&apos;s file.</source>
        <translation>Systole 不从其他智能体的文件中读取此设置。</translation>
    </message>
    <message>
        <source>is ignored: a project cannot choose how you reach other machines</source>
        <translation>已忽略：项目不能决定你如何连接其他机器</translation>
    </message>
</context>
<context>
    <name>SignIn</name>
    <message>
        <source>The connection to %1 failed: %2</source>
        <translation>连接 %1 失败：%2</translation>
    </message>
    <message>
        <source>“%1” is not an https address, so Systole does not sign in there.</source>
        <translation>“%1”不是 https 地址，因此 Systole 不会在那里登录。</translation>
    </message>
    <message>
        <source>%1 gave no token (%2).</source>
        <translation>%1 没有发放令牌（%2）。</translation>
    </message>
    <message>
        <source>The server&apos;s ID token is not valid: its “%1” does not fit.</source>
        <translation>服务器的 ID 令牌无效：其“%1”不符。</translation>
    </message>
    <message>
        <source>It wants a token for another service, %1.</source>
        <translation>它要求另一项服务 %1 的令牌。</translation>
    </message>
    <message>
        <source>It leads to the private address %1.</source>
        <translation>它指向私有地址 %1。</translation>
    </message>
    <message>
        <source>%1 does not say how to sign in.</source>
        <translation>%1 没有说明如何登录。</translation>
    </message>
    <message>
        <source>The authorization server %1 calls itself %2.</source>
        <translation>授权服务器 %1 自称为 %2。</translation>
    </message>
    <message>
        <source>%1 does not offer PKCE, without which a sign-in is not safe.</source>
        <translation>%1 不支持 PKCE，缺少它登录不安全。</translation>
    </message>
</context>
<context>
    <name>SlashCommand</name>
    <message>
        <source>There is no command /%1. /help lists the commands.</source>
        <translation>没有 /%1 这个命令。/help 可列出所有命令。</translation>
    </message>
    <message>
        <source>/compact [focus]</source>
        <translation>/compact [重点]</translation>
    </message>
    <message>
        <source>Replace the conversation by a summary, to make room</source>
        <translation>用摘要替换对话，以腾出空间</translation>
    </message>
    <message>
        <source>Start afresh; this session stays in the list</source>
        <translation>重新开始；此会话仍保留在列表中</translation>
    </message>
    <message>
        <source>/resume [id]</source>
        <translation>/resume [ID]</translation>
    </message>
    <message>
        <source>Open an earlier session</source>
        <translation>打开之前的会话</translation>
    </message>
    <message>
        <source>Take files, the conversation or both back to an earlier message</source>
        <translation>将文件、对话或两者回退到之前的某条消息</translation>
    </message>
    <message>
        <source>Show the rules, and remove some</source>
        <translation>查看规则，或移除部分规则</translation>
    </message>
    <message>
        <source>Show the models, or switch to one</source>
        <translation>列出模型，或切换模型</translation>
    </message>
    <message>
        <source>Show what this session has cost</source>
        <translation>显示本会话的费用</translation>
    </message>
    <message>
        <source>Show what fills the context window</source>
        <translation>显示上下文窗口的占用情况</translation>
    </message>
    <message>
        <source>Have an AGENTS.md written for the project</source>
        <translation>为项目编写 AGENTS.md</translation>
    </message>
    <message>
        <source>/btw question</source>
        <translation>/btw 问题</translation>
    </message>
    <message>
        <source>Ask on the side; it is not kept in the conversation</source>
        <translation>顺便提问；不会保留在对话中</translation>
    </message>
    <message>
        <source>Show this list</source>
        <translation>显示此列表</translation>
    </message>
    <message>
        <source>End a prompt so to ask for that many tokens of work</source>
        <translation>以此结束提示，可要求完成相应 token 数的工作</translation>
    </message>
    <message>
        <source>/model [provider] [id]</source>
        <translation>/model [服务商] [id]</translation>
    </message>
    <message>
        <source>Show the MCP servers, and add or restart one</source>
        <translation>显示 MCP 服务器，并可添加或重启</translation>
    </message>
    <message>
        <source>Read and edit what is remembered of this project</source>
        <translation>查看和编辑此项目的记忆</translation>
    </message>
    <message>
        <source>Show what is in effect, and what is not</source>
        <translation>显示哪些配置已生效、哪些没有</translation>
    </message>
</context>
<context>
    <name>SlashCommandOutput</name>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>For</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Cached</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>The session&apos;s cap is %1.</source>
        <translation>本会话的上限为 %1。</translation>
    </message>
    <message>
        <source>In use, estimated</source>
        <translation>已使用（估算）</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>当前使用</translation>
    </message>
    <message>
        <source>Prices are for a million tokens in and out.</source>
        <translation>价格按每百万输入和输出 token 计。</translation>
    </message>
    <message>
        <source>/model PROVIDER MODEL moves to one of: %1.</source>
        <translation>/model 服务商 模型 可切换到以下之一：%1。</translation>
    </message>
    <message>
        <source>The provider is now %1.</source>
        <translation>服务商现在是 %1。</translation>
    </message>
    <message>
        <source>The model is now %1, at %2.</source>
        <translation>模型现在是 %2 的 %1。</translation>
    </message>
</context>
<context>
    <name>StagedEdits</name>
    <message>
        <source>no change</source>
        <translation>无更改</translation>
    </message>
</context>
<context>
    <name>StoredDraft</name>
    <message>
        <source>The project is no longer at %1. If it was moved, run this first: systole --resume %2 NEW_FOLDER</source>
        <translation>项目已不在 %1。如果已移动，请先运行：systole --resume %2 NEW_FOLDER</translation>
    </message>
</context>
<context>
    <name>TaskList</name>
    <message>
        <source>waits for %1</source>
        <translation>等待 %1</translation>
    </message>
</context>
<context>
    <name>TeamState</name>
    <message>
        <source>%1 is damaged, or from a later version of Systole.</source>
        <translation>%1 已损坏，或来自更新版本的 Systole。</translation>
    </message>
</context>
<context>
    <name>TeammateBadge</name>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Merging</source>
        <translation>合并中</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
</context>
<context>
    <name>ToolSearch</name>
    <message numerus="yes">
        <source>%n tool(s)</source>
        <translation>
            <numerusform>%n 个工具</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ToolStatus</name>
    <message>
        <source>Read</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Write</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>To-do</source>
        <translation>待办</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>提问</translation>
    </message>
    <message>
        <source>queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>waits for you</source>
        <translation>等你处理</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>denied</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Skill</source>
        <translation>技能</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>子代理</translation>
    </message>
    <message>
        <source>Web</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>MCP</source>
        <translation>MCP</translation>
    </message>
    <message>
        <source>You ran</source>
        <translation>你运行了</translation>
    </message>
    <message>
        <source>Teammate</source>
        <translation>队友</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任务列表</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>任务</translation>
    </message>
</context>
<context>
    <name>TranscriptFile</name>
    <message>
        <source>%1 is in format version %2, and this Systole reads up to version %3. Update Systole to open it.</source>
        <translation>%1 的格式版本为 %2，而此 Systole 最高只能读取版本 %3。请更新 Systole 后再打开。</translation>
    </message>
    <message>
        <source>This session is open in another Systole. Close it there first.</source>
        <translation>此会话已在另一个 Systole 中打开。请先在那里关闭。</translation>
    </message>
</context>
<context>
    <name>TrialChanges</name>
    <message numerus="yes">
        <source>changed %n file(s)</source>
        <translation>
            <numerusform>更改了 %n 个文件</numerusform>
        </translation>
    </message>
    <message>
        <source>changed nothing</source>
        <translation>未作更改</translation>
    </message>
    <message>
        <source>changed %1</source>
        <translation>更改了 %1</translation>
    </message>
    <message>
        <source>changed ignored files</source>
        <translation>更改了被忽略的文件</translation>
    </message>
    <message>
        <source>%1, dropped</source>
        <translation>%1，已丢弃</translation>
    </message>
    <message>
        <source>%1, partly applied</source>
        <translation>%1，已部分应用</translation>
    </message>
    <message>
        <source>changes dropped</source>
        <translation>更改已丢弃</translation>
    </message>
    <message>
        <source>%1, not yet on disk</source>
        <translation>%1，尚未写入磁盘</translation>
    </message>
</context>
<context>
    <name>TurnResult</name>
    <message>
        <source>The model&apos;s context window of %1 tokens is too small: the instructions and the list of tools alone take about %2.</source>
        <translation>模型的上下文窗口只有 %1 个 token，太小了：仅指令和工具列表就要占用约 %2 个。</translation>
    </message>
    <message>
        <source>A spending cap is set, but cannot be kept: the price of a model in this session is unknown.</source>
        <translation>已设置费用上限，但无法遵守：本会话中有模型的价格未知。</translation>
    </message>
    <message>
        <source>This session has spent $%1, and its cap is $%2.</source>
        <translation>本会话已花费 $%1，上限为 $%2。</translation>
    </message>
    <message>
        <source>It sent the model back eight times, and still objects: %1</source>
        <translation>它已将模型退回八次，仍有异议：%1</translation>
    </message>
    <message>
        <source>The limit on turns was reached before the work was done.</source>
        <translation>工作尚未完成，但已达到轮次上限。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>A hook ended the turn.</source>
        <translation>一个钩子结束了本轮。</translation>
    </message>
    <message>
        <source>The model has nothing more to add, so the rest of the token budget is not spent.</source>
        <translation>模型没有更多可补充的内容，因此剩余的 token 预算未使用。</translation>
    </message>
    <message>
        <source>The model kept running into its output limit. Ask for less at a time.</source>
        <translation>模型屡次达到输出上限。请减少每次要求的内容。</translation>
    </message>
    <message>
        <source>The session cannot be saved, so the work has stopped. What was saved before is safe. Make room on the disk, and send a message to go on.</source>
        <translation>会话无法保存，工作已停止。之前保存的内容是安全的。请腾出磁盘空间，然后发送一条消息以继续。</translation>
    </message>
    <message>
        <source>The model keeps sending empty responses. Try again, or choose another model.</source>
        <translation>模型不断发送空响应。请重试，或选择其他模型。</translation>
    </message>
    <message>
        <source>The model keeps writing its tool calls as text, so they cannot run. Turn on tool calling in its server, or choose another model.</source>
        <translation>模型不断把工具调用写成文本，因此无法运行。请在其服务器中开启工具调用，或选择其他模型。</translation>
    </message>
    <message>
        <source>The model keeps repeating a call that fails. Tell it what to do instead, or choose another model.</source>
        <translation>模型不断重复一个失败的调用。请告诉它该怎么做，或选择其他模型。</translation>
    </message>
</context>
<context>
    <name>UndoJournal</name>
    <message>
        <source>%1 is damaged or from a newer Systole, and was left alone.</source>
        <translation>%1 已损坏或来自较新版本的 Systole，未作处理。</translation>
    </message>
    <message>
        <source>A half-applied change could not be taken back: %1</source>
        <translation>无法撤回只应用了一半的更改：%1</translation>
    </message>
    <message>
        <source>Systole ended while it applied a change, so the change was taken back: %1.</source>
        <translation>Systole 在应用更改时退出，因此已撤回该更改：%1。</translation>
    </message>
    <message>
        <source>Changed since, and so left alone: %1.</source>
        <translation>后来又被更改，因此未作处理：%1。</translation>
    </message>
</context>
<context>
    <name>UserEditor</name>
    <message>
        <source>The editor %1 could not be started. Change it in Settings.</source>
        <translation>无法启动编辑器 %1。请在设置中更改。</translation>
    </message>
    <message>
        <source>No editor was found. Name yours in Settings.</source>
        <translation>找不到编辑器。请在设置中指定。</translation>
    </message>
</context>
<context>
    <name>VerdictText</name>
    <message>
        <source>Managed rule</source>
        <translation>托管规则</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配</translation>
    </message>
    <message>
        <source>Could change files in plan mode</source>
        <translation>可能在计划模式下更改文件</translation>
    </message>
    <message>
        <source>Cannot be checked against your rules</source>
        <translation>无法对照你的规则检查</translation>
    </message>
    <message>
        <source>Decided by a hook</source>
        <translation>由钩子决定</translation>
    </message>
    <message>
        <source>Destroys</source>
        <translation>将销毁</translation>
    </message>
    <message>
        <source>Writes the protected</source>
        <translation>写入受保护的</translation>
    </message>
    <message>
        <source>Runs outside the sandbox</source>
        <translation>在沙箱外运行</translation>
    </message>
    <message>
        <source>Has the network</source>
        <translation>可访问网络</translation>
    </message>
    <message>
        <source>Read-only</source>
        <translation>只读</translation>
    </message>
    <message>
        <source>By the mode</source>
        <translation>由模式决定</translation>
    </message>
    <message>
        <source>No rule covers</source>
        <translation>没有规则涵盖</translation>
    </message>
    <message>
        <source>A private address</source>
        <translation>内网地址</translation>
    </message>
    <message>
        <source>The checkpoint failed, so no rewind</source>
        <translation>检查点保存失败，无法回退</translation>
    </message>
    <message>
        <source>No rewind can bring back</source>
        <translation>回退无法恢复</translation>
    </message>
    <message>
        <source>Sees the values in .env files</source>
        <translation>可看到 .env 文件中的值</translation>
    </message>
    <message>
        <source>May hold secrets:</source>
        <translation>可能含有机密：</translation>
    </message>
    <message>
        <source>Reads outside the project:</source>
        <translation>读取项目之外的内容：</translation>
    </message>
    <message>
        <source>Runs on a copy of the project</source>
        <translation>在项目副本上运行</translation>
    </message>
    <message>
        <source>Auto mode: %1</source>
        <translation>自动模式：%1</translation>
    </message>
    <message>
        <source>No rule allows this call</source>
        <translation>没有规则允许此调用</translation>
    </message>
</context>
<context>
    <name>Viewing</name>
    <message>
        <source>Several files are called %1: %2</source>
        <translation>有多个文件名为 %1：%2</translation>
    </message>
    <message>
        <source>The project has no file %1.</source>
        <translation>项目中没有文件 %1。</translation>
    </message>
    <message>
        <source>%1 is not a text file.</source>
        <translation>%1 不是文本文件。</translation>
    </message>
    <message>
        <source>The whole output is no longer stored.</source>
        <translation>完整输出已不再保存。</translation>
    </message>
</context>
<context>
    <name>WorkingTreeText</name>
    <message>
        <source>Git finds no commit that this branch shares with “%1”.</source>
        <translation>Git 找不到此分支与“%1”共有的提交。</translation>
    </message>
    <message>
        <source>That is too large to review: the limit is %L1 files and %2 MiB.</source>
        <translation>更改过大，无法审阅：上限为 %L1 个文件和 %2 MiB。</translation>
    </message>
</context>
<context>
    <name>systole::Activity</name>
    <message>
        <source>The model is working. Stop it first, or wait.</source>
        <translation>模型正在工作。请先停止，或稍等片刻。</translation>
    </message>
    <message>
        <source>Systole is still changing files. Try again in a moment.</source>
        <translation>Systole 仍在修改文件。请稍后再试。</translation>
    </message>
    <message>
        <source>Teammates or attempts are working. Stop them first, or wait.</source>
        <translation>有队友或尝试正在工作。请先停止它们，或稍等。</translation>
    </message>
</context>
<context>
    <name>systole::ActivityModel</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Hook</source>
        <translation>钩子</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>stream</source>
        <translation>流式输出</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>summary</source>
        <translation>摘要</translation>
    </message>
</context>
<context>
    <name>systole::ActivityPanel</name>
    <message>
        <source>Requests and tool calls appear here as they run.</source>
        <translation>请求和工具调用运行时会显示在这里。</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>活动</translation>
    </message>
    <message numerus="yes">
        <source>%n read(s) ran while the model streamed</source>
        <translation>
            <numerusform>模型输出期间进行了 %n 次读取</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>This turn · %n tool call(s)</source>
        <translation>
            <numerusform>本轮 · %n 次工具调用</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::AgentSession</name>
    <message>
        <source>What you have not sent yet cannot be saved, and will be lost if you quit. %1</source>
        <translation>你尚未发送的内容无法保存，退出后将会丢失。%1</translation>
    </message>
    <message>
        <source>That message has gone to the model already.</source>
        <translation>该消息已经发送给模型了。</translation>
    </message>
</context>
<context>
    <name>systole::ApprovalBar</name>
    <message numerus="yes">
        <source>%n file(s) wait for review</source>
        <translation>
            <numerusform>%n 个文件等待审阅</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n hunk(s), not yet on disk</source>
        <translation>
            <numerusform>%n 个更改块，尚未写入磁盘</numerusform>
        </translation>
    </message>
    <message>
        <source>A command waits for you</source>
        <translation>有一条命令等你处理</translation>
    </message>
    <message>
        <source>A read waits for you</source>
        <translation>有一次读取等你处理</translation>
    </message>
    <message>
        <source>A plan waits for you</source>
        <translation>有一份计划等你处理</translation>
    </message>
    <message>
        <source>Nothing has been changed yet</source>
        <translation>尚未做任何更改</translation>
    </message>
    <message>
        <source>A question waits for you</source>
        <translation>有一个问题等你回答</translation>
    </message>
    <message>
        <source>A call waits for you</source>
        <translation>有一个调用在等你处理</translation>
    </message>
    <message>
        <source>Ignored files wait for review</source>
        <translation>被忽略的文件等待审阅</translation>
    </message>
    <message>
        <source>changed by %1</source>
        <translation>由 %1 更改</translation>
    </message>
    <message>
        <source>An MCP server asks you</source>
        <translation>MCP 服务器向你提问</translation>
    </message>
</context>
<context>
    <name>systole::ApprovalPresenter</name>
    <message>
        <source>This folder asks for your trust</source>
        <translation>此文件夹请求你的信任</translation>
    </message>
    <message>
        <source>Your answer is on its way</source>
        <translation>你的答复正在发送</translation>
    </message>
</context>
<context>
    <name>systole::Approvals</name>
    <message>
        <source>That question is no longer open.</source>
        <translation>该问题已不再等待回答。</translation>
    </message>
</context>
<context>
    <name>systole::AttachmentBar</name>
    <message>
        <source>Pasted text</source>
        <translation>粘贴的文本</translation>
    </message>
    <message>
        <source>Pasted image</source>
        <translation>粘贴的图片</translation>
    </message>
    <message>
        <source>Nothing was attached: a message takes at most %1 attachments.</source>
        <translation>未附加任何内容：一条消息最多可带 %1 个附件。</translation>
    </message>
    <message>
        <source>Attaching…</source>
        <translation>正在附加…</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>移除 %1</translation>
    </message>
</context>
<context>
    <name>systole::AttemptColumn</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Go on with this</source>
        <translation>用这个继续</translation>
    </message>
    <message>
        <source>Chat</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>The answer of %1</source>
        <translation>%1 的回答</translation>
    </message>
    <message>
        <source>The files of %1</source>
        <translation>%1 的文件</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n 个文件</numerusform>
        </translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>Check passed</source>
        <translation>检查通过</translation>
    </message>
    <message>
        <source>Check failed</source>
        <translation>检查失败</translation>
    </message>
    <message>
        <source>No answer yet.</source>
        <translation>还没有回答。</translation>
    </message>
</context>
<context>
    <name>systole::Attempts</name>
    <message>
        <source>Attempts need a prompt, and two to four models.</source>
        <translation>尝试需要一条提示词和两到四个模型。</translation>
    </message>
    <message>
        <source>Pick one of the earlier attempts first, or discard them.</source>
        <translation>请先从之前的尝试中选一个，或丢弃它们。</translation>
    </message>
    <message>
        <source>Attempt %1 · %2</source>
        <translation>尝试 %1 · %2</translation>
    </message>
    <message>
        <source>That attempt is gone.</source>
        <translation>该尝试已不存在。</translation>
    </message>
    <message>
        <source>The files that you have picked</source>
        <translation>你选中的文件</translation>
    </message>
    <message>
        <source>The model is working. Stop it first, or wait.</source>
        <translation>模型正在工作。请先停止它，或稍等。</translation>
    </message>
    <message>
        <source>Some attempts are still working. Stop them first, or wait.</source>
        <translation>有些尝试仍在工作。请先停止它们，或稍等。</translation>
    </message>
    <message>
        <source>Each file can be taken from only one attempt.</source>
        <translation>每个文件只能取自一个尝试。</translation>
    </message>
    <message>
        <source>Nothing was taken, and the attempts are kept. %1</source>
        <translation>未采用任何内容，尝试均已保留。%1</translation>
    </message>
    <message>
        <source>Nothing was taken. %1 has gone back to work, and was told this:</source>
        <translation>未采用任何内容。%1 已继续工作，并被告知：</translation>
    </message>
</context>
<context>
    <name>systole::AttemptsDialog</name>
    <message>
        <source>Try several attempts</source>
        <translation>同时进行多个尝试</translation>
    </message>
    <message>
        <source>The task that each attempt gets, in a draft of its own</source>
        <translation>每个尝试在各自草稿中执行的任务</translation>
    </message>
    <message numerus="yes">
        <source>%n attempt(s)</source>
        <translation>
            <numerusform>%n 个尝试</numerusform>
        </translation>
    </message>
    <message>
        <source>A command that checks each result, such as your tests</source>
        <translation>用于检查每个结果的命令，例如你的测试</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Attempt %1</source>
        <translation>尝试 %1</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>paid by your plan</source>
        <translation>由你的套餐支付</translation>
    </message>
    <message>
        <source>on your own server</source>
        <translation>在你自己的服务器上</translation>
    </message>
    <message>
        <source>price unknown</source>
        <translation>价格未知</translation>
    </message>
    <message>
        <source>The cost is unknown.</source>
        <translation>费用未知。</translation>
    </message>
    <message>
        <source>Likely cost: %1, if each attempt takes %2 to %3 requests.</source>
        <translation>预计费用：%1（假设每个尝试需要 %2 至 %3 次请求）。</translation>
    </message>
    <message>
        <source>It counts against the session&apos;s cap.</source>
        <translation>它计入会话的费用上限。</translation>
    </message>
</context>
<context>
    <name>systole::BackgroundStatusLine</name>
    <message>
        <source>Summarising the conversation to make room</source>
        <translation>正在总结对话以腾出空间</translation>
    </message>
    <message>
        <source>Asking on the side: %1</source>
        <translation>正在顺便提问：%1</translation>
    </message>
    <message>
        <source>Using %1. No other session can until the turn ends</source>
        <translation>正在使用 %1。本轮结束前其他会话无法使用</translation>
    </message>
</context>
<context>
    <name>systole::BottomPanel</name>
    <message>
        <source>New terminal</source>
        <translation>新建终端</translation>
    </message>
    <message>
        <source>Maximize or restore the panel</source>
        <translation>最大化或还原面板</translation>
    </message>
    <message>
        <source>Hide the panel</source>
        <translation>隐藏面板</translation>
    </message>
    <message>
        <source>Close this terminal?</source>
        <translation>关闭此终端？</translation>
    </message>
    <message>
        <source>%1 is still running, and will be ended.</source>
        <translation>%1 仍在运行，将被结束。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>systole::BrowserRedirect</name>
    <message>
        <source>The sign-in was not finished within ten minutes.</source>
        <translation>登录没有在十分钟内完成。</translation>
    </message>
    <message>
        <source>Systole cannot wait for the browser on port %1: %2</source>
        <translation>Systole 无法在端口 %1 上等待浏览器：%2</translation>
    </message>
    <message>
        <source>“%1” is not an https address, so Systole does not open it.</source>
        <translation>“%1”不是 https 地址，因此 Systole 不会打开它。</translation>
    </message>
    <message>
        <source>The server has not let you in (%1).</source>
        <translation>服务器没有允许登录（%1）。</translation>
    </message>
    <message>
        <source>You can close this tab, and go back to Systole.</source>
        <translation>你可以关闭此标签页，回到 Systole。</translation>
    </message>
    <message>
        <source>Systole is not waiting for this sign-in.</source>
        <translation>Systole 没有在等待这次登录。</translation>
    </message>
</context>
<context>
    <name>systole::BulkReviewDialog</name>
    <message>
        <source>Review changes</source>
        <translation>审阅更改</translation>
    </message>
    <message>
        <source>Drop all</source>
        <translation>全部丢弃</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>This ran on a copy of the project. It changed only files that git ignores, or that are too large to show.</source>
        <translation>此命令在项目副本上运行，只更改了被 git 忽略或过大而无法显示的文件。</translation>
    </message>
</context>
<context>
    <name>systole::CallDetails</name>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Close the details</source>
        <translation>关闭详情</translation>
    </message>
    <message>
        <source>Denied</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>Allowed</source>
        <translation>已允许</translation>
    </message>
    <message>
        <source>You refused</source>
        <translation>你已拒绝</translation>
    </message>
    <message>
        <source>Needs approval</source>
        <translation>需要批准</translation>
    </message>
    <message>
        <source>You approved</source>
        <translation>你已批准</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>无内容</translation>
    </message>
    <message>
        <source>Nothing yet</source>
        <translation>暂无内容</translation>
    </message>
    <message>
        <source>Show all of the output</source>
        <translation>显示全部输出</translation>
    </message>
</context>
<context>
    <name>systole::ChangeHistory</name>
    <message>
        <source>The files have changed just now. Look at the hunk again.</source>
        <translation>文件刚刚发生了变化。请重新查看该更改块。</translation>
    </message>
    <message>
        <source>There is no such hunk.</source>
        <translation>没有这个更改块。</translation>
    </message>
</context>
<context>
    <name>systole::ChangesPanel</name>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Changed files</source>
        <translation>更改的文件</translation>
    </message>
    <message>
        <source>Pending</source>
        <translation>待审</translation>
    </message>
    <message>
        <source>Turn</source>
        <translation>本轮</translation>
    </message>
    <message>
        <source>Session</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>Revert this hunk</source>
        <translation>还原此更改块</translation>
    </message>
    <message>
        <source>Open this line in your editor</source>
        <translation>在编辑器中打开此行</translation>
    </message>
    <message numerus="yes">
        <source>%n hunk(s)</source>
        <translation>
            <numerusform>%n 个更改块</numerusform>
        </translation>
    </message>
    <message>
        <source>observed</source>
        <translation>观察到</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>更改</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s) written</source>
        <translation>
            <numerusform>已写入 %n 个文件</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n file(s) proposed</source>
        <translation>
            <numerusform>提议更改 %n 个文件</numerusform>
        </translation>
    </message>
    <message>
        <source>No changes yet. Edits appear here as a diff.</source>
        <translation>还没有更改。编辑会以差异的形式显示在这里。</translation>
    </message>
    <message>
        <source>Nothing has changed in this turn.</source>
        <translation>本轮没有任何更改。</translation>
    </message>
    <message>
        <source>It changed while a command ran, so the change may be your own.</source>
        <translation>它是在命令运行期间更改的，因此也可能是你自己的更改。</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s), with the draft</source>
        <translation>
            <numerusform>%n 个文件（含草稿）</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n file(s) in the draft</source>
        <translation>
            <numerusform>草稿中有 %n 个文件</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ChatGptSignIn</name>
    <message>
        <source>The server has issued no client id, or another one than before.</source>
        <translation>服务器没有发放客户端 ID，或发放的与之前不同。</translation>
    </message>
    <message>
        <source>This is another account than before. Sign in once more to use it.</source>
        <translation>这与之前的账户不同。请再登录一次以使用它。</translation>
    </message>
    <message>
        <source>The sign-in does not let Systole use your plan. Sign in again and allow that, or use an API key.</source>
        <translation>这次登录没有允许 Systole 使用你的套餐。请重新登录并允许，或使用 API 密钥。</translation>
    </message>
</context>
<context>
    <name>systole::ChatModel</name>
    <message>
        <source>%1: %2. %3 takes over for this turn.</source>
        <translation>%1：%2。本轮改由 %3 接手。</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s) rewound.</source>
        <translation>
            <numerusform>已回退 %n 个文件。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The conversation and %n file(s) were rewound.</source>
        <translation>
            <numerusform>已回退对话和 %n 个文件。</numerusform>
        </translation>
    </message>
    <message>
        <source>The conversation was rewound.</source>
        <translation>已回退对话。</translation>
    </message>
    <message>
        <source>This side question is not kept in the conversation.</source>
        <translation>这个顺便提问不会保留在对话中。</translation>
    </message>
    <message>
        <source>The model ended its turn without an answer.</source>
        <translation>模型结束了本轮，但没有给出回答。</translation>
    </message>
    <message>
        <source>The draft was discarded.</source>
        <translation>草稿已丢弃。</translation>
    </message>
    <message numerus="yes">
        <source>The draft was applied to %n file(s).</source>
        <translation>
            <numerusform>草稿已应用到 %n 个文件。</numerusform>
        </translation>
    </message>
    <message>
        <source>Nothing of the draft was applied.</source>
        <translation>草稿中的更改均未应用。</translation>
    </message>
    <message>
        <source>Remembered: %1</source>
        <translation>已记住：%1</translation>
    </message>
</context>
<context>
    <name>systole::ChatView</name>
    <message>
        <source>Edit this message, and branch from it</source>
        <translation>编辑此消息，并从这里分支</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>What should we work on?</source>
        <translation>我们要做点什么？</translation>
    </message>
    <message>
        <source>Describe a bug or a change, or ask about the code.</source>
        <translation>描述一个缺陷或更改，或者就代码提问。</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>全选(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Edit and Branch</source>
        <translation>编辑并分支(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Rewind to Before This…</source>
        <translation>回退到此消息之前(&amp;R)…</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Show %1</source>
        <translation>显示 %1</translation>
    </message>
</context>
<context>
    <name>systole::CheckBar</name>
    <message>
        <source>Use the model&apos;s</source>
        <translation>用模型的命令</translation>
    </message>
    <message>
        <source>Command that tests the project</source>
        <translation>测试项目的命令</translation>
    </message>
    <message>
        <source>The model gets the output, and learns which hunks you left out. (Ctrl+Shift+T)</source>
        <translation>模型会收到输出，并得知你未选哪些更改块。(Ctrl+Shift+T)</translation>
    </message>
    <message>
        <source>Output of the check</source>
        <translation>检查的输出</translation>
    </message>
    <message>
        <source>The check could not run.</source>
        <translation>检查无法运行。</translation>
    </message>
    <message>
        <source>The check fails on the hunks that I have selected in the review. Its output is attached.</source>
        <translation>对我在审阅中所选更改块的检查失败了。输出见附件。</translation>
    </message>
    <message>
        <source>The failure was not sent.</source>
        <translation>失败信息未发送。</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>运行中…</translation>
    </message>
    <message>
        <source>Failed with exit code %1</source>
        <translation>失败，退出码 %1</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>%L1 s</source>
        <translation>%L1 秒</translation>
    </message>
    <message numerus="yes">
        <source>on %1 of %n hunk(s)</source>
        <translation>
            <numerusform>针对 %n 个更改块中的 %1 个</numerusform>
        </translation>
    </message>
    <message>
        <source>Stale:</source>
        <translation>已过时：</translation>
    </message>
    <message>
        <source>on an earlier selection</source>
        <translation>针对先前的选择</translation>
    </message>
    <message>
        <source>Show output</source>
        <translation>显示输出</translation>
    </message>
    <message>
        <source>Hide output</source>
        <translation>隐藏输出</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>再次运行</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>without the draft&apos;s %1</source>
        <translation>不含草稿中的 %1</translation>
    </message>
</context>
<context>
    <name>systole::CheckRunner</name>
    <message>
        <source>The check was stopped.</source>
        <translation>检查已停止。</translation>
    </message>
    <message>
        <source>A check needs the sandbox, which your settings turn off.</source>
        <translation>检查需要沙箱，而你的设置已将其关闭。</translation>
    </message>
</context>
<context>
    <name>systole::Checkpoints</name>
    <message>
        <source>A checkpoint could not be stored, so not every change can be rewound. %1</source>
        <translation>有检查点无法保存，因此并非所有更改都能回退。%1</translation>
    </message>
</context>
<context>
    <name>systole::CommandDialog</name>
    <message>
        <source>Run this command outside the sandbox?</source>
        <translation>在沙箱外运行此命令？</translation>
    </message>
    <message>
        <source>Run this command with the network?</source>
        <translation>允许联网并运行此命令？</translation>
    </message>
    <message>
        <source>Run this command?</source>
        <translation>运行此命令？</translation>
    </message>
    <message>
        <source>Deny</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Run once</source>
        <translation>运行一次</translation>
    </message>
    <message numerus="yes">
        <source>%n of %1 parts need(s) approval.</source>
        <translation>
            <numerusform>%1 个部分中有 %n 个需要批准。</numerusform>
        </translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Allow this read?</source>
        <translation>允许此次读取？</translation>
    </message>
    <message>
        <source>Allow once</source>
        <translation>允许一次</translation>
    </message>
    <message>
        <source>%1 wants to look outside the project.</source>
        <translation>%1 想要查看项目之外的内容。</translation>
    </message>
    <message>
        <source>The rule %1 asks before %2 looks here.</source>
        <translation>规则 %1 要求 %2 查看此处之前先询问。</translation>
    </message>
    <message>
        <source>One of your hooks asks before %1 looks here.</source>
        <translation>你的某个钩子要求 %1 查看此处之前先询问。</translation>
    </message>
    <message>
        <source>What it finds is sent to the model.</source>
        <translation>查到的内容会发送给模型。</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message numerus="yes">
        <source>It is %n line(s) long. Scroll to see all of it.</source>
        <translation>
            <numerusform>共有 %n 行。请滚动查看全部内容。</numerusform>
        </translation>
    </message>
    <message>
        <source>It holds invisible or direction-changing characters, which are shown as symbols.</source>
        <translation>其中含有不可见或会改变文字方向的字符，已用符号显示。</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>沙箱</translation>
    </message>
    <message>
        <source>Off for this command</source>
        <translation>对此命令关闭</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>it can do whatever you can</source>
        <translation>你能做的它都能做</translation>
    </message>
    <message>
        <source>the project is read-only</source>
        <translation>项目为只读</translation>
    </message>
    <message>
        <source>On</source>
        <translation>开</translation>
    </message>
    <message>
        <source>network off</source>
        <translation>不可联网</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>“Always allow” is saved for this project only</source>
        <translation>“始终允许”只对此项目生效</translation>
    </message>
    <message>
        <source>Always allow</source>
        <translation>始终允许</translation>
    </message>
    <message>
        <source>Run this command outside the sandbox and the draft?</source>
        <translation>在沙箱和草稿之外运行此命令？</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Not seen</source>
        <translation>不可见</translation>
    </message>
    <message>
        <source>it changes your real files at once</source>
        <translation>它会立即更改你的真实文件</translation>
    </message>
    <message>
        <source>writes stay in the draft</source>
        <translation>写入仅限于草稿</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Call this MCP tool?</source>
        <translation>调用此 MCP 工具？</translation>
    </message>
    <message>
        <source>Its server gets this input, and acts outside the sandbox.</source>
        <translation>它的服务器会收到这些输入，并在沙箱之外运行。</translation>
    </message>
    <message>
        <source>Fetch this page?</source>
        <translation>获取此页面？</translation>
    </message>
    <message>
        <source>It is on this machine or in your own network. What it holds is sent to the model.</source>
        <translation>它位于本机或你的内网中。其内容会发送给模型。</translation>
    </message>
    <message>
        <source>Its server sees the whole address. What it holds is sent to the model.</source>
        <translation>它的服务器能看到完整地址。页面内容会发送给模型。</translation>
    </message>
    <message>
        <source>Search the web?</source>
        <translation>搜索网络？</translation>
    </message>
    <message>
        <source>Your provider runs the search, and charges for it.</source>
        <translation>搜索由你的服务商执行，并会收费。</translation>
    </message>
    <message>
        <source>Allow this call?</source>
        <translation>允许此调用？</translation>
    </message>
    <message>
        <source>The model wants to use %1.</source>
        <translation>模型想要使用 %1。</translation>
    </message>
    <message>
        <source>%1 wants to look where keys or passwords may be kept.</source>
        <translation>%1 想查看可能存放密钥或密码的位置。</translation>
    </message>
    <message>
        <source>Reaches</source>
        <translation>可访问</translation>
    </message>
    <message>
        <source>Serves</source>
        <translation>提供服务</translation>
    </message>
    <message>
        <source>Reads</source>
        <translation>可读取</translation>
    </message>
    <message>
        <source>network on, to any public host</source>
        <translation>网络开启，可访问任意公共主机</translation>
    </message>
    <message>
        <source>network on, to these hosts</source>
        <translation>网络开启，可访问以下主机</translation>
    </message>
    <message>
        <source>changes the project unreviewed</source>
        <translation>不经审阅直接更改项目</translation>
    </message>
</context>
<context>
    <name>systole::CommentBox</name>
    <message>
        <source>Comment</source>
        <translation>评论</translation>
    </message>
    <message>
        <source>Enter</source>
        <translation>Enter</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Comment on line %1</source>
        <translation>评论第 %1 行</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Reviewer</source>
        <translation>审阅模型</translation>
    </message>
    <message>
        <source>not sent yet</source>
        <translation>尚未发送</translation>
    </message>
    <message>
        <source>found by an independent model</source>
        <translation>由独立的模型发现</translation>
    </message>
    <message>
        <source>sent</source>
        <translation>已发送</translation>
    </message>
    <message>
        <source>answered</source>
        <translation>已答复</translation>
    </message>
    <message>
        <source>explanation</source>
        <translation>解释</translation>
    </message>
    <message>
        <source>Ask to fix</source>
        <translation>要求修复</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>Please fix this.</source>
        <translation>请修复此问题。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Resolve</source>
        <translation>标为已解决</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>Lines %1–%2</source>
        <translation>第 %1–%2 行</translation>
    </message>
</context>
<context>
    <name>systole::CommitDialog</name>
    <message>
        <source>Commit</source>
        <translation>提交</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message numerus="yes">
        <source>The hunks are applied to %n file(s).</source>
        <translation>
            <numerusform>更改块已应用到 %n 个文件。</numerusform>
        </translation>
    </message>
    <message>
        <source>The commit gets only those hunks. Your other work, staged or not, stays as it is.</source>
        <translation>提交只包含这些更改块。你的其他工作，无论是否暂存，都保持原样。</translation>
    </message>
    <message>
        <source>Left out, because git ignores them or they are outside this repository: %1</source>
        <translation>以下文件被 git 忽略或不在此仓库中，不会提交：%1</translation>
    </message>
    <message>
        <source>Commit message</source>
        <translation>提交说明</translation>
    </message>
    <message>
        <source>New branch</source>
        <translation>新分支</translation>
    </message>
    <message>
        <source>HEAD is detached. Name a new branch, or leave this empty</source>
        <translation>HEAD 处于分离状态。请输入新分支名，或留空</translation>
    </message>
    <message>
        <source>Leave this empty to commit on %1</source>
        <translation>留空则提交到 %1</translation>
    </message>
    <message>
        <source>The model is writing a message. You can also write your own.</source>
        <translation>模型正在撰写说明。你也可以自己写。</translation>
    </message>
    <message>
        <source>Write a message. The model could not: %1</source>
        <translation>请撰写说明。模型未能完成：%1</translation>
    </message>
    <message>
        <source>Git is committing, and runs your hooks…</source>
        <translation>Git 正在提交并运行你的钩子…</translation>
    </message>
    <message>
        <source>The hunks stay applied. What you or a hook change in these files now goes into the next try.</source>
        <translation>更改块仍保持已应用。你或钩子现在对这些文件所做的修改会计入下一次尝试。</translation>
    </message>
    <message>
        <source>Nothing was committed.</source>
        <translation>未提交任何内容。</translation>
    </message>
    <message>
        <source>Committed %1</source>
        <translation>已提交 %1</translation>
    </message>
    <message>
        <source>Git is pushing…</source>
        <translation>Git 正在推送…</translation>
    </message>
    <message>
        <source>The push has failed. The commit is kept.</source>
        <translation>推送失败。提交已保留。</translation>
    </message>
    <message>
        <source>Pushed %1 to %2.</source>
        <translation>已将 %1 推送到 %2。</translation>
    </message>
    <message>
        <source>%1 is opening a pull request…</source>
        <translation>%1 正在创建拉取请求…</translation>
    </message>
    <message>
        <source>No pull request was opened.</source>
        <translation>未创建拉取请求。</translation>
    </message>
    <message>
        <source>The pull request is open.</source>
        <translation>拉取请求已创建。</translation>
    </message>
    <message>
        <source>Push %1 to %2</source>
        <translation>将 %1 推送到 %2</translation>
    </message>
    <message>
        <source>Open a pull request with %1</source>
        <translation>用 %1 创建拉取请求</translation>
    </message>
    <message>
        <source>Show it in the browser</source>
        <translation>在浏览器中查看</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Commit on %1</source>
        <translation>提交到 %1</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>暂不</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>systole::Committer</name>
    <message>
        <source>No accepted hunk is in a file that this repository could track.</source>
        <translation>已接受的更改块都不在此仓库可跟踪的文件中。</translation>
    </message>
    <message>
        <source>%1 does not have the accepted hunks.</source>
        <translation>%1 中没有已接受的更改块。</translation>
    </message>
    <message>
        <source>That commit is no longer planned.</source>
        <translation>该提交已不在计划中。</translation>
    </message>
    <message>
        <source>Git is still at work.</source>
        <translation>Git 仍在运行。</translation>
    </message>
    <message>
        <source>There is no remote for this branch, or no program for it.</source>
        <translation>此分支没有远程仓库，或缺少相应的程序。</translation>
    </message>
    <message>
        <source>It ended with exit code %1, and printed nothing.</source>
        <translation>它以退出码 %1 结束，没有任何输出。</translation>
    </message>
    <message>
        <source>Another branch has been checked out meanwhile. The next try commits on %1.</source>
        <translation>期间已检出另一个分支。下次尝试将提交到 %1。</translation>
    </message>
    <message>
        <source>A hook added your other work to the commit, and Systole has taken it out again: %1.</source>
        <translation>钩子把你的其他工作加入了提交，Systole 已将其移出：%1。</translation>
    </message>
    <message>
        <source>A hook may have added your other work to the commit. Look at it before you push. %1</source>
        <translation>钩子可能把你的其他工作加入了提交。推送前请先查看。%1</translation>
    </message>
</context>
<context>
    <name>systole::ComparisonDialog</name>
    <message>
        <source>Select a file to see its changes.</source>
        <translation>选择一个文件以查看其更改。</translation>
    </message>
    <message>
        <source>Discard all…</source>
        <translation>全部丢弃…</translation>
    </message>
    <message>
        <source>Compare the attempts</source>
        <translation>比较各个尝试</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Take the checked files</source>
        <translation>采用勾选的文件</translation>
    </message>
    <message>
        <source>Discard all attempts?</source>
        <translation>丢弃所有尝试？</translation>
    </message>
    <message>
        <source>Their changes and their chats will be gone for good.</source>
        <translation>它们的更改和对话将被永久删除。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
</context>
<context>
    <name>systole::CompletionList</name>
    <message>
        <source>Completions</source>
        <translation>补全</translation>
    </message>
</context>
<context>
    <name>systole::Composer</name>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Attach files or images</source>
        <translation>附加文件或图片</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Sending branches the conversation at this message. Files stay as they are.</source>
        <translation>发送后，对话将从此消息处分支。文件保持不变。</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>询问</translation>
    </message>
    <message>
        <source>Accept edits</source>
        <translation>接受编辑</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>The model only looks, and proposes a plan for you to approve.</source>
        <translation>模型只查看，并提出一份计划供你批准。</translation>
    </message>
    <message>
        <source>Never ask</source>
        <translation>从不询问</translation>
    </message>
    <message>
        <source>What your rules do not allow is denied.</source>
        <translation>你的规则未允许的操作一律拒绝。</translation>
    </message>
    <message>
        <source>Bypass</source>
        <translation>绕过</translation>
    </message>
    <message>
        <source>Nearly everything is allowed, even leaving the sandbox.</source>
        <translation>几乎允许一切操作，包括离开沙箱。</translation>
    </message>
    <message>
        <source>Enter</source>
        <translation>Enter</translation>
    </message>
    <message>
        <source>Queue a follow-up. @ for files, / for commands</source>
        <translation>排队发送后续消息。@ 引用文件，/ 使用命令</translation>
    </message>
    <message>
        <source>Describe a task. @ for files, / for commands</source>
        <translation>描述一项任务。@ 引用文件，/ 使用命令</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>排队</translation>
    </message>
    <message>
        <source>The model edits and runs commands freely on a private copy. You review it all at once.</source>
        <translation>模型在私有副本上自由编辑并运行命令，你最后一次性审阅。</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>%1  (Tab)</source>
        <translation>%1（Tab）</translation>
    </message>
    <message>
        <source>You review each change to a file, whether an edit or a command makes it.</source>
        <translation>对文件的每项更改都由你审阅，无论它来自编辑还是命令。</translation>
    </message>
    <message>
        <source>Changes to the project are written without review. The network still asks.</source>
        <translation>对项目的更改不经审阅直接写入。使用网络仍会询问。</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Like Accept edits, and a model decides on most other questions.</source>
        <translation>与“接受编辑”相同，其余大多数问题由模型决定。</translation>
    </message>
    <message>
        <source>Runs in the draft, without the sandbox. The model gets the output.</source>
        <translation>在草稿中运行，不使用沙箱。模型会得到输出。</translation>
    </message>
    <message>
        <source>Runs on your real files, without the sandbox. The model gets the output.</source>
        <translation>在真实文件上运行，不使用沙箱。模型会得到输出。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
</context>
<context>
    <name>systole::ConnectionForm</name>
    <message>
        <source>Test connection</source>
        <translation>测试连接</translation>
    </message>
    <message>
        <source>The server&apos;s address</source>
        <translation>服务器地址</translation>
    </message>
    <message>
        <source>The server&apos;s address, such as %1</source>
        <translation>服务器地址，例如 %1</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>Show or hide the key</source>
        <translation>显示或隐藏密钥</translation>
    </message>
    <message>
        <source>The environment, the project or an administrator sets this address.</source>
        <translation>此地址由环境变量、项目或管理员设定。</translation>
    </message>
    <message>
        <source>That is no http or https address.</source>
        <translation>这不是 http 或 https 地址。</translation>
    </message>
    <message numerus="yes">
        <source>%1 listed %n model(s) in %2 ms</source>
        <translation>
            <numerusform>%1 在 %2 毫秒内列出了 %n 个模型</numerusform>
        </translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>已连接</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>There is no system keychain to keep the key in, so it lasts for this run only.</source>
        <translation>没有可保存密钥的系统密钥环，因此密钥只在本次运行中有效。</translation>
    </message>
    <message>
        <source>The key comes from %1, which wins over the keychain at each start.</source>
        <translation>密钥来自 %1，每次启动时它都优先于钥匙串。</translation>
    </message>
    <message>
        <source>Kept in the system keychain, and sent to this address only.</source>
        <translation>保存在系统钥匙串中，且只发送到此地址。</translation>
    </message>
    <message>
        <source>A key is set. Paste another to replace it</source>
        <translation>已设置密钥。粘贴另一个即可替换</translation>
    </message>
    <message>
        <source>API key, if the server asks for one</source>
        <translation>API 密钥（如果服务器需要）</translation>
    </message>
    <message>
        <source>Check more…</source>
        <translation>更多检查…</translation>
    </message>
    <message>
        <source>Checks the sandbox, git and the keychain, and offers a test conversation.</source>
        <translation>检查沙箱、git 和钥匙串，并可进行测试对话。</translation>
    </message>
</context>
<context>
    <name>systole::ContextInspector</name>
    <message>
        <source>Context and cost</source>
        <translation>上下文与费用</translation>
    </message>
    <message>
        <source>Sizes are estimates, and costs are at list prices.</source>
        <translation>大小为估算值，费用按标价计算。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Compaction</source>
        <translation>压缩</translation>
    </message>
    <message>
        <source>Summaries of earlier steps</source>
        <translation>之前步骤的摘要</translation>
    </message>
    <message>
        <source>Side questions</source>
        <translation>顺便提问</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>It was the session&apos;s first request.</source>
        <translation>那是本会话的第一个请求。</translation>
    </message>
    <message>
        <source>The conversation&apos;s start had changed: %1.</source>
        <translation>对话的开头发生了变化：%1。</translation>
    </message>
    <message>
        <source>The conversation had been rewound.</source>
        <translation>对话曾被回退。</translation>
    </message>
    <message>
        <source>The cache had expired in a pause of %1.</source>
        <translation>缓存在 %1的停顿中过期了。</translation>
    </message>
    <message>
        <source>The server cached nothing: it has no cache, or the request was too short for it.</source>
        <translation>服务器没有缓存任何内容：它没有缓存功能，或者请求太短。</translation>
    </message>
    <message>
        <source>Systole had changed nothing, so the server must have dropped its copy.</source>
        <translation>Systole 没有更改任何内容，应是服务器丢弃了它的副本。</translation>
    </message>
    <message>
        <source>Context window</source>
        <translation>上下文窗口</translation>
    </message>
    <message>
        <source>%1 of %2 tokens</source>
        <translation>%1 / %2 个 token</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>%1 of %2 allowed</source>
        <translation>%1（上限 %2）</translation>
    </message>
    <message>
        <source>For</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Cached</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Cache hit rate</source>
        <translation>缓存命中率</translation>
    </message>
    <message>
        <source>The last miss, at %1, cost %2 tokens. %3</source>
        <translation>上次未命中发生在 %1，涉及 %2 个 token。%3</translation>
    </message>
    <message>
        <source>No request has been made yet.</source>
        <translation>还没有发出任何请求。</translation>
    </message>
    <message>
        <source>No request has missed the cache.</source>
        <translation>还没有请求未命中缓存。</translation>
    </message>
    <message>
        <source>Summaries of tool calls</source>
        <translation>工具调用摘要</translation>
    </message>
    <message>
        <source>The session&apos;s title</source>
        <translation>会话标题</translation>
    </message>
    <message>
        <source>Suggested prompts</source>
        <translation>建议的提示</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n 个文件</numerusform>
        </translation>
    </message>
    <message>
        <source>for %1</source>
        <translation>适用于 %1</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Web searches</source>
        <translation>网络搜索</translation>
    </message>
    <message>
        <source>Decisions in auto mode</source>
        <translation>自动模式下的决定</translation>
    </message>
    <message>
        <source>Hooks</source>
        <translation>钩子</translation>
    </message>
    <message>
        <source>Subagents and teammates</source>
        <translation>子智能体和队友</translation>
    </message>
    <message>
        <source>Proposed edits to skills</source>
        <translation>对技能的修改建议</translation>
    </message>
</context>
<context>
    <name>systole::CredentialStore</name>
    <message>
        <source>There is no system keychain, so the sign-in lasts for this run only. (%1)</source>
        <translation>没有系统钥匙串，因此登录仅在本次运行中有效。（%1）</translation>
    </message>
    <message>
        <source>Systole has forgotten the tokens, but the server has not revoked them. %1</source>
        <translation>Systole 已删除令牌，但服务器没有吊销它们。%1</translation>
    </message>
</context>
<context>
    <name>systole::DecisionDialog</name>
    <message>
        <source>Note to the model</source>
        <translation>给模型的备注</translation>
    </message>
</context>
<context>
    <name>systole::DiffFinder</name>
    <message>
        <source>Find in the changes</source>
        <translation>在更改中查找</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>无匹配项</translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L1/%L2</translation>
    </message>
    <message>
        <source>Find (Ctrl+F)</source>
        <translation>查找 (Ctrl+F)</translation>
    </message>
</context>
<context>
    <name>systole::DiffView</name>
    <message>
        <source>Diff</source>
        <translation>差异</translation>
    </message>
</context>
<context>
    <name>systole::DoctorDialog</name>
    <message>
        <source>Play a test conversation</source>
        <translation>进行测试对话</translation>
    </message>
    <message>
        <source>Check the set-up</source>
        <translation>检查配置</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Copy the report</source>
        <translation>复制报告</translation>
    </message>
    <message>
        <source>The report holds no secret, so it can go into a bug report.</source>
        <translation>报告不含机密，可以放入缺陷报告。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Waiting for the model…</source>
        <translation>正在等待模型…</translation>
    </message>
</context>
<context>
    <name>systole::DocumentPage</name>
    <message>
        <source>Go to line</source>
        <translation>转到行</translation>
    </message>
    <message>
        <source>Go</source>
        <translation>转到</translation>
    </message>
</context>
<context>
    <name>systole::DraftController</name>
    <message>
        <source>It needs the sandbox. Take “sandbox.enabled” out of the settings.</source>
        <translation>它需要沙箱。请从设置中删除“sandbox.enabled”。</translation>
    </message>
    <message>
        <source>Draft mode is not available. %1</source>
        <translation>草稿模式不可用。%1</translation>
    </message>
    <message>
        <source>Commands that already run stay outside the draft, on your real files.</source>
        <translation>已在运行的命令仍在草稿之外，作用于你的真实文件。</translation>
    </message>
    <message>
        <source>The background jobs were stopped with the draft.</source>
        <translation>后台任务已随草稿一同停止。</translation>
    </message>
    <message>
        <source>That draft is gone.</source>
        <translation>该草稿已不存在。</translation>
    </message>
    <message>
        <source>The state of the review could not be saved. %1</source>
        <translation>无法保存审阅状态。%1</translation>
    </message>
    <message>
        <source>%1 still runs in the draft&apos;s terminal. End it before you leave the draft.</source>
        <translation>%1 仍在草稿的终端中运行。请先结束它，再离开草稿。</translation>
    </message>
    <message>
        <source>Ignored files stay in the draft: %1. If your project needs them, install or build there too.</source>
        <translation>被忽略的文件留在草稿中：%1。如果项目需要它们，请在项目中也安装或构建。</translation>
    </message>
</context>
<context>
    <name>systole::DraftPresenter</name>
    <message>
        <source>The draft is too large to review</source>
        <translation>草稿过大，无法审阅</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s) in the draft cannot be applied</source>
        <translation>
            <numerusform>草稿中有 %n 个文件无法应用</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n file(s) wait for review</source>
        <translation>
            <numerusform>%n 个文件等待审阅</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n hunk(s), only in the draft</source>
        <translation>
            <numerusform>%n 个更改块，仅在草稿中</numerusform>
        </translation>
    </message>
    <message>
        <source>Discard the draft?</source>
        <translation>丢弃草稿？</translation>
    </message>
    <message>
        <source>All that is in it will be gone for good, and its background jobs stop. The project&apos;s files stay as they are.</source>
        <translation>其中的所有内容将永久丢失，其后台任务也会停止。项目文件保持不变。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>The project has all of the draft&apos;s changes.</source>
        <translation>项目已包含草稿的全部更改。</translation>
    </message>
    <message>
        <source>There is nothing to review</source>
        <translation>没有可审阅的内容</translation>
    </message>
    <message>
        <source>Nothing was applied. %1</source>
        <translation>未应用任何更改。%1</translation>
    </message>
    <message>
        <source>Leave draft mode?</source>
        <translation>退出草稿模式？</translation>
    </message>
    <message>
        <source>The draft holds changes that the project lacks. Review and apply them, or discard them for good.</source>
        <translation>草稿中有项目尚未包含的更改。请审阅并应用，或将其永久丢弃。</translation>
    </message>
    <message>
        <source>Review…</source>
        <translation>查看…</translation>
    </message>
    <message>
        <source>The draft has changed since. What is newer is not shown or applied yet.</source>
        <translation>草稿此后已有变化。较新的内容尚未显示，也不会被应用。</translation>
    </message>
</context>
<context>
    <name>systole::EditBatch</name>
    <message>
        <source>The changes were not written. %1</source>
        <translation>更改未写入。%1</translation>
    </message>
</context>
<context>
    <name>systole::EffortSwitch</name>
    <message>
        <source>Effort</source>
        <translation>推理强度</translation>
    </message>
    <message>
        <source>Low</source>
        <translation>低</translation>
    </message>
    <message>
        <source>Medium</source>
        <translation>中</translation>
    </message>
    <message>
        <source>High</source>
        <translation>高</translation>
    </message>
    <message>
        <source>Extra high</source>
        <translation>很高</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>最高</translation>
    </message>
    <message>
        <source>The model&apos;s</source>
        <translation>模型默认</translation>
    </message>
</context>
<context>
    <name>systole::ElicitationDialog</name>
    <message>
        <source>The MCP server “%1” asks</source>
        <translation>MCP 服务器“%1”提问</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Open in browser</source>
        <translation>在浏览器中打开</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>This name has unusual letters, and may imitate another site.</source>
        <translation>此名称含有不常见的字母，可能在仿冒其他网站。</translation>
    </message>
    <message>
        <source>The whole address</source>
        <translation>完整地址</translation>
    </message>
    <message>
        <source>%1 (required)</source>
        <translation>%1（必填）</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
</context>
<context>
    <name>systole::EngineServer</name>
    <message>
        <source>This window no longer has the session.</source>
        <translation>此窗口已不再持有该会话。</translation>
    </message>
</context>
<context>
    <name>systole::FilePage</name>
    <message>
        <source>Open in your editor</source>
        <translation>在你的编辑器中打开</translation>
    </message>
    <message>
        <source>draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Open the real file, without the draft&apos;s changes, in your editor</source>
        <translation>在你的编辑器中打开真实文件（不含草稿的更改）</translation>
    </message>
    <message>
        <source>This is the file as it was. %1</source>
        <translation>这是文件之前的内容。%1</translation>
    </message>
</context>
<context>
    <name>systole::FindBar</name>
    <message>
        <source>Find in this session</source>
        <translation>在此会话中查找</translation>
    </message>
</context>
<context>
    <name>systole::FramedDialog</name>
    <message>
        <source>Esc</source>
        <translation>Esc</translation>
    </message>
    <message>
        <source>Ctrl+Enter</source>
        <translation>Ctrl+Enter</translation>
    </message>
</context>
<context>
    <name>systole::GeneralPage</name>
    <message>
        <source>Window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>From the next start</source>
        <translation>下次启动时生效</translation>
    </message>
    <message>
        <source>Found by itself, or such as: %1</source>
        <translation>自动查找，或填写命令，例如：%1</translation>
    </message>
    <message>
        <source>Editor</source>
        <translation>编辑器</translation>
    </message>
    <message>
        <source>Notifications</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>When a session that I am not looking at needs me, or is done</source>
        <translation>当我没在看的会话需要我处理或已完成时</translation>
    </message>
    <message>
        <source>New sessions</source>
        <translation>新会话</translation>
    </message>
    <message>
        <source>A project&apos;s own settings come before these</source>
        <translation>项目自己的设置优先于这些设置</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>询问</translation>
    </message>
    <message>
        <source>Accept edits</source>
        <translation>接受编辑</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>上下文</translation>
    </message>
    <message>
        <source>Summarise a long conversation before it stops fitting</source>
        <translation>在长对话超出容量之前对其进行总结</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
</context>
<context>
    <name>systole::GuardedRunner</name>
    <message>
        <source>%1 appeared while a background job ran. Other programs will obey it, so delete it unless it is yours.</source>
        <translation>后台作业运行期间出现了 %1。其他程序会遵从它，如果不是你创建的，请将其删除。</translation>
    </message>
    <message>
        <source>A project&apos;s hooks run only in the sandbox. %1</source>
        <translation>项目的钩子只能在沙箱中运行。%1</translation>
    </message>
    <message>
        <source>That job has ended.</source>
        <translation>该作业已结束。</translation>
    </message>
    <message>
        <source>Port %1 of this machine is in use, so it cannot lead to the job.</source>
        <translation>本机的端口 %1 已被占用，无法转发到该作业。</translation>
    </message>
</context>
<context>
    <name>systole::HeadlessRunner</name>
    <message>
        <source>This folder is not trusted, so its hooks and what else it would grant are ignored (%1). Start Systole with --trust to use them.</source>
        <translation>此文件夹未受信任，因此它的钩子及其他授权均被忽略（%1）。如需使用，请以 --trust 启动 Systole。</translation>
    </message>
    <message>
        <source>There is no sandbox, so a command was denied. %1 To go without, set “sandbox.enabled” to false.</source>
        <translation>没有沙箱，因此一条命令被拒绝。%1 如要在没有沙箱的情况下运行，请将“sandbox.enabled”设为 false。</translation>
    </message>
    <message>
        <source>%1: %2; %3 takes over.</source>
        <translation>%1：%2；改由 %3 接手。</translation>
    </message>
    <message>
        <source>/clear and /resume are for the window. A run with -p starts afresh unless it has --continue or --resume.</source>
        <translation>/clear 和 /resume 只能在窗口中使用。除非带有 --continue 或 --resume，否则 -p 总是重新开始。</translation>
    </message>
    <message>
        <source>%1; retry %2 of %3 in %4 s</source>
        <translation>%1；%4 秒后进行第 %2/%3 次重试</translation>
    </message>
    <message>
        <source>A call of %1 was denied. See --allowedTools and --permission-mode.</source>
        <translation>对 %1 的调用被拒绝。请参阅 --allowedTools 和 --permission-mode。</translation>
    </message>
    <message>
        <source>A call of %1 was denied. With --allowedTools, this would allow it: %2</source>
        <translation>对 %1 的调用被拒绝。在 --allowedTools 中加入以下规则即可允许：%2</translation>
    </message>
    <message>
        <source>There is no API key for %1 at %2. Start systole without -p, and enter one in Settings.</source>
        <translation>没有用于 %1（%2）的 API 密钥。请不带 -p 启动 systole，并在设置中输入。</translation>
    </message>
    <message>
        <source>There is no API key. Set %1, or start systole without -p and enter one.</source>
        <translation>没有 API 密钥。请设置 %1，或不带 -p 启动 systole 并输入密钥。</translation>
    </message>
    <message>
        <source>/rewind, /permissions, /mcp, /memory and /config are for the window.</source>
        <translation>/rewind、/permissions、/mcp、/memory 和 /config 只能在窗口中使用。</translation>
    </message>
</context>
<context>
    <name>systole::HookRunner</name>
    <message>
        <source>A project&apos;s hook runs in the sandbox, where it cannot write to .git, .claude, .systole or outside the project. If you trust it with that, move it to your own settings.</source>
        <translation>项目的钩子在沙箱中运行，不能写入 .git、.claude、.systole 或项目之外。如果你信任它这样做，请把它移到你自己的设置中。</translation>
    </message>
</context>
<context>
    <name>systole::HttpTransport</name>
    <message>
        <source>It sent a message of more than %1 MiB.</source>
        <translation>它发送了超过 %1 MiB 的消息。</translation>
    </message>
    <message>
        <source>It has forgotten the session.</source>
        <translation>它已丢失此会话。</translation>
    </message>
    <message>
        <source>The connection to %1 failed: %2</source>
        <translation>连接 %1 失败：%2</translation>
    </message>
    <message>
        <source>it closed without an answer</source>
        <translation>它没有应答就关闭了连接</translation>
    </message>
    <message>
        <source>It gave no answer to the request.</source>
        <translation>它没有应答该请求。</translation>
    </message>
    <message>
        <source>It redirects to %1. Give that address, if you trust it.</source>
        <translation>它重定向到 %1。如果你信任该地址，请直接填写它。</translation>
    </message>
    <message>
        <source>It answered with HTTP status %1.</source>
        <translation>它返回了 HTTP 状态 %1。</translation>
    </message>
    <message>
        <source>It refused the token.</source>
        <translation>它拒绝了令牌。</translation>
    </message>
    <message>
        <source>It wants a token. Give that as a header, or sign in at an https address.</source>
        <translation>它需要令牌。请通过请求头提供，或在 https 地址登录。</translation>
    </message>
</context>
<context>
    <name>systole::HunkDelegate</name>
    <message>
        <source>line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>%1 new</source>
        <translation>新增 %1</translation>
    </message>
    <message>
        <source>moved</source>
        <translation>已移动</translation>
    </message>
    <message>
        <source>renamed</source>
        <translation>已重命名</translation>
    </message>
</context>
<context>
    <name>systole::HunkEditor</name>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Ctrl+Enter</source>
        <translation>Ctrl+Enter</translation>
    </message>
    <message>
        <source>The hunk&apos;s new lines</source>
        <translation>更改块的新内容</translation>
    </message>
    <message>
        <source>Restore the proposal</source>
        <translation>恢复为提议的内容</translation>
    </message>
</context>
<context>
    <name>systole::ImageComparison</name>
    <message>
        <source>Image before and after</source>
        <translation>修改前后的图像</translation>
    </message>
    <message>
        <source>%1: no file</source>
        <translation>%1：无文件</translation>
    </message>
    <message>
        <source>%1: cannot be shown (%2)</source>
        <translation>%1：无法显示（%2）</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
</context>
<context>
    <name>systole::InsetBox</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>systole::JobDialog</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>It runs unattended, in a draft that waits for your review. Its prompt is in %1.</source>
        <translation>它在草稿中无人值守地运行，草稿会等待你审阅。其提示词位于 %1。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Run now</source>
        <translation>立即运行</translation>
    </message>
    <message>
        <source>It has not run yet.</source>
        <translation>它还没有运行过。</translation>
    </message>
    <message>
        <source>Remove the timer</source>
        <translation>移除定时器</translation>
    </message>
    <message>
        <source>Schedule: %1</source>
        <translation>定时运行：%1</translation>
    </message>
    <message>
        <source>Open the last run</source>
        <translation>打开上次运行</translation>
    </message>
    <message>
        <source>Open the draft</source>
        <translation>打开草稿</translation>
    </message>
</context>
<context>
    <name>systole::JobList</name>
    <message>
        <source>Job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>子代理</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
</context>
<context>
    <name>systole::JobPresenter</name>
    <message>
        <source>Type a job&apos;s name</source>
        <translation>输入作业名称</translation>
    </message>
</context>
<context>
    <name>systole::JobRun</name>
    <message>
        <source>Starting</source>
        <translation>正在启动</translation>
    </message>
    <message>
        <source>Systole ended while the job ran.</source>
        <translation>Systole 在作业运行期间退出了。</translation>
    </message>
    <message>
        <source>Using %1</source>
        <translation>正在使用 %1</translation>
    </message>
    <message>
        <source>That command is for the window.</source>
        <translation>该命令只能在窗口中使用。</translation>
    </message>
    <message>
        <source>It was stopped.</source>
        <translation>它被停止了。</translation>
    </message>
    <message>
        <source>Checking: %1</source>
        <translation>正在检查：%1</translation>
    </message>
    <message>
        <source>The check ended with exit code %1: %2</source>
        <translation>检查以退出码 %1 结束：%2</translation>
    </message>
    <message>
        <source>It changed nothing, and was not allowed: %1</source>
        <translation>它没有做任何更改，且未被允许：%1</translation>
    </message>
    <message>
        <source>The teammate %1 could not finish. %2</source>
        <translation>队友 %1 未能完成。%2</translation>
    </message>
</context>
<context>
    <name>systole::JobTree</name>
    <message>
        <source>Cannot run</source>
        <translation>无法运行</translation>
    </message>
    <message numerus="yes">
        <source>%n draft(s) to review</source>
        <translation>
            <numerusform>%n 份草稿待审阅</numerusform>
        </translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>作业</translation>
    </message>
</context>
<context>
    <name>systole::KeyRing</name>
    <message>
        <source>There is no system keychain to keep the key in, so it lasts for this run only.</source>
        <translation>没有可保存密钥的系统密钥环，因此密钥只在本次运行中有效。</translation>
    </message>
</context>
<context>
    <name>systole::KeysPage</name>
    <message>
        <source>Find a command or a key</source>
        <translation>查找命令或按键</translation>
    </message>
    <message>
        <source>Commands and their keys</source>
        <translation>命令及其按键</translation>
    </message>
    <message>
        <source>The new key</source>
        <translation>新按键</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>更改…</translation>
    </message>
    <message>
        <source>No key</source>
        <translation>不设按键</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Press the new key for “%1”.</source>
        <translation>请按下“%1”的新按键。</translation>
    </message>
    <message>
        <source>A key needs Ctrl, Alt or Meta, unless it is a function key.</source>
        <translation>除功能键外，按键必须包含 Ctrl、Alt 或 Meta。</translation>
    </message>
    <message>
        <source>“%1” had that key, and has lost it.</source>
        <translation>该按键原属于“%1”，现已从它那里移除。</translation>
    </message>
</context>
<context>
    <name>systole::LastJobs</name>
    <message>
        <source>The background job “%1” has not finished, and ends with this run.</source>
        <translation>后台任务“%1”尚未完成，将随本次运行结束。</translation>
    </message>
</context>
<context>
    <name>systole::LayeredCompactor</name>
    <message>
        <source>There is nothing to compact.</source>
        <translation>没有可压缩的内容。</translation>
    </message>
    <message>
        <source>A PreCompact hook prevented it: %1</source>
        <translation>PreCompact 钩子阻止了压缩：%1</translation>
    </message>
    <message>
        <source>The conversation could not be compacted. %1</source>
        <translation>无法压缩对话。%1</translation>
    </message>
    <message>
        <source>Automatic compaction is off, after three failures running. /compact switches it on again if it works. %1</source>
        <translation>连续三次失败后，自动压缩已关闭。如果 /compact 成功，它会重新开启。%1</translation>
    </message>
    <message>
        <source>It leaves no room to work: the instructions and your messages nearly fill this model&apos;s window.</source>
        <translation>已没有工作空间：指令和你的消息几乎占满了此模型的窗口。</translation>
    </message>
</context>
<context>
    <name>systole::LinkLine</name>
    <message>
        <source>Another window has taken this session over.</source>
        <translation>另一个窗口已接管此会话。</translation>
    </message>
    <message>
        <source>There is no connection to %1. What you send waits until there is one.</source>
        <translation>未连接到 %1。你发送的内容会等到连接恢复。</translation>
    </message>
    <message>
        <source>Reconnecting to %1. The session goes on there, and what you send waits.</source>
        <translation>正在重新连接 %1。会话在那里继续运行，你发送的内容会先等待。</translation>
    </message>
    <message>
        <source>Take it back</source>
        <translation>收回</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Try now</source>
        <translation>立即重试</translation>
    </message>
</context>
<context>
    <name>systole::LinkProcess</name>
    <message>
        <source>Systole forwards ports only through ssh. Port %1 is open on the loopback of %2.</source>
        <translation>Systole 只通过 ssh 转发端口。端口 %1 已在 %2 的回环地址上开放。</translation>
    </message>
    <message>
        <source>The connection has ended.</source>
        <translation>连接已断开。</translation>
    </message>
    <message>
        <source>%1 has no program “%2” that can run. Install Systole %3 there, or give its path in the setting remotes.%1.program.</source>
        <translation>%1 上没有可运行的程序“%2”。请在那里安装 Systole %3，或在设置 remotes.%1.program 中给出其路径。</translation>
    </message>
    <message>
        <source>Systole on %1 is too old to serve a window. Install Systole %2 there.</source>
        <translation>%1 上的 Systole 太旧，无法为窗口提供服务。请在那里安装 Systole %2。</translation>
    </message>
    <message>
        <source>%1 has ended with exit code %2.</source>
        <translation>%1 已结束，退出码为 %2。</translation>
    </message>
    <message>
        <source>The host key of %1 has changed.</source>
        <translation>%1 的主机密钥已更改。</translation>
    </message>
</context>
<context>
    <name>systole::LogDialog</name>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>It holds no keys, prompts or file contents.</source>
        <translation>其中不含密钥、提示或文件内容。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>systole::MainAgent</name>
    <message>
        <source>The spending cap is not in the way now.</source>
        <translation>费用上限目前没有造成阻碍。</translation>
    </message>
    <message>
        <source>The cap is now $%1.</source>
        <translation>上限现为 $%1。</translation>
    </message>
    <message>
        <source>Systole waits for your next message</source>
        <translation>Systole 正在等待你的下一条消息</translation>
    </message>
    <message>
        <source>the session %1 in %2</source>
        <translation>%2 中的会话 %1</translation>
    </message>
    <message>
        <source>A slash command cannot be sent to attempts.</source>
        <translation>斜杠命令不能发送给尝试。</translation>
    </message>
</context>
<context>
    <name>systole::MainMenu</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;New Session</source>
        <translation>新建会话(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open Folder…</source>
        <translation>打开文件夹(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Export as Markdown…</source>
        <translation>导出为 Markdown(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Settings…</source>
        <translation>设置(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>剪切(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>全选(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Find…</source>
        <translation>查找(&amp;F)…</translation>
    </message>
    <message>
        <source>Find &amp;Next</source>
        <translation>查找下一个(&amp;N)</translation>
    </message>
    <message>
        <source>Find Pre&amp;vious</source>
        <translation>查找上一个(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Search All Sessions</source>
        <translation>搜索所有会话(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Sessions</source>
        <translation>会话列表(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Changes and Activity</source>
        <translation>更改和活动(&amp;C)</translation>
    </message>
    <message>
        <source>Go to the C&amp;omposer</source>
        <translation>转到输入框(&amp;O)</translation>
    </message>
    <message>
        <source>Go to the C&amp;hat</source>
        <translation>转到对话(&amp;H)</translation>
    </message>
    <message>
        <source>Go to Cha&amp;nges</source>
        <translation>转到更改(&amp;N)</translation>
    </message>
    <message>
        <source>Go to &amp;Activity</source>
        <translation>转到活动(&amp;A)</translation>
    </message>
    <message>
        <source>S&amp;ystem Theme</source>
        <translation>跟随系统主题(&amp;Y)</translation>
    </message>
    <message>
        <source>&amp;Light Theme</source>
        <translation>浅色主题(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark Theme</source>
        <translation>深色主题(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Session</source>
        <translation>会话(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Review What Waits</source>
        <translation>处理等待事项(&amp;R)</translation>
    </message>
    <message>
        <source>Send N&amp;ow</source>
        <translation>立即发送(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>Edit the &amp;Queued Message</source>
        <translation>编辑排队的消息(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Edit the Last Message and Branch</source>
        <translation>编辑上一条消息并分支(&amp;E)</translation>
    </message>
    <message>
        <source>Re&amp;wind…</source>
        <translation>回退(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Next Open Session</source>
        <translation>下一个打开的会话(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous Open Session</source>
        <translation>上一个打开的会话(&amp;P)</translation>
    </message>
    <message>
        <source>Rena&amp;me…</source>
        <translation>重命名(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Delete…</source>
        <translation>删除(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Tools</source>
        <translation>工具(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Attach Files…</source>
        <translation>附加文件(&amp;A)…</translation>
    </message>
    <message>
        <source>Conte&amp;xt and Cost…</source>
        <translation>上下文与费用(&amp;X)…</translation>
    </message>
    <message>
        <source>&amp;Compact the Conversation</source>
        <translation>压缩对话(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Permissions…</source>
        <translation>权限(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Slash Commands</source>
        <translation>斜杠命令(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;About Systole</source>
        <translation>关于 Systole(&amp;A)</translation>
    </message>
    <message>
        <source>D&amp;iscard the Draft…</source>
        <translation>丢弃草稿(&amp;I)…</translation>
    </message>
    <message>
        <source>Providers and &amp;Keys…</source>
        <translation>服务商和密钥(&amp;K)…</translation>
    </message>
    <message>
        <source>MCP ser&amp;vers…</source>
        <translation>MCP 服务器(&amp;V)…</translation>
    </message>
    <message>
        <source>Memor&amp;y…</source>
        <translation>记忆(&amp;Y)…</translation>
    </message>
    <message>
        <source>Show &amp;Log</source>
        <translation>显示日志(&amp;L)</translation>
    </message>
    <message>
        <source>Review &amp;Uncommitted Changes</source>
        <translation>审阅未提交的更改(&amp;U)</translation>
    </message>
    <message>
        <source>Review This &amp;Branch…</source>
        <translation>审阅此分支(&amp;B)…</translation>
    </message>
    <message>
        <source>&amp;Finish the Commit…</source>
        <translation>完成提交(&amp;F)…</translation>
    </message>
    <message>
        <source>Type a command</source>
        <translation>输入命令</translation>
    </message>
    <message>
        <source>The setting “keybindings” names “%1”, which is no command.</source>
        <translation>设置“keybindings”中的“%1”不是命令。</translation>
    </message>
    <message>
        <source>The setting “keybindings” gives “%1” the key “%2”, which is not valid or is taken.</source>
        <translation>设置“keybindings”为“%1”指定的按键“%2”无效或已被占用。</translation>
    </message>
    <message>
        <source>&amp;Go to File…</source>
        <translation>转到文件(&amp;G)…</translation>
    </message>
    <message>
        <source>Command &amp;Palette…</source>
        <translation>命令面板(&amp;P)…</translation>
    </message>
    <message>
        <source>Go to the Bottom Pan&amp;el</source>
        <translation>转到底部面板(&amp;E)</translation>
    </message>
    <message>
        <source>Lar&amp;ger Text</source>
        <translation>放大文字(&amp;G)</translation>
    </message>
    <message>
        <source>S&amp;maller Text</source>
        <translation>缩小文字(&amp;M)</translation>
    </message>
    <message>
        <source>No&amp;rmal Text Size</source>
        <translation>正常文字大小(&amp;R)</translation>
    </message>
    <message>
        <source>Mode and Mode&amp;l</source>
        <translation>模式与模型(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Next Mode</source>
        <translation>下一个模式(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Ask Mode</source>
        <translation>询问模式(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Draft Mode</source>
        <translation>草稿模式(&amp;D)</translation>
    </message>
    <message>
        <source>Accept &amp;Edits Mode</source>
        <translation>接受编辑模式(&amp;E)</translation>
    </message>
    <message>
        <source>A&amp;uto Mode</source>
        <translation>自动模式(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Plan Mode</source>
        <translation>计划模式(&amp;P)</translation>
    </message>
    <message>
        <source>Choose the &amp;Model and Effort…</source>
        <translation>选择模型和推理强度(&amp;M)…</translation>
    </message>
    <message>
        <source>Next That Needs &amp;Attention</source>
        <translation>下一个需要关注的会话(&amp;A)</translation>
    </message>
    <message>
        <source>Pin to the &amp;Top</source>
        <translation>置顶(&amp;T)</translation>
    </message>
    <message>
        <source>Arc&amp;hive</source>
        <translation>归档(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Panel</source>
        <translation>面板(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Terminal</source>
        <translation>终端(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;New Terminal</source>
        <translation>新建终端(&amp;N)</translation>
    </message>
    <message>
        <source>Show a &amp;Job&apos;s Log…</source>
        <translation>显示作业日志(&amp;J)…</translation>
    </message>
    <message>
        <source>Send the &amp;Selection to the Chat</source>
        <translation>将所选内容发送到对话(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Go to Line…</source>
        <translation>转到行(&amp;G)…</translation>
    </message>
    <message>
        <source>Open in Your &amp;Editor</source>
        <translation>在你的编辑器中打开(&amp;E)</translation>
    </message>
    <message>
        <source>Ne&amp;xt Tab</source>
        <translation>下一个标签页(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Previous Tab</source>
        <translation>上一个标签页(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Close the Tab</source>
        <translation>关闭标签页(&amp;C)</translation>
    </message>
    <message>
        <source>Show the &amp;Bottom Panel</source>
        <translation>显示底部面板(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Maximize or Restore the Panel</source>
        <translation>最大化或还原面板(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Keyboard Shortcuts…</source>
        <translation>键盘快捷键(&amp;K)…</translation>
    </message>
    <message>
        <source>&amp;What Is in Effect…</source>
        <translation>生效的配置(&amp;W)…</translation>
    </message>
    <message>
        <source>Tr&amp;y Several Attempts…</source>
        <translation>同时进行多个尝试(&amp;Y)…</translation>
    </message>
    <message>
        <source>Ne&amp;xt Teammate</source>
        <translation>下一个队友(&amp;X)</translation>
    </message>
    <message>
        <source>Run a &amp;Job…</source>
        <translation>运行作业(&amp;J)…</translation>
    </message>
    <message>
        <source>Open &amp;Remote…</source>
        <translation>打开远程项目(&amp;R)…</translation>
    </message>
    <message>
        <source>Re&amp;connect</source>
        <translation>重新连接(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Lend My API Key…</source>
        <translation>借出我的 API 密钥(&amp;L)…</translation>
    </message>
</context>
<context>
    <name>systole::MainWindow</name>
    <message>
        <source>About Systole</source>
        <translation>关于 Systole</translation>
    </message>
    <message>
        <source>Systole %1, a coding agent that shows you each change first.
MIT licence. Runs on Qt %2.</source>
        <translation>Systole %1，一个先让你过目每处更改的编程智能体。
MIT 许可证。运行于 Qt %2。</translation>
    </message>
    <message>
        <source>Quit Systole?</source>
        <translation>退出 Systole？</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>A session is still running. Quitting stops it, its background jobs and its terminals. What you have queued comes back when you reopen it.</source>
        <translation>仍有会话在工作。退出会停止它及其后台作业和终端。排队的消息会在你重新打开该会话时恢复。</translation>
    </message>
    <message>
        <source>In the background, the sessions go on until all are done, and then Systole quits. Start Systole again to bring the window back.</source>
        <translation>在后台，会话会继续到全部完成，然后 Systole 退出。再次启动 Systole 即可找回窗口。</translation>
    </message>
    <message>
        <source>Go on in the background</source>
        <translation>在后台继续</translation>
    </message>
    <message>
        <source>%1 does not answer. What you have last typed or decided may not have arrived, and is lost if you quit.</source>
        <translation>%1 没有响应。你最近输入或决定的内容可能尚未送达，退出后将会丢失。</translation>
    </message>
    <message>
        <source>There is no connection to %1, so these are the settings of this machine.</source>
        <translation>未连接到 %1，因此这里显示的是本机的设置。</translation>
    </message>
</context>
<context>
    <name>systole::McpAuthorization</name>
    <message>
        <source>Sign in under /mcp in the window, or with: systole mcp login %1</source>
        <translation>请在窗口的 /mcp 中登录，或运行：systole mcp login %1</translation>
    </message>
    <message>
        <source>It wants you to allow more. %1</source>
        <translation>它需要你授予更多权限。%1</translation>
    </message>
    <message>
        <source>It wants you to sign in.</source>
        <translation>它需要你登录。</translation>
    </message>
    <message>
        <source>Signing in is for a server at an https address, whose entry has no Authorization header.</source>
        <translation>登录仅适用于位于 https 地址、且配置中没有 Authorization 请求头的服务器。</translation>
    </message>
</context>
<context>
    <name>systole::McpHub</name>
    <message>
        <source>/%1 was not sent. %2</source>
        <translation>/%1 未发送。%2</translation>
    </message>
    <message>
        <source>No server that runs has such a prompt.</source>
        <translation>正在运行的服务器都没有这个提示。</translation>
    </message>
    <message>
        <source>The MCP server “%1” is not available. %2 %3</source>
        <translation>MCP 服务器“%1”不可用。%2 %3</translation>
    </message>
    <message>
        <source>Your message was not sent: %1 cannot be read. %2</source>
        <translation>你的消息没有发送：无法读取 %1。%2</translation>
    </message>
    <message>
        <source>There is no MCP server “%1”.</source>
        <translation>没有 MCP 服务器“%1”。</translation>
    </message>
</context>
<context>
    <name>systole::McpPage</name>
    <message>
        <source>Restart</source>
        <translation>重启</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Add…</source>
        <translation>添加…</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>They give the model more tools, and run outside the sandbox. Each session starts its own.</source>
        <translation>它们为模型提供更多工具，在沙箱之外运行。每个会话各自启动一份。</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>正在启动</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Needs a sign-in</source>
        <translation>需要登录</translation>
    </message>
    <message>
        <source>Not trusted</source>
        <translation>未信任</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>MCP 服务器</translation>
    </message>
    <message numerus="yes">
        <source>%n tool(s)</source>
        <translation>
            <numerusform>%n 个工具</numerusform>
        </translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>无内容</translation>
    </message>
    <message>
        <source>From %1.</source>
        <translation>来自 %1。</translation>
    </message>
    <message>
        <source>It starts once you trust this folder, under Permissions.</source>
        <translation>在“权限”中信任此文件夹后，它才会启动。</translation>
    </message>
    <message>
        <source>It speaks MCP %1.</source>
        <translation>它使用 MCP %1。</translation>
    </message>
    <message>
        <source>None yet. Add one here, or in a project&apos;s .mcp.json. They are listed while a session is open.</source>
        <translation>还没有。可以在这里或项目的 .mcp.json 中添加。有会话打开时才会列出。</translation>
    </message>
    <message>
        <source>Remove this server?</source>
        <translation>移除此服务器？</translation>
    </message>
    <message>
        <source>“%1” is taken out of your settings, with its variables and headers.</source>
        <translation>“%1”及其变量和请求头将从你的设置中删除。</translation>
    </message>
    <message>
        <source>Sign in…</source>
        <translation>登录…</translation>
    </message>
    <message>
        <source>Sign out</source>
        <translation>退出登录</translation>
    </message>
    <message>
        <source>Waiting for you in the browser. If none has opened, visit the address below.</source>
        <translation>正在等待你在浏览器中操作。如果浏览器没有打开，请访问下面的地址。</translation>
    </message>
</context>
<context>
    <name>systole::McpPeer</name>
    <message>
        <source>It was stopped.</source>
        <translation>它已被停止。</translation>
    </message>
    <message>
        <source>It did not answer within %1 s.</source>
        <translation>它在 %1 秒内没有应答。</translation>
    </message>
    <message>
        <source>It keeps asking for input that Systole cannot give.</source>
        <translation>它反复要求 Systole 无法提供的输入。</translation>
    </message>
    <message>
        <source>Its answer is not valid JSON.</source>
        <translation>它的应答不是有效的 JSON。</translation>
    </message>
</context>
<context>
    <name>systole::McpServer</name>
    <message>
        <source>It did not start within %1 s.</source>
        <translation>它在 %1 秒内没有启动。</translation>
    </message>
    <message>
        <source>Its prompts cannot be listed. %1</source>
        <translation>无法列出它的提示。%1</translation>
    </message>
    <message>
        <source>Its tools cannot be listed again. %1</source>
        <translation>无法重新列出它的工具。%1</translation>
    </message>
    <message>
        <source>The sign-in failed. %1</source>
        <translation>登录失败。%1</translation>
    </message>
    <message>
        <source>Sign in again, to allow what this call needs.</source>
        <translation>请重新登录，以授予此调用所需的权限。</translation>
    </message>
    <message>
        <source>Sign in, so that this call can go on.</source>
        <translation>请登录，以便此调用继续。</translation>
    </message>
    <message>
        <source>The user has not signed in.</source>
        <translation>用户没有登录。</translation>
    </message>
    <message numerus="yes">
        <source>%n resource(s)</source>
        <translation>
            <numerusform>%n 个资源</numerusform>
        </translation>
    </message>
    <message>
        <source>resources</source>
        <translation>资源</translation>
    </message>
</context>
<context>
    <name>systole::McpServerDialog</name>
    <message>
        <source>Add an MCP server</source>
        <translation>添加 MCP 服务器</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Command, or address</source>
        <translation>命令或地址</translation>
    </message>
    <message>
        <source>Variables for a command, or headers for an address, one on each line</source>
        <translation>命令的环境变量，或地址的请求头，每行一个</translation>
    </message>
    <message>
        <source>They are saved as plain text. Write ${NAME} to take a token from the environment.</source>
        <translation>它们以明文保存。写 ${NAME} 可从环境变量中读取令牌。</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Give it a name of letters, digits, “-” and “_”.</source>
        <translation>请用字母、数字、“-”和“_”为它命名。</translation>
    </message>
    <message>
        <source>There is a server of that name already.</source>
        <translation>已有同名的服务器。</translation>
    </message>
    <message>
        <source>Give its command or its address.</source>
        <translation>请填写它的命令或地址。</translation>
    </message>
    <message>
        <source>Write each line as NAME=value, or as Name: value.</source>
        <translation>每行请写成 NAME=value 或 Name: value。</translation>
    </message>
</context>
<context>
    <name>systole::McpSignIn</name>
    <message>
        <source>Its “clientId” was registered with %1, and it now uses %2. Give it an id for that server.</source>
        <translation>它的“clientId”是在 %1 注册的，而它现在使用 %2。请提供该服务器的 ID。</translation>
    </message>
    <message>
        <source>Register a client there yourself, and give its id as “oauth.clientId”.</source>
        <translation>请自行在那里注册客户端，并在“oauth.clientId”中填写其 ID。</translation>
    </message>
    <message>
        <source>%1 does not let programs register. %2</source>
        <translation>%1 不允许程序注册。%2</translation>
    </message>
    <message>
        <source>%1 has not registered Systole (%2). %3</source>
        <translation>%1 没有注册 Systole（%2）。%3</translation>
    </message>
    <message>
        <source>The answer does not come from %1, so it is not used.</source>
        <translation>该响应并非来自 %1，因此不予使用。</translation>
    </message>
</context>
<context>
    <name>systole::MemoryPage</name>
    <message>
        <source>No folder is open.</source>
        <translation>未打开文件夹。</translation>
    </message>
    <message>
        <source>After a turn, the small model notes what should last beyond the session. Later sessions in the project are given the notes that bear on their work. Automatic takes no notes with a local server; Off neither takes nor uses any.</source>
        <translation>每轮结束后，小模型会记下值得跨会话保留的内容。此项目以后的会话会得到与其工作相关的笔记。“自动”在使用本地服务器时不记笔记；“关”则既不记也不用。</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>This project&apos;s notes</source>
        <translation>此项目的笔记</translation>
    </message>
    <message>
        <source>No notes yet. You can write your own, one on each line.</source>
        <translation>还没有笔记。你可以自己写，每行一条。</translation>
    </message>
</context>
<context>
    <name>systole::MemoryService</name>
    <message>
        <source>The project&apos;s memory is not used. %1</source>
        <translation>项目记忆未被使用。%1</translation>
    </message>
    <message>
        <source>Nothing was added to the project&apos;s memory. %1</source>
        <translation>没有向项目记忆添加任何内容。%1</translation>
    </message>
</context>
<context>
    <name>systole::MessageDialog</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Enter</source>
        <translation>Enter</translation>
    </message>
</context>
<context>
    <name>systole::ModelHelp</name>
    <message>
        <source>A model that has not seen the conversation reads the changes, and leaves its findings on their lines. (Shift+M)</source>
        <translation>由未看过对话的模型阅读更改，并把发现标在相应的行上。(Shift+M)</translation>
    </message>
    <message>
        <source>The model is writing an explanation. It will appear below the hunk.</source>
        <translation>模型正在撰写解释，它将显示在更改块下方。</translation>
    </message>
    <message>
        <source>There is no explanation.</source>
        <translation>没有得到解释。</translation>
    </message>
    <message>
        <source>The model&apos;s review has no result.</source>
        <translation>模型的审阅没有结果。</translation>
    </message>
    <message>
        <source>The reviewer has left no finding on a line.</source>
        <translation>审阅模型没有在任何行上留下发现。</translation>
    </message>
    <message numerus="yes">
        <source>The reviewer has left %n finding(s). F goes to the next, Shift+F asks to fix it, and Delete dismisses it.</source>
        <translation>
            <numerusform>审阅模型留下了 %n 条发现。F 跳到下一条，Shift+F 要求修复，Delete 忽略。</numerusform>
        </translation>
    </message>
    <message>
        <source>Stop the reviewer</source>
        <translation>停止模型审阅</translation>
    </message>
    <message>
        <source>Review with a model</source>
        <translation>让模型审阅</translation>
    </message>
</context>
<context>
    <name>systole::ModelMenu</name>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Find a model</source>
        <translation>查找模型</translation>
    </message>
    <message>
        <source>Find a model, or type its id</source>
        <translation>查找模型，或输入其 ID</translation>
    </message>
    <message>
        <source>Asking…</source>
        <translation>正在查询…</translation>
    </message>
    <message>
        <source>Use “%1”</source>
        <translation>使用“%1”</translation>
    </message>
</context>
<context>
    <name>systole::ModelPicker</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Add or change providers…</source>
        <translation>添加或更改服务商…</translation>
    </message>
    <message>
        <source>Pick a model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>Fast mode</source>
        <translation>快速模式</translation>
    </message>
    <message>
        <source>The same model, with faster output. Each switch costs the prompt cache.</source>
        <translation>同一个模型，输出更快。每次切换都会使提示词缓存失效。</translation>
    </message>
    <message>
        <source>%1× the price: $%2 in, $%3 out</source>
        <translation>%1 倍价格：输入 $%2，输出 $%3</translation>
    </message>
    <message>
        <source>US dollars per million tokens</source>
        <translation>美元/百万 token</translation>
    </message>
    <message>
        <source>Fast</source>
        <translation>快速</translation>
    </message>
</context>
<context>
    <name>systole::Notifier</name>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
</context>
<context>
    <name>systole::OutputPage</name>
    <message>
        <source>Stop the job</source>
        <translation>停止作业</translation>
    </message>
    <message>
        <source>job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Open this port of the job in your browser</source>
        <translation>在浏览器中打开作业的此端口</translation>
    </message>
</context>
<context>
    <name>systole::PanelController</name>
    <message>
        <source>Open this path</source>
        <translation>打开此路径</translation>
    </message>
    <message>
        <source>Open a file by its name, or name:line</source>
        <translation>按名称或“名称:行号”打开文件</translation>
    </message>
    <message>
        <source>Choose a background job</source>
        <translation>选择后台作业</translation>
    </message>
</context>
<context>
    <name>systole::PanelTabs</name>
    <message>
        <source>Terminals, logs and files</source>
        <translation>终端、日志和文件</translation>
    </message>
</context>
<context>
    <name>systole::PartList</name>
    <message>
        <source>Already allowed</source>
        <translation>已允许</translation>
    </message>
    <message>
        <source>Needs approval</source>
        <translation>需要批准</translation>
    </message>
    <message numerus="yes">
        <source>and %n more part(s)</source>
        <translation>
            <numerusform>还有 %n 个部分</numerusform>
        </translation>
    </message>
    <message>
        <source>Parts of the command</source>
        <translation>命令的各个部分</translation>
    </message>
</context>
<context>
    <name>systole::PermissionsPage</name>
    <message>
        <source>Allow</source>
        <translation>允许</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>询问</translation>
    </message>
    <message>
        <source>Deny</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Review…</source>
        <translation>查看…</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Trust</source>
        <translation>信任</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>沙箱</translation>
    </message>
    <message>
        <source>Off, by the setting “sandbox.enabled”. A command that is allowed can do whatever you can.</source>
        <translation>已由设置“sandbox.enabled”关闭。获准的命令能做你能做的一切。</translation>
    </message>
    <message>
        <source>Not available, so every command that could change something asks, and projects&apos; hooks do not run. %1</source>
        <translation>不可用，因此每条可能带来更改的命令都会询问，项目的钩子也不会运行。%1</translation>
    </message>
    <message>
        <source>On. Commands write only to the project and a /tmp of their own, see no credentials, and have no network unless you allow it.</source>
        <translation>已开启。命令只能写入项目和它们自己的 /tmp，看不到凭据，且未经你允许不能联网。</translation>
    </message>
    <message>
        <source>“Always allow”, in this project</source>
        <translation>此项目中的“始终允许”</translation>
    </message>
    <message>
        <source>Your settings</source>
        <translation>你的设置</translation>
    </message>
    <message>
        <source>No folder is open.</source>
        <translation>未打开文件夹。</translation>
    </message>
    <message>
        <source>This folder&apos;s settings ask for nothing that needs your trust.</source>
        <translation>此文件夹的设置没有需要你信任的内容。</translation>
    </message>
    <message>
        <source>Trusted, with %1.</source>
        <translation>已信任，包括 %1。</translation>
    </message>
    <message>
        <source>Not trusted. It asks for %1.</source>
        <translation>未信任。它请求 %1。</translation>
    </message>
    <message>
        <source>None yet. “Always allow” in a command&apos;s dialog adds one.</source>
        <translation>还没有规则。在命令对话框中选择“始终允许”即可添加。</translation>
    </message>
    <message>
        <source>Deny beats ask, and ask beats allow.</source>
        <translation>拒绝优先于询问，询问优先于允许。</translation>
    </message>
    <message>
        <source>Systole does not write where this rule comes from. Remove it there.</source>
        <translation>Systole 不会写入此规则所在的位置。请到那里移除。</translation>
    </message>
</context>
<context>
    <name>systole::PlanDialog</name>
    <message>
        <source>Go ahead with this plan?</source>
        <translation>按此计划进行？</translation>
    </message>
    <message>
        <source>Send back</source>
        <translation>退回</translation>
    </message>
    <message>
        <source>Approve</source>
        <translation>批准</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Go on in</source>
        <translation>继续使用</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>询问</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Accept edits</source>
        <translation>接受编辑</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>To have the plan changed, write a note and send it back.</source>
        <translation>如需修改计划，请写下备注并退回。</translation>
    </message>
</context>
<context>
    <name>systole::PlanSignIn</name>
    <message>
        <source>Continue with ChatGPT</source>
        <translation>使用 ChatGPT 继续</translation>
    </message>
    <message>
        <source>Manage usage</source>
        <translation>管理用量</translation>
    </message>
    <message>
        <source>Sign out</source>
        <translation>退出登录</translation>
    </message>
    <message>
        <source>Signed out</source>
        <translation>已退出登录</translation>
    </message>
    <message>
        <source>Signed in as %1. %2</source>
        <translation>已登录为 %1。%2</translation>
    </message>
    <message>
        <source>Waiting for you to sign in, in your browser…</source>
        <translation>正在等待你在浏览器中登录…</translation>
    </message>
    <message>
        <source>Your Plus or Pro plan pays, and you need no API key. The sign-in opens your browser.</source>
        <translation>由你的 Plus 或 Pro 套餐支付，无需 API 密钥。登录时会打开浏览器。</translation>
    </message>
</context>
<context>
    <name>systole::PromptEdit</name>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
</context>
<context>
    <name>systole::PromptQueue</name>
    <message>
        <source>Your message was not sent: it is about %1 tokens long, and there is room for %2. Save the text to a file, and name that.</source>
        <translation>你的消息未发送：它约有 %1 个 token，而可用空间为 %2。请将文本保存为文件，并写出文件路径。</translation>
    </message>
    <message>
        <source>Your message was not sent: %1</source>
        <translation>你的消息未发送：%1</translation>
    </message>
    <message>
        <source>The command is about %1 tokens long, and there is room for %2. The model is told to read its file.</source>
        <translation>该命令约有 %1 个 token，而可用空间只有 %2 个。已让模型自行读取其文件。</translation>
    </message>
    <message>
        <source>Not attached, so the model has to read it if it may: %1</source>
        <translation>未附加，模型需在获准时自行读取：%1</translation>
    </message>
</context>
<context>
    <name>systole::PromptSender</name>
    <message>
        <source>The command was not run. %1</source>
        <translation>命令未运行。%1</translation>
    </message>
</context>
<context>
    <name>systole::ProviderForm</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Small model</source>
        <translation>小模型</translation>
    </message>
    <message>
        <source>For side jobs</source>
        <translation>用于附带任务</translation>
    </message>
    <message>
        <source>As the server tells</source>
        <translation>以服务器告知的为准</translation>
    </message>
    <message>
        <source>Context window</source>
        <translation>上下文窗口</translation>
    </message>
    <message>
        <source>Tokens, at least %1</source>
        <translation>token 数，至少 %1</translation>
    </message>
    <message>
        <source>API</source>
        <translation>API</translation>
    </message>
    <message>
        <source>%1, as set for all providers</source>
        <translation>%1（对所有服务商的设置）</translation>
    </message>
</context>
<context>
    <name>systole::ProvidersPage</name>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Use for new sessions</source>
        <translation>用于新会话</translation>
    </message>
    <message>
        <source>Providers</source>
        <translation>服务商</translation>
    </message>
    <message>
        <source>project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Another server…</source>
        <translation>其他服务器…</translation>
    </message>
    <message>
        <source>Name the provider</source>
        <translation>为服务商命名</translation>
    </message>
    <message>
        <source>It was not added</source>
        <translation>未能添加</translation>
    </message>
    <message>
        <source>The name “%1” is taken.</source>
        <translation>名称“%1”已被占用。</translation>
    </message>
    <message>
        <source>Remove %1?</source>
        <translation>移除 %1？</translation>
    </message>
    <message>
        <source>Its settings and its key are deleted. Your sessions stay.</source>
        <translation>它的设置和密钥将被删除。你的会话会保留。</translation>
    </message>
    <message>
        <source>New sessions use it</source>
        <translation>新会话使用它</translation>
    </message>
</context>
<context>
    <name>systole::QueryEngine</name>
    <message>
        <source>The session is closed.</source>
        <translation>会话已关闭。</translation>
    </message>
</context>
<context>
    <name>systole::QueryLoop</name>
    <message>
        <source>The context window is full. /context shows with what; /compact or /clear makes room. %1</source>
        <translation>上下文窗口已满。/context 可查看占用情况；/compact 或 /clear 可腾出空间。%1</translation>
    </message>
    <message>
        <source>The server counted only %1 tokens, far fewer than it was sent. It seems to drop the oldest messages, as Ollama does past OLLAMA_CONTEXT_LENGTH. Raise the server&apos;s limit, and set “contextWindow” to it.</source>
        <translation>服务器只统计到 %1 个 token，远少于发送给它的数量。它似乎丢弃了最早的消息，Ollama 在超出 OLLAMA_CONTEXT_LENGTH 时就会这样做。请调大服务器的上限，并把“contextWindow”设为该值。</translation>
    </message>
</context>
<context>
    <name>systole::QuestionDialog</name>
    <message numerus="yes">
        <source>The model has %n question(s)</source>
        <translation>
            <numerusform>模型有 %n 个问题</numerusform>
        </translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>Something else</source>
        <translation>其他</translation>
    </message>
</context>
<context>
    <name>systole::QueueList</name>
    <message>
        <source>Send now</source>
        <translation>立即发送</translation>
    </message>
    <message numerus="yes">
        <source>%n queued</source>
        <translation>
            <numerusform>%n 条排队中</numerusform>
        </translation>
    </message>
    <message>
        <source>Edit this queued message</source>
        <translation>编辑这条排队的消息</translation>
    </message>
    <message>
        <source>Remove this queued message</source>
        <translation>移除这条排队的消息</translation>
    </message>
</context>
<context>
    <name>systole::QuickPick</name>
    <message>
        <source>No matches</source>
        <translation>没有匹配项</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配项</translation>
    </message>
</context>
<context>
    <name>systole::RemoteBackend</name>
    <message>
        <source>Connection</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Name the project&apos;s folder too, as in %1:src/app.</source>
        <translation>请同时给出项目文件夹，例如 %1:src/app。</translation>
    </message>
    <message>
        <source>Run “systole login” on %1.</source>
        <translation>请在 %1 上运行“systole login”。</translation>
    </message>
    <message>
        <source>On %1: %2</source>
        <translation>在 %1 上：%2</translation>
    </message>
</context>
<context>
    <name>systole::RemoteLink</name>
    <message>
        <source>There is no connection to %1.</source>
        <translation>未连接到 %1。</translation>
    </message>
    <message>
        <source>%1 does not answer.</source>
        <translation>%1 没有响应。</translation>
    </message>
    <message>
        <source>%1 runs Systole %2, and this window is Systole %3. They speak different protocols. Install the same version on both, and then run “systole serve --stop” there.</source>
        <translation>%1 运行的是 Systole %2，而此窗口是 Systole %3，两者的协议不同。请在两台机器上安装同一版本，然后在那里运行“systole serve --stop”。</translation>
    </message>
    <message>
        <source>The engine on %1 has ended before it answered.</source>
        <translation>%1 上的引擎在回复之前已结束。</translation>
    </message>
</context>
<context>
    <name>systole::RemotePresenter</name>
    <message>
        <source>Open this folder</source>
        <translation>打开此文件夹</translation>
    </message>
    <message>
        <source>For example, me@build:src/app</source>
        <translation>例如 me@build:src/app</translation>
    </message>
    <message>
        <source>Type HOST:FOLDER. HOST is a name that ssh knows</source>
        <translation>输入 主机:文件夹，主机是 ssh 能识别的名称</translation>
    </message>
    <message>
        <source>This machine has no API key for %1 at %2.</source>
        <translation>本机没有 %1（%2）的 API 密钥。</translation>
    </message>
    <message>
        <source>%1 has no API key for %2.</source>
        <translation>%1 上没有 %2 的 API 密钥。</translation>
    </message>
    <message>
        <source>Enter one in Settings, under Providers, or set it in the login profile there.</source>
        <translation>请在设置的“服务商”页输入密钥，或在那台机器的登录配置文件中设置。</translation>
    </message>
    <message>
        <source>It was not removed</source>
        <translation>未能移除</translation>
    </message>
    <message>
        <source>Close the open sessions on %1 first.</source>
        <translation>请先关闭 %1 上打开的会话。</translation>
    </message>
    <message>
        <source>This session now uses the API key that you have lent.</source>
        <translation>此会话现在使用你借出的 API 密钥。</translation>
    </message>
    <message>
        <source>Systole on %1 would keep this machine&apos;s key for %2 in memory, and use it for this session only. Whoever controls %1 can read the key.</source>
        <translation>%1 上的 Systole 会把本机的 %2 密钥保存在内存中，且只用于此会话。能控制 %1 的人可以读取该密钥。</translation>
    </message>
    <message>
        <source>Lend your API key?</source>
        <translation>借出你的 API 密钥？</translation>
    </message>
    <message>
        <source>Lend the key</source>
        <translation>借出密钥</translation>
    </message>
    <message>
        <source>%1 cannot be reached</source>
        <translation>无法连接 %1</translation>
    </message>
</context>
<context>
    <name>systole::RemoteSession</name>
    <message>
        <source>This window no longer has the session.</source>
        <translation>此窗口已不再持有该会话。</translation>
    </message>
</context>
<context>
    <name>systole::RepeatedChangeCard</name>
    <message>
        <source>These hunks need a decision of their own. Go to the next one.</source>
        <translation>这些更改块需要单独决定。转到下一个。</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>稍后</translation>
    </message>
    <message numerus="yes">
        <source>%n exception(s)</source>
        <translation>
            <numerusform>%n 个例外</numerusform>
        </translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Mark all as seen</source>
        <translation>全部标为已看</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>接受</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>拒绝</translation>
    </message>
    <message numerus="yes">
        <source>All %n hunk(s)</source>
        <translation>
            <numerusform>全部 %n 个更改块</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::RetryLine</name>
    <message>
        <source>Retry now</source>
        <translation>立即重试</translation>
    </message>
    <message>
        <source>Retrying in %1 s · %2 · attempt %3 of %4</source>
        <translation>%1 秒后重试 · %2 · 第 %3/%4 次尝试</translation>
    </message>
</context>
<context>
    <name>systole::ReviewAssistant</name>
    <message>
        <source>This hunk has no lines to explain.</source>
        <translation>此更改块没有可解释的行。</translation>
    </message>
    <message>
        <source>This file is private, so the model does not get it.</source>
        <translation>此文件是私密的，不会发给模型。</translation>
    </message>
    <message>
        <source>A model is reviewing already. Its findings will appear here.</source>
        <translation>已有模型在审阅。其发现将显示在这里。</translation>
    </message>
    <message>
        <source>Review the changes</source>
        <translation>审阅更改</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
</context>
<context>
    <name>systole::ReviewDialog</name>
    <message>
        <source>Review changes</source>
        <translation>审阅更改</translation>
    </message>
    <message>
        <source>Saved elsewhere. Hunks that would replace those changes are now rejected:</source>
        <translation>文件已在别处保存。会覆盖那些更改的更改块现已被拒绝：</translation>
    </message>
    <message>
        <source>Saved elsewhere, and merged into this review:</source>
        <translation>文件已在别处保存，并已合并到本次审阅：</translation>
    </message>
    <message>
        <source>Protected, since other programs may run or obey it:</source>
        <translation>受保护，因为其他程序可能会运行或遵从它：</translation>
    </message>
    <message>
        <source>Outside the project:</source>
        <translation>位于项目之外：</translation>
    </message>
    <message>
        <source>Nothing is written until you apply. The model is told what you rejected.</source>
        <translation>应用之前不会写入任何内容。模型会得知你拒绝了什么。</translation>
    </message>
    <message>
        <source>Reject all</source>
        <translation>全部拒绝</translation>
    </message>
    <message>
        <source>Outside the project, so no draft: written at once:</source>
        <translation>在项目之外，不经草稿，立即写入：</translation>
    </message>
    <message>
        <source>You changed these too. Hunks that would replace your lines are rejected until you accept:</source>
        <translation>你也更改了这些文件。会替换你所写内容的更改块在你接受之前保持拒绝：</translation>
    </message>
    <message>
        <source>Nothing is written until you apply. What you reject leaves the draft, and the model is told.</source>
        <translation>应用之前不会写入任何内容。你拒绝的内容会从草稿中移除，并告知模型。</translation>
    </message>
    <message>
        <source>Discard…</source>
        <translation>丢弃…</translation>
    </message>
    <message>
        <source>Send comments</source>
        <translation>发送评论</translation>
    </message>
    <message>
        <source>Write a note first, or comment on a line with C.</source>
        <translation>请先写一条备注，或按 C 评论某一行。</translation>
    </message>
    <message>
        <source>Protected, or under one of your rules. Rejected until you accept:</source>
        <translation>受保护，或受你的某条规则约束。在你接受之前保持拒绝：</translation>
    </message>
    <message>
        <source>You saved these while a command had them, so they may undo your work. Rejected until you accept:</source>
        <translation>你在命令使用期间保存了这些文件，它们可能会撤销你的工作。在你接受之前保持拒绝：</translation>
    </message>
    <message>
        <source>The model gets your comments and your note, and works on. The draft and your choices stay as they are. (Ctrl+Shift+Enter)</source>
        <translation>模型会收到你的评论和备注并继续工作。草稿和你的选择保持不变。(Ctrl+Shift+Enter)</translation>
    </message>
    <message numerus="yes">
        <source>Send %n comment(s)</source>
        <translation>
            <numerusform>发送 %n 条评论</numerusform>
        </translation>
    </message>
    <message>
        <source>Changed too, but too large or unreadable:</source>
        <translation>以下文件也有更改，但过大或无法读取：</translation>
    </message>
    <message>
        <source>Your files already have these changes. This review only collects comments for the model.</source>
        <translation>你的文件已包含这些更改。此审阅只收集给模型的评论。</translation>
    </message>
    <message>
        <source>Send to the model</source>
        <translation>发给模型</translation>
    </message>
    <message>
        <source>Reject all and send</source>
        <translation>全部拒绝并发送</translation>
    </message>
    <message>
        <source>The model has the check&apos;s output.</source>
        <translation>模型已收到检查的输出。</translation>
    </message>
    <message>
        <source>Apply and commit…</source>
        <translation>应用并提交…</translation>
    </message>
    <message>
        <source>Applies the accepted hunks, and then commits only those. (Ctrl+Alt+Enter)</source>
        <translation>应用已接受的更改块，然后只提交这些更改。(Ctrl+Alt+Enter)</translation>
    </message>
    <message>
        <source>Nothing was applied or committed.</source>
        <translation>未应用或提交任何内容。</translation>
    </message>
    <message>
        <source>Nothing was applied, because the review changed just now.</source>
        <translation>审阅内容刚刚发生变化，因此未应用任何内容。</translation>
    </message>
    <message>
        <source>This ran on a copy of the project. Your files have not changed yet.</source>
        <translation>这是在项目的副本上运行的。你的文件尚未改变。</translation>
    </message>
</context>
<context>
    <name>systole::ReviewFiles</name>
    <message>
        <source>Filter by path</source>
        <translation>按路径筛选</translation>
    </message>
    <message>
        <source>Files and hunks</source>
        <translation>文件和更改块</translation>
    </message>
    <message>
        <source>Hunks seen</source>
        <translation>已看的更改块</translation>
    </message>
</context>
<context>
    <name>systole::ReviewFooter</name>
    <message>
        <source>move</source>
        <translation>移动</translation>
    </message>
    <message>
        <source>accept</source>
        <translation>接受</translation>
    </message>
    <message>
        <source>reject</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>next unseen</source>
        <translation>下一个未看</translation>
    </message>
    <message>
        <source>edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>comment</source>
        <translation>评论</translation>
    </message>
    <message>
        <source>later</source>
        <translation>稍后</translation>
    </message>
    <message>
        <source>%1 accepted</source>
        <translation>已接受 %1</translation>
    </message>
    <message>
        <source>%1 rejected</source>
        <translation>已拒绝 %1</translation>
    </message>
    <message>
        <source>%1 later</source>
        <translation>稍后 %1</translation>
    </message>
    <message>
        <source>Apply no hunk</source>
        <translation>不应用任何更改块</translation>
    </message>
    <message>
        <source>Apply nothing</source>
        <translation>不应用任何内容</translation>
    </message>
    <message numerus="yes">
        <source>Apply %n hunk(s)</source>
        <translation>
            <numerusform>应用 %n 个更改块</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Apply %1 of %n hunk(s)</source>
        <translation>
            <numerusform>应用 %1/%n 个更改块</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, %2 unseen</source>
        <translation>%1，%2 个未看</translation>
    </message>
    <message>
        <source>next comment</source>
        <translation>下一条评论</translation>
    </message>
    <message>
        <source>explain</source>
        <translation>解释</translation>
    </message>
</context>
<context>
    <name>systole::ReviewHeader</name>
    <message>
        <source>Hunks seen</source>
        <translation>已看的更改块</translation>
    </message>
    <message>
        <source>Close (Esc)</source>
        <translation>关闭 (Esc)</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n 个文件</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n hunk(s)</source>
        <translation>
            <numerusform>%n 个更改块</numerusform>
        </translation>
    </message>
    <message>
        <source>Review changes</source>
        <translation>审阅更改</translation>
    </message>
    <message>
        <source>%1 of %2 seen</source>
        <translation>已看 %1/%2</translation>
    </message>
    <message numerus="yes">
        <source>Only the %n new since you last looked</source>
        <translation>
            <numerusform>只看上次之后的 %n 个新更改块</numerusform>
        </translation>
    </message>
    <message>
        <source>Show in a dialog (D)</source>
        <translation>在对话框中显示 (D)</translation>
    </message>
    <message>
        <source>Dock beside the chat (D)</source>
        <translation>停靠在对话旁 (D)</translation>
    </message>
</context>
<context>
    <name>systole::ReviewLink</name>
    <message>
        <source>Your choices in the review cannot be saved, and will be lost if you quit. %1</source>
        <translation>你在审阅中的选择无法保存，退出后将丢失。%1</translation>
    </message>
</context>
<context>
    <name>systole::ReviewNotice</name>
    <message>
        <source>Show it</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Hide this message</source>
        <translation>隐藏此消息</translation>
    </message>
</context>
<context>
    <name>systole::ReviewOpener</name>
    <message>
        <source>Committed %1</source>
        <translation>已提交 %1</translation>
    </message>
    <message>
        <source>The hunks are applied, and not committed. Session › Finish the Commit goes on with that.</source>
        <translation>更改块已应用，尚未提交。可通过“会话 › 完成提交”继续。</translation>
    </message>
</context>
<context>
    <name>systole::ReviewPane</name>
    <message>
        <source>Hide whitespace</source>
        <translation>隐藏空白更改</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>并排</translation>
    </message>
    <message>
        <source>Unified</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>generated</source>
        <translation>生成的文件</translation>
    </message>
    <message>
        <source>There is no line here to comment on. The note below reaches the model too.</source>
        <translation>这里没有可评论的行。下方的备注也会发给模型。</translation>
    </message>
    <message numerus="yes">
        <source>Hide whitespace: %n hunk(s)</source>
        <translation>
            <numerusform>隐藏空白更改：%n 个更改块</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::RewindDialog</name>
    <message>
        <source>Rewind</source>
        <translation>回退</translation>
    </message>
    <message>
        <source>A rewind can be undone in turn</source>
        <translation>回退本身也可以撤销</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Files and conversation</source>
        <translation>文件和对话</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Go back to just before</source>
        <translation>回到以下消息之前</translation>
    </message>
    <message>
        <source>The rewind</source>
        <translation>此次回退</translation>
    </message>
    <message>
        <source>Comparing the files…</source>
        <translation>正在比较文件…</translation>
    </message>
    <message>
        <source>The conversation stays as it is.</source>
        <translation>对话保持不变。</translation>
    </message>
    <message>
        <source>That message returns to the composer, and all after it leaves the conversation.</source>
        <translation>该消息会回到输入框，其后的所有内容都将移出对话。</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s) will change.</source>
        <translation>
            <numerusform>将更改 %n 个文件。</numerusform>
        </translation>
    </message>
    <message>
        <source>No file will change.</source>
        <translation>不会更改任何文件。</translation>
    </message>
    <message>
        <source>Rewinding…</source>
        <translation>正在回退…</translation>
    </message>
    <message>
        <source>Nothing was rewound. %1</source>
        <translation>未回退任何内容。%1</translation>
    </message>
    <message>
        <source>Applying the draft</source>
        <translation>应用草稿</translation>
    </message>
    <message>
        <source>The conversation returns to where it stood then.</source>
        <translation>对话将回到当时的位置。</translation>
    </message>
    <message>
        <source>Also undo changes that may not be this session&apos;s</source>
        <translation>同时撤销可能不属于本会话的更改</translation>
    </message>
</context>
<context>
    <name>systole::RewindFiles</name>
    <message>
        <source>changed since</source>
        <translation>后来有更改</translation>
    </message>
    <message>
        <source>may be the only copy</source>
        <translation>可能是唯一的副本</translation>
    </message>
    <message>
        <source>later edits stay</source>
        <translation>保留后来的编辑</translation>
    </message>
    <message>
        <source>observed</source>
        <translation>观察到</translation>
    </message>
    <message>
        <source>will be deleted</source>
        <translation>将被删除</translation>
    </message>
    <message>
        <source>will come back</source>
        <translation>将被恢复</translation>
    </message>
    <message>
        <source>Later edits collide with this. If you select it, they go too.</source>
        <translation>后来的编辑与此冲突。如果选中它，那些编辑也会丢失。</translation>
    </message>
    <message>
        <source>It may have been moved or packed from a place that a rewind cannot put back.</source>
        <translation>它可能是从回退无法恢复的位置移动或打包而来的。</translation>
    </message>
    <message>
        <source>It changed while a command ran. Deselect it if that was you.</source>
        <translation>它是在命令运行期间更改的。如果是你改的，请取消选中。</translation>
    </message>
    <message>
        <source>From the file as it is now to the file as it will be.</source>
        <translation>从文件现在的内容到回退后的内容。</translation>
    </message>
    <message>
        <source>Files to put back</source>
        <translation>要恢复的文件</translation>
    </message>
    <message>
        <source>Select all or none</source>
        <translation>全选或全不选</translation>
    </message>
    <message>
        <source>No file has to change.</source>
        <translation>没有需要更改的文件。</translation>
    </message>
    <message numerus="yes">
        <source>and %n more</source>
        <translation>
            <numerusform>还有 %n 个</numerusform>
        </translation>
    </message>
    <message>
        <source>Too large or unreadable, so what commands did there stays: %1</source>
        <translation>过大或无法读取，因此命令在其中所做的更改会保留：%1</translation>
    </message>
    <message>
        <source>The old content is no longer kept, or the file cannot be read: %1</source>
        <translation>旧内容已不再保留，或文件无法读取：%1</translation>
    </message>
    <message>
        <source>This message is older than the session&apos;s first checkpoint, so earlier changes stay.</source>
        <translation>此消息早于会话的第一个检查点，因此更早的更改会保留。</translation>
    </message>
    <message>
        <source>This changes the project&apos;s own files. What still waits in the draft stays there.</source>
        <translation>这会更改项目本身的文件。草稿中尚待处理的内容保持不变。</translation>
    </message>
    <message>
        <source>It may well be the work of your git, another session or yourself.</source>
        <translation>这很可能是你的 git、另一个会话或你本人所做的更改。</translation>
    </message>
</context>
<context>
    <name>systole::Rewinder</name>
    <message>
        <source>That message is no longer in the conversation.</source>
        <translation>该消息已不在对话中。</translation>
    </message>
    <message>
        <source>The session has moved on since that preview.</source>
        <translation>自该预览以来，会话已有新的进展。</translation>
    </message>
    <message>
        <source>The selection does not fit the preview.</source>
        <translation>所选内容与预览不符。</translation>
    </message>
</context>
<context>
    <name>systole::SearchBar</name>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配项</translation>
    </message>
    <message>
        <source>Close Find</source>
        <translation>关闭查找</translation>
    </message>
    <message>
        <source>No matches</source>
        <translation>没有匹配项</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1/%2</translation>
    </message>
</context>
<context>
    <name>systole::SeenVersion</name>
    <message>
        <source>Since you last looked</source>
        <translation>自上次查看以来</translation>
    </message>
    <message>
        <source>Only the lines that this hunk replaces have changed</source>
        <translation>只有此变更块所替换的行发生了变化</translation>
    </message>
    <message>
        <source>From your rewrite to the model&apos;s new lines. Edit can restore those</source>
        <translation>从你的改写到模型的新内容。可通过“编辑”恢复后者</translation>
    </message>
</context>
<context>
    <name>systole::SessionActions</name>
    <message>
        <source>The model is working. Stop it first, or wait.</source>
        <translation>模型正在工作。请先停止，或稍等片刻。</translation>
    </message>
    <message>
        <source>There is no message to go back to.</source>
        <translation>没有可回退到的消息。</translation>
    </message>
    <message>
        <source>Export as Markdown</source>
        <translation>导出为 Markdown</translation>
    </message>
    <message>
        <source>Markdown (*.md)</source>
        <translation>Markdown (*.md)</translation>
    </message>
    <message>
        <source>Exported to %1.</source>
        <translation>已导出到 %1。</translation>
    </message>
</context>
<context>
    <name>systole::SessionConnection</name>
    <message>
        <source>The reply does not fit the request.</source>
        <translation>回复与请求不符。</translation>
    </message>
    <message>
        <source>A message takes over %1 MiB.</source>
        <translation>有一条消息超过 %1 MiB。</translation>
    </message>
    <message>
        <source>That takes over %1 MiB, which is too much to send to the window.</source>
        <translation>内容超过 %1 MiB，无法发送到窗口。</translation>
    </message>
    <message>
        <source>The other machine has sent something that cannot be shown: %1</source>
        <translation>另一台机器发来了无法显示的内容：%1</translation>
    </message>
</context>
<context>
    <name>systole::SessionModel</name>
    <message>
        <source>There is no provider “%1” any more.</source>
        <translation>服务商“%1”已不存在。</translation>
    </message>
    <message>
        <source>Ollama gives %1 a context window of only %2 tokens, and would drop older messages in silence. Systole keeps the conversation within that. %3</source>
        <translation>Ollama 给 %1 的上下文窗口只有 %2 个 token，超出时会悄悄丢弃较早的消息。Systole 会把对话控制在此范围内。%3</translation>
    </message>
    <message>
        <source>This session was held at %1, and the provider “%2” no longer leads there, so nothing was sent. Pick the model to go on with, or give --provider.</source>
        <translation>此会话原先在 %1 进行，而服务商“%2”已不再指向那里，因此没有发送任何内容。请选择用于继续的模型，或指定 --provider。</translation>
    </message>
    <message>
        <source>Fast mode is not available (%1), so the model runs at normal speed and price. It is tried again every ten minutes.</source>
        <translation>快速模式不可用（%1），模型将以正常速度和价格运行。每十分钟会重试一次。</translation>
    </message>
</context>
<context>
    <name>systole::SessionOpener</name>
    <message>
        <source>Open a project&apos;s folder</source>
        <translation>打开项目文件夹</translation>
    </message>
</context>
<context>
    <name>systole::SessionPermissions</name>
    <message>
        <source>The rule could not be saved, so it holds for this turn only. %1</source>
        <translation>规则无法保存，因此只在本轮有效。%1</translation>
    </message>
    <message>
        <source>The settings cannot be read, so the rules stay as they were. %1</source>
        <translation>无法读取设置，因此规则保持不变。%1</translation>
    </message>
    <message>
        <source>Only a session that started in bypassPermissions can have that mode.</source>
        <translation>只有以 bypassPermissions 启动的会话才能使用该模式。</translation>
    </message>
</context>
<context>
    <name>systole::SessionSidebar</name>
    <message>
        <source>Sessions</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search all sessions</source>
        <translation>搜索所有会话</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>&amp;Rename…</source>
        <translation>重命名(&amp;R)…</translation>
    </message>
    <message>
        <source>&amp;Delete…</source>
        <translation>删除(&amp;D)…</translation>
    </message>
    <message>
        <source>It was not renamed</source>
        <translation>未能重命名</translation>
    </message>
    <message>
        <source>Rename the session</source>
        <translation>重命名会话</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>“%1” will be gone for good, and its changes can no longer be rewound. The project&apos;s files stay as they are.</source>
        <translation>“%1”将被永久删除，它所做的更改也无法再回退。项目的文件保持不变。</translation>
    </message>
    <message>
        <source>It is still running, and will be stopped.</source>
        <translation>它仍在工作，将被停止。</translation>
    </message>
    <message>
        <source>Delete this session?</source>
        <translation>删除此会话？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>No session has that</source>
        <translation>没有包含该内容的会话</translation>
    </message>
    <message>
        <source>No sessions yet</source>
        <translation>还没有会话</translation>
    </message>
    <message>
        <source>Try fewer words: they must stand side by side.</source>
        <translation>请少用几个词：它们必须紧挨着出现。</translation>
    </message>
    <message>
        <source>They appear here, grouped by project.</source>
        <translation>会话会按项目分组显示在这里。</translation>
    </message>
    <message>
        <source>Its draft holds changes that have not been applied, and goes too.</source>
        <translation>其草稿中有尚未应用的更改，也将一并删除。</translation>
    </message>
    <message>
        <source>&amp;Pin</source>
        <translation>置顶(&amp;P)</translation>
    </message>
    <message>
        <source>Un&amp;pin</source>
        <translation>取消置顶(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Archive</source>
        <translation>归档(&amp;A)</translation>
    </message>
    <message>
        <source>Un&amp;archive</source>
        <translation>取消归档(&amp;A)</translation>
    </message>
    <message>
        <source>Mark as &amp;Unread</source>
        <translation>标为未读(&amp;U)</translation>
    </message>
    <message>
        <source>Mark as R&amp;ead</source>
        <translation>标为已读(&amp;E)</translation>
    </message>
    <message>
        <source>The mark was not saved</source>
        <translation>标记未保存</translation>
    </message>
    <message>
        <source>&amp;Connect</source>
        <translation>连接(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Remove from the List</source>
        <translation>从列表中移除(&amp;R)</translation>
    </message>
</context>
<context>
    <name>systole::SessionStack</name>
    <message>
        <source>This project has no other session.</source>
        <translation>此项目没有其他会话。</translation>
    </message>
    <message>
        <source>Close this session?</source>
        <translation>关闭此会话？</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>It was not deleted</source>
        <translation>未能删除</translation>
    </message>
    <message>
        <source>It cannot be opened</source>
        <translation>无法打开</translation>
    </message>
    <message>
        <source>Start afresh?</source>
        <translation>重新开始？</translation>
    </message>
    <message>
        <source>It is still running. Closing stops it, its background jobs and its terminals.</source>
        <translation>它仍在工作。关闭会停止它及其后台作业和终端。</translation>
    </message>
    <message>
        <source>It was not archived</source>
        <translation>未能归档</translation>
    </message>
    <message>
        <source>Its turn, a background job or a program in its terminal still runs. End that, or close the session.</source>
        <translation>它的回合、后台任务或终端中的程序仍在运行。请先结束，或关闭会话。</translation>
    </message>
</context>
<context>
    <name>systole::SessionTree</name>
    <message>
        <source>Just now</source>
        <translation>刚刚</translation>
    </message>
    <message>
        <source>%1 min ago</source>
        <translation>%1 分钟前</translation>
    </message>
    <message>
        <source>%1 h ago</source>
        <translation>%1 小时前</translation>
    </message>
    <message>
        <source>Yesterday</source>
        <translation>昨天</translation>
    </message>
    <message>
        <source>%1 days ago</source>
        <translation>%1 天前</translation>
    </message>
    <message>
        <source>Last week</source>
        <translation>上周</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Needs review</source>
        <translation>需要审阅</translation>
    </message>
    <message>
        <source>Waits for you</source>
        <translation>等你处理</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>会话</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n 个文件</numerusform>
        </translation>
    </message>
    <message>
        <source>Unread. %1</source>
        <translation>未读。%1</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已置顶</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>已归档</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>正在连接</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>已连接</translation>
    </message>
    <message>
        <source>Reconnecting</source>
        <translation>正在重连</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
</context>
<context>
    <name>systole::SessionView</name>
    <message>
        <source>More for this session</source>
        <translation>此会话的更多操作</translation>
    </message>
    <message>
        <source>Show or hide Changes and Activity</source>
        <translation>显示或隐藏更改和活动</translation>
    </message>
    <message>
        <source>The model is done</source>
        <translation>模型已完成</translation>
    </message>
    <message>
        <source>The model could not go on</source>
        <translation>模型无法继续</translation>
    </message>
    <message>
        <source>The model is working. Stop it first, or wait.</source>
        <translation>模型正在工作。请先停止，或稍等片刻。</translation>
    </message>
    <message>
        <source>Nothing was reverted. %1</source>
        <translation>未还原任何内容。%1</translation>
    </message>
    <message>
        <source>Show or hide the terminal, logs and files</source>
        <translation>显示或隐藏终端、日志和文件</translation>
    </message>
    <message>
        <source>The attempts are ready to compare</source>
        <translation>各个尝试已可比较</translation>
    </message>
    <message>
        <source>The key is missing on %1. File › Lend My API Key lends this machine&apos;s.</source>
        <translation>%1 上缺少密钥。可通过“文件 › 借出我的 API 密钥”借出本机的密钥。</translation>
    </message>
    <message>
        <source>The session on %1 was interrupted, and has been opened again. Any prompt or answer that was still on its way has to be sent again. Its terminals and background jobs have ended.</source>
        <translation>%1 上的会话曾中断，现已重新打开。尚未送达的提示或答复需要重新发送。其终端和后台任务已结束。</translation>
    </message>
</context>
<context>
    <name>systole::SetUpPage</name>
    <message>
        <source>No folder is open.</source>
        <translation>没有打开的文件夹。</translation>
    </message>
    <message>
        <source>In effect</source>
        <translation>已生效</translation>
    </message>
    <message>
        <source>Not in effect</source>
        <translation>未生效</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>The set-up</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>%1 tokens</source>
        <translation>%1 个词元</translation>
    </message>
    <message numerus="yes">
        <source>Your set-up adds about %1 tokens to each request. Not in effect: %n item(s).</source>
        <translation>
            <numerusform>你的配置使每次请求约增加 %1 个词元。未生效：%n 项。</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::SettingsDialog</name>
    <message>
        <source>General</source>
        <translation>常规</translation>
    </message>
    <message>
        <source>Permissions</source>
        <translation>权限</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Providers</source>
        <translation>服务商</translation>
    </message>
    <message>
        <source>Side jobs</source>
        <translation>附带任务</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>MCP 服务器</translation>
    </message>
    <message>
        <source>Shortcuts</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>In effect</source>
        <translation>已生效</translation>
    </message>
</context>
<context>
    <name>systole::SettingsForm</name>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>On</source>
        <translation>开</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
</context>
<context>
    <name>systole::SideJobsPage</name>
    <message>
        <source>The provider&apos;s small model does these beside the conversation, which never waits for them. Each has its own line in the cost. Automatic means on where the provider has a small model, and off for a local server, whose cache they would evict.</source>
        <translation>这些任务由服务商的小模型在对话之外完成，对话从不等待它们。每项任务在费用中单独列出。“自动”表示：服务商有小模型时开启；对本地服务器关闭，因为它们会挤掉其缓存。</translation>
    </message>
    <message>
        <source>Summaries</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>One line under each batch of tool calls</source>
        <translation>每批工具调用下方的一行说明</translation>
    </message>
    <message>
        <source>Titles</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>A name for each session, from its first message</source>
        <translation>根据第一条消息为每个会话命名</translation>
    </message>
    <message>
        <source>Suggestions</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>A next prompt in the composer, which Tab takes</source>
        <translation>在输入框中建议下一条提示，按 Tab 采用</translation>
    </message>
    <message>
        <source>Skills</source>
        <translation>技能</translation>
    </message>
    <message>
        <source>An edit to a skill, for your review, after you have corrected its work</source>
        <translation>在你纠正技能的工作后，提出一项供你审阅的技能修改</translation>
    </message>
</context>
<context>
    <name>systole::SideQuestion</name>
    <message>
        <source>Write the question after /btw.</source>
        <translation>请在 /btw 后写出问题。</translation>
    </message>
    <message>
        <source>The last side question is not answered yet.</source>
        <translation>上一个顺便提问还没有得到回答。</translation>
    </message>
    <message>
        <source>There is no conversation to ask about yet. Send the question as a message.</source>
        <translation>还没有可供提问的对话。请把问题作为消息发送。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
</context>
<context>
    <name>systole::SkillImprover</name>
    <message>
        <source>The skill “%1” could learn from your correction</source>
        <translation>技能“%1”可以从你的纠正中改进</translation>
    </message>
    <message>
        <source>The skill was not changed. %1</source>
        <translation>技能未被更改。%1</translation>
    </message>
</context>
<context>
    <name>systole::SlashCommandHandler</name>
    <message>
        <source>The model is working. Stop it first, or wait.</source>
        <translation>模型正在工作。请先停止，或稍等片刻。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
</context>
<context>
    <name>systole::SseTransport</name>
    <message>
        <source>It has closed its stream of events.</source>
        <translation>它已关闭事件流。</translation>
    </message>
    <message>
        <source>It wants its messages at another server, %1.</source>
        <translation>它要求把消息发往另一台服务器 %1。</translation>
    </message>
</context>
<context>
    <name>systole::SshDialog</name>
    <message>
        <source>Connect with ssh</source>
        <translation>通过 ssh 连接</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
</context>
<context>
    <name>systole::StatusBar</name>
    <message>
        <source>Show what fills the context, and what it has cost</source>
        <translation>显示上下文的占用情况和费用</translation>
    </message>
    <message>
        <source>Cache hit</source>
        <translation>缓存命中</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>上下文</translation>
    </message>
    <message>
        <source>No folder open</source>
        <translation>未打开文件夹</translation>
    </message>
    <message>
        <source>detached HEAD</source>
        <translation>分离的 HEAD</translation>
    </message>
    <message>
        <source>Sandbox on</source>
        <translation>沙箱已开启</translation>
    </message>
    <message>
        <source>No sandbox</source>
        <translation>没有沙箱</translation>
    </message>
    <message>
        <source>Sandbox off</source>
        <translation>沙箱已关闭</translation>
    </message>
    <message>
        <source>Using ChatGPT plan</source>
        <translation>正在使用 ChatGPT 套餐</translation>
    </message>
</context>
<context>
    <name>systole::StatusReporter</name>
    <message>
        <source>Damaged lines were left out of %1: %2. The rest of the session is whole.</source>
        <translation>已略去 %1 中损坏的行：%2。会话的其余部分完好。</translation>
    </message>
</context>
<context>
    <name>systole::StdioTransport</name>
    <message>
        <source>It ended with exit code %1.</source>
        <translation>它已结束，退出码为 %1。</translation>
    </message>
    <message>
        <source>It crashed.</source>
        <translation>它崩溃了。</translation>
    </message>
    <message>
        <source>It sent a message of more than %1 MiB.</source>
        <translation>它发送了超过 %1 MiB 的消息。</translation>
    </message>
</context>
<context>
    <name>systole::StreamingToolExecutor</name>
    <message>
        <source>Systole waits for your decision</source>
        <translation>Systole 正在等待你的决定</translation>
    </message>
    <message>
        <source>%1 commands together: %2</source>
        <translation>%1 条命令合计：%2</translation>
    </message>
</context>
<context>
    <name>systole::Subagent</name>
    <message numerus="yes">
        <source>%n call(s)</source>
        <translation>
            <numerusform>%n 次调用</numerusform>
        </translation>
    </message>
    <message>
        <source>Subagent: %1</source>
        <translation>子智能体：%1</translation>
    </message>
</context>
<context>
    <name>systole::Subagents</name>
    <message>
        <source>in the background</source>
        <translation>在后台运行</translation>
    </message>
</context>
<context>
    <name>systole::SystemBackend</name>
    <message>
        <source>The session is closed.</source>
        <translation>会话已关闭。</translation>
    </message>
</context>
<context>
    <name>systole::Team</name>
    <message>
        <source>Systole ended while it worked</source>
        <translation>Systole 在它工作时退出了</translation>
    </message>
    <message>
        <source>Teammates and attempts cannot work in plan mode.</source>
        <translation>队友和尝试不能在计划模式下工作。</translation>
    </message>
    <message>
        <source>Teammates and attempts need the sandbox, which the settings turn off.</source>
        <translation>队友和尝试需要沙箱，但设置中已将其关闭。</translation>
    </message>
    <message>
        <source>The session&apos;s draft is not available.</source>
        <translation>会话的草稿不可用。</translation>
    </message>
    <message>
        <source>%1 teammates and attempts are at work already.</source>
        <translation>已有 %1 个队友和尝试在工作。</translation>
    </message>
    <message>
        <source>Decide on the open review first.</source>
        <translation>请先处理打开的审阅。</translation>
    </message>
    <message>
        <source>That teammate is gone.</source>
        <translation>该队友已不存在。</translation>
    </message>
    <message>
        <source>Teammate: %1</source>
        <translation>队友：%1</translation>
    </message>
    <message>
        <source>Its changes could not be merged</source>
        <translation>其更改无法合并</translation>
    </message>
    <message>
        <source>Its changes are not merged</source>
        <translation>其更改尚未合并</translation>
    </message>
    <message>
        <source>You rejected its changes</source>
        <translation>你拒绝了它的更改</translation>
    </message>
    <message>
        <source>The state of the team could not be saved. %1</source>
        <translation>无法保存团队的状态。%1</translation>
    </message>
    <message>
        <source>in its own draft</source>
        <translation>在自己的草稿中</translation>
    </message>
    <message>
        <source>Sent back before the merge</source>
        <translation>合并前被退回</translation>
    </message>
    <message>
        <source>Task %1 is ready</source>
        <translation>任务 %1 已就绪</translation>
    </message>
    <message>
        <source>%1 has finished</source>
        <translation>%1 已完成</translation>
    </message>
    <message>
        <source>%1 could not finish</source>
        <translation>%1 未能完成</translation>
    </message>
    <message>
        <source>Message from %1</source>
        <translation>来自 %1 的消息</translation>
    </message>
    <message>
        <source>The changes of the teammate %1 stay in its own draft. %2</source>
        <translation>队友 %1 的更改仍留在它自己的草稿中。%2</translation>
    </message>
    <message>
        <source>The teammate %1 was stopped, and its work is kept. Go on in its chat resumes it.</source>
        <translation>队友 %1 已停止，其工作已保留。在它的对话中点“继续”即可恢复。</translation>
    </message>
</context>
<context>
    <name>systole::TeamPresenter</name>
    <message numerus="yes">
        <source>%n attempt(s) at work. Compare</source>
        <translation>
            <numerusform>%n 个尝试正在工作。比较</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n attempt(s) to pick from. Compare</source>
        <translation>
            <numerusform>%n 个尝试可供选择。比较</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::TeammatePage</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Go on</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Back to the lead</source>
        <translation>返回主智能体</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Enter</source>
        <translation>Enter</translation>
    </message>
    <message>
        <source>Write to %1</source>
        <translation>给 %1 写消息</translation>
    </message>
    <message>
        <source>Queued: %1</source>
        <translation>已排队：%1</translation>
    </message>
</context>
<context>
    <name>systole::TeammateRun</name>
    <message>
        <source>Teammate: %1</source>
        <translation>队友：%1</translation>
    </message>
    <message>
        <source>A hook has stopped it. %1</source>
        <translation>一个钩子停止了它。%1</translation>
    </message>
</context>
<context>
    <name>systole::TerminalPage</name>
    <message>
        <source>Terminal</source>
        <translation>终端</translation>
    </message>
    <message>
        <source>ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>real files</source>
        <translation>真实文件</translation>
    </message>
    <message>
        <source>This shell works in the draft. What it changes in the project comes to the review.</source>
        <translation>此 shell 在草稿中工作。它对项目的更改会进入审阅。</translation>
    </message>
    <message>
        <source>This shell works on the project&apos;s real files.</source>
        <translation>此 shell 在项目的真实文件上工作。</translation>
    </message>
    <message>
        <source>The shell has ended with its draft.</source>
        <translation>shell 已随草稿一起结束。</translation>
    </message>
    <message>
        <source>The shell has ended with exit code %1.</source>
        <translation>shell 已结束，退出码 %1。</translation>
    </message>
    <message>
        <source>Terminal output</source>
        <translation>终端输出</translation>
    </message>
</context>
<context>
    <name>systole::TerminalView</name>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
</context>
<context>
    <name>systole::TestConversation</name>
    <message>
        <source>A test conversation sends two requests to %1, with nothing from your projects.</source>
        <translation>测试对话会向 %1 发送两个请求，不含你项目中的任何内容。</translation>
    </message>
    <message>
        <source>It costs about $%1.</source>
        <translation>费用约为 $%1。</translation>
    </message>
    <message>
        <source>It uses about %L1 tokens.</source>
        <translation>约使用 %L1 个 token。</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>%1 answers. Its context window is unknown, so set “contextWindow”.</source>
        <translation>%1 有回应。其上下文窗口未知，请设置“contextWindow”。</translation>
    </message>
    <message>
        <source>%1 answers, with a context window of %L2 tokens.</source>
        <translation>%1 有回应，上下文窗口为 %L2 个 token。</translation>
    </message>
    <message>
        <source>Tool call</source>
        <translation>工具调用</translation>
    </message>
    <message>
        <source>The model made no valid call, so it cannot read or edit files. Pick a model that can call tools, or switch on tool calling in its server.</source>
        <translation>模型没有发出有效的调用，因此无法读取或编辑文件。请选择能调用工具的模型，或在其服务器中开启工具调用。</translation>
    </message>
    <message>
        <source>Thinking</source>
        <translation>思考</translation>
    </message>
    <message>
        <source>The model called a tool and used its result.</source>
        <translation>模型调用了工具并使用了其结果。</translation>
    </message>
    <message>
        <source>The model called a tool, but its answer ignores the result. The server may drop results, or the model may be too weak.</source>
        <translation>模型调用了工具，但回答忽略了结果。可能是服务器丢弃了结果，或模型能力不足。</translation>
    </message>
    <message>
        <source>The server took the model&apos;s thinking back.</source>
        <translation>服务器接受了回传的思考内容。</translation>
    </message>
    <message>
        <source>The model sent none.</source>
        <translation>模型没有发送思考内容。</translation>
    </message>
    <message>
        <source>Streaming</source>
        <translation>流式输出</translation>
    </message>
    <message>
        <source>The answer came in %1 pieces.</source>
        <translation>回答分 %1 段到达。</translation>
    </message>
    <message>
        <source>The answer came in one piece, so nothing shows until each response is complete. Switch on streaming in the gateway.</source>
        <translation>回答一次性到达，因此每个响应完成前不会显示任何内容。请在网关中开启流式输出。</translation>
    </message>
    <message>
        <source>Prompt cache</source>
        <translation>提示词缓存</translation>
    </message>
    <message>
        <source>%L1 of %L2 tokens came from it.</source>
        <translation>%L2 个 token 中有 %L1 个来自缓存。</translation>
    </message>
    <message>
        <source>The server reports no use of it.</source>
        <translation>服务器未报告缓存的使用情况。</translation>
    </message>
    <message>
        <source>Nothing came from it, so sessions cost several times as much. A gateway must pass on “cache_control”, and send a session&apos;s requests to one account.</source>
        <translation>缓存未命中，会话费用将是数倍。网关必须转发“cache_control”，并把同一会话的请求发往同一账户。</translation>
    </message>
    <message>
        <source>Nothing came from it. If that is so each time, long sessions cost more.</source>
        <translation>缓存未命中。如果每次都如此，长会话的费用会更高。</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
</context>
<context>
    <name>systole::TextFindBar</name>
    <message>
        <source>Find in this tab</source>
        <translation>在此标签页中查找</translation>
    </message>
</context>
<context>
    <name>systole::TextView</name>
    <message>
        <source>Send to chat</source>
        <translation>发送到对话</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>全选(&amp;A)</translation>
    </message>
    <message>
        <source>Open %1</source>
        <translation>打开 %1</translation>
    </message>
    <message>
        <source>&amp;Send to Chat</source>
        <translation>发送到对话(&amp;S)</translation>
    </message>
</context>
<context>
    <name>systole::TimelineDelegate</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
</context>
<context>
    <name>systole::TrialPanel</name>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n 个文件</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>deletes %n file(s)</source>
        <translation>
            <numerusform>删除 %n 个文件</numerusform>
        </translation>
    </message>
    <message>
        <source>protected</source>
        <translation>受保护</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Always keep</source>
        <translation>始终保留</translation>
    </message>
    <message>
        <source>Saves the rule %1 for this project.</source>
        <translation>为此项目保存规则 %1。</translation>
    </message>
</context>
<context>
    <name>systole::TrustDialog</name>
    <message>
        <source>Trust this folder?</source>
        <translation>信任此文件夹？</translation>
    </message>
    <message>
        <source>Its settings ask for %1. None of that applies until you trust it, and you are asked again if it changes. Its deny rules and instructions count either way.</source>
        <translation>它的设置请求 %1。在你信任它之前，这些都不会生效；如有变化，会再次询问你。无论是否信任，它的拒绝规则和指令都会生效。</translation>
    </message>
    <message>
        <source>Don&apos;t trust</source>
        <translation>不信任</translation>
    </message>
    <message>
        <source>Trust</source>
        <translation>信任</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>以后再说</translation>
    </message>
    <message numerus="yes">
        <source>%n hook(s)</source>
        <translation>
            <numerusform>%n 个钩子</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n allow rule(s)</source>
        <translation>
            <numerusform>%n 条允许规则</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n more folder(s)</source>
        <translation>
            <numerusform>%n 个额外的文件夹</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n setting(s)</source>
        <translation>
            <numerusform>%n 项设置</numerusform>
        </translation>
    </message>
    <message>
        <source>Commands that would run by themselves, in the sandbox unless you have switched it off</source>
        <translation>会自动运行的命令（除非你已关闭沙箱，否则在沙箱中运行）</translation>
    </message>
    <message>
        <source>What the agent could do without asking</source>
        <translation>智能体无需询问即可执行的操作</translation>
    </message>
    <message>
        <source>Folders that would count as part of the project</source>
        <translation>会被视为项目一部分的文件夹</translation>
    </message>
    <message>
        <source>What the folder asks for</source>
        <translation>此文件夹请求的内容</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>Settings. A provider or a baseUrl gets your prompts and code. The provider and the mode count from the next session</source>
        <translation>设置。服务商或 baseUrl 会收到你的提示和代码。服务商和模式从下一个会话起生效</translation>
    </message>
    <message numerus="yes">
        <source>%n command(s) in skills</source>
        <translation>
            <numerusform>技能中的 %n 条命令</numerusform>
        </translation>
    </message>
    <message>
        <source>Commands that run when a skill is loaded, as far as they need no approval</source>
        <translation>加载技能时运行的命令（仅限无需批准的）</translation>
    </message>
    <message numerus="yes">
        <source>%n MCP server(s)</source>
        <translation>
            <numerusform>%n 个 MCP 服务器</numerusform>
        </translation>
    </message>
    <message>
        <source>MCP servers. Each would start with a session, outside the sandbox and with your environment</source>
        <translation>MCP 服务器。每个都会随会话在沙箱之外启动，并得到你的环境变量</translation>
    </message>
    <message numerus="yes">
        <source>%n job(s)</source>
        <translation>
            <numerusform>%n 个作业</numerusform>
        </translation>
    </message>
    <message>
        <source>Jobs. Each runs unattended, in a draft, when you start or schedule it</source>
        <translation>作业。每个作业在你启动或定时后，于草稿中无人值守地运行</translation>
    </message>
</context>
<context>
    <name>systole::UserShell</name>
    <message>
        <source>The draft is not available, so nothing can run in it.</source>
        <translation>草稿不可用，因此无法在其中运行任何程序。</translation>
    </message>
    <message>
        <source>That terminal has ended.</source>
        <translation>该终端已结束。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>exit %1</source>
        <translation>退出码 %1</translation>
    </message>
    <message>
        <source>The model does not get that command&apos;s output. %1</source>
        <translation>模型不会得到该命令的输出。%1</translation>
    </message>
</context>
<context>
    <name>systole::WelcomePage</name>
    <message>
        <source>Welcome to Systole</source>
        <translation>欢迎使用 Systole</translation>
    </message>
    <message>
        <source>Connect a model and open a project. You can change all of this later in Settings.</source>
        <translation>连接模型并打开项目。这些以后都可以在设置中更改。</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>or drop a folder on this window</source>
        <translation>或将文件夹拖到此窗口</translation>
    </message>
    <message>
        <source>Open a folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Edits wait for your review before they reach the disk.</source>
        <translation>编辑须经你审阅才会写入磁盘。</translation>
    </message>
    <message>
        <source>Ctrl+O</source>
        <translation>Ctrl+O</translation>
    </message>
    <message>
        <source>Open folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Continue to %1</source>
        <translation>继续前往 %1</translation>
    </message>
    <message>
        <source>Local or compatible server</source>
        <translation>本地或兼容的服务器</translation>
    </message>
    <message>
        <source>Ollama, llama.cpp, any URL</source>
        <translation>Ollama、llama.cpp 或任意 URL</translation>
    </message>
    <message>
        <source>Pick a provider</source>
        <translation>选择服务商</translation>
    </message>
    <message>
        <source>Kind of server</source>
        <translation>服务器类型</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Add your API key</source>
        <translation>添加你的 API 密钥</translation>
    </message>
    <message>
        <source>Connect to it</source>
        <translation>连接到它</translation>
    </message>
    <message>
        <source>Your plan</source>
        <translation>你的套餐</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>Open a remote folder…</source>
        <translation>打开远程文件夹…</translation>
    </message>
</context>
<context>
    <name>systole::WorkingTreePresenter</name>
    <message>
        <source>Files have changed since this review opened.</source>
        <translation>此审阅打开后文件已有变化。</translation>
    </message>
    <message>
        <source>Review this branch against</source>
        <translation>审阅此分支，对比</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>The changed files are too large, or cannot be read.</source>
        <translation>更改的文件过大或无法读取。</translation>
    </message>
    <message>
        <source>The files are as the last commit has them.</source>
        <translation>文件与最近一次提交一致。</translation>
    </message>
    <message>
        <source>The files are as they were when this branch forked from %1.</source>
        <translation>文件与此分支从 %1 分出时一致。</translation>
    </message>
    <message>
        <source>There is nothing to review</source>
        <translation>没有可审阅的内容</translation>
    </message>
    <message>
        <source>Not committed</source>
        <translation>未提交</translation>
    </message>
    <message>
        <source>This branch against %1</source>
        <translation>此分支对比 %1</translation>
    </message>
    <message>
        <source>The comments were not sent. %1</source>
        <translation>评论未发送。%1</translation>
    </message>
</context>
</TS>
