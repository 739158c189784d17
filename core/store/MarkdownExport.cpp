#include "core/store/MarkdownExport.h"

#include "core/base/Overloaded.h"
#include "core/base/Text.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns a fence of at least `shortest` backticks that is longer than any run of backticks in `text`.
QString fenceFor(const QString &text, qsizetype shortest)
{
    static const QRegularExpression run(u"`+"_s);
    for (const QRegularExpressionMatch &match : run.globalMatch(text))
        shortest = std::max(shortest, match.capturedLength() + 1);
    return {shortest, u'`'};
}

QString codeSpan(const QString &text)
{
    const QString fence = fenceFor(text, 1);
    return (fence.size() > 1 ? u"%1 %2 %1"_s : u"%1%2%1"_s).arg(fence, text);
}

QString codeBlock(const QString &text)
{
    return u"%1\n%2\n%1"_s.arg(fenceFor(text, 3), text.endsWith(u'\n') ? text.chopped(1) : text);
}

QString escaped(QString text)
{
    static const QRegularExpression markup(uR"((?=[\\`*_\[\]<>#&!~|]))"_s);
    return text.replace(markup, u"\\"_s);
}

/// Closes an open code fence, so that an answer stopped inside a code block does not turn the rest of the
/// document into code.
QString withFenceClosed(const QString &markdown)
{
    static const QRegularExpression fence(uR"(^ {0,3}(`{3,}(?=[^`\n]*$)|~{3,}))"_s,
                                          QRegularExpression::MultilineOption);
    QString open;
    for (const QRegularExpressionMatch &match : fence.globalMatch(markdown)) {
        if (open.isEmpty())
            open = match.captured(1);
        else if (match.captured(1).startsWith(open))
            open.clear();
    }
    return open.isEmpty() ? markdown : markdown + u'\n' + open;
}

class MarkdownDocument
{
    Q_DECLARE_TR_FUNCTIONS(MarkdownExport)

public:
    void add(const Event &event)
    {
        std::visit(Overloaded{[this](const MessageRecorded &recorded) { addMessage(*recorded.message); },
                              [this](const ToolQueued &call) { m_calls.insert(call.callId, call); },
                              [this](const ToolFinished &finished) { addResult(finished); },
                              [this](const UserCommandUpdated &ran) {
                                  blocks << codeBlock(u'!' + ran.command) << codeBlock(ran.output);
                              },
                              [](const auto &) {}},
                   event.data);
    }

    QStringList blocks;

private:
    void addMessage(const Message &message)
    {
        if (!message.attachment.isEmpty())
            blocks.append(tr("Attached: %1").arg(codeSpan(message.attachment.simplified())));
        if (message.author != Author::User && message.author != Author::Model)
            return;
        if (std::exchange(m_speaker, message.author) != message.author)
            blocks.append(u"## "_s + (message.author == Author::User ? tr("You") : u"Systole"_s));
        if (message.author == Author::User)
            blocks.append(u"> "_s + message.text().replace(u'\n', u"\n> "_s));
        else if (!message.text().isEmpty())
            blocks.append(withFenceClosed(message.text()));
    }

    void addResult(const ToolFinished &finished)
    {
        const ToolQueued call = m_calls.take(finished.callId);
        QString heading = u"**%1**"_s.arg(escaped(call.name));
        if (!call.subject.isEmpty())
            heading += call.subject.contains(u'\n') ? u"\n\n"_s + codeBlock(call.subject)
                                                    : u' ' + codeSpan(call.subject);
        blocks.append(heading);
        if (call.kind == ToolKind::Plan)
            blocks.append(withFenceClosed(call.purpose));
        if (!isBlank(finished.text))
            blocks.append(codeBlock(finished.text));
    }

    std::optional<Author> m_speaker;
    QHash<QString, ToolQueued> m_calls;
};

} // namespace

QString exportAsMarkdown(const QString &title, const QList<Event> &history)
{
    MarkdownDocument document;
    document.blocks.append(u"# "_s + escaped(title));
    for (const Event &event : history)
        document.add(event);
    return document.blocks.join(u"\n\n") + u'\n';
}

} // namespace systole
