#include "ui/approvals/CommandDialog.h"

#include "core/base/Text.h"
#include "ui/approvals/CodeBox.h"
#include "ui/approvals/PartList.h"
#include "ui/approvals/VerdictText.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"

#include <QClipboard>
#include <QGuiApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int codeWidth = 580;

SpanLabel *fact(const Icon &icon, const QString &name, const TextSpans &value)
{
    auto *label = new SpanLabel(
        TextSpans{TextSpan::of(icon), {.text = name, .token = &Theme::faint, .minWidth = 64}} + value);
    label->setContentsMargins(12, 0, 0, 0);
    return label;
}

} // namespace

CommandDialog::CommandDialog(const QString &requestId, const CommandRequest &request,
                             const QString &sessionTitle, Highlighter &highlighter, QWidget *parent)
    : DecisionDialog(requestId, parent)
{
    const bool leavesSandbox = request.sandboxIsOn && request.confinement == Confinement::Outside;
    const Frame frame =
        addFrame(request.confinement == Confinement::Outside && request.place == Place::Draft
                     ? tr("Run this command outside the sandbox and the draft?")
                     : leavesSandbox ? tr("Run this command outside the sandbox?")
                     : request.confinement == Confinement::Network ? tr("Run this command with the network?")
                                                                   : tr("Run this command?"),
                 u"terminal"_s, sessionTitle, tr("Deny"), tr("Run once"));
    QList<TextRange> waiting;
    for (const CommandRequest::Part &part : request.parts) {
        if (part.verdict.outcome != Permission::Allow)
            waiting.append({int(part.start), int(part.length)});
    }
    QStringList lead{withInvisiblesShown(abridged(request.purpose.simplified(), 300))};
    if (!lead.first().isEmpty() && !lead.first().back().isPunct())
        lead.first() += u'.';
    if (request.parts.size() > 1)
        lead.append(
            tr("%n of %1 parts need(s) approval.", nullptr, waiting.size()).arg(request.parts.size()));
    if (const QString text = lead.join(u' ').trimmed(); !text.isEmpty())
        frame.body->addWidget(new TextLabel(text));

    CodeBox *command = addCode(frame.body, request.command, tr("Command"));
    command->colourAsShell(highlighter);
    if (waiting.size() < request.parts.size())
        command->mark(waiting);
    frame.body->addWidget(new PartList(request.parts, highlighter));
    frame.body->addWidget(
        fact({u"folder"_s, &Theme::faint}, tr("Folder"), {{withHomeAsTilde(request.folder), codeFont()}}));
    frame.body->addWidget(sandboxFact(request));
    if (request.confinement != Confinement::Outside)
        addGrants(frame.body, request);
    if (request.confinement == Confinement::Outside && request.place == Place::Draft)
        frame.body->addWidget(draftFact());
    offerRules(frame, request.rules);
}

CommandDialog::CommandDialog(const QString &requestId, const ReadRequest &request,
                             const QString &sessionTitle, QWidget *parent)
    : DecisionDialog(requestId, parent)
{
    const Frame frame =
        addFrame(tr("Allow this read?"), u"eye"_s, sessionTitle, tr("Deny"), tr("Allow once"));
    QString reason = tr("%1 wants to look outside the project.").arg(request.tool);
    if (!request.verdict.rule.isEmpty())
        reason = tr("The rule %1 asks before %2 looks here.").arg(request.verdict.rule, request.tool);
    else if (request.verdict.step == Verdict::Step::Hook)
        reason = tr("One of your hooks asks before %1 looks here.").arg(request.tool);
    else if (request.verdict.step == Verdict::Step::Secret)
        reason = tr("%1 wants to look where keys or passwords may be kept.").arg(request.tool);
    frame.body->addWidget(new TextLabel(reason + u' ' + tr("What it finds is sent to the model.")));
    addCode(frame.body, request.path, tr("Path"));
    offerRules(frame, request.rules);
}

CommandDialog::CommandDialog(const QString &requestId, const CallRequest &request,
                             const QString &sessionTitle, QWidget *parent)
    : DecisionDialog(requestId, parent)
{
    const auto [title, meaning] = wordingFor(request);
    const Frame frame = addFrame(title, u"terminal"_s, sessionTitle, tr("Deny"), tr("Allow once"));
    const bool isPrivate = request.verdict.step == Verdict::Step::PrivateAddress;
    frame.body->addWidget(new TextLabel(meaning, uiFont(), isPrivate ? &Theme::amber : &Theme::muted));
    addCode(frame.body, QString(request.subject + u'\n' + request.input).trimmed(), tr("Call"));
    frame.body->addWidget(fact({u"shield"_s, &Theme::faint}, tr("Reason"), reasonSpans(request.verdict)));
    if (request.kind == ActionKind::Mcp && request.place == Place::Draft)
        frame.body->addWidget(draftFact());
    offerRules(frame, request.rules);
}

/// Returns the dialog's title and a sentence that explains what the call means for the user.
std::pair<QString, QString> CommandDialog::wordingFor(const CallRequest &request)
{
    switch (request.kind) {
    case ActionKind::Mcp:
        return {tr("Call this MCP tool?"), tr("Its server gets this input, and acts outside the sandbox.")};
    case ActionKind::Fetch:
        return {tr("Fetch this page?"),
                request.verdict.step == Verdict::Step::PrivateAddress
                    ? tr("It is on this machine or in your own network. What it holds is sent to the model.")
                    : tr("Its server sees the whole address. What it holds is sent to the model.")};
    case ActionKind::WebSearch:
        return {tr("Search the web?"), tr("Your provider runs the search, and charges for it.")};
    default:
        return {tr("Allow this call?"), tr("The model wants to use %1.").arg(request.tool)};
    }
}

