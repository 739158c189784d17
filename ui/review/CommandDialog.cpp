#include "ui/review/CommandDialog.h"

#include "core/base/Text.h"
#include "ui/highlight/Highlighter.h"
#include "ui/theme/Button.h"
#include "ui/theme/Widgets.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int dialogWidth = 720;
constexpr int margin = 24;
constexpr int maxVisibleLines = 10;
constexpr qsizetype maxListedParts = 4;

/// Shows all of `text`, wrapped, and says so if some of it must be scrolled to.
QPlainTextEdit *addCodeBox(QBoxLayout *to, const QString &text)
{
    auto *edit = new QPlainTextEdit(withInvisiblesShown(text));
    edit->setObjectName(u"subject"_s);
    edit->setReadOnly(true);
    edit->setFont(codeFont(13));
    edit->setWordWrapMode(QTextOption::WrapAnywhere);
    edit->document()->setDocumentMargin(0);

    const QFontMetrics metrics(edit->font());
    const int room = dialogWidth - 2 * margin - 24 - 12;
    int lines = 0;
    for (const QString &line : edit->toPlainText().split(u'\n'))
        lines += 1 + metrics.size(Qt::TextExpandTabs, line, int(edit->tabStopDistance())).width() / room;
    edit->setFixedHeight(std::min(lines, maxVisibleLines) * (metrics.lineSpacing() + 1) + 2);

    auto *box = new Surface(nullptr);
    box->setBox(&Theme::panel, &Theme::border, 6);
    row(box, {12, 14, 12, 12})->addWidget(edit);
    to->addWidget(box);
    if (lines > maxVisibleLines)
        to->addWidget(new TextLabel(
            CommandDialog::tr("It is %n line(s) long. Scroll to see all of it.", nullptr, lines), uiFont(12),
            &Theme::amber));
    return edit;
}

void applyColours(QPlainTextEdit *edit, const highlighting::Colours &colours)
{
    QTextDocument *document = edit->document();
    for (QTextBlock block = document->begin(); block.isValid(); block = block.next())
        block.layout()->setFormats(Highlighter::formats(colours, block.blockNumber()));
    document->markContentsDirty(0, document->characterCount());
}

QString reasonFor(const Verdict &verdict)
{
    if (verdict.step == Verdict::Step::Unparsed)
        return CommandDialog::tr("Cannot be checked against your rules");
    if (verdict.step == Verdict::Step::Hook)
        return CommandDialog::tr("Decided by a hook");
    return verdict.rule.isEmpty() ? CommandDialog::tr("No rule matches")
                                  : CommandDialog::tr("Matches %1").arg(verdict.rule);
}

RunLabel *fact(const QString &icon, const QString &name, const Runs &value)
{
    auto *label = new RunLabel(
        Runs{Run::of({icon, &Theme::faint}), {.text = name, .token = &Theme::faint, .minWidth = 64}} + value);
    label->setContentsMargins(12, 0, 0, 0);
    return label;
}

/// Of more parts than the list holds, those that are already allowed give way first.
QList<CommandRequest::Part> listedParts(QList<CommandRequest::Part> parts)
{
    for (qsizetype index = parts.size() - 1; index >= 0 && parts.size() > maxListedParts; --index) {
        if (parts[index].verdict.outcome == Permission::Allow)
            parts.removeAt(index);
    }
    return parts.mid(0, maxListedParts);
}

} // namespace

CommandDialog::CommandDialog(const QString &requestId, const CommandRequest &request,
                             const QString &sessionTitle, Highlighter &highlighter, QWidget *parent)
    : DecisionDialog(requestId, parent)
{
    QBoxLayout *body =
        build(tr("Run this command?"), {u"terminal"_s, &Theme::amberMark, 16}, sessionTitle, tr("Run once"));
    if (!isBlank(request.purpose))
        body->addWidget(new TextLabel(withInvisiblesShown(abridged(request.purpose.simplified(), 300))));
    QPlainTextEdit *command = addCodeBox(body, request.command);
    command->setAccessibleName(tr("Command"));
    command->setFocus();
    highlighter.request(command, 0, {.language = u"bash"_s, .text = command->toPlainText()},
                        [command](const highlighting::Colours &colours) { applyColours(command, colours); });
    if (request.parts.size() > 1 || request.parts.value(0).verdict.step != Verdict::Step::NothingAllows)
        body->addWidget(makePartList(request.parts));
    body->addWidget(fact(u"folder"_s, tr("Folder"), {{request.folder, codeFont()}}));
    body->addWidget(fact(u"shield"_s, tr("Sandbox"),
                         {{tr("None"), uiFont(13, QFont::Medium), &Theme::amber},
                          {tr("· it can do whatever you can"), uiFont(), &Theme::muted, 4}}));
}

