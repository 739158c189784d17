// This helper program reads text and writes highlighted spans, as ui/highlight/HighlightProtocol.h defines.
// It builds against Qt 5 or Qt 6.

#include "ui/highlight/HighlightProtocol.h"

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/State>
#include <KSyntaxHighlighting/Theme>

#include <QCoreApplication>
#include <QFile>

#include <optional>
#include <unistd.h>

using namespace systole::highlighting;
using KSyntaxHighlighting::Definition;
using KSyntaxHighlighting::Theme;

namespace {

constexpr int maxLineLength = 10'000;

std::optional<Style> styleOf(Theme::TextStyle style)
{
    switch (style) {
    case Theme::Keyword:
    case Theme::ControlFlow:
    case Theme::Import:
    case Theme::Preprocessor:
    case Theme::Attribute:
        return Style::Keyword;
    case Theme::Function:
    case Theme::BuiltIn:
        return Style::Function;
    case Theme::Char:
    case Theme::String:
    case Theme::VerbatimString:
    case Theme::SpecialString:
        return Style::String;
    case Theme::SpecialChar:
    case Theme::DecVal:
    case Theme::BaseN:
    case Theme::Float:
    case Theme::Constant:
    case Theme::Variable:
        return Style::Number;
    case Theme::DataType:
    case Theme::Extension:
        return Style::Type;
    case Theme::Comment:
    case Theme::Documentation:
    case Theme::Annotation:
    case Theme::CommentVar:
        return Style::Comment;
    default:
        return std::nullopt;
    }
}

/// Highlights a text and collects the styled spans of each line.
class SpanCollector : public KSyntaxHighlighting::AbstractHighlighter
{
public:
    QVector<QVector<Span>> highlight(const Definition &grammar, const QString &text)
    {
        setDefinition(grammar);
        KSyntaxHighlighting::State state;
        for (QString line : text.split(u'\n')) {
            if (line.endsWith(u'\r'))
                line.chop(1);
            m_lines.append(QVector<Span>());
            if (line.size() <= maxLineLength)
                state = highlightLine(line, state);
        }
        return std::exchange(m_lines, {});
    }

protected:
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format &format) override
    {
        if (const auto style = styleOf(format.textStyle()); style && length > 0)
            m_lines.last().append({offset, length, *style});
    }

private:
    QVector<QVector<Span>> m_lines;
};

Definition grammarFor(const KSyntaxHighlighting::Repository &repository, const Request &request)
{
    if (!request.fileName.isEmpty())
        return repository.definitionForFileName(request.fileName);

    // A Markdown fence names either a language or, just as often, a file suffix.
    const QStringList shells{QStringLiteral("shell"), QStringLiteral("console")};
    const QString name = shells.contains(request.language) ? QStringLiteral("bash") : request.language;
    for (const Definition &grammar : repository.definitions()) {
        if (grammar.name().compare(name, Qt::CaseInsensitive) == 0)
            return grammar;
    }
    return repository.definitionForFileName(QStringLiteral("file.") + name);
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    QFile input;
    QFile output;
    // On a descriptor, a read waits for all of its bytes. On stdin it would return with half a request.
    if (!input.open(STDIN_FILENO, QIODevice::ReadOnly | QIODevice::Unbuffered)
        || !output.open(stdout, QIODevice::WriteOnly))
        return 1;

    const KSyntaxHighlighting::Repository repository;
    SpanCollector collector;
    while (const auto request = systole::receiveMessage<Request>(input)) {
        const Definition grammar = grammarFor(repository, *request);
        systole::sendMessage(output,
                             grammar.isValid()
                                 ? Colours{grammar.name(), collector.highlight(grammar, request->text)}
                                 : Colours());
        output.flush();
    }
    return 0;
}
