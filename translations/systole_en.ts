<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>Boundary</name>
    <message numerus="yes">
        <source>%n old result(s) are no longer sent to the model</source>
        <translation>
            <numerusform>%n old result is no longer sent to the model</numerusform>
            <numerusform>%n old results are no longer sent to the model</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Chat</name>
    <message numerus="yes">
        <source>Searched %n time(s)</source>
        <translation>
            <numerusform>Searched once</numerusform>
            <numerusform>Searched %n times</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Read %n file(s)</source>
        <translation>
            <numerusform>Read %n file</numerusform>
            <numerusform>Read %n files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1, read %n file(s)</source>
        <translation>
            <numerusform>%1, read %n file</numerusform>
            <numerusform>%1, read %n files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>DiffText</name>
    <message numerus="yes">
        <source>%n unchanged line(s)</source>
        <translation>
            <numerusform>%n unchanged line</numerusform>
            <numerusform>%n unchanged lines</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>DiffView</name>
    <message numerus="yes">
        <source>%n unchanged line(s)</source>
        <translation>
            <numerusform>%n unchanged line</numerusform>
            <numerusform>%n unchanged lines</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>GlobTool</name>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n file</numerusform>
            <numerusform>%n files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>GrepTool</name>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n file</numerusform>
            <numerusform>%n files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n match(es)</source>
        <translation>
            <numerusform>%n match</numerusform>
            <numerusform>%n matches</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>JobCommand</name>
    <message numerus="yes">
        <source>A draft of %n file(s) waits. Review it with: systole --resume %1</source>
        <translation>
            <numerusform>A draft of %n file waits. Review it with: systole --resume %1</numerusform>
            <numerusform>A draft of %n files waits. Review it with: systole --resume %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>JobText</name>
    <message numerus="yes">
        <source>Its draft changes %n file(s).</source>
        <translation>
            <numerusform>Its draft changes %n file.</numerusform>
            <numerusform>Its draft changes %n files.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ModelError</name>
    <message numerus="yes">
        <source>the server asks to wait %n minute(s)</source>
        <translation>
            <numerusform>the server asks to wait %n minute</numerusform>
            <numerusform>the server asks to wait %n minutes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ReadTool</name>
    <message numerus="yes">
        <source>%n line(s)</source>
        <translation>
            <numerusform>%n line</numerusform>
            <numerusform>%n lines</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>SetUpReport</name>
    <message numerus="yes">
        <source>%n tool(s), found by search</source>
        <translation>
            <numerusform>%n tool, found by search</numerusform>
            <numerusform>%n tools, found by search</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n tool(s)</source>
        <translation>
            <numerusform>%n tool</numerusform>
            <numerusform>%n tools</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>IN EFFECT: %n item(s), which add about %1 tokens to each request</source>
        <translation>
            <numerusform>IN EFFECT: %n item, which add about %1 tokens to each request</numerusform>
            <numerusform>IN EFFECT: %n items, which add about %1 tokens to each request</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>NOT IN EFFECT: %n item(s)</source>
        <translation>
            <numerusform>NOT IN EFFECT: %n item</numerusform>
            <numerusform>NOT IN EFFECT: %n items</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ToolSearch</name>
    <message numerus="yes">
        <source>%n tool(s)</source>
        <translation>
            <numerusform>%n tool</numerusform>
            <numerusform>%n tools</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>TrialChanges</name>
    <message numerus="yes">
        <source>changed %n file(s)</source>
        <translation>
            <numerusform>changed %n file</numerusform>
            <numerusform>changed %n files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ActivityPanel</name>
    <message numerus="yes">
        <source>This turn · %n tool call(s)</source>
        <translation>
            <numerusform>This turn · %n tool call</numerusform>
            <numerusform>This turn · %n tool calls</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n read(s) ran while the model streamed</source>
        <translation>
            <numerusform>%n read ran while the model streamed</numerusform>
            <numerusform>%n reads ran while the model streamed</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ApprovalBar</name>
    <message numerus="yes">
        <source>%n file(s) wait for review</source>
        <translation>
            <numerusform>%n file waits for review</numerusform>
            <numerusform>%n files wait for review</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n hunk(s), not yet on disk</source>
        <translation>
            <numerusform>%n hunk, not yet on disk</numerusform>
            <numerusform>%n hunks, not yet on disk</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::AttemptColumn</name>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n file</numerusform>
            <numerusform>%n files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::AttemptsDialog</name>
    <message numerus="yes">
        <source>%n attempt(s)</source>
        <translation>
            <numerusform>%n attempt</numerusform>
            <numerusform>%n attempts</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ChangesPanel</name>
    <message numerus="yes">
        <source>%n hunk(s)</source>
        <translation>
            <numerusform>%n hunk</numerusform>
            <numerusform>%n hunks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n file(s) written</source>
        <translation>
            <numerusform>%n file written</numerusform>
            <numerusform>%n files written</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n file(s) proposed</source>
        <translation>
            <numerusform>%n file proposed</numerusform>
            <numerusform>%n files proposed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n file(s), with the draft</source>
        <translation>
            <numerusform>%n file, with the draft</numerusform>
            <numerusform>%n files, with the draft</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n file(s) in the draft</source>
        <translation>
            <numerusform>%n file in the draft</numerusform>
            <numerusform>%n files in the draft</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ChatModel</name>
    <message numerus="yes">
        <source>%n file(s) rewound.</source>
        <translation>
            <numerusform>%n file rewound.</numerusform>
            <numerusform>%n files rewound.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The conversation and %n file(s) were rewound.</source>
        <translation>
            <numerusform>The conversation and %n file were rewound.</numerusform>
            <numerusform>The conversation and %n files were rewound.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The draft was applied to %n file(s).</source>
        <translation>
            <numerusform>The draft was applied to %n file.</numerusform>
            <numerusform>The draft was applied to %n files.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::CheckBar</name>
    <message numerus="yes">
        <source>on %1 of %n hunk(s)</source>
        <translation>
            <numerusform>on %1 of %n hunk</numerusform>
            <numerusform>on %1 of %n hunks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::CommandDialog</name>
    <message numerus="yes">
        <source>It is %n line(s) long. Scroll to see all of it.</source>
        <translation>
            <numerusform>It is %n line long. Scroll to see all of it.</numerusform>
            <numerusform>It is %n lines long. Scroll to see all of it.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n of %1 parts need(s) approval.</source>
        <translation>
            <numerusform>%n of %1 parts needs approval.</numerusform>
            <numerusform>%n of %1 parts need approval.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::CommitDialog</name>
    <message numerus="yes">
        <source>The hunks are applied to %n file(s).</source>
        <translation>
            <numerusform>The hunks are applied to %n file.</numerusform>
            <numerusform>The hunks are applied to %n files.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ConnectionForm</name>
    <message numerus="yes">
        <source>%1 listed %n model(s) in %2 ms</source>
        <translation>
            <numerusform>%1 listed %n model in %2 ms</numerusform>
            <numerusform>%1 listed %n models in %2 ms</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ContextInspector</name>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n file</numerusform>
            <numerusform>%n files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::DraftPresenter</name>
    <message numerus="yes">
        <source>%n file(s) in the draft cannot be applied</source>
        <translation>
            <numerusform>%n file in the draft cannot be applied</numerusform>
            <numerusform>%n files in the draft cannot be applied</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n file(s) wait for review</source>
        <translation>
            <numerusform>%n file waits for review</numerusform>
            <numerusform>%n files wait for review</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n hunk(s), only in the draft</source>
        <translation>
            <numerusform>%n hunk, only in the draft</numerusform>
            <numerusform>%n hunks, only in the draft</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::JobTree</name>
    <message numerus="yes">
        <source>%n draft(s) to review</source>
        <translation>
            <numerusform>%n draft to review</numerusform>
            <numerusform>%n drafts to review</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::McpPage</name>
    <message numerus="yes">
        <source>%n tool(s)</source>
        <translation>
            <numerusform>%n tool</numerusform>
            <numerusform>%n tools</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::McpServer</name>
    <message numerus="yes">
        <source>%n resource(s)</source>
        <translation>
            <numerusform>%n resource</numerusform>
            <numerusform>%n resources</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ModelHelp</name>
    <message numerus="yes">
        <source>The reviewer has left %n finding(s). F goes to the next, Shift+F asks to fix it, and Delete dismisses it.</source>
        <translation>
            <numerusform>The reviewer has left %n finding. F goes to the next, Shift+F asks to fix it, and Delete dismisses it.</numerusform>
            <numerusform>The reviewer has left %n findings. F goes to the next, Shift+F asks to fix it, and Delete dismisses it.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::PartList</name>
    <message numerus="yes">
        <source>and %n more part(s)</source>
        <translation>
            <numerusform>and %n more part</numerusform>
            <numerusform>and %n more parts</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::QuestionDialog</name>
    <message numerus="yes">
        <source>The model has %n question(s)</source>
        <translation>
            <numerusform>The model has a question</numerusform>
            <numerusform>The model has %n questions</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::QueueList</name>
    <message numerus="yes">
        <source>%n queued</source>
        <translation>
            <numerusform>%n queued</numerusform>
            <numerusform>%n queued</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::RepeatedChangeCard</name>
    <message numerus="yes">
        <source>%n exception(s)</source>
        <translation>
            <numerusform>%n exception</numerusform>
            <numerusform>%n exceptions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>All %n hunk(s)</source>
        <translation>
            <numerusform>All %n hunk</numerusform>
            <numerusform>All %n hunks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ReviewDialog</name>
    <message numerus="yes">
        <source>Send %n comment(s)</source>
        <translation>
            <numerusform>Send %n comment</numerusform>
            <numerusform>Send %n comments</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ReviewFooter</name>
    <message numerus="yes">
        <source>Apply %n hunk(s)</source>
        <translation>
            <numerusform>Apply %n hunk</numerusform>
            <numerusform>Apply %n hunks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Apply %1 of %n hunk(s)</source>
        <translation>
            <numerusform>Apply %1 of %n hunk</numerusform>
            <numerusform>Apply %1 of %n hunks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ReviewHeader</name>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n file</numerusform>
            <numerusform>%n files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n hunk(s)</source>
        <translation>
            <numerusform>%n hunk</numerusform>
            <numerusform>%n hunks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Only the %n new since you last looked</source>
        <translation>
            <numerusform>Only the %n new since you last looked</numerusform>
            <numerusform>Only the %n new since you last looked</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::ReviewPane</name>
    <message numerus="yes">
        <source>Hide whitespace: %n hunk(s)</source>
        <translation>
            <numerusform>Hide whitespace: %n hunk</numerusform>
            <numerusform>Hide whitespace: %n hunks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::RewindDialog</name>
    <message numerus="yes">
        <source>%n file(s) will change.</source>
        <translation>
            <numerusform>%n file will change.</numerusform>
            <numerusform>%n files will change.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::RewindFiles</name>
    <message numerus="yes">
        <source>and %n more</source>
        <translation>
            <numerusform>and %n more</numerusform>
            <numerusform>and %n more</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::SessionTree</name>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n file</numerusform>
            <numerusform>%n files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::SetUpPage</name>
    <message numerus="yes">
        <source>Your set-up adds about %1 tokens to each request. Not in effect: %n item(s).</source>
        <translation>
            <numerusform>Your set-up adds about %1 tokens to each request. Not in effect: %n item.</numerusform>
            <numerusform>Your set-up adds about %1 tokens to each request. Not in effect: %n items.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::Subagent</name>
    <message numerus="yes">
        <source>%n call(s)</source>
        <translation>
            <numerusform>%n call</numerusform>
            <numerusform>%n calls</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::TeamPresenter</name>
    <message numerus="yes">
        <source>%n attempt(s) at work. Compare</source>
        <translation>
            <numerusform>%n attempt at work. Compare</numerusform>
            <numerusform>%n attempts at work. Compare</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n attempt(s) to pick from. Compare</source>
        <translation>
            <numerusform>%n attempt to pick from. Compare</numerusform>
            <numerusform>%n attempts to pick from. Compare</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::TrialPanel</name>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n file</numerusform>
            <numerusform>%n files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>deletes %n file(s)</source>
        <translation>
            <numerusform>deletes %n file</numerusform>
            <numerusform>deletes %n files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>systole::TrustDialog</name>
    <message numerus="yes">
        <source>%n hook(s)</source>
        <translation>
            <numerusform>%n hook</numerusform>
            <numerusform>%n hooks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n allow rule(s)</source>
        <translation>
            <numerusform>%n allow rule</numerusform>
            <numerusform>%n allow rules</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n more folder(s)</source>
        <translation>
            <numerusform>%n more folder</numerusform>
            <numerusform>%n more folders</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n setting(s)</source>
        <translation>
            <numerusform>%n setting</numerusform>
            <numerusform>%n settings</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n command(s) in skills</source>
        <translation>
            <numerusform>%n command in skills</numerusform>
            <numerusform>%n commands in skills</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n MCP server(s)</source>
        <translation>
            <numerusform>%n MCP server</numerusform>
            <numerusform>%n MCP servers</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n job(s)</source>
        <translation>
            <numerusform>%n job</numerusform>
            <numerusform>%n jobs</numerusform>
        </translation>
    </message>
</context>
</TS>