CommandDialog::CommandDialog(const QString &requestId, const ReadRequest &request,
                             const QString &sessionTitle, QWidget *parent)
    : DecisionDialog(requestId, parent)
{
    QBoxLayout *body =
        build(tr("Allow this read?"), {u"eye"_s, &Theme::amberMark, 16}, sessionTitle, tr("Allow once"));
    QString reason = tr("%1 wants to look outside the project.").arg(request.tool);
    if (request.verdict.step == Verdict::Step::AskRule)
        reason = tr("Your rule %1 asks before %2 looks here.").arg(request.verdict.rule, request.tool);
    else if (request.verdict.step == Verdict::Step::Hook)
        reason = tr("One of your hooks asks before %1 looks here.").arg(request.tool);
    body->addWidget(new TextLabel(reason + u' ' + tr("What it finds is sent to the model.")));
    QPlainTextEdit *path = addCodeBox(body, request.path);
    path->setAccessibleName(tr("Path"));
    path->setFocus();
}

QBoxLayout *CommandDialog::build(const QString &title, const Icon &icon, const QString &sessionTitle,
                                 const QString &approval)
{
    setWindowTitle(title);
    setMinimumWidth(dialogWidth);
    QVBoxLayout *layout = column(this);
    QVBoxLayout *body = column(nullptr, {margin, 20, margin, 16}, 10);
    body->addWidget(new RunLabel({Run::of(icon), {title, uiFont(15, QFont::DemiBold)}},
                                 {Run::hint(abridged(sessionTitle, 50))}));
    layout->addLayout(body);
    layout->addStretch();

    auto *deny = new Button(tr("Deny"));
    deny->setObjectName(u"refuse"_s);
    deny->setHeight(32);
    deny->setKeyHint(tr("Esc"));
    Button *approve = makeApproveButton();
    approve->setText(approval);
    connect(deny, &Button::clicked, this, [this] { decide(false); });
    connect(approve, &Button::clicked, this, [this] { decide(true); });
    addKey(Qt::Key_Escape, [deny] { deny->click(); });

    QHBoxLayout *footer = addBar(layout, 64, Qt::TopEdge, &Theme::panel);
    footer->setContentsMargins(margin, 0, margin, 0);
    footer->addWidget(deny);
    footer->addWidget(noteEdit(), 1);
    footer->addWidget(approve);
    return body;
}

QWidget *CommandDialog::makePartList(const QList<CommandRequest::Part> &parts)
{
    const QList<CommandRequest::Part> listed = listedParts(parts);
    auto *list = new Surface(nullptr);
    list->setBox(nullptr, &Theme::border, 6);
    QVBoxLayout *layout = column(list, {1, 1, 1, 1});
    for (const CommandRequest::Part &part : listed) {
        const bool allowed = part.verdict.outcome == Permission::Allow;
        const Token tone = allowed ? &Theme::green : &Theme::amber;
        const Runs verdict{Run::hint(reasonFor(part.verdict)),
                           {allowed ? tr("Already allowed") : tr("Needs approval"),
                            uiFont(12, QFont::Medium),
                            tone,
                            16,
                            116,
                            {allowed ? u"check-circle"_s : u"alert"_s, tone}}};
        auto *line =
            new Surface(allowed ? nullptr : &Theme::amberBg, layout->count() > 0 ? Qt::TopEdge : Qt::Edges());
        row(line, {12, 8, 12, 8})->addWidget(new RunLabel({{part.text, codeFont()}}, verdict));
        layout->addWidget(line);
    }
    if (parts.size() > listed.size())
        addBar(layout, 28, Qt::TopEdge, nullptr)
            ->addWidget(
                new RunLabel({Run::hint(tr("and %n more part(s)", nullptr, parts.size() - listed.size()))}));
    return list;
}

} // namespace systole