/// Lists in full what the command gets beyond the usual sandbox, since the user must see all that they grant.
void CommandDialog::addGrants(QBoxLayout *body, const CommandRequest &request)
{
    QStringList paths;
    std::ranges::transform(request.shownPaths, std::back_inserter(paths), withHomeAsTilde);
    const QString server =
        request.forwardedPort > 0 ? u"http://localhost:%1"_s.arg(request.forwardedPort) : QString();
    const QList<std::pair<QString, QString>> grants{
        {tr("Reaches"), request.hosts.join(u", ")}, {tr("Serves"), server}, {tr("Reads"), paths.join(u", ")}};
    for (const auto &[name, text] : grants) {
        if (text.isEmpty())
            continue;
        auto *value = new TextLabel(withInvisiblesShown(text), codeFont(), &Theme::amber);
        value->setObjectName(u"grant"_s);
        QHBoxLayout *line = row(nullptr, {}, 8);
        line->addWidget(fact({u"eye"_s, &Theme::faint}, name, {}), 0, Qt::AlignTop);
        line->addWidget(value, 1);
        body->addLayout(line);
    }
}

SpanLabel *CommandDialog::draftFact()
{
    SpanLabel *label =
        fact({u"alert"_s, &Theme::amber}, tr("Draft"),
             {{tr("Not seen"), uiFont(13, QFont::Medium), &Theme::amber},
              {u"· "_s + tr("it changes your real files at once"), uiFont(), &Theme::muted, 4}});
    label->setObjectName(u"draft"_s);
    return label;
}

CodeBox *CommandDialog::addCode(QBoxLayout *body, const QString &text, const QString &name)
{
    auto *code = new CodeBox(text, codeWidth);
    code->setObjectName(u"subject"_s);
    code->setAccessibleName(name);
    Button *copy = Button::withIcon(u"copy"_s, tr("Copy"), u"copy"_s);
    connect(copy, &Button::clicked, copy, [text] { QGuiApplication::clipboard()->setText(text); });

    auto *box = new Surface(&Theme::panel, &Theme::border, 6);
    QHBoxLayout *layout = row(box, {8, 10, 6, 8}, 4);
    layout->addWidget(code);
    layout->addWidget(copy, 0, Qt::AlignTop);
    body->addWidget(box);
    code->setFocus();

    if (const auto lines = code->overflow())
        body->addWidget(new TextLabel(tr("It is %n line(s) long. Scroll to see all of it.", nullptr, *lines),
                                      uiFont(12), &Theme::amber));
    if (withInvisiblesShown(text) != text)
        body->addWidget(new TextLabel(
            tr("It holds invisible or direction-changing characters, which are shown as symbols."),
            uiFont(12), &Theme::amber));
    return code;
}

SpanLabel *CommandDialog::sandboxFact(const CommandRequest &request)
{
    const auto make = [](const QString &state, ColourRole tone, const QString &detail) {
        SpanLabel *label =
            fact({tone == &Theme::green ? u"shield-check"_s : u"shield"_s, tone}, tr("Sandbox"),
                 {{state, uiFont(13, QFont::Medium), tone}, {u"· "_s + detail, uiFont(), &Theme::muted, 4}});
        label->setObjectName(u"sandbox"_s);
        return label;
    };
    if (request.confinement == Confinement::Outside)
        return make(request.sandboxIsOn ? tr("Off for this command") : tr("None"), &Theme::amber,
                    tr("it can do whatever you can"));
    const QString writes = request.projectIsReadOnly ? tr("the project is read-only")
        : request.place == Place::Draft              ? tr("writes stay in the draft")
                                                     : tr("changes the project unreviewed");
    return request.confinement == Confinement::Network
        ? make(tr("On"), &Theme::amber,
               writes + u" · "_s
                   + (request.hosts.isEmpty()            ? tr("network off")
                          : request.hosts.contains(u"*") ? tr("network on, to any public host")
                                                         : tr("network on, to these hosts")))
        : make(tr("On"), &Theme::green, writes + u" · "_s + tr("network off"));
}

void CommandDialog::offerRules(const Frame &frame, const QStringList &rules)
{
    if (rules.isEmpty())
        return;
    frame.body->addWidget(
        fact({u"list"_s, &Theme::faint}, tr("Rule"),
             {{tr("“Always allow” is saved for this project only"), uiFont(), &Theme::muted}}));
    // The button has room only for one short Bash pattern. Any other rule is shown in full above the buttons,
    // because the user must see exactly what they grant.
    const QString pattern = rules.first().section(u'(', 1).section(u')', 0, -2);
    const bool fitsButton = rules.size() == 1 && rules.first().startsWith(u"Bash(") && pattern.size() <= 18;
    for (const QString &rule : fitsButton ? QStringList() : rules) {
        auto *label = new TextLabel(withInvisiblesShown(rule), codeFont(), &Theme::text);
        label->setContentsMargins(106, 0, 0, 0);
        frame.body->addWidget(label);
    }

    Button *always = addChoice(frame, tr("Always allow"), {.approved = true, .rules = rules});
    always->setObjectName(u"always"_s);
    if (fitsButton)
        always->setCode(pattern);
}

} // namespace systole
